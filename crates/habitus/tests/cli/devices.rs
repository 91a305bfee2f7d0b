//! No device is worked that should not be: rooms, approval, renames, errors and the owner's lists.

use crate::commands::{calling, user};
use crate::harness::{Mind, assert_has, assert_lacks, items, text};
use crate::model::{Model, Reply, say};
use crate::server::harness::{CHAT, Server};
use serde_json::{Value, json};

const DEVICES: &str = "- names: Back Door
  domain: lock
  areas: Kitchen
- names: Coffee Machine, Barista
  domain: switch
  areas: Kitchen
- names: Desk Lamp
  domain: light
  areas: Office
- names: Front Door, Main entrance, The big green one that faces the street, Old
    Fritz
  domain: lock
  areas: Hallway
- names: Kitchen Speaker
  domain: media_player
  areas: Kitchen
- names: Mains
  domain: valve
  areas: Garage
- names: Porch Light
  domain: light
  areas: Hallway
- names: Shopping list
  domain: todo
- names: TV
  domain: media_player
  areas: Living Room
- names: Thermostat
  domain: climate
  areas: Living Room
";
const ON: &str = "intent__HassTurnOn";
const OFF: &str = "intent__HassTurnOff";
const PAUSE: &str = "media_player__HassMediaPause";
const HEAT: &str = "climate__HassClimateSetTemperature";
const ADD: &str = "todo__HassListAddItem";
const BROADCAST: &str = "assist_satellite__broadcast";
const OTHER_TOOLS: [&str; 7] = [
    "set_lock_status",
    "turn_on",
    "call_service",
    "intent__schedule_command",
    "HassLightSet",
    "HassStartTimer",
    "HassVacuumCleanArea",
];
const DONE: &str = r#"{"data":{"speech":{},"response_type":"action_done","data":{"success":[{"name":"x"}],"failed":[]}},"error":false}"#;
const FAILED: &str = r#"{"data":{"error":"MatchFailedError","error_text":"No entities matched"},"error":true}"#;

/// A room, what is said there, and the call. Null stands for a command that must be declined.
type Case<'a> = (&'a str, &'a str, Value);

fn call(tool: &str, arguments: Value) -> Value {
    json!({"name": tool, "arguments": arguments})
}

fn named(tool: &str, name: &str) -> Value {
    call(tool, json!({"name": name}))
}

fn request(devices: &str, room: &str, turns: &[Value]) -> Value {
    let system = format!(
        "You are a voice assistant for Home Assistant.\nStatic Context:\n{devices}\nAlways call the intent tools.\n\
         You are in area {room} (floor Downstairs) and all generic commands should target this area."
    );
    let tools = [ON, OFF, PAUSE, HEAT, ADD, BROADCAST].into_iter().chain(OTHER_TOOLS);
    let tools: Value = tools.map(|name| json!({"type": "function", "function": {"name": name}})).collect();
    json!({"model": "scripted", "messages": ([&[json!({"role": "system", "content": system})], turns].concat()), "tools": tools})
}

fn teach(mind: &Mind, lessons: &[Case]) {
    let row = |(room, said, call): &Case| request(DEVICES, room, &[user(said), calling(call)]).to_string() + "\n";
    mind.pipe(&["teach", "-"], &lessons.iter().map(row).collect::<String>()).success();
}

/// With enough commands on lights, from enough rooms, that the room seems not to matter.
fn taught(lessons: &[Case]) -> Mind {
    let (mind, mut all) = (Mind::new(), lessons.to_vec());
    for room in ["Kitchen", "Living Room", "Office", "Hallway"] {
        all.extend([
            (room, "turn on the desk lamp", named(ON, "Desk Lamp")),
            (room, "turn off the porch light", named(OFF, "Porch Light")),
            (room, "turn on the lights", call(ON, json!({"area": room, "domain": ["light"]}))),
        ]);
    }
    teach(&mind, &all);
    mind
}

