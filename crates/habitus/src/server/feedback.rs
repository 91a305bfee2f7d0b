//! Verdicts on answers, for HTTP and MCP: the owner's, and those of whoever asked.

use super::ServedMind;
use super::grant::Grant;
use super::teaching::{Id, Lenient, failure};
use crate::config::Scope;
use crate::report::lesson::{self, FeedbackLesson};
use crate::services::{Client, Services, Teacher};
use anyhow::ensure;
use habitus_method::RequestId;
use habitus_protocol::Failure;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use std::sync::Arc;

#[derive(Deserialize, JsonSchema)]
pub struct Feedback {
    id: Lenient<Id>,
    right: Option<Lenient<bool>>,
    /// In place of `right`: takes back the request's latest verdict.
    #[serde(default)]
    undo: bool,
    /// The right answer: a text, or a call as {"name", "arguments"}.
    #[serde(default)]
    answer: Value,
    /// For the owner's correction of a later turn of their own: it also answers that message without the turns before it, unless something else does.
    #[serde(default)]
    alone: bool,
}

fn check(services: &Services, id: RequestId, grant: &Grant) -> anyhow::Result<()> {
    // The cycle says that there is no such request.
    let Some(caller) = Client::of(&services.store, id)? else { return Ok(()) };
    let is_settled = caller.is_some() && services.store.readers().owners_verdict(id, 0)?.is_some();
    ensure!(grant.may_judge(caller.as_ref()), Failure::new(403, "a key judges only its own requests"));
    ensure!(!is_settled || grant.has(Scope::Owner), Failure::new(403, "the owner has judged this request"));
    Ok(())
}

/// `asker` is `None` for the owner's own verdict.
async fn judge(mind: &ServedMind, asker: Option<Arc<Grant>>, request: Feedback) -> Result<FeedbackLesson, Failure> {
    let id = request.id.0.map(|id| RequestId(id.0));
    let id = id.ok_or_else(|| Failure::invalid("`id` must be a request's id, as the header x-habitus-id gives it"))?;
    let is_right = match (request.right, request.undo) {
        (Some(Lenient(Some(is_right))), false) => Some(is_right),
        (None, true) => None,
        _ => return Err(Failure::invalid("`right` must be true or false, or be left out where `undo` is true")),
    };
    let answer = match request.answer {
        Value::Null => None,
        _ if is_right != Some(false) => {
            return Err(Failure::invalid("`answer` is a correction, so it needs `right` to be false"));
        }
        Value::String(text) => Some(text),
        json => Some(json.to_string()),
    };
    if request.alone && (asker.is_some() || answer.is_none()) {
        return Err(Failure::invalid("`alone` is for a correction by the owner, at /v1/mind/feedback"));
    }
    let work = move |services: &mut Services| {
        asker.as_ref().map(|grant| check(services, id, grant)).transpose()?;
        let teacher = Teacher { is_the_owner: asker.is_none(), ..services.teacher() };
        let learned = match is_right {
            Some(is_right) => teacher.feedback(id, is_right, answer.as_deref())?,
            None => teacher.take_back(id)?,
        };
        if let Some(answer) = answer.filter(|_| request.alone) {
            services.standalone().correct(id, &answer)?;
        }
        let mut lesson = lesson::of_feedback(services, id, &learned)?;
        // What was learned quotes other people's examples, and a program may hand this reply on to its end user.
        if let Some(grant) = asker
            && (!grant.has(Scope::Teach) || Client::of(&services.store, id)?.flatten().is_some())
        {
            lesson.withhold();
        }
        Ok(lesson)
    };
    mind.teach(work).await.map_err(failure)
}

pub async fn of_the_owner(mind: Arc<ServedMind>, request: Feedback) -> Result<FeedbackLesson, Failure> {
    judge(&mind, None, request).await
}

pub async fn of_an_asker(mind: &ServedMind, grant: Arc<Grant>, request: Value) -> Result<Value, Failure> {
    let request = serde_json::from_value(request).map_err(|error| Failure::invalid(error.to_string()))?;
    Ok(json!(judge(mind, Some(grant), request).await?))
}
