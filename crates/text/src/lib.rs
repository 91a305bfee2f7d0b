//! Reading text as people type it: tokens, numbers, dates and times.

pub mod calendar;
pub mod decimal;
pub mod display;
pub mod existence;
pub mod moment;
mod number;
mod numerals;
pub mod pieces;
pub mod scripts;
pub mod sentence;
pub mod spoken;
pub mod tidy;
mod tokens;
pub mod vocabulary;

pub use number::{EXACT_FLOAT_MAX, Number};
pub use numerals::Numeral;
pub use tokens::{Token, TokenKind, tokenize, without_final_stop};

/// Defines a test for each list of words.
#[macro_export]
macro_rules! word_lists {
    ($($(#[$doc:meta])* $name:ident: $words:expr,)*) => {$(
        $(#[$doc])*
        pub fn $name(word: &str) -> bool {
            static WORDS: std::sync::LazyLock<std::collections::HashSet<&str>> =
                std::sync::LazyLock::new(|| $words.split_whitespace().collect());
            WORDS.contains(word)
        }
    )*};
}
