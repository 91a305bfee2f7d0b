//! Rewrites those parts of a piece of code that monty would compute unlike CPython.
//!
//! The text is edited in place and keeps its line numbers, so that errors point at the original.

use std::mem;
use std::ops::Range;

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{Arguments, Expr, InterpolatedStringElement, Operator, Stmt, StmtAugAssign, StmtImportFrom};

use super::imports::{Imports, RE_STAND_INS};
use super::prelude;
use crate::Failure;
use crate::syntax::{self, span};

/// monty computes these by other means than CPython, and the last digits differ.
const INEXACT_MATH: [&str; 8] = ["acosh", "asinh", "atanh", "cbrt", "erf", "erfc", "gamma", "lgamma"];

pub fn rewrite(code: &str) -> Result<String, Failure> {
    let body = syntax::parse(code).map_err(Failure::Syntax)?;
    if !body.iter().any(|statement| matches!(statement, Stmt::FunctionDef(def) if def.name.id == "solve")) {
        return Err(Failure::Syntax("it defines no function named solve".into()));
    }
    let mut rewriter = Rewriter { code, imports: Imports::of(&body)?, edits: Vec::new(), failure: None };
    let text = rewriter.edited(0..code.len(), |rewriter| rewriter.visit_body(&body));
    rewriter.failure.map_or(Ok(text), Err)
}

struct Rewriter<'a> {
    code: &'a str,
    imports: Imports<'a>,
    /// Replacements that do not overlap: an edit includes those nested in it.
    edits: Vec<(Range<usize>, String)>,
    failure: Option<Failure>,
}

impl<'a> Rewriter<'a> {
    /// The text of `range`, with the edits that `visit` makes.
    fn edited(&mut self, range: Range<usize>, visit: impl FnOnce(&mut Self)) -> String {
        let outer = mem::take(&mut self.edits);
        visit(self);
        let mut edits = mem::replace(&mut self.edits, outer);
        edits.sort_by_key(|(range, _)| range.start);
        let mut text = String::new();
        let mut copied = range.start;
        for (range, replacement) in edits {
            text += &self.code[copied..range.start];
            // As in `return(a)/b`, where a parenthesis was all that set the keyword apart.
            if text.ends_with(char::is_alphanumeric) {
                text.push(' ');
            }
            text += &replacement;
            copied = range.end;
        }
        text + &self.code[copied..range.end]
    }

    fn text(&mut self, expression: &'a Expr) -> String {
        self.edited(span(expression), |rewriter| rewriter.visit_expr(expression))
    }

    /// Closes the parenthesis that `open` leaves open, after any line breaks that were lost.
    fn replace(&mut self, range: Range<usize>, open: String) {
        let breaks = |text: &str| text.matches('\n').count();
        let lost = breaks(&self.code[range.clone()]).saturating_sub(breaks(&open));
        self.edits.push((range, format!("{open}{})", "\n".repeat(lost))));
    }

    /// monty cannot add or subtract a bool, so one that is plain to see is made an integer.
    fn visit_term(&mut self, term: &'a Expr) {
        if term.is_compare_expr() || term.as_unary_op_expr().is_some_and(|unary| unary.op.is_not()) {
            let text = self.text(term);
            self.replace(span(term), format!("+({text}"));
        } else {
            self.visit_expr(term);
        }
    }

    fn math_stand_in(&mut self, function: &str) -> Option<String> {
        if INEXACT_MATH.contains(&function) {
            self.failure = Some(Failure::Forbidden(format!("math.{function}()")));
        }
        prelude::math_stand_in(function)
    }

    /// Evaluates the parts of the target only once, as Python does.
    fn augmented(&mut self, assignment: &'a StmtAugAssign, function: &str) -> String {
        let (setup, target) = match &*assignment.target {
            Expr::Subscript(item) => {
                let (object, key) = (self.text(&item.value), self.text(&item.slice));
                let setup = format!("_habitus_object, _habitus_key = ({object}), ({key}); ");
                (setup, "_habitus_object[_habitus_key]".to_owned())
            }
            Expr::Attribute(field) => {
                let setup = format!("_habitus_object = ({}); ", self.text(&field.value));
                (setup, format!("_habitus_object.{}", field.attr))
            }
            name => (String::new(), self.text(name)),
        };
        format!("{setup}{target} = {function}({target}, ({})", self.text(&assignment.value))
    }

