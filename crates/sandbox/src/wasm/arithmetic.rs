//! Python's operators on numbers.

use ruff_python_ast::{CmpOp, Expr, Number, Operator};

use super::Result;
use super::emitter::Slot;
use super::function::Lowering;

/// Up to here, every integer is also a float.
const EXACT_INTEGERS: i64 = 1 << 53;
/// Short of 2^63 by more than the rounding of a product of floats can hide.
const LARGEST_PRODUCT: f64 = 9.223_372_036_854e18;

impl<'a> Lowering<'_, 'a> {
    /// One of `+ - * / // %`.
    pub fn arithmetic(&mut self, left: Slot, operator: Operator, right: Slot) -> Result<Slot> {
        self.dispatch(&[left, right], &|this, operands| {
            let (a, b) = (operands[0], operands[1]);
            if a.is_float() || b.is_float() {
                return this.float_arithmetic(a, operator, b);
            }
            Ok(match operator {
                Operator::Add => this.add_ints(a, b),
                Operator::Sub => this.subtract_ints(a, b),
                Operator::Mult => this.multiply_ints(a, b),
                Operator::Div => {
                    this.require_exact_as_float(a);
                    this.require_exact_as_float(b);
                    this.float_arithmetic(a, operator, b)?
                }
                _ => this.floor_divide_ints(a, operator, b),
            })
        })
    }

    pub fn add_ints(&mut self, a: Slot, b: Slot) -> Slot {
        self.out.op().local_get(a.bits).local_get(b.bits).i64_add();
        let sum = self.out.pop_int();
        self.trap_if_signs_differ([(a, sum), (b, sum)]);
        sum
    }

    fn subtract_ints(&mut self, a: Slot, b: Slot) -> Slot {
        self.out.op().local_get(a.bits).local_get(b.bits).i64_sub();
        let difference = self.out.pop_int();
        self.trap_if_signs_differ([(a, b), (a, difference)]);
        difference
    }

    /// Traps if they differ within both pairs, which is how overflow shows.
    fn trap_if_signs_differ(&mut self, pairs: [(Slot, Slot); 2]) {
        for (a, b) in pairs {
            self.out.op().local_get(a.bits).local_get(b.bits).i64_xor();
        }
        self.out.op().i64_and().i64_const(0).i64_lt_s();
        self.out.trap_if();
    }

    fn multiply_ints(&mut self, a: Slot, b: Slot) -> Slot {
        self.out.push_float(a);
        self.out.push_float(b);
        self.out.op().f64_mul().f64_abs().f64_const(LARGEST_PRODUCT.into()).f64_gt();
        self.out.trap_if();
        self.out.op().local_get(a.bits).local_get(b.bits).i64_mul();
        self.out.pop_int()
    }

    /// `//` or `%`. WebAssembly truncates, and itself traps on a zero divisor and on overflow.
    fn floor_divide_ints(&mut self, a: Slot, operator: Operator, b: Slot) -> Slot {
        self.out.op().local_get(a.bits).local_get(b.bits).i64_rem_s();
        let rest = self.out.pop_int();
        self.out.op().local_get(rest.bits).i64_const(0).i64_ne();
        self.out.op().local_get(rest.bits).local_get(b.bits).i64_xor().i64_const(0).i64_lt_s().i32_and();
        let rounded_up = self.out.pop_bool();
        if operator == Operator::Mod {
            self.out.op().local_get(rest.bits).local_get(rounded_up.bits).local_get(b.bits).i64_mul().i64_add();
        } else {
            self.out.op().local_get(a.bits).local_get(b.bits).i64_div_s().local_get(rounded_up.bits).i64_sub();
        }
        self.out.pop_int()
    }

    fn float_arithmetic(&mut self, a: Slot, operator: Operator, b: Slot) -> Result<Slot> {
        if matches!(operator, Operator::FloorDiv | Operator::Mod) {
            let function = if operator == Operator::Mod { "float_modulo" } else { "float_floor_divide" };
            let operands = [self.convert_to_float(a), self.convert_to_float(b)];
            return self.call_library(function, &operands);
        }
        if operator == Operator::Div {
            self.out.push_truth(b);
            self.out.op().i32_eqz();
            self.out.trap_if();
        }
        self.out.push_float(a);
        self.out.push_float(b);
        match operator {
            Operator::Add => self.out.op().f64_add(),
            Operator::Sub => self.out.op().f64_sub(),
            Operator::Mult => self.out.op().f64_mul(),
            _ => self.out.op().f64_div(),
        };
        Ok(self.out.pop_float())
    }

    /// The slot must be surely a float or surely not, as must that of `negate`.
    pub fn convert_to_float(&mut self, value: Slot) -> Slot {
        self.out.push_float(value);
        self.out.pop_float()
    }

    pub fn negate(&mut self, value: Slot) -> Slot {
        if value.is_float() {
            self.out.push_float(value);
            self.out.op().f64_neg();
            return self.out.pop_float();
        }
        let zero = self.out.int(0);
        self.subtract_ints(zero, value)
    }

    fn require_exact_as_float(&mut self, value: Slot) {
        if !value.is_float() {
            self.out.op().local_get(value.bits).i64_const(EXACT_INTEGERS).i64_add();
            self.out.op().i64_const(2 * EXACT_INTEGERS).i64_gt_u();
            self.out.trap_if();
        }
    }

    /// One of `== != < <= > >=`.
    pub fn compare(&mut self, left: Slot, operator: CmpOp, right: Slot) -> Result<Slot> {
        self.dispatch(&[left, right], &|this, operands| {
            let floats = operands.iter().any(|operand| operand.is_float());
            for &operand in operands {
                if floats {
                    this.require_exact_as_float(operand);
                    this.out.push_float(operand);
                } else {
                    this.out.op().local_get(operand.bits);
                }
            }
            let mut op = this.out.op();
            match (operator, floats) {
                (CmpOp::Eq, true) => op.f64_eq(),
                (CmpOp::Eq, false) => op.i64_eq(),
                (CmpOp::Lt, true) => op.f64_lt(),
                (CmpOp::Lt, false) => op.i64_lt_s(),
                (CmpOp::LtE, true) => op.f64_le(),
                (CmpOp::LtE, false) => op.i64_le_s(),
                (CmpOp::Gt, true) => op.f64_gt(),
                (CmpOp::Gt, false) => op.i64_gt_s(),
                (CmpOp::GtE, true) => op.f64_ge(),
                (CmpOp::GtE, false) => op.i64_ge_s(),
                (_, true) => op.f64_ne(),
                (_, false) => op.i64_ne(),
            };
            Ok(this.out.pop_bool())
        })
    }

    pub fn power(&mut self, base: &'a Expr, exponent: &'a Expr) -> Result<Slot> {
        let operands = [self.number(base)?, self.number(exponent)?];
        // Code that could only ever trap is better refused.
        if literal_value(exponent).is_some_and(|number| number != 0.5 && number.fract() != 0.0) {
            return Err(self.source.refuse("a fractional power other than 0.5 cannot be exact", exponent));
        }
        // Any other negative power of an integer traps, so that `a ** b` is known to be an integer.
        let negative = literal_value(exponent).is_some_and(|number| number < 0.0);
        self.dispatch(&operands, &|this, operands| {
            if negative || operands.iter().any(|operand| operand.is_float()) {
                let operands = [this.convert_to_float(operands[0]), this.convert_to_float(operands[1])];
                this.call_library("float_power", &operands)
            } else {
                this.call_library("int_power", operands)
            }
        })
    }
}

/// The value of an exponent such as `2`, `-1.5` or `1 / 3`.
fn literal_value(expression: &Expr) -> Option<f64> {
    match expression {
        Expr::NumberLiteral(literal) => match &literal.value {
            Number::Int(number) => number.as_i32().map(f64::from),
            Number::Float(number) => Some(*number),
            Number::Complex { .. } => None,
        },
        Expr::UnaryOp(unary) if unary.op.is_u_sub() => Some(-literal_value(&unary.operand)?),
        Expr::BinOp(binary) if binary.op == Operator::Div => {
            Some(literal_value(&binary.left)? / literal_value(&binary.right)?)
        }
        _ => None,
    }
}
