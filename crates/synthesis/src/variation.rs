//! Makes new inputs that are like a method's examples. Its guard then says which of them it takes.

use habitus_text::calendar::{MONTHS, is_calendar_word};
use habitus_text::pieces::{Kind, Piece, outline, pieces};
use habitus_text::{Token, tokenize};
use std::collections::BTreeSet;

/// Probes are made from so many examples.
pub const PROBED_MAX: usize = 6;
const MIXED_MAX: usize = 12;
const PROBES_MAX: usize = 200;
const SETTLING_MAX: usize = 3;

fn with(text: &str, token: &Token, other: &str) -> String {
    format!("{}{other}{}", &text[..token.start], &text[token.end..])
}

/// Each is one example with one part changed: to a later example's, or a number's last digit to another.
pub fn variants(inputs: &[String]) -> Vec<String> {
    let read: Vec<(&String, Vec<Token>)> = inputs.iter().rev().map(|input| (input, tokenize(input))).collect();
    let (mut nudged, mut mixed) = (Vec::new(), Vec::new());
    for (at, (text, tokens)) in read.iter().enumerate() {
        for (place, token) in tokens.iter().enumerate() {
            let others = read[at + 1..].iter().filter_map(|(other, its)| {
                its.get(place).filter(|own| own.key != token.key).map(|own| &other[own.start..own.end])
            });
            let (others, typed): (Vec<&str>, &str) = (others.collect(), &text[token.start..token.end]);
            mixed.extend(others.first().map(|other| with(text, token, other)));
            if let Some(digit) = typed
                .chars()
                .last()
                .and_then(|last| last.to_digit(10))
                .filter(|_| token.numeral().is_some() && !others.is_empty())
            {
                nudged.push(with(
                    text,
                    token,
                    &format!("{}{}", &typed[..typed.len() - 1], if digit > 2 { digit - 1 } else { digit + 1 }),
                ));
            }
        }
    }
    nudged.into_iter().chain(mixed).filter(|variant| !inputs.contains(variant)).collect()
}

/// Inputs that might well come next. Each is an example with one piece from another of the same outline.
pub fn mixtures(inputs: &[&str]) -> Vec<String> {
    let read: Vec<(&str, Vec<Piece>)> = inputs.iter().take(MIXED_MAX).map(|input| (*input, pieces(input))).collect();
    let mut all = Vec::new();
    for (at, (input, own)) in read.iter().enumerate() {
        let alike = read[at + 1..].iter().chain(&read[..at]).find(|(_, other)| outline(other) == outline(own));
        let pairs = own.iter().zip(alike.into_iter().flat_map(|(_, other)| other));
        all.extend(
            pairs.filter(|(own, other)| own.text != other.text).map(|(own, other)| with_piece(input, own, other.text)),
        );
    }
    all
}

fn with_piece(input: &str, piece: &Piece, other: &str) -> String {
    format!("{}{other}{}", &input[..piece.start], &input[piece.end()..])
}

/// Other ways to write one piece: at the edges of dates, times and roundings, and longer or shorter.
fn others(piece: &Piece) -> Vec<String> {
    let text = piece.text;
    match piece.kind {
        Kind::Digits => {
            let (most, width) = (&text[..text.len() - 1], text.len());
            let mut all = vec![format!("{most}5"), format!("{most}0"), format!("0{}", &text[1..]), format!("{text}7")];
            all.extend([most.to_owned(), format!("{}{}", &text[..1], "0".repeat(width - 1)), format!("{text}{text}")]);
            all.extend(["1", "4", "12", "31"].into_iter().filter(|_| width <= 2).map(str::to_owned));
            all
        }
        Kind::Letters if is_calendar_word(&text.to_lowercase()) => {
            let is_a_month = MONTHS.iter().any(|name| text.len() >= 3 && name.starts_with(text));
            let like_it = |name: &str| if text.len() == 3 { &name[..3] } else { name }.to_owned();
            [MONTHS[0], MONTHS[11]].into_iter().filter(|_| is_a_month).map(like_it).collect()
        }
        Kind::Letters => vec![format!("{text} {text}"), text[..text.ceil_char_boundary(2)].to_owned()],
        Kind::Mark => Vec::new(),
    }
}

/// Inputs on which rules that fit the same examples are likely to differ. Each is an example with one piece changed.
pub fn probes(inputs: &[&str]) -> Vec<String> {
    let read: Vec<Vec<Piece>> = inputs.iter().take(PROBED_MAX).map(|input| pieces(input)).collect();
    let mut all = Vec::new();
    for (input, own) in inputs.iter().zip(&read) {
        for (place, piece) in own.iter().enumerate() {
            let theirs = read.iter().filter_map(|other| other.get(place)).filter(|other| other.text != piece.text);
            let theirs: Vec<String> =
                theirs.filter(|other| other.kind == piece.kind).map(|other| other.text.to_owned()).collect();
            // What all examples share is wording.
            let changed =
                others(piece).into_iter().filter(|_| !theirs.is_empty()).chain(theirs.iter().take(1).cloned());
            all.extend(changed.filter(|own| !own.is_empty()).map(|own| with_piece(input, piece, &own)));
        }
    }
    all.retain(|probe| !inputs.contains(&probe.as_str()));
    all.truncate(PROBES_MAX);
    all
}

/// The few probes that are in doubt in different ways. `doubt` gives the two likeliest answers.
pub fn settling(probes: Vec<String>, mut doubt: impl FnMut(&str) -> Option<Vec<String>>) -> Vec<String> {
    let (mut kinds, mut chosen) = (BTreeSet::new(), Vec::new());
    for probe in probes {
        // Answers that part at the same piece are likely in the same doubt.
        let kind = doubt(&probe).map(|answers| {
            let [one, other] = [0, 1].map(|at| pieces(answers.get(at).map_or("", String::as_str)));
            (outline(&one), one.iter().zip(&other).position(|(a, b)| a.text != b.text))
        });
        if kind.is_some_and(|kind| kinds.insert(kind)) && !chosen.contains(&probe) {
            chosen.push(probe);
        }
        if chosen.len() == SETTLING_MAX {
            break;
        }
    }
    chosen
}
