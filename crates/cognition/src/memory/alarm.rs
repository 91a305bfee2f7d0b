//! Tells an alarm from an all-clear.
//!
//! A report that names a hazard is an alarm, unless all of it has one of a few shapes that say that the hazard
//! itself is absent. A calm word about anything else clears nothing: "Freezer alarm: power is off".

use habitus_text::words::words;
use habitus_text::{tokenize, word_lists};

word_lists! {
    is_a_hazard,
    /// It watches for a hazard, so what it reports is about that.
    is_a_detector,
    heats_or_cools,
    /// After a hazard's word, the report is about this thing.
    is_upkeep,
    /// After a detector's name, the report is about another of its readings.
    is_another_reading,
    /// A hazard only where it is found.
    is_a_substance,
    is_damp_by_right,
    is_clear,
    /// Clears a hazard, and is bad news of a pump or the power.
    is_off,
    is_no_reading,
    is_a_link,
    is_none,
    is_found,
    opens_a_place,
    is_a_conjunction,
    is_trouble,
}

/// The most words in a place, such as "under the kitchen sink".
const PLACE_WORDS_MAX: usize = 4;

/// The word for an alarm in most European languages, also inside a compound.
fn is_a_signal(word: &str) -> bool {
    words("alarm_stems").any(|stem| word.contains(stem))
}

/// Scripts without spaces, or with endings on each word, have no shapes here, so these always raise an alarm.
fn warns_in_another_script(text: &str) -> bool {
    words("alarms_in_other_scripts").any(|word| text.contains(word))
}

fn warns(word: &str) -> bool {
    is_a_hazard(word) || is_a_signal(word)
}

/// A "sensor" or a "status" of what makes heat or cold only says that it is at work.
pub fn names_a_detector(name: &str) -> bool {
    let name = name.to_lowercase();
    let has = |is_so: fn(&str) -> bool| name.split_whitespace().any(is_so);
    has(warns) || has(is_a_detector) && !has(heats_or_cools)
}

fn is_a_number(word: &str) -> bool {
    word.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit())
}

/// Nothing, or only where or when: "in the kitchen", "at 7:00".
fn is_a_circumstance(words: &[&str]) -> bool {
    let is_plain = |word: &&str| !warns(word) && !is_a_link(word) && !is_off(word) && !is_trouble(word);
    match words {
        [] => true,
        [first, rest @ ..] => {
            opens_a_place(first) && (1..PLACE_WORDS_MAX).contains(&rest.len()) && rest.iter().all(is_plain)
        }
    }
}

/// "No smoke detected", "Cellar reports no water leak". "No flow alarm" is an alarm.
fn denies_the_hazard(words: &[&str], first: usize, rest: &[&str]) -> bool {
    let is_denied = match words[..first] {
        [.., none] if is_none(none) || none == "false" => true,
        [.., none, _] => is_none(none) && !is_a_signal(words[first]),
        _ => false,
    };
    let found = rest.iter().take_while(|word| is_a_link(word) || is_found(word)).count();
    let is_not_found = matches!(rest[found..], ["not", word] | ["no", "longer", word] if is_found(word));
    is_denied && is_a_circumstance(&rest[found..]) || is_not_found && !rest[..found].iter().any(|word| is_found(word))
}

/// "The leak under the sink is fixed", "Freezer alarm: off". `rest` follows the hazard's name.
fn ends_the_hazard(name: &[&str], rest: &[&str]) -> bool {
    let link = rest.iter().position(|word| is_a_link(word)).filter(|at| is_a_circumstance(&rest[..*at]));
    let (place, rest) = rest.split_at(link.unwrap_or(0));
    // In "Alarm in the cellar pump is off", the place may end before its last word.
    let may_be_off = place.iter().filter(|word| **word != "the").count() <= 2;
    let state = rest.iter().take_while(|word| **word == ":" || is_a_link(word)).count();
    let is_of_water = name.iter().any(|word| word.starts_with("leak") || word.starts_with("flood"));
    match rest[state..] {
        ["set" | "arming" | "disarming" | "pending"] | ["armed", _] | ["armed", "custom", "bypass"] => true,
        ["set", "for", time, ..] => is_a_number(time),
        ["0", _unit] => !name.iter().any(|word| is_a_signal(word)),
        // "Freezer alarm: offline" may be what the alarm is about.
        [word] if is_no_reading(word) => !rest.contains(&":"),
        [word, ref after @ ..] => {
            (is_clear(word) || is_off(word) && may_be_off || word == "dry" && is_of_water) && is_a_circumstance(after)
        }
        [] => false,
    }
}

