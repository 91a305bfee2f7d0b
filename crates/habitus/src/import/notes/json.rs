//! Notes as JSON: strings, objects with a text, or the turns of a chat.

use super::{Note, chats, entities};
use anyhow::{Context, Result, ensure};
use habitus_cognition::memory::message::{Setting, hear, yes_or_no};
use habitus_method::BeliefId;
use habitus_text::tidy;
use serde_json::Value;

const OWN_ROLES: [&str; 2] = ["user", "human"];
/// Any other role is someone's name.
const MACHINE_ROLES: [&str; 11] =
    ["assistant", "system", "developer", "tool", "function", "model", "ai", "bot", "chatbot", "gpt", "ipython"];
const SPEAKER_FIELDS: [&str; 6] = ["speaker", "author", "sender", "sender_name", "from", "user_profile"];
/// These may name something else, so a `source` beside them wins.
const NAME_FIELDS: [&str; 6] = ["name", "user_name", "username", "user", "who", "person"];

pub(super) fn field<'a>(row: &'a Value, names: &[&str]) -> Option<&'a Value> {
    let fields = row.as_object()?;
    let named =
        |name: &&str| fields.iter().find(|(own, value)| own.trim().eq_ignore_ascii_case(name) && !value.is_null());
    names.iter().find_map(named).map(|(_, value)| value)
}

pub(super) fn as_text(value: &Value) -> String {
    match value {
        Value::String(text) => tidy::trim(text).to_owned(),
        Value::Array(parts) => parts.iter().filter_map(|part| part["text"].as_str()).collect::<Vec<_>>().join("\n"),
        other => other.to_string(),
    }
}

/// Who a row says is speaking. It may be an object with a name.
fn name_in(row: &Value, fields: &[&str]) -> Option<String> {
    let value = field(row, fields)?;
    let name = field(value, &["real_name", "name", "display_name", "username", "role", "id"]).unwrap_or(value);
    Some(as_text(name)).filter(|name| !name.is_empty())
}

fn is_one_of(roles: &[&str], name: &str) -> bool {
    roles.iter().any(|role| role.eq_ignore_ascii_case(name))
}

/// `within` gives the time and the source where the row has none.
pub fn of_json(row: &Value, within: &Note) -> Result<Vec<Note>> {
    of_row(row, within, &mut Setting::default())
}

/// `setting` is what the last turn of a chat that a person wrote has left.
fn of_row(row: &Value, within: &Note, setting: &mut Setting) -> Result<Vec<Note>> {
    let own = |names: &[&str]| field(row, names).map(as_text).filter(|text| !text.is_empty());
    let is_urgent = own(&["urgent"]).map_or(Some(within.is_urgent), |typed| match typed.to_lowercase().as_str() {
        "1" | "true" | "on" => Some(true),
        "0" | "false" | "off" => Some(false),
        other => yes_or_no(other),
    });
    let note = Note {
        time: own(&[
            "time",
            "at",
            "date",
            "timestamp",
            "said_at",
            "created_at",
            "created",
            "ts",
            "timestamp_ms",
            "last_changed",
        ])
        .or(within.time.clone()),
        source: own(&["source"]).or(within.source.clone()),
        is_urgent: is_urgent.context("`urgent` must be true or false")?,
        ..within.clone()
    };
    let exported = chats::turns(row);
    if let Some(rows) =
        exported.as_ref().or(field(row, &["messages", "observations", "facts"]).unwrap_or(row).as_array())
    {
        let mut setting = Setting::default();
        let notes = chats::oldest_first(rows).into_iter().map(|row| of_row(row, &note, &mut setting));
        return Ok(notes.collect::<Result<Vec<_>>>()?.concat());
    }
    if let Some(state) = entities::state(row)? {
        let source = own(&["source"]).unwrap_or_else(|| state.entity.id.clone());
        return Ok(vec![Note {
            text: own(&["text"]).unwrap_or_else(|| state.text()),
            source: Some(source),
            state: Some(state),
            ..note
        }]);
    }
    let (role, speaker) = (own(&["role"]), name_in(row, &SPEAKER_FIELDS));
    if role.iter().chain(&speaker).any(|name| is_one_of(&MACHINE_ROLES, name)) {
        return Ok(Vec::new());
    }
    let is_a_turn = role.is_some() || speaker.as_ref().is_some_and(|name| is_one_of(&OWN_ROLES, name));
    let name = name_in(row, &NAME_FIELDS).filter(|_| is_a_turn || own(&["source"]).is_none());
    let speaker = [speaker, name, role].into_iter().flatten().find(|name| !is_one_of(&OWN_ROLES, name));
    let text = field(row, &["text", "content", "fact", "message", "input"]).unwrap_or(row);
    ensure!(text.is_string() || text.is_array(), "`text` must hold the words");
    let replaces = own(&["replaces"]).map(|id| id.parse().map(BeliefId)).transpose();
    let note = Note {
        source: speaker.or(note.source),
        replaces: replaces.ok().context("`replaces` must be a fact's id")?,
        ..note
    };
    let mut texts = vec![as_text(text)];
    // A turn of a chat is heard as it would have been then: most of it is no fact.
    if is_a_turn {
        texts = hear(&texts[0], setting).facts;
        *setting = Setting { before: Some(as_text(text)), has_a_subject: !texts.is_empty(), ..Setting::default() };
    }
    Ok(texts.into_iter().map(|text| Note { text, ..note.clone() }).collect())
}

pub fn json_notes(text: &str) -> Result<Vec<Note>> {
    let (mut rows, mut notes, mut line, mut read) =
        (serde_json::Deserializer::from_str(text).into_iter::<Value>(), Vec::new(), 1, 0);
    let mut setting = Setting::default();
    while let Some(row) = rows.next() {
        line += text[read..rows.byte_offset()].matches('\n').count();
        read = rows.byte_offset();
        notes.extend(
            of_row(&row.context("it is not valid JSON")?, &Note { line, ..Note::default() }, &mut setting)
                .with_context(|| format!("line {line}"))?,
        );
    }
    Ok(notes)
}
