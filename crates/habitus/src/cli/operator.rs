//! `mind`

use super::Session;
use super::life::{catch_up_on_life, plain, time};
use super::mind_args::{MindCommand, Resettable};
use crate::report::state::state;
use crate::report::{records, steps};
use crate::services::Services;
use anyhow::{Context, Result};
use habitus_cognition::records::Episode;
use habitus_core::cycle::Control;
use habitus_protocol::items;
use serde_json::{Value, json};
use std::time::Duration;

const THOUGHTS_SHOWN: usize = 14;
const RELOADED: &str = "Servers of this mind will read the configuration again. Keys, [backend], [server] and the embedder need a restart.";

pub fn thought_lines(thoughts: &[Value]) -> String {
    let line = |own: &Value| {
        let summary = if own["summary"].is_null() { plain(&own["subject"]) } else { plain(&own["summary"]) };
        format!("\n  {:.2}  {:<12} {summary}", own["score"].as_f64().unwrap_or_default(), plain(&own["kind"]))
    };
    let more = if thoughts.len() > THOUGHTS_SHOWN {
        format!("\n  and {} more", thoughts.len() - THOUGHTS_SHOWN)
    } else {
        String::new()
    };
    thoughts.iter().take(THOUGHTS_SHOWN).map(line).collect::<String>() + &more
}

fn described(state: &Value) -> String {
    let levels = |name: &str| {
        let raised =
            state[name].as_object().into_iter().flatten().filter_map(|(name, level)| {
                Some(format!("{name} {:.2}", level.as_f64().filter(|level| *level != 0.0)?))
            });
        Some(raised.collect::<Vec<_>>().join(", ")).filter(|levels| !levels.is_empty()).unwrap_or("at rest".to_owned())
    };
    let own = &state["self"];
    let focus = state["focus"].as_str().map_or(String::new(), |_| format!(" on “{}”", plain(&state["focus"])));
    let ignored: String = items(&state["suppressed"])
        .iter()
        .map(|own| format!("\nIgnoring   “{}” until {}", plain(&own["text"]), time(&own["until"])))
        .collect();
    let brier =
        own["brier_score"].as_f64().map_or(String::new(), |score| format!(", with a Brier score of {score:.2}"));
    format!(
        "Mode       {}{focus}, after {} cycles; {} observations unread\nDrives     {}\nAffect     {}\nWeights    {}\n\
         Knows      facts: {}; methods that answer: {}\nRecord     {} of {} requests needed no model, and {} of the latest 10 model calls failed\n\
         Foresight  {} of {} predictions came true{brier}\nOpen       goals: {}; questions: {}; actions: {}; predictions: {}{ignored}\nWorkspace{}",
        plain(&state["mode"]),
        state["cycles"],
        state["unread_observations"],
        levels("drives"),
        levels("affect"),
        levels("weights"),
        own["facts"],
        own["methods"],
        own["without_the_model"],
        own["requests"],
        own["failed_of_latest_10_calls"],
        own["came_true"],
        own["predictions_scored"],
        own["open_goals"],
        own["open_questions"],
        own["open_actions"],
        own["open_predictions"],
        if items(&state["workspace"]).is_empty() {
            "  empty".to_owned()
        } else {
            thought_lines(items(&state["workspace"]))
        },
    )
}

fn event_line(step: &Value) -> String {
    let fields = step
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(name, value)| !["step", "cycle", "at"].contains(&name.as_str()) && !value.is_null());
    let fields: String = fields.map(|(name, value)| format!("  {name}={}", plain(value))).collect();
    format!("{}  cycle {}  {}{fields}", time(&step["at"]), step["cycle"], plain(&step["step"]))
}

