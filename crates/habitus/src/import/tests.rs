use habitus_method::conversation::MAX_TEXT_BYTES;
use std::path::Path;

use proptest::prelude::*;
use serde_json::json;

use super::*;

fn parse_as(wanted: Wanted, name: &str, text: impl AsRef<[u8]>) -> Result<Vec<Row>> {
    parse(Path::new(name), text.as_ref(), &Columns::default(), wanted)
}

/// Each row as `input => output`.
fn pairs(rows: Result<Vec<Row>>) -> Vec<String> {
    let pair = |row: Row| {
        let input = &row.turns.last().unwrap().content;
        format!("{input} => {}", row.output.as_deref().unwrap_or("?"))
    };
    rows.unwrap().into_iter().map(pair).collect()
}

fn examples(name: &str, text: impl AsRef<[u8]>) -> Vec<String> {
    pairs(parse_as(Wanted::Examples, name, text))
}

fn requests(name: &str, text: &str) -> Vec<String> {
    pairs(parse_as(Wanted::Requests, name, text))
}

#[track_caller]
fn assert_refused(name: &str, text: impl AsRef<[u8]>, parts: &[&str]) {
    let message = parse_as(Wanted::Examples, name, text).unwrap_err().to_string();
    for part in parts {
        assert!(message.contains(part), "{part:?} is not in {message:?}");
    }
}

#[test]
fn every_layout_of_a_table_gives_the_same_rows() {
    for text in [
        "input,output\n\"a, b\",1\nc,2",
        "\u{feff}Question ; ANSWER\r\na, b;1\r\nc;2\r\n",
        "sep=;\ntext;label\na, b;1\nc;2\n",
        "id\tprompt\tcompletion\r1\ta, b\t1\r2\tc\t2\r",
        "Questions\nExported,today\n,,\n,input,output,\n,\"a, b\",1,\n\n,,,\n,c,2,a note\n",
        "input,output\n\"a, b\",1\n\u{feff}Input,Output\nc,2\n",
        "input,output,note\n\"a, b\",1,x,\nc,2,,\n",
        "\"input\", \"output\"\n\"a, b\" , \"1\"\nc,=\"2\"\n",
        "label,output,text,input\nx,1,y,\"a, b\"\nx,2,y,c\n",
    ] {
        assert_eq!(examples("t.csv", text), ["a, b => 1", "c => 2"], "{text}");
    }
}

