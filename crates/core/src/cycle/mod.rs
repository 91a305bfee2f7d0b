//! The cognitive cycle. The same state, events and recorded inputs give the same outcome.
//!
//! The driver does stages 1 and 7, loading and committing. The rest happen here.

mod attention;
mod event;
mod feedback;
mod fitted;
mod guidance;
mod inputs;
mod outcome;
mod procedures;
mod respond;
mod retrieve;
mod rewording;

pub use attention::{Features, Subject, Thought};
pub use event::{Event, Permits, Reading, Reply, Request, Verdict};
pub use guidance::Guidance;
pub use inputs::{Fault, Inputs, Listed, Nearby, Opinion, Past, Recalled, Standpoint, Tables, Verified};
pub use outcome::{Answer, Effect, Outcome, Path, Prompt, Purpose, Recognition, Step, Write};
pub(crate) use retrieve::SIMILARITY_MIN;

use crate::{EventId, RequestId};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Raised whenever the same inputs could give another outcome. Replay starts again from a snapshot there.
pub const RULES: u32 = 2;
pub const PENDING_MAX: usize = 512;
/// A request whose job has been silent this long belonged to a process that died.
const PENDING_MILLIS_MAX: i64 = 6 * 3_600_000;

/// All that the cycle keeps between runs. It is bounded, and holds ids and no text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub cycle: u64,
    /// The last event that was read.
    pub cursor: EventId,
    attention: attention::Attention,
    pending: BTreeMap<RequestId, Pending>,
}

/// A request that waits for a job.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Pending {
    request: Request,
    since: i64,
    model_calls: u32,
    /// Why no method answered.
    why: crate::TextId,
    /// What it would have been answered, in a context that is in shadow.
    shadow: Option<crate::TextId>,
    /// Its working memory.
    recalled: Vec<Recalled>,
    /// The methods that it may be a new wording of, the likeliest first, each with its nearest example.
    callable: Vec<(Listed, crate::TextId)>,
    /// A label method waits for its embedding.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    awaits_head: bool,
    /// The verified examples that a label method found nearest, when it declined.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    nearest: Vec<Recalled>,
}

impl Pending {
    fn input(&self) -> crate::TextId {
        self.request.guided_by.unwrap_or(self.request.readings[0]).input
    }
}

/// What handlers work with during one cycle.
struct Turn<'a, 'b> {
    state: &'a mut State,
    inputs: &'a mut Inputs<'b>,
    now: i64,
    outcome: Outcome,
}

pub fn run(state: &mut State, now: i64, events: &[(EventId, Event)], inputs: &mut Inputs) -> Result<Outcome, Fault> {
    let mut turn = Turn { state, inputs, now, outcome: Outcome::default() };
    // Read.
    let events: Vec<&(EventId, Event)> = events.iter().filter(|(id, _)| *id > turn.state.cursor).collect();
    // Observe.
    let mut candidates: Vec<Thought> = events.iter().map(|(id, event)| attention::attend(*id, event)).collect();
    for (_, event) in &events {
        if let Event::Embedded { request, has_vector: true } = event {
            candidates.extend(turn.retrieve(*request)?);
        }
    }
    // Score and admit.
    let offered = candidates.len();
    let admitted = turn.state.attention.admit(candidates, &mut turn.outcome.steps);
    // Dispatch. Recollections come first, since a response draws on them.
    for thought in &admitted {
        if let Subject::Recollection(request, recalled) = &thought.subject {
            turn.state.pending.entry(*request).and_modify(|pending| pending.recalled.push(recalled.clone()));
        }
    }
    for (id, event) in
        events.iter().filter(|(id, _)| admitted.iter().any(|thought| thought.subject == Subject::Event(*id)))
    {
        turn.handle(*id, event)?;
    }
    // Advance.
    let Turn { state, mut outcome, .. } = turn;
    state.pending.retain(|_, pending| now.saturating_sub(pending.since) < PENDING_MILLIS_MAX);
    while state.pending.len() > PENDING_MAX {
        state.pending.pop_first();
    }
    state.cycle += 1;
    state.cursor = events.last().map_or(state.cursor, |(id, _)| *id);
    outcome.steps.push(Step::CycleCompleted { events: events.len(), candidates: offered, admitted: admitted.len() });
    Ok(outcome)
}

impl Turn<'_, '_> {
    fn handle(&mut self, id: EventId, event: &Event) -> Result<(), Fault> {
        match event {
            Event::Asked(request) => self.on_asked(RequestId(id.0), request),
            Event::Passed { reason } => {
                self.outcome.steps.push(Step::PassedThrough { reason: reason.clone() });
                Ok(())
            }
            Event::Embedded { request, has_vector } => match self.state.pending.get(request) {
                Some(pending) if pending.awaits_head => self.on_embedded_for_head(*request, *has_vector),
                _ => self.on_embedded(*request),
            },
            Event::Replied { request, purpose, reply } => self.on_replied(*request, *purpose, reply),
            Event::Judged { request, verdict } => self.on_judged(id, *request, *verdict),
            Event::Taught { contexts, .. } => {
                self.outcome.effects.extend(contexts.iter().copied().map(Effect::Learn));
                Ok(())
            }
            // The results of these are in the tables, committed with this cycle.
            Event::Learned { .. }
            | Event::Placed { .. }
            | Event::Steered { .. }
            | Event::ModeSet { .. }
            | Event::SpotChecked { .. } => Ok(()),
        }
    }
}
