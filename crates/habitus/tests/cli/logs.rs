//! The same calls, as each protocol and each tool logs them.

use crate::harness::{Mind, assert_has, items};
use crate::model::Model;
use crate::server::harness::{CHAT, under};
use crate::support_desk::messages;
use serde_json::{Value, json};

const SYSTEM: &str = "You sell tickets. Reply with the price.";

struct Call {
    at: i64,
    asked: String,
    said: String,
}

impl Call {
    fn new(at: i64) -> Self {
        let count = 2 + at * 389 % 997;
        Self { at, asked: format!("What do {count} tickets cost?"), said: format!("${}", 17 * count + 3) }
    }

    fn time(&self, millis: i64) -> String {
        format!("2027-01-15T08:{:02}:{:02}.{millis:03}Z", self.at / 60, self.at % 60)
    }

    fn messages(&self) -> Value {
        json!([{"role": "system", "content": SYSTEM}, {"role": "user", "content": self.asked}])
    }

    fn message(&self) -> Value {
        json!({"role": "assistant", "content": self.said})
    }

    fn chat(&self) -> [Value; 2] {
        let choice = json!({"index": 0, "message": self.message(), "finish_reason": "stop"});
        let usage = json!({"prompt_tokens": 330, "completion_tokens": 5});
        [
            json!({"model": "m", "messages": self.messages()}),
            json!({"object": "chat.completion", "choices": [choice], "usage": usage}),
        ]
    }

    fn responses(&self) -> [Value; 2] {
        let item =
            json!({"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": self.said}]});
        let usage = json!({"input_tokens": 330, "output_tokens": 5});
        [
            json!({"model": "m", "instructions": SYSTEM, "input": self.asked}),
            json!({"object": "response", "status": "completed", "error": null, "output": [item], "usage": usage}),
        ]
    }

    fn anthropic(&self) -> [Value; 2] {
        let usage = json!({"input_tokens": 30, "cache_read_input_tokens": 300, "output_tokens": 5});
        let content = json!([{"type": "text", "text": self.said}]);
        [
            json!({"model": "m", "max_tokens": 1024, "system": SYSTEM, "messages": [self.messages()[1]]}),
            json!({"type": "message", "role": "assistant", "content": content, "stop_reason": "end_turn", "usage": usage}),
        ]
    }

    fn ollama(&self) -> [Value; 2] {
        [
            json!({"model": "m", "messages": self.messages(), "stream": false, "options": {"seed": 1}}),
            json!({"message": self.message(), "done": true, "prompt_eval_count": 330, "eval_count": 5}),
        ]
    }

    fn generate(&self) -> [Value; 2] {
        [
            json!({"model": "m", "system": SYSTEM, "prompt": self.asked}),
            json!({"response": self.said, "done": true, "context": [1], "prompt_eval_count": 330, "eval_count": 5}),
        ]
    }

    fn logged(&self, [request, response]: [Value; 2]) -> Value {
        json!({"time": self.time(0), "latency_ms": 500, "request": request, "response": response})
    }

    fn litellm(&self) -> Value {
        let start = 1_800_000_000.0 + self.at as f64;
        json!({
            "call_type": "acompletion", "status": "success", "model": "m", "startTime": start, "endTime": start + 0.5,
            "messages": self.messages(), "response": self.chat()[1], "error_str": null, "end_user": "",
            "model_parameters": {"stream": false, "max_retries": 2, "extra_body": {}},
        })
    }

    fn litellm_spend(&self) -> Value {
        let [mut request, response] = self.anthropic();
        request["litellm_call_id"] = self.at.into();
        json!({
            "request_id": self.at, "call_type": "anthropic_messages", "spend": 0.1, "model": "m", "messages": {},
            "startTime": self.time(0), "endTime": self.time(500), "proxy_server_request": request, "response": response,
        })
    }

    fn langfuse(&self) -> Value {
        let time = |millis| self.time(millis).replace('T', " ").replace('Z', "000");
        json!({
            "trace_id": self.at, "type": "GENERATION", "level": "DEFAULT", "start_time": time(0), "end_time": time(500),
            "input": self.messages().to_string(), "output": self.message().to_string(), "provided_model_name": "m",
            "model_parameters": "{\"max_tokens\":\"Infinity\"}",
            "usage_details": {"input": 30, "input_cached_tokens": 300, "output": 5, "total": 335},
        })
    }

    fn langsmith(&self) -> Value {
        let message = |class: &str, content: &str| json!({"lc": 1, "type": "constructor", "id": ["langchain", "schema", "messages", class], "kwargs": {"content": content}});
        let generation = json!({"text": self.said, "generation_info": {"finish_reason": "stop"}, "message": message("AIMessage", &self.said)});
        json!({
            "run_type": "llm", "status": "success", "start_time": self.time(0), "end_time": self.time(500),
            "inputs": {"messages": [[message("SystemMessage", SYSTEM), message("HumanMessage", &self.asked)]]},
            "outputs": {"generations": [[generation]]}, "extra": {"invocation_params": {"model": "m", "stop": null}},
            "prompt_tokens": 330, "completion_tokens": 5,
        })
    }

    fn helicone(&self) -> Value {
        let [request, response] = self.responses();
        json!({
            "request_created_at": self.time(0), "request_body": request, "response_body": response,
            "response_status": 200, "delay_ms": 500, "feedback_rating": null,
        })
    }
}

