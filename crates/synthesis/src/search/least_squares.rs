//! Finds a few terms, with simple constants, whose sum lies in every row's interval.

use super::constants::{self, Constant};
use super::goal::Goal;
use crate::{Expr, Op};
use habitus_method::evidence::{RIVAL_BITS, misses_allowed};
use habitus_method::pause;

/// The price of each term after the first.
const TERM_BITS: f64 = 2.0;
const SUBSETS_SNAPPED_MAX: usize = 120;
const SNAP_STEPS_MAX: usize = 300;
/// Enough samples of half the rows that one is very likely free of wrong examples.
const NOISE_SAMPLES: usize = 12;

#[derive(Clone)]
pub struct Term {
    /// `None` is the constant term.
    pub expr: Option<Expr>,
    pub bits: f64,
    pub values: Vec<f64>,
}

pub struct LinearFit {
    /// Each term's index, with its constant.
    pub terms: Vec<(usize, Constant)>,
    pub bits: f64,
}

/// Adds scaled terms to `start`, subtracting those whose constant is negative.
pub fn sum(start: Option<Expr>, terms: impl Iterator<Item = (Option<Expr>, Constant)>) -> Option<Expr> {
    let mut terms: Vec<_> = terms.collect();
    terms.sort_by_key(|(term, constant)| (constant.times < 0.0, term.is_none()));
    terms.into_iter().fold(start, |sum, (term, constant)| {
        let scaled = constant.scaling(term);
        Some(match (sum, constant.times < 0.0) {
            (None, false) => scaled,
            (None, true) => Op::Negate.of([scaled]),
            (Some(sum), false) => Op::Add.of([sum, scaled]),
            (Some(sum), true) => Op::Subtract.of([sum, scaled]),
        })
    })
}

impl LinearFit {
    pub fn expr(&self, terms: &[Term]) -> Option<Expr> {
        sum(None, self.terms.iter().map(|(term, constant)| (terms[*term].expr.clone(), *constant)))
    }
}

pub struct Regression<'a> {
    pub terms: &'a [Term],
    pub goal: &'a Goal,
    pub stated: &'a [f64],
    pub terms_max: usize,
    pub bits_max: f64,
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Takes from `vector` all that `direction` explains.
fn remove(vector: &mut [f64], direction: &[f64]) {
    let (before, share) = (dot(vector, vector), dot(vector, direction) / dot(direction, direction));
    vector.iter_mut().zip(direction).for_each(|(value, along)| *value -= share * along);
    if !share.is_finite() || dot(vector, vector) < before * 1e-22 {
        vector.fill(0.0);
    }
}

fn pick(values: &[f64], rows: &[usize]) -> Vec<f64> {
    rows.iter().map(|row| values[*row]).collect()
}

/// What is left of `vector` once the columns have explained all they can.
fn residual(vector: &[f64], columns: impl Iterator<Item = Vec<f64>>) -> Vec<f64> {
    let mut basis: Vec<Vec<f64>> = Vec::new();
    for mut column in columns.chain([vector.to_vec()]) {
        basis.iter().for_each(|direction| remove(&mut column, direction));
        basis.push(column);
    }
    basis.pop().unwrap_or_default()
}

