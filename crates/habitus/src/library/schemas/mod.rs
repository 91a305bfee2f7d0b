//! Checks values against the JSON schemas that requests bring, at a cost that is bounded by counts.

mod outline;
mod work;

use habitus_method::gate::Schemas;
use jsonschema::{PatternOptions, Validator};
use outline::Outline;
use serde_json::Value;
use std::cell::RefCell;
use std::collections::HashMap;
use work::Work;

const SCHEMAS_MAX: usize = 256;
const SCHEMA_BYTES_MAX: usize = 1 << 20;
const HELD_BYTES_MAX: usize = 8 << 20;
const BACKTRACKS_MAX: usize = 4_000;
/// The more text a schema's patterns have, the smaller each compiled one must be.
const PATTERN_ALLOWANCE: usize = 512 << 20;
const PATTERN_BYTES_MAX: usize = 4 << 20;

const UNREADABLE: &str = "cannot be checked against the request's schema";
pub const TOO_COSTLY: &str = "would take too much work to check against the request's schema";
const BROKEN: &str = "breaks the request's schema";

type Compiled = Result<(Outline, Validator), &'static str>;

fn compiled(schema: &Value) -> Compiled {
    let outline = Outline::of(schema)?;
    let pattern_bytes = (PATTERN_ALLOWANCE / outline.pattern_bytes.max(1)).min(PATTERN_BYTES_MAX);
    let patterns = PatternOptions::fancy_regex().backtrack_limit(BACKTRACKS_MAX).size_limit(pattern_bytes);
    let validator = jsonschema::options().offline().with_pattern_options(patterns).build(schema);
    Ok((outline, validator.map_err(|_| UNREADABLE)?))
}

/// Compiled schemas, by their text.
#[derive(Default)]
pub struct SchemaCache(RefCell<HashMap<String, Compiled>>);

impl Schemas for SchemaCache {
    fn fault(&self, schema: &Value, value: &Value) -> Option<String> {
        let (mut held, text) = (self.0.borrow_mut(), schema.to_string());
        if text.len() > SCHEMA_BYTES_MAX {
            return Some(TOO_COSTLY.to_owned());
        }
        let bytes = || held.keys().map(String::len).sum::<usize>();
        if !held.contains_key(&text) && (held.len() >= SCHEMAS_MAX || bytes() >= HELD_BYTES_MAX) {
            held.clear();
        }
        let (outline, validator) = match held.entry(text).or_insert_with(|| compiled(schema)) {
            Ok(compiled) => compiled,
            Err(why) => return Some((*why).to_owned()),
        };
        match Work::of(outline, value) {
            Work::Light => validator.validate(value).err().map(|error| format!("{BROKEN}: {error}")),
            Work::VerdictOnly => (!validator.is_valid(value)).then(|| BROKEN.to_owned()),
            Work::Excessive => Some(TOO_COSTLY.to_owned()),
        }
    }
}

#[cfg(test)]
mod tests;
