//! Numeric expressions, enumerated bottom-up and shortest first.
//!
//! Two expressions are merged only if they agree on made-up probe rows as well as on the
//! examples, so `/` and `//` stay apart when every example divides evenly.

use super::Problem;
use super::features::{Feature, stated_numbers};
use crate::{Expr, Op};
use habitus_method::Value;
use habitus_text::{EXACT_FLOAT_MAX, Number};
use std::collections::HashSet;

/// The bank sees this many examples. What it finds is then checked on all.
pub const ROWS_MAX: usize = 16;
const PROBES: usize = 6;
const BITS_MAX: u8 = 40;
/// Factoring is slow, and nobody factors a long expression.
const FACTORED_BITS_MAX: u8 = 11;
const FACTORED_VALUE_MAX: f64 = 1e6;

struct Operator {
    body: Expr,
    arity: usize,
    bits: u8,
    commutes: bool,
    factors: bool,
}

enum Derivation {
    Leaf(Expr),
    Step(usize, [usize; 3]),
}

pub struct Entry {
    origin: Derivation,
    pub bits: u8,
    /// The examples' rows, then the probes'. NaN where a probe has no value.
    pub values: Vec<f64>,
    is_int: bool,
    pub is_constant: bool,
}

pub struct Bank {
    pub entries: Vec<Entry>,
    pub rows: usize,
    steps: Vec<Operator>,
    /// The entries of each length.
    levels: Vec<Vec<usize>>,
    seen: HashSet<u64>,
    tries_left: usize,
    /// The longest expressions made so far.
    pub bits: u8,
}

fn steps(problem: &Problem) -> Vec<Operator> {
    let [a, b, c] = [0, 1, 2].map(Expr::Arg);
    let step = |body: Expr, arity: usize, bits: u8| Operator { body, arity, bits, commutes: false, factors: false };
    let (one, two) = (|op: Op| op.of([a.clone()]), |op: Op| op.of([a.clone(), b.clone()]));
    let with = |op: Op, number: i32| op.of([a.clone(), Expr::number(number)]);
    let square = |expr: &Expr| Op::Power.of([expr.clone(), Expr::number(2)]);
    let mut steps = Vec::new();
    let commuting = [(Op::Add, 4), (Op::Multiply, 4), (Op::Gcd, 5), (Op::Lcm, 5), (Op::Min, 7), (Op::Max, 7)];
    steps.extend(commuting.map(|(op, bits)| Operator { commutes: true, ..step(two(op), 2, bits) }));
    steps.push(Operator { commutes: true, ..step(Op::Sqrt.of([Op::Add.of([square(&a), square(&b)])]), 2, 8) });
    let ordered = [
        (Op::Subtract, 4),
        (Op::Divide, 4),
        (Op::Quotient, 6),
        (Op::Remainder, 6),
        (Op::Power, 6),
        (Op::Combinations, 7),
        (Op::Permutations, 7),
    ];
    steps.extend(ordered.map(|(op, bits)| step(two(op), 2, bits)));
    steps.push(step(Op::RoundUp.of([two(Op::Divide)]), 2, 7));
    steps.push(step(Op::ModularPower.of([a.clone(), b.clone(), c]), 3, 7));
    let unary = [
        (Op::Sqrt, 6),
        (Op::Abs, 6),
        (Op::Negate, 6),
        (Op::Factorial, 7),
        (Op::RoundUp, 7),
        (Op::RoundDown, 7),
        (Op::DigitSum, 8),
        (Op::Fibonacci, 9),
    ];
    steps.extend(unary.map(|(op, bits)| step(one(op), 1, bits)));
    steps.extend([step(square(&a), 1, 5), step(with(Op::Add, 1), 1, 5), step(with(Op::Subtract, 1), 1, 5)]);
    steps.extend([Op::Add, Op::Subtract].map(|op| step(op.of([Expr::number(1), with(Op::Divide, 100)]), 1, 6)));
    steps.push(step(Op::Length.of([one(Op::Digits)]), 1, 10));
    steps.extend([2, 8].map(|base| step(Op::FromBase.of([one(Op::Digits), Expr::number(base)]), 1, 10)));
    let of_factors = [Op::Smallest, Op::Largest, Op::Length].map(|op| op.of([one(Op::PrimeFactors)]));
    let factoring =
        [Op::Totient, Op::DivisorCount, Op::DivisorSum, Op::NextPrime].map(one).into_iter().chain(of_factors);
    steps.extend(factoring.map(|body| Operator { factors: true, ..step(body, 1, 8) }));
    let usable = problem.parts.iter().filter(|part| (1..=3).contains(&part.parameters.len()));
    let part_bits = 6 + problem.parts.len().max(1).ilog2() as u8;
    for part in usable {
        let arity = part.parameters.len();
        steps.push(Operator {
            factors: true,
            ..step(Expr::Call(part.clone(), (0..arity).map(Expr::Arg).collect()), arity, part_bits)
        });
    }
    steps
}

