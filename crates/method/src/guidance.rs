//! What habitus adds to a request for the model.

/// What is added to a request on its way to the model. With nothing here, it goes through unchanged.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
pub struct Guidance {
    /// Requests with their verified answers.
    pub examples: Vec<(String, String)>,
    /// They go before the message of this number: after the fixed prefix, so that a backend's prompt cache still works.
    pub before: usize,
    /// Text to put at the start of the last message.
    pub notes: Option<String>,
}
