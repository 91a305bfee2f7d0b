//! A text with the numbers, dates and durations in it. `03/05/26` and `1.200` have several readings.

use habitus_text::decimal::{Decimal, joins_digits, read_number};
use habitus_text::moment::{Moment, Order, Written, read_compact, read_moment};
use habitus_text::pieces::{Kind, Piece, pieces};
use habitus_text::sentence::leading_number;
use habitus_text::spoken::time_unit;
use habitus_text::{Token, tokenize};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ops::Range;

const ORDERS: [Order; 3] = [Order::DayFirst, Order::MonthFirst, Order::YearFirst];
/// Stands for the mark of all numbers, whose readings have a decimal point or a decimal comma.
const DECIMAL_MARK: char = '#';
/// The examples' century is trusted for this many years before and after them.
const CENTURY_REACH: i16 = 20;
/// A way of reading may miss one in so many of the examples, which are then slips.
const SLIP_IN: usize = 50;

#[derive(Clone, Copy, PartialEq)]
pub enum Quantity {
    Number(Decimal),
    Moment(Moment),
    Seconds(f64),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Sort {
    Number,
    /// Digits that a point or a comma joins to others, as in a row of CSV.
    PartOfNumber,
    Moment,
    /// Digits alone, as in `20260305`.
    CompactMoment,
    Duration,
}

pub struct Parsed {
    pub pieces: Range<usize>,
    pub sort: Sort,
    /// For each order of a date, or each decimal mark.
    pub readings: [Option<Quantity>; 3],
    /// Those with one mark are taken to be written in one way.
    mark: Option<char>,
    has_short_year: bool,
}

pub struct Page<'a> {
    pub raw: &'a str,
    pub pieces: Vec<Piece<'a>>,
    pub parsed: Vec<Parsed>,
}

/// How the examples' texts are to be read.
#[derive(Default, Serialize, Deserialize)]
pub struct Conventions {
    /// For each mark: how many values had it, and how many of those each reading got right.
    counts: BTreeMap<char, (usize, [usize; 3])>,
    /// The first and the last year that two digits stood for.
    short_years: Option<[i16; 2]>,
}

/// The seconds that the tokens start with, and how many they take.
fn duration(text: &str, tokens: &[Token]) -> Option<(f64, usize)> {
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
    (end > 0).then_some((seconds, end))
}

fn numbers_at(pieces: &[Piece], at: usize, found: &mut Vec<Parsed>) {
    let ways = [false, true].map(|is_spaced| ['.', ','].map(|point| read_number(pieces, at, point, is_spaced)));
    let mut ends: Vec<usize> = ways.iter().flatten().flatten().map(|(_, end)| *end).collect();
    ends.sort_unstable();
    ends.dedup();
    let before = at.checked_sub(1).filter(|_| pieces[at].is_glued());
    let follows_a_part = before.is_some_and(|before| {
        joins_digits(pieces, before)
            || pieces[before].kind == Kind::Mark && read_number(pieces, before, '.', false).is_some()
    });
    for end in ends {
        let reading = |mark: usize| ways.iter().find_map(|way| way[mark].filter(|(_, own)| *own == end));
        let [point, comma] = [0, 1].map(|mark| reading(mark).map(|(number, _)| Quantity::Number(number)));
        let is_a_part = follows_a_part || joins_digits(pieces, end);
        found.push(Parsed {
            pieces: at..end,
            sort: if is_a_part { Sort::PartOfNumber } else { Sort::Number },
            readings: [point, comma, None],
            mark: (point != comma && !is_a_part).then_some(DECIMAL_MARK),
            has_short_year: false,
        });
    }
}

fn moment(at: usize, sort: Sort, written: [Option<Written>; 3]) -> Option<Parsed> {
    let first = written.iter().flatten().max_by_key(|own| own.end)?;
    let reading = |own: Option<Written>| own.filter(|own| own.end == first.end)?.moment.map(Quantity::Moment);
    let (mark, has_short_year) = (first.mark, first.has_short_year);
    Some(Parsed { pieces: at..first.end, sort, readings: written.map(reading), mark, has_short_year })
}

