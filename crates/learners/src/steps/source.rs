//! Where a value comes from: a column, which of its cells, and how that is written.

use super::state::{Column, Found, State};
use crate::results::Cell;
use habitus_method::Commons;
use habitus_method::json::{canonical, number};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeSet;

/// A longer value is no category.
const CATEGORY_BYTES_MAX: usize = 40;
const FILTERS_MAX: usize = 40;
/// What stands between the items of a list in a sentence, and before the last.
const JOINTS: [(&str, &str); 4] = [(", ", ", "), (", ", " and "), ("; ", "; "), (" and ", " and ")];

/// Keeps the items of a list by another of their fields.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Filter {
    Is(String, String),
    Least(String),
    Most(String),
    /// The user has said its value.
    Named(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Pick {
    Only,
    /// One call for each.
    Each,
    Last,
    First,
    /// The first that this argument has not had since the column came.
    Next,
    /// The same in the whole conversation.
    Unused,
    /// The one after as many as there were calls.
    Nth,
    List,
    Count,
    Sum,
    Joined(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Spelling {
    Same,
    Text,
    Number,
    Upper,
    Lower,
    Spaced,
    Capitalized,
    Decimals(usize),
    /// With commas between the thousands.
    Grouped(usize),
}

/// The simplest come first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Source {
    Traced {
        filter: Option<Filter>,
        spelling: Spelling,
        column: Column,
        pick: Pick,
    },
    /// As JSON.
    Constant(String),
}

/// The argument that a value is for: its tool, and its JSON pointer. `None` in a sentence.
pub type Slot<'a> = Option<(&'a str, &'a str)>;

impl Spelling {
    fn all(slot: Slot) -> &'static [Self] {
        use Spelling::*;
        match slot {
            Some(_) => &[Same, Text, Number, Upper, Lower],
            None => &[
                Text,
                Upper,
                Lower,
                Spaced,
                Capitalized,
                Decimals(0),
                Decimals(1),
                Decimals(2),
                Grouped(0),
                Grouped(2),
            ],
        }
    }

    fn of(self, cell: &Cell) -> Option<Value> {
        let words = cell.value.as_str();
        Some(match self {
            Self::Same => canonical(&cell.value),
            Self::Text => (!cell.value.is_null()).then(|| cell.text.clone())?.into(),
            // A leading zero makes it a code.
            Self::Number => {
                number(cell.number().filter(|own| words.is_some_and(|text| !text.starts_with('0') || own.abs() < 1.0))?)
            }
            Self::Upper => words?.to_uppercase().into(),
            Self::Lower => words?.to_lowercase().into(),
            Self::Spaced => words?.replace('_', " ").into(),
            Self::Capitalized => {
                let (first, rest) = words?.split_at_checked(words?.chars().next()?.len_utf8())?;
                (first.to_uppercase() + rest).into()
            }
            Self::Decimals(places) => format!("{:.places$}", cell.number()?).into(),
            Self::Grouped(places) => {
                let mut text = format!("{:.places$}", cell.number().filter(|own| *own >= 0.0)?);
                let whole = text.find('.').unwrap_or(text.len());
                (1..whole).rev().filter(|at| (whole - at) % 3 == 0).for_each(|at| text.insert(at, ','));
                text.into()
            }
        })
    }

    /// The ways in which a sentence may have this cell.
    pub fn texts(cell: &Cell) -> impl Iterator<Item = String> {
        Self::all(None).iter().filter_map(|own| Some(own.of(cell)?.as_str()?.to_owned()))
    }
}

impl Filter {
    fn keep<'a>(&self, mut cells: Vec<Found<'a>>, state: &State) -> Option<Vec<Found<'a>>> {
        let (Self::Is(path, _) | Self::Least(path) | Self::Most(path) | Self::Named(path)) = self;
        let beside = |(cell, reading): &Found<'a>| reading.as_ref()?.beside(cell, path);
        match self {
            Self::Is(_, text) => cells.retain(|own| beside(own).is_some_and(|own| own.text == *text)),
            Self::Named(_) => {
                let said = state.trail.current.said.to_lowercase();
                cells.retain(|own| {
                    beside(own).is_some_and(|own| super::state::place_of(&said, &own.text.to_lowercase()).is_some())
                });
            }
            Self::Least(_) | Self::Most(_) => {
                // ISO times sort as their text does.
                let rank = |own: &Found<'a>| {
                    beside(own).and_then(|own| own.number().map(|at| (at, "")).or(own.day().map(|at| (at, &*own.text))))
                };
                let ranks: Vec<(f64, &str)> = cells.iter().map(rank).collect::<Option<_>>()?;
                let order = |a: &&(f64, &str), b: &&(f64, &str)| a.0.total_cmp(&b.0).then(a.1.cmp(b.1));
                let best = if matches!(self, Self::Least(_)) {
                    ranks.iter().min_by(order)
                } else {
                    ranks.iter().max_by(order)
                };
                cells =
                    cells.into_iter().zip(&ranks).filter(|(_, rank)| Some(*rank) == best).map(|(own, _)| own).collect();
            }
        }
        Some(cells)
    }

    /// Those that could have kept this cell.
    fn around((cell, reading): Found, is_every: bool) -> Vec<Self> {
        let Some(reading) = reading.filter(|_| is_every || cell.item > 0) else { return Vec::new() };
        let of_field = |path: &String| match reading.beside(cell, path).filter(|_| !path.contains('#')) {
            Some(own) if own.number().or(own.day()).is_some() => {
                vec![Self::Least(path.clone()), Self::Most(path.clone())]
            }
            Some(own) if own.text.len() <= CATEGORY_BYTES_MAX => {
                let category = (!own.text.contains(char::is_numeric)).then(|| Self::Is(path.clone(), own.text.clone()));
                category.into_iter().chain([Self::Named(path.clone())]).collect()
            }
            _ => Vec::new(),
        };
        reading.columns.keys().flat_map(of_field).take(FILTERS_MAX).collect()
    }
}

