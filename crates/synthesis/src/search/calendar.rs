//! The search for a date or a time of day: one of the request's, moved.

use super::features::NUMERIC;
use super::goal::Target;
use super::shortlist::{Candidate, Shortlist};
use super::{Problem, numbers};
use crate::output::Column;
use crate::template::SlotKind;
use crate::{Expr, Op};
use habitus_method::Value;
use habitus_text::calendar::{MINUTES_A_DAY, read_date, read_time};
use habitus_text::tokenize;
use jiff::civil::Date;

fn slots(problem: &Problem, kind: SlotKind) -> Vec<usize> {
    (0..problem.kinds.len()).filter(|slot| problem.kinds[*slot] == kind).collect()
}

fn whole(units: Vec<Option<i128>>) -> Target {
    Target { units, decimals: 0 }
}

pub fn dates(problem: &Problem, column: &Column, bits_max: f64) -> Vec<Candidate> {
    let written: Vec<_> = column.cells.iter().map(|cell| read_date(&tokenize(&cell.as_ref()?.text))).collect();
    let mut orders: Vec<Vec<Option<Date>>> = vec![
        written.iter().map(|date| (*date)?.day_first).collect(),
        written.iter().map(|date| (*date)?.month_first).collect(),
    ];
    orders.dedup();
    let found = orders.iter().flat_map(|answers| {
        let mut list = Shortlist::exact(problem.rows, bits_max, |row, value| Some(value.date()? == answers[row]?));
        slots(problem, SlotKind::Date).into_iter().for_each(|slot| usual_moves(problem, &Expr::Arg(slot), &mut list));
        for slot in slots(problem, SlotKind::Date) {
            let days = |(row, answer): (&Vec<Value>, &Option<Date>)| {
                Op::DaysBetween.apply(&[row[slot].clone(), Value::Date((*answer)?)])?.int()
            };
            if !list.has_flawless(f64::INFINITY) {
                for shift in numbers::search(
                    problem,
                    &whole(problem.rows.iter().zip(answers).map(days).collect()),
                    list.bits_max(),
                ) {
                    list.offer(shift.wrap(4.0, |days| Op::AddDays.of([Expr::Arg(slot), days])));
                }
            }
        }
        list.finish()
    });
    super::shortlist::ranked(found.collect())
}

/// A date, or its month's start or end, moved by days, months or workdays, and then perhaps rolled.
fn usual_moves(problem: &Problem, date: &Expr, list: &mut Shortlist) {
    let roll =
        |date: Expr, from: i32| Op::AddWorkdays.of([Op::AddDays.of([date, Expr::number(from)]), Expr::number(-from)]);
    let rolled = |date: Expr| {
        [
            (Op::EndOfMonth.of([date.clone()]), 4.0),
            (Op::StartOfMonth.of([date.clone()]), 4.0),
            (roll(date.clone(), -1), 5.0),
            (roll(date.clone(), 1), 6.0),
            (date, 0.0),
        ]
    };
    let mut amounts: Vec<(Expr, f64)> =
        (-400..=400).filter(|n| *n != 0).map(|n| (Expr::number(n), 3.0 + libm::log2(f64::from(n).abs()))).collect();
    for number in problem.varying(NUMERIC) {
        let with = |op: Op, n: i32| (op.of([number.clone(), Expr::number(n)]), 5.0);
        amounts.extend([
            with(Op::Multiply, 7),
            with(Op::Multiply, -7),
            with(Op::Multiply, 12),
            with(Op::Subtract, 1),
            with(Op::Add, 1),
        ]);
        amounts.extend([(Op::Negate.of([number.clone()]), 3.0), (number, 2.0)]);
    }
    for (start, start_bits) in rolled(date.clone()) {
        list.offer(Candidate::new(start.clone(), 1.0 + start_bits));
        for (op, (amount, amount_bits)) in [Op::AddDays, Op::AddMonths, Op::AddWorkdays]
            .into_iter()
            .flat_map(|op| amounts.iter().map(move |amount| (op, amount)))
        {
            let is_far =
                op != Op::AddDays && matches!(amount, Expr::Const(n) if n.float().is_some_and(|n| n.abs() > 60.0));
            for (moved, end_bits) in
                (!is_far).then(|| rolled(op.of([start.clone(), amount.clone()]))).into_iter().flatten()
            {
                list.offer(Candidate::new(moved, 3.0 + start_bits + amount_bits + end_bits));
            }
        }
    }
}

pub fn times(problem: &Problem, column: &Column, bits_max: f64) -> Vec<Candidate> {
    let answers: Vec<Option<i128>> =
        column.cells.iter().map(|cell| Some(read_time(&tokenize(&cell.as_ref()?.text))?.minutes)).collect();
    let target = whole(answers.clone());
    let mut list = Shortlist::new(problem.rows, bits_max, target.judge());
    for (slot, (op, sign)) in
        slots(problem, SlotKind::Time).into_iter().flat_map(|slot| [(slot, (Op::Add, 1)), (slot, (Op::Subtract, -1))])
    {
        let shift = |(row, answer): (&Vec<Value>, &Option<i128>)| {
            Some((((*answer)? - row[slot].int()?) * sign).rem_euclid(MINUTES_A_DAY))
        };
        if !list.has_flawless(f64::INFINITY) {
            for minutes in numbers::search(
                problem,
                &whole(problem.rows.iter().zip(&answers).map(shift).collect()),
                list.bits_max(),
            ) {
                let on_the_clock = |minutes: Expr| {
                    Op::Remainder.of([op.of([Expr::Arg(slot), minutes]), Expr::number(MINUTES_A_DAY as f64)])
                };
                list.offer(minutes.clone().wrap(3.0, on_the_clock));
                list.offer(minutes.wrap(10.5, |minutes| on_the_clock(Op::RoundHalfUp.of([minutes]))));
            }
        }
    }
    numbers::search(problem, &target, list.bits_max()).into_iter().for_each(|candidate| list.offer(candidate));
    list.finish()
}
