//! Embeddings for clients: the backend's, or those of habitus's own embedder.

use super::App;
use super::telemetry::{Ending, Operation};
use crate::backend::{RUNTIME, Remote};
use axum::http::HeaderMap;
use base64::prelude::{BASE64_STANDARD, Engine};
use habitus_protocol::{Dialect, Failure, items};
use serde_json::{Value, json};

const INPUTS_MAX: usize = 2_048;

#[derive(Clone, Copy, PartialEq)]
pub enum EmbeddingRoute {
    OpenAi,
    Ollama,
    /// `/api/embeddings`, which takes one `prompt`.
    OldOllama,
}

/// Vectors, and how many tokens were read.
type Embedded = (Vec<Value>, u64);

fn texts(input: &Value) -> Result<Vec<String>, Failure> {
    let inputs = if input.is_array() { items(input) } else { std::slice::from_ref(input) };
    let texts: Option<Vec<String>> = inputs.iter().map(|text| Some(text.as_str()?.to_owned())).collect();
    let texts = texts.filter(|texts| (1..=INPUTS_MAX).contains(&texts.len()));
    texts.ok_or_else(|| Failure::invalid(format!("the input must be a text, or a list of 1 to {INPUTS_MAX} texts")))
}

async fn locally(app: &App, texts: Vec<String>, may_truncate: bool, request: &Value) -> Result<Embedded, Failure> {
    let (models, dimensions) = (app.models.clone(), request["dimensions"].as_u64());
    let broke = |error: anyhow::Error| Failure::new(500, format!("{error:#}"));
    let work = move || {
        let (embedder, mut tokens) = (models.embedder().map_err(broke)?, 0);
        for (at, text) in texts.iter().enumerate() {
            if text.len() > habitus_method::conversation::MAX_TEXT_BYTES {
                return Err(Failure::invalid(format!("input {at} is over the limit of 64 KB")));
            }
            let (count, most) = (embedder.token_count(text).map_err(broke)?, embedder.tokens_max());
            if count > most && !may_truncate {
                return Err(Failure::invalid(format!("input {at} has {count} tokens, and the embedder reads {most}"))
                    .coded("context_length_exceeded"));
            }
            tokens += count.min(most) as u64;
        }
        let vectors = embedder.embed(&texts.iter().map(String::as_str).collect::<Vec<_>>()).map_err(broke)?;
        match dimensions.filter(|wanted| *wanted != vectors[0].len() as u64) {
            Some(_) => Err(Failure::invalid(format!("the embedder has {} dimensions", vectors[0].len()))),
            None => Ok((vectors.into_iter().map(Value::from).collect(), tokens)),
        }
    };
    RUNTIME.spawn_blocking(work).await.map_err(|error| broke(error.into()))?
}

async fn translated(remote: &Remote, texts: Vec<String>, request: &Value) -> Result<Embedded, Failure> {
    let (count, mut body) = (texts.len(), json!({"model": request["model"], "input": texts}));
    if let Some(dimensions) = request.get("dimensions") {
        body["dimensions"] = dimensions.clone();
    }
    let (vectors, tokens): (Vec<Value>, _) = if remote.dialect == Dialect::Ollama {
        // OpenAI's clients expect an error for a text that is too long.
        body["truncate"] = false.into();
        let reply = remote.json(remote.post("api/embed", &body)?).await?;
        (items(&reply["embeddings"]).to_vec(), reply["prompt_eval_count"].as_u64())
    } else {
        body["model"] = request["model"].as_str().map(|name| name.trim_end_matches(":latest")).into();
        let reply = remote.json(remote.post("embeddings", &body)?).await?;
        let mut data = items(&reply["data"]).to_vec();
        data.sort_by_key(|entry| entry["index"].as_u64());
        (data.iter().map(|entry| entry["embedding"].clone()).collect(), reply["usage"]["prompt_tokens"].as_u64())
    };
    match vectors.len() == count {
        true => Ok((vectors, tokens.unwrap_or(0))),
        false => Err(Failure::new(502, format!("the backend sent {} embeddings for {count} texts", vectors.len()))),
    }
}

fn written(route: EmbeddingRoute, (vectors, tokens): Embedded, model: &Value) -> Value {
    match route {
        EmbeddingRoute::OpenAi => {
            let entry =
                |(index, vector): (usize, Value)| json!({"object": "embedding", "index": index, "embedding": vector});
            let data: Value = vectors.into_iter().enumerate().map(entry).collect();
            json!({"object": "list", "data": data, "model": model, "usage": {"prompt_tokens": tokens, "total_tokens": tokens}})
        }
        EmbeddingRoute::Ollama => json!({"model": model, "embeddings": vectors, "prompt_eval_count": tokens}),
        EmbeddingRoute::OldOllama => json!({"embedding": vectors.first()}),
    }
}

pub async fn embed(app: &App, route: EmbeddingRoute, request: Value, headers: &HeaderMap) -> Result<Value, Failure> {
    let mut span = app.telemetry.begin(Operation::Embeddings, request["model"].as_str(), headers);
    let reply = embedded(app, route, request).await.inspect_err(|failure| span.failed(failure.status))?;
    let tokens = reply["usage"]["prompt_tokens"].as_u64().or(reply["prompt_eval_count"].as_u64());
    let (model, usage) = (reply["model"].as_str().unwrap_or_default(), tokens.map(|tokens| (tokens as usize, 0)));
    span.replied(&Ending { id: "", model, finish: None, usage });
    Ok(reply)
}

async fn embedded(app: &App, route: EmbeddingRoute, request: Value) -> Result<Value, Failure> {
    let _place = app.join_queue()?;
    let ours = app.models.embedder_name.as_str();
    let name = request["model"].as_str().unwrap_or(ours).trim_end_matches(":latest");
    let is_ours = name.rsplit('/').next() == ours.rsplit('/').next();
    let input = &request[if route == EmbeddingRoute::OldOllama { "prompt" } else { "input" }];
    let mut reply = match (app.models.remote().filter(|_| !is_ours), route) {
        (None, _) => {
            let may_truncate = route != EmbeddingRoute::OpenAi && request["truncate"] != false;
            written(route, locally(app, texts(input)?, may_truncate, &request).await?, &ours.into())
        }
        (Some(remote), EmbeddingRoute::OpenAi) if remote.dialect == Dialect::OpenAi => {
            remote.json(remote.post("embeddings", &request)?).await?
        }
        (Some(remote), EmbeddingRoute::OldOllama) if remote.dialect == Dialect::Ollama => {
            remote.json(remote.post("api/embeddings", &request)?).await?
        }
        (Some(remote), EmbeddingRoute::Ollama) if remote.dialect == Dialect::Ollama => {
            remote.json(remote.post("api/embed", &request)?).await?
        }
        (Some(remote), _) => written(route, translated(remote, texts(input)?, &request).await?, &request["model"]),
    };
    // Some backends ignore the format, and the JavaScript SDK then decodes a list as though it were base64.
    let entries =
        reply.get_mut("data").and_then(Value::as_array_mut).filter(|_| request["encoding_format"] == "base64");
    for vector in
        entries.into_iter().flatten().filter_map(|entry| entry.get_mut("embedding")).filter(|vector| vector.is_array())
    {
        let bytes: Vec<u8> =
            items(vector).iter().flat_map(|value| (value.as_f64().unwrap_or(f64::NAN) as f32).to_le_bytes()).collect();
        *vector = BASE64_STANDARD.encode(bytes).into();
    }
    Ok(reply)
}
