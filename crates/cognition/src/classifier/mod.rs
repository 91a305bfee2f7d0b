//! Small classifiers in the place of word lists, each trained on a file in `labelled/`.
//!
//! One half reads words, is trained by the build, and needs no model. The other is a [`Head`] on a text's vector. It is
//! trained once for each embedder, and carries the labels over to the languages that this knows.

mod features;
mod training;

use habitus_method::stats::rounded;
use serde::{Deserialize, Serialize};

pub struct Classifier {
    pub name: &'static str,
    /// The file of its examples.
    labelled: &'static str,
    trained: &'static [u8],
}

macro_rules! classifiers {
    ($($(#[$doc:meta])* $constant:ident: $name:literal,)*) => {$(
        $(#[$doc])*
        pub static $constant: Classifier = Classifier {
            name: $name,
            labelled: include_str!(concat!("../../labelled/", $name, ".txt")),
            trained: include_bytes!(concat!(env!("OUT_DIR"), "/", $name)),
        };
    )*};
}

classifiers! {
    /// Whether the side of an amount that a sentence describes is wanted, unwanted or neither.
    LIMITS: "limits",
    /// Whether a message states or changes a fact, or asks to forget one.
    MESSAGES: "messages",
    /// What a record tells an inquiry.
    RECORDS: "records",
    /// Whether a request needs further thought, and of what kind.
    REQUESTS: "requests",
}

/// For each dimension of a vector and then for the bias, a weight for each label.
pub struct Head(pub Vec<f32>);

/// A head's score for each label. It is empty where there is no vector, or no head.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Leaning(Vec<f64>);

#[derive(Clone, Debug)]
pub struct Chances(Vec<(&'static str, f64)>);

impl Chances {
    pub fn of(&self, labels: &[&str]) -> f64 {
        self.0.iter().filter(|(label, _)| labels.contains(label)).map(|(_, chance)| chance).sum()
    }

    pub fn best(&self) -> &'static str {
        self.best_of(|_| true)
    }

    pub fn best_of(&self, is_wanted: impl Fn(&str) -> bool) -> &'static str {
        let wanted = self.0.iter().filter(|(label, _)| is_wanted(label));
        wanted.max_by(|a, b| a.1.total_cmp(&b.1)).map_or("", |(label, _)| label)
    }
}

const BIAS: f32 = 0.2;
/// Of each label. They are embedded while the first request waits.
const HEAD_EXAMPLES_MAX: usize = 800;

fn with_bias(vector: &[f32]) -> impl Iterator<Item = f32> {
    vector.iter().copied().chain([BIAS])
}

impl Head {
    pub fn leaning(&self, vector: &[f32]) -> Leaning {
        let labels = self.0.len() / (vector.len() + 1);
        let score =
            |label| with_bias(vector).zip(self.0.chunks(labels)).map(|(value, row)| value * row[label]).sum::<f32>();
        Leaning((0..labels).map(|label| rounded(score(label).into())).collect())
    }
}

impl Classifier {
    /// The labels, and an even sample of each one's examples.
    fn sample(&self) -> (usize, Vec<(usize, &'static str)>) {
        let (labels, examples) = training::labelled(self.labelled);
        let of_a_label = |label: usize| {
            let own = Vec::from_iter(examples.iter().copied().filter(|(own, _)| *own == label));
            let taken = own.len().min(HEAD_EXAMPLES_MAX);
            (0..taken).map(move |at| own[at * own.len() / taken])
        };
        (labels.len(), (0..labels.len()).flat_map(of_a_label).collect())
    }

    /// Those that a head is trained on.
    pub fn examples(&self) -> Vec<&'static str> {
        self.sample().1.into_iter().map(|(_, text)| text).collect()
    }

    /// All that a head depends on, beside the embedder.
    pub fn source(&self) -> String {
        format!("{HEAD_EXAMPLES_MAX} {BIAS} {}{}", include_str!("training.rs"), self.labelled)
    }

    /// `vectors` are those of its examples.
    pub fn fit_a_head(&self, vectors: &[Vec<f32>]) -> Head {
        let (labels, examples) = self.sample();
        let row = |((label, _), vector): (&(usize, &str), &Vec<f32>)| (*label, with_bias(vector).enumerate().collect());
        let rows: Vec<training::Row> = examples.iter().zip(vectors).map(row).collect();
        Head(training::fit(&rows, vectors.first().map_or(0, Vec::len) + 1, labels))
    }

    /// By its words alone.
    pub fn chances(&self, text: &str) -> Chances {
        self.chances_with(text, &Leaning::default())
    }

    pub fn chances_with(&self, text: &str, Leaning(leaning): &Leaning) -> Chances {
        let (labels, rows) =
            self.trained.split_at(self.trained.iter().position(|byte| *byte == b'\n').unwrap_or(0) + 1);
        let labels: Vec<&'static str> = str::from_utf8(labels).unwrap_or_default().split_whitespace().collect();
        let (width, own) = (4 + 2 * labels.len(), features::features(text));
        let hash_at = |row: usize| rows[row * width..].first_chunk().map_or(0, |bytes| u32::from_le_bytes(*bytes));
        let (mut scores, mut known) = (vec![0.0; labels.len()], 0);
        for (hash, value) in &own {
            let (mut low, mut high) = (0, rows.len() / width);
            while high - low > 1 {
                let middle = low.midpoint(high);
                (low, high) = if hash_at(middle) <= *hash { (middle, high) } else { (low, middle) };
            }
            if hash_at(low) == *hash {
                known += 1;
                for (score, bytes) in scores.iter_mut().zip(rows[low * width + 4..].as_chunks().0) {
                    *score += f32::from(i16::from_le_bytes(*bytes)) / features::WEIGHT_STEPS * value;
                }
            }
        }
        // The fewer of its words are known, as in another language, the more the vector counts.
        let trust = 1.0 - 0.65 * known as f32 / own.len() as f32;
        for (score, by_vector) in scores.iter_mut().zip(leaning) {
            *score = 0.8 * *score + trust * *by_vector as f32;
        }
        training::softmax(&mut scores);
        Chances(labels.into_iter().zip(scores.into_iter().map(f64::from)).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_head_learns_its_labels_from_any_vectors_and_decides_where_the_words_are_unknown() {
        let (labels, examples) = (training::labelled(LIMITS.labelled).0, LIMITS.sample().1);
        let vector = |label: usize| Vec::from_iter((0..labels.len()).map(|at| f32::from(at == label)));
        let head = LIMITS.fit_a_head(&Vec::from_iter(examples.iter().map(|(label, _)| vector(*label))));
        for (at, label) in labels.iter().enumerate() {
            assert_eq!(LIMITS.chances_with("냉동고 온도", &head.leaning(&vector(at))).best(), *label);
        }
    }
}
