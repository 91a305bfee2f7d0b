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
