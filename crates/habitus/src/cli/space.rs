//! `space`

use super::life::plain;
use super::report::show_list;
use super::space_args::SpaceCommand;
use super::{Session, counted, excerpt};
use crate::import::Wanted;
use crate::report::spaces::{changed, details, summary};
use crate::services::{NewSpace, Services, SpaceChange, checked};
use anyhow::Result;
use habitus_cognition::spaces::{MEMBERSHIP_MIN, SpaceStanding};
use habitus_method::conversation::Conversation;
use habitus_method::{ContextId, SpaceId};
use habitus_protocol::items;
use serde_json::{Value, json};

fn kind(own: &Value) -> String {
    if own["suggested"] == true { "suggested".to_owned() } else { plain(&own["kind"]) }
}

fn row(own: &Value) -> String {
    let [id, context, members, examples, mistakes, name] =
        ["id", "context", "members", "examples", "mistakes", "name"].map(|field| plain(&own[field]));
    format!("{id:>5}  {:<9}  {context:>7}  {members:>7}  {examples:>8}  {mistakes:>8}  {name}", kind(own))
}

fn heading(own: &Value) -> String {
    let count = |name: &str| counted(own[format!("{name}s")].as_u64().unwrap_or_default() as usize, name);
    let (id, name) = (plain(&own["id"]), plain(&own["name"]));
    format!("Space {id}: {name} ({}; {}, {}, {})", kind(own), count("member"), count("example"), count("mistake"))
}

fn edge_lines(own: &Value) -> Vec<String> {
    let line = |edge: &Value| {
        let end = |id: &Value| match *id == own["id"] {
            true => "it".to_owned(),
            false => format!("{} ({})", plain(id), plain(&edge["other_name"])),
        };
        let verb = plain(&edge["kind"]).replace("contained_by", "is contained by");
        format!("{} {verb} {}: {}, from {}", end(&edge["from"]), end(&edge["to"]), edge["weight"], plain(&edge["by"]))
    };
    items(&own["edges"]).iter().map(line).collect()
}

fn list_spaces(session: &Session, standing: Option<SpaceStanding>, most: u32) -> Result<()> {
    let spaces = session.services.store.spaces().spaces(standing, most)?;
    let views: Vec<_> = spaces.iter().map(|space| summary(&session.services, space)).collect::<Result<_>>()?;
    if !session.json && !views.is_empty() {
        say!("   id  kind       context  members  examples  mistakes  name");
    }
    let if_none =
        if standing.is_some() { "There are none." } else { "There are no spaces yet. They form as you teach and ask." };
    session.show_all(&views, if_none, row)?;
    if !session.json && standing.is_none() && !session.services.store.reshaping().contexts_with_news()?.is_empty() {
        eprintln!("hint: some have new members, and `habitus dream` may merge or split them");
    }
    Ok(())
}

fn show_space(session: &Session, id: SpaceId) -> Result<()> {
    let own = json!(details(&session.services, id)?);
    session.show_one(&own, |own| {
            let [scope, confidence, temperature, plasticity, context] =
                ["scope", "confidence", "temperature", "plasticity", "context"].map(|field| plain(&own[field]));
            format!(
                "{}\nContext {context}, scope {scope}, confidence {confidence}, temperature {temperature}, {plasticity} plasticity",
                heading(own)
            )
        })?;
    if session.json {
        return Ok(());
    }
    let short = |text: &Value| excerpt(&plain(text));
    show_list("Latest members", items(&own["latest"]).iter().map(short).collect())?;
    let mistake = |one: &Value| format!("{}  →  {}", short(&one["input"]), short(&one["output"]));
    show_list("Mistakes", items(&own["latest_mistakes"]).iter().map(mistake).collect())?;
    show_list(
        "Methods",
        items(&own["methods"]).iter().map(|id| format!("habitus method show {}", plain(id))).collect(),
    )?;
    show_list("Edges", edge_lines(&own))
}

