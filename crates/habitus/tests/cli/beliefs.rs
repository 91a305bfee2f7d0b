//! Evidence, contradictions, hypotheses, and the questions that they raise.

use crate::harness::{Mind, assert_has, items, text};
use crate::model::Model;
use crate::rules::{COUNTS, tickets};
use serde_json::json;

#[test]
fn a_sensors_change_supersedes_and_a_second_source_adds_more_than_a_repeat() {
    let mind = Mind::new();
    let confidence_after = |time: &str, source| {
        mind.at(time).observe(source, "The shed door is locked");
        mind.json(&["belief", "show", "1"])["confidence"].as_f64().unwrap()
    };
    let [first, repeated, backed] =
        [("2026-03-02T08:00", "lock"), ("2026-03-02T08:20", "lock"), ("2026-03-02T08:40", "camera")]
            .map(|(time, source)| confidence_after(time, source));
    assert!(first < repeated && repeated - first < backed - repeated, "{first} {repeated} {backed}");
    mind.at("2026-03-02T08:45").observe("lock", "Shed door unlocked");
    assert_eq!((mind.beliefs(), mind.json(&["inbox"])), (vec!["Shed door unlocked".to_owned()], json!([])));
}

#[test]
fn a_contradiction_reaches_the_model_as_one_and_only_the_owner_retires_a_side() {
    let [drawer, car] = ["The spare key is in the drawer.", "The spare key is in the car."];
    let denial = "The spare key is not in the drawer.";
    let endings: [(&[&str], &[&str]); 7] = [
        (&["question", "answer", "1", "the drawer"], &[drawer]),
        (&["question", "answer", "1", "The spare key is in my coat."], &["The spare key is in my coat."]),
        (&["question", "answer", "1", denial], &[car, denial]),
        (&["question", "answer", "1", "neither"], &[]),
        (&["question", "answer", "1", "both"], &[drawer, car]),
        (&["remember", "--source", "Anna", car], &[drawer, car]),
        (&["remember", "The spare key is in my coat."], &[drawer, car, "The spare key is in my coat."]),
    ];
    for (ending, believed) in endings {
        let model = Model::saying("OK");
        let mind = Mind::new().with(&model);
        mind.json(&["remember", "--source", "Anna", "The spare key is in the drawer."]);
        mind.json(&["remember", "--source", "Tom", "The spare key is in the car."]);
        assert_eq!(mind.json(&["inbox"])[0]["about"], "contradiction");
        mind.ask("Where is the spare key?");
        assert_eq!(model.last_prompt().last().matches("disputed").count(), 2);
        mind.run(&["question", "answer", "1", "perhaps"]).fails_with("names neither side");
        mind.json(ending);
        assert_eq!(mind.beliefs(), believed);
        assert!(items(&mind.json(&["belief", "list"])).iter().all(|belief| belief["status"] != "contested"));
        assert_eq!(mind.json(&["inbox"]), json!([]));
        mind.replays();
    }
}

#[test]
fn a_sensor_retires_only_its_own_reading_of_the_same_quantity() {
    let mind = Mind::new();
    mind.at("2026-03-02T08:00").remember("The gate is locked.");
    let reports = [
        ("10", "lock", "The gate is locked"),
        ("12", "lock", "The gate is unlocked"),
        ("14", "camera", "The gate is locked now"),
        ("16", "porch", "Parcel 12 delivered"),
        ("18", "porch", "Parcel 34 delivered"),
        ("20", "lock", "Gate locked"),
    ];
    for (hour, source, report) in reports {
        mind.at(&format!("2026-03-02T{hour}:00")).observe(source, report);
    }
    let kept = ["The gate is locked.", "The gate is locked now", "Parcel 12 delivered", "Parcel 34 delivered"];
    assert_eq!(mind.beliefs(), kept);
    mind.replays();
}

#[test]
fn a_settled_question_stays_settled_while_a_stuck_sensor_repeats_itself() {
    let mind = Mind::new();
    let at = |minute: u8| mind.at(&format!("2026-03-02T08:{minute:02}"));
    at(0).observe("contact", "The garage is closed");
    at(1).observe("camera", "The garage is open");
    at(2).json(&["question", "answer", "1", "camera"]);
    at(30).observe("contact", "The garage is closed");
    assert_eq!((at(31).json(&["inbox"]), at(31).beliefs()), (json!([]), vec!["The garage is open".to_owned()]));
    at(40).observe("camera", "The garage is closed");
    assert_eq!(at(41).beliefs(), ["The garage is closed"]);
}

#[test]
fn two_thermometers_disagree_only_when_far_apart() {
    let mind = Mind::new();
    mind.observe("one", "Hall temperature is 20.1 °C");
    mind.observe("two", "Hall temperature is 20.6 °C");
    assert_eq!(mind.json(&["inbox"]), json!([]));
    mind.observe("two", "Hall temperature is 31 °C");
    assert_has(&mind.texts(&["inbox"])[0], "Which is right?");
}

