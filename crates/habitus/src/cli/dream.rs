//! `dream`

use super::life::{plain, time};
use super::report::show_lesson;
use super::space_args::DreamArgs;
use super::{Session, spinner};
use crate::report::{lesson, overview};
use crate::services::Dream;
use anyhow::Result;
use habitus_protocol::items;
use serde_json::{Value, json};

const SPOT_CHECKS_MAX: usize = 5;
const LOGGED: u32 = 20;

fn phase_lines(phases: &[Value]) -> String {
    let line = |phase: &Value| {
        let counts = phase["changes"].as_object().into_iter().flatten().filter(|(_, count)| **count != 0);
        let changes: Vec<String> = counts.map(|(name, count)| format!("{}: {count}", name.replace('_', " "))).collect();
        let changes = if changes.is_empty() { "nothing".to_owned() } else { changes.join(", ") };
        format!("{} {:<8}  {changes}", phase["phase"], plain(&phase["name"]))
    };
    phases.iter().map(line).collect::<Vec<_>>().join("\n")
}

pub fn run(session: &Session, args: &DreamArgs) -> Result<()> {
    if args.log {
        let dreams: Vec<_> =
            session.services.store.dreams().dreams(LOGGED)?.iter().rev().map(overview::dream).collect();
        return session.show_all(&dreams, "It has not dreamed yet.", |own| {
            let ending = if own["finished"] == true { "" } else { " (cut off, or still under way)" };
            format!("{}, {}{ending}\n{}\n", time(&own["at"]), plain(&own["kind"]), phase_lines(items(&own["phases"])))
        });
    }
    let dream: Dream = {
        let _spinner = spinner("Dreaming");
        session.services.dreamer().dream_on_request(args.kind, SPOT_CHECKS_MAX)?
    };
    if session.json {
        say!("{}", json!(lesson::of_dream(&session.services, &dream)?));
        return Ok(());
    }
    say!("{}", phase_lines(&dream.phases));
    show_lesson(&session.services, &dream.learned)
}
