//! `assess`, and the table of savings that `status` and `context` show too.

use super::args::RowArgs;
use super::{counted, spinner};
use crate::assess::Assessment;
use crate::config::Prices;
use crate::import::Wanted;
use crate::report::contexts::{ContextReport, Recent, Savings};
use crate::report::outlook::Outlook;
use crate::services::Setup;
use anyhow::{Result, ensure};
use habitus_method::Error;
use habitus_text::display::percent;
use serde_json::json;
use std::path::PathBuf;

const CONTEXTS_SHOWN: usize = 10;
const BLOCKERS_SHOWN: usize = 5;

pub fn describe(savings: &Savings) -> String {
    let Savings { requests, own_calls, calls_saved, tokens_saved, seconds_saved, money_saved, .. } = *savings;
    let share = 100.0 * calls_saved as f64 / requests.max(1) as f64;
    let time = if seconds_saved == 0.0 { String::new() } else { format!(", {seconds_saved:.1} s") };
    let money = money_saved.map(|money| format!(", {money:.4} in money")).unwrap_or_default();
    let own = if own_calls > 0 {
        format!(", net of {} of its own", counted(own_calls as usize, "call"))
    } else {
        String::new()
    };
    format!(
        "{calls_saved} of {} ({share:.1}%), {tokens_saved} tokens{time}{money}{own}",
        counted(requests as usize, "call")
    )
}

pub fn show_context(context: &ContextReport, blockers_shown: usize) -> Result<()> {
    say!("Context {} ({}): {}", context.id, context.mode.name(), context.label);
    say!("  saved:   {}", describe(&context.savings));
    let Recent { day, week, month } = &context.recent;
    // A period that holds all the requests says nothing new.
    for (name, own, longer) in [("30 days", month, &context.savings), ("7 days", week, month), ("24 hours", day, week)]
    {
        if (1..longer.requests).contains(&own.requests) {
            say!("    in the last {name}: {}", describe(own));
        }
    }
    let Outlook { state, cause, calls_needed, next_step, ceilings, .. } = &context.outlook;
    let cause_said =
        cause.as_ref().map(|cause| format!(": {}", cause.replace(char::is_control, " "))).unwrap_or_default();
    say!("  state:   {}{cause_said}", super::life::plain(&json!(state)));
    if let Some(calls) = calls_needed {
        say!("  needs:   about {}", counted(*calls, "more call"));
    }
    if ceilings.iter().any(|own| own.share > 0.0) {
        let shares: Vec<_> =
            ceilings.iter().map(|own| format!("{} at {}", percent(own.share), percent(own.max_error))).collect();
        say!("  ceiling: {}; once proven, it could answer {}", percent(context.max_error), shares.join(", "));
    }
    if let Some(step) = next_step {
        say!("  next:    {}", step.replace(char::is_control, " "));
    }
    for blocker in context.blockers.iter().take(blockers_shown).filter(|blocker| Some(*blocker) != cause.as_ref()) {
        say!("  blocked: {blocker}");
    }
    if context.blockers.len() > blockers_shown {
        say!("  and {} more; --json lists them all", context.blockers.len() - blockers_shown);
    }
    Ok(())
}

pub fn show_contexts(contexts: &[ContextReport]) -> Result<()> {
    for context in contexts.iter().take(CONTEXTS_SHOWN) {
        say!("");
        show_context(context, BLOCKERS_SHOWN)?;
    }
    if contexts.len() > CONTEXTS_SHOWN {
        say!(
            "\n{} with fewer requests; --json lists them all",
            counted(contexts.len() - CONTEXTS_SHOWN, "more context")
        );
    }
    Ok(())
}

pub fn assess(log: &[PathBuf], rows: &RowArgs, setup: &Setup, prices: &Prices, as_json: bool) -> Result<()> {
    let calls = log.iter().map(|file| rows.read(file, Wanted::Log)).collect::<Result<Vec<_>>>()?.concat();
    let (requests, unusable) = (calls.len(), calls.iter().filter(|(row, _)| row.turns.is_empty()).count());
    ensure!(
        unusable < requests,
        Error::refused(format!("no row of {} has a text request with a whole reply", log[0].display()))
            .hint("log each call as {\"request\": …, \"response\": …}")
    );
    let ceilings = {
        let spinner = spinner("Playing the log");
        crate::assess::assess(calls, setup, prices, &|done| {
            spinner.set_message(format!("Playing the log: {done} of {requests}"))
        })?
    };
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
