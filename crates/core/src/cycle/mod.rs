//! The cognitive cycle. The same state, events and recorded inputs give the same outcome.
//!
//! The engine does stages 1 and 7, loading and committing. The rest happen here.

mod acting;
mod agenda;
mod attention;
mod auditing;
mod believing;
mod caller;
mod deliberation;
mod dispatch;
mod event;
mod exit;
mod expanding;
mod features;
mod feedback;
mod guidance;
mod hearing;
mod inputs;
mod keeping;
mod modes;
mod motivation;
mod observing;
mod operating;
mod outcome;
mod planning;
mod pool;
mod predicting;
mod processes;
mod recalling;
mod recounting;
mod remembering;
mod respond;
mod retrieve;
mod rewording;
mod routing;
mod self_model;
mod step;
mod thought;
mod turn;
mod unsaying;
mod watching;

pub use agenda::OWNER;
pub use believing::Noted;
pub use caller::{Caller, Reader};
pub use dispatch::HUNG_UP;
pub use event::{
    ActionMove, Control, Event, Forgetting, GoalChange, ModelReply, Permits, QuestionResponse, Reading, Statement,
    Submission, Verdict,
};
pub use exit::{Claimant, Objection};
pub use expanding::{Brief, Persisted};
pub use features::{Feature, Features};
pub use feedback::Judgement;
pub use inputs::{Fault, Forecast, Inputs, Listed, Nearby, Past, Recalled, Standpoint, Tables, Verified};
pub use modes::MindMode;
pub use motivation::{AFFECTS, DRIVES};
pub use outcome::{Answer, Effect, Needs, Outcome, Path, Prompt, Purpose, Write};
pub use pool::{Job, Lapse, Process, Yield};
pub use processes::act::ACTION_MILLIS_MAX;
pub use recalling::{Link, Remembered};
pub use retrieve::recognize;
pub use self_model::{Stock, Verdicts};
pub use step::{RecalledBelief, Recognition, Step};
pub use thought::{Budget, RepeatKey, Subject, Thought, Warning};
pub use watching::Feed;

use habitus_method::{EventId, ObservationId};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use turn::Turn;

/// Raised whenever the same inputs could give another outcome. Replay starts again from a snapshot there.
pub const RULES: u32 = 11;

/// All that the cycle keeps between runs. It is bounded, and holds ids and no text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct State {
    pub cycle: u64,
    /// The last event that was read.
    pub cursor: EventId,
    pub observed_through: ObservationId,
    pub attention: attention::Attention,
    pub wakefulness: modes::Wakefulness,
    pub motivation: motivation::Motivation,
    pub self_model: self_model::SelfModel,
    #[serde(skip_serializing_if = "hearing::Talk::is_over")]
    talk: hearing::Talk,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub feed: Option<watching::Feed>,
    /// Those that the owner has set.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub weights: BTreeMap<Feature, f64>,
    /// The last cycle left something to think about.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    has_news: bool,
}

impl State {
    pub fn wants_a_cycle(&self, now: i64) -> bool {
        self.has_news || !self.attention.loops(now).is_empty()
    }
}

/// A request that waits for a job. It is no part of the state, so a cycle costs the same however many there are.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pending {
    request: Submission,
    model_calls: u32,
    /// Why no method answered.
    why: habitus_method::TextId,
    /// What it would have been answered, in a context that is in shadow.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    shadow: Option<habitus_method::TextId>,
    /// A method's answer that the gate held back, because of a part that the method does not read.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    withheld: Option<(habitus_method::MethodId, habitus_method::TextId)>,
    /// It is passed on to see whether the model still agrees with this answer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    audit: Option<auditing::Audit>,
    /// Its working memory.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    recalled: Vec<Recalled>,
    /// The methods that it may be a new wording of, the likeliest first, each with its nearest example.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    callable: Vec<(Listed, habitus_method::TextId)>,
    /// The result of the model's call, which the model has yet to confirm.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    computed: Option<rewording::Computed>,
    /// The owner's message, if it is to be listened to once it is embedded.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    said: Option<habitus_method::TextId>,
    /// A label method waits for its embedding.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    awaits_head: bool,
    /// The verified examples that a label method found nearest, when it declined.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    nearest: Vec<Recalled>,
    /// Whether to think further has been decided.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    has_decided: bool,
    /// The chance that the model is right, by the record of the request's space.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    forecast: Option<f64>,
    /// The path to each example that another space offered.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    trails: Vec<(habitus_method::ExampleId, Vec<habitus_method::SpaceId>)>,
}

