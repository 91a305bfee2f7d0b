//! Keeps the backend's key out of what the backend sends back.

use crate::{exact, items};
use memchr::memmem;
use serde_json::Value;

const MASK: &str = "[masked]";
/// A shorter key is a dummy, and would be found in any text.
const KEY_CHARS_MIN: usize = 4;
/// So many characters in a row are no accident.
const RUN: usize = 8;
/// Providers show the first or last four characters of a key.
const END_CHARS_MIN: usize = 4;
const ELLIPSIS: [char; 4] = ['*', '.', '…', '•'];

#[derive(Default)]
pub struct Secrets(Vec<String>);

fn percent_encoded(secret: &str) -> String {
    let encoded = |byte: u8| match byte {
        _ if byte.is_ascii_alphanumeric() || b"-_.~".contains(&byte) => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    secret.bytes().map(encoded).collect()
}

/// Local servers are given words such as `ollama` and `not-needed`, which a reply may well hold.
fn is_real(secret: &str) -> bool {
    secret.len() >= 24 || secret.len() >= 12 && secret.contains(|c: char| c.is_ascii_digit())
}

fn holds(bytes: &[u8], part: &[u8]) -> bool {
    memmem::find(bytes, part).is_some()
}

/// Whether a word shows a part of the secret, as `sk-ab***wxyz` and `...wxyz` do.
fn shows_part(word: &str, secret: &str) -> bool {
    let (head, tail) = (word.split(ELLIPSIS).next().unwrap_or(word), word.rsplit(ELLIPSIS).next().unwrap_or(word));
    let is_shortened = word.contains(['*', '…', '•']) || word.contains("..");
    let least = if is_shortened { 2 } else { END_CHARS_MIN };
    let shows_an_end = head.len() >= least && secret.starts_with(head) || tail.len() >= least && secret.ends_with(tail);
    let is_crossed_out = word.rsplit_once("xxx").is_some_and(|(_, end)| end.len() > 1 && secret.ends_with(end));
    shows_an_end && (is_shortened || is_real(secret))
        || is_crossed_out
        || word.as_bytes().windows(RUN).any(|run| holds(secret.as_bytes(), run))
}

/// Each Responses object has an `error` that is null.
fn mentions_an_error(json: &[u8]) -> bool {
    let is_null =
        |rest: &[u8]| rest.strip_prefix(b"error\":").is_some_and(|rest| rest.trim_ascii_start().starts_with(b"null"));
    memmem::find_iter(json, b"error").any(|at| !is_null(&json[at..]))
}

fn reports_an_error(piece: &Value) -> bool {
    let has_failed = |part: &Value| {
        !part["error"].is_null() || ["type", "object", "finish_reason"].iter().any(|name| part[name] == "error")
    };
    [piece, &piece["response"]].into_iter().chain(items(&piece["choices"])).any(has_failed)
}

impl Secrets {
    pub fn new(secrets: impl IntoIterator<Item = String>) -> Self {
        let forms = secrets.into_iter().flat_map(|secret| [percent_encoded(secret.trim()), secret.trim().to_owned()]);
        let mut forms: Vec<String> = forms.filter(|secret| secret.len() >= KEY_CHARS_MIN).collect();
        forms.dedup();
        Self(forms)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Masks each secret, and each word that shows a part of one. A word that the client `sent` stays, or it could
    /// find the key by trying pieces.
    pub fn mask_text(&self, text: &str, sent: &[u8]) -> String {
        let text = self.0.iter().fold(text.to_owned(), |text, secret| text.replace(secret, MASK));
        let is_in_word = |c: char| c.is_ascii_alphanumeric() || "-_+/%".contains(c) || ELLIPSIS.contains(&c);
        let mut masked = String::new();
        for piece in text.split_inclusive(|c| !is_in_word(c)) {
            let whole = piece.trim_end_matches(|c| !is_in_word(c));
            let word = if whole.ends_with("..") { whole } else { whole.strip_suffix('.').unwrap_or(whole) };
            let is_secret = self.0.iter().any(|secret| shows_part(word, secret)) && !holds(sent, word.as_bytes());
            masked.extend([if is_secret { MASK } else { word }, &piece[word.len()..]]);
        }
        masked
    }

    fn mask_strings(&self, value: &Value, sent: &[u8]) -> Value {
        match value {
            Value::String(text) => self.mask_text(text, sent).into(),
            Value::Array(items) => items.iter().map(|item| self.mask_strings(item, sent)).collect(),
            Value::Object(fields) => fields
                .iter()
                .map(|(name, field)| (self.mask_real(name.clone()), self.mask_strings(field, sent)))
                .collect(),
            other => other.clone(),
        }
    }

    fn mask_real(&self, text: String) -> String {
        self.0.iter().filter(|secret| is_real(secret)).fold(text, |text, secret| text.replace(secret, MASK))
    }

    /// The body of an error, or one line of a stream. Its bytes change only if it shows a secret.
    pub fn mask_error(&self, error: &[u8], sent: &[u8]) -> Vec<u8> {
        if self.0.is_empty() {
            return error.to_vec();
        }
        let text = String::from_utf8_lossy(error);
        let json = text.strip_prefix("data:").unwrap_or(&text).trim();
        // Escapes could hide a secret in JSON.
        let masked = match exact::parse(json.as_bytes()) {
            Ok(value) => match self.mask_strings(&value, sent) {
                masked if masked == value => text.to_string(),
                masked => text.replacen(json, &exact::text(&masked), 1),
            },
            Err(_) => self.mask_text(&text, sent),
        };
        if masked == text { error.to_vec() } else { masked.into() }
    }

    /// The same for what came with a status of success. Unless it reports an error, only a whole key is masked.
    pub fn mask_reply(&self, piece: Vec<u8>, sent: &[u8]) -> Vec<u8> {
        if self.0.is_empty() || piece.trim_ascii().is_empty() {
            return piece;
        }
        let json = piece.strip_prefix(b"data:").unwrap_or(&piece).trim_ascii();
        let is_error =
            || mentions_an_error(json) && exact::parse(json).ok().is_none_or(|piece| reports_an_error(&piece));
        if !json.starts_with(b"{") && !json.starts_with(b"[") && !piece.starts_with(b"event:") || is_error() {
            return self.mask_error(&piece, sent);
        }
        self.mask_whole_keys(piece)
    }

    pub fn mask_whole_keys(&self, piece: Vec<u8>) -> Vec<u8> {
        if !self.0.iter().any(|secret| is_real(secret) && holds(&piece, secret.as_bytes())) {
            return piece;
        }
        String::from_utf8(piece).map_or_else(|error| error.into_bytes(), |text| self.mask_real(text).into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const KEY: &str = "sk-proj-Zq7/Lm2+Xv9Tb4Kd8Rw1Hy6N";

    fn masked(error: &str) -> String {
        String::from_utf8(Secrets::new([KEY.to_owned()]).mask_error(error.as_bytes(), b"{}")).unwrap()
    }

    #[test]
    fn a_key_is_masked_however_it_is_printed() {
        let forms = [
            KEY,
            "sk-proj-Zq7%2FLm2%2BXv9Tb4Kd8Rw1Hy6N",
            "sk-proj-Zq7%2fLm2%2bXv9Tb4Kd8Rw1Hy6N",
            "sk-proj-********************Hy6N",
            "sk-...Hy6N",
            "****y6N",
            "sk-pr…6N",
            "sk-proj-Zq7...",
            "sk-xxxxxxHy6N",
            "Xv9Tb4Kd8",
            "Hy6N",
        ];
        for form in forms {
            assert_eq!(masked(&format!("Bad key '{form}' here")), "Bad key '[masked]' here");
            assert_eq!(masked(&format!("See http://h/v1?key={form}&a=1")), "See http://h/v1?key=[masked]&a=1");
        }
        assert_eq!(masked("It ends in Hy6N."), "It ends in [masked].");
        let escaped = r#"data: {"error": {"message": "sk-proj-Zq7\/Lm2\u002bXv9Tb4Kd8Rw1Hy6N"}}"#;
        assert_eq!(masked(&format!("{escaped}\n")), "data: {\"error\":{\"message\":\"[masked]\"}}\n");
    }

    #[test]
    fn other_errors_and_replies_keep_their_bytes() {
        let error = r#"{ "error": {"message": "Wait... model gpt-4.1 is *busy*, see https://a.b/c."} }"#;
        assert_eq!(masked(error), error);
        let reply = br#"{"message": {"content": "On an error, pass api_key=\"not-needed\""}}"#;
        assert_eq!(Secrets::new(["not-needed".to_owned()]).mask_reply(reply.to_vec(), b""), reply);
    }

    #[test]
    fn a_reply_loses_a_whole_key_and_an_error_event_any_part() {
        let masked =
            |line: &str| String::from_utf8(Secrets::new([KEY.to_owned()]).mask_reply(line.into(), b"")).unwrap();
        assert_eq!(masked(&format!(r#"{{"error": null,"a":"{KEY} Hy6N"}}"#)), r#"{"error": null,"a":"[masked] Hy6N"}"#);
        assert!(
            !masked(r#"data: {"type":"response.failed","response":{"error":{"message":"Hy6N"}}}"#).contains("Hy6N")
        );
    }

    #[test]
    fn prose_keeps_the_words_that_a_key_is_made_of() {
        let masked = Secrets::new(["token-abc123".to_owned()]).mask_whole_keys(b"A token, token-abc123".into());
        assert_eq!(masked, b"A token, [masked]");
    }

    #[test]
    fn a_client_cannot_test_guesses_at_the_key() {
        let secrets = Secrets::new([KEY.to_owned()]);
        for guess in ["k-proj-Z", "k-proj-A"] {
            let error = format!("no model {guess}");
            assert_eq!(secrets.mask_text(&error, format!(r#"{{"model":"{guess}"}}"#).as_bytes()), error);
        }
    }
}
