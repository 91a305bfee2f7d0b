//! What the mind says of itself, for the command line, the server and MCP alike.

pub mod audit;
pub mod breakdown;
pub mod code;
pub mod contexts;
pub mod disagreements;
pub mod export;
pub mod fitted;
pub mod forgetting;
pub mod inbox;
pub mod jobs;
pub mod lesson;
pub mod memory;
pub mod method;
pub mod method_details;
pub mod names;
pub mod outlook;
pub mod overview;
pub mod owner_lists;
pub mod promotion;
pub mod records;
pub mod requests;
pub mod schema;
pub mod spaces;
pub mod state;
pub mod steps;
pub mod versions;
mod why;
