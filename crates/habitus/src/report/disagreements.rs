//! The requests on which a method and the model differed, with both answers.

use super::requests::{Request, RequestReader};
use super::schema;
use anyhow::Result;
use habitus_method::ContextId;
use habitus_store::{Comparison, Store};
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Serialize, JsonSchema)]
pub struct Disagreement {
    request: Request,
    /// In a spot check the client got the method's answer, and otherwise the model's.
    #[schemars(with = "schema::Comparison")]
    comparison: Comparison,
    method: Option<String>,
    method_answer: String,
    model_answer: String,
}

/// Those that nobody has judged, the latest first.
pub fn list(store: &Store, context: Option<ContextId>, skipped: u32, most: u32) -> Result<Vec<Disagreement>> {
    store.reading(|| {
        let reader = RequestReader::new(store)?;
        let spelled = |own: habitus_store::Disagreement| {
            let (request, steps) = reader.summary(own.request)?;
            let traced = |step: &str, field: &str| {
                steps.iter().find(|own| own["step"] == step).and_then(|own| own[field].as_str()).map(str::to_owned)
            };
            let answer = own.answer.map(|text| store.texts().text(text)).transpose()?;
            Ok(Disagreement {
                request,
                comparison: own.comparison,
                method: own.method.map(|id| id.to_string()).or_else(|| traced("method_answered", "method")),
                method_answer: answer.or_else(|| traced("would_answer", "text")).unwrap_or_default(),
                model_answer: store.texts().text(own.reply)?,
            })
        };
        store.disagreements().list(context, skipped, most)?.into_iter().map(spelled).collect()
    })
}
