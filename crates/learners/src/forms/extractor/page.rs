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

/// Some of the three readings.
type Readings = [bool; 3];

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
    /// The orders that a note such as `MM/DD/YYYY` gives.
    stated: Option<Readings>,
    /// For each mark, the readings under which all its dates, or all its amounts with cents, make sense.
    consistent: BTreeMap<char, Readings>,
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
                let all = [dates, [read_compact(&pieces, at, None); 3]];
                parsed.extend(all.into_iter().filter_map(|written| moment(at, Sort::CompactMoment, written)));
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
            if let Some((seconds, length)) = (at >= duration_end).then(|| duration(raw, &tokens[at..])).flatten() {
                said(&tokens[at..at + length], Sort::Duration, Quantity::Seconds(seconds));
                duration_end = at + length;
            }
        }
        let mut consistent = BTreeMap::new();
        for (own, mark) in parsed.iter().filter_map(|own| Some((own, own.mark?))) {
            if mark != DECIMAL_MARK || pieces[own.pieces.end - 1].text.len() == 2 {
                let so_far = consistent.entry(mark).or_insert([true; 3]);
                *so_far = both(*so_far, own.readings.map(|reading| reading.is_some()));
            }
        }
        Self { raw, stated: stated_order(&pieces), pieces, parsed, consistent }
    }

    pub fn typed(&self, pieces: Range<usize>) -> &'a str {
        &self.raw[self.pieces[pieces.start].start..self.pieces[pieces.end - 1].end()]
    }

    /// Whether a zone that was not read may follow these pieces, as in `14:30 PST`.
    pub fn has_a_zone_after(&self, end: usize) -> bool {
        let is_a_name =
            |own: &Piece| (3..=5).contains(&own.text.len()) && own.text.bytes().all(|own| own.is_ascii_uppercase());
        let mut after =
            self.pieces[end..].iter().take_while(|own| !own.starts_a_line()).skip_while(|own| own.text == "(");
        match (after.next(), after.next()) {
            (Some(sign), Some(digits)) if sign.is_any(&["+", "-"]) => digits.kind == Kind::Digits && digits.is_glued(),
            (name, _) => name.is_some_and(|own| is_a_name(own) && own.text.ends_with('T') && own.text != "GMT"),
        }
    }
}

fn both(one: Readings, other: Readings) -> Readings {
    [0, 1, 2].map(|at| one[at] && other[at])
}

fn stated_order(pieces: &[Piece]) -> Option<Readings> {
    let of = |run: &[Piece]| {
        let is = |day: usize, month: usize| run[day].is_any(&["dd", "tt", "jj"]) && run[month].is_any(&["mm"]);
        let is_a_year = |at: usize| run[at].is_any(&["yy", "yyyy", "jjjj", "aaaa"]);
        Some([is(0, 2) && is_a_year(4), is(2, 0) && is_a_year(4), is(4, 2) && is_a_year(0)])
            .filter(|orders| orders.contains(&true))
    };
    pieces.windows(5).filter_map(of).reduce(|a, b| [0, 1, 2].map(|at| a[at] || b[at]))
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

    /// The readings that are not ruled out, by a note in the text or else by the examples and its other values.
    fn open(&self, page: &Page, parsed: &Parsed, mark: char) -> Readings {
        let valid = parsed.readings.map(|reading| reading.is_some());
        if let Some(stated) = page.stated.filter(|_| mark != DECIMAL_MARK) {
            return both(valid, stated);
        }
        let learned = self.counts.get(&mark).map(|(all, right)| right.map(|right| all - right <= all / SLIP_IN));
        // The year is first only where something says so.
        let open = both(valid, learned.filter(|own| own.contains(&true)).unwrap_or([true, true, false]));
        let is_ambiguous = valid.iter().filter(|is_valid| **is_valid).count() > 1;
        match page.consistent.get(&mark).filter(|_| is_ambiguous) {
            Some(in_text) => both(open, *in_text),
            // `1,200` is in thousands until the examples say otherwise.
            None if mark == DECIMAL_MARK && is_ambiguous && learned.is_none() => {
                [page.typed(parsed.pieces.clone()).contains(','), false, false]
            }
            None => open,
        }
    }

    /// Its one reading, if it has only one.
    pub fn read(&self, page: &Page, parsed: &Parsed) -> Option<Quantity> {
        let open = parsed.mark.map_or([true; 3], |mark| self.open(page, parsed, mark));
        let mut readings =
            parsed.readings.iter().zip(open).filter_map(|(reading, is_open)| reading.filter(|_| is_open));
        let first = readings.next().filter(|first| readings.all(|other| other == *first))?;
        let is_near = |[from, to]: [i16; 2]| {
            year(first).is_some_and(|own| (from - CENTURY_REACH..=to + CENTURY_REACH).contains(&own))
        };
        (!parsed.has_short_year || self.short_years.is_some_and(is_near)).then_some(first)
    }
}
