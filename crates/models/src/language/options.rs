//! What a caller may ask of a reply.

use std::fmt;

use serde_json::Value;

#[derive(Clone, Debug, Default)]
pub struct GenerationOptions {
    /// `None` allows a reply up to the end of the window.
    pub max_tokens: Option<usize>,
    /// The text ends before the first of these. They are not looked for inside a call, and JSON
    /// that one of them cuts short counts as unfinished.
    pub stop: Vec<String>,
    /// 0 is greedy.
    pub temperature: f32,
    pub top_p: Option<f32>,
    pub seed: Option<u64>,
    /// A JSON Schema that the reply's text must fit.
    pub schema: Option<Value>,
    /// The prompt says what to write, so the schema is not spelled out at its start, where it would spoil reuse.
    pub explains_schema: bool,
    /// OpenAI's function objects: `{name, description?, parameters?}`.
    pub tools: Vec<Value>,
    pub tool_choice: ToolChoice,
}

impl GenerationOptions {
    /// Whether free text is ruled out.
    pub(super) fn is_constrained(&self) -> bool {
        self.schema.is_some() || self.demands_a_call()
    }

    /// The schema, unless the reply can have no text for it to shape.
    pub(super) fn text_schema(&self) -> Option<&Value> {
        self.schema.as_ref().filter(|_| !self.demands_a_call())
    }

    fn demands_a_call(&self) -> bool {
        matches!(self.tool_choice, ToolChoice::Required | ToolChoice::Named(_))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum ToolChoice {
    #[default]
    Auto,
    None,
    Required,
    /// Exactly one call, of this tool.
    Named(String),
}

/// The error for a schema or a tool that cannot be used.
#[derive(Clone, Debug)]
pub struct Unsupported(pub String);

impl fmt::Display for Unsupported {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Unsupported {}
