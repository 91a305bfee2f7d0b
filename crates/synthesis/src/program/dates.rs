//! Calendar operations, as a spreadsheet has them. A workday is Monday to Friday.

use super::Op;
use habitus_method::Value;
use habitus_text::calendar::{MONTHS, WEEKDAYS};
use jiff::Span;
use jiff::civil::Date;

/// Workdays are counted one by one, so their span is bounded.
const WORKDAY_SPAN_MAX: i64 = 4000;

pub fn apply(op: Op, operands: &[Value]) -> Option<Value> {
    if op == Op::IsLeapYear {
        let year = operands.first()?.int()?;
        return Some(Value::Bool(year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)));
    }
    let date = operands.first()?.date()?;
    let other = || operands.get(1)?.date();
    let count = || i64::try_from(operands.get(1)?.int()?).ok();
    let moved = |date: Option<Date>| date.filter(|date| date.year() >= 1).map(Value::Date);
    match op {
        Op::Year => Some(Value::whole(date.year())),
        Op::Month => Some(Value::whole(date.month())),
        Op::Day => Some(Value::whole(date.day())),
        Op::Weekday => Some(Value::whole(weekday(date))),
        Op::WeekdayName => Some(WEEKDAYS[weekday(date) as usize].into()),
        Op::MonthName => Some(MONTHS[date.month() as usize - 1].into()),
        Op::DayOfYear => Some(Value::whole(date.day_of_year())),
        Op::IsoWeek => Some(Value::whole(date.iso_week_date().week())),
        Op::AddDays => moved(add_days(date, count()?)),
        Op::AddMonths => moved(date.checked_add(Span::new().try_months(count()?).ok()?).ok()),
        Op::AddWorkdays => moved(add_workdays(date, count()?)),
        Op::StartOfMonth => moved(Some(date.first_of_month())),
        Op::EndOfMonth => moved(Some(date.last_of_month())),
        Op::DaysBetween => Some(Value::whole(days_between(date, other()?))),
        Op::MonthsBetween => {
            let end = other()?;
            let months = i32::from(end.year() - date.year()) * 12 + i32::from(end.month() - date.month());
            Some(Value::whole(months - i32::from(end.day() < date.day())))
        }
        Op::WorkdaysBetween => {
            let days = Some(days_between(date, other()?)).filter(|days| (0..WORKDAY_SPAN_MAX).contains(days))?;
            let is_workday = |ahead: &i64| (i64::from(weekday(date)) + ahead) % 7 < 5;
            Some(Value::whole((0..days).filter(is_workday).count() as i64))
        }
        _ => None,
    }
}

fn weekday(date: Date) -> i8 {
    date.weekday().to_monday_zero_offset()
}

fn days_between(start: Date, end: Date) -> i64 {
    end.duration_since(start).as_hours() / 24
}

fn add_days(date: Date, days: i64) -> Option<Date> {
    date.checked_add(Span::new().try_days(days).ok()?).ok()
}

fn add_workdays(mut date: Date, count: i64) -> Option<Date> {
    let mut left = count.checked_abs().filter(|left| *left < WORKDAY_SPAN_MAX)?;
    while left > 0 {
        date = add_days(date, count.signum())?;
        left -= i64::from(weekday(date) < 5);
    }
    Some(date)
}
