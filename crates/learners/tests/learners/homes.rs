//! A household's habits, and the replies that end them, from a model that spells and words them freely.

use crate::harness::{Turns, answer, called, followed, offering, trained};
use habitus_method::conversation::Role::{Assistant, System, Tool, User};
use habitus_method::tools::meaning_in;
use habitus_method::{Example, ExampleId, Request};
use serde_json::{Value, json};

const DEVICES: [(&str, &str, &str); 6] = [
    ("Desk Lamp", "light", "Study"),
    ("Kitchen Light", "light", "Kitchen"),
    ("Counter Light", "light", "Kitchen"),
    ("Fan", "fan", "Study"),
    ("Garage Door", "cover", "Garage"),
    ("Outside", "sensor", "Garden"),
];
const DONE: &str = r#"{"response_type":"action_done"}"#;

fn options() -> Value {
    json!({"tools": (["HassTurnOn", "HassTurnOff", "GetLiveContext"].map(|name| json!({"function": {"name": name}})))})
}

fn said_in(room: &str, words: &str) -> Turns {
    let list: String = DEVICES
        .iter()
        .map(|(name, domain, area)| format!("- names: {name}\n  domain: {domain}\n  areas: {area}\n"))
        .collect();
    vec![
        (System, format!("{list}You are in area {room} and all generic commands should target this area.")),
        (User, words.to_owned()),
    ]
}

fn said(words: &str) -> Turns {
    said_in("Study", words)
}

fn then(turns: Turns, calls: &str, result: &str) -> Turns {
    let results = vec![(Tool, result.to_owned()); habitus_method::tools::Call::all_in(calls).len()];
    [turns, vec![(Assistant, calls.to_owned())], results].concat()
}

fn on(name: &str) -> String {
    called(&[("HassTurnOn", json!({"name": name}))])
}

fn off(name: &str) -> String {
    called(&[("HassTurnOff", json!({"name": name}))])
}

/// What a learner answers after these replies.
fn after(learner: &str, rows: Vec<(Turns, String)>) -> impl Fn(Turns) -> Option<String> + use<> {
    let mut set = followed(&options(), rows);
    let first = set.rounds.iter().filter(|round| round.turns.len() == 2).map(|round| Example {
        is_observed: true,
        scene: round.scene.clone(),
        ..Example::new(ExampleId(round.id.0), &round.turns[1].1, &round.reply)
    });
    set.examples = first.collect();
    let methods = trained(learner, &set);
    move |turns| answer(&methods, offering(&options(), &turns))
}

fn effect(reply: Option<String>) -> Option<String> {
    reply.map(|reply| meaning_in(&reply, &Request::from(offering(&options(), &said(""))).scene))
}

#[test]
fn calls_with_one_effect_are_one_habit_in_the_room_where_they_were_made() {
    let spellings = [json!({"name": "Desk Lamp", "domain": "light"}), json!({"area": "Study", "domain": ["light"]})];
    let ask = after("commands", spellings.map(|own| (said("Too dark in here"), called(&[("HassTurnOn", own)]))).into());
    assert_eq!(effect(ask(said("Okay, too dark in here!"))), effect(Some(on("Desk Lamp"))));
    assert_eq!([ask(said_in("Kitchen", "Too dark in here")), ask(said("Not too dark in here"))], [None, None]);
}

#[test]
fn one_reply_or_a_split_is_no_habit() {
    let rows = |replies: &[&str]| replies.iter().map(|name| (said("Freshen up"), on(name))).collect();
    for replies in [&["Fan"][..], &["Fan", "Desk Lamp"], &["Fan", "Fan", "Desk Lamp"]] {
        assert_eq!(after("commands", rows(replies))(said("Freshen up")), None, "{replies:?}");
    }
}

#[test]
fn one_reply_that_its_words_do_not_bear_out_is_not_repeated() {
    let verbs = ["Turn", "Switch", "Put", "Flip", "Click", "Power", "Pop", "Get", "Bring", "Snap", "Set", "Fire"];
    let names = ["Kitchen Light", "Counter Light"];
    let usual = verbs.iter().flat_map(|verb| names.map(|name| (said(&format!("{verb} on the {name}")), on(name))));
    let answer_to = |words: &str, reply: String| {
        effect(after("commands", usual.clone().chain([(said(words), reply)]).collect())(said(words)))
    };
    assert_eq!(answer_to("Light up my work", on("Desk Lamp")), None);
    let answer = |reply: String| answer_to("Counter light on now", reply);
    assert_eq!([on(names[1]), on("Desk Lamp"), off(names[1])].map(answer), [effect(Some(on(names[1]))), None, None]);
}

