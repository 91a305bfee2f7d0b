//! The command line's grammar. Outside scripts rely on these names.

use clap::{ArgGroup, Args, Parser, Subcommand, ValueEnum};
use std::path::PathBuf;

/// Stands in front of a language model, learns from its traffic, and answers repeated work without it.
#[derive(Parser)]
#[command(name = "habitus", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub global: GlobalArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Global options")]
pub struct GlobalArgs {
    /// The folder that holds your minds [default: habitus in your data folder]
    #[arg(long, global = true, env = "HABITUS_HOME", value_name = "DIR")]
    pub home: Option<PathBuf>,
    /// The mind to use. Minds share nothing
    #[arg(long, global = true, default_value = "default", value_name = "NAME")]
    pub mind: String,
    /// A model on Hugging Face, a GGUF file, or with --backend a model of that server
    #[arg(short, long, global = true, value_name = "NAME")]
    pub model: Option<String>,
    /// The configuration file [default: config.toml in the home folder]
    #[arg(long, global = true, env = "HABITUS_CONFIG", value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// An OpenAI base (http://localhost:8080/v1) or an Ollama root (http://localhost:11434). Its key is read from HABITUS_BACKEND_KEY
    #[arg(long, global = true, value_name = "URL")]
    pub backend: Option<String>,
    /// Never load or call a language model
    #[arg(long, global = true)]
    pub no_model: bool,
    /// Print JSON
    #[arg(long, global = true)]
    pub json: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Watch a real server take two jobs over from a scripted model. It needs no language model, and leaves nothing behind
    Demo(DemoArgs),
    /// Say what habitus would have saved on a log of past requests and replies. No mind is changed, and no language model is called
    Assess(AssessArgs),
    /// Serve OpenAI's, Anthropic's and Ollama's interfaces, MCP and the page in front of the model
    Serve {
        /// The address to listen on. Any but loopback needs an API key [default: 127.0.0.1]
        #[arg(long, value_name = "ADDRESS")]
        host: Option<String>,
        /// 0 takes any free port [default: 8484]
        #[arg(long, value_name = "N")]
        port: Option<u16>,
    },
    /// Check the backend, keys, models, disk and store, and say what to do. Exits with 1 if a check fails
    Doctor,
    /// Learn from files of examples: CSV, TSV, JSON, JSON Lines or OpenAI chat JSONL
    Teach {
        /// Files with an input and an output in each row, or - for standard input
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        #[command(flatten)]
        rows: RowArgs,
    },
    /// Answer a request. Exits with 3 if it is declined
    Ask(Ask),
    /// Confirm or correct an answer, or take that back
    #[command(group(ArgGroup::new("verdict").required(true).args(["right", "wrong", "undo"])))]
    Feedback {
        /// The request's id, as `ask` shows it
        id: i64,
        /// The answer was right
        #[arg(long)]
        right: bool,
        /// The answer was wrong, or missing
        #[arg(long)]
        wrong: bool,
        /// Take back the latest verdict on it, and all that it changed
        #[arg(long)]
        undo: bool,
        /// The right answer
        #[arg(long, value_name = "TEXT", conflicts_with_all = ["right", "undo"], allow_hyphen_values = true)]
        answer: Option<String>,
    },
    /// Score a file of examples, and learn nothing from it
    Eval(Eval),
    /// See and steer the learned methods
    #[command(subcommand)]
    Method(MethodCommand),
    /// Serve MCP on standard input and output
    Mcp,
    /// List what waits for you: methods to approve, questions, actions and suggested spaces
    Inbox {
        /// With --json, include the suggested spaces
        #[arg(long)]
        all: bool,
    },
    #[command(flatten)]
    Life(super::mind_args::LifeCommand),
    /// See the contexts that requests come in, and set their modes
    #[command(subcommand)]
    Context(ContextCommand),
    /// Print the default configuration, with its comments
    Config,
    /// See, name, link and archive the spaces that requests fall in. A SPACE is an id or a name
    #[command(subcommand)]
    Space(super::space_args::SpaceCommand),
    /// Organize, learn from and prune all that is stored. With a model at hand, also ask it for code and spot checks
    Dream(super::space_args::DreamArgs),
    /// Show what the mind holds, and what it has saved in each context
    Status,
    /// Show how a request was answered, step by step
    Trace {
        /// The request's id, as `ask` shows it
        id: i64,
    },
    /// Run the whole log again, and check that every cycle comes out the same
    Replay,
    /// Copy the mind to a file, also while it is in use
    Backup {
        /// The file to write
        file: PathBuf,
        /// Replace the file if it exists
        #[arg(long)]
        force: bool,
    },
    /// Put a backup in the mind's place. The mind that is there is set aside
    Restore {
        /// A file from `habitus backup`
        file: PathBuf,
    },
    /// Write all that the mind holds as JSON Lines
    Export {
        /// The file to write [default: standard output]
        file: Option<PathBuf>,
        /// Replace the file if it exists
        #[arg(long)]
        force: bool,
    },
    /// Print a script that makes a shell complete habitus's commands
    Completions {
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub struct DemoArgs {
    /// Keep the server up afterwards, to look at its page
    #[arg(long)]
    pub serve: bool,
    /// Only write its traffic to a new file, to try `assess` on
    #[arg(long, value_name = "FILE", conflicts_with = "serve")]
    pub write_log: Option<PathBuf>,
}

#[derive(Args)]
pub struct AssessArgs {
    /// A file as for `teach`, such as JSON Lines of {"request", "response"}
    #[arg(required = true)]
    pub log: Vec<PathBuf>,
    /// Also write a report that opens in any browser. It quotes the requests whose answers would have differed
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// What a million tokens of prompt cost [default: from [prices] in the configuration]
    #[arg(long, value_name = "PRICE", requires = "output_price", value_parser = price)]
    pub input_price: Option<f64>,
    /// What a million tokens of reply cost
    #[arg(long, value_name = "PRICE", requires = "input_price", value_parser = price)]
    pub output_price: Option<f64>,
    #[command(flatten)]
    pub rows: RowArgs,
}

fn price(typed: &str) -> Result<f64, &'static str> {
    typed.parse().ok().filter(|price| (0.0..1e9).contains(price)).ok_or("give a number, such as 2.50")
}

/// How a file's rows become requests.
#[derive(Args, Default)]
pub struct RowArgs {
    /// The instructions (system prompt). What is learned under them applies only under them
    #[arg(short, long, value_name = "TEXT")]
    pub system: Option<String>,
    /// The column or field that holds the request, if it has no usual name
    #[arg(long, value_name = "NAME")]
    pub input_column: Option<String>,
    /// The column or field that holds the answer, if it has no usual name
    #[arg(long, value_name = "NAME")]
    pub output_column: Option<String>,
    /// The output file of a batch, whose requests are in the file that is read
    #[arg(long, value_name = "FILE")]
    pub results: Vec<PathBuf>,
}

#[derive(Args)]
pub struct Ask {
    /// The request. Piped text is added to it; a final - waits for that. Put -- before text that starts with a dash
    #[arg(allow_negative_numbers = true)]
    pub text: Vec<String>,
    /// Continue the last conversation
    #[arg(short = 'c', long = "continue")]
    pub is_continued: bool,
    /// Answer each row of a file, and print one line of JSON for each
    #[arg(long, value_name = "FILE", conflicts_with_all = ["text", "is_continued"])]
    pub batch: Option<PathBuf>,
    /// Think further before the model answers, however simple the request looks
    #[arg(long, conflicts_with = "no_think")]
    pub think: bool,
    /// Answer directly, however hard the request looks
    #[arg(long)]
    pub no_think: bool,
    /// The longest reply that the model may write
    #[arg(long, value_name = "N", default_value_t = crate::services::Sink::TOKENS)]
    pub max_tokens: usize,
    #[command(flatten)]
    pub rows: RowArgs,
}

#[derive(Args)]
pub struct Eval {
    /// A file with an input and an output in each row
    pub file: PathBuf,
    /// Ask the model alone
    #[arg(long, conflicts_with_all = ["no_methods", "no_model"])]
    pub bare: bool,
    /// Ask the model with recalled examples, and use no method or taught answer
    #[arg(long, conflicts_with = "no_model")]
    pub no_methods: bool,
    /// Never decline a label or a record: take the likeliest, however unsure
    #[arg(long, conflicts_with_all = ["bare", "no_methods"])]
    pub force: bool,
    /// The longest reply that the model may write
    #[arg(long, value_name = "N", default_value_t = 400)]
    pub max_tokens: usize,
    #[command(flatten)]
    pub rows: RowArgs,
}

#[derive(Subcommand)]
pub enum MethodCommand {
    /// List the methods
    List,
    /// Show a method's code, wordings, labels or fields, and its evidence
    Show(MethodArg),
    /// Let candidate, disabled or suspended methods answer
    Approve {
        /// Each method's id or name
        #[arg(value_name = "ID", required = true)]
        ids: Vec<String>,
    },
    /// Stop a method from answering
    Disable(MethodArg),
    /// Change a method's code in $VISUAL or $EDITOR. The examples then check it
    Edit {
        #[command(flatten)]
        method: MethodArg,
        /// Take the new code from this file, or - for standard input
        #[arg(long, value_name = "FILE")]
        file: Option<PathBuf>,
    },
    /// Give a record's field a constant, or drop it
    #[command(group(ArgGroup::new("rule").required(true).args(["constant", "json_constant", "drop", "learn"])))]
    Field {
        #[command(flatten)]
        method: MethodArg,
        /// The field, with dots for one inside another
        #[arg(value_name = "FIELD")]
        name: String,
        /// Always give it this text
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        constant: Option<String>,
        /// Always give it this JSON, such as null or []
        #[arg(long, value_name = "JSON", allow_hyphen_values = true)]
        json_constant: Option<String>,
        /// Leave it out of the reply
        #[arg(long)]
        drop: bool,
        /// Learn it from the examples again
        #[arg(long)]
        learn: bool,
    },
    /// Do without the parts of a reply that only the model can write, such as a reason. They get stand-ins
    Waive {
        #[command(flatten)]
        method: MethodArg,
        /// Ask for those parts again
        #[arg(long)]
        undo: bool,
    },
    /// List what a method was before each edit, import, restore and change of a field
    Versions(MethodArg),
    /// Put an earlier version of a method back, with its guards and its evidence
    Restore {
        #[command(flatten)]
        method: MethodArg,
        /// A number from `method versions` [default: the one before the latest change]
        version: Option<u32>,
    },
    /// Write a method to a file, without its examples
    Export {
        #[command(flatten)]
        method: MethodArg,
        /// The file to write [default: standard output]
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
        /// [default: from the file's extension, or else json]
        #[arg(long)]
        format: Option<ExportFormat>,
        /// Include the examples that it was checked against
        #[arg(long)]
        with_examples: bool,
    },
    /// Read an exported method. It is a candidate until it is checked or approved here
    Import {
        /// A JSON file from `method export`, or - for standard input
        file: PathBuf,
    },
}

impl MethodCommand {
    /// The method, if the command differs with its kind.
    pub fn named(&self) -> Option<&MethodArg> {
        match self {
            Self::Show(method) | Self::Disable(method) => Some(method),
            Self::Edit { method, .. } | Self::Field { method, .. } | Self::Export { method, .. } => Some(method),
            Self::Waive { method, .. } => Some(method),
            Self::List | Self::Approve { .. } | Self::Import { .. } | Self::Versions(_) | Self::Restore { .. } => None,
        }
    }
}

#[derive(Subcommand)]
pub enum ContextCommand {
    /// List the contexts, the busiest first
    List,
    /// Show a context's fixed text, what it has saved, and what blocks further learning
    Show {
        /// The context's id
        id: i64,
    },
    /// Name a context
    Name {
        /// The context's id
        id: i64,
        /// [default: one from its instructions]
        name: Option<String>,
    },
    /// Set what habitus may do in a context
    Mode {
        /// The context's id
        id: i64,
        #[arg(ignore_case = true)]
        mode: ModeChoice,
    },
    /// Set the share of a context's answers without the model that may be wrong
    MaxError {
        /// The context's id
        id: i64,
        /// Such as 0.05 or 5%, or `default` for the configured one
        share: String,
    },
    /// Write a context's methods to a file, with their proof and without its requests and replies
    Export {
        /// The context's id
        id: i64,
        /// Only these methods, by their ids
        #[arg(long, visible_alias = "method", value_name = "IDS", value_delimiter = ',')]
        methods: Vec<i64>,
        /// By default standard output
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
        /// Replace the file if it exists
        #[arg(long)]
        force: bool,
    },
    /// Read such a file. Its methods answer after a short trial, also in a server that is running
    Import {
        /// The file, or - for standard input
        file: PathBuf,
        /// The model to try them on, if it is not the one that they imitate
        #[arg(long, value_name = "NAME")]
        for_model: Option<String>,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ModeChoice {
    /// Pass requests through, and keep none of their text
    Off,
    /// Learn and report, and change nothing
    Shadow,
    /// Let only approved methods answer
    Approve,
    /// Let methods answer once they are proven
    Auto,
    /// Follow the configuration
    Default,
}

#[derive(Args)]
pub struct MethodArg {
    /// The method's id or name
    #[arg(value_name = "ID")]
    pub id: String,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum ExportFormat {
    /// Code and guards, for `method import`
    Json,
    /// The Python code alone
    Py,
    /// A WebAssembly module, for numeric code
    Wasm,
}
