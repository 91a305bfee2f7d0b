//! Notes as JSON: strings, objects with a text, or the turns of a chat.

use super::Note;
use anyhow::{Context, Result, ensure};
use habitus_cognition::memory::message::{hear, yes_or_no};
use habitus_text::tidy;
use serde_json::Value;

fn field<'a>(row: &'a Value, names: &[&str]) -> Option<&'a Value> {
    let fields = row.as_object()?;
    let named =
        |name: &&str| fields.iter().find(|(own, value)| own.trim().eq_ignore_ascii_case(name) && !value.is_null());
    names.iter().find_map(named).map(|(_, value)| value)
}

fn as_text(value: &Value) -> String {
    match value {
        Value::String(text) => tidy::trim(text).to_owned(),
        Value::Array(parts) => parts.iter().filter_map(|part| part["text"].as_str()).collect::<Vec<_>>().join("\n"),
        other => other.to_string(),
    }
}

/// `within` gives the time and the source where the row has none.
pub fn of_json(row: &Value, within: &Note) -> Result<Vec<Note>> {
    let own = |names: &[&str]| field(row, names).map(as_text).filter(|text| !text.is_empty());
    let is_urgent = own(&["urgent"]).map_or(Some(within.is_urgent), |typed| match typed.to_lowercase().as_str() {
        "1" | "true" | "on" => Some(true),
        "0" | "false" | "off" => Some(false),
        other => yes_or_no(other),
    });
    let note = Note {
        time: own(&["time", "at", "date", "timestamp", "said_at", "created_at", "created"]).or(within.time.clone()),
        source: own(&["source"]).or(within.source.clone()),
        is_urgent: is_urgent.context("`urgent` must be true or false")?,
        ..within.clone()
    };
    if let Some(rows) = field(row, &["messages", "observations", "facts"]).unwrap_or(row).as_array() {
        return Ok(rows.iter().map(|row| of_json(row, &note)).collect::<Result<Vec<_>>>()?.concat());
    }
    let role = own(&["role"]).map(|role| role.to_lowercase());
    if role.as_ref().is_some_and(|role| !["user", "human"].contains(&role.as_str())) {
        return Ok(Vec::new());
    }
    let text = field(row, &["text", "content", "fact", "message", "input"]).unwrap_or(row);
    ensure!(text.is_string() || text.is_array(), "`text` must hold the words");
    // A turn of a chat is heard as it would have been then: most of it is no fact.
    let texts = if role.is_some() { hear(&as_text(text)).facts } else { vec![as_text(text)] };
    Ok(texts.into_iter().map(|text| Note { text, ..note.clone() }).collect())
}

pub fn json_notes(text: &str) -> Result<Vec<Note>> {
    let (mut rows, mut notes, mut line, mut read) =
        (serde_json::Deserializer::from_str(text).into_iter::<Value>(), Vec::new(), 1, 0);
    while let Some(row) = rows.next() {
        line += text[read..rows.byte_offset()].matches('\n').count();
        read = rows.byte_offset();
        notes.extend(
            of_json(&row.context("it is not valid JSON")?, &Note { line, ..Note::default() })
                .with_context(|| format!("line {line}"))?,
        );
    }
    Ok(notes)
}