impl Regression<'_> {
    /// Fits that hold in all of these rows.
    pub fn exact(&self, rows: &[usize]) -> Vec<LinearFit> {
        self.fits(rows, &|subset, bits_max| self.snapped(subset, rows, bits_max))
    }

    /// Fits that hold in all but a few of these rows.
    pub fn tolerant(&self, rows: &[usize]) -> Vec<LinearFit> {
        let allowed = misses_allowed(rows.len());
        let mut found: Vec<LinearFit> = Vec::new();
        for sample in (0..NOISE_SAMPLES).take_while(|_| allowed > 0) {
            let mut sampled = rows.to_vec();
            sampled.sort_by_key(|row| {
                (*row as u64 + 1)
                    .wrapping_mul(0x9E37_79B9_7F4A_7C15)
                    .rotate_left(5 * sample as u32 + 3)
                    .wrapping_mul(0xBF58_476D_1CE4_E5B9)
            });
            sampled.truncate((rows.len() * 2 / 5).clamp(5, 8));
            found.extend(self.fits(&sampled, &|subset, bits_max| {
                let mut nearest = self.by_distance(subset, &sampled, rows);
                let without_worst = |_| {
                    nearest.pop()?;
                    Some(self.snapped(subset, &nearest, bits_max)).filter(|fits| !fits.is_empty())
                };
                (0..allowed).find_map(without_worst).unwrap_or_default()
            }));
            if !found.is_empty() {
                break;
            }
        }
        found
    }

    fn fits(&self, rows: &[usize], snap: &dyn Fn(&[usize], f64) -> Vec<LinearFit>) -> Vec<LinearFit> {
        let columns: Vec<Vec<f64>> = self.terms.iter().map(|term| pick(&term.values, rows)).collect();
        let (wanted, half) = (pick(&self.goal.middle, rows), pick(&self.goal.half, rows));
        let (mut found, mut bits_max) = (Vec::new(), self.bits_max);
        // With as many terms as rows, anything fits.
        for size in 1..=self.terms_max.min(rows.len().saturating_sub(1)) {
            let mut walk =
                Walk { terms: self.terms, slack: dot(&half, &half), bits_max, chosen: Vec::new(), subsets: Vec::new() };
            walk.extend(&columns, &wanted, size, -TERM_BITS);
            walk.subsets.sort_by(|a, b| a.0.total_cmp(&b.0));
            for (_, subset) in walk.subsets.iter().take(SUBSETS_SNAPPED_MAX) {
                let fits = snap(subset, bits_max);
                bits_max = fits.iter().fold(bits_max, |least, fit| least.min(fit.bits + RIVAL_BITS + 4.0));
                found.extend(fits);
            }
        }
        found
    }

    /// All rows, those nearest to the least-squares fit on `sampled` first.
    fn by_distance(&self, subset: &[usize], sampled: &[usize], rows: &[usize]) -> Vec<usize> {
        let wanted = pick(&self.goal.middle, sampled);
        let estimates: Vec<f64> =
            subset.iter().map(|term| dot(&self.weights(*term, subset, sampled), &wanted)).collect();
        let distance = |row: &usize| {
            let predicted: f64 =
                subset.iter().zip(&estimates).map(|(term, constant)| self.terms[*term].values[*row] * constant).sum();
            (predicted - self.goal.middle[*row]).abs()
        };
        let mut nearest = rows.to_vec();
        nearest.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest
    }

    /// The least-squares estimate of a term's constant is these weights times the wanted values.
    fn weights(&self, term: usize, among: &[usize], rows: &[usize]) -> Vec<f64> {
        let others = among.iter().filter(|other| **other != term).map(|other| pick(&self.terms[*other].values, rows));
        let own = residual(&pick(&self.terms[term].values, rows), others);
        let length = dot(&own, &own);
        own.iter().map(|value| value / length).collect()
    }

    fn snapped(&self, subset: &[usize], rows: &[usize], bits_max: f64) -> Vec<LinearFit> {
        pause::point();
        let bits = subset.iter().map(|term| self.terms[*term].bits + TERM_BITS).sum::<f64>() - TERM_BITS;
        let mut snap =
            Snap { fitting: self, rows, half: pick(&self.goal.half, rows), bits_max, steps: 0, found: Vec::new() };
        snap.next(subset, &pick(&self.goal.middle, rows), LinearFit { terms: Vec::new(), bits });
        snap.found
    }
}

/// Walks the subsets of one size, keeping those whose least-squares error is small enough.
struct Walk<'a> {
    terms: &'a [Term],
    slack: f64,
    bits_max: f64,
    chosen: Vec<usize>,
    subsets: Vec<(f64, Vec<usize>)>,
}

impl Walk<'_> {
    /// `columns` are the last terms, and like `wanted` they are free of the terms already chosen.
    fn extend(&mut self, columns: &[Vec<f64>], wanted: &[f64], left: usize, bits: f64) {
        pause::point();
        let error = dot(wanted, wanted);
        for (at, column) in columns.iter().enumerate() {
            let term = self.terms.len() - columns.len() + at;
            let bits = bits + self.terms[term].bits + TERM_BITS;
            if bits + (left - 1) as f64 * (TERM_BITS + 1.0) > self.bits_max {
                continue;
            }
            let along = dot(column, wanted);
            let remaining = error - along * along / dot(column, column);
            let is_enough = remaining <= self.slack + error * 1e-13;
            self.chosen.push(term);
            if left == 1 && is_enough {
                self.subsets.push((bits, self.chosen.clone()));
            } else if left > 1 && remaining.is_finite() {
                let (mut later, mut wanted) = (columns[at + 1..].to_vec(), wanted.to_vec());
                later.iter_mut().chain([&mut wanted]).for_each(|vector| remove(vector, column));
                self.extend(&later, &wanted, left - 1, bits);
            }
            self.chosen.pop();
        }
    }
}

/// Fixes one constant at a time, the plainest first. The last one's interval is exact.
struct Snap<'a> {
    fitting: &'a Regression<'a>,
    rows: &'a [usize],
    half: Vec<f64>,
    bits_max: f64,
    steps: usize,
    found: Vec<LinearFit>,
}

