//! What teaching or feedback led to.

use super::method::summary;
use crate::library::Entry;
use crate::services::{Dream, Services, Teaching};
use crate::training::Learned;
use anyhow::Result;
use habitus_method::RequestId;
use habitus_store::StoredMethod;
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

pub fn changed(services: &Services, learned: &[Learned]) -> Result<Vec<StoredMethod>> {
    let is_changed =
        |stored: &StoredMethod| learned.iter().flat_map(|learned| &learned.changed).any(|id| *id == stored.listed.id);
    Ok(services.store.methods().methods(None)?.into_iter().filter(is_changed).collect())
}

pub fn changed_fitted(services: &Services, learned: &[Learned]) -> Result<Vec<Entry>> {
    let changed: std::collections::BTreeSet<_> = learned.iter().flat_map(|learned| &learned.changed).collect();
    changed.into_iter().filter_map(|id| services.catalog().fitted(*id).transpose()).collect()
}

pub fn suspects(services: &mut Services, methods: &[StoredMethod]) -> Result<Vec<Suspect>> {
    let mut suspects = Vec::new();
    for (stored, id) in methods.iter().flat_map(|stored| stored.standing.suspects.iter().map(move |id| (stored, id))) {
        let example = services.store.examples().example(*id)?;
        let expected = match services.runner.attempt(&stored.method, &Utterance::new(&example.input)) {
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
pub fn as_json(services: &mut Services, mut fields: Value, learned: &[Learned]) -> Result<Value> {
    let methods = changed(services, learned)?;
    fields["methods"] = methods
        .iter()
        .map(summary)
        .chain(changed_fitted(services, learned)?.iter().map(super::fitted::summary))
        .collect();
    fields["suspects"] = json!(suspects(services, &methods)?);
    fields["outdated"] = learned.iter().map(|learned| learned.outdated).sum::<usize>().into();
    fields["unlearned"] = unlearned(learned)
        .iter()
        .map(|left| json!({"wording": left.wording, "examples": left.examples.len(), "need": need(left)}))
        .collect();
    Ok(fields)
}

pub fn of_teaching(services: &mut Services, rows: usize, Teaching { taken, learned }: &Teaching) -> Result<Value> {
    let counts = json!({"rows": rows, "added": taken.added, "known": taken.known, "replaced": taken.replaced, "disputes": taken.disputes});
    as_json(services, counts, learned)
}

pub fn of_feedback(services: &mut Services, id: RequestId, is_right: bool, learned: &[Learned]) -> Result<Value> {
    as_json(services, json!({"id": id.to_string(), "right": is_right}), learned)
}

pub fn of_dream(services: &mut Services, dream: &Dream) -> Result<Value> {
    let Dream { placed, learned, proposals, advice, spot_checks, dissents, phases } = dream;
    let counts = json!({
        "placed": placed, "proposals": proposals, "advice": advice, "spot_checks": spot_checks, "dissents": dissents, "phases": phases,
    });
    as_json(services, counts, learned)
}
