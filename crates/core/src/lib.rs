//! The part of habitus that does no I/O: the cycle, memory, methods and spaces.
//!
//! This crate is internal. Programs use the `habitus` crate, whose interface is kept stable.

pub mod contexts;
pub mod conversation;
pub mod cycle;
pub mod expansion;
pub mod fits;
mod ids;
pub mod memory;
pub mod methods;
pub mod records;
pub mod spaces;
pub mod text;

pub use ids::*;
