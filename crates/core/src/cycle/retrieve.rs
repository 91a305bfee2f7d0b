//! The Retrieve process: recognizes a request's spaces, spreads to their neighbours, and offers what they hold.

use super::{Fault, Features, Nearby, Reading, Recalled, Recognition, Standpoint, Step, Subject, Thought, Turn, Write};
use habitus_cognition::spaces::graph::{Active, EdgeAuthor, spread};
use habitus_cognition::spaces::{EDGE_MIN, MEMBERSHIP_MIN, RIVAL_MARGIN};
use habitus_method::contexts::Mode;
use habitus_method::stats::{SIMILARITY_MIN, rounded};
use habitus_method::{RequestId, SpaceId};

const SPACES_MAX: usize = 3;
/// A method is offered for a call if an example of it is this like the request, and nearly as like as any.
const CALL_SIMILARITY_MIN: f64 = 0.3;
const CALL_SIMILARITY_SPREAD: f64 = 0.25;

/// The spaces that a request is in or on the edge of, with its membership. The nearest that holds it comes first.
pub fn recognize(nearby: &[Nearby], now: i64) -> Vec<(&Nearby, f64)> {
    let mut spaces: Vec<_> =
        nearby.iter().map(|near| (near, rounded(near.region.membership(near.distance, now)))).collect();
    spaces.retain(|(_, membership)| *membership >= EDGE_MIN);
    spaces.sort_by_key(|(_, membership)| *membership < MEMBERSHIP_MIN);
    let furthest = spaces.first().map_or(0.0, |(near, _)| near.distance + RIVAL_MARGIN);
    spaces.retain(|(near, _)| near.distance <= furthest);
    spaces.truncate(SPACES_MAX);
    spaces
}

fn offers<'a>(held: &'a [Standpoint], from: &Active) -> Vec<(&'a Recalled, Features)> {
    let offer = |(at, item): (usize, &'a Standpoint)| {
        // Each further item of a kind gets a smaller share, so spaces give in proportion to their activation.
        let kind = std::mem::discriminant(&item.recalled);
        let earlier = held[..at].iter().filter(|other| std::mem::discriminant(&other.recalled) == kind).count();
        // The owner's word makes a space's best example relevant, however unlike the request it is.
        let is_vouched = at == 0 && from.vouched > 0.0 && matches!(item.recalled, Recalled::Example { .. });
        let relevance = if is_vouched { item.similarity.max(from.vouched / 0.9) } else { item.similarity };
        let features = Features {
            salience: rounded(from.activation / (1.0 + 0.1 * earlier as f64)),
            consequence: 0.2,
            confidence: rounded(relevance),
            context_relevance: rounded(relevance),
            ..Features::default()
        };
        (relevance >= SIMILARITY_MIN).then_some((&item.recalled, features))
    };
    held.iter().enumerate().filter_map(offer).collect()
}

fn activate(turn: &mut Turn, direct: &[(SpaceId, f64)]) -> Result<Vec<Active>, Fault> {
    let mut follows_all = None;
    let (active, followed) = spread(direct, |space| {
        let mut edges = turn.inputs.look(|tables| tables.edges(space))?;
        if follows_all.is_none() && !edges.is_empty() {
            follows_all = Some(turn.rules()?.help.graph);
        }
        edges.retain(|edge| edge.by == EdgeAuthor::Owner || follows_all == Some(true));
        Ok(edges)
    })?;
    turn.outcome.steps.extend(followed.into_iter().map(|(edge, activation)| Step::ActivationSpread {
        from: edge.from,
        edge: edge.kind,
        space: edge.to,
        activation: rounded(activation),
    }));
    Ok(active)
}

pub(super) fn retrieve(turn: &mut Turn, id: RequestId) -> Result<Vec<Thought>, Fault> {
    let Some(pending) = turn.pending.get(&id).filter(|pending| !pending.awaits_head) else {
        return Ok(Vec::new());
    };
    let Some(Reading { context, input }) = pending.request.guided_by else { return Ok(Vec::new()) };
    let (permits, mode, reader) = (pending.request.permits, pending.request.mode, pending.request.caller.reader());
    let nearby = turn.inputs.look(|tables| tables.nearby(context, input))?;
    let found = recognize(&nearby, turn.now);
    let home = found.first().filter(|(_, membership)| *membership >= MEMBERSHIP_MIN).map(|(near, _)| **near);
    let spaces: Vec<(SpaceId, f64)> = found.iter().map(|(near, membership)| (near.space, *membership)).collect();

    let mut result = if spaces.is_empty() { Recognition::Novel } else { Recognition::Familiar };
    let (mut thoughts, mut trails, step) = (Vec::new(), Vec::new(), turn.outcome.steps.len());
    for active in activate(turn, &spaces)? {
        let held = turn.inputs.look(|tables| tables.recall(active.space, input, reader))?;
        for (recalled, features) in offers(&held, &active) {
            match recalled {
                Recalled::Method { .. } if home.is_some_and(|home| home.space == active.space) => {
                    result = Recognition::Recognized;
                }
                Recalled::Example { id, .. } if home.is_some() && active.path.len() > 1 => {
                    trails.push((*id, active.path.clone()));
                }
                _ => {}
            }
            thoughts.push(Thought::new(Subject::Recollection(id, recalled.clone()), features));
        }
    }
    turn.outcome.steps.insert(step, Step::Recognition { result, spaces });
    let mut callable = Vec::new();
    if permits.model && permits.methods {
        callable = turn.inputs.look(|tables| tables.callable(context, input, reader))?;
        callable.retain(|(method, ..)| mode == Mode::Auto || method.is_approved);
        let best = callable.first().map_or(0.0, |(.., similarity)| *similarity);
        callable.retain(|(.., similarity)| *similarity >= CALL_SIMILARITY_MIN.max(best - CALL_SIMILARITY_SPREAD));
    }
    let usual = turn.state.self_model.forecast(true);
    if let Some(pending) = turn.pending.get_mut(&id) {
        pending.callable = callable.into_iter().map(|(method, example, _)| (method, example)).collect();
        pending.forecast = home.map(|home| rounded(home.region.expectation(usual, turn.now)));
        pending.trails = trails;
    }
    turn.outcome.writes.push(Write::Place { context, input, space: home.map(|home| home.space) });
    Ok(thoughts)
}
