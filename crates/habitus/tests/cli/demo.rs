//! `demo`

use crate::harness::{Mind, assert_has, assert_lacks};

#[test]
fn both_jobs_are_taken_over_a_look_alike_is_not_and_the_owners_home_and_keys_have_no_part() {
    let mind = Mind::new().configured("this is no configuration");
    let output =
        mind.command(&["demo"]).env("HABITUS_API_KEY", "a-key").env("HABITUS_LEARNING_MODE", "off").output().unwrap();
    let shown = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success(), "{shown}{}", String::from_utf8_lossy(&output.stderr));
    assert_has(&shown, "The model is scripted");
    assert_lacks(&shown, "not taken over");
    assert_has(&shown, "17.25 kg?\n    → $24.20\n    Method ");
    assert_has(&shown, "17.25 lb?\n    → $12.89\n    The model answered because ");
    assert!(!mind.store_path().exists());
}

#[test]
fn its_log_is_one_that_assess_reads_and_replaces_no_file() {
    let mind = Mind::new();
    mind.run(&["demo", "--write-log", "calls.jsonl"]).success();
    let log = std::fs::read_to_string(mind.path("calls.jsonl")).unwrap();
    let start = mind.write("start.jsonl", Vec::from_iter(log.lines().take(1200)).join("\n"));
    mind.run(&["demo", "--write-log", start]).fails_with("cannot write start.jsonl");
    let report = mind.json(&["assess", start]);
    assert_eq!([&report["requests"], &report["unusable"]], [1200, 0]);
    // The few tickets that repeat could be proven sooner, and are not what holds the job back.
    assert_has(report["ceilings"][1]["contexts"][0]["cause"].as_str().unwrap(), "one of 5 labels");
}
