//! Tells tool calls that are forms to fill from commands, which only their wordings may decide.

use super::replies::SampleRow;
use habitus_method::stats::tally;
use habitus_method::tools::Call;
use std::collections::{BTreeMap, BTreeSet};

/// With fewer calls, the tools' arguments are not known well enough.
const CALLS_MIN: usize = 100;

/// Whether the calls work no listed device, mostly copy values that come only once, and are of tools that their
/// arguments tell apart. A tool and its opposite, which an embedding confuses, have the same arguments.
pub fn are_forms(examples: &[SampleRow]) -> bool {
    let calls: Vec<(&str, Call)> =
        examples.iter().filter_map(|own| Some((own.text, Call::only_in(&own.sample.output)?))).collect();
    let mut arguments = BTreeMap::<&str, BTreeSet<&String>>::new();
    calls.iter().for_each(|(_, call)| arguments.entry(&call.tool).or_default().extend(call.arguments.keys()));
    let counts = tally(calls.iter().flat_map(|(_, call)| call.arguments.values()).filter_map(|value| value.as_str()));
    let copies_a_new_value = |(text, call): &&(&str, Call)| {
        call.arguments
            .values()
            .filter_map(|value| value.as_str())
            .any(|value| counts[value] == 1 && text.contains(value))
    };
    // One tool that is always called shows nothing of when not to.
    let has_a_choice = arguments.len() > 1 || calls.len() < examples.len();
    calls.len() >= CALLS_MIN
        && has_a_choice
        && examples.iter().all(|own| own.sample.scene.house().devices.is_empty())
        && BTreeSet::from_iter(arguments.values()).len() == arguments.len()
        && 3 * calls.iter().filter(copies_a_new_value).count() >= calls.len()
}
