//! Beliefs, goals, and all that waits for the owner.

use super::endpoint::ApiCall;
use super::query::{Offset, PageSize, Paged};
use crate::report::lesson::{self, QuestionLesson};
use crate::report::records::{self, viewed};
use crate::report::{inbox, schema};
use crate::services::{By, Priority, Services, checked};
use anyhow::{Result, ensure};
use habitus_cognition::memory::belief::{Belief, Kind};
use habitus_cognition::memory::ranking::relevance_min;
use habitus_cognition::records::{Goal, Notification};
use habitus_core::cycle::{ActionMove, Event, GoalChange, QuestionResponse};
use habitus_method::{ActionId, BeliefId, Error, GoalId, QuestionId};
use schemars::JsonSchema;
use serde::Deserialize;

pub fn inbox(services: &mut Services, _: ApiCall) -> Result<Vec<inbox::Item>> {
    inbox::everything(services)
}

pub fn notifications(services: &mut Services, call: ApiCall<Paged>) -> Result<Vec<records::Notification>> {
    let latest = services.store.records().latest::<Notification>(call.query.end()?, false)?;
    latest
        .iter()
        .rev()
        .skip(call.query.offset.count())
        .map(|own| records::Notification::of(&services.store, own))
        .collect()
}

#[derive(Deserialize, JsonSchema)]
pub struct BeliefQuery {
    #[serde(default)]
    limit: PageSize,
    #[serde(default)]
    offset: Offset,
    /// Also those that are over.
    #[serde(default)]
    all: bool,
    /// Words, or a question.
    search: Option<String>,
    #[schemars(with = "Option<schema::BeliefKind>")]
    kind: Option<Kind>,
}

/// A search finds those that have each of its words, or a word that holds it, and then those that are like it.
pub fn beliefs(services: &mut Services, call: ApiCall<BeliefQuery>) -> Result<Vec<records::Belief>> {
    let (most, search) =
        (call.query.limit.after(call.query.offset)?, call.query.search.as_deref().unwrap_or_default().trim());
    let (mut found, words) = (Vec::new(), search.to_lowercase());
    let (records, read) = (services.store.records(), if search.is_empty() { most } else { u32::MAX });
    let all = match call.query.kind {
        Some(kind) => records.beliefs_of_kind(kind, read, !call.query.all)?,
        None => records.latest::<Belief>(read, !call.query.all)?,
    };
    let relevant = relevance_min(all.len());
    for belief in all.into_iter().rev() {
        let text = services.store.texts().text(belief.text)?.to_lowercase();
        if words.split_whitespace().all(|word| text.contains(word)) {
            found.push(belief);
        }
    }
    if !search.is_empty() {
        for (belief, likeness) in services.memory().recall_beliefs(search, By::Both, most as usize)? {
            if likeness.score() >= relevant
                && call.query.kind.is_none_or(|kind| kind == belief.kind)
                && !found.contains(&belief)
            {
                found.push(belief);
            }
        }
    }
    found
        .iter()
        .take(most as usize)
        .skip(call.query.offset.count())
        .map(|own| records::Belief::of(&services.store, own))
        .collect()
}

#[derive(Deserialize, JsonSchema)]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum BeliefVerdict {
    Confirm,
    Reject,
}

pub fn judge_belief(services: &mut Services, call: ApiCall, verdict: BeliefVerdict) -> Result<records::Belief> {
    let is_true = matches!(verdict, BeliefVerdict::Confirm);
    services.engine().command(|_| Ok(Event::BeliefJudged { belief: BeliefId(call.id), is_true }))?;
    viewed(&services.store, call.id, records::Belief::of)
}

#[derive(Deserialize, JsonSchema)]
pub struct GoalQuery {
    #[serde(default)]
    limit: PageSize,
    #[serde(default)]
    offset: Offset,
    /// Also those that are over.
    #[serde(default)]
    all: bool,
}

pub fn goals(services: &mut Services, call: ApiCall<GoalQuery>) -> Result<Vec<records::Goal>> {
    let latest =
        services.store.records().latest::<Goal>(call.query.limit.after(call.query.offset)?, !call.query.all)?;
    latest.iter().rev().skip(call.query.offset.count()).map(|own| records::Goal::of(&services.store, own)).collect()
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NewGoal {
    text: String,
    /// Such as 2026-03-05, Friday or “in 3 days”.
    deadline: Option<String>,
    #[serde(default)]
    #[schemars(with = "String", extend("enum" = ["low", "normal", "high"]))]
    priority: Priority,
}

pub fn add_goal(
    services: &mut Services,
    _: ApiCall,
    NewGoal { text, deadline, priority }: NewGoal,
) -> Result<records::Goal> {
    let id = services.life().set_goal(&text, deadline.as_deref(), priority)?;
    viewed(&services.store, id, records::Goal::of)
}

#[derive(Deserialize, JsonSchema)]
#[serde(tag = "action", rename_all = "snake_case", deny_unknown_fields)]
pub enum GoalEdit {
    Progress {
        #[schemars(range(max = 100))]
        percent: u8,
    },
    Block {
        text: Option<String>,
    },
    Due {
        deadline: Option<String>,
    },
    Drop,
    /// Takes up one that is done or dropped.
    Reopen {
        #[serde(default)]
        #[schemars(range(max = 99))]
        percent: u8,
    },
}

pub fn change_goal(services: &mut Services, call: ApiCall, change: GoalEdit) -> Result<records::Goal> {
    let clock = services.clock;
    services.engine().command(|store| {
        let change = match change {
            GoalEdit::Progress { percent } => {
                ensure!(percent <= 100, Error::refused("`percent` must be from 0 to 100"));
                GoalChange::Progress(percent)
            }
            GoalEdit::Block { text } => {
                GoalChange::Blocker(text.map(|text| store.texts().keep(checked(&text, "a blocker")?)).transpose()?)
            }
            GoalEdit::Due { deadline } => {
                GoalChange::Deadline(deadline.map(|typed| clock.read_moment(&typed)).transpose()?)
            }
            GoalEdit::Drop => GoalChange::Drop,
            GoalEdit::Reopen { percent } => GoalChange::Reopen(percent),
        };
        Ok(Event::GoalChanged { goal: GoalId(call.id), change })
    })?;
    viewed(&services.store, call.id, records::Goal::of)
}

#[derive(Deserialize, JsonSchema)]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum QuestionReply {
    Answer { text: String },
    Dismiss,
    Pursue,
}

pub fn respond(services: &mut Services, call: ApiCall, reply: QuestionReply) -> Result<QuestionLesson> {
    let question = QuestionId(call.id);
    let learned = match reply {
        QuestionReply::Answer { text } => services.teacher().answer_question(question, &text)?,
        other => {
            let response = if matches!(other, QuestionReply::Pursue) {
                QuestionResponse::Pursue
            } else {
                QuestionResponse::Dismiss
            };
            services.engine().command(|_| Ok(Event::Responded { question, response })).map(|_| Vec::new())?
        }
    };
    lesson::of_question(services, question, &learned)
}

#[derive(Deserialize, JsonSchema)]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum ActionDecision {
    Approve,
    Deny,
}

/// The mind carries an approved action out a moment later.
pub fn settle_action(services: &mut Services, call: ApiCall, decision: ActionDecision) -> Result<records::Action> {
    let step = match decision {
        ActionDecision::Approve => ActionMove::Approve,
        ActionDecision::Deny => ActionMove::Deny,
    };
    services.engine().command(|_| Ok(Event::ActionMoved { action: ActionId(call.id), step }))?;
    viewed(&services.store, call.id, records::Action::of)
}
