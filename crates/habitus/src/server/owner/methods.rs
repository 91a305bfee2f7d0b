//! Methods: see, try, steer and export.

use super::endpoint::ApiCall;
use super::query::Latest;
use crate::report::method::{Method, summaries};
use crate::report::method_details::{Body, MethodDetails};
use crate::report::versions::{self, MethodVersion};
use crate::services::{Services, as_python, checked};
use crate::training::as_wasm;
use anyhow::{Context, Result, bail, ensure};
use axum::http::{HeaderName, header};
use habitus_method::{Error, MethodId};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub fn list(services: &mut Services, _: ApiCall) -> Result<Vec<Method>> {
    Ok(summaries(&services.store.methods().methods(None)?, &services.catalog().all_fitted(None)?))
}

/// With the latest examples, as many as `limit`.
pub fn show(services: &mut Services, call: ApiCall<Latest>) -> Result<MethodDetails> {
    let id = MethodId(call.id);
    let mut details = match services.catalog().fitted(id)? {
        Some(stored) => MethodDetails::of_fitted(&services.store, &stored)?,
        None => MethodDetails::of_code(&services.store, &services.store.methods().method(id)?)?,
    };
    if let Body::Code(code) = &mut details.body {
        code.examples.drain(..code.examples.len().saturating_sub(call.query.limit.checked()? as usize));
    }
    Ok(details)
}

pub fn versions(services: &mut Services, call: ApiCall) -> Result<Vec<MethodVersion>> {
    versions::list(services, MethodId(call.id))
}

fn check_is_code(services: &Services, id: MethodId) -> Result<()> {
    ensure!(
        services.catalog().fitted(id)?.is_none(),
        Error::refused(format!("method {id} has no code: it changes with its examples"))
    );
    Ok(())
}

#[derive(Deserialize, JsonSchema)]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum MethodEdit {
    Approve,
    Disable,
    /// Fill the parts that only the model can write with stand-ins.
    Waive,
    Unwaive,
    Edit {
        code: String,
    },
    Restore {
        /// By default the one before the latest change.
        version: Option<u32>,
    },
}

pub fn steer(services: &mut Services, call: ApiCall<Latest>, steering: MethodEdit) -> Result<MethodDetails> {
    let id = MethodId(call.id);
    match (steering, services.catalog().fitted(id)?.is_some()) {
        (MethodEdit::Approve, true) => drop(services.steward().approve_fitted(id)?),
        (MethodEdit::Approve, false) => drop(services.steward().approve(id)?),
        (MethodEdit::Disable, true) => drop(services.steward().disable_fitted(id)?),
        (MethodEdit::Disable, false) => drop(services.steward().disable(id)?),
        (MethodEdit::Waive, _) => drop(services.steward().waive(id, true)?),
        (MethodEdit::Unwaive, _) => drop(services.steward().waive(id, false)?),
        (MethodEdit::Edit { code }, _) => drop(services.steward().edit(id, &code)?),
        (MethodEdit::Restore { version }, _) => _ = services.method_versions().restore(id, version)?,
    }
    services.active_learning().question_candidates()?;
    show(services, call)
}

#[derive(Deserialize, JsonSchema)]
pub struct TryoutBody {
    text: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Attempt {
    answer: Option<String>,
    /// Why it declines.
    reason: Option<String>,
}

/// What the method would answer, whatever its stage. Nothing is recorded.
pub fn attempt(services: &mut Services, call: ApiCall, TryoutBody { text }: TryoutBody) -> Result<Attempt> {
    Ok(match services.tryout().try_text(MethodId(call.id), checked(&text, "a request")?)? {
        Ok(answer) => Attempt { answer: Some(answer), reason: None },
        Err(why) => Attempt { answer: None, reason: Some(why) },
    })
}

#[derive(Deserialize, JsonSchema)]
pub struct ExportQuery {
    /// By default json, which `method import` reads.
    #[schemars(extend("enum" = ["json", "py", "wasm"]))]
    format: Option<String>,
}

type Download = ([(HeaderName, String); 2], Vec<u8>);

pub fn export(services: &Services, call: ApiCall<ExportQuery>) -> Result<Download> {
    let (id, format) = (MethodId(call.id), call.query.format.as_deref().unwrap_or("json"));
    check_is_code(services, id)?;
    let method = services.store.methods().method(id)?.method;
    let (kind, bytes) = match format {
        "json" => ("application/json", serde_json::to_vec_pretty(&services.method_files().export(id, false)?)?),
        "py" => ("text/x-python; charset=utf-8", as_python(&method).into_bytes()),
        "wasm" => (
            "application/wasm",
            as_wasm(&method).with_context(|| Error::refused(format!("method {id} does not compile to WebAssembly")))?,
        ),
        _ => bail!(Error::refused("`format` takes json, py or wasm")),
    };
    let disposition = format!("attachment; filename=\"method-{id}.{format}\"");
    Ok(([(header::CONTENT_TYPE, kind.to_owned()), (header::CONTENT_DISPOSITION, disposition)], bytes))
}
