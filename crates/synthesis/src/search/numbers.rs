//! The search for a number: enumeration, fitted constants, roots, tiers and tables, in that order.

use super::Problem;
use super::bank::Bank;
use super::constants::decimal_bits;
use super::features::{self, Feature};
use super::goal::{Goal, Target};
use super::least_squares::Term;
use super::polynomials::monomials;
use super::shortlist::{Candidate, Shortlist, ranked};
use crate::output::scale;
use crate::program::gcd;
use crate::template::SlotKind;
use crate::{Expr, Op};
use habitus_method::Value;
use habitus_method::evidence::{RIVAL_BITS, misses_allowed};
use habitus_method::pause;
use std::collections::BTreeSet;

const CLAMP_BITS: f64 = 5.0;
/// A longer program that fits every example may have bent itself around a slip.
const PLAIN_BITS_MAX: f64 = 40.0;
const TRIES_MAX: usize = 60_000;
/// Few rules compute much from the length of a text.
const TRIES_ON_TEXT_MAX: usize = 2_000;
/// How many of the shortest expressions get a fitted factor and offset, or a partner from the bank.
const FITTED_MAX: usize = 500;
const PAIRED_MAX: usize = 1_000;
const PAIR_CHECKS_MAX: usize = 1_000_000;
/// Building a program and running it takes as long as this many checks of stored values.
const CHECKS_AN_OFFER: usize = 200;

pub struct Hunt<'a> {
    pub problem: &'a Problem<'a>,
    pub features: &'a [Feature],
    pub stated: Vec<f64>,
    /// The rows whose answer has this number.
    pub answered: Vec<usize>,
    pub list: Shortlist<'a>,
}

pub fn search(problem: &Problem, target: &Target, bits_max: f64) -> Vec<Candidate> {
    let mut found = unclamped(problem, target, bits_max);
    for op in [Op::Min, Op::Max] {
        let bits_max = found.first().map_or(bits_max, |best| best.cost() + RIVAL_BITS);
        found.extend(clamped(problem, target, op, bits_max).into_iter().flatten());
        found = ranked(found);
    }
    // The best program's rounding is the answer format's. Its rivals must bring their own.
    for rival in found.iter_mut().skip(1).filter(|rival| rival.is_rounded && target.decimals == 0) {
        *rival = rival.clone().wrap(0.0, |expr| Op::RoundHalfUp.of([expr]));
    }
    found
}

/// Where the highest or the lowest answer repeats, a rule for the other rows with that cap or floor.
fn clamped(problem: &Problem, target: &Target, op: Op, bits_max: f64) -> Option<Vec<Candidate>> {
    let extreme =
        *if op == Op::Min { target.units.iter().flatten().max() } else { target.units.iter().flatten().min() }?;
    let (at_bound, free): (Vec<usize>, Vec<usize>) =
        (0..problem.rows.len()).partition(|row| target.units[*row] == Some(extreme));
    let bound = extreme as f64 / scale(target.decimals);
    let bits = CLAMP_BITS + decimal_bits(bound);
    if at_bound.len() < 2 || free.len() < 6 || bits + 8.0 > bits_max {
        return None;
    }
    let rows: Vec<Vec<Value>> = free.iter().map(|row| problem.rows[*row].clone()).collect();
    let rest = Target { units: free.iter().map(|row| target.units[*row]).collect(), decimals: target.decimals };
    let mut list = Shortlist::new(problem.rows, bits_max, target.judge());
    for inner in unclamped(&Problem { rows: &rows, ..*problem }, &rest, bits_max - bits) {
        // The step to the bound may come anywhere between the last free row and the first bounded one.
        let sign = if op == Op::Min { 1.0 } else { -1.0 };
        let signed = |rows: &[usize]| {
            rows.iter()
                .filter_map(|row| Some(sign * inner.expr.eval(&problem.rows[*row])?.float()?))
                .collect::<Vec<_>>()
        };
        let (last_free, first_bound) =
            (signed(&free).into_iter().reduce(f64::max)?, signed(&at_bound).into_iter().reduce(f64::min)?);
        let stepping = |test: Op, edge: f64| {
            let mut sides = [inner.expr.clone(), Expr::number(sign * edge)];
            sides.rotate_left(usize::from(op == Op::Max));
            Expr::choose(test.of(sides), inner.expr.clone(), Expr::number(bound))
        };
        let steps = [stepping(Op::AtMost, last_free), stepping(Op::Less, first_bound)];
        let mut candidate = inner.clone().wrap(bits, |expr| op.of([expr, Expr::number(bound)]));
        candidate.variants.extend(steps);
        if signed(&at_bound).iter().any(|value| *value > sign * bound + 0.5 / scale(target.decimals)) {
            list.offer(candidate);
        }
    }
    Some(list.finish())
}

