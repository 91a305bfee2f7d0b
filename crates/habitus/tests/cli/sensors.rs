//! Entities, their limits and their troubles, and "why" over their history.

use crate::expansion::thinker;
use crate::harness::{Mind, assert_has, assert_lacks, items, text};
use serde_json::{Value, json};

impl Mind {
    /// At a time in March 2026. Each report is an entity with its class and unit, and a state.
    fn reports(&self, time: &str, reports: &[(&str, Value)]) {
        let row = |(about, state): &(&str, Value)| {
            let mut parts = about.split(' ');
            json!({"entity": parts.next(), "class": parts.next(), "unit": parts.next(), "state": state})
        };
        let rows = json!(Vec::from_iter(reports.iter().map(row)));
        self.at(&format!("2026-03-{time}")).pipe(&["observe", "-"], &rows.to_string()).success();
    }
}

const FREEZER: &str = "sensor.freezer temperature °C";

#[test]
fn a_limit_a_goal_a_lasting_state_a_battery_and_a_silence_each_notify_once() {
    let mind = Mind::new().at("2026-03-02T07:00");
    mind.remember("The freezer must stay below -15 °C.");
    mind.json(&["goal", "add", "Keep the cellar's humidity under 65%"]);
    for hour in 8..20 {
        let is_bad = hour >= 10;
        mind.reports(
            &format!("02T{hour:02}:00"),
            &[
                (FREEZER, json!(if is_bad { -10 + hour % 2 } else { -18 })),
                ("sensor.cellar humidity %", json!(if is_bad { "71" } else { "55" })),
                ("binary_sensor.back_door door", json!(if is_bad { "on" } else { "off" })),
                ("sensor.remote battery %", json!(if is_bad { 3 } else { 40 })),
                ("binary_sensor.hall_smoke smoke", json!(if is_bad { "unavailable" } else { "off" })),
            ],
        );
    }
    let notices = mind.at("2026-03-09T08:00").notices();
    let parts = [
        "must stay below -15 °C",
        "The goal is “Keep",
        "“Remote is 3 %”",
        "Hall smoke has been unavailable",
        "“Back door is open”",
    ];
    assert_eq!(notices.len(), parts.len(), "{notices:#?}");
    notices.iter().zip(parts).for_each(|(notice, part)| assert_has(notice, part));
    mind.replays();
}

#[test]
fn a_limit_holds_from_when_it_is_said_until_it_is_forgotten_also_for_readings_in_words() {
    let mind = Mind::new().at("2026-03-02T08:00");
    mind.observe("gauge", "Boiler pressure is 0.22 bar");
    assert_eq!(mind.notices(), [""; 0]);
    mind.remember("The boiler locks out when its pressure is under 1 bar.");
    assert_has(&mind.notices()[0], "“Boiler pressure is 0.22 bar” at 2026-03-02 08:00, which is below its limit.");
    mind.at("2026-03-02T09:00").observe("gauge", "Boiler pressure is 1.5 bar");
    mind.json(&["forget", "2"]);
    let mind = mind.at("2026-03-03T09:00");
    mind.observe("gauge", "Boiler pressure is 0.3 bar");
    assert_eq!((mind.notices().len(), mind.files_with("locks out").len()), (0, 0));
}

#[test]
fn arming_is_no_alarm_motion_is_no_loop_and_an_entity_has_one_state() {
    let mind = Mind::new();
    for (minute, state) in (10..).zip(["Arming", "Armed away", "Pending", "Triggered", "Disarmed"]) {
        mind.at(&format!("2026-03-02T08:{minute}"))
            .observe("alarm_control_panel.home", &format!("Home alarm is {state}"));
    }
    for minute in 20..34 {
        mind.reports(&format!("02T08:{minute}"), &[("binary_sensor.hall motion", json!(minute % 2 == 0))]);
        mind.at(&format!("2026-03-02T08:{minute}")).observe("camera", "Someone walked by");
    }
    let mind = mind.at("2026-03-02T08:40");
    assert_eq!(mind.notices(), ["Alarm from alarm_control_panel.home at 2026-03-02 08:13: “Home alarm is Triggered”"]);
    assert_eq!(mind.beliefs(), ["Home alarm is Disarmed", "Someone walked by", "Hall is clear"]);
}

