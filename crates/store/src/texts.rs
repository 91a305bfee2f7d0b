//! Texts, and the conversations that are made of them.

use crate::{Store, digest};
use anyhow::{Context, Result, ensure};
use habitus_method::TextId;
use habitus_method::conversation::Conversation;

const JUST_KEPT_MAX: usize = 128;

#[derive(Clone, Copy)]
pub struct Texts<'a> {
    pub(crate) store: &'a Store,
}

impl Texts<'_> {
    pub fn keep(&self, text: &str) -> Result<TextId> {
        let mut just_kept = self.store.just_kept.borrow_mut();
        if let Some((id, _)) = just_kept.iter().find(|(_, own)| own == text) {
            return Ok(*id);
        }
        let id = self.write_text(text)?;
        if just_kept.len() < JUST_KEPT_MAX && !self.store.db.is_autocommit() {
            just_kept.push((id, text.to_owned()));
        }
        Ok(id)
    }

    fn write_text(&self, text: &str) -> Result<TextId> {
        let (hash, now) = (digest(text), self.store.era.get());
        let read = |row: &rusqlite::Row| Ok((TextId(row.get(0)?), row.get::<_, i64>(1)?));
        match self.store.rows("SELECT id, era FROM texts WHERE hash = ?", [hash], read)?.pop() {
            Some((id, era)) if era >= now => Ok(id),
            Some((id, _)) => self.store.change("UPDATE texts SET era = ? WHERE id = ?", [now, id.0]).map(|_| id),
            None => self.store.insert("INSERT INTO texts VALUES (NULL, ?, ?, ?)", (hash, text, now)).map(TextId),
        }
    }

    pub fn find(&self, text: &str) -> Result<Option<TextId>> {
        Ok(self.store.value("SELECT id FROM texts WHERE hash = ?", [digest(text)])?.map(TextId))
    }

    /// `None` if it has been erased, or has expired.
    pub fn text_unless_erased(&self, id: TextId) -> Result<Option<String>> {
        if let Some((_, text)) = self.store.just_kept.borrow().iter().find(|(own, _)| *own == id) {
            return Ok(Some(text.clone()));
        }
        let mut found =
            self.store.rows("SELECT body, hash FROM texts WHERE id = ?", [id.0], |row| Ok(row.try_into()?))?;
        if found.is_empty() && self.store.retention().expired()?.cycle > 0 {
            return Ok(None);
        }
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

    /// A conversation with the ids of its texts.
    pub fn outline(&self, id: TextId) -> Result<Conversation<TextId>> {
        Ok(serde_json::from_str(&self.text(id)?)?)
    }

    pub fn conversation(&self, id: TextId) -> Result<Conversation> {
        self.outline(id)?.try_map(|id| self.text(*id))
    }
}
