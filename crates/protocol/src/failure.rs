//! An error on its way to a client.

use crate::Dialect;
use serde_json::{Value, json};

const QUOTED_CHARS_MAX: usize = 300;

#[derive(Clone, Debug)]
pub struct Failure {
    pub status: u16,
    pub message: String,
    pub code: Option<&'static str>,
    /// The backend's own error. A client of the same dialect gets it unchanged.
    body: Option<Box<Value>>,
    pub retry_after: Option<String>,
}

impl std::fmt::Display for Failure {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.message.fmt(formatter)
    }
}

impl std::error::Error for Failure {}

impl Failure {
    pub fn new(status: u16, message: impl ToString) -> Self {
        Self { status, message: message.to_string(), code: None, body: None, retry_after: None }
    }

    pub fn invalid(message: impl ToString) -> Self {
        Self::new(400, message)
    }

    pub fn coded(self, code: &'static str) -> Self {
        Self { code: Some(code), ..self }
    }

    /// Servers differ in where they put the message, and some send no JSON at all.
    pub fn of_backend(status: u16, what: &str, sent: &[u8]) -> Self {
        let body: Value = serde_json::from_slice(sent).unwrap_or_default();
        let said = [&body["error"]["message"], &body["error"], &body["message"]].into_iter().find_map(Value::as_str);
        let whole = String::from_utf8_lossy(sent);
        let said: String = said.unwrap_or(whole.trim()).chars().take(QUOTED_CHARS_MAX).collect();
        // llama-server has sent this with a status that makes clients try again.
        let is_too_long = body["error"]["type"] == "exceed_context_size_error";
        let status = if is_too_long { 400 } else { status };
        Self { body: Some(body.into()), ..Self::new(status, format!("{what}: {said}")) }
    }

    pub fn body(&self, dialect: Dialect) -> Value {
        let kind = match self.status {
            401 => "authentication_error",
            403 => "permission_error",
            429 => "rate_limit_error",
            ..500 => "invalid_request_error",
            _ => "server_error",
        };
        match (dialect, self.body.as_deref()) {
            (Dialect::OpenAi, Some(body)) if body["error"].is_object() => body.clone(),
            (Dialect::Ollama, Some(body)) if body["error"].is_string() => body.clone(),
            (Dialect::OpenAi, _) => {
                json!({"error": {"message": self.message, "type": kind, "param": null, "code": self.code}})
            }
            (Dialect::Ollama, _) => json!({"error": self.message}),
        }
    }
}
