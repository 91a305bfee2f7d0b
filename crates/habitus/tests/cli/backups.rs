//! `backup`, `restore` and `export`

use crate::harness::{Mind, assert_has, assert_lacks, json_lines, row, text};
use crate::rules::tickets_of_any_number;
use serde_json::Value;
use std::sync::atomic::{AtomicBool, Ordering};

fn lived_in() -> Mind {
    let mind = Mind::taught(&tickets_of_any_number());
    mind.remember("The boat is called Quillwort.");
    mind.observe("hall", "The back door is open");
    mind.json(&["goal", "add", "Paint the fence"]);
    mind.answers(&[("What do 14 tickets cost?", "$241")]);
    mind
}

#[test]
fn a_backup_of_a_busy_server_restores_whole() {
    let (mind, is_done) = (lived_in(), AtomicBool::new(false));
    let server = mind.serve();
    std::thread::scope(|threads| {
        threads.spawn(|| {
            for count in (50..).take_while(|_| !is_done.load(Ordering::Relaxed)) {
                assert!(server.ask(&format!("What do {count} tickets cost?")).needed_no_model());
            }
        });
        server.teach(&[row("Colour of grass?", "green")]);
        let run = mind.run(&["backup", "copy.db"]);
        is_done.store(true, Ordering::Relaxed);
        run.success();
    });
    mind.run(&["restore", "copy.db"]).fails_with("another process has the mind open");
    let other = mind.sibling("other");
    assert_eq!(other.json(&["restore", "copy.db"])["replaced"], Value::Null);
    other.answers(&[("What do 41 tickets cost?", "$700"), ("Colour of grass?", "green")]);
    assert_eq!(other.beliefs(), mind.beliefs());
    other.replays();
    // The header's mark of WAL mode, without which readers would block a server.
    assert_eq!(std::fs::read(other.store_path()).unwrap()[18], 2);
}

#[test]
fn a_backup_that_is_copied_into_place_by_hand_gets_wal() {
    let mind = Mind::taught(&[row("Colour of grass?", "green")]);
    mind.json(&["backup", "copy.db"]);
    let other = mind.sibling("other");
    std::fs::copy(mind.path("copy.db"), other.store_path()).unwrap();
    let has_wal = || std::fs::read(other.store_path()).unwrap()[18] == 2;
    assert!(!has_wal());
    other.answers(&[("Colour of grass?", "green")]);
    assert!(has_wal());
}

#[test]
fn a_restore_sets_aside_the_mind_that_is_there_even_if_it_is_damaged() {
    let mind = lived_in();
    mind.json(&["backup", "copy.db"]);
    mind.teach(&[row("Colour of grass?", "green")]);
    let later = text(&mind.json(&["restore", "copy.db"])["replaced"]).to_owned();
    mind.declines(&["Colour of grass?"]);
    std::fs::write(mind.store_path(), "rubbish ".repeat(1_000)).unwrap();
    mind.run(&["status"]).fails_with("habitus restore");
    let damaged = mind.json(&["restore", &later]);
    assert_has(&std::fs::read_to_string(text(&damaged["replaced"])).unwrap(), "rubbish");
    mind.answers(&[("Colour of grass?", "green")]);
    assert_has(&mind.run(&["forget", "--all", "boat"]).stderr, "default.replaced-1.db");
}

#[test]
fn a_bad_backup_or_a_bad_place_changes_nothing() {
    let mind = lived_in();
    mind.json(&["backup", "copy.db"]);
    let (whole, before) = (std::fs::read(mind.path("copy.db")).unwrap(), std::fs::read(mind.store_path()).unwrap());
    for (content, cause) in
        [(&whole[..whole.len() / 2], "damaged"), (b"input,output\na,b\n", "not a mind"), (b"", "no mind")]
    {
        mind.run(&["restore", mind.write("bad.db", content)]).fails_with(cause);
    }
    mind.run(&["restore", "absent.db"]).fails_with("no such file");
    mind.sibling("absent").run(&["backup", "other.db"]).fails_with("no such file");
    mind.sibling("absent").run(&["export", "copy.db", "--force"]).fails_with("there is no mind");
    for command in ["backup", "export"] {
        mind.run(&[command, "copy.db"]).fails_with("--force");
        mind.run(&[command, "minds/default.db", "--force"]).fails_with("folder of minds");
        mind.run(&[command, "minds/new.db"]).fails_with("folder of minds");
        #[cfg(unix)]
        {
            std::os::unix::fs::symlink("nowhere", mind.path(command)).unwrap();
            mind.run(&[command, command, "--force"]).fails_with("no plain file");
        }
        mind.run(&[command, "absent/copy.db"]).fails_with("absent/copy.db");
    }
    assert!(
        std::fs::read(mind.store_path()).unwrap() == before && std::fs::read(mind.path("copy.db")).unwrap() == whole
    );
    assert_eq!(std::fs::read_dir(mind.path("minds")).unwrap().count(), 1);
    mind.json(&["backup", "copy.db", "--force"]);
}

#[test]
fn an_export_has_every_kind_of_row_in_words_and_nothing_forgotten() {
    let mind = lived_in();
    let lines: Vec<Value> = mind.run(&["export"]).success().lines().map(|line| line.parse().unwrap()).collect();
    let of = |table: &str| lines.iter().filter(|line| line["table"] == table).collect::<Vec<_>>();
    assert_eq!(of("beliefs")[0]["text"], "The boat is called Quillwort.");
    assert_eq!([&of("goals")[0]["text"], &of("observations")[0]["source"]], ["Paint the fence", "hall"]);
    assert_eq!(of("requests")[0]["conversation"]["messages"][0]["content"], "What do 14 tickets cost?");
    assert_has(text(&of("methods")[0]["body"]["code"]), "def solve");
    assert_eq!(of("cycles").len(), mind.status()["cycles"]);
    let examples: Vec<_> = of("examples").iter().map(|line| row(text(&line["input"]), text(&line["output"]))).collect();
    assert_eq!(json_lines(&examples), json_lines(&tickets_of_any_number()));

    mind.json(&["forget", text(&mind.json(&["recall", "boat"])[0]["id"])]);
    mind.run(&["export", "all.jsonl"]).success();
    let all = std::fs::read_to_string(mind.path("all.jsonl")).unwrap();
    assert_has(&all, "Paint the fence");
    assert_lacks(&all.to_lowercase(), "quillwort");
}
