//! What may leave a mind inside a method: what the context's definition has, and what several people have had.

use crate::ExampleId;

/// A word is nobody's own once this many people's requests or replies have had it.
pub const PEOPLE_MIN: usize = 3;

/// The name of a listed device or room is never shared, unless the definition has it.
pub trait Commons {
    /// Whether these whole words, in this order, are the definition's or several people's.
    fn shares(&self, text: &str) -> bool;

    /// The same for characters that may begin or end inside a word.
    fn shares_part(&self, text: &str) -> bool;

    /// Whether it has a word that someone has had and that is not shared. It is for texts that mix in a learner's
    /// own words, and misses a word whose examples have expired.
    fn is_private(&self, text: &str) -> bool;

    fn are_of_several(&self, examples: &[ExampleId]) -> bool;
}
