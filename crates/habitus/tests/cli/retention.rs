//! A mind's file stays within its size, and only the old log and what nobody verified go.

use crate::harness::{Mind, Row, assert_has, row, text};
use crate::model::Model;
use crate::rules::{gcds, tickets, tickets_of_any_number};
use crate::server::harness::{CHAT, eventually, under};
use std::ops::Range;

fn quotes(counts: Range<i64>) -> Vec<Row> {
    tickets(&counts.collect::<Vec<_>>())
}

fn count(mind: &Mind, sql: &str) -> i64 {
    rusqlite::Connection::open(mind.store_path()).unwrap().query_row(sql, [], |row| row.get(0)).unwrap()
}

#[test]
fn old_requests_go_and_all_that_was_verified_or_told_stays() {
    let model = Model::saying("Perhaps a wombat.");
    let mind = Mind::taught(&[tickets_of_any_number(), gcds()].concat()).configured("[retention]\nmax_megabytes = 6");
    mind.remember("The ladder is in the shed.");
    mind.observe("hall", "The back door is open");
    mind.json(&["goal", "add", "Paint the fence"]);
    // A small number in a record may be taken for a text's id, and keep that text.
    mind.answers(&quotes(100..200));
    let passing = mind.with(&model).under("Use this page: aardvarks dig").ask("What is a numbat?");
    let corrected = mind.with(&model).under("Be brief").ask("Colour of coal?");
    mind.correct(&corrected, "black");
    let (beliefs, story) = (mind.beliefs(), mind.run(&["mind", "story"]).success());

    mind.answers(&quotes(200..8_100));
    let size = std::fs::metadata(mind.store_path()).unwrap().len();
    mind.answers(&quotes(8_100..14_100));
    assert!(size <= 6_000_000 && std::fs::metadata(mind.store_path()).unwrap().len() <= 6_000_000, "{size}");

    let (status, replay) = (mind.status(), mind.json(&["replay"]));
    assert_eq!([&status["requests"]["total"], &status["savings"]["requests"]], [14_002; 2]);
    assert_eq!([&status["savings"]["calls_saved"], &replay["redacted"]], [14_000, 0]);
    let [checked, expired] = ["checked", "expired"].map(|name| replay[name].as_i64().unwrap());
    assert!(checked >= 2_000 && expired >= 8_000 && status["cycles"] == checked + expired, "{replay}");
    assert_eq!(count(&mind, "SELECT count(*) FROM pragma_foreign_key_check"), 0);
    let spent = mind.serve().get("/metrics").body;
    let spent = spent.lines().filter(|line| line.starts_with("habitus_spent_calls{") && line.contains("\"answer\""));
    assert_eq!(spent.filter(|line| line.ends_with(" 1.0")).count(), 2, "expired calls still count");

    mind.run(&["trace", text(&passing["id"])]).fails_with("has left the log");
    mind.run(&["feedback", text(&passing["id"]), "--right"]).fails_with(text(&passing["id"]));
    let all = mind.run(&["export"]).success();
    ["aardvark", "numbat", "What do 300 tickets", "[erased]"]
        .into_iter()
        .for_each(|gone| assert!(!all.contains(gone), "{gone}"));
    assert_eq!((mind.beliefs(), mind.run(&["mind", "story"]).success()), (beliefs, story));
    assert_has(&mind.run(&["goal", "list"]).success(), "Paint the fence");
    mind.under("Be brief").answers(&[("Colour of coal?", "black")]);
    mind.answers(&[("What is the GCD of 84 and 126?", "42")]);
    assert_has(&mind.prompt_for("Where is the ladder?"), "in the shed");
    mind.json(&["forget", "--all", "ladder"]);
    mind.json(&["dream"]);
    mind.json(&["replay"]);
}

#[test]
fn a_server_keeps_its_size_by_itself_and_goes_on_imitating() {
    let model = Model::new(|prompt| {
        let count: i64 = prompt.last().split(' ').find_map(|word| word.parse().ok()).unwrap_or_default();
        crate::model::say(format!("{} legs", 8 * count))
    });
    let mind = Mind::new().with(&model).configured("[retention]\nmax_megabytes = 1\n[learning]\nmax_error = 0.1");
    let (server, mut spiders) = (mind.serve(), 2_000);
    let mut ask = || {
        spiders += 1;
        let response = server.post(CHAT, &under("Count legs", &format!("There are {spiders} spiders")));
        assert_eq!(response.content(), format!("{} legs", 8 * spiders));
        response.needed_no_model()
    };
    eventually("a method takes over", &mut ask);
    // The others are audits.
    assert!((0..4_000).filter(|_| ask()).count() > 3_400);
    eventually("the log is shortened", || count(&mind, "SELECT min(number) FROM cycles") > 1_000);
    server.teach(&[row("Colour of grass?", "green")]);
    mind.json(&["dream"]);
    assert!(ask() || ask() || ask());
    assert_eq!(mind.json(&["replay"])["redacted"], 0);
    assert!(server.get("/v1/mind/overview").json()["requests"].as_u64() > Some(4_000));
}

#[test]
fn with_no_limit_nothing_goes() {
    let mind = Mind::taught(&tickets_of_any_number()).configured("[retention]\nmax_megabytes = 0");
    mind.answers(&quotes(100..3_400));
    mind.replays();
}

#[test]
fn a_stream_of_long_prompts_stays_within_the_limit_and_replays() {
    let mind = Mind::new().configured("[retention]\nmax_megabytes = 8");
    let (server, mut random) =
        (mind.with(&Model::saying("It is long, and says little.")).serve(), fastrand::Rng::with_seed(1));
    let mut last = String::new();
    for _ in 0..300 {
        let words: Vec<String> = (0..8_000).map(|_| (0..6).map(|_| random.lowercase()).collect()).collect();
        last = server.ask(&words.join(" ")).header("x-habitus-id").to_owned();
    }
    server.post("/v1/feedback", &serde_json::json!({"id": last, "right": false})).json();
    let size = count(&mind, "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size");
    assert!(size <= 8_000_000, "{size}");
    let replay = mind.json(&["replay"]);
    assert!(replay["expired"] != 0 && replay["checked"] != 0 && replay["redacted"] == 0, "{replay}");
}
