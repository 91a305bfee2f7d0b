//! Actions go through policy, run once, and are never repeated unasked. A second mind is their MCP server.

use crate::harness::{Mind, assert_has, assert_lacks, text};
use crate::model::{Model, Reply};
use crate::server::harness::eventually;
use serde_json::json;

fn with_errands(settings: &str) -> Mind {
    let command = json!([env!("CARGO_BIN_EXE_habitus"), "--mind", "errands", "--no-model", "mcp"]);
    Mind::new().configured(&format!("{settings}\n[mcp_servers.errands]\ncommand = {command}"))
}

const BUY_ICE: [&str; 5] = ["action", "tool", "errands", "remember", r#"{"text": "We need ice."}"#];

#[test]
fn a_tool_call_waits_for_approval_and_then_runs_once() {
    let mind = with_errands("");
    assert_eq!([&mind.json(&BUY_ICE)["state"], &mind.json(&BUY_ICE)["id"]], ["waiting", "1"]);
    assert_eq!((&mind.json(&["inbox"])[0]["kind"], mind.sibling("errands").beliefs().len()), (&json!("action"), 0));
    assert_eq!(mind.json(&["action", "approve", "1"])["state"], "done");
    mind.run(&["action", "approve", "1"]).fails_with("action 1 is done");
    mind.replays();
    assert_eq!(mind.sibling("errands").events("belief_formed").len(), 1);
    assert_eq!(mind.texts(&["mind", "audit"]).len(), 3);
}

#[test]
fn policy_allows_and_denies_and_is_asked_again_before_an_approved_action_runs() {
    let mind = with_errands(
        "[[policy]]\nserver = 'errands'\ndecision = 'allow'\n[[policy]]\ntool = 'forget'\ndecision = 'deny'",
    );
    assert_eq!(mind.json(&BUY_ICE)["state"], "done");
    assert_eq!(mind.json(&["action", "tool", "errands", "forget", r#"{"id": 1}"#])["state"], "denied");
    assert_has(&mind.run(&["action", "tool", "errands", "remember"]).stdout, "(failed)");
    let failed = mind.json(&["inbox"])[0]["id"].clone();
    assert_has(&mind.run(&["action", "approve", text(&failed)]).stdout, "(failed)");
    mind.json(&["action", "deny", text(&failed)]);
    assert_eq!(mind.json(&["inbox"]), serde_json::json!([]));
    mind.run(&["action", "tool", "shop", "buy"]).fails_with("no [mcp_servers.shop]");
    let mind = mind.configured("[[policy]]\naction = 'note'\ndecision = 'ask'");
    let id = mind.json(&["action", "note", "Buy ice"])["id"].clone();
    let mind = mind.configured("[[policy]]\ndecision = 'deny'");
    assert_eq!(mind.json(&["action", "approve", text(&id)])["state"], "denied");
    assert_eq!(mind.notices().iter().filter(|notice| notice.contains("was denied by policy")).count(), 1);
}

#[test]
fn a_tool_is_called_over_http_with_its_key() {
    let errands = Mind::new().configured("[[keys]]\nkey = 'secret'\nscopes = ['owner']");
    let server = errands.serve();
    let mind = Mind::new()
        .configured(&format!("[mcp_servers.errands]\nurl = 'http://{}/mcp'\nkey_env = 'ERRANDS_KEY'", server.address));
    mind.json(&BUY_ICE);
    let approve =
        |key| mind.command(&["action", "approve", "1"]).env("ERRANDS_KEY", key).output().unwrap().status.success();
    assert_eq!(["wrong", "secret"].map(approve), [false, true]);
    assert_eq!(errands.beliefs(), ["We need ice."]);
}

#[test]
fn a_reaction_fits_the_whole_event_and_an_observations_words_stay_text() {
    let mind = with_errands(
        "[[reactions]]\nwhen = 'freezer alarm'\naction = 'tool'\nserver = 'errands'\ntool = 'remember'\narguments = { text = '{source}: {text}' }",
    );
    for sight in ["Freezer alarm is off", "Freezer is -18 °C", "Smoke alarm"] {
        mind.observe("kitchen", sight);
    }
    assert_eq!(mind.json(&["action", "list", "--all"]), json!([]));
    let sight = r#"FREEZER alarm", "id": "{source}"#;
    mind.observe("kitchen", sight);
    assert_eq!(mind.json(&["action", "list"])[0]["arguments"], json!({"text": format!("kitchen: {sight}")}));
}

#[test]
fn an_action_that_a_crash_cut_off_is_reported_and_not_repeated() {
    let mind = Mind::new().configured("[mcp_servers.slow]\ncommand = ['sh', '-c', 'echo run >> runs; cat > /dev/null']\n[[policy]]\ndecision = 'allow'");
    let mut asking = mind.at("2026-03-02T08:00").command(&["action", "tool", "slow", "unlock"]).spawn().unwrap();
    eventually("the action begins", || mind.path("runs").exists());
    asking.kill().and_then(|()| asking.wait()).unwrap();
    let later = mind.at("2026-03-02T08:10");
    assert_eq!(later.json(&["inbox"])[0]["state"], "interrupted");
    assert_has(&later.notices()[0], "may have taken effect");
    mind.replays();
    assert_eq!(std::fs::read_to_string(mind.path("runs")).unwrap(), "run\n");
}

#[test]
fn the_webhook_gets_each_notification_once_is_tried_again_and_makes_notifying_outward() {
    let hook = Model::replying([
        Reply::Error(503),
        Reply::Exactly(200, String::new()),
        Reply::Exactly(200, String::new()),
        Reply::Exactly(200, String::new()),
    ]);
    let mind = Mind::new().configured(&format!("[notifications]\nwebhook = '{}'", hook.url)).at("2026-03-02T08:00");
    assert_has(&mind.run(&["observe", "Freezer alarm"]).stderr, "status 503");
    let later = mind.at("2026-03-02T08:01");
    assert_eq!(later.json(&["action", "notify", "Supper is ready"])["state"], "waiting");
    assert!(hook.prompts().iter().all(|sent| !sent.0.to_string().contains("Supper")));
    later.json(&["action", "approve", "1"]);
    later.json(&["mind", "cycle"]);
    assert_eq!(
        hook.prompts().iter().map(|sent| text(&sent.0["id"]).to_owned()).collect::<Vec<_>>(),
        ["1", "1", "2", "3"]
    );
    assert_eq!([&hook.last_prompt().0["text"], &hook.last_prompt().0["mind"]], ["Supper is ready", "default"]);
}

#[test]
fn a_program_gets_only_basic_variables_and_those_that_are_configured() {
    let mind = Mind::new().configured(
        "[mcp_servers.lister]\ncommand = ['sh', '-c', 'env > seen']\nenv = { LEVEL = 'warn' }\npass_env = ['SHARED', 'UNSET']\n\
         key_env = 'LISTER_KEY'\n[[policy]]\ndecision = 'allow'",
    );
    let secrets = ["HABITUS_BACKEND_KEY", "HABITUS_API_KEY", "HF_TOKEN", "ANY_OTHER"].map(|name| (name, "made-up"));
    let mut command = mind.command(&["action", "tool", "lister", "list"]);
    command.envs(secrets).envs([("SHARED", "yes"), ("LISTER_KEY", "its-own")]).output().unwrap();
    let seen = std::fs::read_to_string(mind.path("seen")).unwrap();
    ["PATH=", "LEVEL=warn", "SHARED=yes", "LISTER_KEY=its-own"].iter().for_each(|part| assert_has(&seen, part));
    ["made-up", "HABITUS_", "UNSET"].iter().for_each(|part| assert_lacks(&seen, part));
}

#[test]
fn a_misspelled_rule_is_an_error() {
    let faults = [
        ("[[policy]]\nserver = 'hom'\ndecision = 'deny'", "no [mcp_servers.hom]"),
        ("[[policy]]\ntools = 'x'\ndecision = 'deny'", "unknown field `tools`"),
        ("[[reactions]]\nwhen = 'x'\naction = 'tool'", "needs `server` and `tool`"),
        ("[mcp_servers.home]\nurl = 'http://localhost'\npass_env = ['A']", "starts no program"),
        ("[notifications]\nwebhook = 'example.org'", "http or https"),
    ];
    for (settings, cause) in faults {
        Mind::new().configured(settings).run(&["inbox"]).fails_with(cause);
    }
}
