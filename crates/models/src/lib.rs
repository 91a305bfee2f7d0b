//! The language model and the embedder that habitus runs in its own process.
//!
//! Both are fetched from the Hugging Face hub on first use, and read from the
//! cache ever after. `docs/models.md` is the user's side of this crate.

mod convert;
mod embedder;
mod format;
mod http;
mod hub;
mod language;
mod math;
mod progress;
mod safetensors;

pub use embedder::{Embedder, Reranker, TokenStates};
pub use hub::Hub;
pub use language::{Call, Completion, GenerationOptions, LanguageModel, TooLong, ToolChoice, Turn, Unsupported};

pub const DEFAULT_MODEL: &str = "HuggingFaceTB/SmolLM2-1.7B-Instruct";
pub const DEFAULT_EMBEDDER: &str = "sentence-transformers/all-MiniLM-L6-v2";
pub const DEFAULT_RERANKER: &str = "cross-encoder/ms-marco-MiniLM-L6-v2";
