//! The sizes of a model, and the ways in which its family departs from Llama.

use anyhow::{Context, Result, bail, ensure};

use super::gguf::Gguf;
use crate::format::Family;

/// At this length the default model's attention history takes 0.8 GB.
const WINDOW_MAX: usize = 4096;

pub struct Architecture {
    pub family: Family,
    pub layers: usize,
    pub width: usize,
    pub inner_width: usize,
    pub heads: usize,
    pub key_heads: usize,
    pub head_width: usize,
    pub window: usize,
    pub norm_epsilon: f32,
    pub score_scale: f32,
    pub score_cap: Option<f32>,
    near: Option<Reach>,
    far: Reach,
}

/// How far back a layer looks, and how it encodes positions.
pub struct Reach {
    pub tokens: usize,
    /// The angle per token by which each pair of a head's values turns.
    pub frequencies: Vec<f32>,
}

impl Architecture {
    pub fn read(gguf: &Gguf) -> Result<Self> {
        let name = gguf.text("general.architecture").unwrap_or("unknown");
        let family = Family::named(name)?;
        let count = |key: &str| {
            let count = gguf.count(&format!("{name}.{key}")).filter(|&count| count > 0);
            count.map(|count| count as usize).with_context(|| format!("the file lacks {name}.{key}"))
        };
        let number = |key: &str| gguf.number(&format!("{name}.{key}")).filter(|&value| value > 0.0);
        ensure!(count("expert_count").is_err(), "mixtures of experts are not supported; use --backend");
        let (layers, width) = (count("block_count")?, count("embedding_length")?);
        let heads = count("attention.head_count")?;
        let key_heads = count("attention.head_count_kv").unwrap_or(heads);
        let head_width = count("attention.key_length").unwrap_or(width / heads);
        ensure!(
            heads.is_multiple_of(key_heads) && head_width > 0 && head_width.is_multiple_of(2),
            "the file's attention heads do not fit together"
        );

        let stretch = match gguf.text(&format!("{name}.rope.scaling.type")) {
            None | Some("linear") => number("rope.scaling.factor").unwrap_or(1.0),
            Some("none") => 1.0,
            Some(other) => bail!("`{other}` rotary scaling is not supported; use --backend"),
        };
        let divisors = gguf.optional_vector("rope_freqs.weight", head_width / 2)?;
        let frequencies = |base: f32, stretch: f32| -> Vec<f32> {
            let frequency = |pair: usize| {
                let divisor = divisors.as_ref().map_or(1.0, |divisors| divisors[pair]);
                base.powf(-2.0 * pair as f32 / head_width as f32) / (divisor * stretch)
            };
            (0..head_width / 2).map(frequency).collect()
        };
        let far = frequencies(number("rope.freq_base").unwrap_or(1e4), stretch);
        let near = match family {
            Family::Gemma2 => {
                Some(Reach { tokens: count("attention.sliding_window").unwrap_or(4096), frequencies: far.clone() })
            }
            Family::Gemma3 => {
                Some(Reach { tokens: count("attention.sliding_window")?, frequencies: frequencies(1e4, 1.0) })
            }
            _ => None,
        };
        // Gemma's 27B models scale scores differently, and GGUF has no key that says so.
        let scale_width = match (family, layers) {
            (Family::Gemma2, 46) | (Family::Gemma3, 62) => width / heads,
            _ => head_width,
        };
        Ok(Self {
            family,
            layers,
            width,
            inner_width: count("feed_forward_length")?,
            heads,
            key_heads,
            head_width,
            window: count("context_length")?.min(WINDOW_MAX),
            norm_epsilon: number("attention.layer_norm_rms_epsilon").unwrap_or(1e-6),
            score_scale: (scale_width as f32).sqrt().recip(),
            score_cap: number("attn_logit_softcapping"),
            near,
            far: Reach { tokens: usize::MAX, frequencies: far },
        })
    }

    pub fn reach(&self, layer: usize) -> &Reach {
        let period = if self.family == Family::Gemma2 { 2 } else { 6 };
        match &self.near {
            Some(near) if !(layer + 1).is_multiple_of(period) => near,
            _ => &self.far,
        }
    }
}
