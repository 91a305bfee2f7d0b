//! A scripted language model: an OpenAI-compatible server on loopback that records its prompts.

use crate::harness::{items, text};
use serde_json::{Value, json};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::mpsc::Receiver;
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// Only a failing test waits this long.
const PAUSE_LIMIT: Duration = Duration::from_secs(30);

#[derive(Clone, Debug)]
pub struct Prompt(pub Value);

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
                prompts.lock().unwrap().push(prompt.clone());
                // The client may hang up as soon as it has the finish reason.
                let _ = send(&mut stream, script(&prompt));
            }
        });
        model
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
    let head: Vec<String> = reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    if !head.first().is_some_and(|line| line.starts_with("POST /v1/chat/completions ")) {
        return Err(io::ErrorKind::InvalidInput.into());
    }
    let length = head.iter().find_map(|line| line.to_lowercase().strip_prefix("content-length:")?.trim().parse().ok());
    Ok(Prompt(serde_json::from_reader(reader.take(length.unwrap_or(0)))?))
}

fn chunk(stream: &mut TcpStream, piece: &str, finish_reason: Option<&str>) -> io::Result<()> {
    let chunk = json!({"choices": [{"delta": {"content": piece}, "finish_reason": finish_reason}]});
    stream.write_all(format!("data: {chunk}\n\n").as_bytes())
}

fn send(stream: &mut TcpStream, reply: Reply) -> io::Result<()> {
    let status = if let Reply::Error(status) = reply { status } else { 200 };
    let head = format!("HTTP/1.1 {status} Scripted\r\nconnection: close\r\ncontent-type: text/event-stream\r\n\r\n");
    stream.write_all(head.as_bytes())?;
    match reply {
        Reply::Error(_) => return stream.write_all(b"overloaded"),
        Reply::Whole(reply) => chunk(stream, &reply, Some("stop"))?,
        Reply::Cut(reply) => chunk(stream, reply, Some("length"))?,
        Reply::Unfinished(reply) => chunk(stream, reply, None)?,
        Reply::Paused(first, signal, second) => {
            chunk(stream, first, None)?;
            signal.recv_timeout(PAUSE_LIMIT).map_err(io::Error::other)?;
            chunk(stream, second, Some("stop"))?;
        }
    }
    stream.write_all(b"data: [DONE]\n\n")
}
