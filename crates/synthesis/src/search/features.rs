//! The numbers that a request offers: its numeric slots, and measures of its lists, dates and text.

use super::Problem;
use crate::template::SlotKind;
use crate::{Expr, Op};
use habitus_text::calendar::MINUTES_A_DAY;

const MAIN_MAX: usize = 7;

pub struct Feature {
    pub expr: Expr,
    pub bits: u8,
    pub values: Vec<f64>,
    /// Main features are the variables of polynomials and the keys of thresholds.
    pub is_main: bool,
}

pub const NUMERIC: &[SlotKind] = &[SlotKind::Number, SlotKind::Ordinal, SlotKind::Term, SlotKind::Expression];

fn ordered_pairs(items: &[Expr]) -> impl Iterator<Item = [Expr; 2]> {
    items.iter().flat_map(|a| items.iter().filter(move |b| a != *b).map(move |b| [a.clone(), b.clone()]))
}

pub fn features(problem: &Problem) -> Vec<Feature> {
    let mut found: Vec<Feature> = Vec::new();
    let numbers = problem.varying(NUMERIC);
    let base = if numbers.len() > 2 { 3 } else { 2 };
    let mut add = |expr: Expr, bits: u8, is_main: bool| {
        let values = problem.floats(&expr).filter(|values| values.iter().any(|value| *value != values[0]));
        let is_main = is_main && found.iter().filter(|feature| feature.is_main).count() < MAIN_MAX;
        found.extend(values.map(|values| Feature { expr, bits: base + bits, values, is_main }));
    };
    numbers.iter().for_each(|number| add(number.clone(), 0, true));
    of_times(problem, &mut add);
    of_dates(problem, &mut add);
    of_lists(problem, &numbers, &mut add);
    of_texts(problem, numbers.is_empty(), &mut add);
    found
}

type Add<'a> = &'a mut dyn FnMut(Expr, u8, bool);

fn of_times(problem: &Problem, add: Add) {
    let times = problem.varying(&[SlotKind::Time]);
    times.iter().for_each(|time| add(time.clone(), 1, times.len() == 1));
    for (at, start) in times.iter().enumerate() {
        for end in &times[at + 1..] {
            for (order, span) in [[end, start], [start, end]].into_iter().enumerate() {
                let minutes = Op::Subtract.of(span.map(Expr::clone));
                let is_same_day = problem.floats(&minutes).is_some_and(|all| all.iter().all(|minutes| *minutes >= 0.0));
                // Only examples that pass midnight show that a span may.
                let minutes =
                    if is_same_day { minutes } else { Op::Remainder.of([minutes, Expr::number(MINUTES_A_DAY as f64)]) };
                add(Op::Divide.of([minutes.clone(), Expr::number(60)]), 1, is_same_day || order == 0);
                add(minutes, 0, false);
            }
        }
    }
}

fn of_dates(problem: &Problem, add: Add) {
    let dates = problem.varying(&[SlotKind::Date]);
    let all_dates: Vec<Expr> =
        (0..problem.kinds.len()).filter(|slot| problem.kinds[*slot] == SlotKind::Date).map(Expr::Arg).collect();
    let next_day = |date: &Expr| Op::AddDays.of([date.clone(), Expr::number(1)]);
    for (order, [start, end]) in ordered_pairs(&all_dates).enumerate() {
        let days = Op::DaysBetween.of([start.clone(), end.clone()]);
        let forwards = problem.floats(&days).map_or(0, |all| all.iter().filter(|days| **days >= 0.0).count());
        add(days, 0, forwards * 2 + usize::from(order == 0) > problem.rows.len());
        let months = Op::MonthsBetween.of([start.clone(), end.clone()]);
        add(Op::Quotient.of([months.clone(), Expr::number(12)]), 2, false);
        add(months, 2, false);
        add(Op::WorkdaysBetween.of([start.clone(), next_day(&end)]), 3, false);
        add(Op::WorkdaysBetween.of([next_day(&start), next_day(&end)]), 3, false);
        add(Op::WorkdaysBetween.of([start, end]), 3, false);
    }
    for date in &dates {
        for op in [Op::Year, Op::Month, Op::Day, Op::Weekday, Op::DayOfYear, Op::IsoWeek] {
            add(op.of([date.clone()]), 3, all_dates.len() == 1 && matches!(op, Op::Year | Op::Month | Op::Weekday));
        }
        add(Op::Day.of([Op::EndOfMonth.of([date.clone()])]), 4, false);
    }
}

/// The ways to pick numbers from a list: by parity, by sign, or against another slot.
pub fn filters(list: &Expr, numbers: &[Expr]) -> Vec<Expr> {
    let by_parity = [0, 1].map(|left| Op::KeepRemainder.of([list.clone(), Expr::number(2), Expr::number(left)]));
    let bounds = numbers.iter().cloned().chain([Expr::number(0)]);
    let ops = [Op::KeepAbove, Op::KeepAtLeast, Op::KeepBelow, Op::KeepAtMost];
    by_parity.into_iter().chain(bounds.flat_map(|bound| ops.map(|op| op.of([list.clone(), bound.clone()])))).collect()
}

fn of_lists(problem: &Problem, numbers: &[Expr], add: Add) {
    for list in problem.varying(&[SlotKind::Numbers]) {
        for op in [Op::Sum, Op::Length, Op::Smallest, Op::Largest, Op::Median, Op::Product] {
            add(op.of([list.clone()]), 1, !matches!(op, Op::Median | Op::Product));
        }
        for position in [0, -1] {
            add(Op::Item.of([list.clone(), Expr::number(position)]), 5, false);
        }
        for position in [1, -2] {
            add(Op::Item.of([Op::Sort.of([list.clone()]), Expr::number(position)]), 6, false);
        }
        add(Op::Length.of([Op::Unique.of([list.clone()])]), 6, false);
        for kept in filters(&list, numbers) {
            add(Op::Length.of([kept.clone()]), 7, false);
            add(Op::Sum.of([kept]), 7, false);
        }
    }
}

fn of_texts(problem: &Problem, are_main: bool, add: Add) {
    let texts = problem.varying(&[SlotKind::Text]);
    // A word that repeats is a category, and its length means nothing.
    let is_free =
        |text: &&Expr| matches!(text, Expr::Arg(slot) if problem.distinct(*slot) * 4 > problem.rows.len() * 3);
    for text in texts.iter().filter(is_free) {
        let length = |of: Expr| Op::Length.of([of]);
        add(length(text.clone()), 3, are_main);
        add(length(Op::Words.of([text.clone()])), 3, are_main);
        add(length(Op::Replace.of([text.clone(), Expr::text(" "), Expr::text("")])), 5, false);
        add(length(Op::Split.of([text.clone(), Expr::text(",")])), 5, false);
        add(Op::CountAny.of([text.clone(), Expr::text("aeiouAEIOU")]), 5, false);
        add(Op::FromBase.of([text.clone(), Expr::number(16)]), 5, false);
    }
    ordered_pairs(&texts).take(6).for_each(|pair| add(Op::Count.of(pair), 6, false));
}

/// Numbers that stand in every request, such as the 8.25 of "with 8.25% tax".
pub fn stated_numbers(problem: &Problem) -> Vec<f64> {
    let constant = (0..problem.kinds.len()).filter(|slot| problem.distinct(*slot) == 1);
    constant.filter_map(|slot| problem.rows[0][slot].float()).filter(|number| *number != 0.0).collect()
}
