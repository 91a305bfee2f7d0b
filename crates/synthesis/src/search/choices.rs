//! The search for an answer from a few words: a test for two of them, or thresholds for any number.
//!
//! Such answers prove little, so the usual tests are priced low and all others high.

use super::bank::Bank;
use super::branches::{Seed, split, tiered};
use super::shortlist::{Candidate, Shortlist, ranked};
use super::{Problem, features};
use crate::output::Column;
use crate::template::SlotKind;
use crate::{Expr, Op};
use habitus_method::evidence::log2_factorial;
use habitus_method::stats::tally;

const TRIES_MAX: usize = 4_000;
const KEYS_MAX: usize = 400;
const COMPARED_MAX: usize = 40;
/// What the cheapest slot costs in the bank.
const SLOT_BITS: f64 = 2.0;

struct Key {
    expr: Expr,
    bits: f64,
    values: Vec<f64>,
}

pub fn search(problem: &Problem, column: &Column, bits_max: f64) -> Vec<Candidate> {
    let classes: Vec<&str> = tally(column.cells.iter().flatten().map(|cell| cell.text.as_str())).into_keys().collect();
    let is_in = |row: usize, class: &str| column.cells[row].as_ref().is_some_and(|cell| cell.text == class);
    let mut bank = Bank::new(problem, &features::features(problem), TRIES_MAX);
    while f64::from(bank.bits) < bits_max && bank.grow() {}
    let key = |entry: usize| {
        let expr = bank.expr(entry);
        Some(Key { values: problem.floats(&expr)?, bits: f64::from(bank.entries[entry].bits) - SLOT_BITS, expr })
    };
    let keys: Vec<Key> =
        (0..bank.entries.len()).filter(|entry| !bank.is_rescaled(*entry)).take(KEYS_MAX).filter_map(key).collect();

    let mut by_words = Shortlist::exact(problem.rows, bits_max, |row, value| Some(is_in(row, value.text()?)));
    let seeds: Vec<Seed> = classes
        .iter()
        .map(|class| {
            let agrees: Vec<bool> = (0..problem.rows.len()).map(|row| is_in(row, class)).collect();
            // A word that occurs once is a tier of its own, where a stray use of a common word is a slip.
            Seed { bits: 0.0, rows_min: agrees.iter().filter(|agrees| **agrees).count().min(2), agrees }
        })
        .collect();
    for key in &keys {
        let Some(runs) = split(&key.values, &seeds).filter(|runs| runs.len() <= classes.len() + 1) else { continue };
        let pieces: Vec<Vec<Candidate>> =
            runs.iter().map(|(class, _)| vec![Candidate::new(Expr::text(classes[*class]), 0.0)]).collect();
        // Given how often each word occurs, their order settles the cuts, unless a word recurs.
        let recurring = runs.len().saturating_sub(tally(runs.iter().map(|(class, _)| class)).len());
        let bits = key.bits + 1.0 + log2_factorial(runs.len()) + 5.0 * recurring as f64;
        let runs: Vec<Vec<usize>> = runs.into_iter().map(|(_, rows)| rows).collect();
        by_words.offer(tiered(&key.expr, &key.values, &runs, &pieces).wrap(bits, |expr| expr));
    }
    let mut found = by_words.finish();
    if let [first, second] = classes[..] {
        for yes in [first, second] {
            let mut list =
                Shortlist::exact(problem.rows, bits_max, |row, value| Some(value.truth()? == is_in(row, yes)));
            tests(problem, &keys, &mut |test, bits| list.offer(Candidate::new(test, bits)));
            let no = if yes == first { second } else { first };
            found.extend(
                list.finish()
                    .into_iter()
                    .map(|test| test.wrap(0.0, |test| Expr::choose(test, Expr::text(yes), Expr::text(no)))),
            );
        }
    }
    as_tests(ranked(found))
}

/// Where the best rule picks one of two words by a test, makes every rule a test for that word.
/// Wordings that answer "yes" and "prime" can then share one method.
fn as_tests(found: Vec<Candidate>) -> Vec<Candidate> {
    let word_if_true = |expr: &Expr| match expr {
        Expr::If(parts) if matches!(parts[2], Expr::Const(_)) => Some(parts[1].clone()),
        _ => None,
    };
    let Some(yes) = found.first().and_then(|best| word_if_true(&best.expr)) else { return found };
    let as_test = |expr: Expr| match (word_if_true(&expr), expr) {
        (Some(word), Expr::If(parts)) if word == yes => parts[0].clone(),
        (Some(_), Expr::If(parts)) => Op::Not.of([parts[0].clone()]),
        (_, expr) => Op::Equal.of([expr, yes.clone()]),
    };
    found.into_iter().map(|candidate| candidate.wrap(0.0, as_test)).collect()
}

fn tests(problem: &Problem, keys: &[Key], offer: &mut dyn FnMut(Expr, f64)) {
    let is_zero = |expr: Expr| Op::Equal.of([expr, Expr::number(0)]);
    let divides = |expr: &Expr, by: Expr| is_zero(Op::Remainder.of([expr.clone(), by]));
    let is_palindrome = |text: Expr| Op::Equal.of([text.clone(), Op::Reverse.of([text])]);
    for slot in problem.varying(&[SlotKind::Expression]) {
        offer(slot, 0.0);
    }
    for text in problem.varying(&[SlotKind::Text]) {
        offer(is_palindrome(Op::Lower.of([text])), 3.0);
    }
    for Key { expr, bits, .. } in keys {
        offer(divides(expr, Expr::number(2)), bits + 2.0);
        offer(is_zero(expr.clone()), bits + 1.0);
        offer(Op::Equal.of([expr.clone(), Expr::number(1)]), bits + 2.0);
    }
    for Key { expr, bits, .. } in keys.iter().take(COMPARED_MAX) {
        let root = Op::RoundDown.of([Op::Sqrt.of([expr.clone()])]);
        offer(Op::IsPrime.of([expr.clone()]), bits + 1.5);
        offer(Op::IsLeapYear.of([expr.clone()]), bits + 4.0);
        offer(Op::Equal.of([Op::Power.of([root, Expr::number(2)]), expr.clone()]), bits + 4.0);
        offer(is_palindrome(Op::Digits.of([expr.clone()])), bits + 5.0);
        (3..=13).for_each(|by| offer(divides(expr, Expr::number(by)), bits + 5.5));
        for other in keys.iter().take(COMPARED_MAX * 4).filter(|other| other.expr != *expr) {
            let bits = bits + other.bits + 3.0;
            offer(divides(expr, other.expr.clone()), bits + 1.0);
            [Op::Less, Op::AtMost, Op::Equal]
                .into_iter()
                .for_each(|op| offer(op.of([expr.clone(), other.expr.clone()]), bits));
        }
    }
}
