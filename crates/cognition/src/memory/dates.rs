//! Puts dates in the place of "yesterday" and its like, counted from the day on which they were said.

use habitus_text::calendar::{MONTHS, WEEKDAYS};
use habitus_text::{Token, tokenize};
use jiff::Span;
use jiff::civil::Date;

#[derive(Clone, Copy, PartialEq)]
enum Grain {
    Day,
    Week,
    Month,
    Year,
}

fn grain(unit: &str) -> Option<Grain> {
    let units = [("day", Grain::Day), ("week", Grain::Week), ("month", Grain::Month), ("year", Grain::Year)];
    units.into_iter().find(|(name, _)| *name == unit.trim_end_matches('s')).map(|(_, grain)| grain)
}

fn shifted(day: Date, count: i64, grain: Grain) -> Option<Date> {
    let span = match grain {
        Grain::Day => Span::new().try_days(count),
        Grain::Week => Span::new().try_weeks(count),
        Grain::Month => Span::new().try_months(count),
        Grain::Year => Span::new().try_years(count),
    };
    day.checked_add(span.ok()?).ok()
}

fn count(token: &Token) -> Option<i64> {
    let article = ["a", "an"].contains(&token.key.as_str()).then_some(1);
    article
        .or_else(|| Some(token.numeral()?.value.float()).filter(|count| count.fract() == 0.0).map(|count| count as i64))
}

/// The time that the tokens start with, how exact it is, and how many tokens it takes.
fn relative(tokens: &[Token], today: Date, looks_ahead: bool) -> Option<(Date, Grain, usize)> {
    let keys: Vec<&str> = tokens.iter().take(4).map(|token| token.key.as_str()).collect();
    let days = |count: i64, length: usize| Some((shifted(today, count, Grain::Day)?, Grain::Day, length));
    let counted = |count: i64, unit: &str, length: usize| {
        let grain = grain(unit)?;
        Some((shifted(today, count, grain)?, if grain == Grain::Week { Grain::Day } else { grain }, length))
    };
    match keys[..] {
        ["the", "day", "before", "yesterday"] => days(-2, 4),
        ["the", "day", "after", "tomorrow"] => days(2, 4),
        ["today" | "tonight", ..] => days(0, 1),
        ["yesterday", ..] => days(-1, 1),
        ["tomorrow", ..] => days(1, 1),
        ["last", "night", ..] => days(-1, 2),
        ["this", "morning" | "afternoon" | "evening", ..] => days(0, 2),
        ["a", "fortnight", "ago", ..] => days(-14, 3),
        [_, unit, way @ ("ago" | "from"), from @ ("today" | "yesterday" | "tomorrow")] => {
            let start = shifted(today, i64::from(from == "tomorrow") - i64::from(from == "yesterday"), Grain::Day)?;
            let count = count(&tokens[0])? * if way == "ago" { -1 } else { 1 };
            Some((shifted(start, count, grain(unit)?)?, Grain::Day, 4))
        }
        [_, unit, "ago", ..] => counted(-count(&tokens[0])?, unit, 3),
        [_, unit, "from", "now"] => counted(count(&tokens[0])?, unit, 4),
        // Without a word of the future, "in ten days" is how long something takes.
        ["in", _, unit, ..] if looks_ahead => counted(count(&tokens[1])?, unit, 3),
        [which @ ("last" | "this" | "next"), unit, ..] => {
            let step = i64::from(which == "next") - i64::from(which == "last");
            match WEEKDAYS.iter().position(|name| name.eq_ignore_ascii_case(unit)) {
                Some(weekday) => {
                    let ahead = (weekday as i64 - i64::from(today.weekday().to_monday_zero_offset())).rem_euclid(7);
                    days(
                        if step < 0 {
                            ahead - 7
                        } else if ahead == 0 {
                            7 * step
                        } else {
                            ahead
                        },
                        2,
                    )
                }
                None => grain(unit)
                    .filter(|grain| *grain != Grain::Day && !unit.ends_with('s'))
                    .and_then(|grain| Some((shifted(today, step, grain)?, grain, 2))),
            }
        }
        _ => None,
    }
}

