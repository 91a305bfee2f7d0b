//! `expansion`, and the progress of a run.

use super::life::{plain, time};
use super::mind_args::ExpansionCommand;
use super::{RowArgs, Session, excerpt};
use crate::import::Wanted;
use crate::report::steps::expansion;
use crate::services::Services;
use anyhow::Result;
use habitus_cognition::classifier::REQUESTS;
use habitus_cognition::expansion::{Cues, RESULT_SCHEMA, Situation, Strategy, Thinking};
use habitus_cognition::records::Expansion;
use serde_json::{Value, json};
use std::time::Instant;

pub fn show_step(step: Strategy) {
    let doing = match step {
        Strategy::ContextGaps => "looking for what is missing",
        Strategy::Intent => "reading what you want",
        Strategy::Frames => "looking at it from other sides",
        Strategy::Contradictions => "comparing the sources",
        Strategy::Hypotheses => "looking for a cause",
        Strategy::SelfModelTensions => "checking its own record",
        Strategy::Questions => "finding the question to ask",
        Strategy::Analogies => "looking for an analogy",
        Strategy::Bisociations => "trying a distant idea",
        Strategy::Synthesis => "putting it together",
    };
    eprintln!("[thinking further: {doing}]");
}

/// By the request alone: nothing is recalled, and no budget is spent.
fn decided(services: &Services, request: &str) -> Value {
    let started = Instant::now();
    let cues = Some(Cues::read(request, &services.memory().models.leaning(&REQUESTS, request), false));
    let situation = Situation { thinking: Thinking::Auto, cues, has_model: true, ..Situation::default() };
    let mut decision = json!(situation.decide(&services.config.expansion));
    decision["micros"] = (started.elapsed().as_micros() as u64).into();
    decision
}

pub fn run(session: &Session, command: ExpansionCommand) -> Result<()> {
    match command {
        ExpansionCommand::Schema => say!("{}", RESULT_SCHEMA.trim_end()),
        ExpansionCommand::Decide { batch: Some(file), .. } => {
            for (_, request) in RowArgs::default().read(&file, Wanted::Requests)? {
                say!("{}", decided(&session.services, &request.input()));
            }
        }
        ExpansionCommand::Decide { text, .. } => {
            session.show_one(&decided(&session.services, &text.join(" ")), |own| {
                let said = match own["reasons"].as_array().filter(|_| own["should_run"] == true) {
                    Some(reasons) => {
                        format!("It would think further: {}.", reasons.iter().map(plain).collect::<Vec<_>>().join(", "))
                    }
                    None => format!("It would answer directly: {}.", plain(&own["skipped_reason"])),
                };
                said.replace('_', " ")
            })?
        }
        ExpansionCommand::List(latest) => {
            let store = &session.services.store;
            let runs = store.records().latest::<Expansion>(latest.limit, false)?;
            let runs: Vec<Value> = runs.iter().map(|run| expansion(store, run)).collect::<Result<_>>()?;
            session.show_all(&runs, "It has not thought further on anything yet.", |own| {
                let matter = if own["request"].is_null() { "question" } else { "request" };
                let outcome = own["validation_errors"].get(0).unwrap_or(&own["result_summary"]);
                let (at, id, topic) = (time(&own["at"]), plain(&own[matter]), excerpt(&plain(&own["text"])));
                format!("{at}  {matter} {id}: {topic}  ({})", plain(outcome))
            })?;
        }
    }
    Ok(())
}
