//! Puts tools, calls, results and schemas into plain turns, which any chat template accepts.

use std::io;

use anyhow::Result;
use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};
use serde_json::{Value, json};

use super::template::Message;
use super::tools::{self, CALLS_CLOSE, CALLS_OPEN, Call, Tool};
use super::{GenerationOptions, Turn};

/// Unless it has seen a plain answer, SmolLM2 1.7B calls a tool for any question, whatever it is told.
const PLAIN_EXCHANGE: [(&str, &str); 2] =
    [("user", "How many legs does a spider have?"), ("assistant", "A spider has eight legs.")];

pub fn messages(turns: &[Turn], tools: &[Tool], options: &GenerationOptions) -> Result<Vec<Message>> {
    let mut messages = in_plain_roles(turns, tools)?;
    let is_free = !options.is_constrained();
    if let (Some(Turn { role: "tool", .. }), Some(last)) = (turns.last(), messages.last_mut())
        && is_free
    {
        append(last, "Now reply to me in plain words, using this result.");
    }
    if !tools.is_empty() {
        instruct(&mut messages, tool_instructions(tools)?);
        if is_free {
            let start = messages.iter().take_while(|message| message.role == "system").count();
            let example = PLAIN_EXCHANGE.map(|(role, content)| Message { role: role.into(), content: content.into() });
            messages.splice(start..start, example);
        }
    }
    if let Some(schema) = options.text_schema().filter(|_| !options.explains_schema) {
        instruct(&mut messages, format!("Write your answer as JSON that fits this schema: {}", spaced(schema)?));
    }
    Ok(messages)
}

fn in_plain_roles(turns: &[Turn], tools: &[Tool]) -> Result<Vec<Message>> {
    let mut messages: Vec<Message> = Vec::new();
    let mut last_was_rewritten = false;
    for (index, turn) in turns.iter().enumerate() {
        let is_answered = turns.get(index + 1).is_some_and(|next| next.role == "tool");
        let rewritten = match turn.role {
            "tool" => Some(("user", format!("The tool returned: {}", turn.content))),
            "assistant" if is_answered || !tools.is_empty() => {
                let calls = tools::parse_calls(turn.content);
                calls.map(|calls| earlier_calls(&calls, tools)).transpose()?.map(|text| ("assistant", text))
            }
            _ => None,
        };
        let is_rewritten = rewritten.is_some();
        let (role, content) = rewritten.unwrap_or_else(|| (turn.role, turn.content.to_owned()));
        match messages.last_mut() {
            // Some templates insist that the roles take turns.
            Some(last) if last.role == role && (is_rewritten || last_was_rewritten) => append(last, &content),
            _ => messages.push(Message { role: role.to_owned(), content }),
        }
        last_was_rewritten = is_rewritten;
    }
    Ok(messages)
}

fn tool_instructions(tools: &[Tool]) -> Result<String> {
    let functions: Vec<Value> = tools.iter().map(|tool| json!({"type": "function", "function": tool})).collect();
    let example = [Call { name: "tool_name".into(), arguments: json!({"parameter": "value"}) }];
    Ok(format!(
        "You can call these tools:\n<tools>{}</tools>\n\n\
         When the request needs a tool, reply with the calls alone, in this format:\n\
         {CALLS_OPEN}{}{CALLS_CLOSE}\n\
         When it needs none, answer it yourself.",
        spaced(&functions)?,
        spaced(&example)?
    ))
}

/// With no tool on offer, markup would only tempt the model to write more of it.
fn earlier_calls(calls: &[Call], tools: &[Tool]) -> Result<String> {
    if !tools.is_empty() {
        return Ok(format!("{CALLS_OPEN}{}{CALLS_CLOSE}", spaced(&calls)?));
    }
    let told = calls.iter().map(|call| Ok(format!("I ran {} with {}.", call.name, spaced(&call.arguments)?)));
    Ok(told.collect::<Result<Vec<_>>>()?.join("\n"))
}

fn instruct(messages: &mut Vec<Message>, content: String) {
    match messages.first_mut() {
        Some(first) if first.role == "system" => append(first, &content),
        _ => messages.insert(0, Message { role: "system".into(), content }),
    }
}

fn append(message: &mut Message, paragraph: &str) {
    message.content += "\n\n";
    message.content += paragraph;
}

/// JSON with a space after each comma and colon, as models saw it in training and must write it here.
fn spaced(value: &impl Serialize) -> Result<String> {
    let mut bytes = Vec::new();
    value.serialize(&mut Serializer::with_formatter(&mut bytes, Spaced))?;
    Ok(String::from_utf8(bytes)?)
}

struct Spaced;

impl Formatter for Spaced {
    fn begin_array_value<W: io::Write + ?Sized>(&mut self, writer: &mut W, first: bool) -> io::Result<()> {
        writer.write_all(if first { b"" } else { b", " })
    }

    fn begin_object_key<W: io::Write + ?Sized>(&mut self, writer: &mut W, first: bool) -> io::Result<()> {
        self.begin_array_value(writer, first)
    }

    fn begin_object_value<W: io::Write + ?Sized>(&mut self, writer: &mut W) -> io::Result<()> {
        writer.write_all(b": ")
    }
}