habitus_text::word_lists! {
    looks_ahead,
    takes_a_time,
    is_habitual,
}

pub fn resolved(text: &str, today: Date) -> String {
    let tokens = tokenize(text);
    let has_any = |is_it: fn(&str) -> bool| tokens.iter().any(|token| is_it(&token.key));
    let looks_ahead = has_any(looks_ahead) && !has_any(is_habitual);
    let (mut out, mut copied, mut at) = (String::new(), 0, 0);
    while at < tokens.len() {
        let before = at.checked_sub(1).map_or("", |before| &tokens[before].key);
        let is_in_a_name =
            at > 0 && !".!?:".contains(before) && text[tokens[at].start..].starts_with(char::is_uppercase);
        let ends_a_range = at > 1
            && ["-", "–", "to", "or"].contains(&before)
            && [at - 2, at].iter().all(|at| tokens[*at].numeral().is_some());
        // "The last week of May" and "today's paper" are no times of their own.
        let is_a_time = |(.., length): &(Date, Grain, usize)| {
            !is_in_a_name
                && !ends_a_range
                && !["the", "my", "our"].contains(&before)
                && tokens.get(at + length).is_none_or(|next| next.key != "'")
        };
        let Some((day, grain, length)) = relative(&tokens[at..], today, looks_ahead).filter(is_a_time) else {
            at += 1;
            continue;
        };
        let monday = shifted(day, -i64::from(day.weekday().to_monday_zero_offset()), Grain::Day).unwrap_or(day);
        let (preposition, time) = match grain {
            Grain::Day => ("on ", day.to_string()),
            Grain::Week => ("in ", format!("the week of {monday}")),
            Grain::Month => ("in ", format!("{} {}", MONTHS[day.month() as usize - 1], day.year())),
            Grain::Year => ("in ", day.year().to_string()),
        };
        out += &text[copied..tokens[at].start];
        out += &match preposition {
            _ if takes_a_time(before) || tokens.get(at + length).is_some_and(|next| next.key == "is") => String::new(),
            _ if at == 0 => preposition[..1].to_uppercase() + &preposition[1..],
            _ => preposition.to_owned(),
        };
        out += &time;
        at += length;
        copied = tokens[at - 1].end;
    }
    out + &text[copied..]
}

#[cfg(test)]
mod tests {
    #[test]
    fn relative_times_count_from_the_day_they_were_said() {
        let monday = jiff::civil::date(2025, 3, 10);
        let cases = [
            ("I sowed the peas two days ago.", "I sowed the peas on 2025-03-08."),
            ("Yesterday we met Sam", "On 2025-03-09 we met Sam"),
            ("It has rained since last Friday.", "It has rained since 2025-03-07."),
            ("The visit is next Monday.", "The visit is on 2025-03-17."),
            ("The bill is due in 3 weeks.", "The bill is due on 2025-03-31."),
            ("We moved a month ago, and left last year.", "We moved in February 2025, and left in 2024."),
            ("Gran died three years ago today.", "Gran died on 2022-03-10."),
            ("The lease ends a year from today.", "The lease ends on 2026-03-10."),
            ("It came a week ago yesterday.", "It came on 2025-03-02."),
            ("I was ill last week.", "I was ill in the week of 2025-03-03."),
        ];
        for (said, meant) in cases {
            assert_eq!(super::resolved(said, monday), meant);
        }
        for timeless in [
            "Peas sprout in ten days.",
            "We shut in the last week of May.",
            "I read USA Today.",
            "99999999 days ago",
            "Invoices are always due in 30 days.",
            "It began 3-4 days ago.",
            "It began two or three weeks ago.",
        ] {
            assert_eq!(super::resolved(timeless, monday), timeless);
        }
    }
}
