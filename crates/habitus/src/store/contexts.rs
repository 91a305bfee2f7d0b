//! Contexts, their modes, and which of them a request fits.

use super::{Store, digest, named};
use anyhow::{Context, Result, ensure};
use habitus_core::cycle::Reading;
use habitus_method::contexts::{Frame, Mode};
use habitus_method::conversation::Conversation;
use habitus_method::{ContextId, TextId};

impl Store {
    /// The contexts that a request fits, the most specific first. There is always one.
    pub fn readings(&self, request: &Conversation) -> Result<Vec<Reading>> {
        let (by_room, clock) = (request.masked_by_room(), request.clock_line());
        let masked = by_room.in_any_room();
        let by_room = Some(by_room).filter(|by_room| *by_room != masked);
        let framed = match (self.framed(&masked)?, &by_room) {
            (None, Some(by_room)) => self.framed(by_room)?,
            (framed, _) => framed,
        };
        // Earlier turns are a context of their own only where they are known to recur.
        let with_history = if request.has_history() { self.find_context(&masked.opening(true))? } else { None };
        let plain = match framed {
            Some(_) => self.find_context(&masked.opening(false))?,
            None => Some(self.keep_context(&masked.opening(false))?),
        };
        let last = request.turns.last().map_or("", |(_, text)| text);
        let of_its_room = by_room.map(|by_room| self.find_context(&by_room.opening(false))).transpose()?.flatten();
        let whole = with_history.into_iter().chain(plain).chain(of_its_room).map(|context| (context, last.to_owned()));
        let reading = |(context, text): (ContextId, String)| {
            Ok(Reading { context, input: self.keep(&format!("{clock}{text}"))? })
        };
        framed.into_iter().map(|(context, _, text)| (context, text)).chain(whole).map(reading).collect()
    }

    /// The most specific context that is known for a request, and the text that is read in it. Nothing is stored.
    pub fn known_reading(&self, request: &Conversation) -> Result<Option<(ContextId, String)>> {
        let masked = request.masked();
        Ok(match self.framed(&masked)? {
            Some((context, _, text)) => Some((context, request.clock_line() + &text)),
            None => self.find_context(&masked.opening(false))?.map(|context| (context, request.input())),
        })
    }

    /// The mode that the owner has set for the first of a request's contexts that has one. Nothing is stored.
    pub fn mode_for(&self, request: &Conversation) -> Result<Option<Mode>> {
        if self.count("SELECT count(*) FROM settings WHERE name = 'has_modes'", [])? == 0 {
            return Ok(None);
        }
        let (by_room, mut contexts) = (request.masked_by_room(), Vec::new());
        for masked in [by_room.in_any_room(), by_room] {
            let framed = self.framed(&masked)?.map(|(context, ..)| context);
            contexts.extend([
                framed,
                self.find_context(&masked.opening(true))?,
                self.find_context(&masked.opening(false))?,
            ]);
        }
        contexts.into_iter().flatten().find_map(|context| self.mode(context).transpose()).transpose()
    }

    pub fn mode(&self, context: ContextId) -> Result<Option<Mode>> {
        self.value::<Option<String>>("SELECT mode FROM contexts WHERE id = ?", [context.0])?
            .flatten()
            .map(named)
            .transpose()
    }

    /// `None` gives the context the configured mode again.
    pub fn set_mode(&self, context: ContextId, mode: Option<Mode>) -> Result<()> {
        let changed = self.change("UPDATE contexts SET mode = ? WHERE id = ?", (mode.map(Mode::name), context.0))?;
        ensure!(changed > 0, "there is no context {context}\nhint: `habitus context list` shows them all");
        self.set("has_modes", "yes")
    }

    fn read_new_frames(&self) -> Result<()> {
        let last = self.frames.borrow().last().map_or(0, |(id, _)| id.0);
        for id in self.rows("SELECT id FROM contexts WHERE is_frame AND id > ? ORDER BY id", [last], |row| {
            Ok(ContextId(row.get(0)?))
        })? {
            let frame = Frame(self.context(id)?);
            self.frames.borrow_mut().push((id, frame));
        }
        Ok(())
    }

    pub fn frames(&self) -> Result<Vec<Frame>> {
        self.read_new_frames()?;
        Ok(self.frames.borrow().iter().map(|(_, frame)| frame.clone()).collect())
    }

    /// The frame that leaves the least of a masked request variable, whether any of that stands before the
    /// last message, and the variable text.
    pub(super) fn framed(&self, masked: &Conversation) -> Result<Option<(ContextId, bool, String)>> {
        self.read_new_frames()?;
        let frames = self.frames.borrow();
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
        let row = (self.keep_conversation(definition)?.0, plain.is_none());
        self.insert("INSERT INTO contexts (definition, is_frame) VALUES (?, ?)", row).map(|_| true)
    }

    pub fn is_frame(&self, context: ContextId) -> Result<bool> {
        Ok(self.count("SELECT is_frame FROM contexts WHERE id = ?", [context.0])? > 0)
    }

    pub fn has_examples(&self, context: ContextId) -> Result<bool> {
        let sql = "SELECT 1 FROM examples WHERE context = ? AND status IN ('taught', 'confirmed', 'corrected', 'wrong') LIMIT 1";
        Ok(self.count(sql, [context.0])? > 0)
    }

    /// The contexts that the owner has set a mode for.
    pub fn steered_contexts(&self) -> Result<Vec<ContextId>> {
        self.rows("SELECT id FROM contexts WHERE mode IS NOT NULL", [], |row| Ok(ContextId(row.get(0)?)))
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
        self.rows("SELECT context FROM examples WHERE model IS NULL UNION SELECT context FROM methods", [], |row| {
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
