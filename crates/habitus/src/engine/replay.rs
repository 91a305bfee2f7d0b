//! Runs the log again, with no model and no sandbox, and checks that each cycle comes out the same.

use super::{Engine, Lookups, describe, seal};
use anyhow::{Context, Result, ensure};
use habitus_core::cycle::{self, Fault, Inputs, RULES, State};
use habitus_store::CycleRecord;
use serde::Serialize;

#[derive(Default, Serialize)]
pub struct Replay {
    pub checked: u64,
    /// Cycles that need an erased text, and those after them up to the next snapshot.
    pub redacted: u64,
    /// Cycles that ran under an earlier release's rules.
    pub older_rules: u64,
    /// Cycles that have left the log.
    pub expired: u64,
}

pub fn replay(engine: Engine) -> Result<Replay> {
    engine.store.reading(|| replay_all(engine))
}

fn replay_all(engine: Engine) -> Result<Replay> {
    let expired = engine.store.retention().expired()?.cycle as u64;
    let (mut replay, mut state, mut number) = (Replay { expired, ..Replay::default() }, None, expired);
    while let page = engine.store.log().cycles_after(number)?
        && !page.is_empty()
    {
        for record in page {
            ensure!(record.number == number + 1, "cycle {} is missing from the log", number + 1);
            let snapshot = if record.rules == RULES { engine.store.log().snapshot(number)? } else { None };
            ensure!(
                state.is_none() || snapshot.is_none() || state == snapshot,
                "the snapshot after cycle {number} differs from the replay"
            );
            ensure!(
                record.rules == RULES || state.is_none() && record.rules < RULES,
                "cycle {} names rules that cannot have run it",
                record.number
            );
            ensure!(
                record.rules != RULES || state.is_some() || snapshot.is_some() || replay.redacted > 0,
                "cycle {} has no snapshot to start from",
                record.number
            );
            state = match state.or(snapshot) {
                Some(state) => replay_one(engine, &record, state)
                    .with_context(|| format!("cycle {} did not come out the same", record.number))?,
                None => None,
            };
            *match (&state, record.rules == RULES) {
                (Some(_), _) => &mut replay.checked,
                (None, true) => &mut replay.redacted,
                (None, false) => &mut replay.older_rules,
            } += 1;
            number = record.number;
        }
    }
    let saved: Option<State> =
        engine.store.log().saved_state()?.map(|saved| serde_json::from_str(&saved)).transpose()?;
    ensure!(saved.as_ref().map_or(0, |saved| saved.cycle) == number, "cycle {} is missing from the log", number + 1);
    ensure!(state.is_none() || state == saved, "the saved state differs from the one that cycle {number} leaves");
    Ok(replay)
}

/// The state after the cycle, or `None` if it needs a text that was erased.
fn replay_one(engine: Engine, record: &CycleRecord, mut state: State) -> Result<Option<State>> {
    let events = engine.store.log().events(state.cursor, record.cursor)?;
    let mut lookups = Lookups(engine);
    let mut inputs = Inputs::replaying(&mut lookups, &record.inputs).map_err(describe)?;
    let outcome = match cycle::run(&mut state, record.at, &events, &mut inputs) {
        Err(Fault::Erased) => return Ok(None),
        outcome => outcome.map_err(describe)?,
    };
    ensure!(inputs.into_tape() == record.inputs, "it left recorded inputs unused");
    ensure!(serde_json::to_string(&outcome.steps)? == record.steps, "its steps differ from the recorded ones");
    ensure!(
        seal(record.at, &events, [&record.inputs, &record.steps], &state, &outcome)? == record.digest,
        "its outcome differs from the recorded one"
    );
    Ok(Some(state))
}
