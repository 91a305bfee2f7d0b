//! A label or record method, in brief and in full.

use crate::library::Entry;
use anyhow::Result;
use habitus_store::Store;
use habitus_text::display::counted;
use serde_json::{Value, json};

/// It has the fields of a code method's summary, so that one program can read both.
pub fn summary(stored: &Entry) -> Value {
    let description = &stored.description;
    json!({
        "id": stored.id.to_string(),
        "name": description.name,
        "kind": description.kind,
        "stage": stored.stage,
        "verified": if stored.imitates.is_some() { 0 } else { description.examples },
        "imitates": stored.imitates,
        "error_bound": description.error_bound(),
        "context": stored.context.to_string(),
        "wordings": description.details,
        "needs": stored.need(),
        "held_out": description.held_out,
        "checks": description.checks,
        "errors": description.errors,
        "prose": description.prose,
    })
}

pub fn evidence(stored: &Entry) -> String {
    let description = &stored.description;
    match description.kind {
        "confirmation" => {
            format!(
                "it gives the same reply as {} of {}",
                description.checks - description.errors,
                counted(description.checks, "example")
            )
        }
        _ => format!(
            "of {}, it answers {} and gets {} wrong",
            counted(description.held_out, "held-out example"),
            description.checks,
            description.errors
        ),
    }
}

pub fn details(store: &Store, stored: &Entry) -> Result<Value> {
    let (mut fields, verdicts) = (summary(stored), store.fits().verdicts(stored.id, 0, 20_000)?);
    let marked_wrong = verdicts.iter().filter(|(is_wrong, _)| *is_wrong).count();
    (fields["answers_given"], fields["marked_wrong"]) = (verdicts.len().into(), marked_wrong.into());
    (fields["spot_checks"], fields["fields"]) =
        (json!(store.model_work().spot_checks(stored.id)?), json!(stored.description.fields));
    Ok(fields)
}
