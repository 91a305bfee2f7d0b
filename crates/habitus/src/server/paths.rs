//! What a request's path says: whose client sent it, and which route it is.

use axum::http::HeaderMap;
use habitus_protocol::Dialect;
use std::borrow::Cow;

/// Azure has OpenAI's routes below each of these.
pub const AZURE_BASES: [&str; 3] = ["/openai/v1", "/openai/deployments/{deployment}", "/openai"];

pub fn dialect(path: &str, headers: &HeaderMap) -> Dialect {
    match path {
        _ if path.starts_with("/api/") => Dialect::Ollama,
        _ if path.starts_with("/v1/messages") || headers.contains_key("anthropic-version") => Dialect::Anthropic,
        _ => Dialect::OpenAi,
    }
}

pub fn is_azures(path: &str) -> bool {
    path.starts_with("/openai/")
}

/// One of Azure's paths as OpenAI has it, with its deployment. Any other stays as it is.
pub fn plain(path: &str) -> (Cow<'_, str>, Option<&str>) {
    let Some(route) = path.strip_prefix("/openai/") else { return (path.into(), None) };
    match route.strip_prefix("deployments/").and_then(|rest| rest.split_once('/')) {
        Some((deployment, route)) => (format!("/v1/{route}").into(), Some(deployment)),
        None => (format!("/v1/{}", route.strip_prefix("v1/").unwrap_or(route)).into(), None),
    }
}
