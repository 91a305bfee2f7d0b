//! A scripted language model: a server on loopback that has chat completions and Ollama's routes, and records its prompts.

use crate::harness::{items, text};
use serde_json::{Value, json};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::mpsc::{Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// Only a failing test waits this long.
const PAUSE_LIMIT: Duration = Duration::from_secs(30);

/// A request's body, and its head in lower case.
#[derive(Clone, Debug)]
pub struct Prompt(pub Value, pub String);

impl Prompt {
    /// Each message's role and content.
    pub fn turns(&self) -> Vec<(&str, &str)> {
        items(&self.0["messages"]).iter().map(|turn| (text(&turn["role"]), text(&turn["content"]))).collect()
    }

    pub fn last(&self) -> &str {
        self.turns().last().unwrap().1
    }

    pub fn whole(&self) -> String {
        self.turns().iter().map(|(role, content)| format!("{role}: {content}\n")).collect()
    }

    /// The function that the model is offered, if it is asked to rewrite the request as a call.
    pub fn offered_function(&self) -> Option<&str> {
        Some(self.turns()[0].1.split_once("Known functions: ")?.1.split_once('(')?.0)
    }

    /// The result that the model is shown, if it is asked to confirm a call.
    pub fn shown_result(&self) -> Option<&str> {
        self.last().strip_prefix("Fact: ")?.split_once("\nQuestion: ")?.0.rsplit(' ').next()
    }

    pub fn asks_for_code(&self) -> bool {
        self.last().contains("Python function")
    }
}

pub enum Reply {
    Whole(String),
    /// Stopped by the token limit.
    Cut(&'static str),
    /// The stream ends with no finish reason.
    Unfinished(&'static str),
    Error(u16),
    /// The second piece follows only once the test has signalled.
    Paused(&'static str, Receiver<()>, &'static str),
    /// Says nothing, and signals once habitus has closed the connection.
    Silent(Sender<()>),
    /// A status and a JSON body, exactly as given.
    Exactly(u16, String),
    /// A tool's name and arguments.
    Call(&'static str, Value),
}

pub fn say(reply: impl ToString) -> Reply {
    Reply::Whole(reply.to_string())
}

pub struct Model {
    pub url: String,
    prompts: Arc<Mutex<Vec<Prompt>>>,
}

impl Model {
    pub fn new(mut script: impl FnMut(&Prompt) -> Reply + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let model = Self { url: format!("http://{}/v1", listener.local_addr().unwrap()), prompts: Arc::default() };
        let prompts = model.prompts.clone();
        std::thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let Ok(prompt) = receive(&stream) else { continue };
                let is_newer = |line: &str| ["/responses", "/messages"].iter().any(|route| line.contains(route));
                let refusal = match () {
                    () if prompt.1.contains("bearer revoked") => Some(401),
                    () if prompt.1.lines().next().is_some_and(is_newer) => Some(404),
                    () => None,
                };
                if let Some(status) = refusal {
                    let _ = send(&mut stream, &prompt, Reply::Error(status));
                    continue;
                }
                if prompt.1.starts_with("get ") {
                    let list = json!({"data": [{"id": "scripted"}], "models": [{"name": "scripted:1b", "model": "scripted:1b"}]});
                    let _ = send(&mut stream, &prompt, Reply::Exactly(200, list.to_string()));
                    continue;
                }
                prompts.lock().unwrap().push(prompt.clone());
                let reply = script(&prompt);
                // The client may hang up as soon as it has the finish reason.
                std::thread::spawn(move || send(&mut stream, &prompt, reply).is_ok());
            }
        });
        model
    }

    /// The same server, by the URL that makes habitus speak to it as to Ollama.
    pub fn as_ollama(&self) -> Self {
        Self { url: self.url.trim_end_matches("/v1").to_owned(), prompts: self.prompts.clone() }
    }

    pub fn saying(reply: &'static str) -> Self {
        Self::new(move |_| say(reply))
    }

    /// Gives these replies in order, and then fails.
    pub fn replying<const N: usize>(replies: [Reply; N]) -> Self {
        let mut replies = replies.into_iter();
        Self::new(move |_| replies.next().unwrap_or(Reply::Error(500)))
    }

    pub fn prompts(&self) -> Vec<Prompt> {
        self.prompts.lock().unwrap().clone()
    }

    #[track_caller]
    pub fn last_prompt(&self) -> Prompt {
        self.prompts().pop().expect("the model was not called")
    }

    pub fn calls(&self) -> usize {
        self.prompts().len()
    }
}

fn receive(stream: &TcpStream) -> io::Result<Prompt> {
    let mut reader = BufReader::new(stream);
    let lines = reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty());
    let head = lines.collect::<Vec<_>>().join("\n").to_lowercase();
    let body = match head.lines().find_map(|line| line.strip_prefix("content-length:")?.trim().parse().ok()) {
        Some(length) => serde_json::from_reader(reader.take(length))?,
        None => Value::Null,
    };
    Ok(Prompt(body, head))
}

/// The next part of a reply, in the form that the prompt asked for.
fn piece(prompt: &Prompt, mut message: Value, finish: Option<&str>) -> String {
    message["role"] = "assistant".into();
    if prompt.1.starts_with("post /api/") {
        return format!("{}\n", json!({"message": message, "done": finish.is_some(), "done_reason": finish}));
    }
    if prompt.0["stream"] == true {
        return format!("data: {}\n\n", json!({"choices": [{"delta": message, "finish_reason": finish}]}));
    }
    let usage = json!({"prompt_tokens": 100, "completion_tokens": 10});
    json!({"choices": [{"message": message, "finish_reason": finish}], "usage": usage}).to_string()
}

fn send(stream: &mut TcpStream, prompt: &Prompt, reply: Reply) -> io::Result<()> {
    let is_events = prompt.0["stream"] == true && prompt.1.starts_with("post /v1/");
    let (status, kind) = match reply {
        Reply::Silent(closed) => {
            stream.set_read_timeout(Some(PAUSE_LIMIT))?;
            stream.read_to_end(&mut Vec::new())?;
            return closed.send(()).map_err(io::Error::other);
        }
        Reply::Error(status) | Reply::Exactly(status, _) => (status, "application/json"),
        _ => (200, if is_events { "text/event-stream" } else { "application/json" }),
    };
    let mut write = |text: &str| stream.write_all(text.as_bytes());
    let said = |text: &str, finish| piece(prompt, json!({"content": text}), finish);
    write(&format!("HTTP/1.1 {status} Scripted\r\nconnection: close\r\ncontent-type: {kind}\r\n\r\n"))?;
    match reply {
        Reply::Error(_) | Reply::Silent(_) => return write("overloaded"),
        Reply::Exactly(_, body) => return write(&body),
        Reply::Whole(reply) => write(&said(&reply, Some("stop")))?,
        Reply::Cut(reply) => write(&said(reply, Some("length")))?,
        Reply::Unfinished(reply) => write(&said(reply, None))?,
        Reply::Paused(first, signal, second) => {
            write(&said(first, None))?;
            signal.recv_timeout(PAUSE_LIMIT).map_err(io::Error::other)?;
            write(&said(second, Some("stop")))?;
        }
        Reply::Call(name, arguments) => {
            let arguments = if prompt.1.starts_with("post /api/") { arguments } else { arguments.to_string().into() };
            let call = json!({"index": 0, "id": "call_1", "type": "function", "function": {"name": name, "arguments": arguments}});
            write(&piece(prompt, json!({"content": "", "tool_calls": [call]}), Some("stop")))?;
        }
    }
    write(if is_events { "data: [DONE]\n\n" } else { "" })
}
