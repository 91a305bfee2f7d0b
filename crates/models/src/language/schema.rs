//! Adjusts a client's JSON Schema for decoding. What fits the result also fits the original.

use serde_json::{Map, Value};

/// Any other format is only a note to the reader, which llguidance would refuse.
const ENFORCED_FORMATS: [&str; 10] =
    ["date-time", "date", "time", "duration", "email", "hostname", "ipv4", "ipv6", "uuid", "uri"];

/// Drops keywords that demand nothing, but that llguidance refuses.
pub fn without_idle_keywords(schema: &Value) -> Value {
    let mut schema = schema.clone();
    visit(&mut schema, &[], &|keywords| {
        keywords.retain(|keyword, value| match keyword.as_str() {
            "format" => ENFORCED_FORMATS.iter().any(|format| value == format),
            "uniqueItems" => *value != false,
            "propertyNames" => !value.as_object().is_some_and(|names| names.len() == 1 && value["type"] == "string"),
            "deprecated" | "contentSchema" => false,
            _ => true,
        });
    });
    schema
}

/// Allows only the listed properties where the schema is silent about others, since a small model
/// would invent them without end. This can leave a schema that nothing fits.
pub fn closed(schema: &Value) -> Value {
    let mut schema = schema.clone();
    // The parts of these combine or exclude each other by their properties.
    visit(&mut schema, &["allOf", "oneOf"], &|keywords| {
        let lists_some = keywords.get("properties").and_then(Value::as_object).is_some_and(|listed| !listed.is_empty());
        let lists_more = |keyword: &str| match keyword {
            "allOf" | "$ref" | "patternProperties" => true,
            "anyOf" | "oneOf" => (keywords[keyword].as_array().into_iter().flatten())
                .any(|branch| branch.get("properties").or(branch.get("$ref")).is_some()),
            _ => false,
        };
        if lists_some && !keywords.keys().any(|keyword| lists_more(keyword)) {
            keywords.entry("additionalProperties").or_insert(false.into());
        }
    });
    schema
}

/// Like [`closed`], but a tool that lists no parameters takes none.
pub fn closed_parameters(parameters: &Value) -> Value {
    let mut parameters = closed(parameters);
    if let Some(keywords) = parameters.as_object_mut()
        && !["allOf", "anyOf", "oneOf", "$ref", "patternProperties"].iter().any(|&more| keywords.contains_key(more))
    {
        keywords.entry("additionalProperties").or_insert(false.into());
    }
    parameters
}

/// Changes a schema and those within it, but no property name or constant that looks like a keyword.
fn visit(schema: &mut Value, skipped: &[&str], change: &dyn Fn(&mut Map<String, Value>)) {
    match schema {
        Value::Array(schemas) => schemas.iter_mut().for_each(|schema| visit(schema, skipped, change)),
        Value::Object(keywords) => {
            change(keywords);
            for (keyword, value) in keywords.iter_mut().filter(|(keyword, _)| !skipped.contains(&keyword.as_str())) {
                match (keyword.as_str(), value) {
                    ("properties" | "patternProperties" | "$defs" | "definitions", Value::Object(named)) => {
                        named.values_mut().for_each(|schema| visit(schema, skipped, change));
                    }
                    (
                        "items"
                        | "prefixItems"
                        | "additionalItems"
                        | "additionalProperties"
                        | "allOf"
                        | "anyOf"
                        | "oneOf",
                        inner,
                    ) => visit(inner, skipped, change),
                    _ => {}
                }
            }
        }
        _ => {}
    }
}
