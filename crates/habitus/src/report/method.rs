//! A code method, in brief and in full.

use anyhow::Result;
use habitus_method::Stage;
use habitus_method::evidence::ACTIVE_CASES;
use habitus_store::{Store, StoredMethod};
use habitus_synthesis::{CodeMethod, Origin, Wording};
use habitus_text::display::counted;
use serde_json::json;

pub fn summary(stored: &StoredMethod) -> serde_json::Value {
    let StoredMethod { listed, method, standing, .. } = stored;
    json!({
        "id": listed.id.to_string(),
        "name": method.name,
        "kind": "code",
        "stage": listed.stage,
        "verified": standing.verified(),
        "imitates": standing.trial.as_ref().map(|trial| &trial.model),
        "error_bound": standing.error_bound(),
        "context": listed.context.to_string(),
        "wordings": method.wordings.iter().map(|wording| method.show_wording(wording)).collect::<Vec<_>>(),
        "needs": what_it_needs(stored),
    })
}

pub fn what_it_needs(stored: &StoredMethod) -> Option<String> {
    let (standing, approve) = (&stored.standing, format!("`habitus method approve {}`", stored.listed.id));
    let is_own_code = stored.method.program.is_none();
    Some(match stored.listed.stage {
        Stage::Active | Stage::Compiled => return None,
        Stage::Disabled => format!("disabled; {approve} turns it on again"),
        Stage::Suspended if standing.trial.is_some() => {
            format!("feedback or a taught example contradicts it; overrule that with {approve}")
        }
        Stage::Candidate if let Some(trial) = &standing.trial => format!(
            "the model gave the same reply in {} of {}, so the bound on their disagreement is {:.1}%; it answers once that is within max_error, or with {approve}",
            trial.same(),
            counted(trial.checks(), "check"),
            trial.error_bound() * 100.0
        ),
        Stage::Suspended if is_own_code => {
            format!("its code fails, or examples contradict it; edit it, or overrule them with {approve}")
        }
        Stage::Suspended => format!(
            "newer examples or feedback contradict it; teach {ACTIVE_CASES} examples of the rule as it is now, or overrule them with {approve}"
        ),
        Stage::Candidate if standing.cases.len() < ACTIVE_CASES => {
            format!("needs {}, or {approve}", counted(ACTIVE_CASES - standing.cases.len(), "more example"))
        }
        Stage::Candidate => format!("it may fit by chance; needs more examples with varied answers, or {approve}"),
    })
}

pub fn origin(origin: &Origin) -> String {
    match origin {
        Origin::Search => "found by search".to_owned(),
        Origin::Model(donor) if donor.starts_with("method ") => format!("borrowed from {donor}"),
        Origin::Model(model) => format!("written by {model}"),
        Origin::Edited => "edited by the owner".to_owned(),
        Origin::Imported => "imported".to_owned(),
    }
}

pub fn answer_of(method: &CodeMethod, wording: &Wording) -> String {
    wording.output.display(|slot| method.parameter_at(wording, slot).map_or("as typed", String::as_str).to_owned())
}

/// A model is only ever asked about a method's first examples.
pub fn advice(store: &Store, stored: &StoredMethod) -> Result<Option<String>> {
    stored
        .standing
        .cases
        .iter()
        .take(3)
        .find_map(|id| store.model_work().advice(*id).map(Option::flatten).transpose())
        .transpose()
}

pub fn details(store: &Store, stored: &StoredMethod) -> Result<serde_json::Value> {
    let (StoredMethod { listed, method, standing, failures, last_failure }, (checks, errors)) =
        (stored, stored.standing.checks());
    let source = |id: &habitus_method::ExampleId| {
        store
            .examples()
            .example(*id)
            .map(|example| json!({"input": example.input, "output": example.output, "source": example.source}))
    };
    let sources = |ids: &[_]| ids.iter().map(source).collect::<Result<Vec<_>>>();
    let details = json!({
        "origin": origin(&method.origin), "parameters": method.parameters, "code": method.code,
        "answers": method.wordings.iter().map(|wording| answer_of(method, wording)).collect::<Vec<_>>(),
        "rivals": method.wordings.iter().map(|wording| method.show_rivals(wording)).collect::<Vec<_>>(),
        "confidence": standing.confidence(), "surplus_bits": standing.surplus_bits, "checks": checks, "errors": errors,
        "spot_checks": store.model_work().spot_checks(listed.id)?, "failures": failures, "last_failure": last_failure, "advice": advice(store, stored)?,
        "examples": sources(&standing.cases)?, "suspects": sources(&standing.suspects)?,
    });
    Ok([summary(stored), details].into_iter().flat_map(|part| part.as_object().cloned().unwrap_or_default()).collect())
}
