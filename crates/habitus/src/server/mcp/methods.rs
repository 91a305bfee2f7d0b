//! Active methods as tools. A call is put into the method's own wording and asked, so every guard applies.

use crate::services::{Asking, Client, Next, Services};
use anyhow::{Result, bail};
use habitus_core::cycle::Path;
use habitus_method::Error;
use habitus_method::contexts::Mode;
use habitus_method::conversation::Conversation;
use habitus_store::StoredMethod;
use habitus_synthesis::Wording;
use habitus_synthesis::template::SlotType;
use rmcp::model::Tool;
use serde_json::{Value, json};
use std::collections::BTreeMap;

const NAME_CHARS_MAX: usize = 40;
const OTHER_WORDINGS_MAX: usize = 5;

/// The id keeps the name unique, and the same when other methods come and go.
fn tool_name(stored: &StoredMethod) -> String {
    let name = stored.method.name.chars().filter(|c| c.is_ascii_alphanumeric() || *c == '_').take(NAME_CHARS_MAX);
    format!("{}_{}", name.collect::<String>(), stored.listed.id)
}

/// The wording that stands for the method, if the method may answer.
fn wording<'a>(services: &Services, stored: &'a StoredMethod) -> Result<Option<&'a Wording>> {
    let may_answer =
        match services.store.contexts().mode(stored.listed.context)?.unwrap_or(services.config.learning.mode) {
            Mode::Auto => true,
            Mode::Approve => stored.listed.is_approved,
            Mode::Off | Mode::Shadow => false,
        };
    Ok(stored.method.wordings.first().filter(|_| may_answer && stored.listed.stage.answers()))
}

fn schema(slot: &SlotType) -> Value {
    match slot {
        SlotType::Number(number) => json!({"type": if number.decimals > 0 { "number" } else { "integer" }}),
        SlotType::OneOf(words) => json!({"type": "string", "enum": words}),
        SlotType::Date => json!({"type": "string", "format": "date"}),
        other => json!({"type": "string", "description": other.describe()}),
    }
}

pub fn tools(services: &Services) -> Result<Vec<Tool>> {
    let mut tools = Vec::new();
    for stored in services.store.methods().methods(None)? {
        let Some(wording) = wording(services, &stored)? else { continue };
        let slots: BTreeMap<usize, String> = stored.method.named_slots(wording).into_iter().collect();
        let properties = slots.iter().map(|(slot, name)| (name.clone(), schema(&wording.template.slots[*slot])));
        let instructions = services.store.contexts().context(stored.listed.context)?.turns.into_iter().next();
        let under = instructions
            .map(|(_, text)| format!(" Under the instructions: {}", habitus_text::display::excerpt(&text)))
            .unwrap_or_default();
        let others = stored.method.wordings.iter().skip(1).take(OTHER_WORDINGS_MAX);
        let also: String = others.map(|other| format!(" Also: {}", stored.method.outline(other))).collect();
        let description = format!(
            "Answers by a checked procedure: {}{also}{under}",
            wording.template.display(|slot| format!("{{{}}}", slots[&slot]))
        );
        tools.push(super::tool(
            tool_name(&stored),
            description,
            properties.collect(),
            &slots.values().map(String::as_str).collect::<Vec<_>>(),
        ));
    }
    Ok(tools)
}

fn as_typed(value: &Value) -> Option<String> {
    match value {
        Value::Null | Value::Object(_) => None,
        Value::String(text) => Some(text.clone()),
        Value::Array(items) => Some(items.iter().map(as_typed).collect::<Option<Vec<_>>>()?.join(", ")),
        other => Some(other.to_string().trim_end_matches(".0").to_owned()),
    }
}

/// `None` if no active method has this name.
pub fn call(services: &mut Services, name: &str, arguments: &Value, client: Option<Client>) -> Result<Option<Value>> {
    let stored = name
        .rsplit('_')
        .next()
        .and_then(|id| services.store.methods().method(habitus_method::MethodId(id.parse().ok()?)).ok());
    let Some(stored) = stored.filter(|stored| tool_name(stored) == name) else { return Ok(None) };
    let Some(wording) = wording(services, &stored)? else { return Ok(None) };
    let typed = |(slot, name): (usize, String)| {
        Ok((slot, as_typed(&arguments[&name]).ok_or_else(|| Error::refused(format!("`{name}` is missing")))?))
    };
    let values: BTreeMap<usize, String> =
        stored.method.named_slots(wording).into_iter().map(typed).collect::<Result<_>>()?;
    let text = wording.template.display(|slot| values[&slot].clone());
    anyhow::ensure!(
        text.len() <= habitus_method::conversation::MAX_TEXT_BYTES,
        Error::refused("the arguments are over the limit of 64 KB")
    );
    let mut conversation = services.store.contexts().context(stored.listed.context)?;
    conversation.turns.extend(Conversation::single(None, &text).turns);
    match services.exchange().begin(&Asking {
        client,
        within: Some(stored.listed.context),
        ..Asking::new(conversation, None)
    })? {
        Next::Done(answer) if answer.path == Path::Declined => {
            bail!(Error::refused(format!("declined: {}", answer.text)))
        }
        Next::Done(answer) => {
            Ok(Some(json!({"id": answer.id.map(|id| id.to_string()), "answer": answer.text, "path": answer.path})))
        }
        _ => bail!(Error::refused("declined: its context is off")),
    }
}
