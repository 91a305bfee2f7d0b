//! Splits text into words, numbers and marks. Spacing and letter case are dropped here.

use crate::numerals::{self, Numeral};
use crate::scripts::{composed, foreign_digit, is_combining_mark, is_unspaced};
use crate::vocabulary::is_cased_unit;

const FOREIGN_DIGITS_MAX: usize = 64;

#[derive(Clone, Debug, PartialEq)]
pub enum TokenKind {
    Word,
    Number(Numeral),
    Mark,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    pub kind: TokenKind,
    /// What two tokens are compared by.
    pub key: String,
    pub start: usize,
    pub end: usize,
}

impl Token {
    pub fn numeral(&self) -> Option<&Numeral> {
        match &self.kind {
            TokenKind::Number(numeral) => Some(numeral),
            _ => None,
        }
    }

    pub fn is_word(&self) -> bool {
        self.kind == TokenKind::Word
    }
}

fn plain_mark(mark: char) -> char {
    match mark {
        '’' | '‘' => '\'',
        '“' | '”' => '"',
        '−' => '-',
        '。' | '।' | '۔' => '.',
        '？' | '؟' => '?',
        other => other,
    }
}

/// Where a number starts at `at`, with a sign or a bare point before its digits or not.
fn number_start(text: &str, at: usize) -> Option<(usize, bool)> {
    let starts_digit = |rest: &str| rest.starts_with(|c: char| c.is_ascii_digit());
    let rest = &text[at..];
    if starts_digit(rest) {
        return Some((at, false));
    }
    // In `5-3` and `end.5` the mark belongs to what precedes it.
    let before = text[..at].chars().next_back();
    if !before.is_none_or(|c| c.is_whitespace() || "([{=*/+-×÷^,:;$€£<>".contains(c)) {
        return None;
    }
    let unsigned = rest.strip_prefix(['-', '−']);
    let digits = unsigned.unwrap_or(rest);
    starts_digit(digits.strip_prefix('.').unwrap_or(digits)).then_some((text.len() - digits.len(), unsigned.is_some()))
}

fn follows_digit_and(text: &str, at: usize, mark: char) -> bool {
    text[..at].strip_suffix(mark).is_some_and(|before| before.ends_with(|c: char| c.is_ascii_digit()))
}

/// A number in the digits of another script, read as if they were ASCII.
fn read_foreign_number(text: &str, start: usize) -> Token {
    let plain = |c: char| foreign_digit(c).or(".．٫".contains(c).then_some('.')).or(",٬".contains(c).then_some(','));
    let digits: String = text[start..].chars().map_while(plain).take(FOREIGN_DIGITS_MAX).collect();
    let (numeral, length) = numerals::read_digits(&digits, false, false);
    let end = start + text[start..].chars().take(length).map(char::len_utf8).sum::<usize>();
    Token {
        kind: numeral.map_or(TokenKind::Mark, TokenKind::Number),
        key: digits[..length].replace(',', ""),
        start,
        end,
    }
}

fn read_token(text: &str, start: usize, first: char) -> Token {
    if let Some((digits_at, negative)) = number_start(text, start) {
        let digits = &text[digits_at..];
        let (numeral, length) = if follows_digit_and(text, start, '.') {
            numerals::read_bare_digits(digits)
        } else {
            // The comma of `gcd(173,159)` parts two arguments.
            let opens_a_call =
                text[..start].strip_suffix('(').is_some_and(|before| before.ends_with(char::is_alphabetic));
            numerals::read_digits(digits, negative, opens_a_call || follows_digit_and(text, start, ','))
        };
        let end = digits_at + length;
        let key = text[start..end].replace(',', "").replace('−', "-").to_lowercase();
        // Digits too many to compute with are still text.
        let kind = numeral.map_or(TokenKind::Mark, TokenKind::Number);
        return Token { kind, key, start, end };
    }
    if foreign_digit(first).is_some() {
        return read_foreign_number(text, start);
    }
    if first.is_alphabetic() {
        let after = start + first.len_utf8();
        let continues = |c: char| match c.is_ascii() {
            true => c.is_ascii_alphabetic() && !is_unspaced(first),
            false => is_combining_mark(c) || c.is_alphabetic() && !is_unspaced(c) && !is_unspaced(first),
        };
        let end = text[after..].find(|c: char| !continues(c)).map_or(text.len(), |length| after + length);
        let key = composed(&text[start..end]).to_lowercase();
        let key = match key.as_str() {
            "an" => "a".to_owned(),
            unit if is_cased_unit(unit) => text[start..end].to_owned(),
            _ => key,
        };
        return Token { kind: TokenKind::Word, key, start, end };
    }
    let key = plain_mark(first).to_string();
    Token { kind: TokenKind::Mark, key, start, end: start + first.len_utf8() }
}

