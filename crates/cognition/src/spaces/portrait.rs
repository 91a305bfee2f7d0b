//! What stands for a set of requests: a few words, a few members, a point on a map.

use super::Centroid;
use crate::memory::words::terms;
use habitus_method::stats::dot;
use habitus_text::tokenize;
use std::collections::{BTreeMap, BTreeSet};

const KEYWORDS: usize = 3;
const WORD_CHARS_MAX: usize = 24;
const POWER_STEPS: usize = 30;

/// The words that most of the texts share.
pub fn keywords(texts: &[String]) -> String {
    // For each stem, how many texts have it, how early it first came, and its first form.
    let mut stems: BTreeMap<String, (usize, usize, String)> = BTreeMap::new();
    for text in texts {
        let (tokens, mut seen) = (tokenize(text), BTreeSet::new());
        for word in tokens.iter().filter(|token| token.numeral().is_none()).map(|token| &token.key) {
            let is_usable = (word.len() > 2) && word.chars().count() <= WORD_CHARS_MAX;
            if let Some(stem) = terms(word).pop_first().filter(|stem| is_usable && seen.insert(stem.clone())) {
                let order = stems.len();
                stems.entry(stem).or_insert_with(|| (0, order, word.clone())).0 += 1;
            }
        }
    }
    let mut ranked: Vec<_> = stems.into_values().collect();
    ranked.sort_by_key(|(count, order, _)| (std::cmp::Reverse(*count), *order));
    ranked.into_iter().take(KEYWORDS).map(|(.., word)| word).collect::<Vec<_>>().join(", ")
}

/// The most typical vector, and then those that are least like any chosen so far. `chosen` are kept in any case.
pub fn representatives(vectors: &[Vec<f32>], mut chosen: Vec<usize>, count: usize) -> Vec<usize> {
    let mut centroid = Centroid::default();
    vectors.iter().for_each(|vector| centroid.absorb(vector, 1.0));
    while chosen.len() < count.min(vectors.len()) {
        let cost = |at: usize| {
            let likenesses = chosen.iter().map(|other| dot(&vectors[at], &vectors[*other]));
            likenesses.reduce(f64::max).unwrap_or_else(|| centroid.distance(&vectors[at]))
        };
        let costs = (0..vectors.len()).filter(|at| !chosen.contains(at)).map(|at| (at, cost(at)));
        let cheapest = costs.min_by(|a, b| a.1.total_cmp(&b.1));
        chosen.extend(cheapest.map(|(at, _)| at));
    }
    chosen
}

/// Each vector's place along the two directions in which they differ most.
pub fn flattened(mut vectors: Vec<Vec<f32>>) -> Vec<[f64; 2]> {
    let take_out = |vector: &mut Vec<f32>, direction: &[f32], amount: f64| {
        vector.iter_mut().zip(direction).for_each(|(value, part)| *value -= amount as f32 * part);
    };
    let (mut mean, mut places) = (Centroid::default(), vec![[0.0; 2]; vectors.len()]);
    vectors.iter().for_each(|vector| mean.absorb(vector, 1.0 / places.len() as f64));
    vectors.iter_mut().for_each(|vector| take_out(vector, &mean.sum, 1.0));
    for axis in 0..2 {
        let longest = vectors.iter().max_by(|a, b| dot(a, a).total_cmp(&dot(b, b)));
        let mut direction = longest.cloned().unwrap_or_default();
        for _ in 0..POWER_STEPS {
            let mut next = Centroid::default();
            vectors.iter().for_each(|vector| next.absorb(vector, dot(vector, &direction)));
            direction = next.direction();
        }
        for (vector, place) in vectors.iter_mut().zip(&mut places) {
            place[axis] = dot(vector, &direction);
            take_out(vector, &direction, place[axis]);
        }
    }
    places
}
