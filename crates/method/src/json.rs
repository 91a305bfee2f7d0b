//! Replies that are JSON objects: reading them, comparing them, and writing them as the examples do.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Style {
    is_fenced: bool,
    is_indented: bool,
    is_spaced: bool,
}

fn unfenced(reply: &str) -> &str {
    let inner = reply.strip_prefix("```").and_then(|rest| rest.strip_suffix("```"));
    inner.map_or(reply, |inner| inner.trim_start_matches("json").trim())
}

pub fn object_in(reply: &str) -> Option<Map<String, Value>> {
    unfenced(reply).starts_with('{').then(|| serde_json::from_str(unfenced(reply)).ok())?
}

pub fn number(value: f64) -> Value {
    // Scaling leaves such as 0.30000000000000004.
    let value = format!("{value:.9}").parse().unwrap_or(value);
    if value.fract() == 0.0 && value.abs() < 9e15 { (value as i64).into() } else { value.into() }
}

/// The same for values that differ only in the order of their keys, or as 5 and 5.0 do.
pub fn canonical(value: &Value) -> Value {
    match value {
        Value::Number(float) if float.is_f64() => float.as_f64().map_or(Value::Null, number),
        Value::Array(items) => items.iter().map(canonical).collect(),
        Value::Object(fields) => {
            let mut fields: Map<_, _> = fields.iter().map(|(name, value)| (name.clone(), canonical(value))).collect();
            fields.sort_keys();
            fields.into()
        }
        other => other.clone(),
    }
}

/// The canonical object or list in a reply, whatever its fence.
pub fn parsed(reply: &str) -> Option<Value> {
    let bare = Some(unfenced(reply)).filter(|bare| bare.starts_with(['{', '[']))?;
    serde_json::from_str(bare).ok().map(|value| canonical(&value))
}

pub fn is_same(a: &str, b: &str) -> bool {
    a == b || parsed(a).is_some_and(|a| parsed(b) == Some(a))
}

fn spaced(value: &Value) -> String {
    let field = |(name, value): (&String, &Value)| format!("{}: {}", Value::from(name.as_str()), spaced(value));
    match value {
        Value::Array(items) => format!("[{}]", items.iter().map(spaced).collect::<Vec<_>>().join(", ")),
        Value::Object(fields) => format!("{{{}}}", fields.iter().map(field).collect::<Vec<_>>().join(", ")),
        other => other.to_string(),
    }
}

impl Style {
    pub fn commonest<'a>(replies: impl Iterator<Item = &'a str>) -> Self {
        let style = |reply: &str| Self {
            is_fenced: reply.starts_with("```"),
            is_indented: unfenced(reply).contains('\n'),
            is_spaced: reply.contains("\": "),
        };
        let counts = crate::stats::tally(replies.map(style));
        counts.into_iter().max_by_key(|(_, count)| *count).map(|(style, _)| style).unwrap_or_default()
    }

    pub fn write(self, value: &Value) -> String {
        let text = if self.is_indented {
            format!("{value:#}")
        } else if self.is_spaced {
            spaced(value)
        } else {
            value.to_string()
        };
        if self.is_fenced { format!("```json\n{text}\n```") } else { text }
    }
}
