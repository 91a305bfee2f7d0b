//! One SQLite file for each mind: shared by processes, and never overwritten when it cannot be read.

use crate::harness::{Mind, Run, assert_has, json_lines, row};
use crate::model::Model;
use crate::rules::{COUNTS, differences, gcds, km_to_miles, tickets};

#[track_caller]
fn is_refused_and_left_alone(mind: &Mind, message: &str) {
    let before = std::fs::read(mind.store_path()).unwrap();
    let file = mind.write("more.jsonl", json_lines(&[row("Colour of grass?", "green")]));
    for args in [&["teach", file][..], &["ask", "What do 14 tickets cost?"]] {
        mind.run(args).fails_with(message);
    }
    assert!(std::fs::read(mind.store_path()).unwrap() == before, "the store was changed");
}

#[test]
fn a_store_from_a_newer_release_is_refused() {
    let mind = Mind::taught(&tickets(&COUNTS[..10]));
    mind.alter("UPDATE mind SET rules = rules + 1");
    is_refused_and_left_alone(&mind, "upgrade habitus");
    mind.alter("UPDATE mind SET rules = rules - 1; PRAGMA user_version = 999");
    is_refused_and_left_alone(&mind, "upgrade habitus");
}

#[test]
fn a_damaged_store_is_refused() {
    let mind = Mind::taught(&tickets(&COUNTS[..10]));
    let whole = std::fs::read(mind.store_path()).unwrap();
    for damaged in [&whole[..whole.len() / 2], &whole[100..]] {
        std::fs::write(mind.store_path(), damaged).unwrap();
        is_refused_and_left_alone(&mind, "default.db");
    }
}

#[test]
fn another_programs_database_is_refused() {
    let mind = Mind::new();
    std::fs::create_dir(mind.path("minds")).unwrap();
    mind.alter("CREATE TABLE recipes (name TEXT)");
    is_refused_and_left_alone(&mind, "another program's database");
}

#[test]
fn the_model_answers_alone_when_the_store_fails() {
    let (mind, model) = (Mind::taught(&[row("Colour of grass?", "green")]), Model::saying("black"));
    mind.alter("DROP TABLE mind");
    let run = mind.with(&model).run(&["ask", "Colour of coal?"]);
    assert_has(&run.stderr, "the model answers alone");
    assert_eq!(run.success(), "black\n");
    assert_eq!(model.last_prompt().turns(), [("user", "Colour of coal?")]);
}

#[test]
fn several_processes_share_a_new_mind_and_lose_nothing() {
    let mind = Mind::new();
    let lessons = [gcds(), differences(), km_to_miles(), tickets(&COUNTS[..10]), tickets(&COUNTS[10..])];
    let requests = mind.write("requests.jsonl", json_lines(&tickets(&(50..65).collect::<Vec<_>>())));
    let mut commands = vec![mind.command(&["ask", "--batch", requests]), mind.command(&["ask", "--batch", requests])];
    for (number, rows) in lessons.iter().enumerate() {
        commands.push(mind.command(&["teach", mind.write(&format!("{number}.jsonl"), json_lines(rows))]));
    }
    let children: Vec<_> = commands.iter_mut().map(|command| command.spawn().unwrap()).collect();
    let runs: Vec<Run> = children.into_iter().map(|child| child.wait_with_output().unwrap().into()).collect();
    for run in runs {
        assert!(run.code == Some(0) && !run.stderr.contains("warning"), "{run:#?}");
    }

    let status = mind.status();
    assert_eq!((status["examples"].as_u64(), status["requests"]["total"].as_u64()), (Some(62), Some(30)));
    assert_eq!(status["stages"], serde_json::json!({"active": 4}));
    mind.answers(&[
        ("What is the GCD of 84 and 126?", "42"),
        ("Subtract 30 from 400", "370"),
        ("Change 20 km into miles", "12.43"),
        ("What do 14 tickets cost?", "$241"),
    ]);
    mind.replays();
}
