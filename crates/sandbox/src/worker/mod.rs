//! The worker process, in which the interpreter runs.

#[cfg(unix)]
mod confine;
mod convert;
mod imports;
mod interpreter;
mod prelude;
mod rewrite;

use std::io;
use std::process::ExitCode;

use crate::protocol::{self, WorkerRequest};
use interpreter::Interpreter;

/// The `main` of a worker: answers calls on stdin and stdout until its parent closes them.
///
/// It lowers the resource limits of the whole process for good, so call nothing after it.
pub fn run_worker() -> ExitCode {
    match serve() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("sandbox worker: {error}");
            ExitCode::FAILURE
        }
    }
}

fn serve() -> io::Result<()> {
    #[cfg(unix)]
    confine::limit_resources()?;
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    let mut interpreter = Interpreter::default();
    protocol::send(&mut output, &protocol::GREETING)?;
    while let Some(line) = protocol::receive_line(&mut input) {
        let request: WorkerRequest = serde_json::from_slice(&line)?;
        #[cfg(unix)]
        let _alarm = confine::Alarm::set();
        protocol::send(&mut output, &interpreter.call(&request.code, &request.args))?;
    }
    Ok(())
}