impl Pending {
    /// The beliefs that were recalled for it.
    pub fn beliefs(&self) -> impl Iterator<Item = habitus_method::BeliefId> {
        self.recalled.iter().filter_map(Recalled::belief)
    }

    /// The most specific context that it fits.
    pub fn home(&self) -> habitus_method::ContextId {
        self.request.readings[0].context
    }

    fn input(&self) -> habitus_method::TextId {
        self.request.guided_by.unwrap_or(self.request.readings[0]).input
    }
}

pub fn run(state: &mut State, now: i64, events: &[(EventId, Event)], inputs: &mut Inputs) -> Result<Outcome, Fault> {
    let (outcome, noticed, pending) = Default::default();
    let mut turn = Turn { state, inputs, now, outcome, noticed, pending, offered: 0, admitted: 0 };
    turn.state.motivation.fade_until(now);
    turn.state.attention.fade(now);
    modes::end_a_passed_mode(&mut turn);
    // Read.
    let events: Vec<&(EventId, Event)> = events.iter().filter(|(id, _)| *id > turn.state.cursor).collect();
    for request in events.iter().filter_map(|(_, event)| event.resumes()) {
        turn.pending.extend(turn.inputs.look(|tables| tables.resume(request))?.map(|pending| (request, pending)));
    }
    // Observe.
    let mut candidates: Vec<Thought> =
        events.iter().filter_map(|(id, event)| processes::attend::to_event(*id, event)).collect();
    for (_, event) in &events {
        if let Event::Embedded { request, has_vector } = event {
            candidates
                .extend(has_vector.then(|| retrieve::retrieve(&mut turn, *request)).transpose()?.into_iter().flatten());
            candidates.extend(recalling::retrieve_beliefs(&mut turn, *request)?);
        }
    }
    // Score, admit and dispatch. Recollections come first, since a response draws on them.
    // Events need no place, so only recollections are worth reading the rules for.
    let is_a_contest = candidates.iter().any(|thought| !thought.is_binding);
    let motives = if is_a_contest { turn.rules()?.motives } else { Default::default() };
    for thought in attention::admit(&mut turn, candidates, motives) {
        if let Subject::Recollection(request, recalled) = thought.subject {
            turn.pending.entry(request).and_modify(|pending| pending.recalled.push(recalled));
        }
    }
    events.iter().try_for_each(|(id, event)| dispatch::handle(&mut turn, *id, event))?;
    // The same again for what those handlers came across. A request's own cycles skip this.
    if (turn.noticed.wants_thought || !turn.noticed.lapses.is_empty()) && modes::current(&turn) != MindMode::Paused {
        turn.state.has_news = false;
        deliberation::deliberate(&mut turn)?;
        modes::doze_if_quiet(&mut turn);
    }
    // Advance.
    let Turn { state, mut outcome, pending, offered, admitted, .. } = turn;
    outcome.writes.extend(pending.into_iter().map(|(request, pending)| Write::Wait(request, pending.into())));
    state.cycle += 1;
    state.cursor = events.last().map_or(state.cursor, |(id, _)| *id);
    outcome.steps.push(Step::CycleCompleted { events: events.len(), candidates: offered, admitted });
    Ok(outcome)
}
