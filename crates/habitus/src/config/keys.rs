//! The server's keys, and what each may do.

use super::Config;
use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

/// What a key may do beside chatting and judging its own requests.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scope {
    Teach,
    Observe,
    Memory,
    Forget,
    /// The mind's savings and errors in `/metrics`.
    Metrics,
    /// All of these, with the page and its API.
    Owner,
}

impl Scope {
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Key {
    pub key: Option<String>,
    pub key_env: Option<String>,
    pub mind: Option<String>,
    #[serde(default)]
    pub scopes: Vec<Scope>,
    #[serde(default)]
    pub callers_are_owner: bool,
}

impl Key {
    pub fn secret(&self) -> Result<String> {
        let secret = match (&self.key, &self.key_env) {
            (Some(key), None) => key.clone(),
            (None, Some(name)) => std::env::var(name).with_context(|| format!("a key is to be read from {name}"))?,
            _ => bail!("each of [[keys]] needs either `key` or `key_env`"),
        };
        ensure!(!secret.trim().is_empty(), "an API key is empty");
        Ok(secret.trim().to_owned())
    }

    /// The keys that the environment gives: a client's, and the owner's.
    fn from_the_environment(callers_are_owner: bool) -> impl Iterator<Item = Self> {
        let kinds =
            [("HABITUS_API_KEY", Vec::new(), callers_are_owner), ("HABITUS_OWNER_KEY", vec![Scope::Owner], false)];
        kinds.into_iter().filter_map(|(variable, scopes, callers_are_owner)| {
            let key = std::env::var(variable).ok().filter(|key| !key.trim().is_empty())?;
            Some(Self { key: Some(key), key_env: None, mind: None, scopes, callers_are_owner })
        })
    }
}

impl Config {
    /// The keys of the file and of the environment, each with its secret and its mind.
    pub fn server_keys(&self, default_mind: &str) -> Result<Vec<(String, Key)>> {
        let keys = self.keys.iter().cloned().chain(Key::from_the_environment(self.server.callers_are_owner));
        let mut keys: Vec<(String, Key)> = keys.map(|key| Ok((key.secret()?, key))).collect::<Result<_>>()?;
        for (_, key) in &mut keys {
            key.mind.get_or_insert(default_mind.to_owned());
        }
        for (at, (secret, key)) in keys.iter().enumerate() {
            for (_, twin) in keys[..at].iter().filter(|(other, _)| other == secret) {
                ensure!(twin.mind == key.mind, "one API key is bound to two minds");
                // [[keys]] may give HABITUS_API_KEY its scopes.
                let is_plain = key.scopes.is_empty() && !key.callers_are_owner;
                let is_the_same = (&twin.scopes, twin.callers_are_owner) == (&key.scopes, key.callers_are_owner);
                ensure!(
                    is_plain || is_the_same,
                    "one API key is given two sets of scopes; the owner needs a key of their own"
                );
            }
        }
        Ok(keys)
    }
}
