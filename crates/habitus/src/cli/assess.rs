//! `assess`

use super::args::AssessArgs;
use super::savings::{describe, show_contexts};
use super::{counted, spinner};
use crate::assess::{Assessment, Findings, html};
use crate::config::Prices;
use crate::import::Wanted;
use crate::report::outlook::CEILINGS;
use crate::services::Setup;
use anyhow::{Context, Result, ensure};
use habitus_method::Error;
use habitus_store::{draft_for, put_in_place};
use habitus_text::display::percent;
use serde_json::json;
use std::io::{Read, Write};
use std::path::Path;
use tempfile::NamedTempFile;

/// Made before the long work, so that a bad path is told at once. Only an earlier report is replaced.
fn draft_of_a_report(file: &Path) -> Result<NamedTempFile> {
    let mut start = [0; html::OPENING.len()];
    let is_a_report = std::fs::File::open(file).and_then(|mut own| own.read_exact(&mut start)).is_ok()
        && start == html::OPENING.as_bytes();
    ensure!(
        is_a_report || file.symlink_metadata().is_err(),
        Error::refused(format!("{} exists, and is no report of habitus's", file.display())).hint("name another file")
    );
    draft_for(file).with_context(|| format!("cannot write {}", file.display()))
}

pub fn run(
    AssessArgs { mut log, html: page, input_price, output_price, mut rows }: AssessArgs,
    setup: &Setup,
    as_json: bool,
) -> Result<()> {
    rows.take_results(&mut log);
    let draft = page.as_deref().map(draft_of_a_report).transpose()?;
    let calls = log.iter().map(|file| rows.read(file, Wanted::Log)).collect::<Result<Vec<_>>>()?.concat();
    let (requests, unusable) = (calls.len(), calls.iter().filter(|(row, _)| row.turns.is_empty()).count());
    ensure!(
        unusable < requests,
        Error::refused(format!("no row of {} has a text request with a whole reply", log[0].display()))
            .hint("log each call as {\"request\": …, \"response\": …}")
    );
    let prices = input_price
        .zip(output_price)
        .map_or_else(|| setup.config.prices.clone(), |(input, output)| Prices::flat(input, output));
    let findings = {
        let (spinner, others) =
            (spinner("Playing the log"), if page.is_some() { &html::CEILINGS[..] } else { &CEILINGS });
        crate::assess::assess(calls, setup, &prices, others, &|done| {
            spinner.set_message(format!("Playing the log: {done} of {requests}"))
        })?
    };
    if let Some((mut draft, file)) = draft.zip(page) {
        let names = Vec::from_iter(log.iter().map(|own| own.file_name().unwrap_or_default().display().to_string()));
        draft.write_all(html::report(&findings, &names.join(", "), unusable, setup.clock.now())?.as_bytes())?;
        put_in_place(draft, &file).with_context(|| format!("cannot write {}", file.display()))?;
        eprintln!("The report is in {}.", file.display());
    }
    let Findings { ceilings, .. } = findings;
    if as_json {
        say!("{}", json!({"requests": requests, "unusable": unusable, "ceilings": ceilings}));
        return Ok(());
    }
    say!("{}, of which {unusable} failed, were cut off or are not text.\n", counted(requests, "request"));
    for Assessment { max_error, is_estimate, wrong, savings, last_fifth, .. } in &ceilings {
        let verb = if *is_estimate { "would save about" } else { "saves" };
        say!("At a ceiling of {}, it {verb} {}.", percent(*max_error), describe(savings));
        say!("  After warm-up, in the last fifth of the log, it answers {}.", percent(*last_fifth));
        say!(
            "  Of its {} without the model, {wrong} differ from the log.",
            counted(savings.without_model as usize, "answer")
        );
    }
    for played in ceilings.iter().filter(|ceiling| !ceiling.is_estimate) {
        say!("\nBy context, at {}:", percent(played.max_error));
        show_contexts(&played.contexts)?;
    }
    Ok(())
}
