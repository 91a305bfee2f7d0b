//! JSON replies to free text, learned field by field.

use crate::harness::{Mind, Row, assert_has, text};
use crate::support_desk::message;
use serde_json::{Value, json};

fn ticket(number: usize, with_summary: bool) -> Row {
    let (mut input, queue) = message(number);
    let (order, day) = (format!("AB-{}", 10_007 + 37 * number), 1 + number % 28);
    let has_order = !number.is_multiple_of(5);
    input += &format!(" My phone is {}.", 5_550_100 + number);
    if has_order {
        input += &format!(" The order is {order}.");
    }
    input += &format!(" It happened on {day} March 2026.");
    let mut record = json!({"queue": queue, "order": has_order.then_some(order), "date": format!("2026-03-{day:02}"), "channel": "email"});
    if with_summary {
        record["summary"] = format!("Case {} concerns {queue}, as told", number * 7).into();
    }
    (input, record.to_string())
}

fn tickets(numbers: std::ops::Range<usize>, with_summary: bool) -> Vec<Row> {
    numbers.map(|number| ticket(number, with_summary)).collect()
}

fn answered(mind: &Mind, rows: &[Row]) -> Vec<(Value, Value)> {
    let answers = mind.ask_all(&rows.iter().map(|(input, _)| input).collect::<Vec<_>>());
    let parsed = |json: &str| serde_json::from_str(json).unwrap();
    answers
        .iter()
        .zip(rows)
        .filter_map(|(answer, (_, right))| Some((parsed(answer["answer"].as_str()?), parsed(right))))
        .collect()
}

#[test]
fn fields_are_labels_constants_extracted_converted_or_null() {
    let mind = Mind::taught(&tickets(0..180, false));
    let given = answered(&mind, &tickets(180..210, false));
    assert!(given.len() >= 24 && given.iter().any(|(answer, _)| answer["order"].is_null()), "{given:#?}");
    given.iter().for_each(|(answer, right)| assert_eq!(answer, right));
    let (input, _) = ticket(181, false);
    mind.declines(&[&input.replace("The order is", "That is not order"), &input.replace("AB-", "ref/")]);
}

#[test]
fn a_prose_field_blocks_takeover_until_the_owner_settles_it() {
    let (mind, unseen) = (Mind::taught(&tickets(0..180, true)), tickets(180..190, false));
    let id = mind.method_id();
    assert_eq!(answered(&mind, &unseen), []);
    assert_has(&mind.run(&["status"]).success(), "its field `summary` is prose");
    mind.run(&["method", "approve", &id]).fails_with("is prose");
    mind.run(&["method", "field", &id, "title", "--drop"]).fails_with("it has queue, order, date, channel, summary");

    assert_eq!(mind.json(&["method", "field", &id, "summary", "--constant", "See the \"ticket\""])["stage"], "active");
    assert_eq!(text(&answered(&mind, &unseen)[0].0["summary"]), "See the \"ticket\"");
    mind.json(&["method", "field", &id, "summary", "--drop"]);
    let given = answered(&mind, &unseen);
    assert!(!given.is_empty() && given.iter().all(|(answer, right)| answer == right), "{given:#?}");
    assert_eq!(mind.json(&["method", "field", &id, "summary", "--learn"])["prose"], json!(["summary"]));

    assert_eq!(mind.restore(&["2"])["stage"], "active");
    assert_eq!(text(&answered(&mind, &unseen)[0].0["summary"]), "See the \"ticket\"");
    assert_eq!(mind.changes(), json!(["field", "field", "field", "restore", null]));
}

