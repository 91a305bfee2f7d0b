//! These tests download the embedder and a 135M model into the user's cache, once.

mod chat;
mod downloads;
mod embedding;
mod families;
mod gguf_files;
mod loopback;
mod options;
mod schemas;
mod tiny;
mod tools;
mod usages;

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use habitus_models::{Completion, GenerationOptions, LanguageModel, Turn, Unsupported};

const SMALL_MODEL: &str = "HuggingFaceTB/SmolLM2-135M-Instruct";

fn user(content: &str) -> Turn<'_> {
    Turn { role: "user", content }
}

fn assistant(content: &str) -> Turn<'_> {
    Turn { role: "assistant", content }
}

fn model() -> MutexGuard<'static, LanguageModel> {
    static MODEL: LazyLock<Mutex<LanguageModel>> =
        LazyLock::new(|| Mutex::new(LanguageModel::load(SMALL_MODEL).unwrap()));
    MODEL.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Also checks that the stream and the returned text agree.
#[track_caller]
fn respond(turns: &[Turn], options: &GenerationOptions) -> Completion {
    let mut streamed = String::new();
    let mut collect = |piece: &str| {
        streamed += piece;
        true
    };
    let reply = model().respond(turns, options, &mut collect).unwrap();
    assert_eq!(streamed, reply.text);
    reply
}

#[track_caller]
fn assert_unsupported(options: &GenerationOptions, expected: &str) {
    let error = model().respond(&[user("Hello")], options, &mut |_| true).unwrap_err();
    assert!(error.downcast_ref::<Unsupported>().is_some_and(|error| error.0.contains(expected)), "{error:#}");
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
