//! How clients use each model of a backend, so that habitus's own calls can do the same.

use habitus_protocol::{Failure, Incoming, items, ollama};
use serde_json::{Map, Value};
use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

const REFUSALS_MAX: usize = 32;
const MODELS_MAX: usize = 256;
/// The fields that say how a model thinks, and who may run it.
const CARRIED: [&str; 4] = ["reasoning_effort", "reasoning", "chat_template_kwargs", "provider"];
/// Settings that a client of another format has for any model, and that not every backend or model takes.
pub const OPTIONAL: [&str; 5] = ["reasoning_effort", "think", "top_k", "min_p", "stream_options"];
/// A reasoning model counts its thoughts against the limit.
const REASONING_TOKENS: u64 = 4_096;

#[derive(Default)]
struct Habit {
    /// Other settings would make Ollama load the model again.
    ollama: Value,
    carried: Map<String, Value>,
    /// By its clients' requests, and by what the backend has refused.
    is_reasoning: bool,
    refuses_max_tokens: bool,
    refuses_temperature: bool,
    /// Those of [`OPTIONAL`] that it has refused, each with its value in the chat request.
    refuses_in_translations: Vec<(&'static str, Value)>,
}

#[derive(Default)]
struct Known {
    by_model: HashMap<String, Habit>,
    latest: Option<String>,
}

#[derive(Default)]
pub struct Habits(Mutex<Known>);

impl Habit {
    fn refused_in<'a>(&'a self, chat: &'a Value) -> impl Iterator<Item = &'static str> + 'a {
        self.refuses_in_translations.iter().filter(|(name, value)| chat[name] == *value).map(|(name, _)| *name)
    }
}

impl Known {
    fn of(&mut self, model: &str) -> &mut Habit {
        if !self.by_model.contains_key(model) {
            if self.by_model.len() >= MODELS_MAX {
                self.by_model.clear();
            }
            self.by_model.insert(model.to_owned(), Habit::default());
        }
        self.by_model.get_mut(model).expect("it was just added")
    }
}

impl Habits {
    fn known(&self) -> MutexGuard<'_, Known> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// For a client's request that the backend took.
    pub fn note(&self, model: &str, request: &Incoming, is_ollama: bool) {
        // A request with no prompt only loads or unloads the model.
        let Some(chat) = request.chat().filter(|chat| !items(&chat["messages"]).is_empty()) else { return };
        let mut known = self.known();
        if known.latest.as_deref() != Some(model) {
            known.latest = Some(model.to_owned());
        }
        let habit = known.of(model);
        let taken = CARRIED.iter().filter(|name| habit.refused_in(chat).all(|own| own != **name));
        habit.carried = taken.filter_map(|name| Some(((*name).to_owned(), chat.get(name)?.clone()))).collect();
        habit.is_reasoning = !is_ollama && habit.carried.get("reasoning_effort").is_some_and(|effort| effort != "none");
        if is_ollama {
            habit.ollama = ollama::model_settings(&request.body);
        }
    }

    /// The model that a client used last.
    pub fn latest_model(&self) -> Option<String> {
        self.known().latest.clone()
    }

    pub fn ollama_settings(&self, model: &str) -> Value {
        self.known().of(model).ollama.clone()
    }

    pub fn refused_in_translations(&self, model: &str, chat: &Value) -> Vec<&'static str> {
        self.known().of(model).refused_in(chat).collect()
    }

    pub fn note_refused_in_translations(&self, model: &str, chat: &Value, fields: &[&'static str]) {
        let mut known = self.known();
        let refused = &mut known.of(model).refuses_in_translations;
        refused.extend(fields.iter().map(|name| (*name, chat[name].clone())));
        refused.drain(..refused.len().saturating_sub(REFUSALS_MAX));
    }

    /// Fits a short, greedy chat request to its model.
    pub fn adapt(&self, model: &str, request: &mut Map<String, Value>) {
        let mut known = self.known();
        let habit = known.of(model);
        for (name, value) in &habit.carried {
            request.entry(name).or_insert(value.clone());
        }
        if habit.is_reasoning || habit.refuses_temperature {
            request.shift_remove("temperature");
        }
        if (habit.is_reasoning || habit.refuses_max_tokens)
            && let Some(most) = request.shift_remove("max_tokens").and_then(|most| most.as_u64())
        {
            request.insert("max_completion_tokens".to_owned(), (most + REASONING_TOKENS).into());
        }
    }

    /// Whether the backend refused a field that [`Self::adapt`] will now leave out.
    pub fn learn_from(&self, model: &str, failure: &Failure) -> bool {
        let names = |field: &str| failure.status == 400 && failure.message.contains(field);
        let mut known = self.known();
        let habit = known.of(model);
        let refused = match () {
            () if names("max_tokens") && names("max_completion_tokens") => &mut habit.refuses_max_tokens,
            () if names("temperature") => &mut habit.refuses_temperature,
            () => return false,
        };
        !std::mem::replace(refused, true)
    }
}
