//! Spaces form by themselves, the owner shapes them, and their edges decide what the model is shown.

use crate::harness::{Mind, assert_has, assert_lacks, items, row, text};
use crate::model::Model;
use crate::rules::{COUNTS, tickets};
use crate::topics::{ON_BAKING, ON_CYCLING, baking, cycling};
use serde_json::{Value, json};

impl Mind {
    pub fn spaces(&self) -> Vec<Value> {
        items(&self.json(&["space", "list"])).to_vec()
    }

    #[track_caller]
    pub fn space_of(&self, request: &str) -> String {
        let found = self.json(&["space", "find", request]);
        assert_eq!(found[0]["belongs"], true, "{request:?}: {found}");
        text(&found[0]["id"]).to_owned()
    }

    pub fn space(&self, name: &str) -> Value {
        self.json(&["space", "show", name])
    }

    /// All that the model reads for a request.
    pub fn prompt_for(&self, request: &str) -> String {
        let model = Model::saying("Who knows.");
        self.with(&model).ask_with(&[request, "--no-think"]);
        model.last_prompt().whole()
    }
}

pub fn organized() -> Mind {
    let mind = Mind::taught(&[baking(), cycling()].concat());
    mind.json(&["dream", "deep"]);
    mind
}

fn named() -> Mind {
    let mind = organized();
    mind.json(&["space", "promote", &mind.space_of(ON_BAKING), "Baking"]);
    mind.json(&["space", "promote", &mind.space_of(ON_CYCLING), "Cycling"]);
    mind
}

fn members(mind: &Mind) -> Vec<Value> {
    mind.spaces().iter().map(|space| space["members"].clone()).collect()
}

#[test]
fn each_topic_becomes_one_space_and_a_further_dream_changes_nothing() {
    let mind = organized();
    let spaces = mind.spaces();
    assert_eq!(members(&mind), [11, 6], "{spaces:#?}");
    assert_eq!([&spaces[0]["plasticity"], &spaces[1]["plasticity"]], ["medium", "high"]);
    assert_has(text(&spaces[1]["name"]), "bike");
    assert_eq!(mind.space(text(&spaces[1]["name"]))["id"], mind.space_of(ON_CYCLING));
    assert_has(&mind.run(&["space", "find", "Who wrote Hamlet?"]).success(), "novel");
    mind.json(&["dream"]);
    assert_eq!(mind.spaces(), spaces);
    mind.replays();
}

#[test]
fn a_large_space_is_suggested_under_the_models_name_and_only_once() {
    let (mind, model) = (organized(), Model::saying("\"Home baking\"."));
    mind.with(&model).json(&["dream", "deep"]);
    let suggested = mind.json(&["inbox", "--all"]);
    assert_eq!((items(&suggested).len(), &suggested[0]["name"]), (1, &json!("Home baking")));
    assert_has(&mind.run(&["inbox"]).success(), "Home baking");
    assert_eq!(mind.json(&["space", "dismiss", "home BAKING"])["suggested"], false);
    mind.json(&["dream", "deep"]);
    assert_eq!(mind.json(&["inbox", "--all"]), json!([]));
    assert_eq!(mind.json(&["space", "promote", "Home baking"])["kind"], "explicit");
    mind.replays();
}

#[test]
fn the_owners_space_is_seeded_from_its_name_and_kept_when_empty() {
    let mind = Mind::new();
    let id = mind.json(&["space", "create", "Bicycle", "repair"])["id"].clone();
    mind.json(&["space", "create", "Tax returns"]);
    mind.teach(&cycling());
    mind.json(&["dream"]);
    assert_eq!((mind.space_of(ON_CYCLING), members(&mind)), (text(&id).to_owned(), vec![json!(6), json!(0)]));
    mind.run(&["space", "create", "tax RETURNS"]).fails_with("has that name already");
    mind.run(&["space", "create", "12"]).fails_with("cannot be a number");
    mind.run(&["space", "create", &"long ".repeat(20)]).fails_with("at most 80");
    mind.run(&["space", "show", "Knitting"]).fails_with("no space named");
}

