//! Beliefs, goals, and all that waits for the owner.

use super::Call;
use crate::clock::moment;
use crate::report::records::{self, viewed};
use crate::report::{inbox, lesson};
use crate::services::{By, Priority, Services, checked};
use anyhow::{Result, ensure};
use habitus_cognition::memory::belief::Belief;
use habitus_cognition::memory::ranking::relevance_min;
use habitus_cognition::records::{Goal, Notification};
use habitus_core::cycle::{ActionMove, Event, GoalChange, Response};
use habitus_method::{ActionId, BeliefId, Error, GoalId, QuestionId};
use serde::Deserialize;
use serde_json::Value;

pub fn inbox(services: &mut Services, _: &Call) -> Result<Value> {
    inbox::everything(services).map(Value::from)
}

pub fn notifications(services: &mut Services, call: &Call) -> Result<Value> {
    let latest = services.store.records().latest::<Notification>(call.limit()?, false)?;
    latest.iter().rev().map(|own| records::notification(&services.store, own)).collect()
}

/// A search finds those that have each of its words, or a word that holds it, and then those that are like it.
pub fn beliefs(services: &mut Services, call: &Call) -> Result<Value> {
    let (most, search) = (call.limit()?, call.wish.search.as_deref().unwrap_or_default().trim());
    let (mut found, words) = (Vec::new(), search.to_lowercase());
    let all =
        services.store.records().latest::<Belief>(if search.is_empty() { most } else { u32::MAX }, !call.wish.all)?;
    let relevant = relevance_min(all.len());
    for belief in all.into_iter().rev() {
        let text = services.store.texts().text(belief.text)?.to_lowercase();
        found.extend(words.split_whitespace().all(|word| text.contains(word)).then_some(belief));
    }
    if !search.is_empty() {
        for (belief, likeness) in services.memory().recall_beliefs(search, By::Both, most as usize)? {
            if likeness.score() >= relevant && !found.contains(&belief) {
                found.push(belief);
            }
        }
    }
    found.iter().take(most as usize).map(|own| records::belief(&services.store, own)).collect()
}

pub fn judge_belief(services: &mut Services, call: &Call) -> Result<Value> {
    #[derive(Deserialize, PartialEq)]
    #[serde(tag = "action", rename_all = "snake_case")]
    enum Verdict {
        Confirm,
        Reject,
    }
    let is_true = call.body::<Verdict>()? == Verdict::Confirm;
    services.engine().command(|_| Ok(Event::BeliefJudged { belief: BeliefId(call.id), is_true }))?;
    viewed(&services.store, call.id, records::belief)
}

pub fn goals(services: &mut Services, call: &Call) -> Result<Value> {
    let latest = services.store.records().latest::<Goal>(call.limit()?, !call.wish.all)?;
    latest.iter().rev().map(|own| records::goal(&services.store, own)).collect()
}

pub fn add_goal(services: &mut Services, call: &Call) -> Result<Value> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Wanted {
        text: String,
        deadline: Option<String>,
        #[serde(default)]
        priority: Priority,
    }
    let Wanted { text, deadline, priority } = call.body()?;
    let id = services.life().set_goal(&text, deadline.as_deref(), priority)?;
    viewed(&services.store, id, records::goal)
}

pub fn change_goal(services: &mut Services, call: &Call) -> Result<Value> {
    #[derive(Deserialize)]
    #[serde(tag = "action", rename_all = "snake_case", deny_unknown_fields)]
    enum Change {
        Progress { percent: u8 },
        Block { text: Option<String> },
        Due { deadline: Option<String> },
        Drop,
    }
    let clock = services.clock;
    services.engine().command(|store| {
        let change = match call.body()? {
            Change::Progress { percent } => {
                ensure!(percent <= 100, Error::refused("`percent` must be from 0 to 100"));
                GoalChange::Progress(percent)
            }
            Change::Block { text } => {
                GoalChange::Blocker(text.map(|text| store.texts().keep(checked(&text, "a blocker")?)).transpose()?)
            }
            Change::Due { deadline } => {
                GoalChange::Deadline(deadline.map(|typed| clock.read(&typed).map(moment)).transpose()?)
            }
            Change::Drop => GoalChange::Drop,
        };
        Ok(Event::GoalChanged { goal: GoalId(call.id), change })
    })?;
    viewed(&services.store, call.id, records::goal)
}

pub fn respond(services: &mut Services, call: &Call) -> Result<Value> {
    #[derive(Deserialize)]
    #[serde(tag = "action", rename_all = "snake_case")]
    enum Reply {
        Answer { text: String },
        Dismiss,
        Pursue,
    }
    let question = QuestionId(call.id);
    let learned = match call.body()? {
        Reply::Answer { text } => services.teacher().answer_question(question, &text)?,
        other => {
            let response = if matches!(other, Reply::Pursue) { Response::Pursue } else { Response::Dismiss };
            services.engine().command(|_| Ok(Event::Responded { question, response })).map(|_| Vec::new())?
        }
    };
    let fields = viewed(&services.store, call.id, records::question)?;
    lesson::as_json(services, fields, &learned)
}

/// The mind carries an approved action out a moment later.
pub fn settle_action(services: &mut Services, call: &Call) -> Result<Value> {
    #[derive(Deserialize, PartialEq)]
    #[serde(tag = "action", rename_all = "snake_case")]
    enum Decision {
        Approve,
        Deny,
    }
    let step = if call.body::<Decision>()? == Decision::Approve { ActionMove::Approve } else { ActionMove::Deny };
    services.engine().command(|_| Ok(Event::ActionMoved { action: ActionId(call.id), step }))?;
    viewed(&services.store, call.id, records::action)
}
