//! Says what was learned, and what is still needed.

use super::method::method_table;
use super::{counted, excerpt};
use crate::report::code::what_it_needs;
use crate::report::lesson::{Suspect, changed, changed_fitted, need, settling, suspects, unlearned};
use crate::services::Services;
use crate::training::Learned;
use anyhow::Result;
use habitus_method::Stage;
use habitus_synthesis::learn::Unlearned;

const LISTED_MAX: usize = 12;

pub fn show_list(heading: &str, lines: Vec<String>) -> Result<()> {
    if !lines.is_empty() {
        say!("\n{heading}");
    }
    for line in lines.iter().take(LISTED_MAX) {
        say!("  {line}");
    }
    if lines.len() > LISTED_MAX {
        say!("  and {} more; --json lists them all", lines.len() - LISTED_MAX);
    }
    Ok(())
}

pub fn show_lesson(services: &Services, learned: &[Learned]) -> Result<()> {
    let (methods, fitted) = (changed(services, learned)?, changed_fitted(services, learned)?);
    if !methods.is_empty() || !fitted.is_empty() {
        say!("");
        method_table(&methods, &fitted)?;
    }
    let waiting = methods.iter().filter(|stored| stored.listed.stage != Stage::Disabled);
    let waiting = waiting.filter_map(|stored| Some(format!("method {}: {}", stored.listed.id, what_it_needs(stored)?)));
    let settling = settling(services, &methods, &fitted)?;
    let fitted = fitted.iter().filter(|stored| stored.stage != Stage::Disabled);
    let fitted = fitted
        .filter_map(|stored| Some(format!("method {}: {}", stored.id, stored.need()?.replace(char::is_control, " "))));
    show_list("Not answering yet:", waiting.chain(fitted).collect())?;
    let suspect = |suspect: &Suspect| {
        let expected =
            suspect.expected.as_ref().map_or("disagrees".to_owned(), |expected| format!("gives {}", excerpt(expected)));
        format!(
            "{}: “{}” has {}, but method {} {expected}",
            suspect.source,
            excerpt(&suspect.input),
            excerpt(&suspect.output),
            suspect.method
        )
    };
    show_list(
        "Suspect rows, left out of the rule. Please check them:",
        suspects(services, &methods)?.iter().map(suspect).collect(),
    )?;
    show_list(
        "The examples allow several answers to these. Teach them to settle that:",
        settling
            .iter()
            .map(|own| format!("method {}: {}", own.method, own.input.replace(char::is_control, " ")))
            .collect(),
    )?;
    let left = |left: &&Unlearned| {
        format!("“{}” ({}): {}", excerpt(&left.wording), counted(left.examples.len(), "example"), need(left))
    };
    show_list(
        "No method yet. These answer only the very same request, and guide the model:",
        unlearned(learned).iter().map(left).collect(),
    )?;
    let outdated: usize = learned.iter().map(|learned| learned.outdated).sum();
    if outdated > 0 {
        say!("\nA rule has changed: {} of the old one will not be used again.", counted(outdated, "example"));
    }
    Ok(())
}
