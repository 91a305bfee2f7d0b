//! All that a step may follow from: the user's words, the instructions, and the earlier calls with their results.

use crate::results::{Cell, Columns, Reading, codes, exact_words};
use habitus_method::Commons;
use habitus_method::folds::hash;
use habitus_method::tools::{Call, Done, Trail};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

/// Of one tool in one turn.
const RESULTS_MAX: usize = 64;
const MESSAGE_BYTES_MAX: usize = 4_000;
/// The key of the user's whole message.
const WHOLE: &str = "the whole message";

/// These come before what a key quotes: the letters of a code, and the word before one.
const STARTS_WITH: &str = "a code that starts with ";
const AFTER: &str = " after “";

/// A list of values that a request has.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Column {
    /// A tool's latest result, or all that it gave in the turn of that one.
    Result {
        is_every: bool,
        tool: String,
        path: String,
    },
    /// The user's last message, or all of them.
    Said {
        is_every: bool,
        key: String,
    },
    Argument {
        tool: String,
        name: String,
    },
    Instructions(String),
}

/// A cell, and the result that it is in.
pub type Found<'a> = (&'a Cell, Option<&'a Reading>);

pub struct Results {
    /// The latest last.
    pub all: Vec<Rc<Reading>>,
    /// How many calls of any tool there were up to the latest.
    pub after: usize,
    arguments: Columns,
}

pub struct State<'a> {
    pub trail: &'a Trail<'a>,
    pub calls: Vec<&'a Call>,
    pub results: BTreeMap<&'a str, Results>,
    said: [Columns; 2],
    pub instructions: Rc<Instructions>,
}

/// What users' words and the instructions are read with.
#[derive(Default, Serialize, Deserialize)]
pub struct Vocabulary {
    /// By the name of an argument, the values that users have said in plain words.
    pub values: BTreeMap<String, BTreeSet<String>>,
    /// The digests of the words that the instructions always have.
    pub fixed: BTreeSet<u64>,
}

#[derive(Default)]
pub struct Instructions {
    codes: Columns,
    /// The words that they do not always have.
    pub varying: Vec<String>,
}

/// Reads each text once, where many requests share it. Texts are known by their address.
#[derive(Default)]
pub struct Reader {
    results: HashMap<(usize, usize), Rc<Reading>>,
    instructions: HashMap<Vec<(usize, usize)>, Rc<Instructions>>,
}

fn address(text: &str) -> (usize, usize) {
    (text.as_ptr().addr(), text.len())
}

fn add(columns: &mut Columns, key: String, text: &str) {
    let column = columns.entry(key).or_default();
    if column.len() < RESULTS_MAX && column.iter().all(|own| own.text != text) {
        column.push(Cell::new(text.into(), 0));
    }
}

/// Each code under every way to pick it out: its shape, with its length, its letters or the word before it.
fn add_codes(columns: &mut Columns, text: &str) {
    for code in codes(text) {
        let (shape, letters) =
            (&code.shape, code.text.split(|own: char| !own.is_alphabetic()).next().unwrap_or_default());
        let keys = [
            Some(format!("a code like {shape}")),
            (code.is_marked && shape.len() == 1 && shape != "@")
                .then(|| format!("a code like {shape} of {} characters", code.text.len())),
            (code.is_marked && shape != "@" && (1..code.text.len()).contains(&letters.len()))
                .then(|| format!("{STARTS_WITH}{}", letters.to_uppercase())),
            (!code.after.is_empty() && !code.after.contains(char::is_numeric))
                .then(|| format!("a code like {shape}{AFTER}{}”", code.after)),
        ];
        keys.into_iter().flatten().for_each(|key| add(columns, key, code.text));
    }
}

