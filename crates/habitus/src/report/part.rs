//! A label or record method, in brief and in full.

use crate::library::Entry;
use anyhow::Result;
use habitus_store::Store;
use habitus_text::display::counted;
use serde_json::{Value, json};

/// It has the fields of a code method's summary, so that one program can read both.
pub fn summary(stored: &Entry) -> Value {
    let part = &stored.description;
    json!({
        "id": stored.id.to_string(),
        "name": part.name,
        "kind": part.kind,
        "stage": stored.stage,
        "verified": if stored.imitates.is_some() { 0 } else { part.examples },
        "imitates": stored.imitates,
        "error_bound": part.error_bound(),
        "context": stored.context.to_string(),
        "wordings": part.details,
        "needs": stored.need(),
        "held_out": part.held_out,
        "checks": part.checks,
        "errors": part.errors,
        "prose": part.prose,
    })
}

pub fn evidence(stored: &Entry) -> String {
    let part = &stored.description;
    match part.kind {
        "confirmation" => {
            format!("it gives the same reply as {} of {}", part.checks - part.errors, counted(part.checks, "example"))
        }
        _ => format!(
            "of {}, it answers {} and gets {} wrong",
            counted(part.held_out, "held-out example"),
            part.checks,
            part.errors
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
