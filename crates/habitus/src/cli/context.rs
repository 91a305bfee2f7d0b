//! `context`

use super::Session;
use super::args::{ContextCommand, ModeChoice};
use super::savings::show_context;
use crate::report::contexts::report;
use anyhow::{Context, Result};
use habitus_method::ContextId;
use habitus_method::contexts::{Frame, Mode};
use serde_json::json;

pub fn indented(text: &str) -> Result<()> {
    for line in text.lines() {
        say!("{}", format!("    {}", line.replace(|c: char| c.is_control() && c != '\t', " ")).trim_end());
    }
    Ok(())
}

impl Session {
    pub(super) fn context(&mut self, command: ContextCommand) -> Result<()> {
        match command {
            ContextCommand::List => self.list_contexts(),
            ContextCommand::Show { id } => self.show_context(ContextId(id)),
            ContextCommand::Mode { id, mode } => {
                let mode = match mode {
                    ModeChoice::Off => Some(Mode::Off),
                    ModeChoice::Shadow => Some(Mode::Shadow),
                    ModeChoice::Approve => Some(Mode::Approve),
                    ModeChoice::Auto => Some(Mode::Auto),
                    ModeChoice::Default => None,
                };
                self.services.steward().set_mode(ContextId(id), mode)?;
                match mode.unwrap_or(self.services.config.learning.mode) {
                    mode if self.json => say!("{}", json!({"id": id.to_string(), "mode": mode})),
                    mode => say!("Context {id} is now in mode {}.", mode.name()),
                }
                Ok(())
            }
        }
    }

    fn list_contexts(&self) -> Result<()> {
        let contexts = report(&self.services, &self.prices)?.contexts;
        if self.json {
            say!("{}", json!(contexts));
            return Ok(());
        }
        say!("{:>4}  {:<7}  {:>8}  {:>6}  fixed text", "id", "mode", "requests", "saved");
        for context in contexts {
            let savings = context.savings;
            say!(
                "{:>4}  {:<7}  {:>8}  {:>6}  {}",
                context.id,
                context.mode.name(),
                savings.requests,
                savings.calls_saved,
                context.label
            );
        }
        Ok(())
    }

    fn show_context(&self, id: ContextId) -> Result<()> {
        let found =
            report(&self.services, &self.prices)?.contexts.into_iter().find(|context| context.id == id.to_string());
        let context =
            found.with_context(|| format!("there is no context {id}\nhint: `habitus context list` shows them all"))?;
        let turns = self
            .services
            .store
            .contexts()
            .context(id)?
            .turns
            .into_iter()
            .map(|(role, text)| (role.name(), Frame::shown(&text)));
        if self.json {
            let mut fields = json!(context);
            fields["messages"] = turns.map(|(role, content)| json!({"role": role, "content": content})).collect();
            say!("{fields}");
            return Ok(());
        }
        show_context(&context, usize::MAX)?;
        say!(
            "  repeats: the model changed its reply on {} of {}; max_error is {}%",
            context.repeats_changed,
            context.repeats,
            self.services.config.learning.max_error * 100.0
        );
        for (role, text) in turns {
            say!("\n  {role}:");
            indented(&text)?;
        }
        Ok(())
    }
}
