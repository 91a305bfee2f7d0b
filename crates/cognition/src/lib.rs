//! Memory, spaces, expansion, and the records of goals and actions. It knows no learner.

pub mod classifier;
pub mod expansion;
pub mod memory;
pub mod records;
pub mod sensors;
pub mod spaces;
