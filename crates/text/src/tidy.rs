//! Text as it is handed on: without padding, and with LF as its only line ending.

pub fn unix_lines(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// White space, and the invisible marks that pasting text and joining files leave behind.
pub fn is_padding(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}')
}

pub fn trim(text: &str) -> &str {
    text.trim_matches(is_padding)
}

/// The form in which inputs and outputs are handed on.
pub fn tidy(text: &str) -> String {
    unix_lines(trim(text))
}
