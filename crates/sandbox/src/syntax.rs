//! Parses Python, for the sandbox and the compiler alike.

use std::ops::Range;

use ruff_python_ast::{Expr, Suite};
use ruff_text_size::Ranged;

pub fn parse(code: &str) -> Result<Suite, String> {
    match ruff_python_parser::parse_module(code) {
        Ok(parsed) => Ok(parsed.into_suite()),
        Err(error) => Err(format!("{} (line {})", error.error, line_of(code, &error.location))),
    }
}

pub fn span(expression: &Expr) -> Range<usize> {
    expression.range().into()
}

pub fn line_of(code: &str, node: &impl Ranged) -> usize {
    let before = code.bytes().take(node.start().into());
    before.filter(|&byte| byte == b'\n').count() + 1
}
