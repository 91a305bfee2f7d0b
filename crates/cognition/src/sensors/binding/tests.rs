use super::*;
use crate::memory::belief::Moment;
use crate::sensors::EntityState;
use habitus_method::{BeliefId, TextId};

/// Each with its class, its unit and its usual state.
const HOUSE: [(&str, &str, &str, &str); 7] = [
    ("Freezer temperature", "temperature", "°C", "-18"),
    ("Living room temperature", "temperature", "°C", "21"),
    ("Boiler pressure", "pressure", "bar", "1.5"),
    ("Cellar humidity", "humidity", "%", "55"),
    ("Cellar sensor battery", "battery", "%", "80"),
    ("Garage door", "garage_door", "", "off"),
    ("Freezer door", "door", "", "off"),
];

fn bound(said: &[&str]) -> Vec<String> {
    let watched = |(at, (name, class, unit, state)): (i64, (&str, &str, &str, &str))| {
        let entity = Entity {
            id: "sensor.own".into(),
            name: name.into(),
            class: class.into(),
            unit: unit.into(),
            area: String::new(),
        };
        let (mut sensor, report) =
            (Sensor::new(TextId(at), TextId(0), TextId(0)), EntityState::new(entity.clone(), state));
        (0..20).for_each(|at| _ = sensor.absorb(&report, TextId(1), Moment { at, offset: 0 }, false));
        Watched { entity, sensor }
    };
    let rules = Vec::from_iter(
        (1..).zip(said).map(|(id, text)| Rule { origin: Origin::Fact(BeliefId(id)), text: (*text).to_owned() }),
    );
    let limits = bind(&rules, &Vec::from_iter((0..).zip(HOUSE).map(watched)), &|_| None, &|_| Default::default());
    limits.iter().map(|own| format!("{} {:.1?}", HOUSE[own.topic.0 as usize].0, own.bound)).collect()
}

#[test]
fn a_limit_finds_its_sensor_and_its_side_in_any_wording() {
    let cases = [
        ("The freezer must stay below -15 °C.", "Freezer temperature AtMost(-15.0)"),
        ("Tell me if the freezer goes above minus 15 degrees", "Freezer temperature AtMost(-15.0)"),
        ("The freezer should never be warmer than 5 °F.", "Freezer temperature AtMost(-15.0)"),
        ("The boiler locks out when its pressure is under 1 bar.", "Boiler pressure AtLeast(1.0)"),
        ("Die Heizung braucht mindestens 1,2 bar.", "Boiler pressure AtLeast(1.2)"),
        ("The lounge must not get colder than 18 degrees.", "Living room temperature AtLeast(18.0)"),
        ("Anything over 38 in the living room kills the ferns.", "Living room temperature AtMost(38.0)"),
        ("Warn me when the cellar humidity gets to 70.", "Cellar humidity AtMost(70.0)"),
        ("I'm hoping for no more than 70% in the cellar so the wine keeps.", "Cellar humidity AtMost(70.0)"),
        ("Keep the cellar under 65%", "Cellar humidity AtMost(65.0)"),
        ("The garage must not be open for more than 20 minutes.", "Garage door Lasts(1200000)"),
    ];
    for (said, meant) in cases {
        assert_eq!(bound(&[said]), [meant], "{said}");
    }
    assert_eq!(bound(&["The living room should be between 19 and 23 °C."]).len(), 2);
    let ends = ["Boiler pressure AtLeast(1.0)", "Boiler pressure AtMost(2.0)"];
    assert_eq!(bound(&["The boiler has to be 1 bar at least, 2 tops."]), ends);
    assert_eq!(bound(&["The fitter says the boiler pressure belongs between 1 and 2 bar."]), ends);
}

#[test]
fn other_numbers_and_other_things_bind_nothing() {
    for said in [
        "The freezer holds 240 litres.",
        "The freezer is under the stairs, 2 m from the door.",
        "It was over 30 °C in the living room last July.",
        "The baby room must stay above 18 °C.",
        "Bought two more shelves for the cellar.",
    ] {
        assert_eq!(bound(&[said]), [""; 0], "{said}");
    }
}

#[test]
fn a_new_figure_takes_the_old_ones_place() {
    let said = ["The freezer must stay below -15 °C.", "The freezer must stay below -12 °C."];
    assert_eq!(bound(&said), ["Freezer temperature AtMost(-12.0)"]);
}

#[test]
fn a_limit_is_moved_or_lifted_in_few_words_and_never_by_a_reading() {
    let after = |said| bound(&["The freezer must stay below -15 °C.", said]);
    for said in ["no wait, -5 °C", "Actually the freezer limit is -5 °C."] {
        assert_eq!(after(said), ["Freezer temperature AtMost(-5.0)"], "{said}");
    }
    assert_eq!(after("The freezer no longer needs to stay below -15 °C."), [""; 0]);
    for said in
        ["The freezer is at -5 °C now.", "It is -5 °C outside", "Bake the bread in the living room at over 200 °C."]
    {
        assert_eq!(after(said), ["Freezer temperature AtMost(-15.0)"], "{said}");
    }
}
