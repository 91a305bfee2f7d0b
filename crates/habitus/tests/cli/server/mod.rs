//! `habitus serve`, through real connections. The official clients' tests are in `clients/`.

mod agents;
mod backends;
mod collector;
mod crowding;
mod disagreements;
mod drift;
mod expansion;
mod faults;
mod fits;
mod gate;
pub mod harness;
mod home_apps;
mod imitation;
mod mcp;
mod memory;
mod metrics;
mod owner;
mod passing;
mod privacy;
mod proof;
mod repeats;
mod request_search;
mod routing;
mod safety;
mod teaching;
mod telemetry;
mod wire;
