//! A date, a time of day or both, with only the parts that were written.

mod read;

pub use read::{Order, Written, read_compact, read_moment};

use crate::calendar::{MONTHS, WEEKDAYS};
use jiff::civil::{Date, Time};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Moment {
    pub year: Option<i16>,
    pub month: Option<i8>,
    pub day: Option<i8>,
    pub time: Option<Time>,
    /// Minutes east of Greenwich.
    pub offset: Option<i16>,
}

macro_rules! fields {
    ($($name:ident $code:literal,)*) => {
        /// One part of a moment, written in one way.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub enum Field { $($name,)* }

        impl Field {
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            /// Its name in a format, as spreadsheets have it where they do.
            pub fn code(self) -> &'static str {
                match self { $(Self::$name => $code,)* }
            }
        }
    };
}

fields! {
    Year "yyyy", ShortYear "yy", Month "M", PaddedMonth "MM", ShortMonthName "MMM", MonthName "MMMM",
    Day "d", PaddedDay "dd", OrdinalDay "dth", ShortWeekday "ddd", Weekday "dddd",
    WeekdayFromMonday "weekday from Monday", WeekdayFromSunday "weekday from Sunday",
    DayOfYear "day of year", PaddedDayOfYear "padded day of year", Quarter "quarter", Half "half-year",
    IsoWeek "ISO week", PaddedIsoWeek "padded ISO week", IsoYear "ISO year", WeekFromSunday "week from Sunday",
    WeekOfMonth "week of month", Hour "H", PaddedHour "HH", ClockHour "h", PaddedClockHour "hh",
    Minute "m", PaddedMinute "mm", Second "s", PaddedSecond "ss", Milliseconds "fff", Meridiem "AM", Offset "zzz",
}

/// The `st` of `21st`.
pub fn ordinal_suffix(number: i128) -> &'static str {
    match (number.abs() % 100, number.abs() % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    }
}

impl Moment {
    pub fn date(self) -> Option<Date> {
        Date::new(self.year?, self.month?, self.day?).ok()
    }

    pub fn on(self, date: Date) -> Self {
        Self { year: Some(date.year()), month: Some(date.month()), day: Some(date.day()), ..self }
    }

    /// `None` if it lacks that part.
    pub fn field(self, field: Field) -> Option<String> {
        use Field::*;
        let month_name = || Some(MONTHS[usize::try_from(self.month? - 1).ok()?]);
        let weekday = || Some(WEEKDAYS[usize::try_from(self.date()?.weekday().to_monday_zero_offset()).ok()?]);
        let number: i16 = match field {
            MonthName => return month_name().map(str::to_owned),
            ShortMonthName => return Some(month_name()?[..3].to_owned()),
            Weekday => return weekday().map(str::to_owned),
            ShortWeekday => return Some(weekday()?[..3].to_owned()),
            OrdinalDay => return self.day.map(|day| format!("{day}{}", ordinal_suffix(day.into()))),
            Meridiem => return Some(if self.time?.hour() < 12 { "AM" } else { "PM" }.to_owned()),
            Offset => {
                let (sign, minutes) = (if self.offset? < 0 { '-' } else { '+' }, self.offset?.abs());
                return Some(format!("{sign}{:02}:{:02}", minutes / 60, minutes % 60));
            }
            Year => self.year?,
            ShortYear => self.year? % 100,
            Month | PaddedMonth => self.month?.into(),
            Day | PaddedDay => self.day?.into(),
            WeekdayFromMonday => self.date()?.weekday().to_monday_one_offset().into(),
            WeekdayFromSunday => self.date()?.weekday().to_sunday_one_offset().into(),
            DayOfYear | PaddedDayOfYear => self.date()?.day_of_year(),
            Quarter => ((self.month? + 2) / 3).into(),
            Half => ((self.month? + 5) / 6).into(),
            IsoWeek | PaddedIsoWeek => self.date()?.iso_week_date().week().into(),
            IsoYear => self.date()?.iso_week_date().year(),
            WeekFromSunday => {
                let before = self.date()?.first_of_year().weekday().to_sunday_zero_offset();
                (self.date()?.day_of_year() + i16::from(before) + 6) / 7
            }
            WeekOfMonth => ((self.day? + 6) / 7).into(),
            Hour | PaddedHour => self.time?.hour().into(),
            ClockHour | PaddedClockHour => ((self.time?.hour() + 11) % 12 + 1).into(),
            Minute | PaddedMinute => self.time?.minute().into(),
            Second | PaddedSecond => self.time?.second().into(),
            Milliseconds => self.time?.millisecond(),
        };
        let width = match field {
            ShortYear | PaddedMonth | PaddedDay | PaddedIsoWeek | PaddedHour | PaddedClockHour | PaddedMinute
            | PaddedSecond => 2,
            PaddedDayOfYear | Milliseconds => 3,
            _ => 1,
        };
        Some(format!("{number:0width$}"))
    }

    /// `format` has the fields' codes in braces: `{yyyy}-{MM}-{dd}`.
    pub fn write(self, format: &str) -> Option<String> {
        let part = |(at, part): (usize, &str)| match at % 2 {
            0 => Some(part.to_owned()),
            _ => self.field(*Field::ALL.iter().find(|field| field.code() == part)?),
        };
        format.split(['{', '}']).enumerate().map(part).collect()
    }
}
