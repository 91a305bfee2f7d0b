use crate::harness::{answer, taught, terms, trained};
use habitus_method::conversation::Conversation;
use habitus_method::folds::hash;
use serde_json::json;

const TOPICS: [(&str, [&str; 4]); 3] = [
    (
        "billing",
        ["my invoice is wrong", "I was charged twice", "the invoice has an extra fee", "I was charged too much"],
    ),
    ("delivery", ["my parcel is late", "the courier never came", "the parcel was left outside", "the courier lost it"]),
    ("account", ["I forgot my password", "my login fails", "the password was reset", "the login page hangs"]),
];
const OPENINGS: [&str; 7] = ["Hello", "Good morning", "Sorry", "Hi team", "Oh dear", "Listen", "Quick one"];
const CLOSINGS: [&str; 5] = ["can you help", "thanks a lot", "please advise", "write back soon", "kind regards"];

/// Each number up to 420 has another message.
fn message(number: usize) -> (Conversation, &'static str) {
    let (topic, complaints) = TOPICS[number % 3];
    let text = format!("{}, {}, {}", OPENINGS[number % 7], complaints[number % 4], CLOSINGS[number % 5]);
    (Conversation::single(None, &text), topic)
}

#[test]
fn a_label_is_proven_on_held_out_examples_and_declines_other_words() {
    let methods = trained("forms", &taught((0..150).map(message).map(|(request, topic)| (request, topic.to_owned()))));
    let description = methods[0].describe(terms());
    assert!(description.kind == "label" && description.lack.is_none(), "{description:?}");
    let answers: Vec<_> =
        (150..200).map(message).filter_map(|(request, topic)| Some((answer(&methods, request)?, topic))).collect();
    assert!(answers.len() >= 40 && answers.iter().all(|(given, topic)| given == topic), "{answers:?}");
    assert_eq!(answer(&methods, Conversation::single(None, "Which wine goes with trout")), None);
}

#[test]
fn a_noisy_teacher_proves_nothing() {
    let noisy = |number: usize| {
        let ((request, topic), luck) = (message(number), hash(&[&number.to_string()]) as usize);
        (request, if luck.is_multiple_of(3) { TOPICS[luck / 3 % 3].0 } else { topic }.to_owned())
    };
    let methods = trained("forms", &taught((0..150).map(noisy)));
    assert!(methods[0].describe(terms()).lack.is_some());
    assert_eq!(answer(&methods, message(151).0), None);
}

#[test]
fn a_record_has_a_label_and_a_copied_value() {
    let ordered = |number: usize| {
        let ((mut request, topic), order) = (message(number), 1_000 + hash(&[&number.to_string()]) % 9_000);
        request.turns[0].1 += &format!(". Order {order}");
        (request, json!({"topic": topic, "order": order}).to_string())
    };
    let methods = trained("forms", &taught((0..150).map(ordered)));
    assert_eq!(methods[0].describe(terms()).fields, ["topic", "order"]);
    let answers: Vec<_> =
        (150..180).map(ordered).filter_map(|(request, record)| Some((answer(&methods, request)?, record))).collect();
    assert!(answers.len() >= 20 && answers.iter().all(|(given, record)| given == record), "{answers:?}");
}

fn observed(mut set: habitus_method::TrainingSet) -> habitus_method::TrainingSet {
    set.examples.iter_mut().for_each(|example| example.is_observed = true);
    habitus_method::TrainingSet { imitates: Some("model".to_owned()), ..set }
}

#[test]
fn a_models_label_may_be_long_and_has_one_spelling() {
    let spelled = |number: usize| {
        let (request, topic) = message(number);
        let label = format!("a question about the customer's {topic}");
        let label = if topic == "account" { topic.to_owned() } else { label };
        (request, if number.is_multiple_of(7) && topic == "account" { "Account.".to_owned() } else { label })
    };
    let labels = trained("forms", &observed(taught((0..150).map(spelled))))[0].describe(terms()).details;
    assert!(labels.len() == 3 && labels.iter().all(|label| label.ends_with("(50)")), "{labels:?}");
}

#[test]
fn a_label_that_the_prompt_lists_needs_fewer_examples() {
    let rare =
        ["someone stole my card", "a thief stole my card"].map(|text| (Conversation::single(None, text), "fraud"));
    let labels = |prompt: &str| {
        let rows = (0..60).map(message).chain(rare.clone()).map(|(request, label)| (request, label.to_owned()));
        let set = habitus_method::TrainingSet { prompt: prompt.to_owned(), ..taught(rows) };
        trained("forms", &set)[0].describe(terms()).details.len()
    };
    assert_eq!([labels(""), labels("Pick one: billing, fraud, delivery or account.")], [3, 4]);
}

#[test]
fn two_texts_are_compared_so_that_products_which_no_example_has_are_matched() {
    let pair = |number: usize| {
        let code = |salt: &str| format!("zx{}", hash(&[salt, &number.to_string()]) % 90_000 + 10_000);
        let (kind, is_same) = (["desk lamp", "steel kettle", "road bike"][number % 3], number.is_multiple_of(4));
        let other = if is_same { code("a").to_uppercase() } else { code("b") };
        let text = format!("First: acme {kind} {}\nSecond: {kind} by acme, model {other}", code("a"));
        (Conversation::single(None, &text), if is_same { "yes" } else { "no" }.to_owned())
    };
    let methods = trained("forms", &taught((0..200).map(pair)));
    for (request, label) in (200..230).map(pair) {
        assert_eq!(answer(&methods, request), Some(label));
    }
}
