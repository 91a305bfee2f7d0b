//! Spaces and their edges.

use crate::driver::Driver;
use crate::store::{Space, Store};
use anyhow::Result;
use habitus_cognition::spaces::graph::Edge;
use habitus_cognition::spaces::{Plasticity, Standing, flattened, keywords};
use habitus_method::SpaceId;
use serde_json::{Value, json};

const READ_FOR_A_LABEL: u32 = 30;
const SHOWN: u32 = 8;

fn rounded(value: f64) -> f64 {
    (value * 1e3).round() / 1e3
}

/// Its name, or else the words that its members share.
pub fn label(store: &Store, space: &Space) -> Result<String> {
    let label = match space.name {
        Some(name) => store.text(name)?,
        None => keywords(&store.member_texts(space.id, READ_FOR_A_LABEL)?),
    };
    Ok(if label.is_empty() { format!("space {}", space.id) } else { label })
}

pub fn summary(driver: &Driver, space: &Space) -> Result<Value> {
    let (store, now, region) = (&driver.store, driver.clock.now(), space.region);
    let held = store.holdings(space.id)?;
    let kind = if space.standing.is_owners() { space.standing } else { Standing::Emergent };
    Ok(json!({
        "id": space.id.to_string(), "name": label(store, space)?, "kind": kind, "suggested": space.standing == Standing::Suggested,
        "context": space.context.to_string(), "members": held.members, "examples": held.examples, "mistakes": held.mistakes,
        "methods": held.methods.iter().map(ToString::to_string).collect::<Vec<_>>(), "scope": rounded(region.scope),
        "confidence": rounded(region.reliability(now)), "temperature": rounded(region.temperature(now)),
        "plasticity": Plasticity::of(held.members),
    }))
}

fn edge(edge: &Edge) -> Value {
    json!({"from": edge.from.to_string(), "to": edge.to.to_string(), "kind": edge.kind, "weight": edge.weight, "by": edge.by})
}

pub fn details(driver: &Driver, id: SpaceId) -> Result<Value> {
    let store = &driver.store;
    let with_names = |own: &Edge| {
        let (mut fields, other) = (edge(own), store.space(if own.from == id { own.to } else { own.from })?);
        fields["other_name"] = label(store, &other)?.into();
        Ok(fields)
    };
    let mistake = |id| store.example(id).map(|example| json!({"input": example.input, "output": example.output}));
    let mut fields = summary(driver, &store.space(id)?)?;
    fields["latest"] = store.member_texts(id, SHOWN)?.into();
    fields["latest_mistakes"] = store.mistakes_in(id, SHOWN)?.into_iter().map(mistake).collect::<Result<_>>()?;
    fields["edges"] = store.edges_of(id)?.iter().map(with_names).collect::<Result<_>>()?;
    Ok(fields)
}

/// What is left after a change, and whether an archived space has returned in it.
pub fn changed(driver: &Driver, (id, has_returned): (SpaceId, bool)) -> Result<Value> {
    let mut fields = details(driver, id)?;
    fields["returned"] = has_returned.into();
    Ok(fields)
}

/// Each with a place on a map, where like spaces lie near each other, and the edges among them.
pub fn map(driver: &Driver, spaces: &[Space]) -> Result<Value> {
    let places = flattened(spaces.iter().map(|space| space.centroid.direction()).collect());
    let (mut nodes, mut edges) = (Vec::new(), Vec::new());
    for (space, [x, y]) in spaces.iter().zip(places) {
        let mut node = summary(driver, space)?;
        (node["x"], node["y"]) = (rounded(x).into(), rounded(y).into());
        nodes.push(node);
        let is_drawn = |own: &&Edge| own.from == space.id && spaces.iter().any(|other| other.id == own.to);
        edges.extend(driver.store.edges_of(space.id)?.iter().filter(is_drawn).map(edge));
    }
    Ok(json!({"spaces": nodes, "edges": edges, "total": driver.store.space_count()?}))
}

/// As items of the inbox.
pub fn suggestions(driver: &Driver) -> Result<Vec<Value>> {
    let item = |space: &Space| {
        Ok(json!({
            "id": space.id.to_string(), "kind": "space", "name": label(&driver.store, space)?,
            "members": driver.store.holdings(space.id)?.members, "latest": driver.store.member_texts(space.id, 3)?,
        }))
    };
    driver.store.spaces(Some(Standing::Suggested), u32::MAX)?.iter().map(item).collect()
}
