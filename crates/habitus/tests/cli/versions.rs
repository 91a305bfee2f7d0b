//! Versions of methods, and the guards of edited and imported code.

use crate::harness::{Mind, assert_has, items, row, text};
use crate::model::{Model, say};
use crate::rules::{COUNTS, gcds, km_to_miles, tickets, tickets_at};
use serde_json::{Value, json};

const UNSEEN: &str = "What do 14 tickets cost?";
const DEARER: &str = "def solve(n):\n    return 19 * n + 3\n";

impl Mind {
    #[track_caller]
    pub fn restore(&self, version: &[&str]) -> Value {
        self.json(&[&["method", "restore", &self.method_id()], version].concat())
    }

    /// What took the place of each version.
    #[track_caller]
    pub fn changes(&self) -> Value {
        let versions = self.json(&["method", "versions", &self.method_id()]);
        items(&versions).iter().map(|version| version["replaced_by"].clone()).collect()
    }
}

#[test]
fn an_edit_keeps_the_guards_and_undoing_it_restores_the_method_whole() {
    let mind = Mind::taught(&km_to_miles());
    let requests = [33, 471, 1_900, 3_777, 4_999, 9_000, 250_000].map(|km| format!("Change {km} km into miles"));
    let given = || mind.ask_all(&requests).iter().map(|answer| answer["answer"].clone()).collect::<Vec<_>>();
    let (before, export, answers) = (mind.method(), mind.json(&["method", "export", &mind.method_id()]), given());
    assert!(answers[0].is_string() && answers[5].is_null(), "{answers:?}");
    mind.run(&["method", "restore", &mind.method_id()]).fails_with("no earlier version");

    assert_eq!(mind.edit(&format!("{}# Checked\n", text(&before["code"])))["stage"], "active");
    assert_eq!(given(), answers);
    assert_eq!(mind.edit("def solve(km):\n    return km / 1.609344\n")["stage"], "active");
    given().iter().zip(&answers).for_each(|(now, learned)| assert!(now.is_null() || learned.is_string(), "{now}"));

    mind.restore(&["1"]);
    assert_eq!(
        (mind.method(), mind.json(&["method", "export", &mind.method_id()]), given()),
        (before, export, answers)
    );
    assert_eq!(mind.changes(), json!(["edit", "edit", "restore", null]));
    assert_has(&mind.run(&["method", "versions", &mind.method_id()]).success(), "# Checked");
    mind.run(&["method", "restore", &mind.method_id(), "9"]).fails_with("no version 9");
    mind.run(&["method", "restore", &mind.method_id(), "4"]).fails_with("already");
    mind.replays();
}

#[test]
fn a_restored_method_gets_its_retired_examples_back_and_goes_on_learning() {
    let (old, new) = COUNTS.split_at(10);
    let mind = Mind::taught(&tickets(old));
    let before = mind.method();
    mind.edit(DEARER);
    mind.steer("approve");
    mind.restore(&[]);
    assert_eq!(mind.method(), before);
    mind.answers(&tickets(&[14, old[0]]));

    assert_eq!(mind.restore(&[])["stage"], "active");
    mind.answers(&tickets_at(19, &[14, old[0]]));
    mind.restore(&["1"]);
    mind.teach(&tickets_at(21, new));
    mind.answers(&tickets_at(21, &[14, old[0]]));
}

#[test]
fn a_version_has_its_approval() {
    let mind = Mind::taught(&tickets(&COUNTS[..7]));
    mind.steer("approve");
    assert_eq!(mind.edit("def solve(n):\n    return 3 + n * 17\n")["stage"], "candidate");
    assert_eq!(mind.restore(&[])["stage"], "active");
}

#[test]
fn an_edited_imitation_is_restored_as_one_and_has_no_twin() {
    let model = Model::new(|prompt| {
        let count = prompt.last().rsplit(' ').find_map(|word| word.parse::<i64>().ok());
        say(format!("${}", 17 * count.unwrap_or_default() + 3))
    });
    let mind = Mind::new();
    let ask = |counts: std::ops::Range<i64>| {
        let rows = tickets(&counts.collect::<Vec<_>>());
        mind.with(&model).ask_all(&rows.iter().map(|(request, _)| request).collect::<Vec<_>>());
        mind.json(&["dream"]);
    };
    ask(2..42);
    mind.steer("approve");
    let (id, before) = (mind.method_id(), mind.method());
    mind.edit("def solve(n):\n    return prise * n\n");
    mind.run(&["method", "approve", &id]).fails_with("its code failed");
    ask(42..62);
    mind.json(&["method", "restore", &id]);
    let after = mind.method();
    assert!(before["imitates"].is_string(), "{before}");
    ["imitates", "code", "stage", "examples"].iter().for_each(|field| assert_eq!(after[field], before[field]));
    mind.answers(&tickets(&[50]));
}

