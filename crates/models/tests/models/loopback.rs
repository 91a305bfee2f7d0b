//! A model hub on the loopback interface, with faults to order.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use habitus_models::Hub;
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
    /// A status line, and any headers.
    Head(&'static str),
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
                let file = path.strip_prefix(&format!("/{NAME}/resolve/main/"));
                let reply = file.and_then(|file| files.lock().unwrap().get(file).cloned());
                requests.lock().unwrap().push(head);
                let _ = send(stream, reply.unwrap_or(Reply::Head("404 Not Found")));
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

fn send(mut stream: TcpStream, reply: Reply) -> std::io::Result<()> {
    let announce = |body: &[u8]| format!("200 OK\r\ncontent-length: {}", body.len());
    let (head, body) = match &reply {
        Reply::Whole(body) => (announce(body), &body[..]),
        Reply::Cut(body) | Reply::Stalled(body) => (announce(body), &body[..body.len() / 2]),
        Reply::CutUnannounced(body) => ("200 OK".into(), &body[..body.len() / 2]),
        Reply::Head(head) => (format!("{head}\r\ncontent-length: 0"), &[][..]),
    };
    write!(stream, "HTTP/1.1 {head}\r\nconnection: close\r\n\r\n")?;
    stream.write_all(body)?;
    if matches!(reply, Reply::Stalled(_)) {
        stream.read_to_end(&mut Vec::new())?;
    }
    Ok(())
}
