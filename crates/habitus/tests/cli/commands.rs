//! Spoken commands that become tool calls.

use crate::harness::{Mind, assert_has, items, text};
use serde_json::{Value, json};

const DEVICES: [(&str, &str); 6] = [
    ("Desk Lamp", "light"),
    ("Porch Light", "light"),
    ("Night Light", "light"),
    ("Tower Fan", "fan"),
    ("Front Door", "lock"),
    ("Back Door", "lock"),
];

/// One house, as its requests describe it.
#[derive(Clone)]
pub struct House {
    pub room: &'static str,
    pub added: &'static str,
    pub brightness_max: u32,
}

pub const HOUSE: House = House { room: "Kitchen", added: "", brightness_max: 100 };

impl House {
    pub fn request(&self, turns: &[Value]) -> Value {
        let devices: String = DEVICES
            .iter()
            .map(|(name, domain)| format!("- names: {name}\n  domain: {domain}\n  areas: Study\n"))
            .collect();
        let system = format!(
            "You are a voice assistant.\n{devices}{}You are in area {} and all generic commands should target this area.\nCurrent time is 08:{:02}:00.",
            self.added,
            self.room,
            fastrand::u8(..60)
        );
        let tool = |name: &str, properties: Value| json!({"type": "function", "function": {"name": name, "parameters": {"type": "object", "properties": properties}}});
        let (string, whole) = (json!({"type": "string"}), json!({"type": "integer"}));
        let target = json!({"name": string, "area": string, "domain": string});
        let light = json!({"name": string, "brightness": {"type": "integer", "maximum": self.brightness_max}, "color": {"enum": ["red", "blue", "teal"]}});
        let tools = [
            tool("HassTurnOn", target.clone()),
            tool("HassTurnOff", target),
            tool("HassLightSet", light),
            tool("HassStartTimer", json!({"hours": whole, "minutes": whole, "seconds": whole})),
            tool("HassAddItem", json!({"item": string})),
        ];
        let messages = [&[json!({"role": "system", "content": system})], turns].concat();
        json!({"model": "scripted", "messages": messages, "tools": tools})
    }

    fn hears(&self, mind: &Mind, turns: &[Vec<Value>]) -> Vec<Value> {
        let lines: String = turns.iter().map(|turns| self.request(turns).to_string() + "\n").collect();
        mind.pipe(&["ask", "--batch", "-"], &lines)
            .success()
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    /// Null stands for a command that must be declined.
    #[track_caller]
    fn expects(&self, mind: &Mind, expected: &[(&str, Value)]) {
        let answers = self.hears(mind, &expected.iter().map(|(said, _)| vec![user(said)]).collect::<Vec<_>>());
        for (answer, (said, call)) in answers.iter().zip(expected) {
            let given: Value = serde_json::from_str(answer["answer"].as_str().unwrap_or("null")).unwrap();
            assert_eq!(&given, call, "{said}: {answer}");
        }
    }
}

pub fn user(said: &str) -> Value {
    json!({"role": "user", "content": said})
}

fn call(tool: &str, arguments: Value) -> Value {
    json!({"name": format!("Hass{tool}"), "arguments": arguments})
}

pub fn calling(call: &Value) -> Value {
    let function = json!({"name": call["name"], "arguments": call["arguments"].to_string()});
    json!({"role": "assistant", "tool_calls": [{"id": "call_1", "type": "function", "function": function}]})
}

pub fn lessons() -> Vec<(House, String, Value)> {
    let named = |tool: &str, name: &str| call(tool, json!({"name": name}));
    let mut all = vec![
        ("turn on the desk lamp".to_owned(), named("TurnOn", "Desk Lamp")),
        ("turn on the porch light".to_owned(), named("TurnOn", "Porch Light")),
        ("turn on the tower fan".to_owned(), named("TurnOn", "Tower Fan")),
        ("turn off the desk lamp".to_owned(), named("TurnOff", "Desk Lamp")),
        ("unlock the front door".to_owned(), named("TurnOff", "Front Door")),
        ("set the desk lamp to 40%".to_owned(), call("LightSet", json!({"name": "Desk Lamp", "brightness": 40}))),
        ("set the porch light to max".to_owned(), call("LightSet", json!({"name": "Porch Light", "brightness": 100}))),
        ("make the desk lamp red".to_owned(), call("LightSet", json!({"name": "Desk Lamp", "color": "red"}))),
        ("set a timer for ten minutes".to_owned(), call("StartTimer", json!({"minutes": 10}))),
        ("set a timer for 30 seconds".to_owned(), call("StartTimer", json!({"seconds": 30}))),
        ("lights off in the cellar".to_owned(), call("TurnOff", json!({"domain": "light", "area": "Cellar"}))),
        ("lights on in the study".to_owned(), call("TurnOn", json!({"domain": "light", "area": "Study"}))),
    ];
    let item = |item: &str| (format!("add {item} to the shopping list"), call("AddItem", json!({"item": item})));
    all.extend(["milk", "eggs", "olive oil", "rice", "tea"].map(item));
    let here = |room: &'static str| {
        (
            House { room, ..HOUSE },
            "turn on the lights".to_owned(),
            call("TurnOn", json!({"domain": "light", "area": room})),
        )
    };
    all.into_iter().map(|(said, call)| (HOUSE, said, call)).chain(["Kitchen", "Study"].map(here)).collect()
}

