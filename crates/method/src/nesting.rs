//! A bound on the depth of recursive types in a binary format, which has none. A fit may come from a file.

use serde::de::{Deserialize, Deserializer, Error};
use std::cell::Cell;

/// As in JSON.
const DEPTH_MAX: usize = 128;

thread_local!(static DEPTH: Cell<usize> = const { Cell::new(0) });

/// For `#[serde(deserialize_with)]` on each field by which a type holds itself.
pub fn bounded<'a, D: Deserializer<'a>, T: Deserialize<'a>>(deserializer: D) -> Result<T, D::Error> {
    let depth = DEPTH.get();
    if depth >= DEPTH_MAX {
        return Err(D::Error::custom("it is nested too deeply"));
    }
    DEPTH.set(depth + 1);
    let value = T::deserialize(deserializer);
    DEPTH.set(depth);
    value
}
