//! A tool's result as columns of values, each under its path. JSON, lines of `key: value` and sentences all become that.

mod codes;

pub use codes::{codes, common_words, exact_words, words};

use habitus_method::tools::has_failed;
use habitus_text::EXACT_FLOAT_MAX;
use serde_json::Value;
use std::collections::BTreeMap;

const DEPTH_MAX: usize = 12;
const KEY_WORDS_MAX: usize = 4;
/// A longer text is prose, and is not searched for codes.
const SENTENCE_BYTES_MAX: usize = 600;

#[derive(Clone, Debug)]
pub struct Cell {
    /// Never a list or an object.
    pub value: Value,
    pub text: String,
    /// The item of a list that it is in, or 0.
    pub item: usize,
}

/// By their paths, such as `.orders[].id`. The codes inside a text have their shape after a `#`.
pub type Columns = BTreeMap<String, Vec<Cell>>;

#[derive(Debug, Default)]
pub struct Reading {
    pub columns: Columns,
    /// How many items each list has, by its path.
    pub lengths: BTreeMap<String, usize>,
    pub has_failed: bool,
    items: usize,
}

impl Cell {
    pub fn new(value: Value, item: usize) -> Self {
        Self { text: value.as_str().map_or_else(|| value.to_string(), str::to_owned), value, item }
    }

    pub fn number(&self) -> Option<f64> {
        let is_plain = || self.text.trim_start_matches('-').chars().all(|own| own.is_ascii_digit() || own == '.');
        let number = self.value.as_f64().or_else(|| self.text.parse().ok().filter(|_| is_plain()))?;
        (number.abs() < EXACT_FLOAT_MAX).then_some(number)
    }

    /// The days since 1970 of an ISO date.
    pub fn day(&self) -> Option<f64> {
        let date: jiff::civil::Date =
            self.text.get(..10).filter(|date| date.matches('-').count() == 2)?.parse().ok()?;
        Some(f64::from((date - jiff::civil::date(1970, 1, 1)).get_days()))
    }
}

fn pair(text: &str) -> Option<(&str, &str)> {
    let (key, value) =
        text.split_once(": ").or(text.split_once('=')).or(text.strip_suffix(':').map(|key| (key, "")))?;
    let is_a_key = key.split_whitespace().count() <= KEY_WORDS_MAX && !key.contains(char::is_numeric);
    is_a_key.then(|| (key.trim(), value.trim().trim_matches(['\'', '"'])))
}

/// The fields on a line, which may hold several.
fn pairs(line: &str) -> Option<Vec<(&str, &str)>> {
    let parted = |mark: &str| line.split(mark).map(pair).collect::<Option<Vec<_>>>().filter(|all| all.len() > 1);
    [" | ", "; ", ", ", " "].into_iter().find_map(parted).or_else(|| pair(line).map(|only| vec![only]))
}

impl Reading {
    pub fn of(result: &str) -> Self {
        let mut reading = Self { has_failed: has_failed(result), ..Self::default() };
        match serde_json::from_str(result) {
            Ok(value) => reading.add(String::new(), value, 0, 0),
            Err(_) => reading.add_lines("", result),
        }
        reading
    }

    fn next_item(&mut self) -> usize {
        self.items += 1;
        self.items
    }

    fn add(&mut self, path: String, value: Value, item: usize, depth: usize) {
        match value {
            _ if depth > DEPTH_MAX => {}
            Value::Array(items) => {
                *self.lengths.entry(format!("{path}[]")).or_default() += items.len();
                for inner in items {
                    let item = self.next_item();
                    self.add(format!("{path}[]"), inner, item, depth + 1);
                }
            }
            // An object whose keys are ids is a list.
            Value::Object(fields) if !fields.is_empty() && fields.keys().all(|key| codes::is_an_id(key)) => {
                *self.lengths.entry(format!("{path}[]")).or_default() += fields.len();
                for (key, inner) in fields {
                    let item = self.next_item();
                    self.add_cell(format!("{path}[]~key"), key.into(), item);
                    self.add(format!("{path}[]"), inner, item, depth + 1);
                }
            }
            Value::Object(fields) => {
                fields.into_iter().for_each(|(key, inner)| self.add(format!("{path}.{key}"), inner, item, depth + 1));
            }
            Value::String(text) => match text.starts_with(['{', '[']).then(|| serde_json::from_str(&text)) {
                Some(Ok(inner)) => self.add(path, inner, item, depth + 1),
                _ if text.lines().filter(|line| pair(line).is_some()).count() > 1 => self.add_lines(&path, &text),
                _ => self.add_cell(path, text.into(), item),
            },
            // It has lost digits.
            Value::Number(number)
                if number.is_f64() && number.as_f64().is_none_or(|own| own.abs() >= EXACT_FLOAT_MAX) => {}
            scalar => self.add_cell(path, scalar, item),
        }
    }

