//! Compiles code with monty, caches it, runs it, and names what went wrong.

use std::collections::HashMap;

use monty::MontyRun;
use monty_types::{
    AssertMessageAnnotations, CompileOptions, ExcType, MontyException, MontyObject, PrintWriter, ResourceLimits,
    ResourceTracker,
};

use super::{convert, prelude, rewrite};
use crate::{Failure, Value, limits};

const CACHED_PROGRAMS: usize = 256;
const CACHED_CODE_BYTES: usize = 1 << 20;
const MESSAGE_CHARS: usize = 300;
const ARGUMENTS: &str = "_habitus_arguments";

#[derive(Default)]
pub struct Interpreter {
    programs: HashMap<String, LoadedProgram>,
}

impl Interpreter {
    pub fn call(&mut self, code: &str, args: &[Value]) -> Result<Value, Failure> {
        if !self.programs.contains_key(code) {
            let program = LoadedProgram::compile(code)?;
            // Compiling is cheap, so starting afresh is all the eviction that is needed.
            let bytes: usize = self.programs.keys().map(String::len).sum();
            if self.programs.len() >= CACHED_PROGRAMS || bytes >= CACHED_CODE_BYTES {
                self.programs.clear();
            }
            self.programs.insert(code.to_owned(), program);
        }
        self.programs[code].run(args)
    }
}

/// Bytecode only: each run gets a new heap and new globals.
struct LoadedProgram {
    bytecode: MontyRun,
    lines: LineMap,
}

impl LoadedProgram {
    fn compile(code: &str) -> Result<Self, Failure> {
        let body = rewrite::rewrite(code)?;
        let prelude = prelude::needed_by(&body);
        let lines = LineMap { prelude: prelude.lines().count(), code: code.lines().count() };
        let source = format!("{prelude}{body}\nsolve(*{ARGUMENTS})\n");
        let options = CompileOptions { assert_message_annotations: AssertMessageAnnotations::Off };
        match MontyRun::new(source, "method.py", vec![ARGUMENTS.into()], options) {
            Ok(bytecode) => Ok(Self { bytecode, lines }),
            Err(error) => Err(Failure::Syntax(lines.locate(error.message().unwrap_or_default(), &error))),
        }
    }

    fn run(&self, args: &[Value]) -> Result<Value, Failure> {
        let limits = ResourceLimits::default()
            .max_duration(limits::RUN_TIME)
            .max_memory(limits::OBJECT_BYTES)
            .max_recursion_depth(limits::CALL_DEPTH);
        let inputs = vec![MontyObject::Tuple(args.iter().map(convert::argument).collect())];
        match self.bytecode.run(inputs, ResourceTracker::new(limits), PrintWriter::Disabled) {
            Ok(object) => convert::result(object),
            Err(error) => Err(self.failure(&error)),
        }
    }

    fn failure(&self, error: &MontyException) -> Failure {
        let message = error.message().unwrap_or_default();
        match error.exc_type() {
            ExcType::TimeoutError if message.starts_with("time limit") => Failure::Timeout,
            ExcType::MemoryError => Failure::Memory,
            ExcType::RecursionError => Failure::Recursion,
            // monty asks its host for files and the time, and we serve no such request.
            ExcType::NotImplementedError if let Some(rest) = message.strip_prefix("OS function '") => {
                let function = rest.split('\'').next().unwrap_or(rest);
                Failure::Forbidden(shorten(&format!("{function}()")))
            }
            _ => Failure::Raised(self.lines.locate(&error.summary(), error)),
        }
    }
}

/// Maps lines of the source that runs back to the code as it was written.
struct LineMap {
    prelude: usize,
    code: usize,
}

impl LineMap {
    fn locate(&self, message: &str, error: &MontyException) -> String {
        let innermost = error.traceback().iter().rev().find_map(|frame| {
            let line = (frame.start.line as usize).checked_sub(self.prelude)?;
            (1..=self.code).contains(&line).then_some(line)
        });
        match innermost {
            Some(line) => format!("{} (line {line})", shorten(message)),
            None => shorten(message),
        }
    }
}

/// The code chooses its own messages, and they end up in logs.
fn shorten(message: &str) -> String {
    message.chars().take(MESSAGE_CHARS).collect()
}
