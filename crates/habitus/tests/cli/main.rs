//! End-to-end tests: the real binary, store, sandbox and embedder, and a scripted language model.

mod assess;
mod cases;
mod compiled;
mod configuration;
mod evidence;
mod feedback;
mod files;
mod guided;
mod harness;
mod kinds;
mod look_alikes;
mod method_files;
mod model;
mod model_code;
mod random_use;
mod replay;
mod requests;
mod rewording;
mod rules;
mod server;
mod slips;
mod store;
