//! Python's builtin functions, and those of `math`.

use ruff_python_ast::{CmpOp, ExprCall};
use wasm_encoder::InstructionSink;

use super::Result;
use super::emitter::Slot;
use super::function::Lowering;
use super::kinds::Kinds;

impl<'a> Lowering<'_, 'a> {
    pub fn builtin(&mut self, name: &str, call: &'a ExprCall) -> Result<Slot> {
        if let ("pow", [base, exponent]) = (name, &*call.arguments.args)
            && call.arguments.keywords.is_empty()
        {
            return self.power(base, exponent);
        }
        let arguments = self.arguments(call)?;
        match (name, &arguments[..]) {
            ("abs", &[value]) => self.dispatch(&[value], &|this, operands| Ok(this.absolute(operands[0]))),
            ("min", [_, _, ..]) => self.extreme(&arguments, CmpOp::Lt),
            ("max", [_, _, ..]) => self.extreme(&arguments, CmpOp::Gt),
            ("int", &[value]) => self.round_to_int(value, |_| {}),
            ("float", &[value]) => self.map_as_float(value, |_| {}),
            ("bool", &[value]) => {
                self.out.push_truth(value);
                Ok(self.out.pop_bool())
            }
            ("round", &[value]) => self.round_to_int(value, |op| _ = op.f64_nearest()),
            ("round", &[value, digits]) => {
                let digits = self.integers(&[digits], call)?[0];
                self.dispatch(&[value], &|this, operands| {
                    let function = if operands[0].is_float() { "round_float" } else { "round_int" };
                    this.call_library(function, &[operands[0], digits])
                })
            }
            ("pow", [_, _, _]) => self.on_integers("modular_power", &arguments, call),
            _ => Err(self.source.unsupported(call)),
        }
    }

    pub fn math(&mut self, name: &str, call: &'a ExprCall) -> Result<Slot> {
        let arguments = self.arguments(call)?;
        match (name, &arguments[..]) {
            ("floor", &[value]) => self.round_to_int(value, |op| _ = op.f64_floor()),
            ("ceil", &[value]) => self.round_to_int(value, |op| _ = op.f64_ceil()),
            ("trunc", &[value]) => self.round_to_int(value, |_| {}),
            ("fabs", &[value]) => self.map_as_float(value, |op| _ = op.f64_abs()),
            ("sqrt", &[value]) => {
                let root = self.map_as_float(value, |op| _ = op.f64_sqrt())?;
                // The root of a negative number is NaN here, and an error in Python.
                self.out.push_float(root);
                self.out.push_float(root);
                self.out.op().f64_ne();
                self.out.trap_if();
                Ok(root)
            }
            ("gcd", _) => self.fold_integers("gcd", 0, &arguments, call),
            ("lcm", _) => self.fold_integers("lcm", 1, &arguments, call),
            ("isqrt", [_]) => self.on_integers("isqrt", &arguments, call),
            ("factorial" | "perm", &[n]) => self.on_integers("perm", &[n, n], call),
            ("perm", [_, _]) => self.on_integers("perm", &arguments, call),
            ("comb", [_, _]) => self.on_integers("comb", &arguments, call),
            _ => Err(self.source.unsupported(call)),
        }
    }

    fn on_integers(&mut self, function: &'static str, arguments: &[Slot], call: &ExprCall) -> Result<Slot> {
        let integers = self.integers(arguments, call)?;
        self.call_library(function, &integers)
    }

    fn fold_integers(
        &mut self,
        function: &'static str,
        identity: i64,
        arguments: &[Slot],
        call: &ExprCall,
    ) -> Result<Slot> {
        let mut integers = self.integers(arguments, call)?;
        while integers.len() < 2 {
            integers.push(self.out.int(identity));
        }
        integers[1..].iter().try_fold(integers[0], |so_far, &next| self.call_library(function, &[so_far, next]))
    }

    fn absolute(&mut self, value: Slot) -> Slot {
        if value.is_float() {
            self.out.push_float(value);
            self.out.op().f64_abs();
            return self.out.pop_float();
        }
        let negated = self.negate(value);
        self.out.op().local_get(negated.bits).local_get(value.bits);
        self.out.op().local_get(value.bits).i64_const(0).i64_lt_s().select();
        self.out.pop_int()
    }

    /// Among equals the first wins, and keeps its kind: `max(1, 1.0)` is `1`.
    fn extreme(&mut self, arguments: &[Slot], beats: CmpOp) -> Result<Slot> {
        let mut best = self.out.copy(arguments[0]);
        for &challenger in &arguments[1..] {
            let wins = self.compare(challenger, beats, best)?;
            self.out.push_truth(wins);
            self.out.open_if();
            self.out.merge(challenger, &mut best);
            self.out.close();
        }
        Ok(best)
    }

    /// The conversion truncates, and traps on NaN and beyond 64 bits.
    fn round_to_int(&mut self, value: Slot, rounding: fn(&mut InstructionSink)) -> Result<Slot> {
        self.dispatch(&[value], &|this, operands| {
            if !operands[0].is_float() {
                return Ok(operands[0].with_kinds(Kinds::INT));
            }
            this.out.push_float(operands[0]);
            rounding(&mut this.out.op());
            this.out.op().i64_trunc_f64_s();
            Ok(this.out.pop_int())
        })
    }

    fn map_as_float(&mut self, value: Slot, function: fn(&mut InstructionSink)) -> Result<Slot> {
        self.dispatch(&[value], &|this, operands| {
            this.out.push_float(operands[0]);
            function(&mut this.out.op());
            Ok(this.out.pop_float())
        })
    }
}
