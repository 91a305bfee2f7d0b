//! The records that the cycle keeps in tables. They hold text ids and no text, and are stored as JSON.

mod action;
mod expansion;
mod line;
mod policy;

pub use action::{Action, ActionState, Deed, DeedKind};
pub use expansion::{Expansion, Kept, Matter};
pub use line::Line;
pub use policy::{Motives, Permission, PolicyRule, Reaction, Rules};

use crate::memory::belief::{Belief, Moment, Status};
use crate::memory::percept::Series;
use crate::sensors::{Limit, Sensor};
use habitus_method::{ActionId, BeliefId, GoalId, MethodId, ObservationId, QuestionId, TextId};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// The most goals, questions, predictions or actions that are open at once.
pub const OPEN_MAX: usize = 200;

/// Which records of a table are wanted. They come in the order of their ids.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RecordQuery {
    Id(i64),
    Open,
    /// The open ones of a topic.
    Topic(TextId),
    /// The open beliefs of a topic that were said last.
    Linked(TextId),
    Text(TextId),
    /// The last few beliefs in these words that were said by this time, open or not.
    Worded(TextId, i64),
    /// The beliefs that this one has superseded.
    Before(BeliefId),
    /// The hypotheses that lead to this sign.
    Effect(TextId),
    /// The beliefs that the owner should be asked about.
    Doubted,
    /// Those after one id, through another.
    Run(i64, i64),
    /// The questions that the owner has answered or dismissed.
    Settled,
    /// The sensors that are to be looked at by this time.
    Due(i64),
    /// The open beliefs that this source was the first to report.
    Source(TextId),
    /// The latest open ones from one time to another.
    During(i64, i64),
}

pub trait Record: Serialize + DeserializeOwned {
    const TABLE: &'static str;
    /// 0 until it is stored.
    fn id(&self) -> i64;
    fn is_open(&self) -> bool;
}

macro_rules! records {
    ($($name:ident in $table:literal: |$own:ident| $id:expr, $is_open:expr;)*) => {$(
        impl Record for $name {
            const TABLE: &'static str = $table;
            fn id(&self) -> i64 {
                let $own = self;
                $id
            }
            fn is_open(&self) -> bool {
                let $own = self;
                let _ = $own;
                $is_open
            }
        }
    )*};
}

records! {
    Belief in "beliefs": |belief| belief.id.0, ![Status::Superseded, Status::Rejected].contains(&belief.status);
    Series in "series": |series| series.id, true;
    Sensor in "sensors": |sensor| sensor.id, true;
    Limit in "limits": |limit| limit.id, true;
    Observation in "observations": |observation| observation.id.0, observation.sign.is_some();
    Expectation in "predictions": |prediction| prediction.id, prediction.came_true.is_none();
    Goal in "goals": |goal| goal.id.0, goal.status == GoalStatus::Open;
    Question in "questions": |question| question.id.0, question.outcome.is_none();
    Action in "actions": |action| action.id.0, action.state.is_open();
    Notification in "notifications": |notification| notification.id, !notification.is_seen;
    Episode in "episodes": |episode| episode.id, true;
    Expansion in "expansions": |run| run.id, true;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Observation {
    #[serde(default)]
    pub id: ObservationId,
    pub text: TextId,
    pub source: TextId,
    pub when: Moment,
    /// When it reached the mind.
    pub received: i64,
    pub trust: f64,
    /// Its sender says that it is an alarm.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_urgent: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_pinned: bool,
    /// What kind of happening it is, if it was notable and may be a cause or an effect.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sign: Option<TextId>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reported: Option<Reported>,
}

/// The state of an entity.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reported {
    /// The entity's id, and all of [`crate::sensors::Entity`] as JSON.
    pub entity: TextId,
    pub about: TextId,
    pub state: TextId,
}

/// A hypothesis's cause has been seen, so its effect is expected.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Expectation {
    #[serde(default)]
    pub id: i64,
    pub hypothesis: BeliefId,
    pub confidence: f64,
    /// By the observations' own times.
    pub due: i64,
    pub made: i64,
    pub came_true: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GoalStatus {
    Open,
    Done,
    Dropped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Concern {
    Stalled,
    Due,
    Overdue,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Goal {
    #[serde(default)]
    pub id: GoalId,
    pub text: TextId,
    /// From 0 to 1.
    pub priority: f64,
    pub deadline: Option<Moment>,
    pub percent: u8,
    pub blocker: Option<TextId>,
    pub status: GoalStatus,
    pub progressed_at: i64,
    /// What the owner has been told, and is not told again.
    pub told: Vec<Concern>,
}

/// An input that a candidate method has not been checked on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Probe {
    pub method: MethodId,
    pub conversation: TextId,
    pub input: TextId,
    /// `None` where the method and a rival differ.
    pub answer: Option<TextId>,
    /// How many more verified examples the method needs at least.
    pub lacking: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Doubt {
    Contradiction(BeliefId, BeliefId),
    Belief(BeliefId),
    Method(Probe),
    GoalDone(GoalId),
    /// These three come from expansion: a possible cause, a fact that is missing, and a flaw in the mind's record.
    Seed(BeliefId),
    Open(TextId),
    Tension(crate::expansion::Tension),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum QuestionOutcome {
    Answered,
    Dismissed,
    /// What it asked about has changed or is gone.
    Lapsed,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question {
    #[serde(default)]
    pub id: QuestionId,
    pub doubt: Doubt,
    pub line: Line,
    pub asked_at: i64,
    pub is_overdue: bool,
    /// The goal that it has become.
    pub goal: Option<GoalId>,
    pub outcome: Option<QuestionOutcome>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Occasion {
    Alarm,
    /// A limit is broken, a state lasts, a battery is low, or a sensor is silent.
    Sensor,
    Goal(GoalId),
    Question(QuestionId),
    Warning,
    Action(ActionId),
    Method(habitus_method::MethodId),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Notification {
    #[serde(default)]
    pub id: i64,
    pub at: i64,
    pub occasion: Occasion,
    pub line: Line,
    pub is_seen: bool,
}

/// An autobiographical memory. Those with an actor make up the audit log.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Episode {
    #[serde(default)]
    pub id: i64,
    pub at: i64,
    pub actor: Option<Actor>,
    pub line: Line,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Actor {
    Owner,
    Policy,
    /// It carried out an action.
    Mind,
}

impl Doubt {
    pub fn beliefs(self) -> Vec<BeliefId> {
        match self {
            Self::Contradiction(one, other) => vec![one, other],
            Self::Belief(belief) | Self::Seed(belief) => vec![belief],
            Self::Method(_) | Self::GoalDone(_) | Self::Open(_) | Self::Tension(_) => Vec::new(),
        }
    }
}
