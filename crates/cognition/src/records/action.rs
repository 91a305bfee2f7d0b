//! Something to be done outside the mind.

use super::Line;
use habitus_method::{ActionId, TextId};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DeedKind {
    Note,
    Notify,
    Tool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deed {
    pub kind: DeedKind,
    /// These two are empty unless it calls a tool.
    pub server: String,
    pub tool: String,
    /// The text, or a tool's arguments as JSON.
    pub content: TextId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ActionState {
    /// For the owner's approval.
    Waiting,
    Ready,
    /// This is on the disk before anything is done, so that a crash cannot lead to a second run.
    Running,
    Done,
    Failed,
    Denied,
    /// It began, and nobody knows whether it took effect. Only the owner starts it again.
    Interrupted,
}

impl ActionState {
    pub fn is_open(self) -> bool {
        ![Self::Done, Self::Failed, Self::Denied].contains(&self)
    }

    pub fn waits_for_the_owner(self) -> bool {
        [Self::Waiting, Self::Interrupted].contains(&self)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Action {
    #[serde(default)]
    pub id: ActionId,
    pub deed: Deed,
    /// The observation that set it off, unless the owner asked for it.
    pub cause: Option<TextId>,
    pub state: ActionState,
    /// When its state last changed.
    pub at: i64,
    pub is_approved: bool,
    pub result: Option<TextId>,
}

impl Deed {
    pub fn line(&self, before: &str, after: &str) -> Line {
        let what = match self.kind {
            DeedKind::Note => "write the note “{}”".to_owned(),
            DeedKind::Notify => "send the notification “{}”".to_owned(),
            DeedKind::Tool => format!("call {} on {} with {{}}", self.tool, self.server),
        };
        Line::new(format!("{before}{what}{after}"), [self.content])
    }
}
