//! `teach` and `feedback`

use super::args::RowArgs;
use super::report::{show_lesson, show_list};
use super::{Session, counted, excerpt, spinner};
use crate::filing::NewExample;
use crate::import::Wanted;
use crate::report::lesson;
use crate::services::Teaching;
use anyhow::Result;
use habitus_core::cycle::Verdict;
use habitus_method::RequestId;
use serde_json::json;
use std::path::PathBuf;

pub fn teach(session: &Session, files: &[PathBuf], rows: &RowArgs) -> Result<()> {
    let mut examples = Vec::new();
    for file in files {
        examples.extend(rows.read(file, Wanted::Examples)?.into_iter().map(|(row, conversation)| NewExample {
            conversation,
            output: row.output.unwrap_or_default(),
            source: (file.display().to_string(), row.line),
        }));
    }
    teach_examples(session, &examples)
}

pub fn teach_examples(session: &Session, examples: &[NewExample]) -> Result<()> {
    let teaching = {
        let _spinner = spinner("Learning");
        session.services.teacher().teach(examples)?
    };
    if session.json {
        say!("{}", json!(lesson::of_teaching(&session.services, examples.len(), &teaching)?));
        return Ok(());
    }
    let Teaching { taken, learned } = teaching;
    let replaced =
        if taken.replaced > 0 { format!(" ({} in place of an earlier answer)", taken.replaced) } else { String::new() };
    say!("Read {}: {} new{replaced}, {} already known.", counted(examples.len(), "row"), taken.added, taken.known);
    let disputes = taken.disputes.iter().map(|rows| rows.join(", "));
    show_list("These rows give one input different answers, so none of them is used:", disputes.collect())?;
    let kept = taken.kept.iter().map(|(input, output)| format!("{}  →  {}", excerpt(input), excerpt(output)));
    show_list("The earlier answers to those inputs stay:", kept.collect())?;
    show_lesson(&session.services, &learned)
}

pub fn feedback(session: &Session, id: RequestId, is_right: bool, answer: Option<&str>) -> Result<()> {
    let learned = session.services.teacher().feedback(id, is_right, answer)?;
    if session.json {
        say!("{}", json!(lesson::of_feedback(&session.services, id, &learned)?));
        return Ok(());
    }
    match answer {
        _ if is_right => say!("Confirmed. The same request now gets this answer without the model."),
        Some(_) => say!("Corrected. The same request now gets your answer without the model."),
        None => say!("Marked wrong. That answer is in quarantine."),
    }
    show_lesson(&session.services, &learned)
}

pub fn take_back(session: &Session, id: RequestId) -> Result<()> {
    let (learned, store) = (session.services.teacher().take_back(id)?, &session.services.store);
    if session.json {
        say!("{}", json!(lesson::of_feedback(&session.services, id, &learned)?));
        return Ok(());
    }
    let now = match store.verdicts().verdict_on(id)?.map(|own| own.verdict) {
        Some(Verdict::Right) => "is confirmed again".to_owned(),
        Some(Verdict::Wrong(Some(right))) => {
            format!("is corrected to “{}” again", excerpt(&store.texts().text(right)?))
        }
        Some(Verdict::Wrong(None)) => "is marked wrong again".to_owned(),
        Some(Verdict::TakenBack) | None => "has no verdict now".to_owned(),
    };
    say!("Taken back. Request {id} {now}.");
    show_lesson(&session.services, &learned)
}
