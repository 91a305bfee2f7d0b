//! The kinds of token by which places in a text are found. Places are counted in characters.

use habitus_method::stats::tally;
use habitus_text::pieces::{Kind, pieces};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::ops::Range;

const MARKS_MAX: usize = 12;
const LITERALS_MAX: usize = 12;
const SIZED_MAX: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Class {
    /// Letters and digits.
    Word,
    Letters,
    Digits,
    /// All but white space.
    Chunk,
    Space,
    /// Digits with points and commas between them.
    Number,
    Capitalized,
    Capitals,
    Lowercase,
    /// Capitalized words in a row.
    Name,
    DigitsOf(usize),
    CapitalsOf(usize),
    Mark(char),
    Literal(String),
}

/// The first of a transformation's classes. Its examples add the others.
const GENERAL: [Class; 10] = {
    use Class::*;
    [Word, Letters, Digits, Chunk, Space, Number, Capitalized, Capitals, Lowercase, Name]
};
/// So many of those are tokens that one may cut into.
pub const CUT: usize = 4;

/// A text with its tokens of each class.
pub struct Tokenized {
    pub chars: Vec<char>,
    pub tokens: Vec<Vec<Range<usize>>>,
}

fn runs(chars: &[char], is_in: impl Fn(usize) -> bool) -> Vec<Range<usize>> {
    let mut all = Vec::<Range<usize>>::new();
    for at in (0..chars.len()).filter(|at| is_in(*at)) {
        match all.last_mut().filter(|last| last.end == at) {
            Some(last) => last.end += 1,
            None => all.push(at..at + 1),
        }
    }
    all
}

impl Class {
    /// Those worth trying on these texts.
    pub fn all(texts: &[&str]) -> Vec<Self> {
        let of_text = |text: &&str| {
            let (pieces, mut own) = (pieces(text), BTreeSet::new());
            own.extend(text.chars().filter(|c| !c.is_alphanumeric() && *c != ' ').map(Self::Mark));
            for (piece, next) in pieces.iter().zip(pieces.iter().skip(1).map(Some).chain([None])) {
                let is_capitals = piece.text.chars().all(char::is_uppercase);
                own.extend(match piece.kind {
                    Kind::Digits => Some(Self::DigitsOf(piece.text.len())).filter(|_| piece.text.len() > 1),
                    Kind::Letters => is_capitals.then(|| Self::CapitalsOf(piece.text.chars().count())),
                    Kind::Mark => next
                        .filter(|next| !next.gap.is_empty())
                        .map(|next| Self::Literal(format!("{}{}{}", piece.gap, piece.text, next.gap))),
                });
                own.extend((piece.kind == Kind::Letters).then(|| Self::Literal(piece.text.to_owned())));
                let mark = next.filter(|next| next.kind == Kind::Mark && next.is_glued() && piece.kind != Kind::Digits);
                own.extend(mark.map(|mark| Self::Literal(format!("{}{}", piece.text, mark.text))));
            }
            own
        };
        let mut counted = Vec::from_iter(tally(texts.iter().flat_map(of_text)));
        counted.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
        let common = |is_meant: fn(&Self) -> bool, least: usize, most: usize| {
            counted
                .iter()
                .filter(move |(own, count)| is_meant(own) && *count >= least)
                .map(|(own, _)| own.clone())
                .take(most)
        };
        let marks = common(|own| matches!(own, Self::Mark(_)), 1, MARKS_MAX);
        let literals = common(|own| matches!(own, Self::Literal(_)), 2, LITERALS_MAX);
        let sized =
            common(|own| matches!(own, Self::DigitsOf(_) | Self::CapitalsOf(_)), 2.max(texts.len() / 2), SIZED_MAX);
        GENERAL.into_iter().chain(marks).chain(literals).chain(sized).collect()
    }

    pub fn is_fixed(&self) -> bool {
        matches!(self, Self::Mark(_) | Self::Literal(_))
    }

    pub fn bits(&self) -> f32 {
        match self {
            Self::Mark(_) => 2.0,
            Self::Word | Self::Digits | Self::Chunk => 2.5,
            Self::Letters | Self::Number | Self::Space => 3.0,
            Self::Literal(text) if !text.contains(char::is_alphanumeric) => 2.5,
            Self::Literal(_) | Self::Capitalized | Self::Capitals => 4.0,
            Self::Lowercase | Self::Name | Self::DigitsOf(_) | Self::CapitalsOf(_) => 4.5,
        }
    }

