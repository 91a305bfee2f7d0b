//! Where models come from, and where they are kept.

mod cache;
mod digest;
mod pins;
mod receipt;
mod remote;
mod settings;
mod transport;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

pub(crate) use cache::{cannot_write, is_plain_name, lock, write_atomically};
pub(crate) use digest::sha256_of;
pub(crate) use pins::pinned_sha256;
pub(crate) use receipt::{intact_sha256, recorded_sha256};
pub(crate) use remote::HubClient;
use settings::setting;

/// A model hub, and the cache in front of it.
#[derive(Clone)]
pub struct Hub {
    pub endpoint: String,
    pub token: Option<String>,
    /// Only what is cached may be used.
    pub is_offline: bool,
    pub cache: PathBuf,
    /// How long a download may go without receiving a byte.
    pub stall_limit: Duration,
}

impl Hub {
    /// Reads `HABITUS_CACHE`, and the settings of Hugging Face's own client.
    pub fn from_env() -> Result<Self> {
        let cache = match std::env::var_os("HABITUS_CACHE").filter(|path| !path.is_empty()) {
            Some(path) => PathBuf::from(path),
            None => dirs::cache_dir()
                .context("this user has no cache folder; set HABITUS_CACHE to a folder for models")?
                .join("habitus")
                .join("models"),
        };
        let stall_seconds = setting("HF_HUB_DOWNLOAD_TIMEOUT")
            .and_then(|seconds| seconds.parse::<u32>().ok())
            .filter(|&seconds| seconds > 0);
        Ok(Self {
            endpoint: setting("HF_ENDPOINT").unwrap_or_else(|| "https://huggingface.co".into()),
            token: settings::token(&setting, dirs::home_dir()),
            is_offline: settings::is_on(setting("HF_HUB_OFFLINE")),
            cache,
            stall_limit: Duration::from_secs(stall_seconds.unwrap_or(60).into()),
        })
    }

    /// The model's folder in the cache, which need not exist yet.
    pub(crate) fn folder(&self, name: &str) -> Result<PathBuf> {
        let (owner, model) = name.split_once('/').unwrap_or_default();
        ensure!(
            is_plain_name(owner) && is_plain_name(model),
            "`{name}` is not a model name; names on the hub look like `owner/model`"
        );
        Ok(self.cache.join(owner).join(model))
    }
}
