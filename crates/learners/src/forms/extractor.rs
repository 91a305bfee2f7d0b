//! A field whose value is taken from the text. A ranker picks among the spans of a known shape, and a few constants.

use super::features::{Text, masked};
use super::form::{Corpus, FieldPrediction};
use super::softmax::probabilities;
use super::spans::{Conversion, shape, without_outer_marks};
use habitus_method::folds::{FOLDS, for_each_fold, hash, shuffled};
use habitus_method::stats::tally;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;

/// The conversion is chosen on this many examples.
const TRIED_MAX: usize = 200;
const CONSTANT_EXAMPLES_MIN: usize = 3;
const CANDIDATES_MAX: usize = 1_000_000;
const EPOCHS: usize = 8;
const RATE: f32 = 0.3;
/// The words this near to a span, within its sentence, say what it is.
const BEFORE: usize = 4;
const AFTER: usize = 3;
/// Where fewer examples than this bring a new word beside their value, a new word there declines.
const SETTLED_NOVELTY: f32 = 0.05;

/// Which spans and constants are candidates.
#[derive(Serialize, Deserialize)]
pub struct Menu {
    pub conversion: Conversion,
    longest: usize,
    shapes: BTreeSet<String>,
    outlines: BTreeSet<String>,
    /// Values that the text does not spell out, such as null, or 100 for "max".
    constants: Vec<String>,
    is_document: bool,
}

struct SpanCandidate {
    /// `None` for a value that cannot be told.
    value: Option<String>,
    features: Vec<u64>,
    /// The words beside a span. `None` for a constant.
    cues: Option<Vec<u64>>,
}

/// Words or shapes, with the number of examples that have each.
#[derive(Default, Serialize, Deserialize)]
struct Familiar {
    seen: BTreeSet<u64>,
    /// New ones are rare enough to be a warning.
    is_settled: bool,
}

#[derive(Serialize, Deserialize)]
struct Ranker {
    weights: BTreeMap<u64, f32>,
    value_cues: Familiar,
    all_cues: Familiar,
    code_shapes: Familiar,
}

#[derive(Serialize, Deserialize)]
pub struct Extractor {
    pub menu: Menu,
    ranker: Ranker,
}

/// The shapes of all that has a digit.
fn code_shapes(text: &Text) -> Vec<u64> {
    let codes = text.raw.split_whitespace().filter(|chunk| chunk.contains(char::is_numeric));
    codes.map(|code| hash(&[&shape(without_outer_marks(code))])).collect()
}

impl Familiar {
    fn new(examples: impl Iterator<Item = Vec<u64>>) -> Self {
        let examples: Vec<BTreeSet<u64>> = examples.map(BTreeSet::from_iter).collect();
        let counts = tally(examples.iter().flatten().copied());
        let novel = examples.iter().filter(|own| own.iter().any(|item| counts[item] == 1)).count();
        Self {
            is_settled: (novel as f32) < SETTLED_NOVELTY * examples.len() as f32,
            seen: counts.into_keys().collect(),
        }
    }

    fn objects_to(&self, items: &[u64]) -> bool {
        self.is_settled && items.iter().any(|item| !self.seen.contains(item))
    }
}

impl Menu {
    /// `None` unless most values, apart from a few constants, can be found in their texts.
    pub fn new(corpus: &Corpus, values: &[Option<&str>]) -> Option<Self> {
        let parsed: Vec<(&Text, &str, Value)> = (corpus.texts.iter().zip(values))
            .filter_map(|(text, value)| Some((text, (*value)?, serde_json::from_str((*value)?).unwrap_or_default())))
            .collect();
        let tried = || parsed.iter().filter(|(.., value)| !value.is_null() && value != "").take(TRIED_MAX);
        let found = |conversion: &Conversion| {
            tried().filter(|(text, _, value)| !conversion.find(text, value).is_empty()).count()
        };
        let conversion = Conversion::ALL.into_iter().rev().max_by_key(found)?;
        if 10 * found(&conversion) < 6 * tried().count().max(1) {
            return None;
        }
        let (mut spans, mut unfound) = (Vec::new(), Vec::new());
        for (text, json, value) in &parsed {
            let own = conversion.find(text, value);
            if own.is_empty() {
                unfound.push(*json);
            }
            spans.extend(own.into_iter().map(|span| (*text, span)));
        }
        let typed = |(text, span): &(&Text, Range<usize>)| {
            shape(&text.raw[text.tokens[span.start].start..text.tokens[span.end - 1].end])
        };
        let outlines = tally(spans.iter().map(|(text, span)| conversion.outline(text, span)));
        let constants = tally(unfound).into_iter().filter(|(_, count)| *count >= CONSTANT_EXAMPLES_MIN);
        Some(Self {
            conversion,
            longest: spans.iter().map(|(_, span)| span.len()).max()?,
            shapes: spans.iter().map(typed).collect(),
            outlines: outlines.into_iter().filter(|(_, count)| *count >= 2).map(|(outline, _)| outline).collect(),
            constants: constants.map(|(value, _)| value.to_owned()).collect(),
            is_document: corpus.is_document,
        })
    }

