use std::fs;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use habitus_models::{DEFAULT_EMBEDDER, Embedder, Hub, LanguageModel};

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
    let entries = fs::read_dir(server.hub.cache.join(folder)).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_cached_model_is_one_file_and_needs_no_network() {
    let server = server();
    load(&server).unwrap();
    assert_eq!(cached(&server, NAME), [".lock", "model.gguf", "model.gguf.receipt"]);
    let requests = server.requests_with("GET");
    load(&server).unwrap();
    assert_eq!(server.requests_with("GET"), requests);
}

#[test]
fn a_cached_embedder_needs_no_network() {
    Embedder::load(DEFAULT_EMBEDDER).unwrap();
    let mut server = Loopback::serve([].into());
    server.hub.cache = Hub::from_env().unwrap().cache;
    Embedder::load_from(&server.hub, DEFAULT_EMBEDDER).unwrap();
    assert_eq!(server.requests_with("GET"), 0);
}

#[test]
fn offline_only_the_cache_is_used() {
    let mut server = server();
    server.hub.is_offline = true;
    assert_fails(load(&server), "HF_HUB_OFFLINE is set");
    assert_fails(Embedder::load_from(&server.hub, DEFAULT_EMBEDDER), "HF_HUB_OFFLINE is set");
    assert_eq!(server.requests_with("GET"), 0);
    LanguageModel::load_from(&Hub { is_offline: false, ..server.hub.clone() }, NAME).unwrap();
    load(&server).unwrap();
}