#[test]
fn a_contradiction_left_open_is_warned_of_once_and_can_become_a_goal() {
    let mind = Mind::new().at("2026-03-02T08:00");
    mind.observe("sensor", "The garage is closed");
    mind.observe("camera", "The garage is open");
    for time in ["2026-03-03T08:00", "2026-03-04T09:00", "2026-03-06T09:00"] {
        mind.at(time).json(&["mind", "cycle"]);
    }
    assert_eq!(
        mind.events("metacognition").iter().map(|warning| &warning["at"]).collect::<Vec<_>>(),
        ["2026-03-04T09:00:00+00:00"]
    );
    mind.json(&["question", "pursue", "1"]);
    mind.json(&["question", "answer", "1", "2"]);
    assert_eq!(mind.json(&["goal", "list", "--all"])[0]["status"], "done");
}

#[test]
fn a_doubtful_source_is_asked_about_raises_no_alarm_and_a_jump_in_confidence_is_noted() {
    let mind = Mind::new().configured("[trust]\nRumour = 0.1\nmeter = 1.0");
    mind.observe("rumour", "The cellar is wet");
    assert_has(&mind.texts(&["inbox"])[0], "Only rumour says so");
    mind.observe("meter", "The cellar is wet");
    assert_has(text(&mind.events("metacognition")[0]["summary"]), "jumped from 0.55 to 0.90");
    assert_eq!(mind.json(&["inbox"]), json!([]));
    mind.observe("rumour", "Fire in the kitchen");
    assert_eq!(mind.notices(), [""; 0]);
}

#[test]
fn a_hypothesis_has_to_beat_chance_is_recalled_only_once_strong_and_falls_with_its_predictions() {
    let rang = |mind: &Mind, times: &[&str]| {
        for time in times {
            mind.at(&format!("2026-03-{time}:00")).observe("bell", "The doorbell rang");
            mind.at(&format!("2026-03-{time}:10")).observe("camera", "The dog barked");
        }
    };
    let hypotheses = |mind: &Mind| {
        let all = mind.at("2026-03-20T08:00").json(&["belief", "list", "--all"]);
        Vec::from_iter(
            items(&all).iter().filter(|own| own["kind"] == "hypothesis").map(|own| text(&own["status"]).to_owned()),
        )
    };
    let is_heard_of = |mind: &Mind| {
        [mind.texts(&["recall", "doorbell dog"]), mind.texts(&["inbox"])].map(|all| all.concat().contains("may lead"))
    };
    let routine = Mind::new();
    rang(&routine, &["01T08", "02T08", "03T08", "04T08", "05T08", "06T08", "07T08"]);
    assert_eq!(hypotheses(&routine), [""; 0]);

    let mind = Mind::new();
    rang(&mind, &["01T08", "03T13", "05T18"]);
    assert_eq!(hypotheses(&mind), [""; 0]);
    rang(&mind, &["07T22"]);
    assert_eq!((hypotheses(&mind), is_heard_of(&mind)), (vec!["hypothesis".to_owned()], [false; 2]));
    rang(&mind, &["09T03", "11T15"]);
    assert_eq!((hypotheses(&mind), is_heard_of(&mind)), (vec!["likely".to_owned()], [true; 2]));
    for day in 12..=14 {
        mind.at(&format!("2026-03-{day}T08:00")).observe("bell", "The doorbell rang");
        mind.at(&format!("2026-03-{day}T12:00")).json(&["mind", "cycle"]);
    }
    assert_eq!((hypotheses(&mind), is_heard_of(&mind)), (vec!["rejected".to_owned()], [false; 2]));
    assert_eq!(mind.json(&["mind", "show"])["self"]["predictions_scored"], 5);
}

#[test]
fn two_thermometers_that_were_asked_about_once_are_not_asked_about_at_each_reading() {
    let mind = Mind::new();
    mind.observe("one", "Hall temperature is 20.1 °C");
    mind.observe("two", "Hall temperature is 31 °C");
    mind.json(&["question", "answer", "1", "1"]);
    mind.observe("one", "Hall temperature is 20.3 °C");
    mind.observe("two", "Hall temperature is 31.5 °C");
    assert_eq!(mind.json(&["question", "list"]), json!([]));
}

#[test]
fn curiosity_asks_for_the_example_that_a_candidate_lacks_and_the_answer_settles_it() {
    let mind = Mind::taught(&tickets(&COUNTS[..8]));
    mind.declines(&["What do 14 tickets cost?"]);
    let question = || mind.json(&["inbox"])[0]["question"].clone();
    assert_has(text(&question()["text"]), "needs 2 more examples");
    mind.json(&["question", "answer", text(&question()["id"]), "yes"]);
    let last = question();
    assert_eq!(last["text"], "Is “$241” the right answer to “What do 14 tickets cost?”? That would settle method 1.");
    mind.run(&["question", "answer", text(&last["id"]), "no"]).fails_with("then what is right?");
    mind.json(&["question", "answer", text(&last["id"]), "yes"]);
    mind.answers(&tickets(&[16]));
    assert_eq!(mind.json(&["question", "list"]), json!([]));
    mind.replays();
}

#[test]
fn another_answer_to_a_methods_question_is_taught_and_does_not_settle_it() {
    let mind = Mind::taught(&tickets(&COUNTS[..9]));
    let question = mind.json(&["question", "list"])[0].clone();
    mind.json(&["question", "answer", text(&question["id"]), "$1"]);
    mind.answers(&[(text(&question["text"]).split(['“', '”']).nth(3).unwrap(), "$1")]);
    assert_ne!(mind.method()["stage"], "active");
}