#[test]
fn two_devices_are_answered_as_a_habit_or_as_two_known_commands() {
    let both = |one: &str, other: &str| called(&[one, other].map(|name| ("HassTurnOn", json!({"name": name}))));
    let mut rows = vec![(said("Work mode"), both("Fan", "Desk Lamp")), (said("Work mode"), both("Desk Lamp", "Fan"))];
    rows.extend(
        ["Fan", "Fan", "Counter Light", "Counter Light"].map(|name| (said(&format!("Turn on the {name}")), on(name))),
    );
    let ask = after("commands", rows);
    assert_eq!(effect(ask(said("work mode"))), effect(Some(both("Fan", "Desk Lamp"))));
    for words in ["Turn on the fan and the counter light", "Turn on the fan and then turn on the counter light"] {
        assert_eq!(ask(said(words)), Some(both("Fan", "Counter Light")), "{words}");
    }
    for words in ["Turn on the fan and not the counter light", "Turn on the fan and dim the counter light"] {
        assert_eq!(ask(said(words)), None, "{words}");
    }
}

#[test]
fn it_is_the_device_that_was_just_worked() {
    let again = |name: &str, result: &str, reply: &str| {
        let first = then(said(&format!("Turn on the {name}")), &on(name), result);
        [first, vec![(Assistant, reply.to_owned()), (User, "Turn it off again".to_owned())]].concat()
    };
    let mut rows = Vec::from(["Desk Lamp", "Kitchen Light"].map(|name| (again(name, DONE, "Done."), off(name))));
    rows.push((said("Turn on the Fan"), on("Fan")));
    let ask = after("commands", rows);
    assert_eq!(ask(again("Fan", DONE, "Done.")), Some(off("Fan")));
    let unclear = [
        again("Garage Door", DONE, "Done."),
        again("Fan", r#"{"error":"offline"}"#, "It failed."),
        again("Fan", DONE, "The lamp too?"),
        said("Turn it off again"),
    ];
    assert_eq!(unclear.map(&ask), [const { None }; 4]);
}

#[test]
fn words_that_only_happened_to_mean_the_device_before_are_no_follow_up() {
    for words in ["Lights on", "Lights on again", "Brighten up, on we go"] {
        let next = |name: &str| {
            let first = then(said(&format!("Turn off the {name}")), &off(name), DONE);
            [first, vec![(Assistant, "Done.".to_owned()), (User, words.to_owned())]].concat()
        };
        let mut rows = vec![(next("Desk Lamp"), on("Desk Lamp")); 3];
        rows.push((said("Turn on the Fan"), on("Fan")));
        let ask = after("commands", rows);
        assert_eq!([ask(next("Desk Lamp")), ask(next("Fan"))], [Some(on("Desk Lamp")), None], "{words}");
    }
}

#[test]
fn any_confirmation_will_do_unless_more_may_be_due() {
    let done = |words: &str, name: &str| then(said(words), &off(name), DONE);
    let ask = after(
        "confirmations",
        vec![(done("Fan off", "Fan"), "The fan has stopped.".to_owned()), (done("Bedtime", "Fan"), off("Desk Lamp"))],
    );
    for words in ["Fan off", "Please turn the fan off"] {
        assert_eq!(ask(done(words, "Fan")).as_deref(), Some("The fan has stopped."), "{words}");
    }
    for words in [
        "Bedtime",
        "I am leaving",
        "Fan off and tell me a joke",
        "Fan off, desk lamp on",
        "Turn off the fan if it rains",
    ] {
        assert_eq!(ask(done(words, "Fan")), None, "{words}");
    }
    assert_eq!(ask(done("Desk lamp off", "Desk Lamp")), None);
}

#[test]
fn a_state_is_read_from_the_fresh_result() {
    let asked = |question: &str, name: &str, state: &str| {
        let result = json!({"result": format!("Live Context:\n- names: {name}\n  state: '{state}'\n- names: Fan\n  state: '{}'", state.len())});
        then(said(question), &called(&[("GetLiveContext", json!({}))]), &result.to_string())
    };
    let door = |state| asked("Is the garage door closed?", "Garage Door", state);
    let degrees = |question, state| asked(question, "Outside", state);
    let ask = after(
        "confirmations",
        vec![
            (door("closed"), "Yes, it is closed.".to_owned()),
            (door("open"), "No, it is open.".to_owned()),
            (degrees("Temperature outside?", "4.0"), "It is 4 degrees.".to_owned()),
            (degrees("Temperature outside?", "7.5"), "It is 7.5 degrees.".to_owned()),
            (degrees("Is it warm outside?", "4.0"), "No, only 4 degrees.".to_owned()),
            (degrees("Is it warm outside?", "9.0"), "No, only 9 degrees.".to_owned()),
        ],
    );
    assert_eq!([door("open"), door("closed")].map(|own| ask(own).unwrap()), ["No, it is open.", "Yes, it is closed."]);
    assert_eq!(ask(degrees("Temperature outside?", "9.5")).as_deref(), Some("It is 9.5 degrees."));
    let unknown = [
        door("opening"),
        degrees("Temperature outside?", "unavailable"),
        degrees("Temperature outside?", "31"),
        degrees("Is it warm outside?", "13"),
    ];
    assert_eq!(unknown.map(&ask), [const { None }; 4]);
}
