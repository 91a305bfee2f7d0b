use super::*;
use crate::classifier::{EFFECTS, RECORDS};
use crate::sensors::episodes;

const NOW: i64 = 6 * DAY + 18 * HOUR;
const ONSET: i64 = 6 * DAY + 9 * HOUR;

fn mean(text: &str) -> Meaning {
    Meaning::new(text, Vec::new())
}

fn foresee(text: &str) -> Effects {
    Effects(EFFECTS.chances(text))
}

/// Each remark has its time.
fn inquest(question: &str, oddities: &[Oddity], said: &[(i64, &str)]) -> Inquest {
    let remark = |(at, text): &(i64, &str)| Remark::new(*at, mean(text), &RECORDS.chances(text), foresee(text));
    investigate(&mean(question), &foresee(question), oddities, &Vec::from_iter(said.iter().map(remark)), NOW)
}

/// It is cooler every night, and much colder from `onset` on.
fn cold_room(room: &str, onset: i64) -> Vec<Oddity> {
    let degrees =
        |at: i64| 20.0 - 3.0 * f64::from(at % DAY < 6 * HOUR) - hours(at - onset).min(6.0) + (at % 7) as f64 / 20.0;
    oddities(&format!("{room} temperature"), "temperature", room, |at| degrees(at).to_string())
}

const COLD: &str = "Why is the bedroom so cold?";

fn oddities(name: &str, class: &str, area: &str, state: impl Fn(i64) -> String) -> Vec<Oddity> {
    let unit = match class {
        "temperature" => "°C",
        "battery" => "%",
        _ => "",
    }
    .to_owned();
    let entity = Entity { id: name.into(), name: name.into(), class: class.into(), unit, area: area.into() };
    let states = Vec::from_iter((0..NOW).step_by(10 * MINUTE as usize).map(|at| (at, state(at))));
    let oddity = |episode| Oddity::new(entity.clone(), episode, &[], &mean, &foresee);
    episodes::find(&entity, &states, NOW).into_iter().map(oddity).collect()
}

/// Windows are aired for an hour each morning.
fn suspect(window: &str, area: &str, opened: i64) -> Option<String> {
    let is_open = |at: i64| at >= opened || (7 * HOUR..8 * HOUR).contains(&(at % DAY));
    let mut all = cold_room("Bedroom", ONSET);
    all.extend(oddities(window, "window", area, |at| if is_open(at) { "on" } else { "off" }.to_owned()));
    let inquest = inquest(COLD, &all, &[]);
    assert!(all[inquest.trouble.unwrap()].episode.text.starts_with("Bedroom temperature fell to 14"));
    inquest.prime_suspect().map(|own| match own.witness {
        Witness::Oddity(at) => all[at].episode.text.clone(),
        Witness::Remark(_) => unreachable!(),
    })
}

#[test]
fn a_suspect_is_unusual_came_first_and_shares_the_room() {
    assert_eq!(
        suspect("Skylight", "Bedroom", ONSET).as_deref(),
        Some("Skylight was open for 9 h, where 60 min is usual")
    );
    assert_eq!(suspect("Skylight", "Bedroom", NOW), None);
    assert_eq!(suspect("Skylight", "Bedroom", ONSET + 4 * HOUR), None);
    assert_eq!(suspect("Skylight", "Shed", ONSET), None);
}

#[test]
fn another_cold_room_is_a_symptom_and_no_cause() {
    let mut all = cold_room("Bedroom", ONSET);
    all.extend(cold_room("Hall", ONSET - HOUR));
    let found = inquest(COLD, &all, &[(0, "The bedroom is next to the hall.")]);
    assert!(found.suspects.iter().any(|own| matches!(own.witness, Witness::Oddity(_))));
    assert!(found.prime_suspect().is_none(), "{found:?}");
}

#[test]
fn a_deed_is_suspect_if_it_could_have_that_effect() {
    let is_named = |deed| inquest(COLD, &cold_room("Bedroom", ONSET), &[(ONSET, deed)]).prime_suspect().is_some();
    assert!(is_named("I turned the bedroom radiator down."));
    assert!(!is_named("I framed a photo for the bedroom."));
}

#[test]
fn a_rule_is_quoted_only_if_it_is_about_the_suspect() {
    let rule = |text| {
        let mut all = cold_room("Bedroom", ONSET);
        let is_open = |at: i64| at >= ONSET || (7 * HOUR..8 * HOUR).contains(&(at % DAY));
        all.extend(oddities("Roof terrace door", "door", "Bedroom", |at| {
            if is_open(at) { "on" } else { "off" }.into()
        }));
        inquest(COLD, &all, &[(0, text)]).prime_suspect().unwrap().rule
    };
    assert_eq!(rule("The roof terrace is next to the bedroom."), Some(0));
    assert_eq!(rule("The bedroom is under the roof."), None);
}

#[test]
fn a_reading_that_has_stopped_moving_is_stuck_and_its_flat_battery_is_the_suspect() {
    let degrees = |at: i64| (20.0 + (at.min(ONSET) % 7) as f64 / 10.0).to_string();
    let mut all = oddities("Office temperature", "temperature", "Office", degrees);
    let charge = |at: i64| if at < ONSET - HOUR { "40" } else { "2" }.to_owned();
    all.extend(oddities("Office thermometer battery", "battery", "Office", charge));
    let found = inquest("Why is the office temperature stuck?", &all, &[]);
    assert!(all[found.trouble.unwrap()].episode.text.starts_with("Office temperature was stuck at 20"));
    assert_eq!(found.prime_suspect().map(|own| own.witness), Some(Witness::Oddity(all.len() - 1)));
}
