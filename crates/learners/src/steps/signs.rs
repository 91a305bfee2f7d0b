//! What a branch may go by: the words said, the calls made, and the shape and values of their results.

use super::state::{Column, State};
use crate::results::{Cell, Reading, common_words, words};
use habitus_method::folds::hash;
use std::collections::{BTreeMap, HashMap};

/// Only the results of the tools that were called last are read.
const TOOLS_MAX: usize = 8;
const WORDS_MAX: usize = 200;
const CATEGORY_WORDS_MAX: usize = 12;
const CELLS_MAX: usize = 30;
/// So many numbers are compared with one another, and so many dates.
const COMPARED_MAX: usize = 10;
/// A whole number below this may be a code, such as a status or a priority.
const CODE_MAX: f64 = 1000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// Which calls were made and have failed, and what could be called next.
    Course,
    /// Which fields and how many items their results have.
    Structure,
    Value,
    Comparison,
    Word,
    /// A word with a capital, which may be any customer's.
    Name,
}

/// One value of a family, as digests. A family is such as one field's values, or the user's words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sign {
    pub id: u64,
    pub family: u64,
    pub kind: Kind,
}

#[derive(Default)]
pub struct Signs {
    /// In order.
    pub all: Vec<Sign>,
    pub numbers: BTreeMap<u64, (f64, Kind)>,
}

/// What the digests stand for.
pub type Names = HashMap<u64, String>;

struct Collector<'a> {
    signs: Signs,
    names: Option<&'a mut Names>,
    /// The numbers and the dates that stand alone in their columns.
    single: [Vec<(String, f64)>; 2],
}

impl Collector<'_> {
    fn name(&mut self, parts: &[&str]) -> u64 {
        let id = hash(parts);
        self.names.iter_mut().for_each(|names| _ = names.entry(id).or_insert_with(|| parts.join(" ")));
        id
    }

    fn add(&mut self, kind: Kind, family: &str, value: &str) {
        let sign = Sign { id: self.name(&[family, value]), family: self.name(&[family]), kind };
        self.signs.all.push(sign);
    }

    fn add_number(&mut self, kind: Kind, name: &str, number: f64) {
        let id = self.name(&[name]);
        self.signs.numbers.insert(id, (number, kind));
    }

    fn add_words(&mut self, family: &str, text: &str) {
        let common = common_words(text);
        for word in words(text).take(WORDS_MAX) {
            if common.contains(&word) {
                self.add(Kind::Word, family, &word)
            } else {
                self.add(Kind::Name, &format!("{family} the name"), &word)
            }
        }
    }

    fn add_column(&mut self, name: &str, cells: &[&Cell]) {
        let (value, sign) = (format!("{name} is"), format!("{name} has the sign"));
        for cell in cells.iter().take(CELLS_MAX) {
            match cell.number() {
                Some(number) => {
                    self.add(
                        Kind::Value,
                        &sign,
                        if number > 0.0 {
                            "+"
                        } else if number < 0.0 {
                            "-"
                        } else {
                            "0"
                        },
                    );
                    let is_a_code = number.fract() == 0.0 && number.abs() < CODE_MAX;
                    self.add(Kind::Value, &value, if is_a_code { &cell.text } else { "another number" });
                }
                None if cell.text.is_empty() => self.add(Kind::Value, &value, "empty"),
                None => {
                    self.add(Kind::Value, &value, &Vec::from_iter(words(&cell.text).take(CATEGORY_WORDS_MAX)).join(" "))
                }
            }
        }
        let numbers = || cells.iter().filter_map(|cell| cell.number());
        if let (Some(least), Some(most)) = (numbers().reduce(f64::min), numbers().reduce(f64::max)) {
            self.add_number(Kind::Value, &format!("the least {name}"), least);
            self.add_number(Kind::Value, &format!("the greatest {name}"), most);
        }
        if let [only] = cells {
            for (all, own) in
                self.single.iter_mut().zip([only.number(), only.day()]).filter(|(all, _)| all.len() < COMPARED_MAX)
            {
                all.extend(own.map(|own| (name.to_owned(), own)));
            }
        }
    }

    fn add_results(&mut self, tool: &str, readings: &[&Reading]) {
        let mut columns = BTreeMap::<&str, Vec<&Cell>>::new();
        for reading in readings {
            self.add(Kind::Course, &format!("{tool} has"), if reading.has_failed { "failed" } else { "worked" });
            reading.columns.iter().for_each(|(path, cells)| columns.entry(path).or_default().extend(cells));
            for (path, items) in &reading.lengths {
                self.add(
                    Kind::Structure,
                    &format!("{tool}{path} has"),
                    ["no item", "one item", "several items"][2.min(*items)],
                );
                self.add_number(Kind::Value, &format!("the length of {tool}{path}"), *items as f64);
            }
        }
        for (path, cells) in columns {
            // Codes in free text come and go.
            if !path.contains('#') {
                self.add(Kind::Structure, &format!("{tool} has the field"), path);
            }
            if !path.contains('#') || path.ends_with("#9") {
                self.add_column(&format!("{tool}{path}"), &cells);
            }
        }
    }

    fn compare(&mut self) {
        for (is_a_date, all) in [false, true].into_iter().zip(std::mem::take(&mut self.single)) {
            for ((one, a), (other, b)) in
                all.iter().flat_map(|one| all.iter().map(move |other| (one, other))).filter(|(a, b)| a.0 < b.0)
            {
                if is_a_date {
                    self.add_number(Kind::Comparison, &format!("the days from {one} to {other}"), b - a);
                }
                let order = if a < b {
                    "under"
                } else if a > b {
                    "over"
                } else {
                    "equal to"
                };
                self.add(Kind::Comparison, &format!("beside {other}, {one} is"), order);
            }
        }
    }
}

