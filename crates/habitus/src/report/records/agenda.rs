//! Goals, questions and actions.

use crate::clock::{written, written_as_said};
use crate::report::schema;
use anyhow::Result;
use habitus_cognition::memory::belief::Belief;
use habitus_cognition::records::{self, ActionState, Concern, DeedKind, Doubt, GoalStatus, QuestionOutcome};
use habitus_method::TextId;
use habitus_store::Store;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

#[derive(Serialize, JsonSchema)]
pub struct Goal {
    id: String,
    text: String,
    #[schemars(with = "schema::GoalStatus")]
    status: GoalStatus,
    priority: f64,
    #[schemars(with = "Option<schema::Time>")]
    deadline: Option<String>,
    percent: u8,
    blocker: Option<String>,
    #[schemars(with = "schema::Time")]
    progressed_at: String,
    stalled: bool,
    overdue: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct Question {
    id: String,
    #[schemars(extend("const" = "question"))]
    kind: &'static str,
    about: &'static str,
    text: String,
    /// What an answer may be.
    takes: &'static str,
    #[schemars(with = "schema::Time")]
    asked_at: String,
    goal: Option<String>,
    #[schemars(with = "Option<String>")]
    outcome: Option<QuestionOutcome>,
}

#[derive(Serialize, JsonSchema)]
pub struct Action {
    id: String,
    #[schemars(extend("const" = "action"))]
    kind: &'static str,
    #[schemars(with = "schema::DeedKind")]
    action: DeedKind,
    #[schemars(with = "schema::ActionState")]
    pub state: ActionState,
    text: String,
    server: Option<String>,
    tool: Option<String>,
    arguments: Option<Value>,
    cause: Option<String>,
    result: Option<String>,
    #[schemars(with = "schema::Time")]
    at: String,
}

fn optional(store: &Store, text: Option<TextId>) -> Result<Option<String>> {
    text.map(|text| store.texts().text(text)).transpose()
}

impl Goal {
    pub fn of(store: &Store, goal: &records::Goal) -> Result<Self> {
        Ok(Self {
            id: goal.id.to_string(),
            text: store.texts().text(goal.text)?,
            status: goal.status,
            priority: goal.priority,
            deadline: goal.deadline.map(written_as_said),
            percent: goal.percent,
            blocker: optional(store, goal.blocker)?,
            progressed_at: written(goal.progressed_at),
            stalled: goal.told.contains(&Concern::Stalled),
            overdue: goal.told.contains(&Concern::Overdue),
        })
    }
}

impl Question {
    pub fn of(store: &Store, question: &records::Question) -> Result<Self> {
        let (about, takes) = match question.doubt {
            Doubt::Contradiction(one, other)
                if store.records().get::<Belief>(one.0)?.is_some_and(|one| one.rival == Some(other)) =>
            {
                ("contradiction", "1, 2, neither or both")
            }
            Doubt::Contradiction(..) => ("contradiction", "1, 2, both, neither, or a sentence that says how it is"),
            Doubt::Belief(_) => ("belief", "yes or no"),
            Doubt::Seed(_) => ("hypothesis_seed", "yes or no"),
            Doubt::Open(_) => ("open_question", "the missing fact"),
            Doubt::Tension(_) => ("self_model_tension", "any words, and closes"),
            Doubt::GoalDone(_) => ("goal", "yes or no"),
            Doubt::Method(probe) => {
                ("method", if probe.answer.is_some() { "yes, or the right answer" } else { "the right answer" })
            }
        };
        Ok(Self {
            id: question.id.to_string(),
            kind: "question",
            about,
            text: store.records().spelled(&question.line)?,
            takes,
            asked_at: written(question.asked_at),
            goal: question.goal.map(|id| id.to_string()),
            outcome: question.outcome,
        })
    }
}

impl Action {
    pub fn of(store: &Store, action: &records::Action) -> Result<Self> {
        let (deed, content) = (&action.deed, store.texts().text(action.deed.content)?);
        let is_a_call = deed.kind == DeedKind::Tool;
        Ok(Self {
            id: action.id.to_string(),
            kind: "action",
            action: deed.kind,
            state: action.state,
            text: store.records().spelled(&deed.line("", ""))?,
            server: is_a_call.then(|| deed.server.clone()),
            tool: is_a_call.then(|| deed.tool.clone()),
            arguments: serde_json::from_str(&content).ok().filter(|_| is_a_call),
            cause: optional(store, action.cause)?,
            result: optional(store, action.result)?,
            at: written(action.at),
        })
    }
}
