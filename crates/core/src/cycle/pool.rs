//! The processes that may be slow, and run in a pool. Which of them hung or panicked is a recorded input.

use serde::{Deserialize, Serialize};
use std::any::Any;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Process {
    Attend,
    Retrieve,
    Associate,
    Perceive,
    GoalMonitor,
    Curiosity,
    Metacognition,
    Act,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Lapse {
    Timeout,
    Panic,
}

pub type Yield = Box<dyn Any + Send>;
/// A pure function of what it holds, so that replay can run it again.
pub type Job<T = Yield> = Box<dyn FnOnce() -> T + Send>;
