//! Reloads the configuration, and says so when it cannot be used.

use super::life::{Life, RELOADS};
use crate::background::Warnings;
use crate::config::Config;
use crate::engine::Engine;
use anyhow::Result;
use habitus_cognition::records::Line;
use habitus_core::cycle::{Control, Event};
use habitus_method::Error;
use habitus_store::Durability;
use std::path::PathBuf;

/// The last reload whose failure the owner has been told of.
const FAILED_RELOAD: &str = "failed_reload";

/// The file that was named, and the home.
type Source = (Option<PathBuf>, PathBuf);

/// An error has the place and the cause, but not the line that the parser quotes, which may hold a key.
pub fn read((named, home): &Source) -> Result<Config, Error> {
    Config::load(named.as_deref(), home).map_err(|error| {
        let is_quoted = |line: &str| line.trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ').starts_with('|');
        let cause = format!("{error:#}").lines().filter(|line| !is_quoted(line)).collect::<Vec<_>>().join(": ");
        Error::refused(format!("the old configuration stays: {cause}"))
    })
}

#[derive(Clone, Copy)]
pub struct Reloader<'a> {
    pub source: Option<&'a Source>,
    pub warnings: &'a Warnings,
    pub engine: Engine<'a>,
    pub life: Life<'a>,
}

impl Reloader<'_> {
    /// Has every process on this mind read its configuration again, unless this one's is broken.
    pub fn reload(&self) -> Result<()> {
        self.source.map(read).transpose()?;
        self.life.operate(Control::Reload)
    }

    /// For a reload that another process asked for, which may have checked another file. The owner is told once.
    pub fn report(&self, error: &Error) {
        self.warnings.add(error.to_string());
        let told = self.engine.submit(Durability::Logged, |store| {
            let reload = store.settings().setting(RELOADS)?.unwrap_or_default();
            if store.settings().setting(FAILED_RELOAD)?.is_some_and(|told| told == reload) {
                return Ok(None);
            }
            store.settings().set(FAILED_RELOAD, &reload)?;
            let line = Line::new("A server could not reload, and {}", [store.texts().keep(&error.to_string())?]);
            Ok(Some(Event::Warned { line }))
        });
        if let Err(error) = told {
            self.warnings.add(format!("cannot tell the owner of that: {error:#}"));
        }
    }
}
