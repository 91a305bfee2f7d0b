//! OpenAI chat rows: a list of messages, or a logged request with its response.

use anyhow::{Context, Result, bail, ensure};
use serde_json::value::RawValue;

use super::columns::{self, Side};
use super::raw_json::{self, Object};
use super::rows::check;
use super::source::tidy;
use super::{Columns, Logged, Row, Turn, Wanted};

/// The fields with which llama-server and vLLM constrain a reply.
const CONSTRAINTS: [&str; 7] =
    ["grammar", "json_schema", "structured_outputs", "guided_json", "guided_choice", "guided_regex", "guided_grammar"];

/// The request in a chat row.
pub struct Chat<'a> {
    messages: Vec<&'a RawValue>,
    /// The fields beside the messages that change what a reply may be.
    options: Vec<(&'static str, &'a RawValue)>,
}

impl<'a> Chat<'a> {
    /// A field `input` that holds text, or one named by the flag, wins over `messages`.
    pub fn find(row: &Object<'a>, columns: &Columns) -> Option<Self> {
        if let Some(name) = columns.input.as_deref().or(row.get("input").and(Some("input"))) {
            return Self::in_field(row, name);
        }
        let mut names = ["messages", "request", "body", "prompt"].into_iter();
        names.find_map(|name| Self::in_field(row, name))
    }

    /// The field may hold the messages, or a request that holds them.
    fn in_field(row: &Object<'a>, name: &str) -> Option<Self> {
        match row.object(name) {
            Some(request) => Self::new(&without_envelope(request), "messages"),
            None => Self::new(row, name),
        }
    }

    pub fn new(request: &Object<'a>, messages_field: &str) -> Option<Self> {
        let messages = request.array(messages_field)?;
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
        Some(Self { messages, options })
    }

    /// Every message as a turn, whichever comes last.
    pub fn whole(&self) -> Result<Row> {
        Ok(Row {
            turns: self.messages.iter().map(|m| turn(m)).collect::<Result<_>>()?,
            tools: self.options_json()?,
            ..Row::default()
        })
    }

    pub fn to_row(&self, line: u64, row: &Object, columns: &Columns, wanted: Wanted) -> Result<Row> {
        if wanted == Wanted::Log {
            let read = self
                .to_row(line, row, columns, Wanted::Examples)
                .ok()
                .filter(|row| check(row, Wanted::Examples).is_ok());
            return Ok(Row { line, logged: Logged::of(row), ..read.unwrap_or_default() });
        }
        let mut messages = self.messages.as_slice();
        let mut reply = None;
        if let Some((&last, earlier)) = messages.split_last()
            && role(&message(last)?)? == "assistant"
        {
            (reply, messages) = (Some(last), earlier);
        }
        let turns: Vec<Turn> = messages.iter().map(|m| turn(m)).collect::<Result<_>>()?;
        ensure!(
            turns.last().is_some_and(|turn| matches!(turn.role.as_str(), "user" | "tool")),
            "the request does not end with a user or tool message; add one or delete the row"
        );
        let output = match (wanted, reply) {
            (Wanted::Requests, _) => None,
            (_, Some(reply)) if columns.output.is_none() => Some(turn(reply)?.content),
            _ => Some(tidy(&reply_beside(row, columns)?)),
        };
        Ok(Row { line, turns, tools: self.options_json()?, output, ..Row::default() })
    }

    fn options_json(&self) -> Result<Option<String>> {
        let fields: Vec<String> = (self.options.iter())
            .map(|(name, value)| Ok(format!("\"{name}\":{}", raw_json::compact(value)?)))
            .collect::<Result<_>>()?;
        Ok((!fields.is_empty()).then(|| format!("{{{}}}", fields.join(","))))
    }
}

/// HTTP logs and batch files keep a request or response under `body`.
pub fn without_envelope(logged: Object) -> Object {
    logged.object("body").unwrap_or(logged)
}

/// The reply in a field of its own: an API response, a message, or a plain value.
fn reply_beside(row: &Object, columns: &Columns) -> Result<String> {
    let names = row.names();
    ensure!(
        columns.output.is_some() || names.iter().any(|name| Side::Output.usually_named(name)),
        "the reply is missing; end the messages with the assistant's, or delete the row"
    );
    let (_, value) = row.0[columns::choose_output(&names, columns)?];
    let Some(response) = Object::of(value).map(without_envelope) else {
        return raw_json::text(value);
    };
    ensure!(response.get("error").is_none(), "the response is an error, not a reply; delete the row");
    let choice = match response.array("choices") {
        Some(choices) => (choices.first().and_then(|choice| Object::of(choice)))
            .context("the response has no choices; delete the row")?,
        None => response,
    };
    let ending = (choice.string("finish_reason")).or_else(|| choice.string("done_reason"));
    if let Some(ending @ ("length" | "content_filter")) = ending.as_deref() {
        bail!("the reply was cut short ({ending}); complete it or delete the row");
    }
    match choice.object("message") {
        Some(message) => content(&message),
        None if choice.string("role").as_deref() == Some("assistant") => content(&choice),
        None if choice.get("delta").is_some() => {
            bail!("the response is one piece of a stream; log the whole reply")
        }
        None => raw_json::text(value),
    }
}

fn message(value: &RawValue) -> Result<Object<'_>> {
    Object::of(value).context(r#"a message is not an object; write it as {"role": …, "content": …}"#)
}

fn turn(value: &RawValue) -> Result<Turn> {
    let message = message(value)?;
    Ok(Turn::new(role(&message)?, &content(&message)?))
}

fn role(message: &Object) -> Result<&'static str> {
    let written = message.string("role").unwrap_or_default();
    match written.trim().to_ascii_lowercase().as_str() {
        "system" | "developer" => Ok("system"),
        "user" => Ok("user"),
        "assistant" => Ok("assistant"),
        "tool" | "function" => Ok("tool"),
        _ => bail!("a message has the role {written:?}; use system, user, assistant or tool"),
    }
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
