//! Teaching and feedback, for HTTP and MCP.

use super::Mind;
use crate::filing::NewExample;
use crate::import::{self, Columns, Wanted};
use crate::report::lesson;
use axum::body::Bytes;
use habitus_method::{Error, RequestId};
use habitus_protocol::Failure;
use serde::Deserialize;
use serde_json::Value;

/// A typed error has its own status. Any other is the server's fault.
pub fn failure(error: anyhow::Error) -> Failure {
    let (status, message) = (error.downcast_ref().map_or(500, Error::status), format!("{error:#}"));
    error.downcast::<Failure>().unwrap_or_else(|_| Failure::new(status, message))
}

#[derive(Deserialize)]
struct Envelope {
    system: Option<String>,
}

/// What a client may say of the file that it sends.
#[derive(Default, Deserialize)]
pub struct Lesson {
    name: Option<String>,
    system: Option<String>,
    input_column: Option<String>,
    output_column: Option<String>,
}

/// The body is any file that `teach` reads. A JSON object may also have `system`.
pub async fn teach(mind: &Mind, body: Bytes, face: &'static str, lesson: Lesson) -> Result<Value, Failure> {
    let work = move |services: &mut crate::services::Services| {
        let system = serde_json::from_slice::<Envelope>(&body)
            .ok()
            .filter(|_| body.trim_ascii_start().starts_with(b"{"))
            .and_then(|envelope| envelope.system)
            .or(lesson.system);
        let columns = Columns { input: lesson.input_column, output: lesson.output_column };
        let name = lesson.name.map(|name| habitus_text::display::excerpt(&name));
        let rows = import::parse(name.as_deref().unwrap_or("request").as_ref(), &body, &columns, Wanted::Examples);
        let example = |row: import::Row| {
            Ok(NewExample {
                conversation: row.conversation(system.as_deref())?,
                source: (name.as_deref().unwrap_or(face).to_owned(), row.line),
                output: row.output.unwrap_or_default(),
            })
        };
        let examples: anyhow::Result<Vec<NewExample>> = rows.and_then(|rows| rows.into_iter().map(example).collect());
        let examples = examples.map_err(|error| Failure::invalid(format!("{error:#}")))?;
        let teaching = services.teacher().teach(&examples)?;
        lesson::of_teaching(services, examples.len(), &teaching)
    };
    mind.teach(work).await.map_err(failure)
}

pub async fn feedback(mind: &Mind, request: &Value) -> Result<Value, Failure> {
    let id = request["id"].as_i64().or_else(|| request["id"].as_str()?.trim().parse().ok());
    let id = RequestId(
        id.ok_or_else(|| Failure::invalid("`id` must be a request's id, as the header x-habitus-id gives it"))?,
    );
    let is_right = request["right"].as_bool().ok_or_else(|| Failure::invalid("`right` must be true or false"))?;
    let answer = match &request["answer"] {
        Value::Null => None,
        _ if is_right => return Err(Failure::invalid("`answer` is a correction, so it needs `right` to be false")),
        Value::String(text) => Some(text.clone()),
        json => Some(json.to_string()),
    };
    let work = move |services: &mut crate::services::Services| {
        let learned = services.teacher().feedback(id, is_right, answer.as_deref())?;
        lesson::of_feedback(services, id, is_right, &learned)
    };
    mind.teach(work).await.map_err(failure)
}
