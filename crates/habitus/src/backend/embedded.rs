//! The model that runs in this process. It writes one reply at a time.

use super::Upstream;
use habitus_method::conversation::Conversation;
use habitus_models::{GenerationOptions, LanguageModel, TooLong, ToolChoice, Turn, Unsupported};
use habitus_protocol::{Failure, Reply, WireCall, chat, exact, items};
use serde_json::{Value, json};
use std::sync::{Arc, Mutex, PoisonError};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

/// A small model that is given no limit may repeat itself for minutes.
const DEFAULT_TOKENS: usize = 1_024;

pub struct Embedded {
    pub name: String,
    model: Mutex<Option<LanguageModel>>,
}

pub enum Piece {
    Text(String),
    /// All of the reply but its text.
    End(Result<Box<Reply>, Failure>),
}

pub fn crashed() -> Failure {
    Failure::new(500, "the embedded model stopped unexpectedly")
}

fn options(request: &Value) -> GenerationOptions {
    let format = &request["response_format"];
    GenerationOptions {
        max_tokens: Some(chat::max_tokens(request).unwrap_or(DEFAULT_TOKENS)),
        stop: chat::stops(request),
        temperature: request["temperature"].as_f64().unwrap_or(0.0) as f32,
        top_p: request["top_p"].as_f64().map(|share| share as f32),
        seed: request["seed"].as_i64().map(i64::cast_unsigned),
        schema: match &format["json_schema"]["schema"] {
            Value::Null => {
                (format["type"] == "json_object" || format["type"] == "json_schema").then(|| json!({"type": "object"}))
            }
            schema => Some(schema.clone()),
        },
        explains_schema: format["json_schema"]["name"] == habitus_cognition::expansion::STEP_SCHEMA,
        tools: items(&request["tools"]).iter().map(|tool| tool["function"].clone()).collect(),
        tool_choice: match (request["tool_choice"].as_str(), request["tool_choice"]["function"]["name"].as_str()) {
            (_, Some(name)) => ToolChoice::Named(name.to_owned()),
            (Some("none"), _) => ToolChoice::None,
            (Some("required"), _) => ToolChoice::Required,
            _ => ToolChoice::Auto,
        },
    }
}

fn failure(error: anyhow::Error) -> Failure {
    match format!("{error:#}") {
        message if error.is::<TooLong>() => Failure::invalid(message).coded("context_length_exceeded"),
        message if error.is::<Unsupported>() => Failure::invalid(message),
        message => Failure::new(500, message),
    }
}

impl Embedded {
    pub fn new(name: &str) -> Arc<Self> {
        Arc::new(Self { name: name.to_owned(), model: Mutex::default() })
    }

    /// Waits for the first piece, so that a prompt which is refused fails before any reply has begun.
    pub async fn call(self: &Arc<Self>, request: &Value, place: super::Place) -> Result<Upstream, Failure> {
        if request["n"].as_u64().is_some_and(|count| count > 1) {
            return Err(Failure::invalid("the embedded model writes one reply, so `n` must be 1"));
        }
        let prompt = chat::conversation(request)
            .map_err(|error| Failure::invalid(format!("the embedded model cannot take this request: {error}")))?;
        // The decoder reads a schema's bounds as floats.
        let request: Value = serde_json::from_str(&exact::text(request)).map_err(Failure::invalid)?;
        let (embedded, options, (sender, mut receiver)) = (self.clone(), options(&request), unbounded_channel());
        std::thread::spawn(move || {
            let end = embedded.write(&prompt, &options, &sender).map(Box::new).map_err(failure);
            drop(place);
            sender.send(Piece::End(end)).is_ok()
        });
        match receiver.recv().await.ok_or_else(crashed)? {
            Piece::End(Err(failure)) => Err(failure),
            first => Ok(Upstream::embedded(first, receiver)),
        }
    }

    pub fn load(&self) -> anyhow::Result<()> {
        self.loaded(&mut self.model.lock().unwrap_or_else(PoisonError::into_inner)).map(drop)
    }

    fn loaded<'a>(&self, held: &'a mut Option<LanguageModel>) -> anyhow::Result<&'a mut LanguageModel> {
        Ok(match held {
            Some(model) => model,
            empty => empty.insert(LanguageModel::load(&self.name)?),
        })
    }

    fn write(
        &self,
        prompt: &Conversation,
        options: &GenerationOptions,
        sender: &UnboundedSender<Piece>,
    ) -> anyhow::Result<Reply> {
        let mut held = self.model.lock().unwrap_or_else(PoisonError::into_inner);
        anyhow::ensure!(!sender.is_closed(), "nobody waits for the reply");
        let model = self.loaded(&mut held)?;
        let turns: Vec<Turn> = prompt.turns.iter().map(|(role, content)| Turn { role: role.name(), content }).collect();
        let done = model.respond(&turns, options, &mut |text| {
            if text.is_empty() { !sender.is_closed() } else { sender.send(Piece::Text(text.to_owned())).is_ok() }
        })?;
        Ok(Reply {
            calls: done.calls.iter().map(|call| WireCall::new(&call.name, &call.arguments)).collect(),
            finish: Some(if done.finished { "stop" } else { "length" }.to_owned()),
            usage: Some((done.prompt_tokens, done.completion_tokens)),
            ..Reply::default()
        })
    }
}
