//! How an embedder was trained to be used: what goes before a text, and how its tokens make one vector.

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::hub::HubClient;

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Pooling {
    #[default]
    Mean = 0,
    /// The first token stands for the text.
    Cls = 1,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct Usage {
    pub pooling: Pooling,
    /// Goes before the mind's own texts. They are compared with each other, so all count as queries.
    pub prompt: String,
    /// It goes before a client's texts too. Any other prompt is the client's to add.
    pub is_default_prompt: bool,
}

/// The hub's two files on the subject. One that is missing is null.
pub struct Published {
    pooling: Value,
    settings: Value,
}

impl Published {
    pub fn fetch(remote: &HubClient) -> Result<Self> {
        let json = |file| remote.json(file).map(Option::unwrap_or_default);
        Ok(Self { pooling: json("1_Pooling/config.json")?, settings: json("config_sentence_transformers.json")? })
    }

    /// Older files have a flag for each mode, and newer ones their names.
    fn modes(&self) -> Vec<&str> {
        match &self.pooling["pooling_mode"] {
            Value::String(mode) => vec![mode],
            Value::Array(modes) => modes.iter().filter_map(Value::as_str).collect(),
            _ => (self.pooling.as_object().into_iter().flatten())
                .filter_map(|(key, is_set)| key.strip_prefix("pooling_mode_").filter(|_| *is_set == true))
                .collect(),
        }
    }

    pub fn usage(&self, name: &str) -> Result<Usage> {
        let other = crate::DEFAULT_EMBEDDER;
        let pooling = match self.modes()[..] {
            // A sum divided by anything points the same way as the mean.
            [] | ["mean" | "mean_tokens" | "mean_sqrt_len_tokens"] => Pooling::Mean,
            ["cls" | "cls_token"] => Pooling::Cls,
            ref modes => bail!(
                "{name} pools its tokens by `{}`, and only the mean and CLS are supported; \
                 choose an embedder such as {other}",
                modes.join("` and `")
            ),
        };
        let prompt = |name: &str| self.settings["prompts"][name].as_str();
        let default = self.settings["default_prompt_name"].as_str().and_then(prompt);
        let prompt = default.or(prompt("query")).unwrap_or_default().trim().to_owned();
        ensure!(
            prompt.is_empty() || self.pooling["include_prompt"] != false,
            "{name} leaves its prompt out of its pooling, which is not supported; choose an embedder such as {other}"
        );
        Ok(Usage { pooling, is_default_prompt: default.is_some() && !prompt.is_empty(), prompt })
    }
}
