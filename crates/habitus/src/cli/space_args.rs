//! The grammar of `space` and `dream`.

use super::args::RowArgs;
use super::mind_args::Latest;
use crate::services::DreamKind;
use clap::{Args, Subcommand, ValueEnum};
use habitus_cognition::spaces::graph::EdgeKind;
use std::path::PathBuf;

#[derive(Args)]
pub struct DreamArgs {
    #[arg(default_value = "whole", ignore_case = true)]
    pub kind: DreamKind,
    /// Show the reports of the latest dreams, and start none
    #[arg(long, conflicts_with = "kind")]
    pub log: bool,
}

#[derive(Subcommand)]
pub enum SpaceCommand {
    /// List the spaces: yours, and then the largest
    List {
        /// Only those that are archived
        #[arg(long, conflicts_with = "suggested")]
        archived: bool,
        /// Only those that wait for you to promote or dismiss them
        #[arg(long)]
        suggested: bool,
        #[command(flatten)]
        latest: Latest,
    },
    /// Show a space's members, mistakes, methods and edges
    Show { space: String },
    /// Say which spaces a request falls in. Nothing is stored
    Find {
        #[arg(required_unless_present = "batch", conflicts_with = "batch")]
        text: Vec<String>,
        /// Look up each row of a file, and print one line of JSON for each
        #[arg(long, value_name = "FILE")]
        batch: Option<PathBuf>,
        #[command(flatten)]
        rows: RowArgs,
    },
    /// Make a space of your own. An archived one of that name returns instead
    #[command(visible_alias = "add")]
    Create {
        #[arg(required = true)]
        name: Vec<String>,
        /// More words on what belongs in it
        #[arg(long, value_name = "TEXT")]
        about: Option<String>,
        /// The space that contains it
        #[arg(long, value_name = "SPACE")]
        parent: Option<String>,
        /// An id from `context list` [default: its parent's, or the one with no instructions]
        #[arg(long, value_name = "ID")]
        context: Option<i64>,
    },
    /// Make an emergent space your own, so that no dream changes it
    Promote {
        space: String,
        /// [default: the name that it is listed by]
        name: Vec<String>,
    },
    /// Name a space. This makes it your own too
    Rename {
        space: String,
        #[arg(required = true)]
        name: Vec<String>,
    },
    /// Turn a suggestion down. The space stays
    Dismiss { space: String },
    /// Stop a space from matching anything. It keeps what it knows
    #[command(visible_alias = "delete")]
    Archive { space: String },
    /// Bring an archived space back
    Restore { space: String },
    /// Move all of one space into another, which becomes your own
    Merge { space: String, into: String },
    /// Undo the last merge into a space
    Unmerge { space: String },
    /// Draw an edge, as in `link baking feeds conversions`
    Link {
        from: String,
        #[arg(ignore_case = true)]
        kind: EdgeChoice,
        to: String,
        /// Above 0, and at most 1
        #[arg(long, default_value_t = 1.0)]
        weight: f64,
    },
    /// Remove the edges from one space to another
    Unlink {
        from: String,
        to: String,
        /// Only the edge of this kind
        #[arg(long, ignore_case = true)]
        kind: Option<EdgeChoice>,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum EdgeChoice {
    /// Requests in the first also draw on the second's examples, however unlike they are
    Feeds,
    /// Requests in the first do not draw on the second
    Inhibits,
    /// The second is the first's parent
    #[value(alias = "contained_by")]
    ContainedBy,
    /// Requests in the first also draw on the second's examples that are like them
    Overlaps,
}

impl From<EdgeChoice> for EdgeKind {
    fn from(choice: EdgeChoice) -> Self {
        match choice {
            EdgeChoice::Feeds => Self::Feeds,
            EdgeChoice::Inhibits => Self::Inhibits,
            EdgeChoice::ContainedBy => Self::ContainedBy,
            EdgeChoice::Overlaps => Self::Overlaps,
        }
    }
}
