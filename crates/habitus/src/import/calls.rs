//! A request and its reply become a row, through the readers that the server uses.

use super::record::{Cell, Record};
use super::requests::{spells_messages, without_envelope};
use super::{Logged, Row, RowTurn, Wanted, langchain};
use anyhow::{Context, Result, bail, ensure};
use habitus_method::conversation::{Conversation, Role};
use habitus_protocol::logged::{self, Format, LoggedReply};
use habitus_protocol::{PromptSize, Reply, chat, finish_reason};
use habitus_text::tidy::tidy;
use serde_json::{Value, json};

pub struct Call<'a> {
    /// In any format. It may end with the reply.
    pub request: Value,
    pub reply: Option<Cell<'a>>,
    /// The keys of the fields that these came from.
    pub keys: Vec<String>,
    /// The request is one that a model got, so a reply that looks like an error is one.
    pub is_logged: bool,
    /// The reply takes the place of a last message of the assistant's.
    pub overrides_last: bool,
}

/// `None` for a plain answer.
fn read_response(response: &Value, is_logged: bool) -> Result<Option<LoggedReply>> {
    let status = ["status_code", "statusCode", "status"].iter().find_map(|name| response[name].as_f64());
    let is_enveloped = !response["body"].is_null();
    let body = without_envelope(response.clone());
    let body = langchain::reply(&body)?.unwrap_or(body);
    let is_an_error = match is_logged {
        true => !body["error"].is_null() || body["object"] == "error" || is_enveloped && status >= Some(400.0),
        false => body["error"]["message"].is_string() && body["error"].get("type").is_some(),
    };
    ensure!(!is_an_error, "the response is an error, not a reply");
    let read = logged::reply(&body).transpose()?;
    let is_broken = body.as_str().is_some_and(|text| text.starts_with(['{', '[']) && spells_messages(text));
    ensure!(read.is_some() || !(is_logged && is_broken), "the response is not valid JSON, and may have been cut off");
    let is_an_apis = ["usage", "usageMetadata", "candidates", "choices"].iter().any(|name| body.get(name).is_some());
    ensure!(read.is_some() || !(is_logged && is_an_apis), "the response holds no reply in a known format");
    Ok(read)
}

/// The assistant's message that ends a chat.
fn last_message(message: &Value) -> Result<Reply> {
    let mut said = chat::conversation(&json!({"messages": [message]}))?;
    let mut message = message.clone();
    message["content"] = "".into();
    let reply = logged::reply(&message).context("the reply is no message")??.reply;
    let text = said.turns.pop().filter(|_| reply.calls.is_empty()).map(|(_, text)| text);
    Ok(Reply { text: text.unwrap_or_default(), ..reply })
}

/// Many logs keep the finish reason beside the reply, and some keep none.
fn finish(record: &Record, logged: &Logged) -> String {
    let has_hit_limit = logged.usage.zip(logged.max_tokens).is_some_and(|((_, written), most)| written >= most);
    let aside = record.value(&["metadata"])["finish_reason"].as_str().unwrap_or_default().to_owned();
    let stated = record.word(&["finishreason", "stopreason", "donereason"]);
    match if stated.is_empty() { aside.as_str() } else { stated.as_str() } {
        "" if record.has("model") && record.word(&["done"]) == "false" => "unfinished".to_owned(),
        "" if record.has("model") && record.word(&["status"]) == "incomplete" => "length".to_owned(),
        "" if has_hit_limit => "length".to_owned(),
        "" => "stop".to_owned(),
        reason => finish_reason(reason),
    }
}

