//! Runs the binary in a temporary folder, which is also its home.

use crate::model::Model;
use serde_json::{Value, json};
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};
use std::sync::Arc;
use tempfile::TempDir;

/// A request and its answer.
pub type Row = (String, String);

pub const ALL_HELP: &str = "[guidance]\nmistakes = true\nadvice = true\ngraph = true";

pub fn row(input: impl ToString, output: impl ToString) -> Row {
    (input.to_string(), output.to_string())
}

#[derive(Clone)]
pub struct Mind {
    folder: Arc<TempDir>,
    name: String,
    model_flags: Vec<String>,
    system: Option<String>,
    now: Option<String>,
    callers_are_owner: bool,
}

#[derive(Debug)]
pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self { code: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }
}

impl Run {
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.code, Some(0), "{self:#?}");
        self.stdout
    }

    #[track_caller]
    pub fn fails_with(self, message: &str) {
        assert_eq!(self.code, Some(1), "{self:#?}");
        assert_has(&self.stderr, message);
    }
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "expected {part:?} in:\n{text}");
}

#[track_caller]
pub fn assert_lacks(text: &str, part: &str) {
    assert!(!text.contains(part), "did not expect {part:?} in:\n{text}");
}

#[track_caller]
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is no string"))
}

#[track_caller]
pub fn items(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("{value} is no array"))
}

pub fn json_lines(rows: &[Row]) -> String {
    rows.iter().map(|(input, output)| json!({"input": input, "output": output}).to_string() + "\n").collect()
}

impl Mind {
    /// An empty mind with no language model.
    pub fn new() -> Self {
        let folder = Arc::new(TempDir::new().unwrap());
        Self {
            folder,
            name: "default".to_owned(),
            model_flags: vec!["--no-model".to_owned()],
            system: None,
            now: None,
            callers_are_owner: false,
        }
    }

    #[track_caller]
    pub fn taught(rows: &[Row]) -> Self {
        let mind = Self::new();
        mind.teach(rows);
        mind
    }

    /// The same mind, with this model behind it.
    pub fn with(&self, model: &Model) -> Self {
        self.with_model_flags(&["--backend", &model.url])
    }

    pub fn with_model_flags(&self, flags: &[&str]) -> Self {
        Self { model_flags: flags.iter().map(ToString::to_string).collect(), ..self.clone() }
    }

    /// The same mind, taught and asked under a system prompt.
    pub fn under(&self, system: &str) -> Self {
        Self { system: Some(system.to_owned()), ..self.clone() }
    }

    /// The same mind, with its clock stopped at a time in UTC.
    pub fn at(&self, time: &str) -> Self {
        Self { now: Some(time.to_owned()), ..self.clone() }
    }

    /// The same mind, behind a server on which all who chat are the owner.
    pub fn for_its_owner(&self) -> Self {
        Self { callers_are_owner: true, ..self.clone() }
    }

    /// Another mind in the same home.
    pub fn sibling(&self, name: &str) -> Self {
        Self { name: name.to_owned(), ..self.clone() }
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join(file)
    }

