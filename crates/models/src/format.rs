//! What the converter writes into a GGUF file, and the decoder reads from it.

use anyhow::{Result, bail};

/// Where GGUF keeps a whole `tokenizer.json`.
pub const EMBEDDED_TOKENIZER_KEY: &str = "tokenizer.huggingface.json";
pub const STOP_TOKENS_KEY: &str = "tokenizer.ggml.eos_token_ids";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Llama,
    Qwen,
    Gemma,
    Gemma2,
    Gemma3,
}

impl Family {
    pub fn named(architecture: &str) -> Result<Self> {
        Ok(match architecture {
            "llama" => Self::Llama,
            "qwen2" | "qwen3" => Self::Qwen,
            "gemma" => Self::Gemma,
            "gemma2" => Self::Gemma2,
            "gemma3" => Self::Gemma3,
            _ => bail!(
                "the architecture `{architecture}` is not supported; \
                 choose a Llama, Qwen or Gemma model, or serve this one and use --backend"
            ),
        })
    }

    pub fn is_gemma(self) -> bool {
        matches!(self, Self::Gemma | Self::Gemma2 | Self::Gemma3)
    }
}
