//! Reads a chat request as a conversation. The server and the readers of files share this.
//!
//! Stored minds are keyed by the result, so it must not change by a byte.

#[cfg(test)]
mod reference;

use crate::{credentials, exact, raw_json, rounds};
use anyhow::{Context, Result, bail, ensure};
use habitus_method::conversation::{Conversation, Role, SPEAKER};
use habitus_text::tidy::{trim, unix_lines};
use serde_json::value::RawValue;
use serde_json::{Map, Value};
use std::borrow::Cow;

/// The fields with which llama-server and vLLM constrain a reply.
pub const CONSTRAINTS: [&str; 7] =
    ["grammar", "json_schema", "structured_outputs", "guided_json", "guided_choice", "guided_regex", "guided_grammar"];
/// Among a conversation's extras, a field of its messages has this before its name.
pub const IN_MESSAGES: &str = "messages.";

type Object = Map<String, Value>;

/// Fields that are read here, or that say how a reply is sampled, sent, billed or logged, and not what it should say.
#[rustfmt::skip]
fn is_harmless(name: &str) -> bool {
    matches!(name,
        "messages" | "model" | "tools" | "functions" | "tool_choice" | "function_call" | "response_format"
        | "parallel_tool_calls" | "stop" | "max_tokens" | "max_completion_tokens" | "n_predict" | "n" | "logprobs"
        | "top_logprobs" | "modalities" | "prediction" | "temperature" | "top_p" | "top_k" | "min_p" | "typical_p"
        | "seed" | "frequency_penalty" | "presence_penalty" | "repetition_penalty" | "repeat_penalty" | "reasoning"
        | "reasoning_effort" | "reasoning_format" | "think" | "timings_per_token" | "return_progress"
        | "max_tool_calls" | "stream" | "stream_options" | "timeout" | "keep_alive" | "options" | "cache_prompt"
        | "background" | "user" | "safety_identifier" | "metadata" | "store" | "service_tier" | "prompt_cache_key"
        | "prompt_cache_retention" | "provider" | "usage")
}

#[rustfmt::skip]
fn is_harmless_in_a_message(name: &str) -> bool {
    matches!(name,
        "role" | "content" | "tool_calls" | "function_call" | "tool_call_id" | "tool_name" | "name" | "id"
        | "timestamp" | "refusal" | "annotations" | "reasoning" | "reasoning_content" | "reasoning_details"
        | "thinking" | "cache_control" | "weight")
}

fn is_harmless_in_a_part(name: &str) -> bool {
    matches!(name, "type" | "text" | "annotations" | "logprobs" | "cache_control")
}

/// Names are read in any case, and a null field counts as absent.
fn field<'a>(object: &'a Object, name: &str) -> Option<&'a Value> {
    let (_, value) = object.iter().find(|(key, _)| key.eq_ignore_ascii_case(name))?;
    Some(value).filter(|value| !value.is_null())
}

fn string<'a>(object: &'a Object, name: &str) -> Option<Cow<'a, str>> {
    exact::string(field(object, name)?)
}

/// A string's text, and compact JSON for any other value.
fn written(value: &Value) -> Cow<'_, str> {
    exact::string(value).unwrap_or_else(|| exact::text(value).into())
}

/// The fields that are set, and may change a reply in ways that nobody here knows.
fn unknown_fields(object: &Object, is_known: fn(&str) -> bool) -> impl Iterator<Item = (&String, &Value)> {
    object.iter().filter(move |(name, value)| {
        let is_empty = value.is_null() || value.as_array().is_some_and(Vec::is_empty);
        !(is_known(name) || is_empty || is_known(&name.to_ascii_lowercase()) || CONSTRAINTS.contains(&name.as_str()))
    })
}

