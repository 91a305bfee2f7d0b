//! Tells codes, such as zip codes and the groups of a phone number, from amounts.
//!
//! One length in every example is not enough: a dozen prices may all have three digits.

use super::SlotKind;
use crate::template::Answered;
use habitus_text::tokenize;
use habitus_text::vocabulary::names_a_code;

/// Shorter numbers turn up in an answer by chance, so they count only as groups of a longer code.
const DIGITS_MIN: u8 = 3;
const COPIED_DIGITS_MIN: u8 = 4;
const LONG_DIGITS_MIN: u8 = 5;

pub fn digit_runs(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty())
}

/// A slot with the same number of bare digits in every example.
struct Digits<'a> {
    examples: &'a [Answered<'a>],
    slot: usize,
    count: u8,
}

impl<'a> Digits<'a> {
    fn of(examples: &'a [Answered<'a>], slot: usize) -> Option<Self> {
        let count = examples.first()?.fillings[slot].digits()?;
        let is_fixed = examples.iter().all(|example| example.fillings[slot].digits() == Some(count));
        is_fixed.then_some(Self { examples, slot, count })
    }

    /// Whether the digits and the answer pass the test in every example.
    fn always(&self, test: impl Fn(&str, &str) -> bool) -> bool {
        self.examples.iter().all(|example| test(example.fillings[self.slot].text(), example.output))
    }

    /// The slots beside it with only a mark between, as in `404-261` and `(404) 261`.
    fn neighbours(&self) -> impl Iterator<Item = usize> {
        let fillings = self.examples[0].fillings;
        let is_chained = move |other: &usize| {
            let Some(second) = fillings.get(self.slot.max(*other)) else { return false };
            let first = &fillings[self.slot.min(*other)];
            let gap = &first.source[first.bytes().end..second.bytes().start];
            fillings[*other].kind == SlotKind::Number && gap.chars().all(|c| " -/.:()".contains(c))
        };
        self.slot.checked_sub(1).into_iter().chain([self.slot + 1]).filter(is_chained)
    }

    fn is_group(&self) -> bool {
        self.count > 1 && self.neighbours().next().is_some()
    }

    /// The answers hold it within a longer run of digits. Added zeros only scale an amount.
    fn is_joined(&self) -> bool {
        let is_within = |digits: &str, output: &str| {
            digit_runs(output).any(|run| run.contains(digits) && run.trim_matches('0') != digits.trim_matches('0'))
        };
        (self.count >= DIGITS_MIN || self.is_group()) && self.always(is_within)
    }

    fn is_copied(&self) -> bool {
        (self.count >= COPIED_DIGITS_MIN || self.is_group())
            && self.always(|digits, output| digit_runs(output).any(|run| run == digits))
    }

    /// The answers hold its first or last few digits.
    fn is_cut(&self) -> bool {
        let has_an_end = |digits: &str, output: &str| {
            let is_end = |key: &str| {
                (2..digits.len()).contains(&key.len()) && (digits.starts_with(key) || digits.ends_with(key))
            };
            tokenize(output).iter().any(|token| is_end(&token.key))
        };
        self.count >= LONG_DIGITS_MIN && self.always(has_an_end)
    }

    /// A leading zero, or a word such as "zip" just before it, says what it is.
    fn is_marked(&self) -> bool {
        let first = &self.examples[0].fillings[self.slot];
        let before = tokenize(&first.source[..first.bytes().start]);
        let word =
            before.iter().rev().find(|token| !["#", ":", "\"", "number", "no", "."].contains(&token.key.as_str()));
        let is_padded = !self.always(|digits, _| !digits.starts_with('0'));
        self.count >= DIGITS_MIN && (is_padded || word.is_some_and(|word| names_a_code(&word.key)))
    }
}

fn fixed<'a>(examples: &'a [Answered<'a>]) -> Vec<Digits<'a>> {
    let slots = examples.first().map_or(0, |first| first.fillings.len());
    (0..slots).filter_map(|slot| Digits::of(examples, slot)).collect()
}

/// Each slot that is a code, with its number of digits. `arguments` are the slots that are computed with.
pub fn find(examples: &[Answered], arguments: &[usize]) -> Vec<(usize, u8)> {
    let is_argument = |digits: &Digits| arguments.contains(&digits.slot);
    let (mut codes, mut others): (Vec<Digits>, Vec<Digits>) = fixed(examples).into_iter().partition(|digits| {
        digits.is_marked() || digits.is_joined() || digits.is_cut() || digits.is_copied() && !is_argument(digits)
    });
    // The groups beside a code belong to it.
    while let Some(at) = others.iter().position(|other| {
        let is_beside_a_code = other.neighbours().any(|slot| codes.iter().any(|code| code.slot == slot));
        is_beside_a_code && other.count >= DIGITS_MIN
    }) {
        codes.push(others.remove(at));
    }
    codes.iter().map(|code| (code.slot, code.count)).collect()
}

/// Whether the answers are made of the digits of codes, and the requests hold no amount.
pub fn are_spelled_out(examples: &[Answered]) -> bool {
    let fixed = fixed(examples);
    let numbers = examples.iter().take(1).flat_map(|first| first.fillings).filter(|slot| slot.kind == SlotKind::Number);
    // An answer that also holds a computed number fails as text, and is then searched for as numbers.
    let is_spelled = |digits: &Digits| {
        let looks_like_a_code = digits.count >= LONG_DIGITS_MIN || digits.is_group() || digits.is_marked();
        digits.count >= DIGITS_MIN && (digits.is_joined() || digits.is_cut() || digits.is_copied() && looks_like_a_code)
    };
    fixed.len() == numbers.count() && fixed.iter().any(is_spelled)
}
