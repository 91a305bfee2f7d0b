//! Expansion: thinking further on a hard request. The cycle decides and keeps; the ladder runs as a job between.

mod amounts;
mod case;
mod conflicts;
mod decision;
mod gaps;
mod inquiry;
mod ladder;
mod leaps;
mod note;
mod prompts;
mod report;
mod result;
mod sameness;
mod settings;
mod suspects;
mod synthesis;
mod triggers;

pub use case::{Case, JUST_BEFORE_MILLIS, Thinker};
pub use decision::{Decision, Situation, Skip, Thinking, Trigger};
pub use ladder::Ladder;
pub use note::{Note, Part};
pub use prompts::STEP_SCHEMA;
pub use report::Report;
pub use result::{Cite, Finding, Findings, Hypothesis, IdeaScores, OutputMode, RESULT_SCHEMA, Strategy, Tension};
pub use settings::Settings;
pub use triggers::{Aim, BYTES_MAX, Cues, Depth};
