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
    offset: Option<u32>,
    through: Option<i64>,
    since: Option<String>,
    until: Option<String>,
    context: Option<i64>,
    path: Option<String>,
    user: Option<String>,
    kind: Option<String>,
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

    /// How many there are up to the end of a page that starts there.
    pub fn after(self, offset: Offset) -> Result<u32> {
        Ok(self.checked()?.saturating_add(offset.0))
    }
}

/// How many to pass over.
#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
pub struct Offset(pub u32);

impl Offset {
    pub fn count(self) -> usize {
        self.0 as usize
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct NoQuery {}

#[derive(Deserialize, JsonSchema)]
pub struct Latest {
    #[serde(default)]
    pub limit: PageSize,
}

#[derive(Deserialize, JsonSchema)]
pub struct Paged {
    #[serde(default)]
    pub limit: PageSize,
    #[serde(default)]
    pub offset: Offset,
}

impl Paged {
    pub fn end(&self) -> Result<u32> {
        self.limit.after(self.offset)
    }
}