impl<'a> Page<'a> {
    pub fn new(raw: &'a str) -> Self {
        let (pieces, tokens, mut parsed) = (pieces(raw), tokenize(raw), Vec::new());
        for at in 0..pieces.len() {
            numbers_at(&pieces, at, &mut parsed);
            if read_moment(&pieces, at, ORDERS[0]).is_some() {
                parsed.extend(moment(at, Sort::Moment, ORDERS.map(|order| read_moment(&pieces, at, order))));
            } else if pieces[at].kind == Kind::Digits {
                let dates = ORDERS.map(|order| read_compact(&pieces, at, Some(order)));
                let both = [dates, [read_compact(&pieces, at, None); 3]];
                parsed.extend(both.into_iter().filter_map(|written| moment(at, Sort::CompactMoment, written)));
            }
        }
        let mut said = |tokens: &[Token], sort: Sort, quantity: Quantity| {
            let place = |byte: usize| pieces.partition_point(|piece| piece.start < byte);
            let pieces = place(tokens[0].start)..place(tokens[tokens.len() - 1].end);
            let own = Parsed { pieces, sort, readings: [Some(quantity); 3], mark: None, has_short_year: false };
            parsed.extend(Some(own).filter(|own| !own.pieces.is_empty()));
        };
        let mut duration_end = 0;
        for (at, token) in tokens.iter().enumerate() {
            let Some((value, length)) = leading_number(raw, &tokens[at..]) else { continue };
            if !raw[token.start..token.end].contains(|c: char| c.is_ascii_digit()) && value.abs() < 1e15 {
                let number = Decimal::new((value * 1e6).round() as i128, 6);
                said(&tokens[at..at + length], Sort::Number, Quantity::Number(number));
            }
            if let Some((seconds, length)) = duration(raw, &tokens[at..]).filter(|_| at >= duration_end) {
                said(&tokens[at..at + length], Sort::Duration, Quantity::Seconds(seconds));
                duration_end = at + length;
            }
        }
        Self { raw, pieces, parsed }
    }

    pub fn typed(&self, pieces: Range<usize>) -> &'a str {
        &self.raw[self.pieces[pieces.start].start..self.pieces[pieces.end - 1].end()]
    }

    /// The order that a note such as `MM/DD/YYYY` gives.
    fn stated_order(&self) -> Option<[bool; 3]> {
        let of = |run: &[Piece]| {
            let is = |day: usize, month: usize| run[day].is_any(&["dd", "tt", "jj"]) && run[month].is_any(&["mm"]);
            let is_a_year = |at: usize| run[at].is_any(&["yy", "yyyy", "jjjj", "aaaa"]);
            Some([is(0, 2) && is_a_year(4), is(2, 0) && is_a_year(4), is(4, 2) && is_a_year(0)])
                .filter(|orders| orders.contains(&true))
        };
        self.pieces.windows(5).filter_map(of).reduce(|a, b| [0, 1, 2].map(|at| a[at] || b[at]))
    }
}

fn year(quantity: Quantity) -> Option<i16> {
    if let Quantity::Moment(moment) = quantity { moment.year } else { None }
}

impl Conventions {
    /// Notes which of its readings gave an example's value.
    pub fn learn(&mut self, parsed: &Parsed, are_right: [bool; 3]) {
        if let Some(mark) = parsed.mark {
            let (all, right) = self.counts.entry(mark).or_default();
            *all += 1;
            right.iter_mut().zip(are_right).for_each(|(count, is_right)| *count += usize::from(is_right));
        }
        let right = parsed.readings.iter().zip(are_right).filter(|(_, is_right)| *is_right && parsed.has_short_year);
        for year in right.filter_map(|(reading, _)| year((*reading)?)) {
            self.short_years =
                Some(self.short_years.map_or([year; 2], |[first, last]| [first.min(year), last.max(year)]));
        }
    }

    /// Its one reading, as far as a note in the text, the text's other values and then the examples settle it.
    pub fn read(&self, page: &Page, parsed: &Parsed) -> Option<Quantity> {
        let mut open = parsed.readings.map(|reading| reading.is_some());
        if let Some(mark) = parsed.mark {
            let alike = || page.parsed.iter().filter(|other| other.mark == parsed.mark);
            let in_text = [0, 1, 2].map(|at| alike().all(|other| other.readings[at].is_some()));
            let learned = match self.counts.get(&mark) {
                Some((all, right)) => right.map(|right| all - right <= all / SLIP_IN),
                // `1,200` is in thousands until the examples say otherwise.
                None => [mark == DECIMAL_MARK && page.typed(parsed.pieces.clone()).contains(','), false, false],
            };
            let stated = page.stated_order().filter(|_| mark != DECIMAL_MARK).unwrap_or_default();
            for allowed in [stated, in_text, learned] {
                open =
                    Some([0, 1, 2].map(|at| open[at] && allowed[at])).filter(|own| own.contains(&true)).unwrap_or(open);
            }
        }
        let mut readings =
            parsed.readings.iter().zip(open).filter_map(|(reading, is_open)| reading.filter(|_| is_open));
        let first = readings.next().filter(|first| readings.all(|other| other == *first))?;
        let is_near = |[from, to]: [i16; 2]| {
            year(first).is_some_and(|own| (from - CENTURY_REACH..=to + CENTURY_REACH).contains(&own))
        };
        (!parsed.has_short_year || self.short_years.is_some_and(is_near)).then_some(first)
    }
}
