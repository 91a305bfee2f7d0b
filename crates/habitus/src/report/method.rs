//! A method in brief.

use super::counted;
use crate::store::StoredMethod;
use habitus_core::methods::Stage;
use habitus_core::methods::evidence::ACTIVE_CASES;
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
