//! Picks one of a closed set of values: a linear model, helped by the nearest examples of its likeliest classes.

use super::calibration::{Calibration, Evidence};
use super::features::{Features, Packed};
use super::softmax::{FeatureRow, Softmax};
use super::votes::votes;
use crate::chances::probabilities;
use habitus_method::ExampleId;
use habitus_method::folds::{FOLDS, for_each_fold};
use serde::{Deserialize, Serialize};

const SHORTLIST: usize = 6;
const EXEMPLARS_MAX: usize = 300;
const NEIGHBOURS: usize = 3;
/// So many of the nearest examples of each likely class vote.
const VOTERS: usize = 10;
const FREEDOM: f32 = 30.0;
const DOCUMENT_FREEDOM: f32 = 10.0;
/// How much the nearest examples count. The folds choose: they help with intents, and mislead on tone.
const NEIGHBOUR_WEIGHTS: [f32; 3] = [0.0, 4.0, 10.0];
const VOTE_WEIGHTS: [f32; 3] = [0.0, 5.0, 10.0];
const SHARPNESS: [f32; 7] = [0.25, 0.35, 0.5, 0.7, 1.0, 1.4, 2.0];
/// How fast an example's say about its neighbourhood falls with its distance.
const LOCALITY: f32 = 8.0;
/// Calibration knows only requests that are in scope, so it may take no more than the rest off the doubt.
const DOUBT_KEPT: f32 = 0.25;
/// A request must be nearer to its class than this share of held-out examples were to theirs.
const STRANGE_SHARE: f32 = 0.02;
/// Examples that are near copies of each other must not make everything else strange.
const NEAR_ENOUGH: f32 = 0.7;
/// A document's term counts only if a class has it this many standard deviations more often than chance.
const RELEVANCE_DEVIATIONS: f32 = 2.5;

#[derive(Serialize, Deserialize)]
pub struct Exemplar {
    /// `None` for a label's own name, and for a reply that nobody has verified.
    pub example: Option<ExampleId>,
    vector: Packed,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Classifier {
    model: Softmax,
    /// For documents, each term's weight. One sentence may decide, and the rest must not drown it.
    relevance: Vec<f32>,
    exemplars: Vec<Vec<Exemplar>>,
    mix: Mix,
    nearness_min: f32,
    /// For each class, the embeddings of its name and its description.
    names: Vec<Vec<Packed>>,
    calibration: Calibration,
}

/// What the nearest examples add to the linear model's score, and how sharply scores become chances.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Mix {
    closeness: f32,
    vote: f32,
    sharpness: f32,
}

pub struct Lesson<'a> {
    pub features: &'a Features,
    pub class: usize,
    /// `FOLDS` for a label's name or description, which is never held out.
    pub fold: usize,
    pub verified: Option<ExampleId>,
    pub weight: f32,
}

/// One of the likeliest classes.
pub struct Contender {
    class: usize,
    score: f32,
    vote: f32,
    /// The similarity of its nearest examples, the nearest first.
    pub neighbours: Vec<(f32, Option<ExampleId>)>,
    /// How much of the neighbourhood its examples make up, on no fixed scale.
    presence: f32,
    /// The similarity of its name.
    naming: f32,
}

#[derive(Clone, Copy)]
pub struct Pick {
    pub class: usize,
    pub doubt: f32,
    pub is_strange: bool,
}

impl Contender {
    fn nearness(&self) -> f32 {
        self.neighbours.first().map_or(1.0, |(similarity, _)| *similarity)
    }

    fn closeness(&self) -> f32 {
        let sum: f32 = self.neighbours.iter().map(|(similarity, _)| similarity).sum();
        self.nearness() + sum / self.neighbours.len().max(1) as f32
    }
}

impl Mix {
    fn all() -> impl Iterator<Item = Self> {
        let pairs = NEIGHBOUR_WEIGHTS.into_iter().flat_map(|closeness| VOTE_WEIGHTS.map(|vote| (closeness, vote)));
        pairs.flat_map(|(closeness, vote)| SHARPNESS.map(|sharpness| Self { closeness, vote, sharpness }))
    }

    fn chances(self, contenders: &[Contender]) -> Vec<f32> {
        let score =
            |own: &Contender| self.sharpness * (own.score + self.closeness * own.closeness() + self.vote * own.vote);
        probabilities(&contenders.iter().map(score).collect::<Vec<_>>())
    }
}

