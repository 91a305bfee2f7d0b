//! Which models there are, in each dialect. A single backend of the same dialect speaks for itself.

use super::relay::{document, failed};
use super::{App, access, paths};
use crate::backend::{Chain, Document, Envelope, Errand, Remote, entries};
use axum::extract::{Path, Request, State};
use axum::response::Response;
use futures_util::future::join_all;
use habitus_protocol::{Dialect, Failure, exact};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use std::sync::Arc;
use std::time::Duration;

/// Document where there is no other name, since clients refuse to set up without one.
const STAND_IN: &str = "habitus";
/// Open WebUI reads dotted integers here, and turns features off for early versions of Ollama.
const OLLAMA_VERSION: &str = "0.12.0";
const EPOCH: &str = "1970-01-01T00:00:00Z";
const WAIT: Duration = Duration::from_secs(3);

fn sole(app: &App) -> Option<&Remote> {
    let mut offered = app.models.backends.offered();
    let first = offered.next().filter(|chain| chain.patterns.is_empty() && offered.next().is_none());
    first.map(|chain| &**chain.first())
}

fn speaks(remote: &Remote, dialect: Dialect) -> bool {
    // A server that has both APIs gives Anthropic's clients a list that they can read.
    remote.dialect() == dialect || dialect == Dialect::Anthropic && remote.dialect() == Dialect::OpenAi
}

/// While it is down, its last list. A key that it refuses is an error, or a client's set-up would succeed in vain.
async fn list_of(remote: &Remote, envelope: &Envelope, is_native: bool) -> Result<Option<Document>, Failure> {
    match remote.listing.fresh(&remote.endpoint, envelope, is_native).await {
        Err(refusal) if refusal.status == 401 => Err(refusal),
        Ok(listed) if entries(&listed.json, remote.endpoint.is_ollama()).next().is_some() => Ok(Some(listed)),
        _ => Ok(remote.listing.last().map(Document::from)),
    }
}

async fn names_at(app: &App, chain: &Chain, envelope: &Envelope) -> Result<Vec<String>, Failure> {
    let (remote, is_plain) = (chain.first(), |pattern: &&String| !pattern.contains('*'));
    let listed = list_of(remote, envelope, false).await?.map(|list| list.json).unwrap_or_default();
    let offered = match &remote.model {
        Some(only) => vec![only.as_str()],
        None => entries(&listed, remote.endpoint.is_ollama()).map(|(name, _)| name).collect(),
    };
    let reaches_it = |name: &&str| app.models.backends.serving(Some(name)).is_some_and(|own| std::ptr::eq(own, chain));
    let names = chain.patterns.iter().filter(is_plain).map(String::as_str).chain(offered);
    Ok(names.filter(reaches_it).map(str::to_owned).collect())
}

