//! MCP: what our tools say of themselves, and the forms that we speak to other servers.

use super::harness::Server;
use crate::harness::{Mind, items, text};
use crate::rules::tickets_of_any_number;
use serde_json::{Value, json};

fn rpc(server: &Server, method: &str, params: Value) -> Value {
    let headers = [("accept", "application/json, text/event-stream"), ("content-type", "application/json")];
    let body = json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params});
    server.send("POST", "/mcp", &headers, &body.to_string()).json()["result"].clone()
}

#[test]
fn each_tool_says_what_it_does_and_its_result_fits_its_schema() {
    let mind = Mind::taught(&tickets_of_any_number());
    let (server, method) = (mind.serve(), mind.method_id());
    let tools = items(&rpc(&server, "tools/list", json!({}))["tools"]).to_vec();
    let (learned, mut unused) = (tools.last().unwrap(), tools.clone());
    let hinted = |hint: &str| {
        Vec::from_iter(tools.iter().filter(|tool| tool["annotations"][hint] == true).map(|tool| text(&tool["name"])))
    };
    assert_eq!(hinted("readOnlyHint"), ["recall", "method_versions", text(&learned["name"])]);
    assert_eq!([hinted("destructiveHint"), hinted("openWorldHint")], [["teach", "forget"], ["ask", "observe"]]);

    let mut call = |name: &str, arguments: Value| {
        let schema = &tools.iter().find(|tool| tool["name"] == name).unwrap()["outputSchema"];
        let result = rpc(&server, "tools/call", json!({"name": name, "arguments": arguments}));
        let content = result["structuredContent"].clone();
        jsonschema::validate(schema, &content).unwrap_or_else(|error| panic!("{name}: {error} in {result}"));
        assert!(schema["type"] == "object" && !jsonschema::is_valid(schema, &json!({})), "{name}: {schema}");
        unused.retain(|tool| tool["name"] != name);
        content
    };
    call(text(&learned["name"]), json!({text(&learned["inputSchema"]["required"][0]): 15}));
    let answer = call("ask", json!({"text": "What do 14 tickets cost?"}));
    call("feedback", json!({"id": answer["id"], "right": true}));
    call("teach", json!({"examples": [{"input": "Colour of grass?", "output": "green"}]}));
    let fact = call("remember", json!({"text": "The ladder is in the shed."}));
    assert_eq!(call("recall", json!({"text": "ladder"}))["facts"][0]["id"], fact["id"]);
    call("observe", json!({"text": "The back door is open"}));
    mind.edit("def solve(n):\n    return n\n");
    call("method_versions", json!({"id": method}));
    call("restore_method", json!({"id": method}));
    call("forget", json!({"id": fact["id"]}));
    assert_eq!(unused, [] as [Value; 0]);
}

/// The methods that a scripted server hears in one action. It refuses what it has no result for, or exits on it.
fn heard_by(results: &[(&str, Value)], exits: bool) -> Vec<String> {
    let cases = results.iter().map(|(method, result)| format!("{method}) reply='\"result\":{result}';;\n"));
    let otherwise = if exits { "exit" } else { r#"reply='"error":{"code":-32601,"message":"no such method"}'"# };
    let script = format!(
        r#"while read -r line; do
            method=$(echo "$line" | sed 's/.*"method":"\([^"]*\)".*/\1/'); echo "$method" >> heard
            case $method in notifications/*) continue;; {} *) {otherwise};; esac
            id=$(echo "$line" | sed 's/.*"id":\([0-9]*\).*/\1/')
            echo "{{\"jsonrpc\":\"2.0\",\"id\":$id,$reply}}"
        done"#,
        cases.collect::<String>()
    );
    let mind =
        Mind::new().configured("[mcp_servers.own]\ncommand = ['sh', 'server.sh']\n[[policy]]\ndecision = 'allow'");
    mind.write("server.sh", script);
    let action = mind.json(&["action", "tool", "own", "count"]);
    assert!(action["state"] == "done" && action.to_string().contains("herons"), "{action}");
    std::fs::read_to_string(mind.path("heard")).unwrap().lines().map(str::to_owned).collect()
}

#[test]
fn an_action_reaches_a_server_with_a_handshake_or_without() {
    let (server, tools) = (json!({"name": "own", "version": "1"}), json!({"tools": {}}));
    let called = ("tools/call", json!({"resultType": "complete", "content": [], "structuredContent": {"herons": 3}}));
    let discovered = json!({
        "resultType": "complete", "supportedVersions": ["2026-07-28"], "capabilities": tools, "ttlMs": 0,
        "cacheScope": "private", "_meta": {"io.modelcontextprotocol/serverInfo": server},
    });
    assert_eq!(heard_by(&[("server/discover", discovered), called.clone()], false), ["server/discover", "tools/call"]);
    let greeted = json!({"protocolVersion": "2025-06-18", "capabilities": tools, "serverInfo": server});
    for exits in [false, true] {
        let heard = heard_by(&[("initialize", greeted.clone()), called.clone()], exits);
        assert_eq!(heard, ["server/discover", "initialize", "notifications/initialized", "tools/call"]);
    }
}
