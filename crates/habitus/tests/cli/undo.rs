//! Verdicts that are changed, repeated and taken back.

use crate::harness::{Mind, assert_has, items, row, text};
use crate::model::Model;
use crate::rules::{COUNTS, tickets, tickets_at};
use crate::server::harness::{CHAT, Server, chat, with};
use crate::support_desk::messages;
use serde_json::{Value, json};

const CAPITAL: &str = "What is the capital of Australia?";
const UNSEEN: &str = "What do 14 tickets cost?";

impl Mind {
    #[track_caller]
    fn undo(&self, answer: &Value) -> Value {
        self.json(&["feedback", text(&answer["id"]), "--undo"])
    }

    fn rows_of(&self, sql: &str) -> String {
        let store = rusqlite::Connection::open(self.store_path()).unwrap();
        store.query_row(&format!("SELECT json_group_array(json(own)) FROM ({sql})"), [], |row| row.get(0)).unwrap()
    }

    /// All that verdicts change, but for the log.
    fn beliefs_about_answers(&self) -> Value {
        let status = self.status();
        let tables = [
            "SELECT json_array(conversation, output, status) AS own FROM examples WHERE status NOT IN ('undone', 'observed') ORDER BY id",
            "SELECT json_array(id, is_right) AS own FROM requests WHERE is_right IS NOT NULL",
            "SELECT state -> '$.self_model.verdicts' AS own FROM mind",
            "SELECT json_array(round(confidence, 3), round(outcomes, 3)) AS own FROM spaces WHERE outcomes > 0",
            "SELECT json_array(source, target, kind, weight) AS own FROM edges",
        ];
        let counts = ["examples", "quarantined", "spaces"].map(|name| status[name].clone());
        json!([counts, self.methods(), tables.map(|sql| self.rows_of(sql))])
    }
}

fn ask_for(mind: &Mind, rows: &[(String, String)]) -> Vec<Value> {
    mind.ask_all(&rows.iter().map(|(request, _)| request).collect::<Vec<_>>())
}

#[test]
fn a_slip_on_right_is_taken_back_and_the_correction_returns() {
    let mind = Mind::new();
    let answer = mind.with(&Model::saying("Sydney")).ask(CAPITAL);
    mind.run(&["feedback", text(&answer["id"]), "--undo"]).fails_with("no verdict to take back");
    mind.correct(&answer, "Canberra");
    mind.confirm(&answer);
    mind.answers(&[(CAPITAL, "Sydney")]);

    assert_has(&mind.run(&["feedback", text(&answer["id"]), "--undo"]).success(), "corrected to “Canberra” again");
    mind.answers(&[(CAPITAL, "Canberra")]);
    assert_eq!(mind.undo(&answer)["right"], Value::Null);
    mind.declines(&[CAPITAL]);
    assert_eq!([&mind.status()["examples"], &mind.status()["quarantined"]], [0, 0]);
    assert_eq!(mind.steps(&answer, "verdict_taken_back").len(), 2);
    mind.replays();
}

#[test]
fn a_verdict_counts_once_however_often_it_is_flipped_or_repeated() {
    let judged = |flags: &[&str]| {
        let mind = Mind::new();
        let answer = mind.with(&Model::saying("Sydney")).ask(CAPITAL);
        flags.iter().for_each(|flag| drop(mind.json(&["feedback", text(&answer["id"]), flag])));
        mind.beliefs_about_answers()
    };
    assert_eq!(judged(&["--right", "--wrong", "--wrong", "--right", "--right"]), judged(&["--right"]));
    assert_eq!(judged(&["--wrong", "--right", "--wrong"]), judged(&["--wrong"]));
    assert_eq!(judged(&["--wrong", "--wrong", "--wrong", "--undo"]), judged(&[]));
}

#[test]
fn a_suspended_method_returns_and_is_suspended_again_with_the_verdict() {
    let mind = Mind::taught(&tickets(&COUNTS));
    let (first, second, before) = (mind.ask(UNSEEN), mind.ask(UNSEEN), mind.method());
    mind.correct(&first, "$269");
    for slip in [&first, &second] {
        mind.confirm(slip);
        assert_eq!(mind.method()["stage"], "active");
        mind.undo(slip);
        assert_eq!(mind.method()["stage"], "suspended");
    }
    mind.undo(&first);
    assert_eq!(mind.method(), before);
    mind.answers(&tickets(&[14, 16]));
}

