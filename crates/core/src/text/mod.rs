//! Reading text as people type it: tokens, numbers, dates, times and expressions.

pub mod calendar;
pub mod expression;
mod numerals;
pub mod scripts;
pub mod sentence;
pub mod spoken;
mod tokens;
pub mod vocabulary;

pub use numerals::Numeral;
pub use tokens::{Token, TokenKind, tokenize, without_final_stop};
