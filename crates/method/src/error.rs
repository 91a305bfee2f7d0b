//! Why a request cannot be met, or the mind cannot work.

/// Each face turns these into its own terms: a status, an exit code, a hint.
#[derive(Clone, Debug, PartialEq, serde::Serialize, thiserror::Error)]
pub enum Error {
    /// The caller named something that does not exist.
    #[error("there is no {0}")]
    NotFound(Reason),
    /// The caller asked for something that cannot be done. The mind is sound.
    #[error("{0}")]
    Refused(Reason),
    /// The mind's file cannot be read or written.
    #[error("{0}")]
    Unusable(Reason),
    #[error("habitus has a bug: {0}")]
    Bug(Reason),
}

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Reason {
    message: String,
    hint: Option<String>,
}

impl<T: Into<String>> From<T> for Reason {
    fn from(message: T) -> Self {
        Self { message: message.into(), hint: None }
    }
}

impl std::fmt::Display for Reason {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.message.fmt(formatter)?;
        self.hint.iter().try_for_each(|hint| write!(formatter, "\nhint: {hint}"))
    }
}

impl Error {
    /// `what` is such as `method 7`.
    pub fn not_found(what: impl Into<Reason>) -> Self {
        Self::NotFound(what.into())
    }

    pub fn refused(why: impl Into<Reason>) -> Self {
        Self::Refused(why.into())
    }

    pub fn unusable(why: impl Into<Reason>) -> Self {
        Self::Unusable(why.into())
    }

    /// Adds what the user can do about it.
    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        let (Self::NotFound(reason) | Self::Refused(reason) | Self::Unusable(reason) | Self::Bug(reason)) = &mut self;
        reason.hint = Some(hint.into());
        self
    }

    /// As HTTP has it.
    pub fn status(&self) -> u16 {
        match self {
            Self::NotFound(_) => 404,
            Self::Refused(_) => 400,
            Self::Unusable(_) | Self::Bug(_) => 500,
        }
    }
}
