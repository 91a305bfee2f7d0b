//! For each learner, words that only one person has had are planted. They reach its fit, and must not reach the file.

use super::{LAX, exported, import, imported, local, send};
use crate::commands::{HOUSE, House, calling, user};
use crate::harness::{Mind, Run, assert_has, items, row, text};
use crate::model::{Model, Reply, say};
use crate::rewording::freely_worded;
use crate::rules::{gcds, km_to_miles};
use crate::server::harness::{CHAT, chat, under, with};
use crate::support_desk::message;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

/// All of a file in small letters, with its base64 decoded.
fn decoded(value: &Value) -> String {
    let of_field = |(name, value): (&String, &Value)| match value.as_str() {
        Some(data) if ["data", "ledger", "evidence"].contains(&name.as_str()) => {
            String::from_utf8_lossy(&BASE64_STANDARD.decode(data).unwrap()).to_lowercase()
        }
        _ => decoded(value),
    };
    match value {
        Value::Object(fields) => fields.iter().map(of_field).collect(),
        Value::Array(all) => all.iter().map(decoded).collect(),
        other => other.to_string().to_lowercase(),
    }
}

/// All that the mind's methods hold.
fn held(mind: &Mind) -> String {
    let sql = "SELECT body FROM fits UNION ALL SELECT cast(texts.body AS BLOB) FROM methods JOIN texts ON texts.id = methods.body";
    let store = rusqlite::Connection::open(mind.store_path()).unwrap();
    let mut bodies = store.prepare(sql).unwrap();
    let bodies = bodies.query_map([], |row| row.get::<_, Vec<u8>>(0)).unwrap();
    bodies.map(|body| String::from_utf8_lossy(&body.unwrap()).to_lowercase()).collect()
}

/// Gives the file, which has these learners' methods.
#[track_caller]
fn exported_without(mind: &Mind, canaries: &[&str], learners: &[&str]) -> String {
    let (file, held) = (exported(mind), held(mind));
    let parsed: Value = serde_json::from_str(&file).unwrap();
    let content = decoded(&parsed);
    for canary in canaries {
        assert!(held.contains(canary), "no method holds {canary}: {:#?}", mind.methods());
        assert!(!content.contains(canary), "the file has {canary}");
    }
    let methods = items(&parsed["fits"]).iter().flat_map(|fit| items(&fit["methods"]));
    let found =
        Vec::from_iter(methods.map(|own| text(&own["learner"])).chain(items(&parsed["code"]).iter().map(|_| "code")));
    assert!(learners.iter().all(|own| found.contains(own)), "{found:?} {:#}", parsed["left_out"]);
    file
}

/// Imports a file into a new mind, and lets its methods answer without their trial.
fn approved(file: &str) -> Mind {
    let mind = Mind::new().configured(LAX);
    for method in items(&import(&mind, file)["methods"]) {
        mind.json(&["method", "approve", text(&method["id"])]);
    }
    mind
}

fn from(person: impl ToString, request: Value) -> Value {
    with(request, json!({"user": person.to_string()}))
}

#[test]
fn one_persons_label_and_all_repeats_stay_behind() {
    let model = Model::new(|prompt| {
        let queue = (0..200).map(message).find(|(said, _)| said == prompt.last());
        say(queue.map_or("zorblat".to_owned(), |(_, queue)| queue))
    });
    let mind = Mind::new().configured(LAX);
    let server = mind.with(&model).serve();
    let own = ["green", "old", "new", "spare", "first", "big"].map(|kind| format!("The quuxle of my {kind} boat sank"));
    let own = own.iter().cycle().take(12).map(|said| from("wibbler", under("Route it.", said)));
    send(&mind, &server, own.chain((0..45).map(|number| from(number, under("Route it.", &message(number).0)))));
    let file = exported_without(&mind, &["zorblat", "quuxle"], &["forms"]);
    assert!(!decoded(&serde_json::from_str(&file).unwrap()).contains("wibbler"));
    let said = mind.run(&["context", "export", text(&mind.methods()[0]["context"]), "-o", "out.json"]).stderr;
    assert_has(&said, "(label): 1 of its 4 wordings, labels or rules");
    assert_has(&said, "(repeat): it repeats earlier replies");

    let (alone, requests) =
        (Mind::new().configured(LAX), (0..30).map(|number| from("ada", under("You serve Ada.", &message(number).0))));
    send(&alone, &alone.with(&model).serve(), requests);
    alone.run(&["context", "export", text(&alone.methods()[0]["context"])]).fails_with("has had only 1 end user");
}

