//! A mind that an earlier release stored opens whole.

use crate::harness::Mind;
use crate::support_desk::messages;

#[test]
fn a_mind_of_format_1_keeps_its_methods_and_log_and_learns_its_labels() {
    let mind = Mind::new();
    std::fs::create_dir(mind.path("minds")).unwrap();
    mind.alter(include_str!("../minds/format_1.sql"));
    mind.answers(&[("What do 14 tickets cost?", "$241"), ("Colour of grass?", "green"), ("14张票多少钱", "241元")]);
    let (status, replay) = (mind.status(), mind.json(&["replay"]));
    assert_eq!([&status["examples"], &status["requests"]["total"], &replay["redacted"]], [61, 6, 0]);
    assert!(replay["older_rules"] != 0 && replay["checked"] != 0, "{replay}");
    assert_eq!(mind.json(&["trace", "5"])["input"], "What do 50 tickets cost?");
    let mind = mind.configured("[learning]\nmax_error = 0.1");
    assert!(mind.methods().iter().any(|method| method["kind"] == "label" && method["stage"] == "active"));
    mind.is_never_wrong(&messages(36..42));
    mind.json(&["dream"]);
    assert_eq!(mind.space(&mind.space_of("What do 2.5 tickets cost?"))["kind"], "emergent");
    assert_eq!(mind.status()["examples"], 61);
}

/// Each was made by `minds/make.sh` with the release that wrote its format.
const LIVED_IN: [&str; 10] = [
    include_str!("../minds/format_4.sql"),
    include_str!("../minds/format_5.sql"),
    include_str!("../minds/format_6.sql"),
    include_str!("../minds/format_7.sql"),
    include_str!("../minds/format_8.sql"),
    include_str!("../minds/format_9.sql"),
    include_str!("../minds/format_10.sql"),
    include_str!("../minds/format_11.sql"),
    include_str!("../minds/format_12.sql"),
    include_str!("../minds/format_13.sql"),
];

#[test]
fn a_mind_of_each_later_format_opens_whole() {
    for stored in LIVED_IN {
        let mind = Mind::new().at("2026-03-03T09:00");
        std::fs::create_dir(mind.path("minds")).unwrap();
        mind.alter(stored);
        mind.answers(&[("What do 14 tickets cost?", "$241"), ("Colour of coal?", "black")]);
        assert_eq!(mind.texts(&["recall", "Where is the ladder?"])[0], "I moved the ladder to the attic.");
        assert_eq!(mind.texts(&["goal", "list"]), ["Paint the fence"]);
        assert_eq!(mind.space(&mind.space_of("Price of 3 tickets"))["name"], "Ticket prices");
        mind.json(&["dream"]);
        assert_eq!([&mind.status()["examples"], &mind.json(&["replay"])["redacted"]], [11, 0]);
    }
}

#[test]
fn the_present_format_has_a_stored_mind() {
    let mind = Mind::new();
    mind.status();
    let db = rusqlite::Connection::open(mind.store_path()).unwrap();
    let format: i64 = db.query_row("PRAGMA user_version", [], |row| row.get(0)).unwrap();
    assert!(LIVED_IN.iter().any(|stored| stored.contains(&format!("user_version = {format};"))), "run minds/make.sh");
}

#[test]
fn an_answer_that_was_confirmed_before_callers_were_named_is_shared_only_if_it_came_from_the_owners_talk() {
    let mind = Mind::new();
    std::fs::create_dir(mind.path("minds")).unwrap();
    mind.alter(include_str!("../minds/format_6.sql"));
    let over_http = mind.sibling("served");
    over_http.alter(include_str!("../minds/format_6.sql"));
    over_http.alter("UPDATE events SET body = json_remove(body, '$.hears')");
    assert_eq!([&mind, &over_http].map(|own| own.serve().ask("Colour of coal?").status), [200, 422]);
    over_http.answers(&[("Colour of coal?", "black")]);
}

#[test]
fn an_association_of_an_earlier_release_stays_and_is_held_back_unless_the_owner_confirmed_it() {
    for is_owners in [false, true] {
        let mind = Mind::new().at("2026-03-03T09:00");
        std::fs::create_dir(mind.path("minds")).unwrap();
        mind.alter(include_str!("../minds/format_11.sql"));
        let fields = format!("'$.kind', 'hypothesis', '$.effect', text, '$.is_owners', json('{is_owners}')");
        mind.alter(&format!("UPDATE beliefs SET body = json_set(body, {fields}) WHERE id = 3"));
        assert_eq!(mind.texts(&["recall", "back door"]).concat().contains("back door"), is_owners);
        assert_eq!(mind.json(&["belief", "show", "3"])["text"], "The back door is open");
    }
}
