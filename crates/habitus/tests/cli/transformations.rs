//! Transformations of short texts, alone and beside code.

use crate::harness::{Mind, Row, assert_has, items, json_lines, row, text};

const ADDRESSES: [&str; 10] = [
    "ada@lovelace.example",
    "alan.turing@mail.bletchley.example",
    "g_hopper@navy.example",
    "emmy1882@erlangen.example",
    "k.goedel@ias.example",
    "jvn@los-alamos.example",
    "claude_shannon@bell.labs.example",
    "b.liskov@mit.example",
    "dk38@stanford.example",
    "edsger@tue.example",
];

fn domains() -> Vec<Row> {
    ADDRESSES.map(|address| row(address, address.split_once('@').unwrap().1)).to_vec()
}

#[test]
fn a_few_rows_teach_a_rule_and_teach_names_what_would_settle_it() {
    let rows = [
        ("Oct 12 2204", "12/10/2204"),
        ("Nov 25 1987", "25/11/1987"),
        ("Dec 30 2011", "30/12/2011"),
        ("Oct 19 1850", "19/10/1850"),
    ];
    let mind = Mind::new();
    let said = mind
        .run(&["teach", mind.write("rows.jsonl", json_lines(&rows.map(|(input, output)| row(input, output))))])
        .success();
    assert_has(said.split_once("Teach them to settle that").unwrap().1, "Jan ");
    mind.answers(&[("Dec 24 1999", "24/12/1999")]);
    mind.declines(&["Jan 12 2021", "Nov 31 2021", "What day was Dec 24 1999?"]);
    assert_has(&mind.run(&["method", "show", &mind.method_id()]).success(), "the first date or time");
    mind.replays();
}

#[test]
fn it_answers_the_shapes_that_code_lacks_until_the_owner_edits_or_stops_that_code() {
    let request = "sophie.germain_2@paris.example";
    for change in ["disable", "edit"] {
        let mind = Mind::taught(&domains());
        mind.answers(&[(request, "paris.example")]);
        for code in mind.methods().iter().filter(|method| method["kind"] == "code") {
            let (id, file) = (text(&code["id"]), mind.write("code.py", "def solve(text):\n    return text + ''\n"));
            mind.json(&["method", change, id, "--file", file][..if change == "edit" { 5 } else { 3 }]);
        }
        mind.declines(&[request]);
    }
}

#[test]
fn a_code_methods_doubts_are_named_too() {
    let band = |own: i32| row(format!("Band of {own}?"), format!("{} to {}", own / 10 * 10, own / 10 * 10 + 10));
    let mind = Mind::new();
    let lesson = mind.teach(&[12, 257, 37, 118, 64, 205, 83, 171, 29, 146, 313, 58].map(band));
    let named: Vec<&str> = items(&lesson["settling"]).iter().map(|own| text(&own["input"])).collect();
    assert!(!named.is_empty() && named.iter().all(|own| own.ends_with("0?")), "{lesson:#}");
    mind.declines(&named);
}
