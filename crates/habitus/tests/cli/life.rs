//! Short ways to use a mind's memory, observations and lists.

use crate::harness::{Mind, items, text};
use serde_json::Value;

impl Mind {
    #[track_caller]
    pub fn remember(&self, fact: &str) -> Value {
        self.json(&["remember", fact])
    }

    #[track_caller]
    pub fn observe(&self, source: &str, sight: &str) -> Value {
        self.json(&["observe", "--source", source, sight])
    }

    /// The `text` of each item that a command lists.
    #[track_caller]
    pub fn texts(&self, command: &[&str]) -> Vec<String> {
        items(&self.json(command)).iter().map(|item| text(&item["text"]).to_owned()).collect()
    }

    #[track_caller]
    pub fn beliefs(&self) -> Vec<String> {
        self.texts(&["belief", "list"])
    }

    #[track_caller]
    pub fn notices(&self) -> Vec<String> {
        self.texts(&["notifications"])
    }

    /// Every event of this name in the log.
    #[track_caller]
    pub fn events(&self, name: &str) -> Vec<Value> {
        let lines = self.run(&["mind", "events", "--json", "--after", "0", "--only", name]).success();
        lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The files under `minds` that hold a word, in any letter case.
    pub fn files_with(&self, word: &str) -> Vec<std::path::PathBuf> {
        let entries = |folder| std::fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
        let holds = |bytes: Vec<u8>| bytes.windows(word.len()).any(|run| run.eq_ignore_ascii_case(word.as_bytes()));
        let files = entries(self.path("minds")).chain(entries(self.store_path().with_extension("notes")));
        files.filter(|file| std::fs::read(file).is_ok_and(holds)).collect()
    }
}
