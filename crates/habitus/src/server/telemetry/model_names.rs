//! Models' names as attributes of metrics. Clients choose them, so only so many get series of their own.

use crate::report::breakdown::OTHER;
use opentelemetry::StringValue;
use std::sync::{Arc, OnceLock};

const NAMES_MAX: usize = 64;

/// Filled from the front, and read without a lock.
pub struct ModelNames([OnceLock<Arc<str>>; NAMES_MAX]);

impl Default for ModelNames {
    fn default() -> Self {
        Self([const { OnceLock::new() }; NAMES_MAX])
    }
}

impl ModelNames {
    /// Only a request that was answered may add a name, so misspelt ones take no places.
    pub fn bounded(&self, name: &str, may_add: bool) -> StringValue {
        let mut known = self
            .0
            .iter()
            .map_while(|place| if may_add { Some(place.get_or_init(|| name.into())) } else { place.get() });
        known.find(|own| ***own == *name).map_or(OTHER.into(), |own| own.clone().into())
    }
}