#[test]
fn a_rule_that_corrections_changed_returns_with_its_examples_and_its_approval() {
    let mind = Mind::taught(&tickets(&COUNTS[..8]));
    mind.steer("approve");
    let dearer = tickets_at(19, &COUNTS[8..]);
    let (answers, before) = (ask_for(&mind, &dearer), mind.method());
    answers.iter().zip(&dearer).for_each(|(answer, (_, right))| drop(mind.correct(answer, right)));
    mind.undo(&answers[1]);
    mind.answers(&tickets_at(19, &[14, COUNTS[0]]));

    [7, 0, 11, 3, 2, 9, 4, 10, 5, 8, 6].into_iter().for_each(|at| drop(mind.undo(&answers[at])));
    assert_eq!(mind.method(), before);
    mind.answers(&tickets(&[14, COUNTS[0], COUNTS[9]]));
    mind.replays();
}

#[test]
fn a_method_that_only_verdicts_made_goes_with_them() {
    let (mind, rows) = (Mind::new(), tickets(&COUNTS[..6]));
    let answers = ask_for(&mind, &rows);
    let before = mind.beliefs_about_answers();
    answers.iter().zip(&rows).for_each(|(answer, (_, right))| drop(mind.correct(answer, right)));
    assert_eq!(mind.methods().len(), 1);
    answers.iter().for_each(|answer| drop(mind.undo(answer)));
    assert_eq!(mind.beliefs_about_answers(), before);
}

#[test]
fn what_was_taught_after_a_verdict_outlasts_it() {
    for later in ["Canberra", "Perth"] {
        let mind = Mind::taught(&[row(CAPITAL, "Sydney")]);
        let answer = mind.ask(CAPITAL);
        mind.correct(&answer, "Canberra");
        mind.teach(&[row(CAPITAL, later)]);
        mind.undo(&answer);
        mind.answers(&[(CAPITAL, later)]);
        assert_eq!([&mind.status()["examples"], &mind.status()["quarantined"]], [1, 0]);
    }
}

#[test]
fn a_label_method_that_verdicts_suspended_returns() {
    let mind = Mind::taught(&messages(0..120));
    let (answers, before) = (ask_for(&mind, &messages(120..140)), mind.methods());
    let mut rejected = Vec::new();
    for answer in answers.iter().rev().filter(|answer| answer["method"].is_string()) {
        mind.reject(answer);
        rejected.push(answer);
        if mind.methods()[0]["stage"] == "suspended" {
            break;
        }
    }
    assert_eq!(mind.methods()[0]["stage"], "suspended");
    rejected.iter().for_each(|answer| drop(mind.undo(answer)));
    assert_eq!(mind.methods(), before);
}

#[test]
fn a_reply_that_was_marked_wrong_is_learned_from_again() {
    let mind = Mind::new().with(&Model::saying("Sydney"));
    let (first, second) = (mind.ask(CAPITAL), mind.ask(CAPITAL));
    mind.json(&["dream"]);
    let replies = || mind.rows_of("SELECT count(*) AS own FROM examples WHERE status = 'observed'");
    assert_eq!(replies(), "[1]");
    mind.reject(&first);
    mind.reject(&second);
    mind.undo(&first);
    assert_eq!((replies().as_str(), &mind.status()["quarantined"]), ("[0]", &json!(1)));
    mind.undo(&second);
    assert_eq!(replies(), "[1]");
}

