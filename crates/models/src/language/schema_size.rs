//! Bounds the size that a schema takes on while it is compiled.
//!
//! llguidance counts its own steps. But where a reference must be combined with other demands, one step copies the
//! whole target, so a few definitions that each use the last one twice would fill the memory.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use serde_json::Value;

/// In JSON values. A schema that fills the window has about 1,000.
const SIZE_MAX: usize = 50_000;
/// Compiling recurses through references, and along an object's properties.
const DEPTH_MAX: usize = 200;
const MEMBERS_MAX: usize = 1_500;
const BYTES_MAX: usize = 64 << 10;
/// Each token costs as much as there are remainders to tell apart.
const REMAINDERS_MAX: u64 = 100_000;
const COMBINERS: [&str; 4] = ["$ref", "allOf", "anyOf", "oneOf"];
const NOTES: [&str; 9] =
    ["$comment", "$defs", "$id", "$schema", "default", "definitions", "description", "examples", "title"];

pub fn check(schema: &Value) -> Result<()> {
    ensure!(schema.to_string().len() <= BYTES_MAX, "it is too large");
    let size = Unfolding { root: schema, sizes: HashMap::new() }.size(schema, false, 0);
    ensure!(size <= SIZE_MAX, "it is too large once its references and divisors are spelled out");
    Ok(())
}

/// As llguidance finds it: by a path from the root, with no escapes. It refuses any other reference.
fn target<'a>(root: &'a Value, reference: &str) -> Option<&'a Value> {
    if ["#", "#/"].contains(&reference) {
        return Some(root);
    }
    reference.strip_prefix("#/")?.split('/').try_fold(root, |outer, step| match outer {
        Value::Array(items) => items.get(step.parse::<usize>().ok()?),
        _ => outer.get(step),
    })
}

/// A divisor's digits, without its point.
fn remainders(divisor: &Value) -> u64 {
    divisor.as_f64().map_or(0, |divisor| divisor.abs().to_string().replace('.', "").parse().unwrap_or(u64::MAX))
}

struct Unfolding<'a> {
    root: &'a Value,
    /// Of the targets that have been entered, by whether they are copied.
    sizes: HashMap<(&'a str, bool), usize>,
}

impl<'a> Unfolding<'a> {
    /// `is_combined` says that something above must be combined with it, which copies the targets of its references.
    fn size(&mut self, value: &'a Value, is_combined: bool, depth: usize) -> usize {
        match value {
            _ if depth > DEPTH_MAX => usize::MAX,
            Value::Array(items) => {
                items.iter().map(|item| self.size(item, is_combined, depth + 1)).fold(1, usize::saturating_add)
            }
            Value::Object(keywords) if keywords.len() > MEMBERS_MAX => usize::MAX,
            Value::Object(_) if remainders(&value["multipleOf"]) > REMAINDERS_MAX => usize::MAX,
            Value::Object(keywords) => {
                let demands = keywords.keys().filter(|keyword| !NOTES.contains(&keyword.as_str())).count();
                let is_combined = is_combined
                    || demands > 1 && COMBINERS.iter().any(|keyword| keywords.contains_key(*keyword))
                    || keywords.get("allOf").and_then(Value::as_array).is_some_and(|parts| parts.len() > 1);
                let reference = keywords.get("$ref").and_then(Value::as_str);
                let followed = reference.map_or(1, |reference| self.follow(reference, is_combined, depth));
                // The root's definitions count where they are used.
                let is_root = std::ptr::eq(self.root, value);
                let own = keywords.iter().filter(|(keyword, _)| !(is_root && NOTES.contains(&keyword.as_str())));
                own.map(|(_, inner)| self.size(inner, is_combined, depth + 1)).fold(followed, usize::saturating_add)
            }
            _ => 1,
        }
    }

    fn follow(&mut self, reference: &'a str, is_combined: bool, depth: usize) -> usize {
        if let Some(size) = self.sizes.get(&(reference, is_combined)) {
            return if is_combined { *size } else { 1 };
        }
        // A target that is still being compiled cannot be copied.
        self.sizes.insert((reference, is_combined), 1);
        let size = target(self.root, reference).map_or(1, |target| self.size(target, is_combined, depth + 1));
        self.sizes.insert((reference, is_combined), size);
        size
    }
}
