//! `method`, for label and record methods

use super::args::MethodCommand;
use super::report::show_list;
use super::{Session, counted, excerpt};
use crate::library::Entry;
use crate::report::fitted::{Command, Device, commands, evidence};
use crate::report::method::Method;
use crate::report::method_details::MethodDetails;
use anyhow::{Context, Result, bail};
use habitus_method::contexts::Frame;
use habitus_method::{Error, Stage};
use serde_json::{Value, json};

pub fn run(session: &Session, command: MethodCommand, stored: &Entry) -> Result<()> {
    let id = stored.id;
    let steered = match command {
        MethodCommand::Disable(_) => session.services.steward().disable_fitted(id)?,
        MethodCommand::Field { name, constant, json_constant, drop, .. } => {
            let parsed = json_constant
                .map(|json| serde_json::from_str::<Value>(&json))
                .transpose()
                .context("--json-constant takes JSON, such as null or []")?;
            let constant = parsed.or(constant.map(Value::from)).map(|value| value.to_string());
            let rule = (constant.is_some() || drop).then_some(constant);
            let refitted = session.services.steward().set_field(stored, &name, rule)?;
            refitted.with_context(|| {
                format!("the other fields of method {id} follow no rule yet; the setting is kept for when they do")
            })?
        }
        MethodCommand::Waive { undo, .. } => session.services.steward().waive(id, !undo)?,
        MethodCommand::Show(_) => return show_fitted(session, stored),
        _ => bail!(
            Error::refused(format!("method {id} is a {} method, and has no code", stored.description.kind))
                .hint("it changes with its examples, so teach those")
        ),
    };
    show_steered(session, &steered)
}

pub fn show_steered(session: &Session, steered: &Entry) -> Result<()> {
    let id = steered.id;
    if session.json {
        say!("{}", json!(Method::of_fitted(steered)));
        return Ok(());
    }
    say!("Method {id} ({}) is {}: {}.", excerpt(&steered.description.name), steered.stage.name(), evidence(steered));
    if let Some(need) = steered.need().filter(|_| steered.stage != Stage::Disabled) {
        say!("Not answering yet: {}.", need.replace(char::is_control, " "));
    }
    Ok(())
}

pub fn fitted_row(stored: &Entry) -> Result<()> {
    let description = &stored.description;
    let verified = if stored.imitates.is_some() { 0 } else { description.examples };
    let scope = match (description.kind, description.fields.is_empty()) {
        ("confirmation" | "repeat" | "transformation", _) => String::new(),
        ("step" | "report", _) => format!("  ({})", counted(description.details.len(), "rule")),
        ("record", true) => format!("  ({})", counted(description.details.len(), "wording")),
        _ => format!(
            "  (answers {:.0}% of held-out examples)",
            100.0 * description.checks as f64 / description.held_out.max(1) as f64
        ),
    };
    let origin = if stored.is_imported { "imported, " } else { "" };
    let imitates =
        stored.imitates.as_ref().map(|model| format!("  ({origin}imitates {})", excerpt(model))).unwrap_or_default();
    say!(
        "{:>4}  {:<9}  {verified:>8}  {}{scope}{imitates}",
        stored.id.0,
        stored.stage.name(),
        excerpt(&description.name)
    );
    Ok(())
}

/// All of them, and whole: the owner approves what is shown.
pub fn show_commands(commands: &[Command]) -> Result<()> {
    let plain = |text: &str| text.replace(char::is_control, " ");
    let device = |Device { name, room, guarded }: &Device| {
        let room = room.as_ref().map(|room| format!(" in {room}")).unwrap_or_default();
        format!("{name}{room}{}", guarded.as_ref().map(|kind| format!(" ({kind})")).unwrap_or_default())
    };
    for Command { wording, example, call, devices, only_in } in commands {
        let room = only_in.as_ref().map(|room| format!(", only when said in {room}")).unwrap_or_default();
        say!("  {}", plain(&format!("{wording}{room}")));
        say!("      “{}” calls {}", plain(example), plain(call));
        if !devices.is_empty() {
            say!("      on {}", plain(&devices.iter().map(device).collect::<Vec<_>>().join(", ")));
        }
    }
    Ok(())
}

fn show_fitted(session: &Session, stored: &Entry) -> Result<()> {
    let (store, description) = (&session.services.store, &stored.description);
    let (verdicts, spot_checks) =
        (store.fits().verdicts(stored.id, 0, 20_000)?, store.model_work().spot_checks(stored.id)?);
    let marked_wrong = verdicts.iter().filter(|(is_wrong, _)| *is_wrong).count();
    if session.json {
        say!("{}", json!(MethodDetails::of_fitted(store, stored)?));
        return Ok(());
    }
    say!("Method {}: {} ({}, {})", stored.id, excerpt(&description.name), stored.stage.name(), description.kind);
    if let Some(need) = stored.need() {
        say!("Not answering: {}.", need.replace(char::is_control, " "));
    }
    let turns = store.contexts().context(stored.context)?.turns;
    show_list(
        "Context",
        turns.iter().map(|(role, text)| format!("{}: {}", role.name(), excerpt(&Frame::shown(text)))).collect(),
    )?;
    let heading = match description.kind {
        "label" => "Labels",
        "record" if description.fields.is_empty() => "Wordings",
        "record" => "Fields",
        "confirmation" | "report" => "Replies",
        "step" => "Rules",
        "transformation" => "Rule",
        "rewording" => "Methods",
        _ => "Details",
    };
    if description.commands.is_empty() {
        show_list(heading, description.details.iter().map(|line| line.replace(char::is_control, " ")).collect())?;
    } else {
        say!("\n{heading}");
        show_commands(&commands(stored))?;
    }
    match &stored.imitates {
        Some(model) if stored.is_imported => say!(
            "\nEvidence\n  imported: fitted to {} of another mind, and checked here against {}",
            counted(description.examples, "example"),
            excerpt(model)
        ),
        Some(model) => say!(
            "\nEvidence\n  fitted to {} of {}, none verified",
            counted(description.examples, "answer"),
            excerpt(model)
        ),
        None => say!("\nEvidence\n  fitted to {}", counted(description.examples, "verified example")),
    }
    say!("  {}", evidence(stored));
    if stored.method.needs_proof() {
        say!(
            "  error bound: {:.1}% at 95% confidence; max_error is {}%",
            100.0 * description.error_bound(),
            100.0 * session.services.catalog().max_error_of(stored.context)?
        );
    }
    let (agreed, dissents) = (spot_checks.agreed, spot_checks.dissents);
    say!(
        "  in use: {}, {marked_wrong} marked wrong; in spot checks the model agreed on {agreed}, and differs on {}",
        counted(verdicts.len(), "answer"),
        dissents.len()
    );
    show_list(
        "The model differs on these. Settle them with `habitus feedback`",
        dissents.iter().map(|id| format!("habitus trace {id}")).collect(),
    )
}
