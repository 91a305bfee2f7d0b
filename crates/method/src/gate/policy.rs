//! What the owner keeps from being answered without the model.

use crate::json::object_in;
use crate::tools::{Call, Device, NameSource, Reach, Scene, Selector, UNRESOLVED, is_same_tool, may_change};
use crate::{Output, Request, forces_a_tool};
use habitus_text::sentence::{Sentence, phrase_of};
use serde_json::Value;

#[derive(Clone, Copy, Default)]
pub struct Policy<'a> {
    pub max_error: f64,
    pub always_ask_tools: &'a [String],
    pub always_ask_values: &'a [String],
    pub always_ask_labels: &'a [String],
    /// The kinds of device whose commands need approval.
    pub needs_approval: &'a [String],
    /// Names of tools, where `*` stands for any text.
    pub read_only_tools: &'a [String],
}

/// Each plain value, with the name of its field.
fn values<'a>(name: &'a str, value: &'a Value) -> Vec<(&'a str, String)> {
    match value {
        Value::Object(fields) => fields.iter().flat_map(|(name, value)| values(name, value)).collect(),
        Value::Array(items) => items.iter().flat_map(|item| values(name, item)).collect(),
        other => vec![(name, other.as_str().map_or_else(|| other.to_string(), str::to_owned))],
    }
}

fn is_same(a: &str, b: &str) -> bool {
    a.trim().to_lowercase() == b.trim().to_lowercase()
}

/// An entry of `always_ask_values`: a value, with or without a field before it.
struct ValueEntry<'a> {
    field: Option<&'a str>,
    value: &'a str,
}

impl<'a> ValueEntry<'a> {
    fn new(entry: &'a str) -> Self {
        let (field, value) = entry.split_once('=').map_or((None, entry), |(field, value)| (Some(field), value));
        Self { field: field.map(str::trim), value: value.trim() }
    }

    fn is_in(&self, record: &Value) -> bool {
        let phrase = phrase_of(self.value);
        let holds = |(name, value): &(&str, String)| {
            self.field.is_none_or(|field| is_same(field, name)) && phrase_of(value) == phrase
        };
        values("", record).iter().any(holds)
    }

    /// Whether it is this device, under any of its names, or the device's area, floor or domain.
    fn covers(&self, device: &Device) -> bool {
        let (phrase, selector) = (phrase_of(self.value), self.field.map(Selector::of));
        let may_be = |own: Selector| selector.is_none_or(|selector| selector == own);
        may_be(Selector::Device) && (device.is_called(&phrase) || device.id.as_deref() == Some(self.value))
            || (may_be(Selector::Area) || may_be(Selector::Location)) && device.is_in(&phrase)
            || may_be(Selector::Floor) && !device.floors.is_empty() && device.may_be_on(&phrase)
            || may_be(Selector::Domain) && is_same(&device.domain, self.value)
    }
}

/// An answer as calls. A record is a call of the tool with no name.
fn as_calls(answer: &str) -> Vec<Call> {
    let mut calls = Call::all_in(answer);
    calls.extend(
        object_in(answer).filter(|_| calls.is_empty()).map(|arguments| Call { tool: String::new(), arguments }),
    );
    calls
}

/// The entry of the owner's lists that an answer falls under.
fn always_asked<'a>(policy: &'a Policy, answer: &str, scene: &Scene) -> Option<&'a String> {
    if [policy.always_ask_tools, policy.always_ask_values, policy.always_ask_labels].iter().all(|list| list.is_empty())
    {
        return None;
    }
    let calls = as_calls(answer);
    let reaches: Vec<Reach> = calls.iter().map(|call| Reach::of(call, scene)).collect();
    let is_held = |entry: &&String| {
        let entry = ValueEntry::new(entry);
        calls.iter().any(|call| entry.is_in(&call.arguments.clone().into()))
            || reaches.iter().flat_map(|reach| &reach.devices).any(|device| entry.covers(device))
    };
    let is_called =
        |written: &&String| reaches.iter().flat_map(|reach| &reach.tools).any(|tool| is_same_tool(written, tool));
    (policy.always_ask_tools.iter().find(is_called))
        .or(policy.always_ask_values.iter().find(is_held))
        .or(policy.always_ask_labels.iter().find(|label| is_same(label, answer) || is_held(label)))
}

