//! Trains the tagger by AdaGrad on the likelihood of the right spans.

use super::lattice::State;
use super::model::{Lexicon, Model, Role, Scored, WHOLE, length_place};
use super::{Question, Reach, Span, Tagger};
use crate::chances::probabilities;
use habitus_method::folds::{mixed, shuffled};
use habitus_method::pause;
use std::collections::BTreeSet;

/// For the features, for the vectors, and for whole spans and transitions.
const RATE: f32 = 0.05;
const DENSE_RATE: f32 = 1.2;
const WHOLE_RATE: f32 = 0.3;
const FIRST_SQUARES: f32 = 1.0;
/// The share of the features, and of a vector's numbers, that each lesson goes without.
const DROPOUT: f32 = 0.45;
const DENSE_DROPOUT: f32 = 0.2;
/// A lesson that was off by less than this comes again only with this chance.
const EASY: f32 = 0.01;
const EASY_VISITS: f32 = 0.3;
/// A smaller slope changes nothing.
const SLOPE_MIN: f32 = 0.002;
/// A smaller weight of a feature is not stored.
const WEIGHT_MIN: f32 = 0.01;
/// Fewer epochs are run over more pieces, within these bounds.
const EPOCHS: std::ops::RangeInclusive<usize> = 3..=12;
const PIECE_VISITS: usize = 600_000;

pub struct Lesson<'a> {
    pub question: Question<'a>,
    /// For each value, the spans that say it. Which of them is meant is not known.
    pub mentions: &'a [Vec<Span>],
}

struct Draws(u64);

/// The weights in training, each with the sum of its squared slopes.
struct Trainer {
    model: Model,
    rows: Vec<f32>,
    row_squares: Vec<f32>,
    dense_squares: Vec<[f32; 2]>,
    whole_squares: Vec<[f32; WHOLE]>,
    transition_squares: Vec<f32>,
    draws: Draws,
}

/// How the likelihood of one lesson changes with each score.
struct Slopes {
    pieces: Vec<f32>,
    wholes: Vec<(usize, usize, f32)>,
    transitions: Vec<f32>,
    /// The chance that the tagging was not the right one.
    doubt: f32,
}

impl Draws {
    fn next(&mut self) -> f32 {
        self.0 += 1;
        (mixed(self.0) >> 40) as f32 / (1 << 24) as f32
    }
}

fn step(weight: &mut f32, squares: &mut f32, slope: f32, rate: f32) {
    *squares += slope * slope;
    *weight += rate * slope / squares.sqrt();
}

/// One span for each value, drawn by its score. `None` if two values can only stand in one place.
fn draw_tagging(scored: &Scored, mentions: &[Vec<Span>], draws: &mut Draws) -> Option<Vec<Span>> {
    let (mut mentions, mut chosen) = (Vec::from_iter(mentions), Vec::<Span>::new());
    mentions.sort_by_key(|spans| spans.len());
    for spans in mentions {
        let free: Vec<Span> =
            spans.iter().copied().filter(|own| !chosen.iter().any(|other| other.overlaps(*own))).collect();
        let (chances, mut left) =
            (probabilities(&free.iter().map(|own| scored.score(*own)).collect::<Vec<_>>()), draws.next());
        let drawn = chances.iter().position(|chance| {
            left -= chance;
            left < 0.0
        });
        chosen.push(*free.get(drawn.unwrap_or(0))?);
    }
    chosen.sort_unstable();
    Some(chosen)
}

