//! The stretches of a text that could be a field's value, and what each would be converted to.

use super::features::Text;
use habitus_method::json::number;
use habitus_text::Token;
use habitus_text::calendar::{read_date, read_time};
use habitus_text::sentence::leading_number;
use habitus_text::spoken::time_unit;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::ops::Range;

pub const SPAN_TOKENS_MAX: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Conversion {
    AsTyped,
    Upper,
    Lower,
    /// To hours, minutes or seconds.
    Duration(usize),
    Number,
    /// To the ISO form. Where the examples do not tell whether the day comes first, only a clear date is read.
    Date(Option<bool>),
    Time,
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

pub fn without_outer_marks(text: &str) -> &str {
    text.trim_matches(|c| ".,;:!?\"'()[]“”".contains(c))
}

fn duration(text: &str, tokens: &[Token], unit: usize) -> Option<(usize, Value)> {
    let (mut seconds, mut end) = (0.0, 0);
    loop {
        let start =
            end + usize::from(end > 0 && tokens.get(end).is_some_and(|token| ["and", "und"].contains(&&*token.key)));
        let part = leading_number(text, &tokens[start..]).and_then(|(count, length)| {
            Some((count * 60f64.powi(2 - time_unit(&tokens.get(start + length)?.key)? as i32), length + 1))
        });
        let Some((more, length)) = part else { break };
        (seconds, end) = (seconds + more, start + length);
    }
    (end > 0).then(|| (end, number(seconds / 60f64.powi(2 - unit as i32))))
}

impl Conversion {
    /// Of two that explain as many examples, the earlier is taken.
    pub const ALL: [Self; 11] = [
        Self::Date(None),
        Self::Date(Some(true)),
        Self::Date(Some(false)),
        Self::Time,
        Self::AsTyped,
        Self::Upper,
        Self::Lower,
        Self::Duration(0),
        Self::Duration(1),
        Self::Duration(2),
        Self::Number,
    ];

    pub fn describe(self) -> &'static str {
        match self {
            Self::AsTyped => "as typed",
            Self::Upper => "in upper case",
            Self::Lower => "in lower case",
            Self::Duration(unit) => ["as hours", "as minutes", "as seconds"][unit],
            Self::Number => "as a number",
            Self::Date(_) => "as a date",
            Self::Time => "as a time",
        }
    }

    pub fn copies(self) -> bool {
        matches!(self, Self::AsTyped | Self::Upper | Self::Lower)
    }

    fn copied(self, typed: &str) -> Value {
        match self {
            Self::Upper => typed.to_uppercase().into(),
            Self::Lower => typed.to_lowercase().into(),
            _ => typed.into(),
        }
    }

    /// The value that starts at a token, and how many tokens it takes. It is null where it is ambiguous.
    fn parsed(self, text: &Text, start: usize) -> Option<(usize, Value)> {
        let tokens = &text.tokens[start..];
        match self {
            Self::Duration(unit) => duration(text.raw, tokens, unit),
            Self::Number => leading_number(text.raw, tokens).map(|(value, length)| (length, number(value))),
            Self::Time => read_time(tokens)
                .map(|time| (time.tokens, format!("{:02}:{:02}", time.minutes / 60, time.minutes % 60).into())),
            Self::Date(is_day_first) => {
                let written = read_date(tokens)?;
                let date = match (written.day_first, written.month_first) {
                    (Some(one), Some(other)) if one != other => {
                        is_day_first.map(|first| if first { one } else { other })
                    }
                    (one, other) => one.or(other),
                };
                Some((written.tokens, date.map(|date| date.to_string()).into()))
            }
            Self::AsTyped | Self::Upper | Self::Lower => None,
        }
    }

    /// The spans for which `admits` holds, of at most `longest` tokens if they are copied.
    pub fn spans(self, text: &Text, longest: usize, admits: impl Fn(&str) -> bool) -> Vec<(Range<usize>, Value)> {
        let (tokens, mut found, mut start) = (&text.tokens, Vec::new(), 0);
        while start < tokens.len() {
            for end in (start + 1..=tokens.len().min(start + longest)).filter(|_| self.copies()) {
                let typed = &text.raw[tokens[start].start..tokens[end - 1].end];
                if admits(typed) {
                    found.push((start..end, self.copied(typed)));
                }
            }
            let parsed = self.parsed(text, start);
            let length = parsed.as_ref().map_or(1, |(length, _)| *length);
            found.extend(parsed.map(|(_, value)| (start..start + length, value)));
            start += length;
        }
        found
    }

    /// Where a text says this value.
    pub fn find(self, text: &Text, value: &Value) -> Vec<Range<usize>> {
        let length = value.as_str().map_or(0, str::len);
        let spans = self.spans(text, SPAN_TOKENS_MAX, |typed| typed.len() == length);
        spans.into_iter().filter(|(_, found)| found == value && !value.is_null()).map(|(span, _)| span).collect()
    }

    /// The span's shape, with that of whatever sticks to it: a part of a longer code is not the code.
    pub fn outline(self, text: &Text, span: &Range<usize>) -> String {
        let (start, end) = (text.tokens[span.start].start, text.tokens[span.end - 1].end);
        let is_apart = |c: char| c.is_whitespace() || habitus_text::scripts::is_unspaced(c) || "，。、：".contains(c);
        let before = text.raw[..start].rsplit(is_apart).next().unwrap_or_default();
        let after = text.raw[end..].split(is_apart).next().unwrap_or_default();
        let own = if self.copies() { shape(&text.raw[start..end]) } else { String::new() };
        let [before, after] = [before, after].map(|glued| shape(without_outer_marks(glued)));
        format!("{before}[{own}]{after}")
    }
}
