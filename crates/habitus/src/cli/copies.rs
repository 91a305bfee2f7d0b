//! `backup`, `restore` and `export`

use crate::report::export;
use crate::services::Services;
use anyhow::{Context, Result};
use serde_json::json;
use std::io::BufWriter;
use std::path::Path;

pub fn backup(mind: &Path, file: &Path, force: bool, json: bool) -> Result<()> {
    habitus_store::back_up(mind, file, force)?;
    let bytes = file.metadata()?.len();
    match json {
        true => say!("{}", json!({"file": file.display().to_string(), "bytes": bytes})),
        false => say!("Wrote {} ({:.1} MB).", file.display(), bytes as f64 / 1e6),
    }
    Ok(())
}

pub fn restore(mind: &Path, file: &Path, json: bool) -> Result<()> {
    let replaced = habitus_store::restore(file, mind)?.map(|aside| aside.display().to_string());
    match (json, replaced) {
        (true, replaced) => say!("{}", json!({"mind": mind.display().to_string(), "replaced": replaced})),
        (false, None) => say!("Restored {}.", mind.display()),
        (false, Some(aside)) => {
            say!("Restored {}.\nThe mind that was there is now {aside}. Delete it once you are sure.", mind.display())
        }
    }
    Ok(())
}

/// A file appears whole or not at all.
pub fn export(services: &Services, file: Option<&Path>, force: bool) -> Result<()> {
    let store = &services.store;
    let Some(file) = file.filter(|file| *file != Path::new("-")) else {
        return export::write(store, &mut BufWriter::new(std::io::stdout().lock()));
    };
    habitus_store::check_place(&services.path, file, force)?;
    let written = || {
        let draft = habitus_store::draft_for(file)?;
        export::write(store, &mut BufWriter::new(draft.as_file()))?;
        habitus_store::put_in_place(draft, file)
    };
    written().with_context(|| format!("cannot write {}", file.display()))
}
