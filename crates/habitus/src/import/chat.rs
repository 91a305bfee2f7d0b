//! OpenAI chat rows: a list of messages, or a logged request with its response.

use anyhow::{Context, Result, bail, ensure};
use habitus_method::conversation::{Conversation, Role};
use habitus_protocol::messages::{Messages, reply};

use super::columns::{self, Side};
use super::rows::check;
use super::{Columns, Logged, Row, RowTurn, Wanted};
use habitus_protocol::raw_json::{self, Object};
use habitus_text::tidy::tidy;

/// The request in a chat row.
pub struct ChatRow<'a>(Messages<'a>);

impl<'a> ChatRow<'a> {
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
            Some(request) => Messages::of_request(&without_envelope(request)).map(Self),
            None => Messages::in_row(row, name).map(Self),
        }
    }

    pub fn to_row(&self, line: u64, row: &Object, columns: &Columns, wanted: Wanted) -> Result<Row> {
        if wanted == Wanted::Log {
            let read = self
                .to_row(line, row, columns, Wanted::Examples)
                .ok()
                .filter(|row| check(row, Wanted::Examples).is_ok());
            return Ok(Row { line, logged: Logged::of(row), ..read.unwrap_or_default() });
        }
        let conversation = self.0.conversation()?;
        let (offers_tools, Conversation { mut turns, tools, extras }) = (conversation.offers_tools(), conversation);
        let last = turns.pop_if(|(role, _)| *role == Role::Assistant).and_then(|_| Object::of(self.0.all.last()?));
        ensure!(
            turns.last().is_some_and(|(role, _)| matches!(role, Role::User | Role::Tool)),
            "the request does not end with a user or tool message; add one or delete the row"
        );
        let turns =
            turns.into_iter().map(|(role, content)| RowTurn { role: role.name().to_owned(), content }).collect();
        let output = match (wanted, last) {
            (Wanted::Requests, _) => None,
            (_, Some(last)) if columns.output.is_none() => Some(reply(&last, offers_tools)?),
            _ => Some(reply_beside(row, columns, offers_tools)?),
        };
        Ok(Row { line, turns, tools, extras, output, ..Row::default() })
    }
}

/// HTTP logs and batch files keep a request or response under `body`.
pub fn without_envelope(logged: Object) -> Object {
    logged.object("body").unwrap_or(logged)
}

/// The reply in a field of its own: an API response, a message, or a plain value.
fn reply_beside(row: &Object, columns: &Columns, offers_tools: bool) -> Result<String> {
    let names = row.names();
    ensure!(
        columns.output.is_some() || names.iter().any(|name| Side::Output.usually_named(name)),
        "the reply is missing; end the messages with the assistant's, or delete the row"
    );
    let (_, value) = row.0[columns::choose_output(&names, columns)?];
    let Some(response) = Object::of(value).map(without_envelope) else {
        return raw_json::text(value).map(|text| tidy(&text));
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
        Some(message) => reply(&message, offers_tools),
        None if choice.string("role").as_deref() == Some("assistant") => reply(&choice, offers_tools),
        None if choice.get("delta").is_some() => {
            bail!("the response is one piece of a stream; log the whole reply")
        }
        None => raw_json::text(value).map(|text| tidy(&text)),
    }
}