#[test]
fn an_example_that_the_edit_gets_right_widens_its_range() {
    let mind = Mind::taught(&tickets(&COUNTS));
    mind.edit("def solve(n):\n    return 17 * n + 3 if n < 500 else n\n");
    mind.declines(&["What do 700 tickets cost?"]);
    mind.teach(&[row("What do 900 tickets cost?", "$900")]);
    mind.answers(&[("What do 700 tickets cost?", "$700")]);
    mind.declines(&["What do 70000 tickets cost?"]);
}

#[test]
fn an_edit_that_brings_a_constant_gets_a_range() {
    let (mind, far) = (Mind::taught(&gcds()), "What is the GCD of 84000 and 126?");
    mind.answers(&[(far, "42")]);
    mind.edit("def solve(a, b):\n    return max(n for n in range(1, 40 + 7) if a % n == 0 and b % n == 0)\n");
    mind.declines(&[far]);
}

#[test]
fn an_import_gets_the_guards_that_its_file_lacks() {
    let zone = |zip: i64| row(format!("Zone of zip {zip}"), zip / 1_000);
    let rows: Vec<_> = COUNTS.iter().map(|n| zone(10_007 + 1_987 * n)).collect();
    let mind = Mind::taught(&rows);
    let mut export = mind.json(&["method", "export", &mind.method_id()]);
    let guards = export["guards"].to_string();
    assert_has(&guards, "\"digits\":5");
    export["guards"] = serde_json::from_str(&guards.replace("\"digits\":5", "\"digits\":null")).unwrap();
    let other = mind.sibling("other");
    other.pipe(&["method", "import", "-"], &export.to_string()).success();
    other.teach(&rows);
    other.answers(&[zone(55_123)]);
    other.declines(&["Zone of zip 551234", "Zone of zip 5512"]);
}

#[test]
fn an_import_over_a_method_is_a_version_of_it() {
    let mind = Mind::taught(&tickets(&COUNTS));
    let (before, mut export) = (mind.method(), mind.json(&["method", "export", &mind.method_id()]));
    mind.pipe(&["method", "import", "-"], &export.to_string()).success();
    assert_eq!((mind.method(), mind.changes()), (before.clone(), json!([null])));

    export["code"] = json!(["def solve(n):", "    return 3 + n * 17"]);
    assert_has(&mind.pipe(&["method", "import", "-"], &export.to_string()).success(), "This is version 2");
    assert_eq!((text(&mind.method()["origin"]), mind.changes()), ("imported", json!(["import", null])));
    mind.restore(&[]);
    assert_eq!(mind.method(), before);

    // Learning finds the examples' rule again beside an import that they contradict.
    let id = mind.method_id();
    export["code"] = DEARER.lines().collect();
    mind.pipe(&["method", "import", "-"], &export.to_string()).success();
    mind.answers(&[(UNSEEN, "$241")]);
    mind.json(&["method", "restore", &id]);
    assert_eq!(mind.method(), before);
}

#[test]
fn code_that_answers_nothing_cannot_be_approved() {
    let mind = Mind::taught(&tickets(&COUNTS[..10]));
    for (code, why) in [("return prise * n", "its code failed"), ("return [n, n]", "cannot answer")] {
        mind.edit(&format!("def solve(n):\n    {code}\n"));
        mind.run(&["method", "approve", &mind.method_id()]).fails_with(why);
        assert_ne!(mind.method()["stage"], "active");
    }
}

#[test]
fn a_version_goes_with_a_secret_that_it_holds() {
    let mind = Mind::taught(&tickets(&COUNTS[..10]));
    let fact = mind.remember("The boat is called Quillwort");
    mind.edit("def solve(n):\n    return 17 * n + 3  # The boat is called Quillwort\n");
    mind.restore(&[]);
    mind.json(&["forget", text(&fact["id"])]);
    assert_eq!(mind.changes(), json!(["edit", null]));
    assert!(!String::from_utf8_lossy(&std::fs::read(mind.store_path()).unwrap()).contains("Quillwort"));
}
