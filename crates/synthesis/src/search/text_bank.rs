//! Texts and lists that can be made from the slots, enumerated shortest first.

use super::Problem;
use super::features::{NUMERIC, filters};
use crate::template::SlotKind;
use crate::{Expr, Op};
use habitus_method::Value;
use habitus_method::stats::tally;
use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

pub const ROWS_MAX: usize = 10;
const PROBES: usize = 2;
/// The budget, in bytes of text made.
const WORK_MAX: usize = 12_000_000;
const BITS_MAX: usize = 26;
const MARKS_MAX: usize = 5;
/// Stands for the operand in a step, whose other arguments are the request's slots.
const OPERAND: usize = usize::MAX;

pub struct TextEntry {
    pub expr: Expr,
    pub bits: usize,
    /// The examples' rows, then the probes'.
    pub values: Vec<Option<Value>>,
}

/// The commonest runs of punctuation and spacing, and their single characters.
fn marks<'a>(texts: impl Iterator<Item = &'a str>) -> Vec<String> {
    let runs =
        texts.flat_map(|text| text.split(char::is_alphanumeric)).filter(|run| (1..=3).contains(&run.chars().count()));
    let mut counted: Vec<(String, usize)> =
        tally(runs.flat_map(|run| run.chars().map(String::from).chain([run.to_owned()]))).into_iter().collect();
    counted.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    counted.into_iter().take(MARKS_MAX).map(|(mark, _)| mark).collect()
}

/// The steps that apply to a text, and those that apply to a list.
fn steps(problem: &Problem, outputs: &[&str]) -> [Vec<(Expr, usize)>; 2] {
    let operand = || Expr::Arg(OPERAND);
    let (one, with) = (|op: Op| op.of([operand()]), |op: Op, other: Expr| op.of([operand(), other]));
    let separators = marks(problem.rows.iter().flatten().filter_map(Value::text));
    let joiners: Vec<String> = marks(outputs.iter().copied()).into_iter().chain([String::new()]).collect();
    let numbers = problem.varying(NUMERIC);

    let plain = [
        (Op::Lower, 3),
        (Op::Upper, 3),
        (Op::Words, 3),
        (Op::Title, 4),
        (Op::Capitalize, 4),
        (Op::Strip, 4),
        (Op::Reverse, 5),
        (Op::KeepDigits, 4),
        (Op::KeepWords, 5),
        (Op::Characters, 6),
    ];
    let mut on_text = plain.map(|(op, bits)| (one(op), bits)).to_vec();
    on_text.extend([(with(Op::Item, Expr::number(0)), 4), (with(Op::StripLeft, Expr::text("0")), 6)]);
    for count in 1..=12 {
        let bits = if count <= 4 { 6 } else { 8 };
        on_text.extend(
            [count, -count]
                .into_iter()
                .flat_map(|at| [Op::Take, Op::Drop].map(|op| (with(op, Expr::number(at)), bits))),
        );
        on_text.push((with(Op::PadZeros, Expr::number(count)), 8));
    }
    for separator in &separators {
        on_text.push((with(Op::Split, Expr::text(separator)), if separator.len() > 1 { 3 } else { 4 }));
        on_text.extend(
            joiners.iter().map(|joiner| (Op::Replace.of([operand(), Expr::text(separator), Expr::text(joiner)]), 7)),
        );
    }
    for (mask, shown) in ["*", "X", "x", "#", "•"]
        .into_iter()
        .filter(|mask| outputs[0].contains(mask))
        .flat_map(|mask| (0..=4).map(move |shown| (mask, shown)))
    {
        on_text.push((Op::Repeat.of([Expr::text(mask), Op::Subtract.of([one(Op::Length), Expr::number(shown)])]), 8));
    }

    let plain = [
        (Op::SortByValue, 3),
        (Op::Sort, 4),
        (Op::SortIgnoringCase, 5),
        (Op::SortByLength, 5),
        (Op::Reverse, 4),
        (Op::Unique, 5),
        (Op::EachInitial, 4),
        (Op::EachCapitalized, 5),
        (Op::EachDigits, 1),
    ];
    let mut on_list = plain.map(|(op, bits)| (one(op), bits)).to_vec();
    on_list.extend(
        [(0, 3), (-1, 3), (1, 4), (-2, 5), (2, 5), (3, 6)].map(|(at, bits)| (with(Op::Item, Expr::number(at)), bits)),
    );
    on_list.extend(
        [(Op::Take, -1), (Op::Drop, 1), (Op::Take, 2), (Op::Take, 3)].map(|(op, at)| (with(op, Expr::number(at)), 6)),
    );
    on_list.extend(joiners.iter().map(|joiner| (with(Op::Join, Expr::text(joiner)), 3)));
    on_list.extend(filters(&operand(), &numbers).into_iter().map(|filter| (filter, 6)));
    for number in &numbers {
        let by_slot = [Op::Take, Op::Drop, Op::PadZeros, Op::Repeat].map(|op| with(op, number.clone()));
        let counted = [
            with(Op::Drop, Op::Negate.of([number.clone()])),
            with(Op::Item, Op::Subtract.of([number.clone(), Expr::number(1)])),
        ];
        by_slot
            .into_iter()
            .chain(counted)
            .for_each(|step| [&mut on_text, &mut on_list].into_iter().for_each(|steps| steps.push((step.clone(), 5))));
    }
    let texts = problem.varying(&[SlotKind::Text]);
    for (old, new) in texts
        .iter()
        .flat_map(|old| texts.iter().map(move |new| (old, new)))
        .filter(|(old, new)| old != new && texts.len() == 3)
    {
        on_text.push((Op::Replace.of([operand(), old.clone(), new.clone()]), 7));
    }
    [on_text, on_list]
}

