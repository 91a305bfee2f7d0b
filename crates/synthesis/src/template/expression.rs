//! Arithmetic and boolean expressions, read with the usual precedence.

use crate::Op;
use habitus_method::Value;
use habitus_text::{Number, Token};
use std::collections::BTreeSet;

const NESTING_MAX: usize = 32;

#[derive(Clone, Debug, PartialEq)]
pub struct Expression {
    pub value: Value,
    /// The operators in it, with `.` if it has a decimal. Empty for a lone number.
    pub features: BTreeSet<String>,
    pub tokens: usize,
}

/// Reads the longest expression that `tokens` start with, if it has a value.
pub fn read_expression(tokens: &[Token]) -> Option<Expression> {
    let mut reader = Reader { tokens, at: 0, features: BTreeSet::new() };
    let value = reader.above(0, 0)?;
    Some(Expression { value, features: reader.features, tokens: reader.at })
}

struct Reader<'a> {
    tokens: &'a [Token],
    at: usize,
    features: BTreeSet<String>,
}

const NOT: u8 = 3;
const POWER: u8 = 6;

fn binary(key: &str) -> Option<(Op, u8)> {
    Some(match key {
        "or" => (Op::Or, 1),
        "and" => (Op::And, 2),
        "+" => (Op::Add, 4),
        "-" => (Op::Subtract, 4),
        "*" | "×" => (Op::Multiply, 5),
        "/" | "÷" => (Op::Divide, 5),
        "^" => (Op::Power, POWER),
        _ => return None,
    })
}

impl Reader<'_> {
    fn key(&self) -> &str {
        self.tokens.get(self.at).map_or("", |token| &token.key)
    }

    fn above(&mut self, floor: u8, depth: usize) -> Option<Value> {
        let mut value = self.operand(depth)?;
        while let Some((op, level)) = binary(self.key()).filter(|(_, level)| *level > floor) {
            if matches!(op, Op::And | Op::Or) != matches!(value, Value::Bool(_)) {
                break; // "3 + 4 and 5": this "and" is English.
            }
            // People disagree on -2^2 and on 2^3^2.
            if op == Op::Power && self.tokens[self.at - 1].key.starts_with('-') {
                return None;
            }
            self.features.insert(self.key().to_owned());
            self.at += 1;
            let right = self.above(level, depth + 1)?;
            if op == Op::Power && self.key() == "^" {
                return None;
            }
            value = op.apply(&[value, right])?;
        }
        Some(value)
    }

    fn operand(&mut self, depth: usize) -> Option<Value> {
        let token = self.tokens.get(self.at).filter(|_| depth < NESTING_MAX)?;
        self.at += 1;
        match token.key.as_str() {
            "true" => Some(Value::Bool(true)),
            "false" => Some(Value::Bool(false)),
            "not" => {
                self.features.insert("not".to_owned());
                Op::Not.apply(&[self.above(NOT, depth + 1)?])
            }
            "(" => {
                let value = self.above(0, depth + 1)?;
                let closed = self.key() == ")";
                self.at += 1;
                closed.then_some(value)
            }
            _ => {
                let numeral = token.numeral().filter(|numeral| !numeral.padded && !numeral.ordinal)?;
                if matches!(numeral.value, Number::Float(_)) {
                    self.features.insert(".".to_owned());
                }
                Some(Value::Number(numeral.value))
            }
        }
    }
}
