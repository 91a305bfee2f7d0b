use super::*;

#[test]
fn an_unchanged_request_is_the_clients_very_bytes() {
    fn is_shared(_: &(impl Send + Sync)) {}
    let bytes = r#"{ "model":"m", "options":{"num_ctx":9}, "input":"\ud83d", "messages":[{"role":"user","content":"\ud83d"}], "x":1.50 }"#;
    let settings = json!({"options": {"num_ctx": 1}});
    for face in FACES {
        let request = Incoming::read(face, bytes.into()).unwrap();
        let same = Changes { model: Some("m"), logprobs: false, ollama_settings: Some(&settings), without: &[] };
        assert_eq!(request.outgoing(face, &Guidance::default(), &same).unwrap(), bytes);
        is_shared(&request);
    }
}

#[test]
fn changes_leave_the_rest_of_a_request_as_it_was() {
    let settings = json!({"options": {"num_ctx": 1}, "keep_alive": 5});
    let changes = Changes { model: Some("n"), logprobs: true, ollama_settings: Some(&settings), without: &[] };
    let changed = |face, json: &'static str| {
        let bytes = Incoming::read(face, json.into()).unwrap().outgoing(face, &Guidance::default(), &changes).unwrap();
        String::from_utf8(bytes.into()).unwrap()
    };
    assert_eq!(
        changed(Face::OllamaGenerate, r#"{"model":"m","keep_alive":0,"x":123456789012345678901234}"#),
        r#"{"model":"n","keep_alive":0,"x":123456789012345678901234,"logprobs":true,"options":{"num_ctx":1}}"#
    );
    assert_eq!(
        changed(Face::Responses, r#"{"input":"Hi"}"#),
        r#"{"input":"Hi","model":"n","include":["message.output_text.logprobs"]}"#
    );
}

#[test]
fn a_deployment_names_the_model_and_changes_no_byte() {
    let body = json!({"messages": [user("Hi")]});
    let (mut unnamed, mut named) = (incoming(Face::Chat, &body), incoming(Face::Chat, &greeting(Face::Chat)));
    unnamed.name_model("deployed");
    named.name_model("deployed");
    assert_eq!((unnamed.model(), named.model()), (Some("deployed"), Some("deployed")));
    assert_eq!(guided(&unnamed, Face::Chat, &Guidance::default()), body);
    assert_eq!(guided(&unnamed, Face::Messages, &Guidance::default())["model"], "deployed");
}

fn with(face: Face, fields: Value) -> Incoming {
    let mut body = if face == Face::Responses { json!({"input": "Hi"}) } else { json!({"messages": [user("Hi")]}) };
    body.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    incoming(face, &body)
}

#[test]
fn what_only_a_backend_can_read_passes_and_is_not_translated() {
    let document = json!([{"type": "document", "source": {"type": "text", "data": "A"}}]);
    for (face, fields) in [
        (Face::Responses, json!({"tools": [{"type": "web_search"}]})),
        (Face::Responses, json!({"conversation": "c"})),
        (Face::Responses, json!({"background": true})),
        (Face::Responses, json!({"input": null})),
        (Face::Responses, json!({"previous_response_id": "resp_1"})),
        (Face::Messages, json!({"messages": [user(document)]})),
        (Face::Messages, json!({"tools": [{"type": "web_search_20250305", "name": "web_search"}]})),
        (Face::Messages, json!({"container": "c"})),
        (Face::Messages, json!({"mcp_servers": [{"name": "a"}]})),
    ] {
        let request = with(face, fields);
        assert!(request.conversation.is_err() && !request.only_loads());
        assert_eq!(guided(&request, face, &Guidance::default()), *request.body);
        assert_eq!(request.outgoing(Face::Chat, &Guidance::default(), &Changes::default()).unwrap_err().status, 400);
    }
}

#[test]
fn only_fields_that_could_change_the_reply_are_extras() {
    let extras = |face, fields| with(face, fields).conversation.unwrap().extras;
    let harmless = json!({"store": true, "background": false, "reasoning": {"effort": "low", "summary": "auto"}, "include": ["reasoning.encrypted_content"], "prompt_cache_options": {"ttl": "30m"}});
    assert_eq!(extras(Face::Responses, harmless), None);
    let harmless = json!({"max_tokens": 9, "metadata": {"user_id": "u"}, "speed": "fast", "inference_geo": "us", "thinking": {"type": "adaptive"}, "context_management": {"edits": [{"type": "clear_thinking_20251015"}]}});
    assert_eq!(extras(Face::Messages, harmless), None);
    assert_eq!(extras(Face::Responses, json!({"text": {"verbosity": "low"}})).unwrap(), r#"{"verbosity":"low"}"#);
    for (face, fields) in [
        (Face::Responses, json!({"reasoning": {"mode": "pro"}})),
        (Face::Responses, json!({"input": [user(json!([{"type": "input_text", "text": "Hi", "language": "fr"}]))]})),
        (Face::Messages, json!({"output_config": {"task_budget": 5}})),
        (Face::Messages, json!({"context_management": {"edits": [{"type": "clear_tool_uses_20250919"}]}})),
    ] {
        assert!(extras(face, fields).is_some());
    }
}

#[test]
fn estimates_count_tools_and_not_the_encoding_of_images() {
    let tools = json!([{"name": "f", "description": "word ".repeat(4_000), "input_schema": {}}]);
    assert!((5_000..5_100).contains(&with(Face::Messages, json!({"tools": tools})).estimated_tokens()));
    let image =
        json!([{"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": "A".repeat(99_000)}}]);
    assert!(
        (6_500..6_600)
            .contains(&with(Face::Messages, json!({"tools": tools, "messages": [user(image)]})).estimated_tokens())
    );
}

#[test]
fn settings_and_reasoning_cross_between_ollama_and_chat() {
    let earlier = json!({"role": "assistant", "content": "A", "thinking": "Hm"});
    let ollama = json!({"think": false, "logprobs": true, "top_logprobs": 2, "options": {"top_k": 5, "min_p": 0.1}, "messages": [user("Q"), earlier, user("Hi")]});
    let chat = sent(Face::OllamaChat, &ollama, Face::Chat);
    assert_eq!((&chat["reasoning_effort"], &chat["messages"][1]["reasoning_content"]), (&json!("none"), &json!("Hm")));
    assert_eq!(chat["stream_options"], json!({"include_usage": true}));
    let back = sent(Face::Chat, &chat, Face::OllamaChat);
    ollama.as_object().unwrap().iter().for_each(|(name, value)| assert_eq!(back[name], *value));
    for (effort, think) in [("minimal", "low"), ("medium", "medium"), ("xhigh", "high"), ("max", "high")] {
        assert_eq!(
            sent(Face::Chat, &json!({"reasoning_effort": effort, "messages": [user("Hi")]}), Face::OllamaChat)["think"],
            think
        );
    }
    let generate = incoming(
        Face::OllamaGenerate,
        &json!({"prompt": "Hi", "think": true, "shift": false, "options": {"num_ctx": 9}}),
    );
    let chat = guided(&generate, Face::OllamaChat, &guidance(0));
    assert_eq!(
        chat,
        json!({"think": true, "shift": false, "stream": true, "options": {"num_ctx": 9}, "messages": [user("Q"), assistant("A"), user("Note. Hi")]})
    );
}

#[test]
fn mistrals_parts_are_read_and_logprobs_go_only_to_a_client_that_asked() {
    let content =
        json!([{"type": "thinking", "thinking": [{"type": "text", "text": "Hm"}]}, {"type": "text", "text": "Yes"}]);
    let choice = json!({"message": {"content": content}, "logprobs": {"content": [{"token": "Yes", "logprob": -1.0}]}, "finish_reason": "stop"});
    let reply = gathered(Face::Chat, &[json!({"choices": [choice]})]);
    assert_eq!((reply.text.as_str(), reply.reasoning.as_str(), reply.log_probability), ("Yes", "Hm", Some(-1.0)));
    assert_eq!(written(Face::OllamaChat, &reply)["logprobs"][0]["token"], "Yes");
    assert!(!Writer::new(&with(Face::OllamaChat, json!({}))).whole(&reply).contains("logprob"));
}
