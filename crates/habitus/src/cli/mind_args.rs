//! The grammar of the commands for memory, goals, questions, actions and the operator's controls.

use crate::services::{By, Priority};
use clap::{Args, Subcommand, ValueEnum};
use std::path::PathBuf;

#[derive(Subcommand)]
pub enum LifeCommand {
    /// Store a fact, or the facts in text, Markdown or JSON notes. Earlier facts on the same thing stay
    Remember {
        #[command(flatten)]
        statements: StatementArgs,
        /// Retire this fact, which no longer holds
        #[arg(long, value_name = "ID", conflicts_with = "file")]
        replaces: Option<i64>,
    },
    /// Find the facts and readings that bear on a text, the best first
    Recall(Recall),
    /// Erase a fact or requests, and the answers, examples and methods that came from them
    Forget(super::forget::ForgetArgs),
    /// Report something that a sensor or a person has seen
    Observe {
        #[command(flatten)]
        statements: StatementArgs,
        /// Treat it as an alarm, whatever its words
        #[arg(long)]
        urgent: bool,
        /// Give it the operator's priority
        #[arg(long)]
        pin: bool,
    },
    /// See facts, readings and hypotheses with their evidence, and confirm or reject them
    #[command(subcommand)]
    Belief(BeliefCommand),
    /// Set goals, and report progress and blockers
    #[command(subcommand)]
    Goal(GoalCommand),
    /// See and answer the mind's open questions
    #[command(subcommand)]
    Question(QuestionCommand),
    /// Ask for actions, and approve or deny those that wait
    #[command(subcommand)]
    Action(ActionCommand),
    /// Show the latest notifications, and mark them as seen
    Notifications(Latest),
    /// See the mind's state and history, and operate it
    #[command(subcommand)]
    Mind(MindCommand),
    /// See where the mind thinks further, and what came of it
    #[command(subcommand)]
    Expansion(ExpansionCommand),
}

#[derive(Subcommand)]
pub enum ExpansionCommand {
    /// List the latest runs, for requests and for the agenda
    List(Latest),
    /// Say whether a request's words alone would start a run. Nothing is stored
    Decide {
        #[arg(required_unless_present = "batch", conflicts_with = "batch")]
        text: Vec<String>,
        /// Decide for each row of a file, and print one line of JSON for each
        #[arg(long, value_name = "FILE")]
        batch: Option<PathBuf>,
    },
    /// Print the JSON Schema of a run's result
    Schema,
}

#[derive(Args)]
pub struct StatementArgs {
    /// One statement, or - for one a line on standard input
    #[arg(required_unless_present = "file", conflicts_with = "file", allow_negative_numbers = true)]
    pub text: Vec<String>,
    /// Read statements from these files
    #[arg(short, long, num_args = 1.., value_name = "FILE")]
    pub file: Vec<PathBuf>,
    /// Who says so. Sources that disagree raise a question
    #[arg(long, value_name = "NAME")]
    pub source: Option<String>,
    /// When it was said or seen. “Yesterday” and its like count from here [default: now]
    #[arg(long, visible_aliases = ["date", "time"], value_name = "TIME")]
    pub at: Option<String>,
}

#[derive(Args)]
pub struct Recall {
    /// A question, or some words
    #[arg(required_unless_present = "batch", conflicts_with = "batch")]
    pub text: Vec<String>,
    /// Recall for each row of a file, and print one line of JSON for each
    #[arg(long, value_name = "FILE")]
    pub batch: Option<PathBuf>,
    /// How many to show at most
    #[arg(short = 'n', long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    pub limit: u32,
    /// What to compare by
    #[arg(long, default_value = "both", ignore_case = true)]
    pub by: By,
    /// Also show what each has superseded
    #[arg(long)]
    pub history: bool,
}

#[derive(Args)]
pub struct Latest {
    /// How many of the latest to show
    #[arg(short = 'n', long, value_name = "N", default_value_t = 200)]
    pub limit: u32,
}

#[derive(Args)]
pub struct ListingArgs {
    /// Also those that are over: superseded, rejected, done or closed
    #[arg(short, long)]
    pub all: bool,
    #[command(flatten)]
    pub latest: Latest,
}

#[derive(Subcommand)]
pub enum BeliefCommand {
    /// List the beliefs, the latest last
    List(ListingArgs),
    /// Show a belief's evidence and history
    Show { id: i64 },
    /// Say that it is true. What contests it is superseded
    Confirm { id: i64 },
    /// Say that it is false. It stays in history; `forget` erases it
    Reject { id: i64 },
}