fn judge_at_random(seed: u64) {
    let (mut random, model) = (fastrand::Rng::with_seed(seed), Model::saying("Sydney"));
    let mind = Mind::taught(&[tickets(&COUNTS[..10]), vec![row("Who is on call?", "Ines")]].concat());
    let of_methods = [UNSEEN, UNSEEN, "What do 16 tickets cost?", "What do 12 tickets cost?"];
    let requests = [&of_methods[..], &["Who is on call?", "Who is on call?", CAPITAL, "Plural of cactus?"]].concat();
    let mut answers = mind.ask_all(&requests);
    answers.extend(mind.with(&model).ask_all(&[CAPITAL, CAPITAL]));
    let given =
        |answers: &[Value]| -> Value { answers.iter().map(|own| json!([own["answer"], own["path"]])).collect() };
    let (before, server) = (mind.beliefs_about_answers(), mind.serve());
    let send =
        |answer: &Value, verdict: Value| server.post("/v1/feedback", &with(json!({"id": answer["id"]}), verdict));
    for _ in 0..30 {
        let verdict = match random.u8(..6) {
            0 | 1 => json!({"right": true}),
            2 => json!({"right": false}),
            3 => json!({"undo": true}),
            _ => json!({"right": false, "answer": random.choice(["$269", "$241", "$300", "Ines", "Canberra"])}),
        };
        let response = send(&answers[random.usize(..answers.len())], verdict);
        assert!([200, 400].contains(&response.status), "{response:?}");
        let twice = "SELECT conversation AS own FROM verified GROUP BY conversation HAVING count(*) > 1";
        assert_eq!(mind.rows_of(twice), "[]", "seed {seed}");
    }
    assert_ne!(mind.beliefs_about_answers(), before);
    let mut open: Vec<&Value> = answers.iter().collect();
    while !open.is_empty() {
        let at = random.usize(..open.len());
        let response = send(open[at], json!({"undo": true}));
        if response.status != 200 {
            response.fails_with(400, "no verdict to take back");
            open.remove(at);
        }
    }
    drop(server);
    assert_eq!(mind.beliefs_about_answers(), before, "seed {seed}");
    assert_eq!(given(&mind.ask_all(&requests)), given(&answers[..requests.len()]), "seed {seed}");
    mind.replays();
}

#[test]
fn any_verdicts_that_are_all_taken_back_are_as_none() {
    (0..3).for_each(judge_at_random);
}

#[test]
fn verdicts_from_before_they_were_recorded_can_be_taken_back() {
    let mind = Mind::taught(&[row(CAPITAL, "Sydney")]);
    let answer = mind.ask(CAPITAL);
    // What the last format kept of a correction, and then of a slip on Right.
    mind.alter(&format!(
        "INSERT INTO texts (id, hash, body) VALUES (900, x'{}', 'Canberra');
        UPDATE examples SET status = 'replaced';
        UPDATE requests SET is_right = 1;
        INSERT INTO examples (context, conversation, input, output, status, batch, request)
            SELECT context, conversation, input, coalesce(column1, result), column2, id + column3, id
            FROM requests, (VALUES (NULL, 'replaced', 1), (900, 'replaced', 1), (NULL, 'confirmed', 2));
        DROP TABLE verdicts; DROP TABLE method_versions; DROP TABLE relearnings; DROP TABLE suspensions;
        {}",
        habitus_store::digest("Canberra").map(|byte| format!("{byte:02x}")).concat(),
        include_str!("../../../store/src/migrations/007_undo.sql"),
    ));
    mind.undo(&answer);
    mind.answers(&[(CAPITAL, "Canberra")]);
    mind.undo(&answer);
    mind.answers(&[(CAPITAL, "Sydney")]);
}

