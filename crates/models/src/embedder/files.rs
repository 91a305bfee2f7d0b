//! An embedder's files in the cache: how they get there, and which revision they are.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::usage::{Published, Usage};
use crate::hub::{self, Hub, HubClient};
use crate::progress;

pub const CONFIG: &str = "config.json";
pub const TOKENIZER: &str = "tokenizer.json";
/// Written last, so that its presence means the model is all there.
pub const WEIGHTS: &str = "model.safetensors";
const USAGE: &str = "usage.json";

const FINGERPRINT_DIGITS: usize = 16;

/// The digests of the tokenizer and of the weights.
fn digests(sha256_of: impl Fn(&str) -> Option<String>) -> Option<String> {
    Some(sha256_of(TOKENIZER)? + &sha256_of(WEIGHTS)?)
}

/// The plain usage adds nothing, since older releases knew no other, and their vectors still hold for it.
fn fingerprint(mut digests: String, usage: &Usage) -> String {
    if *usage != Usage::default() {
        digests += &format!("{} {}", usage.pooling as u8, usage.prompt);
    }
    hub::sha256_of(digests.as_bytes())[..FINGERPRINT_DIGITS].to_owned()
}

/// `None` if an older release filled the cache, or the file is damaged.
fn cached_usage(name: &str, folder: &Path) -> Option<Usage> {
    if name == crate::DEFAULT_EMBEDDER {
        return Some(Usage::default());
    }
    hub::intact_sha256(&folder.join(USAGE), None)?;
    serde_json::from_slice(&fs::read(folder.join(USAGE)).ok()?).ok()
}

pub fn known_fingerprint(name: &str, folder: &Path) -> Option<String> {
    let digests = digests(|file| {
        hub::pinned_sha256(name, file).map(str::to_owned).or_else(|| hub::recorded_sha256(&folder.join(file)))
    });
    Some(fingerprint(digests?, &cached_usage(name, folder)?))
}

/// `None` if a file is missing or damaged.
fn intact_digests(name: &str, folder: &Path) -> Option<String> {
    if !folder.join(WEIGHTS).exists() {
        return None;
    }
    // The cached configuration is made from two of the hub's files, so no pin fits it.
    hub::intact_sha256(&folder.join(CONFIG), None)?;
    digests(|file| hub::intact_sha256(&folder.join(file), hub::pinned_sha256(name, file)))
}

/// Downloads the files unless they are cached and intact, and returns their fingerprint and how they are used.
pub fn fetch(hub: &Hub, name: &str, folder: &Path) -> Result<(String, Usage)> {
    let digests = intact_digests(name, folder).map_or_else(|| fetch_anew(hub, name, folder), Ok)?;
    let usage = cached_usage(name, folder).map_or_else(|| fetch_usage(hub, name, folder), Ok)?;
    Ok((fingerprint(digests, &usage), usage))
}

fn fetch_anew(hub: &Hub, name: &str, folder: &Path) -> Result<String> {
    let damaged = || format!("{name} is damaged in {}", folder.display());
    if folder.join(WEIGHTS).exists() {
        progress::note(&damaged());
        download(hub, name, folder).with_context(damaged)?;
    } else {
        download(hub, name, folder)?;
    }
    intact_digests(name, folder).with_context(damaged)
}

/// For a cache that lacks only this.
fn fetch_usage(hub: &Hub, name: &str, folder: &Path) -> Result<Usage> {
    let usage = match Published::fetch(&HubClient::new(hub, name)) {
        Ok(published) => published.usage(name)?,
        Err(error) if folder.join(USAGE).exists() => {
            return Err(error.context(format!("{name} is damaged in {}", folder.display())));
        }
        // It works as it did for the release that cached it, until the hub can be asked.
        Err(_) => return Ok(Usage::default()),
    };
    // With a cache that is read-only, the hub is asked again next time.
    if let Ok(_lock) = hub::lock(folder, name) {
        let _ = write(folder, USAGE, &serde_json::to_string(&usage)?);
    }
    Ok(usage)
}

fn write(folder: &Path, file: &str, text: &str) -> Result<()> {
    hub::write_atomically(&folder.join(file), |draft, path| {
        draft.write_all(text.as_bytes()).with_context(|| hub::cannot_write(path))
    })
}

/// The file starts with the digest of what it was made from.
pub fn derived(folder: &Path, name: &str, source: &str, make: impl FnOnce() -> Result<Vec<f32>>) -> Result<Vec<f32>> {
    let (path, digest) = (folder.join(format!("{name}.derived")), hub::sha256_of(source.as_bytes()));
    let cached = hub::intact_sha256(&path, None).and_then(|_| fs::read(&path).ok());
    if let Some(bytes) = cached.as_ref().and_then(|bytes| bytes.strip_prefix(digest.as_bytes())) {
        return Ok(bytes.as_chunks().0.iter().map(|bytes| f32::from_le_bytes(*bytes)).collect());
    }
    progress::note(&format!("Training the classifier of {name} for this embedder, once"));
    let made = make()?;
    let bytes = Vec::from_iter(digest.bytes().chain(made.iter().flat_map(|value| value.to_le_bytes())));
    // With a cache that is read-only, each process makes them.
    if let Ok(_lock) = hub::lock(folder, name) {
        let _ = hub::write_atomically(&path, |draft, _| Ok(draft.write_all(&bytes)?));
    }
    Ok(made)
}

fn download(hub: &Hub, name: &str, folder: &Path) -> Result<()> {
    let remote = HubClient::new(hub, name);
    let mut config = remote.config()?;
    ensure!(
        config["model_type"] == "bert" && config["hidden_act"] == "gelu",
        "{name} is not a BERT model; choose an embedder such as {}",
        crate::DEFAULT_EMBEDDER
    );
    let usage = serde_json::to_string(&Published::fetch(&remote)?.usage(name)?)?;
    let _lock = hub::lock(folder, name)?;
    if intact_digests(name, folder).is_some() {
        return Ok(());
    }
    if let Some(trained) = remote.json("sentence_bert_config.json")? {
        config["max_seq_length"] = trained["max_seq_length"].clone();
    }
    let texts = [(CONFIG, config.to_string()), (TOKENIZER, remote.tokenizer()?), (USAGE, usage)];
    let weights = folder.join(WEIGHTS);
    // Old weights must never be read with a new tokenizer.
    if weights.exists() {
        fs::remove_file(&weights).with_context(|| hub::cannot_write(&weights))?;
    }
    texts.iter().try_for_each(|(file, text)| write(folder, file, text))?;
    remote.download_weights(WEIGHTS, &weights)
}