#[derive(Subcommand)]
pub enum GoalCommand {
    /// Set a goal
    Add {
        #[arg(required = true)]
        text: Vec<String>,
        /// Its deadline, such as 2026-03-05, Friday or “in 3 days”
        #[arg(long, visible_aliases = ["deadline", "due"], value_name = "TIME")]
        by: Option<String>,
        /// How much attention goes to what bears on it
        #[arg(long, default_value = "normal", ignore_case = true)]
        priority: Priority,
    },
    /// List the goals
    List(ListingArgs),
    /// Say how far it has come. This ends a stall and lifts its blocker
    Progress {
        id: i64,
        /// From 0 to 100
        #[arg(value_parser = percent)]
        percent: u8,
    },
    /// Say what stands in its way
    Block {
        id: i64,
        #[arg(required = true)]
        reason: Vec<String>,
    },
    /// Lift its blocker
    Unblock { id: i64 },
    /// Move its deadline, or with no time remove it
    Due { id: i64, time: Vec<String> },
    /// Mark it as reached
    Done { id: i64 },
    /// Give it up
    Drop { id: i64 },
    /// Take up one that is done or dropped
    Reopen {
        id: i64,
        /// How far it has come
        #[arg(value_parser = percent, default_value = "0")]
        percent: u8,
    },
}

fn percent(typed: &str) -> Result<u8, &'static str> {
    typed
        .trim_end_matches('%')
        .parse()
        .ok()
        .filter(|percent| *percent <= 100)
        .ok_or("give a whole percentage, from 0 to 100")
}

#[derive(Subcommand)]
pub enum QuestionCommand {
    /// List the agenda
    List(ListingArgs),
    /// Answer one. The list says what each takes
    Answer {
        id: i64,
        #[arg(required = true, allow_negative_numbers = true)]
        answer: Vec<String>,
    },
    /// Close one unanswered
    Dismiss { id: i64 },
    /// Make a goal of finding its answer
    Pursue { id: i64 },
}

#[derive(Subcommand)]
pub enum ActionCommand {
    /// List the actions
    List(ListingArgs),
    /// Let one run. One that failed or was cut off runs again
    Approve { id: i64 },
    /// Refuse one that waits, or close one that failed
    Deny { id: i64 },
    /// Ask for a note to be written
    Note {
        #[arg(required = true)]
        text: Vec<String>,
    },
    /// Ask for a notification to be sent
    Notify {
        #[arg(required = true)]
        text: Vec<String>,
    },
    /// Ask for a call to a tool of a configured MCP server
    Tool {
        server: String,
        tool: String,
        /// A JSON object
        #[arg(default_value = "{}")]
        arguments: String,
    },
}

#[derive(Subcommand)]
pub enum MindCommand {
    /// Show the mode, the workspace, drives, affect, weights and the self-model
    #[command(visible_alias = "status")]
    Show,
    /// Tell what has happened to the mind
    Story(Latest),
    /// Show who changed or did what
    Audit(Latest),
    /// Print the named events of the latest cycles
    Events {
        /// Start after this cycle [default: 20 cycles ago]
        #[arg(long, value_name = "CYCLE")]
        after: Option<u64>,
        /// Only events of these names, such as notification,mode_changed
        #[arg(long, value_delimiter = ',', value_name = "NAMES")]
        only: Vec<String>,
        /// Keep printing as they are committed
        #[arg(short, long)]
        follow: bool,
    },
    /// Run a cycle now
    Cycle,
    /// Send requests straight to the model, and hold observations and actions
    Pause,
    /// End a pause or a focus
    Resume,
    /// For an hour, admit only alarms and what bears on these words
    Focus {
        #[arg(required = true)]
        text: Vec<String>,
    },
    /// Take stock, and look for questions that would settle methods
    Reflect,
    /// Empty the workspace, or bring drives and affect to rest
    Reset {
        #[arg(ignore_case = true)]
        what: Resettable,
    },
    /// Have running servers read their configuration again
    Reload,
    /// Set the weight of a feature in this mind's attention
    Weight {
        /// A name from `mind show`
        feature: String,
        /// From 0 to 10
        weight: f64,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Resettable {
    Workspace,
    Motivation,
}
