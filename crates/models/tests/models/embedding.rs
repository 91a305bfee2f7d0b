use std::sync::LazyLock;

use candle_core::{DType, Device, Tensor};
use candle_nn::VarBuilder;
use candle_transformers::models::bert::BertModel;
use habitus_models::{DEFAULT_EMBEDDER, Embedder, Hub};
use tokenizers::Tokenizer;

static EMBEDDER: LazyLock<Embedder> = LazyLock::new(|| Embedder::load(DEFAULT_EMBEDDER).unwrap());

fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

#[track_caller]
fn assert_same(a: &[f32], b: &[f32]) {
    assert_eq!((a.len(), b.len()), (384, 384));
    assert!(a == b);
}

#[test]
fn near_meanings_get_near_unit_vectors() {
    let texts = ["Turn on the kitchen light", "Switch the kitchen lamp on", "Tax is due in May", ""];
    let vectors = EMBEDDER.embed(&texts).unwrap();
    assert!(vectors.iter().all(|vector| (dot(vector, vector) - 1.0).abs() < 1e-5));
    assert!(dot(&vectors[0], &vectors[1]) > 0.7 && dot(&vectors[0], &vectors[2]) < 0.3);
    assert!(EMBEDDER.embed(&[]).unwrap().is_empty());
}

#[test]
fn a_token_has_its_bytes_and_a_vector_that_depends_on_its_sentence() {
    let texts = ["Café in Paris", "Paris Hilton sang", "We flew to Paris", ""];
    let all = EMBEDDER.embed_tokens(&texts).unwrap();
    assert_eq!(all[0].spans.iter().map(|span| &texts[0][span.clone()]).collect::<Vec<_>>(), ["Café", "in", "Paris"]);
    let row = |text: usize, token: usize| &all[text].values[384 * token..][..384];
    assert!(dot(row(0, 2), row(2, 3)) > dot(row(0, 2), row(1, 0)) && all[3].values.is_empty());
    assert_same(row(2, 0), &EMBEDDER.embed_tokens(&texts[2..3]).unwrap()[0].values[..384]);
}

#[test]
fn a_vector_does_not_depend_on_its_batch() {
    let texts: Vec<_> = (0..40).map(|n| format!("{n} {}", "more words ".repeat(n * 7 % 13))).collect();
    let texts: Vec<_> = texts.iter().map(String::as_str).collect();
    let together = EMBEDDER.embed(&texts).unwrap();
    assert_eq!(together.len(), texts.len());
    for (text, vector) in texts.iter().zip(&together).step_by(3) {
        assert_same(vector, &EMBEDDER.embed(&[text]).unwrap()[0]);
    }
}

#[test]
fn long_text_is_cut_to_the_window() {
    let vectors = EMBEDDER.embed(&[&"café ".repeat(254), &"café ".repeat(1_000_000)]).unwrap();
    assert_same(&vectors[0], &vectors[1]);
}

#[test]
fn a_whole_text_is_read_past_the_window_and_its_ends_alone_on_request() {
    let text = |middle: &str| format!("Dear all {0}{middle} {0}best wishes", "and so on ".repeat(90));
    let whole = EMBEDDER.embed_whole(&[&text("cats"), &text("dogs"), "Hello", ""]).unwrap();
    assert!(whole[0] != whole[1] && whole.iter().all(|vector| (dot(vector, vector) - 1.0).abs() < 1e-5));
    let plain = EMBEDDER.embed(&["Dear all best wishes", "Hello"]).unwrap();
    assert_same(&whole[2], &plain[1]);
    assert!(EMBEDDER.embed_ends(&[&text("cats"), "Hello"], 2).unwrap() == plain);
}

#[test]
fn the_tokens_of_a_long_text_end_with_the_window() {
    for word in ["café ", "internationally "] {
        let states = EMBEDDER.embed_tokens(&[&word.repeat(2000)]).unwrap().remove(0);
        assert_eq!((states.spans.len(), states.values.len()), (254, 254 * 384));
        assert_eq!(states.spans[253].end, 254 * word.len() - 1);
    }
}

#[test]
fn the_default_embedder_has_the_fingerprint_that_released_minds_hold() {
    assert_eq!(EMBEDDER.fingerprint(), "870f48962778bbca");
    assert_eq!(Embedder::known_fingerprint(DEFAULT_EMBEDDER).as_deref(), Some(EMBEDDER.fingerprint()));
}

#[test]
fn tokens_are_counted_past_the_window() {
    assert_eq!(EMBEDDER.token_count(&"word ".repeat(254)).unwrap(), EMBEDDER.tokens_max());
    assert_eq!(EMBEDDER.token_count(&"word ".repeat(10_000)).unwrap(), 10_002);
}

#[test]
fn vectors_are_close_to_those_of_candles_bert_in_floats() -> anyhow::Result<()> {
    let text = "Où est la gare? I lost my card on 3 May, and I can't find the PIN.";
    let ours = EMBEDDER.embed(&[text])?;
    let folder = Hub::from_env()?.cache.join(DEFAULT_EMBEDDER);
    let read = |file: &str| std::fs::read(folder.join(file));
    let weights = VarBuilder::from_buffered_safetensors(read("model.safetensors")?, DType::F32, &Device::Cpu)?;
    let bert = BertModel::load(weights, &serde_json::from_slice(&read("config.json")?)?)?;
    let mut tokenizer = Tokenizer::from_bytes(read("tokenizer.json")?).unwrap();
    let encoding = tokenizer.with_padding(None).encode(text, true).unwrap();
    let tokens = Tensor::new(encoding.get_ids(), &Device::Cpu)?.unsqueeze(0)?;
    let mean = bert.forward(&tokens, &tokens.zeros_like()?, None)?.squeeze(0)?.mean(0)?;
    let cosine = dot(&ours[0], &mean.broadcast_div(&mean.norm()?)?.to_vec1()?);
    assert!(cosine > 0.999, "{cosine}");
    Ok(())
}