#[test]
fn an_archived_space_matches_nothing_and_returns_with_what_it_knew() {
    let mind = named();
    let id = mind.json(&["space", "archive", "Cycling"])["id"].clone();
    assert_eq!(mind.json(&["space", "find", ON_CYCLING]), json!([]));
    assert_lacks(&mind.prompt_for(ON_CYCLING), "It is worn.");
    mind.json(&["dream"]);
    mind.answers(&cycling());
    assert_eq!(mind.json(&["space", "list", "--archived"])[0]["examples"], 6);

    assert!(mind.json(&["space", "create", "Tax returns"])["like_archived"].is_null());
    let back = mind.json(&["space", "create", "cycling"]);
    assert_eq!(
        [&back["returned"], &back["id"], &back["examples"], &back["name"]],
        [&json!(true), &id, &json!(6), &json!("Cycling")]
    );
    assert_has(&mind.prompt_for("Why does my bike chain squeak?"), "It is worn.");
    mind.run(&["space", "restore", text(&id)]).fails_with("not archived");
    mind.replays();
}

#[test]
fn an_archived_space_stays_as_it_is_beside_a_like_one_until_the_owner_merges_it() {
    let mind = named();
    let id = mind.json(&["space", "archive", "Cycling"])["id"].clone();
    let archive = || mind.json(&["space", "list", "--archived"]);
    let before = archive();
    mind.teach(&[row("Why does my bike chain rust?", "Oil it.")]);
    let emergent = mind.space_of("Why does my bike chain rust?");
    mind.run(&["space", "promote", &emergent, "CYCLING"]).fails_with("which is archived, has that name");
    let promoted = mind.json(&["space", "promote", &emergent, "Chains"]);
    assert_eq!([&promoted["like_archived"]["id"], &promoted["examples"]], [&id, &json!(1)]);
    assert_has(
        &mind.run(&["space", "create", "Bike chain and brake repair"]).success(),
        "Cycling, is like it and stays archived",
    );
    mind.json(&["space", "merge", "Bike chain and brake repair", "Chains"]);
    mind.with(&Model::saying("Bicycles")).json(&["dream"]);
    assert_eq!(archive(), before);

    assert_eq!(mind.json(&["space", "merge", "Cycling", "Chains"])["examples"], 7);
    mind.json(&["space", "unmerge", "Chains"]);
    assert_eq!(archive()[0]["name"], "Cycling");
    assert_eq!([&archive()[0]["examples"], &mind.space("Chains")["examples"]], [6, 1]);
    mind.replays();
}

#[test]
fn merges_are_undone_one_by_one_with_names_members_and_edges() {
    let mind = named();
    for name in ["Taxes", "Hobbies"] {
        mind.json(&["space", "create", name]);
    }
    mind.json(&["space", "link", "Cycling", "feeds", "Taxes"]);
    mind.json(&["space", "link", "Baking", "inhibits", "Cycling"]);
    let shape = |name: &str| {
        let space = mind.space(name);
        let edges = items(&space["edges"]).iter().filter(|edge| edge["by"] == "owner");
        let mut edges: Vec<String> = edges.map(Value::to_string).collect();
        edges.sort();
        (edges, ["id", "kind", "members", "examples", "latest", "confidence"].map(|field| space[field].clone()))
    };
    let names = ["Baking", "Cycling", "Taxes", "Hobbies"];
    let before = names.map(shape);
    mind.json(&["space", "merge", "Cycling", "Baking"]);
    assert_eq!(mind.json(&["space", "merge", "Baking", "Hobbies"])["members"], 17);
    mind.json(&["dream"]);
    assert_eq!(mind.json(&["space", "unmerge", "Hobbies"])["members"], 17);

    mind.json(&["space", "rename", "Taxes", "Cycling"]);
    mind.run(&["space", "unmerge", "Baking"]).fails_with("has that name already");
    mind.json(&["space", "rename", "Cycling", "Taxes"]);
    assert_eq!(mind.json(&["space", "unmerge", "Baking"])["name"], "Cycling");
    assert_eq!(names.map(shape), before);
    assert_eq!(mind.space_of(ON_CYCLING), mind.space("Cycling")["id"]);
    mind.run(&["space", "unmerge", "Baking"]).fails_with("nothing was merged");
    mind.replays();
}

