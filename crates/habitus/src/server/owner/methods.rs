//! Methods: see, try, steer and export.

use super::Call;
use crate::driver::{Driver, as_python, as_wasm, checked};
use crate::report::{method, part};
use anyhow::{Context, Result, bail, ensure};
use axum::http::{HeaderName, header};
use habitus_method::MethodId;
use habitus_synthesis::Attempt;
use habitus_synthesis::template::Utterance;
use serde::Deserialize;
use serde_json::{Value, json};

pub fn list(driver: &mut Driver, _: &Call) -> Result<Value> {
    Ok(driver
        .store
        .methods(None)?
        .iter()
        .map(method::summary)
        .chain(driver.parts(None)?.iter().map(part::summary))
        .collect())
}

/// With the latest examples, as many as `limit`.
pub fn show(driver: &mut Driver, call: &Call) -> Result<Value> {
    let id = MethodId(call.id);
    let mut fields = match driver.part(id)? {
        Some(stored) => part::details(&driver.store, &stored)?,
        None => method::details(&driver.store, &driver.store.method(id)?)?,
    };
    if let Some(examples) = fields.get_mut("examples").and_then(Value::as_array_mut) {
        examples.drain(..examples.len().saturating_sub(call.limit()? as usize));
    }
    Ok(fields)
}

fn check_is_code(driver: &Driver, id: MethodId) -> Result<()> {
    ensure!(driver.part(id)?.is_none(), "method {id} has no code: it changes with its examples");
    Ok(())
}

pub fn steer(driver: &mut Driver, call: &Call) -> Result<Value> {
    #[derive(Deserialize)]
    #[serde(tag = "action", rename_all = "snake_case")]
    enum Steering {
        Approve,
        Disable,
        Edit { code: String },
    }
    let id = MethodId(call.id);
    match (call.body()?, driver.part(id)?.is_some()) {
        (Steering::Approve, true) => drop(driver.approve_part(id)?),
        (Steering::Approve, false) => drop(driver.approve(id)?),
        (Steering::Disable, true) => drop(driver.disable_part(id)?),
        (Steering::Disable, false) => drop(driver.disable(id)?),
        (Steering::Edit { code }, _) => {
            check_is_code(driver, id)?;
            if code != driver.store.method(id)?.method.code {
                driver.edit(id, &code)?;
            }
        }
    }
    driver.wonder()?;
    show(driver, call)
}

/// What the method would answer, whatever its stage. Nothing is recorded.
pub fn attempt(driver: &mut Driver, call: &Call) -> Result<Value> {
    #[derive(Deserialize)]
    struct Trial {
        text: String,
    }
    let (id, Trial { text }) = (MethodId(call.id), call.body()?);
    let text = checked(&text, "a request")?;
    let attempt = match driver.part(id)? {
        Some(stored) => driver.try_part(&stored, text)?,
        None => driver.try_method(&driver.store.method(id)?.method, &Utterance::new(text)),
    };
    Ok(match attempt {
        Attempt::Answer(answer) => json!({"answer": answer, "reason": null}),
        Attempt::Doubt(why) | Attempt::Outside(why) => json!({"answer": null, "reason": why}),
        Attempt::Unlike => json!({"answer": null, "reason": "it is in none of the method's wordings"}),
    })
}

type Download = ([(HeaderName, String); 2], Vec<u8>);

pub fn export(driver: &Driver, call: &Call) -> Result<Download> {
    let (id, format) = (MethodId(call.id), call.wish.format.as_deref().unwrap_or("json"));
    check_is_code(driver, id)?;
    let method = driver.store.method(id)?.method;
    let (kind, bytes) = match format {
        "json" => ("application/json", serde_json::to_vec_pretty(&driver.export(id, false)?)?),
        "py" => ("text/x-python; charset=utf-8", as_python(&method).into_bytes()),
        "wasm" => (
            "application/wasm",
            as_wasm(&method).with_context(|| format!("method {id} does not compile to WebAssembly"))?,
        ),
        _ => bail!("`format` takes json, py or wasm"),
    };
    let disposition = format!("attachment; filename=\"method-{id}.{format}\"");
    Ok(([(header::CONTENT_TYPE, kind.to_owned()), (header::CONTENT_DISPOSITION, disposition)], bytes))
}
