//! A call's arguments as a flat list, and what their names say of them.

use habitus_method::json::canonical;
use habitus_method::tools::Call;
use serde_json::{Map, Value};

pub const UNITS: [&str; 3] = ["hours", "minutes", "seconds"];
/// Ends the name of one argument that stands for the hours, minutes and seconds with the same prefix.
const JOINED: &str = "{time}";
pub const PLACES: [&str; 5] = ["area", "floor", "room", "zone", "area_id"];
const DEVICES: [&str; 12] =
    ["name", "device", "entity", "target", "light", "lamp", "switch", "scene", "player", "list", "id", "door"];

/// The argument's own name in a JSON pointer.
pub fn name_in(pointer: &str) -> &str {
    pointer.rsplit('/').find(|part| part.parse::<usize>().is_err()).unwrap_or_default()
}

/// Whether the argument or slot says which device is meant.
pub fn is_device(name: &str) -> bool {
    !is_place(name)
        && !is_a_category(name.trim_matches(['{', '}']))
        && Call::tool_words(name).iter().any(|word| DEVICES.contains(&word.trim_end_matches('s')))
}

pub fn is_place(name: &str) -> bool {
    PLACES.contains(&name.trim_matches(['{', '}']))
}

/// "Lights" and "fans" take different calls, so they are words of a wording and no values.
pub fn is_a_category(name: &str) -> bool {
    ["domain", "device_class"].contains(&name)
}

/// Each value that is no object or list, with its JSON pointer. A joined duration is one value.
pub fn leaves(arguments: &Value) -> Vec<(String, Value)> {
    fn collect(pointer: String, value: &Value, all: &mut Vec<(String, Value)>) {
        match value {
            Value::Object(fields) if !fields.is_empty() || pointer.is_empty() => {
                fields.iter().for_each(|(name, inner)| {
                    collect(format!("{pointer}/{}", name.replace('~', "~0").replace('/', "~1")), inner, all)
                })
            }
            Value::Array(items) if !items.is_empty() && !pointer.ends_with(JOINED) => {
                items.iter().enumerate().for_each(|(at, inner)| collect(format!("{pointer}/{at}"), inner, all))
            }
            other => all.push((pointer, canonical(other))),
        }
    }
    let mut all = Vec::new();
    collect(String::new(), arguments, &mut all);
    all.sort_by(|a, b| a.0.cmp(&b.0));
    all
}

/// The prefix and the unit of an argument such as `start_minutes`.
pub fn time_part(name: &str) -> Option<(&str, usize)> {
    UNITS.iter().enumerate().find_map(|(unit, ending)| Some((name.strip_suffix(ending)?, unit)))
}

/// Joins the hours, minutes and seconds that the sentence says just so.
pub fn with_durations_joined(arguments: &Map<String, Value>, said: &[&Value]) -> Value {
    let joined = |(name, value): (&String, &Value)| {
        let whole = time_part(name).and_then(|(prefix, _)| {
            let part = |unit: &&str| arguments.get(&format!("{prefix}{unit}")).map_or(Value::Null, canonical);
            let parts: Value = UNITS.iter().map(part).collect();
            said.contains(&&parts).then(|| (format!("{prefix}{JOINED}"), parts))
        });
        whole.unwrap_or((name.clone(), value.clone()))
    };
    Value::Object(arguments.iter().map(joined).collect())
}

pub fn with_durations_split(arguments: Value) -> Map<String, Value> {
    let mut split = Map::new();
    for (name, value) in arguments.as_object().into_iter().flatten() {
        match (name.strip_suffix(JOINED), value.as_array()) {
            (Some(prefix), Some(parts)) => {
                let given = UNITS.iter().zip(parts).filter(|(_, part)| !part.is_null());
                split.extend(given.map(|(unit, part)| (format!("{prefix}{unit}"), part.clone())));
            }
            _ => drop(split.insert(name.clone(), value.clone())),
        }
    }
    split
}

/// The number that a value is, or that its text spells.
pub fn amount_in(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.parse().ok().filter(|number: &f64| number.is_finite()))
}
