//! A client's schema costs a bounded amount of work. Past the bound, its request goes to the model.

use crate::harness::Mind;
use crate::model::Model;
use crate::server::harness::{CHAT, Server, chat, with};
use serde_json::{Value, json};

const REPLY: &str = r#"{"size": 3}"#;

/// The size is checked against the top of so many levels, each of which uses the one below it twice.
fn doubling(keyword: &str, levels: usize, bottom: Value) -> Value {
    let reference = |level: usize| json!({"$ref": format!("#/$defs/{level}")});
    let mut definitions = json!({"0": bottom});
    for level in 1..=levels {
        definitions[level.to_string()] = json!({keyword: [reference(level - 1), reference(level - 1)]});
    }
    json!({"type": "object", "properties": {"size": reference(levels)}, "$defs": definitions})
}

/// Whether the model is asked again after the owner has made this the right answer.
#[track_caller]
fn needs_the_model(server: &Server, model: &Model, request: &Value, right: &str) -> bool {
    let first = server.post(CHAT, request);
    server
        .post("/v1/mind/feedback", &json!({"id": first.header("x-habitus-id"), "right": false, "answer": right}))
        .json();
    let before = model.prompts().len();
    let second = server.post(CHAT, request);
    assert_eq!(second.status, 200);
    assert_eq!(second.header("x-habitus-path") == "guided", model.prompts().len() > before);
    model.prompts().len() > before
}

#[test]
fn a_schema_past_the_bound_sends_its_request_to_the_model_and_holds_up_nobody() {
    let model = Model::saying("{}");
    let server = Mind::new().with(&model).serve();
    let cases = [("anyOf", 3, "integer"), ("anyOf", 28, "string"), ("allOf", 28, "integer"), ("oneOf", 28, "string")];
    for (keyword, levels, kind) in cases {
        let schema = doubling(keyword, levels, json!({"type": kind}));
        let format = json!({"type": "json_schema", "json_schema": {"name": "box", "schema": schema}});
        let formatted = with(chat(&format!("Which {keyword} box?")), json!({"response_format": format}));
        assert_eq!(needs_the_model(&server, &model, &formatted, REPLY), levels == 28, "{keyword}");

        let tool = json!({"type": "function", "function": {"name": "pack", "parameters": schema}});
        let call = format!(r#"{{"name": "pack", "arguments": {REPLY}}}"#);
        let calling = with(chat(&format!("Pack the {keyword} box.")), json!({"tools": [tool]}));
        assert_eq!(needs_the_model(&server, &model, &calling, &call), levels == 28, "{keyword}");
    }
}
