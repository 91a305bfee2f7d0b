//! What a request has in each slot.

use super::{Pattern, SlotKind};
use crate::Op;
use crate::template::expression;
use habitus_method::Value;
use habitus_method::pause;
use habitus_text::{Token, calendar, tokenize, without_final_stop};
use serde::{Deserialize, Serialize};

/// An answer with the request's slots.
pub struct Answered<'a> {
    pub output: &'a str,
    pub fillings: &'a [Filling<'a>],
}

/// A request's text with its tokens, made once and matched many times.
#[derive(Clone, Debug)]
pub struct Utterance {
    pub text: String,
    pub tokens: Vec<Token>,
}

impl Utterance {
    pub fn new(text: &str) -> Self {
        Self { text: text.to_owned(), tokens: tokenize(text) }
    }

    pub fn body(&self) -> &[Token] {
        without_final_stop(&self.tokens)
    }

    /// `keeps_stop` is for a wording that ends in free text, where a final stop is part of the data.
    pub fn fill(&self, pattern: &Pattern, keeps_stop: bool) -> Option<Vec<Filling<'_>>> {
        pause::point();
        let tokens = if keeps_stop { &self.tokens } else { self.body() };
        let spans = pattern.spans(tokens)?.into_iter().zip(pattern.kinds());
        Some(spans.map(|(span, kind)| Filling { kind, tokens: &tokens[span], source: &self.text }).collect())
    }
}

/// Which of `03/05/2024`'s numbers is the day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

#[derive(Clone, Copy, Debug)]
pub struct Filling<'a> {
    pub kind: SlotKind,
    pub tokens: &'a [Token],
    pub source: &'a str,
}

impl<'a> Filling<'a> {
    pub fn bytes(&self) -> std::ops::Range<usize> {
        self.tokens[0].start..self.tokens[self.tokens.len() - 1].end
    }

    pub fn text(&self) -> &'a str {
        &self.source[self.bytes()]
    }

    /// The same for fillings that differ only in case and spacing.
    pub fn key(&self) -> String {
        self.tokens.iter().map(|token| token.key.as_str()).collect::<Vec<_>>().join(" ")
    }

    /// How many digits it has, if it is a number in bare digits.
    pub fn digits(&self) -> Option<u8> {
        let numeral = self.tokens[0].numeral().filter(|_| self.kind == SlotKind::Number)?;
        numeral.bare().map(|_| numeral.width)
    }

    /// The order that this date proves, by having only one reading.
    pub fn date_order(&self) -> Option<DateOrder> {
        let date = calendar::read_date(self.tokens).filter(|_| self.kind == SlotKind::Date)?;
        match (date.day_first, date.month_first) {
            (Some(_), None) => Some(DateOrder::DayFirst),
            (None, Some(_)) => Some(DateOrder::MonthFirst),
            _ => None,
        }
    }

    /// `None` for a date that is ambiguous, or that is written in the other order.
    pub fn value(&self, order: Option<DateOrder>) -> Option<Value> {
        let mut numbers = self.tokens.iter().filter_map(|token| Some(Value::Number(token.numeral()?.value)));
        match self.kind {
            SlotKind::Term => {
                let size = numbers.next().unwrap_or(Value::whole(1));
                if self.tokens[0].key == "-" { Op::Negate.apply(&[size]) } else { Some(size) }
            }
            SlotKind::Number | SlotKind::Ordinal => numbers.next(),
            SlotKind::Numbers => Some(Value::List(numbers.collect())),
            SlotKind::Time => Some(Value::whole(calendar::read_time(self.tokens)?.minutes)),
            SlotKind::Expression => Some(expression::read_expression(self.tokens)?.value),
            SlotKind::Text => Some(self.text().into()),
            SlotKind::Date => {
                let date = calendar::read_date(self.tokens)?;
                let date = match order {
                    Some(DateOrder::DayFirst) => date.day_first,
                    Some(DateOrder::MonthFirst) => date.month_first,
                    None => date.day_first.filter(|_| date.day_first == date.month_first),
                };
                date.map(Value::Date)
            }
        }
    }
}
