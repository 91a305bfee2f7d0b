//! Small classifiers in the place of word lists, each trained on a file in `labelled/`.
//!
//! One half reads words, is trained by the build, and needs no model. The other is a [`Head`] on the embedder's layers. It is
//! trained once for each embedder, and carries the labels over to the languages that this knows.

mod features;
mod head;
mod training;

pub use head::{Head, Leaning};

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
    /// What a deed, or a device's state, could do to a home.
    EFFECTS: "effects",
    /// Whether the side of an amount that a sentence describes is wanted, unwanted or neither.
    LIMITS: "limits",
    /// Whether a message states or changes a fact, or asks to forget one.
    MESSAGES: "messages",
    /// What a record tells an inquiry.
    RECORDS: "records",
    /// Whether a request needs further thought, and of what kind.
    REQUESTS: "requests",
}

#[derive(Clone, Debug)]
pub struct Chances(Vec<(&'static str, f64)>);

impl Chances {
    pub fn of(&self, labels: &[&str]) -> f64 {
        self.0.iter().filter(|(label, _)| labels.contains(label)).map(|(_, chance)| chance).sum()
    }

    /// The chance that two texts have one label.
    pub fn agreement(&self, other: &Self) -> f64 {
        self.0.iter().zip(&other.0).map(|((_, own), (_, others))| own * others).sum()
    }

    pub fn best(&self) -> &'static str {
        self.best_of(|_| true)
    }

    pub fn best_of(&self, is_wanted: impl Fn(&str) -> bool) -> &'static str {
        let wanted = self.0.iter().filter(|(label, _)| is_wanted(label));
        wanted.max_by(|a, b| a.1.total_cmp(&b.1)).map_or("", |(label, _)| label)
    }
}

impl Classifier {
    pub fn examples(&self) -> Vec<&'static str> {
        training::labelled(self.labelled).1.into_iter().map(|(_, text)| text).collect()
    }

    /// All that a head depends on, beside the embedder.
    pub fn source(&self) -> String {
        [include_str!("head.rs"), self.labelled].concat()
    }

    /// `inputs` are those of its examples.
    pub fn fit_a_head(&self, inputs: Vec<Vec<f32>>) -> Head {
        let (labels, examples) = training::labelled(self.labelled);
        Head::fit(examples.into_iter().map(|(label, _)| label).zip(inputs).collect(), labels.len())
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
        let (labels, examples) = training::labelled(LIMITS.labelled);
        let vector = |label: usize| Vec::from_iter((0..labels.len()).map(|at| f32::from(at == label)));
        let head = LIMITS.fit_a_head(examples.iter().map(|(label, _)| vector(*label)).collect());
        for (at, label) in labels.iter().enumerate() {
            assert_eq!(LIMITS.chances_with("냉동고 온도", &head.leaning(&vector(at))).best(), *label);
        }
    }
}
