//! The spans that a text may have, and the chance of each: forward-backward in a semi-Markov CRF.

use super::Span;

/// A tagging's state between two pieces: its last tag, and whether that span has only just ended.
#[derive(Clone, Copy)]
pub struct State {
    /// `None` before the first span.
    pub tag: Option<usize>,
    pub is_adjacent: bool,
}

#[derive(Clone, Copy)]
pub struct Edge {
    pub span: Span,
    /// Its tag's place among the lattice's.
    pub column: usize,
    /// Over leaving its pieces untagged.
    pub score: f32,
}

#[derive(Clone)]
pub struct Lattice {
    pub pieces: usize,
    pub columns: usize,
    /// By their start.
    pub edges: Vec<Edge>,
    /// The odds of each column after each state, and last those of the text's end.
    pub transitions: Vec<f64>,
}

pub struct Marginals {
    /// The logarithm of the sum over all taggings.
    pub total: f64,
    pub edges: Vec<f32>,
    pub transitions: Vec<f32>,
}

/// The weight of each state at one place. They sum to 1, and `scale` is the logarithm of what they stand for.
struct Weights {
    states: Vec<f64>,
    scale: f64,
}

impl State {
    pub fn number(self) -> usize {
        2 * self.tag.map_or(0, |tag| tag + 1) + usize::from(self.is_adjacent)
    }

    pub fn all(tags: usize) -> impl Iterator<Item = Self> {
        (0..=tags).flat_map(|tag| [false, true].map(|is_adjacent| Self { tag: tag.checked_sub(1), is_adjacent }))
    }
}

impl Weights {
    fn new(mut states: Vec<f64>, scale: f64) -> Self {
        let sum = states.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        states.iter_mut().for_each(|weight| *weight /= sum);
        Self { states, scale: scale + libm::log(sum) }
    }
}

impl Edge {
    fn state_after(&self) -> usize {
        State { tag: Some(self.column), is_adjacent: true }.number()
    }
}

impl Lattice {
    pub fn only(&self, keeps: impl Fn(Span) -> bool) -> Self {
        let edges = self.edges.iter().filter(|edge| keeps(edge.span)).copied().collect();
        Self { edges, transitions: self.transitions.clone(), ..*self }
    }

    /// Of each state, for one column.
    fn odds(&self, column: usize) -> impl Iterator<Item = f64> {
        self.transitions.iter().copied().skip(column).step_by(self.columns + 1)
    }

    /// The places where a span starts or ends. Nothing happens between them.
    fn places(&self) -> Vec<usize> {
        let edges = self.edges.iter().flat_map(|edge| [edge.span.start, edge.span.end]).map(usize::from);
        let mut places: Vec<usize> = edges.chain([0, self.pieces]).collect();
        places.sort_unstable();
        places.dedup();
        places
    }

