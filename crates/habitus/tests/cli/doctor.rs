//! `doctor`

use crate::harness::{Mind, assert_has, assert_lacks, items, text};
use crate::model::Model;
use serde_json::Value;

/// Whether it passed, and the findings of one check as lines.
fn examined(mind: &Mind, variables: &[(&str, &str)], check: &str) -> (bool, String) {
    let mut command = mind.command(&["--json", "doctor"]);
    let output = command.env("HABITUS_SERVER_PORT", "0").envs(variables.iter().copied()).output().unwrap();
    let all: Value = serde_json::from_slice(&output.stdout).unwrap();
    let line = |own: &Value| format!("{}: {}; {}\n", text(&own["verdict"]), text(&own["found"]), own["advice"]);
    (output.status.success(), items(&all).iter().filter(|own| own["check"] == check).map(line).collect())
}

#[track_caller]
fn finds(mind: &Mind, variables: &[(&str, &str)], check: &str, expected: &[&str]) {
    let (has_passed, found) = examined(mind, variables, check);
    expected.iter().for_each(|part| assert_has(&found, part));
    assert_eq!(has_passed, !expected[0].starts_with("failure"), "{found}");
}

#[test]
fn a_working_backend_passes_and_no_mind_is_made_and_no_model_asked() {
    let model = Model::saying("Hello.");
    let mind = Mind::new().with(&model);
    finds(&mind, &[], "backend", &["ok: http://127.0.0.1", "answers, and lists"]);
    finds(&mind, &[("HABITUS_BACKEND_MODEL", "absent")], "backend", &["warning", "does not list the model absent"]);
    assert!(!mind.path("minds").exists() && model.prompts().is_empty());
}

#[test]
fn a_backend_that_is_down_or_refuses_its_key_fails_without_showing_the_key() {
    let (model, key) = (Model::saying("Hello."), [("HABITUS_BACKEND_KEY", "revoked")]);
    let mind = Mind::new().with(&model);
    finds(&mind, &key, "backend", &["failure", "refuses the key in HABITUS_BACKEND_KEY"]);
    assert_lacks(&examined(&mind, &key, "backend").1, "revoked");
    // It takes connections, and never answers.
    let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/v1", silent.local_addr().unwrap());
    finds(&Mind::new().with_model_flags(&["--backend", &url]), &[], "backend", &["failure", "does not answer"]);
}

#[test]
fn faults_of_the_configuration_and_the_keys_are_named_with_their_mends() {
    let mind = Mind::new();
    finds(&mind, &[("HABITUS_SERVER_HOST", "0.0.0.0")], "keys", &["failure", "set HABITUS_API_KEY"]);
    finds(&mind, &[("HABITUS_API_KEY", "a-key")], "keys", &["warning", "set HABITUS_OWNER_KEY"]);
    let mind = mind.configured("[[keys]]\nkey_env = 'NO_SUCH_VARIABLE'");
    finds(&mind, &[], "keys", &["failure", "NO_SUCH_VARIABLE"]);
    finds(&mind.configured("[server]\nprot = 1"), &[], "configuration", &["failure", "prot"]);
}

#[test]
fn a_missing_embedder_is_not_downloaded() {
    let mind = Mind::new();
    let cache = mind.path("cache").display().to_string();
    finds(&mind, &[("HABITUS_CACHE", &cache)], "models", &["warning", "is not downloaded yet"]);
    finds(&mind, &[("HABITUS_CACHE", &cache), ("HF_HUB_OFFLINE", "1")], "models", &["failure", "HF_HUB_OFFLINE"]);
    assert!(!mind.path("cache").exists());
}

#[test]
fn an_old_mind_is_not_migrated_and_a_damaged_one_fails() {
    let mind = Mind::new();
    std::fs::create_dir(mind.path("minds")).unwrap();
    mind.alter(include_str!("../minds/format_12.sql"));
    (0..2).for_each(|_| finds(&mind, &[], "store", &["warning", "has format 12", "backup"]));
    mind.status();
    finds(&mind, &[], "store", &["ok", "is sound"]);
    let mut bytes = std::fs::read(mind.store_path()).unwrap();
    bytes[8_192..40_000].fill(7);
    std::fs::write(mind.store_path(), bytes).unwrap();
    finds(&mind, &[], "store", &["failure", "restore"]);
}
