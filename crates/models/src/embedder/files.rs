//! An embedder's files in the cache: how they get there, and which revision they are.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::hub::{self, Hub, HubClient};
use crate::progress;

pub const CONFIG: &str = "config.json";
pub const TOKENIZER: &str = "tokenizer.json";
/// Written last, so that its presence means the model is all there.
pub const WEIGHTS: &str = "model.safetensors";

const FINGERPRINT_DIGITS: usize = 16;

fn fingerprint(sha256_of: impl Fn(&str) -> Option<String>) -> Option<String> {
    let both = sha256_of(TOKENIZER)? + &sha256_of(WEIGHTS)?;
    Some(hub::sha256_of(both.as_bytes())[..FINGERPRINT_DIGITS].to_owned())
}

pub fn known_fingerprint(name: &str, folder: &Path) -> Option<String> {
    fingerprint(|file| {
        hub::pinned_sha256(name, file).map(str::to_owned).or_else(|| hub::recorded_sha256(&folder.join(file)))
    })
}

/// `None` if a file is missing or damaged.
fn intact_fingerprint(name: &str, folder: &Path) -> Option<String> {
    if !folder.join(WEIGHTS).exists() {
        return None;
    }
    // The cached configuration is made from two of the hub's files, so no pin fits it.
    hub::intact_sha256(&folder.join(CONFIG), None)?;
    fingerprint(|file| hub::intact_sha256(&folder.join(file), hub::pinned_sha256(name, file)))
}

/// Downloads the files unless they are cached and intact, and returns their fingerprint.
pub fn fetch(hub: &Hub, name: &str, folder: &Path) -> Result<String> {
    if let Some(fingerprint) = intact_fingerprint(name, folder) {
        return Ok(fingerprint);
    }
    let damaged = || format!("{name} is damaged in {}", folder.display());
    if folder.join(WEIGHTS).exists() {
        progress::note(&damaged());
        download(hub, name, folder).with_context(damaged)?;
    } else {
        download(hub, name, folder)?;
    }
    intact_fingerprint(name, folder).with_context(damaged)
}

fn download(hub: &Hub, name: &str, folder: &Path) -> Result<()> {
    let remote = HubClient::new(hub, name);
    let mut config = remote.config()?;
    ensure!(
        config["model_type"] == "bert" && config["hidden_act"] == "gelu",
        "{name} is not a BERT model; choose an embedder such as {}",
        crate::DEFAULT_EMBEDDER
    );
    let _lock = hub::lock(folder, name)?;
    if intact_fingerprint(name, folder).is_some() {
        return Ok(());
    }
    if let Some(trained) = remote.json("sentence_bert_config.json")? {
        config["max_seq_length"] = trained["max_seq_length"].clone();
    }
    let (texts, weights) = ([(CONFIG, config.to_string()), (TOKENIZER, remote.tokenizer()?)], folder.join(WEIGHTS));
    // Old weights must never be read with a new tokenizer.
    if weights.exists() {
        fs::remove_file(&weights).with_context(|| hub::cannot_write(&weights))?;
    }
    for (file, text) in texts {
        hub::write_atomically(&folder.join(file), |draft, path| {
            draft.write_all(text.as_bytes()).with_context(|| hub::cannot_write(path))
        })?;
    }
    remote.download_weights(WEIGHTS, &weights)
}
