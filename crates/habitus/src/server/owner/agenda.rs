//! Beliefs, goals, and all that waits for the owner.

use super::Call;
use crate::clock::moment;
use crate::driver::{By, Driver, Priority, checked};
use crate::report::records::{self, viewed};
use crate::report::{inbox, lesson};
use anyhow::{Result, ensure};
use habitus_cognition::memory::belief::Belief;
use habitus_cognition::memory::ranking::relevance_min;
use habitus_cognition::records::{Goal, Notification};
use habitus_core::cycle::{ActionMove, Event, GoalChange, Response};
use habitus_method::{ActionId, BeliefId, GoalId, QuestionId};
use serde::Deserialize;
use serde_json::Value;

pub fn inbox(driver: &mut Driver, _: &Call) -> Result<Value> {
    inbox::everything(driver).map(Value::from)
}

pub fn notifications(driver: &mut Driver, call: &Call) -> Result<Value> {
    let latest = driver.store.latest::<Notification>(call.limit()?, false)?;
    latest.iter().rev().map(|own| records::notification(&driver.store, own)).collect()
}

/// A search finds those that have each of its words, or a word that holds it, and then those that are like it.
pub fn beliefs(driver: &mut Driver, call: &Call) -> Result<Value> {
    let (most, search) = (call.limit()?, call.wish.search.as_deref().unwrap_or_default().trim());
    let (mut found, words) = (Vec::new(), search.to_lowercase());
    let all = driver.store.latest::<Belief>(if search.is_empty() { most } else { u32::MAX }, !call.wish.all)?;
    let relevant = relevance_min(all.len());
    for belief in all.into_iter().rev() {
        let text = driver.store.text(belief.text)?.to_lowercase();
        found.extend(words.split_whitespace().all(|word| text.contains(word)).then_some(belief));
    }
    if !search.is_empty() {
        for (belief, likeness) in driver.recall_beliefs(search, By::Both, most as usize)? {
            if likeness.score() >= relevant && !found.contains(&belief) {
                found.push(belief);
            }
        }
    }
    found.iter().take(most as usize).map(|own| records::belief(&driver.store, own)).collect()
}

pub fn judge_belief(driver: &mut Driver, call: &Call) -> Result<Value> {
    #[derive(Deserialize, PartialEq)]
    #[serde(tag = "action", rename_all = "snake_case")]
    enum Verdict {
        Confirm,
        Reject,
    }
    let is_true = call.body::<Verdict>()? == Verdict::Confirm;
    driver.command(|_| Ok(Event::BeliefJudged { belief: BeliefId(call.id), is_true }))?;
    viewed(&driver.store, call.id, records::belief)
}

pub fn goals(driver: &mut Driver, call: &Call) -> Result<Value> {
    let latest = driver.store.latest::<Goal>(call.limit()?, !call.wish.all)?;
    latest.iter().rev().map(|own| records::goal(&driver.store, own)).collect()
}

pub fn add_goal(driver: &mut Driver, call: &Call) -> Result<Value> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Wanted {
        text: String,
        deadline: Option<String>,
        #[serde(default)]
        priority: Priority,
    }
    let Wanted { text, deadline, priority } = call.body()?;
    let id = driver.set_goal(&text, deadline.as_deref(), priority)?;
    viewed(&driver.store, id, records::goal)
}

pub fn change_goal(driver: &mut Driver, call: &Call) -> Result<Value> {
    #[derive(Deserialize)]
    #[serde(tag = "action", rename_all = "snake_case", deny_unknown_fields)]
    enum Change {
        Progress { percent: u8 },
        Block { text: Option<String> },
        Due { deadline: Option<String> },
        Drop,
    }
    let clock = driver.clock;
    driver.command(|store| {
        let change = match call.body()? {
            Change::Progress { percent } => {
                ensure!(percent <= 100, "`percent` must be from 0 to 100");
                GoalChange::Progress(percent)
            }
            Change::Block { text } => {
                GoalChange::Blocker(text.map(|text| store.keep(checked(&text, "a blocker")?)).transpose()?)
            }
            Change::Due { deadline } => {
                GoalChange::Deadline(deadline.map(|typed| clock.read(&typed).map(moment)).transpose()?)
            }
            Change::Drop => GoalChange::Drop,
        };
        Ok(Event::GoalChanged { goal: GoalId(call.id), change })
    })?;
    viewed(&driver.store, call.id, records::goal)
}

pub fn respond(driver: &mut Driver, call: &Call) -> Result<Value> {
    #[derive(Deserialize)]
    #[serde(tag = "action", rename_all = "snake_case")]
    enum Reply {
        Answer { text: String },
        Dismiss,
        Pursue,
    }
    let question = QuestionId(call.id);
    let learned = match call.body()? {
        Reply::Answer { text } => driver.answer_question(question, &text)?,
        other => {
            let response = if matches!(other, Reply::Pursue) { Response::Pursue } else { Response::Dismiss };
            driver.command(|_| Ok(Event::Responded { question, response })).map(|_| Vec::new())?
        }
    };
    let fields = viewed(&driver.store, call.id, records::question)?;
    lesson::as_json(driver, fields, &learned)
}

/// The mind carries an approved action out a moment later.
pub fn settle_action(driver: &mut Driver, call: &Call) -> Result<Value> {
    #[derive(Deserialize, PartialEq)]
    #[serde(tag = "action", rename_all = "snake_case")]
    enum Decision {
        Approve,
        Deny,
    }
    let step = if call.body::<Decision>()? == Decision::Approve { ActionMove::Approve } else { ActionMove::Deny };
    driver.command(|_| Ok(Event::ActionMoved { action: ActionId(call.id), step }))?;
    viewed(&driver.store, call.id, records::action)
}
