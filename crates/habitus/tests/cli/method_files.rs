//! `method edit`, `export` and `import`, and code that misbehaves.

use crate::harness::{Mind, Run, assert_has, assert_lacks, items, row, text};
use crate::rules::{COUNTS, gcds, tickets, tickets_at};
use serde_json::{Value, json};
use std::process::Command;

const UNSEEN: &str = "What do 14 tickets cost?";

/// A second mind that has imported the first one's method.
fn importing(mind: &Mind, flags: &[&str]) -> Mind {
    let export = mind.run(&[&["method", "export", &mind.method_id()], flags].concat()).success();
    let other = mind.sibling("other");
    other.pipe(&["method", "import", "-"], &export).success();
    other
}

#[test]
fn show_prints_the_code_the_wordings_and_the_evidence() {
    let mind = Mind::taught(&gcds());
    let shown = mind.run(&["method", "show", text(&mind.method()["name"])]).success();
    for part in ["def solve(a, b):", "What is the GCD of {a: whole number}", "14 verified examples", "taught.jsonl:1"] {
        assert_has(&shown, part);
    }
}

#[test]
fn edited_code_that_passes_the_examples_answers() {
    let mind = Mind::taught(&tickets(&COUNTS));
    let edited = mind.edit("def solve(n):\n    return 17 * n + (3 if n < 50 else 0)\n");
    assert_eq!((text(&edited["stage"]), &edited["verified"]), ("active", &json!(20)));
    mind.json(&["dream"]);
    mind.answers(&[(UNSEEN, "$241"), ("What do 55 tickets cost?", "$935")]);
}

#[test]
fn edited_code_that_contradicts_the_examples_waits_for_approval() {
    let mind = Mind::taught(&tickets(&COUNTS));
    assert_eq!(mind.edit("def solve(n):\n    return 19 * n + 3\n")["stage"], "suspended");
    mind.declines(&[UNSEEN]);
    assert_eq!(mind.steer("approve"), "active");
    mind.answers(&tickets_at(19, &[14, COUNTS[0]]));
}

#[test]
fn an_edit_that_is_no_valid_code_changes_nothing() {
    let mind = Mind::taught(&tickets(&COUNTS[..10]));
    let (id, before) = (mind.method_id(), mind.method());
    mind.pipe(&["method", "edit", &id, "--file", "-"], "def solve(n:\n").fails_with("not valid");
    mind.pipe(&["method", "edit", &id, "--file", "-"], "x = 1\n").fails_with("`solve`");
    mind.run(&["method", "edit", &id]).fails_with("no editor");
    assert_eq!(mind.method(), before);
}

#[cfg(unix)]
#[test]
fn edit_opens_the_code_in_the_editor() {
    let mind = Mind::taught(&tickets(&COUNTS[..10]));
    let code = text(&mind.method()["code"]).to_owned();
    let mut edit = mind.command(&["method", "edit", &mind.method_id()]);
    Run::from(edit.env("EDITOR", "echo '# Checked' >>").output().unwrap()).success();
    assert_eq!(mind.method()["code"], code + "# Checked\n");
    mind.answers(&[(UNSEEN, "$241")]);
}

#[test]
fn an_export_has_no_private_examples_unless_asked() {
    let names = "Okafor Lindqvist Marsh Tanaka Novak Silva Weber Petrov Haddad Moreau Quill Brandt".split(' ');
    let wage = |(name, hours): (&str, i64)| {
        row(format!("Pay for {name}, who worked {} hours", hours + 7_100), 23 * (hours + 7_100))
    };
    let rows: Vec<_> = names.clone().zip(COUNTS).map(wage).collect();
    let mind = Mind::taught(&rows);
    for format in ["json", "py"] {
        let export = mind.run(&["method", "export", &mind.method_id(), "--format", format]).success().to_lowercase();
        assert_has(&export, "def solve(");
        for (name, hours) in names.clone().zip(COUNTS) {
            assert_lacks(&export, &name.to_lowercase());
            assert_lacks(&export, &(hours + 7_100).to_string());
        }
    }
    let export = mind.json(&["method", "export", &mind.method_id(), "--with-examples"]);
    assert_eq!(items(&export["examples"]).len(), 12);
    assert_eq!(export["examples"][0], json!({"input": rows[0].0, "output": rows[0].1}));
}

