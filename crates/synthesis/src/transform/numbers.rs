//! A number of the input, scaled, rounded or put in its bin, and written in some format.

use super::program::{Atom, Step};
use super::tokens::{nth, nth_bits, nth_name};
use super::ways::{Shares, Ways, grouped};
use habitus_text::decimal::{CURRENCIES, Decimal, NumberFormat, Rounding, numbers};
use habitus_text::moment::ordinal_suffix;
use habitus_text::pieces::{Kind, pieces};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// It is more than a copy costs, so what can be copied is not parsed and written again.
const BASE_BITS: f32 = 9.0;
const NTH: [i8; 8] = [1, -1, 2, -2, 3, -3, 4, 5];
const POWERS: [(i32, f32); 11] =
    [(0, 0.0), (2, 4.0), (-2, 4.0), (-3, 4.0), (3, 4.0), (-6, 5.0), (6, 5.0), (-9, 6.0), (9, 6.0), (1, 7.0), (-1, 7.0)];
/// Each step as its units and its decimals, with its bits.
const STEPS: [(i128, u32, f32); 24] = [
    (1, 0, 2.0),
    (1, 1, 2.5),
    (1, 2, 2.0),
    (1, 3, 3.0),
    (1, 4, 4.0),
    (1, 5, 5.0),
    (10, 0, 3.0),
    (100, 0, 3.0),
    (1_000, 0, 3.5),
    (10_000, 0, 4.5),
    (100_000, 0, 5.0),
    (1_000_000, 0, 5.0),
    (5, 0, 4.0),
    (50, 0, 4.5),
    (500, 0, 5.0),
    (5_000, 0, 6.0),
    (5, 1, 4.5),
    (5, 2, 5.0),
    (25, 2, 5.0),
    (25, 0, 5.5),
    (250, 0, 6.5),
    (2, 0, 6.0),
    (20, 0, 5.5),
    (200, 0, 6.5),
];
const ROUNDINGS: [(Rounding, f32); 7] = [
    (Rounding::Nearest, 0.5),
    (Rounding::NearestEven, 3.0),
    (Rounding::NearestUp, 3.5),
    (Rounding::Down, 2.0),
    (Rounding::Up, 2.0),
    (Rounding::TowardsZero, 2.5),
    (Rounding::AwayFromZero, 3.5),
];
const MARKS: [(char, Option<char>, f32); 7] = [
    ('.', None, 0.0),
    ('.', Some(','), 1.5),
    (',', None, 4.0),
    (',', Some('.'), 4.0),
    (',', Some(' '), 6.0),
    ('.', Some(' '), 6.0),
    ('.', Some('\''), 7.0),
];
const WIDTH_MAX: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Notation {
    Point,
    Comma,
    /// A space parts its thousands.
    SpacedPoint,
    /// Each run of digits is a number.
    Digits,
    /// Only numbers beside the sign of a currency count.
    Price,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Source {
    notation: Notation,
    nth: i8,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Change {
    drops_sign: bool,
    power: i32,
    rounding: Option<(Decimal, Rounding)>,
    /// It leads from one edge of a bin to the other.
    plus: Decimal,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Writing {
    format: NumberFormat,
    is_ordinal: bool,
    has_plus: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Computed {
    /// The sources and changes that give the examples' values.
    values: Ways<(Ways<Source>, Change)>,
    writing: Ways<Writing>,
}

pub struct Bank {
    /// Each with its number in each example.
    sources: Vec<(Vec<Option<Decimal>>, Ways<Source>)>,
    changes: Vec<(Change, f32)>,
    /// For each source and example, what each change makes of it.
    values: Vec<Vec<Vec<Option<Decimal>>>>,
}

impl Source {
    pub fn all() -> impl Iterator<Item = (Self, f32)> {
        let notations = [
            (Notation::Point, 0.0),
            (Notation::Comma, 5.0),
            (Notation::SpacedPoint, 6.0),
            (Notation::Digits, 4.0),
            (Notation::Price, 3.0),
        ];
        notations
            .into_iter()
            .flat_map(|(notation, bits)| NTH.map(|nth| (Self { notation, nth }, bits + nth_bits(nth) - 1.0)))
    }

    pub fn read(self, input: &str) -> Option<Decimal> {
        let pieces = pieces(input);
        let (point, is_spaced) = match self.notation {
            Notation::Point | Notation::Price => ('.', false),
            Notation::Comma => (',', true),
            Notation::SpacedPoint => ('.', true),
            Notation::Digits => {
                let all: Vec<_> = pieces.iter().filter(|own| own.kind == Kind::Digits).collect();
                return nth(&all, self.nth)?.text.parse::<i64>().ok().map(|units| Decimal::new(units.into(), 0));
            }
        };
        let mut all = numbers(&pieces, point, is_spaced);
        let is_a_price = |own: &Range<usize>| {
            pieces.iter().take(own.end + 1).skip(own.start.saturating_sub(1)).any(|piece| piece.is_any(&CURRENCIES))
        };
        all.retain(|(_, own)| self.notation != Notation::Price || is_a_price(own));
        nth(&all, self.nth).map(|(number, _)| *number)
    }

    pub fn describe(self) -> String {
        let what = match self.notation {
            Notation::Digits => "run of digits",
            Notation::Price => "price",
            _ => "number",
        };
        format!("the {} {what}", nth_name(self.nth))
    }
}

impl Change {
    fn all(has_negatives: bool) -> Vec<(Self, f32)> {
        let (zero, one) = (Decimal::new(0, 0), Decimal::new(1, 0));
        let mut rounded = vec![(None, zero, 0.0), (None, one, 6.0), (None, one.negated(), 7.0)];
        for (units, decimals, step_bits) in STEPS {
            let step = Decimal::new(units, decimals);
            let least: [(i128, u32); 2] =
                if units > 1 && decimals == 0 { [(1, 0), (1, 2)] } else { [(1, decimals + 1), (1, decimals + 2)] };
            for (rounding, bits) in ROUNDINGS {
                let mut edges = vec![(zero, 0.0)];
                let short = least.iter().filter_map(|(own, decimals)| step.plus(Decimal::new(-own, *decimals)));
                let others = [step].into_iter().chain(short).zip([2.0, 2.0, 4.0]);
                match rounding {
                    Rounding::Down => edges.extend(others.chain([(one, 4.0)])),
                    Rounding::Up => edges.extend(others.map(|(own, bits)| (own.negated(), bits))),
                    Rounding::Nearest | Rounding::NearestUp if decimals == 0 => {
                        let half = 5 * units;
                        edges.extend([-half, half, half - 10].map(|own| (Decimal::new(own, 1), 6.0)));
                    }
                    _ => {}
                }
                rounded.extend(
                    edges.into_iter().map(|(plus, more)| (Some((step, rounding)), plus, step_bits + bits + more)),
                );
            }
        }
        let mut all = Vec::new();
        for (drops_sign, (power, power_bits)) in [false, true]
            .into_iter()
            .take(1 + usize::from(has_negatives))
            .flat_map(|own| POWERS.map(|power| (own, power)))
        {
            let change = |(rounding, plus, bits): &(_, _, f32)| {
                (
                    Self { drops_sign, power, rounding: *rounding, plus: *plus },
                    bits + power_bits + 2.0 * f32::from(drops_sign),
                )
            };
            all.extend(rounded.iter().map(change));
        }
        all
    }

    fn of(self, number: Decimal) -> Option<Decimal> {
        let scaled = if self.drops_sign { number.abs() } else { number }.times_ten_to(self.power)?;
        self.rounding.map_or(Some(scaled), |(step, rounding)| scaled.rounded(step, rounding))?.plus(self.plus)
    }

    fn describe(self) -> String {
        let plain = |number: Decimal| number.write(NumberFormat::PLAIN);
        let rounded = self.rounding.map(|(step, rounding)| {
            let way = match rounding {
                Rounding::Nearest | Rounding::NearestEven | Rounding::NearestUp => "to the nearest",
                Rounding::Down => "down to",
                Rounding::Up => "up to",
                Rounding::TowardsZero => "towards zero to",
                Rounding::AwayFromZero => "away from zero to",
            };
            format!(", rounded {way} {}", plain(step))
        });
        let parts = [
            self.drops_sign.then(|| " without its sign".to_owned()),
            Decimal::new(1, 0)
                .times_ten_to(self.power)
                .filter(|_| self.power != 0)
                .map(|own| format!(" times {}", plain(own))),
            rounded,
            (self.plus.whole() != Some(0)).then(|| format!(", plus {}", plain(self.plus))),
        ];
        parts.into_iter().flatten().collect()
    }
}

impl Writing {
    /// Those that might give a text of this length.
    fn all(length: usize) -> impl Iterator<Item = (Self, f32)> {
        let padded = move |(point, thousands, bits): (char, Option<char>, f32)| {
            let sizes = (1..=length.min(12) as u8).flat_map(|digits| (0..=6).map(move |decimals| (digits, decimals)));
            let format = move |(digits, decimals): (u8, u8)| {
                let size_bits =
                    if digits > 1 { 3.0 + 0.5 * f32::from(digits) } else { 0.0 } + if decimals > 0 { 1.0 } else { 0.0 };
                (NumberFormat { digits, decimals, point, thousands }, bits + size_bits)
            };
            sizes
                .filter(move |(digits, decimals)| {
                    usize::from(digits + decimals) <= length && (*digits == 1 || thousands.is_none())
                })
                .map(format)
        };
        let plain = MARKS.into_iter().flat_map(padded).flat_map(|(format, bits)| {
            [
                (Self { format, is_ordinal: false, has_plus: false }, bits),
                (Self { format, is_ordinal: false, has_plus: true }, bits + 6.0),
            ]
        });
        plain.chain([(Self { format: NumberFormat::PLAIN, is_ordinal: true, has_plus: false }, 3.0)])
    }

    fn of(self, number: Decimal) -> Option<String> {
        let suffix = if self.is_ordinal { ordinal_suffix(number.whole()?) } else { "" };
        Some(format!(
            "{}{}{suffix}",
            if self.has_plus && !number.is_negative() { "+" } else { "" },
            number.write(self.format)
        ))
    }
}

impl Computed {
    pub fn results(&self, input: &str) -> Shares<String> {
        let mut read = Vec::<(Source, Option<Decimal>)>::new();
        let mut number = |source: &Source| {
            if !read.iter().any(|(own, _)| own == source) {
                read.push((*source, source.read(input)));
            }
            read.iter().find(|(own, _)| own == source)?.1
        };
        let values = self.values.shares(|(sources, change)| sources.results(|source| change.of(number(source)?)));
        self.writing.shares(|writing| {
            values.iter().filter_map(|(value, share)| Some((writing.of(*value)?, *share))).collect::<Vec<_>>()
        })
    }

    pub fn describe(&self) -> String {
        let ((sources, change), sample) = (self.values.best(), self.writing.best().of(Decimal::new(1_234, 0)));
        format!("{}{}, written like {}", sources.best().describe(), change.describe(), sample.unwrap_or_default())
    }
}

/// The numbers that a text may start with.
fn leading(rest: &[char]) -> Vec<Decimal> {
    let signed = usize::from(matches!(rest.first(), Some('-' | '+')));
    let (mut units, mut decimals, mut all) = (0, [None::<u32>; 2], Vec::new());
    for own in rest.iter().skip(signed).take(WIDTH_MAX) {
        if let Some(digit) = own.to_digit(10) {
            units = units * 10 + i128::from(digit) * if rest[0] == '-' { -1 } else { 1 };
            decimals = decimals.map(|own| own.map(|count| count + 1));
            all.extend(decimals.map(|own| Decimal::new(units, own.unwrap_or(0))));
        } else if all.is_empty() || !".,' ".contains(*own) {
            break;
        } else if let Some(mark) = ['.', ','].iter().position(|mark| mark == own) {
            decimals[mark] = Some(0);
        }
    }
    all.dedup();
    all
}

impl Bank {
    pub fn new(inputs: &[&str], outputs: &[&str]) -> Self {
        let has_digits =
            outputs.iter().filter(|output| output.contains(|own: char| own.is_ascii_digit())).nth(1).is_some();
        let read = |way: (Source, f32)| (inputs.iter().map(|input| way.0.read(input)).collect::<Vec<_>>(), way);
        let groups = grouped(
            Source::all().filter(|_| has_digits).map(read).filter(|(own, _)| own.iter().flatten().nth(1).is_some()),
        );
        let sources: Vec<_> =
            groups.into_iter().filter_map(|(numbers, ways)| Some((numbers, Ways::new(ways)?))).collect();
        let changes =
            Change::all(sources.iter().flat_map(|(numbers, _)| numbers).flatten().any(|own| own.is_negative()));
        let changed = |number: &Option<Decimal>| {
            number.iter().flat_map(|own| changes.iter().map(|(change, _)| change.of(*own))).collect()
        };
        Self {
            values: sources.iter().map(|(numbers, _)| numbers.iter().map(changed).collect()).collect(),
            sources,
            changes,
        }
    }

    /// The numbers that go on with the outputs of these rows, of which `rests` is what is left.
    pub fn steps(&self, rows: &[usize], rests: &[&[char]], steps: &mut Vec<Step>) {
        let wanted: Vec<Vec<Decimal>> =
            rests.iter().map(|rest| leading(rest)).take_while(|own| !own.is_empty()).collect();
        let mut found = Vec::new();
        for (source, values) in self.values.iter().enumerate().filter(|_| wanted.len() == rows.len()) {
            for change in 0..self.changes.len() {
                let value = |(row, wanted): (&usize, &Vec<Decimal>)| {
                    values[*row].get(change)?.filter(|own| wanted.contains(own))
                };
                found.extend(
                    rows.iter().zip(&wanted).map(value).collect::<Option<Vec<_>>>().map(|own| (own, (source, change))),
                );
            }
        }
        // A number that is the same in all examples is a constant.
        for (values, ways) in grouped(found).into_iter().filter(|(own, _)| own.iter().any(|value| *value != own[0])) {
            let lengths = |(writing, bits): (Writing, f32)| {
                let length = |(value, rest): (&Decimal, &&[char])| {
                    let text = writing.of(*value)?;
                    text.chars().eq(rest.iter().take(text.len()).copied()).then_some(text.len())
                };
                Some((values.iter().zip(rests).map(length).collect::<Option<Vec<_>>>()?, (writing, bits)))
            };
            let bits = |(source, change): &(usize, usize)| self.sources[*source].1.bits() + self.changes[*change].1;
            let Some(ways) = Ways::new(ways.iter().map(|own| (*own, bits(own)))) else { continue };
            let whole = |((source, change), bits): &((usize, usize), f32)| {
                ((self.sources[*source].1.clone(), self.changes[*change].0), *bits)
            };
            for (lengths, writings) in
                grouped(Writing::all(rests.iter().map(|rest| rest.len()).min().unwrap_or(0)).filter_map(lengths))
            {
                let Some((values, writing)) = Ways::new(ways.all().iter().map(whole)).zip(Ways::new(writings)) else {
                    continue;
                };
                let bits = BASE_BITS + values.bits() + writing.bits();
                steps.push(Step { atom: Atom::Number(Computed { values, writing }), bits, lengths });
            }
        }
    }
}