/// `None` if the clause names no hazard.
fn is_all_clear(words: &[&str]) -> Option<bool> {
    let first = words.iter().position(|word| warns(word))?;
    let length = words[first..].iter().take_while(|word| warns(word) || is_a_detector(word)).count();
    let (name, rest) = words[first..].split_at(length);
    let is_a_thing = match (name, rest) {
        (["fire"], ["door" | "tv", ..]) | (["flood"], ["light" | "lights", ..]) => true,
        (["critical" | "urgent" | "emergency" | "danger" | "alert"], _) => false,
        ([.., last], [next, ..]) => is_upkeep(next) || is_a_detector(last) && is_another_reading(next),
        _ => false,
    };
    // A label that is followed by a denial, as in "Smoke alarm: no smoke detected".
    let is_a_label = matches!(rest, [":", none, hazard, ..] if is_none(none) && is_a_hazard(hazard));
    // In "Pump stopped: alarm off", something else is being reported.
    let is_prefaced = words[..first].iter().any(|word| is_trouble(word) || ["not", "stopped"].contains(word));
    Some(match rest {
        _ if is_prefaced => false,
        _ if is_a_thing => is_all_clear(rest).unwrap_or(true),
        [_, body @ ..] if is_a_label => is_all_clear(body) == Some(true),
        _ => denies_the_hazard(words, first, rest) || ends_the_hazard(name, rest),
    })
}

/// Its clauses as words and colons. The colon of a time is dropped.
fn clauses(text: &str) -> Vec<Vec<String>> {
    let mut clauses = vec![Vec::<String>::new()];
    for token in tokenize(text) {
        let is_spaced = text[token.end..].starts_with(char::is_whitespace);
        let clause = clauses.last_mut().expect("there is always one");
        match token.key.as_str() {
            ":" if !is_spaced && clause.last().is_some_and(|last| is_a_number(last)) => {}
            ":" | "=" | "–" | "—" | "：" => clause.push(":".to_owned()),
            // The domain of an entity id.
            "." if text[token.end..].starts_with(char::is_lowercase) => {}
            "-" if is_spaced => clause.push(":".to_owned()),
            key if [".", ",", ";", "!"].contains(&key) || is_a_conjunction(key) => clauses.push(Vec::new()),
            key if ["?", "%"].contains(&key) || key.contains(char::is_alphanumeric) => clause.push(token.key),
            _ => {}
        }
    }
    clauses.retain(|clause| !clause.is_empty());
    for clause in &mut clauses {
        // Of "changed from wet to dry", only the last state holds.
        let at = |word: &str| clause.iter().position(|own| own == word);
        if let Some((from, to)) = at("changed").zip(at("to")).filter(|(from, to)| from < to) {
            clause.splice(from..=to, ["is".to_owned()]);
        }
        if let Some(at) = clause.windows(2).position(|pair| is_a_substance(&pair[0]) && pair[1] == "detected") {
            clause[at] = "leak".to_owned();
        }
        // A sensor for water that reads "wet" has found a leak.
        if clause.last().is_some_and(|state| state == "wet") && !clause.iter().any(|word| is_damp_by_right(word)) {
            clause.iter_mut().filter(|word| is_a_substance(word)).for_each(|word| *word = "leak".to_owned());
        }
    }
    clauses
}

/// 1 for an alarm, 0.5 for lesser trouble, and otherwise 0.
pub fn urgency(text: &str) -> f64 {
    let clauses = clauses(text);
    let clauses: Vec<Vec<&str>> = clauses.iter().map(|clause| clause.iter().map(String::as_str).collect()).collect();
    let verdicts: Vec<Option<bool>> = clauses.iter().map(|clause| is_all_clear(clause)).collect();
    let is_calm = |clause: &[&str]| match clause {
        [.., "not" | "t" | "longer", _] => false,
        [.., last] => is_clear(last) && *last != "0" || *last == "dry",
        [] => true,
    };
    let has_other_news = clauses.iter().zip(&verdicts).any(|(clause, verdict)| verdict.is_none() && !is_calm(clause));
    let is_alarm = verdicts.contains(&Some(false)) || verdicts.contains(&Some(true)) && has_other_news;
    let has_trouble = |clause: &Vec<&str>| {
        let is_affirmed = |at: usize| at == 0 || !is_none(clause[at - 1]) && clause[at - 1] != "without";
        !is_calm(clause) && (0..clause.len()).any(|at| is_trouble(clause[at]) && is_affirmed(at))
    };
    if is_alarm || warns_in_another_script(text) {
        1.0
    } else if clauses.iter().any(has_trouble) {
        0.5
    } else {
        0.0
    }
}

/// For when a report could not be read.
pub fn names_a_hazard(text: &str) -> bool {
    text.to_lowercase().split(|c: char| !c.is_alphabetic()).any(warns) || warns_in_another_script(text)
}

#[cfg(test)]
mod tests {
    use super::urgency;

    #[track_caller]
    fn assert_all(is_alarm: bool, reports: &str) {
        let reports = reports.split(['|', '\n']).map(str::trim);
        let wrong: Vec<&str> = reports.filter(|report| (urgency(report) == 1.0) != is_alarm).collect();
        assert!(wrong.is_empty(), "{wrong:#?}");
    }