impl Pick {
    fn all(slot: Slot) -> Vec<Self> {
        use Pick::*;
        match slot {
            Some(_) => vec![Only, Each, Last, First, Next, Unused, Nth, List],
            None => [Only, Last, First, Count, Sum].into_iter().chain((0..JOINTS.len()).map(Joined)).collect(),
        }
    }

    fn of(self, cells: &[Found], spelling: Spelling, column: &Column, slot: Slot, state: &State) -> Option<Vec<Value>> {
        let all = || cells.iter().map(|(cell, _)| spelling.of(cell));
        let given = |calls: &[&habitus_method::tools::Call]| -> Vec<Value> {
            let (tool, pointer) = slot.unwrap_or_default();
            let own = calls.iter().filter(|call| call.tool == tool);
            own.filter_map(|call| Value::from(call.arguments.clone()).pointer(pointer).map(canonical)).collect()
        };
        let first_but = |had: Vec<Value>| all().find(|own| own.as_ref().is_none_or(|own| !had.contains(own))).flatten();
        let one = match self {
            Self::Each => return all().collect(),
            Self::Only => all().next()?.filter(|_| cells.iter().all(|(cell, _)| cell.text == cells[0].0.text))?,
            Self::First => all().next()??,
            Self::Last => all().next_back()??,
            Self::Next => first_but(given(state.calls_since(column)))?,
            Self::Unused => first_but(given(&state.calls))?,
            Self::Nth => all().nth(given(state.calls_since(column)).len())??,
            Self::List => all().collect::<Option<Value>>().filter(|_| !cells.is_empty())?,
            Self::Count => (spelling == Spelling::Text).then(|| cells.len().to_string())?.into(),
            Self::Sum => {
                let sum: f64 = cells.iter().map(|(cell, _)| cell.number()).sum::<Option<f64>>()?;
                spelling.of(&Cell::new(number(sum), 0))?
            }
            Self::Joined(joint) => {
                let texts: Vec<String> = all().map(|own| Some(own?.as_str()?.to_owned())).collect::<Option<_>>()?;
                let ((last, others), (between, before_the_last)) = (texts.split_last()?, JOINTS.get(joint)?);
                if others.is_empty() { last.clone() } else { others.join(between) + before_the_last + last }.into()
            }
        };
        Some(vec![one])
    }
}

impl Source {
    /// One value, or one for each call.
    pub fn values(&self, slot: Slot, state: &State) -> Option<Vec<Value>> {
        let (filter, spelling, column, pick) = match self {
            Self::Constant(json) => return Some(vec![serde_json::from_str(json).ok()?]),
            Self::Traced { filter, spelling, column, pick } => (filter, spelling, column, pick),
        };
        let cells = state.has(column).then(|| state.cells(column))?;
        let cells = if let Some(filter) = filter { filter.keep(cells, state)? } else { cells };
        pick.of(&cells, *spelling, column, slot, state)
    }

    pub fn is_for_each(&self) -> bool {
        matches!(self, Self::Traced { pick: Pick::Each, .. })
    }

