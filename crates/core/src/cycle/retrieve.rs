//! The Retrieve process: recognizes a request's spaces, and offers what they hold.

use super::features::rounded;
use super::{Fault, Features, Reading, Recalled, Recognition, Step, Subject, Thought, Turn, Write};
use crate::RequestId;
use crate::contexts::Mode;
use crate::spaces::{EDGE_MIN, MEMBERSHIP_MIN};

const SPACES_MAX: usize = 3;
/// Something less like the request than this would only mislead the model.
pub const SIMILARITY_MIN: f64 = 0.4;
/// A method is offered for a call if an example of it is this like the request, and nearly as like as any.
const CALL_SIMILARITY_MIN: f64 = 0.3;
const CALL_SIMILARITY_SPREAD: f64 = 0.25;

impl Turn<'_, '_> {
    pub(super) fn retrieve(&mut self, id: RequestId) -> Result<Vec<Thought>, Fault> {
        let Some(pending) = self.state.pending.get(&id).filter(|pending| !pending.awaits_head) else {
            return Ok(Vec::new());
        };
        let Some(Reading { context, input }) = pending.request.guided_by else { return Ok(Vec::new()) };
        let (permits, mode) = (pending.request.permits, pending.request.mode);
        let nearby = self.inputs.look(|tables| tables.nearby(context, input))?;
        let mut spaces: Vec<_> =
            nearby.iter().map(|near| (near, rounded(near.region.membership(near.distance, self.now)))).collect();
        spaces.retain(|(_, membership)| *membership >= EDGE_MIN);
        spaces.sort_by(|a, b| b.1.total_cmp(&a.1));
        spaces.truncate(SPACES_MAX);

        let home = spaces.first().filter(|(_, membership)| *membership >= MEMBERSHIP_MIN).map(|(near, _)| near.space);
        let mut result = if spaces.is_empty() { Recognition::Novel } else { Recognition::Familiar };
        let mut thoughts = Vec::new();
        for (near, membership) in &spaces {
            let held = self.inputs.look(|tables| tables.recall(near.space, input))?;
            for (at, item) in held.iter().enumerate().filter(|(_, item)| item.similarity >= SIMILARITY_MIN) {
                if home == Some(near.space) && matches!(item.recalled, Recalled::Method { .. }) {
                    result = Recognition::Recognized;
                }
                // Each further item of a kind gets a smaller share, so spaces give in proportion to membership.
                let earlier = held[..at]
                    .iter()
                    .filter(|other| std::mem::discriminant(&other.recalled) == std::mem::discriminant(&item.recalled));
                let features = Features {
                    salience: rounded(membership / (1.0 + 0.1 * earlier.count() as f64)),
                    consequence: 0.2,
                    confidence: rounded(near.region.confidence * item.similarity),
                    context_relevance: rounded(item.similarity),
                    ..Features::default()
                };
                thoughts.push(Thought::new(Subject::Recollection(id, item.recalled.clone()), features));
            }
        }
        self.outcome.steps.push(Step::Recognition {
            result,
            spaces: spaces.iter().map(|(near, membership)| (near.space, *membership)).collect(),
        });
        if permits.model && permits.methods {
            let mut callable = self.inputs.look(|tables| tables.callable(context, input))?;
            callable.retain(|(method, ..)| mode == Mode::Auto || method.is_approved);
            let best = callable.first().map_or(0.0, |(.., similarity)| *similarity);
            let likely = callable
                .into_iter()
                .filter(|(.., similarity)| *similarity >= CALL_SIMILARITY_MIN.max(best - CALL_SIMILARITY_SPREAD));
            self.state.pending.entry(id).and_modify(|pending| {
                pending.callable = likely.map(|(method, example, _)| (method, example)).collect()
            });
        }
        self.outcome.writes.push(Write::Place { context, input, space: home });
        Ok(thoughts)
    }
}
