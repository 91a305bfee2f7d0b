//! The owner's API, held against its own description. `clients/test_page.py` drives the page that uses it.

use super::harness::{Server, chat, eventually};
use crate::harness::{Mind, assert_has, items, json_lines, text};
use crate::model::Model;
use crate::rules::{COUNTS, tickets};
use crate::support_desk::messages;
use crate::topics::{baking, cycling};
use serde_json::{Value, json};
use std::cell::RefCell;
use std::collections::BTreeSet;

/// Checks each body and each reply against the schemas that `/openapi.json` gives.
struct Api {
    server: Server,
    description: Value,
    called: RefCell<BTreeSet<String>>,
}

impl Api {
    fn of(mind: &Mind) -> Self {
        let server = mind.serve();
        Self { description: server.get("/openapi.json").json(), server, called: RefCell::default() }
    }

    #[track_caller]
    fn check(&self, part: &Value, value: &Value) {
        let mut schema = part["content"]["application/json"]["schema"].clone();
        assert!(schema.is_object(), "{value} is not described");
        schema["components"] = self.description["components"].clone();
        jsonschema::validate(&schema, value).unwrap_or_else(|error| panic!("at {}: {error}", error.instance_path()));
    }

    #[track_caller]
    fn call(&self, path: &str, body: Option<Value>) -> Value {
        let parts = path.split('?').next().unwrap().split('/');
        let route: Vec<&str> = parts.map(|part| if part.parse::<i64>().is_ok() { "{id}" } else { part }).collect();
        let (verb, path) = (if body.is_some() { "post" } else { "get" }, format!("/v1/{path}"));
        let operation = &self.description["paths"][format!("/v1/{}", route.join("/"))][verb];
        self.called.borrow_mut().insert(text(&operation["operationId"]).to_owned());
        body.iter().for_each(|body| self.check(&operation["requestBody"], body));
        let reply = body.map_or_else(|| self.server.get(&path), |body| self.server.post(&path, &body)).json();
        self.check(&operation["responses"]["200"], &reply);
        reply
    }

    #[track_caller]
    fn get(&self, path: &str) -> Value {
        self.call(&format!("mind/{path}"), None)
    }

    #[track_caller]
    fn post(&self, path: &str, body: Value) -> Value {
        self.call(&format!("mind/{path}"), Some(body))
    }

    #[track_caller]
    fn waiting(&self, kind: &str) -> String {
        let find = || items(&self.get("inbox")).iter().find(|item| item["kind"] == kind).cloned();
        eventually(&format!("the inbox has a {kind}"), || find().is_some());
        text(&find().unwrap()["id"]).to_owned()
    }

    fn answers_and_methods(&self) {
        let rows = [tickets(&COUNTS[..8]), baking(), cycling()].concat();
        let examples: Value = rows.iter().map(|(input, output)| json!({"input": input, "output": output})).collect();
        self.call("teach", Some(json!({"examples": examples})));
        let method = format!("methods/{}", self.waiting("method"));
        assert_eq!(self.post(&format!("{method}/try"), json!({"text": "What do 14 tickets cost?"}))["answer"], "$241");
        assert_eq!(self.post(&method, json!({"action": "approve"}))["stage"], "active");
        self.post(&method, json!({"action": "edit", "code": "def solve(n):\n    return n\n"}));
        assert_eq!(self.post(&method, json!({"action": "restore"}))["stage"], "active");
        assert_eq!(self.get(&format!("{method}/versions"))[1]["replaced_by"], "restore");
        assert_eq!(self.get("methods")[0]["name"], self.get(&method)["name"]);
        assert_has(&self.get(&format!("{method}/export")).to_string(), "def solve");
        let file = self.get(&format!("contexts/{}/export", text(&self.get(&method)["context"])));
        assert_eq!(self.post("imports", file)["known"], 1);
        assert_eq!(self.post("chat", chat("What do 14 tickets cost?"))["choices"][0]["message"]["content"], "$241");
        self.server.ask("Plural of cactus?");

        let requests = self.get("requests");
        assert_eq!([&requests[0]["path"], &requests[1]["path"]], ["guided", "procedure"]);
        self.call("feedback", Some(json!({"id": requests[0]["id"], "right": false, "answer": "Cacti."})));
        self.call("mind/feedback", Some(json!({"id": requests[0]["id"], "right": true})));
        assert_eq!(self.call("feedback", Some(json!({"id": requests[0]["id"], "undo": true})))["right"], false);
        assert_eq!(self.get(&format!("requests/{}", text(&requests[0]["id"])))["correction"], "Cacti.");
        assert_eq!(self.get(&format!("requests?through={}", text(&requests[1]["id"]))), json!([requests[1]]));
        let overview = self.get("overview");
        assert_eq!([&overview["without_model"], &overview["errors"]["with_model"]["wrong"]], [1, 1]);
        assert_eq!(overview["calibration"]["error"], 0.5);

        self.post(&format!("contexts/{}", text(&self.get("contexts")[0]["id"])), json!({"mode": "shadow"}));
        self.post(&format!("contexts/{}/max-error", text(&self.get("contexts")[0]["id"])), json!({"max_error": 0.03}));
        assert_eq!(self.server.ask("What do 16 tickets cost?").content(), "Cactuses.");
    }

