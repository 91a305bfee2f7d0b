//! What waits for the owner.

use super::fitted::{Command, commands, evidence};
use super::records;
use super::spaces::{SuggestedSpace, suggestions};
use crate::services::Services;
use anyhow::Result;
use habitus_cognition::records::{Action, Doubt, Question, RecordQuery};
use habitus_method::Stage;
use habitus_method::contexts::Mode;
use habitus_method::tools::UNRESOLVED;
use habitus_store::StoredMethod;
use habitus_text::display::counted;
use schemars::JsonSchema;
use serde::Serialize;

/// A failed action stays this long, unless it is tried again or closed.
const FAILURE_MILLIS: i64 = 7 * 86_400_000;

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
#[schemars(rename = "InboxItem")]
pub enum Item {
    Method(WaitingMethod),
    Action(records::Action),
    Question(records::Question),
    Space(SuggestedSpace),
}

#[derive(Serialize, JsonSchema)]
pub struct WaitingMethod {
    pub id: String,
    #[schemars(extend("const" = "method"))]
    kind: &'static str,
    pub name: String,
    pub context: String,
    /// The model that it imitates.
    model: Option<String>,
    pub wordings: Vec<String>,
    /// For a method of commands: each wording with its call, its devices and its room.
    pub commands: Vec<Command>,
    pub code: String,
    checks: usize,
    agreed: usize,
    pub why: String,
    /// What the mind asks, to settle it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub question: Option<records::Question>,
}

/// The actions that wait or have lately failed, and the questions that are about no method.
pub fn agenda(services: &Services) -> Result<Vec<Item>> {
    let store = &services.store;
    let (actions, questions) = (
        store.records().find_all::<Action>(RecordQuery::Open)?,
        store.records().find_all::<Question>(RecordQuery::Open)?,
    );
    let failed = store.records().failed_actions(services.clock.now() - FAILURE_MILLIS)?;
    let actions = actions
        .iter()
        .filter(|own| own.state.waits_for_the_owner())
        .chain(&failed)
        .map(|own| records::Action::of(store, own).map(Item::Action));
    let questions = questions
        .iter()
        .filter(|own| !matches!(own.doubt, Doubt::Method(_)))
        .map(|own| records::Question::of(store, own).map(Item::Question));
    actions.chain(questions).collect()
}

fn why(stored: &StoredMethod, mode: Mode) -> Option<String> {
    let standing = &stored.standing;
    Some(match (stored.listed.stage, &standing.trial) {
        (Stage::Active | Stage::Compiled, _) if mode == Mode::Approve && !standing.approved => {
            "it is proven, and its context asks for approval".to_owned()
        }
        (Stage::Candidate, Some(trial)) if trial.is_worth_offering() => super::code::evidence(standing),
        (Stage::Candidate, None) => {
            format!("it fits {}, which is not yet proof", counted(standing.cases.len(), "verified example"))
        }
        (Stage::Suspended, _) => "it is suspended, because feedback or newer examples contradict it".to_owned(),
        _ => return None,
    })
}

pub fn inbox(services: &Services) -> Result<Vec<WaitingMethod>> {
    let (mut waiting, questions) = (Vec::new(), services.store.records().find_all::<Question>(RecordQuery::Open)?);
    for stored in services.store.methods().methods(None)? {
        let mode = services.store.contexts().mode(stored.listed.context)?.unwrap_or(services.config.learning.mode);
        let Some(why) = why(&stored, mode).filter(|_| mode != Mode::Off) else { continue };
        let StoredMethod { listed, method, standing, .. } = stored;
        let verified = (standing.cases.len() + standing.suspects.len(), standing.cases.len());
        let (checks, agreed) = standing.trial.as_ref().map_or(verified, |trial| (trial.checks(), trial.agreed()));
        let question =
            questions.iter().find(|own| matches!(own.doubt, Doubt::Method(probe) if probe.method == listed.id));
        waiting.push(WaitingMethod {
            question: question.map(|own| records::Question::of(&services.store, own)).transpose()?,
            id: listed.id.to_string(),
            kind: "method",
            context: listed.context.to_string(),
            model: standing.trial.map(|trial| trial.model),
            wordings: method.wordings.iter().map(|wording| method.outline(wording)).collect(),
            name: method.name,
            commands: Vec::new(),
            code: method.code,
            checks,
            agreed,
            why,
        });
    }
    for stored in services.catalog().fitted_that_matter(None)? {
        let (description, is_off) = (
            &stored.description,
            services.store.contexts().mode(stored.context)?.unwrap_or(services.config.learning.mode) == Mode::Off,
        );
        let why = match (stored.stage, &description.guarded) {
            _ if is_off || stored.needs_a_waiver() => continue,
            (Stage::Suspended, _) => "it is suspended, because it was wrong too often in use".to_owned(),
            (Stage::Candidate, _) if description.lack.is_some() && !description.is_worth_offering => continue,
            (Stage::Candidate, Some(kind)) if stored.needs_approval && kind == UNRESOLVED => {
                format!("what it acts on cannot be told from the list of devices; {}", evidence(&stored))
            }
            (Stage::Candidate, Some(kind)) if stored.needs_approval => {
                format!("it acts on devices of the kind “{kind}”; {}", evidence(&stored))
            }
            (Stage::Candidate, _)
                if stored.needs_approval && stored.imitates.is_some() && !description.may_change.is_empty() =>
            {
                let tools = description.may_change.join(" or ");
                format!("{tools} may change something, unless you list it in read_only_tools; {}", evidence(&stored))
            }
            (Stage::Candidate, _) if description.lack.is_none() => {
                "it is proven, and its context asks for approval".to_owned()
            }
            (Stage::Candidate, _) => format!("{}, which is not yet proof", evidence(&stored)),
            _ => continue,
        };
        waiting.push(WaitingMethod {
            id: stored.id.to_string(),
            kind: "method",
            name: description.name.clone(),
            context: stored.context.to_string(),
            model: stored.imitates.clone(),
            wordings: description.details.clone(),
            commands: commands(&stored),
            code: String::new(),
            checks: description.checks,
            agreed: description.checks - description.errors,
            question: None,
            why,
        });
    }
    Ok(waiting)
}

/// Methods, actions, questions and suggested spaces.
pub fn everything(services: &Services) -> Result<Vec<Item>> {
    let methods = inbox(services)?.into_iter().map(Item::Method);
    Ok(methods.chain(agenda(services)?).chain(suggestions(services)?.into_iter().map(Item::Space)).collect())
}
