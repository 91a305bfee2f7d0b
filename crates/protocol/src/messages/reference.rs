//! The reading that stored minds were keyed by: the request is written out, and read again as raw JSON.

use super::{CONSTRAINTS, IN_MESSAGES};
use crate::raw_json::{self, Object};
use crate::{credentials, exact};
use anyhow::{Context, Result, bail};
use habitus_method::conversation::{Conversation, Role, SPEAKER};
use habitus_text::tidy::tidy;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

/// Fields that are read here, or that say how a reply is sampled, sent, billed or logged, and not what it should say.
const HARMLESS: &str = "messages model tools functions tool_choice function_call response_format parallel_tool_calls \
    stop max_tokens max_completion_tokens n_predict n logprobs top_logprobs modalities prediction \
    temperature top_p top_k min_p typical_p seed frequency_penalty presence_penalty repetition_penalty repeat_penalty \
    reasoning reasoning_effort reasoning_format think timings_per_token return_progress max_tool_calls \
    stream stream_options timeout keep_alive options cache_prompt background \
    user safety_identifier metadata store service_tier prompt_cache_key prompt_cache_retention provider usage";
/// The same for a message.
const HARMLESS_IN_A_MESSAGE: &str = "role content tool_calls function_call tool_call_id tool_name name id timestamp \
    refusal annotations reasoning reasoning_content reasoning_details thinking cache_control weight";
const HARMLESS_IN_A_PART: &str = "type text annotations logprobs cache_control";

struct Messages<'a> {
    all: Vec<&'a RawValue>,
    /// The fields beside the messages that change what a reply may be.
    options: Vec<(&'static str, &'a RawValue)>,
    /// Those that may change it in ways that nobody here knows.
    unknown: Map<String, Value>,
}

/// An object's fields that are set, and are not among these names.
fn unknown_fields(object: &Object, known: &str) -> Map<String, Value> {
    let is_known = |name: &str| known.split_whitespace().any(|own| own.eq_ignore_ascii_case(name));
    let fields = object.0.iter().filter(|(name, _)| !is_known(name) && !CONSTRAINTS.contains(&name.as_str()));
    let parsed = fields.map(|(name, value)| {
        (name.clone(), exact::parse(value.get().as_bytes()).unwrap_or_else(|_| value.get().into()))
    });
    let is_empty = |value: &Value| value.is_null() || value.as_array().is_some_and(Vec::is_empty);
    parsed.filter(|(_, value)| !is_empty(value)).collect()
}