pub fn tokenize(text: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut at = 0;
    while let Some(first) = text[at..].chars().next() {
        if first.is_whitespace() {
            at += first.len_utf8();
        } else {
            let token = read_token(text, at, first);
            at = token.end;
            tokens.push(token);
        }
    }
    join_spelled_numbers(&tokens)
}

fn join_spelled_numbers(tokens: &[Token]) -> Vec<Token> {
    // `twenty - one` with spaces is a subtraction.
    let is_spaced_dash = |at: usize| at > 0 && tokens[at].key == "-" && tokens[at - 1].end < tokens[at].start;
    let keys: Vec<&str> =
        (0..tokens.len()).map(|at| if is_spaced_dash(at) { "" } else { tokens[at].key.as_str() }).collect();
    let mut joined = Vec::with_capacity(tokens.len());
    let mut at = 0;
    while at < tokens.len() {
        let spelled = numerals::read_words(&keys[at..]);
        joined.push(match spelled {
            Some((value, taken)) => Token {
                kind: TokenKind::Number(Numeral::spelled(value)),
                key: value.to_string(),
                start: tokens[at].start,
                end: tokens[at + taken - 1].end,
            },
            None => tokens[at].clone(),
        });
        at += spelled.map_or(1, |(_, taken)| taken);
    }
    joined
}

/// A final stop or question mark never changes what is asked. `!` can: `5!`.
pub fn without_final_stop(tokens: &[Token]) -> &[Token] {
    match tokens.split_last() {
        Some((last, rest)) if last.key == "." || last.key == "?" => rest,
        _ => tokens,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keys(text: &str) -> String {
        tokenize(text).iter().map(|token| token.key.as_str()).collect::<Vec<_>>().join("|")
    }

    #[test]
    fn numbers_are_read_as_people_type_them() {
        assert_eq!(keys("Pay $1,200.50 or -3"), "pay|$|1200.50|or|-3");
        assert_eq!(keys("two hundred forty-one and Twelve"), "241|and|12");
        assert_eq!(keys("the 21st of .5"), "the|21st|of|.5");
    }

    #[test]
    fn and_joins_the_parts_of_one_number_only() {
        assert_eq!(keys("two hundred and fifty and six"), "250|and|6");
        assert_eq!(keys("one hundred and five thousand and twenty-one"), "105021");
        assert_eq!(keys("one hundred and two hundred"), "100|and|200");
        assert_eq!(keys("one thousand and two thousand and zero"), "1000|and|2000|and|0");
    }

    #[test]
    fn any_script_has_words_and_numbers() {
        assert_eq!(keys("打开TV到１２度。"), "打|开|tv|到|12|度|.");
        assert_eq!(keys("क्या १२ है؟ ٣٫٥"), "क्या|12|है|?|3.5");
        assert_eq!(keys("Ku\u{308}che"), keys("Küche"));
    }

    #[test]
    fn marks_between_numbers_stay_marks() {
        assert_eq!(keys("5-3"), "5|-|3");
        assert_eq!(keys("4,700,10"), "4|,|700|,|10");
        assert_eq!(keys("1,5"), "1|,|5");
        assert_eq!(keys("05.03.2024."), "05|.|03|.|2024|.");
        assert_eq!(keys("twenty - one"), "20|-|1");
    }
}
