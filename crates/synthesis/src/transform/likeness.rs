//! What an input must have in common with the examples for a rule to be trusted with it.

use super::rule::Rule;
use crate::form::Form;
use crate::template::{Answered, Filling, SlotKind, Utterance};
use habitus_method::Commons;
use habitus_method::stats::tally;
use habitus_text::calendar::is_calendar_word;
use habitus_text::decimal::{NumberFormat, numbers};
use habitus_text::moment::{Order, read_compact, read_moment};
use habitus_text::pieces::{Kind, Piece, outline, pieces};
use habitus_text::vocabulary::{is_directive, is_instruction};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// With fewer examples, an input needs the very shape of one.
const VARIED_MIN: usize = 5;
/// So many digits that are copied are a code, such as a phone number.
const CODE_DIGITS_MIN: usize = 7;
/// So many examples of one shape show that a run of digits has one length.
const RUNS_MIN: usize = 7;

#[derive(Debug, Serialize, Deserialize)]
pub struct Likeness {
    /// Each shape, with the length of each run of digits in it that has only one.
    shapes: BTreeMap<String, Vec<Option<usize>>>,
    /// Set where the shapes vary so much that a new one is no surprise: what follows what in them, and the longest.
    joints: Option<(BTreeSet<[char; 2]>, usize)>,
    /// Where each example is one date or time, in several notations: the parts that they have.
    moments: BTreeSet<[bool; 4]>,
    /// The words that all examples have.
    fixed: BTreeSet<String>,
    /// Set where only a few words are ever left out of the answer. They may be a unit or an instruction.
    dropped: Option<BTreeSet<String>>,
    /// Words such as "not" that were seen as data.
    instructions: BTreeSet<String>,
    code_digits: Option<BTreeSet<usize>>,
    /// For a rule that computes: the most digits that a number may have before its point.
    size_max: Option<usize>,
    /// As JSON, since it leaves out its empty fields.
    form: String,
}

fn joints(shape: &str) -> Vec<[char; 2]> {
    let all: Vec<char> = ['^'].into_iter().chain(shape.chars()).chain(['^']).collect();
    all.windows(2).map(|pair| [pair[0], pair[1]]).collect()
}

/// Whether it has a year, a month, a day and a time, if all of it is one moment that exists, in a known century.
fn moment_parts(pieces: &[Piece]) -> Option<[bool; 4]> {
    let orders = [Order::DayFirst, Order::MonthFirst].into_iter().filter(|_| !pieces.is_empty());
    let read = orders.flat_map(|order| {
        [read_moment(pieces, 0, order), read_compact(pieces, 0, Some(order)), read_compact(pieces, 0, None)]
    });
    let own = read.flatten().filter(|own| own.end == pieces.len() && !own.has_short_year).find_map(|own| own.moment)?;
    Some([own.year.is_some(), own.month.is_some(), own.day.is_some(), own.time.is_some()])
}

fn runs(pieces: &[Piece]) -> Vec<usize> {
    pieces.iter().filter(|own| own.kind == Kind::Digits).map(|own| own.text.len()).collect()
}

fn words(pieces: &[Piece]) -> BTreeSet<String> {
    pieces.iter().filter(|own| own.kind == Kind::Letters).map(|own| own.text.to_lowercase()).collect()
}

fn dropped(pieces: &[Piece], answer: &str) -> BTreeSet<String> {
    let (mut all, answer) = (words(pieces), answer.to_lowercase());
    all.retain(|word| {
        !is_calendar_word(word) && !answer.split(|own: char| !own.is_alphabetic()).any(|own| own == word)
    });
    all
}

fn size(pieces: &[Piece]) -> usize {
    let digits = |text: String| text.trim_start_matches('-').split('.').next().map_or(0, str::len);
    numbers(pieces, '.', false)
        .into_iter()
        .map(|(number, _)| digits(number.write(NumberFormat::PLAIN)))
        .max()
        .unwrap_or(0)
}

fn whole(utterance: &Utterance) -> [Filling<'_>; 1] {
    [Filling { kind: SlotKind::Text, tokens: &utterance.tokens, source: &utterance.text }]
}

/// Whether so few examples bring something of their own that a new thing would be a surprise.
fn is_settled<T: Ord>(examples: &[BTreeSet<T>]) -> bool {
    let counts = tally(examples.iter().flatten());
    let novel = examples.iter().filter(|own| own.iter().any(|thing| counts[thing] == 1)).count();
    10 * novel <= examples.len()
}

