//! What speaks for a label or record method, and what its commands do.

use crate::library::Entry;
use habitus_method::tools::Target;
use habitus_text::display::counted;
use schemars::JsonSchema;
use serde::Serialize;

/// One wording of a method of commands.
#[derive(Serialize, JsonSchema)]
pub struct Command {
    pub wording: String,
    /// Its latest use.
    pub example: String,
    /// The call for that example, as JSON.
    pub call: String,
    /// All that its calls have acted on.
    pub devices: Vec<Device>,
    /// The one room where it is answered, if it does not name its device.
    pub only_in: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Device {
    pub name: String,
    pub room: Option<String>,
    /// `lock`, `cover`, `alarm`, `valve` or `unresolved`.
    pub guarded: Option<String>,
}

pub fn commands(stored: &Entry) -> Vec<Command> {
    let device = |Target { name, room, guard }| Device { name, room, guarded: guard };
    let command = |own: habitus_method::tools::Command| Command {
        wording: own.wording,
        example: own.example,
        call: own.call,
        devices: own.targets.into_iter().map(device).collect(),
        only_in: own.only_in,
    };
    stored.description.commands.iter().cloned().map(command).collect()
}

pub fn evidence(stored: &Entry) -> String {
    let description = &stored.description;
    match description.kind {
        "confirmation" if !stored.method.needs_proof() => {
            format!(
                "a confirmation followed in {} of {}",
                description.checks - description.errors,
                counted(description.checks, "example")
            )
        }
        _ if description.checks == 0 && description.held_out == 0 => "it has had no check yet".to_owned(),
        _ if description.checks == 0 => {
            format!("of {}, it is sure of none", counted(description.held_out, "held-out example"))
        }
        _ => format!(
            "of {}, it answers {} and gets {} wrong",
            counted(description.held_out, "held-out example"),
            description.checks,
            description.errors
        ),
    }
}
