//! What teaching or feedback led to.

use super::method::summary;
use crate::driver::{Dream, Driver, Learned, StoredPart, Teaching};
use crate::store::StoredMethod;
use anyhow::Result;
use habitus_method::RequestId;
use habitus_synthesis::Attempt;
use habitus_synthesis::learn::{Need, Unlearned};
use habitus_synthesis::template::Utterance;
use serde::Serialize;
use serde_json::{Value, json};

#[derive(Serialize)]
pub struct Suspect {
    pub source: String,
    pub input: String,
    pub output: String,
    pub method: String,
    /// What the method computes.
    pub expected: Option<String>,
}

pub fn need(left: &Unlearned) -> String {
    match left.need {
        Need::MoreExamples(more) => format!("needs at least {more} more"),
        Need::DifferentAnswers => "all have the same answer, which proves no rule".to_owned(),
        Need::ARule => {
            "no rule found; check the rows, add more, or let `habitus dream` ask the model for one".to_owned()
        }
    }
}

pub fn unlearned(learned: &[Learned]) -> Vec<&Unlearned> {
    let mut all: Vec<&Unlearned> = learned.iter().flat_map(|learned| &learned.unlearned).collect();
    all.sort_by_key(|left| std::cmp::Reverse(left.examples.len()));
    all
}

pub fn changed(driver: &Driver, learned: &[Learned]) -> Result<Vec<StoredMethod>> {
    let is_changed =
        |stored: &StoredMethod| learned.iter().flat_map(|learned| &learned.changed).any(|id| *id == stored.listed.id);
    Ok(driver.store.methods(None)?.into_iter().filter(is_changed).collect())
}

pub fn changed_parts(driver: &Driver, learned: &[Learned]) -> Result<Vec<StoredPart>> {
    let changed: std::collections::BTreeSet<_> = learned.iter().flat_map(|learned| &learned.changed).collect();
    changed.into_iter().filter_map(|id| driver.part(*id).transpose()).collect()
}

pub fn suspects(driver: &mut Driver, methods: &[StoredMethod]) -> Result<Vec<Suspect>> {
    let mut suspects = Vec::new();
    for (stored, id) in methods.iter().flat_map(|stored| stored.standing.suspects.iter().map(move |id| (stored, id))) {
        let example = driver.store.example(*id)?;
        let expected = match driver.try_method(&stored.method, &Utterance::new(&example.input)) {
            Attempt::Answer(answer) => Some(answer),
            _ => None,
        };
        suspects.push(Suspect {
            source: example.source,
            input: example.input,
            output: example.output,
            method: stored.listed.id.to_string(),
            expected,
        });
    }
    Ok(suspects)
}

/// Adds what was learned to these fields.
pub fn as_json(driver: &mut Driver, mut fields: Value, learned: &[Learned]) -> Result<Value> {
    let methods = changed(driver, learned)?;
    fields["methods"] =
        methods.iter().map(summary).chain(changed_parts(driver, learned)?.iter().map(super::part::summary)).collect();
    fields["suspects"] = json!(suspects(driver, &methods)?);
    fields["outdated"] = learned.iter().map(|learned| learned.outdated).sum::<usize>().into();
    fields["unlearned"] = unlearned(learned)
        .iter()
        .map(|left| json!({"wording": left.wording, "examples": left.examples.len(), "need": need(left)}))
        .collect();
    Ok(fields)
}

pub fn of_teaching(driver: &mut Driver, rows: usize, Teaching { taken, learned }: &Teaching) -> Result<Value> {
    let counts = json!({"rows": rows, "added": taken.added, "known": taken.known, "replaced": taken.replaced, "disputes": taken.disputes});
    as_json(driver, counts, learned)
}

pub fn of_feedback(driver: &mut Driver, id: RequestId, is_right: bool, learned: &[Learned]) -> Result<Value> {
    as_json(driver, json!({"id": id.to_string(), "right": is_right}), learned)
}

pub fn of_dream(driver: &mut Driver, dream: &Dream) -> Result<Value> {
    let Dream { placed, learned, proposals, advice, spot_checks, dissents, phases } = dream;
    let counts = json!({
        "placed": placed, "proposals": proposals, "advice": advice, "spot_checks": spot_checks, "dissents": dissents, "phases": phases,
    });
    as_json(driver, counts, learned)
}
