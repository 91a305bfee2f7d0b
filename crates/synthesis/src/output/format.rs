//! How one computed part of an answer is written.

use super::layout::{Cell, Column, ColumnKind};
use super::number::{NumberFormat, Units};
use habitus_method::Value;
use habitus_text::calendar::MINUTES_A_DAY;
use jiff::civil::{DateTime, Time};
use serde::{Deserialize, Serialize};

const DATE_STYLES: &[&str] = &[
    "%Y-%m-%d",
    "%Y/%m/%d",
    "%d/%m/%Y",
    "%m/%d/%Y",
    "%-d/%-m/%Y",
    "%-m/%-d/%Y",
    "%d.%m.%Y",
    "%-d.%-m.%Y",
    "%d-%m-%Y",
    "%m-%d-%Y",
    "%B %-d, %Y",
    "%B %d, %Y",
    "%b %-d, %Y",
    "%b %d, %Y",
    "%B %-d %Y",
    "%b %-d %Y",
    "%-d %B %Y",
    "%d %B %Y",
    "%-d %b %Y",
    "%d %b %Y",
    "%d-%b-%Y",
    "%-d-%b-%Y",
];
const TIME_STYLES: &[&str] =
    &["%H:%M", "%-H:%M", "%-I:%M %p", "%I:%M %p", "%-I:%M %P", "%I:%M %P", "%-I:%M%p", "%-I:%M%P"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Number(NumberFormat),
    /// A date or a time, with every `strftime` style that the examples allow.
    Calendar(Vec<String>),
    Choice {
        yes: String,
        no: String,
    },
    Text,
}

fn moment(value: &Value) -> Option<DateTime> {
    if let Value::Date(date) = value {
        return Some((*date).into());
    }
    let Units::Exact(minutes @ 0..MINUTES_A_DAY) = Units::of(value.number()?, 0)? else { return None };
    Some(DateTime::ZERO.date().to_datetime(Time::new((minutes / 60) as i8, (minutes % 60) as i8, 0, 0).ok()?))
}

fn in_style(value: &Value, style: &str) -> Option<String> {
    jiff::fmt::strtime::format(style, moment(value)?).ok()
}

impl Format {
    /// The format that makes these values into the column's cells, and the rows where it does.
    pub fn fitting(column: &Column, values: &[Option<&Value>]) -> Option<(Self, Vec<bool>)> {
        let rows = || column.cells.iter().zip(values).map(|(cell, value)| cell.as_ref().zip(*value));
        let agreeing = |test: &dyn Fn(&Cell, &Value) -> bool| {
            rows().map(|row| row.is_some_and(|(cell, value)| test(cell, value))).collect::<Vec<_>>()
        };
        let count = |agrees: &[bool]| agrees.iter().filter(|agrees| **agrees).count();
        if let ColumnKind::Number { decimals, is_money } = column.kind {
            let agrees = agreeing(&|cell, value| {
                let units = value.number().and_then(|number| Units::of(number, decimals));
                units.zip(cell.units(decimals)).is_some_and(|(units, written)| units.could_be(written))
            });
            let pairs = rows()
                .zip(&agrees)
                .filter(|(_, agrees)| **agrees)
                .filter_map(|(row, _)| row?.0.numeral.zip(row?.1.number()));
            let has_plus = column.cells.iter().flatten().filter(|cell| cell.text.starts_with('+')).count() > 1;
            let format =
                NumberFormat { has_plus, ..NumberFormat::covering(&pairs.collect::<Vec<_>>(), decimals, is_money) };
            return Some((Self::Number(format), agrees));
        }
        if column.kind != ColumnKind::Text {
            let styles = if column.kind == ColumnKind::Date { DATE_STYLES } else { TIME_STYLES };
            let tried: Vec<(&str, Vec<bool>)> = styles
                .iter()
                .map(|style| (*style, agreeing(&|cell, value| in_style(value, style).as_ref() == Some(&cell.text))))
                .collect();
            let best = tried.iter().map(|(_, agrees)| agrees).max_by_key(|agrees| count(agrees))?;
            let styles = tried.iter().filter(|(_, agrees)| agrees == best).map(|(style, _)| (*style).to_owned());
            return Some((Self::Calendar(styles.collect()), best.clone()));
        }
        let commonest = |truth: bool| {
            habitus_method::stats::commonest(
                rows().flatten().filter(|(_, value)| value.truth() == Some(truth)).map(|(cell, _)| cell.text.clone()),
            )
        };
        let format = match commonest(true).zip(commonest(false)) {
            Some((yes, no)) if yes != no => Self::Choice { yes, no },
            Some(_) => return None,
            None => Self::Text,
        };
        let agrees = agreeing(&|cell, value| format.write(value).as_ref() == Ok(&cell.text));
        Some((format, agrees))
    }

    pub fn write(&self, value: &Value) -> Result<String, &'static str> {
        const UNLIKE: &str = "the result is unlike any example's";
        match (self, value) {
            (Self::Number(format), Value::Number(number)) => format.write(*number),
            (Self::Choice { yes, no }, Value::Bool(truth)) => Ok(if *truth { yes } else { no }.clone()),
            (Self::Text, Value::Text(text)) if !text.is_empty() => Ok(text.clone()),
            (Self::Calendar(styles), _) => {
                let text = styles.first().and_then(|style| in_style(value, style)).ok_or(UNLIKE)?;
                let settled = styles.iter().all(|style| in_style(value, style).as_ref() == Some(&text));
                if settled { Ok(text) } else { Err("the examples do not show how this date or time is written") }
            }
            _ => Err(UNLIKE),
        }
    }

    pub fn describe(&self) -> String {
        match self {
            Self::Number(format) => format.describe(),
            Self::Calendar(styles) => styles.first().cloned().unwrap_or_default(),
            Self::Choice { yes, no } => format!("“{yes}” if true, else “{no}”"),
            Self::Text => String::new(),
        }
    }
}

impl Column {
    /// The rows in which an expression over the slots does not give this column's cell.
    pub fn misses(&self, rows: &[Vec<Value>], expr: &crate::Expr) -> Vec<bool> {
        let values: Vec<Option<Value>> = rows.iter().map(|row| expr.eval(row)).collect();
        let agrees =
            Format::fitting(self, &values.iter().map(Option::as_ref).collect::<Vec<_>>()).map(|(_, agrees)| agrees);
        (0..rows.len()).map(|row| agrees.as_ref().is_none_or(|agrees| !agrees[row])).collect()
    }
}
