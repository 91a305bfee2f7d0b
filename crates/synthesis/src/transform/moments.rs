//! A date or a time of the input, perhaps moved or put in its week or bin, and written in some format.

use super::copies::Case;
use super::program::{Atom, Step, fixed_bits};
use super::tokens::{nth, nth_bits, nth_name};
use super::ways::{Shares, Ways, grouped};
use habitus_text::moment::{Field, Moment, Order, Written, read_compact, read_moment};
use habitus_text::pieces::pieces;
use jiff::ToSpan;
use jiff::civil::{Date, Time};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::rc::Rc;

const BASE_BITS: f32 = 5.0;
/// At most so many fixed characters stand between two fields.
const GAP_MAX: usize = 4;
const FIELDS_MAX: usize = 9;
/// The most formats that are tried for one moment at one place.
const FORMATS_MAX: usize = 200;
const BINS: [(i32, f32); 12] = [
    (60, 1.0),
    (30, 1.0),
    (15, 1.0),
    (10, 2.0),
    (5, 2.0),
    (1, 2.0),
    (20, 3.0),
    (120, 3.0),
    (180, 3.0),
    (240, 3.0),
    (360, 3.0),
    (720, 4.0),
];
const DAYS: [i32; 15] = [1, 2, 3, 4, 5, 6, 7, 10, 14, 15, 21, 28, 30, 60, 90];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Source {
    /// For a date with slashes, and for any other.
    orders: [Order; 2],
    /// Bare digits are a time, and no date.
    digits_are_a_time: bool,
    nth: i8,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Shift {
    None,
    Days(i32),
    Months(i32),
    Minutes(i32),
    /// So many days after the start of its week.
    Week {
        starts_on_sunday: bool,
        days: i32,
    },
    /// The first or the last day of its month, its quarter or its year.
    Period {
        months: i8,
        is_end: bool,
    },
    NextMonth,
    /// To a multiple of `minutes`: `before` is added first, and `after` then. Both are seconds.
    Bin {
        minutes: i32,
        before: i32,
        after: i32,
    },
}

/// A field in a letter case, perhaps cut to its first letter.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Styled {
    field: Field,
    case: Case,
    is_initial: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Formatted {
    sources: Ways<Source>,
    shift: Shift,
    /// Each field with the fixed text before it.
    fields: Vec<(String, Styled)>,
}

/// What a moment has for each of the bank's styles.
type Texts = Rc<Vec<Option<Vec<char>>>>;

struct Shifted {
    source: usize,
    shift: Shift,
    bits: f32,
    /// For each example.
    texts: Vec<Option<Texts>>,
}

pub struct Bank {
    sources: Vec<Ways<Source>>,
    styles: Vec<(Styled, f32)>,
    shifted: Vec<Shifted>,
}

impl Source {
    fn all() -> impl Iterator<Item = (Self, f32)> {
        use Order::*;
        let orders =
            [([DayFirst; 2], 0.0), ([MonthFirst; 2], 0.0), ([MonthFirst, DayFirst], 1.5), ([YearFirst; 2], 2.0)];
        let all =
            orders.into_iter().flat_map(|(orders, bits)| [false, true].map(|is_a_time| (orders, is_a_time, bits)));
        all.flat_map(|(orders, digits_are_a_time, bits)| {
            [1, -1, 2].map(|nth| (Self { orders, digits_are_a_time, nth }, bits + nth_bits(nth) - 1.0))
        })
    }

    fn read(self, input: &str) -> Option<Moment> {
        let pieces = pieces(input);
        let scan = |read: &dyn Fn(usize) -> Option<Written>| {
            let (mut all, mut at) = (Vec::new(), 0);
            while at < pieces.len() {
                let written = read(at);
                all.extend(written.map(|own| own.moment));
                at = written.map_or(at + 1, |own| own.end);
            }
            all
        };
        let plain = |at: usize| {
            let with_slashes = read_moment(&pieces, at, self.orders[0])?;
            if with_slashes.mark == Some('/') { Some(with_slashes) } else { read_moment(&pieces, at, self.orders[1]) }
        };
        let compact = |at: usize| read_compact(&pieces, at, Some(self.orders[1]).filter(|_| !self.digits_are_a_time));
        *nth(&Some(scan(&plain)).filter(|all| !all.is_empty()).unwrap_or_else(|| scan(&compact)), self.nth)?
    }
}

fn moved(moment: Moment, seconds: i32) -> Option<Moment> {
    // A time with no date goes round the clock.
    let later = moment.date().unwrap_or(Date::ZERO).to_datetime(moment.time?).checked_add(seconds.seconds()).ok()?;
    Some(Moment { time: Some(later.time()), ..if moment.date().is_some() { moment.on(later.date()) } else { moment } })
}

impl Shift {
    fn all() -> Vec<(Self, f32)> {
        let mut all = vec![(Self::None, 0.0), (Self::NextMonth, 8.0)];
        for sign in [1, -1] {
            all.extend(DAYS.map(|days| (Self::Days(sign * days), if [1, 7].contains(&days) { 8.0 } else { 10.0 })));
            all.extend([1, 2, 3, 6, 12].map(|months| (Self::Months(sign * months), 10.0)));
            all.extend((1..=24).map(|halves| (Self::Minutes(sign * 30 * halves), 10.0 + (halves % 2) as f32)));
        }
        for starts_on_sunday in [false, true] {
            all.extend(
                [(0, 6.0), (6, 6.0), (4, 8.0), (5, 9.0), (7, 8.0)]
                    .map(|(days, bits)| (Self::Week { starts_on_sunday, days }, bits)),
            );
        }
        all.extend(
            [false, true]
                .into_iter()
                .flat_map(|is_end| [(1, 6.0), (3, 8.0)].map(|(months, bits)| (Self::Period { months, is_end }, bits))),
        );
        for (minutes, bits) in BINS {
            let size = 60 * minutes;
            let edges = [(0, 0), (size / 2, 0), (size - 1, 0), (0, size), (0, size - 1)]
                .into_iter()
                .zip([5.0, 5.5, 6.0, 5.5, 6.0]);
            let edges = edges.chain([-size / 2, size / 2].map(|after| ((size / 2, after), 8.0)));
            all.extend(edges.map(|((before, after), more)| (Self::Bin { minutes, before, after }, bits + more)));
            // With an even number of minutes in a bin, their rounding alone comes to the same.
            all.extend(
                (minutes % 2 == 1 && minutes > 1)
                    .then_some((Self::Bin { minutes, before: size / 2 - 30, after: 0 }, bits + 7.5)),
            );
        }
        all
    }

    fn of(self, moment: Moment) -> Option<Moment> {
        let date = match self {
            Self::None => return Some(moment),
            Self::Minutes(minutes) => return moved(moment, 60 * minutes),
            Self::Bin { minutes, before, after } => {
                let seconds = moment.time?.duration_since(Time::midnight()).as_secs() as i32;
                let whole = Moment { time: Some(moment.time?.with().subsec_nanosecond(0).build().ok()?), ..moment };
                return moved(whole, (seconds + before) / (60 * minutes) * 60 * minutes + after - seconds);
            }
            Self::Days(days) => moment.date()?.checked_add(days.days()),
            Self::Months(months) => moment.date()?.checked_add(months.months()),
            Self::NextMonth => moment.date()?.last_of_month().tomorrow(),
            Self::Week { starts_on_sunday, days } => {
                let weekday = moment.date()?.weekday();
                let past =
                    if starts_on_sunday { weekday.to_sunday_zero_offset() } else { weekday.to_monday_zero_offset() };
                moment.date()?.checked_add((days - i32::from(past)).days())
            }
            Self::Period { months, is_end } => {
                let month = (moment.month? - 1) / months * months + if is_end { months } else { 1 };
                Date::new(moment.year?, month, 1).map(|first| if is_end { first.last_of_month() } else { first })
            }
        };
        Some(moment.on(date.ok()?))
    }

    fn describe(self) -> String {
        match self {
            Self::None => String::new(),
            Self::Days(days) => format!(", moved by {days} days,"),
            Self::Months(months) => format!(", moved by {months} months,"),
            Self::Minutes(minutes) => format!(", moved by {minutes} minutes,"),
            Self::NextMonth => ", moved to the first of the next month,".to_owned(),
            Self::Week { starts_on_sunday, days } => {
                format!(
                    ", moved to day {} of its week from {},",
                    days + 1,
                    if starts_on_sunday { "Sunday" } else { "Monday" }
                )
            }
            Self::Period { months, is_end } => {
                format!(
                    ", moved to the {} of its {},",
                    if is_end { "end" } else { "start" },
                    if months == 1 { "month" } else { "quarter" }
                )
            }
            Self::Bin { minutes, before: 0, after } => {
                format!(", moved to the {} of its {minutes} minutes,", if after == 0 { "start" } else { "end" })
            }
            Self::Bin { minutes, after, .. } if after != 0 => {
                format!(", rounded to {minutes} minutes and moved by {},", f64::from(after) / 60.0)
            }
            Self::Bin { minutes, before, .. } => {
                format!(", rounded {}to {minutes} minutes,", if before > 30 * minutes { "up " } else { "" })
            }
        }
    }
}

impl Styled {
    fn all() -> Vec<(Self, f32)> {
        use Field::*;
        let mut all = Vec::new();
        for &field in Field::ALL {
            let bits = match field {
                Year | PaddedMinute | PaddedSecond | Meridiem => 2.0,
                Month | PaddedMonth | Day | PaddedDay | Hour | PaddedHour | ClockHour | PaddedClockHour => 3.0,
                ShortYear | MonthName | ShortMonthName | Weekday | ShortWeekday | OrdinalDay => 3.0,
                Quarter | IsoWeek | PaddedIsoWeek | DayOfYear => 5.0,
                _ => 7.0,
            };
            let is_a_name = [MonthName, ShortMonthName, Weekday, ShortWeekday, Meridiem].contains(&field);
            let cases = [(Case::AsTyped, 0.0), (Case::Lower, 2.0), (Case::Upper, 2.0)];
            for (case, more) in
                cases.into_iter().take(if field == Meridiem { 2 } else { 1 + 2 * usize::from(is_a_name) })
            {
                all.push((Self { field, case, is_initial: false }, bits + more));
                all.extend((field == Meridiem).then_some((Self { field, case, is_initial: true }, bits + more + 2.0)));
            }
        }
        all
    }

    fn of(self, moment: Moment) -> Option<Vec<char>> {
        let chars: Vec<char> =
            moment.field(self.field)?.chars().take(if self.is_initial { 1 } else { usize::MAX }).collect();
        Some(self.case.of(&chars).chars().collect())
    }
}

impl Formatted {
    pub fn results(&self, input: &str, read: &mut Readings) -> Shares<String> {
        self.sources.results(|source| {
            let moment = self.shift.of(read.of(*source, input)?)?;
            let part =
                |(before, style): &(String, Styled)| Some(before.chars().chain(style.of(moment)?).collect::<String>());
            self.fields.iter().map(part).collect()
        })
    }

    pub fn describe(&self) -> String {
        let format: String =
            self.fields.iter().map(|(before, style)| format!("{before}{{{}}}", style.field.code())).collect();
        let case = self.fields.iter().map(|(_, style)| style.case.describe()).max().unwrap_or_default();
        format!("the {} date or time{} as {format}{case}", nth_name(self.sources.best().nth), self.shift.describe())
    }
}

/// What the sources have made of one input.
#[derive(Default)]
pub struct Readings(Vec<(Source, Option<Moment>)>);

impl Readings {
    fn of(&mut self, source: Source, input: &str) -> Option<Moment> {
        if let Some((_, moment)) = self.0.iter().find(|(own, _)| *own == source) {
            return *moment;
        }
        self.0.push((source, source.read(input)));
        self.0[self.0.len() - 1].1
    }
}

/// A format seldom pads the day and not the month, or the other way round.
fn mismatch_bits(fields: &[(String, Styled)], next: Field) -> f32 {
    let clashes = [[Field::Month, Field::PaddedDay], [Field::PaddedMonth, Field::Day]];
    let is_a_clash =
        |(_, own): &(String, Styled)| clashes.contains(&[own.field, next]) || clashes.contains(&[next, own.field]);
    if fields.iter().any(is_a_clash) { 5.0 } else { 0.0 }
}

/// Some fields that give the next characters of each output.
struct Run {
    fields: Vec<(String, Styled)>,
    bits: f32,
    lengths: Vec<usize>,
    varies: bool,
}

impl Bank {
    pub fn new(inputs: &[&str]) -> Self {
        let read = |way: (Source, f32)| (inputs.iter().map(|input| way.0.read(input)).collect::<Vec<_>>(), way);
        let groups = grouped(Source::all().map(read).filter(|(own, _)| own.iter().flatten().nth(1).is_some()));
        let (moments, sources): (Vec<_>, Vec<_>) =
            groups.into_iter().filter_map(|(own, ways)| Some((own, Ways::new(ways)?))).unzip();
        let (styles, mut shifted, mut known) = (Styled::all(), Vec::new(), HashMap::<Moment, Texts>::new());
        for (source, moments) in moments.iter().enumerate() {
            for (shift, bits) in Shift::all() {
                let mut of = |moment: &Option<Moment>| {
                    let own = shift.of((*moment)?)?;
                    Some(
                        known
                            .entry(own)
                            .or_insert_with(|| Rc::new(styles.iter().map(|(style, _)| style.of(own)).collect()))
                            .clone(),
                    )
                };
                let texts: Vec<Option<Texts>> = moments.iter().map(&mut of).collect();
                if texts.iter().flatten().nth(1).is_some() {
                    shifted.push(Shifted { source, shift, bits: BASE_BITS + sources[source].bits() + bits, texts });
                }
            }
        }
        Self { sources, styles, shifted }
    }

    /// The run with one more field, in each way that fits.
    fn longer(&self, run: &Run, texts: &[&Texts], rests: &[&[char]]) -> Vec<Run> {
        let at = |row: usize, gap: usize| rests[row].get(run.lengths[row] + gap..).unwrap_or_default();
        let is_fixed = |gap: &usize| {
            (0..rests.len()).all(|row| {
                at(row, gap - 1).first().is_some_and(|own| Some(own) == at(0, gap - 1).first() && !own.is_ascii_digit())
            })
        };
        let mut all = Vec::new();
        for gap in [0].into_iter().chain((1..=GAP_MAX).take_while(|gap| !run.fields.is_empty() && is_fixed(gap))) {
            for (number, (style, bits)) in self.styles.iter().enumerate() {
                let text = |row: usize| texts[row][number].as_ref().filter(|own| at(row, gap).starts_with(own));
                if (0..rests.len()).all(|row| text(row).is_some()) {
                    let before = &at(0, 0)[..gap];
                    all.push(Run {
                        fields: run.fields.iter().cloned().chain([(before.iter().collect(), *style)]).collect(),
                        bits: run.bits
                            + bits
                            + mismatch_bits(&run.fields, style.field)
                            + before.iter().map(|own| fixed_bits(*own)).sum::<f32>(),
                        lengths: (0..rests.len())
                            .map(|row| run.lengths[row] + gap + text(row).map_or(0, Vec::len))
                            .collect(),
                        varies: run.varies || (1..rests.len()).any(|row| text(row) != text(0)),
                    });
                }
            }
        }
        all
    }

    /// The dates and times that go on with the outputs of these rows, of which `rests` is what is left.
    pub fn steps(&self, rows: &[usize], rests: &[&[char]], steps: &mut Vec<Step>) {
        let first = steps.len();
        for own in self.shifted.iter().filter(|_| {
            rests.iter().all(|rest| rest.first().is_some_and(|own| own.is_alphanumeric() || "+-".contains(*own)))
        }) {
            let Some(texts) = rows.iter().map(|row| own.texts[*row].as_ref()).collect::<Option<Vec<_>>>() else {
                continue;
            };
            let mut open =
                vec![Run { fields: Vec::new(), bits: own.bits, lengths: vec![0; rows.len()], varies: false }];
            for _ in 0..FORMATS_MAX {
                let Some(run) = open.pop() else { break };
                open.extend(self.longer(&run, &texts, rests).into_iter().filter(|own| own.fields.len() <= FIELDS_MAX));
                // A shift that changes none of these fields is no other rule.
                let is_unshifted = |step: &Step| matches!(&step.atom, Atom::Moment(other) if other.shift == Shift::None && other.fields == run.fields && step.bits < run.bits);
                if run.varies && !steps[first..].iter().any(is_unshifted) {
                    let atom = Atom::Moment(Formatted {
                        sources: self.sources[own.source].clone(),
                        shift: own.shift,
                        fields: run.fields,
                    });
                    steps.push(Step { atom, bits: run.bits, lengths: run.lengths });
                }
            }
        }
    }
}

impl Formatted {
    pub fn constants(&self) -> impl Iterator<Item = String> {
        self.fields.iter().map(|(before, _)| before.clone())
    }
}
