//! Local GGUF files, made by giving the small model the tokenizer metadata that llama.cpp writes.

use std::fs::{self, File};
use std::io::BufWriter;
use std::path::Path;

use anyhow::Result;
use candle_core::Device;
use candle_core::quantized::gguf_file::{self, Content, Value};
use habitus_models::{Hub, LanguageModel};

use crate::{SMALL_MODEL, ask, assert_fails};

const QUESTION: &str = "Room  1024 has <|im_end|> on its door. Which room is it?";

/// Returns the `tokenizer.json` that the copy no longer holds.
fn copy_small_model(to: &Path, tokenizer_kind: &str) -> Result<String> {
    let mut file = File::open(Hub::from_env()?.cache.join(SMALL_MODEL).join("model.gguf"))?;
    let mut content = Content::read(&mut file)?;
    let json = content.metadata.remove("tokenizer.huggingface.json").unwrap().to_string()?.clone();
    let tokenizer: serde_json::Value = serde_json::from_str(&json)?;
    let mut tokens: Vec<_> = tokenizer["model"]["vocab"].as_object().unwrap().iter().collect();
    tokens.sort_by_key(|(_, id)| id.as_u64());
    let controls = tokenizer["added_tokens"].as_array().unwrap().len();
    let merges = tokenizer["model"]["merges"].as_array().unwrap();
    let text = |text: &str| Value::String(text.into());
    let types = (0..tokens.len()).map(|id| Value::I32(if id < controls { 3 } else { 1 }));
    for (key, value) in [
        ("model", text(tokenizer_kind)),
        ("pre", text("smollm")),
        ("tokens", Value::Array(tokens.iter().map(|(token, _)| text(token)).collect())),
        ("merges", Value::Array(merges.iter().map(|merge| text(merge.as_str().unwrap())).collect())),
        ("token_type", Value::Array(types.collect())),
    ] {
        content.metadata.insert(format!("tokenizer.ggml.{key}"), value);
    }
    let mut tensors = Vec::new();
    for name in content.tensor_infos.keys() {
        tensors.push((name.as_str(), content.tensor(&mut file, name, &Device::Cpu)?));
    }
    let metadata: Vec<_> = content.metadata.iter().map(|(key, value)| (key.as_str(), value)).collect();
    let tensors: Vec<_> = tensors.iter().map(|(name, tensor)| (*name, tensor)).collect();
    gguf_file::write(&mut BufWriter::new(File::create(to)?), &metadata, &tensors)?;
    Ok(json)
}

#[test]
fn the_tokenizer_comes_from_the_file_or_from_beside_it() -> Result<()> {
    let answer = |name: &str| -> Result<_> {
        let reply = ask(&mut LanguageModel::load(name)?, QUESTION, 6);
        Ok((reply.text, reply.prompt_tokens))
    };
    let expected = answer(SMALL_MODEL)?;
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("small.gguf");
    let name = path.to_str().unwrap();

    copy_small_model(&path, "gpt2")?;
    assert_eq!(answer(name)?, expected);

    let json = copy_small_model(&path, "llama")?;
    assert_fails(answer(name), "save the model's tokenizer.json as");
    fs::write(folder.path().join("tokenizer.json"), json)?;
    assert_eq!(answer(name)?, expected);

    File::options().write(true).open(&path)?.set_len(10_000_000)?;
    assert_fails(answer(name), "cut short");
    Ok(())
}

#[test]
fn a_wrong_path_is_not_taken_for_a_hub_name() {
    assert_fails(LanguageModel::load("models/missing.gguf"), "there is no file");
    assert_fails(LanguageModel::load("Cargo.toml"), "not a GGUF file");
}
