//! JSON and JSON Lines: finds the records in a file.

use anyhow::{Result, anyhow, ensure};
use serde_json::value::RawValue;

use super::columns::{self, Side};
use super::record::Record;
use super::records::holds_a_call;
use super::rows::Rows;
use super::{Columns, Row, Wanted};
use habitus_protocol::raw_json::{self, Object};
use habitus_text::tidy::is_padding;

/// How many objects deep a list of rows is looked for.
const MAX_WRAPPERS: usize = 3;

/// Looks at two characters, since a plain request may start with a bracket too.
pub fn starts_like_json(text: &str) -> bool {
    let mut visible = text.chars().filter(|&c| !is_padding(c));
    matches!((visible.next(), visible.next()), (Some('{'), Some('"' | '\'')) | (Some('['), Some('{' | '"' | ']')))
}

pub fn records<'a>(text: &'a str, columns: &Columns, wanted: Wanted, rows: &mut Rows) -> Vec<Record<'a>> {
    let values = top_level_values(text, rows);
    let mut lines = LineCounter::new(text);
    let mut records = Vec::new();
    for &value in &values {
        // Among many objects each is a row, whatever lists it holds.
        let wrappers = if values.len() == 1 { MAX_WRAPPERS } else { 0 };
        let items = unwrap(value, columns, wrappers).unwrap_or_else(|fault| {
            rows.refuse(lines.line_of(value.get()), &fault);
            Vec::new()
        });
        if items.first().is_some_and(|first| !std::ptr::eq(*first, value)) {
            let wrapper = Object::of(value);
            let names = ["system", "system_prompt", "instructions", "instruction"];
            rows.instructions = names.iter().find_map(|name| wrapper.as_ref()?.string(name));
        }
        for item in items {
            let line = lines.line_of(item.get());
            match Object::of(item) {
                Some(object) if object.0.is_empty() => {}
                Some(object) => records.push(Record::of_object(line, &object)),
                None => rows.add_or_refuse(line, bare_request(line, item, wanted)),
            }
        }
    }
    records
}

/// The file's one value, or the many of JSON Lines, however they are laid out.
fn top_level_values<'a>(text: &'a str, rows: &mut Rows) -> Vec<&'a RawValue> {
    let mut values = Vec::new();
    let mut lines = LineCounter::new(text);
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches(|c| is_padding(c) || c == ',');
        let mut stream = serde_json::Deserializer::from_str(rest).into_iter();
        match stream.next() {
            None => return values,
            Some(Ok(value)) => {
                values.push(value);
                rest = &rest[stream.byte_offset()..];
            }
            Some(Err(error)) => {
                let line = lines.line_of(rest);
                let (first, after) = rest.split_once('\n').unwrap_or((rest, ""));
                let alone = serde_json::from_str::<&RawValue>(first).err();
                if alone.as_ref().is_some_and(|e| e.is_eof()) && spans_lines(first, after) {
                    // After a fault in a document, nothing marks where the next row starts.
                    let below = error.line().saturating_sub(1) as u64;
                    rows.refuse(line + below, &broken(&error));
                    return values;
                }
                rows.refuse(line, &broken(&alone.unwrap_or(error)));
                rest = after;
            }
        }
    }
}

/// Whether a value that the line `first` leaves open goes on in the lines after it.
fn spans_lines(first: &str, after: &str) -> bool {
    let next_is_a_row = after.trim_start().starts_with('{') || after.trim().is_empty();
    first.starts_with('[') || first.trim_end().ends_with('[') || !next_is_a_row
}

fn broken(error: &serde_json::Error) -> anyhow::Error {
    let described = error.to_string();
    let cause = described.split(" at line ").next().unwrap_or_default();
    anyhow!("broken JSON ({cause}, column {}); check the double quotes, commas and brackets", error.column())
}

/// The rows in an array, or in an object that wraps one. Any other value is one row.
fn unwrap<'a>(value: &'a RawValue, columns: &Columns, wrappers: usize) -> Result<Vec<&'a RawValue>> {
    if let Some(items) = raw_json::array(value) {
        return Ok(items);
    }
    let mut lists = wrapped_lists(value, columns, wrappers);
    if lists.iter().any(|(_, items)| holds_rows(items, columns)) {
        lists.retain(|(_, items)| holds_rows(items, columns));
    } else if Object::of(value).is_some_and(|object| has(&object, Side::Input, columns)) {
        lists.clear();
    }
    let names: Vec<&str> = lists.iter().map(|(name, _)| name.as_str()).collect();
    ensure!(lists.len() <= 1, "the rows could be in any of {}; keep one list in the file", columns::list(&names));
    Ok(lists.pop().map_or(vec![value], |(_, items)| items))
}

fn wrapped_lists<'a>(value: &'a RawValue, columns: &Columns, wrappers: usize) -> Vec<(String, Vec<&'a RawValue>)> {
    let object = (wrappers > 0).then(|| Object::of(value)).flatten();
    let Some(wrapper) = object.filter(|object| {
        let example = has(object, Side::Input, columns) && has(object, Side::Output, columns);
        !example && !holds_a_call(&Record::of_object(0, object), columns)
    }) else {
        return Vec::new();
    };
    let lists = |(name, field)| match raw_json::array(field) {
        Some(items) => vec![(name, items)],
        None => wrapped_lists(field, columns, wrappers - 1),
    };
    wrapper.0.into_iter().flat_map(lists).collect()
}

fn holds_rows(items: &[&RawValue], columns: &Columns) -> bool {
    let first = items.first().and_then(|item| Object::of(item));
    first.is_some_and(|row| has(&row, Side::Input, columns) || holds_a_call(&Record::of_object(0, &row), columns))
}

fn has(object: &Object, side: Side, columns: &Columns) -> bool {
    object.0.iter().any(|(name, _)| side.fits(name, columns))
}

fn bare_request(line: u64, value: &RawValue, wanted: Wanted) -> Result<Row> {
    ensure!(
        wanted == Wanted::Requests && raw_json::is_string(value),
        r#"the row is not an object; write it as {{"input": "…", "output": "…"}}"#
    );
    Ok(Row::request(line, &raw_json::text(value)?))
}

/// Gives the lines of slices of one text, asked for in order.
struct LineCounter<'a> {
    uncounted: &'a str,
    line: u64,
}

impl<'a> LineCounter<'a> {
    fn new(text: &'a str) -> Self {
        Self { uncounted: text, line: 1 }
    }

    fn line_of(&mut self, slice: &str) -> u64 {
        let distance = slice.as_ptr().addr() - self.uncounted.as_ptr().addr();
        let (passed, rest) = self.uncounted.split_at(distance);
        self.line += passed.matches('\n').count() as u64;
        self.uncounted = rest;
        self.line
    }
}
