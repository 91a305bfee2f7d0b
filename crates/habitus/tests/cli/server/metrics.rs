//! `/metrics`: the server's counts, and a mind's savings and errors.

use super::harness::{CHAT, Server, chat, eventually, under, with};
use crate::harness::{Mind, assert_has, assert_lacks, row};
use crate::model::{Model, Reply};
use crate::rules::tickets_of_any_number;
use serde_json::json;

/// The values of a metric's series that have all of these labels.
fn series(page: &str, name: &str, labels: &[&str]) -> Vec<f64> {
    let own = page.lines().filter_map(|line| line.strip_prefix(&format!("habitus_{name}{{")));
    let own = own.filter(|rest| labels.iter().all(|label| rest.contains(label)));
    own.map(|rest| rest.rsplit(' ').next().unwrap().parse().unwrap()).collect()
}

fn sum(page: &str, name: &str, labels: &[&str]) -> f64 {
    series(page, name, labels).iter().sum()
}

fn scrape(server: &Server) -> String {
    server.get("/metrics").body
}

#[test]
fn savings_and_errors_are_those_of_the_reports() {
    let model = Model::saying("No idea.");
    let settings = "[prices]\nscripted = { input = 1000, output = 10000 }\n[learning]\nspot_checks_per_hour = 0";
    let mind = Mind::taught(&tickets_of_any_number()).configured(settings).with(&model);
    let server = mind.serve();
    let answers = [14, 15, 16].map(|count| server.ask(&format!("What do {count} tickets cost?")));
    assert!(answers.iter().all(|answer| answer.needed_no_model()));
    server.post(CHAT, &under("Speak as a heron would", "Who wrote Emma?")).content();
    server.post(CHAT, &with(chat("Two jokes, please"), json!({"n": 2}))).content();
    for (answer, right) in answers.iter().zip([true, false]) {
        server.post("/v1/mind/feedback", &json!({"id": answer.header("x-habitus-id"), "right": right})).json();
    }
    mind.alter(
        "INSERT OR REPLACE INTO spot_checks (request, method, reply, agreed, is_reviewed)
        SELECT id, method, text, 1, 1 FROM requests WHERE method IS NOT NULL",
    );
    mind.json(&["context", "max-error", "1", "0.05"]);

    let (page, overview) = (scrape(&server), server.get("/v1/mind/overview").json());
    let (savings, errors) = (&overview["savings"], &overview["errors"]);
    let (feedback, by_model, scripted) = ("by=\"feedback\"", "by=\"model\"", "model=\"scripted\"");
    for (name, labels, reported) in [
        ("context_requests", &[][..], &savings["requests"]),
        ("context_local_answers", &[], &savings["without_model"]),
        ("saved_calls", &[scripted], &savings["calls_saved"]),
        ("saved_tokens", &[scripted], &savings["tokens_saved"]),
        ("saved_money", &[scripted], &savings["money_saved"]),
        ("checks", &[feedback, scripted], &errors["without_model"]["checked"]),
        ("failed_checks", &[feedback], &errors["without_model"]["wrong"]),
        ("checks", &[by_model, scripted], &errors["spot_checks"]["checked"]),
    ] {
        let reported = reported.as_f64().unwrap();
        assert!(reported > 0.0 && (sum(&page, name, labels) - reported).abs() < 1e-9, "{name} is {reported}: {page}");
    }
    let spent = ["calls", "tokens", "money"].map(|name| sum(&page, &format!("spent_{name}"), &["purpose=\"answer\""]));
    assert_eq!(spent, [1.0, 110.0, 0.2]);
    assert_eq!([feedback, by_model].map(|by| series(&page, "error_ratio", &[by])), [[0.5], [0.0]]);
    assert_eq!(["\"1\"", "\"2\""].map(|context| series(&page, "error_ceiling", &[context])), [[0.05], [0.02]]);
    assert_has(&page, "habitus_response_seconds_bucket{le=\"+Inf\",path=\"guided\"} 2\n");
    assert_has(&page, "habitus_http_responses_total{status=\"200\"} 7\n");
    assert_lacks(&page, "heron");
}

#[test]
fn the_minds_figures_need_a_scope_and_are_of_the_keys_own_mind() {
    let keys = "[[keys]]\nkey = 'shop'\n[[keys]]\nkey = 'watch'\nscopes = ['metrics']\n\
        [[keys]]\nkey = 'next'\nmind = 'other'\nscopes = ['owner']";
    let mind = Mind::taught(&[row("Colour of grass?", "green")]).configured(keys);
    mind.ask("Colour of grass?");
    let server = mind.serve();
    let get = |key: &str, path: &str| server.send("GET", path, &[("authorization", &format!("Bearer {key}"))], "");
    let pages = ["shop", "watch", "next"].map(|key| get(key, "/metrics").body);
    assert!(pages.iter().all(|page| page.contains("habitus_queue_depth 0\n") && page.ends_with("# EOF\n")));
    assert_eq!(pages.each_ref().map(|page| page.contains("habitus_mind_up 1")), [false, true, true]);
    assert_eq!(pages.each_ref().map(|page| sum(page, "context_local_answers", &[])), [0.0, 1.0, 0.0]);
    assert_eq!(get("watch", "/v1/mind/overview").status, 403);

    mind.alter("ALTER TABLE past_traffic RENAME TO lost");
    let page = get("watch", "/metrics").body;
    assert!(page.contains("habitus_mind_up 0") && page.contains("habitus_requests_total"), "{page}");
}

#[test]
fn thousands_of_contexts_and_models_make_few_series_and_lose_nothing() {
    let mind = Mind::taught(&[row("Colour of grass?", "green")]);
    let server = mind.serve();
    mind.alter(
        "WITH RECURSIVE counted (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counted WHERE n < 3000)
            INSERT INTO past_traffic SELECT n, 'procedure', n, 0, 0, 0, 0 FROM counted;
        INSERT INTO past_spending SELECT 0, context, 'm' || context, requests, 0, 0, 0 FROM past_traffic;
        INSERT INTO past_spending VALUES (0, 3000, 'ask \"Philippa\"', 1000000, 0, 0, 0)",
    );
    let page = scrape(&server);
    let (requests, saved) = (series(&page, "context_requests", &[]), series(&page, "saved_calls", &[]));
    assert_eq!((requests.len(), requests.iter().sum::<f64>()), (101, 4_501_500.0));
    assert_eq!((saved.len(), saved.iter().sum::<f64>()), (202, 5_501_500.0));
    assert_eq!(series(&page, "saved_calls", &["context=\"3000\",model=\"m3000\""]), [3_000.0]);
    assert_lacks(&page, "Philippa");
}

#[test]
fn an_estimate_of_tokens_counts_the_tools() {
    let uncounted = json!({"choices": [{"message": {"content": "Hello."}, "finish_reason": "stop"}]});
    let model = Model::replying([Reply::Exactly(200, uncounted.to_string())]);
    let server = Mind::new().with(&model).serve();
    let tools = json!([{"type": "function", "function": {"name": "look", "description": "It looks. ".repeat(2_000)}}]);
    server.post(CHAT, &with(chat("Hi"), json!({"tools": tools}))).content();
    eventually("the call is counted", || sum(&scrape(&server), "spent_tokens", &[]) > 0.0);
    assert!(sum(&scrape(&server), "spent_tokens", &[]) > 5_000.0);
}
