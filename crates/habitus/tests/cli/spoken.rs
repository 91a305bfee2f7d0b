//! Corrections as they are spoken, "forget that", long chats, and the exports of chat programs.

use crate::harness::{Mind, assert_has, assert_lacks, text};
use crate::model::{Model, say};
use serde_json::{Value, json};
use std::io::Write;

#[test]
fn a_recalled_fact_brings_its_corrections_and_theirs() {
    let cases = [
        ("The plumber comes on Tuesday.", "The plumber cancelled.", "What is happening on Tuesday?"),
        ("Tom is vegan.", "Tom's not vegan anymore", "What can I cook for Tom?"),
        ("I drive a silver Corolla", "Sold the car. Picked up a used Enyaq", "Is my Corolla silver?"),
        ("Der Zahnarzttermin ist am Montag.", "Der Zahnarzt hat abgesagt.", "Wann ist der Zahnarzttermin?"),
    ];
    let model = Model::saying("OK");
    let mind = Mind::new().with(&model);
    for (day, said) in [(2, cases.map(|case| case.0)), (9, cases.map(|case| case.1))] {
        (10..).zip(said).for_each(|(hour, words)| drop(mind.at(&format!("2026-03-0{day}T{hour}:00")).ask(words)));
    }
    for (first, later, question) in cases {
        mind.ask(question);
        assert_has(model.last_prompt().last(), &format!("{first}\" (I said this on 2026-03-02"));
        assert_has(model.last_prompt().last(), &format!("{later}\" (I said this on 2026-03-09"));
    }
    mind.replays();
}

#[test]
fn a_correction_that_names_nothing_is_about_what_was_just_said_or_asked() {
    let model = Model::new(|prompt| say(prompt.last()));
    let mind = Mind::new().with(&model);
    let at = |time: &str| mind.at(&format!("2026-03-{time}"));
    at("02T08:00").ask("The roofer comes on Tuesday.");
    at("02T08:01").ask("no wait, Thursday");
    at("03T08:00").ask("Our roofer is called Bram.");
    let asked = at("05T08:00").ask("When does the roofer come?");
    at("05T08:00").confirm(&asked);
    at("05T08:01").ask("oh, he cancelled");
    let answer = at("06T08:00").ask("When does the roofer come?");
    for part in ["no wait, Thursday", "\"oh, he cancelled\", in reply to \"The roofer comes on Tuesday.\""] {
        assert_has(text(&answer["answer"]), part);
    }
    mind.replays();
}

#[test]
fn a_language_with_no_examples_is_heard_through_the_multilingual_embedder() {
    let model = Model::saying("OK");
    let mind = Mind::new().with(&model);
    let mind = mind.configured("[learning]\nembedder = 'sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2'");
    mind.at("2026-03-02T08:00").ask("Ο υδραυλικός έρχεται την Τρίτη.");
    mind.at("2026-03-04T08:00").ask("Ο υδραυλικός ακύρωσε το ραντεβού.");
    mind.ask("When is the plumber coming?");
    assert_has(model.last_prompt().last(), "ακύρωσε");
}

fn with_a_pin() -> Mind {
    let mind = Mind::new().with(&Model::saying("OK")).at("2026-03-02T08:00");
    mind.ask("The PIN of my bank card is 731942.");
    mind.remember("The ladder is in the shed.");
    mind
}

const FORGET: &str = "Forget what I said about the PIN";

#[test]
fn the_owner_has_a_fact_forgotten_by_asking_and_saying_yes() {
    for continues in [&[][..], &["-c"]] {
        let mind = with_a_pin();
        let asked = mind.ask(FORGET);
        assert_has(text(&asked["answer"]), "- “The PIN of my bank card is 731942.”\nSay yes");
        assert_eq!((&asked["model_calls"], mind.beliefs().len()), (&json!(0), 2));
        assert_eq!(mind.ask_with(&[continues, &["yes please"]].concat())["answer"], "Forgotten.");
        assert_eq!(
            (mind.beliefs(), mind.files_with("731942").len()),
            (vec!["The ladder is in the shed.".to_owned()], 0)
        );
        mind.json(&["replay"]);
    }
}

