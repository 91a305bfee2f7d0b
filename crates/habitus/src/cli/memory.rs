//! `remember`, `recall`, `observe` and `belief`

use super::args::RowArgs;
use super::life::{catch_up_on_life, listed, plain, time};
use super::mind_args::{BeliefCommand, Recall, StatementArgs};
use super::operator::noticed_after;
use super::{Session, counted, spinner};
use crate::import::Wanted;
use crate::import::notes::{self, Note};
use crate::report::{memory, records};
use crate::services::{SensorReport, Services, Telling};
use anyhow::{Context, Result, ensure};
use habitus_cognition::memory::belief::{Belief, Moment};
use habitus_core::cycle::{Event, MindMode, OWNER};
use habitus_method::{BeliefId, Error};
use habitus_protocol::items;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::time::Instant;

fn belief_line(own: &Value) -> String {
    let confidence = own["confidence"].as_f64().unwrap_or_default();
    format!(
        "{:>5}  {:<10} {confidence:.2}  {}  ({}, {})",
        plain(&own["id"]),
        plain(&own["status"]),
        plain(&own["text"]),
        plain(&own["source"]),
        time(&own["said_at"])
    )
}

impl StatementArgs {
    /// A lone argument that is plainly a file's name is taken as one.
    fn files(&self) -> Vec<PathBuf> {
        let is_notes = |name: &String| {
            let extension = Path::new(name).extension().unwrap_or_default().to_ascii_lowercase();
            let is_usual = ["md", "markdown", "txt", "json", "jsonl", "csv", "zip"].iter().any(|own| extension == *own);
            name == "-" || is_usual && (!name.contains(' ') || Path::new(name).is_file())
        };
        if self.file.is_empty() && self.text.iter().all(is_notes) {
            self.text.iter().map(PathBuf::from).collect()
        } else {
            self.file.clone()
        }
    }
}

/// Each with its time, and with its file if it has one.
fn statements(
    services: &Services,
    given: &StatementArgs,
    are_facts: bool,
) -> Result<Vec<(Note, Moment, Option<String>)>> {
    let (clock, mut all) = (services.clock, Vec::new());
    let usual = clock.read_past(given.at.as_deref())?;
    if given.files().is_empty() {
        let mut note = Note::default();
        note.text = given.text.join(" ");
        all.push((note, usual, None));
    }
    for file in given.files() {
        let (name, notes) = notes::read(&file, are_facts)?;
        for note in notes {
            let when = note.time.as_deref().map_or(Ok(usual), |time| clock.read_past(Some(time)));
            let when = when.with_context(|| format!("cannot use {name}: line {}", note.line))?;
            all.push((note, when, Some(name.clone())));
        }
    }
    all.iter_mut().for_each(|(note, ..)| note.source = note.source.take().or(given.source.clone()));
    Ok(all)
}

pub fn remember(session: &Session, given: &StatementArgs, replaces: Option<i64>) -> Result<()> {
    ensure!(replaces.is_none() || given.files().is_empty(), Error::refused("--replaces takes one fact, and no file"));
    let replaces = replaces.map(BeliefId);
    let telling =
        |(note, when, file): (Note, Moment, _)| Telling { text: note.text, when, source: note.source, file, replaces };
    let tellings: Vec<Telling> = statements(&session.services, given, true)?.into_iter().map(telling).collect();
    let noted = {
        let _spinner = spinner("Remembering");
        let noted = session.services.memory().remember(&tellings)?;
        session.services.memory().embed_news().map(|()| noted)?
    };
    if !given.files().is_empty() {
        return session.show_one(&memory::totals(&noted), |totals| {
            let Value::Object(count) = totals else { return String::new() };
            format!(
                "Read {}: {} new, {} already known. {} linked, {} contested.",
                counted(noted.len(), "fact"),
                count["added"],
                count["known"],
                count["linked"],
                count["contested"]
            )
        });
    }
    session.show_one(&memory::noted(&session.services.store, &noted[0])?, |own| {
        let opening = match (own["new"] == true, own["current"] == true) {
            (true, true) => "Remembered as",
            (true, false) => "A later fact may have changed this. Remembered as",
            (false, _) => "Already known as",
        };
        let others = |name: &str, verb: &str| {
            items(&own[name])
                .iter()
                .map(|other| format!("\nIt {verb} {}: {}", plain(&other["id"]), plain(&other["text"])))
                .collect::<String>()
        };
        format!(
            "{opening} fact {}: {}{}{}{}",
            plain(&own["id"]),
            plain(&own["text"]),
            others("linked", "stays beside"),
            others("replaced", "supersedes"),
            others("contests", "contradicts")
        )
    })
}

fn history(services: &Services, belief: &Belief) -> Result<Vec<records::Belief>> {
    let store = &services.store;
    let earlier = store
        .records()
        .history(belief.topic)?
        .into_iter()
        .rev()
        .filter(|old| old.id != belief.id && old.effect == belief.effect);
    earlier.map(|old| records::Belief::of(store, &old)).collect()
}

