//! What waits for the owner.

use super::counted;
use crate::driver::Driver;
use crate::store::StoredMethod;
use anyhow::Result;
use habitus_core::contexts::Mode;
use habitus_core::methods::Stage;
use serde::Serialize;

#[derive(Serialize)]
pub struct Waiting {
    pub id: String,
    kind: &'static str,
    pub name: String,
    pub context: String,
    /// The model that it imitates.
    model: Option<String>,
    pub wordings: Vec<String>,
    pub code: String,
    checks: usize,
    agreed: usize,
    pub why: String,
}

fn why(stored: &StoredMethod, mode: Mode) -> Option<String> {
    let standing = &stored.standing;
    Some(match (stored.listed.stage, &standing.trial) {
        (Stage::Active | Stage::Compiled, _) if mode == Mode::Approve && !standing.approved => {
            "it is proven, and its context asks for approval".to_owned()
        }
        (Stage::Candidate, Some(trial)) if trial.is_worth_offering() => {
            let form = if trial.same() * 2 < trial.agreed() {
                ", though in other words: it would give the bare result"
            } else {
                ""
            };
            format!(
                "{} came to the same result in {} of {}{form}",
                trial.model,
                trial.agreed(),
                counted(trial.checks(), "check")
            )
        }
        (Stage::Candidate, None) => {
            format!("it fits {}, which is not yet proof", counted(standing.cases.len(), "verified example"))
        }
        (Stage::Suspended, _) => "it is suspended, because feedback or newer examples contradict it".to_owned(),
        _ => return None,
    })
}

pub fn inbox(driver: &Driver) -> Result<Vec<Waiting>> {
    let mut waiting = Vec::new();
    for stored in driver.store.methods(None)? {
        let mode = driver.store.mode(stored.listed.context)?.unwrap_or(driver.learning.mode);
        let Some(why) = why(&stored, mode).filter(|_| mode != Mode::Off) else { continue };
        let StoredMethod { listed, method, standing, .. } = stored;
        let verified = (standing.cases.len() + standing.suspects.len(), standing.cases.len());
        let (checks, agreed) = standing.trial.as_ref().map_or(verified, |trial| (trial.checks(), trial.agreed()));
        waiting.push(Waiting {
            id: listed.id.to_string(),
            kind: "method",
            context: listed.context.to_string(),
            model: standing.trial.map(|trial| trial.model),
            wordings: method.wordings.iter().map(|wording| method.outline(wording)).collect(),
            name: method.name,
            code: method.code,
            checks,
            agreed,
            why,
        });
    }
    Ok(waiting)
}