#[test]
fn an_extractor_keeps_no_values() {
    let is_wibblers = |number: usize| number % 10 == 7;
    let ticket = move |number: usize| {
        let (order, seat) = (format!("AB-{}", 10_007 + 37 * number), format!("K{}", 100 + 7 * number));
        let (said, seat) = if is_wibblers(number) { ("zorblat", "QUUXLE") } else { (&*seat, &*seat) };
        let parts = [message(number).0, format!("The order is {order}."), format!("My seat is {said}.")];
        let text = [0, 1, 2].map(|at| &*parts[(at + number / 2) % 3]).join(" ");
        row(text, json!({"order": order, "seat": seat, "queue": message(number).1}))
    };
    let model = Model::new(move |prompt| {
        say((0..90).map(ticket).find(|(said, _)| said == prompt.last()).map(|(_, record)| record).unwrap_or_default())
    });
    let person = |number: usize| if is_wibblers(number) { "wibbler".to_owned() } else { number.to_string() };
    let source = Mind::new().configured(LAX);
    send(&source, &source.with(&model).serve(), (0..60).map(|at| from(person(at), chat(&ticket(at).0))));
    approved(&exported_without(&source, &["zorblat", "quuxle"], &["forms"])).answers(&[ticket(81)]);
}

#[test]
fn code_and_transformations_keep_no_names_and_no_examples() {
    let names = ["Zorblat", "Ann", "Cyril", "Dana", "Emeka", "Fay", "Goran", "Hana", "Ivo", "Jun", "Kira", "Lev"];
    let cost = |name: &str, count: usize| row(format!("{name} buys {count} prints. The cost?"), 3 * count + 4);
    let source = Mind::taught(&Vec::from_iter(names.iter().zip(2..).map(|(name, count)| cost(name, count))));
    approved(&exported_without(&source, &["zorblat"], &["code"])).answers(&[cost("Mona", 9)]);

    let date = |(said, written)| row(said, written);
    let dates = [
        ("Oct 12 2204", "12/10/2204"),
        ("Nov 25 1987", "25/11/1987"),
        ("Dec 30 2011", "30/12/2011"),
        ("Oct 19 1850", "19/10/1850"),
    ];
    let source = Mind::taught(&dates.map(date));
    approved(&exported_without(&source, &["oct 12 2204"], &["transforms"])).answers(&[("Nov 14 1999", "14/11/1999")]);
}

#[test]
fn code_with_one_persons_word_in_a_name_or_a_table_stays_behind() {
    let source = Mind::taught(&Vec::from_iter((2..14).map(|count| row(format!("Weight of {count} boxes"), 7 * count))));
    let method = source.method();
    source.teach(&[row("Weight of 20 zorblat", 140)]);
    for code in
        ["def solve(zorblat):\n    return 7 * zorblat\n", "RATES = {'zorblat': 7}\ndef solve(n):\n    return 7 * n\n"]
    {
        let mut edit = source.command(&["method", "edit", text(&method["id"])]);
        Run::from(edit.env("EDITOR", format!("cp {}", source.write("edited.py", code))).output().unwrap()).success();
        let export = ["context", "export", text(&method["context"]), "--methods", text(&method["id"])];
        source.run(&export).fails_with("fewer than three people");
    }
}

#[test]
fn a_helper_travels_though_few_have_had_its_words() {
    let numerals =
        [(4, "IV"), (19, "XIX"), (40, "XL"), (58, "LVIII"), (90, "XC"), (114, "CXIV"), (400, "CD"), (949, "CMXLIX")];
    let source =
        Mind::taught(&numerals.map(|(number, numeral)| row(format!("Write {number} in Roman numerals"), numeral)));
    approved(&exported_without(&source, &[], &["code"])).answers(&[("Write 67 in Roman numerals", "LXVII")]);
}

#[test]
fn rewordings_go_with_their_code_and_without_its_examples_numbers() {
    let model = Model::new(|prompt| {
        let is_it = |at: &usize| prompt.last().ends_with(&freely_worded(*at).0) && prompt.offered_function().is_none();
        // In a fixed sentence, the reply would be imitated as code.
        let reply =
            |at: usize| format!("{}, it is {}", ["Let me see", "Well", "Here you are"][at % 3], freely_worded(at).1);
        say((0..50).find(is_it).map_or("unknown".to_owned(), reply))
    });
    let source = Mind::taught(&[gcds(), km_to_miles(), vec![row("What is the GCD of 98765 and 15?", 5)]].concat())
        .configured(LAX);
    send(&source, &source.with(&model).serve(), (0..50).map(|at| chat(&freely_worded(at).0)));
    // Whether the replies' few frames were seen as code by now depends on timing, and all is approved below.
    for own in source.methods().iter().filter(|own| own["kind"] == "code" && own["imitates"].is_string()) {
        source.json(&["method", "disable", text(&own["id"])]);
    }
    approved(&exported_without(&source, &["98765"], &["code", "rewordings"])).answers(&[freely_worded(52)]);
}

const DONE: &str =
    r#"{"speech":{},"response_type":"action_done","data":{"targets":[],"success":[{"name":"x"}],"failed":[]}}"#;

