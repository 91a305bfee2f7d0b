//! Converts and runs a tiny model of each family, and holds every token to candle's reference.

use anyhow::Result;
use candle_core::{Device, Tensor};
use habitus_models::{LanguageModel, Turn};
use serde_json::{Value, json};

use crate::loopback::{Loopback, NAME};
use crate::{ask, tiny, user};

/// Long enough to be read in two runs.
const PROMPT_TOKENS: usize = 150;

fn check(config: &Value) -> Result<()> {
    let (files, mut reference) = tiny::model(config)?;
    let mut model = LanguageModel::load_from(&Loopback::serve(files).hub, NAME)?;
    let word = |index| (tiny::noise(index).abs() * (tiny::WORDS - 1) as f32) as u32;
    let mut tokens: Vec<u32> = (0..PROMPT_TOKENS).map(word).collect();
    let prompt: Vec<_> = tokens.iter().map(u32::to_string).collect();
    let reply = ask(&mut model, &prompt.join(" "), 1000);
    tokens.extend(reply.text.split(' ').map(|word| word.parse::<u32>().unwrap()));
    assert_eq!((tokens.len(), reply.finished), (tiny::WINDOW, false));
    let changes = tokens[PROMPT_TOKENS..].windows(2).filter(|pair| pair[0] != pair[1]).count();
    assert!(changes > 10, "a reply this dull proves little: {}", reply.text);

    for (position, pair) in tokens.windows(2).enumerate() {
        let logits = reference(&Tensor::new(&[[pair[0]]], &Device::Cpu)?, position)?;
        let logits: Vec<f32> = logits.flatten_all()?.to_vec1()?;
        let shortfall = logits.iter().copied().fold(f32::MIN, f32::max) - logits[pair[1] as usize];
        assert!(position + 1 < PROMPT_TOKENS || shortfall < 0.02, "{shortfall} at {position}");
    }
    Ok(())
}

#[test]
fn llama() -> Result<()> {
    check(&tiny::config("llama"))
}

#[test]
fn llama3() -> Result<()> {
    let mut config = tiny::config("llama");
    config["rope_scaling"] = json!({
        "rope_type": "llama3", "factor": 8.0, "low_freq_factor": 1.0, "high_freq_factor": 4.0,
        "original_max_position_embeddings": 64,
    });
    check(&config)
}

#[test]
fn qwen2() -> Result<()> {
    check(&tiny::config("qwen2"))
}

#[test]
fn qwen3() -> Result<()> {
    let mut config = tiny::config("qwen3");
    config["head_dim"] = json!(20);
    check(&config)
}

#[test]
fn gemma() -> Result<()> {
    check(&tiny::config("gemma"))
}

#[test]
fn gemma2() -> Result<()> {
    let mut config = tiny::config("gemma2");
    config["attn_logit_softcapping"] = json!(5.0);
    check(&config)
}

#[test]
fn gemma3() -> Result<()> {
    check(&tiny::config("gemma3_text"))
}

#[test]
fn a_refused_system_turn_joins_the_first_user_turn() -> Result<()> {
    let (files, _) = tiny::model(&tiny::config("llama"))?;
    let mut model = LanguageModel::load_from(&Loopback::serve(files).hub, NAME)?;
    let turns = [Turn { role: "system", content: "1 2" }, user("3")];
    assert_eq!(model.chat(&turns, 5, &mut |_| true)?.text, ask(&mut model, "1 2 3", 5).text);
    Ok(())
}
