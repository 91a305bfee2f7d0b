//! A running server, and what its responses hold.

use crate::harness::{Mind, Row, assert_has, text};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use ureq::http::{HeaderMap, Request};

pub const CHAT: &str = "/v1/chat/completions";
/// Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(60);

pub struct Server {
    child: Child,
    pub address: String,
    agent: ureq::Agent,
    /// Keeps the temporary home alive.
    _mind: Mind,
}

#[derive(Debug)]
pub struct Response {
    pub status: u16,
    headers: HeaderMap,
    pub body: String,
}

pub fn chat(request: &str) -> Value {
    json!({"model": "scripted", "messages": [{"role": "user", "content": request}]})
}

pub fn under(system: &str, request: &str) -> Value {
    with(chat(""), json!({"messages": [{"role": "system", "content": system}, {"role": "user", "content": request}]}))
}

pub fn with(mut request: Value, fields: Value) -> Value {
    request.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    request
}

/// For what happens in the background.
#[track_caller]
pub fn eventually(what: &str, mut is_so: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_so() {
        assert!(started.elapsed() < PATIENCE, "it never came about that {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

impl Mind {
    pub fn serve(&self) -> Server {
        Server::start(self, &mut self.command(&["serve", "--port", "0"]))
    }

    pub fn configured(self, settings: &str) -> Self {
        self.write("config.toml", settings);
        self
    }
}

impl Server {
    pub fn start(mind: &Mind, command: &mut Command) -> Self {
        let (mut child, mut line) = (command.stderr(Stdio::inherit()).spawn().unwrap(), String::new());
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let address = line.trim().trim_start_matches("Listening on http://").to_owned();
        let settings = ureq::Agent::config_builder().http_status_as_error(false).proxy(None);
        let server =
            Self { child, address, agent: settings.timeout_global(Some(PATIENCE)).build().into(), _mind: mind.clone() };
        assert_has(&line, "Listening on");
        server
    }

    pub fn send(&self, method: &str, path: &str, headers: &[(&str, &str)], body: &str) -> Response {
        let request = Request::builder().method(method).uri(format!("http://{}{path}", self.address));
        let request = headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
        let response = match method {
            "POST" => self.agent.run(request.body(body).unwrap()),
            _ => self.agent.run(request.body(()).unwrap()),
        };
        let (head, mut body) = response.unwrap().into_parts();
        Response { status: head.status.as_u16(), headers: head.headers, body: body.read_to_string().unwrap() }
    }

    pub fn get(&self, path: &str) -> Response {
        self.send("GET", path, &[], "")
    }

    pub fn post(&self, path: &str, body: &Value) -> Response {
        self.send("POST", path, &[], &body.to_string())
    }

    /// Any one request to an imitation may be an audit, but the next like it is not.
    pub fn past_an_audit(&self, body: &Value) -> Response {
        let first = self.post(CHAT, body);
        if first.needed_no_model() { first } else { self.post(CHAT, body) }
    }

    pub fn ask(&self, request: &str) -> Response {
        self.post(CHAT, &chat(request))
    }

    #[track_caller]
    pub fn teach(&self, rows: &[Row]) -> Value {
        let examples: Value = rows.iter().map(|(input, output)| json!({"input": input, "output": output})).collect();
        self.post("/v1/teach", &json!({"examples": examples})).json()
    }

    /// Sends a chat request, and leaves its response unread.
    pub fn begin(&self, request: &Value) -> TcpStream {
        let (mut stream, body) = (TcpStream::connect(&self.address).unwrap(), request.to_string());
        let head =
            format!("POST {CHAT} HTTP/1.1\r\nhost: localhost\r\nconnection: close\r\ncontent-length: {}", body.len());
        write!(stream, "{head}\r\n\r\n{body}").unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream
    }

    pub fn terminate(&self) {
        assert!(
            Command::new("sh").args(["-c", &format!("kill -TERM {}", self.child.id())]).status().unwrap().success()
        );
    }

    pub fn wait(&mut self) -> ExitStatus {
        self.child.wait().unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}

impl Response {
    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    pub fn needed_no_model(&self) -> bool {
        ["procedure", "compiled"].contains(&self.header("x-habitus-path"))
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        assert_eq!(self.status, 200, "{self:#?}");
        serde_json::from_str(&self.body).unwrap()
    }

    /// The text of an unstreamed chat completion.
    #[track_caller]
    pub fn content(&self) -> String {
        text(&self.json()["choices"][0]["message"]["content"]).to_owned()
    }

    /// The JSON of each event or line of a stream.
    #[track_caller]
    pub fn pieces(&self) -> Vec<Value> {
        assert_eq!(self.status, 200, "{self:#?}");
        self.body.lines().filter_map(|line| serde_json::from_str(line.trim_start_matches("data: ")).ok()).collect()
    }

    #[track_caller]
    pub fn fails_with(&self, status: u16, message: &str) {
        assert_eq!(self.status, status, "{self:#?}");
        let error = &serde_json::from_str::<Value>(&self.body).unwrap()["error"];
        assert_has(error.as_str().unwrap_or_else(|| text(&error["message"])), message);
    }
}
