//! One call of a tool.

use super::Scene;
use crate::conversation::tool_calls;
use serde_json::{Map, Value, json};

#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    pub tool: String,
    pub arguments: Map<String, Value>,
}

impl Call {
    /// Every call in a reply. Arguments that come as JSON text are parsed.
    pub fn all_in(reply: &str) -> Vec<Self> {
        let call = |(tool, arguments): (String, Value)| {
            let arguments = match arguments {
                Value::String(json) => serde_json::from_str(&json).unwrap_or_default(),
                Value::Object(arguments) => arguments,
                _ => Map::new(),
            };
            Self { tool, arguments }
        };
        tool_calls(reply).unwrap_or_default().into_iter().map(call).collect()
    }

    pub fn only_in(reply: &str) -> Option<Self> {
        <[Self; 1]>::try_from(Self::all_in(reply)).ok().map(|[call]| call)
    }

    pub fn to_json(&self) -> Value {
        json!({"name": self.tool, "arguments": self.arguments})
    }

    pub fn text(&self) -> String {
        self.to_json().to_string()
    }

    /// The same for calls that differ only in the order of their arguments, or as 5 and 5.0 do.
    pub fn key(&self) -> String {
        format!("{} {}", self.tool, crate::json::canonical(&self.arguments.clone().into()))
    }

    pub fn effect(&self, scene: &Scene) -> String {
        super::effect(std::slice::from_ref(self), scene)
    }

    /// Each argument's text, or the texts in its list, with the argument's name.
    pub fn texts(&self) -> impl Iterator<Item = (&str, &str)> {
        self.arguments.iter().flat_map(|(name, value)| {
            let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
            items.iter().filter_map(move |item| Some((name.as_str(), item.as_str()?)))
        })
    }

    /// The lower-case words of the tool's name: `intent__HassTurnOn` has intent, hass, turn and on.
    pub fn tool_words(tool: &str) -> Vec<String> {
        let (mut spaced, mut follows_lower) = (String::new(), false);
        for character in tool.chars() {
            if follows_lower && character.is_uppercase() {
                spaced.push(' ');
            }
            spaced.push(if character.is_alphanumeric() { character } else { ' ' });
            follows_lower = character.is_lowercase();
        }
        spaced.split_whitespace().map(str::to_lowercase).collect()
    }
}
