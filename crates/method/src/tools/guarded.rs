//! The kinds of device that open or flood a house, and how a domain, a class or a name shows one.

use super::Call;

pub const GUARDED_KINDS: [&str; 4] = ["lock", "cover", "alarm", "valve"];
/// The kind of whatever a call acts on, where that cannot be told. It may be any of the others.
pub const UNRESOLVED: &str = "unresolved";

/// For each kind: whole words, and the endings of German compounds.
const NAMES: [(&str, &str, &str); 4] = [
    ("alarm", "alarm alarms arm disarm siren security", "alarmanlage sirene"),
    ("valve", "valve valves stopcock shutoff sprinkler sprinklers irrigation", "ventil ventile hahn bewässerung"),
    ("lock", "lock locks unlock unlatch deadbolt door doors buzz buzzer trunk", "schloss tür türen türöffner"),
    (
        "cover",
        "cover covers garage gate gates curtain curtains blind blinds shade shades shutter shutters awning window \
         windows damper opener tor",
        "garagentor hoftor gartentor toröffner torantrieb vorhang vorhänge rollladen rolladen rollläden rollo rollos \
         jalousie jalousien markise fenster gardine",
    ),
];

habitus_text::word_lists! {
    /// A name with one of these is that of another device, such as the light at a door.
    is_harmless,
    /// No harmless word beside one of these makes a name harmless.
    is_a_guarded_verb,
    is_piped,
    /// Beside what is piped, it names the valve.
    is_a_pipe,
    joins,
    /// A device of these domains may work anything, such as a gate.
    has_any_purpose,
    is_a_harmless_domain,
    /// These are in no room, so a command means the same one wherever it is said.
    is_nowhere,
}

pub fn kind_of_domain(domain: &str) -> Option<&'static str> {
    match domain {
        "alarm_control_panel" | "siren" => Some("alarm"),
        _ => GUARDED_KINDS.into_iter().find(|kind| *kind == domain),
    }
}

pub fn is_a_domain(domain: &str) -> bool {
    kind_of_domain(domain).is_some() || has_any_purpose(domain) || is_a_harmless_domain(domain)
}

/// The domains that have a device class. Home Assistant's list seldom states the class itself.
pub fn domains_of_class(class: &str) -> &'static [&'static str] {
    match class {
        "water" | "gas" => &["valve"],
        "door" => &["cover", "lock"],
        "tv" | "speaker" | "receiver" | "projector" => &["media_player"],
        "outlet" | "switch" => &["switch"],
        _ if kind_by_name(class) == Some("cover") => &["cover"],
        _ => &[],
    }
}

/// The kind that a name suggests, where nothing states it.
pub fn kind_by_name(name: &str) -> Option<&'static str> {
    let words = Call::tool_words(name);
    let has = |list: fn(&str) -> bool| words.iter().any(|word| list(word));
    let fits = |(_, whole, endings): &&(&str, &str, &str)| {
        words.iter().any(|word| {
            whole.split_whitespace().any(|own| own == word)
                || endings.split_whitespace().any(|ending| word.ends_with(ending))
        })
    };
    let is_another_device = has(is_harmless) && !has(is_a_guarded_verb) && !has(joins);
    let kind = NAMES.iter().find(fits).map(|(kind, ..)| *kind);
    kind.or((has(is_piped) && has(is_a_pipe)).then_some("valve")).filter(|_| !is_another_device)
}

pub fn sounds_harmless(name: &str) -> bool {
    Call::tool_words(name).iter().any(|word| is_harmless(word)) && kind_by_name(name).is_none()
}
