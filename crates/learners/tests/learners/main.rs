//! Each learner through the `Learner` and `Method` traits alone, with no store, sandbox or embedder.

mod code;
mod commands;
mod forms;
mod harness;
mod homes;
mod records;
mod steps;
mod transforms;
