//! What a numeric search aims at: the answers, and the ways they may have been rounded.

use super::constants::decimal_bits;
use super::shortlist::{Judge, Match};
use crate::output::{Units, scale};
use crate::program::gcd;
use crate::{Expr, Op};

/// The answers, counted in units of their last decimal place.
pub struct Target {
    pub units: Vec<Option<i128>>,
    pub decimals: u8,
}

/// The interval in which each row's value must lie before it is rounded in one way.
pub struct Goal {
    /// NaN where a row has no answer.
    pub middle: Vec<f64>,
    pub half: Vec<f64>,
    pub bits: f64,
    rounding: Option<Rounding>,
}

/// `op(value / step) * step + offset`
struct Rounding {
    ops: &'static [Op],
    /// What takes the op's place below zero, to round away from zero or towards it.
    below_zero: Option<Op>,
    step: f64,
    offset: f64,
}

impl Target {
    pub fn judge(&self) -> Judge<'_> {
        // A whole answer is far more often exact than rounded.
        let rounding_bits = if self.decimals == 0 { 4.0 } else { 1.5 };
        let near = 2.0 * self.lattice().map_or(1, |(step, _)| step) as f64;
        Box::new(move |row, value| {
            let (number, written) = (value.number()?, self.units[row]?);
            match Units::of(number, self.decimals)? {
                units if !units.could_be(written) => {
                    ((number.float() * scale(self.decimals) - written as f64).abs() <= near).then_some(Match::NearMiss)
                }
                Units::Exact(_) => Some(Match::Exact),
                Units::Nearest(_) => Some(Match::Rounded(rounding_bits)),
                Units::Tie(below) => Some(Match::Tie { bits: rounding_bits, is_up: written > below }),
            }
        })
    }

    /// Roughly what one row's answer proves.
    pub fn row_bits(&self, row: usize) -> f64 {
        self.units[row].map_or(0.0, |units| libm::log2(units.unsigned_abs() as f64 + 2.0))
    }

    /// The answers as shown come first.
    pub fn goals(&self) -> Vec<Goal> {
        let unit = 1.0 / scale(self.decimals);
        let goal = |shift: f64, width: f64, bits: f64, rounding: Option<Rounding>| Goal {
            middle: self
                .units
                .iter()
                .map(|units| units.map_or(f64::NAN, |units| units as f64 * unit + shift))
                .collect(),
            half: self
                .units
                .iter()
                .map(|units| width / 2.0 + 1e-9 * unit + units.unwrap_or(0).unsigned_abs() as f64 * unit * 1e-14)
                .collect(),
            bits,
            rounding,
        };
        let mut goals = vec![goal(0.0, unit, 0.0, None)];
        let mut steps = vec![(unit, 0.0, if self.decimals == 0 { 4.0 } else { 8.0 })];
        if let Some((step, offset)) = self.lattice() {
            let (step, offset) = (step as f64 / scale(self.decimals), offset as f64 / scale(self.decimals));
            steps.push((
                step,
                offset,
                4.0 + decimal_bits(step) + if offset == 0.0 { 0.0 } else { decimal_bits(offset) },
            ));
        }
        for &(step, offset, bits) in &steps {
            let ways: [(&[Op], f64); 3] =
                [(&[Op::RoundUp], -0.5), (&[Op::RoundDown], 0.5), (&[Op::RoundHalfUp, Op::RoundHalfEven], 0.0)];
            for (ops, shift) in ways.into_iter().take(if step == unit { 2 } else { 3 }) {
                goals.push(goal(
                    shift * step - offset,
                    step,
                    bits,
                    Some(Rounding { ops, below_zero: None, step, offset }),
                ));
            }
        }
        let has_sign = |sign: i128| self.units.iter().flatten().any(|units| units.signum() == sign);
        for &(step, _, bits) in steps.iter().filter(|(_, offset, _)| *offset == 0.0 && has_sign(-1) && has_sign(1)) {
            let ways: [(&[Op], Op, f64); 2] =
                [(&[Op::RoundUp], Op::RoundDown, -0.5), (&[Op::RoundDown], Op::RoundUp, 0.5)];
            for (ops, below_zero, shift) in ways {
                let rounding = Rounding { ops, below_zero: Some(below_zero), step, offset: 0.0 };
                let mut mirrored = goal(0.0, step, bits + 1.0, Some(rounding));
                for (middle, half) in mirrored.middle.iter_mut().zip(&mut mirrored.half) {
                    if *middle == 0.0 {
                        *half += shift * step;
                    } else {
                        *middle += middle.signum() * shift * step;
                    }
                }
                goals.push(mirrored);
            }
        }
        goals
    }

    /// A step and an offset that all answers share, as 0.05 for cash or 1 and 0.99 for shop prices.
    fn lattice(&self) -> Option<(i128, i128)> {
        let first = *self.units.iter().flatten().next()?;
        let step = self
            .units
            .iter()
            .flatten()
            .try_fold(0, |step, units| Some(gcd(step, units.checked_sub(first)?.checked_abs()?)))?;
        (step > 1).then(|| (step, first.rem_euclid(step)))
    }
}