impl Snap<'_> {
    fn next(&mut self, free: &[usize], wanted: &[f64], fit: LinearFit) {
        if free.is_empty() {
            self.bits_max = self.bits_max.min(fit.bits + RIVAL_BITS + 4.0);
            return self.found.push(fit);
        }
        self.steps += 1;
        let column = |term: usize| pick(&self.fitting.terms[term].values, self.rows);
        let error = residual(wanted, free.iter().map(|term| column(*term)));
        if self.steps > SNAP_STEPS_MAX || dot(&error, &error) > dot(&self.half, &self.half) {
            return;
        }
        let cheapest = |options: &[Constant]| options.first().map_or(f64::NEG_INFINITY, |constant| constant.bits);
        let all = free.iter().map(|term| (*term, self.options(*term, free, wanted, &fit)));
        let Some((term, options)) = all.min_by(|a, b| cheapest(&a.1).total_cmp(&cheapest(&b.1))) else { return };
        let (values, others): (_, Vec<usize>) =
            (column(term), free.iter().copied().filter(|other| *other != term).collect());
        for constant in options {
            if fit.bits + constant.bits <= self.bits_max {
                let left: Vec<f64> =
                    wanted.iter().zip(&values).map(|(wanted, value)| wanted - value * constant.value()).collect();
                self.next(
                    &others,
                    &left,
                    LinearFit { terms: [&fit.terms[..], &[(term, constant)]].concat(), bits: fit.bits + constant.bits },
                );
            }
        }
    }

    fn options(&self, term: usize, free: &[usize], wanted: &[f64], fit: &LinearFit) -> Vec<Constant> {
        let weights = self.fitting.weights(term, free, self.rows);
        let guess = dot(&weights, wanted);
        let reach: f64 = weights.iter().zip(&self.half).map(|(weight, half)| weight.abs() * half).sum();
        let (mut low, mut high) = (guess - reach, guess + reach);
        let values = pick(&self.fitting.terms[term].values, self.rows);
        let mut bound = |factor: f64, wanted: f64, half: f64| {
            if factor != 0.0 {
                let ends = [(wanted - half) / factor, (wanted + half) / factor];
                (low, high) = (low.max(ends[0].min(ends[1])), high.min(ends[0].max(ends[1])));
            }
        };
        // With one or two constants left the interval is exact: each pair of rows cancels the other constant.
        let rows = 0..self.rows.len();
        if let [_] = free {
            rows.for_each(|row| bound(values[row], wanted[row], self.half[row]));
        } else if let [first, second] = free {
            let other = pick(&self.fitting.terms[first + second - term].values, self.rows);
            for (a, b) in rows.flat_map(|a| (0..a).map(move |b| (a, b))) {
                let cancelled = |column: &[f64]| column[a] * other[b] - column[b] * other[a];
                if cancelled(&values).abs() > 1e-9 * (values[a] * other[b]).abs() {
                    bound(
                        cancelled(&values),
                        cancelled(wanted),
                        self.half[a] * other[b].abs() + self.half[b] * other[a].abs(),
                    );
                }
            }
        }
        let mut options = constants::within(low, high, guess.max(low).min(high), self.fitting.stated);
        options.retain(|constant| self.fitting.terms[term].expr.is_some() || !constant.is_of_pi());
        // `(x - 32) * 5 / 9`: a constant may be a plain multiple of an earlier one.
        for (_, earlier) in fit.terms.iter().filter(|(_, earlier)| earlier.value().abs() != 1.0) {
            let ends = [low / earlier.value(), high / earlier.value()];
            let factors = constants::within(ends[0].min(ends[1]), ends[0].max(ends[1]), guess / earlier.value(), &[]);
            let whole = factors.into_iter().filter(|factor| factor.over == 1.0 && factor.times.fract() == 0.0).take(1);
            options.extend(whole.map(|factor| Constant {
                times: constants::tidy(earlier.times * factor.times),
                over: earlier.over,
                bits: factor.bits + 1.5,
            }));
        }
        // A term that shows in no answer is no part of a rule, and one that shows in one or two may excuse slips.
        let slips = misses_allowed(self.rows.len()).min(2);
        let shows = |constant: &Constant| {
            let rows = values.iter().zip(&self.half);
            rows.filter(|(value, half)| (*value * constant.value()).abs() > *half * 0.99).nth(slips).is_some()
        };
        options.retain(shows);
        options.sort_by(|a, b| a.bits.total_cmp(&b.bits));
        options
    }
}