fn relevance(lessons: &[&Lesson], classes: usize, terms: usize) -> Vec<f32> {
    let (mut counts, mut priors) = (vec![0.0f32; terms * classes], vec![0.0f32; classes]);
    for lesson in lessons {
        priors[lesson.class] += 1.0 / lessons.len() as f32;
        lesson.features.terms.iter().for_each(|(term, _)| counts[*term as usize * classes + lesson.class] += 1.0);
    }
    let of_term = |counts: &[f32]| {
        let all: f32 = counts.iter().sum();
        let of_class = |(count, prior): (&f32, &f32)| {
            let surplus = count - all * prior;
            let is_telling = *count >= 2.0 && surplus > RELEVANCE_DEVIATIONS * (all * prior * (1.0 - prior)).sqrt();
            if is_telling && *prior < 0.999 { surplus / ((all + 3.0) * (1.0 - prior)) } else { 0.0 }
        };
        counts.iter().zip(&priors).map(of_class).fold(0.0, f32::max)
    };
    let mut relevance: Vec<f32> = counts.chunks(classes).map(of_term).collect();
    let squares =
        lessons.iter().flat_map(|lesson| &lesson.features.terms).map(|(term, _)| relevance[*term as usize].powi(2));
    let usual_length = (squares.sum::<f32>() / lessons.len() as f32).sqrt().max(1.0);
    relevance.iter_mut().for_each(|weight| *weight /= usual_length);
    relevance
}

impl Classifier {
    fn terms(&self, features: &Features) -> Vec<(u32, f32)> {
        let weighed =
            features.terms.iter().map(|&(term, value)| (term, *self.relevance.get(term as usize).unwrap_or(&value)));
        weighed.filter(|(_, value)| *value > 0.0).collect()
    }

    fn train(lessons: &[&Lesson], classes: usize, terms: usize, is_document: bool) -> Self {
        let mut classifier = Self::default();
        if is_document {
            classifier.relevance = relevance(lessons, classes, terms);
        }
        let rows: Vec<FeatureRow> = (lessons.iter())
            .map(|lesson| FeatureRow {
                vector: &lesson.features.vector,
                terms: classifier.terms(lesson.features),
                class: lesson.class,
                weight: lesson.weight,
            })
            .collect();
        classifier.model = Softmax::train(&rows, classes, terms, if is_document { DOCUMENT_FREEDOM } else { FREEDOM });
        classifier.exemplars.resize_with(classes, Vec::new);
        classifier.names.resize_with(classes, Vec::new);
        for lesson in lessons.iter().rev().filter(|lesson| !lesson.features.vector.is_empty()) {
            classifier.names[lesson.class].extend((lesson.fold == FOLDS).then(|| lesson.features.packed.clone()));
            let same = &mut classifier.exemplars[lesson.class];
            let exemplar = || Exemplar { example: lesson.verified, vector: lesson.features.packed.clone() };
            same.extend((same.len() < EXEMPLARS_MAX).then(exemplar));
        }
        classifier
    }

    /// The classifier, and its pick for each lesson from a classifier that never saw it.
    pub fn fit(lessons: &[Lesson], classes: usize, terms: usize, is_document: bool) -> (Self, Vec<Pick>) {
        let (folds, (mut classifier, _)) = for_each_fold(lessons.len(), |fold| {
            let seen: Vec<&Lesson> = lessons.iter().filter(|lesson| fold == FOLDS || lesson.fold != fold).collect();
            let classifier = Self::train(&seen, classes, terms, is_document);
            let unseen = lessons.iter().enumerate().filter(|(_, lesson)| fold < FOLDS && lesson.fold == fold);
            let shortlists: Vec<_> = unseen.map(|(at, lesson)| (at, classifier.contenders(lesson.features))).collect();
            (if fold == FOLDS { classifier } else { Self::default() }, shortlists)
        });
        let mut held_out: Vec<_> = folds.into_iter().flat_map(|(_, shortlists)| shortlists).collect();
        held_out.sort_by_key(|(at, _)| *at);

        let loss = |mix: &Mix| {
            let surprise = |(at, contenders): &(usize, Vec<Contender>)| {
                let right = contenders.iter().position(|contender| contender.class == lessons[*at].class);
                // The floor keeps a few wrong labels from deciding.
                -libm::logf(0.01 + right.map_or(0.0, |right| mix.chances(contenders)[right]))
            };
            (1e3 * held_out.iter().map(surprise).sum::<f32>()) as i64
        };
        classifier.mix = Mix::all().min_by_key(loss).unwrap_or_default();

        let mut nearness: Vec<f32> =
            held_out.iter().map(|(_, contenders)| classifier.best(contenders).0.nearness()).collect();
        nearness.sort_by(f32::total_cmp);
        let strange = (STRANGE_SHARE * nearness.len() as f32) as usize;
        classifier.nearness_min = nearness.get(strange).map_or(NEAR_ENOUGH, |nearness| nearness.min(NEAR_ENOUGH));
        let evidence: Vec<Evidence> = held_out.iter().map(|(_, contenders)| classifier.evidence(contenders)).collect();
        let judged = held_out.iter().zip(&evidence).map(|((at, contenders), evidence)| {
            (lessons[*at].fold, evidence, classifier.best(contenders).0.class != lessons[*at].class)
        });
        let (calibrations, calibration) = Calibration::for_each_fold(&judged.collect::<Vec<_>>());
        let picks =
            held_out.iter().map(|(at, own)| classifier.pick_by(&calibrations[lessons[*at].fold], own)).collect();
        classifier.calibration = calibration;
        (classifier, picks)
    }