    fn jobs(&self) {
        assert_eq!(self.get("disagreements")[0]["model_answer"], "Cactuses.");
        assert_eq!(self.get("disagreements?offset=1"), json!([]));
        assert_eq!([&self.get("pulse")["mind"], &self.get("pulse")["disagreements"]], [&json!("default"), &json!(1)]);
        assert_eq!(self.post("correction", json!({"text": "Plural of cactus?"}))["answer"], Value::Null);
        let id = text(&self.get("jobs")["jobs"][0]["id"]).to_owned();
        assert_eq!(self.get(&format!("contexts/{id}/text")), json!([]));
        let before = self.get("pulse")["revision"].clone();
        self.post(&format!("contexts/{id}/name"), json!({"name": "Box office"}));
        assert_ne!(self.get("pulse")["revision"], before);
        assert_eq!(self.get("context-names"), json!([{"id": id, "name": "Box office"}]));
        assert_eq!(self.get("audit")[0]["text"], format!("Renamed context {id} (Box office)."));
        let unnamed = self.post(&format!("contexts/{id}/name"), json!({"name": null}));
        assert_eq!(unnamed["name"], "Requests without instructions");
        assert_eq!(self.get("jobs?offset=1")["jobs"], json!([]));
    }

    fn spaces_and_dreams(&self) {
        self.post("dreams", json!({"kind": "deep"}));
        assert!(items(&self.get("dreams")).iter().any(|dream| dream["kind"] == "deep"));
        assert_eq!(self.get("audit")[0]["text"], "Ran a dream.");
        let id = self.waiting("space");
        self.post(&format!("spaces/{id}"), json!({"action": "promote", "name": "Baking"}));
        let child = self.post("spaces", json!({"name": "Cakes", "parent": id}));
        let edge = json!({"from": child["id"], "to": id, "kind": "contained_by", "weight": 1.0, "by": "owner"});
        assert!(items(&self.get("spaces")["edges"]).contains(&edge));
        assert_eq!(self.get(&format!("spaces/{id}"))["name"], "Baking");
    }

