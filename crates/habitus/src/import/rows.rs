//! Collects a file's rows and faults, and applies the checks that all formats share.

use anyhow::{Result, bail, ensure};

use super::{Imported, Row, RowTurn, Wanted};
use habitus_method::conversation::MAX_TEXT_BYTES;
use std::collections::HashMap;

const FAULTS_SHOWN: usize = 8;

pub struct Rows {
    file: String,
    wanted: Wanted,
    good: Vec<Row>,
    /// The faults nearest the top of the file, with their lines.
    first_faults: Vec<(u64, String)>,
    fault_count: usize,
    /// Each cause, with the first line that has it and the number of rows.
    left_out: HashMap<String, (u64, usize)>,
    /// Those of the whole file, for rows that have none of their own.
    pub instructions: Option<String>,
}

impl Rows {
    pub fn new(file: String, wanted: Wanted) -> Self {
        Self {
            file,
            wanted,
            good: Vec::new(),
            first_faults: Vec::new(),
            fault_count: 0,
            left_out: HashMap::new(),
            instructions: None,
        }
    }

    pub fn add(&mut self, mut row: Row) {
        let system = self.instructions.as_ref().map(|text| RowTurn::new("system", text));
        if row.turns.first().is_some_and(|first| first.role != "system") {
            row.turns.splice(..0, system.filter(|system| !system.content.is_empty()));
        }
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

    /// The row is not used, and the rest of the file is.
    pub fn leave_out(&mut self, line: u64, cause: &str) {
        let (first, count) = self.left_out.entry(cause.to_owned()).or_insert((line, 0));
        (*first, *count) = (line.min(*first), *count + 1);
    }

    pub fn ensure_no_faults(&self) -> Result<()> {
        let file = &self.file;
        let mut lines: Vec<String> =
            (self.first_faults.iter()).map(|(line, fault)| format!("{file}:{line}: {fault}")).collect();
        if self.fault_count > FAULTS_SHOWN {
            lines.push(format!("and {} more", self.fault_count - FAULTS_SHOWN));
        }
        match self.fault_count {
            0 => Ok(()),
            1 => bail!("{}", lines[0]),
            count => bail!("{file} has {count} bad rows, so none of it was used:\n  {}", lines.join("\n  ")),
        }
    }

    fn causes(&self) -> Vec<String> {
        let mut causes: Vec<_> = self.left_out.iter().map(|(cause, (line, count))| (*line, *count, cause)).collect();
        causes.sort();
        let (shown, rest) = causes.split_at(causes.len().min(FAULTS_SHOWN));
        let described = |(line, count, cause): &(u64, usize, &String)| match count {
            1 => format!("{}:{line}: this row is not used: {cause}", self.file),
            _ => format!("{}:{line}: this row and {} more are not used: {cause}", self.file, count - 1),
        };
        let others: usize = rest.iter().map(|(_, count, _)| count).sum();
        let others = (others > 0).then(|| format!("{}: {others} more are not used, for other causes", self.file));
        shown.iter().map(described).chain(others).collect()
    }

    pub fn finish(mut self) -> Result<Imported> {
        self.ensure_no_faults()?;
        let (file, left_out) = (&self.file, self.causes());
        if self.good.is_empty() {
            ensure!(left_out.is_empty(), "{file} has no row that can be used:\n  {}", left_out.join("\n  "));
            ensure!(self.wanted == Wanted::Requests, "{file} has no rows; add inputs with their outputs");
            bail!("{file} has no rows; add at least one request");
        }
        self.good.sort_by_key(|row| row.line);
        Ok(Imported { rows: self.good, left_out })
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
