//! A reply: text, JSON or calls of tools.

use crate::conversation::tool_calls;
use crate::tools::Call;
use serde_json::Value;

/// Calls are stored as their JSON. Text that reads the same is stored behind this, which no reply starts with.
const TEXT_MARK: &str = " ";

#[derive(Clone, Debug, PartialEq)]
pub enum Output {
    Text(String),
    /// An object or a list, as it is written.
    Json(String),
    Calls(Vec<Call>),
}

impl Output {
    /// What was written as a message's content. It is never a call, whatever it looks like.
    pub fn written(text: &str) -> Self {
        let text = text.strip_prefix(TEXT_MARK).filter(|rest| tool_calls(rest).is_some()).unwrap_or(text);
        let is_json = text.starts_with(['{', '[']) && serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok();
        if is_json { Self::Json(text.to_owned()) } else { Self::Text(text.to_owned()) }
    }

    /// A stored reply. It holds calls only where the request offers tools.
    pub fn from_stored(stored: &str, offers_tools: bool) -> Self {
        match Call::all_in(stored) {
            calls if offers_tools && !calls.is_empty() => Self::Calls(calls),
            _ => Self::written(stored),
        }
    }

    /// The inverse of [`Self::from_stored`].
    pub fn to_stored(&self, offers_tools: bool) -> String {
        match self {
            Self::Json(text) if offers_tools && tool_calls(text).is_some() => format!("{TEXT_MARK}{text}"),
            _ => self.to_string(),
        }
    }
}

impl std::fmt::Display for Output {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Text(text) | Self::Json(text) => text.fmt(formatter),
            Self::Calls(calls) => match &calls[..] {
                [only] => only.to_json().fmt(formatter),
                several => several.iter().map(Call::to_json).collect::<Value>().fmt(formatter),
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CALL: &str = r#"{"name":"refund","arguments":{"id":7}}"#;

    #[test]
    fn text_that_looks_like_a_call_is_still_text_after_it_was_stored() {
        let (text, calls) = (Output::written(CALL), Output::Calls(Call::all_in(CALL)));
        assert_eq!(text, Output::Json(CALL.to_owned()));
        for output in [text, calls, Output::written("yes"), Output::written(&format!("[{CALL},{CALL}]"))] {
            assert_eq!(Output::from_stored(&output.to_stored(true), true), output);
        }
    }

    #[test]
    fn there_are_no_calls_without_tools() {
        assert_eq!(Output::from_stored(CALL, false), Output::Json(CALL.to_owned()));
    }
}
