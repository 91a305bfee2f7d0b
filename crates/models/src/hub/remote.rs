//! Fetches the files of one model over HTTP.

use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::Value;
use ureq::{Agent, Body};

use super::{Hub, cannot_write, write_atomically};
use crate::safetensors::Safetensors;
use crate::{http, progress};

const TEXT_BYTES_MAX: u64 = 128 << 20;

pub struct HubClient<'a> {
    hub: &'a Hub,
    model: &'a str,
    agent: Agent,
}

impl<'a> HubClient<'a> {
    pub fn new(hub: &'a Hub, model: &'a str) -> Self {
        Self { hub, model, agent: http::agent(hub.stall_limit) }
    }

    /// `config.json`. Every model has one, so its absence means a wrong name.
    pub fn config(&self) -> Result<Value> {
        self.json("config.json")?.with_context(|| self.unknown_model())
    }

    pub fn json(&self, file: &str) -> Result<Option<Value>> {
        let parsed = self.text(file)?.map(|text| serde_json::from_str(&text)).transpose();
        parsed.with_context(|| format!("{file} of {} is not JSON; check HF_ENDPOINT and any proxy", self.model))
    }

    pub fn text(&self, file: &str) -> Result<Option<String>> {
        let Some(body) = self.open(file)? else {
            return Ok(None);
        };
        let text = body.into_with_config().limit(TEXT_BYTES_MAX).read_to_string();
        Ok(Some(text.with_context(|| self.broke_off())?))
    }

    pub fn tokenizer(&self) -> Result<String> {
        let text = self.text("tokenizer.json")?;
        text.with_context(|| format!("{} has no tokenizer.json; choose another model", self.model))
    }

    /// Saves a safetensors file as `path`, showing progress.
    pub fn download_weights(&self, file: &str, path: &Path) -> Result<()> {
        let body = self
            .open(file)?
            .with_context(|| format!("{} has no {file}; choose a model with safetensors weights", self.model))?;
        let expected = body.content_length();
        let bar = progress::bar(format!("Downloading {}: {file}", self.model), expected);
        let mut reader = body.into_reader();
        write_atomically(path, |draft, draft_path| {
            let mut buffer = vec![0; 1 << 18];
            let mut received = 0;
            loop {
                let count = reader.read(&mut buffer).with_context(|| self.broke_off())?;
                if count == 0 {
                    break;
                }
                draft.write_all(&buffer[..count]).with_context(|| cannot_write(path))?;
                received += count as u64;
                bar.set_position(received);
            }
            ensure!(expected.is_none_or(|bytes| bytes == received), self.broke_off());
            // The file's own header gives its length too, even where the server does not.
            Safetensors::open(draft_path).map(drop).with_context(|| self.broke_off())
        })
    }

    /// `None` if there is no such file.
    fn open(&self, file: &str) -> Result<Option<Body>> {
        let (endpoint, model) = (self.hub.endpoint.trim_end_matches('/'), self.model);
        let mut request = self.agent.get(format!("{endpoint}/{model}/resolve/main/{file}"));
        if let Some(token) = &self.hub.token {
            request = request.header("authorization", format!("Bearer {token}"));
        }
        let response = request.call().map_err(|error| {
            anyhow!(
                "cannot reach {endpoint} to download {model} ({error}); \
                 check the network, or set HF_ENDPOINT to a mirror"
            )
        })?;
        let gated = response.headers().get("x-error-code").is_some_and(|code| code == "GatedRepo");
        match response.status().as_u16() {
            200 => Ok(Some(response.into_body())),
            404 => Ok(None),
            // The hub hides which private models exist, so a misspelt name gets a 401.
            401 if !gated => bail!(self.unknown_model()),
            401 | 403 => bail!(
                "{endpoint} refused access to {model}; if the model is gated, accept its terms at \
                 {endpoint}/{model} and set HF_TOKEN to your access token"
            ),
            status => bail!("{endpoint} answered {status} for {file} of {model}; try again later"),
        }
    }

    fn unknown_model(&self) -> String {
        format!(
            "found no model named {} at {}; check the spelling, or set a valid HF_TOKEN if it is private",
            self.model, self.hub.endpoint
        )
    }

    fn broke_off(&self) -> String {
        format!("the download of {} is incomplete; check the network and try again", self.model)
    }
}
