//! Notifications and episodes.

use crate::clock::written;
use crate::report::schema;
use anyhow::Result;
use habitus_cognition::records::{self, Actor, Occasion};
use habitus_store::Store;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};

#[derive(Serialize, JsonSchema)]
pub struct Notification {
    id: String,
    kind: NotificationKind,
    /// The id of the goal, question or action.
    about: Option<String>,
    text: String,
    #[schemars(with = "schema::Time")]
    at: String,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum NotificationKind {
    Alarm,
    Sensor,
    Warning,
    Method,
    Goal,
    Question,
    Action,
}

#[derive(Serialize, JsonSchema)]
pub struct Episode {
    id: String,
    #[schemars(with = "schema::Time")]
    at: String,
    #[schemars(with = "Option<schema::Actor>")]
    actor: Option<Actor>,
    pub text: String,
}

impl Notification {
    pub fn of(store: &Store, notification: &records::Notification) -> Result<Self> {
        let (kind, about) = match notification.occasion {
            Occasion::Alarm => (NotificationKind::Alarm, None),
            Occasion::Sensor => (NotificationKind::Sensor, None),
            Occasion::Warning => (NotificationKind::Warning, None),
            Occasion::Method(id) => (NotificationKind::Method, Some(id.to_string())),
            Occasion::Goal(id) => (NotificationKind::Goal, Some(id.to_string())),
            Occasion::Question(id) => (NotificationKind::Question, Some(id.to_string())),
            Occasion::Action(id) => (NotificationKind::Action, Some(id.to_string())),
        };
        Ok(Self {
            id: notification.id.to_string(),
            kind,
            about,
            text: store.records().spelled(&notification.line)?,
            at: written(notification.at),
        })
    }
}

/// As JSON, for those who add a field to it.
pub fn notification(store: &Store, notification: &records::Notification) -> Result<Value> {
    Ok(json!(Notification::of(store, notification)?))
}

impl Episode {
    pub fn of(store: &Store, episode: &records::Episode) -> Result<Self> {
        Ok(Self {
            id: episode.id.to_string(),
            at: written(episode.at),
            actor: episode.actor,
            text: store.records().spelled(&episode.line)?,
        })
    }
}
