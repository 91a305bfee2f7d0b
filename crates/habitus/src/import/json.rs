//! JSON and JSON Lines: finds the records in a file, then makes a row of each.

use std::collections::HashSet;

use anyhow::{Result, anyhow, bail, ensure};
use serde_json::value::RawValue;

use super::chat::ChatRow;
use super::columns::{self, Side, key};
use super::rows::Rows;
use super::{Columns, Logged, Row, Wanted};
use habitus_protocol::raw_json::{self, Object};
use habitus_text::tidy::is_padding;

/// How many objects deep a list of rows is looked for.
const MAX_WRAPPERS: usize = 3;

/// Looks at two characters, since a plain request may start with a bracket too.
pub fn starts_like_json(text: &str) -> bool {
    let mut visible = text.chars().filter(|&c| !is_padding(c));
    matches!((visible.next(), visible.next()), (Some('{'), Some('"' | '\'')) | (Some('['), Some('{' | '"' | ']')))
}

pub fn read(text: &str, columns: &Columns, wanted: Wanted, rows: &mut Rows) {
    let values = top_level_values(text, rows);
    let mut lines = LineCounter::new(text);
    let mut records = Vec::new();
    for &value in &values {
        // Among many objects each is a row, whatever lists it holds.
        let wrappers = if values.len() == 1 { MAX_WRAPPERS } else { 0 };
        match unwrap(value, columns, wrappers) {
            Ok(items) => records.extend(items.into_iter().map(|item| {
                let line = lines.line_of(item.get());
                (line, item)
            })),
            Err(fault) => rows.refuse(lines.line_of(value.get()), &fault),
        }
    }
    let mut plain = Vec::new();
    let mut made = Vec::new();
    for (line, value) in records {
        match Object::of(value) {
            Some(object) if object.0.is_empty() => {}
            Some(object) => match ChatRow::find(&object, columns) {
                Some(chat) => made.push((line, chat.to_row(line, &object, columns, wanted))),
                None => plain.push((line, object)),
            },
            None => made.push((line, bare_request(line, value, wanted))),
        }
    }
    if let Some((first_line, _)) = plain.first() {
        match Fields::choose(&plain, columns, wanted) {
            Ok(fields) => made.extend(plain.iter().map(|(at, row)| (*at, fields.read(*at, row)))),
            Err(fault) => rows.refuse(*first_line, &fault),
        }
    }
    made.sort_by_key(|(line, _)| *line);
    for (line, row) in made {
        rows.add_or_refuse(line, row);
    }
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
        !example && ChatRow::find(object, columns).is_none()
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
    first.is_some_and(|row| has(&row, Side::Input, columns) || ChatRow::find(&row, columns).is_some())
}

fn has(object: &Object, side: Side, columns: &Columns) -> bool {
    object.0.iter().any(|(name, _)| side.fits(name, columns))
}

fn bare_request(line: u64, value: &RawValue, wanted: Wanted) -> Result<Row> {
    ensure!(
        wanted == Wanted::Requests && raw_json::is_string(value),
        r#"the row is not an object; write it as {{"input": "…", "output": "…"}}"#
    );
    Ok(Row::plain(line, &raw_json::text(value)?, None))
}

/// The fields to read. They are chosen once for the whole file, so that a row
/// that lacks its `output` is reported, and its `label` is not taken in its place.
struct Fields {
    input: String,
    output: Option<String>,
}

impl Fields {
    fn choose(objects: &[(u64, Object)], columns: &Columns, wanted: Wanted) -> Result<Self> {
        let mut seen = HashSet::new();
        let names: Vec<&str> =
            (objects.iter()).flat_map(|(_, object)| object.names()).filter(|name| seen.insert(key(name))).collect();
        let choice = columns::choose(&names, columns, wanted)?;
        Ok(Self { input: key(names[choice.input]), output: choice.output.map(|at| key(names[at])) })
    }

    fn read(&self, line: u64, object: &Object) -> Result<Row> {
        let input = field_text(object, &self.input)?;
        let output = self.output.as_ref().map(|name| field_text(object, name));
        Ok(Row { logged: Logged::of(object), ..Row::plain(line, &input, output.transpose()?.as_deref()) })
    }
}

fn field_text(object: &Object, wanted_key: &str) -> Result<String> {
    let mut found = object.0.iter().filter(|(name, _)| key(name) == wanted_key);
    match (found.next(), found.next()) {
        (Some((_, value)), None) => raw_json::text(value),
        (Some((name, _)), Some(_)) => bail!("the field {name:?} is given twice; keep one"),
        (None, _) => bail!("the field {wanted_key:?} is missing; add it or delete the row"),
    }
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
