//! The command line. Data goes to stdout, and notes and errors to stderr.

/// Like `println!`, but a closed pipe is an error and no panic.
macro_rules! say {
    ($($format:tt)*) => {
        std::io::Write::write_fmt(&mut std::io::stdout(), format_args!("{}\n", format_args!($($format)*)))?
    };
}

mod agenda;
mod args;
mod ask;
mod assess;
mod context;
mod copies;
mod demo;
mod doctor;
mod dream;
mod eval;
mod expansion;
mod fitted;
mod forget;
mod inbox;
mod life;
mod memory;
mod method;
mod method_files;
mod mind_args;
mod operator;
mod promotion;
mod report;
mod savings;
mod session;
mod space;
mod space_args;
mod status;
mod teach;
mod trace;
mod versions;

use crate::backend::Models;
use crate::config::Config;
use crate::import::{self, Columns, Row, Wanted};
use crate::library::Learners;
use crate::services::{Services, Setup};
use anyhow::{Context, Result};
use args::{Cli, Command, GlobalArgs, RowArgs};
use clap::{CommandFactory, Parser};
use habitus_method::conversation::Conversation;
use habitus_method::{Error, RequestId};
use habitus_text::display::{counted, excerpt};
use mind_args::LifeCommand;
use session::Session;
use std::path::Path;
use std::process::ExitCode;