#[test]
fn no_dream_undoes_the_owners_merge() {
    let mind = organized();
    mind.json(&["space", "merge", &mind.space_of(ON_CYCLING), &mind.space_of(ON_BAKING)]);
    mind.teach(&[row("Can I bake bread without yeast?", "Use soda.")]);
    mind.json(&["dream"]);
    assert_eq!(members(&mind), [18]);
}

#[test]
fn a_feeding_space_is_drawn_on_and_traced_until_it_is_inhibited() {
    let mind = named();
    assert_lacks(&mind.prompt_for(ON_BAKING), "bike");
    mind.json(&["space", "link", "Baking", "feeds", "Cycling"]);
    let model = Model::saying("Flour it.");
    let answer = mind.with(&model).ask_with(&[ON_BAKING, "--no-think"]);
    assert_has(&model.last_prompt().whole(), "bike");
    let spread = &mind.steps(&answer, "activation_spread")[0];
    assert_eq!((&spread["edge"], &spread["space"]), (&json!("feeds"), &mind.space("Cycling")["id"]));
    assert_lacks(&mind.prompt_for(ON_CYCLING), "bread");

    let edges = &mind.json(&["space", "link", "Baking", "inhibits", "Cycling"])["edges"];
    assert_eq!((items(edges).len(), &edges[0]["kind"]), (1, &json!("inhibits")));
    assert_lacks(&mind.prompt_for(ON_BAKING), "bike");
    mind.json(&["space", "unlink", "Baking", "Cycling"]);
    mind.run(&["space", "unlink", "Baking", "Cycling"]).fails_with("no such edge");
    mind.replays();
}

#[test]
fn a_parent_is_an_edge_of_weight_one_and_edges_stay_within_a_context() {
    let mind = named();
    let edge = &mind.json(&["space", "create", "Cakes", "--parent", "Baking"])["edges"][0];
    assert_eq!((&edge["kind"], &edge["weight"], &edge["by"]), (&json!("contained_by"), &json!(1.0), &json!("owner")));
    mind.run(&["space", "link", "Baking", "contained-by", "Cakes"]).fails_with("inside space");
    mind.run(&["space", "link", "Baking", "feeds", "Baking"]).fails_with("two different spaces");
    mind.run(&["space", "link", "Baking", "feeds", "Cakes", "--weight", "2"]).fails_with("at most 1");
    mind.under("Be brief.").teach(&cycling()[..1]);
    let elsewhere = mind.spaces().into_iter().find(|space| space["context"] != mind.space("Cakes")["context"]).unwrap();
    mind.run(&["space", "link", "Baking", "feeds", text(&elsewhere["id"])]).fails_with("different contexts");
}

#[test]
fn a_dream_puts_a_narrow_space_inside_the_owners_wide_one() {
    let mind = Mind::taught(&tickets(&COUNTS));
    mind.json(&["space", "create", "Ticket prices"]);
    mind.json(&["dream"]);
    let edge = &mind.space("Ticket prices")["edges"][0];
    let (inner, outer) = (mind.space_of("What do 7 tickets cost?"), &mind.space("Ticket prices")["id"]);
    assert_eq!([&edge["from"], &edge["kind"], &edge["to"]], [&json!(inner), &json!("contained_by"), outer]);
}

#[test]
fn credit_for_an_outcome_flows_back_along_the_edge() {
    for (is_right, learned) in [(true, "feeds"), (false, "inhibits")] {
        let mind = named();
        mind.json(&["space", "link", "Baking", "feeds", "Cycling"]);
        let answer = mind.with(&Model::saying("Flour it.")).ask_with(&[ON_BAKING, "--no-think"]);
        mind.json(&["space", "unlink", "Baking", "Cycling"]);
        mind.json(&["feedback", text(&answer["id"]), if is_right { "--right" } else { "--wrong" }]);
        let edge = &mind.space("Baking")["edges"][0];
        assert_eq!([&edge["kind"], &edge["by"], &edge["weight"]], [&json!(learned), &json!("feedback"), &json!(0.25)]);
        mind.replays();
    }
}

