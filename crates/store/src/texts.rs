//! Texts, and the conversations that are made of them.

use crate::{Store, digest};
use anyhow::{Context, Result, ensure};
use habitus_method::TextId;
use habitus_method::conversation::Conversation;

const JUST_KEPT_MAX: usize = 128;
/// A longer text takes as long to find in memory as in the file.
const RECURRING_BYTES_MAX: usize = 1_024;

#[derive(Clone, Copy)]
pub struct Texts<'a> {
    pub(crate) store: &'a Store,
}

impl Texts<'_> {
    pub fn keep(&self, text: &str) -> Result<TextId> {
        if self.store.db.is_autocommit() {
            return self.store.writing(|| self.keep(text));
        }
        let mut just_kept = self.store.just_kept.borrow_mut();
        if let Some((id, _)) = just_kept.iter().find(|(_, own)| own == text) {
            return Ok(*id);
        }
        let id = self.write_text(text)?;
        if just_kept.len() < JUST_KEPT_MAX {
            just_kept.push((id, text.to_owned()));
        }
        Ok(id)
    }

    fn write_text(&self, text: &str) -> Result<TextId> {
        let now = self.store.era.get();
        let key = ("text", now, text);
        if let Some(id) = (text.len() <= RECURRING_BYTES_MAX).then(|| self.store.recalled(&key)).flatten() {
            return Ok(id);
        }
        let (hash, index) = (digest(text), self.store.text_index());
        let Some(id) = index.find(hash)? else {
            let id = TextId(self.store.append("INSERT INTO texts VALUES (NULL, ?, ?, ?)", (hash, text, now))?);
            self.store.written_in_era.update(|bytes| bytes + text.len() as u64);
            return index.add(hash, id).map(|()| id);
        };
        self.store.append("UPDATE texts SET era = ?1 WHERE id = ?2 AND era < ?1", [now, id.0])?;
        if text.len() <= RECURRING_BYTES_MAX {
            self.store.memorize(&key, id);
        }
        Ok(id)
    }

    /// In bytes.
    pub fn length(&self, id: TextId) -> Result<usize> {
        let kept = self.store.just_kept.borrow().iter().find(|(own, _)| *own == id).map(|(_, text)| text.len());
        kept.map_or_else(|| self.store.count("SELECT octet_length(body) FROM texts WHERE id = ?", [id.0]), Ok)
    }

    pub fn find(&self, text: &str) -> Result<Option<TextId>> {
        self.store.text_index().find(digest(text))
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

    pub fn find_conversation(&self, conversation: &Conversation) -> Result<Option<TextId>> {
        match conversation.try_map(|text| self.find(text).map_err(Some)?.ok_or(None)) {
            Ok(ids) => self.find(&serde_json::to_string(&ids)?),
            Err(error) => error.map_or(Ok(None), Err),
        }
    }

    /// A conversation with the ids of its texts.
    pub fn outline(&self, id: TextId) -> Result<Conversation<TextId>> {
        Ok(serde_json::from_str(&self.text(id)?)?)
    }

    pub fn conversation(&self, id: TextId) -> Result<Conversation> {
        self.outline(id)?.try_map(|id| self.text(*id))
    }
}
