//! Sets of Python's numeric types.

use super::NumberKind;

/// The kinds that a value may have. At run time, a value's tag is the set of its one kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Kinds(u8);

impl Kinds {
    /// Of an expression that never yields, or of a variable that has no value yet.
    pub const NEVER: Self = Self(0);
    pub const INT: Self = Self(1);
    pub const FLOAT: Self = Self(2);
    pub const BOOL: Self = Self(4);

    pub fn tag(self) -> i64 {
        self.0.into()
    }

    pub fn is_single(self) -> bool {
        self.0.is_power_of_two()
    }

    pub fn may_be_float(self) -> bool {
        self.0 & Self::FLOAT.0 != 0
    }

    /// Adds `other`, and says whether that changed anything.
    pub fn widen(&mut self, other: Self) -> bool {
        let before = *self;
        self.0 |= other.0;
        *self != before
    }

    pub fn without_float(self) -> Self {
        Self(self.0 & !Self::FLOAT.0)
    }
}

impl From<NumberKind> for Kinds {
    fn from(kind: NumberKind) -> Self {
        match kind {
            NumberKind::Int => Self::INT,
            NumberKind::Float => Self::FLOAT,
        }
    }
}