    fn memory_and_controls(&self) {
        self.call("remember", Some(json!({"text": "The ladder is in the shed."})));
        assert_eq!(self.get("beliefs?search=zebra"), json!([]));
        let belief = self.get("beliefs?search=LAD")[0]["id"].clone();
        assert_eq!(self.post(&format!("beliefs/{}", text(&belief)), json!({"action": "reject"}))["status"], "rejected");
        self.call("forget", Some(json!({"id": belief})));
        assert_eq!(self.get("beliefs?all=true"), json!([]));

        let undated = json!({"text": "Paint the fence", "deadline": "whenever"});
        self.server.post("/v1/mind/goals", &undated).fails_with(400, "is no time");
        let goal = self.post("goals", json!({"text": "Paint the fence", "deadline": "2040-05-01"}));
        self.post(&format!("goals/{}", text(&goal["id"])), json!({"action": "progress", "percent": 40}));
        assert_eq!(self.get("goals")[0]["percent"], 40);
        let path = format!("goals/{}", text(&goal["id"]));
        self.server.post(&format!("/v1/mind/{path}"), &json!({"action": "reopen"})).fails_with(400, "is open already");
        self.post(&path, json!({"action": "drop"}));
        assert_eq!(self.post(&path, json!({"action": "reopen", "percent": 40}))["status"], "open");

        for (source, state) in [("sensor", "open"), ("Tom", "closed")] {
            self.server.post("/v1/observe", &json!({"source": source, "text": format!("The garage door is {state}")}));
        }
        self.post(&format!("questions/{}", self.waiting("question")), json!({"action": "answer", "text": "1"}));
        assert_eq!(
            self.post(&format!("actions/{}", self.waiting("action")), json!({"action": "deny"}))["state"],
            "denied"
        );
        assert_ne!(self.get("notifications"), json!([]));

        self.post("control", json!({"action": "pause"}));
        assert_eq!(self.get("state")["mode"], "paused");
        assert_has(&text(&self.get("audit")[0]["text"]).to_lowercase(), "pause");
    }
}

#[test]
fn every_described_route_does_its_work_and_fits_its_description() {
    let mind = Mind::new().configured("[[policy]]\naction = 'note'\ndecision = 'ask'");
    mind.json(&["action", "note", "Buy ice"]);
    let api = Api::of(&mind.with(&Model::saying("Cactuses.")));
    api.answers_and_methods();
    api.jobs();
    api.spaces_and_dreams();
    api.memory_and_controls();
    let operations =
        api.description["paths"].as_object().unwrap().values().flat_map(|path| path.as_object().unwrap().values());
    assert_eq!(api.called.take(), operations.map(|operation| text(&operation["operationId"]).to_owned()).collect());
}

#[test]
fn fitted_methods_lists_of_facts_and_errors_fit_their_descriptions() {
    let api = Api::of(&Mind::taught(&messages(0..120)));
    let method = format!("methods/{}", text(&api.get("methods")[0]["id"]));
    let details = api.get(&method);
    assert_eq!((text(&details["kind"]), details.get("code")), ("label", None));
    assert_eq!(api.post(&method, json!({"action": "disable"}))["stage"], "disabled");
    let totals = api.server.post("/v1/remember", &json!({"facts": ["The ladder is in the shed."]})).json();
    api.check(&api.description["paths"]["/v1/remember"]["post"]["responses"]["200"], &totals);
    let error = serde_json::from_str(&api.server.get("/v1/mind/methods/99").body).unwrap();
    api.check(&api.description["components"]["responses"]["Error"], &error);
}

#[test]
fn the_schemas_say_what_is_required() {
    let description = Mind::new().serve().get("/openapi.json").json();
    let required = |schema: &Value| items(&schema["required"]).iter().map(text).collect::<Vec<_>>().join(" ");
    let body = |path: &str| &description["paths"][path]["post"]["requestBody"]["content"]["application/json"]["schema"];
    assert_eq!(required(body("/v1/feedback")), "id");
    assert_eq!(required(body("/v1/mind/goals")), "text");
    assert_eq!(required(body("/v1/mind/contexts/{id}")), "mode");
    // `actor` may be null, and `other_name` may be absent.
    assert_eq!(required(&description["components"]["schemas"]["Episode"]), "id at actor text");
    assert_eq!(required(&description["components"]["schemas"]["Edge"]), "from to kind weight by");
}