#[test]
fn a_method_exports_as_python_and_as_webassembly() {
    let mind = Mind::taught(&gcds());
    for file in ["exported.py", "exported.wasm"] {
        mind.run(&["method", "export", &mind.method_id(), "--output", file]).success();
    }
    let mut python = Command::new("python3");
    python.current_dir(mind.path("")).args(["-c", "from exported import solve; print(solve(84, 126))"]);
    assert_eq!(Run::from(python.output().unwrap()).success().trim(), "42");

    let module = std::fs::read(mind.path("exported.wasm")).unwrap();
    assert!(module.starts_with(b"\0asm\x01\0\0\0") && module.windows(5).any(|name| name == b"solve"));
}

#[test]
fn an_import_is_a_candidate_until_it_is_approved() {
    // Examples in the file were not verified here.
    let other = importing(&Mind::taught(&tickets(&COUNTS)), &["--with-examples"]);
    let method = other.method();
    assert_eq!((text(&method["stage"]), &method["verified"]), ("candidate", &json!(0)));
    other.declines(&[UNSEEN, "What do 12 tickets cost?"]);
    assert_eq!(other.steer("approve"), "active");
    other.answers(&[(UNSEEN, "$241")]);
    other.declines(&["What do -4 tickets cost?"]);
}

#[test]
fn an_import_is_active_once_examples_here_check_it() {
    let mind = Mind::taught(&tickets(&COUNTS[..10]));
    let other = importing(&mind, &[]);
    other.teach(&tickets(&COUNTS[10..]));
    importing(&mind, &[]);
    let method = other.method();
    assert_eq!((text(&method["stage"]), text(&method["origin"])), ("active", "imported"));
    other.answers(&[(UNSEEN, "$241")]);
}

#[test]
fn an_import_that_examples_here_contradict_does_not_block_their_rule() {
    let other = importing(&Mind::taught(&tickets(&COUNTS[..10])), &[]);
    other.teach(&tickets_at(19, &COUNTS));
    other.answers(&[(UNSEEN, "$269")]);
}

#[test]
fn a_file_that_is_no_sound_export_is_refused() {
    let mind = Mind::taught(&tickets(&COUNTS[..10]));
    let (export, other) = (mind.json(&["method", "export", &mind.method_id()]), mind.sibling("other"));
    let import_with = |field: &str, value: Value| {
        let mut changed = export.clone();
        changed[field] = value;
        other.pipe(&["method", "import", "-"], &changed.to_string())
    };
    import_with("habitus_method", json!(99)).fails_with("upgrade habitus");
    import_with("parameters", json!(["a", "b", "c"])).fails_with("do not fit");
    import_with("code", json!(["def solve(n:"])).fails_with("not valid");
    import_with("guards", json!("none")).fails_with("no JSON file from `habitus method export`");
    assert!(other.methods().is_empty());
}

#[test]
fn code_that_misbehaves_is_a_recorded_failure_and_the_next_request_works() {
    let mind = Mind::taught(&tickets(&COUNTS[..10]));
    let note = mind.path(mind.write("note.txt", "777"));
    // Each branch lies outside the examples, so the edit passes its checks.
    mind.edit(&format!(
        "def solve(n):
    while n == 101:
        pass
    if n == 102:
        return len('x' * 10**10)
    if n == 103:
        return solve(n)
    if n == 104:
        return int(open({note:?}).read())
    return 17 * n + 3
"
    ));
    let rows = tickets(&[101, 14, 102, 14, 103, 14, 104, 14]);
    let answers = mind.ask_all(&rows.iter().map(|(request, _)| request).collect::<Vec<_>>());
    for (pair, failure) in answers.chunks(2).zip(["too long", "too much memory", "too deeply", "does not allow"]) {
        assert_has(text(&pair[0]["reason"]), failure);
        assert_has(text(&mind.steps(&pair[0], "method_failed")[0]["why"]), failure);
        assert_eq!(pair[1]["answer"], "$241");
    }
    assert_eq!(mind.status()["code_failures"], 4);
    mind.replays();
}