    fn of_span(&self, text: &Text, span: &Range<usize>, value: &Value) -> Option<SpanCandidate> {
        let outline = self.outlines.get(&self.conversion.outline(text, span))?;
        let ends_a_sentence = |at: &usize| {
            let (token, gap) = (
                &text.tokens[*at],
                text.tokens.get(at + 1).map_or("", |next| &text.raw[text.tokens[*at].end..next.start]),
            );
            // The point in "no. 5" ends nothing.
            ".?!".contains(&token.key) && !(at + 1 == span.start && token.key == ".")
                || gap.contains('\n') && *at < span.start
        };
        let word = |at: usize| masked(&text.tokens[at]);
        let before: Vec<&str> =
            (0..span.start).rev().take_while(|at| !ends_a_sentence(at)).take(BEFORE).map(word).collect();
        let after: Vec<&str> =
            (span.end..text.tokens.len()).take_while(|at| !ends_a_sentence(at)).take(AFTER).map(word).collect();
        let size = text.tokens[span.end - 1].end - text.tokens[span.start].start;
        let mut features =
            vec![hash(&["span"]), hash(&["shape", outline]), hash(&["size", outline, &size.to_string()])];
        for (side, words) in [("before", &before), ("after", &after)] {
            features.extend((1..=2).map(|count| hash(&[&[side, "next"], &words[..count.min(words.len())]].concat())));
            features.extend(words.iter().map(|word| hash(&[side, word])));
        }
        features.extend(span.clone().map(|at| hash(&["within", word(at)])));
        let cues = before
            .iter()
            .chain(after.first())
            .filter(|word| word.starts_with(char::is_alphabetic))
            .map(|word| hash(&[word]));
        Some(SpanCandidate {
            value: (!value.is_null()).then(|| value.to_string()),
            features,
            cues: Some(cues.collect()),
        })
    }

    fn candidates(&self, text: &Text) -> Vec<SpanCandidate> {
        let constant = |value: Option<&String>| {
            let name = value.map_or("?", String::as_str);
            let words: BTreeSet<&str> =
                text.tokens.iter().filter(|_| !self.is_document).map(masked).chain([""]).collect();
            SpanCandidate {
                value: value.cloned(),
                features: words.into_iter().map(|word| hash(&["is", name, word])).collect(),
                cues: None,
            }
        };
        let spans = self.conversion.spans(text, self.longest, |typed| self.shapes.contains(&shape(typed)));
        let spans = spans.iter().filter_map(|(span, value)| self.of_span(text, span, value));
        spans.chain(self.constants.iter().map(Some).chain([None]).map(constant)).collect()
    }
}

/// A text's candidates, and which of them are right.
type Lesson<'a> = (&'a Text<'a>, Vec<SpanCandidate>, Vec<bool>);