fn found(services: &Services, request: &Conversation) -> Result<Vec<Value>> {
    let spaces = services.space_editor().find_spaces(request)?;
    let store = &services.store;
    let view = |(id, membership): (SpaceId, f64)| {
        let name = store.spaces().label(&store.spaces().space(id)?)?;
        Ok(
            json!({"id": id.to_string(), "name": name, "membership": membership, "belongs": membership >= MEMBERSHIP_MIN}),
        )
    };
    spaces.into_iter().map(view).collect()
}

pub fn run(session: &Session, command: SpaceCommand) -> Result<()> {
    let id = |name: &str| session.services.space_editor().space_named(name);
    let (space, change) = match command {
        SpaceCommand::List { archived, suggested, latest } => {
            let standing =
                archived.then_some(SpaceStanding::Archived).or(suggested.then_some(SpaceStanding::Suggested));
            return list_spaces(session, standing, latest.limit);
        }
        SpaceCommand::Show { space } => return show_space(session, id(&space)?),
        SpaceCommand::Find { batch: Some(file), rows, .. } => {
            for (_, request) in rows.read(&file, Wanted::Requests)? {
                say!("{}", json!({"spaces": found(&session.services, &request)?}));
            }
            return Ok(());
        }
        SpaceCommand::Find { text, rows, .. } => {
            let found = found(
                &session.services,
                &Conversation::single(rows.instructions(), checked(&text.join(" "), "a request")?),
            )?;
            return session.show_all(&found, "It is novel: no space is near it.", |own| {
                let (membership, place) = (own["membership"].as_f64().unwrap_or_default(), plain(&own["id"]));
                let edge = if own["belongs"] == true { "" } else { "  (on its edge)" };
                format!("{place:>5}  {membership:.2}  {}{edge}", plain(&own["name"]))
            });
        }
        SpaceCommand::Create { name, about, parent, context } => {
            let (name, parent) = (name.join(" "), parent.as_deref().map(id).transpose()?);
            let new = NewSpace { name: &name, about: about.as_deref(), parent, context: context.map(ContextId) };
            let made = session.services.space_editor().create_space(&new)?;
            return show_change(session, made);
        }
        SpaceCommand::Promote { space, name } | SpaceCommand::Rename { space, name } => {
            (id(&space)?, SpaceChange::Promote((!name.is_empty()).then(|| name.join(" "))))
        }
        SpaceCommand::Dismiss { space } => (id(&space)?, SpaceChange::Dismiss),
        SpaceCommand::Archive { space } => (id(&space)?, SpaceChange::Archive),
        SpaceCommand::Restore { space } => (id(&space)?, SpaceChange::Restore),
        SpaceCommand::Merge { space, into } => (id(&space)?, SpaceChange::MergeInto(id(&into)?)),
        SpaceCommand::Unmerge { space } => (id(&space)?, SpaceChange::Unmerge),
        SpaceCommand::Link { from, kind, to, weight } => (id(&from)?, SpaceChange::Link(kind.into(), id(&to)?, weight)),
        SpaceCommand::Unlink { from, to, kind } => (id(&from)?, SpaceChange::Unlink(kind.map(Into::into), id(&to)?)),
    };
    let left = session.services.space_editor().change_space(space, &change)?;
    show_change(session, (left, false))
}

fn show_change(session: &Session, (id, has_returned): (SpaceId, bool)) -> Result<()> {
    session.show_one(&changed(&session.services, (id, has_returned))?, |own| {
        let note = if has_returned { "The archived space of that name has returned, with what it knew.\n" } else { "" };
        let edges: String = edge_lines(own).iter().map(|line| format!("\n  {line}")).collect();
        let offer = own.get("like_archived").map_or(String::new(), |like| {
            let (other, name) = (plain(&like["id"]), plain(&like["name"]));
            format!(
                "\nSpace {other}, {name}, is like it and stays archived. To have what it knew: \
                 `habitus space restore {other}`, or `habitus space merge {other} {id}`"
            )
        });
        format!("{note}{}{edges}{offer}", heading(own))
    })
}
