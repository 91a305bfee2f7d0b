use super::*;
use serde_json::json;

fn fault(schema: &Value, value: &Value) -> Option<String> {
    SchemaCache::default().fault(schema, value)
}

#[track_caller]
fn assert_checks(schema: &Value, good: &Value, bad: &Value) {
    assert_eq!(fault(schema, good), None);
    let fault = fault(schema, bad);
    assert!(fault.as_ref().is_some_and(|fault| fault.starts_with(BROKEN)), "{fault:?}");
}

/// Each level uses the one below it, by a reference.
fn tower(levels: usize, level: impl Fn(Value) -> Value) -> Value {
    let mut definitions = json!({"0": {"type": "string"}});
    for number in 1..=levels {
        definitions[number.to_string()] = level(json!({"$ref": format!("#/$defs/{}", number - 1)}));
    }
    json!({"$ref": format!("#/$defs/{levels}"), "$defs": definitions})
}

fn nested(levels: usize, innermost: Value, wrap: impl Fn(Value) -> Value) -> Value {
    (0..levels).fold(innermost, |inner, _| wrap(inner))
}

#[test]
fn a_schema_that_doubles_at_each_level_is_not_checked() {
    let levels: [fn(Value) -> Value; 8] = [
        |below| json!({"anyOf": [below, below]}),
        |below| json!({"oneOf": [below, below]}),
        |below| json!({"allOf": [below, below]}),
        |below| json!({"not": below, "$ref": below["$ref"]}),
        |below| json!({"if": below, "then": below, "else": below}),
        |below| json!({"dependentSchemas": {"a": below, "b": below}}),
        |below| json!({"$ref": below["$ref"], "$dynamicRef": below["$ref"]}),
        |below| json!({"anyOf": [below, below], "unevaluatedProperties": false}),
    ];
    for level in levels {
        let mut schema = tower(28, level);
        assert_eq!(fault(&schema, &json!(1)).as_deref(), Some(TOO_COSTLY), "{schema}");
        // It would be compiled though the value has no such part.
        schema["properties"] = json!({"a": {"$ref": schema.as_object_mut().unwrap().remove("$ref")}});
        assert_eq!(fault(&schema, &json!({})).as_deref(), Some(TOO_COSTLY), "{schema}");
        assert_ne!(fault(&tower(4, level), &json!(1)).as_deref(), Some(TOO_COSTLY));
    }
}

#[test]
fn references_by_anchor_or_id_are_counted_too() {
    for (keyword, mark) in [("$anchor", "#"), ("$dynamicAnchor", "#"), ("$id", "")] {
        let level = |number: usize| {
            let below = if number == 0 { json!(false) } else { json!({"$ref": format!("{mark}a{}", number - 1)}) };
            (number.to_string(), json!({keyword: format!("a{number}"), "anyOf": [below, below]}))
        };
        let schema = |top| json!({"$ref": format!("{mark}a{top}"), "$defs": Value::from_iter((0..=top).map(level))});
        assert_eq!(fault(&schema(28), &json!(1)).as_deref(), Some(TOO_COSTLY));
        assert!(fault(&schema(2), &json!(1)).unwrap().starts_with(BROKEN));
    }
}

#[test]
fn resources_that_can_be_entered_in_many_orders_are_not_compiled() {
    let resources = |count: usize, inner: &dyn Fn(usize) -> Value| {
        let resource =
            |number: usize| (format!("a{number}"), json!({"$id": format!("a{number}"), "properties": inner(number)}));
        json!({"$id": "root", "properties": Value::from_iter((0..count).map(resource))})
    };
    let to_all = |_| Value::from_iter((0..16).map(|other| (other.to_string(), json!({"$ref": format!("a{other}")}))));
    let to_the_root = |_| json!({"b": {"$ref": "root"}});
    for schema in [resources(16, &to_all), resources(16, &to_the_root)] {
        assert_eq!(fault(&schema, &json!({})).as_deref(), Some(TOO_COSTLY));
    }
    let to_itself = |number| json!({"b": {"$ref": format!("a{number}")}, "c": false});
    assert_checks(&resources(200, &to_itself), &json!({"a7": {"b": {}}}), &json!({"a7": {"b": {"c": 1}}}));
}

