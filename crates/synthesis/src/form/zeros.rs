//! Numbers that the examples copy, and that a rule may instead parse and write again.

use crate::template::codes::digit_runs;
use crate::template::{Answered, Filling, SlotKind};

fn text<'a>(fillings: &[Filling<'a>], [slot, token]: [usize; 2]) -> Option<&'a str> {
    let filling = fillings.get(slot)?;
    filling.tokens.get(token).map(|token| &filling.source[token.start..token.end])
}

/// The parts of dates and times that every answer holds as they stand. A number slot guards its own zeros.
pub fn copied(examples: &[Answered]) -> Vec<[usize; 2]> {
    let slots = examples.iter().take(1).flat_map(|first| first.fillings.iter().enumerate());
    let moments = slots.filter(|(_, filling)| matches!(filling.kind, SlotKind::Date | SlotKind::Time));
    let places = moments.flat_map(|(slot, filling)| (0..filling.tokens.len()).map(move |token| [slot, token]));
    let is_in = |place: [usize; 2], example: &Answered| {
        digit_runs(example.output).any(|run| Some(run) == text(example.fillings, place))
    };
    places.filter(|place| examples.iter().all(|example| is_in(*place, example))).collect()
}

/// Whether the answer has a copied `07` as `7`.
pub fn are_lost(copied: &[[usize; 2]], fillings: &[Filling], answer: &str) -> bool {
    let texts = || copied.iter().filter_map(|place| text(fillings, *place));
    let written = |digits: &str| digit_runs(answer).filter(|run| *run == digits).count();
    texts().any(|digits| {
        let is_missing = written(digits) < texts().filter(|other| *other == digits).count();
        is_missing && digits.strip_prefix('0').is_some_and(|bare| written(bare) > 0)
    })
}