    #[test]
    fn a_hazard_that_is_not_plainly_over_is_an_alarm() {
        assert_all(
            true,
            "Freezer alarm: temperature is -2 °C | ALARM freezer door not closed | Smoke detected in the kitchen
            Smoke detector is on | The smoke alarm went off | Water leak under the sink | Freezer alarm is on
            Alert: freezer is over 0 degrees | Freezer alarm: power is off | Leak alarm: sump pump stopped
            Leak alarm sump pump stopped | Freezer alarm - compressor off | ALARM:heating off | Alarm door open
            Boiler alarm: no flame | No flow alarm | Fire alarm: no signal | Freezer alarm: sensor is offline
            Smoke alarm not cleared | Smoke alarm isn't off | The fire is not over | Flood alert: drain is closed
            Smoke detector triggered in the kitchen | Leak sensor: water on the floor | Smoke detector is beeping
            Smoke alarm is off but the kitchen is full of fumes | Alarm cleared. Smoke in the hall
            Freezer alarm is off, temperature is rising | The burglar alarm was set off | Alarm is going off
            Pump failed: alarm off | Tank alarm: dry | Oxygen alarm: 0 % | Critical battery level | Intruder is home
            Emergency: Gran is locked out | Fire in the garage, door is closed | smoke_alarm=on | Is the alarm off?
            Freezer alarm: offline | Fire door is on fire | Alarm in the cellar pump is off | No power, freezer alarm
            Gas detected | CO detected in the hall | Leak sensor changed from dry to wet | binary_sensor.kitchen_smoke: on
            Freezer alarm temperature is -2 °C | Rauchmelder ausgelöst | Rookmelder gaat af
            Cellar moisture is Wet | Water sensor changed from dry to wet | binary_sensor.sink_moisture: wet",
        );
    }

    #[test]
    fn so_it_is_in_other_languages() {
        assert_all(
            true,
            "Gefrierschrank-Alarm: Strom ist aus | Wasseralarm: Pumpe aus | Rauch in der Küche | Alarm nicht beendet
            Alarme congélateur : courant coupé | L'alarme incendie sonne | Fuite d'eau dans la cave
            Alarma del congelador: sin corriente | Allarme freezer: corrente spenta | Vriezer alarm: stroom is uit
            Alarme: bomba desligada | Тревога: насос остановлен | 冰箱警报：电源已关闭 | 火災が発生しました | 화재 경보",
        );
    }

    #[test]
    fn a_report_that_the_hazard_itself_is_absent_is_none() {
        assert_all(
            false,
            "Freezer alarm is off | Smoke detector battery is 90% | No leak detected | The alarm is armed
            Alarm set for 7:00 | Fire door is open | Freezer alarm cleared | Hall is 19 °C | Kitchen smoke is unknown
            Freezer alarm: off | Freezer alarm: all clear | Kitchen smoke is Clear | Leak sensor is Dry | False alarm
            The leak under the sink is fixed | No water leak in the cellar | Smoke not detected | smoke_alarm=off
            Smoke alarm: no smoke detected | Leak alarm cleared, floor is dry | Carbon monoxide is 0 ppm
            Freezer alarm cleared at 07:15 | The alarm has been turned off | Freezer alarm is back to normal
            Smoke is no longer detected | Fire drill at 10 | Wasseralarm aufgehoben | Kein Rauch erkannt | Alarm ist aus | Pas de fuite
            Smoke alarm in the hall is off | Alarma desactivada | Allarme rientrato | Geen rook | The pump stopped
            Leak sensor changed from wet to dry | Smoke sensor changed from detected to clear | No gas detected
            binary_sensor.kitchen_smoke: off | Leak sensor temperature is 18 °C | Gas meter is 1234 m3
            Alarm is armed_away | Home alarm is Arming | Home alarm is Armed vacation | Fire TV is playing | Flood light is on | Moisture is dry | Soil moisture is wet",
        );
    }

    #[test]
    fn a_calm_word_about_something_else_never_clears_an_alarm() {
        for label in ["Freezer alarm", "ALERT", "Leak alarm", "Fire alarm panel"] {
            for mark in [": ", " - ", ", ", ". ", " ", "! "] {
                for thing in ["power", "the pump", "valve 2", "cooling"] {
                    for state in ["is off", "stopped", "is closed", "finished", "is dry", "is idle", "is locked"] {
                        assert_all(true, &format!("{label}{mark}{thing} {state}"));
                    }
                }
            }
        }
    }

    #[test]
    fn lesser_trouble_is_half_as_urgent() {
        let reports = ["Gate sensor fault", "Smoke detector is offline", "Backup ran with no error", "Fault cleared"];
        assert_eq!(reports.map(urgency), [0.5, 0.5, 0.0, 0.0]);
    }
}