impl Signs {
    /// `of_plans` has the signs that only the plans can tell, each with its family.
    pub fn of(state: &State, of_plans: &[(&str, String)], names: Option<&mut Names>) -> Self {
        let (trail, mut own) = (state.trail, Collector { signs: Self::default(), names, single: Default::default() });
        own.add_words("the user says", trail.current.said);
        state
            .instructions
            .varying
            .iter()
            .take(WORDS_MAX)
            .for_each(|word| own.add(Kind::Name, "the instructions say", word));
        if let [number] = Vec::from_iter(
            state.instructions.varying.iter().filter_map(|word| word.parse::<f64>().ok()).filter(|own| own.is_finite()),
        )[..]
        {
            own.single[0].push(("the number in the instructions".to_owned(), number));
        }
        if let Some(last) = trail.earlier.last() {
            own.add_words("the user first said", trail.earlier[0].said);
            own.add_words(
                "the assistant said",
                last.reply.filter(|_| trail.current.rounds.is_empty()).unwrap_or_default(),
            );
        }
        own.add(
            Kind::Structure,
            "the user's turn is",
            if trail.earlier.is_empty() { "the first" } else { "a later one" },
        );
        let calls = trail.current.calls();
        calls.iter().for_each(|call| own.add(Kind::Course, "this turn has called", &call.tool));
        state.results.keys().for_each(|tool| own.add(Kind::Course, "the conversation has called", tool));
        if let Some(last) = calls.last() {
            let tries = calls.iter().filter(|call| *call == last).count();
            own.add(Kind::Course, "the last call was try", &tries.to_string());
            let alike = calls.iter().filter(|call| call.tool == last.tool).count();
            own.add(Kind::Course, "that tool has been called", if alike > 1 { "several times" } else { "once" });
            own.add_number(Kind::Value, "the number of such calls", alike as f64);
        }
        of_plans.iter().for_each(|(family, value)| own.add(Kind::Course, family, value));
        for column in [
            Column::Said { is_every: false, key: "a code like 9".to_owned() },
            Column::Instructions("a code like 9-9-9".to_owned()),
        ] {
            if let [(only, _)] = state.cells(&column)[..] {
                own.single
                    .iter_mut()
                    .zip([only.number(), only.day()])
                    .for_each(|(all, at)| all.extend(at.map(|at| (column.to_string(), at))));
                only.number().into_iter().for_each(|number| own.add_number(Kind::Value, &column.to_string(), number));
            }
        }
        let mut tools = Vec::from_iter(&state.results);
        tools.sort_by_key(|(_, results)| std::cmp::Reverse(results.after));
        for (tool, results) in tools.into_iter().take(TOOLS_MAX) {
            let all: Vec<&Reading> = results.all.iter().map(|own| &**own).collect();
            own.add_results(tool, &all[all.len() - 1..]);
            let single = own.single.clone();
            own.add_results(&format!("some {tool}"), &all);
            own.single = single;
        }
        own.compare();
        own.signs.all.sort();
        own.signs.all.dedup();
        own.signs
    }

    pub fn has(&self, id: u64) -> bool {
        self.all.binary_search_by_key(&id, |sign| sign.id).is_ok()
    }
}
