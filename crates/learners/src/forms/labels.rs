//! A field that is a list of labels, such as tags: a yes or a no for each label, and their usual order.

use super::calibration::{Calibration, Evidence};
use super::features::Features;
use super::fields::is_blank;
use super::form::{Corpus, FieldPrediction};
use super::label::closed_set;
use super::softmax::{FeatureRow, Softmax};
use crate::tagger::tune;
use habitus_method::folds::{FOLDS, for_each_fold};
use habitus_method::stats::commonest;
use serde::{Deserialize, Serialize};
use serde_json::Value;

const LABELS_MAX: usize = 200;
const FREEDOM: f32 = 30.0;
/// What an order that no example shows counts as, for and against.
const ORDER_PRIOR: f32 = 0.1;

#[derive(Serialize, Deserialize)]
pub struct Labels {
    /// The commonest first.
    pub values: Vec<String>,
    empty: String,
    heads: Heads,
    calibration: Calibration,
}

#[derive(Serialize, Deserialize)]
struct Heads {
    /// One for each label, and last one for all that are too rare to be learned.
    models: Vec<Softmax>,
    /// How often each label came before each other one.
    before: Vec<Vec<u32>>,
}

/// The labels of each example by their numbers, in its order.
type Lists = [Option<Vec<usize>>];

fn items(value: &str) -> Option<Vec<String>> {
    let list: Vec<Value> = if is_blank(value) { Vec::new() } else { serde_json::from_str(value).ok()? };
    list.iter().map(|item| (!item.is_object() && !item.is_array()).then(|| item.to_string())).collect()
}

impl Heads {
    fn train(corpus: &Corpus, lists: &Lists, labels: usize, fold: usize) -> Self {
        let seen =
            || (0..lists.len()).filter(|at| corpus.folds[*at] != fold).filter_map(|at| Some((at, lists[at].as_ref()?)));
        let row = |(at, _): (usize, _)| {
            let Features { vector, terms, .. } = &corpus.features[at];
            FeatureRow {
                vector,
                terms: terms.iter().map(|(a, b)| (*a, b * tune("TW", 1.0))).collect(),
                class: 0,
                weight: 1.0,
            }
        };
        let (mut rows, mut before) = (Vec::from_iter(seen().map(row)), vec![vec![0; labels + 1]; labels + 1]);
        let model = |label: usize| {
            rows.iter_mut().zip(seen()).for_each(|(row, (_, list))| row.class = list.contains(&label).into());
            Softmax::train(&rows, 2, corpus.vocabulary.size(), tune("FR", FREEDOM))
        };
        let models = (0..=labels).map(model).collect();
        for (_, list) in seen() {
            list.iter()
                .enumerate()
                .for_each(|(at, one)| list[at + 1..].iter().for_each(|other| before[*one][*other] += 1));
        }
        Self { models, before }
    }

    fn chance_before(&self, one: usize, other: usize) -> f32 {
        let [this, that] = [self.before[one][other], self.before[other][one]].map(|count| count as f32 + ORDER_PRIOR);
        this / (this + that)
    }

    fn pick(&self, features: &Features) -> (Vec<usize>, Evidence) {
        let terms: Vec<(u32, f32)> = features.terms.iter().map(|(a, b)| (*a, b * tune("TW", 1.0))).collect();
        let log_odds = |model: &Softmax| {
            let scores = model.scores(&features.vector, &terms);
            scores[1] - scores[0]
        };
        let all: Vec<f32> = self.models.iter().map(log_odds).collect();
        let mut list: Vec<usize> = (0..all.len()).filter(|label| all[*label] > 0.0).collect();
        let lead = |label: usize| list.iter().map(|other| self.chance_before(label, *other)).sum::<f32>();
        let leads: Vec<f32> = (0..all.len()).map(lead).collect();
        list.sort_by(|a, b| leads[*b].total_cmp(&leads[*a]));
        let pairs = list
            .iter()
            .enumerate()
            .flat_map(|(at, one)| list[at + 1..].iter().map(|other| self.chance_before(*one, *other)));
        let in_order: f32 = if tune("SETS", 0.0) > 0.0 { 1.0 } else { pairs.product() };
        let surprise: f32 = all.iter().map(|own| libm::log1pf(libm::expf(-own.abs()))).sum();
        let weakest = list.iter().map(|label| all[*label]).fold(8.0, f32::min);
        let rival = all.iter().copied().filter(|own| *own <= 0.0).fold(-12.0, f32::max);
        let signs = vec![
            weakest,
            rival,
            list.len() as f32,
            f32::from(list.is_empty()),
            features.known_share,
            libm::logf(1.0 + features.terms.len() as f32),
            in_order,
        ];
        (list, Evidence { doubt: -libm::expm1f(libm::logf(in_order) - surprise), signs })
    }
}

