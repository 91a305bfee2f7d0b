//! Seeded requests and replies, and ways to spoil them.

use crate::{Reply, WireCall, exact};
use fastrand::Rng;
use serde_json::{Value, json};

const WORDS: [&str; 9] = ["lamp", "on", "é", "😀", "\"so\"", "a\\b", "1\r\n2", "{x}", "\u{1}"];
const NAMES: &str = "role Role content Content type text name id tool_calls tool_call_id function function_call arguments \
    tools TOOLS tool_choice response_format grammar api_key files cache_control thinking signature data input output \
    error response delta usage options system include text reasoning context_management output_config extra_content";
const VALUES: &str = r#"[null, true, false, 0, -1, 1.50, 1e30, 18446744073709551615, 123456789012345678901234567890, "",
    " User ", "tool", "text", "auto", "assistant", "tool_use", "thinking", "error", "reasoning", "\ufeff x\r", "{\"a\": 1.0 }",
    "habitus:[1]", [], [1], [{}], {}, {"type": "text"}, [{"type": "text", "text": 7, "source": "a"}], {"name": "f"}]"#;

fn words(random: &mut Rng) -> String {
    (0..random.usize(1..5)).map(|_| WORDS[random.usize(..WORDS.len())]).collect::<Vec<_>>().join(" ")
}

fn call(random: &mut Rng) -> WireCall {
    let id = format!("call_{}", random.u32(..));
    WireCall { id, ..WireCall::new("set", &json!({"to": words(random), "by": random.u8(..)})) }
}

/// One that each format can say.
pub fn chat_request(random: &mut Rng) -> Value {
    let mut messages = Vec::new();
    if random.bool() {
        messages.push(json!({"role": "system", "content": words(random)}));
    }
    for rounds_left in (0..random.usize(1..4)).rev() {
        let said = words(random);
        let content = if random.bool() { json!(said) } else { json!([{"type": "text", "text": said}]) };
        messages.push(json!({"role": "user", "content": content}));
        let mut calls: Vec<Value> = (0..random.usize(..3)).map(|_| call(random).as_openai()).collect();
        if !calls.is_empty() {
            messages.push(json!({"role": "assistant", "content": null, "tool_calls": calls}));
            random.shuffle(&mut calls);
            messages.extend(
                calls.iter().map(|call| json!({"role": "tool", "tool_call_id": call["id"], "content": words(random)})),
            );
        }
        if rounds_left > 0 {
            messages.push(json!({"role": "assistant", "content": words(random)}));
        }
    }
    let tool = json!({"type": "function", "function": {"name": "set", "parameters": {"type": "object"}}});
    json!({"model": "m", "temperature": 0.5, "max_tokens": 100, "stop": ["END"], "tools": [tool], "messages": messages})
}

pub fn reply(random: &mut Rng) -> Reply {
    let calls: Vec<WireCall> = (0..random.usize(..3)).map(|_| call(random)).collect();
    let text = if calls.is_empty() || random.bool() { words(random) } else { String::new() };
    let token = json!({"token": "a", "logprob": -0.5, "bytes": [97], "top_logprobs": []});
    Reply {
        logprobs: if text.is_empty() { Vec::new() } else { vec![token; random.usize(..3)] },
        text,
        reasoning: if random.bool() { words(random) } else { String::new() },
        finish: Some(if calls.is_empty() && random.bool() { "length" } else { "stop" }.to_owned()),
        calls,
        usage: Some((random.usize(10..99), random.usize(1..99))),
        cached_tokens: random.usize(..10),
        ..Reply::default()
    }
}

/// Replaces or adds one value, at any depth.
pub fn scramble(value: &mut Value, random: &mut Rng) {
    static ODD: std::sync::LazyLock<Value> = std::sync::LazyLock::new(|| exact::parse(VALUES.as_bytes()).unwrap());
    let odd = random.choice(crate::items(&ODD)).unwrap().clone();
    match value {
        Value::Object(fields) if fields.is_empty() || random.u8(..4) == 0 => {
            let name = random.choice(NAMES.split_whitespace().collect::<Vec<_>>()).unwrap();
            fields.shift_insert(0, name.to_owned(), odd);
        }
        Value::Object(fields) if random.u8(..12) > 0 => {
            let nested = fields.values().rposition(|field| field.is_array() || field.is_object());
            let at = nested.filter(|_| random.bool()).unwrap_or_else(|| random.usize(..fields.len()));
            scramble(fields.values_mut().nth(at).unwrap(), random);
        }
        Value::Array(items) if !items.is_empty() && random.u8(..8) > 0 => {
            let at = random.usize(..items.len());
            scramble(&mut items[at], random);
        }
        _ => *value = odd,
    }
}