pub fn taught() -> Mind {
    let mind = Mind::new();
    let rows: String = lessons()
        .iter()
        .map(|(house, said, call)| house.request(&[user(said), calling(call)]).to_string() + "\n")
        .collect();
    mind.pipe(&["teach", "-"], &rows).success();
    mind
}

#[test]
fn values_from_one_wording_or_from_the_request_serve_the_others() {
    let mind = taught();
    let house = House { room: "Attic", added: "- names: Lava Lamp, Blob\n  domain: light\n", ..HOUSE };
    house.expects(
        &mind,
        &[
            ("Please turn off my Night Light.", call("TurnOff", json!({"name": "Night Light"}))),
            ("turn off the tower fan", call("TurnOff", json!({"name": "Tower Fan"}))),
            ("turn on the lava lamp", call("TurnOn", json!({"name": "Lava Lamp"}))),
            (
                "set the night light to seventy five percent",
                call("LightSet", json!({"name": "Night Light", "brightness": 75})),
            ),
            ("set the desk lamp to max", call("LightSet", json!({"name": "Desk Lamp", "brightness": 100}))),
            ("make the porch light teal", call("LightSet", json!({"name": "Porch Light", "color": "teal"}))),
            ("set a timer for an hour and five minutes", call("StartTimer", json!({"hours": 1, "minutes": 5}))),
            ("lights on in the cellar", call("TurnOn", json!({"domain": "light", "area": "Cellar"}))),
            ("turn on the lights", call("TurnOn", json!({"domain": "light", "area": "Attic"}))),
            ("add green beans to the shopping list", call("AddItem", json!({"item": "green beans"}))),
        ],
    );
    HOUSE.expects(&mind, &[("turn on the lava lamp", Value::Null)]);
    mind.replays();
}

#[test]
fn what_only_looks_like_a_command_is_declined() {
    let look_alikes = [
        "don't turn on the desk lamp",
        "turn on the desk lamp if it is dark",
        "turn on the desk lamp in ten minutes",
        "did you turn on the desk lamp?",
        "lights on in the study?",
        "turn on the desk lamp and the porch light",
        "turn on the disco ball",
        "lights on in the sauna",
        "set the tower fan to 40%",
        "set the desk lamp to 400%",
        "make the desk lamp plaid",
        "add milk and turn off the lights to the shopping list",
        "add nothing to the shopping list",
        "add it to the shopping list",
        "add everything to the shopping list",
        "add flour twice to the shopping list",
        "turn off the front door",
    ];
    HOUSE.expects(&taught(), &look_alikes.map(|said| (said, Value::Null)));
}

#[test]
fn arguments_are_checked_against_this_requests_schema() {
    let (mind, said) = (taught(), "set the desk lamp to 80%");
    let answer = &House { brightness_max: 50, ..HOUSE }.hears(&mind, &[vec![user(said)]])[0];
    assert_has(text(&answer["reason"]), "breaks the request's schema");
    HOUSE.expects(&mind, &[(said, call("LightSet", json!({"name": "Desk Lamp", "brightness": 80})))]);
}

#[test]
fn a_lock_needs_approval() {
    let (mind, unlock) = (taught(), call("TurnOff", json!({"name": "Back Door"})));
    HOUSE.expects(&mind, &[("unlock the front door", Value::Null), ("unlock the back door", Value::Null)]);
    HOUSE.expects(&mind.clone().configured("[learning]\nneeds_approval = []"), &[("unlock the back door", unlock)]);
    let mind = mind.configured("");
    let inbox = mind.json(&["inbox"]);
    assert_eq!((items(&inbox).len(), text(&inbox[0]["name"])), (1, "HassTurnOff (lock: Front Door in Study)"));
    mind.json(&["method", "approve", text(&inbox[0]["id"])]);
    HOUSE.expects(
        &mind,
        &[
            ("unlock the front door", call("TurnOff", json!({"name": "Front Door"}))),
            ("don't unlock the front door", Value::Null),
            ("unlock the back door", Value::Null),
        ],
    );
    mind.configured("[learning]\nneeds_approval = [\"locks\"]")
        .run(&["status"])
        .fails_with("takes only lock, cover, alarm and valve");
}

