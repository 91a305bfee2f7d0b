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
    body: Option<Box<Sent>>,
    /// Those of the backend's response headers that the client gets too.
    pub headers: Vec<(String, String)>,
}

#[derive(Clone, Debug)]
struct Sent {
    bytes: Vec<u8>,
    json: Value,
    /// It answers a request in the client's own format.
    is_native: bool,
}

impl std::fmt::Display for Failure {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.message.fmt(formatter)
    }
}

impl std::error::Error for Failure {}

fn message_in(body: &Value) -> Option<&str> {
    let places = [&body["error"]["message"], &body["error"], &body["message"], &body["response"]["error"]["message"]];
    places.into_iter().find_map(Value::as_str)
}

/// OpenAI's streams have errors of this type too, but with a `code`.
fn is_anthropics(body: &Value) -> bool {
    body["type"] == "error" && body["error"].is_object() && body["error"].get("code").is_none()
}

/// The field that a message complains of, in the wordings that providers use.
fn field_in(message: &str) -> Option<&str> {
    const BEFORE: [&str; 7] = [
        "argument supplied: ",
        "arguments supplied: ",
        "Unsupported parameter: '",
        "Unsupported value: '",
        "Unknown parameter: '",
        "Unknown name \"",
        "property '",
    ];
    fn leading_name(text: &str) -> &str {
        text.split(|c: char| !c.is_ascii_alphanumeric() && !"_.".contains(c)).next().unwrap_or_default()
    }
    // Anthropic starts with the field, before a colon or in backticks.
    let first = leading_name(message);
    let is_a_field =
        message[first.len()..].starts_with(": ") && !first.contains(char::is_uppercase) && first != "error";
    let rest = BEFORE.iter().find_map(|before| Some(message.split_once(before)?.1));
    let rest = rest.or(message.strip_prefix('`')).or(is_a_field.then_some(first))?;
    Some(leading_name(rest).trim_end_matches('.')).filter(|name| !name.is_empty())
}

impl Failure {
    pub fn new(status: u16, message: impl ToString) -> Self {
        Self { status, message: message.to_string(), code: None, body: None, headers: Vec::new() }
    }

    pub fn invalid(message: impl ToString) -> Self {
        Self::new(400, message)
    }

    pub fn coded(self, code: &'static str) -> Self {
        Self { code: Some(code), ..self }
    }

    /// Servers differ in where they put the message, and some send no JSON at all.
    pub fn of_backend(status: u16, what: &str, sent: &[u8]) -> Self {
        let body = match serde_json::from_slice(sent).unwrap_or_default() {
            // Gemini wraps its error in a list.
            Value::Array(list) => list.into_iter().next().unwrap_or_default(),
            body => body,
        };
        let said = message_in(&body);
        let whole = String::from_utf8_lossy(sent);
        let said: String = said.unwrap_or(whole.trim()).chars().take(QUOTED_CHARS_MAX).collect();
        // llama-server has sent this with a status that makes clients try again.
        let is_too_long = body["error"]["type"] == "exceed_context_size_error";
        let status = if is_too_long { 400 } else { status };
        Self {
            body: Some(Sent { bytes: sent.to_vec(), json: body, is_native: false }.into()),
            ..Self::new(status, format!("{what}: {said}"))
        }
    }

    pub fn native(mut self, is_native: bool) -> Self {
        self.body.iter_mut().for_each(|sent| sent.is_native = is_native);
        self
    }

    fn json(&self) -> Option<&Value> {
        self.body.as_ref().map(|sent| &sent.json)
    }

    /// The backend's own bytes, where the client can read them.
    pub fn bytes(&self, dialect: Dialect) -> Vec<u8> {
        let body = self.body(dialect);
        let is_readable = |sent: &&Sent| {
            sent.bytes.trim_ascii().starts_with(b"{")
                && (sent.json == body || sent.is_native && sent.json["error"].is_object())
        };
        self.body.as_deref().filter(is_readable).map_or_else(|| body.to_string().into(), |sent| sent.bytes.clone())
    }

