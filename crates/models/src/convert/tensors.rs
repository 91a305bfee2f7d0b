//! Renames and quantizes a hub model's tensors, following the conventions of GGUF files.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use candle_core::quantized::ggml_file::qtensor_from_ggml;
use candle_core::quantized::{GgmlDType, QTensor};
use candle_core::{Device, Tensor};
use rayon::prelude::*;

use super::metadata::ModelMetadata;
use crate::format::Family;
use crate::progress;
use crate::safetensors::Safetensors;

pub fn quantize(model: &str, shards: &[PathBuf], description: &ModelMetadata) -> Result<BTreeMap<String, QTensor>> {
    let mut sources = Vec::new();
    let mut total_bytes = 0;
    for shard in shards {
        let file = Safetensors::open(shard)?;
        for name in file.names().into_iter().filter(|name| !name.ends_with("inv_freq")) {
            let target = TensorSlot::of(&name, description.family)
                .with_context(|| format!("it has a tensor of an unknown kind, {name}"))?;
            total_bytes += file.size_in_bytes(&name)?;
            sources.push((shard, name, target));
        }
    }
    let bar = progress::bar(format!("Quantizing {model}, once"), Some(total_bytes));
    let mut tensors = BTreeMap::new();
    for (shard, name, target) in sources {
        // Mapped afresh for each tensor, so that the pages already read leave memory.
        let file = Safetensors::open(shard)?;
        let tensor = match file.shape(&name)?[..] {
            [rows, columns] => matrix(&file, &name, (rows, columns), &target, description)?,
            _ => vector(file.values(&name)?, &target, description)?,
        };
        tensors.insert(target.name(), tensor);
        bar.inc(file.size_in_bytes(&name)?);
    }
    if let Some(divisors) = &description.rope_divisors {
        tensors.insert("rope_freqs.weight".into(), unquantized(divisors)?);
    }
    Ok(tensors)
}

/// A tensor's place in the GGUF file.
struct TensorSlot {
    layer: Option<usize>,
    role: &'static str,
    is_bias: bool,
}

impl TensorSlot {
    fn of(name: &str, family: Family) -> Option<Self> {
        let (path, kind) = name.strip_prefix("model.").unwrap_or(name).rsplit_once('.')?;
        let (layer, part) = match path.strip_prefix("layers.") {
            Some(rest) => {
                let (index, part) = rest.split_once('.')?;
                (Some(index.parse().ok()?), part)
            }
            None => (None, path),
        };
        let role = match part {
            "embed_tokens" => "token_embd",
            "norm" => "output_norm",
            "lm_head" => "output",
            "input_layernorm" => "attn_norm",
            "self_attn.q_proj" => "attn_q",
            "self_attn.k_proj" => "attn_k",
            "self_attn.v_proj" => "attn_v",
            "self_attn.o_proj" => "attn_output",
            "self_attn.q_norm" => "attn_q_norm",
            "self_attn.k_norm" => "attn_k_norm",
            "post_attention_layernorm" if matches!(family, Family::Gemma2 | Family::Gemma3) => "post_attention_norm",
            "post_attention_layernorm" | "pre_feedforward_layernorm" => "ffn_norm",
            "post_feedforward_layernorm" => "post_ffw_norm",
            "mlp.gate_proj" => "ffn_gate",
            "mlp.up_proj" => "ffn_up",
            "mlp.down_proj" => "ffn_down",
            _ => return None,
        };
        matches!(kind, "weight" | "bias").then_some(Self { layer, role, is_bias: kind == "bias" })
    }

    fn name(&self) -> String {
        let kind = if self.is_bias { "bias" } else { "weight" };
        match self.layer {
            Some(layer) => format!("blk.{layer}.{}.{kind}", self.role),
            None => format!("{}.{kind}", self.role),
        }
    }

    /// The Q4_K_M mix: six bits where errors cost most, four elsewhere.
    fn format(&self, columns: usize, layers: usize) -> GgmlDType {
        let sensitive = self.layer.is_none_or(|layer| {
            let eighth = layers / 8;
            matches!(self.role, "attn_v" | "ffn_down")
                && (layer < eighth || layer >= 7 * layers / 8 || (layer - eighth) % 3 == 2)
        });
        let wanted = if sensitive { GgmlDType::Q6K } else { GgmlDType::Q4K };
        [wanted, GgmlDType::Q8_0]
            .into_iter()
            .find(|format| columns.is_multiple_of(format.block_size()))
            .unwrap_or(GgmlDType::F32)
    }

    /// The hub pairs row `i` of a head with row `i + width / 2` for rotation.
    /// Llama's GGUF files put the two side by side.
    fn source_row(&self, row: usize, description: &ModelMetadata) -> usize {
        if description.family != Family::Llama || !matches!(self.role, "attn_q" | "attn_k") {
            return row;
        }
        let within = row % description.head_width;
        row - within + within / 2 + within % 2 * (description.head_width / 2)
    }
}

fn matrix(
    file: &Safetensors,
    name: &str,
    (rows, columns): (usize, usize),
    target: &TensorSlot,
    description: &ModelMetadata,
) -> Result<QTensor> {
    ensure!(columns > 0, "the tensor {name} is empty");
    let format = target.format(columns, description.layers);
    let row_bytes = columns / format.block_size() * format.type_size();
    let mut bytes = vec![0; rows * row_bytes];
    bytes.par_chunks_mut(row_bytes).enumerate().try_for_each(|(row, out)| -> Result<()> {
        let source = target.source_row(row, description);
        let values = Tensor::from_vec(file.rows(name, source..source + 1)?, columns, &Device::Cpu)?;
        out.copy_from_slice(&QTensor::quantize(&values, format)?.data()?);
        Ok(())
    })?;
    Ok(qtensor_from_ggml(format, &bytes, vec![rows, columns], &Device::Cpu)?)
}

fn vector(values: Vec<f32>, target: &TensorSlot, description: &ModelMetadata) -> Result<QTensor> {
    // The hub stores Gemma's gains less one.
    let is_gemma_gain = description.family.is_gemma() && target.role.ends_with("norm");
    let offset = if is_gemma_gain { 1.0 } else { 0.0 };
    let reordered: Option<Vec<f32>> =
        (0..values.len()).map(|index| Some(values.get(target.source_row(index, description))? + offset)).collect();
    unquantized(&reordered.with_context(|| format!("{} has the wrong shape", target.name()))?)
}

fn unquantized(values: &[f32]) -> Result<QTensor> {
    Ok(QTensor::quantize(&Tensor::new(values, &Device::Cpu)?, GgmlDType::F32)?)
}
