//! The requests on which a method and the model differed, with both answers.

use super::requests::{Request, RequestReader};
use super::schema;
use crate::services::Services;
use anyhow::Result;
use habitus_method::{ContextId, MethodId};
use habitus_store::Comparison;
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
    /// The method's answer has stand-ins for the parts that only the model can write.
    has_stand_ins: bool,
    model_answer: String,
}

/// Those that nobody has judged, the latest first.
pub fn list(services: &Services, context: Option<ContextId>, skipped: u32, most: u32) -> Result<Vec<Disagreement>> {
    let store = &services.store;
    store.reading(|| {
        let reader = RequestReader::new(store)?;
        let spelled = |own: habitus_store::Disagreement| {
            let (request, steps) = reader.summary(own.request)?;
            let traced = |step: &str, field: &str| {
                steps.iter().find(|own| own["step"] == step).and_then(|own| own[field].as_str()).map(str::to_owned)
            };
            let answer = own.answer.map(|text| store.texts().text(text)).transpose()?;
            let method = own.method.or_else(|| traced("method_answered", "method")?.parse().ok().map(MethodId));
            let fitted = method.map(|id| services.catalog().fitted(id)).transpose()?.flatten();
            Ok(Disagreement {
                has_stand_ins: fitted.is_some_and(|own| !own.description.prose.is_empty()),
                request,
                comparison: own.comparison,
                method: method.map(|id| id.to_string()),
                method_answer: answer.or_else(|| traced("would_answer", "text")).unwrap_or_default(),
                model_answer: store.texts().text(own.reply)?,
            })
        };
        store.disagreements().list(context, skipped, most)?.into_iter().map(spelled).collect()
    })
}