async fn names(app: &App, envelope: &Envelope) -> Result<Vec<String>, Failure> {
    // Nothing says which of several backends a client's key is for.
    let nobodys = Envelope::default();
    let envelope = if sole(app).is_some() { envelope } else { &nobodys };
    let lists = join_all(app.models.backends.offered().map(|chain| names_at(app, chain, envelope))).await;
    if let Some(Err(refusal)) = lists.first().filter(|_| lists.iter().all(Result::is_err)) {
        return Err(refusal.clone());
    }
    let mut names = Vec::from_iter(app.models.embedded_name().map(str::to_owned));
    for name in lists.into_iter().flatten().flatten() {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    Ok(if names.is_empty() { vec![STAND_IN.to_owned()] } else { names })
}

fn details() -> Value {
    json!({"parent_model": "", "format": "", "family": "", "families": [], "parameter_size": "", "quantization_level": ""})
}

fn written(dialect: Dialect, names: &[String]) -> Value {
    let entry = |name: &String| match dialect {
        Dialect::OpenAi => json!({"id": name}),
        Dialect::Anthropic => json!({"type": "model", "id": name, "display_name": name, "created_at": EPOCH}),
        Dialect::Ollama => {
            let name = if name.contains(':') { name.clone() } else { format!("{name}:latest") };
            let digest = format!("{:x}", Sha256::digest(&name));
            json!({"name": name, "model": name, "modified_at": EPOCH, "size": 0, "digest": digest, "details": details()})
        }
    };
    let entries: Value = names.iter().map(entry).collect();
    match dialect {
        Dialect::OpenAi => json!({"object": "list", "data": entries}),
        Dialect::Anthropic => {
            json!({"data": entries, "has_more": false, "first_id": names.first(), "last_id": names.last()})
        }
        Dialect::Ollama => json!({"models": entries}),
    }
}

async fn listing(app: &App, dialect: Dialect, envelope: &Envelope) -> Result<Document, Failure> {
    let mut list = match sole(app).filter(|remote| remote.model.is_none() && speaks(remote, dialect)) {
        Some(remote) => {
            list_of(remote, envelope, true).await?.unwrap_or_else(|| written(dialect, &[STAND_IN.to_owned()]).into())
        }
        None => written(dialect, &names(app, envelope).await?).into(),
    };
    let models = list.json.get_mut("data").and_then(Value::as_array_mut).filter(|_| dialect == Dialect::OpenAi);
    for model in models.into_iter().flatten().filter_map(Value::as_object_mut) {
        for (name, value) in [("object", json!("model")), ("created", json!(0)), ("owned_by", json!(STAND_IN))] {
            if !model.contains_key(name) {
                model.insert(name.to_owned(), value);
                list.bytes = None;
            }
        }
    }
    Ok(list)
}

fn answered(dialect: Dialect, listed: Result<Document, Failure>) -> Response {
    listed.map_or_else(|failure| failed(dialect, &failure), document)
}

fn opened(request: Request) -> (Dialect, Envelope, String) {
    let (mut head, _) = request.into_parts();
    let path = paths::plain(head.uri.path()).0.into_owned();
    (paths::dialect(&path, &head.headers), access::envelope(&mut head), path)
}

pub async fn models(State(app): State<Arc<App>>, request: Request) -> Response {
    let (dialect, envelope, _) = opened(request);
    answered(dialect, listing(&app, dialect, &envelope).await)
}

pub async fn model(State(app): State<Arc<App>>, Path(name): Path<String>, request: Request) -> Response {
    let (dialect, envelope, path) = opened(request);
    let found = async {
        let own = sole(&app).filter(|remote| remote.model.is_none() && speaks(remote, dialect) && !name.contains(".."));
        if let Some(remote) = own {
            match remote.endpoint.json(Errand { is_native: true, ..Errand::get(&path, &envelope, WAIT) }).await {
                Ok(entry) if entry.json["id"].is_string() => return Ok(entry),
                Err(unknown) if unknown.is_about_a_model() => return Err(unknown),
                // Not every server has the route.
                _ => {}
            }
        }
        let list = listing(&app, dialect, &envelope).await?.json;
        let entry = entries(&list, false).find(|(own, _)| *own == name).map(|(_, entry)| entry.clone().into());
        entry.ok_or_else(|| Failure::new(404, format!("there is no model {name:?}")).coded("model_not_found"))
    };
    answered(dialect, found.await)
}

/// `/api/ps` and `/api/version`.
pub async fn state(State(app): State<Arc<App>>, request: Request) -> Response {
    let (dialect, envelope, path) = opened(request);
    let ollama = app.models.backends.offered().map(Chain::first).find(|remote| remote.dialect() == Dialect::Ollama);
    let asked = match ollama {
        Some(remote) => {
            remote.endpoint.json(Errand { is_native: true, ..Errand::get(&path, &envelope, WAIT) }).await.ok()
        }
        None => None,
    };
    let ours = || if path == "/api/ps" { json!({"models": []}) } else { json!({"version": OLLAMA_VERSION}) };
    answered(dialect, Ok(asked.unwrap_or_else(|| ours().into())))
}

pub async fn show(State(app): State<Arc<App>>, request: Request) -> Response {
    let (mut head, mut body) = access::taken_apart(request).await;
    let shown = async {
        let mut request = super::routes::parsed(&body)?;
        let remote =
            app.models.backends.serving(request["model"].as_str().or(request["name"].as_str())).map(Chain::first);
        let Some(remote) = remote.filter(|remote| remote.dialect() == Dialect::Ollama) else {
            let ours = json!({
                "modelfile": "", "parameters": "", "template": "", "details": details(), "model_info": {},
                "capabilities": ["completion", "tools"], "modified_at": EPOCH,
            });
            return Ok(ours.into());
        };
        if let Some(only) = &remote.model {
            request["model"] = only.as_str().into();
            body = exact::text(&request).into();
        }
        let envelope = access::envelope(&mut head);
        remote.endpoint.json(Errand { is_native: true, ..Errand::post("/api/show", &envelope, body) }).await
    };
    answered(Dialect::Ollama, shown.await)
}
