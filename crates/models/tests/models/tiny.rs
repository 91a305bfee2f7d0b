//! Tiny models with arbitrary weights, and candle's unquantized models as their reference.

use std::collections::{BTreeMap, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::Result;
use candle_core::{DType, Device, Tensor};
use candle_nn::{VarBuilder, VarMap};
use candle_transformers::models::{gemma, gemma2, gemma3, llama, qwen2, qwen3};
use serde_json::{Value, json};

use crate::loopback::{Files, Reply};

pub const WORDS: u32 = 200;
pub const WINDOW: usize = 200;
pub const SHARDS: [&str; 2] = ["model-1.safetensors", "model-2.safetensors"];

/// Takes a token and its position, and gives the logits for the next.
pub type Reference = Box<dyn FnMut(&Tensor, usize) -> candle_core::Result<Tensor>>;

/// No row is a multiple of 32 long, so nothing is quantized and results can be compared closely.
pub fn config(model_type: &str) -> Value {
    json!({
        "model_type": model_type, "vocab_size": WORDS, "max_position_embeddings": WINDOW,
        "hidden_size": 48, "intermediate_size": 80, "num_hidden_layers": 6,
        "num_attention_heads": 4, "num_key_value_heads": 2, "head_dim": 12,
        "rms_norm_eps": 1e-6, "rope_theta": 500.0, "rope_local_base_freq": 10000.0,
        "hidden_act": if model_type.starts_with("gemma") { Value::Null } else { json!("silu") },
        "hidden_activation": "gelu_pytorch_tanh", "attention_bias": false,
        "tie_word_embeddings": model_type == "qwen2", "query_pre_attn_scalar": 12,
        "sliding_window": if model_type == "gemma3_text" { 20 } else { 4096 },
        "sliding_window_pattern": 6, "use_sliding_window": false, "max_window_layers": 6,
    })
}

/// The files of a sharded hub model whose tokens are the words `0`, `1`, `2` and so on.
pub fn model(config: &Value) -> Result<(Files, Reference)> {
    let shapes = VarMap::new();
    drop(reference(config, VarBuilder::from_varmap(&shapes, DType::F32, &Device::Cpu))?);
    let mut weights = HashMap::new();
    for (name, variable) in shapes.data().lock().unwrap().iter() {
        let (middle, spread) = match name {
            _ if name.contains("norm") => (1.0, 0.3),
            _ if name.contains("embed") => (0.0, 0.1),
            _ => (0.0, 0.3),
        };
        let values = (0..variable.elem_count()).map(|index| middle + spread * noise((name, index)));
        weights.insert(name.clone(), Tensor::from_iter(values, &Device::Cpu)?.reshape(variable.shape())?);
    }

    let shard_of = |name: &str| SHARDS[usize::from(name.contains("mlp"))];
    let index: HashMap<_, _> = weights.keys().map(|name| (name, shard_of(name))).collect();
    let vocabulary: BTreeMap<_, _> = (0..WORDS).map(|id| (id.to_string(), id)).collect();
    let tokenizer = json!({
        "version": "1.0", "pre_tokenizer": {"type": "WhitespaceSplit"},
        "model": {"type": "WordLevel", "vocab": vocabulary, "unk_token": "0"},
    });
    let template = "{% for m in messages %}{% if m.role == 'system' %}\
        {{ raise_exception('no system role') }}{% endif %}{{ m.content.strip() }} {% endfor %}";
    let texts = [
        ("config.json", config.to_string()),
        ("tokenizer.json", tokenizer.to_string()),
        ("chat_template.jinja", template.to_owned()),
        ("model.safetensors.index.json", json!({"weight_map": index}).to_string()),
    ];
    let mut files: Files = texts.map(|(file, text)| (file.into(), Reply::Whole(text.into()))).into();
    let folder = tempfile::tempdir()?;
    for shard in SHARDS {
        let mut part = weights.clone();
        part.retain(|name, _| shard_of(name) == shard);
        candle_core::safetensors::save(&part, folder.path().join(shard))?;
        files.insert(shard.into(), Reply::Whole(std::fs::read(folder.path().join(shard))?));
    }
    Ok((files, reference(config, VarBuilder::from_tensors(weights, DType::F32, &Device::Cpu))?))
}

/// Between -1 and 1, and the same on every run.
pub fn noise(seed: impl Hash) -> f32 {
    let mut hasher = DefaultHasher::new();
    seed.hash(&mut hasher);
    f32::from(hasher.finish() as i16) / 32768.0
}

fn reference(config: &Value, weights: VarBuilder) -> Result<Reference> {
    fn parsed<T: serde::de::DeserializeOwned>(config: &Value) -> T {
        serde_json::from_value(config.clone()).unwrap()
    }
    macro_rules! boxed {
        ($model:expr) => {{
            let mut model = $model?;
            Box::new(move |token, position| model.forward(token, position))
        }};
    }
    Ok(match config["model_type"].as_str().unwrap() {
        "qwen2" => boxed!(qwen2::ModelForCausalLM::new(&parsed(config), weights)),
        "qwen3" => boxed!(qwen3::ModelForCausalLM::new(&parsed(config), weights)),
        "gemma" => boxed!(gemma::Model::new(false, &parsed(config), weights)),
        "gemma2" => boxed!(gemma2::Model::new(false, &parsed(config), weights)),
        "gemma3_text" => boxed!(gemma3::Model::new(false, &parsed(config), weights)),
        _ => {
            let config = parsed::<llama::LlamaConfig>(config).into_config(false);
            let mut cache = llama::Cache::new(true, DType::F32, &config, &Device::Cpu)?;
            let model = llama::Llama::load(weights, &config)?;
            Box::new(move |token, position| model.forward(token, position, &mut cache))
        }
    })
}
