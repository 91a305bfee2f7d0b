//! The simplest constants in an interval. People write 1.2, 1/60 and 5/9, and seldom 1.19873.

use crate::program::gcd;
use crate::{Expr, Op};
use std::f64::consts::PI;

const DIGIT_BITS: f64 = 3.3;
const DIGITS_MAX: i32 = 12;

/// `times / over`, where `times` may be π.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Constant {
    pub times: f64,
    pub over: f64,
    pub bits: f64,
}

impl Constant {
    pub fn is_of_pi(self) -> bool {
        (self.times / PI).fract() == 0.0
    }

    pub fn value(self) -> f64 {
        self.times / self.over
    }

    /// The constant's size times `term`, or alone. Its sign is left to the caller.
    pub fn scaling(self, term: Option<Expr>) -> Expr {
        let times = Expr::number(self.times.abs());
        let scaled = match term {
            None => times,
            Some(term) if self.times.abs() == 1.0 => term,
            Some(Expr::Apply(Op::Divide, operands)) if operands[0] == Expr::number(1) => {
                Op::Divide.of([times, operands[1].clone()])
            }
            Some(term) => Op::Multiply.of([term, times]),
        };
        if self.over == 1.0 { scaled } else { Op::Divide.of([scaled, Expr::number(self.over)]) }
    }
}

/// `count * 10^exponent`, as near as a float gets to it.
fn decimal(count: f64, exponent: i32) -> f64 {
    let power = libm::exp10(f64::from(exponent.abs()));
    if exponent < 0 { count / power } else { count * power }
}

/// Without the float noise of a product.
pub fn tidy(value: f64) -> f64 {
    format!("{value:.12e}").parse().unwrap_or(value)
}

pub fn decimal_bits(value: f64) -> f64 {
    if value.abs() == 1.0 || value == 0.0 {
        return 0.5;
    }
    let written = format!("{:e}", value.abs());
    let (digits, exponent) = written.split_once('e').unwrap_or_default();
    let count = digits.bytes().filter(u8::is_ascii_digit).count();
    let is_round = digits == "1" || count > 1 && (digits.ends_with('5') || digits.ends_with("99"));
    let scale_bits = 0.4 * f64::from(exponent.parse::<i32>().unwrap_or(0).abs().min(8));
    1.5 + DIGIT_BITS * count as f64 + scale_bits
        - if is_round { 0.25 } else { 0.0 }
        - if value.fract() == 0.0 { 1.0 } else { 0.0 }
}

/// Decimals in the interval, at the coarsest precision that has any and at the two finer ones:
/// at each, the two outermost and the one nearest to `guess`.
fn decimals(low: f64, high: f64, guess: f64) -> Vec<f64> {
    let top = libm::floor(libm::log10(high)) as i32;
    let mut found = Vec::new();
    let mut levels = 0;
    for exponent in (top - DIGITS_MAX..=top).rev() {
        let step = decimal(1.0, exponent);
        let (first, last) = (libm::ceil(low / step), libm::floor(high / step));
        if first <= last {
            found.extend(
                [libm::round(guess / step).clamp(first, last), first, last].map(|count| decimal(count, exponent)),
            );
            levels += 1;
        }
        if levels == 3 {
            break;
        }
    }
    found
}

/// Cheapest first. `stated` are numbers that the requests mention. Zero is no constant.
pub fn within(low: f64, high: f64, guess: f64, stated: &[f64]) -> Vec<Constant> {
    if !(low <= high && low.is_finite() && high.is_finite()) {
        return Vec::new();
    }
    if high < 0.0 || low < 0.0 && guess < 0.0 {
        let negated = |constant: Constant| Constant { times: -constant.times, bits: constant.bits + 0.5, ..constant };
        return within(-high, -low, -guess, stated).into_iter().map(negated).collect();
    }
    if guess.abs() < high * 1e-6 || high <= 0.0 {
        return Vec::new();
    }
    let low = low.max(high * 1e-3);
    let constant = |times: f64, over: f64, bits: f64| Constant { times, over, bits };
    let mut found: Vec<Constant> =
        decimals(low, high, guess).into_iter().map(|value| constant(value, 1.0, decimal_bits(value))).collect();
    let divisors = decimals(1.0 / high, 1.0 / low, 1.0 / guess).into_iter().filter(|over| *over > 1.0);
    found.extend(
        divisors.map(|over| constant(1.0, over, decimal_bits(over) + if over.fract() == 0.0 { 0.0 } else { 1.0 })),
    );
    for over in [1.0, 2.0, 3.0, 4.0, 6.0, 7.0, 9.0, 12.0, 60.0, 180.0] {
        let times = libm::round(guess * over);
        if over > 1.0 && times > 1.0 && gcd(times as i128, over as i128) == 1 {
            found.push(constant(times, over, decimal_bits(times) + 5.0));
        }
        found.extend([1.0, 2.0, 4.0].map(|times| constant(times * PI, over, 6.0 + libm::log2(times * over) * 1.5)));
    }
    for number in stated.iter().map(|number| number.abs()) {
        let shifted = |sign: f64| tidy(1.0 + sign * number / 100.0);
        found.extend([constant(number, 1.0, 4.0), constant(1.0, number, 5.0), constant(number, 100.0, 5.0)]);
        found.extend([
            constant(shifted(1.0), 1.0, 5.0),
            constant(shifted(-1.0), 1.0, 5.0),
            constant(1.0, shifted(1.0), 6.0),
        ]);
    }
    found.retain(|constant| (low..=high).contains(&constant.value()));
    found.sort_by(|a, b| a.bits.total_cmp(&b.bits));
    let mut distinct: Vec<Constant> = Vec::new();
    for constant in found {
        if distinct.iter().all(|known| (known.value() / constant.value() - 1.0).abs() > 1e-13) {
            distinct.push(constant);
        }
    }
    distinct
}

/// The simplest threshold above `low` and no higher than `high`.
pub fn threshold(low: f64, high: f64) -> f64 {
    if low < 0.0 && high >= 0.0 {
        return 0.0;
    }
    let inside = within(low + (high - low) * 1e-6, high, f64::midpoint(low, high), &[]);
    inside.iter().find(|constant| constant.over == 1.0 && !constant.is_of_pi()).map_or(high, |constant| constant.times)
}
