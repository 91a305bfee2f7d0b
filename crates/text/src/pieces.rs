//! Splits text wherever a copied value may begin or end: into runs of letters, runs of digits, and marks.

use crate::scripts::{is_combining_mark, is_unspaced};

/// So many of one mark in a row are a rule, and one piece.
const RULE_MARKS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Letters,
    Digits,
    Mark,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece<'a> {
    pub text: &'a str,
    pub start: usize,
    pub kind: Kind,
    /// The white space before it.
    pub gap: &'a str,
}

impl Piece<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    /// Whether it touches the piece before it.
    pub fn is_glued(&self) -> bool {
        self.gap.is_empty() && self.start > 0
    }

    pub fn starts_a_line(&self) -> bool {
        self.gap.len() == self.start || self.gap.contains('\n')
    }

    pub fn is_any(&self, texts: &[&str]) -> bool {
        texts.iter().any(|text| self.text.eq_ignore_ascii_case(text))
    }
}

pub fn pieces(text: &str) -> Vec<Piece<'_>> {
    let (mut all, mut end) = (Vec::new(), 0);
    while let Some((skipped, first)) = text[end..].char_indices().find(|(_, c)| !c.is_whitespace()) {
        let (start, own) = (end + skipped, first.len_utf8());
        let run = |goes_on: &dyn Fn(char) -> bool| {
            own + text[start + own..].find(|c| !goes_on(c)).unwrap_or(text.len() - start - own)
        };
        let (kind, length) = if first.is_ascii_digit() {
            (Kind::Digits, run(&|c| c.is_ascii_digit()))
        } else if first.is_alphanumeric() {
            let is_letter = |c: char| c.is_alphanumeric() && !c.is_ascii_digit() && !is_unspaced(c);
            (Kind::Letters, run(&|c| is_letter(c) && !is_unspaced(first) || !c.is_ascii() && is_combining_mark(c)))
        } else {
            (Kind::Mark, Some(run(&|c| c == first)).filter(|length| *length >= RULE_MARKS * own).unwrap_or(own))
        };
        all.push(Piece { text: &text[start..start + length], start, kind, gap: &text[end..start] });
        end = start + length;
    }
    all
}

/// A character for each piece, and one for each gap: `Ab-12 x` is `a-9 a`.
pub fn outline(pieces: &[Piece]) -> String {
    let of = |piece: &Piece| {
        let gap = (!piece.gap.is_empty()).then(|| piece.gap.chars().find(|own| "\t\n".contains(*own)).unwrap_or(' '));
        gap.into_iter().chain(match piece.kind {
            Kind::Letters => Some('a'),
            Kind::Digits => Some('9'),
            Kind::Mark => piece.text.chars().next(),
        })
    };
    pieces.iter().flat_map(of).collect()
}

/// Letters and digits as their kinds, with runs collapsed: `AB-1234` is `A-9`.
pub fn shape(text: &str) -> String {
    let kind = |c: char| match c {
        _ if c.is_numeric() => '9',
        _ if c.is_uppercase() => 'A',
        _ if c.is_alphabetic() => 'a',
        _ if c.is_whitespace() => ' ',
        mark => mark,
    };
    let mut kinds: Vec<char> = text.chars().map(kind).collect();
    kinds.dedup();
    kinds.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sign_a_digit_and_a_letter_are_apart() {
        let texts: Vec<&str> =
            pieces(" A-32984 at 6ish)) ----- Ku\u{308}che 東京").iter().map(|own| own.text).collect();
        assert_eq!(texts.join("|"), "A|-|32984|at|6|ish|)|)|-----|Ku\u{308}che|東|京");
    }
}
