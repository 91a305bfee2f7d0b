//! Notes as people keep them.

use crate::harness::{Mind, items, text};
use serde_json::json;

const FACTS: [&str; 3] = ["The ladder is in the shed.", "Anna lives in Leeds.", "The gate code is 4821."];

#[test]
fn every_usual_way_to_write_a_list_gives_the_same_facts() {
    let [a, b, c] = FACTS;
    let files = [
        ("plain.txt", format!("{a}\n{b}\n{c}")),
        ("windows.TXT", format!("\u{feff}House notes\r\n\r\n{a}\r\n\r\n\r\n  {b}  \r\n{c}\r\n")),
        ("list.txt", format!("Notes\n=====\n- {a}\n* {b}\n3. {c}\n")),
        ("pasted.txt", format!("-\u{a0}{a}\n•\t{b}\n20.02.2026: {c}")),
        ("wrapped.txt", format!("The ladder is in the\nshed. Anna lives\nin Leeds.\n{c}")),
        ("prose.txt", format!("{a} {b} {c}")),
        (
            "notes.md",
            format!(
                "---\ntags: x\n---\n# Notes\n\n- The **ladder** is in the [shed](shed.md).\n  - {b}\n\n```\ncode\n```\n> {c}\n"
            ),
        ),
        ("rows.jsonl", format!("{{\"Text\": \"{a}\"}}\n\n{{\"fact\": \"{b}\", \"x\": 1}}\n\"{c}\"")),
        ("array.json", format!("[\"{a}\", \"{b}\", \"{c}\"]")),
    ];
    for (name, content) in files {
        let mind = Mind::new();
        mind.json(&["remember", "--file", mind.write(name, content)]);
        assert_eq!(mind.beliefs(), FACTS, "{name}");
    }
}

#[test]
fn headings_give_dates_and_keep_like_facts_apart() {
    let mind = Mind::new();
    let notes = "# Cabin\nThe key is under the mat.\n\n# Office\nThe key is at reception. It is red.\n\n# Van\nColour: blue\n\n\
        # Diary\n## Monday 10 March 2025\nWe met Sam yesterday.\n\n2025-04-02: Sam called today.\n\n| Name | Phone |\n|-|-|\n| Sam | 555-0101 |\n";
    mind.json(&["remember", mind.write("notes.md", notes)]);
    let expected = [
        "Cabin: The key is under the mat.",
        "Office: The key is at reception. It is red.",
        "Van: Colour: blue",
        "We met Sam on 2025-03-09.",
        "Sam called on 2025-04-02.",
        "Diary: Sam: Phone: 555-0101",
    ];
    assert_eq!(mind.beliefs(), expected);
}

#[test]
fn reading_a_file_again_adds_nothing_and_undoes_nothing() {
    let mind = Mind::new();
    mind.json(&["remember", mind.write("notes.txt", FACTS.join("\n"))]);
    mind.remember("The ladder is in the attic.");
    assert_eq!(mind.json(&["remember", "notes.txt"])["added"], 0);
    assert_eq!(mind.texts(&["recall", "ladder"])[..2], ["The ladder is in the attic.", FACTS[0]]);
    mind.json(&["belief", "reject", "2"]);
    assert_eq!(mind.json(&["remember", "notes.txt"])["added"], 0);
}

#[test]
fn a_file_with_its_own_history_is_read_once_and_a_line_that_is_changed_back_counts() {
    let mind = Mind::new();
    let read = |day: u8, name, content: &str| {
        mind.at(&format!("2026-03-{day}T08:00")).json(&["remember", mind.write(name, content)])["added"].clone()
    };
    let diary = "2026-03-02 The boiler failed.\n2026-03-05 The boiler failed.\n2026-03-10 Fed the cat.";
    assert_eq!([10, 11].map(|day| read(day, "diary.txt", diary)), [3, 0]);
    let both = "Gran is on warfarin.\nGran is on metformin.";
    assert_eq!([(12, &both[..20]), (13, both), (14, both)].map(|(day, own)| read(day, "gran.txt", own)), [1, 1, 0]);
    let moves = [(15, "shed"), (16, "attic"), (17, "shed")];
    assert_eq!(moves.map(|(day, place)| read(day, "tools.txt", &format!("The ladder is in the {place}."))), [1; 3]);
}

#[test]
fn a_diarys_lines_stay_whole_and_count_from_their_dates() {
    let [licence, vet] = ["TV licence is due in May.", "The vet came yesterday."];
    let diaries = [
        ("diary.txt", format!("2026-03-02 {licence}\n2026-03-02 {vet}")),
        ("entries.txt", format!("Mon 2 March 2026, 08:15 - {licence}\n{vet}")),
        ("days.txt", format!("Monday, March 2nd, 2026\n{licence}\n{vet}")),
        ("lead-in.txt", format!("2026-03-02:\n{licence}\nOther things:\n{vet}")),
        ("list.md", format!("- **2026-03-02** {licence}\n- 02.03.2026: {vet}")),
        ("heading.md", format!("## 2026-03-02 {licence}\n{vet}")),
        ("pasted.md", format!("- 2026-03-02 {licence}\n- 2026-03-02 {vet}").replace(' ', "\u{a0}")),
        ("coloured.txt", format!("\u{1b}[1;32m2026-03-02\u{1b}[0m {licence}\n{vet}")),
        ("months.md", format!("# 2026\n## March\n### Mon 2nd\n{licence}\n{vet}")),
        ("year.md", format!("# 2026\n## 2 March\n{licence}\n{vet}")),
    ];
    for (name, content) in diaries {
        let mind = Mind::new().at("2027-06-01T08:00");
        mind.json(&["remember", mind.write(name, content)]);
        assert_eq!(mind.beliefs(), [licence, "The vet came on 2026-03-01."], "{name}");
    }
}

