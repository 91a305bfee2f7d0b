//! What held of every example's request and answer as written, and so must hold of a new one.

mod calendar;
mod century;
mod zeros;

use crate::template::{Answered, Filling};
use calendar::Existing;
use habitus_text::tokenize;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Form {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    in_request: Vec<Existing>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    in_answer: Vec<Existing>,
    /// The numbers that every answer copied: a slot, and a token of it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    copied: Vec<[usize; 2]>,
    /// The first and the last year whose century an answer supplied.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    short_years: Option<[i32; 2]>,
}

impl Form {
    pub fn of(examples: &[Answered]) -> Self {
        let [in_request, in_answer] = calendar::shown_by(examples);
        Self { in_request, in_answer, copied: zeros::copied(examples), short_years: century::seen(examples) }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn check(&self, fillings: &[Filling], answer: &str) -> Result<(), &'static str> {
        let holds = |all: &[Existing], text: &str| all.iter().all(|existing| existing.holds(&tokenize(text)));
        let request = fillings.first().map_or("", |filling| filling.source);
        if !holds(&self.in_request, request) {
            Err("its date or time may not exist, and the examples' all did")
        } else if !holds(&self.in_answer, answer) {
            Err("the result's date or time may not exist, and the examples' all did")
        } else if self.short_years.is_some_and(|seen| century::is_unsure(seen, request, answer)) {
            Err("its two-digit year is far from the examples', so the century may differ")
        } else if zeros::are_lost(&self.copied, fillings, answer) {
            Err("no example shows whether a leading zero is copied")
        } else {
            Ok(())
        }
    }
}