#[test]
fn nothing_is_forgotten_without_a_prompt_yes_from_the_owner() {
    let mind = with_a_pin();
    for (time, answers) in [("08:01", &["no", "yes"][..]), ("08:01", &["What time is it?", "yes"]), ("09:00", &["yes"])]
    {
        mind.ask(FORGET);
        answers.iter().for_each(|answer| drop(mind.at(&format!("2026-03-02T{time}")).ask(answer)));
    }
    mind.ask(FORGET);
    let server = mind.serve();
    for said in [FORGET, "yes"] {
        assert_lacks(&server.ask(said).body, "731942");
    }
    assert_eq!(mind.beliefs().len(), 2);
    assert_has(text(&mind.ask("Please forget what I told you about my divorce")["answer"]), "nothing is forgotten");
}

#[test]
fn over_http_the_owner_is_heard_at_once_and_can_have_a_fact_forgotten() {
    let model = Model::saying("OK");
    let mind =
        Mind::new().with(&model).configured("[server]\ncallers_are_owner = true\n[memory]\npick_up_over_http = true");
    let server = mind.serve();
    for said in [
        "I drive a silver Corolla",
        "What is two and two?",
        "Sold the car. Picked up a used Enyaq",
        "Is my Corolla silver?",
    ] {
        server.ask(said);
    }
    assert_has(model.last_prompt().last(), "Enyaq");
    for said in ["The PIN of my bank card is 731942.", FORGET] {
        server.ask(said);
    }
    assert_has(&server.ask("yes").body, "Forgotten.");
    assert_eq!(mind.files_with("731942").len(), 0);
}

#[test]
fn a_turn_is_found_by_the_question_before_it_its_speaker_and_its_month() {
    let turns = [
        ("03-02", "Ann", "We have a new puppy at home, and he chews everything."),
        ("03-02", "Bob", "How lovely! What did you call your puppy?"),
        ("03-02", "Ann", "Biscuit, because of his colour. It suits him very well."),
        ("03-02", "Bob", "I went hiking in the Alps, and it rained all the time."),
        ("06-10", "Ann", "I went hiking in Norway, and it rained all the time."),
        ("06-10", "Bob", "I went hiking in Wales, and it rained all the time."),
        ("06-10", "Ann", "What bad luck we both have with the weather!"),
    ];
    let as_rows = |(day, who, said): (&str, &str, &str)| json!({"time": format!("2025-{day}T10:00"), "source": who, "text": said});
    let as_lines = |(day, who, said): (&str, &str, &str)| json!({"time": format!("2025-{day}T10:00"), "text": format!("{who}: {said}")});
    for rows in [turns.map(as_rows), turns.map(as_lines)] {
        let mind = Mind::new();
        mind.pipe(&["remember", "-"], &json!(rows).to_string()).success();
        let best = |question| mind.texts(&["recall", "-n", "3", question]);
        assert_has(&best("What is the name of Ann's puppy?").concat(), "Biscuit");
        assert_has(&best("Where did Ann go hiking?")[0], "Norway");
        assert_has(&best("Where did Bob hike in March?")[0], "Alps");
        assert_has(&best("Where did Bob hike in June 2025?")[0], "Wales");
    }
}

const MARCH: i64 = 1_741_600_000;
const SAID: [(&str, &str); 3] = [
    ("user", "I sowed the peas two days ago."),
    ("assistant", "I live in a computer."),
    ("user", "Write a poem about peas."),
];
const ABANDONED: &str = "I sowed the beans two days ago.";

