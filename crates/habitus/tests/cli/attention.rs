//! What wins a place in the workspace, and the warnings that the mind gives about itself.

use crate::harness::{Mind, assert_has, items, text};
use crate::model::{Model, Reply};
use crate::support_desk::messages;
use serde_json::json;

#[test]
fn seven_thoughts_win_a_place_and_every_alarm_is_told() {
    let mind = Mind::new();
    let lines = |form: &str| {
        "abcdefghij"
            .chars()
            .map(|zone| format!("{}\n", form.replace('#', &format!("wing {zone}x"))))
            .collect::<String>()
    };
    let noticed = |lines: &str| {
        serde_json::from_str::<serde_json::Value>(&mind.pipe(&["observe", "--json", "-"], lines).success()).unwrap()["noticed"].clone()
    };
    assert_eq!(items(&noticed(&lines("The door of # is closed"))).len(), 7);
    noticed(&lines("Smoke in #"));
    assert_eq!((mind.notices().len(), items(&mind.json(&["mind", "show"])["workspace"]).len()), (10, 7));
}

#[test]
fn an_alarm_raises_the_weight_of_urgency_until_it_fades_or_is_reset() {
    let urgency = |mind: &Mind| mind.json(&["mind", "show"])["weights"]["urgency"].as_f64().unwrap();
    let unmoved = Mind::new();
    unmoved.observe("freezer", "Freezer alarm");
    assert_eq!(urgency(&unmoved), 1.2);
    let mind = Mind::new().at("2026-03-02T08:00").configured("[attention]\naffect = true");
    mind.observe("freezer", "Freezer alarm");
    mind.observe("bell", "The doorbell rang");
    assert_eq!(
        mind.events("workspace_broadcast").iter().map(|step| &step["weights"]["urgency"]).collect::<Vec<_>>(),
        [1.2, 1.34]
    );
    assert_eq!([urgency(&mind), urgency(&mind.at("2026-03-02T09:00"))], [1.34, 1.27]);
    mind.json(&["mind", "reset", "motivation"]);
    mind.json(&["mind", "weight", "urgency", "3"]);
    assert_eq!([urgency(&mind), urgency(&mind.sibling("other"))], [3.0, 1.2]);
}

#[test]
fn a_focused_mind_admits_its_context_alarms_and_what_is_pinned() {
    let mind = Mind::new().at("2026-03-02T08:00");
    mind.json(&["mind", "focus", "the heating"]);
    let is_noticed = |mind: &Mind, sight: &[&str]| mind.json(&[&["observe"], sight].concat())["noticed"] != json!([]);
    let sights: [&[&str]; 4] =
        [&["The gate is open"], &["The heating is on"], &["Smoke in the hall"], &["--pin", "The postman came"]];
    assert_eq!(sights.map(|sight| is_noticed(&mind, sight)), [false, true, true, true]);
    assert!(is_noticed(&mind.at("2026-03-02T09:30"), &["The window is open"]));
    mind.at("2026-03-02T12:00").json(&["inbox"]);
    assert_eq!(
        mind.events("mode_changed").iter().map(|step| &step["to"]).collect::<Vec<_>>(),
        ["focused", "awake", "idle"]
    );
}

#[test]
fn a_loop_is_suppressed_for_an_hour_and_another_alarm_still_gets_through() {
    let mind = Mind::new();
    let at = |minute: u32| mind.at(&format!("2026-03-02T{:02}:{:02}", 8 + minute / 60, minute % 60));
    let is_noticed = |minute| at(minute).observe("freezer", "Freezer alarm")["noticed"] != json!([]);
    assert_eq!([0, 1, 2, 3, 4, 5, 30, 70].map(is_noticed), [true, true, true, true, true, false, false, true]);
    at(31).observe("hall", "Smoke in the hall");
    assert_eq!(
        items(&at(71).json(&["notifications"])).iter().map(|own| &own["kind"]).collect::<Vec<_>>(),
        ["alarm", "warning", "alarm", "alarm"]
    );
}

#[test]
fn a_model_that_keeps_failing_is_warned_of_once() {
    let mind = Mind::new().with(&Model::new(|_| Reply::Error(503)));
    let warns =
        |_| mind.run(&["ask", "Plural of cactus?"]).stderr.contains("notice: The model's failures are climbing");
    assert_eq!([(); 5].map(warns), [false, false, true, false, false]);
    mind.replays();
}

#[test]
fn a_method_whose_errors_climb_is_warned_of() {
    let mind = Mind::new().configured("[learning]\nmax_error = 0.2");
    mind.teach(&messages(0..120));
    let answers = mind.ask_all(&messages(120..132).into_iter().map(|(input, _)| input).collect::<Vec<_>>());
    let by_the_method: Vec<_> = answers.iter().filter(|answer| answer["method"].is_string()).take(3).collect();
    for answer in &by_the_method {
        assert_eq!(mind.notices(), [""; 0]);
        mind.reject(answer);
    }
    assert_has(
        &mind.notices()[0],
        &format!("Method {}'s errors are climbing: 3 of", text(&by_the_method[0]["method"])),
    );
}

#[test]
fn words_that_come_again_as_urgent_raise_one_alarm() {
    let mind = Mind::new().at("2026-03-02T08:00");
    for urgent in ["false", "\"True\"", "1"] {
        mind.pipe(&["observe", "-"], &format!(r#"{{"text": "The pump hums", "urgent": {urgent}}}"#)).success();
        assert_eq!(mind.notices().len(), usize::from(urgent != "false"));
    }
}

#[test]
fn a_sensor_is_in_one_condition_at_a_time() {
    let mind = Mind::new();
    for reading in ["Freezer is Problem", "Freezer is OK", "Washer is Spinning", "Washer is rinsing"] {
        mind.observe("hub", reading);
    }
    let mut readings = mind.beliefs();
    readings.retain(|belief| !belief.contains("may lead"));
    assert_eq!(readings, ["Freezer is OK", "Washer is rinsing"]);
}

#[test]
fn a_calm_word_about_something_else_is_no_all_clear_and_an_alarm_quotes_linked_facts_with_their_dates() {
    let mind = Mind::new().at("2026-03-09T08:00");
    mind.json(&["remember", "--at", "2026-03-01", "The freezer power switch is in the cellar."]);
    mind.json(&["remember", "--at", "2026-03-02", "--source", "Tom", "The sump pump is under the stairs."]);
    mind.json(&["remember", "--at", "2026-03-05", "The freezer power switch is in the garage."]);
    for report in
        ["Freezer alarm: power is off", "Leak alarm: sump pump stopped", "Smoke alarm is off", "Alarme : four éteint"]
    {
        mind.observe("hub", report);
    }
    let alarms = mind.notices();
    assert_eq!(alarms.len(), 3, "{alarms:#?}");
    assert_has(
        &alarms[0],
        "You said on 2026-03-01: “The freezer power switch is in the cellar.” You said on 2026-03-05: “The freezer power switch is in the garage.”",
    );
    assert_has(&alarms[1], "Tom said on 2026-03-02: “The sump pump");
}
