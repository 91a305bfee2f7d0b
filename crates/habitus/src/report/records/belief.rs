//! A belief with its evidence.

use crate::clock::{written, written_as_said};
use crate::report::schema;
use anyhow::Result;
use habitus_cognition::memory::belief::{self, Kind, Status};
use habitus_method::BeliefId;
use habitus_store::Store;
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Serialize, JsonSchema)]
pub struct Belief {
    id: String,
    text: String,
    #[schemars(with = "schema::BeliefKind")]
    kind: Kind,
    #[schemars(with = "schema::BeliefStatus")]
    status: Status,
    confidence: f64,
    source: String,
    #[schemars(with = "schema::Time")]
    said_at: String,
    times_said: u32,
    superseded_by: Option<String>,
    /// The words of that belief.
    superseded_by_text: Option<String>,
    /// The latest others on the same thing. Any of them may hold.
    linked: Vec<String>,
    /// A later one that may have changed it.
    followed_by: Option<String>,
    evidence: Vec<Evidence>,
}

#[derive(Serialize, JsonSchema)]
struct Evidence {
    source: String,
    weight: f64,
    times: u32,
    #[schemars(with = "schema::Time")]
    last: String,
    said: String,
}

/// Those on its topic, then what it may correct, and what may correct it.
pub fn linked_ids(store: &Store, belief: &belief::Belief) -> Result<Vec<BeliefId>> {
    let mut ids = Vec::from_iter(store.beliefs().linked(belief)?.iter().map(|own| own.id));
    let earlier = store.links().subject(belief.id)?.map(|link| link.earlier);
    for id in earlier.into_iter().chain(store.links().corrections(belief.id)?.iter().map(|link| link.later)) {
        ids.extend((!ids.contains(&id)).then_some(id));
    }
    Ok(ids)
}

impl Belief {
    pub fn of(store: &Store, belief: &belief::Belief) -> Result<Self> {
        let evidence = |own: &belief::Evidence| {
            Ok(Evidence {
                source: store.texts().text(own.source)?,
                weight: own.weight,
                times: own.times,
                last: written(own.at),
                said: store.texts().text(own.said)?,
            })
        };
        let linked = store.beliefs().linked(belief)?;
        let successor =
            belief.superseded_by.map(|id| store.records().get::<belief::Belief>(id.0)).transpose()?.flatten();
        Ok(Self {
            superseded_by_text: successor.map(|own| store.texts().text(own.text)).transpose()?,
            id: belief.id.to_string(),
            text: store.texts().text(belief.text)?,
            kind: belief.kind,
            status: belief.status,
            confidence: belief.confidence(),
            source: store.texts().text(belief.source)?,
            said_at: written_as_said(belief.when),
            times_said: belief.evidence.iter().filter(|own| own.weight > 0.0).map(|own| own.times).sum(),
            superseded_by: belief.superseded_by.map(|id| id.to_string()),
            linked: linked_ids(store, belief)?.iter().map(ToString::to_string).collect(),
            followed_by: belief.follower(&linked).map(|later| later.id.to_string()),
            evidence: belief.evidence.iter().map(evidence).collect::<Result<_>>()?,
        })
    }
}
