use super::*;

fn block(text: &str) -> Value {
    json!({"type": "text", "text": text})
}

fn cached(text: &str) -> Value {
    json!({"type": "text", "text": text, "cache_control": {"type": "ephemeral"}})
}

#[test]
fn a_chat_request_becomes_one_that_anthropic_takes() {
    let image = json!({"type": "image_url", "image_url": {"url": "data:image/png;base64,AA"}});
    let schema = json!({"type": "object", "properties": {"n": {"type": "integer", "minimum": 1}}});
    let chat = json!({
        "model": "claude-haiku-4-5", "temperature": 1.5, "top_p": 0.9, "seed": 1, "stop": ["\n", "END"], "user": "u",
        "stream": true, "stream_options": {"include_usage": true}, "parallel_tool_calls": false, "tool_choice": "required",
        "tools": [{"type": "function", "function": {"name": "f"}}],
        "response_format": {"type": "json_schema", "json_schema": {"name": "r", "schema": schema}},
        "messages": [{"role": "developer", "content": [cached("Be brief.")]}, user(json!([block(" "), image])), user("Hi")],
    });
    let closed = json!({"type": "object", "properties": {"n": {"type": "integer", "description": "(minimum: 1)"}}, "additionalProperties": false});
    let image = json!({"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": "AA"}});
    let expected = json!({
        "model": "claude-haiku-4-5", "top_p": 0.9, "stop_sequences": ["END"], "metadata": {"user_id": "u"}, "stream": true,
        "max_tokens": 8192, "tool_choice": {"type": "any", "disable_parallel_tool_use": true},
        "tools": [{"name": "f", "input_schema": {"type": "object", "properties": {}}}],
        "output_config": {"format": {"type": "json_schema", "schema": closed}},
        "system": [cached("Be brief.")], "messages": [user(json!([image, block("Hi")]))],
    });
    assert_eq!(sent(Face::Chat, &chat, Face::Messages), expected);
}

#[test]
fn an_effort_becomes_the_thinking_that_the_model_has() {
    let asked = |model: &str, limit: Option<u32>| {
        let chat = json!({"model": model, "reasoning_effort": "medium", "max_tokens": limit, "temperature": 0, "messages": [user("Hi")]});
        let request = sent(Face::Chat, &chat, Face::Messages);
        json!([request["thinking"], request["output_config"], request["max_tokens"], request["temperature"]])
    };
    assert_eq!(asked("claude-opus-4-5", None), json!([{"type": "enabled", "budget_tokens": 8192}, null, 16384, null]));
    assert_eq!(
        asked("claude-opus-4-5", Some(4_000)),
        json!([{"type": "enabled", "budget_tokens": 2000}, null, 4000, null])
    );
    assert_eq!(asked("claude-opus-4-5", Some(500)), json!([null, null, 500, 0]));
    assert_eq!(asked("claude-opus-5", Some(500)), json!([{"type": "adaptive"}, {"effort": "medium"}, 500, null]));
}

#[test]
fn guidance_keeps_results_with_their_calls_and_thinking_as_it_was() {
    let called = assistant(
        json!([{"type": "thinking", "thinking": "Hm", "signature": "real"}, {"type": "tool_use", "id": "a", "name": "f", "input": {}}]),
    );
    let result = json!({"type": "tool_result", "tool_use_id": "a", "content": "5"});
    let request = incoming(
        Face::Messages,
        &json!({"system": "S", "x": 1, "messages": [user("Go"), called, user(json!([result, block("And?")]))]}),
    );
    let early =
        json!([user("Q"), assistant("A"), user("Go"), called, user(json!([result, block("Note. "), block("And?")]))]);
    assert_eq!(guided(&request, Face::Messages, &guidance(1)), json!({"system": "S", "x": 1, "messages": early}));
    let late = json!([
        user("Go"),
        called,
        user(json!([result])),
        user("Q"),
        assistant("A"),
        user(json!([block("Note. "), block("And?")]))
    ]);
    assert_eq!(guided(&request, Face::Messages, &guidance(4))["messages"], late);
}

#[test]
fn guidance_goes_after_a_cached_prefix() {
    let messages = |messages: Value| {
        guided(&incoming(Face::Messages, &json!({"messages": messages})), Face::Messages, &guidance(0))["messages"]
            .take()
    };
    let reply = assistant(json!([cached("B")]));
    assert_eq!(
        messages(json!([user("Go"), reply, user("Hi")])),
        json!([user("Go"), reply, user("Q"), assistant("A"), user("Note. Hi")])
    );
    assert_eq!(
        messages(json!([user(json!([cached("Book"), block("Hi")]))])),
        json!([user(json!([cached("Book")])), user("Q"), assistant("A"), user(json!([block("Note. "), block("Hi")]))])
    );
}

#[test]
fn a_stream_has_anthropics_events_in_their_order() {
    let reply = Reply {
        reasoning: "Hm".to_owned(),
        text: "Yes".to_owned(),
        stop_sequence: Some("END".to_owned()),
        ..Reply::default()
    };
    let mut writer = Writer::new(&incoming(Face::Messages, &greeting(Face::Messages)));
    let stream = writer.opening() + &writer.closing(&reply);
    let names: Vec<&str> = stream.lines().filter_map(|line| line.strip_prefix("event: ")).collect();
    let expected = "message_start content_block_start content_block_delta content_block_delta content_block_stop \
        content_block_start content_block_delta content_block_stop message_delta message_stop";
    assert_eq!(names.join(" "), expected);
    let events = pieces(&stream);
    assert_eq!((&events[3]["delta"]["type"], &events[6]["index"]), (&json!("signature_delta"), &json!(1)));
    assert_eq!(events[8]["delta"], json!({"stop_reason": "stop_sequence", "stop_sequence": "END"}));
}

#[test]
fn a_failed_tool_and_its_image_reach_a_chat_backend() {
    let image = json!({"type": "image", "source": {"type": "url", "url": "https://example.com/a.png"}});
    let result =
        json!({"type": "tool_result", "tool_use_id": "a", "is_error": true, "content": [block("Gone"), image]});
    let called = assistant(json!([{"type": "tool_use", "id": "a", "name": "f", "input": {}}]));
    let request = json!({"model": "gpt-5", "max_tokens": 9, "messages": [user("Go"), called, user(json!([result]))]});
    let chat = sent(Face::Messages, &request, Face::Chat);
    assert_eq!(chat["messages"][2], json!({"role": "tool", "tool_call_id": "a", "content": "Error:\nGone"}));
    assert_eq!(chat["messages"][3]["content"][0]["type"], "image_url");
    assert!(chat["max_tokens"].is_null() && chat["max_completion_tokens"] == 9);
}
