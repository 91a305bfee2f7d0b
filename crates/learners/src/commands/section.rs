//! The commands of one method: those of a tool on harmless devices, or on one set of guarded ones.

use super::book::{Book, Spoken};
use habitus_method::tools::{Command, Reach};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Section {
    /// The key of the sections that share its evidence.
    pub family: String,
    pub name: String,
    pub guarded: Option<String>,
    /// Its tool, if that may change something outside the home.
    pub may_change: Option<String>,
    pub examples: usize,
    pub has_worked_twice: bool,
    pub commands: Vec<Command>,
}

impl Section {
    pub fn new(reach: &Reach) -> Self {
        let (tool, guarded) = (reach.tools[0].as_str(), reach.guarded_kinds());
        let tool = if tool.is_empty() { "a JSON record" } else { tool };
        let devices = reach.guarded().map(ToString::to_string).collect::<Vec<_>>().join(", ");
        let name = guarded.as_ref().map_or(tool.to_owned(), |kinds| format!("{tool} ({kinds}: {devices})"));
        Self {
            family: reach.family_key(),
            name,
            guarded,
            may_change: None,
            examples: 0,
            has_worked_twice: false,
            commands: Vec::new(),
        }
    }

    /// Drops the examples, devices and rooms that it shows, and the wordings that the book no longer answers.
    pub fn keep_only_wordings(&mut self, tool: &str, book: &Book) {
        self.commands.retain(|own| book.answers(&own.wording));
        for own in &mut self.commands {
            let (wording, example) = (own.wording.clone(), own.wording.clone());
            *own = Command { wording, example, call: tool.to_owned(), uses: own.uses, ..Command::default() };
        }
    }

    pub fn add(&mut self, said: &Spoken, reach: &Reach, book: &Book) {
        let sample = said.sample;
        self.examples += 1;
        self.has_worked_twice |= sample.successes >= 2;
        let wording = book.patterns.get(&sample.id.0).map(|pattern| pattern.join(" ")).unwrap_or_default();
        let only_in = sample.scene.room.clone().filter(|_| !reach.unsaid(&said.sentence).is_empty());
        let known = self.commands.iter().position(|own| own.wording == wording && own.only_in == only_in);
        let at = known.unwrap_or_else(|| {
            self.commands.push(Command { wording, only_in, ..Command::default() });
            self.commands.len() - 1
        });
        let command = &mut self.commands[at];
        (command.example, command.call) = (sample.text.clone(), sample.output.clone());
        command.uses += 1;
        command.targets.extend(reach.targets.iter().cloned());
        command.names.extend(reach.named().filter(|(_, is_listed)| *is_listed).map(|(name, _)| name.to_owned()));
    }
}
