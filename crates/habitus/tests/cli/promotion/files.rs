//! Files that cannot be imported.

use super::{LAX, exported, import};
use crate::harness::{Mind, row, text};
use crate::support_desk::messages;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

/// With a checksum that fits, as another version of habitus or a forger would write it.
fn sealed(mut file: Value, pointer: &str, value: Value) -> String {
    *file.pointer_mut(pointer).unwrap() = value;
    let content = json!(["definition", "embedder", "left_out", "code", "fits"].map(|field| &file[field]));
    file["checksum"] = format!("{:x}", Sha256::digest(content.to_string())).into();
    file.to_string()
}

#[test]
fn a_file_that_is_damaged_edited_or_from_elsewhere_is_refused_and_changes_nothing() {
    let source = Mind::new().configured(LAX);
    source.teach(
        &[messages(0..45), (2..16).map(|count| row(format!("Weight of {count} boxes"), 7 * count)).collect()].concat(),
    );
    let good = exported(&source);
    let file: Value = serde_json::from_str(&good).unwrap();
    let with = |pointer: &str, value: Value| sealed(file.clone(), pointer, value);
    let fit = BASE64_STANDARD.decode(text(&file["fits"][0]["sections"][0]["data"])).unwrap();

    let mind = Mind::new();
    let server = mind.serve();
    for (bad, message) in [
        (good[..good.len() / 2].to_owned(), "it is cut short"),
        (String::new(), "no file from `habitus context export`"),
        ("input,output\n1,2\n".to_owned(), "no file from `habitus context export`"),
        (json!({"habitus_method": 1}).to_string(), "`habitus method import` reads it"),
        (good.replace("\"habitus_context\": 1", "\"habitus_context\": 2"), "it has format 2"),
        (good.replace("Weight of", "Height of"), "changed after its export"),
        (good.replace("\"is_alone\"", "\"approved\": true, \"is_alone\""), "unknown field `approved`"),
        (with("/embedder", json!({"name": "other/embedder", "fingerprint": "0"})), "read the embedder other/embedder"),
        (with("/fits/0/sections/0/format", json!(99)), "cannot read format 99 of the learner forms"),
        (with("/fits/0/sections/0/data", BASE64_STANDARD.encode(&fit[..fit.len() / 2]).into()), "a fit cannot be read"),
        (with("/fits/0/methods/0/key", json!("form 1")), "a fit cannot be read"),
        (with("/fits/0/methods/0/evidence", json!("AAAA")), "evidence cannot be read"),
        (with("/code/0/method/code", json!("print(1)")), "must define a function named `solve`"),
        (with("/code/0/method/parameters", json!([])), "its guards do not fit its parameters"),
    ] {
        server.send("POST", "/v1/mind/imports", &[], &bad).fails_with(400, message);
    }
    std::fs::File::create(mind.path("huge.json")).unwrap().set_len(129 << 20).unwrap();
    mind.run(&["context", "import", "huge.json"]).fails_with("more than the limit");
    mind.run(&["context", "show", "1"]).fails_with("there is no context 1");
    assert!(mind.methods().is_empty());

    // An editor's line ends are no change.
    import(&mind, &format!("\u{feff}{}", good.replace('\n', "\r\n")));
    assert_eq!(mind.methods().len(), 2);
    server.get("/v1/mind/contexts/9/export").fails_with(404, "there is no context 9");
    server.get("/v1/mind/contexts/1/export?methods=77").fails_with(404, "no method 77 in context 1");
}
