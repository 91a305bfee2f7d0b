//! An agent's loop and a household through the server, with no feedback: takeover, approval, and what outlasts a change.

use super::harness::{CHAT, Server, chat, with};
use crate::harness::{Mind, assert_has, assert_lacks, items, text};
use crate::model::{Model, Prompt, Reply, say};
use crate::rules::{COUNTS, tickets};
use serde_json::{Value, json};
use std::ops::Range;

/// 37 clean checks are enough for this ceiling.
const LAX: &str = "[learning]\nmax_error = 0.1\nseed = 1\n";
const SHOP: &str =
    "You help the customers of a shop. Find the order, refund a lost parcel, and say where any other is.";

struct App {
    instructions: String,
    /// Each tool's name, and whether it is annotated as one that only reads.
    tools: Vec<(&'static str, bool)>,
}

/// A reply's tool or text, and whether it came without the model.
type Step = (String, bool);

impl App {
    fn new(instructions: &str, tools: &[(&'static str, bool)]) -> Self {
        Self { instructions: instructions.to_owned(), tools: tools.to_vec() }
    }

    fn shop() -> Self {
        Self::new(SHOP, &[("get_order", true), ("track", true), ("refund", false)])
    }

    fn talk(&self, server: &Server, words: &str, result: impl Fn(&str) -> Value) -> Vec<Step> {
        let tool = |(name, reads): &(&str, bool)| json!({"type": "function", "function": {"name": name, "annotations": {"readOnlyHint": reads}}});
        let mut messages =
            vec![json!({"role": "system", "content": self.instructions}), json!({"role": "user", "content": words})];
        let (tools, mut steps) = (Value::from_iter(self.tools.iter().map(tool)), Vec::new());
        loop {
            let response = server.post(CHAT, &with(chat(""), json!({"messages": messages, "tools": tools})));
            let message = response.json()["choices"][0]["message"].clone();
            let call = &message["tool_calls"][0];
            let Some(tool) = call["function"]["name"].as_str() else {
                return [steps, vec![(response.content(), response.needed_no_model())]].concat();
            };
            steps.push((tool.to_owned(), response.needed_no_model()));
            messages.extend([
                message.clone(),
                json!({"role": "tool", "tool_call_id": call["id"], "content": result(tool).to_string()}),
            ]);
        }
    }

    /// Every third parcel is lost.
    fn orders(&self, server: &Server, range: Range<usize>) -> Vec<Step> {
        let order = |at: usize| {
            let result = |tool: &str| match tool.rsplit("__").next() {
                Some("get_order") => json!({"parcel": format!("P-{}", 7000 + at), "is_lost": at.is_multiple_of(3)}),
                _ => json!({"depot": format!("D-{}", 300 + at)}),
            };
            let steps = self.talk(server, &format!("Where is order A-{}?", 1000 + at), result);
            assert!(
                at.is_multiple_of(3) || steps[2].0.contains(&format!("P-{} is at D-{}", 7000 + at, 300 + at)),
                "{steps:?}"
            );
            assert_has(&steps[1].0, if at.is_multiple_of(3) { "refund" } else { "track" });
            steps
        };
        range.flat_map(order).collect()
    }
}

/// Under whichever name the request offers it.
fn call(prompt: &Prompt, tool: &str, arguments: Value) -> Reply {
    let mut names = items(&prompt.0["tools"]).iter().map(|own| text(&own["function"]["name"]));
    let call = json!({"id": "c1", "type": "function", "function": {"name": names.find(|name| name.ends_with(tool)), "arguments": arguments.to_string()}});
    Reply::Exactly(
        200,
        json!({"choices": [{"message": {"role": "assistant", "tool_calls": [call]}, "finish_reason": "tool_calls"}]})
            .to_string(),
    )
}

fn clerk() -> Model {
    Model::new(|prompt| {
        let results = items(&prompt.0["messages"]).iter().filter(|own| own["role"] == "tool");
        match &Vec::from_iter(results.map(|own| serde_json::from_str::<Value>(text(&own["content"])).unwrap()))[..] {
            _ if !prompt.0["tools"].is_array() => say("unknown"),
            [] => call(prompt, "get_order", json!({"id": prompt.last().trim_end_matches('?').rsplit(' ').next()})),
            [order] => call(
                prompt,
                if order["is_lost"] == true { "refund" } else { "track" },
                json!({"parcel": order["parcel"]}),
            ),
            [order, _] if order["is_lost"] == true => say("It was lost, so you have been refunded."),
            [order, .., found] => say(format!("Parcel {} is at {}.", text(&order["parcel"]), text(&found["depot"]))),
        }
    })
}

/// How many of the steps with this text came without the model, and how many there were.
fn local(steps: &[Step], part: &str) -> (usize, usize) {
    let own = || steps.iter().filter(|(own, _)| own.contains(part));
    (own().filter(|(_, is_local)| *is_local).count(), own().count())
}

#[track_caller]
fn assert_mostly_local(steps: &[Step], parts: &[&str]) {
    for (part, (some, all)) in parts.iter().map(|part| (part, local(steps, part))) {
        assert!(all > 0 && 2 * some > all, "{part}: {steps:?}");
    }
}

fn learned_shop(model: &Model) -> (Mind, Server) {
    let mind = Mind::new().configured(LAX);
    let server = mind.with(model).serve();
    assert_eq!(local(&App::shop().orders(&server, 0..8), "").0, 0);
    // A step that took over on few examples may wait again after a refit.
    for orders in [8..60, 300..330] {
        App::shop().orders(&server, orders);
        mind.json(&["dream"]);
    }
    (mind, server)
}

fn waiting(mind: &Mind, name: &str) -> Value {
    items(&mind.json(&["inbox"]))
        .iter()
        .find(|own| own["name"].as_str().is_some_and(|own| own.contains(name)))
        .cloned()
        .unwrap_or_default()
}

#[test]
fn look_ups_and_reports_take_over_and_a_tool_that_changes_something_waits() {
    let model = clerk();
    let (mind, server) = learned_shop(&model);
    let steps = App::shop().orders(&server, 60..75);
    assert_mostly_local(&steps, &["get_order", "track", "Parcel"]);
    assert_eq!(local(&steps, "refund").0 - local(&steps, "refunded").0, 0);

    let entry = waiting(&mind, "refund");
    assert_has(text(&entry["why"]), "may change something");
    assert_has(text(&entry["commands"][0]["wording"]), "refund(parcel = get_order.parcel)");
    assert_has(text(&entry["commands"][0]["wording"]), "is_lost");
    let (id, other) = (text(&entry["id"]), mind.methods().into_iter().find(|own| own["kind"] == "report").unwrap());
    mind.run(&["method", "approve", id, "999"]).fails_with("999");
    assert_eq!(waiting(&mind, "refund")["id"], id, "an unknown id approves nothing");
    assert_eq!(items(&mind.json(&["method", "approve", id, text(&other["id"])])).len(), 2);
    assert_eq!(App::shop().orders(&server, 75..76)[1], ("refund".to_owned(), true));

    // The annotation counts in each request.
    let unmarked = App::new(SHOP, &[("get_order", false), ("track", false), ("refund", false)]);
    let steps = unmarked.orders(&server, 76..106);
    assert_eq!((local(&steps, "get_order").0, local(&steps, "track").0), (0, 0));
    drop(server);
    mind.replays();
    mind.write("config.toml", format!("{LAX}read_only_tools = ['GET_*', 'track']"));
    mind.json(&["dream"]);
    assert_mostly_local(&unmarked.orders(&mind.with(&model).serve(), 106..121), &["get_order", "track"]);
}

#[test]
fn what_was_learned_and_approved_outlasts_an_edit_and_a_rename_after_a_trial() {
    let (mind, server) = learned_shop(&clerk());
    mind.json(&["method", "approve", text(&waiting(&mind, "refund")["id"])]);
    let edited = App { instructions: format!("{SHOP} Your name is Jarvis."), ..App::shop() };
    let renamed =
        App::new(&edited.instructions, &[("shop__get_order", true), ("shop__track", true), ("shop__refund", false)]);
    for (app, first) in [(&edited, 100), (&renamed, 200)] {
        assert_eq!(local(&app.orders(&server, first..first + 4), "").0, 0);
        mind.json(&["dream"]);
        app.orders(&server, first + 4..first + 16);
        mind.json(&["dream"]);
        let steps = app.orders(&server, first + 16..first + 28);
        assert_mostly_local(&steps, &["get_order", "track", "Parcel", "refund"]);
    }
    assert_has(&mind.json(&["notifications"]).to_string(), "seem to have changed");

    // The heir's fit quotes an example from before the edit.
    drop(server);
    mind.json(&["forget", "--all", "was lost"]);
    let store = rusqlite::Connection::open(mind.store_path()).unwrap();
    let fits = store.query_row("SELECT count(*) FROM fits WHERE instr(body, CAST('was lost' AS BLOB))", [], |row| {
        row.get::<_, i64>(0)
    });
    assert_eq!(fits.unwrap(), 0);
}

#[test]
fn an_edit_that_changes_a_step_inherits_no_proof() {
    let (mind, server) = learned_shop(&clerk());
    drop(server);
    let model = Model::new(|prompt| match items(&prompt.0["messages"]).len() {
        2 => call(prompt, "get_order", json!({"id": prompt.last().trim_end_matches('?').rsplit(' ').next()})),
        _ => say(format!("Please ring us about {}", text(&prompt.0["messages"][1]["content"]).to_uppercase())),
    });
    let (server, app) = (mind.with(&model).serve(), App { instructions: format!("{SHOP} Stop early."), ..App::shop() });
    for at in 100..125 {
        let steps = app.talk(
            &server,
            &format!("Where is order A-1{at}?"),
            |_| json!({"parcel": format!("P-7{at}"), "is_lost": false}),
        );
        assert!(steps[1].0.starts_with("Please ring") && !steps[1].1, "{steps:?}");
        (at % 8 == 0).then(|| mind.json(&["dream"]));
    }
}

#[test]
fn a_household_needs_no_approval_and_then_no_backend() {
    const LAMPS: [&str; 3] = ["Desk Lamp", "Floor Lamp", "Hall Lamp"];
    let list: String = LAMPS.iter().map(|name| format!("- names: {name}\n  domain: light\n")).collect();
    let (home, mut replies) = (App::new(&format!("You run a house.\n{list}"), &[("HassTurnOn", false)]), 0);
    let model = Model::new(move |prompt| {
        replies += 1;
        let name = LAMPS
            .into_iter()
            .find(|name| prompt.0["messages"][1]["content"].to_string().contains(name))
            .unwrap_or_default();
        match items(&prompt.0["messages"]).len() {
            2 => call(
                prompt,
                "HassTurnOn",
                [
                    json!({"name": name}),
                    json!({"name": name, "domain": ["light"]}),
                    json!({"name": name, "domain": "light"}),
                ][replies % 3]
                    .clone(),
            ),
            _ => say([format!("{name} is on."), format!("Turned on the {name}."), format!("There, the {name}.")]
                [replies / 2 % 3]
                .clone()),
        }
    });
    let mind = Mind::new().configured(LAX);
    let day = |server: &Server| {
        Vec::from_iter(
            (0..12).flat_map(|at| home.talk(server, &format!("{} on", LAMPS[at % 3]), |_| json!({"success": true}))),
        )
    };
    let server = mind.with(&model).serve();
    for _ in 0..4 {
        day(&server);
        mind.json(&["dream"]);
    }
    assert_mostly_local(&day(&server), &["HassTurnOn", "Lamp"]);
    drop(server);
    let steps = day(&mind.with(&Model::new(|_| Reply::Error(503))).serve());
    assert!(steps.iter().all(|(_, is_local)| *is_local) && steps[3].0.contains("Floor Lamp"), "{steps:?}");
}

#[test]
fn a_taught_method_answers_beside_built_in_tools_once_the_model_has_left_them_alone() {
    let asked = |count: usize| {
        with(
            chat(&format!("What do {count} tickets cost?")),
            json!({"tools": [{"type": "function", "function": {"name": "search_notes"}}]}),
        )
    };
    for uses_its_tool in [false, true] {
        let model = Model::new(move |prompt| {
            if uses_its_tool { call(prompt, "search_notes", json!({})) } else { say("I have no price list.") }
        });
        let server = Mind::taught(&tickets(&COUNTS[..10])).with(&model).serve();
        assert!((3..23).all(|count| !server.post(CHAT, &asked(count)).needed_no_model()));
        let response = server.post(CHAT, &asked(24));
        assert_eq!((response.needed_no_model(), response.body.contains("$411")), (!uses_its_tool, !uses_its_tool));
    }
}

#[test]
fn the_owner_is_told_once_when_savings_stop() {
    let mind = Mind::taught(&tickets(&COUNTS[..10]));
    let server = mind.with(&Model::saying("Hello.")).serve();
    let told = |range: Range<usize>| {
        range.for_each(|at| drop(server.post(CHAT, &super::harness::under("Be brief.", &format!("Note {at}")))));
        mind.json(&["dream"]);
        mind.json(&["notifications"]).to_string()
    };
    (0..50).for_each(|at| assert!(server.ask(&format!("What do {} tickets cost?", 3 + at % 30)).needed_no_model()));
    assert_lacks(&told(0..30), "Savings have stopped");
    assert_has(&told(30..45), "Savings have stopped");
    assert_eq!(told(45..60).matches("Savings have stopped").count(), 1);
}
