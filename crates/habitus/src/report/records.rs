//! Beliefs, goals, questions, actions, notifications and episodes as JSON, with their texts.

use crate::clock::written;
use anyhow::{Context, Result};
use habitus_cognition::memory::belief::{Belief, Evidence};
use habitus_cognition::records::{
    Action, Concern, DeedKind, Doubt, Episode, Goal, Notification, Occasion, Question, Record,
};
use habitus_method::TextId;
use habitus_store::Store;
use serde_json::{Value, json};

pub type View<T> = fn(&Store, &T) -> Result<Value>;

pub fn viewed<T: Record>(store: &Store, id: i64, view: View<T>) -> Result<Value> {
    let noun = T::TABLE.trim_end_matches('s');
    let missing = || format!("there is no {noun} {id}\nhint: `habitus {noun} list` shows them");
    view(store, &store.records().get::<T>(id)?.with_context(missing)?)
}

fn optional(store: &Store, text: Option<TextId>) -> Result<Option<String>> {
    text.map(|text| store.texts().text(text)).transpose()
}

pub fn belief(store: &Store, belief: &Belief) -> Result<Value> {
    let evidence = |own: &Evidence| {
        anyhow::Ok(
            json!({"source": store.texts().text(own.source)?, "weight": own.weight, "times": own.times, "last": written(own.at), "said": store.texts().text(own.said)?}),
        )
    };
    Ok(json!({
        "id": belief.id.to_string(), "text": store.texts().text(belief.text)?, "kind": belief.kind, "status": belief.status,
        "confidence": belief.confidence(), "source": store.texts().text(belief.source)?, "said_at": written(belief.when.at),
        "times_said": belief.evidence.iter().filter(|own| own.weight > 0.0).map(|own| own.times).sum::<u32>(),
        "superseded_by": belief.superseded_by.map(|id| id.to_string()),
        "evidence": belief.evidence.iter().map(evidence).collect::<Result<Value>>()?,
    }))
}

pub fn goal(store: &Store, goal: &Goal) -> Result<Value> {
    Ok(json!({
        "id": goal.id.to_string(), "text": store.texts().text(goal.text)?, "status": goal.status, "priority": goal.priority,
        "deadline": goal.deadline.map(|deadline| written(deadline.at)), "percent": goal.percent,
        "blocker": optional(store, goal.blocker)?, "progressed_at": written(goal.progressed_at),
        "stalled": goal.told.contains(&Concern::Stalled), "overdue": goal.told.contains(&Concern::Overdue),
    }))
}

pub fn question(store: &Store, question: &Question) -> Result<Value> {
    let (about, takes) = match question.doubt {
        Doubt::Contradiction(one, other)
            if store.records().get::<Belief>(one.0)?.is_some_and(|one| one.rival == Some(other)) =>
        {
            ("contradiction", "1, 2, neither or both")
        }
        Doubt::Contradiction(..) => ("contradiction", "1, 2, neither, or a sentence that says how it is"),
        Doubt::Belief(_) => ("belief", "yes or no"),
        Doubt::Seed(_) => ("hypothesis_seed", "yes or no"),
        Doubt::Open(_) => ("open_question", "the missing fact"),
        Doubt::Tension(_) => ("self_model_tension", "any words, and closes"),
        Doubt::GoalDone(_) => ("goal", "yes or no"),
        Doubt::Method(probe) => {
            ("method", if probe.answer.is_some() { "yes, or the right answer" } else { "the right answer" })
        }
    };
    Ok(json!({
        "id": question.id.to_string(), "kind": "question", "about": about, "text": store.records().spelled(&question.line)?, "takes": takes,
        "asked_at": written(question.asked_at), "goal": question.goal.map(|id| id.to_string()), "outcome": question.outcome,
    }))
}

pub fn action(store: &Store, action: &Action) -> Result<Value> {
    let (deed, content) = (&action.deed, store.texts().text(action.deed.content)?);
    let is_a_call = deed.kind == DeedKind::Tool;
    Ok(json!({
        "id": action.id.to_string(), "kind": "action", "action": deed.kind, "state": action.state, "text": store.records().spelled(&deed.line("", ""))?,
        "server": is_a_call.then_some(&deed.server), "tool": is_a_call.then_some(&deed.tool),
        "arguments": serde_json::from_str::<Value>(&content).ok().filter(|_| is_a_call),
        "cause": optional(store, action.cause)?, "result": optional(store, action.result)?, "at": written(action.at),
    }))
}

pub fn notification(store: &Store, notification: &Notification) -> Result<Value> {
    let (kind, about) = match notification.occasion {
        Occasion::Alarm => ("alarm", None),
        Occasion::Warning => ("warning", None),
        Occasion::Goal(id) => ("goal", Some(id.to_string())),
        Occasion::Question(id) => ("question", Some(id.to_string())),
        Occasion::Action(id) => ("action", Some(id.to_string())),
    };
    Ok(
        json!({"id": notification.id.to_string(), "kind": kind, "about": about, "text": store.records().spelled(&notification.line)?, "at": written(notification.at)}),
    )
}

pub fn episode(store: &Store, episode: &Episode) -> Result<Value> {
    Ok(
        json!({"id": episode.id.to_string(), "at": written(episode.at), "actor": episode.actor, "text": store.records().spelled(&episode.line)?}),
    )
}