    /// Every traced source that gives these values: one for each call, or the same for all.
    pub fn giving(wanted: &[Value], slot: Slot, state: &State) -> BTreeSet<Self> {
        let (mut found, is_one) = (BTreeSet::new(), wanted.iter().all(|own| *own == wanted[0]));
        let first = Cell::new(wanted[0].get(0).unwrap_or(&wanted[0]).clone(), 0);
        let (lower, amount) = (first.text.to_lowercase(), first.text.replace(',', "").parse::<f64>().ok());
        let is_like = |cell: &Cell| match (amount, cell.number()) {
            (Some(amount), Some(own)) if (amount - own).abs() <= 0.5 => true,
            // In a sentence, it may be the first of a list.
            _ if slot.is_none() => {
                !cell.text.is_empty()
                    && lower.replace('_', " ").starts_with(&cell.text.to_lowercase().replace('_', " "))
            }
            _ => cell.text.len() == lower.len() && cell.text.to_lowercase() == lower,
        };
        let mut columns = state.columns_with(is_like);
        if slot.is_none() && amount.is_some() {
            let is_of_a_list = |column: &Column| matches!(column, Column::Result { path, .. } if !path.contains('#') && (path.contains("[]") || state.cells(column).len() > 1));
            columns.extend(state.columns_with(|_| true).into_iter().filter(is_of_a_list));
        }
        for column in columns {
            let (cells, is_every) = (state.cells(&column), matches!(column, Column::Result { is_every: true, .. }));
            let around =
                cells.iter().filter(|(cell, _)| is_like(cell)).take(1).flat_map(|own| Filter::around(*own, is_every));
            let mut filters: BTreeSet<Option<Filter>> = around.map(Some).chain([None]).collect();
            // A count may be of the items that have one value.
            if let (Column::Result { path, .. }, None, Some(_)) = (&column, slot, amount) {
                let categories = cells
                    .iter()
                    .filter(|(cell, _)| cell.text.len() <= CATEGORY_BYTES_MAX && !cell.text.contains(char::is_numeric));
                filters.extend(
                    categories.take(FILTERS_MAX).map(|(cell, _)| Some(Filter::Is(path.clone(), cell.text.clone()))),
                );
            }
            for filter in filters {
                let Some(kept) = filter.as_ref().map_or(Some(cells.clone()), |own| own.keep(cells.clone(), state))
                else {
                    continue;
                };
                let is_possible = |spelling: &&Spelling| {
                    slot.is_none() || kept.iter().any(|(cell, _)| spelling.of(cell).as_ref() == Some(&first.value))
                };
                for &spelling in Spelling::all(slot).iter().filter(is_possible) {
                    for pick in Pick::all(slot) {
                        let expected = if pick == Pick::Each { wanted } else { &wanted[..1] };
                        if (is_one || pick == Pick::Each)
                            && pick.of(&kept, spelling, &column, slot, state).as_deref() == Some(expected)
                        {
                            found.insert(Self::Traced {
                                filter: filter.clone(),
                                spelling,
                                column: column.clone(),
                                pick,
                            });
                        }
                    }
                }
            }
        }
        found
    }

    /// The texts that a sentence may have from a whole list: its length, its sum, and its items in a row.
    pub fn summaries(column: &Column, state: &State) -> Vec<String> {
        let cells = state.cells(column);
        let picks = Pick::all(None).into_iter().filter(|pick| cells.len() > 1 && *pick >= Pick::Sum);
        let text = |pick: Pick| {
            let spellings = Spelling::all(None).iter().filter(move |own| pick == Pick::Sum || **own == Spelling::Text);
            Vec::from_iter(
                spellings.filter_map(|own| Some(pick.of(&cells, *own, column, None, state)?[0].as_str()?.to_owned())),
            )
        };
        picks.flat_map(text).collect()
    }
}

impl std::fmt::Display for Source {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let (filter, column, pick) = match self {
            Self::Constant(json) => return json.fmt(formatter),
            Self::Traced { filter, column, pick, .. } => (filter, column, pick),
        };
        let which = match pick {
            Pick::Only => "",
            Pick::Each => "each of ",
            Pick::Last => "the last of ",
            Pick::First => "the first of ",
            Pick::Next | Pick::Unused | Pick::Nth => "the next of ",
            Pick::List | Pick::Joined(_) => "all of ",
            Pick::Count => "the number of ",
            Pick::Sum => "the sum of ",
        };
        write!(formatter, "{which}{column}")?;
        match filter {
            None => Ok(()),
            Some(Filter::Is(path, text)) => write!(formatter, " where {path} is {text}"),
            Some(Filter::Least(path)) => write!(formatter, " with the least {path}"),
            Some(Filter::Most(path)) => write!(formatter, " with the greatest {path}"),
            Some(Filter::Named(path)) => write!(formatter, " whose {path} the user has said"),
        }
    }
}

impl Source {
    pub fn is_shared(&self, commons: &dyn Commons) -> bool {
        let (filter, column) = match self {
            Self::Constant(json) => return commons.shares(json),
            Self::Traced { filter, column, .. } => (filter, column),
        };
        let has_a_shared_filter = filter.as_ref().is_none_or(|filter| match filter {
            Filter::Is(field, value) => !commons.is_private(field) && commons.shares(value),
            Filter::Least(field) | Filter::Most(field) | Filter::Named(field) => !commons.is_private(field),
        });
        has_a_shared_filter && column.is_shared(commons)
    }
}
