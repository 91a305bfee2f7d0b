//! The programs found so far that fit the examples.

use crate::{Expr, Op};
use habitus_method::Value;
use habitus_method::evidence::{MISS_BITS, RIVAL_BITS, misses_allowed};
use habitus_text::Number;
use serde::{Deserialize, Serialize};

const KEPT_MAX: usize = 32;
const SMOOTH: [Op; 10] = [
    Op::Add,
    Op::Subtract,
    Op::Multiply,
    Op::Divide,
    Op::Power,
    Op::Negate,
    Op::Sum,
    Op::Length,
    Op::DaysBetween,
    Op::MonthsBetween,
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Candidate {
    pub expr: Expr,
    /// The program's length.
    pub bits: f64,
    pub misses: usize,
    /// Its value has to be rounded to give the answers.
    pub is_rounded: bool,
    /// The same program with a threshold or a constant at the other end of what the examples allow.
    pub variants: Vec<Expr>,
    /// What the program compares with two or more thresholds. Beyond its examples there may be another.
    pub tiered_by: Option<Expr>,
}

impl Candidate {
    pub fn new(expr: Expr, bits: f64) -> Self {
        Self { expr, bits, misses: 0, is_rounded: false, variants: Vec::new(), tiered_by: None }
    }

    pub fn cost(&self) -> f64 {
        self.bits + self.misses as f64 * MISS_BITS
    }

    /// Changes the program and its variants alike, at a price in bits.
    pub fn wrap(self, bits: f64, change: impl Fn(Expr) -> Expr) -> Self {
        let variants = self.variants.into_iter().map(&change).collect();
        Self { expr: change(self.expr), bits: self.bits + bits, variants, ..self }
    }
}

/// Cheapest first, without those too long to be rivals.
pub fn ranked(mut candidates: Vec<Candidate>) -> Vec<Candidate> {
    candidates.sort_by(|a, b| a.cost().total_cmp(&b.cost()));
    let limit = candidates.first().map_or(0.0, |best| best.cost() + RIVAL_BITS);
    candidates.retain(|candidate| candidate.cost() <= limit);
    candidates.truncate(KEPT_MAX);
    candidates
}

/// How a value stands to a row's answer.
#[derive(Clone, Copy, PartialEq)]
pub enum Match {
    Exact,
    /// After rounding, which costs the program this many bits once.
    Rounded(f64),
    /// Half way, and the answer is the neighbour above or the one below.
    Tie {
        bits: f64,
        is_up: bool,
    },
    /// Wrong, by a step or two of rounding.
    NearMiss,
}

impl Match {
    /// What a program pays for matching in these ways. Ties that go both ways prove a bit less each.
    pub fn bits(matches: &[Match]) -> f64 {
        let ties =
            |up: bool| matches.iter().filter(|way| matches!(way, Self::Tie { is_up, .. } if *is_up == up)).count();
        let rounding =
            matches.iter().map(|way| if let Self::Rounded(bits) | Self::Tie { bits, .. } = way { *bits } else { 0.0 });
        let tie_bits = match (ties(true), ties(false)) {
            // Half a cent has been added to everything.
            (up, down) if up + down == matches.len() => f64::INFINITY,
            (0, 0) => 0.0,
            (_, 0) => 1.0,
            (up, down) => (up + down) as f64,
        };
        rounding.fold(0.0, f64::max) + tie_bits
    }
}

pub type Judge<'a> = Box<dyn Fn(usize, &Value) -> Option<Match> + 'a>;

/// The misses that a search looks past. It is more than a method may have: else a long program
/// with one miss fewer would win, only because the true one was never seen.
pub fn misses_seen(examples: usize) -> usize {
    match misses_allowed(examples) {
        0 => 0,
        allowed => allowed + 1 + allowed / 2,
    }
}

fn is_fraction(expr: &Expr) -> bool {
    matches!(expr, Expr::Apply(Op::Divide, operands) if matches!(operands[..], [Expr::Const(_), Expr::Const(_)]))
}

/// A count of divisors or the like jumps about, so a fraction of it can nudge a rounded sum over any one slip.
fn leans_on_jumps(candidate: &Candidate) -> bool {
    const JUMPY: [Op; 7] =
        [Op::Totient, Op::DivisorCount, Op::DivisorSum, Op::NextPrime, Op::PrimeFactors, Op::DigitSum, Op::Fibonacci];
    let has = |test: fn(&Expr) -> bool| candidate.expr.contains(&test);
    candidate.is_rounded
        && has(|expr| matches!(expr, Expr::Apply(op, _) if JUMPY.contains(op)))
        && has(|expr| matches!(expr, Expr::Const(Value::Number(Number::Float(_)))) || is_fraction(expr))
}

pub struct Shortlist<'a> {
    rows: &'a [Vec<Value>],
    judge: Judge<'a>,
    bits_max: f64,
    found: Vec<Candidate>,
    /// The cheapest program that was turned away for its near misses.
    close: Option<Candidate>,
}

impl<'a> Shortlist<'a> {
    pub fn new(rows: &'a [Vec<Value>], bits_max: f64, judge: Judge<'a>) -> Self {
        Self { rows, judge, bits_max, found: Vec::new(), close: None }
    }

    /// For answers that a value either is or is not.
    pub fn exact(
        rows: &'a [Vec<Value>],
        bits_max: f64,
        is_answer: impl Fn(usize, &Value) -> Option<bool> + 'a,
    ) -> Self {
        Self::new(rows, bits_max, Box::new(move |row, value| is_answer(row, value)?.then_some(Match::Exact)))
    }

    /// No longer program can be the best or a rival.
    pub fn bits_max(&self) -> f64 {
        self.found.first().map_or(self.bits_max, |best| best.cost() + RIVAL_BITS)
    }

