//! The part of habitus that does no I/O: the cycle, methods and spaces.
//!
//! This crate is internal. Programs use the `habitus` crate, whose interface is kept stable.

pub mod contexts;
pub mod conversation;
pub mod cycle;
pub mod fits;
mod ids;
pub mod methods;
pub mod spaces;
pub mod text;

pub use ids::*;
