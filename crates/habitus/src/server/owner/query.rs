//! The query strings that the routes take.

use anyhow::{Result, ensure};
use habitus_method::Error;
use schemars::JsonSchema;
use serde::Deserialize;

const LISTED_MAX: u32 = 500;

/// Every route under `/v1/mind` accepts all of these, and reads those of its own query. Any other name is a typo.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[expect(dead_code, reason = "it only checks a query")]
pub struct AnyQuery {
    limit: Option<u32>,
    through: Option<i64>,
    search: Option<String>,
    format: Option<String>,
    all: Option<bool>,
    archived: Option<bool>,
    methods: Option<String>,
    for_model: Option<String>,
}

/// How many at most.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[schemars(extend("minimum" = 1, "maximum" = LISTED_MAX, "default" = PageSize::default().0))]
pub struct PageSize(u32);

impl Default for PageSize {
    fn default() -> Self {
        Self(100)
    }
}

impl PageSize {
    pub fn checked(self) -> Result<u32> {
        ensure!((1..=LISTED_MAX).contains(&self.0), Error::refused(format!("`limit` must be from 1 to {LISTED_MAX}")));
        Ok(self.0)
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct NoQuery {}

#[derive(Deserialize, JsonSchema)]
pub struct Latest {
    #[serde(default)]
    pub limit: PageSize,
}
