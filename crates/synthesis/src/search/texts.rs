//! The search for a text: pieces made from the slots, joined with fixed characters.

use super::shortlist::{Candidate, Shortlist, misses_seen};
use super::{Problem, text_bank};
use crate::output::Column;
use crate::{Expr, Op};
use habitus_method::Value;
use habitus_method::evidence::{MISS_BITS, misses_allowed};
use habitus_method::stats::commonest;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

const JOIN_BITS: usize = 3;
const CHARACTER_BITS: usize = 2;
const ATOMS_MAX: usize = 1_500;
const VISITS_MAX: usize = 3_000;
/// The same place in the answers is reached in at most this many ways, which become rivals.
const ROUTES_MAX: usize = 6;

/// A piece that occurs in nearly every answer.
struct Atom {
    expr: Expr,
    bits: usize,
    texts: Vec<Option<String>>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Link {
    Atom(usize),
    Fixed(String),
}

/// How far each answer has been spelled. `None` for one that was given up.
type Places = Vec<Option<usize>>;

pub fn search(problem: &Problem, column: &Column, bits_max: f64) -> Vec<Candidate> {
    let outputs: Vec<Option<&str>> =
        column.cells.iter().map(|cell| cell.as_ref().map(|cell| cell.text.as_str())).collect();
    let present: Vec<&str> = outputs.iter().flatten().copied().collect();
    let mut list = Shortlist::exact(problem.rows, bits_max, |row, value| Some(value.text()? == outputs[row]?));
    let allowed = misses_seen(outputs.len());
    let is_mostly_within = |texts: &mut dyn Iterator<Item = Option<&str>>| {
        let is_absent = |(text, output): &(Option<&str>, &Option<&str>)| {
            !text.zip(**output).is_some_and(|(text, output)| output.contains(text))
        };
        texts.zip(&outputs).filter(is_absent).nth(allowed).is_none()
    };
    if !shares_characters(problem, &outputs) || present.is_empty() {
        return Vec::new();
    }
    let mut atoms = Vec::new();
    text_bank::enumerate(problem, &present, |entry| {
        let seen = entry.values.iter().take(text_bank::ROWS_MAX.min(outputs.len()));
        if atoms.len() < ATOMS_MAX && is_mostly_within(&mut seen.map(|value| value.as_ref()?.text())) {
            let texts: Vec<Option<String>> =
                problem.rows.iter().map(|row| entry.expr.eval(row)?.text().map(str::to_owned)).collect();
            let filled = texts.iter().flatten().filter(|text| !text.is_empty()).count();
            if filled * 3 > texts.len()
                && texts.iter().any(|text| *text != texts[0])
                && is_mostly_within(&mut texts.iter().map(Option::as_deref))
            {
                list.offer(Candidate::new(entry.expr.clone(), entry.bits as f64));
                atoms.push(Atom { expr: entry.expr.clone(), bits: entry.bits, texts });
            }
        }
        list.bits_max()
    });
    chains(&atoms, &outputs, &mut list);
    let found = list.finish();
    if found.first().is_some_and(|best| has_exceptions(&best.expr, problem, &outputs)) { Vec::new() } else { found }
}

/// Answers that have every computed piece right and other fixed text, as "2nd" among "4th" and "9th",
/// follow a rule that the program lacks. They are no slips.
fn has_exceptions(expr: &Expr, problem: &Problem, outputs: &[Option<&str>]) -> bool {
    fn computed(expr: &Expr) -> Vec<&Expr> {
        match expr {
            Expr::Apply(Op::Concatenate, pieces) => pieces.iter().flat_map(computed).collect(),
            Expr::Const(_) => Vec::new(),
            piece => vec![piece],
        }
    }
    let is_exception = |(row, output): &(&Vec<Value>, &Option<&str>)| {
        let holds = |expr: &Expr| {
            expr.eval(row)
                .is_some_and(|value| value.text().zip(**output).is_some_and(|(text, output)| output.contains(text)))
        };
        !holds(expr) && computed(expr).into_iter().all(holds)
    };
    problem.rows.iter().zip(outputs).any(|pair| is_exception(&pair))
}

/// A cheap test that spares the search where answers are labels or prose, and owe nothing to a text slot.
fn shares_characters(problem: &Problem, outputs: &[Option<&str>]) -> bool {
    let is_everywhere = |character: char| {
        outputs.iter().flatten().filter(|output| !output.contains(character)).nth(outputs.len() / 5).is_none()
    };
    let is_made_of_slots = |(row, output): (&Vec<Value>, &Option<&str>)| {
        let texts: Option<String> = row.iter().map(|value| value.text().map(str::to_lowercase)).collect();
        let letters = output.unwrap_or_default().chars().filter(|character| character.is_alphanumeric());
        texts.is_none_or(|texts| {
            letters.into_iter().all(|letter| {
                letter == '0' || texts.contains(&letter.to_lowercase().to_string()) || is_everywhere(letter)
            })
        })
    };
    problem.rows.iter().zip(outputs).filter(|pair| !is_made_of_slots(*pair)).count() <= misses_allowed(outputs.len())
}

/// Spells all the answers from left to right at once, cheapest chain first.
fn chains(atoms: &[Atom], outputs: &[Option<&str>], list: &mut Shortlist) {
    let rest = |places: &Places, row: usize| Some(&outputs[row]?[places[row]?..]);
    let given_up = |places: &Places| places.iter().filter(|place| place.is_none()).count();
    let start: Places = outputs.iter().map(|output| output.map(|_| 0)).collect();
    let mut queue = BinaryHeap::from([Reverse((0, 0, start, Vec::<Link>::new()))]);
    let mut routes: BTreeMap<Places, usize> = BTreeMap::new();
    let mut visits = 0;
    while let Some(Reverse((cost, bits, places, chain))) = queue.pop() {
        let arrivals = routes.entry(places.clone()).or_default();
        *arrivals += 1;
        if *arrivals > ROUTES_MAX {
            continue;
        }
        visits += 1;
        if visits > VISITS_MAX || cost as f64 > list.bits_max() {
            return;
        }
        let unfinished = (0..outputs.len()).filter(|row| rest(&places, *row) != Some("")).count();
        if unfinished <= misses_allowed(outputs.len()) && chain.iter().any(|link| matches!(link, Link::Atom(_))) {
            let piece = |link: &Link| match link {
                Link::Atom(atom) => atoms[*atom].expr.clone(),
                Link::Fixed(text) => Expr::text(text),
            };
            let joined = chain.iter().map(piece).reduce(|a, b| Op::Concatenate.of([a, b]));
            joined.into_iter().for_each(|expr| list.offer(Candidate::new(expr, bits as f64)));
        }
        let mut extend = |link: Link, link_bits: usize| {
            let spelled = |row: usize| match &link {
                Link::Atom(atom) => atoms[*atom].texts[row].as_deref(),
                Link::Fixed(text) => Some(text.as_str()),
            };
            let advanced = |row: usize| {
                spelled(row)
                    .filter(|text| rest(&places, row).is_some_and(|rest| rest.starts_with(text)))
                    .and_then(|text| Some(places[row]? + text.len()))
            };
            if (0..outputs.len()).filter(|row| advanced(*row).is_none()).nth(misses_allowed(outputs.len())).is_some() {
                return;
            }
            let (next, mut chain): (Places, _) = ((0..outputs.len()).map(advanced).collect(), chain.clone());
            let bits = bits
                + link_bits
                + match (chain.last_mut(), link) {
                    (Some(Link::Fixed(earlier)), Link::Fixed(text)) => {
                        *earlier += &text;
                        0
                    }
                    (last, link) => {
                        let join_bits = if last.is_some() { JOIN_BITS } else { 0 };
                        chain.push(link);
                        join_bits
                    }
                };
            queue.push(Reverse((bits + given_up(&next) * MISS_BITS as usize, bits, next, chain)));
        };
        if let Some(character) = commonest((0..outputs.len()).filter_map(|row| rest(&places, row)?.chars().next())) {
            extend(Link::Fixed(character.into()), CHARACTER_BITS);
        }
        atoms.iter().enumerate().for_each(|(index, atom)| extend(Link::Atom(index), atom.bits));
    }
}
