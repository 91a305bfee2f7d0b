//! OpenTelemetry: what a collector is sent, and what it never is.

use super::collector::{Collector, attributes};
use super::harness::{CHAT, Server, chat, eventually, with};
use crate::harness::{Mind, Run, assert_has, assert_lacks, row, text};
use crate::model::{Model, Reply, say};
use serde_json::{Value, json};
use std::collections::BTreeSet;

const TRACE: &str = "4bf92f3577b34da6a3ce929d0e0e4736";
const PARENT: &str = "00f067aa0ba902b7";
const KNOWN: &str = "Colour of grass?";

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

fn sending_to(collector: &Collector, settings: &str) -> Mind {
    Mind::taught(&[row(KNOWN, "green")]).configured(&format!("[telemetry]\nendpoint = '{}'\n{settings}", collector.url))
}

fn serve(mind: &Mind, variables: &[(&str, &str)]) -> Server {
    Server::start(mind, mind.command(&["serve", "--port", "0"]).envs(variables.iter().copied()))
}

/// That sends all that is left.
fn stop(mut server: Server) {
    server.terminate();
    assert!(server.wait().success());
}

#[test]
fn a_span_continues_the_clients_trace_and_holds_no_text() {
    let (collector, model) = (Collector::new(), Model::saying("A quokka."));
    let mind = sending_to(&collector, "headers = { x-team = 'zoo' }\n[[keys]]\nkey = 'sesame'").with(&model);
    let (server, parent) = (mind.serve(), format!("00-{TRACE}-{PARENT}-01"));
    let headers = [("authorization", "Bearer sesame"), ("traceparent", &parent)];
    let request = with(chat("Which marsupial smiles?"), json!({"user": "philippa"}));
    let asked = server.send("POST", CHAT, &headers, &request.to_string());
    let misnamed = with(chat(KNOWN), json!({"model": "tell philippa about it"}));
    assert!(server.send("POST", CHAT, &headers[..1], &misnamed.to_string()).needed_no_model());
    stop(server);

    let [relayed, local] = <[_; 2]>::try_from(collector.spans()).unwrap();
    assert_eq!(
        [&hex(&relayed.trace_id), &hex(&relayed.parent_span_id), &relayed.name],
        [TRACE, PARENT, "chat scripted"]
    );
    assert_has(&model.last_prompt().1, &format!("traceparent: 00-{TRACE}-{}-01", hex(&relayed.span_id)));
    let port: u16 = model.url.trim_end_matches("/v1").rsplit(':').next().unwrap().parse().unwrap();
    let expected = json!({
        "gen_ai.operation.name": "chat", "gen_ai.provider.name": "openai", "gen_ai.request.model": "scripted",
        "gen_ai.response.finish_reasons": ["stop"], "gen_ai.usage.input_tokens": 100, "gen_ai.usage.output_tokens": 10,
        "server.address": "127.0.0.1", "server.port": port, "habitus.path": "guided", "habitus.answered_by": "model",
        "habitus.request.id": asked.header("x-habitus-id").parse::<i64>().unwrap(),
    });
    let found = attributes(&relayed.attributes);
    assert_eq!(with(found.clone(), expected), found);

    let found = attributes(&local.attributes);
    assert_eq!([&found["habitus.answered_by"], &found["gen_ai.provider.name"]], ["method", "habitus"]);
    assert!(found["gen_ai.usage.input_tokens"].is_null() && found["error.type"].is_null(), "{found}");
    assert!(local.parent_span_id.is_empty() && local.trace_id != relayed.trace_id);

    let durations = collector.histogram("gen_ai.client.operation.duration");
    let bounds = &durations[0].explicit_bounds;
    assert_eq!((durations.len(), bounds.len(), bounds[0], bounds[13]), (2, 14, 0.01, 81.92));
    let mut tokens = collector.histogram("gen_ai.client.token.usage");
    tokens.sort_by_key(|point| point.sum() as i64);
    let kinds = tokens.iter().map(|point| json!([attributes(&point.attributes)["gen_ai.token.type"], point.sum()]));
    assert_eq!(kinds.collect::<Value>(), json!([["output", 10.0], ["input", 100.0]]));
    assert_eq!(
        (tokens[0].explicit_bounds[13], &collector.metrics().0["service.name"]),
        (67_108_864.0, &json!("habitus"))
    );

    for export in collector.exports("") {
        assert_has(&export.head, "x-team: zoo");
        for private in ["marsupial", "quokka", "grass", "green", "philippa", "sesame"] {
            assert_lacks(&(export.head.clone() + &String::from_utf8_lossy(&export.body)), private);
        }
    }
}

