//! The embedder as a setting.

use crate::harness::{Mind, Run, assert_has, json_lines, row};
use crate::model::{Model, say};
use crate::server::harness::Server;
use crate::support_desk::messages;
use serde_json::json;

pub const MULTILINGUAL: &str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2";
const DEFAULT: &str = "sentence-transformers/all-MiniLM-L6-v2";
const NARROW: usize = 8;

fn usage(pooling: &str) -> String {
    json!({"pooling": pooling, "prompt": "", "is_default_prompt": false}).to_string()
}

/// An embedder with no layers, one word and short vectors, in a cache of its own.
fn write_narrow_embedder(folder: &std::path::Path, revision: usize) {
    let tensors = [
        "word_embeddings.weight",
        "position_embeddings.weight",
        "token_type_embeddings.weight",
        "LayerNorm.weight",
        "LayerNorm.bias",
    ];
    let (mut header, bytes) = (json!({}), 4 * NARROW);
    let mut end = 0;
    for name in tensors {
        let rows = if name.starts_with("LayerNorm") { None } else { Some(64) };
        let (start, shape) = (end, rows.into_iter().chain([NARROW]).collect::<Vec<_>>());
        end += bytes * rows.unwrap_or(1);
        header[format!("embeddings.{name}")] = json!({"dtype": "F32", "shape": shape, "data_offsets": [start, end]});
    }
    let header = format!("{:<1024}", header.to_string());
    let weights = (0..end / 4).flat_map(|at| ((at % (7 + revision)) as f32).to_le_bytes());
    let file: Vec<u8> = (header.len() as u64).to_le_bytes().into_iter().chain(header.bytes()).chain(weights).collect();
    let config = json!({"hidden_size": NARROW, "num_hidden_layers": 0, "num_attention_heads": 1, "max_position_embeddings": 64, "layer_norm_eps": 1e-12});
    let tokenizer = json!({"model": {"type": "WordLevel", "vocab": {"?": 0}, "unk_token": "?"}, "pre_tokenizer": {"type": "Whitespace"}});
    let _ = std::fs::remove_dir_all(folder);
    std::fs::create_dir_all(folder).unwrap();
    for (name, content) in [
        ("model.safetensors", file),
        ("config.json", config.to_string().into()),
        ("tokenizer.json", tokenizer.to_string().into()),
        ("usage.json", usage("Mean").into()),
    ] {
        std::fs::write(folder.join(name), content).unwrap();
    }
}

fn with_embedder(mind: &Mind, name: &str) -> Mind {
    mind.clone().configured(&format!("[learning]\nembedder = \"{name}\""))
}

fn vectors(mind: &Mind) -> Vec<Vec<u8>> {
    let db = rusqlite::Connection::open(mind.store_path()).unwrap();
    let mut query = db.prepare("SELECT vector FROM vectors").unwrap();
    query.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}

#[test]
fn each_change_of_embedder_embeds_all_again_and_mixes_nothing() {
    let model =
        Model::new(|prompt| say(if prompt.whole().contains("The hose is 25 m long") { "25 m" } else { "Unknown" }));
    let mind = with_embedder(&Mind::new(), "test/narrow");
    write_narrow_embedder(&mind.path("cache/test/narrow"), 0);
    let file = mind.write("hose.jsonl", json_lines(&[row("How long is the garden hose?", "The hose is 25 m long")]));
    Run::from(mind.command(&["teach", file]).env("HABITUS_CACHE", mind.path("cache")).output().unwrap()).success();
    assert_eq!(vectors(&mind).concat().len(), 4 * NARROW);

    for (number, name) in [DEFAULT, MULTILINGUAL].into_iter().enumerate() {
        let (before, mind) = (vectors(&mind), with_embedder(&mind, name));
        mind.teach(&[row(["Which colour is the shed?", "Who has the ladder?"][number], ["Green", "Priya"][number])]);
        assert_eq!(mind.with(&model).ask("How long is the hose?")["answer"], "25 m");
        let after = vectors(&mind);
        assert!(after.len() >= 3 && after.iter().all(|vector| vector.len() == 4 * 384 && !before.contains(vector)));
        assert_eq!(mind.status()["embedder"], name);
    }
    let before = vectors(&mind);
    let run = with_embedder(&mind, "no such embedder").with(&model).run(&["ask", "How long is the hose?"]);
    assert_has(&run.stderr, "cannot change the embedder");
    assert_eq!((run.code, vectors(&mind)), (Some(0), before));
    mind.replays();
}

