//! Carries out the actions that policy has let through, and sends notifications to the webhook.

use super::{Driver, Refused};
use crate::outward::{self, Trouble};
use crate::store::Durability;
use anyhow::{Context, Result};
use habitus_cognition::records::{Action, ActionState, DeedKind, Query};
use habitus_core::cycle::{ActionMove, Effect, Event, MindMode};
use habitus_method::ActionId;
use std::io::Write;
use std::path::PathBuf;

const RESULT_CHARS_MAX: usize = 2_000;
/// The webhook gets nothing older than this, and is tried again after 10 s, 20 s and so on.
const NOTIFICATION_MILLIS_MAX: i64 = 24 * 3_600_000;
const RETRY_MILLIS: i64 = 10_000;
const TRIES_MAX: u32 = 10;

impl Driver {
    /// No part of the name comes from an action, so no action can write anywhere else.
    fn note_path(&self, id: ActionId) -> PathBuf {
        self.path.with_extension("notes").join(format!("{id}.md"))
    }

    pub(super) fn remove_note(&self, id: ActionId) -> Result<()> {
        let path = self.note_path(id);
        if path.exists() {
            std::fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))
        } else {
            Ok(())
        }
    }

    fn write_note(&self, id: ActionId, text: &str) -> Result<String> {
        let path = self.note_path(id);
        let write = || {
            std::fs::create_dir_all(self.path.with_extension("notes"))?;
            let mut file = std::fs::File::create(&path)?;
            writeln!(file, "{text}").and_then(|()| file.sync_all())
        };
        write().with_context(|| format!("cannot write {}", path.display())).map(|()| path.display().to_string())
    }

    fn perform(&self, action: &Action) -> Result<String, Trouble> {
        let content = self.store.text(action.deed.content)?;
        match action.deed.kind {
            DeedKind::Tool => {
                let arguments = serde_json::from_str(&content).context("its arguments are no JSON object")?;
                outward::call_tool(self.config.mcp_server(&action.deed.server)?, &action.deed.tool, arguments)
            }
            DeedKind::Note | DeedKind::Notify => Ok(self.write_note(action.id, &content)?),
        }
    }

    pub fn act(&mut self) -> Result<()> {
        for Action { id, .. } in
            self.store.find_all::<Action>(Query::Open)?.into_iter().filter(|own| own.state == ActionState::Ready)
        {
            if [MindMode::Paused, MindMode::Dreaming].contains(&self.mode()?) {
                break;
            }
            let effects = match self
                .submit(Durability::Synced, |_| Ok(Some(Event::ActionMoved { action: id, step: ActionMove::Start })))
            {
                // Another process has taken it.
                Err(error) if error.is::<Refused>() => continue,
                effects => effects?,
            };
            let [Effect::Perform(action)] = &effects[..] else { continue };
            let done = self.perform(action);
            self.command(|store| {
                let kept = |text: &str| store.keep(&text.chars().take(RESULT_CHARS_MAX).collect::<String>());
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
    pub fn send_notifications(&mut self) -> Result<()> {
        let (url, now) = (self.config.notifications.webhook.clone(), self.clock.now());
        if url.is_empty() {
            return Ok(());
        }
        for (notification, tries) in self.store.unsent_notifications(now - NOTIFICATION_MILLIS_MAX, now)? {
            if !self.store.claim_notification(notification.id, tries)? {
                continue;
            }
            let mut body = crate::report::records::notification(&self.store, &notification)?;
            body["mind"] = self.path.file_stem().map(|name| name.to_string_lossy()).into();
            if let Err(error) = outward::post(&url, &body) {
                self.warn(format!("the webhook did not take notification {}: {error:#}", notification.id));
                return if tries + 1 < TRIES_MAX {
                    self.store.retry_notification(notification.id, now + (RETRY_MILLIS << tries))
                } else {
                    Ok(())
                };
            }
        }
        Ok(())
    }
}
