//! Notices damage in the cache. A receipt beside each file holds its digest, so that only a file that has been
//! written to since is read again.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::digest::read_sha256;

#[derive(Serialize, Deserialize)]
struct Receipt {
    sha256: String,
    bytes: u64,
    modified: Option<SystemTime>,
}

fn place(path: &Path) -> PathBuf {
    path.with_added_extension("receipt")
}

fn receipt(path: &Path) -> Option<Receipt> {
    serde_json::from_slice(&fs::read(place(path)).ok()?).ok()
}

pub fn discard(path: &Path) {
    let _ = fs::remove_file(place(path));
}

/// What the file's digest was when it was last found intact.
pub fn recorded_sha256(path: &Path) -> Option<String> {
    receipt(path).filter(|_| path.exists()).map(|receipt| receipt.sha256)
}

/// The file's digest, unless it is unreadable or differs from its pin, or without one from its receipt.
/// A file with neither is taken as it is.
pub fn intact_sha256(path: &Path, pinned: Option<&str>) -> Option<String> {
    let file = File::open(path).ok()?;
    let (bytes, modified) = file.metadata().map(|own| (own.len(), own.modified().ok())).ok()?;
    let before = receipt(path);
    let expected = pinned.or(before.as_ref().map(|before| before.sha256.as_str()));
    let is_unchanged =
        |before: &Receipt| (Some(before.sha256.as_str()), before.bytes, before.modified) == (expected, bytes, modified);
    if before.as_ref().is_some_and(is_unchanged) {
        return expected.map(str::to_owned);
    }
    let sha256 = read_sha256(file).ok().filter(|found| expected.is_none_or(|expected| expected == found))?;
    if let Ok(receipt) = serde_json::to_vec(&Receipt { sha256: sha256.clone(), bytes, modified }) {
        // A cache that is read-only is checked on every load instead.
        let _ = fs::write(place(path), receipt);
    }
    Some(sha256)
}
