//! Embeddings for clients: the backend's, or those of habitus's own embedder.

use super::telemetry::{Ending, Operation, Span};
use super::{App, access, paths, relay};
use crate::backend::{Chain, Document, Envelope, Errand, Models, Remote};
use crate::config::Protocol;
use axum::body::Bytes;
use axum::extract::{Request, State};
use axum::http::HeaderMap;
use axum::http::request::Parts;
use axum::response::Response;
use axum::routing::{MethodRouter, post};
use base64::prelude::{BASE64_STANDARD, Engine};
use habitus_protocol::{Dialect, Failure, exact, items};
use serde_json::{Value, json};
use std::borrow::Cow;
use std::sync::Arc;

const INPUTS_MAX: usize = 2_048;
const AT_ONCE: usize = 16;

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

fn embed_here(
    models: &Models,
    texts: &[String],
    first: usize,
    may_truncate: bool,
) -> Result<(Vec<Vec<f32>>, u64), Failure> {
    let broke = |error: anyhow::Error| Failure::new(500, format!("{error:#}"));
    let (embedder, mut tokens) = (models.embedder().map_err(broke)?, 0);
    for (at, text) in (first..).zip(texts) {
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
    Ok((embedder.embed(&texts.iter().map(String::as_str).collect::<Vec<_>>()).map_err(broke)?, tokens))
}

/// A few at a time, so that requests for a reply get their turn, and a client that hangs up stops the rest.
async fn locally(app: &App, texts: Vec<String>, may_truncate: bool, request: &Value) -> Result<Embedded, Failure> {
    let (mut all, mut tokens, _turn) = (Vec::new(), 0, app.bulk_embedding.lock().await);
    for some in texts.chunks(AT_ONCE) {
        let (some, first) = (some.to_vec(), all.len());
        let work = app.embedding(move |models| embed_here(models, &some, first, may_truncate));
        let (vectors, read) = work.await.map_err(|error| Failure::new(500, error))??;
        if request["dimensions"].as_u64().is_some_and(|wanted| wanted != vectors[0].len() as u64) {
            return Err(Failure::invalid(format!("the embedder has {} dimensions", vectors[0].len())));
        }
        all.extend(vectors.into_iter().map(Value::from));
        tokens += read;
    }
    Ok((all, tokens))
}

async fn translated(
    remote: &Remote,
    envelope: &Envelope,
    texts: Vec<String>,
    request: &Value,
) -> Result<(HeaderMap, Embedded), Failure> {
    let (count, mut body) = (texts.len(), json!({"model": request["model"], "input": texts}));
    if let Some(dimensions) = request.get("dimensions") {
        body["dimensions"] = dimensions.clone();
    }
    let (headers, vectors, tokens): (_, Vec<Value>, _) = if remote.dialect() == Dialect::Ollama {
        let Document { headers, json: reply, .. } =
            remote.endpoint.json(Errand::post("/api/embed", envelope, body.to_string())).await?;
        (headers, items(&reply["embeddings"]).to_vec(), reply["prompt_eval_count"].as_u64())
    } else {
        body["model"] = request["model"].as_str().map(|name| name.trim_end_matches(":latest")).into();
        let Document { headers, json: reply, .. } =
            remote.endpoint.json(Errand::post("/v1/embeddings", envelope, body.to_string())).await?;
        let mut data = items(&reply["data"]).to_vec();
        data.sort_by_key(|entry| entry["index"].as_u64());
        (
            headers,
            data.iter().map(|entry| entry["embedding"].clone()).collect(),
            reply["usage"]["prompt_tokens"].as_u64(),
        )
    };
    match vectors.len() == count {
        true => Ok((headers, (vectors, tokens.unwrap_or(0)))),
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

/// The backend that has the model, and the name to ask it by. `None` for habitus's own embedder.
fn backend_for<'a>(models: &'a Models, asked_for: Option<&'a str>) -> Option<(&'a Chain, Option<&'a str>)> {
    let backends = &models.backends;
    let name = asked_for.map(|name| name.trim_end_matches(":latest"));
    let is_ours = name.is_some_and(|name| name.rsplit('/').next() == models.embedder_name.rsplit('/').next());
    match (name.and_then(|name| backends.matching(name)), backends.embeddings()) {
        (Some(chain), _) => Some((chain, asked_for)),
        (None, Some(chain)) => Some((chain, chain.first().model.as_deref().or(asked_for))),
        (None, None) => backends.serving(None).filter(|_| !is_ours).map(|chain| (chain, asked_for)),
    }
}

async fn embed(
    app: &App,
    route: EmbeddingRoute,
    mut head: Parts,
    mut body: Bytes,
    span: &mut Option<Span>,
) -> Result<Response, Failure> {
    let mut request =
        exact::request(&body).ok().filter(Value::is_object).map_or_else(|| super::routes::parsed(&body), Ok)?;
    let uri = head.uri.clone();
    let (path, deployment) = paths::plain(uri.path());
    let asked_for = deployment.or(request["model"].as_str()).map(str::to_owned);
    let span = span.insert(app.telemetry.begin(Operation::Embeddings, asked_for.as_deref(), &head.headers));
    let mut envelope = access::envelope(&mut head);
    span.propagate(&mut envelope.headers);
    let field = if route == EmbeddingRoute::OldOllama { "prompt" } else { "input" };
    let mut reply = match backend_for(&app.models, asked_for.as_deref()) {
        None => {
            let may_truncate = route != EmbeddingRoute::OpenAi && request["truncate"] != false;
            let embedded = locally(app, texts(&request[field])?, may_truncate, &request).await?;
            written(route, embedded, &app.models.embedder_name.as_str().into()).into()
        }
        Some((chain, model)) => {
            // A fallback is asked for the same model, since another's vectors would not fit those before them.
            let is_renamed = model != asked_for.as_deref();
            if model != request["model"].as_str() && (is_renamed || chain.first().endpoint.protocol != Protocol::Azure)
            {
                request["model"] = model.into();
                body = exact::text(&request).into();
            }
            envelope.azure_path.take_if(|_| is_renamed);
            let (_place, request, path, body) = (app.join_remote_calls()?, &request, &*path, &body);
            let ask = async |remote: &Arc<Remote>, envelope: Cow<'_, Envelope>| {
                if (remote.dialect() == Dialect::Ollama) == (route == EmbeddingRoute::OpenAi) {
                    let (headers, embedded) = translated(remote, &envelope, texts(&request[field])?, request).await?;
                    return Ok(Document { headers, ..written(route, embedded, &request["model"]).into() });
                }
                let errand = Errand { is_native: true, ..Errand::post(path, &envelope, body.clone()) };
                remote.endpoint.json(errand).await
            };
            relay::note_backend(span, Some(chain.first()));
            chain.attempt(&envelope, &ask).await?
        }
    };
    let json = &reply.json;
    let tokens = json["usage"]["prompt_tokens"].as_u64().or(json["prompt_eval_count"].as_u64());
    let (model, usage) = (json["model"].as_str().unwrap_or_default(), tokens.map(|tokens| (tokens as usize, 0)));
    span.replied(&Ending { id: "", model, finish: None, usage });
    if request["encoding_format"] == "base64" && encode(&mut reply.json) {
        reply.bytes = None;
    }
    Ok(relay::document(reply))
}

/// Some backends ignore the format, and the JavaScript SDK then decodes a list as though it were base64. Returns
/// whether there was a list.
fn encode(reply: &mut Value) -> bool {
    let entries = reply.get_mut("data").and_then(Value::as_array_mut).into_iter().flatten();
    let mut is_changed = false;
    for vector in entries.filter_map(|entry| entry.get_mut("embedding")).filter(|vector| vector.is_array()) {
        let bytes: Vec<u8> =
            items(vector).iter().flat_map(|value| (value.as_f64().unwrap_or(f64::NAN) as f32).to_le_bytes()).collect();
        (*vector, is_changed) = (BASE64_STANDARD.encode(bytes).into(), true);
    }
    is_changed
}

pub fn route(route: EmbeddingRoute) -> MethodRouter<Arc<App>> {
    post(async move |State(app): State<Arc<App>>, request: Request| {
        let ((head, body), mut span) = (access::taken_apart(request).await, None);
        let dialect = paths::dialect(head.uri.path(), &head.headers);
        embed(&app, route, head, body, &mut span).await.unwrap_or_else(|failure| {
            span.iter_mut().for_each(|span| span.failed(failure.status));
            relay::failed(dialect, &failure)
        })
    })
}
