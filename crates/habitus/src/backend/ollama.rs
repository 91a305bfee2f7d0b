//! How Ollama has loaded each model: the settings that clients use, and the window that prompts must fit.

use habitus_protocol::{Dialect, PromptSize, Reply, items, ollama};
use reqwest::RequestBuilder;
use serde_json::Value;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

const MODELS_MAX: usize = 256;
const WINDOW_KEPT: Duration = Duration::from_secs(60);
/// The end of a client's reply waits for this.
const ASK_LIMIT: Duration = Duration::from_secs(1);

#[derive(Default)]
struct Loaded {
    /// Those of the last client's request.
    settings: Value,
    /// When Ollama was last asked, and what it said.
    window: Option<(Instant, Option<usize>)>,
}

#[derive(Default)]
pub struct LoadedModels(Mutex<HashMap<String, Loaded>>);

impl LoadedModels {
    fn with<T>(&self, model: &str, work: impl FnOnce(&mut Loaded) -> T) -> T {
        let mut models = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if models.len() > MODELS_MAX {
            models.clear();
        }
        work(models.entry(model.to_owned()).or_default())
    }

    pub fn note_request(&self, model: &str, request: &Value) {
        // A request with no prompt only loads or unloads the model.
        if !items(&request["messages"]).is_empty() || request["prompt"].as_str().is_some_and(|text| !text.is_empty()) {
            self.with(model, |loaded| loaded.settings = ollama::model_settings(request));
        }
    }

    /// For habitus's own calls, which must not make Ollama load the model again.
    pub fn settings_for(&self, model: &str) -> Value {
        self.with(model, |loaded| loaded.settings.clone())
    }
}

/// Finds out, once a reply has ended, whether the model saw all of its prompt.
pub struct WindowCheck {
    pub size: PromptSize,
    pub model: String,
    pub dialect: Dialect,
    /// Asks for the models that are running.
    pub running: RequestBuilder,
    pub loaded: Arc<LoadedModels>,
}

async fn window_of(model: &str, running: RequestBuilder) -> Option<usize> {
    let list: Value =
        serde_json::from_slice(&running.timeout(ASK_LIMIT).send().await.ok()?.bytes().await.ok()?).ok()?;
    let is_it = |entry: &&Value| entry["name"].as_str().is_some_and(|name| name.trim_end_matches(":latest") == model);
    let window = items(&list["models"]).iter().find(is_it)?["context_length"].as_u64()?;
    (window > 0).then_some(window as usize)
}

impl WindowCheck {
    pub async fn may_be_cut(self, reply: &Reply) -> bool {
        // Other servers refuse a prompt that is too long. Ollama cuts it on its OpenAI routes too.
        let signs_as_ollama = reply.unknown.get("system_fingerprint").is_some_and(|sign| sign == "fp_ollama");
        if self.dialect != Dialect::Ollama && !signs_as_ollama {
            return false;
        }
        let known = self.loaded.with(&self.model, |loaded| loaded.window).filter(|(at, _)| at.elapsed() < WINDOW_KEPT);
        let window = match known {
            Some((_, window)) => window,
            None if self.size.depends_on_window(reply.usage) => {
                let window = window_of(&self.model, self.running).await;
                self.loaded.with(&self.model, |loaded| loaded.window = Some((Instant::now(), window)));
                window
            }
            None => None,
        };
        self.size.may_be_cut(window, reply.usage)
    }
}
