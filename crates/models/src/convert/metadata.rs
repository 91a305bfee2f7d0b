//! Translates a hub model's configuration files into GGUF metadata.

use std::f64::consts::TAU;

use anyhow::{Context, Error, Result, bail, ensure};
use candle_core::quantized::gguf_file::Value;
use serde_json::Value as Json;
use tokenizers::Tokenizer;

use crate::format::{EMBEDDED_TOKENIZER_KEY, Family, STOP_TOKENS_KEY};
use crate::hub::HubClient;

pub struct ModelMetadata {
    pub family: Family,
    pub layers: usize,
    pub head_width: usize,
    /// Llama 3 slows its low rotary frequencies by these divisors.
    pub rope_divisors: Option<Vec<f32>>,
    pub metadata: Vec<(String, Value)>,
}

impl ModelMetadata {
    pub fn fetch(remote: &HubClient, name: &str) -> Result<Self> {
        let config = remote.config()?;
        let mut description = Self::from_config(&config).with_context(|| format!("cannot run {name}"))?;
        description.metadata.extend(chat_metadata(remote, name, &config)?);
        Ok(description)
    }

    fn from_config(config: &Json) -> Result<Self> {
        let kind = config["model_type"].as_str().unwrap_or("unknown");
        let architecture = kind.strip_suffix("_text").unwrap_or(kind);
        let family = Family::named(architecture)?;
        ensure!(
            config["quantization_config"].is_null() && config["text_config"].is_null(),
            "it is multimodal or already quantized; choose a plain text model, or a GGUF file"
        );
        let count = |key: &str| {
            let count = config[key].as_u64().and_then(|count| u32::try_from(count).ok());
            count.filter(|&count| count > 0).with_context(|| format!("its config.json lacks {key}"))
        };
        let (width, heads) = (count("hidden_size")?, count("num_attention_heads")?);
        let head_width = count("head_dim").unwrap_or(width / heads);
        let layers = count("num_hidden_layers")?;
        let rope = rope_settings(config);
        let base = rope["rope_theta"].as_f64().or(config["rope_theta"].as_f64()).unwrap_or(1e4);
        let epsilon = config["rms_norm_eps"].as_f64().unwrap_or(1e-6);
        let mut entries = vec![
            ("block_count", Value::U32(layers)),
            ("context_length", Value::U32(count("max_position_embeddings")?)),
            ("embedding_length", Value::U32(width)),
            ("feed_forward_length", Value::U32(count("intermediate_size")?)),
            ("attention.head_count", Value::U32(heads)),
            ("attention.head_count_kv", Value::U32(count("num_key_value_heads").unwrap_or(heads))),
            ("attention.key_length", Value::U32(head_width)),
            ("attention.value_length", Value::U32(head_width)),
            ("attention.layer_norm_rms_epsilon", Value::F32(epsilon as f32)),
            ("rope.dimension_count", Value::U32(head_width)),
            ("rope.freq_base", Value::F32(base as f32)),
        ];
        if let Ok(tokens) = count("sliding_window") {
            entries.push(("attention.sliding_window", Value::U32(tokens)));
        }
        if let Some(cap) = config["attn_logit_softcapping"].as_f64() {
            entries.push(("attn_logit_softcapping", Value::F32(cap as f32)));
        }
        let mut rope_divisors = None;
        match rope["rope_type"].as_str().or(rope["type"].as_str()) {
            None | Some("default") => {}
            Some("llama3") => rope_divisors = Some(llama3_divisors(rope, base, head_width)?),
            Some("linear") => {
                entries.push(("rope.scaling.type", Value::String("linear".into())));
                entries.push(("rope.scaling.factor", Value::F32(number(rope, "factor")? as f32)));
            }
            Some(other) => {
                bail!("its `{other}` rotary scaling is not supported; choose another model")
            }
        }
        let mut metadata = vec![("general.architecture".into(), Value::String(architecture.into()))];
        metadata.extend(entries.into_iter().map(|(k, v)| (format!("{architecture}.{k}"), v)));
        Ok(Self { family, layers: layers as usize, head_width: head_width as usize, rope_divisors, metadata })
    }
}

/// Versions of `transformers` keep these in different places.
fn rope_settings(config: &Json) -> &Json {
    let parameters = &config["rope_parameters"];
    let places = [&parameters["full_attention"], parameters, &config["rope_scaling"]];
    places.into_iter().find(|place| place.is_object()).unwrap_or(&Json::Null)
}

fn number(settings: &Json, key: &str) -> Result<f64> {
    settings[key].as_f64().with_context(|| format!("its config.json lacks {key}"))
}

fn llama3_divisors(rope: &Json, base: f64, head_width: u32) -> Result<Vec<f32>> {
    let factor = number(rope, "factor")?;
    let (low, high) = (number(rope, "low_freq_factor")?, number(rope, "high_freq_factor")?);
    let trained_length = number(rope, "original_max_position_embeddings")?;
    let divisor = |pair: u32| {
        let wavelength = TAU * base.powf(f64::from(2 * pair) / f64::from(head_width));
        let kept = ((trained_length / wavelength - low) / (high - low)).clamp(0.0, 1.0);
        ((1.0 - kept) / factor + kept).recip() as f32
    };
    Ok((0..head_width / 2).map(divisor).collect())
}

fn chat_metadata(remote: &HubClient, name: &str, config: &Json) -> Result<Vec<(String, Value)>> {
    let settings = remote.json("tokenizer_config.json")?.unwrap_or_default();
    // As in `transformers`, the file wins over what the settings may still hold.
    let template = (remote.text("chat_template.jinja")?)
        .or_else(|| default_template(&settings["chat_template"]).map(str::to_owned))
        .with_context(|| format!("{name} has no chat template; choose its instruction-tuned version"))?;
    let json = remote.tokenizer()?;
    let tokenizer = Tokenizer::from_bytes(&json)
        .map_err(Error::from_boxed)
        .with_context(|| format!("cannot read the tokenizer of {name}"))?;
    let mut metadata = vec![
        ("tokenizer.chat_template".to_owned(), Value::String(template)),
        (EMBEDDED_TOKENIZER_KEY.to_owned(), Value::String(json)),
    ];
    for role in ["bos_token", "eos_token"] {
        let token = settings[role].as_str().or(settings[role]["content"].as_str());
        if let Some(id) = token.and_then(|token| tokenizer.token_to_id(token)) {
            metadata.push((format!("tokenizer.ggml.{role}_id"), Value::U32(id)));
        }
    }
    let generation = remote.json("generation_config.json")?.unwrap_or_default();
    let stops = [&config["eos_token_id"], &generation["eos_token_id"]]
        .into_iter()
        .flat_map(|ids| ids.as_array().map_or(std::slice::from_ref(ids), Vec::as_slice))
        .filter_map(|id| Some(Value::U32(id.as_u64()?.try_into().ok()?)));
    metadata.push((STOP_TOKENS_KEY.to_owned(), Value::Array(stops.collect())));
    Ok(metadata)
}

fn default_template(templates: &Json) -> Option<&str> {
    match templates.as_array() {
        Some(named) => named.iter().find(|entry| entry["name"] == "default")?["template"].as_str(),
        None => templates.as_str(),
    }
}
