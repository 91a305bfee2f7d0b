//! A cycle's named events, with texts and examples in the place of their ids.

use crate::clock::written;
use crate::store::{CycleRecord, Store};
use anyhow::Result;
use habitus_core::cycle::{Feature, Features};
use habitus_core::{ExampleId, TextId};
use serde_json::{Map, Value, json};

/// Steps that say more about attention than about what came of it.
pub const ATTENTION: [&str; 5] =
    ["thought_candidate", "thought_selected", "workspace_broadcast", "cycle_completed", "belief_retrieved"];

pub fn by_feature(values: impl IntoIterator<Item = f64>) -> Value {
    let name = |feature: Feature| json!(feature).as_str().unwrap_or_default().to_owned();
    Feature::ALL.map(name).into_iter().zip(values.into_iter().map(Value::from)).collect::<Map<_, _>>().into()
}

fn spelled_out(store: &Store, mut step: Value) -> Result<Value> {
    let example = |id: &Value| match store.example(ExampleId(id.as_i64().unwrap_or_default())) {
        Ok(example) => json!({"input": example.input, "output": example.output, "source": example.source}),
        Err(_) => json!({"input": "[erased]", "output": "[erased]", "source": "forgotten"}),
    };
    for (name, value) in step.as_object_mut().into_iter().flatten() {
        *value = match (name.as_str(), &*value) {
            ("text" | "why" | "advice" | "source", Value::Number(id)) => {
                store.text(TextId(id.as_i64().unwrap_or_default()))?.into()
            }
            (
                "method" | "belief" | "by" | "other" | "observation" | "prediction" | "goal" | "question" | "action"
                | "notification",
                Value::Number(id),
            ) => id.to_string().into(),
            ("summary", Value::Object(_)) => store.spelled(&serde_json::from_value(value.take())?)?.into(),
            ("features", _) => by_feature(serde_json::from_value::<Features>(value.take())?.all()),
            ("weights", Value::Array(weights)) => by_feature(weights.iter().filter_map(Value::as_f64)),
            ("example", id) => example(id),
            ("examples" | "mistakes", Value::Array(ids)) => ids.iter().map(example).collect(),
            ("facts", Value::Array(facts)) => {
                facts.iter().map(|fact| spelled_out(store, fact.clone())).collect::<Result<_>>()?
            }
            _ => continue,
        };
    }
    Ok(step)
}

pub fn of_cycle(store: &Store, cycle: &CycleRecord) -> Result<Vec<Value>> {
    let (steps, at) = (serde_json::from_str::<Vec<Value>>(&cycle.steps)?, written(cycle.at));
    let whole = |step: Value| {
        let mut step = spelled_out(store, step)?;
        (step["cycle"], step["at"]) = (cycle.number.into(), at.as_str().into());
        if step["step"] == "cycle_completed" {
            step["micros"] = cycle.micros.into();
        }
        Ok(step)
    };
    steps.into_iter().map(whole).collect()
}