/// schemars would number them, and a generated client's names would then hang on the order of the routes.
#[test]
fn no_two_described_types_share_a_name() {
    let description = Mind::new().serve().get("/openapi.json").json();
    for name in description["components"]["schemas"].as_object().unwrap().keys() {
        assert!(!name.ends_with(|last: char| last.is_ascii_digit()), "{name}");
    }
}

#[test]
fn no_described_parameter_is_refused_as_a_typo() {
    let server = Mind::new().serve();
    let is_a_typo = |name: &str| server.get(&format!("/v1/mind/overview?{name}=1")).body.contains("unknown field");
    assert!(is_a_typo("limti"));
    let description = server.get("/openapi.json").json();
    let paths = description["paths"].as_object().unwrap().iter().filter(|(path, _)| path.starts_with("/v1/mind/"));
    let names: BTreeSet<&str> = paths
        .flat_map(|(_, operations)| operations.as_object().unwrap().values())
        .flat_map(|operation| operation["parameters"].as_array().into_iter().flatten())
        .filter(|parameter| parameter["in"] == "query")
        .map(|parameter| text(&parameter["name"]))
        .collect();
    assert!(names.contains("limit") && !names.iter().any(|name| is_a_typo(name)), "{names:?}");
}

#[test]
fn the_page_needs_no_key_and_each_key_sees_only_its_own_mind() {
    let mind = Mind::new().configured(
        "[[keys]]\nkey = 'one'\nscopes = ['owner']\n[[keys]]\nkey = 'two'\nscopes = ['owner']\nmind = 'other'",
    );
    let server = mind.serve();
    let with_key = |key, verb, path, body: &str| server.send(verb, path, &[("authorization", key)], body).json();
    with_key("Bearer one", "POST", "/v1/teach?name=prices.jsonl", &json_lines(&tickets(&COUNTS)));
    assert_eq!(
        ["Bearer one", "Bearer two"].map(|key| with_key(key, "GET", "/v1/mind/overview", "")["methods"].clone()),
        [1, 0]
    );
    assert_has(server.get("/").header("content-security-policy"), "default-src 'self'");
    for (path, operations) in server.get("/openapi.json").json()["paths"].as_object().unwrap() {
        for verb in operations.as_object().unwrap().keys() {
            assert_eq!(
                server.send(&verb.to_uppercase(), &path.replace("{id}", "1"), &[], "{}").status,
                401,
                "{verb} {path}"
            );
        }
    }
}

#[test]
fn a_wish_that_cannot_be_met_says_why() {
    let server = Mind::new().serve();
    for path in ["requests/9", "methods/9", "methods/9/export", "spaces/9"] {
        server.get(&format!("/v1/mind/{path}")).fails_with(404, "there is no");
    }
    let changes = [
        ("beliefs", "confirm"),
        ("goals", "drop"),
        ("questions", "dismiss"),
        ("actions", "deny"),
        ("spaces", "archive"),
    ];
    for (path, action) in changes {
        server.post(&format!("/v1/mind/{path}/9"), &json!({"action": action})).fails_with(404, "there is no");
    }
    server.post("/v1/mind/contexts/9", &json!({"mode": "off"})).fails_with(404, "there is no");
    server.get("/v1/mind/spaces/nine").fails_with(404, "whole number");
    server.get("/v1/mind/requests?limit=501").fails_with(400, "from 1 to 500");
    server.get("/v1/mind/requests?limt=5").fails_with(400, "limt");
    server.post("/v1/feedback", &json!({"right": true})).fails_with(400, "`id` must be");
    server.post("/v1/forget", &json!({"id": "x", "text": "shed"})).fails_with(400, "either `id`");
    server.post("/v1/mind/control", &json!({"action": "sleep"})).fails_with(400, "`pause`");
    server.post("/v1/mind/spaces", &json!({"name": " "})).fails_with(400, "a name");
    let from_elsewhere =
        server.send("POST", "/v1/mind/control", &[("origin", "http://other.test")], r#"{"action": "pause"}"#);
    assert_eq!((from_elsewhere.status, &server.get("/v1/mind/state").json()["mode"]), (403, &json!("awake")));
}
