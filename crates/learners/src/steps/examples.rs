//! The rounds that steps are learned from.

use super::state::{Vocabulary, place_of};
use crate::results::exact_words;
use habitus_method::ToolReply;
use habitus_method::folds::hash;
use habitus_method::stats::tally;
use habitus_method::tools::{Call, Errand, Scene, Trail, stays_in_the_home};

/// A result tells a subject if it is among a conversation's first, and at most this share of the rounds have it, or so many.
const SUBJECT_RESULTS_MAX: usize = 4;
const SUBJECT_SHARE_MAX: f64 = 0.1;
const SUBJECT_ROUNDS: f64 = 20.0;
const KNOWN_VALUES_MAX: usize = 300;
const KNOWN_VALUE_BYTES: std::ops::RangeInclusive<usize> = 3..=40;

/// A house's commands and their confirmations have learners of their own, which know its devices and rooms.
pub fn is_a_step(trail: &Trail, scene: &Scene) -> bool {
    scene.house().is_empty() || trail.current.done().any(|done| !stays_in_the_home(&done.call, scene))
}

pub struct Example<'a> {
    pub round: &'a ToolReply,
    pub trail: Trail<'a>,
    /// A digest of the first of its results that few conversations have, such as a customer's record.
    pub subject: Option<u64>,
}

pub fn examples(rounds: &[ToolReply]) -> Vec<Example<'_>> {
    let trails =
        rounds.iter().filter_map(|round| Some(Example { round, trail: Trail::of(&round.turns)?, subject: None }));
    let mut all: Vec<Example> = trails.filter(|own| is_a_step(&own.trail, &own.round.scene)).collect();
    let results = |own: &Example| {
        // With its call, since "not found" is the same for all who are not.
        let first = own.trail.errands().flat_map(Errand::done).take(SUBJECT_RESULTS_MAX);
        Vec::from_iter(first.map(|done| hash(&[&done.call.key(), done.result])))
    };
    let results: Vec<Vec<u64>> = all.iter().map(results).collect();
    let (counts, most) = (tally(results.iter().flatten()), (SUBJECT_SHARE_MAX * all.len() as f64).max(SUBJECT_ROUNDS));
    for (own, results) in all.iter_mut().zip(&results) {
        let first_words = || hash(&[own.trail.errands().next().map_or("", |first| first.said)]);
        own.subject = results
            .iter()
            .copied()
            .find(|result| counts[result] as f64 <= most)
            .or((!results.is_empty()).then(first_words));
    }
    all
}

pub fn vocabulary(examples: &[Example], instructions: &str) -> Vocabulary {
    let mut all =
        Vocabulary { fixed: exact_words(instructions).map(|word| hash(&[&word])).collect(), ..Vocabulary::default() };
    for Example { round, trail, .. } in examples.iter().rev() {
        let said = trail.current.said.to_lowercase();
        for call in Call::all_in(&round.reply) {
            let is_a_name = |text: &str| {
                KNOWN_VALUE_BYTES.contains(&text.len()) && !text.contains(|own: char| own.is_numeric() || own == '@')
            };
            for (name, text) in
                call.texts().filter(|(_, text)| is_a_name(text) && place_of(&said, &text.to_lowercase()).is_some())
            {
                let known = all.values.entry(name.to_owned()).or_default();
                let is_new = known.len() < KNOWN_VALUES_MAX && known.iter().all(|own| !own.eq_ignore_ascii_case(text));
                known.extend(is_new.then(|| text.to_owned()));
            }
        }
    }
    all
}
