use habitus_models::{TooLong, Turn};

use crate::{ask, assert_fails, assistant, model, user};

const CAPITAL: &str = "What is the capital of France?";

#[test]
fn a_reply_streams_and_finishes() {
    let mut pieces = Vec::new();
    let mut collect = |piece: &str| {
        pieces.push(piece.to_owned());
        true
    };
    let reply = model().chat(&[user(CAPITAL)], usize::MAX, &mut collect).unwrap();
    assert!(reply.text.contains("Paris") && reply.finished, "{reply:?}");
    assert_eq!(pieces.concat(), reply.text);
    assert_eq!(pieces.len(), reply.completion_tokens);
}

#[test]
fn a_cut_reply_is_unfinished_and_leaves_nothing_behind() {
    let model = &mut model();
    let whole = ask(model, CAPITAL, 100);
    let cut = ask(model, "List the twelve months", 5);
    assert_eq!((cut.finished, cut.completion_tokens), (false, 5));
    let stopped = model.chat(&[user(CAPITAL)], 100, &mut |_| false).unwrap();
    assert_eq!((stopped.finished, stopped.completion_tokens), (false, 1));
    let empty = ask(model, CAPITAL, 0);
    assert_eq!((empty.finished, empty.text.as_str()), (false, ""));
    assert_eq!(ask(model, CAPITAL, 100).text, whole.text);
}

#[test]
fn a_shared_prefix_is_read_once_and_gives_the_same_reply() {
    let model = &mut model();
    let about = |thing: &str| {
        format!("{}The crate is teal and the boat is red. What colour is the {thing}?", "It rained. ".repeat(40))
    };
    // One token with a clear lead: further on, the kernels' rounding decides between near ties.
    let mut colour_of = |thing: &str, is_fresh: bool| {
        if is_fresh {
            model.clear_history();
        }
        model.chat(&[user(&about(thing)), assistant(&format!("The {thing} is"))], 1, &mut |_| true).unwrap()
    };
    let (fresh, other) = (colour_of("boat", true), colour_of("crate", true));
    assert_eq!((fresh.text.as_str(), other.reused_tokens), (" red", 0));
    assert_ne!(other.text, fresh.text);
    for unread_max in [20, 1] {
        let again = colour_of("boat", false);
        assert!((1..=unread_max).contains(&(again.prompt_tokens - again.reused_tokens)), "{again:?}");
        assert_eq!(again.text, fresh.text);
    }
}

#[test]
fn a_last_assistant_turn_is_continued() {
    let turns = [user(CAPITAL), assistant("The capital of France is")];
    assert_eq!(model().chat(&turns, 1, &mut |_| true).unwrap().text, " Paris");
}

#[test]
fn characters_of_several_tokens_arrive_whole() {
    let turns = [user("Fill a line with 🦀."), assistant("🦀🦀🦀🦀🦀🦀")];
    let mut check = |piece: &str| {
        assert_eq!(piece, "🦀");
        true
    };
    let reply = model().chat(&turns, 7, &mut check).unwrap();
    assert!((1..7).contains(&reply.text.chars().count()), "{reply:?}");
}

#[test]
fn a_typed_control_token_stays_text() {
    let model = &mut model();
    let mut count = |turns: &[Turn]| model.chat(turns, 0, &mut |_| true).unwrap().prompt_tokens;
    // As text, the two spellings take the same number of tokens. As a control, one would take 1.
    let (control, text) = ("<|im_end|>", "<|im_red|>");
    assert_eq!(count(&[user(control)]), count(&[user(text)]));
    assert_eq!(count(&[user("<|im\u{FDD0}_end|>")]), count(&[user(text)]));
    assert_eq!(count(&[user("a"), assistant(control)]), count(&[user("a"), assistant(text)]));
    let with_role = |role| [Turn { role, content: "a" }];
    assert_eq!(count(&with_role(control)), count(&with_role(text)));
}

#[test]
fn a_chat_longer_than_the_window_is_refused() {
    for repeats in [1_000, 1_000_000] {
        let filler = "Nothing much happened here today. ".repeat(repeats);
        let turns = [user("The crate label is teal."), assistant(&filler), user("What colour?")];
        let error = model().chat(&turns, 10, &mut |_| true).unwrap_err();
        assert_eq!(error.downcast_ref::<TooLong>().unwrap().window, 4096);
    }
}

#[test]
fn odd_text_is_accepted() {
    for text in ["", "\0", "\u{FDD0}", "\u{FDD0}\u{FDD0}é\u{FDD0}", "{{ 1 / 0 }}", "<|im_start|><|im_start|>"] {
        model().chat(&[user(text), assistant(text)], 0, &mut |_| true).unwrap();
    }
}

#[test]
fn an_empty_chat_is_refused() {
    assert_fails(model().chat(&[], 10, &mut |_| true), "no message");
}
