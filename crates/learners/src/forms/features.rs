//! What a classifier reads of a text: its words and their parts, and its embedding.

use super::pairs::{Comparison, compare};
use habitus_method::folds::hash;
use habitus_text::spoken::is_negation;
use habitus_text::{Token, tokenize};
use serde::{Deserialize, Serialize};

const TERMS_MAX: usize = 100_000;
const LETTERS: usize = 4;
const STEM_LETTERS: usize = 5;
/// The length of a short text's word features, beside an embedding of length 1.
const WORDS_LENGTH: f32 = 0.75;

/// The lowest two bits of a term.
const WORD: u64 = 0;
const PAIR: u64 = 1;
const WORD_PART: u64 = 2;

pub struct Text<'a> {
    pub raw: &'a str,
    pub tokens: Vec<Token>,
    terms: Vec<u64>,
}

/// How a form reads its texts.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Reading {
    Short,
    Document,
    /// With what stands between the two.
    Pair(String),
}

impl Reading {
    pub fn of<'a>(&self, raw: &'a str) -> Text<'a> {
        match self {
            Self::Pair(marker) => Text::of_pair(raw, marker),
            _ => Text::new(raw, *self == Self::Document),
        }
    }
}

/// The terms that at least two examples have.
#[derive(Default, Serialize, Deserialize)]
pub struct TermWeights {
    terms: Vec<u64>,
    rarity: Vec<f32>,
}

#[derive(Default)]
pub struct Features {
    pub terms: Vec<(u32, f32)>,
    /// Empty where no embedder is used.
    pub vector: Vec<f32>,
    pub packed: Packed,
    /// The share of its different words that the vocabulary has.
    pub known_share: f32,
}

/// An embedding in a byte a number.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Packed(Vec<i8>, f32);

/// Numbers are all one word, so that a classifier cannot learn what is computed from them.
pub fn masked(token: &Token) -> &str {
    if token.numeral().is_some_and(|numeral| numeral.width > 0) { "0" } else { &token.key }
}

impl<'a> Text<'a> {
    pub fn new(raw: &'a str, is_document: bool) -> Self {
        let (tokens, mut terms) = (tokenize(raw), Vec::new());
        let mut add = |kind: u64, parts: &[&str]| terms.push(hash(parts) << 2 | kind);
        let words: Vec<&str> = tokens.iter().map(masked).collect();
        words.windows(2).for_each(|pair| add(PAIR, pair));
        for word in words {
            add(WORD, &[word]);
            if is_document {
                word.char_indices().nth(STEM_LETTERS).into_iter().for_each(|(end, _)| add(WORD_PART, &[&word[..end]]));
                continue;
            }
            let padded = format!(" {word} ");
            let edges: Vec<usize> = padded.char_indices().map(|(at, _)| at).chain([padded.len()]).collect();
            edges.windows(LETTERS + 1).for_each(|run| add(WORD_PART, &[&padded[run[0]..run[LETTERS]]]));
        }
        terms.sort_unstable();
        terms.dedup();
        Self { raw, tokens, terms }
    }

    /// Two texts with `marker` between them. They are read by how they compare.
    pub fn of_pair(raw: &'a str, marker: &str) -> Self {
        let (one, other) = raw.split_once(marker).unwrap_or((raw, ""));
        let Comparison { words, findings } = compare(one, other);
        let words = words.iter().map(|(word, is_shared)| hash(&[word, &is_shared.to_string()]) << 2 | WORD);
        let mut terms: Vec<u64> = words.chain(findings.iter().map(|own| hash(&[own]) << 2 | WORD_PART)).collect();
        terms.sort_unstable();
        terms.dedup();
        Self { raw, tokens: tokenize(raw), terms }
    }

    pub fn has_negation(&self) -> bool {
        self.tokens.iter().any(|token| is_negation(&token.key))
    }

    pub fn mentions(&self, phrase: &[String]) -> bool {
        !phrase.is_empty() && self.tokens.windows(phrase.len()).any(|run| run.iter().map(|token| &token.key).eq(phrase))
    }
}

impl TermWeights {
    pub fn new(texts: &[Text]) -> Self {
        let mut all: Vec<u64> = texts.iter().flat_map(|text| text.terms.iter().copied()).collect();
        all.sort_unstable();
        let mut counted: Vec<(u64, usize)> =
            all.chunk_by(u64::eq).filter(|same| same.len() >= 2).map(|same| (same[0], same.len())).collect();
        counted.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
        counted.truncate(TERMS_MAX);
        counted.sort_unstable();
        let rarity = |count: usize| 1.0 + libm::logf((1 + texts.len()) as f32 / (1 + count) as f32);
        let (terms, rarity) = counted.into_iter().map(|(term, count)| (term, rarity(count))).unzip();
        Self { terms, rarity }
    }

    pub fn size(&self) -> usize {
        self.terms.len()
    }

    pub fn features(&self, text: &Text, vector: &[f32]) -> Features {
        let known: Vec<usize> = text.terms.iter().filter_map(|term| self.terms.binary_search(term).ok()).collect();
        // Whole words and parts of words weigh the same in all.
        let (block, mut squares) = (|at: usize| usize::from(self.terms[at] & 3 == WORD_PART), [0.0; 2]);
        known.iter().for_each(|at| squares[block(*at)] += self.rarity[*at].powi(2));
        let value = |at: usize| WORDS_LENGTH * self.rarity[at] / (2.0 * squares[block(at)]).sqrt();
        let words = text.terms.iter().filter(|term| *term & 3 == WORD).count();
        Features {
            terms: known.iter().map(|at| (*at as u32, value(*at))).collect(),
            vector: vector.to_vec(),
            packed: Packed::new(vector),
            known_share: known.iter().filter(|at| self.terms[**at] & 3 == WORD).count() as f32 / words.max(1) as f32,
        }
    }
}

impl Packed {
    pub fn new(vector: &[f32]) -> Self {
        let step = vector.iter().fold(f32::MIN_POSITIVE, |most, value| most.max(value.abs())) / 127.0;
        Self(vector.iter().map(|value| (value / step).round() as i8).collect(), step)
    }

    pub fn similarity(&self, other: &Self) -> f32 {
        let products = self.0.iter().zip(&other.0).map(|(a, b)| i32::from(i16::from(*a).wrapping_mul(i16::from(*b))));
        products.fold(0, i32::wrapping_add) as f32 * self.1 * other.1
    }
}
