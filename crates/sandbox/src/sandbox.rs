//! The caller's side of the sandbox.

use std::ffi::OsString;
use std::path::PathBuf;

use crate::process::WorkerProcess;
use crate::protocol::WorkerRequest;
use crate::value::{self, Unfit};
use crate::{Failure, Value, limits};

/// Runs Python code in a worker process, one call at a time.
pub struct Sandbox {
    program: PathBuf,
    args: Vec<OsString>,
    worker: Option<WorkerProcess>,
}

impl Sandbox {
    /// `program`, given `args`, must call [`run_worker`](crate::run_worker). It is started by the
    /// first call, with an empty environment, and again whenever it has died.
    pub fn new(program: PathBuf, args: Vec<OsString>) -> Self {
        Self { program, args, worker: None }
    }

    /// Calls the function `solve` that `code` defines. Nothing survives from one call to the next.
    pub fn call(&mut self, code: &str, args: &[Value]) -> Result<Value, Failure> {
        if code.len() > limits::CODE_BYTES {
            let reason = format!("it is longer than {} bytes", limits::CODE_BYTES);
            return Err(Failure::Syntax(reason));
        }
        value::check(args).map_err(|unfit| match unfit {
            Unfit::TooLarge => Failure::Memory,
            Unfit::NotFinite => Failure::Raised("ValueError: an argument is not finite".into()),
        })?;

        // A worker that died while idle is no fault of this code.
        let mut worker = match self.worker.take_if(WorkerProcess::is_running) {
            Some(worker) => worker,
            None => WorkerProcess::start(&self.program, &self.args)?,
        };
        let reply = worker.exchange(&WorkerRequest { code: code.into(), args: args.into() })?;
        self.worker = Some(worker);
        reply
    }
}
