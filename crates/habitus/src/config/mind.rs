//! The settings of memory, attention, notifications and actions.

use anyhow::{Context, Result, ensure};
use habitus_cognition::records::{Deed, DeedKind, Motives, PolicyRule, Reaction, Rules};
use serde::Deserialize;
use std::collections::BTreeMap;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MemoryConfig {
    pub pick_up_in_ask: bool,
    pub pick_up_over_http: bool,
    pub reranker: String,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AttentionConfig {
    pub default_trust: f64,
    pub stall_hours: u32,
    pub process_timeout_millis: u64,
    pub drives: bool,
    pub affect: bool,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Notifications {
    pub webhook: String,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct McpServer {
    #[serde(default)]
    pub command: Vec<String>,
    pub url: Option<String>,
    pub key_env: Option<String>,
    /// Variables for a `command`, and the names of those that it inherits.
    #[serde(default)]
    pub env: BTreeMap<String, String>,
    #[serde(default)]
    pub pass_env: Vec<String>,
}

fn check_url(url: &str, name: &str) -> Result<()> {
    let parsed = reqwest::Url::parse(url).ok().filter(|url| ["http", "https"].contains(&url.scheme()));
    parsed.map(drop).with_context(|| format!("{name} must be an http or https URL"))
}

impl super::Config {
    pub(super) fn check_the_mind(&self) -> Result<()> {
        let AttentionConfig { default_trust, stall_hours, process_timeout_millis, .. } = &self.attention;
        ensure!(
            self.trust.values().chain([default_trust]).all(|trust| (0.0..=1.0).contains(trust)),
            "trust must be from 0 to 1"
        );
        ensure!(*stall_hours > 0, "`stall_hours` must be at least 1");
        ensure!((1..=4_000).contains(process_timeout_millis), "`process_timeout_millis` must be from 1 to 4000");
        if !self.notifications.webhook.is_empty() {
            check_url(&self.notifications.webhook, "`webhook`")?;
        }
        for (name, server) in &self.mcp_servers {
            ensure!(
                server.command.is_empty() == server.url.is_some(),
                "[mcp_servers.{name}] needs either `command` or `url`"
            );
            ensure!(
                server.url.is_none() || server.env.is_empty() && server.pass_env.is_empty(),
                "[mcp_servers.{name}] starts no program, so it takes no `env` or `pass_env`"
            );
            server.url.as_ref().map(|url| check_url(url, &format!("the `url` of [mcp_servers.{name}]"))).transpose()?;
        }
        // A misspelled server would leave its tools unguarded.
        for PolicyRule { server, .. } in &self.policy {
            server.as_ref().map(|server| self.mcp_server(server)).transpose().context("in [[policy]]")?;
        }
        for (number, reaction) in (1..).zip(&self.reactions) {
            let Reaction { when, action, text, server, tool, arguments, .. } = reaction;
            ensure!(when.contains(char::is_alphanumeric), "reaction {number} needs words in `when`");
            if *action == DeedKind::Tool {
                ensure!(
                    server.is_some() && tool.is_some() && text.is_none(),
                    "reaction {number} needs `server` and `tool`, and takes no `text`"
                );
                self.mcp_server(server.as_deref().unwrap_or_default())
                    .with_context(|| format!("in reaction {number}"))?;
            } else {
                ensure!(
                    server.is_none() && tool.is_none() && arguments.is_none(),
                    "reaction {number} calls no tool, so it takes only `text`"
                );
            }
        }
        Ok(())
    }

    pub fn mcp_server(&self, name: &str) -> Result<&McpServer> {
        let found = self.mcp_servers.iter().find(|(own, _)| own.eq_ignore_ascii_case(name));
        found.map(|(_, server)| server).with_context(|| format!("the configuration has no [mcp_servers.{name}]"))
    }

    pub fn check_deed(&self, deed: &Deed) -> Result<()> {
        (deed.kind == DeedKind::Tool).then(|| self.mcp_server(&deed.server)).transpose().map(drop)
    }

    pub fn trust_in(&self, source: &str) -> f64 {
        let found = self.trust.iter().find(|(own, _)| own.eq_ignore_ascii_case(source));
        found.map_or(self.attention.default_trust, |(_, trust)| *trust)
    }

    pub fn motives(&self) -> Motives {
        Motives { drives: self.attention.drives, affect: self.attention.affect }
    }

    pub fn rules(&self) -> Rules {
        Rules {
            policy: self.policy.clone(),
            reactions: self.reactions.clone(),
            has_webhook: !self.notifications.webhook.is_empty(),
            stall_hours: self.attention.stall_hours,
            expansion: self.expansion.clone(),
            help: self.guidance,
            motives: self.motives(),
        }
    }
}

pub type McpServers = BTreeMap<String, McpServer>;
