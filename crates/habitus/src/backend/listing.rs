//! A backend's list of models.

use super::Document;
use super::endpoint::{Endpoint, Errand};
use super::envelope::Envelope;
use habitus_protocol::{Failure, items};
use serde_json::Value;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

/// Home Assistant waits five seconds for the list of models.
const LIST_LIMIT: Duration = Duration::from_secs(3);
/// Lists don't say what a model is for, so its name and family have to.
const NOT_FOR_CHAT: [&str; 10] =
    ["embed", "bert", "bge", "minilm", "e5-", "rerank", "whisper", "tts", "dall-e", "moderation"];

#[derive(Default)]
pub struct Listing {
    last: Mutex<Option<Value>>,
}

/// The entries of a list, each with its name.
pub fn entries(list: &Value, is_ollamas: bool) -> impl Iterator<Item = (&str, &Value)> {
    let (field, name) = if is_ollamas { ("models", "name") } else { ("data", "id") };
    items(&list[field]).iter().filter_map(move |model| Some((model[name].as_str()?, model)))
}

impl Listing {
    /// In the backend's own format.
    pub async fn fresh(&self, endpoint: &Endpoint, envelope: &Envelope, is_native: bool) -> Result<Document, Failure> {
        let path = if endpoint.is_ollama() { "/api/tags" } else { "/v1/models" };
        let list = endpoint.json(Errand { is_native, ..Errand::get(path, envelope, LIST_LIMIT) }).await?;
        // What one client's key may see is not for the next.
        if entries(&list.json, endpoint.is_ollama()).next().is_some()
            && !(endpoint.passes_client_key && envelope.credential.is_some())
        {
            *self.last.lock().unwrap_or_else(PoisonError::into_inner) = Some(list.json.clone());
        }
        Ok(list)
    }

    pub fn last(&self) -> Option<Value> {
        self.last.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub async fn first_for_chat(&self, endpoint: &Endpoint, envelope: &Envelope) -> Option<String> {
        let list = match self.last() {
            Some(list) => list,
            None => self.fresh(endpoint, envelope, false).await.ok()?.json,
        };
        let chats = |(name, entry): &(&str, &Value)| {
            let about = format!("{name} {}", entry["details"]["family"]).to_lowercase();
            !NOT_FOR_CHAT.iter().any(|sign| about.contains(sign))
        };
        entries(&list, endpoint.is_ollama())
            .find(chats)
            .or(entries(&list, endpoint.is_ollama()).next())
            .map(|(name, _)| name.to_owned())
    }
}
