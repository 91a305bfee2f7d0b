//! Teaching, for HTTP and MCP.

use super::ServedMind;
use crate::filing::NewExample;
use crate::import::{self, Columns, Wanted};
use crate::report::lesson::{self, TeachingLesson};
use axum::body::Bytes;
use habitus_method::Error;
use habitus_protocol::Failure;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

/// A typed error has its own status. Any other is the server's fault.
pub fn failure(error: anyhow::Error) -> Failure {
    let (status, message) = (error.downcast_ref().map_or(500, Error::status), format!("{error:#}"));
    error.downcast::<Failure>().unwrap_or_else(|_| Failure::new(status, message))
}

/// An id: a string, as replies give them, or a number.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(try_from = "Value")]
#[schemars(extend("type" = ["string", "integer"]))]
pub struct Id(pub i64);

impl TryFrom<Value> for Id {
    type Error = String;

    fn try_from(id: Value) -> Result<Self, String> {
        id.as_i64().or_else(|| id.as_str()?.trim().parse().ok()).map(Self).ok_or_else(|| format!("{id} is no id"))
    }
}

// `None` if the field is missing or no `T`, so that the handler can say what belongs there. A doc comment here
// would end up in the OpenAPI document.
#[derive(JsonSchema)]
#[schemars(with = "T", bound = "T: JsonSchema")]
pub struct Lenient<T>(pub Option<T>);

impl<'de, T: DeserializeOwned> Deserialize<'de> for Lenient<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(Option::<Value>::deserialize(deserializer)?.and_then(|value| T::deserialize(value).ok())))
    }
}

#[derive(Deserialize)]
struct Envelope {
    system: Option<String>,
}

/// What a client may say of the file that it sends.
#[derive(Default, Deserialize, JsonSchema)]
pub struct FileOptions {
    /// The file's name, kept as the examples' source.
    name: Option<String>,
    /// The instructions that they belong to.
    system: Option<String>,
    /// If it has no usual name.
    input_column: Option<String>,
    /// If it has no usual name.
    output_column: Option<String>,
}

/// The body is any file that `teach` reads. A JSON object may also have `system`.
pub async fn teach(
    mind: &ServedMind,
    body: Bytes,
    face: &'static str,
    options: FileOptions,
) -> Result<TeachingLesson, Failure> {
    let work = move |services: &mut crate::services::Services| {
        let system = serde_json::from_slice::<Envelope>(&body)
            .ok()
            .filter(|_| body.trim_ascii_start().starts_with(b"{"))
            .and_then(|envelope| envelope.system)
            .or(options.system);
        let columns = Columns { input: options.input_column, output: options.output_column };
        let name = options.name.map(|name| habitus_text::display::excerpt(&name));
        let read = import::read_bytes(name.as_deref().unwrap_or("request").as_ref(), &body, &columns, Wanted::Examples);
        let left_out = read.as_ref().map(|read| read.left_out.clone()).unwrap_or_default();
        let rows = read.map(|read| read.rows);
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
        lesson::of_teaching(services, examples.len(), &teaching).map(|lesson| lesson.leaving_out(left_out))
    };
    mind.teach(work).await.map_err(failure)
}
