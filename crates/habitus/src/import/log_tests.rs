//! Logs of each protocol and tool, and what files say of their own rows.

use super::*;
use habitus_protocol::{Face, Incoming};
use serde_json::{Value, json};

fn imported(wanted: Wanted, name: &str, text: &str) -> Result<Imported> {
    read_bytes(Path::new(name), text.as_bytes(), &Columns::default(), wanted)
}

fn lines(rows: &[Value]) -> String {
    rows.iter().map(|row| format!("{row}\n")).collect()
}

/// Each row's turns and its output, joined by bars.
#[track_caller]
fn taught(name: &str, text: &str) -> Vec<String> {
    let shown =
        |row: Row| row.turns.into_iter().map(|turn| turn.content).chain(row.output).collect::<Vec<_>>().join("|");
    imported(Wanted::Examples, name, text).unwrap().rows.into_iter().map(shown).collect()
}

#[track_caller]
fn only_row(row: &Value) -> Row {
    imported(Wanted::Examples, "log.jsonl", &row.to_string())
        .unwrap_or_else(|error| panic!("{row}: {error}"))
        .rows
        .remove(0)
}

#[track_caller]
fn assert_not_taught(row: &Value, cause: &str) {
    let message = imported(Wanted::Examples, "log.jsonl", &row.to_string()).expect_err(&row.to_string()).to_string();
    assert!(message.contains(cause) && message.contains("log.jsonl:1"), "{row}: {message}");
}

fn user(content: &str) -> Value {
    json!({"role": "user", "content": content})
}

fn completion(message: Value, finish: &str) -> Value {
    json!({"choices": [{"message": message, "finish_reason": finish}]})
}

fn serialized(class: &str, fields: Value) -> Value {
    json!({"lc": 1, "type": "constructor", "id": ["langchain", "schema", "messages", class], "kwargs": fields})
}

#[test]
fn a_logged_request_reads_as_the_live_one() {
    let schema = json!({"type": "object", "properties": {"n": {"maximum": 0.50}}});
    let tool = json!({"type": "function", "function": {"name": "dim", "parameters": schema}});
    let requests = [
        (Face::Chat, json!({"messages": [user("Hi")], "tools": [tool], "data_sources": [1], "user": "u"})),
        (
            Face::Responses,
            json!({"input": "Hi", "instructions": "Be brief.", "text": {"format": {"type": "json_object"}}}),
        ),
        (
            Face::Responses,
            json!({"input": [user("Hi")], "prompt": {"id": "p"}, "tools": [{"type": "function", "name": "dim"}]}),
        ),
        (Face::OllamaChat, json!({"messages": [user("Hi")], "format": schema, "options": {"seed": 1}, "think": true})),
        (Face::OllamaGenerate, json!({"model": "m", "prompt": "Hi", "system": "Be brief.", "format": "json"})),
    ];
    for (face, request) in requests {
        let row = only_row(&json!({"request": request, "response": "Hello"}));
        assert_eq!(row.conversation(None).unwrap(), Incoming::new(face, request).unwrap().conversation.unwrap());
    }
}

