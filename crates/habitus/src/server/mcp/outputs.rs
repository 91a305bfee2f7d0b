//! The schemas of what the tools return.

#![expect(dead_code, reason = "these types only describe results that are written as JSON")]

use crate::report::forgetting::Forgotten;
use crate::report::lesson::{FeedbackLesson, TeachingLesson};
use crate::report::method::Method;
use crate::report::schema;
use crate::report::versions::MethodVersion;
use crate::server::memory::RememberReply;
use rmcp::model::JsonObject;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use std::sync::{Arc, LazyLock};

#[derive(JsonSchema)]
struct MethodAnswer {
    /// For feedback.
    id: Option<String>,
    answer: String,
    /// `guided` if the model was asked.
    path: schema::Path,
}

#[derive(JsonSchema)]
struct Answer {
    #[schemars(flatten)]
    answer: MethodAnswer,
    /// Whether the model stopped before its end.
    cut: bool,
}

#[derive(JsonSchema)]
struct Recalled {
    facts: Vec<Fact>,
}

#[derive(JsonSchema)]
struct Fact {
    id: String,
    text: String,
    kind: schema::BeliefKind,
    status: schema::BeliefStatus,
    confidence: f64,
    source: String,
    said_at: String,
    times_said: u32,
    /// The latest others on the same thing, oldest first. Any of them may hold.
    linked: Vec<String>,
    /// A later one that may have changed it.
    followed_by: Option<String>,
    /// How well it fits the question.
    score: f64,
}

#[derive(JsonSchema)]
struct Observed {
    ids: Vec<String>,
}

#[derive(JsonSchema)]
struct Versions {
    versions: Vec<MethodVersion>,
}

/// Clients' validators differ, so it has no references, no named dialect and no formats such as `uint`.
fn plain<T: JsonSchema>() -> Arc<JsonObject> {
    let settings = SchemaSettings::draft2020_12()
        .for_serialize()
        .with(|own| (own.inline_subschemas, own.meta_schema) = (true, None))
        .with_transform(RecursiveTransform(|schema: &mut Schema| drop(schema.remove("format"))));
    let mut schema = std::mem::take(settings.into_generator().into_root_schema_for::<T>().ensure_object());
    // Revisions with a handshake demand it, even of a choice between objects.
    schema.insert("type".to_owned(), "object".into());
    schema.into()
}

pub fn schema_of(tool: &str) -> Arc<JsonObject> {
    static OF_A_METHOD: LazyLock<Arc<JsonObject>> = LazyLock::new(plain::<MethodAnswer>);
    match tool {
        "ask" => plain::<Answer>(),
        "teach" => plain::<TeachingLesson>(),
        "feedback" => plain::<FeedbackLesson>(),
        "remember" => plain::<RememberReply>(),
        "recall" => plain::<Recalled>(),
        "forget" => plain::<Forgotten>(),
        "observe" => plain::<Observed>(),
        "method_versions" => plain::<Versions>(),
        "restore_method" => plain::<Method>(),
        _ => OF_A_METHOD.clone(),
    }
}