/// The thoughts that won a place in the cycles after this one, the best first.
pub fn noticed_after(services: &Services, mut cycle: u64) -> Result<Vec<Value>> {
    let (store, mut noticed) = (&services.store, Vec::new());
    while let page = store.log().cycles_after(cycle)?
        && let Some(last) = page.last()
    {
        for steps in page.iter().map(|record| steps::of_cycle(store, record)) {
            let steps = steps?;
            let selected: Vec<&Value> =
                steps.iter().filter(|step| step["step"] == "thought_selected").map(|step| &step["subject"]).collect();
            for step in steps.iter().filter(|step| {
                step["step"] == "thought_candidate"
                    && step["summary"].is_string()
                    && selected.contains(&&step["subject"])
            }) {
                let kind = step["subject"].as_object().and_then(|subject| subject.keys().next());
                noticed.push(json!({"kind": kind, "summary": step["summary"], "score": step["score"], "features": step["features"], "cycle": step["cycle"]}));
            }
        }
        cycle = last.number;
    }
    noticed.sort_by(|a, b| b["score"].as_f64().unwrap_or_default().total_cmp(&a["score"].as_f64().unwrap_or_default()));
    Ok(noticed)
}

fn events(session: &Session, after: Option<u64>, only: &[String], follows: bool) -> Result<()> {
    let store = &session.services.store;
    let mut after = after.unwrap_or((store.log().cycle_count()? as u64).saturating_sub(20));
    let is_wanted = |step: &Value| match only {
        [] => session.json || !steps::ATTENTION.iter().any(|name| step["step"] == *name),
        names => names.iter().any(|name| step["step"] == *name),
    };
    loop {
        let cycles = store.log().cycles_after(after)?;
        for cycle in &cycles {
            steps::of_cycle(store, cycle)?
                .iter()
                .filter(|step| is_wanted(step))
                .try_for_each(|step| session.show_one(step, event_line))?;
            after = cycle.number;
        }
        match cycles.is_empty() {
            true if follows => std::thread::sleep(Duration::from_millis(200)),
            true => return Ok(()),
            false => {}
        }
    }
}

fn episodes(session: &Session, episodes: &[Episode], with_actors: bool) -> Result<()> {
    let mut views: Vec<_> =
        episodes.iter().map(|own| records::Episode::of(&session.services.store, own)).collect::<Result<_>>()?;
    views.dedup_by(|a, b| !with_actors && a.text == b.text);
    let actor = |own: &Value| if with_actors { format!("{:<7} ", plain(&own["actor"])) } else { String::new() };
    session.show_all(&views, "Nothing has happened yet.", |own| {
        format!("{}  {}{}", time(&own["at"]), actor(own), plain(&own["text"]))
    })
}

pub fn run(session: &Session, command: MindCommand) -> Result<()> {
    let before = session.services.store.log().cycle_count()? as u64;
    let done = if matches!(command, MindCommand::Reload) { RELOADED } else { "Done." };
    match command {
        MindCommand::Show => return session.show_one(&state(&session.services)?, described),
        MindCommand::Story(latest) => {
            return episodes(session, &session.services.store.records().latest(latest.limit, false)?, false);
        }
        MindCommand::Audit(latest) => {
            return episodes(session, &session.services.store.records().audit_log(latest.limit)?, true);
        }
        MindCommand::Events { after, only, follow } => return events(session, after, &only, follow),
        MindCommand::Reflect => session.services.life().reflect()?,
        MindCommand::Cycle => session.services.life().operate(Control::Cycle)?,
        MindCommand::Pause => session.services.life().operate(Control::Pause)?,
        MindCommand::Resume => session.services.life().operate(Control::Resume)?,
        MindCommand::Reload => session.services.reloader().reload()?,
        MindCommand::Reset { what: Resettable::Workspace } => {
            session.services.life().operate(Control::ResetWorkspace)?
        }
        MindCommand::Reset { what: Resettable::Motivation } => {
            session.services.life().operate(Control::ResetMotivation)?
        }
        MindCommand::Focus { text } => session.services.life().focus(&text.join(" "))?,
        MindCommand::Weight { feature, weight } => {
            let known = serde_json::from_value(feature.to_lowercase().replace(['-', ' '], "_").into())
                .context("that is no feature")?;
            session.services.life().operate(Control::Weight(known, weight))?;
        }
    }
    catch_up_on_life(&session.services)?;
    let noticed = noticed_after(&session.services, before)?;
    session.show_one(&json!({"mode": session.services.life().mode()?, "noticed": noticed}), |own| {
        format!("{done} The mind is {}.{}", plain(&own["mode"]), thought_lines(&noticed))
    })
}
