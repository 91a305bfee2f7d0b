//! OpenAI chat requests, the form in which habitus reads every request.

use crate::messages::IN_MESSAGES;
use crate::reply::CALLS_MAX;
use crate::{WireCall, credentials, exact, items, others, text};
use habitus_method::Guidance;
use habitus_method::conversation::{Conversation, Role, SPEAKER, tool_calls};
use serde_json::{Value, json};
use std::borrow::Cow;

pub fn of_conversation(conversation: &Conversation) -> Value {
    let parsed =
        |json: &Option<String>| exact::parse(json.as_deref().unwrap_or_default().as_bytes()).unwrap_or_default();
    let options = parsed(&conversation.tools);
    let message = |(role, content): &(Role, String)| match tool_calls(content) {
        Some(calls) if *role == Role::Assistant && options.get("tools").is_some() => {
            let calls: Value =
                calls.iter().map(|(name, arguments)| WireCall::new(name, arguments).as_openai()).collect();
            json!({"role": "assistant", "content": "", "tool_calls": calls})
        }
        _ => json!({"role": role.name(), "content": content}),
    };
    let mut messages: Vec<Value> = conversation.turns.iter().map(message).collect();
    link_results(&mut messages);
    let mut request = options;
    for (name, value) in others(&parsed(&conversation.extras), &[]) {
        if name == SPEAKER {
            let last = messages.iter_mut().rfind(|message| message["role"] == "user");
            last.into_iter().for_each(|message| message["name"] = value.clone());
        } else if !name.starts_with(IN_MESSAGES) && !credentials::is_masked(&value) {
            request[name] = value;
        }
    }
    request["messages"] = messages.into();
    request
}

/// Each message with the tools' results that follow it.
fn rounds(messages: &mut [Value]) -> impl Iterator<Item = (&mut Value, &mut [Value])> {
    messages.chunk_by_mut(|_, next| next["role"] == "tool").filter_map(<[Value]>::split_first_mut)
}

/// The place of each result's call: by its id, or else by its tool's name, or else by their order.
fn calls_of(results: &[Value], calls: &[Value]) -> Vec<Option<usize>> {
    let rules: [fn(&Value, &Value) -> bool; 3] = [
        |result, call| !text(&call["id"]).is_empty() && result["tool_call_id"] == call["id"],
        |result, call| {
            let name = result["tool_name"].as_str().or(result["name"].as_str());
            name.is_some_and(|name| call["function"]["name"] == name)
        },
        |_, _| true,
    ];
    let (mut places, mut open) = (vec![None; results.len()], Vec::from_iter(0..calls.len().min(CALLS_MAX)));
    for fits in rules {
        for (result, place) in results.iter().zip(&mut places).filter(|(_, place)| place.is_none()) {
            *place = open.iter().position(|at| fits(result, &calls[*at])).map(|at| open.remove(at));
        }
    }
    places
}

/// Gives each tool's result that lacks one the id of its call.
pub(super) fn link_results(messages: &mut [Value]) {
    for (message, results) in rounds(messages) {
        let calls = items(&message["tool_calls"]);
        for (place, result) in calls_of(results, calls).into_iter().zip(results) {
            if let Some(at) = place.filter(|_| text(&result["tool_call_id"]).is_empty()) {
                result["tool_call_id"] = calls[at]["id"].clone();
            }
        }
    }
}

/// Puts results in the order of their calls, since a conversation keeps no ids. False if a gap makes that misleading.
fn order_results(messages: &mut [Value]) -> bool {
    rounds(messages).all(|(message, results)| {
        let places = calls_of(results, items(&message["tool_calls"]));
        let mut placed: Vec<_> = places.into_iter().zip(results.iter_mut().map(Value::take)).collect();
        placed.sort_by_key(|(place, _)| place.unwrap_or(usize::MAX));
        let has_no_gap = placed.iter().enumerate().all(|(at, (place, _))| place.is_none_or(|place| place == at));
        results.iter_mut().zip(placed).for_each(|(slot, (_, result))| *slot = result);
        has_no_gap
    })
}

/// What the mind reads of a chat request, whether a client sent it or a log holds it.
pub fn conversation(request: &Value) -> anyhow::Result<Conversation> {
    let mut request = Cow::Borrowed(request);
    let messages = items(&request["messages"]);
    let has_several = |message: &Value| items(&message["tool_calls"]).len() > 1;
    if messages.iter().any(has_several) || messages.windows(2).any(|pair| pair.iter().all(|own| own["role"] == "tool"))
    {
        let is_ordered = request.to_mut()["messages"].as_array_mut().is_some_and(|messages| order_results(messages));
        anyhow::ensure!(is_ordered, "a tool call has no result, though a later one has");
    }
    crate::messages::read(&exact::text(&request))
}

/// Works on Ollama's messages too.
pub fn guide(request: &mut Value, guidance: &Guidance) {
    let Some(messages) = request["messages"].as_array_mut() else { return };
    if let (Some(notes), Some(last)) = (&guidance.notes, messages.last_mut()) {
        match &mut last["content"] {
            Value::Array(parts) => parts.insert(0, json!({"type": "text", "text": notes})),
            content => *content = format!("{notes}{}", text(content)).into(),
        }
    }
    let pairs = guidance.examples.iter().flat_map(|(input, output)| {
        [json!({"role": "user", "content": input}), json!({"role": "assistant", "content": output})]
    });
    let at = guidance.before.min(messages.len());
    messages.splice(at..at, pairs);
}

pub fn max_tokens(request: &Value) -> Option<usize> {
    request["max_completion_tokens"].as_u64().or(request["max_tokens"].as_u64()).map(|most| most as usize)
}

/// The fields that say how a reply is sampled, as JSON. Stop sequences are text, and are left out.
pub fn sampling(request: &Value) -> Option<String> {
    const FIELDS: &str = "temperature top_p top_k min_p typical_p seed frequency_penalty presence_penalty \
        repetition_penalty repeat_penalty reasoning reasoning_effort think max_tokens max_completion_tokens";
    const VALUE_BYTES_MAX: usize = 64;
    let set = FIELDS.split_whitespace().filter_map(|name| Some((name.to_owned(), request.get(name)?.clone())));
    let set: serde_json::Map<_, _> =
        set.filter(|(_, value)| !value.is_null() && value.to_string().len() <= VALUE_BYTES_MAX).collect();
    (!set.is_empty()).then(|| Value::from(set).to_string())
}

pub fn stops(request: &Value) -> Vec<String> {
    let stops =
        if request["stop"].is_string() { std::slice::from_ref(&request["stop"]) } else { items(&request["stop"]) };
    stops.iter().map(text).filter(|stop| !stop.is_empty()).map(str::to_owned).collect()
}

pub fn offers_tools(request: &Value) -> bool {
    !items(&request["tools"]).is_empty() && request["tool_choice"] != "none"
}
