//! The owner's rules for actions. They come from the configuration, which no action can change.

use super::{Deed, DeedKind};
use serde::{Deserialize, Serialize};

/// The stricter is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Permission {
    Allow,
    Ask,
    Deny,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PolicyRule {
    pub action: Option<DeedKind>,
    pub server: Option<String>,
    pub tool: Option<String>,
    pub decision: Permission,
}

/// Asks for an action when a notable observation has all the words of `when`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reaction {
    pub when: String,
    pub source: Option<String>,
    pub action: DeedKind,
    pub text: Option<String>,
    pub server: Option<String>,
    pub tool: Option<String>,
    pub arguments: Option<serde_json::Map<String, serde_json::Value>>,
}

/// All of the configuration that the cycle reads. It is a recorded input.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Rules {
    pub policy: Vec<PolicyRule>,
    pub reactions: Vec<Reaction>,
    /// A notification then leaves the machine.
    pub has_webhook: bool,
    pub stall_hours: u32,
    pub expansion: crate::expansion::Settings,
    #[serde(default)]
    pub help: crate::spaces::Help,
    #[serde(default)]
    pub motives: Motives,
}

/// Whether each shifts the weights of attention.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Motives {
    pub drives: bool,
    pub affect: bool,
}

impl Rules {
    pub fn decide(&self, deed: &Deed) -> Permission {
        let fits =
            |named: &Option<String>, own: &str| named.as_ref().is_none_or(|named| named.eq_ignore_ascii_case(own));
        let fitting = self.policy.iter().filter(|rule| {
            rule.action.is_none_or(|kind| kind == deed.kind)
                && fits(&rule.server, &deed.server)
                && fits(&rule.tool, &deed.tool)
        });
        // A server or a tool implies the kind, so naming that too adds nothing.
        let specificity = |rule: &PolicyRule| match (&rule.server, &rule.tool) {
            (None, None) => usize::from(rule.action.is_some()),
            (Some(_), None) => 2,
            (None, Some(_)) => 3,
            (Some(_), Some(_)) => 4,
        };
        let is_outward = deed.kind == DeedKind::Tool || deed.kind == DeedKind::Notify && self.has_webhook;
        let by_default = if is_outward { Permission::Ask } else { Permission::Allow };
        fitting.map(|rule| (specificity(rule), rule.decision)).max().map_or(by_default, |(_, decision)| decision)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn the_most_specific_rule_wins_and_a_tie_goes_to_the_stricter() {
        let call = Deed {
            kind: DeedKind::Tool,
            server: "home".into(),
            tool: "unlock".into(),
            content: habitus_method::TextId(1),
        };
        let under =
            |policy| Rules { policy: serde_json::from_value(policy).unwrap(), ..Rules::default() }.decide(&call);
        assert_eq!(under(json!([])), Permission::Ask);
        assert_eq!(under(json!([{"action": "note", "decision": "deny"}])), Permission::Ask);
        assert_eq!(under(json!([{"decision": "deny"}, {"server": "home", "decision": "allow"}])), Permission::Allow);
        let server = json!({"action": "tool", "server": "home", "decision": "allow"});
        assert_eq!(under(json!([server, {"tool": "Unlock", "decision": "deny"}])), Permission::Deny);
        assert_eq!(under(json!([{"server": "home", "decision": "ask"}, server])), Permission::Ask);
    }
}
