//! What the two processes say to each other: a greeting, then one line of JSON each way per call.
//!
//! Floats cross exactly, because `serde_json` is built with `float_roundtrip`.

use std::borrow::Cow;
use std::io::{self, BufRead, Read, Write};

use serde::{Deserialize, Serialize};

use crate::{Failure, Value, limits};

/// Tells a worker from some other program, or from another version of this one.
pub const GREETING: &str = concat!("habitus sandbox ", env!("CARGO_PKG_VERSION"));

/// Leaves room for JSON's escapes, which take up to six bytes for one.
const LINE_BYTES: usize = 8 * (limits::VALUE_BYTES + limits::CODE_BYTES);

#[derive(Serialize, Deserialize)]
pub struct WorkerRequest<'a> {
    pub code: Cow<'a, str>,
    pub args: Cow<'a, [Value]>,
}

pub type Reply = Result<Value, Failure>;

pub fn send(output: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    output.write_all(&line)?;
    output.flush()
}

/// Gives `None` once the other side is gone, or has sent more than any message holds.
pub fn receive_line(input: &mut impl BufRead) -> Option<Vec<u8>> {
    let mut line = Vec::new();
    let mut bounded = input.take(LINE_BYTES as u64);
    bounded.read_until(b'\n', &mut line).ok()?;
    line.ends_with(b"\n").then_some(line)
}
