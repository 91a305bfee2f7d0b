//! Which models there are, in both dialects. A backend of the same dialect speaks for itself.

use super::App;
use crate::backend::Remote;
use axum::http::Method;
use habitus_protocol::{Dialect, Failure, items};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use std::time::Duration;

/// Listed where there is no other name, since clients refuse to set up without one.
const STAND_IN: &str = "habitus";
/// Open WebUI reads dotted integers here, and turns features off for early versions of Ollama.
const OLLAMA_VERSION: &str = "0.12.0";
const EPOCH: &str = "1970-01-01T00:00:00Z";
const WAIT: Duration = Duration::from_secs(3);

fn ollama(app: &App) -> Option<&Remote> {
    app.models.remote().filter(|remote| remote.dialect == Dialect::Ollama)
}

/// The backend's own list if it is in this dialect, or else the models' names.
async fn listing(app: &App, dialect: Dialect) -> Result<Value, Vec<String>> {
    let Some(remote) = app.models.remote() else {
        return Err(vec![app.models.name(None).unwrap_or(STAND_IN).to_owned()]);
    };
    if let Some(only) = &remote.model {
        return Err(vec![only.clone()]);
    }
    match remote.list().await {
        Some(list) if remote.dialect == dialect => Ok(list),
        Some(list) => Err(remote.names_in(&list)),
        None => Err(vec![STAND_IN.to_owned()]),
    }
}

pub async fn models(app: &App) -> Value {
    let mut list = listing(app, Dialect::OpenAi).await.unwrap_or_else(
        |names| json!({"object": "list", "data": names.iter().map(|name| json!({"id": name})).collect::<Value>()}),
    );
    for model in list["data"].as_array_mut().into_iter().flatten().filter_map(Value::as_object_mut) {
        for (name, value) in [("object", json!("model")), ("created", json!(0)), ("owned_by", json!(STAND_IN))] {
            model.entry(name).or_insert(value);
        }
    }
    list
}

pub async fn model(app: &App, name: &str) -> Result<Value, Failure> {
    let found = items(&models(app).await["data"]).iter().find(|model| model["id"] == name).cloned();
    found.ok_or_else(|| Failure::new(404, format!("there is no model {name:?}")).coded("model_not_found"))
}

fn details() -> Value {
    json!({"parent_model": "", "format": "", "family": "", "families": [], "parameter_size": "", "quantization_level": ""})
}

pub async fn tags(app: &App) -> Value {
    let entry = |name: String| {
        let name = if name.contains(':') { name } else { name + ":latest" };
        let digest = format!("{:x}", Sha256::digest(&name));
        json!({"name": name, "model": name, "modified_at": EPOCH, "size": 0, "digest": digest, "details": details()})
    };
    listing(app, Dialect::Ollama)
        .await
        .unwrap_or_else(|names| json!({"models": names.into_iter().map(entry).collect::<Value>()}))
}

async fn asked_of_ollama(app: &App, route: &str) -> Option<Value> {
    let remote = ollama(app)?;
    remote.json(remote.request(Method::GET, route).ok()?.timeout(WAIT)).await.ok()
}

pub async fn running(app: &App) -> Value {
    asked_of_ollama(app, "api/ps").await.unwrap_or_else(|| json!({"models": []}))
}

pub async fn version(app: &App) -> Value {
    asked_of_ollama(app, "api/version").await.unwrap_or_else(|| json!({"version": OLLAMA_VERSION}))
}

pub async fn show(app: &App, mut request: Value) -> Result<Value, Failure> {
    if let Some(remote) = ollama(app) {
        if remote.model.is_some() {
            remote.choose_model(&mut request).await;
        }
        return remote.json(remote.post("api/show", &request)?).await;
    }
    Ok(json!({
        "modelfile": "", "parameters": "", "template": "", "details": details(), "model_info": {},
        "capabilities": ["completion", "tools"], "modified_at": EPOCH,
    }))
}
