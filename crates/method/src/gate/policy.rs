//! What the owner keeps from being answered without the model.

use crate::json::object_in;
use crate::tools::{Call, Named, Scene, guarded_kind, method_key};
use crate::{Output, Request};
use habitus_text::sentence::phrase_of;
use serde_json::Value;

#[derive(Clone, Copy, Default)]
pub struct Policy<'a> {
    pub max_error: f64,
    pub always_ask_tools: &'a [String],
    pub always_ask_values: &'a [String],
    pub always_ask_labels: &'a [String],
    /// The kinds of device whose commands need approval.
    pub needs_approval: &'a [String],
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
fn always_asked<'a>(policy: &'a Policy, answer: &str, calls: &[Call], scene: &Scene) -> Option<&'a String> {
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
            let is_an_alias = |device: &Named| {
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
    (policy.always_ask_tools.iter().find(is_called))
        .or(policy.always_ask_values.iter().find(is_held))
        .or(policy.always_ask_labels.iter().find(|label| is_same(label, answer) || is_held(label)))
}

impl Policy<'_> {
    pub fn guards(&self, kind: &str) -> bool {
        self.needs_approval.iter().any(|guarded| guarded.eq_ignore_ascii_case(kind))
    }

    /// `is_approved` says whether the owner has approved the method of this key.
    pub(super) fn objection(
        &self,
        request: &Request,
        output: &Output,
        is_approved: &dyn Fn(&str) -> bool,
    ) -> Option<String> {
        // A client with no tools may still act on text that is written like a call.
        let (answer, scene) = (output.to_string(), &request.scene);
        let calls = Call::all_in(&answer);
        if let Some(entry) = always_asked(self, &answer, &calls, scene) {
            return Some(format!("has “{entry}”, which always goes to the model"));
        }
        let waits =
            |call| guarded_kind(call, scene).filter(|kind| self.guards(kind) && !is_approved(&method_key(call, scene)));
        let kind = calls.iter().find_map(waits)?;
        Some(format!("acts on a device of the kind “{kind}”, which needs approval; see `habitus inbox`"))
    }
}