#[test]
fn in_a_chat_or_a_letter_i_is_whoever_speaks() {
    let [porto, leeds] = ["I live in Porto now.", "I live in Leeds."];
    let turn = |name, content| json!({"role": "user", "name": name, "content": content});
    let authored = |name, content| json!({"author": {"name": name}, "content": content});
    let files = [
        ("named.jsonl", json!({"source": "export", "messages": [turn("Ines", porto), turn("Tom", leeds)]}).to_string()),
        (
            "authors.json",
            json!({"name": "Family", "messages": [authored("Ines", porto), authored("Tom", leeds)]}).to_string(),
        ),
        (
            "rows.jsonl",
            format!("{}\n{}", json!({"speaker": "Ines", "text": porto}), json!({"role": "Tom", "text": leeds})),
        ),
        ("chat.txt", format!("Ines: {porto}\nTom: {leeds}")),
        ("phone.txt", format!("[14.02.2026, 08:15:02] Ines: {porto}\n14/02/2026, 08:16 - Tom: {leeds}")),
        ("chat.md", format!("**Ines:** {porto}\n\nTom wrote:\n\n> {leeds}")),
        ("mail.txt", format!("From: Ines\n{porto}\nFrom: Tom\n{leeds}")),
    ];
    for (name, content) in files {
        let mind = Mind::new();
        mind.remember("I live in Ghent.");
        mind.json(&["remember", mind.write(name, content)]);
        let facts = mind.json(&["belief", "list"]);
        let homes = items(&facts).iter().filter(|fact| text(&fact["text"]).contains("I live"));
        let speakers: Vec<&str> = homes.map(|fact| text(&fact["source"])).collect();
        assert_eq!(speakers, ["owner", "Ines", "Tom"], "{name}");
        assert!(items(&facts).iter().all(|fact| fact["linked"] == json!([])), "{name}: {facts}");
    }
    let mind = Mind::new();
    let reported = format!("Ines texted me this. {porto}");
    mind.json(&["remember", mind.write("notes.txt", &reported)]);
    assert_eq!(mind.beliefs(), [reported]);
}

#[test]
fn a_file_with_a_fault_is_refused_whole_and_the_cause_is_named() {
    let mind = Mind::new();
    let faults = [
        ("dates.txt", "Anna lives in Leeds.\n03/05/2025: It rained.", "line 2: “03/05/2025” could be day first"),
        ("rows.jsonl", "{\"text\": \"A\"}\n{\"text\": 3}", "line 2: `text` must hold"),
        ("rows.jsonl", "{\"text\": \"A\"}\n{\"text\": \"B\", \"time\": \"soon\"}", "line 2: “soon” is no time"),
        ("rows.jsonl", "{\"text\": \"A\", \"urgent\": \"very\"}", "line 1: `urgent` must be true or false"),
        ("empty.md", "# Title\n", "holds no statement"),
        ("table.csv", "text\nA", "a table is not read"),
    ];
    for (name, content, cause) in faults {
        mind.run(&["remember", mind.write(name, content)]).fails_with(cause);
    }
    assert_eq!(mind.beliefs(), [""; 0]);
}

#[test]
fn a_pasted_chat_keeps_its_speakers_and_a_mail_its_date() {
    for (name, content) in [
        ("slack.txt", "Ines Roy  9:15 AM\nI got a dog.\n\nTom  9:16 AM\nI got a cat."),
        ("discord.txt", "Ines Roy — Today at 09:15\nI got a dog.\nTom — 13/03/2026 09:16\nI got a cat."),
        (
            "zoom.txt",
            "09:15:02 From Ines Roy to Everyone:\n\tI got a dog.\n09:16:02 From Tom to Ines Roy:\n\tI got a cat.",
        ),
        ("turns.md", "**Ines Roy:** I am back.\nI got a dog.\n\n**Tom:** I know.\nI got a cat."),
        ("phone.txt", "3/13/26, 9:15 AM - Ines Roy: I got a dog.\n3/13/26, 9:16 AM - Tom: I got a cat."),
    ] {
        let mind = Mind::new();
        mind.json(&["remember", mind.write(name, content)]);
        let speakers = ["dog", "cat"].map(|pet| mind.json(&["recall", "--by", "words", pet])[0]["source"].clone());
        assert_eq!(speakers, ["Ines Roy", "Tom"], "{name}");
    }
    let mind = Mind::new();
    let mail = "From: Ines\nDate: Mon, 2 Mar 2026 09:15:00 +0100\n\nThe vet came yesterday.";
    mind.json(&["remember", mind.write("mail.txt", mail)]);
    assert!(mind.beliefs().contains(&"The vet came on 2026-03-01.".to_owned()), "{:?}", mind.beliefs());
}

#[test]
fn stars_inside_a_word_stay() {
    let (mind, facts) = (Mind::new(), ["The password is blue*sky*42.", "The room is 3**4**2 m."]);
    mind.json(&["remember", mind.write("notes.md", facts.join("\n\n"))]);
    assert_eq!(mind.beliefs(), facts);
}

#[test]
fn a_line_that_opens_with_from_and_names_no_sender_is_a_fact() {
    let mind = Mind::new();
    mind.json(&[
        "remember",
        mind.write("notes.txt", "From: 9 to 5\n\nFrom: the top shelf\n\nFrom: Ines Roy <ines@example.org>"),
    ]);
    assert_eq!(mind.beliefs(), ["From: 9 to 5", "From: the top shelf"]);
}
