//! Tells a new wording of a method from a request that only looks like one, as far as words can.

use super::{is_numeric, operands};
use crate::learn::has_constants;
use crate::output::{Format, Piece};
use crate::template::{SlotKind, SlotType, Utterance};
use crate::{CodeMethod, Wording};
use habitus_method::stats::tally;
use habitus_text::vocabulary::{
    abbreviated_direction, asks_for_an_amount, direction, is_an_operation, is_filler, is_instruction, unit,
};
use std::collections::BTreeSet;

const OPERATORS: [&str; 9] = ["+", "*", "×", "/", "÷", "^", "!", "%", "√"];
const SYNONYMS: [&[&str]; 5] = [
    &["%", "percent", "per", "cent"],
    &["^", "power"],
    &["*", "×", "times", "multiplied"],
    &["/", "÷", "divided"],
    &["+", "plus", "add"],
];

/// Why a request is no new wording of a method.
#[derive(Clone, Debug, PartialEq)]
pub enum Mismatch {
    /// Its numbers do not fill the method's parameters.
    Numbers,
    /// This word makes it another question.
    Word(String),
    /// It is a known wording but for this word, so it is a look-alike whatever method is asked.
    NearCopy(String),
}

fn frame(request: &Utterance) -> Vec<String> {
    request
        .body()
        .iter()
        .map(|token| if token.numeral().is_some() { "#".to_owned() } else { token.key.clone() })
        .collect()
}

/// A mark that is no punctuation, such as `=` or `‰`.
fn is_a_sign(token: &str) -> bool {
    !token.starts_with(|first: char| first.is_alphanumeric() || "#.,;:?!()[]'\"‘’“”".contains(first))
}

/// People who reword a request change much of it. One that keeps a known wording but for a
/// telling word or two, or but for their order, asks something else. Returns the word.
fn near_copy<'a>(frame: &[String], asked: &'a [String], known: &BTreeSet<&str>) -> Option<&'a str> {
    let head = frame.iter().zip(asked).take_while(|(a, b)| a == b).count();
    let tail = frame[head..].iter().rev().zip(asked[head..].iter().rev()).take_while(|(a, b)| a == b).count();
    let (old, new) = (&frame[head..frame.len() - tail], &asked[head..asked.len() - tail]);
    let is_telling = |word: &&String| {
        let is_synonym = direction(word).is_some() && old.iter().any(|replaced| direction(replaced) == direction(word));
        let has_meaning = word.starts_with(char::is_alphabetic) && !is_filler(word)
            || OPERATORS.contains(&word.as_str())
            || is_a_sign(word) && old.iter().any(|replaced| is_a_sign(replaced));
        has_meaning && !known.contains(word.as_str()) && !is_synonym
    };
    let is_close = head > 0 && old.len().max(new.len()) <= 2;
    let word = if tally(old) == tally(new) {
        new.iter().find(|word| *word != "#")
    } else {
        new.iter().find(is_telling).filter(|_| is_close)
    };
    word.map(String::as_str)
}

/// Whether a request has most of a wording's words, and few others. Whatever it adds is then meant.
fn is_close(frame: &[String], asked: &[String]) -> bool {
    let [own, asked] =
        [frame, asked].map(|all| Vec::from_iter(all.iter().filter(|key| key.starts_with(char::is_alphabetic))));
    let shared = own.iter().filter(|word| asked.contains(word)).count();
    10 * shared >= 7 * own.len() && 10 * shared >= 6 * asked.len()
}

/// Each wording's tokens, once for each word that a closed slot allows, with `#` for a number.
fn frames(method: &CodeMethod) -> Vec<Vec<String>> {
    let of_wording = |wording: &Wording| {
        let choices = |slot: usize| {
            if let SlotType::OneOf(seen) = &wording.template.slots[slot] {
                seen.iter().cloned().collect()
            } else {
                vec!["0".to_owned()]
            }
        };
        let most = (0..wording.template.slots.len()).map(|slot| choices(slot).len()).max().unwrap_or(1);
        let text = |choice: usize| {
            wording.template.display(|slot| choices(slot).into_iter().cycle().nth(choice).unwrap_or_default())
        };
        (0..most).map(|choice| frame(&Utterance::new(&text(choice)))).collect::<Vec<_>>()
    };
    method.wordings.iter().flat_map(of_wording).collect()
}