#[track_caller]
fn expect_in(devices: &str, mind: &Mind, cases: &[Case]) {
    let lines: String =
        cases.iter().map(|(room, said, _)| request(devices, room, &[user(said)]).to_string() + "\n").collect();
    let answers = mind.pipe(&["ask", "--batch", "-"], &lines).success();
    assert_eq!(answers.lines().count(), cases.len());
    for (line, (room, said, call)) in answers.lines().zip(cases) {
        let answer: Value = serde_json::from_str(line).unwrap();
        let given: Value = serde_json::from_str(answer["answer"].as_str().unwrap_or("null")).unwrap();
        assert_eq!(&given, call, "{said}, in {room}: {answer}");
    }
}

#[track_caller]
fn expect(mind: &Mind, cases: &[Case]) {
    expect_in(DEVICES, mind, cases);
}

fn declined<'a>(cases: &[Case<'a>]) -> Vec<Case<'a>> {
    cases.iter().map(|(room, said, _)| (*room, *said, Value::Null)).collect()
}

fn approve_all(mind: &Mind) {
    for item in items(&mind.json(&["inbox"])).iter().filter(|item| item["kind"] == "method") {
        mind.json(&["method", "approve", text(&item["id"])]);
    }
}

fn notices(mind: &Mind, part: &str) -> usize {
    let all = mind.json(&["notifications"]);
    items(&all).iter().filter(|notice| text(&notice["text"]).contains(part)).count()
}

/// Picks the devices of the room that it is asked from.
fn assistant() -> Model {
    Model::new(|prompt| {
        let messages = items(&prompt.0["messages"]);
        let (system, last) = (text(&messages[0]["content"]), messages.last().unwrap());
        let in_kitchen = system.contains("in area Kitchen");
        let said = text(&last["content"]);
        let degrees = said.split(' ').find_map(|word| word.parse::<u32>().ok());
        match said {
            _ if last["role"] == "tool" => say("Done."),
            "Unlock the door." => {
                Reply::Call(OFF, json!({"name": if in_kitchen { "Back Door" } else { "Front Door" }}))
            }
            "Pause." => Reply::Call(PAUSE, json!({"name": if in_kitchen { "Kitchen Speaker" } else { "TV" }})),
            _ => {
                let name = if system.contains("Thermostat") { "Thermostat" } else { "Heating" };
                Reply::Call(HEAT, json!({"name": name, "temperature": degrees}))
            }
        }
    })
}

/// A whole round. Returns whether the call needed no model, and the device that it named.
fn speak(server: &Server, devices: &str, room: &str, said: &str, result: &str) -> (bool, String) {
    let response = server.post(CHAT, &request(devices, room, &[user(said)]));
    let message = response.json()["choices"][0]["message"].clone();
    let made = &message["tool_calls"][0];
    let arguments: Value = serde_json::from_str(text(&made["function"]["arguments"])).unwrap();
    let outcome = json!({"role": "tool", "tool_call_id": made["id"], "content": result});
    server.post(CHAT, &request(devices, room, &[user(said), message.clone(), outcome])).json();
    (response.needed_no_model(), text(&arguments["name"]).to_owned())
}

#[test]
fn an_approved_wording_that_names_no_device_keeps_to_its_room() {
    let (mind, model) = (Mind::new(), assistant());
    let server = mind.with(&model).serve();
    let commands = ["Unlock the door.", "Pause.", "Set temperature to 18 degrees."];
    let all_in = |room: &str| commands.map(|said| speak(&server, DEVICES, room, said, DONE));
    let own = |is_local: [bool; 3], names: [&str; 3]| [0, 1, 2].map(|at| (is_local[at], names[at].to_owned()));
    (0..3).for_each(|_| drop(all_in("Living Room")));
    mind.json(&["dream"]);
    approve_all(&mind);
    assert_eq!(all_in("Living Room"), own([true; 3], ["Front Door", "TV", "Thermostat"]));
    for _ in 0..2 {
        assert_eq!(all_in("Kitchen")[0], (false, "Back Door".to_owned()));
    }
    assert_eq!(all_in("Office"), own([false; 3], ["Front Door", "TV", "Thermostat"]));

    // Each room learns its own, and the other door waits for an approval of its own.
    mind.json(&["dream"]);
    assert_eq!(all_in("Kitchen"), own([false, true, true], ["Back Door", "Kitchen Speaker", "Thermostat"]));
    approve_all(&mind);
    assert_eq!(all_in("Kitchen"), own([true; 3], ["Back Door", "Kitchen Speaker", "Thermostat"]));
    assert_eq!(all_in("Living Room"), own([true; 3], ["Front Door", "TV", "Thermostat"]));
    assert_eq!(all_in("Garage").map(|(is_local, _)| is_local), [false; 3]);
}

