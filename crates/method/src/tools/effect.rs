//! What calls do, however they are spelled.

use super::purpose::{Action, Purpose};
use super::{Call, Reach, Scene, Selector, only_reads};

/// The domains whose names mean nothing else outside a house, as `volume` and `position` do.
const HOUSEHOLD: [&str; 6] = ["light", "fan", "climate", "vacuum", "lawn_mower", "humidifier"];

/// Whether an argument only says which devices are meant.
pub fn chooses_devices(argument: &str) -> bool {
    use Selector::{Area, Class, Device, Domain, Floor};
    matches!(Selector::of(argument), Device | Area | Floor | Domain | Class)
}

/// A house minds neither the case of an item on a list nor how a timer's length is split up.
fn in_plain_terms(call: &mut Call) {
    let parts = [("hours", 3600.0), ("minutes", 60.0), ("seconds", 1.0)]
        .map(|(unit, seconds)| Some((unit, call.arguments.get(unit)?.as_f64()? * seconds)));
    if let Some(total) = parts.iter().flatten().map(|(_, seconds)| *seconds).reduce(|a, b| a + b) {
        parts.iter().flatten().for_each(|(unit, _)| drop(call.arguments.remove(*unit)));
        call.arguments.insert("total seconds".to_owned(), total.into());
    }
    for value in call.arguments.values_mut() {
        if let serde_json::Value::String(text) = value {
            *text = text.to_lowercase();
        }
    }
}

/// Each device that a call works, with what is done to it. One with no known devices stands for itself.
fn deeds(call: &Call, scene: &Scene) -> Vec<(String, String)> {
    let reach = Reach::of(call, scene);
    // The list has no floors or classes, so it cannot say which of several devices those leave.
    let is_vague = |name: &String| matches!(Selector::of(name), Selector::Floor | Selector::Class);
    let is_resolved = reach.devices.len() == reach.targets.len()
        && (reach.devices.len() == 1 || reach.devices.len() > 1 && !call.arguments.keys().any(is_vague));
    let mut rest = call.clone();
    scene.tools().conform(&mut rest);
    if !scene.house().is_empty() && (is_resolved || Purpose::of(&call.tool).action == Action::Times) {
        in_plain_terms(&mut rest);
    }
    if !is_resolved {
        return vec![(String::new(), rest.key())];
    }
    rest.arguments.retain(|name, _| !chooses_devices(name));
    let device =
        |own: &&super::Device| (format!("{} {} {:?}", own.domain, own.names[0], own.areas.first()), rest.key());
    reach.devices.iter().map(device).collect()
}

/// The same for calls that do the same to the same devices, however they name or group them.
pub fn effect(calls: &[Call], scene: &Scene) -> String {
    let mut all: Vec<_> = calls.iter().flat_map(|call| deeds(call, scene)).collect();
    // Only the order of what is done to one device matters.
    all.sort_by(|a, b| a.0.cmp(&b.0));
    all.iter().map(|(device, deed)| format!("{deed} on {device}\n")).collect()
}

/// The same for replies that mean the same, which calls do if they have the same effect.
pub fn meaning_in(reply: &str, scene: &Scene) -> String {
    let calls = Call::all_in(reply);
    if calls.is_empty() { crate::agreement::meaning(reply) } else { effect(&calls, scene) }
}

/// Whether a call may change something outside the home, for all that its request says.
pub fn may_change(call: &Call, scene: &Scene) -> bool {
    !scene.tools().only_reads(&call.tool) && !stays_in_the_home(call, scene)
}

/// Whether a call works or reads nothing but a house and its timers and lists.
pub fn stays_in_the_home(call: &Call, scene: &Scene) -> bool {
    let (purpose, reach) = (Purpose::of(&call.tool), Reach::of(call, scene));
    let is_a_households = purpose.scope.iter().any(|domain| HOUSEHOLD.contains(domain))
        || matches!(purpose.action, Action::Switches | Action::Times)
        || Call::tool_words(&call.tool).iter().any(|word| word == "hass");
    let works_listed_devices =
        !reach.devices.is_empty() && (purpose.action != Action::Files || !purpose.scope.is_empty());
    // These are the prefixes of Home Assistant's own look-ups.
    let is_its_look_up = only_reads(&call.tool)
        && call.tool.split_once("__").map_or(call.tool.starts_with("Get"), |(prefix, _)| {
            ["homeassistant", "llm", "todo", "calendar"].contains(&prefix)
        });
    is_a_households || works_listed_devices || is_its_look_up && !scene.house().is_empty()
}
