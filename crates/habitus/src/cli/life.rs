//! What the commands of the mind's life share: thinking before and after, lists, and notices.

use super::Session;
use super::mind_args::{LifeCommand, Listing};
use crate::report::records::{self, View};
use crate::services::Prompting;
use anyhow::Result;
use habitus_cognition::records::{Notification, Query, Record};
use serde::Serialize;
use serde_json::{Value, json};
use std::io::IsTerminal;

/// A field on one line, with nothing in it that a terminal would act on.
pub fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), |text| text.replace(char::is_control, " "))
}

/// To the minute.
pub fn time(value: &Value) -> String {
    plain(value).chars().take(16).collect::<String>().replace('T', " ")
}

impl Session {
    pub(super) fn live(&mut self, command: LifeCommand) -> Result<()> {
        match command {
            LifeCommand::Remember(statements) => self.remember(&statements),
            LifeCommand::Recall(recall) => self.recall(&recall),
            LifeCommand::Forget { text, all } => self.forget(&text.join(" "), all),
            LifeCommand::Observe { statements, urgent, pin } => self.observe(&statements, urgent, pin),
            LifeCommand::Belief(command) => self.belief(command),
            LifeCommand::Goal(command) => self.goal(command),
            LifeCommand::Question(command) => self.question(command),
            LifeCommand::Action(command) => self.action(command),
            LifeCommand::Notifications(latest) => self.notifications(latest.limit),
            LifeCommand::Expansion(command) => self.expansion(command),
            LifeCommand::Mind(command) => self.mind(command),
        }
    }

    /// With no server running, the mind lives only while a command does.
    pub(super) fn catch_up_on_life(&mut self) -> Result<()> {
        self.services.life().think(Prompting::Command)?;
        self.services.actor().send_notifications(crate::report::records::notification)?;
        self.services.actor().act()
    }

    pub(super) fn show_all(
        &self,
        items: &[impl Serialize],
        if_none: &str,
        line: impl Fn(&Value) -> String,
    ) -> Result<()> {
        match items {
            _ if self.json => say!("{}", json!(items)),
            [] => say!("{if_none}"),
            _ => say!("{}", items.iter().map(|item| line(&json!(item))).collect::<Vec<_>>().join("\n")),
        }
        Ok(())
    }

    pub(super) fn show_one(&self, item: &impl Serialize, line: impl Fn(&Value) -> String) -> Result<()> {
        let item = json!(item);
        say!("{}", if self.json { item.to_string() } else { line(&item) });
        Ok(())
    }

    pub(super) fn listed<T: Record, V>(&self, listing: &Listing, view: View<T, V>) -> Result<Vec<V>> {
        let store = &self.services.store;
        store
            .records()
            .latest::<T>(listing.latest.limit, !listing.all)?
            .iter()
            .map(|record| view(store, record))
            .collect()
    }

    pub(super) fn viewed<T: Record, V>(&self, id: i64, view: View<T, V>) -> Result<V> {
        records::viewed(&self.services.store, id, view)
    }

    fn mark_seen(&self, notifications: &[Notification]) -> Result<()> {
        let store = &self.services.store;
        notifications
            .iter()
            .filter(|own| !own.is_seen)
            .try_for_each(|own| store.records().file(&Notification { is_seen: true, ..own.clone() }).map(drop))
    }

    fn notifications(&mut self, most: u32) -> Result<()> {
        self.catch_up_on_life()?;
        let latest: Vec<Notification> = self.services.store.records().latest(most, false)?;
        let view = |own: &Notification| {
            let mut fields = records::notification(&self.services.store, own)?;
            fields["new"] = (!own.is_seen).into();
            Ok(fields)
        };
        let line = |own: &Value| {
            format!("{} {}  {}", if own["new"] == true { "*" } else { " " }, time(&own["at"]), plain(&own["text"]))
        };
        self.show_all(&latest.iter().map(view).collect::<Result<Vec<_>>>()?, "There are no notifications.", line)?;
        self.mark_seen(&latest)
    }

    /// A person at a terminal gets all that is unseen. A script gets what it set off, which stays unseen.
    pub(super) fn tell_of_notifications(&mut self, after: i64) -> Result<()> {
        let is_watched = std::io::stderr().is_terminal();
        let mut unseen: Vec<Notification> = self.services.store.records().find_all(Query::Open)?;
        unseen.retain(|own| is_watched || own.id > after);
        for notification in &unseen {
            eprintln!("notice: {}", plain(&self.services.store.records().spelled(&notification.line)?.into()));
        }
        if is_watched {
            self.mark_seen(&unseen)?;
        }
        if self.services.store.records().last_id::<Notification>()? > after {
            self.services.actor().send_notifications(crate::report::records::notification)
        } else {
            Ok(())
        }
    }
}
