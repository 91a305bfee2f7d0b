//! Up to format 6, a fact was retired whenever a later one seemed to change it. This brings those back as linked
//! facts. Those that the owner ruled against stay retired.

use crate::Store;
use anyhow::Result;
use habitus_cognition::memory::belief::{Belief, Evidence, VERDICT_WEIGHT};
use habitus_cognition::records::{Question, QuestionOutcome};
use habitus_method::BeliefId;
use std::collections::BTreeSet;

/// No number of repeats by one source adds up to this.
const REPEATS_WEIGHT_MAX: f64 = 3.6;

fn is_a_verdict(evidence: &Evidence) -> bool {
    evidence.weight.abs() >= if evidence.times == 1 { VERDICT_WEIGHT } else { REPEATS_WEIGHT_MAX }
}

pub fn restore(store: &Store) -> Result<()> {
    let records = store.records();
    let questions = records.all_where::<Question>("NOT is_open", -1, [])?;
    let answered = questions.iter().filter(|question| question.outcome == Some(QuestionOutcome::Answered));
    let settled: BTreeSet<BeliefId> = answered.flat_map(|question| question.doubt.beliefs()).collect();
    for mut fact in
        records.all_where::<Belief>("body ->> 'status' = 'superseded' AND body ->> 'kind' = 'fact'", -1, [])?
    {
        // The owner could only retire a contested fact, and that one still has the objection against it.
        let was_contested = fact.evidence.iter().any(|evidence| evidence.weight < 0.0);
        let winner = fact.superseded_by.map(|id| records.get::<Belief>(id.0)).transpose()?.flatten();
        let was_confirmed = winner.is_some_and(|winner| winner.evidence.iter().any(is_a_verdict));
        if !(was_contested && (was_confirmed || settled.contains(&fact.id))) {
            fact.evidence.retain(|evidence| evidence.weight > 0.0);
            (fact.status, fact.followed_by) = (fact.earned_status(), fact.superseded_by.take());
            records.file(&fact)?;
        }
    }
    // Others' facts are now found by their speaker's name too.
    store.beliefs().index_words_again()
}
