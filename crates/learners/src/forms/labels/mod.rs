//! A field that is a list of labels, such as tags: a yes or a no for each label, and their usual order.

mod heads;
mod pooling;

use super::calibration::Calibration;
use super::features::Features;
use super::fields::is_blank;
use super::form::{Corpus, FieldPrediction};
use super::label::closed_set;
use habitus_method::folds::for_each_fold;
use habitus_method::stats::commonest;
use habitus_method::{WordVectors, Workbench};
use heads::{Heads, Lesson, Pick, sorted};
use serde::{Deserialize, Serialize};
use serde_json::Value;

const LABELS_MAX: usize = 200;

#[derive(Serialize, Deserialize)]
pub struct Labels {
    /// The commonest first. The number after the last stands for all that are too rare to be learned.
    pub values: Vec<String>,
    empty: String,
    heads: Heads,
    calibration: Calibration,
}

fn items(value: &str) -> Option<Vec<String>> {
    let list: Vec<Value> = if is_blank(value) { Vec::new() } else { serde_json::from_str(value).ok()? };
    list.iter().map(|item| (!item.is_object() && !item.is_array()).then(|| item.to_string())).collect()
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
    pub fn fit(
        labels: Vec<String>,
        corpus: &Corpus,
        values: &[Option<&str>],
        workbench: &mut dyn Workbench,
    ) -> (Self, Vec<FieldPrediction>) {
        let number = |item: &String| labels.iter().position(|own| own == item).unwrap_or(labels.len());
        let lists: Vec<Option<Vec<usize>>> =
            values.iter().map(|value| Some(items((*value)?)?.iter().map(number).collect())).collect();
        let texts: Vec<&str> = corpus.texts.iter().map(|text| text.raw).collect();
        let is_embedded = !corpus.is_document && !corpus.features[0].vector.is_empty();
        let words = is_embedded.then(|| workbench.embed_words(&texts)).flatten().unwrap_or_default();
        let (folds, heads) = for_each_fold(values.len(), |fold| {
            let lesson = |at: usize| {
                Some(Lesson { features: &corpus.features[at], words: words.get(at), list: lists[at].as_ref()? })
            };
            let lessons: Vec<Lesson> =
                (0..lists.len()).filter(|at| corpus.folds[*at] != fold).filter_map(lesson).collect();
            Heads::train(&lessons, labels.len() + 1, corpus.vocabulary.size())
        });
        let picks: Vec<Pick> =
            (0..lists.len()).map(|at| folds[corpus.folds[at]].pick(&corpus.features[at], words.get(at))).collect();
        let is_wrong = |at: usize| lists[at].as_deref().map(sorted) != Some(sorted(&picks[at].list));
        let judged = (0..lists.len()).map(|at| (corpus.folds[at], &picks[at].evidence, is_wrong(at)));
        let (of_folds, calibration) = Calibration::for_each_fold(&judged.collect::<Vec<_>>());
        let empty =
            commonest(values.iter().flatten().filter(|value| is_blank(value))).map_or("[]", |own| own).to_owned();
        let fitted = Self { values: labels, empty, heads, calibration };
        let findings =
            picks.iter().zip(&corpus.folds).map(|(pick, fold)| fitted.finding(pick, &of_folds[*fold])).collect();
        (fitted, findings)
    }

    fn finding(&self, Pick { list, evidence, in_order }: &Pick, calibration: &Calibration) -> FieldPrediction {
        let labels: Option<Vec<&str>> = list.iter().map(|label| self.values.get(*label).map(String::as_str)).collect();
        let value = labels.map(|all| if all.is_empty() { self.empty.clone() } else { format!("[{}]", all.join(",")) });
        let (doubt, objection) = (
            calibration.doubt(evidence),
            value.is_none().then_some("it may have a label that is too rare to be learned"),
        );
        FieldPrediction { value, doubt: doubt + (1.0 - doubt) * (1.0 - in_order), objection, is_about_the_text: false }
    }

    pub fn reads_words(&self) -> bool {
        self.heads.pooling.is_some()
    }

    pub fn read(&self, features: &Features, words: Option<&WordVectors>) -> FieldPrediction {
        self.finding(&self.heads.pick(features, words), &self.calibration)
    }
}