    pub fn marginals(&self) -> Marginals {
        let (places, states) = (self.places(), 2 * (self.columns + 1));
        let place = |piece: u16| places.partition_point(|own| *own < usize::from(piece));
        let ends: Vec<[usize; 2]> = self.edges.iter().map(|edge| [edge.span.start, edge.span.end].map(place)).collect();
        let mut meeting = vec![[Vec::new(), Vec::new()]; places.len()];
        for (edge, [start, end]) in ends.iter().enumerate() {
            meeting[*start][0].push(edge);
            meeting[*end][1].push(edge);
        }
        let score = |edge: usize| f64::from(self.edges[edge].score);

        let first = (0..states).map(|state| f64::from(state == State { tag: None, is_adjacent: true }.number()));
        let mut forward = vec![Weights::new(first.collect(), 0.0)];
        // The weight of starting each column at each place.
        let mut entries = vec![None; places.len() * self.columns];
        for (at, [_, ending]) in meeting.iter().enumerate().skip(1) {
            let reach = |edge: &usize| forward[ends[*edge][0]].scale + score(*edge);
            let (last, mut next) = (&forward[at - 1], vec![0.0; states]);
            let scale = ending.iter().map(reach).fold(last.scale, f64::max);
            let kept = libm::exp(last.scale - scale);
            last.states.iter().enumerate().for_each(|(state, weight)| next[state & !1] += weight * kept);
            for edge in ending {
                let (start, column) = (ends[*edge][0], self.edges[*edge].column);
                let sum = || forward[start].states.iter().zip(self.odds(column)).map(|(a, b)| a * b).sum::<f64>();
                let entering = *entries[start * self.columns + column].get_or_insert_with(sum);
                next[self.edges[*edge].state_after()] += entering * libm::exp(reach(edge) - scale);
            }
            forward.push(Weights::new(next, scale));
        }
        let last = &forward[places.len() - 1];
        let closing: Vec<f64> = last.states.iter().zip(self.odds(self.columns)).map(|(a, b)| a * b).collect();
        let sum: f64 = closing.iter().sum();
        let (mut edges, mut transitions) = (vec![0.0; ends.len()], vec![0.0; self.transitions.len()]);
        let (total, width) = (last.scale + libm::log(sum), self.columns + 1);
        closing.iter().enumerate().for_each(|(state, own)| transitions[state * width + width - 1] = (own / sum) as f32);

        // From the end, so the weights at a place are `backward[places.len() - 1 - place]`.
        let mut backward = vec![Weights::new(self.odds(self.columns).collect(), 0.0)];
        for (at, [starting, _]) in meeting.iter().enumerate().rev().skip(1) {
            let after = |edge: usize| &backward[places.len() - 1 - ends[edge][1]];
            let later = &backward[backward.len() - 1];
            let scale = starting.iter().map(|edge| after(*edge).scale + score(*edge)).fold(later.scale, f64::max);
            let kept = libm::exp(later.scale - scale);
            let mut next: Vec<f64> = (0..states).map(|state| later.states[state & !1] * kept).collect();
            let to_chance = libm::exp((forward[at].scale + scale - total).min(700.0));
            let mut of_columns = vec![0.0; self.columns];
            for edge in starting {
                let (own, column) = (after(*edge), self.edges[*edge].column);
                let weight = own.states[self.edges[*edge].state_after()] * libm::exp(own.scale + score(*edge) - scale);
                edges[*edge] = (entries[at * self.columns + column].unwrap_or(0.0) * weight * to_chance) as f32;
                of_columns[column] += weight;
            }
            for (column, weight) in of_columns.into_iter().enumerate().filter(|(_, weight)| *weight > 0.0) {
                for (state, odds) in self.odds(column).enumerate() {
                    next[state] += odds * weight;
                    transitions[state * width + column] +=
                        (forward[at].states[state] * odds * weight * to_chance) as f32;
                }
            }
            backward.push(Weights::new(next, scale));
        }
        Marginals { total, edges, transitions }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    /// The weight of one set of edges, or 0 if they overlap.
    fn weight(lattice: &Lattice, set: usize) -> f64 {
        let (mut weight, mut tag, mut end) = (1.0, None, 0);
        let odds = |tag, is_adjacent, column| lattice.odds(column).nth(State { tag, is_adjacent }.number()).unwrap();
        for (_, edge) in lattice.edges.iter().enumerate().filter(|(at, _)| set >> at & 1 == 1) {
            weight *= f64::from(edge.span.start >= end) * odds(tag, edge.span.start == end, edge.column);
            (weight, tag, end) = (weight * f64::from(edge.score).exp(), Some(edge.column), edge.span.end);
        }
        weight * odds(tag, usize::from(end) == lattice.pieces, lattice.columns)
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(3), cases: 64, ..Default::default() })]
        #[test]
        fn the_chances_are_those_of_counting_every_tagging(
            mut drawn in prop::collection::vec((0..6u16, 1..4u16, 0..2usize, -30.0..30.0f32), 0..8),
            transitions in prop::collection::vec(0.1..4.0f64, 18),
        ) {
            drawn.sort_by_key(|(start, ..)| *start);
            let edge = |(start, length, column, score)| Edge { span: Span { start, end: start + length, tag: 0 }, column, score };
            let lattice = Lattice { pieces: 8, columns: 2, edges: drawn.into_iter().map(edge).collect(), transitions };
            let (found, sets) = (lattice.marginals(), 0..1usize << lattice.edges.len());
            let total: f64 = sets.clone().map(|set| weight(&lattice, set)).sum();
            prop_assert!((found.total - total.ln()).abs() < 1e-6);
            for (at, chance) in found.edges.iter().enumerate() {
                let with: f64 = sets.clone().filter(|set| set >> at & 1 == 1).map(|set| weight(&lattice, set)).sum();
                prop_assert!((f64::from(*chance) - with / total).abs() < 1e-4);
            }
        }
    }
}