/// Rows that mix the examples' slots and nudge their whole numbers.
fn probes(rows: &[Vec<Value>]) -> impl Iterator<Item = Vec<Value>> {
    (0..PROBES).map(move |probe| {
        let value = |slot: usize| match &rows[(probe + slot * (1 + probe)) % rows.len()][slot] {
            Value::Number(Number::Int(whole)) => Value::whole(whole.saturating_add(((probe + slot) % 3) as i128)),
            other => other.clone(),
        };
        (0..rows[0].len()).map(value).collect()
    })
}

impl Bank {
    pub fn new(problem: &Problem, features: &[Feature], tries_max: usize) -> Self {
        let rows = problem.rows.len().min(ROWS_MAX);
        let all: Vec<Vec<Value>> = problem.rows[..rows].iter().cloned().chain(probes(problem.rows)).collect();
        let levels = vec![Vec::new(); usize::from(BITS_MAX) + 1];
        let mut bank = Self {
            entries: Vec::new(),
            rows,
            steps: steps(problem),
            levels,
            seen: HashSet::new(),
            tries_left: tries_max,
            bits: 0,
        };
        let usual = [
            (4, &[1.0, 2.0][..]),
            (5, &[10.0, 60.0, 100.0]),
            (7, &[3.0, 4.0, 5.0, 7.0, 12.0, 24.0]),
            (8, &[0.0, 1000.0, 3600.0]),
        ];
        let constants = usual.iter().flat_map(|(bits, numbers)| numbers.iter().map(|number| (*number, *bits)));
        let constants = stated_numbers(problem).into_iter().map(|number| (number, 4)).chain(constants);
        let leaves = features
            .iter()
            .map(|feature| (feature.expr.clone(), feature.bits))
            .chain(constants.map(|(number, bits)| (Expr::number(number), bits)));
        for (expr, bits) in leaves {
            let is_constant = matches!(expr, Expr::Const(_));
            if let Some((values, is_int)) = bank.evaluate(|row| expr.eval(&all[row])) {
                bank.keep(Entry { origin: Derivation::Leaf(expr), bits, values, is_int, is_constant });
            }
        }
        bank
    }

    /// `None` unless every example has a value.
    fn evaluate(&self, at: impl Fn(usize) -> Option<Value>) -> Option<(Vec<f64>, bool)> {
        let (mut values, mut is_int) = (Vec::with_capacity(self.rows + PROBES), true);
        for row in 0..self.rows + PROBES {
            match at(row).and_then(|value| value.number()) {
                Some(number) => {
                    is_int &= number.int().is_some();
                    values.push(number.float());
                }
                None if row < self.rows => return None,
                None => values.push(f64::NAN),
            }
        }
        Some((values, is_int))
    }

    fn keep(&mut self, entry: Entry) {
        // The last bits are float noise.
        let mix = |hash: u64, value: &f64| {
            (hash ^ ((value + 0.0).to_bits().wrapping_add(0x800) >> 12))
                .wrapping_mul(0x9E37_79B9_7F4A_7C15)
                .rotate_left(23)
        };
        let is_flat =
            !entry.is_constant && entry.values.iter().all(|value| *value == entry.values[0] || value.is_nan());
        if !is_flat && self.seen.insert(entry.values.iter().fold(1, mix)) {
            if entry.values[..self.rows].iter().all(|value| value.abs() < EXACT_FLOAT_MAX) {
                self.levels[usize::from(entry.bits)].push(self.entries.len());
            }
            self.entries.push(entry);
        }
    }

