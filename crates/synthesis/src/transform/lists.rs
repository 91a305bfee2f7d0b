//! Inputs and outputs that are lists of equal length, so that one rule may change each item.

use super::rule::Outcome;
use habitus_method::stats::tally;
use serde::{Deserialize, Serialize};

const BITS: f32 = 10.0;
const SEPARATORS: &str = ",;|\t\n /.-:_+&";
const JOINERS_MAX: usize = 5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    separator: char,
    opening: String,
    joiner: String,
    /// What stands before the last item.
    last_joiner: String,
    closing: String,
}

/// The marks that all the texts start with.
fn shared_marks(mut texts: impl Iterator<Item = Vec<char>>) -> Vec<char> {
    let first: Vec<char> = texts.next().into_iter().flatten().take_while(|own| !own.is_alphanumeric()).collect();
    texts.fold(first, |shared, text| {
        shared.into_iter().zip(text).take_while(|(a, b)| a == b).map(|(own, _)| own).collect()
    })
}

impl Listing {
    /// Those under which each example has as many items on both sides, each with the pairs of items.
    pub fn all<'a>(examples: &[(&'a str, &'a str)]) -> Vec<(Self, Vec<(&'a str, &'a str)>)> {
        let outputs = || examples.iter().map(|(_, output)| *output);
        let opening: String = shared_marks(outputs().map(|own| own.chars().collect())).into_iter().collect();
        let closing: String =
            shared_marks(outputs().map(|own| own.chars().rev().collect())).into_iter().rev().collect();
        let runs = outputs().flat_map(|own| own.split(char::is_alphanumeric)).filter(|run| !run.is_empty());
        let parts = runs.flat_map(|run| {
            [run, &run[..run.ceil_char_boundary(1)], run.trim_start_matches(|own| !SEPARATORS.contains(own))]
        });
        let mut joiners = Vec::from_iter(tally(parts.filter(|run| !run.is_empty())));
        joiners.sort_by_key(|(run, count)| std::cmp::Reverse((*count, run.len())));
        let mut all = Vec::new();
        for separator in SEPARATORS.chars() {
            let counts = tally(examples.iter().map(|(input, _)| Self::items(separator, input).len()));
            for (joiner, _) in joiners.iter().take(JOINERS_MAX).filter(|_| counts.len() > 1) {
                for (last, is_wrapped) in
                    [*joiner, " and ", " & ", " or "].into_iter().flat_map(|last| [(last, true), (last, false)])
                {
                    let [opening, closing] =
                        [&opening, &closing].map(|own| if is_wrapped { own.clone() } else { String::new() });
                    let listing = Self {
                        separator,
                        opening,
                        joiner: (*joiner).to_owned(),
                        last_joiner: last.to_owned(),
                        closing,
                    };
                    let pairs: Option<Vec<_>> =
                        examples.iter().map(|(input, output)| listing.pairs(input, output)).collect();
                    if let Some(pairs) = pairs.filter(|_| all.iter().all(|(known, _)| *known != listing)) {
                        all.push((listing, pairs.concat()));
                    }
                }
            }
        }
        all
    }

    fn items(separator: char, input: &str) -> Vec<&str> {
        input.split(separator).map(str::trim).filter(|item| separator != ' ' || !item.is_empty()).collect()
    }

    fn pairs<'a>(&self, input: &'a str, output: &'a str) -> Option<Vec<(&'a str, &'a str)>> {
        let (inputs, inner) =
            (Self::items(self.separator, input), output.strip_prefix(&self.opening)?.strip_suffix(&self.closing)?);
        let outputs: Vec<&str> = match inner.rsplit_once(&self.last_joiner).filter(|_| inputs.len() > 1) {
            Some((most, last)) => most.split(&self.joiner).chain([last]).collect(),
            None => vec![inner],
        };
        let are_items = outputs.len() == inputs.len() && inputs.iter().chain(&outputs).all(|item| !item.is_empty());
        are_items.then(|| inputs.into_iter().zip(outputs).collect())
    }

    pub fn is_plain(&self) -> bool {
        self.joiner == self.last_joiner
    }

    pub fn bits(&self) -> f32 {
        BITS + 2.0 * (self.opening.len() + self.closing.len()) as f32
    }

    /// Besides the likeliest answer, it has one that differs in the item that is most in doubt.
    pub fn outcome(&self, input: &str, of_item: impl Fn(&str) -> Outcome) -> Outcome {
        let items: Vec<Outcome> = Self::items(self.separator, input).into_iter().map(of_item).collect();
        let joined = |other: Option<usize>| {
            let (mut text, mut share) = (self.opening.clone(), 1.0);
            for (at, item) in items.iter().enumerate() {
                let (answer, own) = item.answers.get(usize::from(other == Some(at)))?;
                text += if at == 0 {
                    ""
                } else if at + 1 == items.len() {
                    &self.last_joiner
                } else {
                    &self.joiner
                };
                text += answer;
                share *= own;
            }
            Some((text + &self.closing, share))
        };
        let rival = (0..items.len()).filter_map(|at| joined(Some(at))).max_by(|a, b| a.1.total_cmp(&b.1));
        Outcome {
            answers: joined(None).into_iter().chain(rival).collect(),
            defined: items.iter().map(|item| item.defined).fold(1.0, f32::min),
        }
    }

    pub fn describe(&self) -> String {
        format!("for each item between {:?}, joined by {:?}:", self.separator.to_string(), self.joiner)
    }
}

impl Listing {
    pub fn constants(&self) -> Vec<String> {
        [&self.opening, &self.joiner, &self.last_joiner, &self.closing].map(String::clone).into()
    }
}
