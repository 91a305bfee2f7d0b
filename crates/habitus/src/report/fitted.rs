//! What speaks for a label or record method.

use crate::library::Entry;
use habitus_text::display::counted;

pub fn evidence(stored: &Entry) -> String {
    let description = &stored.description;
    match description.kind {
        "confirmation" => {
            format!(
                "it gives the same reply as {} of {}",
                description.checks - description.errors,
                counted(description.checks, "example")
            )
        }
        _ => format!(
            "of {}, it answers {} and gets {} wrong",
            counted(description.held_out, "held-out example"),
            description.checks,
            description.errors
        ),
    }
}
