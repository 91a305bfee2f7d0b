//! The tagger's weights, apart from those of its features, and how they score a text's spans.

use super::lattice::{Edge, Lattice, State};
use super::{Question, Reach, Sequence, Span, joined};
use habitus_method::stats::dot;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A span with a lower score has no chance worth computing.
const HOPELESS: f32 = -12.0;
/// Longer values are not remembered.
const PHRASE_PIECES_MAX: usize = 10;
/// The weights that a tag has for a span as a whole: by its length, and by how well its words are known.
pub const LENGTHS: usize = 8;
pub const WHOLE: usize = LENGTHS + 4;

/// What a piece is to a span. Column 0 is for a piece in none, and each tag then has a column for each role.
#[derive(Clone, Copy)]
pub enum Role {
    First,
    Inside,
    Last,
}

#[derive(Serialize, Deserialize)]
pub struct Model {
    pub reaches: Vec<Reach>,
    /// The vectors' common part, and what scales the rest to a length of about 1.
    pub mean: Vec<f32>,
    pub scale: f32,
    /// For each column: the weights of a piece's own vector, and those of the vector just outside the span.
    pub dense: Vec<[Vec<f32>; 2]>,
    /// For each class, and within it for each tag.
    pub wholes: Vec<[f32; WHOLE]>,
    /// For each state, those of each tag and of the end.
    pub transitions: Vec<f32>,
}

/// How often each phrase has had each tag.
#[derive(Default, Serialize, Deserialize)]
pub struct Lexicon(BTreeMap<u64, Vec<(u16, u16)>>);

/// A text with the score of each piece in each column.
pub struct Scored<'a> {
    model: &'a Model,
    question: Question<'a>,
    known: &'a [(Span, usize)],
    scores: Vec<f32>,
}

impl Role {
    pub const ALL: [Self; 3] = [Self::First, Self::Inside, Self::Last];

    pub fn column(self, tag: u16) -> usize {
        1 + 3 * usize::from(tag) + self as usize
    }

    /// The piece just outside the span.
    pub fn neighbour(self, piece: usize, pieces: usize) -> Option<usize> {
        match self {
            Self::First => piece.checked_sub(1),
            Self::Inside => None,
            Self::Last => Some(piece + 1).filter(|next| *next < pieces),
        }
    }
}

impl Lexicon {
    pub fn phrase(sequence: &Sequence, span: Span) -> u64 {
        sequence.words[span.pieces()].iter().fold(0, |all, word| joined(&[all, *word]))
    }

    pub fn add(&mut self, sequence: &Sequence, span: Span) {
        if span.pieces().len() <= PHRASE_PIECES_MAX {
            let tags = self.0.entry(Self::phrase(sequence, span)).or_default();
            match tags.iter_mut().find(|(tag, _)| *tag == span.tag) {
                Some((_, count)) => *count = count.saturating_add(1),
                None => tags.push((span.tag, 1)),
            }
        }
    }

    /// A digest of a name or of a number could be guessed.
    pub fn drop_rare_phrases(&mut self) {
        let uses = |tags: &[(u16, u16)]| tags.iter().map(|(_, count)| usize::from(*count)).sum::<usize>();
        self.0.retain(|_, tags| uses(tags) >= habitus_method::PEOPLE_MIN);
    }

    /// The known spans in order, each with its weight's place. A text's `own` spans must not speak for themselves.
    pub fn matches(&self, sequence: &Sequence, own: &[Span]) -> Vec<(Span, usize)> {
        let own: Vec<(u64, u16)> = own.iter().map(|span| (Self::phrase(sequence, *span), span.tag)).collect();
        let mut found = Vec::new();
        for start in 0..sequence.words.len() {
            let mut phrase = 0;
            for (end, word) in (start + 1..).zip(&sequence.words[start..]).take(PHRASE_PIECES_MAX) {
                phrase = joined(&[phrase, *word]);
                for (tag, count) in self.0.get(&phrase).into_iter().flatten() {
                    let others = usize::from(*count) - own.iter().filter(|own| **own == (phrase, *tag)).count();
                    let place = LENGTHS + 2 * usize::from(end > start + 1) + usize::from(others > 2);
                    found.extend(
                        (others > 0).then_some((Span { start: start as u16, end: end as u16, tag: *tag }, place)),
                    );
                }
            }
        }
        found.sort_unstable();
        found
    }
}

impl Model {
    pub fn columns(&self) -> usize {
        1 + Role::ALL.len() * self.reaches.len()
    }

    pub fn centred(&self, sequence: &Sequence) -> Vec<f32> {
        let values = sequence.vectors.iter().zip(self.mean.iter().cycle());
        values.map(|(value, mean)| (f32::from(*value) - mean) * self.scale).collect()
    }

    pub fn whole(&self, class: usize, tag: u16) -> usize {
        class * self.reaches.len() + usize::from(tag)
    }

    /// The place of each of a lattice's transitions among the model's.
    pub fn transition_places(&self, tags: &[u16]) -> Vec<usize> {
        let (all, tag) = (self.reaches.len(), |column: usize| usize::from(tags[column]));
        let from = |state: State| {
            let row = State { tag: state.tag.map(tag), ..state }.number() * (all + 1);
            (0..tags.len()).map(tag).chain([all]).map(move |next| row + next)
        };
        State::all(tags.len()).flat_map(from).collect()
    }

