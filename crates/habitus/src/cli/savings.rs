//! The savings of contexts, as `assess`, `status` and `context` show them.

use super::counted;
use crate::report::contexts::{ContextReport, Recent, Savings};
use crate::report::outlook::Outlook;
use anyhow::Result;
use habitus_text::display::percent;
use serde_json::json;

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
    say!("Context {} ({}): {}", context.id, context.mode.name(), context.name);
    say!("  saved:   {}", describe(&context.savings));
    let Recent { day, week, month } = &context.recent.unwrap_or_default();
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
