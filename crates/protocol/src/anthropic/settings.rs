//! A chat request's limit, effort and sampling, as far as a model of Anthropic's takes them.

use super::thinking;
use crate::{carry, chat, items, items_mut, text};
use serde_json::{Value, json};

/// `max_tokens` is required. Every Claude since 3.5 can write this many.
const DEFAULT_TOKENS: usize = 8_192;
const CLAUDE_3_TOKENS: usize = 4_096;
/// Thinking without a budget counts against the limit too.
const ADAPTIVE_TOKENS: usize = 32_000;
const BUDGET_MIN: usize = 1_024;

type Version = (u32, u32);
/// From here on, models take an effort in place of a budget.
const ADAPTIVE: Version = (4, 6);
/// From here on, they refuse sampling settings, and have the effort `xhigh`.
const FIXED_SAMPLING: Version = (4, 7);

/// Of `claude-3-7-sonnet` or `claude-opus-4-6`. A Claude without a number is taken for new. `None` for other models.
fn version(model: &str) -> Option<Version> {
    let words = model.split_once("claude")?.1.split(['-', '.', '@', ':']);
    let number = |word: &str| word.parse::<u32>().ok().filter(|number| *number < 100);
    let mut numbers = words.skip_while(|word| number(word).is_none()).map_while(number);
    Some((numbers.next().unwrap_or(u32::MAX), numbers.next().unwrap_or(0)))
}

fn budget(effort: &str) -> Option<usize> {
    match effort {
        "minimal" => Some(BUDGET_MIN),
        "low" => Some(2_048),
        "medium" => Some(8_192),
        "high" => Some(16_384),
        "xhigh" | "max" => Some(23_000),
        _ => None,
    }
}

/// Sets `max_tokens`, and says whether the model will think.
fn add_thinking(request: &mut Value, chat: &Value, version: Option<Version>) -> bool {
    let (effort, limit, messages) = (chat::effort(chat), chat::max_tokens(chat), items(&request["messages"]));
    // Anthropic does not think before a forced call, or in a reply that the client has begun.
    let may_think = !matches!(text(&request["tool_choice"]["type"]), "any" | "tool")
        && messages.last().is_none_or(|last| last["role"] != "assistant");
    let may_have_budget = may_think && !thinking::turn_lacks_thinking(messages);
    let mut default = if version == Some((3, 0)) { CLAUDE_3_TOKENS } else { DEFAULT_TOKENS };
    let thinking = match budget(effort) {
        // Some chat clients send Anthropic's own field.
        _ if chat["thinking"].is_object() => {
            default += chat["thinking"]["budget_tokens"].as_u64().map_or(0, |budget| budget.min(1 << 20) as usize);
            let is_allowed = if chat["thinking"]["type"] == "enabled" { may_have_budget } else { may_think };
            is_allowed.then(|| chat["thinking"].clone())
        }
        Some(_) if version >= Some(ADAPTIVE) => {
            let level = match effort {
                "minimal" => "low",
                "xhigh" if version < Some(FIXED_SAMPLING) => "high",
                level => level,
            };
            (request["output_config"]["effort"], default) = (level.into(), ADAPTIVE_TOKENS);
            may_think.then(|| json!({"type": "adaptive"}))
        }
        Some(budget) => {
            default += budget;
            // Half of a limit is left for the answer.
            let budget = limit.map_or(budget, |limit| budget.min(limit / 2));
            (may_have_budget && budget >= BUDGET_MIN).then(|| json!({"type": "enabled", "budget_tokens": budget}))
        }
        None => (effort == "none").then(|| json!({"type": "disabled"})),
    };
    let thinks = thinking.as_ref().is_some_and(|thinking| thinking["type"] != "disabled");
    // A newer model may think without being asked, and then wants its blocks back.
    if !thinks && (thinking.is_some() || version < Some(ADAPTIVE)) {
        thinking::drop_from_turn(items_mut(request, "messages"));
    }
    carry(request, "thinking", &thinking.into());
    request["max_tokens"] = limit.unwrap_or(default).into();
    thinks
}

pub(super) fn add(request: &mut Value, chat: &Value) {
    let version = version(&text(&chat["model"]).to_ascii_lowercase());
    if add_thinking(request, chat, version) || version >= Some(FIXED_SAMPLING) {
        return;
    }
    // Claude takes one of the two, and neither above 1.
    let is_taken = |name: &&str| chat[name].as_f64().is_some_and(|value| (0.0..=1.0).contains(&value));
    let count = if version.is_some() { 1 } else { 2 };
    for name in ["temperature", "top_p"].into_iter().filter(is_taken).take(count) {
        request[name] = chat[name].clone();
    }
    carry(request, "top_k", &chat["top_k"].as_u64().filter(|count| *count > 0).into());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_version_is_read_from_any_hosts_name() {
        assert_eq!(version("claude-3-7-sonnet-20250219"), Some((3, 7)));
        assert_eq!(version("claude-sonnet-4-20250514"), Some((4, 0)));
        assert_eq!(version("us.anthropic.claude-opus-4-6-v1:0"), Some((4, 6)));
        assert_eq!(version("anthropic/claude-haiku-4.5"), Some((4, 5)));
        assert_eq!(version("qwen3:8b"), None);
    }
}
