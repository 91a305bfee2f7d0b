//! The Retrieve process for beliefs: offers those that bear on a request or an alarm, and words them for a prompt.

use super::guidance::quoted;
use super::processes::View;
use super::{Fault, Features, Recalled, RecalledBelief, Step, Subject, Thought, Turn, Write};
use habitus_cognition::memory::belief::{Belief, Kind, Moment, Status};
use habitus_cognition::memory::ranking::{RELEVANCE_SPREAD, Similarity, relevance_min};
use habitus_cognition::records::Line;
use habitus_method::stats::rounded;
use habitus_method::{BeliefId, RequestId};
use serde::{Deserialize, Serialize};

const REMINDERS_MAX: usize = 2;
/// An alarm has words of its own, such as "alarm", so a fact that bears on it shares only a few.
const REMINDER_MIN: f64 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Remembered {
    pub belief: BeliefId,
    pub likeness: Similarity,
    pub confidence: f64,
}

impl Remembered {
    fn features(&self) -> Features {
        let score = rounded(self.likeness.score());
        Features {
            salience: score,
            consequence: 0.2,
            confidence: rounded(self.confidence * score),
            context_relevance: score,
            ..Features::default()
        }
    }
}

pub(super) fn retrieve_beliefs(turn: &mut Turn, id: RequestId) -> Result<Vec<Thought>, Fault> {
    let waiting = turn.state.pending.get(&id).filter(|pending| !pending.awaits_head);
    let Some(query) = waiting.and_then(|pending| pending.request.recalls) else { return Ok(Vec::new()) };
    let (mut found, beliefs) = turn.inputs.look(|tables| tables.remembered(query, Some(id)))?;
    let best = found.first().map_or(0.0, |best| best.likeness.score());
    found.retain(|one| {
        best >= relevance_min(beliefs) && one.likeness.score() >= relevance_min(1).max(best - RELEVANCE_SPREAD)
    });
    turn.outcome
        .steps
        .extend(found.iter().map(|one| Step::BeliefRetrieved { belief: one.belief, likeness: one.likeness }));
    Ok(found
        .iter()
        .map(|one| Thought::new(Subject::Recollection(id, Recalled::Belief(one.belief)), one.features()))
        .collect())
}

pub(super) fn reminders(turn: &mut Turn, view: &View) -> Result<Vec<Thought>, Fault> {
    let mut thoughts = Vec::new();
    for seen in
        view.notable().filter(|seen| seen.is_an_alarm() && !seen.is_an_echo).take(super::attention::WORKSPACE_PLACES)
    {
        let (found, _) = turn.inputs.look(|tables| tables.remembered(seen.observation.text, None))?;
        for one in found.iter().filter(|one| one.likeness.score() >= REMINDER_MIN).take(REMINDERS_MAX) {
            let Some(belief) = turn.get::<Belief>(one.belief.0)? else { continue };
            let features = Features { urgency: 0.5, ..one.features() };
            let thought = Thought::new(Subject::Reminder(seen.observation.id, belief.id), features);
            thoughts.push(thought.saying(Line::new("You once said: “{}”", [belief.text])));
        }
    }
    Ok(thoughts)
}

fn worded(turn: &mut Turn, belief: &Belief) -> Result<String, Fault> {
    let (text, source) = (quoted(&turn.inputs.text(belief.text)?), quoted(&turn.inputs.text(belief.source)?));
    let last = Moment { at: belief.last_at(), ..belief.when };
    let doubt = if belief.status == Status::Contested { ", disputed" } else { "" };
    Ok(match belief.kind {
        Kind::Fact if belief.is_owners && doubt.is_empty() => format!("- {text}"),
        Kind::Fact => format!("- {text} (from {source} on {}{doubt})", last.local().date()),
        Kind::Observation => format!("- {text} (reported by {source} at {}{doubt})", last.to_the_minute()),
        Kind::Hypothesis if belief.effect.is_none() => format!("- {text} (I confirmed this)"),
        Kind::Hypothesis => format!("- {text} (a pattern in past reports)"),
    })
}

/// Notes which beliefs a request rests on, so that forgetting or changing one reaches its answer.
/// Returns them as the start of a prompt, in the order in which they were said.
pub(super) fn use_beliefs(turn: &mut Turn, request: RequestId, recalled: &[Recalled]) -> Result<Option<String>, Fault> {
    let mut beliefs = Vec::new();
    for id in recalled.iter().filter_map(Recalled::belief) {
        beliefs.extend(turn.get::<Belief>(id.0)?.filter(Belief::is_recallable));
    }
    if beliefs.is_empty() {
        return Ok(None);
    }
    let facts =
        beliefs.iter().map(|own| RecalledBelief { belief: own.id, text: own.text, source: own.source }).collect();
    turn.outcome.steps.push(Step::FactsRecalled { facts });
    turn.outcome.writes.extend(beliefs.iter().map(|own| Write::Use { request, belief: own.id, is_origin: false }));
    beliefs.sort_by_key(|belief| (belief.last_at(), belief.id));
    let lines: Vec<String> = beliefs.iter().map(|belief| worded(turn, belief)).collect::<Result<_, _>>()?;
    Ok(Some(format!("Notes that I made earlier, oldest first. Use them if they help:\n{}\n\n", lines.join("\n"))))
}