    /// The field of the request that the backend's error names.
    pub fn param(&self) -> Option<&str> {
        let body = self.json()?;
        // Mistral and vLLM give a validator's path, which starts with "body".
        let paths = [&body["detail"], &body["message"]["detail"]].map(|detail| &detail[0]["loc"][1]);
        let mut named = [&body["error"]["param"], &body["param"]].into_iter().chain(paths).filter_map(Value::as_str);
        named.find(|name| !name.is_empty()).or_else(|| field_in(message_in(body)?))
    }

    /// For a backend's 404: whether it lacks a model, and not the route.
    pub fn is_about_a_model(&self) -> bool {
        let said = self.json().and_then(message_in).unwrap_or_default().to_lowercase();
        self.status == 404 && said.split(|c: char| !c.is_alphanumeric()).any(|word| word == "model")
    }

    fn kind(&self, dialect: Dialect) -> &'static str {
        match (self.status, dialect) {
            (401, _) => "authentication_error",
            (403, _) => "permission_error",
            (429, _) => "rate_limit_error",
            (402, Dialect::Anthropic) => "billing_error",
            (404, Dialect::Anthropic) => "not_found_error",
            (413, Dialect::Anthropic) => "request_too_large",
            (..500, _) => "invalid_request_error",
            (503 | 529, Dialect::Anthropic) => "overloaded_error",
            (504, Dialect::Anthropic) => "timeout_error",
            (_, Dialect::Anthropic) => "api_error",
            _ => "server_error",
        }
    }

    pub fn body(&self, dialect: Dialect) -> Value {
        let kind = self.kind(dialect);
        match (dialect, self.json()) {
            (Dialect::OpenAi, Some(body)) if body["error"].is_object() && !is_anthropics(body) => body.clone(),
            (Dialect::Anthropic, Some(body)) if is_anthropics(body) => body.clone(),
            (Dialect::Ollama, Some(body)) if body["error"].is_string() => body.clone(),
            (Dialect::OpenAi, _) => {
                json!({"error": {"message": self.message, "type": kind, "param": self.param(), "code": self.code}})
            }
            (Dialect::Anthropic, _) => json!({"type": "error", "error": {"type": kind, "message": self.message}}),
            (Dialect::Ollama, _) => json!({"error": self.message}),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(body: &Value) -> Failure {
        Failure::of_backend(529, "it failed", body.to_string().as_bytes())
    }

    #[test]
    fn an_error_is_unchanged_only_in_its_own_dialect() {
        let anthropic =
            json!({"type": "error", "error": {"type": "overloaded_error", "message": "Busy"}, "request_id": "r"});
        assert_eq!(of(&anthropic).body(Dialect::Anthropic), anthropic);
        assert_eq!(of(&anthropic).body(Dialect::OpenAi)["error"]["type"], "server_error");
        let openai = json!({"error": {"message": "Busy", "code": null}});
        assert_eq!(of(&openai).body(Dialect::OpenAi), openai);
        let translated = json!({"type": "error", "error": {"type": "overloaded_error", "message": "it failed: Busy"}});
        assert_eq!(of(&openai).body(Dialect::Anthropic), translated);
    }

    #[test]
    fn the_refused_field_is_found_in_each_providers_words() {
        let saying = |message: &str| json!({"error": {"message": message, "param": null}});
        for body in [
            json!({"error": {"message": "No", "param": "top_k"}}),
            json!({"message": {"detail": [{"loc": ["body", "top_k"]}]}}),
            json!([saying("Invalid JSON payload received. Unknown name \"top_k\": Cannot find field.")]),
            saying("Unrecognized request argument supplied: top_k"),
            saying("top_k: Extra inputs are not permitted"),
            saying("`top_k` is deprecated for this model."),
        ] {
            assert_eq!(of(&body).param(), Some("top_k"), "{body}");
        }
        assert_eq!(of(&saying("Error: the model is busy")).param(), None);
    }
}