#[test]
fn home_assistants_own_state_object_is_read_and_a_bad_one_is_refused_whole() {
    let mind = Mind::new();
    let attributes = json!({"friendly_name": "Keller", "device_class": "moisture"});
    let state = json!({"entity_id": "binary_sensor.x1", "state": "on", "attributes": attributes, "last_changed": "2026-03-02T08:00:00Z"});
    let bad = [
        (json!({"entity": "sensor.a"}), "needs its `state`"),
        (json!({"entity": "sensor.a", "state": "x".repeat(300)}), "at most 255"),
    ];
    for (row, why) in bad {
        mind.pipe(&["observe", "-"], &json!([state, row]).to_string()).fails_with(why);
    }
    assert_eq!(mind.beliefs(), [""; 0]);
    let quiet = [("input_text.note", ""), ("sensor.smoke_alarm_status", "idle")];
    let [empty, idle] = quiet.map(|(entity, state)| json!({"entity": entity, "state": state}));
    mind.pipe(&["observe", "-"], &json!([state, empty, idle]).to_string()).success();
    assert_eq!(mind.notices().len(), 1);
    assert_has(&mind.notices()[0], "“Keller is wet”");
    mind.json(&["forget", "--all", "Keller"]);
    assert_eq!(mind.files_with("keller").len(), 0);
    mind.pipe(&["observe", "-"], &state.to_string()).success();
    assert_has(&mind.beliefs().concat(), "Keller is wet");
}

#[test]
fn sensors_that_go_away_together_are_one_notice() {
    let mind = Mind::new();
    mind.reports("02T08:00", &["sensor.a", "sensor.b", "sensor.c"].map(|entity| (entity, json!("unavailable"))));
    assert_eq!(mind.at("2026-03-02T12:00").notices(), ["3 sensors have gone silent together: A, B, C."]);
}

/// Five days of a freezer, which thaws on the last from 10:00. A bedroom's window is open from 9:50 that day.
fn thawed(door_is_ajar: bool) -> Mind {
    let (mind, mut rows) = (Mind::new().at("2026-03-06T15:00"), Vec::new());
    for step in 0..4 * 72 + 45 {
        let (time, since) =
            (format!("2026-03-0{}T{:02}:{:02}", 2 + step / 72, step % 72 / 3, step % 3 * 20), step - (4 * 72 + 30));
        let binary = |is_on: bool| json!(if is_on { "on" } else { "off" });
        let states = [
            (
                "sensor.freezer_temperature",
                "temperature",
                json!(-18.0 + f64::from(step % 5) / 10.0 + f64::from(since.max(0))),
            ),
            ("binary_sensor.freezer_door", "door", binary(step % 24 == 0 || door_is_ajar && since >= 0)),
            ("binary_sensor.bedroom_window", "window", binary(step % 72 == 24 || since >= -1)),
        ];
        let row = |(entity, class, state)| json!({"entity": entity, "class": class, "unit": (class == "temperature").then_some("°C"), "state": state, "time": time});
        rows.extend(states.map(row));
    }
    mind.pipe(&["observe", "-"], &json!(rows).to_string()).success();
    mind
}

#[test]
fn a_why_names_what_was_unusual_first_and_connected_or_says_that_nothing_was() {
    const WHY: &str = "Why is the freezer so warm?";
    let model = thinker(json!({"how": "Warm air gets in."}));
    let mind = thawed(true).with(&model);
    let answer = mind.ask(WHY);
    assert_has(text(&answer["answer"]), "A possible cause is “Freezer door was open for 5 h, where 20 min is usual”");
    assert_has(text(&mind.expansion_of(&answer)["notes"]), "Bedroom window");
    assert_lacks(&model.last_prompt().whole(), "Bedroom");
    let seed = items(&mind.json(&["question", "list"]))[0]["id"].clone();
    mind.json(&["question", "dismiss", text(&seed)]);
    mind.ask_with(&["--think", WHY]);
    assert_eq!(mind.json(&["question", "list"]), json!([]));
    mind.replays();

    let answer = thawed(false).with(&model).ask(WHY);
    assert!(text(&answer["answer"]).ends_with("is usual.\n\nNothing on record points to a cause."), "{answer}");
}