#[test]
fn a_correction_that_breaks_the_requests_schema_is_refused() {
    let mind = Mind::new().with(&Model::saying("Which room?"));
    let server = mind.serve();
    let schema =
        json!({"type": "object", "properties": {"level": {"type": "integer", "maximum": 100}}, "required": ["level"]});
    let tools = json!({"tools": [{"type": "function", "function": {"name": "dim", "parameters": schema}}]});
    let format =
        json!({"response_format": {"type": "json_schema", "json_schema": {"name": "level", "schema": schema}}});
    let [call, record] = [tools, format]
        .map(|options| server.post(CHAT, &with(chat("Dim the hall"), options)).header("x-habitus-id").to_owned());
    let correct =
        |id: &str, answer: Value| server.post("/v1/feedback", &json!({"id": id, "right": false, "answer": answer}));
    for (tool, arguments, why) in [
        ("dim", json!({"level": "low"}), "schema"),
        ("dim", json!({"level": 140}), "schema"),
        ("dim", json!({}), "required"),
        ("dim", json!({"level": 4, "room": "hall"}), "`room`"),
        ("dim", json!([4]), "no JSON object"),
        ("darken", json!({"level": 4}), "does not offer"),
    ] {
        correct(&call, json!({"name": tool, "arguments": arguments})).fails_with(400, why);
    }
    correct(&record, json!({"brightness": 4})).fails_with(400, "required");
    assert_eq!(mind.status()["quarantined"], 0);
    correct(&call, json!({"name": "dim", "arguments": {"level": 4}})).json();
    correct(&record, json!({"level": 4})).json();
    server.post("/v1/feedback", &json!({"id": call, "undo": true, "right": true})).fails_with(400, "`right`");
    server.post("/v1/feedback", &json!({"id": call, "undo": true, "answer": "x"})).fails_with(400, "`answer`");
}

#[test]
fn two_answers_in_one_file_leave_the_earlier_answer() {
    let mind = Mind::taught(&[row(CAPITAL, "Canberra")]);
    for others in [["Sydney", "Perth"], ["Canberra", "Darwin"]] {
        let report = mind.teach(&others.map(|answer| row(CAPITAL, answer)));
        assert_eq!(items(&report["disputes"]).len(), 1);
        assert_eq!(report["kept"], json!([{"input": CAPITAL, "output": "Canberra"}]));
        mind.answers(&[(CAPITAL, "Canberra")]);
    }
    assert_has(&mind.run(&["teach", "taught.jsonl"]).success(), "earlier answers to those inputs stay");
}

fn over_mcp(server: &Server, tool: &str, arguments: Value) -> Value {
    let headers = [("accept", "application/json, text/event-stream"), ("content-type", "application/json")];
    let body =
        json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": tool, "arguments": arguments}});
    let result = server.send("POST", "/mcp", &headers, &body.to_string()).json()["result"].clone();
    assert_ne!(result["isError"], true, "{result}");
    result["structuredContent"].clone()
}

#[test]
fn mcp_takes_a_verdict_back_and_restores_a_version() {
    let mind = Mind::taught(&tickets(&COUNTS[..10]));
    let (server, method, id) = (mind.serve(), mind.method_id(), mind.ask(UNSEEN)["id"].clone());
    over_mcp(&server, "feedback", json!({"id": id, "right": false}));
    assert_eq!(over_mcp(&server, "feedback", json!({"id": id, "undo": true}))["methods"][0]["stage"], "active");
    mind.edit("def solve(n):\n    return n\n");
    assert_eq!(over_mcp(&server, "method_versions", json!({"id": method}))["versions"][0]["replaced_by"], "edit");
    assert_eq!(over_mcp(&server, "restore_method", json!({"id": method}))["stage"], "active");
    assert_eq!(over_mcp(&server, "ask", json!({"text": UNSEEN}))["answer"], "$241");
}

#[test]
fn the_library_takes_a_verdict_back_and_restores_a_version() -> Result<(), habitus::Error> {
    let (folder, mut options) = (Mind::taught(&tickets(&COUNTS[..10])), habitus::Options::default());
    (options.home, options.worker) = (Some(folder.path("")), Some(env!("CARGO_BIN_EXE_habitus").into()));
    let mut mind = habitus::Mind::open(&options)?;
    let answer = mind.ask(UNSEEN)?;
    let (id, method) = (answer.id.unwrap(), answer.method.unwrap());
    mind.correct(id, Some("$269"))?;
    mind.undo(id)?;
    mind.edit(method, "def solve(n):\n    return n\n")?;
    assert_eq!((mind.ask(UNSEEN)?.text, mind.versions(method)?.len()), (None, 2));
    mind.restore(method, Some(1))?;
    assert_eq!(mind.ask(UNSEEN)?.text.as_deref(), Some("$241"));
    Ok(())
}
