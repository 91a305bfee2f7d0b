//! How a span of a text becomes a value. A value is its JSON text.

use super::page::{Conventions, Page, Parsed, Quantity, Sort};
use habitus_method::json::number;
use habitus_text::decimal::NumberFormat;
use habitus_text::pieces::Kind;
use jiff::ToSpan;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeMap;
use std::ops::Range;

const DATES: [&str; 12] = [
    "{yyyy}-{MM}-{dd}",
    "{dd}/{MM}/{yyyy}",
    "{MM}/{dd}/{yyyy}",
    "{d}/{M}/{yyyy}",
    "{M}/{d}/{yyyy}",
    "{dd}.{MM}.{yyyy}",
    "{dd}-{MM}-{yyyy}",
    "{yyyy}/{MM}/{dd}",
    "{yyyy}{MM}{dd}",
    "{d} {MMMM} {yyyy}",
    "{MMMM} {d}, {yyyy}",
    "{MM}-{dd}",
];
const TIMES: [&str; 5] = ["{HH}:{mm}", "{HH}:{mm}:{ss}", "{HH}:{mm}:{ss}.{fff}", "{h}:{mm} {AM}", "{hh}:{mm} {AM}"];
const PARTS: [&str; 3] = ["{yyyy}-{MM}", "{MMMM}", "{dddd}"];
/// Terms of payment and the like are no longer than this.
const DAYS_MAX: i128 = 730;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Copying {
    AsTyped,
    Upper,
    Lower,
    Title,
    /// With single spaces.
    Squeezed,
    /// With commas between its lines.
    OneLine,
    Digits,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Conversion {
    Copied(Copying),
    /// A JSON number, or a string with so many decimals. With `is_a_part`, its digits are joined to others.
    Number {
        decimals: Option<u8>,
        is_a_part: bool,
    },
    Moment {
        format: String,
        is_compact: bool,
    },
    /// To hours, minutes or seconds.
    Duration(usize),
    /// A number of days after the date in this field.
    DaysAfter(usize),
    /// From a word or a sign, in lower case.
    Lookup(BTreeMap<String, String>),
    /// Any word, as a sign that the text has a value which no other conversion finds.
    Unknown,
}

/// The values of a record's fields, as far as they are known.
pub type Record<'a> = &'a dyn Fn(usize) -> Option<&'a str>;

pub fn date_in(value: &str) -> Option<Date> {
    value.strip_prefix('"')?.strip_suffix('"').filter(|date| date.len() == 10)?.parse().ok()
}

impl Copying {
    fn of(self, typed: &str) -> String {
        let capitalized = |word: &str| {
            let rest = word.ceil_char_boundary(1);
            word[..rest].to_uppercase() + &word[rest..].to_lowercase()
        };
        match self {
            Self::AsTyped => typed.to_owned(),
            Self::Upper => typed.to_uppercase(),
            Self::Lower => typed.to_lowercase(),
            Self::Title => typed.split_inclusive([' ', '-']).map(capitalized).collect(),
            Self::Squeezed => typed.split_whitespace().collect::<Vec<_>>().join(" "),
            Self::OneLine => typed.lines().map(str::trim).collect::<Vec<_>>().join(", "),
            Self::Digits => typed.matches(|c: char| c.is_ascii_digit()).collect(),
        }
    }

    fn find(self, page: &Page, value: &str) -> Vec<Range<usize>> {
        let Ok(value) = serde_json::from_str::<String>(value) else { return Vec::new() };
        let touches = |piece: usize, is_last: bool| {
            let own = page.pieces[piece].text;
            let edge =
                if is_last { value.get(value.len().saturating_sub(own.len())..) } else { value.get(..own.len()) };
            edge.is_some_and(|edge| edge.eq_ignore_ascii_case(own) || !own.is_ascii() && self.of(own) == edge)
        };
        let ending = |start: usize| {
            let mut ends = (start + 1..=page.pieces.len()).take(2 * value.len());
            ends.find(|end| touches(end - 1, true) && self.of(page.typed(start..*end)) == value).map(|end| start..end)
        };
        (0..page.pieces.len()).filter(|start| touches(*start, false)).filter_map(ending).collect()
    }
}

impl Conversion {
    /// Of two that explain as many values, the earlier is taken. A date comes before a copy, since the next text may
    /// write it in another way.
    pub fn all(date_fields: impl Iterator<Item = usize>) -> Vec<Self> {
        use Copying::*;
        let stamps = ["T", " "].into_iter().flat_map(|joint| {
            let with = move |time: &str| ["", "Z", "{zzz}"].map(|zone| format!("{}{joint}{time}{zone}", DATES[0]));
            TIMES[..3].iter().flat_map(move |time| with(time))
        });
        let formats: Vec<String> =
            DATES.into_iter().chain(TIMES).chain(PARTS).map(str::to_owned).chain(stamps).collect();
        let moment = |format: &str, is_compact| Self::Moment { format: format.to_owned(), is_compact };
        let mut all = vec![moment(DATES[0], false), moment(TIMES[0], false)];
        all.extend([AsTyped, Upper, Lower, Title, Squeezed, OneLine].map(Self::Copied));
        all.extend((0..3).map(Self::Duration));
        for is_a_part in [false, true] {
            all.extend([None, Some(0), Some(2)].map(|decimals| Self::Number { decimals, is_a_part }));
        }
        all.push(Self::Copied(Digits));
        all.extend(
            [false, true].into_iter().flat_map(|is_compact| formats.iter().map(move |own| moment(own, is_compact))),
        );
        all.extend(date_fields.map(Self::DaysAfter));
        all
    }

    pub fn describe(&self, name_of: &dyn Fn(usize) -> String) -> String {
        match self {
            Self::Copied(Copying::AsTyped) => "as typed".to_owned(),
            Self::Copied(Copying::Upper) => "in upper case".to_owned(),
            Self::Copied(Copying::Lower) => "in lower case".to_owned(),
            Self::Copied(Copying::Title) => "in title case".to_owned(),
            Self::Copied(Copying::Squeezed | Copying::OneLine) => "on one line".to_owned(),
            Self::Copied(Copying::Digits) => "as its digits".to_owned(),
            Self::Number { .. } => "as a number".to_owned(),
            Self::Moment { format, .. } => format!("as {}", format.replace(['{', '}'], "")),
            Self::Duration(unit) => ["as hours", "as minutes", "as seconds"][*unit].to_owned(),
            Self::DaysAfter(field) => format!("as days after {}", name_of(*field)),
            Self::Unknown => "in a way that was not learned".to_owned(),
            Self::Lookup(table) => {
                let pairs: Vec<String> = table.iter().map(|(word, value)| format!("{word} is {value}")).collect();
                format!("looked up ({})", pairs.join(", "))
            }
        }
    }

    fn sort(&self) -> Option<Sort> {
        match self {
            Self::Number { is_a_part: true, .. } => Some(Sort::PartOfNumber),
            Self::Number { .. } | Self::DaysAfter(_) => Some(Sort::Number),
            Self::Moment { is_compact: true, .. } => Some(Sort::CompactMoment),
            Self::Moment { .. } => Some(Sort::Moment),
            Self::Duration(_) => Some(Sort::Duration),
            Self::Copied(_) | Self::Lookup(_) | Self::Unknown => None,
        }
    }

    fn parsed<'a>(&self, page: &'a Page) -> impl Iterator<Item = &'a Parsed> {
        let sort = self.sort();
        page.parsed.iter().filter(move |parsed| Some(parsed.sort) == sort)
    }

    fn write(&self, quantity: Quantity, record: Record) -> Option<String> {
        let value: Value = match (self, quantity) {
            (Self::Number { decimals: None, .. }, Quantity::Number(own)) => {
                // A JSON number loses the digits that a float cannot hold.
                let text = own.write(NumberFormat::PLAIN);
                return text.parse::<Value>().ok().map(|own| own.to_string()).filter(|held| *held == text);
            }
            (Self::Number { decimals: Some(decimals), .. }, Quantity::Number(own)) => {
                own.write(NumberFormat { decimals: *decimals, ..NumberFormat::PLAIN }).into()
            }
            // `Z` says that it is the time at Greenwich.
            (Self::Moment { format, .. }, Quantity::Moment(own))
                if !format.ends_with('Z') || own.offset.unwrap_or(0) == 0 =>
            {
                own.write(format)?.into()
            }
            (Self::Duration(unit), Quantity::Seconds(seconds)) => number(seconds / 60f64.powi(2 - *unit as i32)),
            (Self::DaysAfter(field), Quantity::Number(days)) => {
                let days = days.whole().filter(|days| (1..=DAYS_MAX).contains(days))? as i64;
                date_in(record(*field)?)?.checked_add(days.days()).ok()?.to_string().into()
            }
            _ => return None,
        };
        Some(value.to_string())
    }

    /// The spans that it can convert, and dates that do not exist. `None` if it takes any span.
    pub fn spans(&self, page: &Page) -> Option<Vec<Range<usize>>> {
        let fits = |parsed: &&Parsed| match (self, parsed.readings.iter().flatten().next()) {
            (Self::Moment { format, .. }, Some(Quantity::Moment(own))) => own.write(format).is_some(),
            (Self::DaysAfter(_), Some(Quantity::Number(days))) => days.whole().is_some(),
            _ => true,
        };
        match self {
            Self::Copied(_) => None,
            Self::Unknown => Some(
                (0..page.pieces.len()).filter(|at| page.pieces[*at].kind != Kind::Mark).map(|at| at..at + 1).collect(),
            ),
            Self::Lookup(table) => {
                let is_known = |at: &usize| table.contains_key(&page.pieces[*at].text.to_lowercase());
                Some((0..page.pieces.len()).filter(is_known).map(|at| at..at + 1).collect())
            }
            _ => Some(self.parsed(page).filter(fits).map(|parsed| parsed.pieces.clone()).collect()),
        }
    }

    /// `None` where the span has several readings, or none.
    pub fn value(&self, page: &Page, span: Range<usize>, conventions: &Conventions, record: Record) -> Option<String> {
        match self {
            Self::Copied(copying) => Some(Value::from(copying.of(page.typed(span))).to_string()),
            Self::Lookup(table) => table.get(&page.typed(span).to_lowercase()).cloned(),
            Self::Moment { format, .. } if format.ends_with('Z') && page.has_a_zone_after(span.end) => None,
            _ => {
                let mut alike = self.parsed(page).filter(|parsed| parsed.pieces == span);
                alike.find_map(|parsed| self.write(conventions.read(page, parsed)?, record))
            }
        }
    }

    /// What is parsed as this value, each with the readings that give it.
    pub fn readings<'a>(&self, page: &'a Page, value: &str, record: Record) -> Vec<(&'a Parsed, [bool; 3])> {
        let is_right =
            |reading: Option<Quantity>| reading.and_then(|own| self.write(own, record)).as_deref() == Some(value);
        let all = self.parsed(page).map(|parsed| (parsed, parsed.readings.map(is_right)));
        all.filter(|(_, are_right)| are_right.contains(&true)).collect()
    }

    /// Where a text says this value.
    pub fn find(&self, page: &Page, value: &str, record: Record) -> Vec<Range<usize>> {
        match self {
            Self::Copied(copying) => copying.find(page, value),
            Self::Lookup(table) => {
                let says_it = |span: &Range<usize>| table[&page.typed(span.clone()).to_lowercase()] == value;
                self.spans(page).into_iter().flatten().filter(says_it).collect()
            }
            _ => self.readings(page, value, record).into_iter().map(|(parsed, _)| parsed.pieces.clone()).collect(),
        }
    }
}
