//! The configuration: `default.toml`, then the owner's file, then the environment.

mod backends;
mod keys;
mod mind;
mod telemetry;

pub use backends::{Backend, DEFAULT_NAME, EMBEDDINGS_NAME, Protocol};
pub use keys::{Key, Scope};
pub use mind::McpServer;
pub use telemetry::Telemetry;

use anyhow::{Context, Result, anyhow, bail, ensure};
use habitus_cognition::records::{PolicyRule, Reaction};
use habitus_method::Error;
use habitus_method::contexts::Mode;
use habitus_method::gate::Policy;
use habitus_method::tools::GUARDED_KINDS;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::net::{SocketAddr, ToSocketAddrs};
use std::path::Path;
use toml::{Table, Value};

pub const DEFAULT: &str = include_str!("default.toml");
const QUEUE_MAX: usize = 256;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Config {
    pub backend: Backend,
    #[serde(default)]
    pub backends: Vec<Backend>,
    pub embeddings: Backend,
    pub server: Server,
    pub learning: Learning,
    pub retention: Retention,
    pub guidance: habitus_cognition::spaces::Help,
    pub memory: mind::MemoryConfig,
    pub attention: mind::AttentionConfig,
    pub expansion: habitus_cognition::expansion::Settings,
    pub notifications: mind::Notifications,
    pub telemetry: Telemetry,
    #[serde(default)]
    pub trust: BTreeMap<String, f64>,
    #[serde(default)]
    pub policy: Vec<PolicyRule>,
    #[serde(default)]
    pub reactions: Vec<Reaction>,
    #[serde(default)]
    pub mcp_servers: mind::McpServers,
    #[serde(default)]
    pub keys: Vec<Key>,
    #[serde(default)]
    pub prices: Prices,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Server {
    pub host: String,
    pub port: u16,
    pub allowed_hosts: Vec<String>,
    pub allowed_origins: Vec<String>,
    pub max_request_bytes: usize,
    pub max_queue: usize,
    pub shutdown_seconds: u64,
    pub log: String,
    pub callers_are_owner: bool,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Learning {
    pub mode: Mode,
    pub max_error: f64,
    pub always_ask_tools: Vec<String>,
    pub always_ask_values: Vec<String>,
    pub always_ask_labels: Vec<String>,
    pub needs_approval: Vec<String>,
    pub read_only_tools: Vec<String>,
    pub embedder: String,
    pub spot_checks_per_hour: u32,
    pub ask_again: bool,
    pub repeat_hours: u32,
    /// 0 for a fresh draw each time.
    pub seed: u64,
    pub light_dream_seconds: u64,
    pub deep_dream_seconds: u64,
    pub creative_dream_seconds: u64,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Retention {
    pub max_megabytes: u32,
}

#[derive(Clone, Debug, Default, Deserialize)]
pub struct Prices(BTreeMap<String, Price>);

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Price {
    input: f64,
    output: f64,
}

impl Prices {
    /// The price of a million tokens, for every model.
    pub fn flat(input: f64, output: f64) -> Self {
        Self([("*".to_owned(), Price { input, output })].into())
    }

    /// `None` if the model has no price.
    pub fn of(&self, model: &str, prompt_tokens: f64, completion_tokens: f64) -> Option<f64> {
        let price = self.0.get(model).or(self.0.get("*"))?;
        Some((price.input * prompt_tokens + price.output * completion_tokens) / 1e6)
    }
}

pub const MAX_ERRORS: std::ops::RangeInclusive<f64> = 0.001..=0.5;
pub const MAX_ERROR_LIMITS: &str = "`max_error` must be from 0.001 to 0.5, such as 0.02 for 2%";

impl Server {
    /// Where it is to listen, if it may.
    pub fn address(&self, has_keys: bool) -> Result<SocketAddr> {
        let host = self.host.as_str();
        let found = (host, self.port).to_socket_addrs().ok().and_then(|mut found| found.next());
        let address = found.with_context(|| format!("`{host}` is no address to listen on"))?;
        ensure!(
            address.ip().is_loopback() || has_keys,
            Error::refused(format!("other machines could reach {host}, so it needs an API key"))
                .hint("set HABITUS_API_KEY, or add [[keys]] to the configuration")
        );
        Ok(address)
    }
}

impl Learning {
    pub fn policy(&self) -> Policy<'_> {
        Policy {
            max_error: self.max_error,
            always_ask_tools: &self.always_ask_tools,
            always_ask_values: &self.always_ask_values,
            always_ask_labels: &self.always_ask_labels,
            needs_approval: &self.needs_approval,
            read_only_tools: &self.read_only_tools,
        }
    }

    pub fn check(&self) -> Result<()> {
        ensure!(MAX_ERRORS.contains(&self.max_error), MAX_ERROR_LIMITS);
        if let Some(pattern) = self.read_only_tools.iter().find(|own| own.matches('*').count() > 1) {
            anyhow::bail!("{pattern:?} in `read_only_tools` has more than one *");
        }
        ensure!(!self.embedder.trim().is_empty(), "`embedder` must name a model");
        match self
            .needs_approval
            .iter()
            .find(|kind| !GUARDED_KINDS.iter().any(|known| kind.eq_ignore_ascii_case(known)))
        {
            Some(kind) => bail!("`needs_approval` has “{kind}”, and takes only lock, cover, alarm and valve"),
            None => Ok(()),
        }
    }
}

fn merge(base: &mut Table, changes: Table) {
    for (name, change) in changes {
        match (base.get_mut(&name), change) {
            (Some(Value::Table(section)), Value::Table(change)) => section.extend(change),
            (_, change) => drop(base.insert(name, change)),
        }
    }
}

/// The setting that a variable names, with its text read as the type of the default.
fn overridden(defaults: &Table, variable: &str, text: &str) -> Result<Option<Table>> {
    let name = variable.strip_prefix("HABITUS_").unwrap_or_default().to_lowercase();
    let Some((section, key)) = name.split_once('_').filter(|(section, _)| defaults.contains_key(*section)) else {
        return Ok(None);
    };
    let value = match defaults[section].get(key) {
        None if name == "backend_key" || name == "embeddings_key" => return Ok(None),
        None => bail!("[{section}] has no key `{key}`"),
        Some(Value::Integer(_)) => Value::Integer(text.trim().parse()?),
        Some(Value::Float(_)) => Value::Float(text.trim().parse()?),
        Some(Value::Boolean(_)) => Value::Boolean(text.trim().to_lowercase().parse()?),
        Some(Value::Array(_)) => {
            text.split(',').map(str::trim).filter(|item| !item.is_empty()).collect::<Vec<_>>().into()
        }
        Some(_) => text.into(),
    };
    Ok(Some(Table::from_iter([(section.to_owned(), Table::from_iter([(key.to_owned(), value)]).into())])))
}

impl Default for Config {
    fn default() -> Self {
        toml::from_str(DEFAULT).expect("the default configuration is valid")
    }
}

impl Config {
    /// A file that was named must exist. The one in the home folder need not.
    pub fn load(named: Option<&Path>, home: &Path) -> Result<Self> {
        let defaults: Table = DEFAULT.parse()?;
        let (mut table, usual) = (defaults.clone(), home.join("config.toml"));
        if let Some(file) = named.or(usual.exists().then_some(&usual)) {
            let mut read = || {
                let text = crate::import::decode("it", &std::fs::read(file)?)?;
                merge(&mut table, text.parse()?);
                Self::checked(table.clone())
            };
            read().with_context(|| format!("cannot use the configuration in {}", file.display()))?;
        }
        for (variable, text) in std::env::vars_os() {
            let (variable, text) = (variable.to_string_lossy(), text.to_string_lossy());
            let mut apply = || {
                let Some(change) = overridden(&defaults, &variable, &text)? else { return Ok(()) };
                merge(&mut table, change);
                Self::checked(table.clone()).map(drop)
            };
            apply().with_context(|| format!("cannot use the variable {variable}"))?;
        }
        Self::checked(table)
    }

    fn checked(table: Table) -> Result<Self> {
        let config: Self = table.try_into().map_err(|error| anyhow!(error.to_string().trim().replace('\n', " ")))?;
        let Self { backend, backends, embeddings, server, learning, .. } = &config;
        backends::check(backend, embeddings, backends)?;
        learning.check()?;
        ensure!(server.log.parse::<tracing::Level>().is_ok(), "`log` must be error, warn, info or debug");
        config.check_the_mind()?;
        config.telemetry.check()?;
        config.expansion.check().map_err(|rule| anyhow!(rule))?;
        ensure!((1..=QUEUE_MAX).contains(&server.max_queue), "`max_queue` must be from 1 to {QUEUE_MAX}");
        ensure!(
            !server.allowed_origins.iter().any(|origin| origin.contains('*')),
            "`allowed_origins` must name each origin in full"
        );
        let spans = [
            ("light_dream_seconds", learning.light_dream_seconds),
            ("deep_dream_seconds", learning.deep_dream_seconds),
            ("creative_dream_seconds", learning.creative_dream_seconds),
        ];
        for (name, seconds) in spans {
            ensure!(seconds > 0, "`{name}` must be at least 1");
        }
        Ok(config)
    }
}
