//! Asks CPython for the right answers.

use std::io::Write;
use std::process::{Command, Stdio};

use habitus_sandbox::Value;
use serde::Serialize;

#[derive(Serialize)]
pub struct Program {
    pub code: String,
    pub calls: Vec<Vec<Value>>,
}

/// One answer per call of each program; `None` where it raises or gives no `Value`.
pub fn answers(programs: &[Program]) -> Vec<Vec<Option<Value>>> {
    let mut python = Command::new("python3")
        .args(["-I", "-c", include_str!("oracle.py")])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("these tests need python3");
    let cases = serde_json::to_vec(programs).unwrap();
    python.stdin.take().unwrap().write_all(&cases).unwrap();
    let output = python.wait_with_output().unwrap();
    assert!(output.status.success());
    let lines = String::from_utf8(output.stdout).unwrap();
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Unlike `==`, this tells 0.0 from -0.0.
pub fn identical(a: Option<&Value>, b: Option<&Value>) -> bool {
    format!("{a:?}") == format!("{b:?}")
}
