//! Stop sequences, sampling and cancellation.

use habitus_models::GenerationOptions;

use crate::{assistant, model, respond, user};

const CAPITAL: &str = "What is the capital of France?";

fn stopping_at(stop: &str) -> GenerationOptions {
    GenerationOptions { stop: vec![stop.into()], max_tokens: Some(30), ..GenerationOptions::default() }
}

#[test]
fn a_stop_sequence_over_several_tokens_is_never_shown() {
    let reply = respond(&[user(CAPITAL), assistant("The capital")], &stopping_at("ance is Par"));
    assert_eq!((reply.text.as_str(), reply.finished), (" of Fr", true));
}

#[test]
fn the_start_of_a_stop_sequence_is_shown_when_the_reply_ends() {
    let turns = [user(CAPITAL), assistant("The capital of France is")];
    // Whether the model goes on after the full stop is a near tie, which a processor's rounding can flip.
    let whole = respond(&turns, &stopping_at(" Paris.!"));
    assert!(whole.text.starts_with(" Paris."), "{whole:?}");
    let cut = respond(&turns, &GenerationOptions { max_tokens: Some(1), ..stopping_at(" Paris.!") });
    assert_eq!((cut.text.as_str(), cut.finished), (" Paris", false));
}

#[test]
fn a_seed_repeats_a_sampled_reply() {
    let story = |temperature, top_p, seed| {
        let options =
            GenerationOptions { temperature, top_p, seed, max_tokens: Some(8), ..GenerationOptions::default() };
        respond(&[user("Tell a story.")], &options).text
    };
    let first = story(1.5, None, Some(1));
    assert_eq!(first, story(1.5, None, Some(1)));
    assert_ne!(first, story(1.5, None, Some(2)));
    assert_eq!(story(1.5, Some(0.0), None), story(0.0, None, None));
}

#[test]
fn a_caller_can_leave_while_the_prompt_is_read() {
    let long = "Nothing much happened here today. ".repeat(400);
    let mut pieces = Vec::new();
    let mut leave = |piece: &str| {
        pieces.push(piece.to_owned());
        false
    };
    let reply = model().respond(&[user(&long)], &GenerationOptions::default(), &mut leave).unwrap();
    assert_eq!((reply.finished, reply.completion_tokens), (false, 0));
    assert_eq!(pieces, [""]);
}
