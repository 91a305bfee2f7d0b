//! Compiles one specialised function: its frame, its names and its variables.

use std::collections::{BTreeSet, HashMap, HashSet};

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{Expr, Stmt};
use wasm_encoder::Function;

use super::Result;
use super::emitter::{BlockLabel, Emitter, Slot};
use super::kinds::Kinds;
use super::program::{Program, Specialisation};
use super::source::{self, Global, ParsedSource};
use crate::limits;

/// The first parameter of every function counts the calls that are under way.
pub const CALL_DEPTH_LOCAL: u32 = 0;
/// A little short of where Python raises `RecursionError`, whose count starts higher.
const MAX_CALL_DEPTH: i64 = limits::CALL_DEPTH as i64 - 100;
/// The most that engines accept.
const MAX_LOCALS: u32 = 50_000;

#[derive(Clone, Copy)]
pub struct Loop {
    pub next: BlockLabel,
    pub exit: BlockLabel,
}

pub struct Lowering<'p, 'a> {
    pub program: &'p mut Program<'a>,
    pub source: &'a ParsedSource<'a>,
    pub out: Emitter,
    pub loops: Vec<Loop>,
    /// How deep the expression in hand is nested.
    pub nesting: usize,
    /// The variables that have a value on every path to this point.
    pub assigned: HashSet<&'a str>,
    index: usize,
    variables: HashMap<&'a str, Slot>,
    imports: HashMap<&'a str, Global<'a>>,
}

impl<'p, 'a> Lowering<'p, 'a> {
    pub fn lower(program: &'p mut Program<'a>, index: usize) -> Result<Function> {
        let Specialisation { source, definition, ref arguments, .. } = program.specialisations[index];
        let arguments = arguments.clone();
        let mut this = Self {
            program,
            source,
            out: Emitter::new(1 + 2 * arguments.len() as u32),
            loops: Vec::new(),
            nesting: 0,
            assigned: HashSet::new(),
            index,
            variables: HashMap::new(),
            imports: HashMap::new(),
        };
        let parameters = definition.parameters.args.iter().map(|parameter| parameter.name().as_str());
        let mut names = AssignedNames(parameters.clone().collect());
        names.visit_body(&definition.body);
        for name in names.0 {
            this.variables.insert(name, this.out.slot(Kinds::NEVER));
        }
        for ((name, kinds), bits) in parameters.zip(arguments).zip((1..).step_by(2)) {
            this.store(name, Slot { bits, kinds });
        }
        this.out.op().local_get(CALL_DEPTH_LOCAL).i64_const(MAX_CALL_DEPTH).i64_gt_u();
        this.out.trap_if();

        let body = this.take_leading_imports(&definition.body)?;
        this.block(body)?;
        // Falling off the end returns None.
        this.out.op().unreachable();
        if this.out.locals > MAX_LOCALS {
            return Err(source.refuse("the function is too long", &definition.name));
        }
        Ok(this.out.finish())
    }

    fn take_leading_imports(&mut self, mut body: &'a [Stmt]) -> Result<&'a [Stmt]> {
        while let [first, rest @ ..] = body {
            match source::math_imports(first) {
                Some(bindings) if bindings.iter().any(|(name, _)| self.variables.contains_key(name)) => {
                    return Err(self.source.refuse("an imported name is also a variable", first));
                }
                Some(bindings) => self.imports.extend(bindings),
                None if source::is_docstring(first) => {}
                None => break,
            }
            body = rest;
        }
        Ok(body)
    }

    pub fn specialisation(&mut self) -> &mut Specialisation<'a> {
        &mut self.program.specialisations[self.index]
    }

    /// What a name or `math.name` refers to; `None` for a variable or any other expression.
    pub fn global(&self, expression: &'a Expr) -> Option<Global<'a>> {
        match expression {
            Expr::Name(name) if !self.variables.contains_key(name.id.as_str()) => {
                let imported = self.imports.get(name.id.as_str()).copied();
                Some(imported.unwrap_or_else(|| self.source.global(&name.id)))
            }
            Expr::Attribute(field) if field.value.is_name_expr() => match self.global(&field.value)? {
                Global::MathModule => Some(Global::MathMember(&field.attr)),
                _ => None,
            },
            _ => None,
        }
    }

    /// The slot of the variable itself, so copy it before anything is assigned.
    pub fn load(&mut self, name: &'a str) -> Slot {
        let slot = self.variables[name];
        if !self.assigned.contains(name) {
            // Locals start at 0, which is no tag: UnboundLocalError.
            self.out.op().local_get(slot.tag()).i64_eqz();
            self.out.trap_if();
        }
        slot.with_kinds(self.specialisation().variables.get(name).copied().unwrap_or_default())
    }

    pub fn store(&mut self, name: &'a str, value: Slot) {
        self.out.push(value);
        self.out.pop_into(self.variables[name]);
        self.assigned.insert(name);
        let known = self.program.specialisations[self.index].variables.entry(name).or_default();
        self.program.widened |= known.widen(value.kinds);
    }

    pub fn return_values(&mut self, values: &[Slot]) {
        let results = &mut self.program.specialisations[self.index].results;
        for (known, &value) in results.iter_mut().zip(values) {
            self.program.widened |= known.widen(value.kinds);
            self.out.push(value);
        }
        self.out.op().return_();
    }

    /// Emits `operation` once for each way in which the operands can be floats or not.
    pub fn dispatch(
        &mut self,
        operands: &[Slot],
        operation: &dyn Fn(&mut Self, &[Slot]) -> Result<Slot>,
    ) -> Result<Slot> {
        if operands.iter().any(|operand| operand.kinds == Kinds::NEVER) {
            return Ok(self.trap());
        }
        let is_mixed = |operand: &Slot| operand.kinds.may_be_float() && !operand.is_float();
        let Some(position) = operands.iter().position(is_mixed) else {
            return operation(self, operands);
        };
        let mixed = operands[position];
        let mut narrowed = operands.to_vec();
        let mut result = self.out.slot(Kinds::NEVER);
        self.out.push_is_float(mixed);
        self.out.open_if();
        narrowed[position] = mixed.with_kinds(Kinds::FLOAT);
        let value = self.dispatch(&narrowed, operation)?;
        self.out.merge(value, &mut result);
        self.out.op().else_();
        narrowed[position] = mixed.with_kinds(mixed.kinds.without_float());
        let value = self.dispatch(&narrowed, operation)?;
        self.out.merge(value, &mut result);
        self.out.close();
        Ok(result)
    }

    pub fn trap(&mut self) -> Slot {
        self.out.op().unreachable();
        self.out.slot(Kinds::NEVER)
    }
}

/// In Python, a name that is assigned anywhere in a function is local to all of it.
struct AssignedNames<'a>(BTreeSet<&'a str>);

impl<'a> Visitor<'a> for AssignedNames<'a> {
    fn visit_expr(&mut self, expression: &'a Expr) {
        match expression {
            Expr::Name(name) if name.ctx.is_store() => {
                self.0.insert(&name.id);
            }
            _ => visitor::walk_expr(self, expression),
        }
    }
}
