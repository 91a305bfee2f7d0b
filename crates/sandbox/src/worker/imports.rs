//! Finds what a piece of code imports, and refuses the modules that are not on offer.

use ruff_python_ast::Stmt;
use ruff_python_ast::statement_visitor::{self, StatementVisitor};

use crate::Failure;

const MODULES: [&str; 13] = [
    "__future__",
    "base64",
    "binascii",
    "collections",
    "dataclasses",
    "datetime",
    "functools",
    "itertools",
    "json",
    "math",
    "re",
    "typing",
    "unicodedata",
];

/// monty's own versions of these differ from CPython's, and only calls with a dot are rewritten.
pub const RE_STAND_INS: [&str; 2] = ["split", "sub"];

#[derive(Default)]
pub struct Imports<'a> {
    /// What the module `math` is called.
    pub math_names: Vec<&'a str>,
    pub uses_re: bool,
    forbidden: Option<String>,
}

impl<'a> Imports<'a> {
    pub fn of(body: &'a [Stmt]) -> Result<Self, Failure> {
        let mut imports = Self::default();
        imports.visit_body(body);
        match imports.forbidden {
            Some(what) => Err(Failure::Forbidden(format!("importing {what}"))),
            None => Ok(imports),
        }
    }

    fn note(&mut self, module: &str) {
        self.uses_re |= module == "re";
        if !MODULES.contains(&module) {
            self.forbidden.get_or_insert_with(|| module.to_owned());
        }
    }
}

impl<'a> StatementVisitor<'a> for Imports<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::Import(import) => {
                for alias in &import.names {
                    self.note(&alias.name);
                    if alias.name.id == "math" {
                        self.math_names.push(alias.asname.as_ref().unwrap_or(&alias.name));
                    }
                }
            }
            Stmt::ImportFrom(import) => {
                let module = import.module.as_deref().unwrap_or(".");
                self.note(module);
                for name in import.names.iter().map(|alias| alias.name.as_str()) {
                    if module == "re" && RE_STAND_INS.contains(&name) {
                        self.forbidden = Some(format!("{name} from re; write re.{name}"));
                    }
                }
            }
            _ => statement_visitor::walk_stmt(self, statement),
        }
    }
}