#[test]
fn the_owner_names_tools_and_values_that_always_go_to_the_model() {
    let settings =
        "[learning]\nalways_ask_tools = [\"hassstarttimer\"]\nalways_ask_values = [\"porch light\", \"area=Cellar\"]";
    HOUSE.expects(
        &taught().configured(settings),
        &[
            ("set a timer for ten minutes", Value::Null),
            ("turn on the porch light", Value::Null),
            ("lights off in the cellar", Value::Null),
            ("lights off in the study", Value::Null),
            ("turn on the desk lamp", call("TurnOn", json!({"name": "Desk Lamp"}))),
        ],
    );
}

#[test]
fn a_wrong_answer_stops_its_wording_and_a_correction_is_used() {
    let mind = taught();
    let answers = HOUSE.hears(&mind, &[vec![user("make the porch light blue")], vec![user("turn on the night light")]]);
    mind.reject(&answers[0]);
    let dim = call("LightSet", json!({"name": "Night Light", "brightness": 5}));
    mind.correct(&answers[1], &dim.to_string());
    HOUSE.expects(
        &mind,
        &[
            ("make the porch light blue", Value::Null),
            ("make the night light teal", Value::Null),
            ("turn on the night light", dim),
            ("turn on the desk lamp", call("TurnOn", json!({"name": "Desk Lamp"}))),
        ],
    );
}

#[test]
fn once_earlier_turns_are_shown_not_to_matter_they_stop_only_a_command_that_may_lean_on_them() {
    let after = |reply: &str| {
        vec![user("Hello"), json!({"role": "assistant", "content": reply}), user("turn on the desk lamp")]
    };
    let mind = taught();
    assert_eq!(HOUSE.hears(&mind, &[after("Hello there.")])[0]["path"], "declined");
    let lamp_on = [calling(&call("TurnOn", json!({"name": "Desk Lamp"})))];
    let chat = |guest: usize| {
        HOUSE.request(&[&after(&format!("Hello, guest {guest}."))[..], &lamp_on].concat()).to_string() + "\n"
    };
    mind.pipe(&["teach", "-"], &(0..20).map(chat).collect::<String>()).success();
    let answers = HOUSE.hears(&mind, &[after("Hello there."), after("What shall I name the new routine?")]);
    assert_eq!([&answers[0]["path"], &answers[1]["path"]], ["procedure", "declined"]);
}

#[test]
fn a_list_in_any_prompt_names_devices_and_any_script_has_wordings() {
    let mind = Mind::new().under("Lamps: porch, desk, attic, cellar, hall");
    let set = |lamp: &str, level: u32| {
        json!({"name": "dim", "arguments": {"lamp": lamp, "level": f64::from(level) / 100.0}}).to_string()
    };
    let rows = (1..=6).flat_map(|step| {
        let (lamp, level) = (["porch", "desk"][step as usize % 2], 11 * step);
        [
            (format!("dim the {lamp} lamp to {level}%"), set(lamp, level)),
            (format!("把{lamp}灯调到{level}"), set(lamp, level)),
        ]
    });
    mind.teach(&rows.collect::<Vec<_>>());
    mind.answers(&[("dim the attic lamp to 35%", set("attic", 35)), ("把hall灯调到８５", set("hall", 85))]);
    mind.declines(&["dim the garden lamp to 35%", "不要把hall灯调到85"]);
}

#[test]
fn codes_are_copied_as_typed() {
    let find = |zip: &str| json!({"name": "find_stores", "arguments": {"zip": zip}}).to_string();
    let track = |id: &str| json!({"name": "track", "arguments": {"order_id": id}}).to_string();
    let rows = (1..=6).flat_map(|n| {
        let (zip, id) = ((10_234 * n).to_string(), format!("AB-{}", 1_111 * n));
        [(format!("find stores near {zip}"), find(&zip)), (format!("where is order {id}"), track(&id))]
    });
    let mind = Mind::taught(&rows.collect::<Vec<_>>());
    mind.answers(&[("find stores near 02134", find("02134")), ("where is order XY-0042", track("XY-0042"))]);
    mind.declines(&["find stores near 55512.5", "where is order form"]);
}

#[test]
fn a_number_that_follows_from_the_clock_is_not_repeated() {
    let mind = taught();
    let lessons = [("set a timer until noon", 35), ("lunch timer", 20), ("lunch timer", 55)];
    for (number, (said, minutes)) in lessons.into_iter().enumerate() {
        let house = House { brightness_max: 101 + number as u32, ..HOUSE };
        let row = house.request(&[user(said), calling(&call("StartTimer", json!({"minutes": minutes})))]);
        mind.pipe(&["teach", "-"], &row.to_string()).success();
    }
    HOUSE.expects(&mind, &lessons.map(|(said, _)| (said, Value::Null)));
}
