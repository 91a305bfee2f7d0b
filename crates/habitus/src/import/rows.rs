//! Collects a file's rows and faults, and applies the checks that all formats share.

use anyhow::{Result, bail, ensure};

use super::{Row, Wanted};
use habitus_method::conversation::MAX_TEXT_BYTES;

const FAULTS_SHOWN: usize = 8;

pub struct Rows {
    file: String,
    wanted: Wanted,
    good: Vec<Row>,
    /// The faults nearest the top of the file, with their lines.
    first_faults: Vec<(u64, String)>,
    fault_count: usize,
}

impl Rows {
    pub fn new(file: String, wanted: Wanted) -> Self {
        Self { file, wanted, good: Vec::new(), first_faults: Vec::new(), fault_count: 0 }
    }

    pub fn add(&mut self, row: Row) {
        match check(&row, self.wanted) {
            Ok(()) => self.good.push(row),
            Err(fault) => self.refuse(row.line, &fault),
        }
    }

    pub fn add_or_refuse(&mut self, line: u64, row: Result<Row>) {
        match row {
            Ok(row) => self.add(row),
            Err(fault) => self.refuse(line, &fault),
        }
    }

    pub fn refuse(&mut self, line: u64, fault: &anyhow::Error) {
        self.fault_count += 1;
        let place = self.first_faults.partition_point(|(at, _)| *at <= line);
        self.first_faults.insert(place, (line, fault.to_string()));
        self.first_faults.truncate(FAULTS_SHOWN);
    }

    pub fn finish(self) -> Result<Vec<Row>> {
        let file = &self.file;
        let mut lines: Vec<String> =
            (self.first_faults.iter()).map(|(line, fault)| format!("{file}:{line}: {fault}")).collect();
        if self.fault_count > FAULTS_SHOWN {
            lines.push(format!("and {} more", self.fault_count - FAULTS_SHOWN));
        }
        match self.fault_count {
            0 if self.good.is_empty() => match self.wanted {
                Wanted::Examples | Wanted::Log => bail!("{file} has no rows; add inputs with their outputs"),
                Wanted::Requests => bail!("{file} has no rows; add at least one request"),
            },
            0 => Ok(self.good),
            1 => bail!("{}", lines[0]),
            count => bail!("{file} has {count} bad rows, so none of it was used:\n  {}", lines.join("\n  ")),
        }
    }
}

pub fn check(row: &Row, wanted: Wanted) -> Result<()> {
    if wanted == Wanted::Log && row.turns.is_empty() {
        return Ok(());
    }
    // A tool may return nothing, but a user must ask something.
    let asks = (row.turns.last()).is_some_and(|t| t.role == "tool" || !t.content.is_empty());
    ensure!(asks, "the input is empty; fill it in or delete the row");
    let output = row.output.as_deref().unwrap_or_default();
    ensure!(wanted == Wanted::Requests || !output.is_empty(), "the output is missing; fill it in or delete the row");
    let input_size = row.turns.iter().map(|turn| turn.content.len()).sum();
    for (part, size) in [("input", input_size), ("output", output.len())] {
        ensure!(
            size <= MAX_TEXT_BYTES,
            "the {part} is {} KB, over the limit of {} KB; shorten it or delete the row",
            size.div_ceil(1024),
            MAX_TEXT_BYTES / 1024
        );
    }
    Ok(())
}
