//! The command line. Data goes to stdout, and notes and errors to stderr.

/// Like `println!`, but a closed pipe is an error and no panic.
macro_rules! say {
    ($($format:tt)*) => {
        std::io::Write::write_fmt(&mut std::io::stdout(), format_args!("{}\n", format_args!($($format)*)))?
    };
}

mod args;
mod ask;
mod demo;
mod eval;
mod method;
mod method_files;
mod report;
mod status;
mod teach;
mod trace;

use crate::driver::{Driver, ModelChoice};
use crate::import::{self, Columns, Row, Wanted};
use anyhow::{Context, Result};
use args::{Cli, Command, Global, Rows};
use clap::Parser;
use habitus_core::RequestId;
use habitus_core::conversation::{Conversation, Role};
use std::path::Path;
use std::process::ExitCode;

struct Session {
    driver: Driver,
    json: bool,
}

pub fn main() -> ExitCode {
    crate::serve_sandbox_if_asked();
    let Cli { command, global } = Cli::parse();
    run(command, &global).unwrap_or_else(|error| {
        if error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == std::io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

fn model_choice(global: &Global) -> ModelChoice {
    match &global.backend {
        _ if global.no_model => ModelChoice::None,
        Some(url) => ModelChoice::Backend {
            url: url.clone(),
            model: global.model.clone(),
            key: std::env::var("HABITUS_BACKEND_KEY").ok(),
        },
        None => ModelChoice::Embedded(global.model.clone()),
    }
}

fn run(command: Command, global: &Global) -> Result<ExitCode> {
    let scratch = matches!(command, Command::Demo).then(tempfile::tempdir).transpose()?;
    let (home, model) = match &scratch {
        Some(scratch) => (Some(scratch.path()), ModelChoice::None),
        None => (global.home.as_deref(), model_choice(global)),
    };
    let path = crate::home::mind_path(home, &global.mind)?;
    let mut session = Session { driver: Driver::open(&path, model, std::env::current_exe()?)?, json: global.json };
    let mut status = ExitCode::SUCCESS;
    let done = match command {
        Command::Teach { files, rows } => session.teach(&files, &rows),
        Command::Ask(ask) => session.ask(&ask).map(|code| status = code),
        Command::Feedback { id, right, answer, .. } => session.feedback(RequestId(id), right, answer.as_deref()),
        Command::Eval(eval) => session.eval(&eval),
        Command::Method(command) => session.method(command),
        Command::Dream => session.dream(),
        Command::Status => session.status(&path),
        Command::Trace { id } => session.trace(RequestId(id)),
        Command::Replay => session.replay(),
        Command::Demo => session.demo(),
    };
    session.driver.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
    done.map(|()| status)
}

impl Rows {
    fn instructions(&self) -> Option<&str> {
        self.system.as_deref().map(str::trim).filter(|system| !system.is_empty())
    }

    fn read(&self, path: &Path, wanted: Wanted) -> Result<Vec<(Row, Conversation)>> {
        let columns = Columns { input: self.input_column.clone(), output: self.output_column.clone() };
        import::read(path, &columns, wanted)?
            .into_iter()
            .map(|row| self.conversation(&row).map(|conversation| (row, conversation)))
            .collect()
    }

    /// `--system` applies to the rows that have no instructions of their own.
    fn conversation(&self, row: &Row) -> Result<Conversation> {
        let turn = |turn: &import::Turn| {
            let role = Role::ALL.into_iter().find(|role| role.name() == turn.role);
            Ok((
                role.with_context(|| format!("line {} has the unknown role {}", row.line, turn.role))?,
                turn.content.clone(),
            ))
        };
        let mut conversation =
            Conversation { turns: row.turns.iter().map(turn).collect::<Result<_>>()?, tools: row.tools.clone() };
        if let Some(system) = self.instructions().filter(|_| conversation.instructions() == 0) {
            conversation.turns.insert(0, (Role::System, system.to_owned()));
        }
        Ok(conversation)
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Users' text on one short line, with nothing in it that a terminal would act on.
fn excerpt(text: &str) -> String {
    const CHARS_MAX: usize = 110;
    let line: String = text.chars().take(CHARS_MAX).map(|c| if c.is_control() { ' ' } else { c }).collect();
    if text.chars().nth(CHARS_MAX).is_some() { line + "…" } else { line }
}

/// Reads a file, or standard input for `-`, refusing more than `most` bytes.
fn read_text(path: &Path, most: usize) -> Result<String> {
    use std::io::Read;
    let (name, source): (String, Box<dyn Read>) = match path.to_str() {
        Some("-") => ("standard input".to_owned(), Box::new(std::io::stdin())),
        _ => (
            path.display().to_string(),
            Box::new(std::fs::File::open(path).with_context(|| format!("cannot read {}", path.display()))?),
        ),
    };
    let mut bytes = Vec::new();
    source.take(most as u64 + 1).read_to_end(&mut bytes).with_context(|| format!("cannot read {name}"))?;
    anyhow::ensure!(bytes.len() <= most, "{name} has more than the limit of {most} bytes");
    Ok(import::decode(&name, &bytes)?.replace("\r\n", "\n"))
}

/// A spinner on a terminal, for work that takes a while.
fn spinner(message: &'static str) -> indicatif::ProgressBar {
    let spinner =
        indicatif::ProgressBar::new_spinner().with_message(message).with_finish(indicatif::ProgressFinish::AndClear);
    spinner.enable_steady_tick(std::time::Duration::from_millis(150));
    spinner
}
