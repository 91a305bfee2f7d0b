//! `context export` and `context import`

use super::{Session, read_text};
use crate::report::promotion::ImportedContext;
use crate::services::{ContextFile, FILE_BYTES_MAX, LeftOut};
use anyhow::{Context, Result};
use habitus_method::{ContextId, MethodId};
use habitus_text::display::{counted, excerpt};
use serde_json::json;
use std::io::Write;
use std::path::Path;

pub fn export(
    session: &Session,
    id: ContextId,
    methods: &[MethodId],
    output: Option<&Path>,
    force: bool,
) -> Result<()> {
    let output = output.filter(|path| *path != Path::new("-"));
    output.map(|path| habitus_store::check_place(&session.services.path, path, force)).transpose()?;
    let mut file = session.services.exporter().export(id, methods)?;
    let text = file.write()?;
    for LeftOut { method, kind, is_partly, why } in file.left_out.iter().filter(|_| !session.json || output.is_none()) {
        eprintln!("Left out: {}method {method} ({kind}): {why}.", if *is_partly { "part of " } else { "" });
    }
    let Some(path) = output else { return Ok(std::io::stdout().write_all(text.as_bytes())?) };
    let written = || {
        let mut draft = habitus_store::draft_for(path)?;
        draft.write_all(text.as_bytes())?;
        draft.persist(path)?;
        anyhow::Ok(())
    };
    written().with_context(|| format!("cannot write {}", path.display()))?;
    let (name, bytes) = (path.display().to_string(), text.len());
    match session.json {
        true => say!("{}", json!({"file": name, "bytes": bytes, "methods": file.methods(), "left_out": file.left_out})),
        false => say!("Wrote {} to {name} ({:.1} MB).", counted(file.methods(), "method"), bytes as f64 / 1e6),
    }
    Ok(())
}

pub fn import(session: &Session, path: &Path, model: Option<&str>) -> Result<()> {
    let (services, text) = (&session.services, read_text(path, FILE_BYTES_MAX)?);
    let imported = ContextFile::read(&text).and_then(|file| Ok((services.importer().import(&file, model)?, file)));
    let (arrival, file) = imported.with_context(|| format!("cannot import {}", path.display()))?;
    if session.json {
        say!("{}", json!(ImportedContext::of(services, &file, &arrival)?));
        return Ok(());
    }
    let known = if arrival.known > 0 { format!(", which had {} already", arrival.known) } else { String::new() };
    say!("Imported {} into context {}{known}.", counted(arrival.added.len(), "method"), arrival.context);
    for id in &arrival.added {
        let Some(entry) = services.catalog().entry(*id, None)? else { continue };
        let model = excerpt(entry.imitates.as_deref().unwrap_or_default());
        say!("{:>4}  {:<9}  {}  (checked against {model})", id.0, entry.stage.name(), excerpt(&entry.description.name));
    }
    Ok(())
}