#[test]
fn a_rule_for_a_field_that_the_schema_forbids_is_refused() {
    let mind = Mind::new();
    let schema = json!({"$ref": "#/$defs/ticket", "$defs": {"ticket": {"required": ["summary"], "properties": {"summary": {"type": "string"}}}}});
    let format = json!({"type": "json_schema", "json_schema": {"name": "ticket", "schema": schema}});
    let logged = |(input, output): &Row| {
        let messages = json!([{"role": "user", "content": input}, {"role": "assistant", "content": output}]);
        json!({"messages": messages, "response_format": format}).to_string() + "\n"
    };
    mind.json(&["teach", mind.write("log.jsonl", tickets(0..180, true).iter().map(logged).collect::<String>())]);
    let id = mind.method_id();
    mind.run(&["method", "field", &id, "summary", "--drop"]).fails_with("\"summary\" is a required property");
    mind.run(&["method", "field", &id, "summary", "--json-constant", "null"]).fails_with("could answer nothing");
    assert_eq!(mind.changes(), json!([null]));
    mind.json(&["method", "field", &id, "channel", "--drop"]);
    assert_eq!(mind.json(&["method", "field", &id, "summary", "--constant", "none"])["stage"], "active");

    // An earlier release let it be dropped.
    mind.alter("UPDATE parts SET steering = json_set(steering, '$.fields.summary', NULL)");
    mind.run(&["method", "approve", &id]).fails_with("is a required property");
}

#[test]
fn amounts_with_a_decimal_comma_are_read_whole() {
    let invoice = |number: usize, cents: usize| {
        let euros = if cents < 100_000 {
            (cents / 100).to_string()
        } else {
            format!("{}.{:03}", cents / 100_000, cents / 100 % 1000)
        };
        let record = json!({"nr": format!("RE-{number}"), "eur": cents as f64 / 100.0});
        (format!("Rechnung RE-{number} über {euros},{:02} EUR", cents % 100), record.to_string())
    };
    let mind = Mind::taught(&(1..=90).map(|n| invoice(1_000 + 7 * n, 3_217 * n + 1)).collect::<Vec<_>>());
    mind.is_never_wrong(&[invoice(77, 250), invoice(78, 199)]);
    mind.answers(&[invoice(2_001, 45_005), invoice(2_002, 120_050)]);
}

#[test]
fn code_never_writes_broken_json() {
    let booking =
        |seats: usize| (format!("Book {seats} seats"), json!({"seats": seats, "price": 17 * seats + 3}).to_string());
    let mind = Mind::taught(&(3..17).map(booking).collect::<Vec<_>>());
    mind.answers(&[booking(20)]);
    mind.is_never_wrong(&[("Book two seats", booking(2).1)]);
}

/// Only what a word means tells its field, and none of those asked was taught.
#[test]
fn the_embedders_tokens_tell_a_value_that_no_example_had_through_ask_and_the_server() {
    let cities = "paris london berlin madrid rome vienna lisbon dublin oslo prague athens warsaw tokyo sydney toronto chicago boston moscow cairo munich geneva milan seattle denver zurich brussels helsinki budapest";
    let foods = "pizza pasta bread cheese soup rice salad cake butter chicken sausage noodles pancakes bacon yogurt curry beans tomatoes cookies sandwiches potatoes steak mushrooms onions carrots biscuits pudding lettuce";
    let openings = ["Tell me about", "I dream of", "We talked about"];
    let rows = |range: std::ops::Range<usize>| {
        let words =
            |field, all: &'static str| all.split(' ').take(range.end).skip(range.start).map(move |word| (field, word));
        let one = |(at, (field, word)): (usize, (&str, &str))| {
            let mut record = json!({"city": null, "food": null});
            record[field] = word.into();
            (format!("{} {word}", openings[at % 3]), record.to_string())
        };
        words("city", cities).chain(words("food", foods)).enumerate().map(one).collect::<Vec<Row>>()
    };
    let mind = Mind::new().configured("[learning]\nmax_error = 0.1");
    mind.teach(&rows(0..22));
    let given = answered(&mind, &rows(22..25));
    assert!(given.len() >= 4 && given.iter().all(|(answer, right)| answer == right), "{given:#?}");
    // These have been embedded before, by another process, and the others never.
    let server = mind.serve();
    let served: Vec<_> = rows(22..28)
        .into_iter()
        .map(|(input, right)| (server.ask(&input), right))
        .filter(|(own, _)| own.status == 200)
        .collect();
    assert!(served.len() > given.len() && served.iter().all(|(own, right)| own.content() == *right));
    mind.replays();
}
