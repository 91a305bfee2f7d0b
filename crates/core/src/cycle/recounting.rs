//! Tells what happened on some days, from the mind's own story.

use super::processes::HOUR;
use super::{Fault, Turn};
use habitus_cognition::memory::belief::Moment;
use habitus_cognition::records::{Episode, RecordQuery};

/// Of each kind of episode, an answer names the latest few.
const ALIKE_MAX: usize = 8;

pub(super) fn recount(turn: &mut Turn, first_day: u8, last_day: u8) -> Result<String, Fault> {
    let now = turn.moment()?;
    let midnight = now.at - (now.at + i64::from(now.offset) * 1000).rem_euclid(24 * HOUR);
    let start = |days_ago: u8| midnight - i64::from(days_ago) * 24 * HOUR;
    let episodes: Vec<Episode> = turn.find(RecordQuery::During(start(first_day), start(last_day) + 24 * HOUR - 1))?;
    let kind = |episode: &Episode| episode.line.pattern.replace(|c: char| c.is_ascii_digit(), "");
    let (mut lines, mut left_out) = (Vec::new(), 0);
    for (at, episode) in episodes.iter().enumerate() {
        let later = &episodes[at + 1..];
        if later.iter().any(|own| own.line == episode.line)
            || later.iter().filter(|own| kind(own) == kind(episode)).count() >= ALIKE_MAX
        {
            left_out += 1;
            continue;
        }
        // What has been forgotten is not told.
        let erased = turn.inputs.look(|tables| Ok(episode.line.texts.iter().any(|id| tables.text(*id).is_err())))?;
        if !erased {
            let time =
                Moment { at: episode.at, ..now }.local().strftime(if first_day == last_day { "%R" } else { "%a %R" });
            lines.push(format!("- {time} {}", episode.line.spelled(|id| turn.inputs.text(id))?));
        }
    }
    let span = match (first_day, last_day) {
        (0, _) => "today",
        (1, 1) => "yesterday",
        _ => "in the last seven days",
    };
    let more = if left_out > 0 { format!("\nand {left_out} more like these.") } else { String::new() };
    Ok(if lines.is_empty() {
        format!("Nothing was changed {span}.")
    } else {
        format!("This happened {span}:\n{}{more}", lines.join("\n"))
    })
}
