//! Texts, and the conversations that are made of them.

use super::{Store, digest};
use anyhow::{Context, Result, ensure};
use habitus_core::TextId;
use habitus_core::conversation::Conversation;

impl Store {
    pub fn keep(&self, text: &str) -> Result<TextId> {
        match self.find(text)? {
            Some(id) => Ok(id),
            None => self.insert("INSERT INTO texts (hash, body) VALUES (?, ?)", (digest(text), text)).map(TextId),
        }
    }

    pub fn find(&self, text: &str) -> Result<Option<TextId>> {
        Ok(self.value("SELECT id FROM texts WHERE hash = ?", [digest(text)])?.map(TextId))
    }

    /// `None` if it has been erased.
    pub fn text_unless_erased(&self, id: TextId) -> Result<Option<String>> {
        let mut found = self.rows("SELECT body, hash FROM texts WHERE id = ?", [id.0], |row| Ok(row.try_into()?))?;
        let (body, hash): (Option<String>, Option<[u8; 16]>) =
            found.pop().with_context(|| format!("text {id} is missing"))?;
        ensure!(body.as_deref().map(digest) == hash, "text {id} has been altered");
        Ok(body)
    }

    pub fn text(&self, id: TextId) -> Result<String> {
        Ok(self.text_unless_erased(id)?.unwrap_or_else(|| "[erased]".to_owned()))
    }

    pub fn keep_conversation(&self, conversation: &Conversation) -> Result<TextId> {
        self.keep(&serde_json::to_string(&conversation.try_map(|text| self.keep(text))?)?)
    }

    pub fn conversation(&self, id: TextId) -> Result<Conversation> {
        serde_json::from_str::<Conversation<TextId>>(&self.text(id)?)?.try_map(|id| self.text(*id))
    }
}