fn slopes(model: &Model, scored: &Scored, lesson: &Lesson, right: &[Span]) -> Slopes {
    // Another place that says the same value is neither right nor wrong.
    let open: BTreeSet<Span> = lesson.mentions.iter().flatten().copied().filter(|own| !right.contains(own)).collect();
    let mut lattice = scored.lattice(right);
    lattice.edges.retain(|edge| !open.contains(&edge.span));
    let (marginals, columns) = (lattice.marginals(), model.columns());
    let mut slopes = Slopes {
        pieces: vec![0.0; lattice.pieces * columns],
        wholes: Vec::new(),
        transitions: marginals.transitions.iter().map(|chance| -chance).collect(),
        doubt: 0.0,
    };
    let (mut tag, mut end) = (None, 0);
    for (edge, chance) in lattice.edges.iter().zip(marginals.edges) {
        let (span, is_right) = (edge.span, right.contains(&edge.span));
        if is_right {
            let state = State { tag, is_adjacent: span.start == end }.number();
            slopes.transitions[state * (lattice.columns + 1) + edge.column] += 1.0;
            (tag, end) = (Some(edge.column), span.end);
        }
        let slope = f32::from(is_right) - chance;
        if slope.abs() < SLOPE_MIN / 20.0 {
            continue;
        }
        slopes.doubt += slope.abs();
        slopes.pieces[span.pieces().start * columns + Role::First.column(span.tag)] += slope;
        slopes.pieces[(span.pieces().end - 1) * columns + Role::Last.column(span.tag)] += slope;
        for piece in span.pieces() {
            slopes.pieces[piece * columns + Role::Inside.column(span.tag)] += slope;
            slopes.pieces[piece * columns] -= slope;
        }
        let whole = model.whole(lesson.question.class, span.tag);
        slopes
            .wholes
            .extend(scored.known_place(span).into_iter().chain([length_place(span)]).map(|at| (whole, at, slope)));
    }
    let state = State { tag, is_adjacent: usize::from(end) == lattice.pieces }.number();
    slopes.transitions[state * (lattice.columns + 1) + lattice.columns] += 1.0;
    slopes
}

impl Trainer {
    fn new(lessons: &[Lesson], reaches: &[Reach], classes: usize, features: usize) -> Self {
        let sequences = || lessons.iter().map(|lesson| lesson.question.sequence).take(500);
        let width = sequences().find(|own| !own.words.is_empty()).map_or(0, |own| own.vectors.len() / own.words.len());
        let vectors = || sequences().flat_map(|own| own.vectors.chunks(width.max(1)));
        let count = vectors().count().max(1) as f32;
        let mean: Vec<f32> =
            (0..width).map(|at| vectors().map(|own| f32::from(own[at])).sum::<f32>() / count).collect();
        let spread: f32 =
            vectors().flat_map(|own| own.iter().zip(&mean)).map(|(a, b)| (f32::from(*a) - b).powi(2)).sum();
        let (tags, columns) = (reaches.len(), 1 + Role::ALL.len() * reaches.len());
        let transitions = State::all(tags).count() * (tags + 1);
        Self {
            model: Model {
                reaches: reaches.to_vec(),
                scale: (count / spread.max(1.0)).sqrt(),
                mean,
                dense: vec![[vec![0.0; width], vec![0.0; width]]; columns],
                wholes: vec![[0.0; WHOLE]; classes * tags],
                transitions: vec![0.0; transitions],
            },
            rows: vec![0.0; features * columns],
            row_squares: vec![FIRST_SQUARES; features * columns],
            dense_squares: vec![[FIRST_SQUARES; 2]; columns],
            whole_squares: vec![[FIRST_SQUARES; WHOLE]; classes * tags],
            transition_squares: vec![FIRST_SQUARES; transitions],
            draws: Draws(0),
        }
    }

