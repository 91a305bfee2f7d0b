//! Prints a program as a Python module whose `solve` function computes it.

use super::op::Syntax;
use super::{Expr, Subprogram};
use habitus_method::Value;
use habitus_text::Number;
use std::sync::Arc;

const HELPERS: &str = include_str!("helpers.py");
const ATOM: u8 = 10;
const RESERVED: &str = "and as assert async await break class continue def del elif else except finally \
    for from global if import in is lambda nonlocal not or pass raise return try while with yield \
    abs bool c datetime divmod enumerate float int len list math max min object pow range round solve \
    sorted str sum x zip";

fn helpers() -> impl Iterator<Item = (&'static str, &'static str)> {
    HELPERS
        .split("\n\n\n")
        .filter_map(|source| Some((source.strip_prefix("def ")?.split('(').next()?, source.trim_end())))
}

/// What is a method's own in its code.
pub fn without_helpers(code: &str) -> String {
    helpers().fold(code.to_owned(), |code, (_, source)| code.replace(source, ""))
}

/// Whether `name` can be a variable or a function without hiding anything that programs use.
pub fn is_free_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_lowercase())
        && name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_')
        && !RESERVED.split_ascii_whitespace().any(|word| word == name)
        && !helpers().any(|(helper, _)| helper == name)
}

/// One result is returned bare, and several as a tuple.
pub fn module(parameters: &[String], results: &[Expr]) -> String {
    let mut parts = Vec::new();
    results.iter().for_each(|result| collect_parts(result, &mut parts));
    let mut functions = vec![function("solve", parameters, results)];
    functions.extend(parts.iter().map(|part| function(&part.name, &part.parameters, std::slice::from_ref(&part.body))));
    let mut unused: Vec<_> = helpers().collect();
    while let Some(at) = unused.iter().position(|(name, _)| functions.iter().any(|source| calls(source, name))) {
        functions.push(unused.remove(at).1.to_owned());
    }
    let body = functions.join("\n\n\n");
    let imports: String = ["datetime", "math"]
        .iter()
        .filter(|module| body.contains(&format!("{module}.")))
        .map(|module| format!("import {module}\n"))
        .collect();
    format!("{imports}{}{body}\n", if imports.is_empty() { "" } else { "\n\n" })
}

fn calls(source: &str, name: &str) -> bool {
    let in_longer_name = |at: usize| source[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_');
    source.match_indices(&format!("{name}(")).any(|(at, _)| !in_longer_name(at))
}

fn collect_parts(expr: &Expr, parts: &mut Vec<Arc<Subprogram>>) {
    if let Expr::Call(part, _) = expr
        && !parts.contains(part)
    {
        parts.push(part.clone());
        collect_parts(&part.body, parts);
    }
    expr.children().into_iter().for_each(|child| collect_parts(child, parts));
}

fn function(name: &str, parameters: &[String], results: &[Expr]) -> String {
    let body = match results {
        [result] => statements(result, parameters),
        _ => format!("    return {}", list(results, parameters)),
    };
    format!("def {name}({}):\n{body}", parameters.join(", "))
}

fn statements(expr: &Expr, names: &[String]) -> String {
    let branch =
        |condition: String, value: &Expr| format!("    if {condition}:\n        return {}\n", expression(value, names));
    match expr {
        Expr::If(parts) => branch(expression(&parts[0], names), &parts[1]) + &statements(&parts[2], names),
        Expr::Table(key, branches) => {
            let key = expression(key, names);
            let tests = branches.iter().map(|(word, value)| branch(format!("{key} == {}", quoted(word)), value));
            format!("{}    raise ValueError({key})", tests.collect::<String>())
        }
        _ => format!("    return {}", expression(expr, names)),
    }
}

pub fn expression(expr: &Expr, names: &[String]) -> String {
    within(expr, names, 0)
}

fn list(items: &[Expr], names: &[String]) -> String {
    items.iter().map(|item| expression(item, names)).collect::<Vec<_>>().join(", ")
}

/// Brackets the expression unless it binds at least as tightly as `floor`.
fn within(expr: &Expr, names: &[String], floor: u8) -> String {
    let (text, level) = match expr {
        Expr::Arg(index) => (names[*index].clone(), ATOM),
        Expr::Const(value) => (literal(value), if value.float().is_some_and(|x| x < 0.0) { 7 } else { ATOM }),
        Expr::Call(part, operands) => (format!("{}({})", part.name, list(operands, names)), ATOM),
        Expr::If(parts) => {
            let [condition, then, otherwise] = parts.each_ref().map(|part| within(part, names, 1));
            (format!("{then} if {condition} else {otherwise}"), 0)
        }
        Expr::Table(key, branches) => {
            let entries =
                branches.iter().map(|(word, value)| format!("{}: {}", quoted(word), expression(value, names)));
            (format!("{{{}}}[{}]", entries.collect::<Vec<_>>().join(", "), expression(key, names)), ATOM)
        }
        Expr::Apply(op, operands) => match op.syntax() {
            Syntax::Form(form) => (fill_form(form, operands, names), ATOM),
            Syntax::Infix(symbol, level) => {
                // `**` groups to the right, and comparisons would chain.
                let left = within(&operands[0], names, level + u8::from(matches!(level, 4 | 8)));
                (format!("{left} {symbol} {}", within(&operands[1], names, level + 1)), level)
            }
        },
    };
    if level < floor { format!("({text})") } else { text }
}

fn fill_form(form: &str, operands: &[Expr], names: &[String]) -> String {
    let mut text = String::new();
    let mut rest = form;
    while let Some(at) = rest.find(['$', '#']) {
        let operand = &operands[usize::from(rest.as_bytes()[at + 1] - b'0')];
        text += &rest[..at];
        text += &within(operand, names, if rest[at..].starts_with('#') { ATOM } else { 0 });
        rest = &rest[at + 2..];
    }
    text + rest
}

/// A JSON string is also a Python string, so users' text cannot become code.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

pub fn literal(value: &Value) -> String {
    match value {
        Value::Number(Number::Int(whole)) => whole.to_string(),
        Value::Number(Number::Float(float)) if *float == std::f64::consts::PI => "math.pi".to_owned(),
        Value::Number(Number::Float(float)) => format!("{float:?}"),
        Value::Bool(truth) => if *truth { "True" } else { "False" }.to_owned(),
        Value::Text(text) => quoted(text),
        Value::List(items) => format!("[{}]", items.iter().map(literal).collect::<Vec<_>>().join(", ")),
        Value::Date(date) => format!("datetime.date({}, {}, {})", date.year(), date.month(), date.day()),
    }
}
