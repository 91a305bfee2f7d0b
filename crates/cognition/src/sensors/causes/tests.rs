use super::*;
use crate::sensors::episodes;

const NOW: i64 = 6 * DAY + 18 * HOUR;
const ONSET: i64 = 6 * DAY + 9 * HOUR;

fn oddities(name: &str, class: &str, area: &str, state: impl Fn(i64) -> String) -> Vec<Oddity> {
    let unit = if class == "temperature" { "°C" } else { "" }.to_owned();
    let entity = Entity { id: name.into(), name: name.into(), class: class.into(), unit, area: area.into() };
    let states = Vec::from_iter((0..NOW).step_by(10 * MINUTE as usize).map(|at| (at, state(at))));
    let oddity = |episode| Oddity::new(entity.clone(), episode, &[], &|text| Meaning::new(text, Vec::new()));
    episodes::find(&entity, &states, NOW).into_iter().map(oddity).collect()
}

/// The bedroom is cooler every night, and much colder on the last day. Windows are aired for an hour each morning.
fn suspect(window: &str, area: &str, opened: i64) -> Option<String> {
    let degrees =
        |at: i64| 20.0 - 3.0 * f64::from(at % DAY < 6 * HOUR) - hours(at - ONSET).min(6.0) + (at % 7) as f64 / 20.0;
    let is_open = |at: i64| at >= opened || (7 * HOUR..8 * HOUR).contains(&(at % DAY));
    let mut all = oddities("Bedroom temperature", "temperature", "Bedroom", |at| degrees(at).to_string());
    all.extend(oddities(window, "window", area, |at| if is_open(at) { "on" } else { "off" }.to_owned()));
    let inquest = investigate(&Meaning::new("Why is the bedroom so cold?", Vec::new()), &all, &[], NOW);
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
