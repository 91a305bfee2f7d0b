//! Texts, and the conversations and contexts that are made of them.

use super::{Store, digest};
use anyhow::{Context, Result, ensure};
use habitus_core::conversation::Conversation;
use habitus_core::{ContextId, TextId};

impl Store {
    pub fn keep(&self, text: &str) -> Result<TextId> {
        match self.find(text)? {
            Some(id) => Ok(id),
            None => self.insert("INSERT INTO texts (hash, body) VALUES (?, ?)", (digest(text), text)).map(TextId),
        }
    }

    fn find(&self, text: &str) -> Result<Option<TextId>> {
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

    pub fn find_context(&self, definition: &Conversation) -> Result<Option<ContextId>> {
        let ids = definition.try_map(|text| self.find(text).map_err(Some)?.ok_or(None));
        let ids = match ids {
            Ok(ids) => ids,
            Err(error) => return error.map_or(Ok(None), Err),
        };
        let hash = digest(&serde_json::to_string(&ids)?);
        Ok(self
            .value("SELECT contexts.id FROM contexts JOIN texts ON texts.id = definition WHERE hash = ?", [hash])?
            .map(ContextId))
    }

    pub fn keep_context(&self, definition: &Conversation) -> Result<ContextId> {
        match self.find_context(definition)? {
            Some(id) => Ok(id),
            None => self
                .insert("INSERT INTO contexts (definition) VALUES (?)", [self.keep_conversation(definition)?.0])
                .map(ContextId),
        }
    }

    pub fn context(&self, id: ContextId) -> Result<Conversation> {
        let definition = self.value("SELECT definition FROM contexts WHERE id = ?", [id.0])?;
        self.conversation(TextId(definition.with_context(|| format!("context {id} is missing"))?))
    }

    /// The contexts that have something to learn from or to check.
    pub fn taught_contexts(&self) -> Result<Vec<ContextId>> {
        self.rows("SELECT context FROM examples UNION SELECT context FROM methods", [], |row| {
            Ok(ContextId(row.get(0)?))
        })
    }

    pub fn revision(&self, context: ContextId) -> Result<usize> {
        self.count("SELECT revision FROM contexts WHERE id = ?", [context.0])
    }

    pub(super) fn revise(&self, context: ContextId) -> Result<()> {
        self.change("UPDATE contexts SET revision = revision + 1 WHERE id = ?", [context.0]).map(drop)
    }
}
