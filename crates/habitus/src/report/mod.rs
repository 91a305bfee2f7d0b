//! What the mind says of itself, for the command line, the server and MCP alike.

pub mod contexts;
pub mod export;
pub mod inbox;
pub mod lesson;
pub mod memory;
pub mod method;
pub mod overview;
pub mod part;
pub mod records;
pub mod requests;
pub mod spaces;
pub mod state;
pub mod steps;

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Users' text on one short line, with nothing in it that a terminal would act on.
pub fn excerpt(text: &str) -> String {
    const CHARS_MAX: usize = 110;
    let line: String = text.chars().take(CHARS_MAX).map(|c| if c.is_control() { ' ' } else { c }).collect();
    if text.chars().nth(CHARS_MAX).is_some() { line + "…" } else { line }
}
