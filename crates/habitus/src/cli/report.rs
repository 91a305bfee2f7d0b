//! Says what was learned, and what is still needed.

use super::method::{summary, what_it_needs};
use super::{Session, counted, excerpt};
use crate::driver::Learned;
use crate::store::StoredMethod;
use anyhow::Result;
use habitus_core::methods::Attempt;
use habitus_core::methods::Stage;
use habitus_core::methods::learn::{Need, Unlearned};
use habitus_core::methods::template::Utterance;
use serde::Serialize;
use serde_json::json;

const LISTED_MAX: usize = 12;

#[derive(Serialize)]
struct Suspect {
    source: String,
    input: String,
    output: String,
    method: String,
    /// What the method computes.
    expected: Option<String>,
}

fn need(left: &Unlearned) -> String {
    match left.need {
        Need::MoreExamples(more) => format!("needs at least {more} more"),
        Need::DifferentAnswers => "all have the same answer, which proves no rule".to_owned(),
        Need::ARule => {
            "no rule found; check the rows, add more, or let `habitus dream` ask the model for one".to_owned()
        }
    }
}

fn unlearned(learned: &[Learned]) -> Vec<&Unlearned> {
    let mut all: Vec<&Unlearned> = learned.iter().flat_map(|learned| &learned.unlearned).collect();
    all.sort_by_key(|left| std::cmp::Reverse(left.examples.len()));
    all
}

impl Session {
    pub(super) fn list(heading: &str, lines: Vec<String>) -> Result<()> {
        if !lines.is_empty() {
            say!("\n{heading}");
        }
        for line in lines.iter().take(LISTED_MAX) {
            say!("  {line}");
        }
        if lines.len() > LISTED_MAX {
            say!("  and {} more; --json lists them all", lines.len() - LISTED_MAX);
        }
        Ok(())
    }

    fn changed(&self, learned: &[Learned]) -> Result<Vec<StoredMethod>> {
        let is_changed = |stored: &StoredMethod| {
            learned.iter().flat_map(|learned| &learned.changed).any(|id| *id == stored.listed.id)
        };
        Ok(self.driver.store.methods(None)?.into_iter().filter(is_changed).collect())
    }

    fn suspects(&mut self, methods: &[StoredMethod]) -> Result<Vec<Suspect>> {
        let mut suspects = Vec::new();
        for (stored, id) in
            methods.iter().flat_map(|stored| stored.standing.suspects.iter().map(move |id| (stored, id)))
        {
            let example = self.driver.store.example(*id)?;
            let expected = match self.driver.try_method(&stored.method, &Utterance::new(&example.input)) {
                Attempt::Answer(answer) => Some(answer),
                _ => None,
            };
            suspects.push(Suspect {
                source: example.source,
                input: example.input,
                output: example.output,
                method: stored.listed.id.to_string(),
                expected,
            });
        }
        Ok(suspects)
    }

    pub(super) fn report_as_json(&mut self, mut fields: serde_json::Value, learned: &[Learned]) -> Result<()> {
        let methods = self.changed(learned)?;
        fields["methods"] = methods.iter().map(summary).collect();
        fields["suspects"] = json!(self.suspects(&methods)?);
        fields["outdated"] = learned.iter().map(|learned| learned.outdated).sum::<usize>().into();
        fields["unlearned"] = unlearned(learned)
            .iter()
            .map(|left| json!({"wording": left.wording, "examples": left.examples.len(), "need": need(left)}))
            .collect();
        say!("{fields}");
        Ok(())
    }

    pub(super) fn report(&mut self, learned: &[Learned]) -> Result<()> {
        let methods = self.changed(learned)?;
        if !methods.is_empty() {
            say!("");
            Self::method_table(&methods)?;
        }
        let waiting = methods.iter().filter(|stored| stored.listed.stage != Stage::Disabled);
        let waiting =
            waiting.filter_map(|stored| Some(format!("method {}: {}", stored.listed.id, what_it_needs(stored)?)));
        Self::list("Not answering yet:", waiting.collect())?;
        let suspect = |suspect: &Suspect| {
            let expected = suspect
                .expected
                .as_ref()
                .map_or("disagrees".to_owned(), |expected| format!("gives {}", excerpt(expected)));
            format!(
                "{}: “{}” has {}, but method {} {expected}",
                suspect.source,
                excerpt(&suspect.input),
                excerpt(&suspect.output),
                suspect.method
            )
        };
        Self::list(
            "Suspect rows, left out of the rule. Please check them:",
            self.suspects(&methods)?.iter().map(suspect).collect(),
        )?;
        let left = |left: &&Unlearned| {
            format!("“{}” ({}): {}", excerpt(&left.wording), counted(left.examples.len(), "example"), need(left))
        };
        Self::list(
            "No method yet. These answer only the very same request, and guide the model:",
            unlearned(learned).iter().map(left).collect(),
        )?;
        let outdated: usize = learned.iter().map(|learned| learned.outdated).sum();
        if outdated > 0 {
            say!("\nA rule has changed: {} of the old one will not be used again.", counted(outdated, "example"));
        }
        Ok(())
    }
}