/// Where a value stands in a text as whole words.
pub fn place_of(text: &str, value: &str) -> Option<usize> {
    let goes_on = |mut side: &mut dyn Iterator<Item = char>| match (side.next(), Iterator::next(&mut side)) {
        (Some(next), _) if next.is_alphanumeric() || next == '_' => true,
        (Some('.' | ',' | '-' | ':' | '/'), Some(beyond)) => beyond.is_alphanumeric(),
        _ => false,
    };
    let is_whole =
        |at: &usize| !goes_on(&mut text[..*at].chars().rev()) && !goes_on(&mut text[at + value.len()..].chars());
    text.match_indices(value).map(|(at, _)| at).find(is_whole).filter(|_| !value.is_empty())
}

fn add_message(columns: &mut Columns, text: &str, vocabulary: &Vocabulary) {
    add_codes(columns, text);
    add(columns, WHOLE.to_owned(), text);
    let lower = text.to_lowercase();
    for (argument, values) in &vocabulary.values {
        let mut found: Vec<_> =
            values.iter().filter_map(|own| Some((place_of(&lower, &own.to_lowercase())?, own))).collect();
        found.sort();
        found.into_iter().for_each(|(_, value)| add(columns, format!("a known {argument}"), value));
    }
}

impl<'a> State<'a> {
    pub fn new(trail: &'a Trail<'a>, vocabulary: &Vocabulary, reader: &mut Reader) -> Self {
        let (mut calls, mut latest) = (Vec::new(), BTreeMap::<&str, (usize, usize, Vec<&Done>)>::new());
        let mut said = [Columns::new(), Columns::new()];
        for (turn, errand) in trail.errands().enumerate() {
            for done in errand.done() {
                calls.push(&done.call);
                let (own_turn, after, all) = latest.entry(&done.call.tool).or_default();
                all.retain(|_| *own_turn == turn);
                all.push(done);
                (*own_turn, *after) = (turn, calls.len());
            }
            let of_both = if turn == trail.earlier.len() { &mut said[..] } else { &mut said[1..] };
            for columns in of_both.iter_mut().filter(|_| errand.said.len() <= MESSAGE_BYTES_MAX) {
                add_message(columns, errand.said, vocabulary);
            }
        }
        let mut results = BTreeMap::new();
        for (tool, (_, after, all)) in latest {
            let (mut own, all) = (
                Results { all: Vec::new(), after, arguments: Columns::new() },
                &all[all.len().saturating_sub(RESULTS_MAX)..],
            );
            for Done { call, result } in all {
                own.all
                    .push(reader.results.entry(address(result)).or_insert_with(|| Reading::of(result).into()).clone());
                for (name, value) in call.arguments.iter().filter(|(_, value)| !value.is_array() && !value.is_object())
                {
                    own.arguments.entry(name.clone()).or_default().push(Cell::new(value.clone(), 0));
                }
            }
            results.insert(tool, own);
        }
        let instructions = reader.instructions.entry(trail.instructions.iter().map(|text| address(text)).collect());
        let instructions = instructions.or_insert_with(|| {
            let mut own = Instructions::default();
            for text in &trail.instructions {
                add_codes(&mut own.codes, text);
                own.varying.extend(exact_words(text).filter(|word| !vocabulary.fixed.contains(&hash(&[word]))));
            }
            own.into()
        });
        Self { trail, calls, results, said, instructions: instructions.clone() }
    }

    /// The tools of the round that it ends with. Empty after the user's words.
    pub fn situation(trail: &Trail) -> String {
        let tools = trail.current.rounds.last().into_iter().flatten().map(|done| done.call.tool.as_str());
        Vec::from_iter(BTreeSet::from_iter(tools)).join(", ")
    }

