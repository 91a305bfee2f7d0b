//! Runs a method's code: in the sandbox, or as WebAssembly once it has earned that.

use habitus_core::cycle::Listed;
use habitus_method::{Stage, TextId, Trust, Value};
use habitus_sandbox::{Compiled, Failure, NumberKind, Sandbox, Value as Python};
use habitus_synthesis::template::Utterance;
use habitus_synthesis::{Attempt, CodeMethod, Origin};
use habitus_text::Number;
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::path::PathBuf;

/// The argument that turns a program into the sandbox's worker.
pub const WORKER_ARGUMENT: &str = "--habitus-sandbox-worker";
const COMPILED_MAX: usize = 1_000;
/// A searched method is computed both natively and as its code, until the two have agreed this often.
const PROVING_ANSWERS: u32 = 100;

/// Code, and which of its arguments are floats.
type Signature = (String, Vec<bool>);

pub struct Runner {
    sandbox: RefCell<Sandbox>,
    /// `None` where it does not compile.
    compiled: RefCell<HashMap<Signature, Option<Compiled>>>,
    /// By each method's body.
    answers: RefCell<HashMap<TextId, u32>>,
    /// How often the worker could not be started.
    pub outages: Cell<usize>,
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
            sandbox: Sandbox::new(worker, vec![WORKER_ARGUMENT.into()]).into(),
            compiled: RefCell::default(),
            answers: RefCell::default(),
            outages: Cell::new(0),
        }
    }

    pub fn run(&self, code: &str, args: &[Value]) -> Result<Value, String> {
        let result = self
            .sandbox
            .borrow_mut()
            .call(code, &args.iter().map(to_python).collect::<Vec<_>>())
            .inspect_err(|failure| {
                self.outages.update(|count| count + usize::from(matches!(failure, Failure::NoWorker(_))))
            })
            .map_err(|failure| failure.to_string())?;
        from_python(result).ok_or_else(|| "it returned a date out of range".to_owned())
    }

    /// Runs a method's code or a rival's, and says whether the method's own ran at its compiled stage.
    pub fn run_for(
        &self,
        listed: Listed,
        method: &CodeMethod,
        code: &str,
        args: &[Value],
    ) -> (Result<Value, String>, bool) {
        let may_compile = listed.stage == Stage::Compiled && method.code == code;
        match may_compile.then(|| self.run_compiled(code, args)).flatten() {
            Some(result) => (Ok(result), true),
            None => (self.run(code, args), false),
        }
    }

    /// What a code method would answer, whatever its stage.
    pub fn attempt(&self, method: &CodeMethod, request: &Utterance) -> Attempt {
        method.attempt(request, &mut |code, args| self.run(code, args))
    }

    pub fn note_answer(&self, method: Listed) {
        let mut all = self.answers.borrow_mut();
        if all.len() >= COMPILED_MAX && !all.contains_key(&method.body) {
            all.clear();
        }
        let answers = all.entry(method.body).or_default();
        *answers = answers.saturating_add(1);
    }

    pub fn trust(&self, listed: Listed, method: &CodeMethod) -> Trust {
        let is_proven = self.answers.borrow().get(&listed.body).is_some_and(|answers| *answers > PROVING_ANSWERS);
        match (is_proven && method.origin == Origin::Search, listed.stage) {
            (false, _) => Trust::Unproven,
            (true, Stage::Compiled) => Trust::Compiled,
            (true, _) => Trust::Proven,
        }
    }

    /// What is wrong with the code's syntax, if anything is.
    pub fn syntax_error(&self, code: &str) -> Option<String> {
        match self.sandbox.borrow_mut().call(code, &[]) {
            Err(failure @ Failure::Syntax(_)) => Some(failure.to_string()),
            _ => None,
        }
    }

    /// `None` on overflow and on any error: the sandbox then has the last word.
    fn run_compiled(&self, code: &str, args: &[Value]) -> Option<Value> {
        let are_floats: Vec<bool> =
            args.iter().map(|arg| arg.number().map(|number| number.int().is_none())).collect::<Option<_>>()?;
        let mut all = self.compiled.borrow_mut();
        if all.len() >= COMPILED_MAX {
            all.clear();
        }
        let compiled = all.entry((code.to_owned(), are_floats)).or_insert_with_key(|(code, are_floats)| {
            habitus_sandbox::compile(code, &number_kinds(are_floats)).and_then(|wasm| Compiled::load(&wasm)).ok()
        });
        from_python(compiled.as_mut()?.call(&args.iter().map(to_python).collect::<Vec<_>>())?)
    }
}
