//! A model hub on the loopback interface, with faults to order.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use habitus_models::Hub;
use ring::digest::{SHA1_FOR_LEGACY_USE_ONLY, SHA256, digest};
use tempfile::TempDir;

pub const NAME: &str = "owner/model";

pub type Files = HashMap<String, Reply>;

#[derive(Clone)]
pub enum Reply {
    Whole(Vec<u8>),
    /// Promises the whole body, sends half, and hangs up.
    Cut(Vec<u8>),
    /// Sends half the body with no length, and hangs up.
    CutUnannounced(Vec<u8>),
    /// Sends half the body, and waits.
    Stalled(Vec<u8>),
    /// Sends the body with its last byte changed.
    Damaged(Vec<u8>),
    /// Sends the whole body, whatever range is asked for.
    Rangeless(Vec<u8>),
    /// Names the body's digest and sends the client on to this URL, as the hub does for large files.
    Moved(Vec<u8>, String),
    /// Sends it as the hub's storage does, under a tag that is no digest of it.
    Stored(Vec<u8>),
    /// Comes from a later commit than the other files.
    Later(Vec<u8>),
    /// One for each request. The last is repeated.
    InTurn(Vec<Reply>),
    /// A status line, and any headers.
    Head(&'static str),
}

impl Reply {
    fn next(&mut self) -> Self {
        match self {
            Self::InTurn(replies) if replies.len() > 1 => replies.remove(0),
            Self::InTurn(replies) => replies[0].clone(),
            reply => reply.clone(),
        }
    }
}

pub struct Loopback {
    pub hub: Hub,
    pub files: Arc<Mutex<Files>>,
    requests: Arc<Mutex<Vec<String>>>,
    _cache: TempDir,
}

impl Loopback {
    pub fn serve(files: Files) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let cache = tempfile::tempdir().unwrap();
        let hub = Hub {
            endpoint: format!("http://{}", listener.local_addr().unwrap()),
            token: None,
            is_offline: false,
            cache: cache.path().to_owned(),
            stall_limit: Duration::from_secs(30),
        };
        let this = Self { hub, files: Arc::new(Mutex::new(files)), requests: Arc::default(), _cache: cache };
        let (files, requests) = (this.files.clone(), this.requests.clone());
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                let head = lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join("\n");
                let path = head.split(' ').nth(1).unwrap_or_default();
                let file = path.split_once("/resolve/main/").map(|(_, file)| file);
                let reply = file.and_then(|file| files.lock().unwrap().get_mut(file).map(Reply::next));
                let from = head.split_once("range: bytes=").and_then(|(_, rest)| rest.split('-').next()?.parse().ok());
                requests.lock().unwrap().push(head);
                let _ = send(stream, reply.unwrap_or(Reply::Head("404 Not Found")), from);
            }
        });
        this
    }

    pub fn set(&self, file: &str, reply: Reply) {
        self.files.lock().unwrap().insert(file.into(), reply);
    }

    pub fn body(&self, file: &str) -> Vec<u8> {
        let Reply::Whole(body) = &self.files.lock().unwrap()[file] else { panic!("{file} is faulty") };
        body.clone()
    }

    /// How many requests had `text` in their head.
    pub fn requests_with(&self, text: &str) -> usize {
        self.requests.lock().unwrap().iter().filter(|head| head.contains(text)).count()
    }
}

/// As on the hub: git's hash of a small file, and the SHA-256 of a large one.
fn tag(body: &[u8]) -> String {
    let hash = match body.len() {
        bytes @ ..1_000 => digest(&SHA1_FOR_LEGACY_USE_ONLY, &[format!("blob {bytes}\0").as_bytes(), body].concat()),
        _ => digest(&SHA256, body),
    };
    hash.as_ref().iter().map(|byte| format!("{byte:02x}")).collect()
}

fn send(mut stream: TcpStream, reply: Reply, from: Option<usize>) -> std::io::Result<()> {
    let from = from.filter(|_| !matches!(reply, Reply::Rangeless(_)));
    let status = |body: &[u8]| {
        let (start, bytes) = (from.unwrap_or(0), body.len());
        let partial = format!("206 Partial Content\r\ncontent-range: bytes {start}-{}/{bytes}", bytes - 1);
        format!("{}\r\ncontent-length: {}", if from.is_some() { &partial } else { "200 OK" }, bytes - start)
    };
    let commit = if matches!(reply, Reply::Later(_)) { "b" } else { "a" }.repeat(40);
    let announce = |body: &[u8]| format!("{}\r\nx-repo-commit: {commit}\r\netag: \"{}\"", status(body), tag(body));
    let rest = |body: &[u8]| body[from.unwrap_or(0)..].to_vec();
    let (head, body) = match &reply {
        Reply::Whole(body) | Reply::Rangeless(body) | Reply::Later(body) => (announce(body), rest(body)),
        Reply::Cut(body) | Reply::Stalled(body) => (announce(body), rest(&body[..body.len() / 2])),
        Reply::CutUnannounced(body) => ("200 OK".into(), body[..body.len() / 2].to_vec()),
        Reply::Damaged(body) => {
            let mut sent = rest(body);
            *sent.last_mut().unwrap() ^= 1;
            (announce(body), sent)
        }
        Reply::Moved(body, url) => (
            format!("302 Found\r\nlocation: {url}\r\nx-linked-etag: \"{}\"\r\ncontent-length: 0", tag(body)),
            Vec::new(),
        ),
        Reply::Stored(body) => (format!("{}\r\netag: \"{}\"", status(body), "0".repeat(64)), rest(body)),
        Reply::Head(head) => (format!("{head}\r\ncontent-length: 0"), Vec::new()),
        Reply::InTurn(_) => unreachable!("turns are not nested"),
    };
    write!(stream, "HTTP/1.1 {head}\r\nconnection: close\r\n\r\n")?;
    stream.write_all(&body)?;
    if matches!(reply, Reply::Stalled(_)) {
        stream.read_to_end(&mut Vec::new())?;
    }
    Ok(())
}
