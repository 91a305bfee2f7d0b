//! Keeps the credentials in a request's body out of the mind.

use habitus_method::folds::hash;
use serde_json::Value;

const NAME_ENDINGS: [&str; 8] =
    ["key", "key_id", "token", "secret", "password", "authorization", "credentials", "connection_string"];
const MASK: &str = "[masked ";

pub fn names_a_credential(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    NAME_ENDINGS.iter().any(|ending| name.ends_with(ending))
}

/// A digest takes each one's place, so that requests with different ones still differ.
pub fn masked(value: Value) -> Value {
    let field = |(name, value): (String, Value)| {
        let digest = || format!("{MASK}{:016x}]", hash(&[&crate::exact::text(&value)])).into();
        let value = if names_a_credential(&name) { digest() } else { masked(value) };
        (name, value)
    };
    match value {
        Value::Object(fields) => fields.into_iter().map(field).collect(),
        Value::Array(items) => items.into_iter().map(masked).collect(),
        other => other,
    }
}

pub fn is_masked(value: &Value) -> bool {
    value.as_str().is_some_and(|text| text.starts_with(MASK))
}
