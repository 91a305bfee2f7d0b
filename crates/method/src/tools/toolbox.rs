//! The tools that one request offers.

use super::{Call, is_same_tool};
use crate::folds::hash;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Debug)]
struct Tool {
    /// Its annotations say so.
    only_reads: bool,
    /// A digest of its description and its parameters, if it has a description.
    definition: Option<u64>,
    /// The arguments that have to be lists.
    lists: BTreeSet<String>,
}

#[derive(Debug, Default)]
pub struct Toolbox(BTreeMap<String, Tool>);

impl Toolbox {
    pub fn of(options: &Value) -> Self {
        let tool = |listed: &Value| {
            let own = listed.get("function").unwrap_or(listed);
            let hints = [own, listed].map(|holder| holder["annotations"]["readOnlyHint"].as_bool());
            let description = own["description"].as_str().filter(|text| !text.is_empty());
            let arguments = own["parameters"]["properties"].as_object().into_iter().flatten();
            let tool = Tool {
                only_reads: hints.contains(&Some(true)) && !hints.contains(&Some(false)),
                definition: description.map(|text| hash(&[text, &own["parameters"].to_string()])),
                lists: arguments
                    .filter(|(_, schema)| schema["type"] == "array")
                    .map(|(name, _)| name.clone())
                    .collect(),
            };
            Some((own["name"].as_str()?.to_owned(), tool))
        };
        Self(options["tools"].as_array().into_iter().flatten().filter_map(tool).collect())
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    pub fn offers(&self, tool: &str) -> bool {
        self.0.contains_key(tool)
    }

    pub fn only_reads(&self, tool: &str) -> bool {
        self.0.get(tool).is_some_and(|own| own.only_reads)
    }

    /// The one tool here that has taken the place of an `earlier` one: it is new, and has the same name under another
    /// prefix, or the same definition.
    pub fn successor(&self, tool: &str, earlier: &Self) -> Option<&str> {
        let definition = earlier.0.get(tool).and_then(|own| own.definition);
        let follows = |(name, own): &(&String, &Tool)| {
            let has_its_name = is_same_tool(tool, name) && is_same_tool(name, tool);
            !earlier.offers(name) && (has_its_name || definition.is_some() && own.definition == definition)
        };
        let mut found = self.0.iter().filter(follows).map(|(name, _)| name.as_str());
        found.next().filter(|_| found.next().is_none() && !self.offers(tool))
    }

    /// Models write a list of one without its brackets, and tools take that.
    pub fn conform(&self, call: &mut Call) {
        let Some(tool) = self.0.get(&call.tool) else { return };
        for (_, value) in call.arguments.iter_mut().filter(|(name, own)| own.is_string() && tool.lists.contains(*name))
        {
            *value = Value::Array(vec![value.take()]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    fn offering(tools: &[(&str, &str)]) -> Toolbox {
        let tool = |(name, description): &(&str, &str)| json!({"function": {"name": name, "description": description}});
        Toolbox::of(&json!({"tools": tools.iter().map(tool).collect::<Vec<_>>()}))
    }

    #[test]
    fn a_tool_is_followed_by_its_name_or_its_definition_and_never_by_a_guess() {
        let before = offering(&[("HassTurnOn", ""), ("get_order", "Finds an order"), ("search", ""), ("cancel", "")]);
        let after = offering(&[
            ("intent__HassTurnOn", ""),
            ("fetch_order", "Finds an order"),
            ("mail__search", ""),
            ("web__search", ""),
            ("order_cancel", ""),
        ]);
        let followers = ["HassTurnOn", "get_order", "search", "cancel"].map(|tool| after.successor(tool, &before));
        assert_eq!(followers, [Some("intent__HassTurnOn"), Some("fetch_order"), None, None]);
        let both = offering(&[("mail__search", ""), ("web__search", "")]);
        assert_eq!(offering(&[("web__search", "")]).successor("mail__search", &both), None);
    }

    #[test]
    fn only_an_annotation_that_nothing_contradicts_makes_a_tool_read() {
        let hint = |is_so: Value| json!({"readOnlyHint": is_so});
        let tools = Toolbox::of(&json!({"tools": [
            {"function": {"name": "inside", "annotations": hint(true.into())}},
            {"function": {"name": "beside"}, "annotations": hint(true.into())},
            {"function": {"name": "both", "annotations": hint(false.into())}, "annotations": hint(true.into())},
            {"function": {"name": "text", "annotations": hint("true".into())}},
            {"function": {"name": "get_order"}},
        ]}));
        assert_eq!(Vec::from_iter(tools.names().filter(|tool| tools.only_reads(tool))), ["beside", "inside"]);
    }
}