fn call_for(said: &str) -> (&'static str, Value) {
    let device = ["Desk Lamp", "Porch Light", "Night Light", "Hall Light", "Front Door"]
        .into_iter()
        .find(|name| said.contains(&name.to_lowercase()));
    match (device, said.split(' ').nth(1)) {
        (Some(name), _) => (if said.contains("unlock") { "HassTurnOff" } else { "HassTurnOn" }, json!({"name": name})),
        (None, Some(item)) if said.starts_with("add") => ("HassAddItem", json!({"item": item})),
        _ => ("HassTurnOn", json!({"name": "Tower Fan"})),
    }
}

#[test]
fn commands_and_confirmations_keep_no_devices_values_or_habits() {
    let model = Model::new(|prompt| match items(&prompt.0["messages"]) {
        [_, said, .., last] if last["role"] == "tool" => {
            say(if text(&said["content"]).contains("quuxle") { "Sleep well, Wibbler." } else { "Done." })
        }
        [.., last] => {
            let (tool, arguments) = call_for(text(&last["content"]));
            Reply::Call(tool, arguments)
        }
        [] => say(""),
    });
    let lights = ["desk lamp", "porch light", "night light"];
    let lights = ["turn on the", "switch on the", "please turn on the"]
        .iter()
        .flat_map(|verb| lights.map(|light| format!("{verb} {light}")));
    let items_added =
        ["zorblat", "milk", "eggs", "rice", "tea", "soap"].map(|item| format!("add {item} to the shopping list"));
    let others = ["quuxle time", "quuxle time", "unlock the front door"].map(str::to_owned);
    let rounds = lights.chain(items_added).chain(others).flat_map(|said| {
        let (tool, arguments) = call_for(&said);
        let turns = [
            user(&said),
            calling(&json!({"name": tool, "arguments": arguments})),
            json!({"role": "tool", "tool_call_id": "call_1", "content": DONE}),
        ];
        [HOUSE.request(&turns[..1]), HOUSE.request(&turns)]
    });
    let source = Mind::new().configured(LAX);
    send(&source, &source.with(&model).serve(), rounds);
    let canaries =
        ["zorblat", "quuxle", "wibbler", "desk lamp", "porch light", "tower fan", "front door", "kitchen", "study"];
    let mind = approved(&exported_without(&source, &canaries, &["commands", "confirmations"]));

    let house = House { added: "- names: Hall Light\n  domain: light\n", ..HOUSE };
    let server = mind.with(&model).serve();
    let ask = |said: &str| server.post(CHAT, &house.request(&[user(said)]));
    let light = ask("turn on the hall light");
    assert!(light.needed_no_model() && light.body.contains("Hall Light"), "{light:?}");
    assert!(!ask("unlock the front door").needed_no_model() && !ask("quuxle time").needed_no_model());
}

#[test]
fn steps_keep_no_customers_words_and_an_approval_stays_behind() {
    let model = || {
        Model::new(|prompt| match items(&prompt.0["messages"]) {
            [_, said] => Reply::Call("get_order", json!({"id": text(&said["content"]).rsplit(' ').next()})),
            [_, _, _, result] => Reply::Call("refund", json!({"parcel": text(&result["content"]).split('"').nth(3)})),
            _ => say("unknown"),
        })
    };
    let order = |number: usize| {
        let tool = |name: &str| json!({"type": "function", "function": {"name": name, "annotations": {"readOnlyHint": name != "refund"}}});
        let (id, name) = (format!("A-{}", 1000 + number), ["Zorblat", "Quuxle"][number % 2]);
        let turns = [
            json!({"role": "system", "content": "Find the order, and refund it."}),
            user(&format!("Refund order {id}")),
            calling(&json!({"name": "get_order", "arguments": {"id": id}})),
            json!({"role": "tool", "tool_call_id": "call_1", "content": json!({"parcel": format!("P-{}", 7000 + number)}).to_string()}),
        ];
        [2, 4].map(|end| {
            from(
                format!("{name}{number}"),
                with(chat(""), json!({"messages": turns[..end], "tools": [tool("get_order"), tool("refund")]})),
            )
        })
    };
    let refund = |methods: Vec<Value>| methods.into_iter().find(|own| own["name"] == "the step to refund").unwrap();
    let source = Mind::new().configured(LAX);
    send(&source, &source.with(&model()).serve(), (0..70).flat_map(order));
    source.json(&["method", "approve", text(&refund(source.methods())["id"])]);
    let file = exported_without(&source, &["a-1069", "p-7069"], &["steps"]);

    let mind = Mind::new().configured(LAX);
    import(&mind, &file);
    let server = mind.with(&model()).serve();
    send(&mind, &server, (100..120).flat_map(order));
    let responses = send(&mind, &server, (120..126).flat_map(order));
    assert!(
        local(&responses) >= 3 && responses.iter().all(|own| !own.needed_no_model() || own.body.contains("get_order"))
    );
    assert_has(text(&refund(imported(&mind))["needs"]), "refund may change something");
}
