//! A whole mind as JSON Lines, with texts in the place of their ids.

use super::records::{self, viewed};
use anyhow::Result;
use habitus_cognition::records::Observation;
use habitus_store::{ExportedValue, Store};
use serde_json::{Value, json};
use std::io::Write;

/// The columns that hold JSON, outside the table of texts.
const JSON: [&str; 8] = ["body", "inputs", "phases", "standing", "state", "steering", "steps", "unlearned"];

fn spelled_out(store: &Store, table: &str, column: &str, cell: ExportedValue) -> Result<Value> {
    let value = match cell {
        ExportedValue::Text(id) if ["conversation", "definition"].contains(&column) => {
            let conversation = store.texts().conversation(id)?;
            let message = |(role, content): &(_, String)| json!({"role": role, "content": content});
            json!({"messages": conversation.turns.iter().map(message).collect::<Value>(), "options": conversation.options()})
        }
        ExportedValue::Text(id) => store.texts().text_unless_erased(id)?.into(),
        ExportedValue::Plain(value) => value,
    };
    let json = value.as_str().filter(|_| table != "texts" && JSON.contains(&column));
    Ok(json.and_then(|json| serde_json::from_str(json).ok()).unwrap_or(value))
}

fn observation(store: &Store, own: &Observation) -> Result<Value> {
    Ok(
        json!({"text": store.texts().text(own.text)?, "source": store.texts().text(own.source)?, "at": crate::clock::written(own.when.at)}),
    )
}

/// A record as its command shows it. Its `body` has only the ids of texts.
fn shown(store: &Store, table: &str, id: i64) -> Result<Value> {
    Ok(match table {
        "actions" => json!(viewed(store, id, records::Action::of)?),
        "beliefs" => json!(viewed(store, id, records::Belief::of)?),
        "episodes" => json!(viewed(store, id, records::Episode::of)?),
        "goals" => json!(viewed(store, id, records::Goal::of)?),
        "notifications" => json!(viewed(store, id, records::Notification::of)?),
        "observations" => viewed(store, id, observation)?,
        "questions" => json!(viewed(store, id, records::Question::of)?),
        _ => Value::Null,
    })
}

pub fn write(store: &Store, out: &mut dyn Write) -> Result<()> {
    store.export().export(&mut |table, cells| {
        let mut line = json!({"table": table});
        for (column, cell) in cells {
            line[column] = spelled_out(store, table, column, cell)?;
        }
        if let Value::Object(fields) = shown(store, table, line["id"].as_i64().unwrap_or_default())? {
            fields.into_iter().filter(|(name, _)| name != "id").for_each(|(name, value)| line[name] = value);
        }
        Ok(writeln!(out, "{line}")?)
    })?;
    Ok(out.flush()?)
}
