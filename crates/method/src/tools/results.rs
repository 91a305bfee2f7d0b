//! A tool's result: a failure, a bare success, or data.

use super::Call;
use crate::conversation::{Conversation, Role};
use serde_json::Value;

const SUCCESS_WORDS: [&str; 8] =
    ["ok", "okay", "done", "success", "successful", "succeeded", "completed", "action_done"];
const FAILURE_WORDS: &str = "error,exception,failed,failure,unable,cannot,can't,could not,couldn't,not found,no such,\
    does not exist,unknown ,invalid,denied,refused,unavailable,unreachable,offline,timed out,timeout,fehler,\
    fehlgeschlagen,nicht gefunden,nicht erreichbar,nicht verfügbar";
const NO_FAILURE: [&str; 5] = ["no error", "without error", "0 error", "no failure", "keine fehler"];
/// What Home Assistant's results hold beside their verdict: the targets, and the language.
const ECHOES: [&str; 3] = ["success", "targets", "language"];
const MAY_BE_EMPTY: [&str; 7] = ["speech", "speech_slots", "card", "data", "failed", "error", "errors"];

/// A user's message, the one call that it led to, and that call's result.
#[derive(Clone, Debug)]
pub struct Round {
    pub said: String,
    pub call: Call,
    pub result: String,
}

fn is_empty(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.is_empty(),
        Value::Object(fields) => fields.is_empty(),
        other => other.is_null() || other == false || other == "" || other == 0,
    }
}

fn parsed(result: &str) -> Value {
    serde_json::from_str(result).unwrap_or_else(|_| result.into())
}

fn tells_of_failure(value: &Value) -> bool {
    match value {
        Value::Object(fields) => fields.iter().any(|(name, value)| match name.as_str() {
            "error" | "errors" | "error_text" | "failed" | "isError" => !is_empty(value),
            "success" | "ok" => value == false,
            "status" | "status_code" | "code" if value.is_number() => {
                value.as_u64().is_some_and(|status| (400..600).contains(&status))
            }
            "status" | "response_type" | "result" | "data" | "message" => tells_of_failure(value),
            // An MCP server's text, or a web framework's. Beside other fields, these are data.
            "content" | "text" | "detail" => fields.len() <= 2 && tells_of_failure(value),
            _ => false,
        }),
        Value::Array(items) => !items.is_empty() && items.iter().all(tells_of_failure),
        Value::String(text) if text.starts_with('{') && parsed(text).is_object() => has_failed(text),
        Value::String(text) => {
            let text = NO_FAILURE.iter().fold(text.to_lowercase(), |text, phrase| text.replace(phrase, ""));
            FAILURE_WORDS.split(',').any(|word| text.contains(word))
        }
        _ => false,
    }
}

pub fn has_failed(result: &str) -> bool {
    tells_of_failure(&parsed(result))
}

/// How many marks of success a value holds, if it holds nothing else but what the call said.
fn marks_of_success(name: &str, value: &Value, call: &Call) -> Option<usize> {
    match value {
        Value::Bool(true) => ["success", "ok", "done"].contains(&name).then_some(1),
        Value::String(text) if SUCCESS_WORDS.contains(&text.to_lowercase().trim_end_matches(['.', '!'])) => Some(1),
        _ if call.arguments.get(name) == Some(value) => Some(0),
        _ if ECHOES.contains(&name) || MAY_BE_EMPTY.contains(&name) && is_empty(value) => Some(0),
        Value::Object(fields) => fields.iter().map(|(name, value)| marks_of_success(name, value, call)).sum(),
        _ => None,
    }
}

impl Round {
    /// The round that a request ends with.
    pub fn last_in(request: &Conversation) -> Option<Self> {
        let [.., (Role::User, said), (Role::Assistant, call), (Role::Tool, result)] = &request.turns[..] else {
            return None;
        };
        Some(Self { said: said.clone(), call: Call::only_in(call)?, result: result.clone() })
    }

    /// The rounds that a request ends with, one for each call. Results come in the order of the calls.
    pub fn all_in(request: &Conversation) -> Vec<Self> {
        let results = request.turns.iter().rev().take_while(|(role, _)| *role == Role::Tool).count();
        let (before, results) = request.turns.split_at(request.turns.len() - results);
        let [.., (Role::User, said), (Role::Assistant, calls)] = before else { return Vec::new() };
        let round =
            |(call, (_, result)): (Call, &(Role, String))| Self { said: said.clone(), call, result: result.clone() };
        Call::all_in(calls).into_iter().zip(results).map(round).collect()
    }

    /// The command that began it, as if nothing had come before.
    pub fn command_in(&self, request: &Conversation) -> Conversation {
        request.saying(&self.said)
    }

    pub fn is_bare_success(&self) -> bool {
        is_bare_success(&self.call, &self.result)
    }
}

/// Whether the result says that the call worked, and nothing more.
pub fn is_bare_success(call: &Call, result: &str) -> bool {
    let result = parsed(result);
    // "ok" from a tool that reads something is its data.
    let reads = Call::tool_words(&call.tool)
        .iter()
        .any(|word| ["get", "read", "status", "check", "query", "is", "find"].contains(&word.as_str()));
    !reads && !tells_of_failure(&result) && marks_of_success("", &result, call).is_some_and(|marks| marks > 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_bare(result: &str) -> bool {
        let call = Call::only_in(r#"{"name":"HassTurnOn","arguments":{"name":"Lamp"}}"#).unwrap();
        Round { said: String::new(), call, result: result.to_owned() }.is_bare_success()
    }

    #[test]
    fn only_a_success_without_data_is_bare() {
        let home = |speech: &str, failed: &str| {
            format!(
                r#"{{"speech":{{{speech}}},"response_type":"action_done","data":{{"success":[{{"id":"a"}}],"failed":[{failed}]}}}}"#
            )
        };
        assert!(is_bare(&home("", "")) && is_bare("OK") && is_bare(r#"{"success":true,"name":"Lamp"}"#));
        assert!(!is_bare(&home(r#""plain":"It is 8:15""#, "")) && !is_bare(&home("", "1")));
        for data in
            ["62%", "true", "{}", r#"{"is_on":true}"#, r#"{"success":true,"level":62}"#, r#"{"ok":true,"items":[]}"#]
        {
            assert!(!is_bare(data) && !has_failed(data), "{data}");
        }
        assert!(has_failed(&home("", "1")) && has_failed(r#"{"error":"MatchFailedError"}"#));
    }

    #[test]
    fn a_failure_is_found_in_any_envelope_and_its_absence_is_none() {
        for result in [
            r#"[{"type":"text","text":"Error: no such room"}]"#,
            r#"{"content":[{"type":"text","text":"{\"success\":false}"}]}"#,
            r#"[{"error":{"type":3}}]"#,
            r#"{"detail":"Not Found"}"#,
            r#"{"status":503}"#,
            "Fehler: Gerät nicht gefunden",
            "Could not reach the bridge",
            "Unknown room: kitchen",
        ] {
            assert!(has_failed(result), "{result}");
        }
        for result in [
            r#"{"error":0}"#,
            "Done, no errors",
            r#"[{"type":"text","text":"{\"error\":null}"}]"#,
            r#"[{"status":"failed"},{"status":"paid"}]"#,
            r#"{"status":200}"#,
        ] {
            assert!(!has_failed(result), "{result}");
        }
    }
}