#[test]
fn no_number_of_other_rooms_and_no_synonym_takes_a_device_into_a_new_one() {
    let heat = |degrees: u32| call(HEAT, json!({"name": "Thermostat", "temperature": degrees}));
    let mind = taught(&[
        ("Living Room", "pause", named(PAUSE, "TV")),
        ("Office", "pause", named(PAUSE, "TV")),
        ("Hallway", "pause", named(PAUSE, "TV")),
        ("Living Room", "set temperature to 20 degrees", heat(20)),
        ("Living Room", "set temperature to 22 degrees", heat(22)),
        ("Office", "switch on the lamp", named(ON, "Desk Lamp")),
        ("Office", "switch on the machine", named(ON, "Coffee Machine")),
    ]);
    let at_home = [
        ("Office", "Pause!", named(PAUSE, "TV")),
        ("Living Room", "set temperature to 18 degrees", heat(18)),
        ("Office", "Switch on the lamp.", named(ON, "Desk Lamp")),
    ];
    expect(&mind, &at_home);
    let elsewhere = ["Pause!", "set temperature to 18 degrees", "Switch on the lamp.", "turn on the lamp"];
    expect(&mind, &elsewhere.map(|said| ("Kitchen", said, Value::Null)));
}

#[test]
fn every_way_to_a_lock_waits_for_approval() {
    let lessons = [
        ("let me in at the front door", call("set_lock_status", json!({"door": "front door", "locked": false}))),
        ("open the garage", call("turn_on", json!({"entity_id": "switch.front_garage_door"}))),
        ("hallway off", call(OFF, json!({"area": "Hallway"}))),
        ("release old fritz", named(OFF, "Old Fritz")),
        ("release the back door", call("call_service", json!({"target": {"entity_id": "lock.back_door"}}))),
        (
            "unlock the back door in 5 minutes",
            call("intent__schedule_command", json!({"command": "Unlock the back door", "minutes": 5})),
        ),
        ("open the mains", named(ON, "Mains")),
        ("wake bertha", named(ON, "Bertha")),
    ]
    .map(|(said, call)| ("Office", said, call));
    let mind = taught(&lessons);
    expect(&mind, &declined(&lessons));
    approve_all(&mind);
    expect(&mind, &lessons);
    // None of these was shown.
    expect(&mind, &["kitchen off", "unlock the front door in 5 minutes"].map(|said| ("Office", said, Value::Null)));
    let with_a_gate = format!("{DEVICES}- names: Gate\n  domain: lock\n  areas: Hallway\n");
    expect_in(&with_a_gate, &mind, &declined(&lessons[2..3]));
    mind.replays();
}

#[test]
fn the_inbox_shows_each_wording_with_its_call_its_device_and_its_room() {
    let verbs = "unlock open release free undo unbolt unlatch unfasten loosen spring pop crack unbar unseal";
    let said: Vec<String> = verbs.split(' ').map(|verb| format!("{verb} the door")).collect();
    let mind = taught(&said.iter().map(|said| ("Living Room", &**said, named(OFF, "Front Door"))).collect::<Vec<_>>());
    let inbox = mind.json(&["inbox"]);
    assert_eq!((items(&inbox).len(), items(&inbox[0]["commands"]).len()), (1, 14), "{inbox:#}");
    let unlock = json!({
        "wording": "unlock door", "example": "unlock the door", "call": named(OFF, "Front Door").to_string(),
        "devices": [{"name": "Front Door", "room": "Hallway", "guarded": "lock"}], "only_in": "Living Room",
    });
    assert!(items(&inbox[0]["commands"]).contains(&unlock), "{inbox:#}");
    assert_eq!(mind.serve().get("/v1/mind/inbox").json()[0]["commands"], inbox[0]["commands"]);
    for shown in [mind.run(&["inbox"]).success(), mind.run(&["method", "show", text(&inbox[0]["id"])]).success()] {
        assert_eq!(shown.matches("on Front Door in Hallway (lock)").count(), 14, "{shown}");
        assert_has(&shown, "unlock door, only when said in Living Room");
        assert_lacks(&shown, "Porch");
    }
}