fn unclamped(problem: &Problem, target: &Target, bits_max: f64) -> Vec<Candidate> {
    let (features, goals) = (features::features(problem), target.goals());
    let mut hunt = Hunt {
        problem,
        features: &features,
        stated: features::stated_numbers(problem),
        answered: (0..problem.rows.len()).filter(|row| target.units[*row].is_some()).collect(),
        list: Shortlist::new(problem.rows, bits_max, target.judge()),
    };
    let is_on_text = problem.kinds.iter().all(|kind| *kind == SlotKind::Text);
    let mut bank = Bank::new(problem, &features, if is_on_text { TRIES_ON_TEXT_MAX } else { TRIES_MAX });
    // A short rule found early bounds all the work that follows.
    hunt.enumerate(&mut bank, &goals, 14.0);
    hunt.polynomials(&goals, false);
    hunt.enumerate(&mut bank, &goals, f64::INFINITY);
    hunt.remainders(&bank, target);
    hunt.pairs(&bank, &goals);
    hunt.rescaled(&bank, &goals, false);
    if !is_on_text {
        hunt.roots(target, &goals[0], false);
        hunt.tiers(target, &goals[0]);
    }
    hunt.tables(target, &goals[0]);
    if !hunt.list.has_flawless(PLAIN_BITS_MAX) {
        hunt.polynomials(&goals, true);
        hunt.rescaled(&bank, &goals[..1], true);
        hunt.roots(target, &goals[0], true);
    }
    let close = hunt.list.close_rival().map(|close| match close.is_rounded && target.decimals == 0 {
        true => Op::RoundHalfUp.of([close.expr]),
        false => close.expr,
    });
    let mut found = hunt.list.finish();
    if let Some(best) = found.first_mut() {
        best.variants.extend(close);
    }
    found
}

