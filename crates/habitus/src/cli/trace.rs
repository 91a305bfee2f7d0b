//! `trace`

use super::{Session, excerpt};
use anyhow::{Result, ensure};
use habitus_core::{ExampleId, RequestId, TextId};
use serde_json::{Value, json};

/// Steps that say more about attention than about the answer. `--json` has them.
const ATTENTION: [&str; 4] = ["thought_candidate", "thought_selected", "workspace_broadcast", "cycle_completed"];

impl Session {
    /// Puts texts and examples in the place of their ids.
    fn spelled_out(&self, mut step: Value) -> Result<Value> {
        let store = &self.driver.store;
        let example = |id: &Value| {
            let example = store.example(ExampleId(id.as_i64().unwrap_or_default()))?;
            anyhow::Ok(json!({"input": example.input, "output": example.output, "source": example.source}))
        };
        for (name, value) in step.as_object_mut().into_iter().flatten() {
            *value = match (name.as_str(), &*value) {
                ("text" | "why" | "advice", Value::Number(id)) => {
                    store.text(TextId(id.as_i64().unwrap_or_default()))?.into()
                }
                ("method", Value::Number(id)) => id.to_string().into(),
                ("example", id) => example(id)?,
                ("examples" | "mistakes", Value::Array(ids)) => ids.iter().map(example).collect::<Result<_>>()?,
                _ => continue,
            };
        }
        Ok(step)
    }

    pub(super) fn trace(&self, id: RequestId) -> Result<()> {
        let cycles = self.driver.store.cycles_of(id)?;
        ensure!(!cycles.is_empty(), "there is no request {id}\nhint: `habitus ask` shows each request's id");
        let mut steps = Vec::new();
        for cycle in &cycles {
            for step in serde_json::from_str::<Vec<Value>>(&cycle.steps)? {
                let mut step = self.spelled_out(step)?;
                step["cycle"] = cycle.number.into();
                if step["step"] == "cycle_completed" {
                    step["micros"] = cycle.micros.into();
                }
                steps.push(step);
            }
        }
        let request = self.driver.store.request(id)?;
        let input = request.as_ref().map(|request| self.driver.store.text(request.input)).transpose()?;
        if self.json {
            let (path, model_calls) = request.map(|request| (request.past.path, request.model_calls)).unzip();
            say!(
                "{}",
                json!({"id": id.to_string(), "input": input, "path": path, "model_calls": model_calls, "steps": steps})
            );
            return Ok(());
        }
        say!(
            "Request {id}: {}",
            input.as_deref().map_or("its text was not kept, or it has no answer".to_owned(), excerpt)
        );
        for step in steps.iter().filter(|step| !ATTENTION.iter().any(|name| step["step"] == *name)) {
            say!("  cycle {}: {}", step["cycle"], shown(&step["step"]).replace('_', " "));
            let fields = step
                .as_object()
                .into_iter()
                .flatten()
                .filter(|(name, value)| !["step", "cycle"].contains(&name.as_str()) && !value.is_null());
            for (name, value) in fields {
                for item in value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice) {
                    say!("      {name}: {}", shown(item));
                }
            }
        }
        Ok(())
    }
}

fn shown(value: &Value) -> String {
    match value {
        Value::String(text) => text.replace(char::is_control, " "),
        Value::Object(example) => format!(
            "{}  →  {}  ({})",
            excerpt(&shown(&example["input"])),
            excerpt(&shown(&example["output"])),
            shown(&example["source"])
        ),
        Value::Array(space) => format!("{} with membership {}", space[0], space[1]),
        other => other.to_string(),
    }
}
