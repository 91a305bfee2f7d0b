//! Picks the labels of a text, and puts them in their usual order.

use super::pooling::Pooling;
use crate::forms::calibration::Evidence;
use crate::forms::features::{Features, Packed};
use crate::forms::softmax::{FeatureRow, Softmax};
use habitus_method::WordVectors;
use serde::{Deserialize, Serialize};

const FREEDOM: f32 = 30.0;
/// The tokens' share of a label's score. The rest is from the whole text.
const POOLED_SHARE: f32 = 0.7;
/// What an order that no example shows counts as, for and against.
const ORDER_PRIOR: f32 = 0.1;
const EXEMPLARS_MAX: usize = 3_000;
const NEIGHBOURS: usize = 3;

#[derive(Clone, Copy)]
pub struct Lesson<'a> {
    pub features: &'a Features,
    pub words: Option<&'a WordVectors>,
    /// The numbers of its labels, in its order.
    pub list: &'a [usize],
}

#[derive(Serialize, Deserialize)]
pub struct Heads {
    /// A yes or a no for each label.
    models: Vec<Softmax>,
    pub pooling: Option<Pooling>,
    /// How often each label came before each other one.
    before: Vec<Vec<u32>>,
    /// The latest examples, each with its labels by number.
    exemplars: Vec<(Packed, Vec<usize>)>,
}

pub struct Pick {
    pub list: Vec<usize>,
    /// For and against these being its labels, in any order.
    pub evidence: Evidence,
    /// The chance that they come in this order.
    pub in_order: f32,
}

pub fn sorted(list: &[usize]) -> Vec<usize> {
    let mut own = list.to_vec();
    own.sort_unstable();
    own
}

fn pairs(list: &[usize]) -> impl Iterator<Item = (usize, usize)> {
    list.iter().enumerate().flat_map(|(at, one)| list[at + 1..].iter().map(|other| (*one, *other)))
}

impl Heads {
    pub fn train(lessons: &[Lesson], labels: usize, terms: usize) -> Self {
        let mut rows: Vec<FeatureRow> = lessons
            .iter()
            .map(|own| own.features)
            .map(|Features { vector, terms, .. }| FeatureRow { vector, terms: terms.clone(), class: 0, weight: 1.0 })
            .collect();
        let model = |label: usize| {
            rows.iter_mut().zip(lessons).for_each(|(row, lesson)| row.class = lesson.list.contains(&label).into());
            Softmax::train(&rows, 2, terms, FREEDOM)
        };
        let (models, mut before) = ((0..labels).map(model).collect(), vec![vec![0; labels]; labels]);
        lessons.iter().flat_map(|lesson| pairs(lesson.list)).for_each(|(one, other)| before[one][other] += 1);
        let embedded: Option<Vec<_>> = lessons.iter().map(|lesson| Some((lesson.words?, lesson.list))).collect();
        let latest = lessons.iter().rev().take(EXEMPLARS_MAX);
        Self {
            models,
            pooling: embedded.filter(|all| !all.is_empty()).map(|all| Pooling::train(&all, labels)),
            before,
            exemplars: latest.map(|own| (own.features.packed.clone(), sorted(own.list))).collect(),
        }
    }

    fn chance_before(&self, one: usize, other: usize) -> f32 {
        let [this, that] = [self.before[one][other], self.before[other][one]].map(|count| count as f32 + ORDER_PRIOR);
        this / (this + that)
    }

    fn log_odds(&self, features: &Features, words: Option<&WordVectors>) -> Vec<f32> {
        let scores = self.models.iter().map(|model| model.scores(&features.vector, &features.terms));
        let of_the_text = scores.map(|scores| scores[1] - scores[0]);
        match self.pooling.as_ref().zip(words).map(|(pooling, words)| pooling.log_odds(words)) {
            Some(pooled) => of_the_text.zip(pooled).map(|(whole, own)| whole + POOLED_SHARE * (own - whole)).collect(),
            None => of_the_text.collect(),
        }
    }

    /// How many examples have just these labels, and how near the nearest of those and of the others are.
    fn neighbourhood(&self, features: &Features, labels: &[usize]) -> Vec<f32> {
        let of_side = |is_same: bool| {
            let side = self.exemplars.iter().filter(|(_, own)| (own == labels) == is_same);
            let mut all: Vec<f32> = side.map(|(vector, _)| vector.similarity(&features.packed)).collect();
            all.sort_unstable_by(|a, b| b.total_cmp(a));
            let near = all.iter().take(NEIGHBOURS).sum::<f32>() / NEIGHBOURS as f32;
            [libm::log1pf(all.len() as f32) * f32::from(is_same), all.first().copied().unwrap_or(0.0), near]
        };
        [true, false].map(of_side).concat()
    }

    pub fn pick(&self, features: &Features, words: Option<&WordVectors>) -> Pick {
        let all = self.log_odds(features, words);
        let labels: Vec<usize> = (0..all.len()).filter(|label| all[*label] > 0.0).collect();
        let lead = |label: &usize| labels.iter().map(|other| self.chance_before(*label, *other)).sum::<f32>();
        let mut list = labels.clone();
        list.sort_by(|a, b| lead(b).total_cmp(&lead(a)));
        let surprise: f32 = all.iter().map(|own| libm::log1pf(libm::expf(-own.abs()))).sum();
        let weakest = list.iter().map(|label| all[*label]).fold(8.0, f32::min);
        let rival = all.iter().copied().filter(|own| *own <= 0.0).fold(-12.0, f32::max);
        let size = libm::log1pf(features.terms.len() as f32);
        let mut signs = vec![weakest, rival, list.len() as f32, f32::from(list.is_empty()), features.known_share, size];
        signs.extend(self.neighbourhood(features, &labels));
        let in_order = pairs(&list).map(|(one, other)| self.chance_before(one, other)).product();
        Pick { list, evidence: Evidence { doubt: -libm::expm1f(-surprise), signs }, in_order }
    }
}