    pub fn cells(&self, column: &Column) -> Vec<Found<'_>> {
        fn plain<'a>(cells: Option<&'a Vec<Cell>>) -> Vec<Found<'a>> {
            cells.into_iter().flatten().map(|cell| (cell, None)).collect()
        }
        match column {
            Column::Result { is_every, tool, path } => {
                let all = self.results.get(tool.as_str()).map_or(&[][..], |own| &own.all);
                let readings = all.iter().skip(if *is_every { 0 } else { all.len().saturating_sub(1) });
                readings
                    .flat_map(|own| own.columns.get(path).into_iter().flatten().map(|cell| (cell, Some(&**own))))
                    .collect()
            }
            Column::Said { is_every, key } => plain(self.said[usize::from(*is_every)].get(key)),
            Column::Argument { tool, name } => {
                plain(self.results.get(tool.as_str()).and_then(|own| own.arguments.get(name)))
            }
            Column::Instructions(key) => plain(self.instructions.codes.get(key)),
        }
    }

    /// Whether it has this column, if only as a list with nothing in it.
    pub fn has(&self, column: &Column) -> bool {
        let Column::Result { tool, path, .. } = column else { return !self.cells(column).is_empty() };
        let Some(latest) = self.results.get(tool.as_str()).and_then(|own| own.all.last()) else { return false };
        !self.cells(column).is_empty()
            || latest.lengths.iter().any(|(list, items)| *items == 0 && path.starts_with(list))
    }

    /// The columns that have such a cell.
    pub fn columns_with(&self, mut is_wanted: impl FnMut(&Cell) -> bool) -> BTreeSet<Column> {
        let mut found = BTreeSet::new();
        let mut keys = |columns: &Columns| -> Vec<String> {
            columns.iter().filter(|(_, cells)| cells.iter().any(&mut is_wanted)).map(|(key, _)| key.clone()).collect()
        };
        for (tool, own) in &self.results {
            for (at, path) in own
                .all
                .iter()
                .enumerate()
                .flat_map(|(at, reading)| keys(&reading.columns).into_iter().map(move |path| (at, path)))
            {
                let column = |is_every| Column::Result { is_every, tool: (*tool).to_owned(), path: path.clone() };
                found.extend(
                    [Some(column(true)), (at + 1 == own.all.len()).then(|| column(false))].into_iter().flatten(),
                );
            }
            found.extend(
                keys(&own.arguments).into_iter().map(|name| Column::Argument { tool: (*tool).to_owned(), name }),
            );
        }
        for (is_every, columns) in [false, true].into_iter().zip(&self.said) {
            found.extend(keys(columns).into_iter().map(|key| Column::Said { is_every, key }));
        }
        found.extend(keys(&self.instructions.codes).into_iter().map(Column::Instructions));
        found
    }

    /// The calls that came after a column's values were known.
    pub fn calls_since(&self, column: &Column) -> &[&'a Call] {
        let in_this_turn = self.calls.len() - self.trail.current.done().count();
        let after = match column {
            Column::Result { tool, .. } | Column::Argument { tool, .. } => {
                self.results.get(tool.as_str()).map(|own| own.after)
            }
            _ => None,
        };
        &self.calls[after.unwrap_or(in_this_turn)..]
    }
}

impl std::fmt::Display for Column {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Result { is_every: false, tool, path } => write!(formatter, "{tool}{path}"),
            Self::Result { tool, path, .. } => write!(formatter, "{tool}{path} in all its results"),
            Self::Said { is_every: false, key } => write!(formatter, "{key} that the user has just said"),
            Self::Said { key, .. } => write!(formatter, "{key} that the user has said"),
            Self::Argument { tool, name } => write!(formatter, "the {name} given to {tool}"),
            Self::Instructions(key) => write!(formatter, "{key} in the instructions"),
        }
    }
}

impl Column {
    pub fn is_shared(&self, commons: &dyn Commons) -> bool {
        match self {
            Self::Result { tool, path: name, .. } | Self::Argument { tool, name } => {
                commons.shares(tool) && !commons.is_private(name.split('#').next().unwrap_or_default())
            }
            Self::Said { key, .. } | Self::Instructions(key) => {
                let quoted = key.strip_prefix(STARTS_WITH).or(key.split_once(AFTER).map(|(_, word)| word));
                quoted.is_none_or(|text| commons.shares_part(text.trim_end_matches('”')))
            }
        }
    }
}
