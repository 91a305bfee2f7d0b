//! Label methods, from teaching and from feedback.

use crate::harness::{Mind, Row, assert_has, items, json_lines, row, text};
use crate::model::Model;
use crate::rules::{COUNTS, tickets};
use crate::support_desk::{message, messages};
use serde_json::json;

const UNSEEN: [(&str, &str); 3] = [
    ("Hello, I was charged an extra fee twice. Thanks a lot.", "billing"),
    ("Hi team, my package is a week late. Please advise.", "delivery"),
    ("Oh dear, I forgot my username. Can you help?", "account"),
];

#[test]
fn a_label_method_answers_what_is_like_its_examples_and_declines_the_rest() {
    let mind = Mind::new();
    let taught = mind.teach(&messages(0..120));
    assert_eq!(
        [&taught["methods"][0]["kind"], &taught["methods"][0]["stage"], &taught["unlearned"]],
        [&json!("label"), &json!("active"), &json!([])]
    );
    mind.answers(&UNSEEN);
    mind.declines(&[
        "Who painted the Mona Lisa?",
        "Hello, my parcel has arrived. Thanks a lot.",
        "Hello, my delivery is not late. Thanks a lot.",
        "Translate to French: I forgot my password",
        &"I forgot my password. ".repeat(40),
    ]);
    assert_has(&mind.run(&["method", "show", &mind.method_id()]).success(), "billing (40)");
    mind.run(&["method", "export", &mind.method_id()]).fails_with("has no code");
    assert_eq!(mind.steer("disable"), "disabled");
    mind.teach(&messages(120..130));
    mind.declines(&[UNSEEN[0].0]);
    mind.replays();
}

#[test]
fn the_ceiling_decides_how_many_examples_are_proof() {
    let mind = Mind::taught(&messages(0..36));
    mind.declines(&[UNSEEN[0].0]);
    assert_has(text(&mind.json(&["inbox"])[0]["why"]), "not yet proof");
    let mind = mind.configured("[learning]\nmax_error = 0.1");
    assert_eq!(mind.method()["stage"], "active");
    let mind = mind.configured("[learning]\nmax_error = 0.02");
    assert_eq!([mind.method()["stage"].clone(), mind.steer("approve")], ["candidate", "active"]);
}

#[test]
fn labels_that_follow_no_rule_never_answer() {
    let mut luck = fastrand::Rng::with_seed(7);
    let rows: Vec<Row> =
        messages(0..150).into_iter().map(|(input, _)| row(input, ["red", "green", "blue"][luck.usize(..3)])).collect();
    Mind::taught(&rows).declines(&UNSEEN.map(|(request, _)| request));
}

#[test]
fn a_fixed_instruction_around_the_text_is_part_of_the_job() {
    let wrapped = |text: &str| format!("Name the queue for this message: \"{text}\"\nQueue:");
    let rows: Vec<Row> = messages(0..120).into_iter().map(|(input, queue)| (wrapped(&input), queue)).collect();
    let mind = Mind::taught(&rows);
    mind.answers(&UNSEEN.map(|(request, queue)| (wrapped(request), queue)));
    mind.declines(&[&format!("Is this message rude? \"{}\"\nAnswer:", UNSEEN[0].0), UNSEEN[0].0]);
}

#[test]
fn a_long_text_is_judged_by_its_end_too() {
    let chatter = [
        "We moved house last spring and the garden keeps us busy.",
        "My sister visits on most weekends with her two dogs.",
        "The weather here has been grey for days.",
    ];
    let long = |number: usize| {
        let (input, queue) = message(number);
        let mut luck = fastrand::Rng::with_seed(number as u64);
        let filler: Vec<String> =
            (0..30).map(|_| chatter[luck.usize(..3)].replace('.', &format!(" {}.", luck.u8(..)))).collect();
        (format!("{} {input}", filler.join(" ")), queue)
    };
    let mind = Mind::taught(&(0..150).map(long).collect::<Vec<_>>());
    let unseen: Vec<Row> = (150..168).map(long).collect();
    mind.is_never_wrong(&unseen);
    let answered = mind.ask_all(&unseen.iter().map(|(input, _)| input).collect::<Vec<_>>());
    assert!(answered.iter().filter(|answer| answer["path"] == "procedure").count() >= 12, "{answered:#?}");
}

