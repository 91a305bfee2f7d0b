//! These tests download the embedder and a 135M model into the user's cache, once.

mod chat;
mod downloads;
mod embedding;
mod families;
mod gguf_files;
mod loopback;
mod tiny;

use habitus_models::{Completion, LanguageModel, Turn};

const SMALL_MODEL: &str = "HuggingFaceTB/SmolLM2-135M-Instruct";

fn user(content: &str) -> Turn<'_> {
    Turn { role: "user", content }
}

fn ask(model: &mut LanguageModel, text: &str, max_tokens: usize) -> Completion {
    model.chat(&[user(text)], max_tokens, &mut |_| true).unwrap()
}

#[track_caller]
fn assert_fails<T>(result: anyhow::Result<T>, expected: &str) {
    let Err(error) = result else { panic!("expected an error with `{expected}`") };
    let message = format!("{error:#}");
    assert!(message.contains(expected), "expected `{expected}` in: {message}");
}

#[test]
fn models_can_move_between_threads() {
    fn check<T: Send + Sync>() {}
    check::<LanguageModel>();
    check::<habitus_models::Embedder>();
}
