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
pub mod words;

pub use number::{EXACT_FLOAT_MAX, Number};
pub use numerals::Numeral;
pub use tokens::{Token, TokenKind, tokenize, without_final_stop};
