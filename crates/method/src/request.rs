//! A request as methods and the gate read it. It is parsed once.

use crate::conversation::Conversation;
use crate::tools::{Scene, Scenes};
use serde_json::Value;

#[derive(Clone, Debug)]
pub struct Request {
    pub conversation: Conversation,
    /// `tools`, `tool_choice`, `response_format` and the like. Null if it has none.
    pub options: Value,
    /// The dates and times of its instructions, as they open its input.
    pub clock: String,
    pub scene: Scene,
    pub limits: Limits,
}

/// What the client demands of a reply, beside its form.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    /// The model that is to write it.
    pub model: Option<String>,
    pub max_tokens: Option<usize>,
    pub stops: Vec<String>,
}

impl Request {
    pub fn new(conversation: Conversation, limits: Limits, scenes: &mut Scenes) -> Self {
        Self {
            options: conversation.options(),
            clock: conversation.clock_line(),
            scene: scenes.of(&conversation),
            conversation,
            limits,
        }
    }

    pub fn offers_tools(&self) -> bool {
        self.options.get("tools").is_some()
    }

    pub fn wants_json(&self) -> bool {
        self.options["response_format"]["type"].as_str().is_some_and(|kind| kind.starts_with("json"))
    }
}

/// Whether these options make the model call a tool.
pub fn forces_a_tool(options: &Value) -> bool {
    options["tool_choice"].is_object() || options["tool_choice"] == "required"
}

impl From<Conversation> for Request {
    fn from(conversation: Conversation) -> Self {
        Self::new(conversation, Limits::default(), &mut Scenes::default())
    }
}