fn exports() -> [Value; 4] {
    let (mut mapping, mut history) = (json!({"root": {"message": null, "parent": null}}), json!({}));
    let turns = [("root", "x", ("user", ABANDONED)), ("root", "0", SAID[0]), ("0", "1", SAID[1]), ("1", "2", SAID[2])];
    for (parent, id, (role, said)) in turns {
        let content = json!({"content_type": "multimodal_text", "parts": [{"asset_pointer": "file"}, said]});
        mapping[id] = json!({"parent": parent, "message": {"author": {"role": role}, "create_time": MARCH as f64 + 0.5, "content": content}});
        history[id] = json!({"parentId": parent, "role": role, "content": said, "timestamp": MARCH});
    }
    let message = |(role, said): (&str, &str)| {
        let sender = if role == "user" { "human" } else { role };
        json!({"sender": sender, "text": "", "content": [{"type": "text", "text": said}], "created_at": "2025-03-10T09:46:40.123456Z"})
    };
    let edited = turns.map(|(parent, id, said)| {
        let mut own = message(said);
        (own["uuid"], own["parent_message_uuid"]) = (id.into(), parent.into());
        own
    });
    [
        json!([{"chat_messages": edited}]),
        json!([{"title": "Peas", "create_time": MARCH, "mapping": mapping, "current_node": "2"}]),
        json!([{"name": "Peas", "created_at": "2025-03-10T09:46:00Z", "chat_messages": SAID.map(message)}]),
        json!([{"title": "Peas", "user_id": "u1", "created_at": MARCH, "chat": {"history": {"messages": history, "currentId": "2"}}}]),
    ]
}

#[test]
fn each_export_gives_the_owners_statements_with_their_dates_packed_or_not() {
    for export in exports() {
        let mind = Mind::new();
        assert_eq!(mind.json(&["remember", mind.write("conversations.json", export.to_string())])["added"], 1);
        let mut archive = zip::ZipWriter::new(std::fs::File::create(mind.path("export.zip")).unwrap());
        archive.start_file("data/conversations-000.json", zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(export.to_string().as_bytes()).unwrap();
        archive.finish().unwrap();
        assert_eq!(mind.json(&["remember", "export.zip"])["known"], 1);
        assert_eq!(mind.beliefs(), ["I sowed the peas on 2025-03-08."]);
        assert_lacks(text(&mind.json(&["belief", "show", "1"])["source"]), "Peas");
    }
    let mind = Mind::new();
    mind.run(&["remember", mind.write("broken.zip", "PK")]).fails_with("no zip file");
}

#[test]
fn a_retired_secret_goes_with_the_one_that_replaced_it_and_only_after_a_plain_yes() {
    let mind = Mind::new();
    mind.remember("My PIN is 731942.");
    mind.json(&["remember", "--replaces", "1", "My PIN is 842053."]);
    for said in ["Don't forget what I said about the PIN.", "ok", FORGET, "yes, keep it"] {
        mind.run(&["ask", said]);
    }
    assert_has(&mind.beliefs().concat(), "842053");
    mind.run(&["ask", FORGET]).success();
    mind.run(&["ask", "yes"]).success();
    assert_eq!(["731942", "842053"].map(|secret| mind.files_with(secret).len()), [0, 0]);
}

#[test]
fn a_prompt_has_the_likest_later_fact_though_no_link_leads_to_it() {
    let model = Model::saying("OK");
    let mind = Mind::new().with(&model);
    mind.at("2026-03-02T08:00").remember("The dissertation is due on 30 November.");
    mind.at("2026-03-05T08:00").remember("My supervisor got me an extension, and I hand in on 12 February.");
    mind.at("2026-03-06T08:00").remember("The ladder is in the shed.");
    mind.ask("When is my dissertation due?");
    assert_has(model.last_prompt().last(), "12 February");
    assert_lacks(model.last_prompt().last(), "ladder");
}

#[test]
fn a_fact_that_was_merely_said_next_is_not_forgotten_with_the_one_that_is_meant() {
    let mind = Mind::new().at("2026-03-02T08:00").with(&Model::saying("Noted."));
    mind.ask("The PIN of my bank card is 731942.");
    mind.remember("The ladder is in the shed.");
    mind.ask("Where is the ladder?");
    mind.alter("INSERT OR REPLACE INTO links VALUES (1, 2, 0.1, 0.2, 1)");
    let question = mind.ask(FORGET);
    assert_has(text(&question["answer"]), "731942");
    assert_lacks(text(&question["answer"]), "ladder");
}
