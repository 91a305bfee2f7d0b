//! `status` and `replay`

use super::savings::{describe, show_contexts};
use super::{Session, counted, excerpt};
use crate::report::contexts::{Selection, report};
use crate::report::inbox::{agenda, inbox};
use crate::report::overview::{calibration, in_play};
use crate::services::FAILURES_IN_A_ROW_MAX;
use anyhow::Result;
use habitus_core::cycle::Path;
use habitus_method::stats::tally;
use serde_json::json;

pub fn status(session: &Session, file: &std::path::Path) -> Result<()> {
    let store = &session.services.store;
    let [compiled, procedure, guided, declined] = [Path::Compiled, Path::Procedure, Path::Guided, Path::Declined]
        .map(|path| store.ledger().requests_by_path(path));
    let (compiled, procedure, guided, declined) = (compiled?, procedure?, guided?, declined?);
    let (total, model_calls) = (compiled + procedure + guided + declined, store.ledger().model_calls()?);
    let (examples, quarantined, spaces) =
        (store.examples().verified_count()?, store.examples().quarantined_count()?, store.spaces().space_count()?);
    let (methods, contexts, cycles, models) = (
        store.methods().methods(None)?,
        store.contexts().taught_contexts()?.len(),
        store.log().cycle_count()?,
        store.model_work().model_records()?,
    );
    let fitted = session.services.catalog().all_fitted(None)?;
    let listed = methods.iter().map(|stored| (stored.listed.id, stored.listed.stage));
    let listed: Vec<_> = listed.chain(fitted.iter().map(|stored| (stored.id, stored.stage))).collect();
    let stages = tally(listed.iter().map(|(_, stage)| stage.name()));
    let failures: i64 = methods.iter().map(|stored| stored.failures).sum();
    let dissents =
        listed.iter().map(|(id, _)| Ok(store.model_work().spot_checks(*id)?.dissents.len())).sum::<Result<usize>>()?;
    let (report, waiting, passes) = (
        report(&session.services, &session.prices, Selection::All)?,
        inbox(&session.services)?.len(),
        store.requests().passes()?,
    );
    let (facts, mode, agenda) =
        (store.beliefs().fact_count()?, session.services.life().mode()?, agenda(&session.services)?.len());
    let (archived, in_play, calibration) =
        (store.pruning().archived_count()?, in_play(&session.services)?, calibration(store)?);
    let unmatched = crate::report::owner_lists::unmatched(&session.services)?;
    if session.json {
        let passes: serde_json::Map<_, _> = passes.into_iter().map(|(reason, count)| (reason, count.into())).collect();
        let requests = json!({"total": total, "compiled": compiled, "procedure": procedure, "guided": guided, "declined": declined});
        let status = json!({
            "file": file.to_string_lossy(), "examples": examples, "quarantined": quarantined, "contexts": contexts, "spaces": spaces,
            "embedder": store.vectors().embedder()?, "methods": listed.len(), "stages": stages, "code_failures": failures, "spot_check_dissents": dissents,
            "requests": requests, "model_calls": model_calls, "model_code": models, "cycles": cycles,
            "savings": report.savings, "by_context": report.contexts, "passed_through": passes, "inbox": waiting + agenda,
            "facts": facts, "mode": mode, "archived": archived, "in_play": in_play, "calibration": calibration,
            "unmatched": unmatched,
        });
        say!("{status}");
        return Ok(());
    }
    let stages: Vec<String> = stages.iter().map(|(stage, count)| format!("{count} {stage}")).collect();
    say!("Mind      {} ({}, {})", file.display(), counted(cycles, "cycle"), super::life::plain(&json!(mode)));
    say!("Facts     {facts}");
    say!(
        "Examples  {examples} verified, {quarantined} in quarantine, in {} and {}",
        counted(contexts, "context"),
        counted(spaces, "space")
    );
    if archived > 0 {
        say!("In play   {}; {archived} of the examples are archived", counted(in_play, "item"));
    }
    say!("Methods   {}", if stages.is_empty() { "none".to_owned() } else { stages.join(", ") });
    say!(
        "Requests  {total}: {} without the model, {guided} with it ({}), {declined} declined",
        compiled + procedure,
        counted(model_calls, "call")
    );
    say!("Saved     {}", describe(&report.savings));
    if let Some(error) = calibration.error {
        say!("Forecasts off by {error:.2} on average, over {} judged answers", calibration.answers);
    }
    for (reason, count) in passes {
        say!("Passed    {count} without a record: each {reason}");
    }
    for entry in &unmatched {
        say!("Unmatched {} guards nothing that the latest requests have", excerpt(entry));
    }
    if waiting > 0 {
        say!("Inbox     {} to approve; see `habitus inbox`", counted(waiting, "method"));
    }
    if agenda > 0 {
        say!("Agenda    {agenda} of its questions and actions wait for you; see `habitus inbox`");
    }
    if failures + dissents as i64 > 0 {
        say!(
            "Watch     code failed {}, and the model differs on {}; see `habitus method show ID`",
            counted(failures as usize, "time"),
            counted(dissents, "spot check")
        );
    }
    for record in models {
        let verdict = if store.model_work().failures_in_a_row(&record.model)? >= FAILURES_IN_A_ROW_MAX {
            ", so it is no longer asked"
        } else {
            ""
        };
        let failure =
            record.last_failure.map(|failure| format!(" (last failure: {})", excerpt(&failure))).unwrap_or_default();
        say!(
            "Code      {} of {} by {} passed{verdict}{failure}",
            record.passed,
            counted(record.proposed as usize, "proposal"),
            record.model
        );
    }
    show_contexts(&report.contexts)?;
    if examples + total + facts == 0 {
        say!("\nStart with `habitus teach FILE`, or see it work with `habitus demo`.");
    }
    Ok(())
}

pub fn replay(session: &Session) -> Result<()> {
    let replay = crate::engine::replay(session.services.engine())?;
    if session.json {
        say!("{}", json!(replay));
        return Ok(());
    }
    let older: String = [(replay.older_rules, "from an earlier release"), (replay.expired, "no longer in the log")]
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, what)| format!(", {count} {what}"))
        .collect::<Vec<_>>()
        .concat();
    say!("{} checked and the same, {} redacted{older}.", counted(replay.checked as usize, "cycle"), replay.redacted);
    Ok(())
}
