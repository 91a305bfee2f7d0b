//! Text for people to read.

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Users' text on one short line, with nothing in it that a terminal would act on.
pub fn excerpt(text: &str) -> String {
    const CHARS_MAX: usize = 110;
    let line: String = text.chars().take(CHARS_MAX).map(|c| if c.is_control() { ' ' } else { c }).collect();
    if text.chars().nth(CHARS_MAX).is_some() { line + "…" } else { line }
}

/// A share as `2%` or `0.5%`.
pub fn percent(share: f64) -> String {
    format!("{}%", format!("{:.1}", 100.0 * share).trim_end_matches(".0"))
}
