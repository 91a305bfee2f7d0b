//! `inbox`

use super::agenda::{action_line, question_line};
use super::context::indented;
use super::fitted::show_commands;
use super::life::catch_up_on_life;
use super::{Session, counted, excerpt};
use crate::report::inbox::{Item, agenda, inbox};
use crate::report::spaces::suggestions;
use anyhow::Result;
use habitus_cognition::records::Notification;
use serde_json::json;

pub fn run(session: &Session, with_spaces: bool) -> Result<()> {
    catch_up_on_life(&session.services)?;
    session.services.active_learning().question_candidates()?;
    let (waiting, agenda) = (inbox(&session.services)?, agenda(&session.services)?);
    let spaces = if with_spaces || !session.json { suggestions(&session.services)? } else { Vec::new() };
    if session.json {
        let methods = waiting.into_iter().map(Item::Method);
        let items: Vec<Item> = methods.chain(agenda).chain(spaces.into_iter().map(Item::Space)).collect();
        say!("{}", json!(items));
        return Ok(());
    }
    for item in &waiting {
        say!(
            "Method {} ({}), in context {}: {}.",
            item.id,
            excerpt(&item.name),
            item.context,
            item.why.replace(char::is_control, " ")
        );
        if item.commands.is_empty() {
            for wording in &item.wordings {
                say!("  {}", excerpt(wording));
            }
        }
        show_commands(&item.commands)?;
        indented(&item.code)?;
        if let Some(question) = &item.question {
            say!("{}", question_line(&json!(question)));
        }
        say!("");
    }
    if !waiting.is_empty() {
        say!(
            "Settle each method with `habitus method approve ID` or `habitus method disable ID`. `approve` takes several."
        );
    }
    for item in &agenda {
        let line = if matches!(item, Item::Action(_)) { action_line } else { question_line };
        say!("{}", line(&json!(item)));
    }
    for space in &spaces {
        say!(
            "Space {} ({}) has formed, with {} members.",
            space.id,
            space.name.replace(char::is_control, " "),
            space.members
        );
    }
    if !spaces.is_empty() {
        say!("Keep each with `habitus space promote ID [NAME]`, or `habitus space dismiss ID`.");
    }
    match session.services.store.records().open_count::<Notification>()? {
        0 if waiting.is_empty() && agenda.is_empty() && spaces.is_empty() => say!("Nothing waits for you."),
        0 => {}
        unseen => say!("`habitus notifications` has {}.", counted(unseen, "new notification")),
    }
    Ok(())
}