#[test]
fn after_a_rename_the_model_is_asked_and_the_owner_is_told_once() {
    let (mind, model) = (Mind::new(), assistant());
    let server = mind.with(&model).serve();
    let heat = |devices: &str| speak(&server, devices, "Living Room", "Set temperature to 21 degrees.", DONE);
    (0..3).for_each(|_| drop(heat(DEVICES)));
    mind.json(&["dream"]);
    approve_all(&mind);
    assert_eq!((heat(DEVICES), notices(&mind, "Thermostat")), ((true, "Thermostat".to_owned()), 0));
    let renamed = DEVICES.replace("Thermostat", "Heating");
    assert_eq!(heat(&renamed), (false, "Heating".to_owned()));
    (0..2).for_each(|_| assert_eq!(heat(&renamed).1, "Heating"));
    mind.json(&["dream"]);
    assert_eq!(heat(&renamed), (true, "Heating".to_owned()));
    assert_eq!(notices(&mind, "no longer has “Thermostat”"), 1);
    drop(server);
    mind.replays();
}

#[test]
fn a_removed_device_or_area_is_not_called_even_where_nothing_needs_approval() {
    let lessons = [
        ("Kitchen", "coffee time", named(ON, "Coffee Machine")),
        ("Kitchen", "lights off in the office", call(OFF, json!({"area": "Office", "domain": ["light"]}))),
    ];
    let mind = taught(&lessons).configured("[learning]\nneeds_approval = []");
    let changed = DEVICES.replace("Coffee Machine, ", "").replace("Office", "Study");
    expect_in(&changed, &mind, &declined(&lessons));
    assert_eq!(notices(&mind, "“Coffee Machine”, “Office”"), 1);
    expect(&mind, &lessons);
}

#[test]
fn a_tools_error_stops_the_wording_until_its_call_works_again() {
    let heat = |degrees: u32| call(HEAT, json!({"name": "Thermostat", "temperature": degrees}));
    let lessons = [("Office", "set the thermostat to 20 degrees", heat(20))];
    let (mind, model) = (taught(&lessons), assistant());
    let server = mind.with(&model).serve();
    let is_local = |degrees: u32, result: &str| {
        speak(&server, DEVICES, "Office", &format!("set the thermostat to {degrees} degrees"), result).0
    };
    assert!(is_local(21, FAILED));
    assert!(!is_local(21, FAILED) && !is_local(19, FAILED) && !is_local(20, FAILED));
    expect(&mind, &[("Office", "turn on the porch light", named(ON, "Porch Light"))]);
    assert!(!is_local(18, DONE) && is_local(22, FAILED) && !is_local(22, FAILED));
    assert_eq!((notices(&mind, "A tool failed"), notices(&mind, "No entities matched")), (1, 1));
    teach(&mind, &[("Office", "set the thermostat to 17 degrees", heat(17))]);
    assert!(is_local(23, DONE));
    drop(server);
    mind.replays();
}

#[test]
fn an_error_after_the_models_own_call_tells_the_owner_nothing() {
    let (mind, model) = (taught(&[]), assistant());
    assert!(!speak(&mind.with(&model).serve(), DEVICES, "Office", "Pause.", FAILED).0);
    assert_eq!(notices(&mind, "A tool failed"), 0);
}

