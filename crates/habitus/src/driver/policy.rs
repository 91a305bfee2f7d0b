//! What forbids an answer without the model: the owner's settings, and the request's own schemas.

use super::Driver;
use crate::config::Learning;
use anyhow::Result;
use habitus_core::cycle::Request;
use habitus_learners::Phrasebook;
use habitus_method::TextId;
use habitus_method::conversation::Conversation;
use habitus_method::json::object_in;
use habitus_method::tools::{Call, Scene, guarded_kind};
use habitus_text::sentence::phrase_of;
use serde_json::Value;
use std::cell::RefCell;
use std::collections::HashMap;

const SCHEMAS_MAX: usize = 256;

/// Compiled schemas, by their text. `None` for one that cannot be compiled.
#[derive(Default)]
pub(super) struct Schemas(RefCell<HashMap<String, Option<jsonschema::Validator>>>);

impl Schemas {
    fn fault(&self, schema: &Value, value: &Value) -> Option<String> {
        let mut held = self.0.borrow_mut();
        if held.len() >= SCHEMAS_MAX {
            held.clear();
        }
        match held.entry(schema.to_string()).or_insert_with(|| jsonschema::validator_for(schema).ok()) {
            Some(validator) => {
                validator.validate(value).err().map(|error| format!("breaks the request's schema: {error}"))
            }
            None => Some("cannot be checked against the request's schema".to_owned()),
        }
    }

    fn fault_of_call(&self, call: &Call, options: &Value) -> Option<String> {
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
            None => self.fault(schema, &call.arguments.clone().into()),
        }
    }
}

/// Each plain value, with the name of its field.
fn values<'a>(name: &'a str, value: &'a Value) -> Vec<(&'a str, String)> {
    match value {
        Value::Object(fields) => fields.iter().flat_map(|(name, value)| values(name, value)).collect(),
        Value::Array(items) => items.iter().flat_map(|item| values(name, item)).collect(),
        other => vec![(name, other.as_str().map_or_else(|| other.to_string(), str::to_owned))],
    }
}

/// The entry of the owner's lists that an answer falls under.
fn always_asked<'a>(learning: &'a Learning, answer: &str, calls: &[Call], scene: &Scene) -> Option<&'a String> {
    let is_same = |a: &str, b: &str| a.trim().to_lowercase() == b.trim().to_lowercase();
    let records: Vec<Value> = match calls {
        [] => object_in(answer).map(Value::from).into_iter().collect(),
        calls => calls.iter().map(|call| call.arguments.clone().into()).collect(),
    };
    let held: Vec<(&str, String)> = records.iter().flat_map(|record| values("", record)).collect();
    let is_held = |entry: &&String| {
        let (field, wanted) =
            entry.split_once('=').map_or((None, entry.as_str()), |(field, wanted)| (Some(field), wanted));
        let is_named = |value: &str| {
            let (phrase, own) = (phrase_of(wanted), phrase_of(value));
            let is_an_alias = |device: &habitus_method::tools::Named| {
                !device.main_name.is_empty() && scene.named(&phrase).any(|other| other.main_name == device.main_name)
            };
            own == phrase || scene.named(&own).any(is_an_alias)
        };
        held.iter().any(|(name, value)| field.is_none_or(|field| is_same(field, name)) && is_named(value))
    };
    let is_called = |tool: &&String| {
        calls.iter().any(|call| {
            is_same(tool, &call.tool) || call.tool.rsplit("__").next().is_some_and(|own| is_same(tool, own))
        })
    };
    (learning.always_ask_tools.iter().find(is_called))
        .or(learning.always_ask_values.iter().find(is_held))
        .or(learning.always_ask_labels.iter().find(|label| is_same(label, answer) || is_held(label)))
}

impl Driver {
    fn is_approved(&self, request: &Request, conversation: &Conversation, key: &str) -> Result<bool> {
        for context in
            request.readings.iter().map(|reading| reading.context).chain(self.context_without_tools(conversation)?)
        {
            for stored in self.store.fits(context)? {
                if self
                    .store
                    .part(context, &stored.model, key)?
                    .is_some_and(|(_, steering)| steering.approved && !steering.disabled)
                {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    pub(super) fn forbids(&self, request: &Request, answer: TextId) -> Result<Option<String>> {
        let (answer, conversation) = (self.store.text(answer)?, self.store.conversation(request.conversation)?);
        let (calls, options) = (Call::all_in(&answer), conversation.options());
        let scene = if calls.is_empty() { Scene::default() } else { self.store.scene(&conversation) };
        if let Some(entry) = always_asked(&self.learning, &answer, &calls, &scene) {
            return Ok(Some(format!("has “{entry}”, which always goes to the model")));
        }
        for call in &calls {
            if let Some(kind) = guarded_kind(call, &scene).filter(|kind| self.learning.guards(kind))
                && !self.is_approved(request, &conversation, &Phrasebook::key_of(call, &scene))?
            {
                return Ok(Some(format!(
                    "acts on a device of the kind “{kind}”, which needs approval; see `habitus inbox`"
                )));
            }
        }
        let (schema, choice) = (&options["response_format"]["json_schema"]["schema"], &options["tool_choice"]);
        Ok(match &calls[..] {
            [] if choice.is_object() || choice == "required" => {
                Some("is no call, and the request demands one".to_owned())
            }
            [] if schema.is_object() => self.schemas.fault(schema, &serde_json::from_str(&answer).unwrap_or_default()),
            calls => calls.iter().find_map(|call| self.schemas.fault_of_call(call, &options)),
        })
    }
}
