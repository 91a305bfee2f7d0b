//! The stored responses of OpenAI's Responses API. Each goes when its request does.

use crate::Store;
use anyhow::Result;
use habitus_method::{RequestId, TextId};

#[derive(Clone, Copy)]
pub struct Responses<'a> {
    pub(crate) store: &'a Store,
}

impl Responses<'_> {
    /// Nothing is stored for a request that was erased meanwhile. Some backends give every response the same id.
    pub fn save(&self, request: RequestId, id: &str, holder: &str, body: &str) -> Result<()> {
        if self.store.count("SELECT 1 FROM responses WHERE id = ?", [id])? > 0 {
            return self.delete(id);
        }
        if self.store.count("SELECT 1 FROM requests WHERE id = ?", [request.0])? > 0 {
            let row = (request.0, id, holder, self.store.texts().keep(body)?.0);
            self.store.append("INSERT INTO responses VALUES (?, ?, ?, ?)", row)?;
        }
        Ok(())
    }

    /// Its body, and the model that its request was meant for.
    pub fn find(&self, id: &str, holder: &str) -> Result<Option<(String, Option<String>)>> {
        let sql = "SELECT body, model FROM responses JOIN requests ON requests.id = request WHERE responses.id = ? AND holder = ?";
        let Some((body, model)) = self.store.rows(sql, [id, holder], |row| Ok(row.try_into()?))?.pop() else {
            return Ok(None);
        };
        Ok(self.store.texts().text_unless_erased(TextId(body))?.map(|body| (body, model)))
    }

    /// Its row stays, by which erasure finds its text.
    pub fn delete(&self, id: &str) -> Result<()> {
        self.store.append("UPDATE responses SET holder = '' WHERE id = ?", [id]).map(drop)
    }
}
