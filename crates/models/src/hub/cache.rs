//! Writes to the cache so that a reader sees a whole file or none.

use std::fs::{self, File, TryLockError};
use std::path::Path;

use anyhow::{Context, Result};

use super::receipt;
use crate::progress;

/// Whether `name` is one path component that means nothing special in a path or a URL.
pub fn is_plain_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '_')
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
}

/// Creates `folder`, and keeps other writers out of it until the result is dropped.
pub fn lock(folder: &Path, model: &str) -> Result<File> {
    let acquire = || -> std::io::Result<File> {
        fs::create_dir_all(folder)?;
        let file = File::create(folder.join(".lock"))?;
        match file.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => {
                progress::note(&format!("Waiting for another process to fetch {model}"));
                file.lock()?;
            }
            Err(TryLockError::Error(error)) => return Err(error),
        }
        Ok(file)
    };
    acquire().with_context(|| cannot_write(folder))
}

/// Creates `path` from what `write` puts in a draft. The caller holds the folder's lock.
///
/// The draft has a fixed name, so interrupted attempts do not pile up.
pub fn write_atomically(path: &Path, write: impl FnOnce(&mut File, &Path) -> Result<()>) -> Result<()> {
    let draft = path.with_added_extension("part");
    let mut file = File::create(&draft).with_context(|| cannot_write(&draft))?;
    let written = write(&mut file, &draft).and_then(|()| file.sync_all().with_context(|| cannot_write(path)));
    drop(file);
    if written.is_err() {
        let _ = fs::remove_file(&draft);
        return written;
    }
    publish(&draft, path)
}

/// Puts a finished draft in the place of any file before it, whose receipt is then void.
pub fn publish(draft: &Path, path: &Path) -> Result<()> {
    receipt::discard(path);
    fs::rename(draft, path).with_context(|| cannot_write(path))?;
    // So that files outlast a power cut in the order of their writing. Not every system can sync a folder.
    if let Some(Ok(folder)) = path.parent().map(File::open) {
        let _ = folder.sync_all();
    }
    Ok(())
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}; make room there, or set HABITUS_CACHE to another folder", path.display())
}