impl Ranker {
    /// AdaGrad on the chance of the right candidates.
    fn train(lessons: &[&Lesson]) -> Self {
        let mut learned: HashMap<u64, (f32, f32)> = HashMap::new();
        for (_, candidates, are_right) in
            (0..EPOCHS).flat_map(|epoch| shuffled(lessons.len(), epoch)).map(|at| lessons[at])
        {
            let score = |candidate: &SpanCandidate| {
                candidate.features.iter().filter_map(|key| learned.get(key)).map(|entry| entry.0).sum()
            };
            let chances = probabilities(&candidates.iter().map(score).collect::<Vec<f32>>());
            let right: f32 =
                chances.iter().zip(are_right).filter(|(_, is_right)| **is_right).map(|(chance, _)| chance).sum();
            for ((candidate, chance), is_right) in candidates.iter().zip(chances).zip(are_right) {
                let slope = if *is_right { chance / right.max(f32::MIN_POSITIVE) } else { 0.0 } - chance;
                for key in candidate.features.iter().filter(|_| slope.abs() > 1e-4) {
                    let (weight, squares) = learned.entry(*key).or_insert((0.0, 0.1));
                    *squares += slope * slope;
                    *weight += RATE * slope / squares.sqrt();
                }
            }
        }
        let cues = |only_right: bool| {
            let of_lesson = |(_, candidates, are_right): &&Lesson| {
                let chosen = candidates.iter().zip(are_right).filter(|(_, is_right)| **is_right || !only_right);
                chosen.flat_map(|(candidate, _)| candidate.cues.iter().flatten().copied()).collect()
            };
            Familiar::new(lessons.iter().map(of_lesson))
        };
        Self {
            weights: learned.into_iter().map(|(key, (weight, _))| (key, weight)).collect(),
            value_cues: cues(true),
            all_cues: cues(false),
            code_shapes: Familiar::new(lessons.iter().map(|(text, ..)| code_shapes(text))),
        }
    }

    fn choose(&self, text: &Text, candidates: &[SpanCandidate]) -> FieldPrediction {
        let score = |candidate: &SpanCandidate| candidate.features.iter().filter_map(|key| self.weights.get(key)).sum();
        let chances = probabilities(&candidates.iter().map(score).collect::<Vec<f32>>());
        let ranked = || candidates.iter().zip(&chances);
        let best = ranked().max_by(|a, b| a.1.total_cmp(b.1)).map_or(&candidates[0], |(best, _)| best);
        let mut all_cues = candidates.iter().filter_map(|candidate| candidate.cues.as_ref());
        let objection = match &best.cues {
            _ if best.value.is_none() => Some("its value cannot be told from the text"),
            Some(cues) if self.value_cues.objects_to(cues) => Some("the words beside its value are new"),
            None if self.code_shapes.objects_to(&code_shapes(text))
                || all_cues.any(|cues| self.all_cues.objects_to(cues)) =>
            {
                Some("the text may give its value in a new way")
            }
            _ => None,
        };
        let doubt = ranked().filter(|(other, _)| other.value != best.value).map(|(_, chance)| chance).sum();
        FieldPrediction { value: best.value.clone(), doubt, objection }
    }
}

impl Extractor {
    /// `None` if nearly every word is a candidate.
    pub fn fit(menu: Menu, corpus: &Corpus, values: &[Option<&str>]) -> Option<(Self, Vec<FieldPrediction>)> {
        let (mut lessons, mut count) = (Vec::<Lesson>::new(), 0);
        for (text, value) in corpus.texts.iter().zip(values) {
            let candidates = menu.candidates(text);
            let value =
                value.filter(|value| candidates.iter().any(|candidate| candidate.value.as_deref() == Some(value)));
            let are_right = candidates.iter().map(|candidate| candidate.value.as_deref() == value).collect();
            count = Some(count + candidates.len()).filter(|count| *count <= CANDIDATES_MAX)?;
            lessons.push((text, candidates, are_right));
        }
        let (folds, ranker) = for_each_fold(lessons.len(), |fold| {
            let seen = lessons.iter().zip(&corpus.folds).filter(|(_, own)| fold == FOLDS || **own != fold);
            Ranker::train(&seen.map(|(lesson, _)| lesson).collect::<Vec<_>>())
        });
        let held_out = lessons
            .iter()
            .zip(&corpus.folds)
            .map(|((text, candidates, _), fold)| folds[*fold].choose(text, candidates));
        let findings = held_out.collect();
        Some((Self { menu, ranker }, findings))
    }

    pub fn read(&self, text: &Text) -> FieldPrediction {
        self.ranker.choose(text, &self.menu.candidates(text))
    }
}
