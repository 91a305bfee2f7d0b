use std::time::Duration;

use anyhow::Result;
use habitus_models::{Embedder, LanguageModel};

use crate::loopback::{Loopback, NAME, Reply};
use crate::tiny::SHARDS;
use crate::{assert_fails, tiny};

fn server() -> Loopback {
    Loopback::serve(tiny::model(&tiny::config("llama")).unwrap().0)
}

fn load(server: &Loopback) -> Result<LanguageModel> {
    LanguageModel::load_from(&server.hub, NAME)
}

fn cached(server: &Loopback, folder: &str) -> Vec<String> {
    let entries = std::fs::read_dir(server.hub.cache.join(folder)).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_cached_model_is_one_file_and_needs_no_network() {
    let server = server();
    load(&server).unwrap();
    assert_eq!(cached(&server, NAME), [".lock", "model.gguf"]);
    let requests = server.requests_with("GET");
    load(&server).unwrap();
    assert_eq!(server.requests_with("GET"), requests);
}

#[test]
fn a_cached_embedder_needs_no_network() {
    Embedder::load(habitus_models::DEFAULT_EMBEDDER).unwrap();
    let mut server = Loopback::serve([].into());
    server.hub.cache = habitus_models::Hub::from_env().unwrap().cache;
    Embedder::load_from(&server.hub, habitus_models::DEFAULT_EMBEDDER).unwrap();
    assert_eq!(server.requests_with("GET"), 0);
}

#[test]
fn first_uses_at_once_download_once() {
    let server = server();
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| load(&server).map(drop).unwrap());
        }
    });
    assert_eq!(server.requests_with(SHARDS[0]), 1);
}

#[test]
fn a_cut_download_is_not_kept_and_a_retry_works() {
    let server = server();
    let body = server.body(SHARDS[1]);
    for fault in [Reply::Cut, Reply::CutUnannounced] {
        server.set(SHARDS[1], fault(body.clone()));
        assert_fails(load(&server), "is incomplete; check the network and try again");
        assert_eq!(cached(&server, &format!("{NAME}/download")), [SHARDS[0]]);
    }
    server.set(SHARDS[1], Reply::Whole(body));
    load(&server).unwrap();
    assert_eq!(server.requests_with(SHARDS[0]), 1);
}

#[test]
fn a_stalled_download_gives_up() {
    let mut server = server();
    server.hub.stall_limit = Duration::from_secs(1);
    server.set("config.json", Reply::Stalled(server.body("config.json")));
    assert_fails(load(&server), "timeout");
}

#[test]
fn refusals_name_their_cause_and_leave_no_files() {
    let server = server();
    for (head, expected) in [
        ("404 Not Found", "found no model named owner/model"),
        ("401 Unauthorized", "found no model named owner/model"),
        ("401 Unauthorized\r\nx-error-code: GatedRepo", "accept its terms"),
        ("403 Forbidden", "set HF_TOKEN"),
        ("503 Service Unavailable", "try again later"),
        ("not HTTP", "check the network, or set HF_ENDPOINT"),
    ] {
        server.set("config.json", Reply::Head(head));
        assert_fails(load(&server), expected);
        assert_fails(Embedder::load_from(&server.hub, NAME), expected);
    }
    assert!(cached(&server, "").is_empty());
}

#[test]
fn the_token_is_sent() {
    let mut server = server();
    server.hub.token = Some("made-up".into());
    load(&server).unwrap();
    assert_eq!(server.requests_with("Bearer made-up"), server.requests_with("GET"));
}

#[test]
fn an_unusable_model_is_refused_before_its_weights_are_fetched() {
    let server = server();
    assert_fails(Embedder::load_from(&server.hub, NAME), "not a BERT model");
    server.files.lock().unwrap().remove("chat_template.jinja");
    assert_fails(load(&server), "no chat template");
    server.set("config.json", Reply::Whole(tiny::config("mamba").to_string().into()));
    assert_fails(load(&server), "`mamba` is not supported");
    assert_eq!(server.requests_with("safetensors"), 0);
}

#[test]
fn names_stay_inside_the_cache() {
    let server = server();
    for name in ["", "model", "../x", "a/..", "a/../../b", "/a/b", "a/b/", "a\\..\\b/c", "C:/b", "a/b?c"] {
        assert_fails(LanguageModel::load_from(&server.hub, name), "not a model name");
        assert_fails(Embedder::load_from(&server.hub, name), "not a model name");
    }
    assert_eq!(server.requests_with("GET"), 0);
    let index = br#"{"weight_map": {"a": "../x"}}"#;
    server.set("model.safetensors.index.json", Reply::Whole(index.into()));
    assert_fails(load(&server), "bad file name");
}
