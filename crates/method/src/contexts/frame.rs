//! A frame is a context whose messages have holes, where the variable text goes.

use crate::conversation::{CLOCK, Conversation, Role};

/// The object replacement character, which marks a hole in a stored definition.
pub(super) const HOLE: &str = "\u{FFFC}";

#[derive(Clone, Debug, PartialEq)]
pub struct Frame(pub Conversation);

/// What `text` has in each hole of `shape`. A hole is never empty.
fn fill<'a>(shape: &str, text: &'a str) -> Option<Vec<&'a str>> {
    let fixed: Vec<&str> = shape.split(HOLE).collect();
    let [first, middle @ .., last] = &fixed[..] else { return (shape == text).then(Vec::new) };
    let mut rest = text.strip_prefix(first)?.strip_suffix(last)?;
    let mut found = Vec::new();
    for separator in middle {
        let (value, after) = rest.split_once(separator)?;
        found.push(value);
        rest = after;
    }
    found.push(rest);
    found.iter().all(|value| !value.trim().is_empty()).then_some(found)
}

impl Frame {
    /// All the variable text of a masked request, if the rest of it is this frame's.
    pub fn variable_text(&self, request: &Conversation) -> Option<String> {
        if self.0.tools != request.tools || self.0.turns.len() != request.turns.len() {
            return None;
        }
        let mut values = Vec::new();
        for ((role, shape), (their_role, text)) in self.0.turns.iter().zip(&request.turns) {
            values.extend(fill(shape, text).filter(|_| role == their_role)?);
        }
        Some(values.join(" | "))
    }

    pub fn fixed_words(&self) -> usize {
        self.0.turns.iter().flat_map(|(_, text)| text.split_whitespace()).filter(|word| *word != HOLE).count()
    }

    /// How many dates and times the instructions of its requests can have.
    pub fn stamps_max(&self) -> usize {
        let instructions = self.0.turns.iter().filter(|(role, _)| *role == Role::System);
        let stamps = |text: &String| if text.contains(HOLE) { usize::MAX } else { text.matches(CLOCK).count() };
        instructions.fold(0, |sum, (_, text)| stamps(text).saturating_add(sum))
    }

    pub fn has_holes(&self) -> bool {
        self.0.turns.iter().any(|(_, text)| text.contains(HOLE))
    }

    pub fn varies_before_the_last_message(&self) -> bool {
        self.0.turns.iter().rev().skip(1).any(|(_, text)| text.contains(HOLE))
    }

    /// Few-shot turns and then a free message need no holes: they are a context with its history.
    pub fn without_holes(&self) -> Option<Conversation> {
        let ends_free = self.0.turns.last().is_some_and(|(_, text)| text == HOLE);
        (ends_free && !self.varies_before_the_last_message()).then(|| self.0.opening(true))
    }

    /// A context's text for people, with `{…}` in each hole.
    pub fn shown(text: &str) -> String {
        text.replace(HOLE, "{…}")
    }
}
