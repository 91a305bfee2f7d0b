//! The operator's controls, the audit log, and the mind's account of its day.

use crate::harness::{Mind, assert_has, assert_lacks, text};
use crate::model::Model;
use crate::rules::{COUNTS, tickets};
use crate::server::harness::{Server, eventually};
use serde_json::json;

#[test]
fn a_paused_mind_passes_requests_on_and_holds_observations_and_actions() {
    let model = Model::saying("From the model");
    let mind = Mind::taught(&tickets(&COUNTS[..10]));
    mind.json(&["mind", "pause"]);
    assert_eq!(mind.with(&model).ask("What do 14 tickets cost?")["answer"], "From the model");
    assert_eq!(mind.ask("What do 14 tickets cost?")["reason"], "the mind is paused");
    assert_eq!(mind.observe("freezer", "Freezer alarm")["queued"], true);
    assert_eq!(mind.json(&["action", "note", "Buy ice"])["state"], "ready");
    assert_eq!(mind.notices(), [""; 0]);
    mind.run(&["mind", "cycle"]).fails_with("paused");
    mind.json(&["mind", "resume"]);
    assert_has(&mind.notices()[0], "Freezer alarm");
    assert_eq!(mind.json(&["action", "list", "--all"])[0]["state"], "done");
    mind.answers(&tickets(&[14]));
    mind.replays();
}

#[test]
fn each_control_is_an_event_an_audit_entry_and_a_memory_of_its_day() {
    let mind = Mind::new().at("2026-03-02T09:00");
    mind.at("2026-03-01T23:00").remember("The ladder is in the shed.");
    mind.json(&["remember", "--replaces", "1", "The ladder is in the attic."]);
    let controls: [&[&str]; 6] =
        [&["cycle"], &["pause"], &["resume"], &["reset", "workspace"], &["reset", "motivation"], &["reload"]];
    for control in controls {
        mind.json(&[&["mind"], control].concat());
    }
    let (events, audit, answer) =
        (mind.events("operator_action"), mind.texts(&["mind", "audit"]), mind.ask("What was changed today?"));
    assert_eq!((events.len(), &answer["model_calls"]), (6, &json!(0)));
    for summary in events.iter().map(|event| text(&event["summary"])) {
        assert!(audit.iter().any(|entry| entry == summary), "{summary}");
        assert_has(text(&answer["answer"]), &format!("09:00 {summary}"));
    }
    assert_has(text(&answer["answer"]), "“The ladder is in the attic.” replaced “The ladder is in the shed.”");
    assert_lacks(text(&answer["answer"]), "Remembered");
    assert_has(text(&mind.ask("What changed yesterday?")["answer"]), "23:00 Remembered");
    assert_eq!(mind.at("2026-03-05T09:00").ask("What was changed today?")["answer"], "Nothing was changed today.");
    mind.run(&["feedback", text(&answer["id"]), "--right"]).fails_with("nothing to learn");
    mind.replays();
}

#[test]
fn a_dream_and_a_reflection_have_their_modes_and_add_to_the_story() {
    let mind = Mind::taught(&tickets(&COUNTS[..10]));
    mind.json(&["dream"]);
    assert_eq!(
        mind.events("mode_changed").iter().map(|step| &step["to"]).collect::<Vec<_>>(),
        ["dreaming", "awake", "reflecting", "awake"]
    );
    assert_has(&mind.texts(&["mind", "story"]).join("\n"), "methods that answer went from 0 to 1");
}

#[test]
fn a_reload_of_a_broken_configuration_fails_with_its_cause_and_is_not_audited() {
    let mind = Mind::new();
    let server = mind.serve();
    let reload = || server.post("/v1/mind/control", &json!({"action": "reload"}));
    let faults = [
        ("[[policy]]\ndecision = 'denny'", "unknown variant `denny`"),
        ("[[policy]]\ndecision = deny", "line 2"),
        ("[[policy]]\nserver = 'hom'\ndecision = 'deny'", "no [mcp_servers.hom]"),
        ("[[keys]]\nkey = 'made-up", "line 2"),
    ];
    for (settings, cause) in faults {
        mind.write("config.toml", settings);
        reload().fails_with(400, cause);
        assert_lacks(&reload().body, "made-up");
        mind.run(&["mind", "reload"]).fails_with(cause);
    }
    assert_eq!(server.get("/v1/mind/audit").json(), json!([]));
    mind.write("config.toml", "[[policy]]\ndecision = 'deny'");
    reload().json();
    assert_eq!(mind.texts(&["mind", "audit"]), ["Reloaded the configuration."]);
}

#[test]
fn a_server_that_cannot_follow_a_reload_from_elsewhere_tells_the_owner_once() {
    let mind = Mind::new();
    let file = mind.write("served.toml", "");
    let server = Server::start(&mind, &mut mind.command(&["serve", "--port", "0", "--config", file]));
    mind.write(file, "[[policy]]\ndecision = 'denny'");
    mind.json(&["mind", "reload"]);
    eventually("the owner is told", || server.get("/v1/mind/notifications").body.contains("denny"));
    server.ask("Hello");
    server.post("/v1/remember", &json!({"text": "The shed is green."})).json();
    assert_eq!(mind.notices().len(), 1);
    mind.replays();
}
