//! Compiles calls to functions that are written in Python: the code's own, and those of `library.py`.

use ruff_python_ast::{ExprCall, Operator};

use super::Result;
use super::emitter::Slot;
use super::function::{CALL_DEPTH_LOCAL, Lowering};
use super::kinds::Kinds;
use super::shapes::Shape;
use super::source::Global;

impl<'a> Lowering<'_, 'a> {
    pub fn call(&mut self, call: &'a ExprCall, shape: Shape) -> Result<Vec<Slot>> {
        match (self.global(&call.func), shape) {
            (Some(Global::Function(definition)), _) => {
                let arguments = self.arguments(call)?;
                let callee = self.program.specialise(self.source, definition, kinds_of(&arguments))?;
                if self.program.specialisations[callee].shape != shape {
                    return Err(self.wrong_shape(call));
                }
                Ok(self.emit_call(callee, &arguments))
            }
            (Some(Global::Builtin("divmod")), Shape::Sequence(2)) if let [a, b] = self.arguments(call)?[..] => {
                Ok(vec![self.arithmetic(a, Operator::FloorDiv, b)?, self.arithmetic(a, Operator::Mod, b)?])
            }
            (Some(Global::Builtin(name)), Shape::Number) => Ok(vec![self.builtin(name, call)?]),
            (Some(Global::MathMember(name)), Shape::Number) => Ok(vec![self.math(name, call)?]),
            _ => Err(self.source.unsupported(call)),
        }
    }

    pub fn arguments(&mut self, call: &'a ExprCall) -> Result<Vec<Slot>> {
        if !call.arguments.keywords.is_empty() {
            return Err(self.source.unsupported(call));
        }
        call.arguments.args.iter().map(|argument| self.number(argument)).collect()
    }

    /// Copies of arguments that Python requires to be integers.
    pub fn integers(&mut self, arguments: &[Slot], call: &ExprCall) -> Result<Vec<Slot>> {
        let integers = arguments.iter().map(|&argument| {
            if argument.is_float() {
                return Err(self.source.refuse("a float is given where an integer is required", call));
            }
            if argument.kinds.may_be_float() {
                self.out.push_is_float(argument);
                self.out.trap_if();
            }
            self.out.op().local_get(argument.bits);
            Ok(self.out.pop_int())
        });
        integers.collect()
    }

    pub fn call_library(&mut self, name: &'static str, arguments: &[Slot]) -> Result<Slot> {
        let library = self.program.library;
        let callee = self.program.specialise(library, library.function(name)?, kinds_of(arguments))?;
        Ok(self.emit_call(callee, arguments)[0])
    }

    fn emit_call(&mut self, callee: usize, arguments: &[Slot]) -> Vec<Slot> {
        self.out.op().local_get(CALL_DEPTH_LOCAL).i64_const(1).i64_add();
        for &argument in arguments {
            self.out.push(argument);
        }
        self.out.op().call(callee as u32);
        let kinds = &self.program.specialisations[callee].results;
        let results: Vec<Slot> = kinds.iter().map(|&kinds| self.out.slot(kinds)).collect();
        for &result in results.iter().rev() {
            self.out.pop_into(result);
        }
        results
    }
}

fn kinds_of(arguments: &[Slot]) -> Vec<Kinds> {
    arguments.iter().map(|argument| argument.kinds).collect()
}