impl Goal {
    pub fn exact(middle: Vec<f64>, half: Vec<f64>) -> Self {
        Self { middle, half, bits: 0.0, rounding: None }
    }

    pub fn is_as_shown(&self) -> bool {
        self.rounding.is_none()
    }

    /// Whether these values need its rounding at all. If not, they give the answers as shown.
    pub fn is_needed_by(&self, mut values: impl Iterator<Item = f64>) -> bool {
        self.is_as_shown() || values.any(|value| (value / self.step() - libm::round(value / self.step())).abs() > 1e-7)
    }

    /// Whether it rounds up or down, as counting boxes does.
    pub fn is_directed(&self) -> bool {
        self.rounding.as_ref().is_some_and(|rounding| rounding.ops.len() == 1)
    }

    pub fn holds(&self, row: usize, value: f64) -> bool {
        (value - self.middle[row]).abs() <= self.half[row]
    }

    /// The programs that round `inner` in this way.
    pub fn around(&self, inner: Expr) -> Vec<Expr> {
        let Some(Rounding { ops, below_zero, step, offset }) = self.rounding else { return vec![inner] };
        let (into_steps, back, factor) = match libm::round(1.0 / step) {
            per_one if step < 1.0 && (per_one * step - 1.0).abs() < 1e-12 => (Op::Multiply, Op::Divide, per_one),
            _ => (Op::Divide, Op::Multiply, step),
        };
        let scaled = |op: Op, expr: Expr| if factor == 1.0 { expr } else { op.of([expr, Expr::number(factor)]) };
        let shifted = |expr: Expr| if offset == 0.0 { expr } else { Op::Add.of([expr, Expr::number(offset)]) };
        let in_steps = scaled(into_steps, inner);
        let rounded = |op: Op| match below_zero {
            Some(below_zero) => Expr::rounded_by_sign(in_steps.clone(), below_zero, op),
            None => op.of([in_steps.clone()]),
        };
        ops.iter().map(|op| shifted(scaled(back, rounded(*op)))).collect()
    }

    /// How many of the value's units make one step of rounding. Constants are fitted in steps.
    pub fn step(&self) -> f64 {
        self.rounding.as_ref().map_or(1.0, |rounding| rounding.step)
    }

    /// The same goal for a value that is already counted in steps, as the hours of an hourly fee.
    pub fn in_steps(&self) -> Self {
        let divided = |values: &[f64]| values.iter().map(|value| value / self.step()).collect();
        let rounding = self.rounding.as_ref().map(|rounding| Rounding { step: 1.0, offset: 0.0, ..*rounding });
        Self { rounding, ..Self::exact(divided(&self.middle), divided(&self.half)) }
    }

    /// The programs that round a value counted in steps.
    pub fn around_steps(&self, inner: Expr) -> Vec<Expr> {
        let marker = Expr::Arg(usize::MAX);
        let is_scaled_marker =
            |expr: &Expr| matches!(expr, Expr::Apply(Op::Multiply | Op::Divide, operands) if operands[0] == marker);
        let unscaled = |expr: Expr| expr.rewrite(&|part| if is_scaled_marker(&part) { marker.clone() } else { part });
        self.around(marker.clone())
            .into_iter()
            .map(|expr| unscaled(expr).rewrite(&|part| if part == marker { inner.clone() } else { part }))
            .collect()
    }
}
