//! What a tool's name says of what it does.

use super::Call;
use super::guarded::{is_a_guarded_verb, joins, kind_by_name};

/// The words that keep a tool to certain domains.
const SCOPES: [(&str, &[&str]); 9] = [
    ("position moving", &["cover", "valve"]),
    ("light lights lamp lamps brightness", &["light"]),
    ("fan fans", &["fan"]),
    ("climate thermostat temperature", &["climate", "water_heater"]),
    ("media volume music", &["media_player"]),
    ("vacuum", &["vacuum"]),
    ("mower", &["lawn_mower"]),
    ("humidifier", &["humidifier"]),
    ("todo shopping", &["todo"]),
];

habitus_text::word_lists! {
    reads,
    changes,
    /// It hands its text on, to be carried out.
    relays,
    /// It files or sends a record, so a device that is merely mentioned there is not worked.
    files,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    /// It reads, and changes nothing.
    Reads,
    /// Its names and areas are those of timers.
    Times,
    Files,
    Relays,
    /// It works a device of any kind.
    Switches,
    Unknown,
}

pub struct Purpose {
    pub action: Action,
    /// The domains that it keeps to. Empty if it may work any.
    pub scope: &'static [&'static str],
    /// The kind that it works, whatever its arguments say.
    pub guard: Option<&'static str>,
}

/// The words of a tool's name after any prefix.
fn own_words(tool: &str) -> Vec<String> {
    let own = tool.rsplit("__").next().and_then(|own| own.rsplit(['.', '/', ':']).next()).unwrap_or(tool);
    let mut words = Call::tool_words(own);
    words.drain(..words.iter().position(|word| word == "hass").map_or(0, |at| at + 1));
    words
}

/// Whether a name that the owner wrote is this tool's, under any prefix of either.
pub fn is_same_tool(written: &str, tool: &str) -> bool {
    let bare = |words: &[String]| words.concat().trim_start_matches("hass").to_owned();
    let (wanted, words) = (bare(&own_words(written.trim())), Call::tool_words(tool));
    !wanted.is_empty() && (0..words.len()).any(|start| bare(&words[start..]) == wanted)
}

/// `get_lock_status` only reads, and `set_lock_status` and `unlock_and_get_status` do not.
pub fn only_reads(tool: &str) -> bool {
    let words = own_words(tool);
    let is_the_verb = |(at, word): (usize, &String)| reads(word) && (word != "list" || at == 0);
    let acts = |word: &String| changes(word) || word != "lock" && is_a_guarded_verb(word);
    let verb = words.iter().enumerate().position(is_the_verb);
    // In `HassListAddItem`, the list is a noun.
    let is_about_a_list =
        words.first().is_some_and(|word| word == "list") && words.last().is_some_and(|word| word == "item");
    verb.is_some_and(|at| !words[..at].iter().any(acts)) && !words.iter().any(|word| joins(word)) && !is_about_a_list
}

impl Purpose {
    pub fn of(tool: &str) -> Self {
        let words = own_words(tool);
        let has = |list: &str| words.iter().any(|word| list.split(' ').any(|own| own == word));
        let any = |list: fn(&str) -> bool| words.iter().any(|word| list(word));
        let guard = kind_by_name(tool);
        let action = if only_reads(tool) {
            Action::Reads
        } else if any(relays) {
            Action::Relays
        } else if has("timer timers") && guard.is_none() {
            Action::Times
        } else if has("on off") && has("turn switch power")
            || has("toggle") && (words.len() == 1 || has("switch relay power plug outlet"))
            || has("call") && has("service services")
            || any(changes) && has("device devices entity entities")
        {
            Action::Switches
        } else if any(files) || has("item") && has("list") {
            Action::Files
        } else {
            Action::Unknown
        };
        // "And" may bring in any other device.
        let is_open = guard.is_some() || action != Action::Files && any(joins);
        let scope = SCOPES.iter().find(|(names, _)| has(names) && !is_open).map_or(&[][..], |(_, domains)| *domains);
        Self { action, scope, guard: guard.filter(|_| action != Action::Reads) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tool_is_the_same_under_any_prefix() {
        for tool in ["HassBroadcast", "assist_satellite__broadcast", "a__b__HassBroadcast", "mcp_ha_HassBroadcast"] {
            for written in ["HassBroadcast", "hassbroadcast", "intent__HassBroadcast", " broadcast"] {
                assert!(is_same_tool(written, tool), "{written} {tool}");
            }
        }
        assert!(is_same_tool("HassTurnOn", "home.turn_on") && is_same_tool("HassLightSet", "light__set"));
        for (written, tool) in [("HassPauseTimer", "HassUnpauseTimer"), ("HassTurnOn", "HassTurnOff"), ("", "a")] {
            assert!(!is_same_tool(written, tool), "{written} {tool}");
        }
    }

    #[test]
    fn only_a_reading_verb_makes_a_tool_read() {
        for tool in ["get_lock_status", "lock_get_state", "HassClimateGetTemperature", "list_doors", "todo__get_items"]
        {
            assert!(only_reads(tool), "{tool}");
        }
        for tool in ["set_lock_status", "lock_status", "get_and_unlock", "unlock_list", "HassListAddItem", "get__open"]
        {
            assert!(!only_reads(tool), "{tool}");
        }
    }
}
