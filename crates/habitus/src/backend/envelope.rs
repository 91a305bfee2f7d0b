//! Which headers cross the proxy, in either direction.

use habitus_protocol::Secrets;
use reqwest::header::{self, HeaderMap, HeaderName, HeaderValue};

pub const X_API_KEY: HeaderName = HeaderName::from_static("x-api-key");
pub const API_KEY: HeaderName = HeaderName::from_static("api-key");
/// Where OpenAI's, Anthropic's and Azure's clients put their key.
pub const CREDENTIALS: [HeaderName; 3] = [header::AUTHORIZATION, X_API_KEY, API_KEY];

/// What a client's request has beside its body, and a backend gets too.
#[derive(Clone, Default)]
pub struct Envelope {
    pub headers: HeaderMap,
    /// The client's own key, as it sent it. Never one that opens this server.
    pub credential: Option<(HeaderName, HeaderValue)>,
    pub query: Option<String>,
    /// The path that it came on, if that is one of Azure's.
    pub azure_path: Option<String>,
}

/// The key in a header's value.
pub fn key_in<'a>(name: &HeaderName, value: &'a HeaderValue) -> &'a str {
    let value = value.to_str().unwrap_or_default().trim();
    match value.split_once(' ') {
        Some((scheme, key)) if name == header::AUTHORIZATION && scheme.eq_ignore_ascii_case("bearer") => key.trim(),
        _ if name == header::AUTHORIZATION => "",
        _ => value,
    }
}

/// Removes those that are about one connection, and those that `is_ours` names.
fn for_the_next_hop(mut headers: HeaderMap, is_ours: impl Fn(&str) -> bool) -> HeaderMap {
    let listed = headers.get(header::CONNECTION).and_then(|names| names.to_str().ok()).unwrap_or_default();
    let stays_here = |name: &&HeaderName| {
        let name = name.as_str();
        matches!(name, "connection" | "keep-alive" | "te" | "trailer" | "transfer-encoding" | "upgrade")
            || name == "content-length"
            || name.starts_with("proxy-")
            || name.starts_with("x-habitus-")
            || listed.split(',').any(|own| own.trim().eq_ignore_ascii_case(name))
            || is_ours(name)
    };
    for name in Vec::from_iter(headers.keys().filter(stays_here).cloned()) {
        headers.remove(name);
    }
    headers
}

/// A client's headers for the backend. Replies must come uncompressed to be read, and what a browser says of the
/// page and its cookies is about this server.
pub fn inward(headers: HeaderMap) -> HeaderMap {
    for_the_next_hop(headers, |name| {
        matches!(name, "host" | "expect" | "accept-encoding" | "cookie" | "origin" | "referer")
            || name.starts_with("sec-")
            || CREDENTIALS.iter().any(|own| own == name)
    })
}

/// A backend's headers for the client. It has no say in how a browser treats this server.
pub(super) fn outward(headers: HeaderMap, secrets: &Secrets, sent: &[u8]) -> HeaderMap {
    let mut headers = for_the_next_hop(headers, |name| {
        matches!(name, "set-cookie" | "alt-svc" | "strict-transport-security" | "clear-site-data")
            || name.starts_with("access-control-")
            || CREDENTIALS.iter().any(|own| own == name)
    });
    if !secrets.is_empty() {
        for (name, value) in &mut headers {
            let text = String::from_utf8_lossy(value.as_bytes());
            let (kind, rest) =
                text.split_at(if name == header::CONTENT_TYPE { text.find(';').unwrap_or(text.len()) } else { 0 });
            let masked = kind.to_owned() + &secrets.mask_text(rest, sent);
            if masked != text {
                *value = masked.parse().unwrap_or(HeaderValue::from_static(""));
            }
        }
    }
    headers
}
