//! Spaces and their edges.

use super::schema;
use crate::services::Services;
use anyhow::Result;
use habitus_cognition::spaces::graph::{self, EdgeAuthor, EdgeKind};
use habitus_cognition::spaces::{Plasticity, SpaceStanding, flattened};
use habitus_method::SpaceId;
use schemars::JsonSchema;
use serde::Serialize;

const SHOWN: u32 = 8;

#[derive(Serialize, JsonSchema)]
pub struct Space {
    id: String,
    name: String,
    #[schemars(with = "String", extend("enum" = ["explicit", "emergent", "archived"]))]
    kind: SpaceStanding,
    suggested: bool,
    context: String,
    members: usize,
    examples: usize,
    mistakes: usize,
    methods: Vec<String>,
    scope: f64,
    confidence: f64,
    temperature: f64,
    #[schemars(with = "schema::Plasticity")]
    plasticity: Plasticity,
}

#[derive(Serialize, JsonSchema)]
struct Edge {
    from: String,
    to: String,
    #[schemars(with = "schema::EdgeKind")]
    kind: EdgeKind,
    weight: f64,
    #[schemars(with = "schema::EdgeAuthor")]
    by: EdgeAuthor,
    /// In a space's details, the name of the space at the other end.
    #[serde(skip_serializing_if = "Option::is_none")]
    other_name: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct SpaceDetails {
    #[serde(flatten)]
    summary: Space,
    latest: Vec<String>,
    latest_mistakes: Vec<Mistake>,
    edges: Vec<Edge>,
    /// After a change, whether an archived space has come back in it.
    #[serde(skip_serializing_if = "Option::is_none")]
    returned: Option<bool>,
    /// For a space of the owner's, an archived one like it, which may be restored or merged into it.
    #[serde(skip_serializing_if = "Option::is_none")]
    like_archived: Option<Space>,
    /// The id of the space that `unmerge` would bring back.
    #[serde(skip_serializing_if = "Option::is_none")]
    last_merged: Option<String>,
}

#[derive(Serialize, JsonSchema)]
struct Mistake {
    input: String,
    output: String,
}

#[derive(Serialize, JsonSchema)]
pub struct SpaceMap {
    spaces: Vec<PlacedSpace>,
    edges: Vec<Edge>,
    total: usize,
}

#[derive(Serialize, JsonSchema)]
struct PlacedSpace {
    #[serde(flatten)]
    space: Space,
    x: f64,
    y: f64,
}

#[derive(Serialize, JsonSchema)]
pub struct SuggestedSpace {
    pub id: String,
    #[schemars(extend("const" = "space"))]
    kind: &'static str,
    pub name: String,
    context: String,
    pub members: usize,
    latest: Vec<String>,
}

fn rounded(value: f64) -> f64 {
    (value * 1e3).round() / 1e3
}

pub fn summary(services: &Services, space: &habitus_store::Space) -> Result<Space> {
    let (store, now, region) = (&services.store, services.clock.now(), space.region);
    let held = store.spaces().holdings(space.id)?;
    let kind = if space.standing.is_owners() { space.standing } else { SpaceStanding::Emergent };
    Ok(Space {
        id: space.id.to_string(),
        name: store.spaces().label(space)?,
        kind,
        suggested: space.standing == SpaceStanding::Suggested,
        context: space.context.to_string(),
        members: held.members,
        examples: held.examples,
        mistakes: held.mistakes,
        methods: held.methods.iter().map(ToString::to_string).collect(),
        scope: rounded(region.scope),
        confidence: rounded(region.reliability(now)),
        temperature: rounded(region.temperature(now)),
        plasticity: Plasticity::of(held.members),
    })
}

fn edge(&graph::Edge { from, to, kind, weight, by }: &graph::Edge) -> Edge {
    Edge { from: from.to_string(), to: to.to_string(), kind, weight, by, other_name: None }
}

pub fn details(services: &Services, id: SpaceId) -> Result<SpaceDetails> {
    let store = &services.store;
    let with_name = |own: &graph::Edge| {
        let other = store.spaces().space(if own.from == id { own.to } else { own.from })?;
        Ok(Edge { other_name: Some(store.spaces().label(&other)?), ..edge(own) })
    };
    let mistake =
        |id| store.examples().example(id).map(|example| Mistake { input: example.input, output: example.output });
    let (space, owned) = (store.spaces().space(id)?, store.owned_spaces());
    let like = if space.standing == SpaceStanding::Explicit { owned.archived_like(&space)? } else { None };
    Ok(SpaceDetails {
        like_archived: like.map(|like| summary(services, &like)).transpose()?,
        last_merged: owned.merges().last_merged(id)?.map(|id| id.to_string()),
        summary: summary(services, &space)?,
        latest: store.spaces().member_texts(id, SHOWN)?,
        latest_mistakes: store.spaces().mistakes_in(id, SHOWN)?.into_iter().map(mistake).collect::<Result<_>>()?,
        edges: store.edges().edges_of(id)?.iter().map(with_name).collect::<Result<_>>()?,
        returned: None,
    })
}

/// What is left after a change, and whether an archived space has returned in it.
pub fn changed(services: &Services, (id, has_returned): (SpaceId, bool)) -> Result<SpaceDetails> {
    Ok(SpaceDetails { returned: Some(has_returned), ..details(services, id)? })
}

/// Each with a place on a map, where like spaces lie near each other, and the edges among them.
pub fn map(services: &Services, spaces: &[habitus_store::Space]) -> Result<SpaceMap> {
    let places = flattened(spaces.iter().map(|space| space.centroid.direction()).collect());
    let (mut nodes, mut edges) = (Vec::new(), Vec::new());
    for (space, [x, y]) in spaces.iter().zip(places) {
        nodes.push(PlacedSpace { space: summary(services, space)?, x: rounded(x), y: rounded(y) });
        let is_drawn = |own: &&graph::Edge| own.from == space.id && spaces.iter().any(|other| other.id == own.to);
        edges.extend(services.store.edges().edges_of(space.id)?.iter().filter(is_drawn).map(edge));
    }
    Ok(SpaceMap { spaces: nodes, edges, total: services.store.spaces().space_count()? })
}

/// As items of the inbox.
pub fn suggestions(services: &Services) -> Result<Vec<SuggestedSpace>> {
    let spaces = services.store.spaces();
    let item = |space: &habitus_store::Space| {
        Ok(SuggestedSpace {
            id: space.id.to_string(),
            kind: "space",
            name: spaces.label(space)?,
            context: space.context.to_string(),
            members: spaces.holdings(space.id)?.members,
            latest: spaces.member_texts(space.id, 3)?,
        })
    };
    spaces.spaces(Some(SpaceStanding::Suggested), u32::MAX)?.iter().map(item).collect()
}