fn json_lines(rows: impl Iterator<Item = Value>) -> String {
    rows.map(|row| format!("{row}\n")).collect()
}

fn table(rows: impl Iterator<Item = Value>) -> String {
    let rows: Vec<Value> = rows.collect();
    let cell =
        |value: &Value| format!("\"{}\"", value.as_str().map_or(value.to_string(), str::to_owned).replace('"', "\"\""));
    let line = |row: &Value| row.as_object().unwrap().values().map(cell).collect::<Vec<_>>().join(",") + "\r\n";
    let names: Vec<&str> = rows[0].as_object().unwrap().keys().map(String::as_str).collect();
    names.join(",") + "\r\n" + &rows.iter().map(line).collect::<String>()
}

/// Writes each log, and returns the files of each. All but the batches have times, and are written newest first.
fn logs(mind: &Mind, count: i64) -> Vec<Vec<&'static str>> {
    let calls: Vec<Call> = (0..count).map(Call::new).collect();
    let rows = |row: fn(&Call) -> Value| calls.iter().rev().map(row);
    let singles = [
        ("chat.jsonl", json_lines(rows(|call| call.logged(call.chat())))),
        ("chat.csv", table(rows(|call| call.logged(call.chat())))),
        ("responses.jsonl", json_lines(rows(|call| call.logged(call.responses())))),
        ("anthropic.jsonl", json_lines(rows(|call| call.logged(call.anthropic())))),
        ("ollama.jsonl", json_lines(rows(|call| call.logged(call.ollama())))),
        ("generate.jsonl", json_lines(rows(|call| call.logged(call.generate())))),
        ("litellm.jsonl", json_lines(rows(Call::litellm))),
        ("spend.csv", table(rows(Call::litellm_spend))),
        ("langfuse.json", json!({"data": rows(Call::langfuse).collect::<Value>(), "meta": {"page": 1}}).to_string()),
        ("langfuse.csv", table(rows(Call::langfuse))),
        ("langsmith.jsonl", json_lines(rows(Call::langsmith))),
        ("helicone.json", json!({"data": rows(Call::helicone).collect::<Value>(), "error": null}).to_string()),
    ];
    let requests = |row: fn(&Call) -> Value| json_lines(calls.iter().map(row));
    let batches = [
        [
            (
                "in.jsonl",
                requests(|call| json!({"custom_id": call.at, "url": "/v1/chat/completions", "body": call.chat()[0]})),
            ),
            (
                "out.jsonl",
                json_lines(rows(
                    |call| json!({"custom_id": call.at, "response": {"status_code": 200, "body": call.chat()[1]}}),
                )),
            ),
        ],
        [
            (
                "results.jsonl",
                json_lines(rows(
                    |call| json!({"custom_id": call.at, "result": {"type": "succeeded", "message": call.anthropic()[1]}}),
                )),
            ),
            ("params.jsonl", requests(|call| json!({"custom_id": call.at, "params": call.anthropic()[0]}))),
        ],
    ];
    let all = singles.into_iter().map(|file| vec![file]).chain(batches.map(Vec::from));
    all.map(|files| files.into_iter().map(|(name, text)| mind.write(name, text)).collect()).collect()
}

