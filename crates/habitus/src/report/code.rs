//! What a code method needs, where it is from, and what it answers.

use anyhow::Result;
use habitus_method::Stage;
use habitus_method::evidence::ACTIVE_CASES;
use habitus_method::proof::betting::TRIAL_CHECKS;
use habitus_store::{Store, StoredMethod};
use habitus_synthesis::{CodeMethod, Origin, Wording};
use habitus_text::display::counted;

pub fn what_it_needs(stored: &StoredMethod) -> Option<String> {
    let (standing, approve) = (&stored.standing, format!("`habitus method approve {}`", stored.listed.id));
    let is_own_code = stored.method.program.is_none();
    Some(match stored.listed.stage {
        Stage::Active | Stage::Compiled => return None,
        Stage::Disabled => format!("disabled; {approve} turns it on again"),
        Stage::Suspended if standing.trial.is_some() => {
            format!("feedback or a taught example contradicts it; overrule that with {approve}")
        }
        Stage::Candidate if let Some(trial) = standing.trial.as_ref().filter(|own| own.carried.is_some()) => format!(
            "it was imported, and is on a trial of at least {TRIAL_CHECKS} checks: the model here gave the same reply in {} of {}; {approve} lets it answer all the same",
            trial.same(),
            counted(trial.checks(), "check"),
        ),
        Stage::Candidate if let Some(trial) = &standing.trial => format!(
            "the model gave the same reply in {} of {}, which does not prove max_error; it answers once they do, or with {approve}",
            trial.same(),
            counted(trial.checks(), "check"),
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

/// How it has done in its checks.
pub fn evidence(standing: &habitus_method::Standing) -> String {
    let (checks, errors) = standing.checks();
    let (examples, all) = (counted(standing.cases.len(), "verified example"), counted(checks, "check"));
    match &standing.trial {
        Some(_) if checks == 0 => "it has not been checked against the model yet".to_owned(),
        Some(trial) if trial.same() == trial.agreed() => {
            format!("{} came to the same result in {} of {all}", trial.model, trial.agreed())
        }
        Some(trial) => format!(
            "{} came to the same result in {} of {all}, though in other words in {}: it would give the bare result",
            trial.model,
            trial.agreed(),
            trial.agreed() - trial.same()
        ),
        None if checks == 0 => format!("it fits {examples}, and no later one has checked it yet"),
        None => format!("it fits {examples}, and was wrong in {errors} of {all} on later ones"),
    }
}
