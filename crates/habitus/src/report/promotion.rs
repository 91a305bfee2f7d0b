//! What the import of a context's methods has brought.

use super::method::Method;
use crate::services::{Arrival, ContextFile, LeftOut, Services};
use anyhow::Result;
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Serialize, JsonSchema)]
pub struct ImportedContext {
    context: String,
    /// Those that are new here.
    methods: Vec<Method>,
    /// How many were here already.
    known: usize,
    /// What the export did not put into the file.
    left_out: Vec<LeftOut>,
}

impl ImportedContext {
    pub fn of(services: &Services, file: &ContextFile, arrival: &Arrival) -> Result<Self> {
        Ok(Self {
            context: arrival.context.to_string(),
            methods: arrival.added.iter().map(|id| Method::of(services, *id)).collect::<Result<_>>()?,
            known: arrival.known,
            left_out: file.left_out.clone(),
        })
    }
}