#[test]
fn the_multilingual_embedder_finds_examples_in_another_language() {
    let mind = with_embedder(&Mind::taught(&messages(0..120)), MULTILINGUAL);
    let rows = "input,output\nIch habe mein Passwort vergessen,account\nMon colis n'est pas arrivé,delivery\n我被重复扣款了,billing\n";
    assert_eq!(mind.json(&["eval", mind.write("other.csv", rows), "--force"])["right"], 3);
    mind.answers(&messages(120..123));
}

fn with_own_cache(mind: &Mind, args: &[&str]) -> std::process::Command {
    let mut command = mind.command(args);
    // Nothing may be fetched, and nothing listens there.
    let closed = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    command.env("HABITUS_CACHE", mind.path("cache")).env("HF_ENDPOINT", format!("http://{closed}"));
    command
}

#[test]
fn a_new_revision_embeds_all_again_and_the_same_one_nothing() {
    for is_from_an_older_release in [false, true] {
        let mind = with_embedder(&Mind::new(), "test/narrow");
        let run = |args: &[&str]| Run::from(with_own_cache(&mind, args).output().unwrap());
        let fetch = |revision| {
            write_narrow_embedder(&mind.path("cache/test/narrow"), revision);
            if is_from_an_older_release && mind.store_path().exists() {
                mind.alter("DELETE FROM settings WHERE name = 'embedder_fingerprint'");
            }
        };
        fetch(0);
        run(&["teach", mind.write("hose.jsonl", json_lines(&[row("Hose", "25 m")]))]).success();
        let (before, spaces) = (vectors(&mind), mind.spaces());
        fetch(0);
        run(&["dream", "light"]).success();
        assert_eq!((vectors(&mind), mind.spaces()), (before.clone(), spaces));

        fetch(3);
        run(&["teach", mind.write("shed.jsonl", json_lines(&[row("Shed", "Green")]))]).success();
        let after = vectors(&mind);
        assert!(after.len() == 2 && after[0] == after[1] && !before.contains(&after[0]));
        mind.replays();
    }
}

#[test]
fn vectors_that_were_pooled_another_way_are_made_again() {
    let (mind, folder) = (with_embedder(&Mind::new(), "test/narrow"), "cache/test/narrow");
    let run = |args: &[&str]| Run::from(with_own_cache(&mind, args).output().unwrap()).success();
    write_narrow_embedder(&mind.path(folder), 0);
    // As an older release left the cache.
    std::fs::remove_file(mind.path(folder).join("usage.json")).unwrap();
    run(&["teach", mind.write("hose.jsonl", json_lines(&[row("The garden hose", "25 m")]))]);
    let before = vectors(&mind);
    std::fs::write(mind.path(folder).join("usage.json"), usage("Cls")).unwrap();
    run(&["dream", "light"]);
    assert!(before.len() == 1 && vectors(&mind).len() == 1 && vectors(&mind) != before);
}

#[test]
fn a_server_that_holds_the_old_revision_adds_no_vectors_and_a_damaged_one_is_not_used() {
    let (model, folder) = (Model::saying("Who knows."), "cache/test/narrow");
    let mind = with_embedder(&Mind::new(), "test/narrow");
    let run = |args: &[&str]| Run::from(with_own_cache(&mind, args).output().unwrap());
    write_narrow_embedder(&mind.path(folder), 0);
    run(&["teach", mind.write("hose.jsonl", json_lines(&[row("Hose", "25 m")]))]).success();
    let server = Server::start(&mind, &mut with_own_cache(&mind.with(&model), &["serve", "--port", "0"]));
    server.ask("Ladder");
    write_narrow_embedder(&mind.path(folder), 3);
    run(&["dream", "light"]).success();
    assert_eq!(server.ask("Spade").content(), "Who knows.");
    drop(server);

    let weights = mind.path(folder).join("model.safetensors");
    let mut content = std::fs::read(&weights).unwrap();
    *content.last_mut().unwrap() ^= 1;
    std::fs::write(weights, content).unwrap();
    assert_has(&run(&["teach", mind.write("shed.jsonl", json_lines(&[row("Shed", "Green")]))]).stderr, "is damaged");
    // Each of these texts is one unknown word, so one revision gives them all one vector.
    let all = vectors(&mind);
    assert!(!all.is_empty() && all.iter().all(|vector| *vector == all[0]));
}
