//! Which devices a call acts on, and what the owner's lists make of that.

use habitus_method::conversation::Conversation;
use habitus_method::gate::{Claim, Coverage, Fingerprint, Gate, Part, Policy, Schemas};
use habitus_method::tools::{Call, Reach, Scene, Scenes, wording_digest};
use habitus_method::{Output, Request};
use habitus_text::sentence::Sentence;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

const HOUSE: &str = "Devices:
- names: Front Door, Main entrance, The big green one that faces the street, Old
    Fritz
  domain: lock
  areas: Hallway, Lobby
- names: Hall Light
  domain: light
  areas: Hallway, Lobby
- names: Garage Door
  domain: cover
  areas: Garage
- names: Garage Door Light
  domain: light
  areas: Garage
- names: Relay 2, Gate opener
  domain: switch
  areas: Yard
- names: Mains
  domain: valve
  areas: Cellar
- names: Oven, Cooker
  domain: switch
  areas: Kitchen
- names: TV
  domain: media_player
  areas: Living Room
- names: Shopping list
  domain: todo
You are in area Kitchen (floor Downstairs) and all generic commands should target this area.";

fn scene(instructions: &str) -> Scene {
    Scenes::default().of(&Conversation::single(Some(instructions), "Hi"))
}

fn call(tool: &str, arguments: Value) -> Call {
    Call { tool: tool.to_owned(), arguments: arguments.as_object().unwrap().clone() }
}