    /// With more misses, a program of this length is of no interest.
    pub fn misses_max(&self, bits: f64) -> usize {
        let affordable = self.found.first().map_or(usize::MAX, |_| ((self.bits_max() - bits) / MISS_BITS) as usize);
        misses_seen(self.rows.len()).min(affordable)
    }

    pub fn has_flawless(&self, bits_max: f64) -> bool {
        self.found.first().is_some_and(|best| best.misses == 0 && best.bits <= bits_max)
    }

    pub fn agrees(&self, row: usize, expr: &Expr) -> Option<Match> {
        self.judged(row, expr).filter(|way| *way != Match::NearMiss)
    }

    fn judged(&self, row: usize, expr: &Expr) -> Option<Match> {
        (self.judge)(row, &expr.eval(&self.rows[row])?)
    }

    /// Fitted factors under a rounding come close to any smooth rule. Their near misses are no slips.
    fn only_comes_close(&self, candidate: &Candidate) -> bool {
        let has = |test: fn(&Expr) -> bool| candidate.expr.contains(&test);
        let rounds = candidate.is_rounded
            || has(|expr| {
                matches!(expr, Expr::Apply(Op::RoundUp | Op::RoundDown | Op::RoundHalfUp | Op::RoundHalfEven, _))
            });
        let slots = (0..self.rows[0].len()).filter(|slot| candidate.expr.uses(*slot)).count();
        let constants = std::cell::Cell::new(0);
        candidate.expr.contains(&|expr| {
            constants.set(constants.get() + usize::from(matches!(expr, Expr::Const(_))));
            false
        });
        let is_fitted = has(|expr| matches!(expr, Expr::Const(Value::Number(Number::Float(_)))))
            || constants.get() > usize::from(slots <= 1);
        rounds
            && is_fitted
            && (0..self.rows.len()).any(|row| self.judged(row, &candidate.expr) == Some(Match::NearMiss))
    }

    /// A long factor on several slots, rounded to few steps, can be tuned to hit a rule that it is not.
    fn is_tuned_to_fit(&self, expr: &Expr) -> bool {
        const DIGITS_MAX: usize = 2;
        const STEPS_MIN: f64 = 200.0;
        let is_long = |expr: &Expr| {
            let digits = |value: &f64| {
                format!("{value:e}").bytes().take_while(|byte| *byte != b'e').filter(u8::is_ascii_digit).count()
            };
            matches!(expr, Expr::Const(Value::Number(Number::Float(value))) if digits(value) > DIGITS_MAX && *value != std::f64::consts::PI)
        };
        expr.contains(&|expr| {
            let Expr::Apply(Op::RoundUp | Op::RoundDown | Op::RoundHalfUp | Op::RoundHalfEven, inner) = expr else {
                return false;
            };
            inner[0].contains(&is_long)
                && (0..self.rows[0].len()).filter(|slot| inner[0].uses(*slot)).count() > 1
                && self.rows.iter().filter_map(|row| inner[0].eval(row)?.float()).all(|steps| steps.abs() < STEPS_MIN)
        })
    }

    pub fn offer(&mut self, mut candidate: Candidate) {
        if candidate.bits > self.bits_max() {
            return;
        }
        let (mut matches, misses_max) = (Vec::new(), self.misses_max(candidate.bits));
        for row in 0..self.rows.len() {
            matches.extend(self.agrees(row, &candidate.expr));
            if row + 1 - matches.len() > misses_max {
                return;
            }
        }
        candidate.misses = self.rows.len() - matches.len();
        candidate.bits += Match::bits(&matches);
        candidate.is_rounded = matches.iter().any(|way| *way != Match::Exact);
        if candidate.bits > self.bits_max() || self.is_tuned_to_fit(&candidate.expr) || leans_on_jumps(&candidate) {
            return;
        }
        if candidate.misses > 0 && self.only_comes_close(&candidate) {
            if self.close.as_ref().is_none_or(|close| candidate.cost() < close.cost()) {
                self.close = Some(candidate);
            }
            return;
        }
        match self.found.iter().position(|known| self.are_one_formula(&known.expr, &candidate.expr)) {
            Some(at) if candidate.cost() < self.found[at].cost() => self.found[at] = candidate,
            Some(_) => {}
            None => self.found.push(candidate),
        }
        self.found = ranked(std::mem::take(&mut self.found));
    }

    /// Smooth formulas that agree to ten digits on every example are the same, however they are written.
    fn are_one_formula(&self, a: &Expr, b: &Expr) -> bool {
        let is_smooth = |expr: &Expr| {
            !expr.contains(&|expr| match expr {
                Expr::Apply(op, _) => !SMOOTH.contains(op),
                other => !matches!(other, Expr::Arg(_) | Expr::Const(_)),
            })
        };
        let agree = |row: &Vec<Value>| {
            let value = |expr: &Expr| expr.eval(row)?.float();
            value(a).zip(value(b)).is_some_and(|(a, b)| (a - b).abs() <= 1e-10 * b.abs())
        };
        a == b || self.rows.len() >= 6 && is_smooth(a) && is_smooth(b) && self.rows.iter().all(agree)
    }

    /// A shorter program with near misses is the true one if those rows are slips, which the best one bent to fit.
    pub fn close_rival(&self) -> Option<Candidate> {
        let best = self.found.first()?;
        self.close.clone().filter(|close| close.bits < best.bits && close.cost() <= best.cost() + RIVAL_BITS)
    }

    pub fn finish(self) -> Vec<Candidate> {
        let is_allowed = self.found.first().is_some_and(|best| best.misses <= misses_allowed(self.rows.len()));
        if is_allowed { self.found } else { Vec::new() }
    }
}