impl<'a> Messages<'a> {
    fn of_request(request: &Object<'a>) -> Option<Self> {
        let messages = request.array("messages")?;
        let has_role = |message| Object::of(message).is_some_and(|m| m.get("role").is_some());
        if !messages.iter().copied().any(has_role) {
            return None;
        }
        let tools = request.get("tools").or_else(|| request.get("functions"));
        let tools = tools.filter(|list| raw_json::array(list).is_none_or(|l| !l.is_empty()));
        let is_plain = |format: &&RawValue| {
            Object::of(format).is_some_and(|format| format.string("type").as_deref() == Some("text"))
        };
        let format = request.get("response_format").filter(|format| !is_plain(format));
        let choice = request.get("tool_choice").filter(|choice| tools.is_some() && choice.get() != r#""auto""#);
        let options = [("tools", tools), ("tool_choice", choice), ("response_format", format)]
            .into_iter()
            .chain(CONSTRAINTS.map(|name| (name, request.get(name))))
            .filter_map(|(name, value)| Some((name, value?)))
            .collect();
        Some(Self { all: messages, options, unknown: unknown_fields(request, HARMLESS) })
    }

    /// Every message as a turn, whichever comes last.
    fn conversation(&self) -> Result<Conversation> {
        let turns = self.all.iter().copied().map(turn).collect::<Result<_>>()?;
        Ok(Conversation { turns, tools: self.options_json()?, extras: self.extras()? })
    }

    fn options_json(&self) -> Result<Option<String>> {
        let fields: Vec<String> = (self.options.iter())
            .map(|(name, value)| Ok(format!("\"{name}\":{}", raw_json::compact(value)?)))
            .collect::<Result<_>>()?;
        Ok((!fields.is_empty()).then(|| format!("{{{}}}", fields.join(","))))
    }

    fn extras(&self) -> Result<Option<String>> {
        let (mut extras, mut names) = (self.unknown.clone(), Vec::new());
        for message in &self.all {
            let message = object(message)?;
            // A tool's name is in its call already.
            let role = role(&message)?;
            names.push((role, message.string("name").filter(|name| !name.is_empty() && role != Role::Tool)));
            let parts = message.get("content").and_then(content_parts).unwrap_or_default();
            let in_parts = parts.iter().flat_map(|part| unknown_fields(part, HARMLESS_IN_A_PART));
            for (name, value) in unknown_fields(&message, HARMLESS_IN_A_MESSAGE).into_iter().chain(in_parts) {
                let values = extras.entry(format!("{IN_MESSAGES}{name}")).or_insert(Value::Array(Vec::new()));
                values.as_array_mut().into_iter().for_each(|values| values.push(value.clone()));
            }
        }
        let speaker = names.iter_mut().rfind(|(role, _)| *role == Role::User).and_then(|(_, name)| name.take());
        if names.iter().any(|(_, name)| name.is_some()) {
            extras.insert(format!("{IN_MESSAGES}earlier_names"), names.into_iter().map(|(_, name)| name).collect());
        }
        extras.extend(speaker.map(|name| (SPEAKER.to_owned(), name.into())));
        extras.sort_keys();
        Ok((!extras.is_empty()).then(|| exact::text(&credentials::masked(extras.into()))))
    }
}

pub fn read(request: &Value) -> Result<Conversation> {
    let mut request = request.clone();
    if let Some(messages) = request.get_mut("messages").and_then(Value::as_array_mut) {
        anyhow::ensure!(order_results(messages), "a result is missing");
    }
    let json = exact::text(&request);
    Messages::of_request(&serde_json::from_str(&json)?).context("it has no messages")?.conversation()
}

fn order_results(messages: &mut [Value]) -> bool {
    let mut rounds = messages.chunk_by_mut(|_, next| next["role"] == "tool").filter_map(<[Value]>::split_first_mut);
    rounds.all(|(message, results)| {
        let places = crate::rounds::calls_of(results, crate::items(&message["tool_calls"]));
        let mut placed: Vec<_> = places.into_iter().zip(results.iter_mut().map(Value::take)).collect();
        placed.sort_by_key(|(place, _)| place.unwrap_or(usize::MAX));
        let has_no_gap = placed.iter().enumerate().all(|(at, (place, _))| place.is_none_or(|place| place == at));
        results.iter_mut().zip(placed).for_each(|(slot, (_, result))| *slot = result);
        has_no_gap
    })
}

fn turn(value: &RawValue) -> Result<(Role, String)> {
    let message = object(value)?;
    Ok((role(&message)?, tidy(&content(&message)?)))
}

fn role(message: &Object) -> Result<Role> {
    let written = message.string("role").unwrap_or_default();
    match written.trim().to_ascii_lowercase().as_str() {
        "system" | "developer" => Ok(Role::System),
        "user" => Ok(Role::User),
        "assistant" => Ok(Role::Assistant),
        "tool" | "function" => Ok(Role::Tool),
        _ => bail!("a message has the role {written:?}; use system, user, assistant or tool"),
    }
}

fn object(value: &RawValue) -> Result<Object<'_>> {
    Object::of(value).context(r#"a message is not an object; write it as {"role": …, "content": …}"#)
}

/// A message's text. Tool calls take the place of any words that come with them.
fn content(message: &Object) -> Result<String> {
    let mut calls = message.array("tool_calls").unwrap_or_default();
    calls.extend(message.get("function_call"));
    let calls: Vec<String> = calls.into_iter().map(tool_call).collect::<Result<_>>()?;
    match (calls.as_slice(), message.get("content")) {
        ([call], _) => Ok(call.clone()),
        ([_, ..], _) => Ok(format!("[{}]", calls.join(","))),
        ([], None) => Ok(String::new()),
        ([], Some(content)) => match content_parts(content) {
            Some(parts) => Ok(parts.iter().map(part_text).collect::<Result<Vec<_>>>()?.join("\n")),
            None => raw_json::text(content),
        },
    }
}

/// An array of anything but typed parts is data, such as a tool's result.
fn content_parts(content: &RawValue) -> Option<Vec<Object<'_>>> {
    let parts = raw_json::array(content)?.into_iter();
    parts.map(|part| Object::of(part).filter(|p| p.get("type").is_some())).collect()
}

fn part_text(part: &Object) -> Result<String> {
    let kind = part.string("type").unwrap_or_default();
    match part.get("text") {
        Some(text) if kind.ends_with("text") => raw_json::text(text),
        _ => bail!("a message has a part of type {kind:?}, and only text can be read"),
    }
}

fn tool_call(value: &RawValue) -> Result<String> {
    let nameless = "a tool call has no function name; add it or delete the row";
    let call = Object::of(value).context(nameless)?;
    let function = call.object("function").unwrap_or(call);
    let name = function.string("name").context(nameless)?;
    // OpenAI sends the arguments as JSON inside a string, and Ollama as an object.
    let written = function.get("arguments").map(raw_json::text).transpose()?;
    let written = written.as_deref().filter(|text| !text.trim().is_empty());
    let arguments = serde_json::from_str::<&RawValue>(written.unwrap_or("{}"))
        .ok()
        .filter(|arguments| arguments.get().starts_with('{'))
        .with_context(|| format!("the arguments of {name:?} are not a JSON object; fix them or delete the row"))?;
    Ok(format!(r#"{{"name":{},"arguments":{}}}"#, serde_json::to_string(&name)?, raw_json::compact(arguments)?))
}