/// Whether these options leave the model no choice of tool, so that its call is a record and no deed.
fn is_a_form(options: &Value) -> bool {
    options["tool_choice"].is_object()
        || forces_a_tool(options) && options["tools"].as_array().is_some_and(|all| all.len() == 1)
}

/// Whether a name fits a pattern that has at most one `*`.
fn fits(pattern: &str, name: &str) -> bool {
    match pattern.split_once('*') {
        Some((start, end)) => name.strip_prefix(start).is_some_and(|rest| rest.ends_with(end)),
        None => pattern == name,
    }
}

impl Policy<'_> {
    /// Whether the owner says that a tool only reads. No prefix is ignored, since another server's tool may differ.
    pub fn lists_as_reading(&self, tool: &str) -> bool {
        self.read_only_tools.iter().any(|pattern| fits(&pattern.trim().to_lowercase(), &tool.to_lowercase()))
    }

    pub fn only_reads(&self, tool: &str, scene: &Scene) -> bool {
        scene.tools().only_reads(tool) || self.lists_as_reading(tool)
    }

    /// The first tool in an answer that may change something outside the home.
    pub(super) fn changing_tool<'a>(&self, request: &Request, output: &'a Output) -> Option<&'a str> {
        let (Output::Calls(calls), scene) = (output, &request.scene) else { return None };
        let may_change = |call: &&Call| may_change(call, scene) && !self.lists_as_reading(&call.tool);
        calls.iter().filter(|_| !is_a_form(&request.options)).find(may_change).map(|call| call.tool.as_str())
    }

    /// `kinds` has commas between. What is unresolved may be of any kind.
    pub fn guards(&self, kinds: &str) -> bool {
        let is_guarded =
            |kind: &str| self.needs_approval.iter().any(|own| kind == UNRESOLVED || own.eq_ignore_ascii_case(kind));
        kinds.split(", ").any(is_guarded)
    }

    /// Whether this entry of `always_ask_tools` is a tool that the request offers or its answer calls.
    pub fn finds_tool(entry: &str, request: &Request, answer: &str) -> bool {
        let tools = request.options["tools"].as_array().into_iter().flatten();
        let mut offered = tools.filter_map(|tool| tool.get("function").unwrap_or(tool)["name"].as_str());
        offered.any(|tool| is_same_tool(entry, tool))
            || Call::all_in(answer).iter().any(|call| is_same_tool(entry, &call.tool))
    }

    /// Whether this entry of `always_ask_values` is something that the request lists or its answer holds.
    pub fn finds_value(entry: &str, request: &Request, answer: &str) -> bool {
        let (entry, scene) = (ValueEntry::new(entry), &request.scene);
        scene.house().devices.iter().any(|device| entry.covers(device))
            || scene.named(&phrase_of(entry.value)).any(|named| named.origin != NameSource::Device)
            || as_calls(answer).into_iter().any(|call| entry.is_in(&call.arguments.into()))
    }

    /// `is_approved` says whether the owner has approved the method of this key.
    pub(super) fn objection(
        &self,
        request: &Request,
        output: &Output,
        reads_the_room: bool,
        is_approved: &dyn Fn(&str) -> bool,
    ) -> Option<String> {
        let (answer, scene) = (output.to_string(), &request.scene);
        if let Some(entry) = always_asked(self, &answer, scene) {
            return Some(format!("has “{entry}”, which always goes to the model"));
        }
        // A client with no tools may still act on text that is written like a call, or on a record of a known device.
        as_calls(&answer).iter().find_map(|call| {
            let reach = Reach::of(call, scene);
            if call.tool.is_empty() && !reach.names_a_guarded_device() {
                return None;
            }
            if let Some(kinds) =
                reach.guarded_kinds().filter(|kinds| self.guards(kinds) && !is_approved(&reach.method_key()))
            {
                let targets = reach.guarded().map(ToString::to_string).collect::<Vec<_>>().join(", ");
                return Some(format!("acts on {targets} ({kinds}), which needs approval; see `habitus inbox`"));
            }
            let said = request.conversation.turns.last().map_or("", |(_, text)| text);
            let is_blind = !reads_the_room && scene.room.is_some() && !reach.unsaid(&Sentence::new(said)).is_empty();
            is_blind.then(|| "picks a device that was not named, and takes no account of the room".to_owned())
        })
    }
}