#[test]
fn a_stream_a_failure_a_hang_up_and_an_embedding_each_end_their_span() {
    let (collector, (closed, has_closed)) = (Collector::new(), std::sync::mpsc::channel());
    let model = Model::replying([say("Slowly."), Reply::Error(503), Reply::Silent(closed)]);
    let server = sending_to(&collector, "").with(&model).serve();
    assert!(!server.post(CHAT, &with(chat("How do snails move?"), json!({"stream": true}))).pieces().is_empty());
    assert_eq!(server.ask("Why is the sky blue?").status, 503);
    let connection = server.begin(&chat("Who wrote Emma?"));
    eventually("the model has the request", || model.calls() == 3);
    drop(connection);
    has_closed.recv().unwrap();
    server.post("/v1/embeddings", &json!({"model": "all-MiniLM-L6-v2", "input": "A snail"})).json();
    stop(server);

    let spans = collector.spans();
    let found: Vec<Value> = spans.iter().map(|span| attributes(&span.attributes)).collect();
    let of_each = |name: &str| found.iter().map(|own| own[name].clone()).collect::<Value>();
    assert_eq!(of_each("error.type"), json!([null, "503", "cancelled", null]));
    assert_eq!(Vec::from_iter(spans.iter().map(|span| span.status.as_ref().map_or(0, |own| own.code))), [0, 2, 2, 0]);
    assert_eq!(of_each("gen_ai.request.stream"), json!([true, null, null, null]));
    assert_eq!(spans[3].name, "embeddings all-MiniLM-L6-v2");
    assert!(
        found[3]["gen_ai.usage.input_tokens"].as_i64() > Some(0) && found[3]["gen_ai.usage.output_tokens"].is_null()
    );
    let first_chunks = collector.histogram("gen_ai.client.operation.time_to_first_chunk");
    assert_eq!(Vec::from_iter(first_chunks.iter().map(|point| point.count)), [1]);
}

#[test]
fn the_standard_variables_override_the_file() {
    let (filed, exported, model) = (Collector::new(), Collector::new(), Model::saying("Hello."));
    let base = format!("{}/otlp/", exported.url);
    let variables = [
        ("OTEL_EXPORTER_OTLP_ENDPOINT", base.as_str()),
        ("OTEL_EXPORTER_OTLP_HEADERS", "authorization=Basic%20abc"),
        ("OTEL_SERVICE_NAME", "front"),
        ("OTEL_METRIC_EXPORT_INTERVAL", "50"),
        ("OTEL_TRACES_EXPORTER", "none"),
        ("OTEL_SEMCONV_STABILITY_OPT_IN", "http,gen_ai_latest_experimental"),
    ];
    let server = serve(&sending_to(&filed, "service_name = 'filed'\ninterval_seconds = 9999").with(&model), &variables);
    server.ask("Hi").content();
    eventually("metrics come unasked", || !exported.exports("/otlp/v1/metrics").is_empty());
    stop(server);
    assert_has(&exported.exports("/v1/metrics")[0].head, "authorization: basic abc");
    let (resource, metrics) = exported.metrics();
    assert_eq!((&resource["service.name"], exported.spans().len(), filed.exports("").len()), (&json!("front"), 0, 0));
    let names = BTreeSet::from_iter(metrics.iter().map(|own| own.name.trim_start_matches("gen_ai.client.inference.")));
    let expected =
        ["duration", "operation.input_tokens", "operation.output_tokens", "usage.input_tokens", "usage.output_tokens"];
    assert_eq!(names, expected.into());
}

#[test]
fn nothing_is_sent_or_added_unless_it_is_on() {
    let (collector, model) = (Collector::new(), Model::saying("Hello."));
    for server in [
        Mind::new().with(&model).serve(),
        serve(&sending_to(&collector, "").with(&model), &[("OTEL_SDK_DISABLED", "TRUE")]),
    ] {
        server.ask("Hi").content();
        assert_lacks(&model.last_prompt().1, "traceparent");
        stop(server);
    }
    assert_eq!(collector.exports("").len(), 0);
}

#[test]
fn made_up_names_of_models_get_few_series_and_sampling_leaves_metrics_whole() {
    let (collector, model) = (Collector::new(), Model::saying("Hello."));
    let server = sending_to(&collector, "sample_ratio = 0").with(&model).serve();
    for number in 0..80 {
        assert!(server.post(CHAT, &with(chat(KNOWN), json!({"model": format!("m{number}")}))).needed_no_model());
    }
    stop(server);
    let points = collector.histogram("gen_ai.client.operation.duration");
    let rest = points.iter().find(|point| text(&attributes(&point.attributes)["gen_ai.request.model"]) == "other");
    assert_eq!((points.len(), rest.unwrap().count, collector.spans().len()), (65, 16, 0));
}

#[test]
fn a_collector_that_never_answers_holds_no_request() {
    let collector = Collector::stuck();
    // The queue is full at once, so a request that waited for room would have its span sent.
    let hurried =
        [("OTEL_BSP_SCHEDULE_DELAY", "1"), ("OTEL_BSP_MAX_QUEUE_SIZE", "1"), ("OTEL_METRIC_EXPORT_INTERVAL", "1")];
    let server = serve(&sending_to(&collector, ""), &hurried);
    server.ask(KNOWN).content();
    eventually("both exports hang", || {
        ["/v1/traces", "/v1/metrics"].iter().all(|to| !collector.exports(to).is_empty())
    });
    (0..30).for_each(|_| assert_eq!(server.ask(KNOWN).content(), "green"));
    assert!(collector.spans().len() < 30, "the requests waited for their spans to leave");
}

#[test]
fn a_bad_setting_is_named_and_its_text_is_not() {
    let faults = [
        ("endpoint = 'sesame:4318'", "`endpoint`"),
        ("headers = { authorization = \"sesame\\n\" }", "\"authorization\""),
        ("sample_ratio = 2", "`sample_ratio`"),
        ("interval_seconds = 0", "`interval_seconds`"),
    ];
    for (setting, named) in faults {
        let run = Mind::new().configured(&format!("[telemetry]\n{setting}")).run(&["status"]);
        assert_lacks(&run.stderr, "sesame");
        run.fails_with(named);
    }
    let (mind, variable) = (Mind::new(), "OTEL_EXPORTER_OTLP_ENDPOINT");
    Run::from(mind.command(&["serve", "--port", "0"]).env(variable, "nowhere").output().unwrap()).fails_with(variable);
}
