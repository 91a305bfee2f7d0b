//! Picks from `prelude.py` the definitions that a piece of code needs.

/// Blocks are set apart by two blank lines. Each may use only those above it.
const SOURCE: &str = include_str!("prelude.py");

/// Definitions run again on every call, so those that go unused are left out.
pub fn needed_by(code: &str) -> String {
    let mut prelude = String::new();
    for block in SOURCE.rsplit("\n\n\n") {
        if defined_name(block).is_some_and(|name| mentions(code, name) || mentions(&prelude, name))
        {
            prelude = format!("{}\n{prelude}", block.trim_end());
        }
    }
    prelude
}

/// The name of our stand-in for a function of `math`, if there is one.
pub fn math_stand_in(function: &str) -> Option<String> {
    let name = format!("_habitus_math_{function}");
    mentions(SOURCE, &name).then_some(name)
}

fn defined_name(block: &str) -> Option<&str> {
    let line = block.lines().find(|line| !line.starts_with('#'))?;
    words(line).find(|word| !matches!(*word, "def" | "import" | "math" | "as"))
}

fn mentions(code: &str, name: &str) -> bool {
    words(code).any(|word| word == name)
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty())
}
