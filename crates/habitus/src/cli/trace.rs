//! `trace`

use super::{Session, excerpt};
use crate::report::steps::ATTENTION;
use anyhow::Result;
use habitus_method::RequestId;
use serde_json::{Value, json};

pub fn run(session: &Session, id: RequestId) -> Result<()> {
    let steps = crate::report::requests::trace(&session.services.store, id)?;
    let request = session.services.store.requests().request(id)?;
    let input = request.as_ref().map(|request| session.services.store.texts().text(request.input)).transpose()?;
    if session.json {
        let completion_tokens = session.services.store.ledger().tokens_written_for(id)?;
        let (path, model_calls) = request.map(|request| (request.past.path, request.model_calls)).unzip();
        say!(
            "{}",
            json!({"id": id.to_string(), "input": input, "path": path, "model_calls": model_calls, "completion_tokens": completion_tokens, "steps": steps})
        );
        return Ok(());
    }
    say!("Request {id}: {}", input.as_deref().map_or("its text was not kept, or it has no answer".to_owned(), excerpt));
    for step in steps.iter().filter(|step| !ATTENTION.iter().any(|name| step["step"] == *name)) {
        if step["should_run"] == false {
            say!(
                "  cycle {}: no cognitive expansion: {}",
                step["cycle"],
                shown(&step["skipped_reason"]).replace('_', " ")
            );
            continue;
        }
        say!("  cycle {}: {}", step["cycle"], shown(&step["step"]).replace('_', " "));
        let fields = step.as_object().into_iter().flatten().filter(|(name, value)| {
            !["step", "cycle", "at", "result", "read"].contains(&name.as_str()) && !value.is_null()
        });
        for (name, value) in fields {
            for item in value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice) {
                say!("      {name}: {}", shown(item));
            }
        }
    }
    Ok(())
}

fn shown(value: &Value) -> String {
    match value {
        Value::String(text) => text.replace(char::is_control, " "),
        Value::Object(fact) if fact.contains_key("belief") => {
            format!("{}  {}  ({})", shown(&fact["belief"]), excerpt(&shown(&fact["text"])), shown(&fact["source"]))
        }
        Value::Object(example) if example.contains_key("input") => format!(
            "{}  →  {}  ({})",
            excerpt(&shown(&example["input"])),
            excerpt(&shown(&example["output"])),
            shown(&example["source"])
        ),
        Value::Array(space) => format!("{} with membership {}", space[0], space[1]),
        other => other.to_string(),
    }
}