    pub fn contenders(&self, features: &Features) -> Vec<Contender> {
        let mut scores: Vec<(usize, f32)> =
            self.model.scores(&features.vector, &self.terms(features)).into_iter().enumerate().collect();
        scores.sort_by(|a, b| b.1.total_cmp(&a.1));
        scores.truncate(SHORTLIST);
        let nearest: Vec<_> = scores.iter().map(|(class, _)| self.nearest(*class, features)).collect();
        let voters: Vec<_> = nearest.iter().flatten().map(|(similarity, own)| (*similarity, &own.vector)).collect();
        let mut votes = votes(&voters).into_iter();
        let contender = |((class, score), nearest): ((usize, f32), &Vec<(f32, &Exemplar)>)| {
            let mut neighbours: Vec<_> =
                nearest.iter().take(NEIGHBOURS).map(|(similarity, own)| (*similarity, own.example)).collect();
            // A class that only the held-out fold has is near to nothing.
            if neighbours.is_empty() && !features.vector.is_empty() {
                neighbours.push((0.0, None));
            }
            let presence = nearest.iter().map(|(similarity, _)| libm::expf(LOCALITY * similarity)).sum();
            let naming = self.names[class].iter().map(|name| name.similarity(&features.packed)).fold(0.0, f32::max);
            Contender { class, score, vote: votes.by_ref().take(nearest.len()).sum(), neighbours, presence, naming }
        };
        scores.into_iter().zip(&nearest).map(contender).collect()
    }

    fn nearest(&self, class: usize, features: &Features) -> Vec<(f32, &Exemplar)> {
        let mut all: Vec<_> =
            self.exemplars[class].iter().map(|own| (own.vector.similarity(&features.packed), own)).collect();
        all.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.example.cmp(&b.1.example)));
        all.truncate(VOTERS);
        all
    }

    fn best<'a>(&self, contenders: &'a [Contender]) -> (&'a Contender, f32) {
        let chances = self.mix.chances(contenders);
        let best = (0..chances.len()).rev().max_by(|a, b| chances[*a].total_cmp(&chances[*b])).unwrap_or(0);
        // Summed, since one minus a chance near one has no digits left.
        (&contenders[best], chances.iter().enumerate().filter(|(at, _)| *at != best).map(|(_, chance)| chance).sum())
    }

    /// What speaks for and against the best class, beside its chance.
    fn evidence(&self, contenders: &[Contender]) -> Evidence {
        let (best, doubt) = self.best(contenders);
        let rivals = || contenders.iter().filter(|rival| rival.class != best.class);
        let measures: [fn(&Contender) -> f32; 4] =
            [|own| own.score, |own| own.vote, |own| own.naming, Contender::nearness];
        let compared = |of: fn(&Contender) -> f32| [of(best), rivals().map(of).reduce(f32::max).unwrap_or(0.0)];
        let others: f32 = rivals().map(|rival| rival.presence).sum();
        let others = others / (others + best.presence).max(f32::MIN_POSITIVE);
        Evidence { doubt, signs: measures.into_iter().flat_map(compared).chain([others]).collect() }
    }

    pub fn drop_name(&mut self, class: usize) {
        self.names[class].clear();
    }

    /// The examples' ids mean nothing in another mind.
    pub fn drop_sources(&mut self) {
        self.exemplars.iter_mut().flatten().for_each(|own| own.example = None);
    }

    pub fn pick(&self, contenders: &[Contender]) -> Pick {
        self.pick_by(&self.calibration, contenders)
    }

    fn pick_by(&self, calibration: &Calibration, contenders: &[Contender]) -> Pick {
        let (best, own_doubt) = self.best(contenders);
        let doubt = calibration.doubt(&self.evidence(contenders)).max(own_doubt * DOUBT_KEPT);
        Pick { class: best.class, doubt, is_strange: best.nearness() < self.nearness_min }
    }
}
