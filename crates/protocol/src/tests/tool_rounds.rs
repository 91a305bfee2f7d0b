use super::*;
use crate::{WireCall, items};

/// The request of a client that got this reply, ran its call, and sends everything back.
fn next_request(face: Face, model: &str, reply: &Reply) -> Value {
    let (got, id) = (written(face, reply), &reply.calls[0].id);
    let result = json!({"role": "tool", "tool_call_id": id, "content": "5"});
    match face {
        Face::Chat => {
            json!({"model": model, "reasoning_effort": "low", "messages": [user("Go"), got["choices"][0]["message"], result]})
        }
        Face::Messages => {
            let result = user(json!([{"type": "tool_result", "tool_use_id": id, "content": "5"}]));
            let thinking = json!({"type": "enabled", "budget_tokens": 2048});
            json!({"model": model, "thinking": thinking, "messages": [user("Go"), assistant(got["content"].clone()), result]})
        }
        Face::Responses => {
            let result = json!({"type": "function_call_output", "call_id": id, "output": "5"});
            json!({"model": model, "reasoning": {"effort": "low"}, "input": ([&[user("Go")], items(&got["output"]), &[result]].concat())})
        }
        _ => json!({"model": model, "messages": [user("Go"), got["message"], {"role": "tool", "content": "5"}]}),
    }
}

fn our_call() -> Reply {
    Reply { calls: vec![WireCall::new("f", &json!({}))], ..Reply::default() }
}

#[test]
fn anthropics_signed_thinking_comes_back_through_other_clients() {
    let thinking = json!({"type": "thinking", "thinking": "Hm", "signature": "real"});
    let (redacted, call) = (
        json!({"type": "redacted_thinking", "data": "x"}),
        json!({"type": "tool_use", "id": "toolu_1", "name": "f", "input": {}}),
    );
    let start =
        |index: u8, block: &Value| json!({"type": "content_block_start", "index": index, "content_block": block});
    let delta = |delta: Value| json!({"type": "content_block_delta", "index": 0, "delta": delta});
    let events = [
        start(0, &json!({"type": "thinking", "thinking": ""})),
        delta(json!({"thinking": "Hm"})),
        delta(json!({"signature": "real"})),
        start(1, &redacted),
        start(2, &call),
        json!({"type": "message_delta", "delta": {"stop_reason": "tool_use"}}),
    ];
    let content = json!([thinking, redacted, call]);
    for pieces in [&events[..], &[json!({"content": content, "stop_reason": "tool_use"})]] {
        for face in [Face::Chat, Face::Responses, Face::Messages] {
            let request =
                sent(face, &next_request(face, "claude-opus-4-5", &gathered(Face::Messages, pieces)), Face::Messages);
            assert_eq!(
                (&request["messages"][1]["content"], &request["thinking"]["type"]),
                (&content, &json!("enabled"))
            );
        }
    }
}

#[test]
fn thinking_is_off_for_a_turn_that_anthropic_did_not_sign() {
    for reply in [our_call(), Reply { reasoning: "Hm".to_owned(), ..our_call() }] {
        for face in [Face::Chat, Face::Responses, Face::Messages] {
            let request = sent(face, &next_request(face, "claude-opus-4-5", &reply), Face::Messages);
            assert!(!request.to_string().contains("thinking"), "{request}");
        }
    }
    let mut theirs = our_call();
    theirs.calls[0].id = "toolu_1".to_owned();
    let request = next_request(Face::Messages, "claude-opus-4-5", &theirs);
    assert_eq!(sent(Face::Messages, &request, Face::Messages), request);
}

#[test]
fn gemini_gets_its_signature_back_or_else_the_dummy() {
    let signature = |face, reply: &Reply| {
        let mut request = sent(face, &next_request(face, "gemini-3-pro", reply), Face::Chat);
        request["messages"][1]["tool_calls"][0]["extra_content"]["google"]["thought_signature"].take()
    };
    let call = json!({"id": "g1", "function": {"name": "f", "arguments": "{}"}, "extra_content": {"google": {"thought_signature": "real"}}});
    let signed =
        gathered(Face::Chat, &[json!({"choices": [{"delta": {"tool_calls": [call]}, "finish_reason": "stop"}]})]);
    for face in [Face::Chat, Face::Responses, Face::Messages] {
        assert_eq!(signature(face, &signed), "real");
        assert_eq!(signature(face, &our_call()), "skip_thought_signature_validator");
    }
    assert_eq!(signature(Face::OllamaChat, &signed), "skip_thought_signature_validator");
    let other = next_request(Face::Chat, "gpt-4o", &our_call());
    assert_eq!(sent(Face::Chat, &other, Face::Chat), other);
}

#[test]
fn deepseek_gets_reasoning_and_mistral_short_ids() {
    let mut theirs = Reply { reasoning: "Hm".to_owned(), ..our_call() };
    theirs.calls[0].id = "call_of_another_backend".to_owned();
    let messages =
        |face, model, reply: &Reply| sent(face, &next_request(face, model, reply), Face::Chat)["messages"].take();
    assert_eq!(messages(Face::Chat, "deepseek-v4-pro", &our_call())[1]["reasoning_content"], " ");
    for face in [Face::Responses, Face::Messages, Face::OllamaChat] {
        assert_eq!(messages(face, "deepseek-v4-pro", &theirs)[1]["reasoning_content"], "Hm");
        let mistral = messages(face, "devstral-small", &theirs);
        assert_eq!(mistral[1]["tool_calls"][0]["id"], mistral[2]["tool_call_id"]);
        assert!(
            crate::ids::is_our_call(crate::text(&mistral[2]["tool_call_id"]))
                && mistral[1]["reasoning_content"].is_null()
        );
    }
}

#[test]
fn a_responses_backend_sees_none_of_our_ids_or_reasoning() {
    let reply = Reply { reasoning: "Hm".to_owned(), text: "So".to_owned(), ..our_call() };
    let request = sent(Face::Responses, &next_request(Face::Responses, "gpt-5", &reply), Face::Responses);
    let kinds: Value = items(&request["input"]).iter().map(|item| item["type"].clone()).collect();
    assert_eq!(kinds, json!([null, "message", "function_call", "function_call_output"]));
    assert!(items(&request["input"]).iter().all(|item| item.get("id").is_none()));
}

#[test]
fn ids_that_a_server_used_twice_are_made_distinct_for_anthropic() {
    let call =
        json!({"role": "assistant", "tool_calls": [{"id": "call_0", "function": {"name": "f", "arguments": ""}}]});
    let result = json!({"role": "tool", "tool_call_id": "call_0", "content": "5"});
    let messages =
        sent(Face::Chat, &json!({"messages": [user("Go"), call, result, call, result]}), Face::Messages)["messages"]
            .take();
    assert_ne!(messages[1]["content"][0]["id"], messages[3]["content"][0]["id"]);
    assert_eq!(messages[3]["content"][0]["id"], messages[4]["content"][0]["tool_use_id"]);
}
