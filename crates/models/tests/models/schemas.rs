use habitus_models::GenerationOptions;
use serde_json::{Value, json};

use crate::{assert_unsupported, respond, user};

fn fitting(schema: Value) -> GenerationOptions {
    GenerationOptions { schema: Some(schema), max_tokens: Some(80), ..GenerationOptions::default() }
}

#[track_caller]
fn answer(request: &str, options: &GenerationOptions) -> Value {
    let reply = respond(&[user(request)], options);
    assert!(reply.finished, "{reply:?}");
    serde_json::from_str(&reply.text).unwrap()
}

fn person() -> Value {
    json!({
        "type": "object", "required": ["name", "age"],
        "properties": {"name": {"type": "string", "format": "capitalize"}, "age": {"$ref": "#/$defs/age"}},
        "$defs": {"age": {"type": "integer", "minimum": 0, "maximum": 120, "deprecated": false, "unit": "years"}},
    })
}

#[test]
fn a_reply_fits_its_schema() {
    assert_eq!(answer("Maria is 34 years old.", &fitting(person())), json!({"name": "Maria", "age": 34}));
}

#[test]
fn a_schema_holds_at_any_temperature() {
    let schema =
        json!({"type": "array", "items": {"enum": ["é🦀", "a\"b", "<|im_end|>"]}, "minItems": 2, "maxItems": 2});
    for seed in 0..3 {
        let list =
            answer("Pick two.", &GenerationOptions { temperature: 5.0, seed: Some(seed), ..fitting(schema.clone()) });
        let (list, allowed) = (list.as_array().unwrap(), schema["items"]["enum"].as_array().unwrap());
        assert!(list.len() == 2 && list.iter().all(|item| allowed.contains(item)), "{list:?}");
    }
}

#[test]
fn a_reply_may_be_a_bare_number_or_any_object() {
    let number = answer("What is 2 + 2?", &fitting(json!({"type": "integer", "minimum": 1, "maximum": 99})));
    assert!((1..=99).contains(&number.as_i64().unwrap()));
    assert!(answer("Maria is 34 years old.", &fitting(json!({"type": "object"}))).is_object());
}

#[test]
fn a_required_property_need_not_be_listed() {
    let schema = json!({"type": "object", "properties": {"a": {"const": 1}}, "required": ["a", "b"]});
    let reply = respond(&[user("Hello")], &GenerationOptions { max_tokens: Some(12), ..fitting(schema) });
    assert!(reply.text.starts_with(r#"{"a": 1, "b":"#), "{reply:?}");
}

#[test]
fn json_that_is_cut_short_is_unfinished() {
    let turns = [user("Maria is 34 years old.")];
    assert!(!respond(&turns, &GenerationOptions { max_tokens: Some(3), ..fitting(person()) }).finished);
    let stopped = respond(&turns, &GenerationOptions { stop: vec![":".into()], ..fitting(person()) });
    assert_eq!((stopped.text.as_str(), stopped.finished), (r#"{"name""#, false));
}

#[test]
fn a_schema_that_cannot_be_kept_is_refused() {
    for schema in [
        json!("object"),
        json!(false),
        json!({"type": "colour"}),
        json!({"type": "integer", "minimum": 2, "maximum": 1}),
        json!({"type": "string", "pattern": "("}),
        json!({"type": "array", "uniqueItems": true}),
        json!({"$ref": "#/$defs/missing"}),
        json!({"$ref": "other.json"}),
        json!({"$ref": "#"}),
    ] {
        assert_unsupported(&fitting(schema), "cannot use the reply's schema");
    }
}
