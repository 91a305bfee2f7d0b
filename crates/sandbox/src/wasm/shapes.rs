//! Tells from its text whether an expression or a function gives a number or a sequence.
//!
//! This is only a guess, which lets a recursive call be compiled before its function is. Every
//! `return` and assignment is then checked against it.

use ruff_python_ast::statement_visitor::{self, StatementVisitor};
use ruff_python_ast::{Expr, Stmt, StmtFunctionDef};

use super::source::{Global, ParsedSource};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Number,
    /// A tuple or list of so many numbers.
    Sequence(usize),
}

impl Shape {
    pub fn width(self) -> usize {
        match self {
            Self::Number => 1,
            Self::Sequence(length) => length,
        }
    }
}

pub fn result_shape<'a>(source: &ParsedSource<'a>, definition: &'a StmtFunctionDef) -> Shape {
    let mut returned = Returned(Vec::new());
    let mut visited = vec![definition.name.as_str()];
    returned.visit_body(&definition.body);
    while let Some(expression) = returned.0.pop() {
        if let Some(items) = members(expression) {
            return Shape::Sequence(items.len());
        }
        match expression {
            Expr::If(choice) => returned.0.extend([&*choice.body, &*choice.orelse]),
            Expr::Call(call) if let Expr::Name(name) = &*call.func => match source.global(&name.id) {
                Global::Builtin("divmod") => return Shape::Sequence(2),
                Global::Function(callee) if !visited.contains(&callee.name.as_str()) => {
                    visited.push(&callee.name);
                    returned.visit_body(&callee.body);
                }
                _ => {}
            },
            _ => {}
        }
    }
    Shape::Number
}

/// What a tuple or list is written with.
pub fn members(expression: &Expr) -> Option<&[Expr]> {
    match expression {
        Expr::Tuple(tuple) => Some(&tuple.elts),
        Expr::List(list) => Some(&list.elts),
        _ => None,
    }
}

struct Returned<'a>(Vec<&'a Expr>);

impl<'a> StatementVisitor<'a> for Returned<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::Return(exit) => self.0.extend(exit.value.as_deref()),
            _ => statement_visitor::walk_stmt(self, statement),
        }
    }
}
