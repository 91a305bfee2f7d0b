//! Makes rows of a file's records, whether a table or JSON held them.

use super::calls::{self, Call, Unweighted};
use super::columns::{self, key};
use super::exports::Export;
use super::marks::{self, Marks};
use super::record::Record;
use super::rows::{Rows, check};
use super::{Columns, Logged, Row, Wanted, batch, requests};
use anyhow::{Result, anyhow, ensure};
use std::collections::HashSet;

/// Whether it has a request of its own shape, and so needs no columns named input and output.
pub fn holds_a_call(record: &Record, columns: &Columns) -> bool {
    Export::of(record, columns).is_some() || requests::structured(record, columns).is_some()
}

/// The keys of the input and the output. They are chosen once for the whole file, so that a row that lacks its
/// `output` is reported, and its `label` is not taken in its place.
fn plain_keys(records: &[&Record], columns: &Columns, wanted: Wanted) -> Result<(String, Option<String>)> {
    let mut seen = HashSet::new();
    let fields = records.iter().flat_map(|record| &record.fields).filter(|field| seen.insert(&field.key));
    let names: Vec<&str> = fields.map(|field| field.name.as_str()).collect();
    let choice = columns::choose(&names, columns, wanted)?;
    Ok((key(names[choice.input]), choice.output.map(|at| key(names[at]))))
}

fn row_of(call: Result<Call>, record: &Record, wanted: Wanted, taken: &mut HashSet<String>) -> Result<Row> {
    let is_logged = record.has("model") || call.as_ref().is_ok_and(|call| call.is_logged);
    taken.extend(call.iter().flat_map(|call| call.keys.clone()));
    let has_failed = wanted != Wanted::Requests && is_logged && marks::has_failed(record, taken);
    ensure!(!has_failed, "the call failed");
    let row = calls::to_row(call?, record, wanted)?;
    check(&row, wanted).map(|()| row)
}

/// `results` are those of a batch, from other files.
pub fn read<'a>(
    records: Vec<Record<'a>>,
    results: Vec<Record<'a>>,
    columns: &Columns,
    wanted: Wanted,
    rows: &mut Rows,
) {
    let records = batch::joined(records, results, rows);
    // The fields that hold a request or a reply, and so say nothing about a row.
    let mut taken = HashSet::new();
    let (mut made, mut plain) = (Vec::new(), Vec::new());
    for record in &records {
        match Export::of(record, columns) {
            Some(export) if !export.is_a_call(record) => rows.leave_out(record.line, "it is no call to a chat model"),
            Some(export) => made.push((record, row_of(export.call(record, wanted), record, wanted, &mut taken))),
            None => match requests::structured(record, columns) {
                Some(found) => {
                    let call = requests::call(found, record, columns, wanted);
                    made.push((record, row_of(call, record, wanted, &mut taken)));
                }
                None => plain.push(record),
            },
        }
    }
    if let Some(first) = plain.first() {
        match plain_keys(&plain, columns, wanted) {
            Ok((input, output)) => {
                taken.extend(output.iter().chain([&input]).cloned());
                let with_input = plain.iter().filter(|record| record.get(&input).is_some());
                let tasks: HashSet<String> = with_input.map(|record| record.word(&["instruction"])).collect();
                for record in plain {
                    let task = record.word(&["instruction"]);
                    if wanted == Wanted::Examples
                        && record.get(&input).is_none()
                        && !task.is_empty()
                        && tasks.contains(&task)
                    {
                        rows.leave_out(record.line, "its input is empty, though its instruction has one in other rows");
                        continue;
                    }
                    let call = requests::plain(record, &input, output.as_deref());
                    made.push((record, row_of(call, record, wanted, &mut taken)));
                }
            }
            Err(fault) => rows.refuse(first.line, &fault),
        }
    }
    made.sort_by_key(|(record, _)| record.line);
    let outputs = made.iter().map(|(record, row)| (*record, row.as_ref().ok().and_then(|row| row.output.as_deref())));
    // A log is played as it happened, whatever was thought of its replies.
    let verdicts = match wanted {
        Wanted::Examples => Marks::new(&taken, columns).verdicts(&outputs.collect::<Vec<_>>()),
        Wanted::Requests | Wanted::Log => Ok(vec![None; made.len()]),
    };
    let verdicts = match verdicts {
        Ok(verdicts) => verdicts,
        Err((line, doubt)) => return rows.refuse(line, &anyhow!(doubt)),
    };
    for ((record, row), verdict) in made.into_iter().zip(verdicts) {
        match (verdict, row) {
            (Some(mark), _) => rows.leave_out(record.line, &mark),
            (None, Ok(row)) => rows.add(row),
            (None, Err(fault)) if wanted == Wanted::Log => {
                rows.leave_out(record.line, &fault.to_string());
                rows.add(Row { line: record.line, logged: Logged::of(record, &[]), ..Row::default() });
            }
            // A tool's export has every call that was made, and nobody mends it by hand.
            (None, Err(fault))
                if fault.is::<Unweighted>() || wanted == Wanted::Examples && Export::of(record, columns).is_some() =>
            {
                rows.leave_out(record.line, &fault.to_string());
            }
            (None, Err(fault)) => rows.refuse(record.line, &fault),
        }
    }
}