/// Every message becomes a turn, whichever comes last.
pub(crate) fn read(request: &Value) -> Result<Conversation> {
    let request = request.as_object().context("it has no messages")?;
    let messages = field(request, "messages").and_then(Value::as_array).context("it has no messages")?;
    let has_role = |message: &Value| message.as_object().is_some_and(|message| field(message, "role").is_some());
    ensure!(messages.iter().any(has_role), "it has no messages");
    let ordered = rounds::in_order(messages).context("a tool call has no result, though a later one has")?;
    let messages: Vec<&Object> = (ordered.into_iter().map(Value::as_object).collect::<Option<_>>())
        .context(r#"a message is not an object; write it as {"role": …, "content": …}"#)?;
    let turns: Vec<_> = messages.iter().copied().map(turn).collect::<Result<_>>()?;
    Ok(Conversation { tools: options(request), extras: extras(request, &messages, &turns), turns })
}

/// The fields beside the messages that change what a reply may be.
fn options(request: &Object) -> Option<String> {
    let tools = field(request, "tools").or_else(|| field(request, "functions"));
    let tools = tools.filter(|list| list.as_array().is_none_or(|list| !list.is_empty()));
    let is_plain = |format: &Object| string(format, "type").as_deref() == Some("text");
    let format = field(request, "response_format").filter(|format| !format.as_object().is_some_and(is_plain));
    let choice = tools.and(field(request, "tool_choice")).filter(|choice| *choice != "auto");
    let named = [("tools", tools), ("tool_choice", choice), ("response_format", format)];
    let mut json = String::new();
    for (name, value) in named.into_iter().chain(CONSTRAINTS.map(|name| (name, field(request, name)))) {
        if let Some(value) = value {
            json.extend([if json.is_empty() { "{\"" } else { ",\"" }, name, "\":", &exact::text(value)]);
        }
    }
    (!json.is_empty()).then(|| json + "}")
}

fn extras(request: &Object, messages: &[&Object], turns: &[(Role, String)]) -> Option<String> {
    let mut extras: Object =
        unknown_fields(request, is_harmless).map(|(name, value)| (name.clone(), value.clone())).collect();
    let mut names = Vec::with_capacity(turns.len());
    for (message, (role, _)) in messages.iter().zip(turns) {
        // A tool's name is in its call already.
        names.push((*role, string(message, "name").filter(|name| !name.is_empty() && *role != Role::Tool)));
        let parts = field(message, "content").and_then(content_parts).unwrap_or_default();
        let in_parts = parts.into_iter().flat_map(|part| unknown_fields(part, is_harmless_in_a_part));
        for (name, value) in unknown_fields(message, is_harmless_in_a_message).chain(in_parts) {
            let values = extras.entry(format!("{IN_MESSAGES}{name}")).or_insert(Value::Array(Vec::new()));
            if let Value::Array(values) = values {
                values.push(value.clone());
            }
        }
    }
    let speaker = names.iter_mut().rfind(|(role, _)| *role == Role::User).and_then(|(_, name)| name.take());
    if names.iter().any(|(_, name)| name.is_some()) {
        extras.insert(format!("{IN_MESSAGES}earlier_names"), names.into_iter().map(|(_, name)| name).collect());
    }
    extras.extend(speaker.map(|name| (SPEAKER.to_owned(), name.into())));
    extras.sort_keys();
    (!extras.is_empty()).then(|| exact::text(&credentials::masked(extras.into())))
}

fn turn(message: &Object) -> Result<(Role, String)> {
    let (role, content) = (role(message)?, content(message)?);
    let text = trim(&content);
    let has_returns = memchr::memchr(b'\r', text.as_bytes()).is_some();
    Ok((role, if has_returns { unix_lines(text) } else { text.to_owned() }))
}

fn role(message: &Object) -> Result<Role> {
    const ROLES: [(&str, Role); 6] = [
        ("user", Role::User),
        ("system", Role::System),
        ("assistant", Role::Assistant),
        ("tool", Role::Tool),
        ("developer", Role::System),
        ("function", Role::Tool),
    ];
    let written = string(message, "role").unwrap_or_default();
    match ROLES.iter().find(|(name, _)| name.eq_ignore_ascii_case(written.trim())) {
        Some((_, role)) => Ok(*role),
        None => bail!("a message has the role {written:?}; use system, user, assistant or tool"),
    }
}

/// A message's text. Tool calls take the place of any words that come with them.
fn content(message: &Object) -> Result<Cow<'_, str>> {
    let calls =
        field(message, "tool_calls").map_or(&[][..], crate::items).iter().chain(field(message, "function_call"));
    let mut calls: Vec<String> = calls.map(tool_call).collect::<Result<_>>()?;
    match (calls.len(), field(message, "content")) {
        (0, None) => Ok("".into()),
        (0, Some(content)) => match content_parts(content).as_deref() {
            Some([part]) => part_text(part),
            Some(parts) => Ok(parts.iter().copied().map(part_text).collect::<Result<Vec<_>>>()?.join("\n").into()),
            None => Ok(written(content)),
        },
        (1, _) => Ok(calls.remove(0).into()),
        _ => Ok(format!("[{}]", calls.join(",")).into()),
    }
}