    fn math_import(&mut self, import: &StmtImportFrom) -> String {
        let bindings = import.names.iter().map(|alias| {
            let name = alias.asname.as_ref().unwrap_or(&alias.name);
            match self.math_stand_in(&alias.name) {
                Some(stand_in) => format!("{name} = {stand_in}; "),
                None if alias.asname.is_none() => format!("from math import {name}; "),
                None => format!("from math import {} as {name}; ", alias.name),
            }
        });
        // The empty tuple holds the line breaks of the import.
        bindings.collect::<String>() + "("
    }
}

impl<'a> Visitor<'a> for Rewriter<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::AugAssign(assignment) if let Some(function) = stand_in(assignment.op) => {
                let text = self.augmented(assignment, function);
                self.replace(assignment.range.into(), text);
            }
            Stmt::AugAssign(assignment) if matches!(assignment.op, Operator::Add | Operator::Sub) => {
                self.visit_expr(&assignment.target);
                self.visit_term(&assignment.value);
            }
            Stmt::ImportFrom(import) if import.module.as_deref() == Some("math") => {
                let text = self.math_import(import);
                self.replace(import.range.into(), text);
            }
            _ => visitor::walk_stmt(self, statement),
        }
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        match expression {
            Expr::BinOp(operation) if let Some(function) = stand_in(operation.op) => {
                let (left, right) = (self.text(&operation.left), self.text(&operation.right));
                self.replace(span(expression), format!("{function}({left}, {right}"));
            }
            Expr::BinOp(operation) if matches!(operation.op, Operator::Add | Operator::Sub) => {
                self.visit_term(&operation.left);
                self.visit_term(&operation.right);
            }
            Expr::Call(call)
                if let Expr::Attribute(method) = &*call.func
                    && (self.imports.uses_re || !RE_STAND_INS.contains(&method.attr.as_str()))
                    && let Some(stand_in) = prelude::method_stand_in(&method.attr) =>
            {
                let owner = self.text(&method.value);
                let arguments =
                    self.edited(call.arguments.range.into(), |rewriter| rewriter.visit_arguments(&call.arguments));
                let inside = &arguments[1..arguments.len() - 1];
                self.replace(span(expression), format!("{stand_in}({owner}, {inside}"));
            }
            // Keeps a demonstration under `if __name__ == "__main__":` from running on every call.
            Expr::Name(name) if name.id == "__name__" => {
                self.replace(span(expression), "('method'".into());
            }
            // monty makes a list of a generator, which `next` refuses and a second loop rereads.
            Expr::Generator(generator) => {
                let text = self.edited(span(expression), |rewriter| visitor::walk_expr(rewriter, expression));
                let inside = if generator.parenthesized { &text[1..text.len() - 1] } else { &text };
                self.replace(span(expression), format!("(_habitus_iter([{inside}])"));
            }
            Expr::Attribute(field)
                if let Expr::Name(module) = &*field.value
                    && self.imports.math_names.contains(&module.id.as_str()) =>
            {
                if let Some(stand_in) = self.math_stand_in(&field.attr) {
                    self.replace(span(expression), format!("({stand_in}"));
                }
            }
            _ => visitor::walk_expr(self, expression),
        }
    }

    fn visit_arguments(&mut self, arguments: &'a Arguments) {
        let named = arguments.keywords.iter().map(|keyword| &keyword.value);
        for argument in arguments.args.iter().chain(named) {
            match argument {
                // monty has no unbound methods, and `key=str.lower` is everyday Python.
                Expr::Attribute(field) if field.value.as_name_expr().is_some_and(|name| name.id == "str") => {
                    let method = &field.attr;
                    let unbound = format!("lambda text, *rest: text.{method}(*rest)");
                    self.replace(span(argument), format!("(({unbound}) if str is _habitus_str else str.{method}"));
                }
                _ => self.visit_expr(argument),
            }
        }
    }

    fn visit_interpolated_string_element(&mut self, element: &'a InterpolatedStringElement) {
        let edits_before = self.edits.len();
        visitor::walk_interpolated_string_element(self, element);
        // `f"{a / b=}"` shows its own source, which would now be ours.
        let shows_source = element.as_interpolation().is_some_and(|field| field.debug_text.is_some());
        if shows_source && self.edits.len() > edits_before {
            self.failure = Some(Failure::Forbidden("`=` after arithmetic in an f-string".into()));
        }
    }
}

fn stand_in(operator: Operator) -> Option<&'static str> {
    match operator {
        Operator::Div => Some("_habitus_divide"),
        Operator::FloorDiv => Some("_habitus_floor_divide"),
        Operator::Pow => Some("_habitus_power"),
        _ => None,
    }
}
