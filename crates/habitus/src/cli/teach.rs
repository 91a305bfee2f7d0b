//! `teach` and `feedback`

use super::args::RowArgs;
use super::report::{show_lesson, show_list};
use super::{Session, counted, spinner};
use crate::filing::NewExample;
use crate::import::Wanted;
use crate::report::lesson;
use crate::services::Teaching;
use anyhow::Result;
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
    show_lesson(&session.services, &learned)
}

pub fn feedback(session: &Session, id: RequestId, is_right: bool, answer: Option<&str>) -> Result<()> {
    let learned = session.services.teacher().feedback(id, is_right, answer)?;
    if session.json {
        say!("{}", json!(lesson::of_feedback(&session.services, id, is_right, &learned)?));
        return Ok(());
    }
    match answer {
        _ if is_right => say!("Confirmed. The same request now gets this answer without the model."),
        Some(_) => say!("Corrected. The same request now gets your answer without the model."),
        None => say!("Marked wrong. That answer is in quarantine."),
    }
    show_lesson(&session.services, &learned)
}
