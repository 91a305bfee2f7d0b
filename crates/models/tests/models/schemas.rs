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
        json!({"type": "integer", "multipleOf": 1_000_003}),
    ] {
        assert_unsupported(&fitting(schema), "cannot use the reply's schema");
    }
}

/// Each level uses the one below it twice.
fn doubling(levels: usize, level: impl Fn(Value) -> Value) -> Value {
    let mut definitions = json!({"0": {"type": "object"}});
    for number in 1..=levels {
        definitions[number.to_string()] = level(json!({"$ref": format!("#/$defs/{}", number - 1)}));
    }
    json!({"$ref": format!("#/$defs/{levels}"), "$defs": definitions})
}

#[test]
fn a_schema_that_would_unfold_without_bound_is_refused() {
    let typed = |below: &Value| json!({"type": "object", "$ref": below["$ref"]});
    let levels: [&dyn Fn(Value) -> Value; 4] = [
        &|below| json!({"allOf": [below, below]}),
        &|below| json!({"type": "object", "anyOf": [below, below]}),
        &|below| json!({"oneOf": [typed(&below), typed(&below)]}),
        &|below| json!({"properties": {"a": typed(&below), "b": typed(&below)}}),
    ];
    for level in levels {
        assert_unsupported(&fitting(doubling(28, level)), "too large once its references");
    }
}

#[test]
fn references_that_need_no_unfolding_are_followed_however_many() {
    let levels: [&dyn Fn(Value) -> Value; 2] = [
        &|below| json!({"anyOf": [below, below]}),
        &|below| json!({"type": "object", "title": "A", "properties": {"a": below, "b": {"anyOf": [below, {"type": "null"}]}}}),
    ];
    for level in levels {
        let options = GenerationOptions { max_tokens: Some(3), explains_schema: true, ..fitting(doubling(28, level)) };
        assert!(respond(&[user("Hello")], &options).text.starts_with('{'));
    }
}

#[test]
fn huge_counts_in_a_schema_end_in_a_refusal_or_at_the_token_limit() {
    for schema in [
        json!({"type": "array", "items": {"const": 1}, "minItems": 4_000_000_000_u64}),
        json!({"type": "string", "pattern": "^((a{1000}){1000}){1000}$"}),
        json!({"type": "string", "minLength": 4_000_000_000_u64}),
        json!({"type": "object", "minProperties": 4_000_000_000_u64}),
    ] {
        let options = GenerationOptions { max_tokens: Some(3), ..fitting(schema) };
        match crate::model().respond(&[user("Hello")], &options, &mut |_| true) {
            Ok(reply) => assert!(!reply.finished, "{reply:?}"),
            Err(error) => assert!(error.is::<habitus_models::Unsupported>(), "{error:#}"),
        }
    }
}
