//! The audit log, with the names of what its entries are about.

use super::names::ContextNames;
use super::records::Episode;
use crate::services::Services;
use anyhow::Result;
use habitus_cognition::records::{self, Line};
use habitus_method::{ContextId, MethodId, SpaceId};
use habitus_text::display::excerpt;

/// `None` for what has gone since.
fn name_of(services: &Services, contexts: &ContextNames, kind: &str, id: i64) -> Option<String> {
    match kind {
        "method" => Some(services.catalog().entry(MethodId(id), None).ok()??.description.name.clone()),
        "space" => services.store.spaces().label(&services.store.spaces().space(SpaceId(id)).ok()?).ok(),
        "context" => contexts.of(ContextId(id)).ok(),
        _ => None,
    }
}

/// Only the mind's own words are read, and not the texts that they quote.
fn with_names(services: &Services, contexts: &ContextNames, line: &Line) -> Line {
    let (mut pattern, mut before) = (String::new(), "");
    for word in line.pattern.split_inclusive(' ') {
        let (number, rest) = word.split_at(word.find(|c: char| !c.is_ascii_digit()).unwrap_or(word.len()));
        match number.parse().ok().and_then(|id| name_of(services, contexts, before, id)) {
            Some(name) => pattern += &format!("{number} ({}){rest}", excerpt(&name).replace("{}", "{ }")),
            None => pattern += word,
        }
        before = word.trim_end();
    }
    Line::new(pattern, line.texts.clone())
}

/// The latest first.
pub fn entries(services: &Services, skipped: usize, through: u32) -> Result<Vec<Episode>> {
    let (store, contexts) = (&services.store, ContextNames::read(&services.store)?);
    let named = |own: records::Episode| {
        Episode::of(store, &records::Episode { line: with_names(services, &contexts, &own.line), ..own })
    };
    store.records().audit_log(through)?.into_iter().rev().skip(skipped).map(named).collect()
}