impl Labels {
    /// The labels, if the values are lists of a few that recur.
    pub fn among(values: &[Option<&str>]) -> Option<Vec<String>> {
        let lists: Vec<Vec<String>> = values.iter().flatten().filter_map(|value| items(value)).collect();
        let all: Vec<Option<&str>> = lists.iter().flatten().map(|item| Some(item.as_str())).collect();
        let closed: Vec<&str> = closed_set(&all).into_iter().take(LABELS_MAX).collect();
        let known = all.iter().flatten().filter(|item| closed.contains(item)).count();
        let are_lists =
            10 * lists.len() >= 9 * values.iter().flatten().count() && lists.iter().any(|own| own.len() > 1);
        (are_lists && 10 * known >= 8 * all.len()).then(|| closed.into_iter().map(str::to_owned).collect())
    }

    /// With its findings from held-out folds.
    pub fn fit(labels: Vec<String>, corpus: &Corpus, values: &[Option<&str>]) -> (Self, Vec<FieldPrediction>) {
        let number = |item: &String| labels.iter().position(|own| own == item).unwrap_or(labels.len());
        let lists: Vec<Option<Vec<usize>>> =
            values.iter().map(|value| Some(items((*value)?)?.iter().map(number).collect())).collect();
        let (folds, heads) = for_each_fold(values.len(), |fold| Heads::train(corpus, &lists, labels.len(), fold));
        let empty =
            commonest(values.iter().flatten().filter(|value| is_blank(value))).map_or("[]", |own| own).to_owned();
        let mut fitted = Self { values: labels, empty, heads, calibration: Calibration::default() };
        let judge = |at: usize| {
            let (list, evidence) = folds[corpus.folds[at]].pick(&corpus.features[at]);
            let is_wrong = lists[at].as_ref() != Some(&list);
            (list, (evidence, is_wrong))
        };
        let (picks, judged): (Vec<_>, Vec<_>) = (0..values.len()).map(judge).unzip();
        let calibration = |fold: usize| {
            let others = judged.iter().zip(&corpus.folds).filter(|(_, own)| **own != fold);
            Calibration::fit(&others.map(|(own, _)| own).collect::<Vec<_>>())
        };
        let calibrations: Vec<Calibration> = (0..FOLDS).map(calibration).collect();
        let finding = |at: usize| fitted.finding(&picks[at], calibrations[corpus.folds[at]].doubt(&judged[at].0));
        let findings = (0..values.len()).map(finding).collect();
        fitted.calibration = calibration(FOLDS);
        (fitted, findings)
    }

    fn finding(&self, list: &[usize], doubt: f32) -> FieldPrediction {
        let labels: Option<Vec<&str>> = list.iter().map(|label| self.values.get(*label).map(String::as_str)).collect();
        let value = labels.map(|all| if all.is_empty() { self.empty.clone() } else { format!("[{}]", all.join(",")) });
        let objection = value.is_none().then_some("it may have a label that is too rare to be learned");
        FieldPrediction { value, doubt, objection, is_about_the_text: false }
    }

    pub fn read(&self, features: &Features) -> FieldPrediction {
        let (list, evidence) = self.heads.pick(features);
        self.finding(&list, self.calibration.doubt(&evidence))
    }
}
