//! The learner, from examples to answers.

mod codes;
mod copies;
mod dates;
mod harness;
mod number_words;
mod properties;
mod rounding;
mod upgrade;
