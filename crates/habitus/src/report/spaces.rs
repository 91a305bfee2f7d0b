//! Spaces and their edges.

use crate::services::Services;
use anyhow::Result;
use habitus_cognition::spaces::graph::Edge;
use habitus_cognition::spaces::{Plasticity, Standing, flattened};
use habitus_method::SpaceId;
use habitus_store::Space;
use serde_json::{Value, json};

const SHOWN: u32 = 8;

fn rounded(value: f64) -> f64 {
    (value * 1e3).round() / 1e3
}

pub fn summary(services: &Services, space: &Space) -> Result<Value> {
    let (store, now, region) = (&services.store, services.clock.now(), space.region);
    let held = store.spaces().holdings(space.id)?;
    let kind = if space.standing.is_owners() { space.standing } else { Standing::Emergent };
    Ok(json!({
        "id": space.id.to_string(), "name": store.spaces().label(space)?, "kind": kind, "suggested": space.standing == Standing::Suggested,
        "context": space.context.to_string(), "members": held.members, "examples": held.examples, "mistakes": held.mistakes,
        "methods": held.methods.iter().map(ToString::to_string).collect::<Vec<_>>(), "scope": rounded(region.scope),
        "confidence": rounded(region.reliability(now)), "temperature": rounded(region.temperature(now)),
        "plasticity": Plasticity::of(held.members),
    }))
}

fn edge(edge: &Edge) -> Value {
    json!({"from": edge.from.to_string(), "to": edge.to.to_string(), "kind": edge.kind, "weight": edge.weight, "by": edge.by})
}

pub fn details(services: &Services, id: SpaceId) -> Result<Value> {
    let store = &services.store;
    let with_names = |own: &Edge| {
        let (mut fields, other) = (edge(own), store.spaces().space(if own.from == id { own.to } else { own.from })?);
        fields["other_name"] = store.spaces().label(&other)?.into();
        Ok(fields)
    };
    let mistake =
        |id| store.examples().example(id).map(|example| json!({"input": example.input, "output": example.output}));
    let mut fields = summary(services, &store.spaces().space(id)?)?;
    fields["latest"] = store.spaces().member_texts(id, SHOWN)?.into();
    fields["latest_mistakes"] =
        store.spaces().mistakes_in(id, SHOWN)?.into_iter().map(mistake).collect::<Result<_>>()?;
    fields["edges"] = store.edges().edges_of(id)?.iter().map(with_names).collect::<Result<_>>()?;
    Ok(fields)
}

/// What is left after a change, and whether an archived space has returned in it.
pub fn changed(services: &Services, (id, has_returned): (SpaceId, bool)) -> Result<Value> {
    let mut fields = details(services, id)?;
    fields["returned"] = has_returned.into();
    Ok(fields)
}

/// Each with a place on a map, where like spaces lie near each other, and the edges among them.
pub fn map(services: &Services, spaces: &[Space]) -> Result<Value> {
    let places = flattened(spaces.iter().map(|space| space.centroid.direction()).collect());
    let (mut nodes, mut edges) = (Vec::new(), Vec::new());
    for (space, [x, y]) in spaces.iter().zip(places) {
        let mut node = summary(services, space)?;
        (node["x"], node["y"]) = (rounded(x).into(), rounded(y).into());
        nodes.push(node);
        let is_drawn = |own: &&Edge| own.from == space.id && spaces.iter().any(|other| other.id == own.to);
        edges.extend(services.store.edges().edges_of(space.id)?.iter().filter(is_drawn).map(edge));
    }
    Ok(json!({"spaces": nodes, "edges": edges, "total": services.store.spaces().space_count()?}))
}

/// As items of the inbox.
pub fn suggestions(services: &Services) -> Result<Vec<Value>> {
    let item = |space: &Space| {
        Ok(json!({
            "id": space.id.to_string(), "kind": "space", "name": services.store.spaces().label(space)?,
            "members": services.store.spaces().holdings(space.id)?.members, "latest": services.store.spaces().member_texts(space.id, 3)?,
        }))
    };
    services.store.spaces().spaces(Some(Standing::Suggested), u32::MAX)?.iter().map(item).collect()
}
