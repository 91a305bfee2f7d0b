//! What a request asks for, as a classifier reads it.

use crate::classifier::{Leaning, REQUESTS};
use serde::{Deserialize, Serialize};

/// A longer request is material to work on.
pub const BYTES_MAX: usize = 1_000;
/// A request is hard from this chance. A run takes seconds, so the bar is high, and lower where records bear on it.
const HARD_MIN: f64 = 0.7;
const HARD_WITH_RECORDS_MIN: f64 = 0.55;
const EASY: [&str; 3] = ["simple", "direct", "open"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Aim {
    Diagnosis,
    Architecture,
    Design,
    Strategy,
    Meaning,
    Direction,
    Research,
    Creative,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub enum Depth {
    /// It looks something up, or has something done.
    Simple,
    /// Talk, a sum, common knowledge, or material to work on.
    Direct,
    #[default]
    Open,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Cues {
    pub aim: Option<Aim>,
    pub depth: Depth,
    pub is_ambiguous: bool,
    pub is_urgent: bool,
    pub is_about_the_mind: bool,
}

impl Cues {
    pub fn read(request: &str, leaning: &Leaning, recalls_something: bool) -> Self {
        if request.len() > BYTES_MAX {
            return Self { depth: Depth::Direct, ..Self::default() };
        }
        let chances = REQUESTS.chances_with(request, leaning);
        let is_hard = 1.0 - chances.of(&EASY) >= if recalls_something { HARD_WITH_RECORDS_MIN } else { HARD_MIN };
        let kind = chances.best_of(|label| EASY.contains(&label) != is_hard);
        Self {
            aim: serde_json::from_value(kind.into()).ok().or((kind == "urgent").then_some(Aim::Diagnosis)),
            depth: match kind {
                "simple" => Depth::Simple,
                "direct" => Depth::Direct,
                _ => Depth::Open,
            },
            is_ambiguous: kind == "vague",
            is_urgent: kind == "urgent",
            is_about_the_mind: kind == "mind",
        }
    }
}
