//! Whether an answer may rest on a belief that was in its prompt.
//!
//! Such an answer proves no rule, and lapses with the belief. Recall also offers beliefs that only share a unit or
//! a device with the request, and those must not keep a sum or a command from being learned.

use super::words::{overlap, terms};
use habitus_method::conversation::tool_calls;
use std::collections::BTreeSet;

/// A request is about a belief if they share more than this.
const OVERLAP_MIN: f64 = 0.5;

pub fn is_about(request: &str, belief: &str) -> bool {
    let words =
        |text| terms(text).into_iter().filter(|term| term.starts_with(char::is_alphabetic)).collect::<BTreeSet<_>>();
    overlap(&words(request), &words(belief)) > OVERLAP_MIN
}

pub fn may_rest_on(request: &str, answer: &str, belief: &str) -> bool {
    let (calls, is_computed) =
        (tool_calls(answer), answer.starts_with('{') || answer.contains(|c: char| c.is_ascii_digit()));
    let values =
        calls.iter().flatten().flat_map(|(_, arguments)| arguments.as_object()).flat_map(|fields| fields.iter());
    let values: String = values
        .filter(|(name, _)| !["domain", "device_class"].contains(&name.as_str()))
        .map(|(_, value)| format!("{value} "))
        .collect();
    let draws_on_it =
        !(&terms(if calls.is_some() { &values } else { answer }) - &terms(request)).is_disjoint(&terms(belief));
    draws_on_it || calls.is_none() && (!is_computed || is_about(request, belief))
}

#[cfg(test)]
mod tests {
    use super::may_rest_on;

    #[test]
    fn a_sum_or_a_command_rests_on_a_belief_only_if_it_needs_it() {
        let call = |area: &str| format!(r#"{{"name": "HassTurnOn", "arguments": {{"area": "{area}"}}}}"#);
        assert!(may_rest_on("Is the door open?", "Yes", "Door open"));
        assert!(may_rest_on("What do 14 tickets cost?", "$238", "Tickets cost $17."));
        assert!(may_rest_on("Light my office", &call("Attic"), "My office is in the attic."));
        assert!(!may_rest_on("Light the attic", &call("Attic"), "The attic light is off"));
        assert!(!may_rest_on("Convert 5 kg to pounds", "11.02", "Box 3 weighs 3 kg."));
    }
}
