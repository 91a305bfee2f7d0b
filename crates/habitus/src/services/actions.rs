//! Carries out the actions that policy has let through, and sends notifications to the webhook.

use super::life::Life;
use crate::background::Warnings;
use crate::clock::Clock;
use crate::config::Config;
use crate::engine::{Engine, is_a_refusal};
use crate::outward::{self, Trouble};
use anyhow::{Context, Result};
use habitus_cognition::records::{Action, ActionState, DeedKind, Notification, RecordQuery};
use habitus_core::cycle::{ActionMove, Effect, Event, MindMode};
use habitus_method::ActionId;
use habitus_store::{Durability, Store};
use std::io::Write;
use std::path::{Path, PathBuf};

const RESULT_CHARS_MAX: usize = 2_000;
/// The webhook gets nothing older than this, and is tried again after 10 s, 20 s and so on.
const NOTIFICATION_MILLIS_MAX: i64 = 24 * 3_600_000;
const RETRY_MILLIS: i64 = 10_000;
const TRIES_MAX: u32 = 10;

/// No part of the name comes from an action, so no action can write anywhere else.
fn note_path(mind: &Path, id: ActionId) -> PathBuf {
    mind.with_extension("notes").join(format!("{id}.md"))
}

pub fn remove_note(mind: &Path, id: ActionId) -> Result<()> {
    let path = note_path(mind, id);
    if path.exists() {
        std::fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))
    } else {
        Ok(())
    }
}

#[derive(Clone, Copy)]
pub struct ActionRunner<'a> {
    pub store: &'a Store,
    pub config: &'a Config,
    pub clock: Clock,
    pub warnings: &'a Warnings,
    pub path: &'a std::path::Path,
    pub engine: Engine<'a>,
    pub life: Life<'a>,
}

impl ActionRunner<'_> {
    fn write_note(&self, id: ActionId, text: &str) -> Result<String> {
        let path = note_path(self.path, id);
        let write = || {
            std::fs::create_dir_all(self.path.with_extension("notes"))?;
            let mut file = std::fs::File::create(&path)?;
            writeln!(file, "{text}").and_then(|()| file.sync_all())
        };
        write().with_context(|| format!("cannot write {}", path.display())).map(|()| path.display().to_string())
    }

    fn perform(&self, action: &Action) -> Result<String, Trouble> {
        let content = self.store.texts().text(action.deed.content)?;
        match action.deed.kind {
            DeedKind::Tool => {
                let arguments = serde_json::from_str(&content).context("its arguments are no JSON object")?;
                outward::call_tool(self.config.mcp_server(&action.deed.server)?, &action.deed.tool, arguments)
            }
            DeedKind::Note | DeedKind::Notify => Ok(self.write_note(action.id, &content)?),
        }
    }

    pub fn act(&self) -> Result<()> {
        for Action { id, .. } in self
            .store
            .records()
            .find_all::<Action>(RecordQuery::Open)?
            .into_iter()
            .filter(|own| own.state == ActionState::Ready)
        {
            if [MindMode::Paused, MindMode::Dreaming].contains(&self.life.mode()?) {
                break;
            }
            let effects = match self
                .engine
                .submit(Durability::Synced, |_| Ok(Some(Event::ActionMoved { action: id, step: ActionMove::Start })))
            {
                // Another process has taken it.
                Err(error) if is_a_refusal(&error) => continue,
                effects => effects?,
            };
            let [Effect::Perform(action)] = &effects[..] else { continue };
            let done = self.perform(action);
            self.engine.command(|store| {
                let kept = |text: &str| store.texts().keep(&text.chars().take(RESULT_CHARS_MAX).collect::<String>());
                let step = match done {
                    Ok(result) => ActionMove::Finish(kept(&result)?),
                    Err(Trouble::Failed(error)) => ActionMove::Fail(kept(&format!("{error:#}"))?),
                    Err(Trouble::Unknown) => ActionMove::LoseTrack,
                };
                Ok(Event::ActionMoved { action: id, step })
            })?;
        }
        Ok(())
    }

    /// Each is marked as sent first, so that neither a crash nor a second process sends it twice.
    pub fn send_notifications(&self, as_json: fn(&Store, &Notification) -> Result<serde_json::Value>) -> Result<()> {
        let (url, now) = (self.config.notifications.webhook.clone(), self.clock.now());
        if url.is_empty() {
            return Ok(());
        }
        for (notification, tries) in self.store.records().unsent_notifications(now - NOTIFICATION_MILLIS_MAX, now)? {
            if !self.store.records().claim_notification(notification.id, tries)? {
                continue;
            }
            let mut body = as_json(self.store, &notification)?;
            body["mind"] = self.path.file_stem().map(|name| name.to_string_lossy()).into();
            if let Err(error) = outward::post(&url, &body) {
                self.warnings.add(format!("the webhook did not take notification {}: {error:#}", notification.id));
                return if tries + 1 < TRIES_MAX {
                    self.store.records().retry_notification(notification.id, now + (RETRY_MILLIS << tries))
                } else {
                    Ok(())
                };
            }
        }
        Ok(())
    }
}
