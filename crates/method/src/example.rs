//! What learners learn from.

/// Who wrote an output. A person or their program has verified it either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Author {
    Owner,
    /// A model, in its own words.
    Model,
    /// A method, after a model had read the request as a call to it.
    Call,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weight {
    /// Taught or confirmed, together with the other examples of this batch. It may be a slip.
    Verified { batch: i64 },
    /// A correction, which is never taken for a slip.
    Binding,
    /// The output is known to be wrong.
    Rejected,
}
