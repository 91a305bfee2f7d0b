//! A cycle's named events, with texts and examples in the place of their ids.

use crate::clock::written;
use anyhow::Result;
use habitus_cognition::expansion::Report;
use habitus_cognition::records::{Expansion, Matter};
use habitus_core::cycle::{Feature, Features};
use habitus_method::{ExampleId, TextId};
use habitus_store::{CycleRecord, Store};
use serde_json::{Map, Value, json};

/// Steps that say more about attention than about what came of it.
pub const ATTENTION: [&str; 5] =
    ["thought_candidate", "thought_selected", "workspace_broadcast", "cycle_completed", "belief_retrieved"];

pub fn by_feature(values: impl IntoIterator<Item = f64>) -> Value {
    let name = |feature: Feature| json!(feature).as_str().unwrap_or_default().to_owned();
    Feature::ALL.map(name).into_iter().zip(values.into_iter().map(Value::from)).collect::<Map<_, _>>().into()
}

/// Adds the report of an expansion to these fields. One that was skipped, or is erased, has an empty one.
fn with_report(store: &Store, mut fields: Value, report: Option<TextId>) -> Result<Value> {
    let text = report.map(|report| store.texts().text_unless_erased(report)).transpose()?.flatten();
    let report: Report = text.map(|text| serde_json::from_str(&text)).transpose()?.unwrap_or_default();
    let summary = report.result.as_ref().map(|result| result.summary());
    (fields["result_summary"], fields["llm_used"]) = (summary.into(), (report.model_calls > 0).into());
    for (name, value) in json!(report).as_object().into_iter().flatten().filter(|(name, _)| *name != "through") {
        fields[name] = value.clone();
    }
    Ok(fields)
}

pub fn expansion(store: &Store, run: &Expansion) -> Result<Value> {
    let (matter, id) = match run.matter {
        Matter::Request(id) => ("request", id.to_string()),
        Matter::Agenda(id) => ("question", id.to_string()),
    };
    with_report(
        store,
        json!({matter: id, "at": written(run.at), "text": store.texts().text(run.topic)?}),
        Some(run.report),
    )
}

fn spelled_out(store: &Store, mut step: Value) -> Result<Value> {
    if let Some(report) = step.as_object_mut().and_then(|fields| fields.shift_remove("report")) {
        return with_report(store, step, report.as_i64().map(TextId));
    }
    let example = |id: &Value| match store.examples().example(ExampleId(id.as_i64().unwrap_or_default())) {
        Ok(example) => json!({"input": example.input, "output": example.output, "source": example.source}),
        Err(_) => json!({"input": "[erased]", "output": "[erased]", "source": "forgotten"}),
    };
    for (name, value) in step.as_object_mut().into_iter().flatten() {
        *value = match (name.as_str(), &*value) {
            ("text" | "why" | "advice" | "source", Value::Number(id)) => {
                store.texts().text(TextId(id.as_i64().unwrap_or_default()))?.into()
            }
            (
                "method" | "belief" | "by" | "other" | "observation" | "prediction" | "goal" | "question" | "action"
                | "notification" | "space" | "from",
                Value::Number(id),
            ) => id.to_string().into(),
            ("summary", Value::Object(_)) => store.records().spelled(&serde_json::from_value(value.take())?)?.into(),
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
