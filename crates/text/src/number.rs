//! Numbers as Python has them: whole, or floating.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Number {
    Int(i128),
    Float(f64),
}

/// Up to here a float holds every whole number.
pub const EXACT_FLOAT_MAX: f64 = 9_007_199_254_740_992.0;

impl Number {
    #[inline]
    pub fn float(self) -> f64 {
        match self {
            // Through i64 where it fits: the conversion from i128 is a slow library call.
            Self::Int(whole) => i64::try_from(whole).map_or_else(|_| whole as f64, |small| small as f64),
            Self::Float(float) => float,
        }
    }

    #[inline]
    pub fn int(self) -> Option<i128> {
        match self {
            Self::Int(whole) => Some(whole),
            Self::Float(_) => None,
        }
    }

    /// An int where the value is whole, so that code reads `3` and not `3.0`.
    #[inline]
    pub fn simplest(value: f64) -> Self {
        let whole = libm::trunc(value) == value && value.abs() < EXACT_FLOAT_MAX;
        if whole { Self::Int(i128::from(value as i64)) } else { Self::Float(value) }
    }
}
