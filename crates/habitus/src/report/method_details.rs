//! A method of any kind, in full.

use super::code::{advice, answer_of, origin};
use super::method::Method;
use crate::library::Entry;
use anyhow::Result;
use habitus_method::{ExampleId, MethodId};
use habitus_store::{Store, StoredMethod};
use schemars::JsonSchema;
use serde::Serialize;

/// Only a code method has code and examples.
#[derive(Serialize, JsonSchema)]
pub struct MethodDetails {
    #[serde(flatten)]
    summary: Method,
    #[serde(flatten)]
    pub body: Body,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Body {
    Code(Box<CodeDetails>),
    Fitted(FittedDetails),
}

#[derive(Serialize, JsonSchema)]
pub struct CodeDetails {
    origin: String,
    parameters: Vec<String>,
    code: String,
    /// One for each wording.
    answers: Vec<String>,
    /// For each wording, the other rules that fit its examples.
    rivals: Vec<Vec<String>>,
    confidence: f64,
    surplus_bits: f64,
    checks: usize,
    errors: usize,
    spot_checks: SpotChecks,
    /// How often its code has failed.
    failures: i64,
    last_failure: Option<String>,
    advice: Option<String>,
    pub examples: Vec<Example>,
    suspects: Vec<Example>,
}

#[derive(Serialize, JsonSchema)]
pub struct FittedDetails {
    answers_given: usize,
    marked_wrong: usize,
    spot_checks: SpotChecks,
    fields: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Example {
    input: String,
    output: String,
    source: String,
}

#[derive(Serialize, JsonSchema)]
struct SpotChecks {
    agreed: usize,
    /// The requests that the model answered differently.
    dissents: Vec<i64>,
}

fn spot_checks(store: &Store, method: MethodId) -> Result<SpotChecks> {
    let checks = store.model_work().spot_checks(method)?;
    Ok(SpotChecks { agreed: checks.agreed, dissents: checks.dissents.iter().map(|id| id.0).collect() })
}

fn examples(store: &Store, ids: &[ExampleId]) -> Result<Vec<Example>> {
    let example = |id: &ExampleId| {
        let stored = store.examples().example(*id)?;
        Ok(Example { input: stored.input, output: stored.output, source: stored.source })
    };
    ids.iter().map(example).collect()
}

impl MethodDetails {
    pub fn of_code(store: &Store, stored: &StoredMethod) -> Result<Self> {
        let StoredMethod { listed, method, standing, failures, last_failure } = stored;
        let (checks, errors) = standing.checks();
        let details = CodeDetails {
            origin: origin(&method.origin),
            parameters: method.parameters.clone(),
            code: method.code.clone(),
            answers: method.wordings.iter().map(|wording| answer_of(method, wording)).collect(),
            rivals: method.wordings.iter().map(|wording| method.show_rivals(wording)).collect(),
            confidence: standing.confidence(),
            surplus_bits: standing.surplus_bits,
            checks,
            errors,
            spot_checks: spot_checks(store, listed.id)?,
            failures: *failures,
            last_failure: last_failure.clone(),
            advice: advice(store, stored)?,
            examples: examples(store, &standing.cases)?,
            suspects: examples(store, &standing.suspects)?,
        };
        Ok(Self { summary: Method::of_code(stored), body: Body::Code(Box::new(details)) })
    }

    pub fn of_fitted(store: &Store, stored: &Entry) -> Result<Self> {
        let verdicts = store.fits().verdicts(stored.id, 0, 20_000)?;
        let details = FittedDetails {
            answers_given: verdicts.len(),
            marked_wrong: verdicts.iter().filter(|(is_wrong, _)| *is_wrong).count(),
            spot_checks: spot_checks(store, stored.id)?,
            fields: stored.description.fields.clone(),
        };
        Ok(Self { summary: Method::of_fitted(stored), body: Body::Fitted(details) })
    }
}