    /// Returns how far off it was.
    fn learn(&mut self, lesson: &Lesson, known: &[(Span, usize)]) -> f32 {
        let (question, columns, width) = (lesson.question, self.model.columns(), self.model.mean.len());
        // Leaving out some of the evidence keeps any one feature from deciding.
        let mut vectors = self.model.centred(question.sequence);
        vectors
            .iter_mut()
            .for_each(|own| *own *= f32::from(self.draws.next() >= DENSE_DROPOUT) / (1.0 - DENSE_DROPOUT));
        let (seed, gain) = (mixed(self.draws.0), 1.0 / (1.0 - DROPOUT));
        let is_kept = |feature: u32| (mixed(seed ^ u64::from(feature)) >> 40) as f32 >= DROPOUT * (1 << 24) as f32;
        let add_row = |feature: u32, scores: &mut [f32]| {
            let row = &self.rows[feature as usize * columns..][..if is_kept(feature) { columns } else { 0 }];
            scores.iter_mut().zip(row).for_each(|(score, weight)| *score += gain * weight);
        };
        let scored = self.model.scored(question, &vectors, known, add_row);
        self.draws.next();
        let Some(right) = draw_tagging(&scored, lesson.mentions, &mut self.draws) else { return 1.0 };
        let slopes = slopes(&self.model, &scored, lesson, &right);

        for (piece, own) in slopes.pieces.chunks(columns).enumerate() {
            let steep: Vec<(usize, f32)> =
                own.iter().copied().enumerate().filter(|(_, own)| own.abs() >= SLOPE_MIN).collect();
            for feature in question.sequence.features(piece).iter().filter(|own| !steep.is_empty() && is_kept(**own)) {
                for (column, slope) in &steep {
                    let at = *feature as usize * columns + column;
                    step(&mut self.rows[at], &mut self.row_squares[at], *slope, RATE);
                }
            }
            for (column, slope) in steep.into_iter().filter(|_| width > 0) {
                let role = Role::ALL[column.checked_sub(1).map_or(Role::Inside as usize, |own| own % Role::ALL.len())];
                for (side, other) in
                    [Some(piece), role.neighbour(piece, question.sequence.words.len())].into_iter().enumerate()
                {
                    let Some(other) = other else { continue };
                    let mut change = 0.0;
                    step(&mut change, &mut self.dense_squares[column][side], slope, DENSE_RATE);
                    let weights = self.model.dense[column][side].iter_mut();
                    weights
                        .zip(&vectors[other * width..][..width])
                        .for_each(|(weight, value)| *weight += change * value);
                }
            }
        }
        for (whole, at, slope) in slopes.wholes {
            step(&mut self.model.wholes[whole][at], &mut self.whole_squares[whole][at], slope, WHOLE_RATE);
        }
        for (at, slope) in self.model.transition_places(question.tags).into_iter().zip(slopes.transitions) {
            step(&mut self.model.transitions[at], &mut self.transition_squares[at], slope, WHOLE_RATE);
        }
        slopes.doubt
    }
}

impl Tagger {
    /// `features` is the size of the vocabulary that the lessons were read with.
    pub fn train(lessons: &[Lesson], reaches: &[Reach], classes: usize, features: usize) -> Self {
        let (mut trainer, mut lexicon) = (Trainer::new(lessons, reaches, classes, features), Lexicon::default());
        let own =
            |lesson: &Lesson| lesson.mentions.iter().filter_map(|spans| spans.first().copied()).collect::<Vec<_>>();
        for lesson in lessons {
            own(lesson).into_iter().for_each(|span| lexicon.add(lesson.question.sequence, span));
        }
        let known: Vec<_> =
            lessons.iter().map(|lesson| lexicon.matches(lesson.question.sequence, &own(lesson))).collect();
        let pieces: usize = lessons.iter().map(|lesson| lesson.question.sequence.words.len()).sum();
        let mut doubts = vec![1.0; lessons.len()];
        for epoch in 0..(PIECE_VISITS / pieces.max(1)).clamp(*EPOCHS.start(), *EPOCHS.end()) {
            for at in shuffled(lessons.len(), epoch) {
                pause::point();
                if doubts[at] > EASY || trainer.draws.next() < EASY_VISITS {
                    doubts[at] = trainer.learn(&lessons[at], &known[at]);
                }
            }
        }
        let kept = |row: &[f32]| (0..).zip(row.iter().copied()).filter(|(_, own)| own.abs() >= WEIGHT_MIN).collect();
        Self { rows: trainer.rows.chunks(trainer.model.columns()).map(kept).collect(), model: trainer.model, lexicon }
    }
}
