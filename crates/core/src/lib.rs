//! The cognitive cycle, its tape and the router. It does no I/O.

pub mod audit;
pub mod cycle;
pub mod router;
