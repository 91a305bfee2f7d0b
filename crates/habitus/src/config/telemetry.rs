//! Where traces and metrics are sent.

use anyhow::{Context, Result, ensure};
use reqwest::Url;
use reqwest::header::{HeaderName, HeaderValue};
use serde::Deserialize;
use std::collections::HashMap;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Telemetry {
    pub endpoint: String,
    pub headers: HashMap<String, String>,
    pub service_name: String,
    pub traces: bool,
    pub metrics: bool,
    pub sample_ratio: f64,
    pub interval_seconds: u32,
    pub latest_names: bool,
}

impl Telemetry {
    /// The error names the setting and not its text, which may hold a secret.
    pub fn url(setting: &str, text: &str) -> Result<Url> {
        let url = Url::parse(text.trim()).ok().filter(|url| ["http", "https"].contains(&url.scheme()));
        url.with_context(|| format!("`{setting}` must be a collector's URL, such as http://localhost:4318"))
    }

    pub(super) fn check(&self) -> Result<()> {
        if !self.endpoint.is_empty() {
            Self::url("endpoint", &self.endpoint)?;
        }
        for (name, value) in &self.headers {
            let is_valid = HeaderName::try_from(name).is_ok() && HeaderValue::try_from(value).is_ok();
            ensure!(is_valid, "{name:?} in `headers` is no valid HTTP header");
        }
        ensure!((0.0..=1.0).contains(&self.sample_ratio), "`sample_ratio` must be from 0 to 1");
        ensure!(self.interval_seconds > 0, "`interval_seconds` must be at least 1");
        Ok(())
    }
}