#[test]
fn a_templates_own_file_wins_over_the_tokenizers_settings() {
    let has_the_old_one = |keeps_the_file: bool| {
        let server = server();
        server.set("tokenizer_config.json", Reply::Whole(br#"{"chat_template": "The old one"}"#.into()));
        server.files.lock().unwrap().retain(|file, _| keeps_the_file || file != "chat_template.jinja");
        converted(&server).windows(11).any(|bytes| bytes == b"The old one")
    };
    assert_eq!([true, false].map(has_the_old_one), [false, true]);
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

fn converted(server: &Loopback) -> Vec<u8> {
    load(server).unwrap();
    fs::read(server.hub.cache.join(NAME).join("model.gguf")).unwrap()
}

fn damage(file: &Path) {
    let mut content = fs::read(file).unwrap();
    *content.last_mut().unwrap() ^= 1;
    fs::write(file, content).unwrap();
}

#[test]
fn passing_faults_are_retried_and_leave_the_same_model() {
    let right = converted(&server());
    let busy = |_| Reply::Head("503 Service Unavailable");
    let faults: [fn(Vec<u8>) -> Reply; 4] = [Reply::Cut, Reply::CutUnannounced, Reply::Damaged, busy];
    for (fault, then) in faults.into_iter().flat_map(|fault| [Reply::Whole, Reply::Rangeless].map(|then| (fault, then)))
    {
        let server = server();
        for file in [SHARDS[1], "chat_template.jinja"] {
            let body = server.body(file);
            // Nothing shows that a text without a length or a digest is cut.
            if file == SHARDS[1] || !matches!(fault(Vec::new()), Reply::CutUnannounced(_)) {
                server.set(file, Reply::InTurn(vec![fault(body.clone()), then(body)]));
            }
        }
        assert!(converted(&server) == right);
    }
}

#[test]
fn a_download_that_stays_damaged_is_not_kept() {
    for file in [SHARDS[1], "config.json", "tokenizer.json"] {
        let server = server();
        server.set(file, Reply::Damaged(server.body(file)));
        assert_fails(load(&server), "does not match its checksum");
        assert_eq!(server.requests_with(file), 3);
        assert!(!server.hub.cache.join(NAME).join("model.gguf").exists());
        assert!(!server.hub.cache.join(NAME).join("download").join(file).exists());
    }
}

#[test]
fn a_later_run_goes_on_where_a_cut_download_ended() {
    let (right, server) = (converted(&server()), server());
    let body = server.body(SHARDS[1]);
    server.set(SHARDS[1], Reply::Cut(body.clone()));
    assert_fails(load(&server), "is incomplete; check the network and try again");
    let rest = format!("range: bytes={}-", body.len() / 2 - 1);
    let before = server.requests_with(&rest);
    server.set(SHARDS[1], Reply::Whole(body));
    assert!(converted(&server) == right);
    assert_eq!(server.requests_with(&rest), before + 1);
    assert_eq!(server.requests_with(&format!("range: bytes={}-", server.body(SHARDS[0]).len() - 1)), 1);
}

#[test]
fn files_of_two_revisions_are_never_put_together() {
    let (right, server) = (converted(&server()), server());
    let bodies = SHARDS.map(|shard| server.body(shard));
    let mut older = bodies[0].clone();
    let middle = older.len() - 100;
    older[middle] ^= 1;
    server.set(SHARDS[0], Reply::Whole(older));
    server.set(SHARDS[1], Reply::Later(bodies[1].clone()));
    assert_fails(load(&server), "changed on the hub during its download");
    SHARDS.into_iter().zip(bodies).for_each(|(shard, body)| server.set(shard, Reply::Whole(body)));
    assert!(converted(&server) == right);
}

#[test]
fn a_redirected_file_is_held_to_the_hubs_digest_and_its_host_gets_no_token() {
    let (mut server, storage) = (server(), Loopback::serve([].into()));
    server.hub.token = Some("made-up".into());
    let (body, url) = (server.body(SHARDS[0]), format!("{}/resolve/main/blob", storage.hub.endpoint));
    server.set(SHARDS[0], Reply::Moved(body.clone(), url));
    server.set("moved", Reply::Stored(server.body("tokenizer.json")));
    server.set("tokenizer.json", Reply::Moved(server.body("tokenizer.json"), "/resolve/main/moved".into()));
    storage.set("blob", Reply::Stored([&body[..body.len() - 1], &[!body[body.len() - 1]]].concat()));
    assert_fails(load(&server), "does not match its checksum");
    storage.set("blob", Reply::Stored(body));
    load(&server).unwrap();
    assert_eq!((storage.requests_with("GET"), storage.requests_with("made-up")), (4, 0));
    assert_eq!(server.requests_with("Bearer made-up"), server.requests_with("GET"));
}

#[test]
fn a_model_that_is_damaged_in_the_cache_is_refused_and_one_that_was_copied_is_not() {
    let server = server();
    let (content, file) = (converted(&server), server.hub.cache.join(NAME).join("model.gguf"));
    damage(&file);
    assert_fails(load(&server), "is damaged in the cache");
    fs::write(&file, content).unwrap();
    load(&server).unwrap();
}

#[test]
fn the_default_embedder_is_pinned_and_a_damaged_cache_of_it_is_not_used() {
    let fingerprint = Embedder::load(DEFAULT_EMBEDDER).unwrap().fingerprint().to_owned();
    assert_eq!(Embedder::known_fingerprint(DEFAULT_EMBEDDER), Some(fingerprint.clone()));
    let server = Loopback::serve([].into());
    let [theirs, ours] = [&Hub::from_env().unwrap(), &server.hub].map(|hub| hub.cache.join(DEFAULT_EMBEDDER));
    fs::create_dir_all(&ours).unwrap();
    // As an older release left it, with no receipts.
    for file in ["config.json", "tokenizer.json", "model.safetensors"] {
        fs::copy(theirs.join(file), ours.join(file)).unwrap();
    }
    let load = || Embedder::load_from(&server.hub, DEFAULT_EMBEDDER);
    assert_eq!((load().unwrap().fingerprint(), server.requests_with("GET")), (&*fingerprint, 0));

    damage(&ours.join("model.safetensors"));
    fs::remove_file(ours.join("model.safetensors.receipt")).unwrap();
    // The main branch has moved on, and publishes the digest of its new file.
    server.set("config.json", Reply::Whole(br#"{"model_type": "bert", "hidden_act": "gelu"}"#.into()));
    assert_fails(load(), "is damaged in");
    assert_fails(load(), "config.json of sentence-transformers/all-MiniLM-L6-v2 does not match its checksum");
    assert_eq!(server.requests_with("/resolve/1110a243"), 2);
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