fn recalled(services: &Services, text: &str, recall: &Recall) -> Result<Vec<Value>> {
    let found = services.memory().recall_beliefs(text, recall.by, recall.limit as usize)?;
    let mut facts = memory::recalled(&services.store, &found)?;
    for (fields, (belief, _)) in facts.iter_mut().zip(&found).filter(|_| recall.history) {
        fields["history"] = json!(history(services, belief)?);
    }
    Ok(facts)
}

pub fn recall(session: &Session, recall: &Recall) -> Result<()> {
    if let Some(file) = &recall.batch {
        for (_, request) in RowArgs::default().read(file, Wanted::Requests)? {
            let (started, facts) = (Instant::now(), recalled(&session.services, &request.input(), recall)?);
            say!("{}", json!({"facts": facts, "micros": started.elapsed().as_micros() as u64}));
        }
        return Ok(());
    }
    let facts = recalled(&session.services, &recall.text.join(" "), recall)?;
    session.show_all(&facts, "Nothing that is remembered bears on that.", |own| {
        let earlier = items(&own["history"]).iter().map(|old| {
            format!("\n{:>5}  was:  {}  ({})", plain(&old["id"]), plain(&old["text"]), time(&old["said_at"]))
        });
        let doubt = if own["status"] == "contested" { ", contested" } else { "" };
        let doubt = own["followed_by"].as_str().map_or(doubt.to_owned(), |id| format!(", {id} may have changed it"));
        let (score, earlier) = (own["score"].as_f64().unwrap_or_default(), earlier.collect::<String>());
        format!(
            "{:>5}  {score:.2}  {}  ({}, {}{doubt}){earlier}",
            plain(&own["id"]),
            plain(&own["text"]),
            plain(&own["source"]),
            time(&own["said_at"])
        )
    })
}

pub fn observe(session: &Session, given: &StatementArgs, is_urgent: bool, is_pinned: bool) -> Result<()> {
    let report = |(note, when, file): (Note, Moment, Option<String>)| {
        let source = note.source.or(file).unwrap_or(OWNER.to_owned());
        SensorReport {
            text: note.text,
            source,
            when,
            is_urgent: is_urgent || note.is_urgent,
            is_pinned,
            state: note.state,
        }
    };
    let before = session.services.store.log().cycle_count()? as u64;
    let ids = session
        .services
        .life()
        .observe(&statements(&session.services, given, false)?.into_iter().map(report).collect::<Vec<_>>())?;
    catch_up_on_life(&session.services)?;
    let (noticed, is_paused) =
        (noticed_after(&session.services, before)?, session.services.life().mode()? == MindMode::Paused);
    let report = json!({"ids": ids.iter().map(ToString::to_string).collect::<Vec<_>>(), "queued": is_paused, "noticed": noticed});
    session.show_one(&report, |_| {
        let rest = if is_paused {
            " The mind is paused, and will read on when it resumes."
        } else if noticed.is_empty() {
            ""
        } else {
            " It noticed:"
        };
        format!("Took {}.{rest}{}", counted(ids.len(), "observation"), super::operator::thought_lines(&noticed))
    })
}

pub fn belief(session: &Session, command: BeliefCommand) -> Result<()> {
    let id = match command {
        BeliefCommand::List(listing) => {
            catch_up_on_life(&session.services)?;
            return session.show_all(
                &listed(&session.services, &listing, records::Belief::of)?,
                "It believes nothing yet.",
                belief_line,
            );
        }
        BeliefCommand::Show { id } => id,
        BeliefCommand::Confirm { id } | BeliefCommand::Reject { id } => {
            let is_true = matches!(command, BeliefCommand::Confirm { .. });
            session
                .services
                .engine()
                .command(|_| Ok(Event::BeliefJudged { belief: BeliefId(id), is_true }))
                .map(|_| id)?
        }
    };
    let mut fields = json!(records::viewed(&session.services.store, id, records::Belief::of)?);
    let history =
        session.services.store.records().get(id)?.map(|belief| history(&session.services, &belief)).transpose()?;
    fields["history"] = json!(history);
    session.show_one(&fields, |own| {
        let evidence = items(&own["evidence"]).iter().map(|piece| {
            let (weight, times) =
                (piece["weight"].as_f64().unwrap_or_default(), piece["times"].as_u64().unwrap_or_default());
            format!(
                "\n       {weight:+.2} from {}, {}, last at {}",
                plain(&piece["source"]),
                counted(times as usize, "time"),
                time(&piece["last"])
            )
        });
        let history = items(&own["history"]).iter().map(|old| format!("\n{}", belief_line(old)));
        belief_line(own) + &evidence.chain(history).collect::<String>()
    })
}