    pub fn expr(&self, entry: usize) -> Expr {
        match &self.entries[entry].origin {
            Derivation::Leaf(expr) => expr.clone(),
            Derivation::Step(step, operands) => self.steps[*step].body.fill(|operand| self.expr(operands[operand])),
        }
    }

    /// Adds the expressions that are one bit longer. False once the budget is spent.
    pub fn grow(&mut self) -> bool {
        if self.tries_left == 0 || self.bits == BITS_MAX {
            return false;
        }
        self.bits += 1;
        for step in 0..self.steps.len() {
            if let Some(room) = self.bits.checked_sub(self.steps[step].bits) {
                self.choose(step, &mut Vec::new(), room);
            }
        }
        true
    }

    /// Picks the step's remaining operands so that their lengths add up to `room`.
    fn choose(&mut self, step: usize, operands: &mut Vec<usize>, room: u8) {
        let Operator { arity, commutes, factors, .. } = self.steps[step];
        if operands.len() == arity {
            return self.apply(step, operands);
        }
        let shortest = if operands.len() + 1 == arity { room } else { 1 };
        let longest = if factors || arity == 3 { room.min(FACTORED_BITS_MAX) } else { room };
        for bits in shortest..=longest {
            for at in 0..self.levels[usize::from(bits)].len() {
                let operand = self.levels[usize::from(bits)][at];
                if self.tries_left == 0 {
                    return;
                }
                let order = |entry: usize| (self.entries[entry].is_constant, entry);
                if !(commutes && operands.first().is_some_and(|first| order(*first) >= order(operand))) {
                    operands.push(operand);
                    self.choose(step, operands, room - bits);
                    operands.pop();
                }
            }
        }
    }

    fn apply(&mut self, step: usize, operands: &[usize]) {
        let entry = |at: usize| &self.entries[operands[at.min(operands.len() - 1)]];
        let is_slow = |entry: &Entry| {
            matches!(entry.origin, Derivation::Step(..)) && entry.values.iter().any(|value| *value > FACTORED_VALUE_MAX)
        };
        let is_part = matches!(self.steps[step].body, Expr::Call(..));
        if (0..3).all(|at| entry(at).is_constant)
            || is_part && (0..3).any(|at| entry(at).is_constant)
            || self.steps[step].factors && (0..3).any(|at| is_slow(entry(at)))
        {
            return;
        }
        let value = |entry: &Entry, row: usize| match entry.values[row] {
            value if entry.is_int && !value.is_nan() => Value::whole(value as i64),
            value => Value::Number(Number::Float(value)),
        };
        let result = self.evaluate(|row| match &self.steps[step].body {
            Expr::Apply(op, plain) if matches!(plain[..], [Expr::Arg(0), Expr::Arg(1)]) => {
                op.apply(&[value(entry(0), row), value(entry(1), row)])
            }
            body => body.eval(&[0, 1, 2].map(|at| value(entry(at), row))),
        });
        self.tries_left = self.tries_left.saturating_sub(1);
        if let Some((values, is_int)) = result {
            let origin = Derivation::Step(step, [0, 1, 2].map(|at| operands[at.min(operands.len() - 1)]));
            self.keep(Entry { origin, bits: self.bits, values, is_int, is_constant: false });
        }
    }

    /// Whether an entry only shifts or scales another by a constant, which fitting does better.
    pub fn is_rescaled(&self, entry: usize) -> bool {
        let is_linear = |op: &Op, operands: &[Expr]| match op {
            Op::Add | Op::Subtract | Op::Multiply => operands.iter().any(|operand| matches!(operand, Expr::Const(_))),
            Op::Divide => matches!(operands[1], Expr::Const(_)),
            _ => *op == Op::Negate,
        };
        let expr = self.expr(entry);
        let is_percent =
            expr.children().contains(&&Expr::number(1)) && matches!(expr, Expr::Apply(Op::Add | Op::Subtract, _));
        self.entries[entry].is_constant
            || is_percent
            || matches!(&expr, Expr::Apply(op, operands) if is_linear(op, operands))
    }
}
