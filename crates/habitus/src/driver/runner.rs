//! Runs a method's code: in the sandbox, or as WebAssembly once it has earned that.

use habitus_method::{MethodId, Value};
use habitus_sandbox::{Compiled, Failure, NumberKind, Sandbox, Value as Python};
use habitus_text::Number;
use std::collections::HashMap;
use std::path::PathBuf;

/// The argument that turns a program into the sandbox's worker.
pub const WORKER_ARGUMENT: &str = "--habitus-sandbox-worker";
const COMPILED_MAX: usize = 1_000;
/// Compiling takes milliseconds, so it must be rare beside the runs that it speeds up.
const BUSY_RUNS: u32 = 100;

pub struct Runner {
    sandbox: Sandbox,
    /// By code, and by which arguments are floats. `None` where it does not compile.
    compiled: HashMap<(String, Vec<bool>), Option<Compiled>>,
    runs: HashMap<MethodId, u32>,
    /// How often the worker could not be started.
    pub outages: usize,
}

fn to_python(value: &Value) -> Python {
    match value {
        Value::Number(Number::Int(whole)) => Python::Int(*whole),
        Value::Number(Number::Float(float)) => Python::Float(*float),
        Value::Bool(truth) => Python::Bool(*truth),
        Value::Text(text) => Python::Text(text.clone()),
        Value::List(items) => Python::List(items.iter().map(to_python).collect()),
        Value::Date(date) => Python::Date { year: date.year(), month: date.month(), day: date.day() },
    }
}

fn from_python(value: Python) -> Option<Value> {
    Some(match value {
        Python::Int(whole) => Value::whole(whole),
        Python::Float(float) => Value::Number(Number::Float(float)),
        Python::Bool(truth) => Value::Bool(truth),
        Python::Text(text) => Value::Text(text),
        Python::List(items) => Value::List(items.into_iter().map(from_python).collect::<Option<_>>()?),
        Python::Date { year, month, day } => Value::calendar_day(year, month, day)?,
    })
}

pub fn number_kinds(are_floats: &[bool]) -> Vec<NumberKind> {
    are_floats.iter().map(|is_float| if *is_float { NumberKind::Float } else { NumberKind::Int }).collect()
}

impl Runner {
    pub fn new(worker: PathBuf) -> Self {
        Self {
            sandbox: Sandbox::new(worker, vec![WORKER_ARGUMENT.into()]),
            compiled: HashMap::new(),
            runs: HashMap::new(),
            outages: 0,
        }
    }

    pub fn run(&mut self, code: &str, args: &[Value]) -> Result<Value, String> {
        let result = self
            .sandbox
            .call(code, &args.iter().map(to_python).collect::<Vec<_>>())
            .inspect_err(|failure| self.outages += usize::from(matches!(failure, Failure::NoWorker(_))))
            .map_err(|failure| failure.to_string())?;
        from_python(result).ok_or_else(|| "it returned a date out of range".to_owned())
    }

    /// Counts a run, and says whether the method has had enough to be worth compiling.
    pub fn is_busy(&mut self, method: MethodId) -> bool {
        let runs = self.runs.entry(method).or_default();
        *runs = runs.saturating_add(1);
        *runs > BUSY_RUNS
    }

    /// What is wrong with the code's syntax, if anything is.
    pub fn syntax_error(&mut self, code: &str) -> Option<String> {
        match self.sandbox.call(code, &[]) {
            Err(failure @ Failure::Syntax(_)) => Some(failure.to_string()),
            _ => None,
        }
    }

    /// `None` on overflow and on any error: the sandbox then has the last word.
    pub fn run_compiled(&mut self, code: &str, args: &[Value]) -> Option<Value> {
        let are_floats: Vec<bool> =
            args.iter().map(|arg| arg.number().map(|number| number.int().is_none())).collect::<Option<_>>()?;
        if self.compiled.len() >= COMPILED_MAX {
            self.compiled.clear();
        }
        let compiled = self.compiled.entry((code.to_owned(), are_floats)).or_insert_with_key(|(code, are_floats)| {
            habitus_sandbox::compile(code, &number_kinds(are_floats)).and_then(|wasm| Compiled::load(&wasm)).ok()
        });
        from_python(compiled.as_mut()?.call(&args.iter().map(to_python).collect::<Vec<_>>())?)
    }
}
