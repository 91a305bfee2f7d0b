//! Starts a worker process, waits for it up to a deadline, and kills it.

use std::ffi::OsString;
use std::io::{BufReader, Read};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;

use crate::protocol::{self, Reply, WorkerRequest};
use crate::{Failure, limits};

/// Enough for the last words of a Rust program.
const STDERR_BYTES: u64 = 1024;

/// A worker, which is killed when this is dropped.
pub struct WorkerProcess {
    child: Child,
    requests: ChildStdin,
    lines: Receiver<Vec<u8>>,
}

impl WorkerProcess {
    pub fn start(program: &Path, args: &[OsString]) -> Result<Self, Failure> {
        let no_worker = |reason: String| Failure::NoWorker(format!("{}: {reason}", program.display()));
        let mut child = Command::new(program)
            .args(args)
            .env_clear()
            // mimalloc would reserve a gigabyte before the worker limits its memory, and could then use it all.
            .env("MIMALLOC_ARENA_RESERVE", "32MiB")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .map_err(|error| no_worker(error.to_string()))?;
        let requests = child.stdin.take().expect("stdin is piped");
        let mut replies = BufReader::new(child.stdout.take().expect("stdout is piped"));
        let (sender, lines) = mpsc::sync_channel(1);
        let worker = Self { child, requests, lines };

        // A pipe cannot be read with a timeout on every platform; a channel can.
        let forward = move || {
            while let Some(line) = protocol::receive_line(&mut replies) {
                if sender.send(line).is_err() {
                    break;
                }
            }
        };
        thread::Builder::new()
            .name("sandbox-replies".into())
            .spawn(forward)
            .map_err(|error| no_worker(error.to_string()))?;

        let line = worker.lines.recv_timeout(limits::START_TIME).unwrap_or_default();
        match serde_json::from_slice(&line) {
            Ok(protocol::GREETING) => Ok(worker),
            _ => Err(no_worker("it did not answer as a worker of this version".into())),
        }
    }

    pub fn is_running(&mut self) -> bool {
        matches!(self.child.try_wait(), Ok(None))
    }

    /// An outer error means that this worker is of no further use.
    pub fn exchange(&mut self, request: &WorkerRequest) -> Result<Reply, Failure> {
        if protocol::send(&mut self.requests, request).is_err() {
            return Err(self.cause_of_death());
        }
        match self.lines.recv_timeout(limits::DEADLINE) {
            Ok(line) => serde_json::from_slice(&line)
                .map_err(|error| Failure::Crashed(format!("its reply is unreadable: {error}"))),
            Err(RecvTimeoutError::Timeout) => Err(Failure::Timeout),
            Err(RecvTimeoutError::Disconnected) => Err(self.cause_of_death()),
        }
    }

    /// Rust aborts alike when memory or stack runs out, so only its message tells them apart.
    fn cause_of_death(&mut self) -> Failure {
        let _ = self.child.kill();
        let status = self.child.wait();
        let mut stderr = Vec::new();
        if let Some(pipe) = self.child.stderr.take() {
            let _ = pipe.take(STDERR_BYTES).read_to_end(&mut stderr);
        }
        let stderr = String::from_utf8_lossy(&stderr);
        if stderr.contains("memory allocation of") || stderr.contains("capacity overflow") {
            Failure::Memory
        } else if stderr.contains("overflowed its stack") {
            Failure::Recursion
        } else {
            let status = status.map_or_else(|error| error.to_string(), |status| status.to_string());
            let words = status.split_whitespace().chain(stderr.split_whitespace());
            Failure::Crashed(words.collect::<Vec<_>>().join(" "))
        }
    }
}

impl Drop for WorkerProcess {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
