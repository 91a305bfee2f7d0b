//! `method list`, `show`, `approve` and `disable`

use super::args::{MethodArg, MethodCommand};
use super::fitted::{self, fitted_row};
use super::report::show_list;
use super::{Session, counted, excerpt, method_files, versions};
use crate::library::Entry;
use crate::report::code::{advice, answer_of, origin, what_it_needs};
use crate::report::method::{Method, summaries};
use crate::report::method_details::MethodDetails;
use crate::services::Services;
use anyhow::{Result, bail};
use habitus_method::contexts::Frame;
use habitus_method::evidence::PROOF_BITS;
use habitus_method::{Error, MethodId, Stage};
use habitus_store::StoredMethod;
use serde_json::json;

const EXAMPLES_SHOWN: usize = 3;

pub fn run(session: &Session, command: MethodCommand) -> Result<()> {
    let services = &session.services;
    if let Some(named) = command.named()
        && let Some(stored) = services.catalog().fitted(find(services, named)?)?
    {
        return fitted::run(session, command, &stored);
    }
    let makes_a_version = matches!(command, MethodCommand::Edit { .. } | MethodCommand::Import { .. });
    let steered = match command {
        MethodCommand::Field { method, .. } | MethodCommand::Waive { method, .. } => {
            bail!(
                "method {} is code, and has no fields",
                services.store.methods().method(find(services, &method)?)?.listed.id
            )
        }
        MethodCommand::List => return list_methods(session),
        MethodCommand::Show(named) => {
            return show_method(session, &services.store.methods().method(find(services, &named)?)?);
        }
        MethodCommand::Versions(named) => return versions::list(session, find(services, &named)?),
        MethodCommand::Restore { method, version } => {
            return versions::restore(session, find(services, &method)?, version);
        }
        MethodCommand::Export { method, output, format, with_examples } => {
            return method_files::export(services, find(services, &method)?, output.as_deref(), format, with_examples);
        }
        MethodCommand::Approve { ids } => return approve(session, ids),
        MethodCommand::Disable(named) => services.steward().disable(find(services, &named)?)?,
        MethodCommand::Edit { method, file } => {
            method_files::edit(services, find(services, &method)?, file.as_deref())?
        }
        MethodCommand::Import { file } => method_files::import(services, &file)?,
    };
    show_steered(session, &steered, makes_a_version)
}

/// An unknown id approves none. A method that cannot be approved stops there, and those before it stay approved.
fn approve(session: &Session, ids: Vec<String>) -> Result<()> {
    let (services, mut shown) = (&session.services, Vec::new());
    let known = |id: String| {
        let id = find(services, &MethodArg { id })?;
        let missing = || Error::not_found(format!("method {id}")).hint("`habitus method list` shows them all");
        Ok(services.catalog().entry(id, None)?.ok_or_else(missing)?)
    };
    for entry in ids.into_iter().map(known).collect::<Result<Vec<Entry>>>()? {
        match (entry.listed, session.json) {
            (Some(_), true) => shown.push(json!(Method::of_code(&services.steward().approve(entry.id)?))),
            (None, true) => shown.push(json!(Method::of_fitted(&services.steward().approve_fitted(entry.id)?))),
            (Some(_), false) => show_steered(session, &services.steward().approve(entry.id)?, false)?,
            (None, false) => fitted::show_steered(session, &services.steward().approve_fitted(entry.id)?)?,
        }
    }
    match &shown[..] {
        [] => {}
        [only] => say!("{only}"),
        several => say!("{}", json!(several)),
    }
    Ok(())
}

fn show_steered(session: &Session, steered: &StoredMethod, makes_a_version: bool) -> Result<()> {
    let services = &session.services;
    if session.json {
        say!("{}", json!(Method::of_code(steered)));
        return Ok(());
    }
    let StoredMethod { listed, method, standing, .. } = steered;
    let (right, checked) = match &standing.trial {
        Some(trial) => (trial.agreed(), counted(trial.checks(), "check")),
        None => (standing.cases.len(), counted(standing.cases.len() + standing.suspects.len(), "example")),
    };
    say!(
        "Method {} ({}) is {}. It gets {right} of {checked} right.",
        listed.id,
        excerpt(&method.name),
        listed.stage.name()
    );
    if let Some(need) = what_it_needs(steered).filter(|_| listed.stage != Stage::Disabled) {
        say!("Not answering yet: {need}.");
    }
    if let version @ 2.. = services.store.versions().current_number(listed.id)?
        && makes_a_version
    {
        say!("This is version {version}. `habitus method restore {}` goes back.", listed.id);
    }
    Ok(())
}

fn find(services: &Services, named: &MethodArg) -> Result<MethodId> {
    if let Ok(id) = named.id.parse() {
        return Ok(MethodId(id));
    }
    let methods =
        services.store.methods().methods(None)?.into_iter().map(|stored| (stored.listed.id, stored.method.name));
    let all = methods.chain(
        services.catalog().all_fitted(None)?.into_iter().map(|stored| (stored.id, stored.description.name.clone())),
    );
    match &all.filter(|(_, name)| *name == named.id).collect::<Vec<_>>()[..] {
        [(only, _)] => Ok(*only),
        found => {
            bail!(
                Error::refused(format!("{} methods are named {}", found.len(), named.id))
                    .hint("use an id from `habitus method list`")
            )
        }
    }
}