#[test]
fn a_vector_of_the_ends_alone_gives_no_label() {
    let around = |middle: &str, times: usize| format!("{0} {middle} {0}", vec![UNSEEN[0].0; times].join(" "));
    let long = around("But never mind all that, for now I forgot my password.", 10);
    // With one long example, no request is declined for its length alone.
    let mind = Mind::taught(&[messages(0..120), vec![row(around("It was on my invoice.", 12), "billing")]].concat());
    mind.answers(&[(around("", 1), "billing")]);
    let answer = mind.with(&Model::saying("account")).ask(&long);
    assert_has(&json!(mind.steps(&answer, "method_declined")).to_string(), "too long to be embedded whole");
}

#[test]
fn code_and_labels_share_a_context() {
    let mind = Mind::taught(&[messages(0..120), tickets(&COUNTS[..12])].concat());
    mind.answers(&[UNSEEN[0], ("What do 14 tickets cost?", "$241")]);
    mind.declines(&["What do -3.5 tickets cost?"]);
}

#[test]
fn a_label_that_always_goes_to_the_model_brings_its_nearest_examples() {
    let model = Model::saying("billing");
    let mind = Mind::taught(&messages(0..120)).configured("[learning]\nalways_ask_labels = [\"Billing\"]");
    mind.answers(&UNSEEN[1..]);
    mind.declines(&[UNSEEN[0].0, &message(0).0]);

    let answer = mind.with(&model).ask("My invoice and my parcel and my password are all wrong");
    let prompt = model.last_prompt();
    let shown: std::collections::BTreeSet<_> =
        prompt.turns().into_iter().filter(|(role, _)| *role == "assistant").collect();
    assert!(answer["path"] == "guided" && shown.len() >= 2, "{}", prompt.whole());
    assert_eq!(mind.steps(&answer, "method_declined").len(), 1);
    mind.replays();
}

#[test]
fn feedback_alone_makes_a_label_method() {
    let mind = Mind::new().configured("[learning]\nmax_error = 0.1");
    let rows = messages(0..30);
    for (answer, (_, queue)) in mind.ask_all(&rows.iter().map(|(input, _)| input).collect::<Vec<_>>()).iter().zip(&rows)
    {
        mind.correct(answer, queue);
    }
    assert_eq!([&mind.method()["kind"], &mind.method()["stage"]], ["label", "active"]);
}

#[test]
fn a_method_that_is_wrong_in_use_is_suspended() {
    let mind = Mind::taught(&messages(0..240));
    let requests: Vec<String> = messages(240..252).into_iter().map(|(input, _)| input).collect();
    let answers: Vec<_> = mind.ask_all(&requests).into_iter().filter(|answer| answer["path"] == "procedure").collect();
    mind.reject(&answers[0]);
    assert_eq!(mind.method()["stage"], "active", "one mistake is within the ceiling");
    answers[1..6].iter().for_each(|answer| drop(mind.reject(answer)));
    assert_eq!(mind.method()["stage"], "suspended");
    mind.declines(&[UNSEEN[0].0]);
    mind.teach(&messages(252..330));
    mind.answers(&UNSEEN[..1]);
}

#[test]
fn eval_shows_coverage_against_error_and_the_confusions() {
    let mind = Mind::taught(&messages(0..30));
    let rows = [messages(30..48), vec![row(message(48).0, "account"), row(message(51).0, "account")]].concat();
    let file = mind.write("test.jsonl", json_lines(&rows));
    let (free, forced) = (mind.json(&["eval", file]), mind.json(&["eval", file, "--force"]));
    assert_eq!([&free["declined"], &forced["declined"], &forced["right"]], [20, 0, 18]);
    assert_eq!(items(&free["curve"]).last().unwrap(), &json!({"answered": 20, "wrong": 2}));
    assert_eq!(free["confusions"], json!([{"expected": "account", "answer": "billing", "count": 2}]));
    assert_has(&mind.run(&["eval", file]).success(), "2  account  taken for  billing");
    assert_eq!(mind.status()["requests"]["total"], 0);
}
