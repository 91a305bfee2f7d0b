//! Notes as people keep them.

use crate::harness::Mind;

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
    assert_eq!(mind.beliefs(), [FACTS[1], FACTS[2], "The ladder is in the attic."]);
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