#[test]
fn every_layout_of_json_gives_the_same_rows() {
    let (a, b) = (r#"{"text": "a", "label": 1}"#, r#"{"Text": " b ", "label": "2"}"#);
    for text in [
        format!("{a}\r\n\r\n\u{feff}{b}\r\n"),
        format!("[\n{a},\n{b}\n]"),
        format!("```jsonl\n{a}\n{b}\n```\n"),
        format!(r#"{{"tags": ["x"], "text": "a title", "data": {{"rows": [{a}, {b}]}}}}"#),
        format!("{a},\n{b},").replace(": ", ":\n"),
    ] {
        assert_eq!(examples("-", &text), ["a => 1", "b => 2"], "{text}");
    }
}

#[test]
fn json_outputs_keep_their_written_form() {
    let text = r#"{"input": "a", "output": 12.50}
        {"input": 7, "output": true}
        {"input": "c\r\nd", "output": {"z": [1.0, 12345678901234567890123], "a": "\u00e9 \" "}}"#;
    let object = "c\nd => {\"z\":[1.0,12345678901234567890123],\"a\":\"é \\\" \"}";
    assert_eq!(examples("t.jsonl", text), ["a => 12.50", "7 => true", object]);
}

#[test]
fn rows_know_their_lines() {
    let lines = |name, text| -> Vec<u64> {
        let rows = parse_as(Wanted::Examples, name, text).unwrap();
        rows.iter().map(|row| row.line).collect()
    };
    let table = "sep=,\r\ninput,output\r\n\r\n\"a\r\nb\",1\r\n\r\nc,2\r\n";
    assert_eq!(lines("t.csv", table), [4, 7]);
    let array = "[\n{\"input\":1,\n\"output\":1},\n\n{\"input\":2,\"output\":2}]";
    assert_eq!(lines("t.json", array), [2, 5]);
}

#[test]
fn bad_rows_of_a_table_are_named_together() {
    let text = "input,output\nfine,1\n,2\nb,\nc, d,3\ne,#DIV/0!\n\"f,4\ng,5\n";
    let faults = [
        "5 bad rows",
        "t.csv:3: the input is empty",
        "t.csv:4: the output is missing",
        "t.csv:5: the row has 3 cells",
        "t.csv:6: #DIV/0!",
        "t.csv:7: a quote is not closed",
    ];
    assert_refused("t.csv", text, &faults);
    let many = format!("input,output\n{}", "a,\n".repeat(20));
    assert_refused("t.csv", many, &["20 bad rows", "and 12 more"]);
}

#[test]
fn a_stray_quote_or_comma_never_moves_text_silently() {
    assert_refused("t.csv", "input,output\n\"a,1\n\"b\",2\n", &[":2: a quote"]);
    assert_refused("t.csv", "input,output\na,\"1\nb,2\n", &[":2: a quote"]);
    assert_refused("t.csv", "input,output,note\na,1,\nb, c,2,\n", &[":3: the row has 4"]);
}

#[test]
fn a_total_is_not_an_example() {
    assert_refused("t.csv", "input,output\na,1\nTotal:,1\n", &[":3: the last row is a total"]);
    assert_refused("t.csv", "input,output,rating\na,b,5\nc,d,4\nTotal,,9\n", &[":4: the last row is a total"]);
    assert_eq!(examples("t.csv", "input,output\ntotal,totale\n"), ["total => totale"]);
}

#[test]
fn data_above_a_header_is_not_taken_for_a_title() {
    assert_refused("t.csv", "a,1\nb,2\nc,3\ninput,output\nd,4\n", &[":1: no column"]);
}

#[test]
fn bad_rows_of_json_are_named_together() {
    let text = r#"{"input": "a", "output": 1
        {"input": "b", "output": 2}
        {"input": "c", "label": 3}
        {"input": "d", "output": null}
        {"input": "e", "output": 1, "output": 2}
        {'input': 'f'}
        7"#;
    let faults = [
        "6 bad rows",
        ":1: broken JSON",
        ":3: the field \"output\" is missing",
        ":4: the output is missing",
        ":5: the field \"output\" is given twice",
        ":6: broken JSON",
        ":7: the row is not an object",
    ];
    assert_refused("t.jsonl", text, &faults);
    assert_refused("t.json", "[\n{\"input\": 1},\n{\"input\" 2}\n]", &["t.json:3: broken"]);
}

#[test]
fn unclear_columns_are_listed_and_flags_settle_them() {
    let text = "Frage;Antwort\na;1\n";
    assert_refused("t.csv", text, &[r#""Frage", "Antwort""#, "--input-column"]);
    let columns = Columns { input: Some("frage".into()), output: Some("Antwort".into()) };
    let rows = parse(Path::new("t.csv"), text.as_bytes(), &columns, Wanted::Examples);
    assert_eq!(pairs(rows), ["a => 1"]);
    let rivals = [r#"any of "answer", "category""#, "--output-column"];
    assert_refused("t.csv", "question,answer,category\na,1,x\n", &rivals);
    let splits = r#"{"train": [{"input": 1}], "test": [{"input": 2}]}"#;
    assert_refused("t.json", splits, &[r#""train", "test""#]);
}

#[test]
fn requests_need_no_output() {
    for (name, text) in [
        ("-", "[x] a, b\n\nc\n"),
        ("t.csv", "input\n[x] a, b\nc\n"),
        ("t.txt", "input\toutput\n[x] a, b\t#REF!\nc\n"),
        ("t.json", r#"["[x] a, b", "c"]"#),
        ("-", "{\"input\": \"[x] a, b\", \"output\": 1}\n{\"input\": \"c\"}"),
    ] {
        assert_eq!(requests(name, text), ["[x] a, b => ?", "c => ?"], "{text}");
    }
    assert_eq!(requests("-", "Text, then call Ana\n"), ["Text, then call Ana => ?"]);
}

#[test]
fn a_chat_row_keeps_its_turns_and_tools() {
    let call = json!({"function": {"name": "dim", "arguments": "{\"to\": 0.50}"}});
    let row = json!({
        "messages": [
            {"role": "developer", "content": "Be brief."},
            {"role": "user", "content": [{"type": "text", "text": "Dim it"}]},
            {"role": "assistant", "content": null, "tool_calls": [call]},
        ],
        "tools": [{"type": "function"}],
        "response_format": {"type": "json_object"},
    });
    let mut expected = Row {
        extras: None,
        line: 1,
        turns: vec![RowTurn::new("system", "Be brief."), RowTurn::new("user", "Dim it")],
        tools: Some(r#"{"tools":[{"type":"function"}],"response_format":{"type":"json_object"}}"#.into()),
        logged: super::Logged::default(),
        output: Some(r#"{"name":"dim","arguments":{"to":0.5}}"#.into()),
    };
    let read = |wanted| parse_as(wanted, "t.jsonl", row.to_string()).unwrap();
    assert_eq!(read(Wanted::Examples), [expected.clone()]);
    expected.output = None;
    assert_eq!(read(Wanted::Requests), [expected]);
}

#[test]
fn a_logged_reply_is_an_example_only_if_it_is_whole() {
    let logged = |response| {
        let request = json!({"messages": [{"role": "user", "content": "Hi"}]});
        json!({"request": request, "response": response}).to_string()
    };
    let ending = |why| json!({"choices": [{"message": {"content": "Hello"}, "finish_reason": why}]});
    assert_eq!(examples("t.jsonl", logged(ending("stop"))), ["Hi => Hello"]);
    assert_eq!(examples("t.jsonl", logged(json!("Hello"))), ["Hi => Hello"]);
    assert_refused("t.jsonl", logged(ending("length")), &["cut short"]);
    assert_refused("t.jsonl", logged(json!({"error": "busy"})), &["is an error"]);
}

#[test]
fn chat_rows_need_text_and_a_reply() {
    let asking = |content| json!({"messages": [{"role": "user", "content": content}]}).to_string();
    let image = json!([{"type": "image_url", "image_url": {"url": "cat.png"}}]);
    assert_refused("t.jsonl", asking(image), &[":1:", "image_url", "only text"]);
    assert_refused("t.jsonl", asking(json!("Hi")), &["the reply is missing"]);
}

#[test]
fn only_well_formed_text_is_read() {
    let units = "\u{feff}input\toutput\né\t1".encode_utf16();
    let utf16: Vec<u8> = units.flat_map(u16::to_le_bytes).collect();
    assert_eq!(examples("t.txt", utf16), ["é => 1"]);
    assert_refused("t.csv", b"input,output\ncaf\xe9,1\n", &["t.csv:2:", "UTF-8"]);
    assert_refused("t.xlsx", b"PK\x03\x04\x14\0\0\0", &["save", "CSV"]);
}

#[test]
fn a_file_needs_rows() {
    for text in ["", "\n\n", "input,output\n,\n", "[]", r#"{"examples": []}"#] {
        assert_refused("-", text, &["stdin has no rows"]);
    }
}

#[test]
fn limits_are_enforced() {
    let with_input = |size| format!("input,output\n{},1\n", "a".repeat(size));
    assert_eq!(examples("t.csv", with_input(MAX_TEXT_BYTES)).len(), 1);
    assert_refused("t.csv", with_input(MAX_TEXT_BYTES + 1), &[":2:", "limit of 64 KB"]);

    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(MAX_FILE_BYTES + 1).unwrap();
    let refusal = read(file.path(), &[], &Columns::default(), Wanted::Examples).unwrap_err();
    assert!(refusal.to_string().contains("limit of 256 MB"));
}

proptest! {
    #[test]
    fn what_a_csv_writer_saves_is_read_back(
        cells in prop::collection::vec(["[a\",;][a é\",;\t\n]{0,8}[a\",;]"; 2], 1..6),
        delimiter in prop::sample::select(b",;\t".to_vec()),
    ) {
        let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
        writer.write_record(["input", "output"]).unwrap();
        for row in &cells {
            writer.write_record(row).unwrap();
        }
        let expected: Vec<String> = cells.iter().map(|row| row.join(" => ")).collect();
        prop_assert_eq!(examples("t.csv", writer.into_inner().unwrap()), expected);
    }

    #[test]
    fn no_text_causes_a_panic(
        text in r#"(input|output|"input":|"messages":|"role":"user"|sep=|é|\x{feff}|[\[\]{}",;1 \n\r\\]){0,30}"#,
        name in "t\\.(csv|json|txt)",
    ) {
        for wanted in [Wanted::Examples, Wanted::Requests] {
            let _ = parse_as(wanted, &name, &text);
        }
    }
}

#[test]
fn a_gzipped_file_reads_as_the_plain_one() {
    let zipped = |text: &str| {
        let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        std::io::Write::write_all(&mut encoder, text.as_bytes()).unwrap();
        encoder.finish().unwrap()
    };
    let (first, second) = ("{\"input\": \"a\", \"output\": \"b\"}\n", "{\"input\": \"c\", \"output\": \"d\"}\n");
    // A rotated log is often several parts, one after another.
    assert_eq!(
        examples("log.jsonl.gz", [zipped(first), zipped(second)].concat()),
        examples("log.jsonl", [first, second].concat())
    );
    assert_eq!(examples("t.CSV.GZ", zipped("input;output\na;b\n")), examples("t.csv", "input,output\na,b\n"));
    assert_refused("log.jsonl.gz", &zipped(first)[..20], &["log.jsonl.gz", "cut off"]);
}

#[test]
fn a_logged_text_that_looks_like_a_call_is_not_read_as_one() {
    let written = r#"{"name":"dim","arguments":{}}"#;
    let row = serde_json::json!({
        "request": {"messages": [{"role": "user", "content": "Show a call"}], "tools": [{"name": "dim"}]},
        "response": {"choices": [{"message": {"role": "assistant", "content": written}}]},
    });
    let stored = parse_as(Wanted::Examples, "log.jsonl", row.to_string()).unwrap().remove(0).output.unwrap();
    assert_eq!(habitus_method::Output::from_stored(&stored, true), habitus_method::Output::written(written));
}
