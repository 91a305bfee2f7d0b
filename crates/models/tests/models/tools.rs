use habitus_models::{Call, GenerationOptions, ToolChoice, Turn};
use serde_json::{Value, json};

use crate::{assert_unsupported, assistant, model, respond, user};

const REQUEST: &str = "Set the kitchen light to 40 percent.";

/// In the manner of Home Assistant.
fn light() -> Value {
    json!({"name": "HassLightSet", "description": "Sets the brightness of a light", "parameters": {
        "type": "object", "required": ["area", "domain", "brightness"],
        "properties": {
            "area": {"anyOf": [
                {"type": "string", "maxLength": 12},
                {"type": "array", "items": {"type": "string", "maxLength": 12}, "maxItems": 2},
            ]},
            "domain": {"type": "array", "items": {"type": "string", "enum": ["light"]}, "minItems": 1, "maxItems": 1},
            "brightness": {"type": "integer", "minimum": 0, "maximum": 100, "nullable": true},
        },
    }})
}

fn clock() -> Value {
    json!({"name": "get_time", "description": "Tells the time"})
}

fn offering(tools: &[Value], tool_choice: ToolChoice) -> GenerationOptions {
    GenerationOptions { tools: tools.to_vec(), tool_choice, max_tokens: Some(120), ..GenerationOptions::default() }
}

fn named(name: &str) -> ToolChoice {
    ToolChoice::Named(name.into())
}

#[test]
fn a_named_call_fits_its_schema_at_any_temperature() {
    for temperature in [0.0, 3.0] {
        let options =
            GenerationOptions { temperature, seed: Some(1), ..offering(&[clock(), light()], named("HassLightSet")) };
        let reply = respond(&[user(REQUEST)], &options);
        let [Call { name, arguments }] = &reply.calls[..] else { panic!("{reply:?}") };
        assert_eq!((name.as_str(), reply.text.as_str(), reply.finished), ("HassLightSet", "", true));
        assert_eq!((arguments.as_object().unwrap().len(), &arguments["domain"]), (3, &json!(["light"])));
        assert!(arguments["area"].is_string() || arguments["area"].is_array());
        assert!(arguments["brightness"].as_u64().unwrap() <= 100);
    }
}

#[test]
fn a_required_call_is_made_whatever_the_schema_and_the_stops() {
    let options = GenerationOptions {
        schema: Some(json!({"type": "integer"})),
        stop: vec!["name".into()],
        ..offering(&[clock()], ToolChoice::Required)
    };
    let reply = respond(&[user("Hello")], &options);
    assert_eq!(reply.calls[0], Call { name: "get_time".into(), arguments: json!({}) });
    assert!(reply.text.is_empty() && reply.finished);
}

#[test]
fn a_cut_call_is_unfinished_and_shows_nothing() {
    let options = GenerationOptions { max_tokens: Some(12), ..offering(&[light()], ToolChoice::Required) };
    let reply = respond(&[user(REQUEST)], &options);
    assert_eq!((reply.finished, reply.calls.len(), reply.text.as_str(), reply.completion_tokens), (false, 0, "", 12));
}

#[test]
fn a_caller_can_leave_during_a_call() {
    let options = offering(&[clock()], ToolChoice::Required);
    let reply = model().respond(&[user("Hello")], &options, &mut |_| false).unwrap();
    assert_eq!((reply.finished, reply.calls.len(), reply.completion_tokens), (false, 0, 1));
}

/// The small model seldom calls by itself, but it follows a pattern.
fn habit(reply: &str) -> Vec<Turn<'_>> {
    let mut turns = [user("What time is it?"), assistant(reply)].repeat(3);
    turns.push(user("What time is it?"));
    turns
}

#[test]
fn free_text_turns_into_a_call() {
    let call = r#"{"name": "get_time", "arguments": {}}"#;
    for (earlier, text) in [(call.to_owned(), ""), (format!("One moment. {call} Done."), "One moment. ")] {
        let reply = respond(&habit(&earlier), &offering(&[clock()], ToolChoice::Auto));
        assert_eq!((reply.text.as_str(), reply.finished), (text, true));
        assert_eq!(reply.calls, [Call { name: "get_time".into(), arguments: json!({}) }]);
    }
}

#[test]
fn a_reply_cut_in_the_markup_shows_none_of_it() {
    let options = GenerationOptions { max_tokens: Some(2), ..offering(&[clock()], ToolChoice::Auto) };
    let reply = respond(&habit(r#"{"name": "get_time", "arguments": {}}"#), &options);
    assert_eq!((reply.text.as_str(), reply.finished), ("", false));
}

#[test]
fn an_empty_list_of_calls_leads_to_an_answer_without_tools() {
    let turns = habit("[]");
    let few = |choice| GenerationOptions { max_tokens: Some(12), ..offering(&[clock()], choice) };
    let (reply, without_tools) = (respond(&turns, &few(ToolChoice::Auto)), respond(&turns, &few(ToolChoice::None)));
    assert_eq!((reply.text, reply.prompt_tokens), (without_tools.text, without_tools.prompt_tokens));
    assert!(reply.calls.is_empty());
}

#[test]
fn a_result_is_answered_in_text() {
    let turns = [
        user("Tell me the current time."),
        assistant(r#"[{"name":"get_time","arguments":{}}]"#),
        Turn { role: "tool", content: "The current time is 14:35." },
    ];
    for choice in [ToolChoice::Auto, ToolChoice::None] {
        let reply = respond(&turns, &GenerationOptions { max_tokens: Some(30), ..offering(&[clock()], choice) });
        assert!(reply.text.contains("14:35") && reply.calls.is_empty(), "{reply:?}");
        assert!(!reply.text.contains("tool_call"), "{reply:?}");
    }
}

#[test]
fn tools_and_a_schema_give_a_call_or_json() {
    let options = GenerationOptions {
        schema: Some(json!({"enum": ["noon", "night"]})),
        ..offering(&[clock()], ToolChoice::Auto)
    };
    let called = respond(&habit(r#"{"name": "get_time", "arguments": {}}"#), &options);
    assert_eq!((called.calls.len(), called.text.as_str(), called.finished), (1, "", true));
    let answered = respond(&habit(r#""noon""#), &options);
    assert_eq!((answered.calls.len(), answered.text.as_str(), answered.finished), (0, r#""noon""#, true));
}

#[test]
fn a_tool_may_have_any_name_and_its_own_definitions() {
    let name = "say \"é\"\\\n";
    let tool = json!({"name": name, "parameters": {
        "properties": {"format": {"$ref": "#/$defs/it"}}, "required": ["format"], "$defs": {"it": {"const": 7}},
    }});
    let reply = respond(&[user("Hello")], &offering(&[tool], named(name)));
    assert_eq!(reply.calls, [Call { name: name.into(), arguments: json!({"format": 7}) }]);
}

#[test]
fn tools_that_cannot_be_used_are_refused() {
    let taking = |parameters| offering(&[clock(), json!({"name": "odd", "parameters": parameters})], ToolChoice::Auto);
    assert_unsupported(&taking(json!({"type": "string"})), "the tool odd");
    assert_unsupported(&taking(json!({"properties": {"a": {"type": "colour"}}})), "the tool odd");
    assert_unsupported(&offering(&[json!({})], ToolChoice::Auto), "needs a name");
    assert_unsupported(&offering(&[clock(), clock()], ToolChoice::Auto), "two tools");
    assert_unsupported(&offering(&[], ToolChoice::Required), "no tools");
    assert_unsupported(&offering(&[clock()], named("other")), "not among");
}