/// A unit of the request that the method cannot stand for. One with a single unit, or none, takes any one.
fn foreign_unit<'a>(frames: &[Vec<String>], asked: &'a [String]) -> Option<&'a str> {
    let units = |words: &[String]| words.iter().filter_map(|word| unit(word)).collect::<BTreeSet<_>>();
    let known: BTreeSet<&str> = frames.iter().flat_map(|frame| units(frame)).collect();
    let takes_any = known.len() <= 1 && frames.iter().any(|frame| units(frame).is_empty()) && units(asked).len() <= 1;
    asked.iter().map(String::as_str).find(|word| !takes_any && unit(word).is_some_and(|own| !known.contains(own)))
}

/// Whether a model may be asked to read the request as a call to this method.
pub fn could_reword(method: &CodeMethod, request: &Utterance) -> Result<(), Mismatch> {
    let (frames, asked) = (frames(method), frame(request));
    let mut known: BTreeSet<&str> = frames.iter().flatten().map(String::as_str).collect();
    for synonyms in
        SYNONYMS.iter().filter(|synonyms| frames.iter().flatten().any(|word| synonyms.contains(&word.as_str())))
    {
        known.extend(*synonyms);
    }
    let has_terms = |wording: &Wording| wording.template.reading.pattern.kinds().any(|kind| kind == SlotKind::Term);
    if method.wordings.iter().any(has_terms) {
        known.insert("+");
    }
    if asked.iter().any(|word| word == "yes") {
        known.insert("no");
    }
    let new_words = || asked.iter().map(String::as_str).filter(|word| !known.contains(word));
    let directions: BTreeSet<bool> =
        known.iter().filter_map(|word| direction(word).or(abbreviated_direction(word))).collect();
    let is_test = method.wordings.iter().all(|wording| matches!(wording.output.formats[..], [Format::Choice { .. }]));
    let is_close = frames.iter().any(|frame| is_close(frame, &asked));
    let has_its_direction = asked.iter().any(|word| direction(word).is_some_and(|way| directions.contains(&way)));
    // Far from any wording, a negation or a sign is as often a part of the story as of the question.
    let changes_the_question = |word: &&str| {
        is_an_operation(word)
            || is_close && (is_instruction(word) || OPERATORS.contains(word))
            || is_test && asks_for_an_amount(word)
            || direction(word).is_some_and(|way| !directions.is_empty() && !directions.contains(&way))
                && (is_close || !has_its_direction)
    };
    let spellings = |word: &&str| unit(word).map_or(Vec::new(), |all| all.split_whitespace().collect());
    let with_units: BTreeSet<&str> = known.iter().flat_map(spellings).chain(known.iter().copied()).collect();
    if let Some(word) = frames.iter().find_map(|frame| near_copy(frame, &asked, &with_units)) {
        return Err(Mismatch::NearCopy(word.to_owned()));
    }
    if let Some(word) = new_words().find(changes_the_question).or_else(|| foreign_unit(&frames, &asked)) {
        return Err(Mismatch::Word(word.to_owned()));
    }
    let (needed, all) = operands(method, request, is_close);
    let fits = (needed.len()..=all.len()).contains(&method.parameters.len());
    if fits && method.wordings.iter().any(is_numeric) { Ok(()) } else { Err(Mismatch::Numbers) }
}

/// Whether the request is much like one of the method's wordings.
pub(super) fn is_close_to(method: &CodeMethod, request: &Utterance) -> bool {
    let asked = frame(request);
    frames(method).iter().any(|frame| is_close(frame, &asked))
}

/// Whether the request has a known wording but an unusual number, and the examples have nothing to teach about
/// it: no rate or fee, and no form of answer. Shown bare numbers, a model guesses one and does not work it out.
pub fn would_mislead(method: &CodeMethod, request: &Utterance) -> bool {
    let is_unusual = |wording: &Wording| {
        let is_bare = matches!(wording.output.pieces[..], [Piece::Part(_)]) && is_numeric(wording);
        is_bare && wording.template.reading.fill(request).is_some_and(|slots| wording.template.accept(&slots).is_err())
    };
    method.program.as_ref().is_some_and(|program| !program.iter().any(has_constants))
        && method.wordings.iter().any(is_unusual)
}