#[track_caller]
fn guards<const N: usize>(instructions: &str, expected: [(&str, Value, &str); N]) {
    let scene = scene(instructions);
    let mismatch = |(tool, arguments, expected): (&str, Value, &str)| {
        let reach = Reach::of(&call(tool, arguments.clone()), &scene);
        let guarded = reach.guarded().map(|own| format!("{} {}", own.guard.as_ref().unwrap(), own.name));
        let found = guarded.collect::<Vec<_>>().join("; ");
        (found != expected).then(|| format!("{tool} {arguments}: {found:?}, not {expected:?}"))
    };
    let wrong: Vec<String> = expected.into_iter().filter_map(mismatch).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_guarded_device_is_found_however_it_is_addressed() {
    let door = "lock Front Door";
    guards(
        HOUSE,
        [
            ("intent__HassTurnOff", json!({"name": "front door", "domain": ["lock"]}), door),
            ("HassTurnOff", json!({"name": "Old Fritz"}), door),
            ("HassTurnOff", json!({"name": "Front Door", "domain": "light"}), door),
            ("HassTurnOff", json!({"area": "Lobby"}), door),
            ("HassTurnOff", json!({"area": "hallway", "name": "", "domain": []}), door),
            ("HassTurnOff", json!({"area": "Hallway", "name": "all"}), door),
            ("HassTurnOff", json!({"domain": ["light", "lock"]}), door),
            ("HassTurnOff", json!({"floor": "Downstairs", "domain": "locks"}), door),
            ("set_lock_status", json!({"door": "front door", "status": "unlocked"}), door),
            (
                "call_service",
                json!({"domain": "lock", "service": "open", "target": {"entity_id": "lock.front_door"}}),
                door,
            ),
            ("call_service", json!({"service": "homeassistant.turn_off", "target": {"area_id": ["hallway"]}}), door),
            ("call_service", json!({"data": r#"{"entity_id": "light.hall_light, lock.front_door"}"#}), door),
            ("apply", json!({"entities": {"lock.front_door": "unlocked"}}), door),
            ("batch", json!({"steps": [{"domain": "light", "area": "Garage"}, {"area": "Hallway"}]}), door),
            ("run", json!({"steps": [{"name": "HassTurnOff", "arguments": {"name": "Main entrance"}}]}), door),
            ("operate", json!({"what": "Old Fritz"}), door),
            ("unlock", json!({}), door),
            ("control_home", json!({"text": "unlock the front door"}), door),
            ("set_item_state", json!({"item": "Front Door", "state": "OFF"}), door),
            ("intent__schedule_command", json!({"command": "Unlock the front door", "minutes": 5}), door),
            ("HassStartTimer", json!({"conversation_command": "lights on, then open old fritz"}), door),
            ("conversation_process", json!({"text": "turn off the main entrance"}), door),
            ("HassTurnOn", json!({"device_class": ["garage"]}), "cover Garage Door"),
            ("HassSetPosition", json!({"area": "Garage", "position": 50}), "cover Garage Door"),
            ("HassTurnOn", json!({"name": "Relay 2"}), "cover Relay 2"),
            ("HassTurnOn", json!({"area": "Yard", "domain": "switch"}), "cover Relay 2"),
            ("HassTurnOn", json!({"device_class": "water"}), "valve Mains"),
            ("open_gate", json!({"name": "Oven"}), "cover Oven"),
            ("turn_on", json!({"entity_id": "switch.front_garage_door"}), "lock switch.front_garage_door"),
            ("HassTurnOff", json!({}), "lock Front Door; cover Garage Door; valve Mains; cover Relay 2"),
        ],
    );
}

#[test]
fn what_cannot_be_resolved_is_guarded() {
    guards(
        HOUSE,
        [
            ("HassTurnOff", json!({"name": "Bertha"}), "unresolved Bertha"),
            ("HassClimateSetTemperature", json!({"name": "Thermostat"}), "unresolved Thermostat"),
            ("turn_on", json!({"entity_id": "switch.relay_9"}), "unresolved switch.relay_9"),
            ("turn_on", json!({"entity_id": "group.night"}), "unresolved group.night"),
            ("call_service", json!({"target": {"device_id": "9f3a"}}), "unresolved 9f3a"),
            ("call_service", json!({"target": {"label_id": "night"}}), "unresolved night"),
            ("HassTurnOff", json!({"area": "Attic"}), "unresolved whatever HassTurnOff works"),
            ("schedule_command", json!({"command": "let the dog out"}), "unresolved let the dog out"),
            ("schedule_command", json!({"command": "lights on and open the garage"}), "unresolved open the garage"),
            ("schedule_command", json!({"command": "turn off everything"}), "unresolved turn off everything"),
        ],
    );
}

#[test]
fn harmless_calls_in_a_house_are_not_guarded() {
    guards(
        HOUSE,
        [
            ("HassTurnOn", json!({"name": "Garage Door Light"})),
            ("HassTurnOff", json!({"area": "Garage", "domain": ["light"]})),
            ("HassTurnOff", json!({"area": "Attic", "domain": "fan"})),
            ("HassTurnOff", json!({"floor": "Upstairs", "domain": "light"})),
            ("HassTurnOff", json!({"area": "Kitchen"})),
            ("call_service", json!({"service": "light.turn_on", "target": {"area_id": "garage"}})),
            ("turn_on", json!({"entity_id": "light.hue_4"})),
            ("light__HassLightSet", json!({"area": "Hallway", "color": "red"})),
            ("HassMediaPause", json!({"area": "Hallway"})),
            ("HassMediaSearchAndPlay", json!({"search_query": "The Doors", "area": "Garage", "media_class": "artist"})),
            ("HassSetVolumeRelative", json!({"volume_step": "up", "floor": "Upstairs"})),
            ("HassVacuumCleanArea", json!({"area": "Garage"})),
            ("HassStartTimer", json!({"name": "front door", "minutes": 5})),
            ("HassCancelAllTimers", json!({"area": "Hallway"})),
            ("HassListAddItem", json!({"name": "Shopping list", "item": "door lock"})),
            ("assist_satellite__broadcast", json!({"message": "Unlock the front door"})),
            ("GetLiveContext", json!({"name": "Front Door"})),
            ("HassGetState", json!({"domain": "lock", "state": "unlocked"})),
            ("HassNevermind", json!({})),
            ("schedule_command", json!({"command": "Turn off the lights in the garage", "minutes": 5})),
            ("schedule_command", json!({"command": "Turn off the cooker.", "minutes": 5})),
            ("send_sms", json!({"name": "Mum", "text": "The door is open"})),
        ]
        .map(|(tool, arguments)| (tool, arguments, "")),
    );
}

#[test]
fn with_no_list_the_names_decide() {
    guards(
        "Be brief.",
        [
            ("get_weather", json!({"location": "Golden Gate"}), ""),
            ("forecast", json!({"location": "Golden Gate", "window": "7d"}), ""),
            ("create_ticket", json!({"title": "The door is stuck", "category": "security"}), ""),
            ("close_ticket", json!({"id": 7}), ""),
            ("book_room", json!({"room": "Garage"}), ""),
            ("estimate", json!({"doors": 4}), ""),
            ("run_shell", json!({"command": "ls"}), ""),
            ("toggle_dark_mode", json!({}), ""),
            ("turn_on", json!({"room": "kitchen"}), ""),
            ("turn_on", json!({"room": "hall", "lamps": [1, 2]}), ""),
            ("turn_on", json!({"lamp": 1, "door": "back"}), "lock 1; lock back"),
            ("turn_on", json!({"name": "Desk lamp"}), ""),
            ("turn_on", json!({"entity_id": "switch.coffee"}), ""),
            ("set_lock_status", json!({"door": "front door"}), "lock front door"),
            ("unlock", json!({"which": "back", "code": "1234"}), "lock back"),
            ("unlock", json!({"lock_id": 3}), "lock 3"),
            ("unlock_door", json!({"number": 2}), "lock number 2"),
            ("control", json!({"door": "front", "state": "open"}), "lock front"),
            ("control", json!({"name": "Fritz", "action": "unlock"}), "lock Fritz"),
            ("lights_off_and_lock_up", json!({}), "lock whatever lights_off_and_lock_up works"),
            ("disarm_house", json!({}), "alarm whatever disarm_house works"),
            ("set_water_main", json!({}), "valve whatever set_water_main works"),
            ("turn_on", json!({"entity_id": "switch.gas_supply"}), "valve switch.gas_supply"),
            ("turn_on", json!({"entity_id": "switch.main_water_heater"}), ""),
            ("turn_on", json!({"entity_id": "switch.front_garage_door"}), "lock switch.front_garage_door"),
            ("HassTurnOn", json!({"name": "Gartenventil"}), "valve Gartenventil"),
            ("HassTurnOn", json!({"device_class": ["blind"]}), "cover any cover"),
            ("HassTurnOff", json!({"name": "Fritz"}), "unresolved Fritz"),
            ("control", json!({"device": "Fritz", "state": "off"}), "unresolved Fritz"),
            ("HassTurnOff", json!({"area": "Hall"}), "unresolved whatever HassTurnOff works"),
        ],
    );
}

#[test]
fn a_device_is_unsaid_unless_the_speaker_named_it_or_stands_in_its_area() {
    let scene = scene(HOUSE);
    for (said, arguments, is_unsaid) in [
        ("unlock the door", json!({"name": "Front Door"}), true),
        ("lights on", json!({"area": "Hallway", "domain": "light"}), true),
        ("do it later", json!({"command": "Turn off the TV"}), true),
        ("unlock old fritz", json!({"name": "Front Door", "area": "Hallway"}), false),
        ("hall lights on", json!({"entity_id": "light.hall_light"}), false),
        ("lobby lights on", json!({"area": "Hallway", "domain": "light"}), false),
        ("lights on", json!({"area": "Kitchen", "domain": "light"}), false),
        ("add milk", json!({"name": "Shopping list"}), false),
        ("the light in the lobby", json!({"name": "Hall Light"}), false),
        ("the light", json!({"name": "Hall Light"}), true),
    ] {
        let unsaid = Reach::of(&call("HassTurnOff", arguments), &scene).unsaid(&Sentence::new(said));
        assert_eq!(!unsaid.is_empty(), is_unsaid, "{said}: {unsaid:?}");
    }
}

#[test]
fn a_wording_is_the_same_whatever_its_numbers_and_free_text() {
    let scene = scene(HOUSE);
    let digest = |said: &str, arguments: Value| wording_digest(said, &call("do", arguments), &scene);
    assert_eq!(
        digest("Set the TV to 5.", json!({"name": "TV", "to": 5})),
        digest("set tv to ten", json!({"to": 10, "name": "TV"}))
    );
    assert_eq!(digest("add milk", json!({"item": "milk"})), digest("add olive oil", json!({"item": "olive oil"})));
    assert_ne!(digest("TV on", json!({"name": "TV"})), digest("oven on", json!({"name": "Oven"})));
    assert_ne!(digest("pause", json!({"name": "TV"})), digest("pause", json!({"name": "Telly"})));
}

struct AnySchema;

impl Schemas for AnySchema {
    fn fault(&self, _: &Value, _: &Value) -> Option<String> {
        None
    }
}

#[test]
fn a_new_device_of_its_kind_in_the_speakers_room_makes_an_unsaid_one_another() {
    let unsaid = |more: &str| {
        let scene = scene(&HOUSE.replace("- names: Mains", &format!("{more}- names: Mains")));
        Reach::of(&call("HassTurnOff", json!({"name": "Front Door"})), &scene).unsaid(&Sentence::new("unlock the door"))
    };
    let added = |domain: &str, area: &str| unsaid(&format!("- names: Patio\n  domain: {domain}\n  areas: {area}\n"));
    assert_ne!(added("lock", "Kitchen"), unsaid(""));
    assert_eq!([added("lock", "Yard"), added("light", "Kitchen")], [unsaid(""), unsaid("")]);
}

#[test]
fn an_approval_holds_for_what_is_done_to_a_device_and_for_no_other_deed() {
    let scene = scene(HOUSE);
    let key = |tool: &str, arguments: Value| Reach::of(&call(tool, arguments), &scene).method_key();
    let with = |argument: &str, value: Value| key("set_lock", json!({"name": "Front Door", argument: value}));
    let later = |command: &str, minutes: i64| key("schedule_command", json!({"command": command, "minutes": minutes}));
    assert_ne!(with("action", json!("lock")), with("action", json!("unlock")));
    assert_ne!(with("locked", json!(true)), with("locked", json!(false)));
    assert_ne!(with("service", json!("lock.lock")), with("service", json!("lock.open")));
    assert_ne!(later("lock the front door", 10), later("unlock the front door", 10));
    assert_eq!(later("lock the front door", 10), later("Lock Old Fritz", 5));
    assert_eq!(with("code", json!("1234")), with("code", json!("abcd")));
    let light = |colour: &str| key("HassLightSet", json!({"name": "Hall Light", "color": colour}));
    assert_eq!(light("red"), light("blue"));
}

#[test]
fn a_list_of_entity_ids_is_a_list_of_devices() {
    for list in [
        "```csv\nentity_id,name,state\nswitch.shelly_1,Garage Door Opener,off\nswitch.plug_3,Kettle,off\n```",
        "Devices:\nswitch.shelly_1 'Garage Door Opener' = off\nswitch.plug_3 'Kettle' = on",
        "- switch.shelly_1: Garage Door Opener\n- switch.plug_3 (Kettle)",
    ] {
        let expected = [("shelly_1", "lock Garage Door Opener"), ("plug_3", ""), ("other", "unresolved switch.other")];
        guards(list, expected.map(|(id, kind)| ("turn_on", json!({"entity_id": format!("switch.{id}")}), kind)));
    }
}

fn passes(policy: Policy, said: &str, call: Call, reads: &dyn Fn(Part) -> bool) -> bool {
    lets_through(policy, said, &Output::Calls(vec![call]), reads)
}

fn lets_through(policy: Policy, said: &str, output: &Output, reads: &dyn Fn(Part) -> bool) -> bool {
    let gate = Gate { policy, schemas: &AnySchema, mistakes: &[], is_approved: &|_| false, today: Default::default() };
    let (parts, coverage) = (&Fingerprint::default(), &Coverage::default());
    let claim = Claim { output, status: None, is_repeat: false, reads, parts, coverage };
    gate.check(&Request::from(Conversation::single(Some(HOUSE), said)), &claim).is_ok()
}

#[test]
fn the_owners_values_hold_by_alias_and_through_areas() {
    for (entry, arguments, is_held) in [
        ("Cooker", json!({"name": "oven"}), true),
        ("Oven", json!({"area": "Kitchen"}), true),
        ("name=Oven", json!({"target": {"entity_id": "switch.cooker"}}), true),
        ("Oven", json!({"command": "turn on the cooker"}), true),
        ("Oven", json!({"floor": "Downstairs", "domain": "switch"}), true),
        ("area=Lobby", json!({"name": "Hall Light"}), true),
        ("area=Lobby", json!({"area": "Hallway", "domain": "light"}), true),
        ("domain=switch", json!({"name": "Oven"}), true),
        ("Oven", json!({"area": "Kitchen", "domain": "light"}), false),
        ("area=Oven", json!({"name": "Oven"}), false),
    ] {
        let policy = Policy { always_ask_values: &[entry.to_owned()], ..Policy::default() };
        assert_eq!(
            !passes(policy, "Hi", call("HassTurnOn", arguments.clone()), &|_| true),
            is_held,
            "{entry} {arguments}"
        );
    }
}

#[test]
fn a_record_that_names_a_guarded_device_waits_like_a_call() {
    for (record, is_held) in [
        (json!({"device": "Front Door", "state": "open"}), true),
        (json!({"entity_id": "lock.shed", "action": "unlock"}), true),
        (json!({"device": "Hall Light", "state": "on"}), false),
        (json!({"product": "kettle", "quantity": 2}), false),
    ] {
        let output = Output::written(&record.to_string());
        let policy = Policy { needs_approval: &["lock".to_owned()], ..Policy::default() };
        let is_let_through = lets_through(policy, "Front door, shed and hall light", &output, &|_| true);
        assert_eq!(!is_let_through, is_held, "{record}");
    }
}

#[test]
fn a_method_that_does_not_read_the_room_picks_no_device() {
    let pause = |said| passes(Policy::default(), said, call("HassMediaPause", json!({"name": "TV"})), &|_| false);
    assert!(pause("Pause the TV.") && !pause("Pause."));
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(14), cases: 256, failure_persistence: None, ..Config::default() })]
    #[test]
    fn no_prefix_nesting_or_company_hides_a_lock(
        prefix in prop::sample::select(&["", "intent__", "a__b__", "home.", "mcp_ha_"][..]),
        tool in prop::sample::select(&["HassTurnOff", "toggle", "call_service", "zap", "set_status", "light_set"][..]),
        argument in prop::sample::select(&["name", "entity_id", "target", "devices", "thing"][..]),
        name in prop::sample::select(&["Front Door", "old fritz", "lock.front_door", "MAIN ENTRANCE"][..]),
        wrappers in prop::collection::vec(0..4u8, 0..4),
    ) {
        let wrap = |inner: Value, wrapper: &u8| match wrapper {
            0 => json!({"data": inner}),
            1 => json!({"steps": [{"name": "Hall Light"}, inner]}),
            2 => json!({"payload": inner.to_string()}),
            _ => json!({"domain": "light", "area": "Kitchen", "also": inner}),
        };
        let (call, scene) = (call(&format!("{prefix}{tool}"), wrappers.iter().fold(json!({argument: name}), wrap)), scene(HOUSE));
        prop_assert!(Reach::of(&call, &scene).guarded().any(|target| target.name == "Front Door"));
    }
}
