//! Tells the calls that open a house: those on a lock, a cover or an alarm.

use super::{Call, NameSource, Scene};
use habitus_text::sentence::phrase_of;

pub const GUARDED_KINDS: [&str; 3] = ["lock", "cover", "alarm"];

/// For each kind: whole words, and the endings of German compounds.
const NAMES: [(&str, &str, &str); 3] = [
    ("alarm", "alarm alarms arm disarm siren security", "alarmanlage sirene"),
    ("lock", "lock locks unlock deadbolt door doors", "schloss tür türen"),
    (
        "cover",
        "cover covers garage gate gates curtain curtains blind blinds shade shades shutter shutters awning window \
         windows damper tor",
        "garagentor hoftor gartentor vorhang vorhänge rollladen rolladen rollläden rollo rollos jalousie jalousien \
         markise fenster gardine",
    ),
];
/// A name with one of these is that of another device, such as the light at a door.
const HARMLESS: &str = "light lights lamp fan heater speaker camera sensor bell licht lampe";
/// A device of these domains may work anything, such as a gate.
const ANY_PURPOSE: &str = "switch button script input_boolean input_button";
const READS_ONLY: &str = "get read status query list";
const PLACES: [&str; 5] = ["area", "room", "floor", "location", "zone"];
const PROSE: [&str; 5] = ["message", "item", "search_query", "query", "text"];

fn has(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|entry| entry == word)
}

/// The kind that a name suggests, where nothing states it.
pub fn kind_by_name(name: &str) -> Option<&'static str> {
    let phrase = phrase_of(name);
    let words = || phrase.split(' ');
    let fits = |(_, whole, endings): &&(&str, &str, &str)| {
        words().any(|word| has(whole, word) || endings.split_whitespace().any(|ending| word.ends_with(ending)))
    };
    NAMES.iter().find(fits).map(|(kind, ..)| *kind).filter(|_| !words().any(|word| has(HARMLESS, word)))
}

/// The key of the method that such a call falls under. Those on a lock, a cover or an alarm are apart.
pub fn method_key(call: &Call, scene: &Scene) -> String {
    format!("call {} {}", call.tool, guarded_kind(call, scene).unwrap_or_default())
}

pub fn guarded_kind(call: &Call, scene: &Scene) -> Option<&'static str> {
    let words = Call::tool_words(&call.tool);
    if words.iter().any(|word| has(READS_ONLY, word)) {
        return None;
    }
    let of_value = |(argument, value): (&str, &str)| {
        if PLACES.contains(&argument) || PROSE.contains(&argument) {
            return None;
        }
        let phrase = phrase_of(value);
        let mut devices = scene.named(&phrase).filter(|named| named.origin == NameSource::Device).peekable();
        match (devices.peek(), value.split_once('.')) {
            (Some(_), _) => devices.find_map(|device| {
                kind_by_name(&device.kind).or_else(|| kind_by_name(value).filter(|_| has(ANY_PURPOSE, &device.kind)))
            }),
            (None, Some((domain, _))) if !value.contains(' ') => kind_by_name(domain),
            (None, _) => kind_by_name(value),
        }
    };
    let moves_a_cover = words.ends_with(&["set".to_owned(), "position".to_owned()]).then_some("cover");
    call.texts().find_map(of_value).or(kind_by_name(&words.join(" "))).or(moves_a_cover)
}

#[cfg(test)]
mod tests {
    use super::super::Scenes;
    use super::*;
    use crate::conversation::Conversation;

    #[test]
    fn a_device_is_guarded_by_its_listed_kind_or_else_by_its_name() {
        let prompt = "- names: Fritz\n  domain: lock\n- names: Garage door\n  domain: light\n- names: Gate opener\n  domain: switch\n";
        let scene = Scenes::default().of(&Conversation::single(Some(prompt), "Hi"));
        let kind = |tool: &str, arguments: &str| {
            guarded_kind(
                &Call::only_in(&format!(r#"{{"name":"{tool}","arguments":{{{arguments}}}}}"#)).unwrap(),
                &scene,
            )
        };
        assert_eq!(kind("HassTurnOff", r#""name":"fritz""#), Some("lock"));
        assert_eq!(kind("HassTurnOff", r#""name":"Garage door""#), None);
        assert_eq!(kind("HassTurnOff", r#""name":"Haustür""#), Some("lock"));
        assert_eq!(kind("HassTurnOn", r#""device_class":["blind"]"#), Some("cover"));
        assert_eq!(kind("HassTurnOn", r#""area":"Garage","domain":"light""#), None);
        assert_eq!(kind("HassTurnOn", r#""name":"Gate opener""#), Some("cover"));
        assert_eq!(kind("disarm_house", ""), Some("alarm"));
        assert_eq!(kind("HassGetState", r#""name":"Fritz""#), None);
    }
}
