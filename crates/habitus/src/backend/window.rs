//! Whether a model saw all of its prompt. Other servers refuse one that is too long, and Ollama cuts it.

use super::endpoint::{Endpoint, Errand};
use super::envelope::Envelope;
use axum::body::Bytes;
use habitus_protocol::{Dialect, Face, Incoming, PromptSize, Reply, items};
use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

const OLLAMA_PORT: u16 = 11_434;
const WINDOW_KEPT: Duration = Duration::from_secs(60);
/// The end of a client's reply waits for this.
const ASK_LIMIT: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Windows {
    /// A chat completion has shown that it is Ollama. Its other formats don't.
    has_signed: AtomicBool,
    /// When Ollama was last asked about each model, and what it said.
    by_model: Mutex<HashMap<String, (Instant, Option<usize>)>>,
}

async fn window_of(endpoint: &Endpoint, model: &str) -> Option<usize> {
    let running = endpoint.json(Errand::get("/api/ps", &Envelope::default(), ASK_LIMIT)).await.ok()?.json;
    let is_it = |name: &str| name.trim_end_matches(":latest") == model;
    let entry = items(&running["models"]).iter().find(|entry| entry["name"].as_str().is_some_and(is_it))?;
    entry["context_length"].as_u64().filter(|window| *window > 0).map(|window| window as usize)
}

impl Windows {
    /// `sent` is the request that the reply is to.
    pub async fn may_have_cut(&self, endpoint: &Endpoint, face: Face, sent: Bytes, reply: &Reply) -> bool {
        if reply.unknown.get("system_fingerprint").is_some_and(|sign| sign == "fp_ollama") {
            self.has_signed.store(true, Ordering::Relaxed);
        }
        let is_ollama = endpoint.is_ollama()
            || self.has_signed.load(Ordering::Relaxed)
            || endpoint.host_and_port().1 == OLLAMA_PORT;
        let Some(request) = is_ollama.then(|| Incoming::read(face, sent).ok()).flatten() else { return false };
        let prompt = request.chat().filter(|_| face.dialect() != Dialect::Ollama).unwrap_or(&request.body);
        let (size, model) = (PromptSize::of(prompt), request.model().unwrap_or_default());
        let by_model = || self.by_model.lock().unwrap_or_else(PoisonError::into_inner);
        by_model().retain(|_, (at, _)| at.elapsed() < WINDOW_KEPT);
        let known = by_model().get(model).copied();
        let window = match known {
            Some((_, window)) => window,
            None if size.depends_on_window(reply.usage) => {
                let window = window_of(endpoint, model).await;
                by_model().insert(model.to_owned(), (Instant::now(), window));
                window
            }
            None => None,
        };
        size.may_be_cut(window, reply.usage)
    }
}