fn list_methods(session: &Session) -> Result<()> {
    let (methods, fitted) =
        (session.services.store.methods().methods(None)?, session.services.catalog().all_fitted(None)?);
    match (session.json, methods.is_empty() && fitted.is_empty()) {
        (true, _) => say!("{}", json!(summaries(&methods, &fitted))),
        (false, true) => say!("No methods yet. Teach ten or more examples of one job with `habitus teach FILE`."),
        (false, false) => method_table(&methods, &fitted)?,
    }
    Ok(())
}

pub fn method_table(methods: &[StoredMethod], fitted: &[Entry]) -> Result<()> {
    say!("{:>4}  {:<9}  {:>8}  wording", "id", "stage", "verified");
    for StoredMethod { listed, method, standing, .. } in methods {
        let first = method.wordings.first().map(|wording| method.outline(wording)).unwrap_or_default();
        let more = if method.wordings.len() > 1 {
            format!("  (+{})", counted(method.wordings.len() - 1, "wording"))
        } else {
            String::new()
        };
        let more = standing
            .trial
            .as_ref()
            .map_or(more.clone(), |trial| format!("{more}  (imitates {})", excerpt(&trial.model)));
        say!("{:>4}  {:<9}  {:>8}  {}{more}", listed.id, listed.stage.name(), standing.verified(), excerpt(&first));
    }
    fitted.iter().try_for_each(fitted_row)
}

pub fn show_method(session: &Session, stored: &StoredMethod) -> Result<()> {
    if session.json {
        say!("{}", json!(MethodDetails::of_code(&session.services.store, stored)?));
        return Ok(());
    }
    let advice = advice(&session.services.store, stored)?;
    let (StoredMethod { listed, method, standing, failures, last_failure }, store) = (stored, &session.services.store);
    let ((checks, _), spot_checks) = (standing.checks(), store.model_work().spot_checks(listed.id)?);
    let instructions = store.contexts().context(listed.context)?.turns;
    say!("Method {}: {} ({}, {})", listed.id, excerpt(&method.name), listed.stage.name(), origin(&method.origin));
    if let Some(need) = what_it_needs(stored) {
        say!("Not answering: {need}.");
    }
    show_list(
        "Context",
        instructions.iter().map(|(role, text)| format!("{}: {}", role.name(), excerpt(&Frame::shown(text)))).collect(),
    )?;
    say!("\nCode");
    for line in method.code.lines() {
        say!("{}", format!("  {}", line.replace(|c: char| c.is_control() && c != '\t', " ")).trim_end());
    }
    say!("\nWordings");
    for wording in &method.wordings {
        say!(
            "  {}\n    answer: {}",
            method.show_wording(wording).replace(char::is_control, " "),
            excerpt(&answer_of(method, wording))
        );
    }
    match &standing.trial {
        Some(trial) => say!(
            "\nEvidence\n  fitted to {} of {}, none verified",
            counted(standing.cases.len(), "answer"),
            excerpt(&trial.model)
        ),
        None => say!(
            "\nEvidence\n  {} right, {} suspect",
            counted(standing.cases.len(), "verified example"),
            standing.suspects.len()
        ),
    }
    match standing.surplus_bits {
        bits @ PROOF_BITS.. => {
            say!("  chance of such a fit by luck: under 1 in 10^{:.0}", (bits * std::f64::consts::LOG10_2).floor())
        }
        _ => say!("  chance of such a fit by luck: over 1 in 1,000"),
    }
    say!(
        "  error bound: {:.1}% at 95% confidence, from {} that it was not fitted to",
        standing.error_bound() * 100.0,
        counted(checks, "example")
    );
    if spot_checks.agreed + spot_checks.dissents.len() > 0 {
        say!(
            "  spot checks: the model agreed on {}, and differs on {}",
            spot_checks.agreed,
            spot_checks.dissents.len()
        );
    }
    if let Some(failure) = last_failure {
        say!("  its code failed {}, last: {}", counted(*failures as usize, "time"), excerpt(failure));
    }
    let lines = |ids: &[_]| {
        ids.iter()
            .map(|id| {
                store.examples().example(*id).map(|example| {
                    format!("{}  →  {}  ({})", excerpt(&example.input), excerpt(&example.output), example.source)
                })
            })
            .collect::<Result<Vec<_>>>()
    };
    show_list("For example", lines(&standing.cases[..standing.cases.len().min(EXAMPLES_SHOWN)])?)?;
    show_list("Suspect", lines(&standing.suspects)?)?;
    show_list(
        "The model differs on these. Settle them with `habitus feedback`",
        spot_checks.dissents.iter().map(|id| format!("habitus trace {id}")).collect(),
    )?;
    show_list(
        "The model's steps",
        advice.iter().flat_map(|advice| advice.lines()).filter(|line| !line.trim().is_empty()).map(excerpt).collect(),
    )
}
