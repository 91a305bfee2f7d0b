//! `context`

use super::args::{ContextCommand, ModeChoice};
use super::savings::show_context;
use super::{Session, promotion};
use crate::config::MAX_ERROR_LIMITS;
use crate::report::contexts::{Selection, report};
use crate::report::names::ContextNames;
use anyhow::{Context, Result};
use habitus_method::contexts::{Frame, Mode};
use habitus_method::{ContextId, Error, MethodId};
use habitus_text::display::percent;
use serde_json::json;

pub fn indented(text: &str) -> Result<()> {
    for line in text.lines() {
        say!("{}", format!("    {}", line.replace(|c: char| c.is_control() && c != '\t', " ")).trim_end());
    }
    Ok(())
}

pub fn run(session: &Session, command: ContextCommand) -> Result<()> {
    match command {
        ContextCommand::List => list(session),
        ContextCommand::Show { id } => show(session, ContextId(id)),
        ContextCommand::Name { id, name } => {
            session.services.steward().set_name(ContextId(id), name.as_deref())?;
            match ContextNames::read(&session.services.store)?.of(ContextId(id))? {
                name if session.json => say!("{}", json!({"id": id.to_string(), "name": name})),
                name => say!("Context {id} is now called “{name}”."),
            }
            Ok(())
        }
        ContextCommand::MaxError { id, share } => set_max_error(session, ContextId(id), &share),
        ContextCommand::Export { id, methods, output, force } => {
            let methods = Vec::from_iter(methods.into_iter().map(MethodId));
            promotion::export(session, ContextId(id), &methods, output.as_deref(), force)
        }
        ContextCommand::Import { file, for_model } => promotion::import(session, &file, for_model.as_deref()),
        ContextCommand::Mode { id, mode } => {
            let mode = match mode {
                ModeChoice::Off => Some(Mode::Off),
                ModeChoice::Shadow => Some(Mode::Shadow),
                ModeChoice::Approve => Some(Mode::Approve),
                ModeChoice::Auto => Some(Mode::Auto),
                ModeChoice::Default => None,
            };
            session.services.steward().set_mode(ContextId(id), mode)?;
            match mode.unwrap_or(session.services.config.learning.mode) {
                mode if session.json => say!("{}", json!({"id": id.to_string(), "mode": mode})),
                mode => say!("Context {id} is now in mode {}.", mode.name()),
            }
            Ok(())
        }
    }
}

fn set_max_error(session: &Session, id: ContextId, share: &str) -> Result<()> {
    let (number, unit) = share.strip_suffix('%').map_or((share, 1.0), |percent| (percent, 100.0));
    let read = || number.trim().parse().map(|own: f64| own / unit).map_err(|_| Error::refused(MAX_ERROR_LIMITS));
    session.services.steward().set_max_error(id, (!share.eq_ignore_ascii_case("default")).then(read).transpose()?)?;
    match session.services.catalog().max_error_of(id)? {
        max_error if session.json => say!("{}", json!({"id": id.to_string(), "max_error": max_error})),
        max_error => say!("Context {id} now has a max_error of {}.", percent(max_error)),
    }
    Ok(())
}

fn list(session: &Session) -> Result<()> {
    let contexts = report(&session.services, &session.prices, Selection::All)?.contexts;
    if session.json {
        say!("{}", json!(contexts));
        return Ok(());
    }
    say!("{:>4}  {:<7}  {:>8}  {:>6}  name", "id", "mode", "requests", "saved");
    for context in contexts {
        let savings = context.savings;
        say!(
            "{:>4}  {:<7}  {:>8}  {:>6}  {}",
            context.id,
            context.mode.name(),
            savings.requests,
            savings.calls_saved,
            context.name
        );
    }
    Ok(())
}

fn show(session: &Session, id: ContextId) -> Result<()> {
    let found = report(&session.services, &session.prices, Selection::Only(id))?.contexts.pop();
    let context = found
        .with_context(|| Error::not_found(format!("context {id}")).hint("`habitus context list` shows them all"))?;
    let turns = session
        .services
        .store
        .contexts()
        .context(id)?
        .turns
        .into_iter()
        .map(|(role, text)| (role.name(), Frame::shown(&text)));
    if session.json {
        let mut fields = json!(context);
        fields["messages"] = turns.map(|(role, content)| json!({"role": role, "content": content})).collect();
        say!("{fields}");
        return Ok(());
    }
    show_context(&context, usize::MAX)?;
    say!(
        "  repeats: the model changed its reply on {} of {}; max_error is {}",
        context.repeats_changed,
        context.repeats,
        percent(context.max_error)
    );
    for (role, text) in turns {
        say!("\n  {role}:");
        indented(&text)?;
    }
    Ok(())
}
