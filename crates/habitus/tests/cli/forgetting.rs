//! Forgetting erases all that came from a fact, and nothing else.

use crate::harness::{Mind, assert_has, assert_lacks, row, text};
use crate::model::{Model, say};
use crate::rules::{COUNTS, tickets};

#[test]
fn case_18_a_forgotten_word_is_in_no_recall_example_method_prompt_or_file() {
    let model = Model::new(|prompt| {
        say(if prompt.whole().contains("Quillwort") { "She is the Quillwort." } else { "No idea." })
    });
    let mind = Mind::taught(&tickets(&COUNTS[..10])).with(&model);
    let server = mind.serve();
    let id = mind.remember("The boat is called Quillwort")["id"].clone();
    let answer = mind.ask("What is the boat called?");
    mind.confirm(&answer);
    mind.ask_with(&["-c", "Spell that backwards."]);
    assert_has(&server.ask("What is the name of my boat?").content(), "Quillwort");
    mind.teach(
        &(1..=10)
            .map(|n| row(format!("Fuel for {n} trips?"), format!("Quillwort needs {} l", 7 * n)))
            .collect::<Vec<_>>(),
    );
    mind.observe("harbour", "Quillwort alarm: water in the bilge");
    mind.json(&["action", "note", "Paint quillwort"]);
    mind.ask("What was changed today?");
    mind.json(&["dream"]);
    assert_eq!(mind.methods().len(), 2);

    mind.json(&["forget", text(&id)]);
    assert_eq!(mind.files_with("quillwort"), [] as [&std::path::Path; 0]);
    assert_eq!(server.ask("What is the boat called?").content(), "No idea.");
    drop(server);
    assert_eq!(mind.ask("What is the boat called?")["answer"], "No idea.");
    for command in [
        &["recall", "boat"][..],
        &["mind", "story"],
        &["mind", "events", "--after", "0"],
        &["trace", text(&answer["id"])],
        &["dream"],
        &["status"],
    ] {
        assert_lacks(&mind.run(command).success(), "uillwort");
    }
    assert_eq!(mind.methods().len(), 1);
    mind.answers(&tickets(&[14]));
    let replay = mind.json(&["replay"]);
    assert!(replay["redacted"] != 0 && replay["checked"] != 0, "{replay}");
}

#[test]
fn what_only_shares_words_with_a_forgotten_fact_stays() {
    let taught = [
        row("Colour of grass?", "green"),
        row("Capital of France?", "Paris"),
        row("Is a green kayak easy to see?", "No"),
    ];
    let mind = Mind::taught(&taught).with(&Model::saying("green"));
    for fact in ["My kayak is green.", "Anna lives in Paris.", "My kayak is in the garage."] {
        mind.remember(fact);
    }
    mind.confirm(&mind.ask("What colour is my kayak?"));
    assert_eq!(mind.json(&["forget", "my kayak is GREEN"])["examples"], 1);
    mind.json(&["forget", "Anna"]);
    mind.answers(&taught);
    assert_eq!(mind.beliefs(), ["My kayak is in the garage."]);
    assert_eq!(mind.files_with("kayak is green").len() + mind.files_with("Anna").len(), 0);
}

#[test]
fn a_correction_that_gave_the_fact_goes_with_it_and_other_facts_that_name_it_are_reported() {
    let mind = Mind::new();
    for fact in ["The boat is called Quillwort", "The boat Quillwort needs paint."] {
        mind.remember(fact);
    }
    mind.correct(&mind.ask("What is the boat called?"), "Quillwort");
    assert_eq!(mind.json(&["forget", "1"])["still_mentioned_in"][0], "The boat Quillwort needs paint.");
    mind.declines(&["What is the boat called?"]);
    mind.json(&["forget", "2"]);
    assert_eq!(mind.files_with("quillwort").len(), 0);
}

#[test]
fn words_that_fit_several_facts_or_none_forget_nothing() {
    let mind = Mind::new();
    for fact in ["The boat is blue.", "The boat is in the harbour.", "I play chess."] {
        mind.remember(fact);
    }
    mind.run(&["forget", "boat"]).fails_with("2 facts have these words");
    mind.run(&["forget", "my ship"]).fails_with("no fact with all of these words");
    mind.run(&["forget", "99"]).fails_with("there is no fact 99");
    assert_eq!(mind.beliefs().len(), 3);
    mind.json(&["forget", "boat", "--all"]);
    assert_eq!(mind.beliefs(), ["I play chess."]);
}