#[test]
fn circles_long_chains_and_sheer_size_are_refused() {
    let schemas = [
        json!({"$ref": "#"}),
        json!({"anyOf": [{"$ref": "#"}, {"$ref": "#"}]}),
        json!({"$dynamicAnchor": "a", "not": {"$dynamicRef": "#a"}}),
        tower(5_000, |below| below),
        nested(100, json!({}), |inner| json!({"not": inner})),
        json!({"enum": Vec::from_iter(0..300_000)}),
        json!({"anyOf": vec![json!({}); 30_000]}),
    ];
    for schema in schemas {
        assert_eq!(fault(&schema, &json!(1)).as_deref(), Some(TOO_COSTLY));
    }
    let chain = tower(3_000, |below| json!({"type": "array", "items": below}));
    assert_checks(&chain, &json!([[]]), &json!([[1]]));
    let deep = nested(120, json!({"type": "string"}), |inner| json!({"items": inner}));
    assert_checks(&deep, &json!([[]]), &nested(120, json!(1), |inner| json!([inner])));
}

#[test]
fn doubling_that_follows_the_value_is_checked_once_or_not_at_all() {
    let (below, wrap) = (json!({"$ref": "#"}), |inner| json!({"a": inner}));
    let branch = json!({"type": "object", "properties": {"a": below}});
    let (good, bad) = (nested(40, json!({}), wrap), nested(40, json!(1), wrap));
    for keyword in ["anyOf", "allOf"] {
        assert_checks(&json!({keyword: [branch, branch]}), &good, &bad);
        let looking_back = json!({keyword: [branch, branch], "unevaluatedProperties": false});
        assert_eq!(fault(&looking_back, &good).as_deref(), Some(TOO_COSTLY));
    }
    let by_pattern = json!({"type": "object", "patternProperties": {"a": below, "^a": below}});
    assert_checks(&by_pattern, &good, &bad);
}

#[test]
fn nothing_outside_the_schema_is_read() {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "{}").unwrap();
    for url in [format!("http://{}/a", listener.local_addr().unwrap()), format!("file://{}", file.path().display())] {
        for keyword in ["$ref", "$dynamicRef", "$schema"] {
            assert_eq!(fault(&json!({keyword: url}), &json!(1)).as_deref(), Some(UNREADABLE), "{keyword}");
        }
        assert_eq!(fault(&json!({"$id": url, "$ref": "b"}), &json!(1)).as_deref(), Some(UNREADABLE));
    }
    listener.set_nonblocking(true).unwrap();
    assert!(listener.accept().is_err());
}

#[test]
fn a_pattern_that_runs_away_passes_nothing() {
    let (runaway, text) = (json!({"pattern": r"^(a*)*\1(?=b)"}), json!("a".repeat(60)));
    assert!(fault(&runaway, &text).is_some());
    assert!(fault(&json!({"not": runaway}), &text).is_some());
    assert!(fault(&json!({"pattern": "((a{1000}){1000}){1000}b"}), &text).is_some());
    let many: Vec<Value> = (0..5_000).map(|number| json!({"pattern": format!(r"\p{{L}}{{90}}x{number}")})).collect();
    assert!(fault(&json!({"anyOf": many}), &text).is_some());
    let address = json!({"pattern": r"^(?!\.)(?!.*\.\.)([A-Za-z0-9_'+\-\.]*)[A-Za-z0-9_+-]@([A-Za-z0-9][A-Za-z0-9\-]*\.)+[A-Za-z]{2,}$"});
    assert_checks(&address, &json!("ann@example.org"), &json!(".ann@example.org"));
}

#[test]
fn a_large_house_is_checked() {
    let names: Vec<String> = (0..5_000).map(|number| format!("Ceiling lamp {number}")).collect();
    let name_or_list = json!({"anyOf": [{"enum": names}, {"type": "array", "items": {"enum": names}}]});
    let mut properties = json!({"name": name_or_list, "brightness": {"type": "integer", "minimum": 0, "maximum": 100}});
    for number in 0..300 {
        properties[format!("entity_{number}")] = json!({"pattern": format!(r"^kind{number}\.[a-z0-9_]{{1,64}}$")});
    }
    let schema = json!({"$schema": "http://json-schema.org/draft-07/schema#", "properties": properties});
    assert_checks(&schema, &json!({"name": names[..40], "entity_7": "kind7.a"}), &json!({"name": ["Attic"]}));
    assert_checks(&schema, &json!({"brightness": 100}), &json!({"entity_7": "kind8.a"}));
}

