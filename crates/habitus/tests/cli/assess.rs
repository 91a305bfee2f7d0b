//! `assess`: what a log of past calls would have saved.

use crate::harness::{Mind, assert_has, items};
use serde_json::{Value, json};

/// Call `at` of a shop whose fee rises from $3 to $9 after call 300.
fn call(at: i64) -> Value {
    let count = 2 + at * 389 % 997;
    let request =
        json!({"model": "m", "messages": [{"role": "user", "content": format!("What do {count} tickets cost?")}]});
    let message = json!({"role": "assistant", "content": format!("${}", 17 * count + if at < 300 { 3 } else { 9 })});
    let usage = json!({"prompt_tokens": 100, "completion_tokens": 10});
    let response = json!({"choices": [{"message": message, "finish_reason": "stop"}], "usage": usage});
    json!({"timestamp": 1_800_000_000 + at, "latency_ms": 500, "request": request, "response": response})
}

fn assessed(mind: &Mind, calls: impl Iterator<Item = Value>) -> Value {
    mind.json(&["assess", mind.write("log.jsonl", calls.map(|call| format!("{call}\n")).collect::<String>())])
}

#[test]
fn a_higher_ceiling_saves_more_and_no_mind_is_touched() {
    let mind = Mind::new();
    let report = assessed(&mind, (0..300).map(call));
    let saved = |ceiling: &Value| ceiling["savings"]["without_model"].as_i64().unwrap();
    let saved: Vec<i64> = items(&report["ceilings"]).iter().map(saved).collect();
    // The ceilings need 385, 192 and 76 clean checks.
    assert!(saved[0] == 0 && (55..=100).contains(&saved[1]) && (165..=210).contains(&saved[2]), "{saved:?}");
    let usual = &report["ceilings"][1];
    assert!(
        usual["is_estimate"] == false
            && report["ceilings"][2]["is_estimate"] == true
            && usual["last_fifth"].as_f64() > Some(0.8)
    );
    let calls = usual["savings"]["calls_saved"].as_i64().unwrap();
    assert_eq!([&usual["wrong"], &usual["savings"]["tokens_saved"]], [0, 110 * calls]);
    assert_eq!(usual["savings"]["seconds_saved"], calls as f64 / 2.0);
    assert!(!mind.store_path().exists());
    assert_has(&mind.run(&["assess", "log.jsonl"]).success(), "At a ceiling of 5%");
}

#[test]
fn calls_are_taken_in_time_order_and_wrong_answers_are_owned_up_to() {
    let report = assessed(&Mind::new(), (0..320).rev().map(call));
    // An audit may find the new fee before the last of its 20 calls.
    assert!((1..=20).contains(&report["ceilings"][1]["wrong"].as_i64().unwrap()), "{report:#}");
}

#[test]
fn failed_calls_count_as_requests_and_a_bad_line_is_named() {
    let mind = Mind::new();
    let failed = json!({"request": call(0)["request"], "response": {"error": {"message": "overloaded"}}});
    let report = assessed(&mind, (0..5).map(call).chain([failed]));
    assert_eq!([&report["requests"], &report["unusable"]], [6, 1]);
    mind.run(&["assess", mind.write("log.jsonl", format!("{}\n{{\"request\": \n", call(0)))]).fails_with("log.jsonl");
}

#[test]
fn the_report_stands_alone_quotes_the_differences_as_text_and_replaces_only_a_report() {
    let mind = Mind::new();
    let calls = (0..320).map(|at| format!("{}\n", call(at)).replace("What do", "<b>&</b> What do"));
    let log = mind.write("log.jsonl", calls.collect::<String>());
    mind.run(&["assess", log, "--html", log]).fails_with("is no report");
    mind.run(&["assess", log, "--html", "absent/report.html"]).fails_with("cannot write");
    mind.run(&["assess", mind.write("one.jsonl", call(0).to_string()), "--html", "report.html"]).success();
    assert_has(&std::fs::read_to_string(mind.path("report.html")).unwrap(), "No prices were given");

    let report =
        mind.json(&["assess", log, "--html", "report.html", "--input-price", "1000", "--output-price", "10000"]);
    let page = std::fs::read_to_string(mind.path("report.html")).unwrap();
    let played = items(&report["ceilings"]).iter().find(|own| own["is_estimate"] == false).unwrap();
    let (saved, wrong) = (played["savings"]["calls_saved"].as_f64().unwrap(), played["wrong"].as_u64().unwrap());
    assert_has(&page, &format!("cost 64.00, and habitus would have saved {:.2} of that", saved * 0.2));
    assert!(wrong > 0 && page.matches("&lt;b&gt;&amp;&lt;&#x2f;b&gt; What do").count() as u64 >= wrong, "{page}");
    assert!(!["<b>", "<script", "src=", "href=", "`habitus"].iter().any(|part| page.contains(part)), "{page}");
}