/// An array of anything but typed parts is data, such as a tool's result.
fn content_parts(content: &Value) -> Option<Vec<&Object>> {
    content.as_array()?.iter().map(|part| part.as_object().filter(|part| field(part, "type").is_some())).collect()
}

fn part_text(part: &Object) -> Result<Cow<'_, str>> {
    let kind = string(part, "type").unwrap_or_default();
    match field(part, "text") {
        Some(text) if kind.ends_with("text") => Ok(written(text)),
        _ => bail!("a message has a part of type {kind:?}, and only text can be read"),
    }
}

fn tool_call(value: &Value) -> Result<String> {
    let nameless = "a tool call has no function name; add it or delete the row";
    let call = value.as_object().context(nameless)?;
    let function = field(call, "function").and_then(Value::as_object).unwrap_or(call);
    let name = string(function, "name").context(nameless)?;
    // OpenAI sends the arguments as JSON inside a string, and Ollama as an object.
    let written = field(function, "arguments").map(written);
    let written = written.as_deref().filter(|text| !text.trim().is_empty());
    let arguments = serde_json::from_str::<&RawValue>(written.unwrap_or("{}"))
        .ok()
        .filter(|arguments| arguments.get().starts_with('{'))
        .with_context(|| format!("the arguments of {name:?} are not a JSON object; fix them or delete the row"))?;
    Ok(format!(r#"{{"name":{},"arguments":{}}}"#, serde_json::to_string(&name)?, raw_json::compact(arguments)?))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(json: &str) -> Result<Conversation> {
        super::read(&exact::parse(json.as_bytes())?)
    }

    #[test]
    fn any_request_reads_as_it_did_when_minds_were_keyed() {
        let (mut random, mut readable) = (fastrand::Rng::with_seed(5), 0);
        for _ in 0..3_000 {
            let mut request = crate::tests::samples::chat_request(&mut random);
            for _ in 0..random.usize(..4) {
                crate::tests::samples::scramble(&mut request, &mut random);
            }
            let read = super::read(&request).ok();
            assert_eq!(read, reference::read(&request).ok(), "{request}");
            readable += usize::from(read.is_some());
        }
        assert!(readable > 1_500, "{readable}");
    }

    fn extras(fields: &str, of_the_message: &str) -> Option<String> {
        read(&format!(r#"{{{fields}"messages":[{{{of_the_message}"role":"user","content":"Hi"}}]}}"#)).unwrap().extras
    }

    #[test]
    fn who_spoke_earlier_is_part_of_the_request() {
        let after = |name: &str| {
            read(&format!(r#"{{"messages":[{{"role":"user","name":"{name}","content":"I am 9"}},{{"role":"user","name":"Bob","content":"My age?"}}]}}"#)).unwrap()
        };
        assert_ne!(after("Ann"), after("Bob"));
    }

    #[test]
    fn credentials_tell_requests_apart_and_are_neither_kept_nor_sent_again() {
        let with =
            |key: &str| format!(r#""api_key":"{key}","data_sources":[{{"index":"shoes","auth":{{"Key":"{key}"}}}}],"#);
        let kept = extras(&with("hunter2"), "").unwrap();
        assert!(kept.contains("shoes") && !kept.contains("hunter2"), "{kept}");
        assert_ne!(Some(&kept), extras(&with("hunter3"), "").as_ref());
        let again =
            crate::chat::of_conversation(&Conversation { extras: Some(kept), ..Conversation::single(None, "Hi") });
        assert!(again["api_key"].is_null() && again["data_sources"].is_array());
    }

    #[test]
    fn only_fields_that_are_known_to_be_harmless_are_dropped() {
        assert_eq!(extras(r#""temperature":0.2,"user":"u1","stream":true,"files":[],"#, r#""refusal":null,"#), None);
        let with_part = |fields: &str| {
            read(&format!(r#"{{"messages":[{{"role":"user","content":[{{{fields}"type":"text","text":"Hi"}}]}}]}}"#))
        };
        assert_eq!(with_part(r#""cache_control":{"type":"ephemeral"},"#).unwrap().extras, None);
        assert!(with_part(r#""source":"a.pdf","#).unwrap().extras.is_some());
        assert_eq!(extras(r#""z":1,"prompt":{"id":"p"},"#, "").unwrap(), r#"{"prompt":{"id":"p"},"z":1}"#);
        assert_eq!(
            extras("", r#""name":"Ann","files":["a"],"#).unwrap(),
            r#"{"messages.files":[["a"]],"messages.name":"Ann"}"#
        );
    }
}
