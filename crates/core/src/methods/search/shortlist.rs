//! The programs found so far that fit the examples.

use crate::methods::evidence::{MISS_BITS, RIVAL_BITS, misses_allowed};
use crate::methods::{Expr, Value};
use serde::{Deserialize, Serialize};

const KEPT_MAX: usize = 24;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Candidate {
    pub expr: Expr,
    /// The program's length.
    pub bits: f64,
    pub misses: usize,
    /// The same program with a threshold or a constant at the other end of what the examples allow.
    pub variants: Vec<Expr>,
    /// What the program compares with two or more thresholds. Beyond its examples there may be another.
    pub tiered_by: Option<Expr>,
}

impl Candidate {
    pub fn new(expr: Expr, bits: f64) -> Self {
        Self { expr, bits, misses: 0, variants: Vec::new(), tiered_by: None }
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

/// Says whether a value gives a row's answer: `Some(extra bits)` if it does.
pub type Judge<'a> = Box<dyn Fn(usize, &Value) -> Option<f64> + 'a>;

pub struct Shortlist<'a> {
    rows: &'a [Vec<Value>],
    judge: Judge<'a>,
    bits_max: f64,
    found: Vec<Candidate>,
}

impl<'a> Shortlist<'a> {
    pub fn new(rows: &'a [Vec<Value>], bits_max: f64, judge: Judge<'a>) -> Self {
        Self { rows, judge, bits_max, found: Vec::new() }
    }

    /// No longer program can be the best or a rival.
    pub fn bits_max(&self) -> f64 {
        self.found.first().map_or(self.bits_max, |best| best.cost() + RIVAL_BITS)
    }

    pub fn has_flawless(&self) -> bool {
        self.found.first().is_some_and(|best| best.misses == 0)
    }

    pub fn agrees(&self, row: usize, expr: &Expr) -> Option<f64> {
        (self.judge)(row, &expr.eval(&self.rows[row])?)
    }

    pub fn offer(&mut self, mut candidate: Candidate) {
        if candidate.bits > self.bits_max() {
            return;
        }
        let mut extra_bits: f64 = 0.0;
        candidate.misses = 0;
        for row in 0..self.rows.len() {
            match self.agrees(row, &candidate.expr) {
                Some(bits) => extra_bits = extra_bits.max(bits),
                None if candidate.misses == misses_allowed(self.rows.len()) => return,
                None => candidate.misses += 1,
            }
        }
        candidate.bits += extra_bits;
        match self.found.iter_mut().find(|known| known.expr == candidate.expr) {
            Some(known) => known.bits = known.bits.min(candidate.bits),
            None => self.found.push(candidate),
        }
        self.found = ranked(std::mem::take(&mut self.found));
    }

    pub fn finish(self) -> Vec<Candidate> {
        self.found
    }
}
