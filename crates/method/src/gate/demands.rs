//! What the client demands of a reply: its limits, its stops and its schemas.

use crate::conversation::estimated_tokens;
use crate::tools::Call;
use crate::{Output, Request, forces_a_tool};
use serde_json::Value;

/// A validator of JSON Schema.
pub trait Schemas {
    /// How the value breaks the schema, or that the schema cannot be read.
    fn fault(&self, schema: &Value, value: &Value) -> Option<String>;
}

fn fault_of_call(schemas: &dyn Schemas, call: &Call, options: &Value) -> Option<String> {
    let choice = &options["tool_choice"];
    let is_chosen = choice != "none" && choice["function"]["name"].as_str().is_none_or(|name| name == call.tool);
    let mut tools = options["tools"].as_array()?.iter().map(|tool| tool.get("function").unwrap_or(tool));
    let Some(tool) = tools.find(|tool| tool["name"] == call.tool.as_str()).filter(|_| is_chosen) else {
        return Some(format!("calls {}, which this request does not offer", call.tool));
    };
    let schema = Some(&tool["parameters"]).filter(|schema| schema.is_object())?;
    // A schema allows any other argument unless it says otherwise, but the tool would not know it.
    let listed = schema["properties"]
        .as_object()
        .filter(|listed| !listed.is_empty() && schema.get("additionalProperties").is_none());
    match listed.and_then(|listed| call.arguments.keys().find(|name| !listed.contains_key(*name))) {
        Some(name) => Some(format!("has `{name}`, which the tool's schema lacks")),
        None => schemas.fault(schema, &call.arguments.clone().into()),
    }
}

/// How an answer fails what the request demands. It reads on from “the answer”.
pub fn objection(request: &Request, output: &Output, schemas: &dyn Schemas) -> Option<String> {
    let (answer, options) = (output.to_string(), &request.options);
    if request.limits.stops.iter().any(|stop| answer.contains(stop)) {
        return Some("holds a stop sequence".to_owned());
    }
    if request.limits.max_tokens.is_some_and(|most| estimated_tokens(answer.len()) > most) {
        return Some("is over the token limit".to_owned());
    }
    if let Output::Calls(calls) = output {
        return calls.iter().find_map(|call| fault_of_call(schemas, call, options));
    }
    if forces_a_tool(options) {
        return Some("is no call, and the request demands one".to_owned());
    }
    if !request.wants_json() {
        return None;
    }
    let Ok(value) = serde_json::from_str(&answer) else { return Some("is not JSON".to_owned()) };
    let schema = Some(&options["response_format"]["json_schema"]["schema"]).filter(|schema| schema.is_object())?;
    schemas.fault(schema, &value)
}