#[test]
fn many_models_that_refer_to_each_other_are_checked() {
    let reference = |number: usize| json!({"$ref": format!("#/$defs/Model{}", number % 200)});
    let model = |number: usize| {
        let optional = json!({"anyOf": [reference(number + 1), {"type": "null"}], "default": null});
        let fields = json!({"id": {"type": "integer"}, "next": optional, "others": {"type": "array", "items": reference(number * 7)}});
        (format!("Model{number}"), json!({"type": "object", "properties": fields, "required": ["id"]}))
    };
    let schema = json!({"$ref": "#/$defs/Model0", "$defs": Value::from_iter((0..200).map(model))});
    let value = |id| {
        nested(30, json!({"id": id}), |inner| json!({"id": 1, "next": inner, "others": vec![json!({"id": 2}); 30]}))
    };
    assert_checks(&schema, &value(json!(3)), &value(json!("3")));
}

#[test]
fn a_recursive_union_is_checked_however_deep() {
    let (any, kinds) = (json!({"$ref": "#/$defs/Any"}), 0..20);
    let kind =
        |number: usize| json!({"properties": {"left": any, "right": any, "kind": {"const": number}}, "type": "object"});
    let branches: Vec<Value> = kinds.map(kind).chain([json!({"type": "number"})]).collect();
    let schema = json!({"$ref": "#/$defs/Any", "$defs": {"Any": {"oneOf": branches}}});
    let value = |leaf| nested(20, leaf, |inner| json!({"kind": 19, "left": inner, "right": 2}));
    assert_checks(&schema, &value(json!(1)), &value(json!("1")));
}

#[test]
fn the_standards_own_ways_of_referring_work() {
    let tree = json!({"$id": "tree", "$dynamicAnchor": "node", "properties": {"children": {"items": {"$dynamicRef": "#node"}}}});
    let strict = json!({
        "$id": "https://habitus.invalid/strict", "$dynamicAnchor": "node", "$ref": "tree",
        "unevaluatedProperties": false, "$defs": {"tree": tree},
    });
    assert_checks(&strict, &json!({"children": [{"children": []}]}), &json!({"children": [{"kids": []}]}));
    let draft = "http://json-schema.org/draft-07/schema#";
    assert_checks(&json!({"$schema": draft, "$ref": draft}), &json!({"type": "string"}), &json!({"type": 1}));
    let old = json!({"$schema": "http://json-schema.org/draft-04/schema#", "id": "T0", "type": "array", "items": {"$ref": "T0"}});
    assert_checks(&old, &json!([[]]), &json!([[1]]));
}

fn random_schema(random: &mut fastrand::Rng, depth: usize, below: std::ops::Range<usize>) -> Value {
    let mut inner = |below: std::ops::Range<usize>| random_schema(&mut random.fork(), depth + 1, below);
    if depth < 2 {
        let (one, other, part, item) = (inner(below.clone()), inner(below.clone()), inner(0..12), inner(0..12));
        let kinds = [
            json!({"anyOf": [one, other]}),
            json!({"oneOf": [one, other]}),
            json!({"allOf": [one], "not": other}),
            json!({"if": one, "then": other}),
            json!({"properties": {"a": part}, "items": item}),
            json!({"additionalProperties": part, "contains": item, "anyOf": [one, true]}),
        ];
        return random.choice(kinds).unwrap();
    }
    match random.choice(below).filter(|_| random.u8(..4) > 0) {
        Some(number) => json!({"$ref": format!("#/$defs/{number}")}),
        None => json!({"type": random.choice(["object", "array", "number"])}),
    }
}

#[test]
fn random_schemas_get_the_validators_own_verdict_or_none() {
    let mut checked = 0;
    for seed in 0..200 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let definitions =
            Value::from_iter((0..12).map(|number| (number.to_string(), random_schema(random, 0, 0..number))));
        let schema = json!({"$ref": "#/$defs/11", "$defs": definitions});
        let wrap = |inner, _| if random.bool() { json!({"a": inner}) } else { json!([inner, 1]) };
        let value = (0..seed % 25).fold(json!(1), wrap);
        let fault = fault(&schema, &value);
        if fault.as_deref() != Some(TOO_COSTLY) {
            assert_eq!(fault.is_none(), jsonschema::is_valid(&schema, &value), "seed {seed}");
            checked += 1;
        }
    }
    assert!(checked > 150, "{checked}");
}
