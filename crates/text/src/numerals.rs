//! Numbers in digits (`-1,200.50`, `3rd`) and in English words (`twenty-one`).

use crate::Number;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Numeral {
    pub value: Number,
    pub decimals: u8,
    /// Digits before the point, leading zeros included. Zero for a number in words.
    pub width: u8,
    pub grouped: bool,
    pub padded: bool,
    pub ordinal: bool,
}

impl Numeral {
    pub fn spelled(value: i128) -> Self {
        let value = Number::Int(value);
        Self { value, decimals: 0, width: 0, grouped: false, padded: false, ordinal: false }
    }

    /// The value, if it is written as bare digits, as in a date or a time.
    pub fn bare(&self) -> Option<i128> {
        let bare = self.width > 0 && self.decimals == 0 && !self.grouped;
        self.value.int().filter(|value| bare && *value >= 0)
    }

    /// `1.200` is twelve hundred in much of the world.
    pub fn may_be_point_grouped(&self) -> bool {
        self.decimals == 3 && self.width <= 3 && self.value.float().abs() >= 1.0
    }
}

/// A float holds this many decimal digits exactly.
const FLOAT_DIGITS: usize = 15;

fn digit_run(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// Reads the number that `text` starts with, and says how many bytes it took.
/// `inside_run` is set after `12,` or `1.2.`, where a mark separates and does not group.
pub fn read_digits(text: &str, negative: bool, inside_run: bool) -> (Option<Numeral>, usize) {
    let first = digit_run(text);
    let mut end = first;
    if !inside_run && (1..=3).contains(&first) && !text.starts_with('0') {
        let mut next = first;
        while text[next..].starts_with(',') && digit_run(&text[next + 1..]) == 3 {
            next += 4;
        }
        let is_list = text[next..].starts_with(',') && digit_run(&text[next + 1..]) > 0;
        if !is_list {
            end = next;
        }
    }
    let whole_end = end;
    let fraction = |at: usize| text[at..].strip_prefix('.').map_or(0, digit_run);
    let mut decimals = fraction(end);
    if decimals > 0 && first > 0 && fraction(end + 1 + decimals) > 0 {
        decimals = 0; // `05.03.2024`, `1.2.3`
    }
    if decimals > 0 {
        end += 1 + decimals;
    }
    let digits = text[..end].replace(',', "");
    let sign = if negative { -1 } else { 1 };
    let value = if decimals == 0 {
        digits.parse::<i128>().ok().map(|whole| Number::Int(whole * sign))
    } else {
        let exact = digits.len() <= FLOAT_DIGITS + 4;
        digits.parse::<f64>().ok().filter(|_| exact).map(|x| Number::Float(x * sign as f64))
    };
    let ordinal = decimals == 0 && ordinal_suffix(&text[end..]);
    let width = text[..whole_end].bytes().filter(u8::is_ascii_digit).count();
    let numeral = value.map(|value| Numeral {
        value,
        decimals: decimals as u8,
        width: width.clamp(1, 255) as u8,
        grouped: whole_end > first,
        padded: first > 1 && text.starts_with('0'),
        ordinal,
    });
    (numeral, end + if ordinal { 2 } else { 0 })
}

/// Reads a run of digits alone, as between the points of `05.03.2024`.
pub fn read_bare_digits(text: &str) -> (Option<Numeral>, usize) {
    read_digits(&text[..digit_run(text)], false, true)
}

fn ordinal_suffix(rest: &str) -> bool {
    let word: String = rest.chars().take_while(|c| c.is_alphabetic()).take(3).collect();
    ["st", "nd", "rd", "th"].contains(&word.to_lowercase().as_str())
}

const SMALL: [&str; 20] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
];
const TENS: [&str; 8] = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];

/// Reads the number that these lower-case words start with, and says how many it took.
pub fn read_words(words: &[&str]) -> Option<(i128, usize)> {
    let (mut value, mut taken) = below_thousand(words)?;
    if words.get(taken) == Some(&"thousand") {
        let (rest, more) = remainder(&words[taken + 1..], "thousand", below_thousand);
        (value, taken) = (value * 1000 + rest, taken + 1 + more);
    }
    Some((value, taken))
}

/// What follows `scale`, with an "and" or without. "One hundred and two hundred" is two numbers.
fn remainder(words: &[&str], scale: &str, read: fn(&[&str]) -> Option<(i128, usize)>) -> (i128, usize) {
    let found = match words {
        ["and", rest @ ..] => read(rest)
            .filter(|(value, taken)| *value > 0 && rest.get(*taken) != Some(&scale))
            .map(|(value, taken)| (value, taken + 1)),
        _ => read(words),
    };
    found.unwrap_or((0, 0))
}

fn below_thousand(words: &[&str]) -> Option<(i128, usize)> {
    let (value, taken) = below_hundred(words)?;
    if words.get(taken) != Some(&"hundred") {
        return Some((value, taken));
    }
    let (rest, more) = remainder(&words[taken + 1..], "hundred", below_hundred);
    Some((value * 100 + rest, taken + 1 + more))
}

fn below_hundred(words: &[&str]) -> Option<(i128, usize)> {
    let small = |at: usize| SMALL.iter().position(|word| Some(word) == words.get(at));
    if let Some(value) = small(0) {
        return Some((value as i128, 1));
    }
    let tens = 20 + 10 * TENS.iter().position(|word| Some(word) == words.first())?;
    let at = if words.get(1) == Some(&"-") { 2 } else { 1 };
    Some(match small(at) {
        Some(unit @ 1..=9) => ((tens + unit) as i128, at + 1),
        _ => (tens as i128, 1),
    })
}
