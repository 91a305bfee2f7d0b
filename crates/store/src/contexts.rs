//! Contexts, their frames and their modes.

use crate::{Store, named};
use anyhow::{Context, Result, ensure};
use habitus_method::contexts::{Frame, Mode};
use habitus_method::conversation::Conversation;
use habitus_method::{ContextId, Error, TextId};

#[derive(Clone, Copy)]
pub struct Contexts<'a> {
    pub(crate) store: &'a Store,
}

impl Contexts<'_> {
    pub fn mode(&self, context: ContextId) -> Result<Option<Mode>> {
        self.store.steady(("mode", context), || {
            self.store
                .value::<Option<String>>("SELECT mode FROM contexts WHERE id = ?", [context.0])?
                .flatten()
                .map(named)
                .transpose()
        })
    }

    /// `None` gives the context the configured mode again.
    pub fn set_mode(&self, context: ContextId, mode: Option<Mode>) -> Result<()> {
        self.update(context, "mode", mode.map(Mode::name))?;
        self.store.settings().set("has_modes", "yes")
    }

    pub fn max_error(&self, context: ContextId) -> Result<Option<f64>> {
        self.store.steady(("max_error", context), || {
            Ok(self.store.value("SELECT max_error FROM contexts WHERE id = ?", [context.0])?.flatten())
        })
    }

    /// `None` gives the context the configured one again.
    pub fn set_max_error(&self, context: ContextId, max_error: Option<f64>) -> Result<()> {
        self.update(context, "max_error", max_error)?;
        self.revise(context)
    }

    /// `None` has it named after its instructions again.
    pub fn set_name(&self, context: ContextId, name: Option<TextId>) -> Result<()> {
        self.update(context, "name", name.map(|name| name.0))
    }

    /// The name that the owner gave it.
    pub fn name(&self, context: ContextId) -> Result<Option<String>> {
        self.store.value(
            "SELECT body FROM contexts JOIN texts ON texts.id = name WHERE contexts.id = ? AND body NOT NULL",
            [context.0],
        )
    }

    fn update(&self, context: ContextId, column: &str, value: impl rusqlite::ToSql) -> Result<()> {
        let changed =
            self.store.change(&format!("UPDATE contexts SET {column} = ? WHERE id = ?"), (value, context.0))?;
        ensure!(
            changed > 0,
            Error::not_found(format!("context {context}")).hint("`habitus context list` shows them all")
        );
        Ok(())
    }

    fn read_new_frames(&self) -> Result<()> {
        let last = self.store.frames.borrow().last().map_or(0, |(id, _)| id.0);
        let newer = || self.store.ids("SELECT id FROM contexts WHERE is_frame AND id > ? ORDER BY id", [last]);
        for id in self.store.steady(("frames", last), newer)?.into_iter().map(ContextId) {
            let frame = Frame(self.context(id)?);
            self.store.frames.borrow_mut().push((id, frame));
        }
        Ok(())
    }

    pub fn frames(&self) -> Result<Vec<Frame>> {
        self.read_new_frames()?;
        Ok(self.store.frames.borrow().iter().map(|(_, frame)| frame.clone()).collect())
    }

    /// The frame that leaves the least of a masked request variable, whether any of that stands before the
    /// last message, and the variable text.
    pub fn framed(&self, masked: &Conversation) -> Result<Option<(ContextId, bool, String)>> {
        self.read_new_frames()?;
        let frames = self.store.frames.borrow();
        let fitting = frames.iter().filter_map(|(id, frame)| {
            let text = frame.variable_text(masked)?;
            Some((*id, frame.varies_before_the_last_message(), text))
        });
        Ok(fitting.min_by_key(|(.., text)| text.len()))
    }

    /// Whether the frame is new.
    pub fn keep_frame(&self, frame: &Frame) -> Result<bool> {
        let plain = frame.without_holes();
        let definition = plain.as_ref().unwrap_or(&frame.0);
        if self.find_context(definition)?.is_some() {
            return Ok(false);
        }
        let row = (self.store.texts().keep_conversation(definition)?.0, plain.is_none());
        self.store.insert("INSERT INTO contexts (definition, is_frame) VALUES (?, ?)", row).map(|_| true)
    }

    /// For a definition from a file, which may have holes.
    pub fn keep_definition(&self, definition: &Conversation) -> Result<ContextId> {
        let frame = Frame(definition.clone());
        if frame.has_holes() {
            self.keep_frame(&frame)?;
        }
        self.keep_context(definition)
    }

    pub fn is_frame(&self, context: ContextId) -> Result<bool> {
        Ok(self.store.count("SELECT is_frame FROM contexts WHERE id = ?", [context.0])? > 0)
    }

    pub fn has_examples(&self, context: ContextId) -> Result<bool> {
        let sql = "SELECT 1 FROM examples WHERE context = ? AND status IN ('taught', 'confirmed', 'corrected', 'wrong') LIMIT 1";
        self.store.steady(("has_examples", context), || Ok(self.store.count(sql, [context.0])? > 0))
    }

    /// The contexts that the owner has set a mode, a ceiling or a name for.
    pub fn steered_contexts(&self) -> Result<Vec<ContextId>> {
        self.store.rows("SELECT id FROM contexts WHERE coalesce(mode, max_error, name) NOT NULL", [], |row| {
            Ok(ContextId(row.get(0)?))
        })
    }

    pub fn find_context(&self, definition: &Conversation) -> Result<Option<ContextId>> {
        self.store.steady(("context", definition), || {
            let Some(outline) = self.store.texts().find_conversation(definition)? else { return Ok(None) };
            Ok(self.store.value("SELECT id FROM contexts WHERE definition = ?", [outline.0])?.map(ContextId))
        })
    }

    pub fn keep_context(&self, definition: &Conversation) -> Result<ContextId> {
        match self.find_context(definition)? {
            Some(id) => Ok(id),
            None => self
                .store
                .insert(
                    "INSERT INTO contexts (definition) VALUES (?)",
                    [self.store.texts().keep_conversation(definition)?.0],
                )
                .map(ContextId),
        }
    }

    /// The contexts that have something to learn from or to check.
    pub fn taught_contexts(&self) -> Result<Vec<ContextId>> {
        self.store.rows(
            "SELECT context FROM examples WHERE model IS NULL UNION SELECT context FROM methods",
            [],
            |row| Ok(ContextId(row.get(0)?)),
        )
    }

    pub fn note_unstored(&self, context: ContextId) -> Result<()> {
        self.store.change("UPDATE contexts SET unstored = unstored + 1 WHERE id = ?", [context.0]).map(drop)
    }

    /// How many of its requests asked not to be stored.
    pub fn unstored(&self, context: ContextId) -> Result<usize> {
        self.store.count("SELECT unstored FROM contexts WHERE id = ?", [context.0])
    }

    pub fn revision(&self, context: ContextId) -> Result<usize> {
        self.store.count("SELECT revision FROM contexts WHERE id = ?", [context.0])
    }

    pub fn revise(&self, context: ContextId) -> Result<()> {
        self.store.change("UPDATE contexts SET revision = revision + 1 WHERE id = ?", [context.0]).map(drop)
    }

    /// Whether the owner has ever set a context's mode.
    pub fn has_modes(&self) -> Result<bool> {
        Ok(self.store.settings().setting("has_modes")?.is_some())
    }

    /// A context's definition, without its texts.
    pub fn context_outline(&self, id: ContextId) -> Result<Conversation<TextId>> {
        self.store.steady(("outline", id), || {
            let definition = self.store.value("SELECT definition FROM contexts WHERE id = ?", [id.0])?;
            self.store.texts().outline(TextId(definition.with_context(|| format!("context {id} is missing"))?))
        })
    }

    pub fn context(&self, id: ContextId) -> Result<Conversation> {
        self.context_outline(id)?.try_map(|id| self.store.texts().text(*id))
    }
}