impl Likeness {
    pub fn of(examples: &[(&str, &str)], rule: &Rule) -> Self {
        let all: Vec<Vec<Piece>> = examples.iter().map(|(input, _)| pieces(input)).collect();
        let [computes, reads_dates] = [0, 1].map(|at| rule.programs().iter().any(|own| own.parses()[at]));
        let totals: Vec<BTreeSet<usize>> = all.iter().map(|own| BTreeSet::from([runs(own).iter().sum()])).collect();
        let is_a_code = !computes
            && !reads_dates
            && is_settled(&totals)
            && totals.iter().flatten().all(|own| *own >= CODE_DIGITS_MIN);
        let mut by_shape = BTreeMap::<String, Vec<Vec<usize>>>::new();
        all.iter().for_each(|own| by_shape.entry(outline(own)).or_default().push(runs(own)));
        let lengths = |alike: &[Vec<usize>]| {
            let is_shown = |at: usize| {
                alike.len() >= RUNS_MIN && !computes && !reads_dates && alike[0][at] > 2
                    || is_a_code
                        && alike.iter().all(|own| *own == alike[0])
                        && all.iter().all(|own| words(own).len() <= 1)
            };
            (0..alike[0].len())
                .map(|at| Some(alike[0][at]).filter(|own| is_shown(at) && alike.iter().all(|other| other[at] == *own)))
                .collect()
        };
        let is_varied = (examples.len() >= VARIED_MIN && by_shape.len() >= 3) || matches!(rule, Rule::Each(..));
        let mut seen_joints: BTreeSet<[char; 2]> = by_shape.keys().flat_map(|own| joints(own)).collect();
        // Where most examples have a shape of their own, anything that they have may follow anything.
        if 5 * by_shape.values().filter(|alike| alike.len() == 1).count() >= 2 * examples.len() {
            let kinds: BTreeSet<char> = seen_joints.iter().flatten().copied().filter(|own| *own != '^').collect();
            seen_joints.extend(kinds.iter().flat_map(|one| kinds.iter().map(|other| [*one, *other])));
        }
        let moments: Option<BTreeSet<_>> = all.iter().map(|own| moment_parts(own)).collect();
        let longest = by_shape.keys().map(|own| own.chars().count()).max().unwrap_or(0);
        let left_out: Vec<BTreeSet<String>> =
            all.iter().zip(examples).map(|(own, (_, output))| dropped(own, output)).collect();
        let utterances: Vec<Utterance> = examples.iter().map(|(input, _)| Utterance::new(input)).collect();
        let fillings: Vec<_> = utterances.iter().map(whole).collect();
        let answered: Vec<_> =
            fillings.iter().zip(examples).map(|(fillings, (_, output))| Answered { output, fillings }).collect();
        let mut fixed = all.iter().map(|own| words(own)).reduce(|a, b| &a & &b).unwrap_or_default();
        fixed.retain(|word| !is_calendar_word(word) || !reads_dates);
        Self {
            joints: is_varied
                .then(|| (seen_joints, if matches!(rule, Rule::Each(..)) { 10 * longest } else { 3 * longest / 2 })),
            shapes: by_shape.iter().map(|(shape, alike)| (shape.clone(), lengths(alike))).collect(),
            moments: moments
                .filter(|_| by_shape.len() > 1 && rule.programs().iter().all(|own| own.only_reads_moments()))
                .unwrap_or_default(),
            fixed,
            dropped: is_settled(&left_out).then(|| left_out.into_iter().flatten().collect()),
            instructions: all
                .iter()
                .flat_map(|own| words(own))
                .filter(|word| is_directive(word) || is_instruction(word))
                .collect(),
            code_digits: is_a_code.then(|| totals.into_iter().flatten().collect()),
            size_max: computes.then(|| {
                all.iter().map(|own| size(own)).max().unwrap_or(0) + usize::from(!matches!(rule, Rule::Branch { .. }))
            }),
            form: serde_json::to_string(&Form::of(&answered)).expect("a form is plain data"),
        }
    }

    /// Whether an input is of the examples' kind at all.
    pub fn admits(&self, input: &str) -> bool {
        let pieces = pieces(input);
        let shape = outline(&pieces);
        let is_built_alike = |(seen, longest): &(BTreeSet<_>, usize)| {
            shape.chars().count() <= *longest && joints(&shape).iter().all(|own| seen.contains(own))
        };
        let is_a_moment =
            || !self.moments.is_empty() && moment_parts(&pieces).is_some_and(|own| self.moments.contains(&own));
        (self.shapes.contains_key(&shape) || is_a_moment() || self.joints.as_ref().is_some_and(is_built_alike))
            && self.fixed.is_subset(&words(&pieces))
    }

    /// Why this answer must not be given to an input that it admits.
    pub fn objection(&self, input: &str, answer: &str) -> Option<&'static str> {
        let pieces = pieces(input);
        let (runs, left_out) = (runs(&pieces), dropped(&pieces, answer));
        let lengths = self.shapes.get(&outline(&pieces)).into_iter().flatten().zip(&runs);
        let has_other_digits = lengths.into_iter().any(|(seen, own)| seen.is_some_and(|seen| seen != *own))
            || self.code_digits.as_ref().is_some_and(|seen| !seen.contains(&runs.iter().sum()));
        let is_suspect =
            |word: &String| word.len() > 1 && (is_directive(word) || is_instruction(word) && left_out.contains(word));
        if has_other_digits {
            Some("it has a number of digits that no example had")
        } else if self.size_max.is_some_and(|most| size(&pieces) > most) {
            Some("its number is far larger than the examples'")
        } else if self.dropped.as_ref().is_some_and(|seen| !left_out.is_subset(seen)) {
            Some("it has a word that the rule does not use, and that no example had")
        } else if input
            .to_lowercase()
            .split_whitespace()
            .map(|own| own.trim_matches([',', '.', ':', '(', ')']).to_owned())
            .any(|word| is_suspect(&word) && !self.instructions.contains(&word))
        {
            Some("it may hold a further instruction")
        } else if !self.moments.is_empty() && moment_parts(&pieces).is_some() {
            None
        } else {
            serde_json::from_str::<Form>(&self.form).ok()?.check(&whole(&Utterance::new(input)), answer).err()
        }
    }
}

impl Likeness {
    /// Without a word, it declines the inputs that have it. Says whether the words that it requires are shared.
    pub fn share(&mut self, commons: &dyn Commons) -> bool {
        for words in self.dropped.iter_mut().chain([&mut self.instructions]) {
            words.retain(|word| commons.shares_part(word));
        }
        self.fixed.iter().all(|word| commons.shares_part(word))
    }
}