#[test]
fn a_reply_is_read_in_every_form() {
    let said = json!({"role": "assistant", "content": "Hello"});
    let item = json!({"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "Hello"}]});
    let chunk = |text: &str, finish: Value| json!({"choices": [{"delta": {"content": text}, "finish_reason": finish}]});
    let chunks = [chunk("Hel", Value::Null), chunk("lo", "stop".into())];
    let blocks = json!([{"type": "thinking", "thinking": "Hm"}, {"type": "text", "text": "Hello"}]);
    for response in [
        json!("<think>Hm</think>\nHello"),
        json!("\n<thinking>Hm</thinking>\nHello"),
        json!("[THINK]Hm[/THINK]Hello"),
        json!("<|channel|>analysis<|message|>Hm<|end|><|start|>assistant<|channel|>final<|message|>Hello"),
        completion(json!({"content": "Hm</think>Hello"}), "eos"),
        json!({"status_code": 200, "body": completion(said.clone(), "stop").to_string()}),
        json!(chunks),
        json!(format!("data: {}\n\ndata: {}\n\ndata: [DONE]\n\n", chunks[0], chunks[1])),
        json!({"object": "response", "status": "completed", "error": null, "output": [{"type": "reasoning", "summary": []}, item]}),
        json!([item]),
        item.clone(),
        json!({"type": "message", "role": "assistant", "content": blocks, "stop_reason": "end_turn"}),
        blocks.clone(),
        json!({"message": said, "done": true}),
        json!({"response": "Hello", "thinking": "Hm", "done": true, "context": [1, 2]}),
        json!([{"response": "Hel", "done": false}, {"response": "lo", "done": true}]),
        json!({"generations": [[{"text": "Hello", "message": serialized("AIMessage", json!({"content": "Hello"}))}]]}),
        json!({"output": {"type": "ai", "data": {"content": "Hello"}}}),
        json!({"messages": [said]}),
        said.clone(),
    ] {
        for request in [json!({"messages": [user("Hi")]}), json!("Hi")] {
            let row = only_row(&json!({"request": request, "response": response}));
            assert_eq!(row.output.unwrap(), "Hello", "{response}");
        }
    }
}

#[test]
fn an_answer_that_is_json_stays_as_it_is() {
    for answer in [
        json!({"choices": ["a", "b"]}),
        json!({"message": "hi", "done": true}),
        json!({"error": "none", "usage": 3}),
        json!({"role": "assistant", "age": 30}),
        json!({"type": "ai", "output": [1]}),
        json!([{"type": "fruit"}]),
        json!(["ai", "ml"]),
    ] {
        assert_eq!(only_row(&json!({"input": "a", "output": answer})).output.unwrap(), answer.to_string());
    }
    assert_eq!(taught("t.jsonl", r#"{"input": [["user", "id"]], "output": 2}"#), [r#"[["user","id"]]|2"#]);
    assert_eq!(
        taught(
            "t.jsonl",
            r#"{"messages": [{"Role": "User", "Content": "a"}, {"role": "assistant", "content": 12.50}]}"#
        ),
        ["a|12.50"]
    );
}

#[test]
fn a_reply_that_is_not_whole_is_refused_with_its_cause() {
    let said = json!({"role": "assistant", "content": "Hel"});
    let anthropic = |why: Value| json!({"type": "message", "role": "assistant", "content": [{"type": "text", "text": "Hel"}], "stop_reason": why});
    let called = |arguments: &str| json!({"tool_calls": [{"function": {"name": "f", "arguments": arguments}}]});
    for (response, cause) in [
        (anthropic("max_tokens".into()), "cut short"),
        (anthropic("pause_turn".into()), "cut short"),
        (anthropic("refusal".into()), "cut short"),
        (anthropic(Value::Null), "no finish reason"),
        (json!({"type": "error", "error": {"type": "overloaded_error"}}), "is an error"),
        (completion(said.clone(), "error"), "ended in an error"),
        (completion(json!({"content": null, "refusal": "No."}), "stop"), "refusal"),
        (completion(json!({"content": "<think>Hm"}), "stop"), "<think>"),
        (completion(json!({"content": "[THINK]Hm"}), "stop"), "[THINK]"),
        (completion(called("{\"a\":"), "tool_calls"), "arguments"),
        (completion(called("{\"a\":123456789012345678901234}"), "tool_calls"), "64 bits"),
        (json!({"object": "response", "status": "incomplete", "output": []}), "cut short"),
        (json!({"object": "response", "status": "in_progress", "output": []}), "no finish reason"),
        (json!({"message": said, "done": false}), "no finish reason"),
        (json!({"response": "Hel", "done": true, "done_reason": "length"}), "cut short"),
        (json!({"status_code": 500, "body": "Busy"}), "is an error"),
        (json!({"candidates": [{"content": {"parts": []}}]}), "known format"),
        (json!({"choices": [{"delta": {"content": "Hel"}}]}), "piece of a stream"),
    ] {
        assert_not_taught(&json!({"request": {"messages": [user("Hi")]}, "response": response}), cause);
    }
    assert_not_taught(&json!({"prompt": "Hi", "response": "Hel", "finish_reason": "length"}), "cut short");
    assert_not_taught(&json!({"input": "Hi", "output": "<think>Hm"}), "<think>");
}

#[test]
fn a_request_that_the_log_does_not_hold_whole_is_refused() {
    let image = json!({"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": "AA"}});
    let prefill = json!({"role": "assistant", "content": "{"});
    for (request, cause) in [
        (json!({"messages": [{"role": "user", "content": "This?", "images": ["AA"]}]}), "image"),
        (json!({"model": "m", "prompt": "This?", "images": ["AA"]}), "image"),
        (json!({"system": "s", "messages": [{"role": "user", "content": [image]}]}), "image"),
        (json!({"input": "And?", "previous_response_id": "r"}), "stored conversation"),
        (json!({"input": "News?", "tools": [{"type": "web_search"}]}), "built-in tool"),
        (json!({"prompt": "And?", "context": [1, 2]}), "`context`"),
        (json!({"messages": [user("Hi"), prefill]}), "words of the assistant's"),
        (json!({"contents": [{"parts": [{"text": "Hi"}]}]}), "Gemini"),
    ] {
        assert_not_taught(&json!({"request": request, "response": "A fern"}), cause);
    }
    assert_not_taught(&json!({"prompt": "This?", "images": ["AA"], "response": "A fern"}), "only text");
    let long = json!({"prompt": "word ".repeat(4_000), "options": {"num_ctx": 2048}});
    assert_not_taught(&json!({"request": long, "response": {"response": "Red", "done": true}}), "window");
}

#[test]
fn instructions_beside_the_input_count() {
    for name in ["instruction", "System", "system_prompt", "instructions", "context", "prompt", "sys_prompt"] {
        assert_eq!(
            taught("t.csv", &format!("{name},input,output\nTo metres,7,7000\n,8,8\n")),
            ["To metres|7|7000", "8|8"]
        );
    }
    assert_eq!(taught("t.csv", "task,input,output\nKm to m,7,7000\nunits,8,8\n"), ["Km to m|7|7000", "8|8"]);
    assert_eq!(taught("t.csv", "prompt,input,output\nAnswer this: Why?,Why?,So\n"), ["Why?|So"]);
    let part = |role: &str, text: &str| json!({"role": role, "content": [{"text": text}]});
    let bedrock = json!({"system": [{"text": "S"}], "messages": [part("user", "a"), part("assistant", "b")]});
    assert_eq!(taught("t.jsonl", &bedrock.to_string()), ["S|a|b"]);
    assert_eq!(taught("t.csv", "instruction,input,output\nName a fruit,,Fig\n"), ["Name a fruit|Fig"]);
    assert_eq!(taught("t.csv", "instruction,input,output\nTo metres,7,7000\nTo metres,,8000\n"), ["To metres|7|7000"]);
    assert_eq!(taught("t.csv", "instruction,question,answer\nIn French,Cat?,Chat\n"), ["In French|Cat?|Chat"]);
    assert_eq!(
        taught("t.json", r#"{"system": "To metres", "rows": [{"input": 7, "output": 7000}]}"#),
        ["To metres|7|7000"]
    );
    let rows = [
        json!({"system": "S", "messages": [user("a"), {"role": "assistant", "content": "b"}]}),
        json!({"system": "S", "history": [["q", "r"]], "instruction": "a", "output": "b"}),
        json!({"conversations": [{"from": "system", "value": "S"}, {"from": "human", "value": "a"}, {"from": "gpt", "value": "b"}]}),
    ];
    assert_eq!(taught("t.jsonl", &lines(&rows)), ["S|a|b", "S|q|r|a|b", "S|a|b"]);
    let generated = json!({"model": "m", "system": "S", "prompt": "a", "response": "b", "done": true, "context": [1]});
    assert_eq!(taught("t.jsonl", &generated.to_string()), ["S|a|b"]);
    assert_eq!(taught("t.jsonl", r#"{"inputs": {"question": "a"}, "outputs": {"answer": "b"}}"#), ["a|b"]);
}

#[test]
fn messages_in_a_cell_are_messages() {
    let cell = |value: Value| format!("\"{}\"", value.to_string().replace('"', "\"\""));
    let said = json!({"role": "assistant", "content": "b"});
    for text in [
        format!("messages\n{}\n", cell(json!([user("a"), said]))),
        format!("id;input;output\n1;{};b\n", cell(json!([user("a")]))),
        format!(
            "request,response\n{},{}\n",
            cell(json!({"messages": [user("a")]})),
            cell(completion(said.clone(), "stop"))
        ),
    ] {
        assert_eq!(taught("t.csv", &text), ["a|b"], "{text}");
    }
    let printed = "input,output\n\"[{'role': 'user', 'content': 'a'}]\",b\n";
    assert!(imported(Wanted::Examples, "t.csv", printed).unwrap_err().to_string().contains("not valid JSON"));
}

#[test]
fn rows_that_are_marked_as_bad_are_left_out_and_named() {
    for (name, good, bad) in [
        ("weight", json!(1), json!(0)),
        ("rating", json!(5), json!(1)),
        ("rating", json!(1), json!(-1)),
        ("User Rating", json!("4/5"), json!("2/5")),
        ("score", json!(0.9), json!(0.1)),
        ("score", json!(90), json!(12)),
        ("label", json!(true), json!(false)),
        ("label", json!(1), json!(0)),
        ("is_correct", json!("TRUE"), json!("FALSE")),
        ("exclude", json!(""), json!("x")),
        ("keep", json!("x"), json!("")),
        ("Correct (Y/N)", json!("Y"), json!("N")),
        ("Rating 1-5", json!(5), json!(1)),
        ("QA status", json!("approved"), json!("rejected")),
        ("pass/fail", json!("pass"), json!("fail")),
        ("answerCorrect", json!(true), json!(false)),
        ("use_for_training", json!(true), json!(false)),
        ("truncated", json!(false), json!(true)),
        ("ground_truth", json!(1), json!(3)),
        ("scores", json!({"helicone-score-feedback": 1}), json!({"helicone-score-feedback": 0})),
        ("feedback", json!("👍"), json!("thumbs_down")),
        ("status", json!("ACTIVE"), json!("ARCHIVED")),
        ("metadata", json!({"rating": 4}), json!({"rating": 2})),
        ("feedback_stats", json!({"correctness": {"n": 1, "avg": 1.0}}), json!({"correctness": {"n": 1, "avg": 0.0}})),
        ("error", json!(null), json!("timeout")),
        ("expected", json!("1"), json!("3")),
    ] {
        let rows = [json!({"input": "a", "output": 1, name: good}), json!({"input": "b", "output": 2, name: bad})];
        let Imported { rows: kept, left_out } = imported(Wanted::Examples, "t.jsonl", &lines(&rows)).unwrap();
        assert_eq!((kept.len(), kept[0].line, left_out.len()), (1, 1, 1), "{name}");
        assert!(left_out[0].starts_with("t.jsonl:2: this row is not used"), "{left_out:?}");
        assert_eq!(imported(Wanted::Requests, "t.jsonl", &lines(&rows)).unwrap().rows.len(), 2);
    }
    assert_eq!(taught("t.csv", "input;output;Rating\na;1;4,5\nb;;1,5\n"), ["a|1"]);
    assert_not_taught(
        &json!({"messages": [user("a"), {"role": "assistant", "content": "b", "weight": 0}]}),
        "weight 0",
    );
    assert_not_taught(
        &json!({"messages": [user("a"), {"role": "assistant", "content": "b"}], "label": false}),
        "\"label\"",
    );
    for (name, mark) in [("train", json!(false)), ("annotation", json!({"rating": -1}))] {
        let reply = json!({"role": "assistant", "content": "b", name: mark});
        assert_not_taught(&json!({"messages": [user("a"), reply]}), "marked as bad");
    }
    assert_not_taught(&json!({"input": "a", "output": "b", "rating": 1}), "the best or the worst");
}

#[test]
fn a_label_or_a_fact_about_the_input_is_no_mark() {
    assert_eq!(taught("t.csv", "text,label\na,false\nb,0\nc,bad\n").len(), 3);
    assert_eq!(taught("t.csv", "input,output,label,level,status\na,1,0,ERROR,404\nb,2,7,INFO,200\n").len(), 2);
    let reviews: String = (0..12).map(|at| format!("r{at},{}\n", ["happy,5", "angry,1"][at % 2])).collect();
    let refusal = imported(Wanted::Examples, "t.csv", &format!("text,label,stars\n{reviews}")).unwrap_err().to_string();
    assert!(refusal.contains("\"stars\" rules out nearly all rows with the output \"angry\""), "{refusal}");
}

#[test]
fn an_export_gives_its_whole_calls_and_names_the_rest() {
    let (messages, said) = (json!([user("a")]), json!({"role": "assistant", "content": "b"}));
    let changed = |row: &Value, changes: &[Value]| -> Vec<Value> {
        let change = |change: &Value| {
            let mut row = row.clone();
            row.as_object_mut().unwrap().extend(change.as_object().unwrap().clone());
            row
        };
        [json!({})].iter().chain(changes).map(change).collect()
    };
    let litellm = changed(
        &json!({"call_type": "acompletion", "status": "success", "messages": messages, "response": completion(said.clone(), "stop")}),
        &[
            json!({"status": "failure"}),
            json!({"call_type": "aembedding"}),
            json!({"messages": [user("redacted-by-litellm")]}),
            json!({"messages": [user("a... (litellm_truncated skipped 9 chars)")]}),
            json!({"messages": {}, "response": {}}),
            json!({"response": completion(said.clone(), "length")}),
        ],
    );
    let langfuse = changed(
        &json!({"type": "GENERATION", "traceId": "t", "startTime": "", "level": "DEFAULT", "input": messages, "output": said}),
        &[
            json!({"type": "SPAN"}),
            json!({"level": "ERROR"}),
            json!({"input": "[{\"role\": \"user\", \"content\": \"cut o"}),
            json!({"output": "{\"role\": \"assistant\", \"content\": \"cut o"}),
            json!({"output": null}),
            json!({"modelParameters": {"max_tokens": 9}, "usageDetails": {"input": 3, "output": 9}}),
        ],
    );
    let langsmith = changed(
        &json!({"run_type": "llm", "error": null, "inputs": {"messages": messages}, "outputs": completion(said.clone(), "stop")}),
        &[
            json!({"run_type": "chain"}),
            json!({"error": "RateLimitError"}),
            json!({"feedback_stats": {"user_score": {"avg": 0}}}),
        ],
    );
    let helicone = changed(
        &json!({"request_body": {"messages": messages}, "response_body": completion(said.clone(), "stop"), "response_status": 200}),
        &[
            json!({"response_status": -3}),
            json!({"response_status": 429.0}),
            json!({"feedback_rating": false}),
            json!({"request_body": null}),
        ],
    );
    for rows in [litellm, langfuse, langsmith, helicone] {
        assert_eq!(taught("log.jsonl", &lines(&rows)), ["a|b"], "{}", rows[0]);
        assert!(!imported(Wanted::Examples, "log.jsonl", &lines(&rows)).unwrap().left_out.is_empty());
    }
}

#[test]
fn langchains_calls_and_tools_are_read() {
    let tool = json!({"type": "function", "function": {"name": "dim"}});
    let calls = json!([{"name": "dim", "args": {"to": 5}, "id": "1", "type": "tool_call"}]);
    let said = serialized("AIMessage", json!({"content": "", "tool_calls": calls}));
    let langsmith = json!({
        "run_type": "llm", "extra": {"invocation_params": {"_type": "openai-chat", "tools": [tool]}},
        "inputs": {"messages": [[serialized("HumanMessage", json!({"content": "Dim it", "type": "human"}))]]},
        "outputs": {"generations": [[{"text": "", "generation_info": {"finish_reason": "tool_calls"}, "message": said}]]},
    });
    let langfuse = json!({
        "type": "GENERATION", "input": [user("Dim it"), {"role": "tool", "content": tool}],
        "output": {"role": "assistant", "content": "", "tool_calls": calls, "additional_kwargs": {"refusal": null}},
    });
    let live = Incoming::new(Face::Chat, json!({"messages": [user("Dim it")], "tools": [tool]})).unwrap().conversation;
    for row in [langsmith, langfuse].map(|row| only_row(&row)) {
        assert_eq!(row.conversation(None).ok(), live.clone().ok());
        assert_eq!(row.output.unwrap(), r#"{"name":"dim","arguments":{"to":5}}"#);
    }
}

#[test]
fn a_batch_is_joined_by_its_ids() {
    let request = |id: &str| json!({"custom_id": id, "url": "/v1/chat/completions", "body": {"messages": [user(id)]}});
    let result = |id: &str| {
        let body = completion(json!({"content": id.to_uppercase()}), "stop");
        json!({"id": "batch_req", "custom_id": id, "response": {"status_code": 200, "body": body}, "error": null})
    };
    let expired = json!({"custom_id": "c", "response": null, "error": {"code": "batch_expired"}});
    let rows = [request("a"), request("b"), request("c"), request("d"), result("b"), expired, result("a")];
    assert_eq!(taught("batch.jsonl", &lines(&rows)), ["a|A", "b|B"]);
    assert_not_taught(&request("a"), "--results");
    assert_not_taught(&result("a"), "input file");
    let twice = imported(Wanted::Examples, "b.jsonl", &lines(&[request("a"), request("a"), result("a")]));
    assert!(twice.unwrap_err().to_string().contains("used twice"));
}
