//! Act: asks for the actions that the owner's reactions name, and finds those that a crash cut off.

use super::{Seen, View};
use crate::cycle::{Features, RepeatKey, Subject, Thought};
use habitus_cognition::memory::words::words;
use habitus_cognition::records::{ActionState, DeedKind, Line, Reaction};
use serde_json::Value;

/// An action is stopped after this, so one that still runs after twice as long has lost its process.
pub const ACTION_MILLIS_MAX: i64 = 60_000;

pub fn fits(reaction: &Reaction, seen: &Seen) -> bool {
    // Small words count here: "on" and "off" are the whole message.
    let stems = |text: &str| {
        words(text).iter().map(|word| habitus_cognition::memory::words::stem(&word.key)).collect::<Vec<_>>()
    };
    let (wanted, held) = (stems(&reaction.when), stems(&seen.text));
    let is_reversed =
        ["no", "not"].iter().any(|word| held.iter().any(|own| own == word) && !wanted.iter().any(|own| own == word));
    // "Freezer alarm cleared" is no freezer alarm.
    let wants_an_alarm = habitus_cognition::memory::percept::perceive(&reaction.when).urgency == 1.0;
    wanted.iter().all(|stem| held.contains(stem))
        && if wants_an_alarm { seen.is_an_alarm() } else { !is_reversed }
        && reaction.source.as_ref().is_none_or(|source| source.eq_ignore_ascii_case(&seen.source))
}

/// In one pass, so that an observation's own braces stay text.
fn filled(template: &str, seen: &Seen) -> String {
    let values = [
        ("text}", seen.text.clone()),
        ("source}", seen.source.clone()),
        ("time}", seen.observation.when.to_the_minute()),
    ];
    let mut pieces = template.split('{');
    let fill =
        |piece: &str| values.iter().find_map(|(name, value)| Some(format!("{value}{}", piece.strip_prefix(name)?)));
    pieces.next().unwrap_or_default().to_owned()
        + &pieces.map(|piece| fill(piece).unwrap_or_else(|| format!("{{{piece}"))).collect::<String>()
}

fn filled_json(value: &Value, seen: &Seen) -> Value {
    match value {
        Value::String(template) => filled(template, seen).into(),
        Value::Array(items) => items.iter().map(|item| filled_json(item, seen)).collect(),
        Value::Object(fields) => fields.iter().map(|(name, field)| (name.clone(), filled_json(field, seen))).collect(),
        other => other.clone(),
    }
}

pub fn content(reaction: &Reaction, seen: &Seen) -> String {
    match reaction.action {
        DeedKind::Tool => filled_json(&reaction.arguments.clone().unwrap_or_default().into(), seen).to_string(),
        DeedKind::Note | DeedKind::Notify => filled(reaction.text.as_deref().unwrap_or("{text}"), seen),
    }
}

pub fn offer(view: &View) -> Vec<Thought> {
    let features = Features { salience: 0.5, consequence: 1.0, confidence: 0.9, ..Features::default() };
    let mut thoughts = Vec::new();
    for seen in view.notable().filter(|seen| !seen.is_an_echo) {
        for (number, _) in view.rules.reactions.iter().enumerate().filter(|(_, reaction)| fits(reaction, seen)) {
            let line = Line::new(format!("Reaction {} fits “{{}}”.", number + 1), [seen.observation.text]);
            let thought = Thought::new(Subject::Reaction(seen.observation.id, number), features).saying(line).binding();
            thoughts.push(Thought { fingerprint: seen.sign.map(RepeatKey::Sign), ..thought });
        }
    }
    let cut_off = view
        .actions
        .iter()
        .filter(|action| action.state == ActionState::Running && (view.now - action.at).abs() > 2 * ACTION_MILLIS_MAX);
    thoughts.extend(cut_off.map(|action| Thought::new(Subject::Interruption(action.id), features).binding()));
    thoughts
}
