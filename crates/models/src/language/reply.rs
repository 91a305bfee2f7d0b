//! Sorts a reply's tokens into text for the caller and calls, and knows when it has ended.

use anyhow::Result;

use super::GenerationOptions;
use super::grammar::{Allowed, Constraint};
use super::stops::{StopMatch, Stops};
use super::tools::{self, CALLS_CLOSE, CALLS_OPEN, Call, Tool};
use super::vocabulary::Pieces;

#[derive(Clone, Copy, PartialEq)]
enum ReplyPart {
    /// Free text, which may still turn into calls.
    Prose,
    /// Under the grammar, before the first character shows whether JSON or calls follow.
    Undecided,
    Json,
    Calls,
}

pub enum Ending {
    /// The text is whole.
    Text,
    /// Empty if the model began a list of calls and put none in it.
    Calls(Vec<Call>),
    Cut,
}

pub struct ReplyParser<'a> {
    part: ReplyPart,
    pieces: Pieces<'a>,
    constraint: Option<Constraint>,
    stops: Stops,
    /// The sequences among the stops with which free text turns into calls.
    call_starts: Vec<String>,
}

impl<'a> ReplyParser<'a> {
    pub fn new(
        pieces: Pieces<'a>,
        constraint: Option<Constraint>,
        tools: &[Tool],
        options: &GenerationOptions,
    ) -> Self {
        let part = if options.is_constrained() { ReplyPart::Undecided } else { ReplyPart::Prose };
        let mut sequences = options.stop.clone();
        let mut call_starts = Vec::new();
        if part == ReplyPart::Prose && !options.tools.is_empty() {
            // Models also write calls without the markup.
            call_starts.extend(tools.iter().map(Tool::call_start).flat_map(|start| [format!("[{start}"), start]));
            call_starts.push(CALLS_OPEN.into());
            sequences.extend(call_starts.iter().cloned().chain([CALLS_CLOSE.into()]));
        }
        Self { part, pieces, constraint, stops: Stops::new(sequences), call_starts }
    }

    /// `None` while any token may follow.
    pub fn allowed(&mut self) -> Result<Option<Allowed>> {
        self.constraint.as_mut().filter(|_| self.part != ReplyPart::Prose).map(Constraint::allowed).transpose()
    }

    /// The text that this token lets out, and the ending if it was the last.
    pub fn push(&mut self, token: u32) -> Result<(String, Option<Ending>)> {
        let piece = self.pieces.push(token)?;
        if let Some(constraint) = self.constraint.as_mut().filter(|_| self.part != ReplyPart::Prose) {
            constraint.advance(token)?;
        }
        if self.part == ReplyPart::Undecided && !piece.is_empty() {
            self.part = if piece.starts_with('<') { ReplyPart::Calls } else { ReplyPart::Json };
        }
        let (mut text, found) =
            if self.part == ReplyPart::Calls { (String::new(), None) } else { self.stops.push(&piece) };
        if let Some(ending) = found.map(|found| self.meet(&found)).transpose()?.flatten() {
            return Ok((text, Some(ending)));
        }
        if !self.constraint.as_ref().is_some_and(Constraint::is_complete) {
            return Ok((text, None));
        }
        let (rest, ending) = self.end()?;
        text += &rest;
        Ok((text, Some(ending)))
    }

    /// `None` if the sequence starts calls, so that the reply goes on.
    fn meet(&mut self, found: &StopMatch) -> Result<Option<Ending>> {
        match &mut self.constraint {
            Some(constraint) if self.call_starts.contains(&found.sequence) => {
                let begun = found.sequence.strip_prefix(CALLS_OPEN).unwrap_or(&found.sequence);
                for text in [CALLS_OPEN, begun, &found.after] {
                    constraint.catch_up(text)?;
                }
                self.part = ReplyPart::Calls;
                Ok(None)
            }
            _ => Ok(Some(if self.part == ReplyPart::Prose { Ending::Text } else { Ending::Cut })),
        }
    }

    /// Ends a reply that is whole, and gives the text that was held back.
    pub fn end(&mut self) -> Result<(String, Ending)> {
        if let (ReplyPart::Calls, Some(constraint)) = (self.part, &self.constraint) {
            let text = constraint.text();
            let json = text.strip_prefix(CALLS_OPEN).and_then(|rest| rest.strip_suffix(CALLS_CLOSE));
            // This can fail, since the grammar allows numbers too large to parse.
            let calls = json.and_then(tools::parse_calls);
            return Ok((String::new(), calls.map_or(Ending::Cut, Ending::Calls)));
        }
        let (text, _) = self.stops.push(&self.pieces.rest()?);
        Ok((text + &self.stops.release(), Ending::Text))
    }

    /// Ends a reply that ran out of tokens, and gives the held text unless it may have begun a call.
    pub fn cut(&mut self) -> String {
        let held = self.stops.release();
        let may_be_markup = self.call_starts.iter().any(|start| start.starts_with(&held));
        if may_be_markup { String::new() } else { held }
    }
}
