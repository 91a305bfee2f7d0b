//! Picks from the Python files beside this one the definitions that a piece of code needs.

/// Blocks are set apart by two blank lines. Each may use only those above it.
const SOURCE: &str = concat!(include_str!("arithmetic.py"), "\n\n", include_str!("text.py"));

/// Definitions run again on every call, so those that go unused are left out.
pub fn needed_by(code: &str) -> String {
    let mut prelude = String::new();
    for block in SOURCE.rsplit("\n\n\n") {
        if defined_name(block).is_some_and(|name| mentions(code, name) || mentions(&prelude, name)) {
            prelude = format!("{}\n{prelude}", block.trim_end());
        }
    }
    prelude
}

/// The name of our stand-in for a function of `math`, if there is one.
pub fn math_stand_in(function: &str) -> Option<String> {
    Some(format!("_habitus_math_{function}")).filter(|name| mentions(SOURCE, name))
}

/// The name of our stand-in for a method, if there is one. It takes the owner first.
pub fn method_stand_in(method: &str) -> Option<String> {
    Some(format!("_habitus_method_{method}")).filter(|name| mentions(SOURCE, name))
}

fn defined_name(block: &str) -> Option<&str> {
    let line = block.lines().find(|line| !line.starts_with('#'))?;
    // Those imports serve the type checker alone: monty does not evaluate annotations.
    if line.starts_with("from ") {
        return None;
    }
    if line.starts_with("import ") {
        return words(line).last();
    }
    words(line).find(|&word| word != "def")
}

fn mentions(code: &str, name: &str) -> bool {
    code.contains(name) && words(code).any(|word| word == name)
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}