impl Hunt<'_> {
    fn nearly_holds(&self, goal: &Goal, rows: usize, bits: f64, value: impl Fn(usize) -> f64) -> bool {
        let (mut misses, misses_max) = (0, self.list.misses_max(bits + goal.bits));
        for row in 0..rows {
            misses += usize::from(!goal.holds(row, value(row)));
            if misses > misses_max {
                return false;
            }
        }
        true
    }

    pub fn needs_rounding(&self, goal: &Goal, expr: &Expr) -> bool {
        goal.is_needed_by(self.problem.rows.iter().filter_map(|row| expr.eval(row)?.float()))
    }

    fn offer_rounded(&mut self, goal: &Goal, expr: Expr, bits: f64) {
        pause::point();
        if self.needs_rounding(goal, &expr) {
            goal.around(expr).into_iter().for_each(|expr| self.list.offer(Candidate::new(expr, bits + goal.bits)));
        }
    }

    /// What is left over from a short expression, for any divisor.
    fn remainders(&mut self, bank: &Bank, target: &Target) {
        for entry in (0..bank.entries.len().min(FITTED_MAX)).filter(|_| target.decimals == 0) {
            let expr = bank.expr(entry);
            let removed = |row: &usize| {
                expr.eval(&self.problem.rows[*row])?.int()?.checked_sub(target.units[*row]?)?.checked_abs()
            };
            let removed: Vec<i128> = self.answered.iter().map_while(removed).collect();
            // Among a few runs of rows, one is free of wrong examples.
            let divisors: BTreeSet<i128> = removed
                .chunks(4)
                .chain([&removed[..]])
                .map(|run| run.iter().fold(0, |all, one| gcd(all, *one)))
                .collect();
            for divisor in divisors.into_iter().filter(|divisor| *divisor > 1) {
                let bits = f64::from(bank.entries[entry].bits) + 6.0 + decimal_bits(divisor as f64);
                self.list.offer(Candidate::new(Op::Remainder.of([expr.clone(), Expr::number(divisor as f64)]), bits));
            }
        }
    }

    fn enumerate(&mut self, bank: &mut Bank, goals: &[Goal], bits_max: f64) {
        let mut checked = if bank.bits == 0 { 0 } else { bank.entries.len() };
        loop {
            for (index, entry) in bank.entries.iter().enumerate().skip(checked) {
                for goal in goals {
                    if self.nearly_holds(goal, bank.rows, entry.bits.into(), |row| entry.values[row]) {
                        self.offer_rounded(goal, bank.expr(index), entry.bits.into());
                    }
                }
            }
            checked = bank.entries.len();
            if f64::from(bank.bits + 1) > self.list.bits_max().min(bits_max) || !bank.grow() {
                return;
            }
        }
    }

    /// Meets in the middle: for a short expression and an operator, looks up the other operand.
    fn pairs(&mut self, bank: &Bank, goals: &[Goal]) {
        type Pairing = (Op, bool, fn(f64, f64) -> f64, fn(f64, f64) -> f64);
        // The operator, whether the short one comes first, the operation, and its inverse.
        let pairings: [Pairing; 6] = [
            (Op::Add, true, |short, other| short + other, |short, result| result - short),
            (Op::Subtract, true, |short, other| short - other, |short, result| short - result),
            (Op::Subtract, false, |short, other| other - short, |short, result| result + short),
            (Op::Multiply, true, |short, other| short * other, |short, result| result / short),
            (Op::Divide, true, |short, other| short / other, |short, result| short / result),
            (Op::Divide, false, |short, other| other / short, |short, result| result * short),
        ];
        if self.list.bits_max() <= f64::from(bank.bits) {
            return;
        }
        // The largest answers pin the other operand best. One of these anchors is a right example.
        let mut anchors: Vec<usize> = self.answered.iter().copied().filter(|row| *row < bank.rows).collect();
        anchors.sort_by(|a, b| goals[0].middle[*b].abs().total_cmp(&goals[0].middle[*a].abs()));
        anchors.truncate(1 + misses_allowed(self.problem.rows.len()).min(2));
        for anchor in anchors {
            let mut sorted: Vec<(f64, usize)> =
                bank.entries.iter().enumerate().map(|(index, entry)| (entry.values[anchor], index)).collect();
            sorted.sort_by(|a, b| a.0.total_cmp(&b.0));
            for goal in goals.iter().take(3) {
                let mut checks = 0;
                for ((index, short), (op, comes_first, forward, inverse)) in bank
                    .entries
                    .iter()
                    .enumerate()
                    .take(PAIRED_MAX)
                    .flat_map(|short| pairings.map(|pairing| (short, pairing)))
                {
                    let ends = [-1.0, 1.0]
                        .map(|side| inverse(short.values[anchor], goal.middle[anchor] + side * goal.half[anchor]));
                    let from = sorted.partition_point(|(value, _)| *value < ends[0].min(ends[1]));
                    for (_, other) in sorted[from..]
                        .iter()
                        .take_while(|(value, _)| *value <= ends[0].max(ends[1]))
                        .take(PAIR_CHECKS_MAX.saturating_sub(checks))
                    {
                        checks += 1;
                        let partner = &bank.entries[*other];
                        let bits = f64::from(short.bits + partner.bits + 4);
                        let is_new = bits >= f64::from(bank.bits) && bits + goal.bits <= self.list.bits_max();
                        if is_new
                            && self.nearly_holds(goal, bank.rows, bits, |row| {
                                forward(short.values[row], partner.values[row])
                            })
                        {
                            checks += CHECKS_AN_OFFER;
                            let operands = if comes_first { [index, *other] } else { [*other, index] };
                            self.offer_rounded(goal, op.of(operands.map(|entry| bank.expr(entry))), bits);
                        }
                    }
                }
            }
        }
    }

    /// A short expression with a fitted factor and offset. A learned part may also meet other slots.
    fn rescaled(&mut self, bank: &Bank, goals: &[Goal], tolerant: bool) {
        let linear = monomials(self.features, self.problem.rows.len(), 1, false);
        for entry in (0..bank.entries.len()).filter(|entry| !bank.is_rescaled(*entry)).take(FITTED_MAX) {
            let (expr, bits) = (bank.expr(entry), f64::from(bank.entries[entry].bits) + 1.0);
            let Some(values) = self.problem.floats(&expr).filter(|_| bits + 4.0 < self.list.bits_max()) else {
                continue;
            };
            let is_part = matches!(expr, Expr::Call(..));
            let mut terms = vec![Term { expr: Some(expr), bits, values }];
            terms.extend(linear.iter().filter(|term| term.expr.is_none() || is_part || bits <= 11.0).cloned());
            for goal in goals.iter().take(if bits <= 14.0 { goals.len() } else { 1 }) {
                self.offer_sums(&terms, goal, if goal.is_as_shown() { 3 } else { 1 }, tolerant);
            }
        }
    }
}
