//! Compiles expressions.

use std::f64::consts;

use ruff_python_ast::{BoolOp, Expr, ExprBoolOp, ExprCompare, ExprIf, ExprUnaryOp, Number, Operator, UnaryOp};
use ruff_text_size::Ranged;

use super::emitter::Slot;
use super::function::Lowering;
use super::kinds::Kinds;
use super::shapes::{self, Shape};
use super::source::Global;
use super::{NotCompilable, Result};

const MAX_NESTING: usize = 200;

impl<'a> Lowering<'_, 'a> {
    /// Evaluates an expression that must have the given shape, into one slot per number.
    pub fn values(&mut self, expression: &'a Expr, shape: Shape) -> Result<Vec<Slot>> {
        if self.nesting == MAX_NESTING {
            return Err(self.source.refuse("an expression is nested too deeply", expression));
        }
        self.nesting += 1;
        let values = match (expression, shapes::members(expression)) {
            (Expr::If(choice), _) => self.conditional(choice, shape),
            (Expr::Call(call), _) => self.call(call, shape),
            (_, Some(items)) if shape == Shape::Sequence(items.len()) => {
                items.iter().map(|item| self.number(item)).collect()
            }
            (_, None) if shape == Shape::Number => self.scalar(expression).map(|value| vec![value]),
            _ => Err(self.wrong_shape(expression)),
        };
        self.nesting -= 1;
        values
    }

    pub fn number(&mut self, expression: &'a Expr) -> Result<Slot> {
        Ok(self.values(expression, Shape::Number)?[0])
    }

    pub fn push_condition(&mut self, test: &'a Expr) -> Result<()> {
        let value = self.number(test)?;
        self.out.push_truth(value);
        Ok(())
    }

    pub fn wrong_shape(&self, node: &impl Ranged) -> NotCompilable {
        let reason = "a tuple or list can only be returned or unpacked, and always at one length";
        self.source.refuse(reason, node)
    }

    fn scalar(&mut self, expression: &'a Expr) -> Result<Slot> {
        match expression {
            Expr::NumberLiteral(literal) => match &literal.value {
                Number::Int(number) if let Some(number) = number.as_i64() => Ok(self.out.int(number)),
                Number::Float(number) => Ok(self.out.float(*number)),
                _ => Err(self.source.unsupported(expression)),
            },
            Expr::BooleanLiteral(literal) => Ok(self.out.int(literal.value.into()).with_kinds(Kinds::BOOL)),
            Expr::BinOp(operation) => self.binary(&operation.left, operation.op, &operation.right),
            Expr::UnaryOp(operation) => self.unary(operation),
            Expr::BoolOp(chain) => self.and_or(chain),
            Expr::Compare(chain) => self.comparison(chain),
            _ => match (self.global(expression), expression) {
                (None, Expr::Name(name)) => Ok(self.load(&name.id)),
                (Some(Global::Constant(literal)), _) => self.number(literal),
                (Some(Global::MathMember("pi")), _) => Ok(self.out.float(consts::PI)),
                (Some(Global::MathMember("tau")), _) => Ok(self.out.float(consts::TAU)),
                (Some(Global::MathMember("e")), _) => Ok(self.out.float(consts::E)),
                _ => Err(self.source.unsupported(expression)),
            },
        }
    }

    pub fn binary(&mut self, left: &'a Expr, operator: Operator, right: &'a Expr) -> Result<Slot> {
        use Operator::{Add, Div, FloorDiv, Mod, Mult, Pow, Sub};
        match operator {
            Pow => self.power(left, right),
            Add | Sub | Mult | Div | FloorDiv | Mod => {
                let (left, right) = (self.number(left)?, self.number(right)?);
                self.arithmetic(left, operator, right)
            }
            _ => Err(self.source.refuse(&format!("`{operator}` is outside the numeric subset"), right)),
        }
    }

    fn unary(&mut self, operation: &'a ExprUnaryOp) -> Result<Slot> {
        let operand = self.number(&operation.operand)?;
        match operation.op {
            UnaryOp::Not => {
                self.out.push_truth(operand);
                self.out.op().i32_eqz();
                Ok(self.out.pop_bool())
            }
            UnaryOp::USub => self.dispatch(&[operand], &|this, operands| Ok(this.negate(operands[0]))),
            UnaryOp::UAdd => {
                let one = self.out.int(1);
                self.arithmetic(operand, Operator::Mult, one)
            }
            UnaryOp::Invert => Err(self.source.unsupported(operation)),
        }
    }

    fn conditional(&mut self, choice: &'a ExprIf, shape: Shape) -> Result<Vec<Slot>> {
        let mut results: Vec<Slot> = (0..shape.width()).map(|_| self.out.slot(Kinds::NEVER)).collect();
        self.push_condition(&choice.test)?;
        self.out.open_if();
        self.values_into(&choice.body, shape, &mut results)?;
        self.out.op().else_();
        self.values_into(&choice.orelse, shape, &mut results)?;
        self.out.close();
        Ok(results)
    }

    fn values_into(&mut self, expression: &'a Expr, shape: Shape, results: &mut [Slot]) -> Result<()> {
        for (value, result) in self.values(expression, shape)?.into_iter().zip(results) {
            self.out.merge(value, result);
        }
        Ok(())
    }

    /// Gives the operand that decides, whatever its kind, as Python does.
    fn and_or(&mut self, chain: &'a ExprBoolOp) -> Result<Slot> {
        let mut result = self.out.slot(Kinds::NEVER);
        let decided = self.out.open_block();
        for operand in &chain.values {
            let value = self.number(operand)?;
            self.out.merge(value, &mut result);
            self.out.push_truth(value);
            if chain.op == BoolOp::And {
                self.out.op().i32_eqz();
            }
            self.out.branch_if(decided);
        }
        self.out.close();
        Ok(result)
    }

    fn comparison(&mut self, chain: &'a ExprCompare) -> Result<Slot> {
        use ruff_python_ast::CmpOp::{In, Is, IsNot, NotIn};
        if chain.ops.iter().any(|operator| matches!(operator, In | NotIn | Is | IsNot)) {
            return Err(self.source.unsupported(chain));
        }
        let result = self.out.slot(Kinds::BOOL);
        let mut left = self.number(&chain.left)?;
        let decided = self.out.open_block();
        for (&operator, operand) in chain.ops.iter().zip(&chain.comparators) {
            let right = self.number(operand)?;
            let holds = self.compare(left, operator, right)?;
            self.out.op().local_get(holds.bits).local_tee(result.bits).i64_eqz();
            self.out.branch_if(decided);
            left = right;
        }
        self.out.close();
        Ok(result)
    }
}