#[test]
fn each_space_keeps_its_own_mistakes_and_its_own_forecast() {
    let (mind, model) = (named(), Model::saying("Try vinegar."));
    let forecast = |request: &str| {
        let answer = mind.with(&model).ask_with(&[request, "--no-think"]);
        (mind.steps(&answer, "answered")[0]["confidence"].as_f64().unwrap(), answer)
    };
    assert_eq!(forecast(ON_CYCLING).0, 0.5);
    for flaw in ["rust", "creak", "snap", "sag"] {
        mind.reject(&forecast(&format!("Why does my bike chain {flaw}?")).1);
        mind.confirm(&forecast(&format!("Why does my bread crust {flaw}?")).1);
    }
    assert_eq!([&mind.space("Cycling")["mistakes"], &mind.space("Baking")["mistakes"]], [4, 0]);
    let (low, high) = (forecast(ON_CYCLING).0, forecast(ON_BAKING).0);
    assert!(low < 0.3 && high > 0.7, "{low} and {high}");
    assert_lacks(model.last_prompt().last(), "wrong answer");
    assert_eq!(mind.status()["calibration"]["answers"], 8);
    mind.replays();
}

#[test]
fn a_space_is_warm_after_a_request_and_cools_by_the_minute() {
    let mind = named();
    mind.at("2030-01-01T12:00").ask(ON_CYCLING);
    let warmth = |time| mind.at(time).space("Cycling")["temperature"].clone();
    assert_eq!(["2030-01-01T12:00", "2030-01-01T12:01", "2030-01-02T12:00"].map(warmth), [1.0, 0.95, 0.0]);
}

#[test]
fn each_kind_of_help_can_be_turned_off() {
    let mind = Mind::taught(&tickets(&COUNTS));
    mind.reject(&mind.with(&Model::saying("$999")).ask("What do 1.5 tickets cost?"));
    let kinds = [("examples", "assistant: $"), ("mistakes", "was a wrong answer"), ("advice", "the answer is")];
    for (on, _) in kinds {
        let settings: String = kinds.iter().map(|(name, _)| format!("{name} = {}\n", *name == on)).collect();
        let prompt =
            mind.clone().configured(&format!("[guidance]\n{settings}")).prompt_for("What do 2.5 tickets cost?");
        assert_eq!(kinds.map(|(_, sign)| prompt.contains(sign)), kinds.map(|(name, _)| name == on), "{prompt}");
    }
}

#[test]
fn the_owners_spaces_outlast_a_change_of_embedder() {
    let mind = named();
    mind.json(&["space", "link", "Baking", "feeds", "Cycling"]);
    let mind = mind.configured(&format!("[learning]\nembedder = '{}'", crate::embedders::MULTILINGUAL));
    let space = mind.space(&mind.space_of("Warum rasselt die Kette an meinem Fahrrad?"));
    assert_eq!(
        (&space["name"], &space["examples"], &space["edges"][0]["by"]),
        (&json!("Cycling"), &json!(6), &json!("owner"))
    );
}

#[test]
fn a_forgotten_request_leaves_its_space() {
    let (mind, request) = (named(), "What is the code of my bike lock?");
    let fact = mind.json(&["remember", "The code of my bike lock is 4417."]);
    mind.confirm(&mind.with(&Model::saying("It is 4417.")).ask(request));
    let holds_it =
        || mind.spaces().iter().any(|own| items(&mind.space(text(&own["id"]))["latest"]).contains(&json!(request)));
    assert!(holds_it(), "{fact}");
    mind.json(&["forget", "bike lock"]);
    assert!(!holds_it());
    assert_eq!(mind.space("Cycling")["examples"], 6);
}
