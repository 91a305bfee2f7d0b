//! Methods: see, try, steer and export.

use super::Call;
use crate::report::{fitted, method};
use crate::services::{Services, as_python, checked};
use crate::training::as_wasm;
use anyhow::{Context, Result, bail, ensure};
use axum::http::{HeaderName, header};
use habitus_method::{Error, MethodId};
use serde::Deserialize;
use serde_json::{Value, json};

pub fn list(services: &mut Services, _: &Call) -> Result<Value> {
    Ok(services
        .store
        .methods()
        .methods(None)?
        .iter()
        .map(method::summary)
        .chain(services.catalog().all_fitted(None)?.iter().map(fitted::summary))
        .collect())
}

/// With the latest examples, as many as `limit`.
pub fn show(services: &mut Services, call: &Call) -> Result<Value> {
    let id = MethodId(call.id);
    let mut fields = match services.catalog().fitted(id)? {
        Some(stored) => fitted::details(&services.store, &stored)?,
        None => method::details(&services.store, &services.store.methods().method(id)?)?,
    };
    if let Some(examples) = fields.get_mut("examples").and_then(Value::as_array_mut) {
        examples.drain(..examples.len().saturating_sub(call.limit()? as usize));
    }
    Ok(fields)
}

fn check_is_code(services: &Services, id: MethodId) -> Result<()> {
    ensure!(
        services.catalog().fitted(id)?.is_none(),
        Error::refused(format!("method {id} has no code: it changes with its examples"))
    );
    Ok(())
}

pub fn steer(services: &mut Services, call: &Call) -> Result<Value> {
    #[derive(Deserialize)]
    #[serde(tag = "action", rename_all = "snake_case")]
    enum Steering {
        Approve,
        Disable,
        Edit { code: String },
    }
    let id = MethodId(call.id);
    match (call.body()?, services.catalog().fitted(id)?.is_some()) {
        (Steering::Approve, true) => drop(services.steward().approve_fitted(id)?),
        (Steering::Approve, false) => drop(services.steward().approve(id)?),
        (Steering::Disable, true) => drop(services.steward().disable_fitted(id)?),
        (Steering::Disable, false) => drop(services.steward().disable(id)?),
        (Steering::Edit { code }, _) => {
            check_is_code(services, id)?;
            if code != services.store.methods().method(id)?.method.code {
                services.steward().edit(id, &code)?;
            }
        }
    }
    services.active_learning().wonder()?;
    show(services, call)
}

/// What the method would answer, whatever its stage. Nothing is recorded.
pub fn attempt(services: &mut Services, call: &Call) -> Result<Value> {
    #[derive(Deserialize)]
    struct Trial {
        text: String,
    }
    let (id, Trial { text }) = (MethodId(call.id), call.body()?);
    let text = checked(&text, "a request")?;
    Ok(match services.tryout().try_text(id, text)? {
        Ok(answer) => json!({"answer": answer, "reason": null}),
        Err(why) => json!({"answer": null, "reason": why}),
    })
}

type Download = ([(HeaderName, String); 2], Vec<u8>);

pub fn export(services: &Services, call: &Call) -> Result<Download> {
    let (id, format) = (MethodId(call.id), call.wish.format.as_deref().unwrap_or("json"));
    check_is_code(services, id)?;
    let method = services.store.methods().method(id)?.method;
    let (kind, bytes) = match format {
        "json" => ("application/json", serde_json::to_vec_pretty(&services.method_files().export(id, false)?)?),
        "py" => ("text/x-python; charset=utf-8", as_python(&method).into_bytes()),
        "wasm" => (
            "application/wasm",
            as_wasm(&method).with_context(|| format!("method {id} does not compile to WebAssembly"))?,
        ),
        _ => bail!(Error::refused("`format` takes json, py or wasm")),
    };
    let disposition = format!("attachment; filename=\"method-{id}.{format}\"");
    Ok(([(header::CONTENT_TYPE, kind.to_owned()), (header::CONTENT_DISPOSITION, disposition)], bytes))
}