    /// `add_row` adds a feature's weights to a piece's scores.
    pub fn scored<'a>(
        &'a self,
        question: Question<'a>,
        vectors: &[f32],
        known: &'a [(Span, usize)],
        mut add_row: impl FnMut(u32, &mut [f32]),
    ) -> Scored<'a> {
        let (pieces, width) = (question.sequence.words.len(), self.mean.len());
        let mut scores = vec![0.0; pieces * self.columns()];
        let vector = |piece: usize| &vectors[piece * width..][..width];
        for (piece, own) in scores.chunks_mut(self.columns()).enumerate() {
            question.sequence.features(piece).iter().for_each(|feature| add_row(*feature, own));
            if vectors.is_empty() {
                continue;
            }
            own[0] += dot(&self.dense[0][0], vector(piece)) as f32;
            for (tag, role) in question.tags.iter().flat_map(|tag| Role::ALL.map(|role| (*tag, role))) {
                let [inner, outer] = &self.dense[role.column(tag)];
                let beside = role.neighbour(piece, pieces).map_or(0.0, |other| dot(outer, vector(other)));
                own[role.column(tag)] += (dot(inner, vector(piece)) + beside) as f32;
            }
        }
        Scored { model: self, question, known, scores }
    }
}

/// The sum before each value, and last the sum of all.
fn running_sums(values: impl Iterator<Item = f32>) -> Vec<f32> {
    let mut sums = vec![0.0];
    values.enumerate().for_each(|(at, value)| sums.push(sums[at] + value));
    sums
}

pub fn length_place(span: Span) -> usize {
    match span.pieces().len() {
        length @ ..=5 => length - 1,
        6..=8 => 5,
        9..=15 => 6,
        _ => LENGTHS - 1,
    }
}

impl Scored<'_> {
    fn at(&self, piece: usize, role: Role, tag: u16) -> f32 {
        self.scores[piece * self.model.columns() + role.column(tag)]
    }

    fn gain(&self, piece: usize, tag: u16) -> f32 {
        self.at(piece, Role::Inside, tag) - self.scores[piece * self.model.columns()]
    }

    pub fn known_place(&self, span: Span) -> Option<usize> {
        self.known.binary_search_by_key(&span, |(own, _)| *own).ok().map(|at| self.known[at].1)
    }

    /// `inside` is the sum of its pieces' gains.
    fn with_ends(&self, span: Span, inside: f32) -> f32 {
        let whole = &self.model.wholes[self.model.whole(self.question.class, span.tag)];
        let ends =
            self.at(span.start.into(), Role::First, span.tag) + self.at(span.pieces().end - 1, Role::Last, span.tag);
        inside + ends + whole[length_place(span)]
    }

    fn bonus(&self, span: Span) -> f32 {
        self.known_place(span).map_or(0.0, |at| self.model.wholes[self.model.whole(self.question.class, span.tag)][at])
    }

    pub fn score(&self, span: Span) -> f32 {
        self.with_ends(span, span.pieces().map(|piece| self.gain(piece, span.tag)).sum()) + self.bonus(span)
    }

    /// It has the `wanted` spans, whatever their scores, and no others that stand no chance against those.
    pub fn lattice(&self, wanted: &[Span]) -> Lattice {
        let Question { sequence, tags, listed, .. } = self.question;
        let (pieces, mut edges) = (sequence.words.len(), Vec::new());
        let mut claims = vec![0.0; pieces];
        for span in wanted {
            claims[span.pieces()].fill(self.score(*span).max(0.0) / span.pieces().len() as f32);
        }
        let claims = running_sums(claims.into_iter());
        for (column, &tag) in tags.iter().enumerate() {
            let gains = running_sums((0..pieces).map(|piece| self.gain(piece, tag)));
            let mut offer = |start: usize, end: usize| {
                let span = Span { start: start as u16, end: end as u16, tag };
                let score = self.with_ends(span, gains[end] - gains[start]);
                if score > HOPELESS + claims[end] - claims[start] && !wanted.contains(&span) {
                    edges.push(Edge { span, column, score: score + self.bonus(span) });
                }
            };
            listed.iter().filter(|own| own.tag == tag).for_each(|own| offer(own.start.into(), own.end.into()));
            if let Reach::Any { longest, takes_the_rest } = self.model.reaches[usize::from(tag)] {
                for (start, line_end) in sequence.line_ends.iter().copied().map(usize::from).enumerate() {
                    let rest = Some(line_end).filter(|end| takes_the_rest && *end > start + longest);
                    (start + 1..=pieces.min(start + longest)).chain(rest).for_each(|end| offer(start, end));
                }
            }
            let own = wanted.iter().filter(|span| span.tag == tag);
            edges.extend(own.map(|span| Edge { span: *span, column, score: self.score(*span) }));
        }
        edges.sort_unstable_by_key(|edge| edge.span);
        let odds = |place: usize| libm::exp(self.model.transitions[place].into());
        let transitions = self.model.transition_places(tags).into_iter().map(odds).collect();
        Lattice { pieces, columns: tags.len(), edges, transitions }
    }
}