pub fn to_row(call: Call, record: &Record, wanted: Wanted) -> Result<Row> {
    let cell = call.reply.filter(|_| wanted != Wanted::Requests);
    let response = cell.as_ref().map_or(Value::Null, Cell::value);
    let read = read_response(&response, call.is_logged)?;
    let format = read.as_ref().and_then(|read| read.format).or(record.has("evalcount").then_some(Format::Ollama));
    let request = langchain::request(call.request);
    let mut chat = logged::to_chat(&request, format)?;
    let last = chat["messages"].as_array_mut().and_then(|all| all.pop_if(|last| last["role"] == "assistant"));
    let conversation = chat::conversation(&chat)?;
    ensure!(
        conversation.turns.last().is_some_and(|(role, _)| matches!(role, Role::User | Role::Tool)),
        "the request does not end with a user or tool message; add one or delete the row"
    );
    let (offers_tools, Conversation { turns, tools, extras }) = (conversation.offers_tools(), conversation);
    let turns = turns.into_iter().map(|(role, content)| RowTurn { role: role.name().to_owned(), content }).collect();
    let mut row = Row { line: record.line, turns, tools, extras, ..Row::default() };
    if wanted == Wanted::Requests {
        return Ok(row);
    }
    if let Some(reason) = (wanted == Wanted::Log).then(|| logged::reason_to_pass(&chat)).flatten() {
        bail!("the request {reason}");
    }

    let is_plain = read.is_none();
    let beside = match read {
        Some(read) => Some(read.reply),
        None => cell.map(|cell| cell.text()).transpose()?.map(|text| Reply { text, ..Reply::default() }),
    };
    let last = last.filter(|_| !call.overrides_last);
    let weight = last.as_ref().and_then(|last| Cell::of(&last["weight"]).text().ok());
    // Axolotl's mark, and Open WebUI's thumb down.
    let is_ruled_out = |last: &Value| last["train"] == false || last["annotation"]["rating"] == -1;
    let is_unweighted = weight.is_some_and(|weight| weight == "false" || weight.parse() == Ok(0.0))
        || last.as_ref().is_some_and(is_ruled_out);
    ensure!(wanted == Wanted::Log || !is_unweighted, Unweighted);
    let (mut reply, is_plain) = match (last.as_ref().map(last_message).transpose()?, beside) {
        (Some(last), Some(beside)) if is_plain && beside.text.is_empty() => (last, false),
        (Some(last), Some(beside)) if tidy(beside.answer()) != last.answer() => {
            bail!("the request ends with words of the assistant's that the reply goes on from or differs from")
        }
        (Some(last), None) => (last, false),
        (_, Some(beside)) => (beside, is_plain),
        (None, None) => bail!("the reply is missing; end the messages with the assistant's, or delete the row"),
    };
    // A plain answer's fields are its own, and say nothing of the call.
    let response = if is_plain { Value::Null } else { without_envelope(response) };
    let logged = Logged::of(record, &[&request, &response]);
    let (max_tokens, stops) = (chat::max_tokens(&chat), chat::stops(&chat));
    row.logged =
        Logged { usage: reply.usage.or(logged.usage), max_tokens, stops, sampling: chat::sampling(&chat), ..logged };
    reply.finish = reply.finish.or_else(|| Some(finish(record, &row.logged)));
    // A log does not say which window Ollama had, so only its counts or a window in the request can show a cut.
    let size = (format == Some(Format::Ollama)).then(|| PromptSize::of(&request));
    reply.is_prompt_cut = size
        .filter(|size| size.window.is_some() || row.logged.usage.is_some())
        .is_some_and(|size| size.may_be_cut(None, row.logged.usage));
    if let Some(flaw) = reply.flaw().filter(|_| !(is_plain && reply.text.trim().is_empty())) {
        bail!(flaw);
    }
    // A plain answer may spell out a call, and a message's text never does.
    row.output = Some(tidy(reply.answer())).filter(|_| is_plain).or_else(|| {
        let tidied = Reply { text: tidy(&reply.text), ..reply };
        Some(tidied.output().0.to_stored(offers_tools))
    });
    Ok(row)
}

/// OpenAI's files for fine-tuning mark a reply that must not be learned in this way.
#[derive(Debug, thiserror::Error)]
#[error("its reply has the weight 0, or is otherwise marked as bad")]
pub struct Unweighted;
