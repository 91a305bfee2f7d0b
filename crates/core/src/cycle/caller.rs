//! Whose a request is. Methods are shared within a mind, and texts are not.

use habitus_method::{RequestId, TextId};
use serde::{Deserialize, Serialize};

/// A client's text has its key's digest on the first line, and each name of its end user on a further one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Caller {
    #[default]
    Owner,
    Named(TextId),
    /// Two such requests may come from two people.
    Unnamed(TextId),
}

/// One who may be shown a request's texts, as the store numbers them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reader(pub i64);

impl Reader {
    pub const OWNER: Self = Self(-1);
    /// Is shown only what is shared.
    pub const ANYONE: Self = Self(0);
}

impl Caller {
    pub fn is_the_owner(&self) -> bool {
        *self == Self::Owner
    }

    pub fn text(self) -> Option<TextId> {
        match self {
            Self::Owner => None,
            Self::Named(text) | Self::Unnamed(text) => Some(text),
        }
    }

    pub fn reader(self) -> Reader {
        match self {
            Self::Owner => Reader::OWNER,
            Self::Named(text) => Reader(text.0),
            Self::Unnamed(_) => Reader::ANYONE,
        }
    }

    /// Who a request of this caller belongs to. Without a name, it is a reader that never comes again.
    pub fn reader_of(self, request: RequestId) -> Reader {
        if matches!(self, Self::Unnamed(_)) { Reader(-1 - request.0) } else { self.reader() }
    }
}
