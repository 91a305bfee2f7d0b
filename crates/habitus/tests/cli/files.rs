//! Files as people have them, through `teach` and `eval`.

use crate::harness::{Mind, assert_has, json_lines, row};
use crate::model::Model;
use crate::rules::{COUNTS, tickets};
use serde_json::json;

#[test]
fn each_format_is_read() {
    let chat = json!({"messages": [
        {"role": "system", "content": "Be brief."},
        {"role": "user", "content": "Colour of coal?"},
        {"role": "assistant", "content": "black"},
    ]});
    let mind = Mind::new();
    let report = mind.json(&[
        "teach",
        mind.write("sheet.csv", "\u{feff}Question,Answer\r\n\"Colour of \"\"snow\"\", fresh?\",white\r\n"),
        mind.write("sheet.tsv", "text\tlabel\nColour of grass?\tgreen\n"),
        mind.write("array.json", r#"[{"prompt": "Legs of a spider?", "answer": 8, "note": "ignored"}]"#),
        mind.write("lines.jsonl", r#"{"question": "Colour of the sky?", "response": "blue"}"#),
        mind.write("chat.jsonl", chat.to_string()),
    ]);
    assert_eq!(report["added"], 5);
    mind.answers(&[
        ("Colour of \"snow\", fresh?", "white"),
        ("Colour of grass?", "green"),
        ("Legs of a spider?", "8"),
        ("Colour of the sky?", "blue"),
    ]);
    mind.under("Be brief.").answers(&[("Colour of coal?", "black")]);
}

#[test]
fn examples_come_from_standard_input() {
    let mind = Mind::new();
    mind.pipe(&["teach", "-"], "input,output\nColour of grass?,green\n").success();
    mind.answers(&[("Colour of grass?", "green")]);
}

#[test]
fn unusual_columns_are_named_by_flags() {
    let mind = Mind::new();
    let file = mind.write("words.csv", "id,english,italian\n1,bread,pane\n");
    mind.run(&["teach", file]).fails_with("--input-column");
    mind.json(&["teach", file, "--input-column", "english", "--output-column", "italian"]);
    mind.answers(&[("bread", "pane")]);
}

#[test]
fn a_bad_row_is_named_and_nothing_is_imported() {
    let mind = Mind::new();
    let before = mind.status();
    let good = mind.write("good.jsonl", json_lines(&tickets(&COUNTS)));
    let no_answer = mind.write("bad.csv", "input,output\nColour of grass?,green\nColour of coal?,\n");
    let broken = mind.write("bad.jsonl", json_lines(&[row("Colour of grass?", "green")]) + "{\"input\": \"Col\n");
    mind.run(&["teach", no_answer]).fails_with("bad.csv:3");
    mind.run(&["teach", good, broken]).fails_with("bad.jsonl:2");
    mind.run(&["teach", good, "missing.csv"]).fails_with("missing.csv");
    assert_eq!(mind.status(), before);
}

#[test]
fn teaching_a_file_twice_changes_nothing() {
    let mut rows = tickets(&COUNTS);
    rows[4].1 = "$777".to_owned();
    rows.extend([row("Colour of grass?", "green"), row("Best pet?", "cat"), row("Best pet?", "dog")]);
    let mind = Mind::taught(&rows);
    let before = (mind.status(), mind.method());
    assert_eq!(mind.teach(&rows)["added"], 0);
    assert_eq!((mind.status(), mind.method()), before);
}

#[test]
fn rows_that_dispute_an_input_are_named_and_none_is_used() {
    let mind = Mind::new();
    let report = mind.teach(&[row("Best pet?", "cat"), row("Colour of grass?", "green"), row("Best pet?", "dog")]);
    assert_eq!(report["disputes"], json!([["taught.jsonl:1", "taught.jsonl:3"]]));
    mind.declines(&["Best pet?"]);

    mind.teach(&[row("Best pet?", "cat")]);
    mind.answers(&[("Best pet?", "cat"), ("Colour of grass?", "green")]);
}

#[test]
fn a_later_file_replaces_an_answer() {
    let mind = Mind::taught(&[row("Who is on call?", "Ines")]);
    assert_eq!(mind.teach(&[row("Who is on call?", "Jonas")])["replaced"], 1);
    mind.answers(&[("Who is on call?", "Jonas")]);
}

#[test]
fn eval_scores_a_file_and_learns_nothing() {
    let mind = Mind::taught(&tickets(&COUNTS[..10]));
    let before = (mind.status(), mind.method());
    let rows = [tickets(&[14, 16]), vec![row("What do 20 tickets cost?", "$1"), row("Colour of grass?", "green")]];
    let file = mind.write("test.jsonl", json_lines(&rows.concat()));

    let score = mind.json(&["eval", file]);
    assert_eq!(score["without_model"], json!({"answered": 3, "right": 2, "wrong": 1}));
    assert_eq!(score["declined"], 1);
    assert_has(&mind.run(&["eval", file]).success(), "test.jsonl:3: “What do 20 tickets cost?” got $343, not $1");

    let score = mind.with(&Model::saying("green")).json(&["eval", file]);
    assert_eq!(score["with_model"], json!({"answered": 1, "right": 1, "wrong": 0}));
    assert_eq!((mind.status(), mind.method()), before);
}

#[test]
fn bare_eval_asks_the_model_alone() {
    let (mind, model) = (Mind::taught(&tickets(&COUNTS[..10])), Model::saying("That comes to $241."));
    let file = mind.write("test.jsonl", json_lines(&tickets(&[14, 12])));
    let score = mind.with(&model).json(&["eval", file, "--bare"]);
    assert_eq!(score["with_model"], json!({"answered": 2, "right": 1, "wrong": 1}));
    assert_eq!(model.last_prompt().turns(), [("user", "What do 12 tickets cost?")]);
}
