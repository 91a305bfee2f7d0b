//! An embedder's pooling and prompts.

use anyhow::Result;
use habitus_models::Embedder;
use serde_json::{Value, json};

use crate::assert_fails;
use crate::loopback::{Loopback, NAME, Reply};

const POOLING: &str = "1_Pooling/config.json";
const SETTINGS: &str = "config_sentence_transformers.json";

fn reply(json: Value) -> Reply {
    Reply::Whole(json.to_string().into())
}

/// An embedder with no layers and no marks, so that a token's state depends on nothing else.
fn server() -> Loopback {
    let tensors = [
        ("word_embeddings.weight", vec![3, 4], vec![1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0]),
        ("position_embeddings.weight", vec![4, 4], vec![0.0; 16]),
        ("token_type_embeddings.weight", vec![1, 4], vec![0.0; 4]),
        ("LayerNorm.weight", vec![4], vec![1.0; 4]),
        ("LayerNorm.bias", vec![4], vec![0.0f32; 4]),
    ];
    let (mut header, mut data) = (json!({}), Vec::new());
    for (name, shape, values) in tensors {
        let start = data.len();
        data.extend(values.into_iter().flat_map(f32::to_le_bytes));
        header[format!("embeddings.{name}")] =
            json!({"dtype": "F32", "shape": shape, "data_offsets": [start, data.len()]});
    }
    let header = format!("{:<1024}", header.to_string());
    let weights = [&1024u64.to_le_bytes(), header.as_bytes(), &data].concat();
    let config = json!({"model_type": "bert", "hidden_act": "gelu", "hidden_size": 4, "num_hidden_layers": 0,
        "num_attention_heads": 1, "max_position_embeddings": 4, "layer_norm_eps": 1e-12});
    let tokenizer = json!({"model": {"type": "WordLevel", "vocab": {"a": 0, "b": 1, "query": 2}, "unk_token": "a"},
        "pre_tokenizer": {"type": "Whitespace"}});
    let files = [
        ("model.safetensors", Reply::Whole(weights)),
        ("config.json", reply(config)),
        ("tokenizer.json", reply(tokenizer)),
    ];
    Loopback::serve(files.map(|(name, reply)| (name.to_owned(), reply)).into())
}

fn with(file: &str, json: Value) -> Result<Embedder> {
    let server = server();
    server.set(file, reply(json));
    Embedder::load_from(&server.hub, NAME)
}

#[test]
fn pooling_is_the_models_own() -> Result<()> {
    let plain = Embedder::load_from(&server().hub, NAME)?;
    let mean = with(POOLING, json!({"pooling_mode_cls_token": false, "pooling_mode_mean_tokens": true}))?;
    assert!(mean.fingerprint() == plain.fingerprint() && mean.embed(&["b a"])? != plain.embed(&["b"])?);
    for pooling in [json!({"pooling_mode_cls_token": true}), json!({"pooling_mode": "cls"})] {
        let first = with(POOLING, pooling)?;
        assert!(first.fingerprint() != plain.fingerprint() && first.embed(&["b a"])? == plain.embed(&["b"])?);
    }
    Ok(())
}

#[test]
fn another_pooling_is_refused_before_the_weights_are_fetched() {
    let server = server();
    server.set(SETTINGS, reply(json!({"prompts": {"query": "query "}})));
    for (pooling, expected) in [
        (json!({"pooling_mode_max_tokens": true}), "pools its tokens by `max_tokens`"),
        (json!({"pooling_mode": ["cls", "mean"]}), "pools its tokens by `cls` and `mean`"),
        (json!({"pooling_mode": "mean", "include_prompt": false}), "leaves its prompt out"),
    ] {
        server.set(POOLING, reply(pooling));
        assert_fails(Embedder::load_from(&server.hub, NAME), expected);
    }
    assert_eq!(server.requests_with("safetensors"), 0);
}

#[test]
fn the_minds_texts_get_the_prompt_and_a_clients_only_a_default_one() -> Result<()> {
    let plain = Embedder::load_from(&server().hub, NAME)?;
    let (bare, prompted) = (plain.embed(&["b"])?, plain.embed(&["query b"])?);
    let offered = with(SETTINGS, json!({"prompts": {"query": "query "}, "default_prompt_name": null}))?;
    assert!(offered.embed_whole(&["b"])? == prompted && offered.embed_ends(&["b"], 1)? == prompted);
    assert!(offered.embed(&["b"])? == bare && offered.fingerprint() != plain.fingerprint());
    let default = with(SETTINGS, json!({"prompts": {"query": "a ", "own": "query "}, "default_prompt_name": "own"}))?;
    assert!(default.embed(&["b"])? == prompted && default.embed_whole(&["b"])? == prompted);
    assert_eq!([offered.tokens_max(), default.tokens_max()], [4, 3]);
    Ok(())
}

#[test]
fn an_older_cache_learns_its_pooling_once_the_hub_can_be_asked() -> Result<()> {
    let mut server = server();
    let fingerprint =
        |server: &Loopback| Embedder::load_from(&server.hub, NAME).map(|own| own.fingerprint().to_owned());
    let (before, usage) = (fingerprint(&server)?, server.hub.cache.join(NAME).join("usage.json"));
    std::fs::remove_file(&usage)?;
    server.set(POOLING, reply(json!({"pooling_mode_cls_token": true})));
    server.hub.is_offline = true;
    assert_eq!(fingerprint(&server)?, before);
    server.hub.is_offline = false;
    let (after, requests) = (fingerprint(&server)?, server.requests_with("GET"));
    assert!(after != before && fingerprint(&server)? == after);
    assert_eq!((server.requests_with("GET"), server.requests_with("safetensors")), (requests, 1));

    std::fs::write(usage, "{")?;
    server.hub.is_offline = true;
    assert_fails(fingerprint(&server), "is damaged");
    Ok(())
}