    pub fn write<'a>(&self, file: &'a str, content: impl AsRef<[u8]>) -> &'a str {
        std::fs::write(self.path(file), content).unwrap();
        file
    }

    pub fn store_path(&self) -> PathBuf {
        self.path(&format!("minds/{}.db", self.name))
    }

    /// Changes the store behind the product's back.
    #[track_caller]
    pub fn alter(&self, sql: &str) {
        rusqlite::Connection::open(self.store_path()).unwrap().execute_batch(sql).unwrap();
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_habitus"));
        command.current_dir(self.folder.path()).env("HABITUS_HOME", self.folder.path());
        for setting in
            ["VISUAL", "EDITOR", "HABITUS_BACKEND_KEY", "HABITUS_API_KEY", "HABITUS_OWNER_KEY", "HABITUS_CONFIG"]
        {
            command.env_remove(setting);
        }
        // A developer's own collector gets nothing from the tests.
        for (name, _) in std::env::vars_os().filter(|(name, _)| name.as_encoded_bytes().starts_with(b"OTEL_")) {
            command.env_remove(name);
        }
        command
            .env("TZ", "UTC")
            .env("HABITUS_LEARNING_SEED", "1")
            .env("HABITUS_NOW", self.now.as_deref().unwrap_or_default());
        command.envs(self.callers_are_owner.then_some(("HABITUS_SERVER_CALLERS_ARE_OWNER", "true")));
        command.args(["--mind", &self.name]).args(&self.model_flags).args(args);
        if let Some(system) = self.system.as_ref().filter(|_| ["teach", "ask", "eval"].contains(&args[0])) {
            command.args(["--system", system]);
        }
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, args: &[&str]) -> Run {
        self.command(args).output().unwrap().into()
    }

    pub fn pipe(&self, args: &[&str], input: &str) -> Run {
        let mut child = self.command(args).stdin(Stdio::piped()).spawn().unwrap();
        // The product may stop reading early, and the test then judges what it said.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        child.wait_with_output().unwrap().into()
    }

    #[track_caller]
    pub fn json(&self, args: &[&str]) -> Value {
        serde_json::from_str(&self.run(&[args, &["--json"]].concat()).success()).unwrap()
    }

    /// Row N is on line N of `taught.jsonl`.
    #[track_caller]
    pub fn teach(&self, rows: &[Row]) -> Value {
        self.json(&["teach", self.write("taught.jsonl", json_lines(rows))])
    }

    #[track_caller]
    pub fn ask(&self, request: &str) -> Value {
        self.ask_with(&[request])
    }

    #[track_caller]
    pub fn ask_with(&self, args: &[&str]) -> Value {
        let run = self.run(&[&["ask", "--json"], args].concat());
        let answer: Value = serde_json::from_str(&run.stdout).unwrap_or_else(|_| panic!("{run:#?}"));
        assert_eq!(run.code, Some(if answer["path"] == "declined" { 3 } else { 0 }), "{run:#?}");
        answer
    }

    /// One process for all, so that the embedder loads once.
    #[track_caller]
    pub fn ask_all(&self, requests: &[impl AsRef<str>]) -> Vec<Value> {
        let lines: String = requests.iter().map(|input| json!({"input": input.as_ref()}).to_string() + "\n").collect();
        let output = self.pipe(&["ask", "--batch", "-"], &lines).success();
        let answers: Vec<Value> = output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        assert_eq!(answers.len(), requests.len());
        answers
    }

    /// Each request gets this answer, without the model.
    #[track_caller]
    pub fn answers(&self, expected: &[(impl AsRef<str>, impl AsRef<str>)]) {
        let requests: Vec<&str> = expected.iter().map(|(request, _)| request.as_ref()).collect();
        for (answer, (request, right)) in self.ask_all(&requests).iter().zip(expected) {
            let (request, right) = (request.as_ref(), right.as_ref());
            assert!(answer["answer"] == right && answer["model_calls"] == 0, "{request:?} is {right:?}: {answer}");
        }
    }

    #[track_caller]
    pub fn declines(&self, requests: &[&str]) {
        for (answer, request) in self.ask_all(requests).iter().zip(requests) {
            assert!(answer["path"] == "declined" && answer["answer"].is_null(), "{request:?}: {answer}");
            assert!(!text(&answer["reason"]).is_empty());
        }
    }

    /// For requests that may be declined, and must not get any other answer.
    #[track_caller]
    pub fn is_never_wrong(&self, expected: &[(impl AsRef<str>, impl AsRef<str>)]) {
        let requests: Vec<&str> = expected.iter().map(|(request, _)| request.as_ref()).collect();
        for (answer, (request, right)) in self.ask_all(&requests).iter().zip(expected) {
            let (request, right) = (request.as_ref(), right.as_ref());
            let method = || self.run(&["method", "show", answer["method"].as_str().unwrap_or_default()]).stdout;
            let is_fine = answer["path"] == "declined" || answer["answer"] == right;
            assert!(is_fine, "{request:?} is {right:?}: {answer}\n{}", method());
        }
    }

    #[track_caller]
    pub fn confirm(&self, answer: &Value) -> Value {
        self.json(&["feedback", text(&answer["id"]), "--right"])
    }

    #[track_caller]
    pub fn reject(&self, answer: &Value) -> Value {
        self.json(&["feedback", text(&answer["id"]), "--wrong"])
    }

    #[track_caller]
    pub fn correct(&self, answer: &Value, right: &str) -> Value {
        self.json(&["feedback", text(&answer["id"]), "--wrong", "--answer", right])
    }

    #[track_caller]
    pub fn status(&self) -> Value {
        self.json(&["status"])
    }

    #[track_caller]
    pub fn methods(&self) -> Vec<Value> {
        items(&self.json(&["method", "list"])).to_vec()
    }

    /// All that `method show` has on the mind's only method.
    #[track_caller]
    pub fn method(&self) -> Value {
        self.json(&["method", "show", &self.method_id()])
    }

    #[track_caller]
    pub fn method_id(&self) -> String {
        let methods = self.methods();
        assert_eq!(methods.len(), 1, "{methods:#?}");
        text(&methods[0]["id"]).to_owned()
    }

    /// Approves or disables the only method, and returns its new stage.
    #[track_caller]
    pub fn steer(&self, action: &str) -> Value {
        self.json(&["method", action, &self.method_id()])["stage"].clone()
    }

    #[track_caller]
    pub fn edit(&self, code: &str) -> Value {
        self.json(&["method", "edit", &self.method_id(), "--file", self.write("edited.py", code)])
    }

    /// The steps of this name in an answer's trace.
    #[track_caller]
    pub fn steps(&self, answer: &Value, name: &str) -> Vec<Value> {
        let trace = self.json(&["trace", text(&answer["id"])]);
        items(&trace["steps"]).iter().filter(|step| step["step"] == name).cloned().collect()
    }

    #[track_caller]
    pub fn replays(&self) {
        let replay = self.json(&["replay"]);
        assert_eq!((&replay["checked"], &replay["redacted"]), (&self.status()["cycles"], &json!(0)));
    }
}