fn leaves(problem: &Problem) -> Vec<(Expr, usize)> {
    let mut leaves: Vec<(Expr, usize)> =
        problem.varying(&[SlotKind::Text, SlotKind::Numbers]).into_iter().map(|slot| (slot, 1)).collect();
    let numbers = problem.varying(NUMERIC);
    for number in &numbers {
        leaves.push((Op::Digits.of([number.clone()]), 3));
        leaves.extend([Op::Roman, Op::PrimeFactors, Op::Divisors].map(|op| (op.of([number.clone()]), 7)));
        let bases = [2, 8, 16].map(Expr::number).into_iter().chain(numbers.iter().cloned());
        leaves.extend(bases.map(|base| (Op::InBase.of([number.clone(), base]), 7)));
    }
    for date in problem.varying(&[SlotKind::Date]) {
        leaves.extend([Op::WeekdayName, Op::MonthName].map(|op| (op.of([date.clone()]), 4)));
        leaves.extend([Op::Year, Op::Month, Op::Day].map(|op| (Op::Digits.of([op.of([date.clone()])]), 5)));
        leaves
            .extend(numbers.iter().map(|days| (Op::WeekdayName.of([Op::AddDays.of([date.clone(), days.clone()])]), 8)));
    }
    leaves
}

/// Lengthens every other word or number, which parts rules that only agree at one length.
fn stretched(value: &Value, probe: usize) -> Value {
    let Value::Text(text) = value else { return value.clone() };
    let stretch = |(at, run): (usize, &str)| match run.chars().next() {
        Some(first) if at % 2 == probe % 2 && first.is_alphanumeric() => {
            format!("{first}{}", first.to_lowercase()) + &run[first.len_utf8()..]
        }
        _ => run.to_owned(),
    };
    Value::Text(text.split_inclusive(' ').enumerate().map(stretch).collect())
}

/// Hashes a value, and returns roughly its size in bytes.
fn digest(value: &Value, hasher: &mut DefaultHasher) -> usize {
    std::mem::discriminant(value).hash(hasher);
    match value {
        Value::Text(text) => {
            text.hash(hasher);
            text.len() + 16
        }
        Value::List(items) => {
            items.len().hash(hasher);
            items.iter().map(|item| digest(item, hasher)).sum()
        }
        other => {
            other.float().map(f64::to_bits).hash(hasher);
            16
        }
    }
}

/// Calls `visit` with each new expression. It returns the most bits that are still of use.
pub fn enumerate(problem: &Problem, outputs: &[&str], mut visit: impl FnMut(&TextEntry) -> f64) {
    let rows = problem.rows.len().min(ROWS_MAX);
    let probes =
        (0..PROBES).map(|probe| problem.rows[probe % rows].iter().map(|value| stretched(value, probe)).collect());
    let mut all: Vec<Vec<Value>> = problem.rows[..rows].iter().cloned().chain(probes).collect();
    let slots = problem.kinds.len();
    all.iter_mut().for_each(|row| row.push(Value::Bool(false)));
    let numbered = |(step, bits): (Expr, usize)| (step.fill(|arg| Expr::Arg(arg.min(slots))), bits);
    let steps = steps(problem, outputs).map(|steps| steps.into_iter().map(numbered).collect::<Vec<_>>());

    let (mut entries, mut seen, mut work, mut bits_max) = (Vec::<TextEntry>::new(), HashSet::new(), 0, f64::INFINITY);
    let leaves = leaves(problem);
    for bits in 1..=BITS_MAX {
        let fresh = leaves.iter().filter(|(_, own)| *own == bits).map(|(leaf, _)| (None, leaf));
        let of_entry = |(index, entry): (usize, &TextEntry)| {
            let (own, steps) =
                (entry.bits, &steps[usize::from(entry.values.iter().flatten().any(|value| value.list().is_some()))]);
            steps.iter().filter(move |(_, step_bits)| own + step_bits == bits).map(move |(step, _)| (Some(index), step))
        };
        let todo: Vec<(Option<usize>, &Expr)> = fresh.chain(entries.iter().enumerate().flat_map(of_entry)).collect();
        for (operand, step) in todo {
            if work > WORK_MAX || bits as f64 > bits_max {
                return;
            }
            let evaluate = |(row, args): (usize, &mut Vec<Value>)| {
                if let Some(operand) = operand {
                    args[slots] = entries[operand].values[row].clone()?;
                }
                step.eval(args)
            };
            let values: Vec<Option<Value>> = all.iter_mut().enumerate().map(evaluate).collect();
            let mut hasher = DefaultHasher::new();
            work +=
                values.iter().map(|value| value.as_ref().map_or(16, |value| digest(value, &mut hasher))).sum::<usize>();
            let is_useful = values[..rows].iter().flatten().count() * 5 >= rows * 4
                && values.iter().any(|value| *value != values[0]);
            if is_useful && seen.insert(hasher.finish()) {
                let expr = step.fill(|arg| {
                    operand.filter(|_| arg == slots).map_or(Expr::Arg(arg), |operand| entries[operand].expr.clone())
                });
                entries.push(TextEntry { expr, bits, values });
                bits_max = visit(&entries[entries.len() - 1]);
            }
        }
    }
}
