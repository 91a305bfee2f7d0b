//! Programs as search builds them: trees of primitives that run here and print as Python.

mod arithmetic;
mod dates;
mod number_theory;
mod op;
pub mod python;
mod sequences;
mod strings;

pub use number_theory::gcd;
pub use op::Op;

use habitus_method::Value;
use habitus_text::Number;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Expr {
    Arg(usize),
    Const(Value),
    Apply(Op, Vec<Expr>),
    /// The condition, the value if it holds, and the value if not.
    If(Box<[Expr; 3]>),
    /// Picks a branch by a word. It has no value for any other word.
    Table(Box<Expr>, Vec<(String, Expr)>),
    Call(Arc<Subprogram>, Vec<Expr>),
}

/// A method that was learned earlier, as a piece of a new one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Subprogram {
    pub name: String,
    pub parameters: Vec<String>,
    pub body: Expr,
}

impl Op {
    pub fn of<const N: usize>(self, operands: [Expr; N]) -> Expr {
        Expr::Apply(self, operands.into())
    }
}

impl Expr {
    pub fn number(value: impl Into<f64>) -> Self {
        Self::Const(Value::Number(Number::simplest(value.into())))
    }

    pub fn text(text: &str) -> Self {
        Self::Const(text.into())
    }

    pub fn choose(condition: Self, then: Self, otherwise: Self) -> Self {
        Self::If(Box::new([condition, then, otherwise]))
    }

    /// Rounds in one way below zero, and in another from zero up.
    pub fn rounded_by_sign(value: Self, below: Op, above: Op) -> Self {
        Self::choose(Op::Less.of([value.clone(), Self::number(0)]), below.of([value.clone()]), above.of([value]))
    }

    pub fn eval(&self, args: &[Value]) -> Option<Value> {
        let all = |operands: &[Expr]| operands.iter().map(|operand| operand.eval(args)).collect::<Option<Vec<_>>>();
        match self {
            Self::Arg(index) => args.get(*index).cloned(),
            Self::Const(value) => Some(value.clone()),
            // Search spends its time here, so the usual sizes do not allocate.
            Self::Apply(op, operands) => match operands.as_slice() {
                [a] => op.apply(&[a.eval(args)?]),
                [a, b] => op.apply(&[a.eval(args)?, b.eval(args)?]),
                operands => op.apply(&all(operands)?),
            },
            Self::If(parts) => parts[if parts[0].eval(args)?.truth()? { 1 } else { 2 }].eval(args),
            Self::Table(key, branches) => {
                let key = key.eval(args)?;
                branches.iter().find(|(word, _)| Some(word.as_str()) == key.text())?.1.eval(args)
            }
            Self::Call(part, operands) => part.body.eval(&all(operands)?),
        }
    }

    pub fn children(&self) -> Vec<&Expr> {
        match self {
            Self::Arg(_) | Self::Const(_) => Vec::new(),
            Self::Apply(_, operands) | Self::Call(_, operands) => operands.iter().collect(),
            Self::If(parts) => parts.iter().collect(),
            Self::Table(key, branches) => {
                std::iter::once(&**key).chain(branches.iter().map(|(_, branch)| branch)).collect()
            }
        }
    }

    /// Whether this or any expression inside it passes the test.
    pub fn contains(&self, test: &impl Fn(&Expr) -> bool) -> bool {
        test(self) || self.children().into_iter().any(|child| child.contains(test))
    }

    /// Whether it is plain arithmetic that keeps whole numbers whole.
    pub fn stays_whole(&self) -> bool {
        use Op::{Add, AtMost, Equal, Less, Max, Min, Multiply, Quotient, Remainder, Subtract};
        !self.contains(&|part| match part {
            Self::Arg(_) | Self::If(_) => false,
            Self::Const(value) => value.int().is_none(),
            Self::Apply(op, _) => {
                ![Add, Subtract, Multiply, Quotient, Remainder, Min, Max, Less, AtMost, Equal].contains(op)
            }
            Self::Table(..) | Self::Call(..) => true,
        })
    }

    pub fn is_well_formed(&self, args: usize) -> bool {
        !self.contains(&|expr| match expr {
            Self::Arg(index) => *index >= args,
            Self::Apply(op, operands) => op.arity() != operands.len(),
            _ => false,
        })
    }

    pub fn uses(&self, arg: usize) -> bool {
        self.contains(&|expr| *expr == Self::Arg(arg))
    }

    /// Rebuilds the tree from the leaves up, passing each node through `change`.
    pub fn rewrite(&self, change: &impl Fn(Expr) -> Expr) -> Expr {
        let each = |operands: &[Expr]| operands.iter().map(|operand| operand.rewrite(change)).collect();
        change(match self {
            Self::Arg(_) | Self::Const(_) => self.clone(),
            Self::Apply(op, operands) => Self::Apply(*op, each(operands)),
            Self::Call(part, operands) => Self::Call(part.clone(), each(operands)),
            Self::If(parts) => Self::If(Box::new(parts.each_ref().map(|part| part.rewrite(change)))),
            Self::Table(key, branches) => Self::Table(
                Box::new(key.rewrite(change)),
                branches.iter().map(|(word, branch)| (word.clone(), branch.rewrite(change))).collect(),
            ),
        })
    }

    /// Puts an expression in the place of each argument.
    pub fn fill(&self, with: impl Fn(usize) -> Expr) -> Expr {
        self.rewrite(&|expr| if let Self::Arg(index) = expr { with(index) } else { expr })
    }
}
