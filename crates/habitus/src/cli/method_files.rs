//! `method edit`, `export` and `import`

use super::args::ExportFormat;
use super::read_text;
use crate::services::{CODE_BYTES_MAX, Services, as_python};
use crate::training::as_wasm;
use anyhow::{Context, Result, ensure};
use habitus_method::{Error, MethodId};
use habitus_store::StoredMethod;
use std::io::{IsTerminal, Write};
use std::path::Path;

const EXPORT_BYTES_MAX: usize = 8 * 1024 * 1024;

fn run_editor(file: &Path) -> Result<()> {
    let editor =
        ["VISUAL", "EDITOR"].iter().find_map(|name| std::env::var(name).ok().filter(|editor| !editor.is_empty()));
    let editor =
        editor.context(Error::refused("no editor is set").hint("set EDITOR, or give the new code with --file FILE"))?;
    // As in git, the setting is a shell command and the file is its argument.
    let mut command = std::process::Command::new(if cfg!(unix) { "sh" } else { &editor });
    if cfg!(unix) {
        command.args(["-c", &format!("{editor} \"$1\""), "sh"]);
    }
    let status = command.arg(file).status().with_context(|| format!("cannot run {editor}"))?;
    ensure!(status.success(), "{editor} ended with {status}, so nothing was changed");
    Ok(())
}

pub fn edit(services: &Services, id: MethodId, file: Option<&Path>) -> Result<StoredMethod> {
    let stored = services.store.methods().method(id)?;
    let mut draft = tempfile::Builder::new().prefix("habitus-").suffix(".py").tempfile()?.into_temp_path();
    if file.is_none() {
        std::fs::write(&draft, &stored.method.code)?;
        run_editor(&draft)?;
    }
    let code = read_text(file.unwrap_or(&draft), CODE_BYTES_MAX)?;
    services.steward().edit(id, &code).with_context(|| {
        draft.disable_cleanup(file.is_none());
        format!("method {id} is unchanged, and your code is still in {}", file.unwrap_or(&draft).display())
    })
}

pub fn export(
    services: &Services,
    id: MethodId,
    output: Option<&Path>,
    format: Option<ExportFormat>,
    with_examples: bool,
) -> Result<()> {
    let by_extension = output
        .and_then(Path::extension)
        .and_then(|extension| clap::ValueEnum::from_str(extension.to_str()?, true).ok());
    let (format, method) =
        (format.or(by_extension).unwrap_or(ExportFormat::Json), services.store.methods().method(id)?.method);
    ensure!(!with_examples || format == ExportFormat::Json, "only a JSON export can hold examples");
    let bytes = match format {
        ExportFormat::Json => {
            (serde_json::to_string_pretty(&services.method_files().export(id, with_examples)?)? + "\n").into_bytes()
        }
        ExportFormat::Py => as_python(&method).into_bytes(),
        ExportFormat::Wasm => {
            as_wasm(&method).with_context(|| format!("method {id} does not compile to WebAssembly"))?
        }
    };
    match output {
        Some(path) => std::fs::write(path, bytes).with_context(|| format!("cannot write {}", path.display())),
        None => {
            ensure!(
                format != ExportFormat::Wasm || !std::io::stdout().is_terminal(),
                Error::refused("WebAssembly is binary").hint("add --output FILE")
            );
            Ok(std::io::stdout().write_all(&bytes)?)
        }
    }
}

pub fn import(services: &Services, file: &Path) -> Result<StoredMethod> {
    let export = serde_json::from_str(&read_text(file, EXPORT_BYTES_MAX)?);
    let export = export.with_context(|| format!("{} is no JSON file from `habitus method export`", file.display()))?;
    services.method_files().import(export).with_context(|| format!("cannot import {}", file.display()))
}
