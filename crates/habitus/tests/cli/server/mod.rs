//! `habitus serve`, through real connections. The official clients' tests are in `clients/`.

mod backends;
mod faults;
mod fits;
mod harness;
mod home_apps;
mod imitation;
mod safety;
mod teaching;
