//! The week in `examples/week`, through the real binary.

use crate::harness::{Mind, Run, assert_has, items, text};
use serde_json::Value;
use std::path::Path;
use std::process::Command;

#[test]
fn a_week_in_a_household() {
    let mind = Mind::new().at("2026-03-08T11:00");
    let folder = Path::new(env!("CARGO_BIN_EXE_habitus")).parent().unwrap().display();
    let mut script = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/week/week.sh"));
    script.arg(mind.path("")).env("TZ", "UTC").env("PATH", format!("{folder}:{}", std::env::var("PATH").unwrap()));
    let shown = Run::from(script.output().unwrap()).success();
    let on = |day: &str, name: &str| -> Vec<Value> {
        mind.events(name).into_iter().filter(|event| text(&event["at"]).starts_with(day)).collect()
    };
    let told = |words: &str| mind.notices().iter().filter(|notice| notice.contains(words)).count();

    // The alarm wins over 200 readings, and none of those takes a place.
    let is_seen = |step: &Value| step["subject"]["observation"].is_number();
    let offered: Vec<Value> = on("2026-03-03", "thought_candidate").into_iter().filter(is_seen).collect();
    let selected: Vec<Value> = on("2026-03-03", "thought_selected").into_iter().filter(is_seen).collect();
    let alarm = offered.iter().find(|step| text(&step["summary"]).starts_with("Freezer alarm")).unwrap();
    assert_eq!(
        (offered.len(), selected.len(), &on("2026-03-03", "thought_selected")[0]["subject"]),
        (201, 1, &alarm["subject"])
    );
    assert_eq!(told("Polar Repairs"), 1);

    // The door and the cold hall become a hypothesis, whose prediction comes true.
    let beliefs = mind.json(&["belief", "list"]);
    let hypotheses: Vec<&Value> = items(&beliefs).iter().filter(|belief| belief["kind"] == "hypothesis").collect();
    assert_eq!(
        hypotheses.iter().map(|own| &own["text"]).collect::<Vec<_>>(),
        ["“The back door is open” may lead to “The hall is cold”."]
    );
    assert_eq!(on("2026-03-04", "prediction_scored")[0]["came_true"], true);
    assert_has(shown.split("recall Why is the hall so chilly?").nth(1).unwrap(), "may lead to");

    assert_eq!([told("has stalled"), told("Two sources disagree"), told("A loop")], [1, 1, 1]);
    assert!(
        mind.beliefs().contains(&"The garage is open".to_owned())
            && !mind.beliefs().contains(&"The garage is closed".to_owned())
    );
    assert_eq!(on("2026-03-07", "thought_suppressed").len(), 2);

    // The note is written at once, and the tool is called only the next day, when the owner approves.
    let states = |day| {
        on(day, "action_changed")
            .iter()
            .map(|step| format!("{} {}", text(&step["action"]), text(&step["state"])))
            .collect::<Vec<_>>()
    };
    assert_eq!(states("2026-03-03"), ["1 ready", "2 waiting", "1 running", "1 done"]);
    assert_eq!(states("2026-03-04"), ["2 ready", "2 running", "2 done"]);
    assert_eq!(mind.sibling("errands").beliefs(), ["The freezer needs a repair visit."]);
    assert_eq!(mind.files_with("Check what has thawed").iter().filter(|file| file.ends_with("1.md")).count(), 1);
    mind.replays();
}
