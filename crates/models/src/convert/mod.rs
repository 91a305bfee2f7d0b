//! Downloads a hub model, and turns it into one quantized GGUF file in the cache.

mod metadata;
mod tensors;

use std::collections::BTreeSet;
use std::fs;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use candle_core::quantized::gguf_file;

use crate::hub::{self, Hub, HubClient};
use metadata::ModelMetadata;

pub const GGUF_NAME: &str = "model.gguf";

/// The model's GGUF file. Touches the network only if that is not in the cache.
pub fn cached_gguf(hub: &Hub, name: &str) -> Result<PathBuf> {
    let folder = hub.folder(name)?;
    let gguf = folder.join(GGUF_NAME);
    if !gguf.exists() {
        convert(hub, name, &folder)?;
    }
    // Gigabytes are not fetched again unasked.
    ensure!(
        hub::intact_sha256(&gguf, None).is_some(),
        "{name} is damaged in the cache; delete {} to download it again",
        gguf.display()
    );
    Ok(gguf)
}

fn convert(hub: &Hub, name: &str, folder: &Path) -> Result<()> {
    let gguf = folder.join(GGUF_NAME);
    // The small files come first: a model that cannot run is refused before gigabytes arrive.
    let remote = HubClient::new(hub, name);
    let description = ModelMetadata::fetch(&remote, name)?;
    let _lock = hub::lock(folder, name)?;
    if gguf.exists() {
        return Ok(());
    }
    let downloads = folder.join("download");
    let shards = download_shards(&remote, &downloads)?;
    let tensors = tensors::quantize(name, &shards, &description)
        .with_context(|| format!("cannot convert {name}; its download is in {}", downloads.display()))?;
    hub::write_atomically(&gguf, |draft, path| {
        let metadata: Vec<_> = description.metadata.iter().map(|(k, v)| (k.as_str(), v)).collect();
        let tensors: Vec<_> = tensors.iter().map(|(k, v)| (k.as_str(), v)).collect();
        let mut writer = BufWriter::new(draft);
        gguf_file::write(&mut writer, &metadata, &tensors).with_context(|| hub::cannot_write(path))?;
        writer.flush().with_context(|| hub::cannot_write(path))
    })?;
    fs::remove_dir_all(&downloads).with_context(|| format!("cannot delete {}", downloads.display()))
}

fn download_shards(remote: &HubClient, folder: &Path) -> Result<Vec<PathBuf>> {
    let index = remote.json("model.safetensors.index.json")?.unwrap_or_default();
    let files: BTreeSet<&str> = match index["weight_map"].as_object() {
        Some(shards) => shards.values().filter_map(|file| file.as_str()).collect(),
        None => ["model.safetensors"].into(),
    };
    fs::create_dir_all(folder).with_context(|| hub::cannot_write(folder))?;
    let download = |file: &str| {
        ensure!(hub::is_plain_name(file), "the model's index has a bad file name, `{file}`");
        let path = folder.join(file);
        remote.download_weights(file, &path).map(|()| path)
    };
    files.into_iter().map(download).collect()
}
