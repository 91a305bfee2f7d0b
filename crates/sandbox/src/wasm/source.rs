//! Reads the top level of a piece of code: its functions, constants and imports.

use std::collections::HashMap;

use ruff_python_ast::{Expr, Stmt, StmtFunctionDef};
use ruff_text_size::Ranged;

use super::{NotCompilable, Result};
use crate::syntax;

/// What a name that is not a local variable stands for.
#[derive(Clone, Copy)]
pub enum Global<'a> {
    Function(&'a StmtFunctionDef),
    Constant(&'a Expr),
    MathModule,
    MathMember(&'a str),
    Builtin(&'a str),
}

pub struct ParsedSource<'a> {
    code: &'a str,
    globals: HashMap<&'a str, Global<'a>>,
}

impl<'a> ParsedSource<'a> {
    pub fn read(code: &'a str, body: &'a [Stmt]) -> Result<Self> {
        let mut source = Self { code, globals: HashMap::new() };
        for statement in body.iter().filter(|statement| !is_docstring(statement)) {
            let Some(bindings) = bindings(statement) else {
                return Err(source.unsupported(statement));
            };
            for (name, global) in bindings {
                if source.globals.insert(name, global).is_some() {
                    return Err(source.refuse(&format!("{name} is defined twice"), statement));
                }
            }
        }
        Ok(source)
    }

    pub fn global(&self, name: &'a str) -> Global<'a> {
        self.globals.get(name).copied().unwrap_or(Global::Builtin(name))
    }

    pub fn function(&self, name: &'a str) -> Result<&'a StmtFunctionDef> {
        match self.global(name) {
            Global::Function(definition) => Ok(definition),
            _ => Err(NotCompilable(format!("the code defines no function named {name}"))),
        }
    }

    pub fn refuse(&self, reason: &str, node: &impl Ranged) -> NotCompilable {
        NotCompilable(format!("{reason} (line {})", syntax::line_of(self.code, node)))
    }

    pub fn unsupported(&self, node: &impl Ranged) -> NotCompilable {
        let first_line = self.code[node.range()].lines().next().unwrap_or_default();
        let quote: String = first_line.chars().take(60).collect();
        self.refuse(&format!("`{quote}` is outside the numeric subset"), node)
    }
}

pub fn is_docstring(statement: &Stmt) -> bool {
    matches!(statement, Stmt::Expr(line) if line.value.is_string_literal_expr())
}

/// The names that an import of `math` binds; `None` for any other statement.
pub fn math_imports(statement: &Stmt) -> Option<Vec<(&str, Global<'_>)>> {
    let (aliases, members) = match statement {
        Stmt::Import(import) => (&import.names, false),
        Stmt::ImportFrom(import) if import.level == 0 && import.module.as_deref() == Some("math") => {
            (&import.names, true)
        }
        _ => return None,
    };
    let bindings = aliases.iter().map(|alias| {
        let global = match alias.name.as_str() {
            "math" if !members => Global::MathModule,
            member if members && member != "*" => Global::MathMember(member),
            _ => return None,
        };
        Some((alias.asname.as_ref().unwrap_or(&alias.name).as_str(), global))
    });
    bindings.collect()
}

/// Only statements that cannot fail are taken, because the top level never runs.
fn bindings(statement: &Stmt) -> Option<Vec<(&str, Global<'_>)>> {
    match statement {
        Stmt::FunctionDef(definition) if is_plain(definition) => {
            Some(vec![(definition.name.as_str(), Global::Function(definition))])
        }
        Stmt::Assign(assignment) if is_literal(&assignment.value) => {
            let constant = Global::Constant(&assignment.value);
            let names = assignment.targets.iter().map(Expr::as_name_expr);
            names.map(|name| Some((name?.id.as_str(), constant))).collect()
        }
        _ => math_imports(statement),
    }
}

fn is_plain(definition: &StmtFunctionDef) -> bool {
    let parameters = &definition.parameters;
    let mut names: Vec<_> = parameters.iter().map(|parameter| parameter.name().as_str()).collect();
    names.sort_unstable();
    names.dedup();
    !definition.is_async
        && definition.decorator_list.is_empty()
        && names.len() == parameters.len()
        && parameters.args.len() == parameters.len()
        && parameters.args.iter().all(|parameter| parameter.default.is_none())
}

fn is_literal(expression: &Expr) -> bool {
    match expression {
        Expr::UnaryOp(unary) => unary.op.is_u_sub() && unary.operand.is_number_literal_expr(),
        _ => expression.is_number_literal_expr() || expression.is_boolean_literal_expr(),
    }
}