#[test]
fn the_same_calls_save_the_same_in_every_format() {
    let mind = Mind::new().configured("[learning]\nmax_error = 0.05");
    let mut first = None;
    for files in logs(&mind, 140) {
        let report = mind.json(&[&["assess"], &files[..]].concat());
        let loosest = &report["ceilings"][2];
        let (calls, seconds) =
            (loosest["savings"]["calls_saved"].as_i64().unwrap(), &loosest["savings"]["seconds_saved"]);
        assert!(calls > 20 && loosest["savings"]["tokens_saved"] == 335 * calls, "{files:?}: {loosest}");
        assert_eq!(*seconds, if files.len() == 1 { calls as f64 / 2.0 } else { 0.0 }, "{files:?}");
        let found =
            json!([report["requests"], report["unusable"], loosest["wrong"], calls, loosest["contexts"][0]["label"]]);
        assert_eq!(&found, first.get_or_insert(json!([140, 0, 0, calls, SYSTEM])), "{files:?}");
    }
}

#[test]
fn a_taught_log_answers_the_live_request_and_no_other() {
    let mind = Mind::new();
    let all = logs(&mind, 12);
    for (at, files) in all.iter().enumerate() {
        let report = mind.json(&[&["teach"], &files[..]].concat());
        assert_eq!([&report["added"], &report["known"]], if at == 0 { [12, 0] } else { [0, 12] }, "{files:?}");
    }
    let (server, call) = (mind.serve(), Call::new(40));
    for (route, [request, _]) in [
        (CHAT, call.chat()),
        ("/v1/responses", call.responses()),
        ("/api/chat", call.ollama()),
        ("/api/generate", call.generate()),
    ] {
        let response = server.post(route, &request);
        assert!(response.needed_no_model(), "{response:?}");
        assert_has(&response.body, &call.said);
    }
    assert!(!server.post(CHAT, &under("You sell stamps.", &call.asked)).needed_no_model());
    assert_eq!(mind.json(&["eval", "in.jsonl", "--results", "out.jsonl"])["without_model"]["right"], 12);
}

#[test]
fn rows_that_are_left_out_are_named_on_every_face() {
    let (mind, file) = (Mind::new(), "instruction,input,output,weight\nTo metres,7,7000,1\nTo metres,8,80,0\n");
    let run = mind.run(&["teach", mind.write("km.csv", file)]);
    assert_has(&run.stderr, "km.csv:3: this row is not used: its \"weight\"");
    mind.declines(&["7"]);
    mind.under("To metres").answers(&[("7", "7000")]);
    mind.under("To metres").is_never_wrong(&[("8", "8000")]);
    assert_eq!(items(&mind.serve().send("POST", "/v1/teach", &[], file).json()["left_out"]).len(), 1);
}

#[test]
fn spared_labels_are_worth_what_the_log_says() {
    let call = |(asked, said): (String, String)| {
        let call = Call { at: 0, asked, said };
        call.logged(call.chat())
    };
    let mind = Mind::new();
    let report = mind.json(&["assess", mind.write("log.jsonl", json_lines(messages(0..400).into_iter().map(call)))]);
    let savings = &report["ceilings"][2]["savings"];
    let calls = savings["calls_saved"].as_i64().unwrap();
    assert!(calls > 0 && savings["tokens_saved"] == 335 * calls, "{savings}");
}

#[test]
fn status_values_a_spared_label_at_its_contexts_calls() {
    let mind = Mind::taught(&messages(0..120));
    let server = mind.with(&Model::saying("Leonardo.")).serve();
    assert!(!server.ask("Who painted the Mona Lisa?").needed_no_model());
    assert!(server.ask("Oh dear, I forgot my username. Can you help?").needed_no_model());
    assert_eq!(mind.status()["savings"]["tokens_saved"], 110);
}