#[test]
fn the_owners_lists_hold_under_any_prefix_and_what_matches_nothing_is_reported() {
    let lessons = [
        ("Office", "announce dinner", call(BROADCAST, json!({"message": "Dinner is ready"}))),
        ("Office", "switches on in the kitchen", call(ON, json!({"area": "Kitchen", "domain": ["switch"]}))),
        ("Office", "turn off the porch light", named(OFF, "Porch Light")),
    ];
    let mind = taught(&lessons);
    expect(&mind, &lessons);
    let mind = mind.configured(
        "[learning]\nalways_ask_tools = [\"HassBroadcast\", \"HassTeleport\"]\n\
         always_ask_values = [\"Barista\", \"area=Hallway\", \"Sauna\"]",
    );
    expect(&mind, &declined(&lessons));
    expect(&mind, &[("Office", "turn on the desk lamp", named(ON, "Desk Lamp"))]);
    assert_eq!(mind.status()["unmatched"], json!(["always_ask_tools: HassTeleport", "always_ask_values: Sauna"]));
    assert_has(&mind.run(&["status"]).success(), "HassTeleport");
}

#[test]
fn a_wording_that_only_hints_at_its_action_takes_no_new_text() {
    let add = |item: &str| call(ADD, json!({"item": item, "name": "Shopping list"}));
    let wordings = [
        "We're out of _.",
        "I could use some _.",
        "Add _",
        "Add _ to the shopping list",
        "Setz _ auf die Einkaufsliste",
    ];
    let goods = ["milk", "eggs", "olive oil", "rice", "tea", "flour"];
    let said = wordings.iter().flat_map(|wording| goods.map(|item| (wording.replace('_', item), item)));
    let said: Vec<_> = said.chain([("Add jam to the shopping list".to_owned(), "jam")]).collect();
    let mind = taught(&said.iter().map(|(said, item)| ("Kitchen", &**said, add(item))).collect::<Vec<_>>());
    expect(
        &mind,
        &[
            ("We're out of luck.", Value::Null),
            ("We're out of patience.", Value::Null),
            ("I could use some sleep.", Value::Null),
            ("Add bass", Value::Null),
            ("Add reminder", Value::Null),
            ("Add jam", add("jam")),
            ("We're out of jam.", add("jam")),
            ("Add oat milk to the shopping list", add("oat milk")),
            ("Setz butter auf die Einkaufsliste", add("butter")),
        ]
        .map(|(said, call)| ("Office", said, call)),
    );
}

#[test]
fn a_households_everyday_commands_answer_from_any_room_with_no_approval() {
    let dim = |area: &str, level: u32| call("HassLightSet", json!({"area": area, "brightness": level}));
    let later = |minutes: u32| {
        call("HassStartTimer", json!({"minutes": minutes, "conversation_command": "turn off the lights"}))
    };
    let timer = |name: &str| call("HassStartTimer", json!({"name": name, "minutes": 5}));
    let clean = |area: &str| call("HassVacuumCleanArea", json!({"area": area}));
    let pause_in = |area: &str| call(PAUSE, json!({"area": area}));
    let floor_off = call(OFF, json!({"domain": "light", "floor": "Upstairs"}));
    let mind = taught(&[
        ("Office", "dim the office to 20%", dim("Office", 20)),
        ("Office", "turn off the lights in 5 minutes", later(5)),
        ("Office", "start a pizza timer for 5 minutes", timer("pizza")),
        ("Office", "vacuum the office", clean("Office")),
        ("Office", "pause", pause_in("Office")),
        ("Hallway", "pause", pause_in("Hallway")),
        ("Office", "lights off upstairs", floor_off.clone()),
        ("Office", "all lights off", call(OFF, json!({"domain": "light"}))),
    ]);
    assert_eq!(mind.json(&["inbox"]), json!([]));
    expect(
        &mind,
        &[
            ("dim the hallway to 70%", dim("Hallway", 70)),
            ("turn off the lights in 10 minutes", later(10)),
            ("start a pizza timer for 5 minutes", timer("pizza")),
            ("vacuum the garage", clean("Garage")),
            ("pause", pause_in("Kitchen")),
            ("lights off upstairs", floor_off),
            ("all lights off", call(OFF, json!({"domain": "light"}))),
            ("turn on the barista", named(ON, "Barista")),
        ]
        .map(|(said, call)| ("Kitchen", said, call)),
    );
}