    pub fn describe(&self) -> String {
        match self {
            Self::Word => "word".to_owned(),
            Self::Letters => "run of letters".to_owned(),
            Self::Digits => "run of digits".to_owned(),
            Self::Chunk => "part between spaces".to_owned(),
            Self::Space => "space".to_owned(),
            Self::Number => "number".to_owned(),
            Self::Capitalized => "capitalized word".to_owned(),
            Self::Capitals => "word in capitals".to_owned(),
            Self::Lowercase => "word in lower case".to_owned(),
            Self::Name => "run of capitalized words".to_owned(),
            Self::DigitsOf(count) => format!("run of {count} digits"),
            Self::CapitalsOf(count) => format!("word of {count} capitals"),
            Self::Mark(mark) => format!("{:?}", mark.to_string()),
            Self::Literal(text) => format!("{text:?}"),
        }
    }

    fn tokens(&self, chars: &[char]) -> Vec<Range<usize>> {
        let is = |at: usize, test: fn(char) -> bool| chars.get(at).is_some_and(|own| test(*own));
        let is_digit = |at: usize| is(at, |own| own.is_ascii_digit());
        let words = |test: &dyn Fn(&[char]) -> bool| {
            let mut all = runs(chars, |at| is(at, char::is_alphabetic));
            all.retain(|word| test(&chars[word.clone()]));
            all
        };
        let is_capitalized = |word: &[char]| word[0].is_uppercase() && word.iter().any(|own| own.is_lowercase());
        match self {
            Self::Word => runs(chars, |at| is(at, char::is_alphanumeric)),
            Self::Letters => words(&|_| true),
            Self::Digits => runs(chars, is_digit),
            Self::Chunk => runs(chars, |at| !is(at, char::is_whitespace)),
            Self::Space => runs(chars, |at| is(at, char::is_whitespace)),
            Self::Number => runs(chars, |at| {
                is_digit(at) || ".,".contains(chars[at]) && at > 0 && is_digit(at - 1) && is_digit(at + 1)
            }),
            Self::Capitalized => words(&is_capitalized),
            Self::Capitals => words(&|word| word.iter().all(|own| own.is_uppercase())),
            Self::Lowercase => words(&|word| word.iter().all(|own| own.is_lowercase())),
            Self::Name => {
                let words = words(&is_capitalized);
                let rows = words.chunk_by(|a, b| a.end + 1 == b.start && " -'".contains(chars[a.end]));
                rows.map(|row| row[0].start..row[row.len() - 1].end).collect()
            }
            Self::DigitsOf(count) => runs(chars, is_digit).into_iter().filter(|run| run.len() == *count).collect(),
            Self::CapitalsOf(count) => words(&|word| word.len() == *count && word.iter().all(|own| own.is_uppercase())),
            Self::Mark(mark) => (0..chars.len()).filter(|at| chars[*at] == *mark).map(|at| at..at + 1).collect(),
            Self::Literal(text) => {
                let text: Vec<char> = text.chars().collect();
                let cuts_a_word = |at: usize| at > 0 && is(at - 1, char::is_alphabetic) && is(at, char::is_alphabetic);
                let all = (0..chars.len()).filter(|at| chars[*at..].starts_with(&text)).map(|at| at..at + text.len());
                all.filter(|own| !cuts_a_word(own.start) && !cuts_a_word(own.end)).collect()
            }
        }
    }
}

impl Tokenized {
    pub fn new(text: &str, classes: &[Class]) -> Self {
        let chars: Vec<char> = text.chars().collect();
        Self { tokens: classes.iter().map(|class| class.tokens(&chars)).collect(), chars }
    }
}

/// Counted from 1, or back from -1.
pub fn nth<T>(all: &[T], number: i8) -> Option<&T> {
    let place = usize::from(number.unsigned_abs());
    all.get(if number > 0 { place - 1 } else { all.len().checked_sub(place)? })
}

pub fn nth_bits(number: i8) -> f32 {
    1.0 + 1.5 * libm::log2f(number.unsigned_abs().into()) + if number < 0 { 0.25 } else { 0.0 }
}

pub fn nth_name(number: i8) -> String {
    let ordinal = format!("{}{}", number.abs(), habitus_text::moment::ordinal_suffix(number.into()));
    match number {
        1 => "first".to_owned(),
        -1 => "last".to_owned(),
        2.. => ordinal,
        _ => format!("{ordinal} last"),
    }
}
