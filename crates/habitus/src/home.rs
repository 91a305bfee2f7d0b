//! Where minds are kept.

use anyhow::{Context, Result, ensure};
use habitus_method::Error;
use std::path::{Path, PathBuf};

/// The given folder, or else the user's.
pub fn folder(given: Option<&Path>) -> Result<PathBuf> {
    let usual = || dirs::data_dir().map(|data| data.join("habitus"));
    given
        .map(Path::to_owned)
        .or_else(usual)
        .context(Error::refused("this user has no data folder").hint("give one with --home DIR"))
}

/// The file of a mind, with its folder made.
pub fn mind_path(home: &Path, mind: &str) -> Result<PathBuf> {
    let is_plain = mind.chars().all(|c| c.is_alphanumeric() || c == '-' || c == '_');
    ensure!(
        is_plain && (1..=64).contains(&mind.len()),
        Error::refused(format!("`{mind}` cannot name a mind")).hint("use up to 64 letters, digits, - and _")
    );
    let folder = home.join("minds");
    let mut builder = std::fs::DirBuilder::new();
    // A mind holds all that its owner ever asked.
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(&folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
    Ok(folder.join(format!("{mind}.db")))
}
