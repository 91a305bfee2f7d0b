//! Arithmetic, comparison and logic, with Python's results.

use super::Op;
use habitus_method::Value;
use habitus_text::{EXACT_FLOAT_MAX, Number};
use std::cmp::Ordering;

/// Rounding allows this much for float noise: `1.1 * 10` must round up to 11.
const NOISE: f64 = 1e-9;

pub fn apply(op: Op, operands: &[Value]) -> Option<Value> {
    match operands {
        [Value::Number(a), Value::Number(b)] => binary(op, *a, *b),
        [Value::Number(a)] => unary(op, *a).map(Value::Number),
        [Value::Bool(a), Value::Bool(b)] if op == Op::And => Some(Value::Bool(*a && *b)),
        [Value::Bool(a), Value::Bool(b)] if op == Op::Or => Some(Value::Bool(*a || *b)),
        [Value::Bool(a)] if op == Op::Not => Some(Value::Bool(!a)),
        [Value::Text(a), Value::Text(b)] if op == Op::Equal => Some(Value::Bool(a == b)),
        _ => None,
    }
}

/// Larger floats have lost whole digits, so nothing is computed from them.
fn precise(value: f64) -> Option<Number> {
    (value.abs() < EXACT_FLOAT_MAX).then_some(Number::Float(value))
}

pub fn compare(a: Number, b: Number) -> Ordering {
    match (a, b) {
        (Number::Int(a), Number::Int(b)) => a.cmp(&b),
        _ => a.float().partial_cmp(&b.float()).unwrap_or(Ordering::Equal),
    }
}

fn binary(op: Op, a: Number, b: Number) -> Option<Value> {
    let number = match op {
        Op::Less => return Some(Value::Bool(compare(a, b).is_lt())),
        Op::AtMost => return Some(Value::Bool(compare(a, b).is_le())),
        Op::Equal => return Some(Value::Bool(compare(a, b).is_eq())),
        Op::Min => {
            if compare(b, a).is_lt() {
                b
            } else {
                a
            }
        }
        Op::Max => {
            if compare(b, a).is_gt() {
                b
            } else {
                a
            }
        }
        _ => match (a, b) {
            (Number::Int(a), Number::Int(b)) if op != Op::Divide && (op != Op::Power || b >= 0) => {
                Number::Int(on_ints(op, a, b)?)
            }
            _ => precise(on_floats(op, precise(a.float())?.float(), precise(b.float())?.float())?)?,
        },
    };
    Some(Value::Number(number))
}

fn on_ints(op: Op, a: i128, b: i128) -> Option<i128> {
    let remainder = || a.checked_rem(b).map(|r| if r != 0 && (r < 0) != (b < 0) { r + b } else { r });
    match op {
        Op::Add => a.checked_add(b),
        Op::Subtract => a.checked_sub(b),
        Op::Multiply => a.checked_mul(b),
        Op::Remainder => remainder(),
        Op::Quotient => a.checked_sub(remainder()?)?.checked_div(b),
        Op::Power => a.checked_pow(u32::try_from(b).ok().filter(|b| *b <= 1000)?),
        _ => None,
    }
}

fn on_floats(op: Op, a: f64, b: f64) -> Option<f64> {
    match op {
        Op::Add => Some(a + b),
        Op::Subtract => Some(a - b),
        Op::Multiply => Some(a * b),
        Op::Divide => Some(a / b),
        Op::Power if b == 2.0 => Some(a * a),
        Op::Power => Some(libm::pow(a, b)),
        // `1 // 0.1` is 9: float `//` and `%` surprise, so no learned code uses them.
        _ => None,
    }
}

fn unary(op: Op, a: Number) -> Option<Number> {
    let rounded = |round: fn(f64) -> f64| match a {
        // Their Python goes through a float, which must hold a half beside the number.
        Number::Int(_) => precise(a.float() * 4.0).map(|_| a),
        Number::Float(x) => precise(x).map(|_| Number::Int(i128::from(round(x) as i64))),
    };
    match (op, a) {
        (Op::Negate, Number::Int(x)) => x.checked_neg().map(Number::Int),
        (Op::Negate, Number::Float(x)) => Some(Number::Float(-x)),
        (Op::Abs, Number::Int(x)) => x.checked_abs().map(Number::Int),
        (Op::Abs, Number::Float(x)) => Some(Number::Float(x.abs())),
        (Op::Sqrt, _) => precise(libm::sqrt(precise(a.float())?.float())),
        (Op::RoundUp, _) => rounded(|x| libm::ceil(x - NOISE)),
        (Op::RoundDown, _) => rounded(|x| libm::floor(x + NOISE)),
        (Op::RoundHalfUp, _) => rounded(|x| libm::floor(x + 0.5 + NOISE)),
        (Op::RoundHalfEven, _) => rounded(libm::rint),
        _ => None,
    }
}
