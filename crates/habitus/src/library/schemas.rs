//! Checks values against the JSON schemas that requests bring.

use habitus_method::gate::Schemas;
use serde_json::Value;
use std::cell::RefCell;
use std::collections::HashMap;

const SCHEMAS_MAX: usize = 256;

/// Compiled schemas, by their text. `None` for one that cannot be compiled.
#[derive(Default)]
pub struct SchemaCache(RefCell<HashMap<String, Option<jsonschema::Validator>>>);

impl Schemas for SchemaCache {
    fn fault(&self, schema: &Value, value: &Value) -> Option<String> {
        let mut held = self.0.borrow_mut();
        if held.len() >= SCHEMAS_MAX {
            held.clear();
        }
        match held.entry(schema.to_string()).or_insert_with(|| jsonschema::validator_for(schema).ok()) {
            Some(validator) => {
                validator.validate(value).err().map(|error| format!("breaks the request's schema: {error}"))
            }
            None => Some("cannot be checked against the request's schema".to_owned()),
        }
    }
}
