//! The tools that a reply may call, and how calls are written.

use std::collections::HashSet;

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{GenerationOptions, ToolChoice, Unsupported};

/// SmolLM2, Qwen and the Hermes models all learned to put calls between these.
pub const CALLS_OPEN: &str = "<tool_call>";
pub const CALLS_CLOSE: &str = "</tool_call>";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Call {
    pub name: String,
    pub arguments: Value,
}

/// `None` unless the text is the JSON of one call or of an array of calls.
pub fn parse_calls(text: &str) -> Option<Vec<Call>> {
    serde_json::from_str(text).or_else(|_| serde_json::from_str(text).map(|call| vec![call])).ok()
}

#[derive(Serialize)]
pub struct Tool {
    pub name: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub description: String,
    /// The schema of an object.
    pub parameters: Value,
}

impl Tool {
    fn read(function: &Value) -> Result<Self> {
        let Some(name) = function["name"].as_str().filter(|name| !name.is_empty()) else {
            bail!(Unsupported("every tool needs a name".into()));
        };
        let mut parameters = match &function["parameters"] {
            Value::Null => json!({}),
            given => given.clone(),
        };
        let is_object =
            parameters.as_object_mut().is_some_and(|map| *map.entry("type").or_insert("object".into()) == "object");
        ensure!(is_object, Unsupported(format!("the parameters of the tool {name} must be the schema of an object")));
        let description = function["description"].as_str().unwrap_or_default();
        Ok(Self { name: name.into(), description: description.into(), parameters })
    }

    /// How a call of it begins.
    pub fn call_start(&self) -> String {
        format!(r#"{{"name": {}"#, json!(self.name))
    }
}

/// The tools that the caller's choice leaves.
pub fn offered(options: &GenerationOptions) -> Result<Vec<Tool>> {
    let mut tools: Vec<Tool> = options.tools.iter().map(Tool::read).collect::<Result<_>>()?;
    let mut names = HashSet::new();
    if let Some(twin) = tools.iter().find(|tool| !names.insert(tool.name.as_str())) {
        bail!(Unsupported(format!("two tools are named {}", twin.name)));
    }
    match &options.tool_choice {
        ToolChoice::Auto => {}
        ToolChoice::None => tools.clear(),
        ToolChoice::Required => {
            ensure!(!tools.is_empty(), Unsupported("a tool call is required, but there are no tools".into()));
        }
        ToolChoice::Named(name) => {
            tools.retain(|tool| tool.name == *name);
            ensure!(!tools.is_empty(), Unsupported(format!("the chosen tool {name} is not among the tools")));
        }
    }
    Ok(tools)
}
