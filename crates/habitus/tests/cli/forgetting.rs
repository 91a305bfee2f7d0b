//! Forgetting erases all that came from a fact, and nothing else.

use crate::harness::{Mind, assert_has, assert_lacks, row, text};
use crate::model::{Model, say};
use crate::rules::{COUNTS, tickets};

#[test]
fn case_18_a_forgotten_word_is_in_no_recall_example_method_prompt_or_file() {
    let model = Model::new(|prompt| {
        say(if prompt.whole().contains("Quillwort") { "She is the Quillwort." } else { "No idea." })
    });
    let mind = Mind::taught(&tickets(&COUNTS[..10])).for_its_owner().with(&model);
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

    mind.run(&["forget", text(&id)]).fails_with("10 taught rows would go with it");
    assert_eq!(mind.methods().len(), 2);
    mind.json(&["forget", text(&id), "--taught", "erase"]);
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

#[test]
fn rows_that_merely_contain_a_forgotten_code_stay_with_their_method() {
    let parts: Vec<_> =
        (0..12).map(|n| row(format!("Shelf of part {}?", 104_233_000 + 37 * n), 37 * n % 1000)).collect();
    let mind = Mind::taught(&parts);
    mind.teach(&[row("Where is the savannah?", "Africa"), row("Price of lot 9?", "104233.50")]);
    for fact in ["The bike lock code is 104233.", "My sister is called Vanna."] {
        mind.remember(fact);
        let erased = mind.json(&["forget", fact]);
        assert_eq!([&erased["examples"], &erased["methods"]], [0, 0]);
    }
    assert_eq!(mind.status()["examples"], 14);
}

#[test]
fn a_preview_shows_what_would_go_and_taught_rows_can_be_kept() {
    let mind =
        Mind::taught(&[row("Who signs?", "Alice Meyer"), row("Who pays?", "Tom Meyer")]).with(&Model::saying("Sent."));
    let asked = mind.ask("Send the bill to Alice Meyer");
    let preview = mind.json(&["forget", "alice meyer", "--preview"]);
    assert_eq!(preview["preview"]["requests"][0]["id"], asked["id"]);
    assert_eq!(preview["preview"]["taught"], serde_json::json!([{"id": "taught.jsonl:1", "text": "Who signs?"}]));
    mind.run(&["forget", "Alice Meyer"]).fails_with("1 request and 1 taught row have these words");
    mind.run(&["forget", "Alice Meyer", "--all"]).fails_with("--taught erase");
    mind.replays();
    let erased = mind.json(&["forget", "Alice Meyer", "--all", "--taught", "keep"]);
    assert_eq!((&erased["requests"], &erased["still_mentioned_in"][0]), (&1.into(), &"Alice Meyer".into()));
    assert_eq!(mind.files_with("the bill").len(), 0);
    mind.answers(&[("Who signs?", "Alice Meyer"), ("Who pays?", "Tom Meyer")]);
    mind.json(&["forget", "Alice Meyer", "--all", "--taught", "erase"]);
    assert_eq!((mind.files_with("Alice").len(), &mind.status()["examples"]), (0, &1.into()));
}

#[test]
fn a_request_goes_by_its_id_with_its_chat_its_correction_and_the_facts_from_it() {
    let mind = Mind::taught(&tickets(&COUNTS[..10])).with(&Model::saying("Noted."));
    let (other, first) = (mind.ask("Plural of cactus?"), mind.ask("My dentist is Dr Quillwort."));
    mind.ask_with(&["-c", "What do 9 tickets cost?"]);
    mind.correct(&first, "Blenkinsop is better.");
    assert_eq!(mind.beliefs().len(), 1);
    assert_eq!(mind.json(&["forget", "--request", text(&first["id"])])["requests"], 2);
    assert_eq!(mind.files_with("Quillwort").len() + mind.files_with("Blenkinsop").len() + mind.beliefs().len(), 0);
    mind.confirm(&other);
    mind.run(&["forget", "--request", "9999"]).fails_with("there is no request 9999");
    mind.run(&["forget", "--user", "nobody"]).fails_with("no request of this end user");
}

#[test]
fn a_speaker_is_forgotten_by_name_with_all_that_they_said() {
    let mind = Mind::new();
    mind.remember("The boiler is in the attic.");
    mind.json(&["remember", "--source", "Philippa", "I live in Porto."]);
    mind.json(&["forget", "--all", "Philippa"]);
    assert_eq!(mind.beliefs(), ["The boiler is in the attic."]);
    assert_eq!(mind.files_with("Philippa").len() + mind.files_with("Porto").len(), 0);
}