pub fn main(learners: Learners) -> ExitCode {
    crate::serve_sandbox_if_asked();
    let Cli { command, global } = Cli::parse();
    run(command, &global, learners).unwrap_or_else(|error| {
        if error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == std::io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

/// The configuration, with the flags laid over it.
fn configured(global: &GlobalArgs, home: &Path) -> Result<Config> {
    let mut config = Config::load(global.config.as_deref(), home)?;
    config.backend.url = global.backend.clone().unwrap_or(config.backend.url);
    config.backend.model = global.model.clone().unwrap_or(config.backend.model);
    Ok(config)
}

fn run(command: Command, global: &GlobalArgs, learners: Learners) -> Result<ExitCode> {
    if matches!(command, Command::Config) {
        say!("{}", crate::config::DEFAULT.trim_end());
        return Ok(ExitCode::SUCCESS);
    }
    if let Command::Completions { shell } = command {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut Cli::command(), "habitus", &mut script);
        say!("{}", String::from_utf8(script)?.trim_end());
        return Ok(ExitCode::SUCCESS);
    }
    if let Command::Demo(args) = &command {
        return demo::run(args).map(|()| ExitCode::SUCCESS);
    }
    let home = crate::home::folder(global.home.as_deref())?;
    let config = configured(global, &home);
    if matches!(command, Command::Doctor) {
        return doctor::show(&crate::doctor::examine(config, &home, &global.mind, !global.no_model), global.json);
    }
    let config = config?;
    let models = if global.no_model { Models::none() } else { Models::new(&config)? };
    let models = models.with_readers(&config.learning.embedder, &config.memory.reranker);
    let setup = Setup {
        models: models.into(),
        worker: std::env::current_exe()?,
        config: config.clone().into(),
        config_source: Some((global.config.clone(), home.clone())),
        clock: crate::clock::Clock::from_environment()?,
        learners,
    };
    let mind_path = || crate::home::mind_path(&home, &global.mind);
    let done = match command {
        Command::Serve { host, port } => {
            let server = crate::config::Server {
                host: host.unwrap_or(config.server.host),
                port: port.unwrap_or(config.server.port),
                ..config.server
            };
            crate::server::serve(Config { server, ..config }, setup, &home, &global.mind)
        }
        Command::Mcp => crate::server::serve_stdio(config, setup, &home, &global.mind),
        Command::Assess(args) => assess::run(args, &setup, global.json),
        Command::Backup { file, force } => copies::backup(&mind_path()?, &file, force, global.json),
        Command::Restore { file } => copies::restore(&mind_path()?, &file, global.json),
        command => {
            let path = mind_path()?;
            let would_be_empty = matches!(command, Command::Export { .. }) && !path.exists();
            anyhow::ensure!(
                !would_be_empty,
                Error::not_found(format!("mind at {}", path.display())).hint("check --mind and --home")
            );
            let session =
                Session { services: Services::open(&path, &setup)?, prices: config.prices, json: global.json };
            return run_on_a_mind(session, command, &path);
        }
    };
    done.map(|()| ExitCode::SUCCESS)
}

fn run_on_a_mind(mut session: Session, command: Command, path: &Path) -> Result<ExitCode> {
    if !session.json && !matches!(&command, Command::Ask(ask) if ask.batch.is_some()) {
        session.services.on_step = expansion::show_step;
    }
    let mut status = ExitCode::SUCCESS;
    let notified = session.services.store.records().last_id::<habitus_cognition::records::Notification>()?;
    // `eval` works on a copy of the mind, whose notifications are nobody's.
    let notifies = !matches!(command, Command::Eval(_));
    let done = match command {
        Command::Life(command) => run_life(&session, command),
        Command::Teach { mut files, mut rows } => {
            rows.take_results(&mut files);
            teach::teach(&session, &files, &rows)
        }
        Command::Ask(ask) => ask::run(&mut session, &ask).map(|code| status = code),
        Command::Feedback { id, undo: true, .. } => teach::take_back(&session, RequestId(id)),
        Command::Feedback { id, right, answer, .. } => {
            teach::feedback(&session, RequestId(id), right, answer.as_deref())
        }
        Command::Eval(eval) => eval::run(&mut session, &eval),
        Command::Method(command) => method::run(&session, command),
        Command::Dream(args) => dream::run(&session, &args),
        Command::Space(command) => space::run(&session, command),
        Command::Status => status::status(&session, path),
        Command::Trace { id } => trace::run(&session, RequestId(id)),
        Command::Replay => status::replay(&session),
        Command::Export { file, force } => copies::export(&session.services, file.as_deref(), force),
        Command::Inbox { all } => inbox::run(&session, all),
        Command::Context(command) => context::run(&session, command),
        Command::Serve { .. }
        | Command::Mcp
        | Command::Assess(_)
        | Command::Demo(_)
        | Command::Doctor
        | Command::Config
        | Command::Completions { .. }
        | Command::Backup { .. }
        | Command::Restore { .. } => {
            unreachable!("these need no mind of their own")
        }
    };
    if let Some(Err(error)) = notifies.then(|| life::tell_of_notifications(&session.services, notified)) {
        session.services.warnings.add(format!("cannot show the notifications: {error:#}"));
    }
    session.services.warnings.take().iter().for_each(|warning| eprintln!("warning: {warning}"));
    done.map(|()| status)
}

fn run_life(session: &Session, command: LifeCommand) -> Result<()> {
    match command {
        LifeCommand::Remember { statements, replaces } => memory::remember(session, &statements, replaces),
        LifeCommand::Recall(recall) => memory::recall(session, &recall),
        LifeCommand::Forget(args) => forget::forget(session, &args),
        LifeCommand::Observe { statements, urgent, pin } => memory::observe(session, &statements, urgent, pin),
        LifeCommand::Belief(command) => memory::belief(session, command),
        LifeCommand::Goal(command) => agenda::goal(session, command),
        LifeCommand::Question(command) => agenda::question(session, command),
        LifeCommand::Action(command) => agenda::action(session, command),
        LifeCommand::Notifications(latest) => life::notifications(session, latest.limit),
        LifeCommand::Expansion(command) => expansion::run(session, command),
        LifeCommand::Mind(command) => operator::run(session, command),
    }
}

impl RowArgs {
    fn instructions(&self) -> Option<&str> {
        self.system.as_deref().map(str::trim).filter(|system| !system.is_empty())
    }

    /// Takes a batch's output files from among the files, if its requests are there too.
    fn take_results(&mut self, files: &mut Vec<std::path::PathBuf>) {
        let (results, others): (Vec<_>, Vec<_>) =
            files.iter().cloned().partition(|file| files.len() > 1 && import::holds_results(file));
        if !others.is_empty() {
            self.results.extend(results);
            *files = others;
        }
    }

    fn read(&self, path: &Path, wanted: Wanted) -> Result<Vec<(Row, Conversation)>> {
        let columns = Columns { input: self.input_column.clone(), output: self.output_column.clone() };
        let imported = import::read(path, &self.results, &columns, wanted)?;
        imported.left_out.iter().for_each(|cause| eprintln!("warning: {cause}"));
        (imported.rows)
            .into_iter()
            .map(|row| row.conversation(self.instructions()).map(|conversation| (row, conversation)))
            .collect()
    }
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