    /// An item begins at a bullet, and where a key comes again.
    fn add_lines(&mut self, path: &str, text: &str) {
        let (mut item, mut keys) = (self.next_item(), Vec::new());
        for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
            let bare = line.strip_prefix("- ").or(line.strip_prefix("* "));
            let line = bare.unwrap_or(line);
            let fields = pairs(line).unwrap_or_else(|| vec![("text", line)]);
            if bare.is_some() || keys.contains(&fields[0].0) {
                (item, keys) = (self.next_item(), Vec::new());
            }
            for (key, value) in fields.into_iter().filter(|(_, value)| !value.is_empty()) {
                keys.push(key);
                self.add_cell(format!("{path}.{key}"), value.into(), item);
            }
        }
    }

    fn add_cell(&mut self, path: String, value: Value, item: usize) {
        let cell = Cell::new(value, item);
        if cell.text.len() <= SENTENCE_BYTES_MAX && cell.value.is_string() {
            for code in codes(&cell.text).into_iter().filter(|code| code.text != cell.text && code.is_marked) {
                self.columns
                    .entry(format!("{path}#{}", code.shape))
                    .or_default()
                    .push(Cell::new(code.text.into(), item));
            }
        }
        self.columns.entry(path).or_default().push(cell);
    }

    /// The value at this path in the same item.
    pub fn beside(&self, cell: &Cell, path: &str) -> Option<&Cell> {
        let column = self.columns.get(path)?;
        column.get(column.partition_point(|own| own.item < cell.item)).filter(|own| own.item == cell.item)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn column(result: &str, path: &str) -> Vec<String> {
        Reading::of(result).columns.get(path).into_iter().flatten().map(|cell| cell.text.clone()).collect()
    }

    #[test]
    fn a_list_is_a_column_in_any_envelope() {
        let json = r#"{"orders":[{"id":"A-1"},{"id":"A-2"}]}"#;
        let wrapped = serde_json::json!({"content": [{"type": "text", "text": json}]}).to_string();
        for (result, path) in [
            (json, ".orders[].id"),
            (&wrapped, ".content[].text.orders[].id"),
            (r#"{"A-1":{"paid":true},"A-2":{"paid":false}}"#, "[]~key"),
            ("- id: A-1\n  paid: yes\n- id: 'A-2'", ".id"),
            ("id=A-1 paid=yes\nid=A-2 paid=no", ".id"),
            ("Found A-1 and A-2.", ".text#a-9"),
        ] {
            assert_eq!(column(result, path), ["A-1", "A-2"], "{result}");
        }
    }

    #[test]
    fn a_value_knows_those_of_its_own_item() {
        let reading = Reading::of(r#"[{"id":1},{"id":2,"tags":["x"],"late":true},{"id":3,"late":false}]"#);
        let late = reading.columns["[].id"].iter().map(|id| reading.beside(id, "[].late").map(|own| &*own.text));
        assert_eq!(Vec::from_iter(late), [None, Some("true"), Some("false")]);
    }

    #[test]
    fn a_number_that_lost_digits_is_no_value() {
        assert_eq!(column(r#"{"id":123456789012345678901234}"#, ".id"), [""; 0]);
        assert_eq!(column(r#"{"id":9007199254740993}"#, ".id"), ["9007199254740993"]);
    }
}
