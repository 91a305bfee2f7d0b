//! A method of any kind, in brief.

use super::code::{evidence, what_it_needs};
use super::schema;
use crate::library::Entry;
use crate::services::Services;
use anyhow::Result;
use habitus_method::{MethodId, Stage};
use habitus_store::StoredMethod;
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Serialize, JsonSchema)]
pub struct Method {
    id: String,
    name: String,
    /// Such as `code`, `label`, `record` or `confirmation`.
    kind: &'static str,
    #[schemars(with = "schema::Stage")]
    stage: Stage,
    verified: usize,
    /// The model whose replies it was learned from.
    imitates: Option<String>,
    /// It came in a context's file, with its proof.
    imported: bool,
    error_bound: f64,
    /// How it has done in its checks, as a clause.
    evidence: String,
    context: String,
    wordings: Vec<String>,
    /// Why it does not answer.
    needs: Option<String>,
    #[serde(flatten)]
    fit: Option<Fit>,
}

/// A code method's summary has none of these.
#[derive(Serialize, JsonSchema)]
struct Fit {
    held_out: usize,
    checks: usize,
    errors: usize,
    /// The parts of a reply that only the model can write.
    prose: Vec<String>,
    /// Those are filled with stand-ins.
    waived: bool,
}

impl Method {
    pub fn of(services: &Services, id: MethodId) -> Result<Self> {
        Ok(match services.catalog().fitted(id)? {
            Some(stored) => Self::of_fitted(&stored),
            None => Self::of_code(&services.store.methods().method(id)?),
        })
    }

    pub fn of_code(stored: &StoredMethod) -> Self {
        let StoredMethod { listed, method, standing, .. } = stored;
        Self {
            id: listed.id.to_string(),
            name: method.name.clone(),
            kind: "code",
            stage: listed.stage,
            verified: standing.verified(),
            imitates: standing.trial.as_ref().map(|trial| trial.model.clone()),
            imported: standing.trial.as_ref().is_some_and(|trial| trial.carried.is_some()),
            error_bound: standing.error_bound(),
            evidence: evidence(standing),
            context: listed.context.to_string(),
            wordings: method.wordings.iter().map(|wording| method.show_wording(wording)).collect(),
            needs: what_it_needs(stored),
            fit: None,
        }
    }

    pub fn of_fitted(stored: &Entry) -> Self {
        let description = &stored.description;
        Self {
            id: stored.id.to_string(),
            name: description.name.clone(),
            kind: description.kind,
            stage: stored.stage,
            verified: if stored.imitates.is_some() { 0 } else { description.examples },
            imitates: stored.imitates.clone(),
            imported: stored.is_imported,
            error_bound: description.error_bound(),
            evidence: super::fitted::evidence(stored),
            context: stored.context.to_string(),
            wordings: description.details.clone(),
            needs: stored.need(),
            fit: Some(Fit {
                held_out: description.held_out,
                checks: description.checks,
                errors: description.errors,
                prose: description.prose.clone(),
                waived: stored.steering.is_waived,
            }),
        }
    }
}

pub fn summaries(code: &[StoredMethod], fitted: &[Entry]) -> Vec<Method> {
    code.iter().map(Method::of_code).chain(fitted.iter().map(Method::of_fitted)).collect()
}
