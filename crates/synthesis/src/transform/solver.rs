//! Finds the shortest rule for a few examples.

use super::conditions::Condition;
use super::lists::Listing;
use super::program::{Banks, Input, Program};
use super::rule::Rule;
use super::tokens::Class;
use super::ways::{Ways, grouped};
use habitus_method::evidence::log2_factorial;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// The rows are the bits of a number.
pub const ROWS_MAX: usize = 32;
const BRANCHES_MAX: usize = 4;
/// So many of the largest sets of rows that one program explains are tried as the next branch.
const FIRST_BRANCHES_MAX: usize = 5;
/// How much shorter a test must be than a list of the examples that pass it: where its branches are alike, and where
/// the other examples have no rule. Where the branches differ, it may be longer.
const PATCH_BITS: f32 = 4.5;
const UNKNOWN_BITS: f32 = 0.5;
const UNLIKE_BITS: f32 = 5.0;
const BANK_WORK: usize = 200_000;
const LISTINGS_MAX: usize = 3;
/// What a character of an output costs that no program explains.
const CHARACTER_BITS: f32 = 5.0;
const UNEXPLAINED_BITS: f32 = 10.0;

type Rows = u32;

struct Solver<'a> {
    banks: Banks,
    outputs: Vec<&'a str>,
    /// Each with the rows for which it holds.
    conditions: Vec<(Rows, Vec<(Condition, f32)>)>,
    programs: BTreeMap<Rows, Option<Arc<Program>>>,
    /// No program explains these, nor any more.
    hopeless: Vec<Rows>,
    budget: &'a mut usize,
}

fn numbers(rows: Rows) -> Vec<usize> {
    (0..ROWS_MAX).filter(|row| rows >> row & 1 == 1).collect()
}

/// What it costs to give an output by no rule.
fn bare_bits(output: &str) -> f32 {
    UNEXPLAINED_BITS + CHARACTER_BITS * output.chars().count() as f32
}

impl Solver<'_> {
    fn bare_bits(&self, rows: Rows) -> f32 {
        numbers(rows).into_iter().map(|row| bare_bits(self.outputs[row])).sum()
    }

    fn program(&mut self, rows: Rows) -> Option<Arc<Program>> {
        if let Some(known) = self.programs.get(&rows) {
            return known.clone();
        }
        let is_hopeless = rows.count_ones() < 2 || self.hopeless.iter().any(|own| own & rows == *own);
        // It must be shorter than what it explains beyond one example.
        let bits_max = self.bare_bits(rows & rows.saturating_sub(1)) + UNEXPLAINED_BITS;
        let found = (!is_hopeless).then(|| self.banks.program(&numbers(rows), bits_max, self.budget)).flatten();
        self.hopeless.extend((found.is_none() && !is_hopeless && rows.count_ones() > 2).then_some(rows));
        let found = found.filter(|own| !own.copies_by_luck(rows.count_ones() as usize)).map(Arc::new);
        self.programs.insert(rows, found.clone());
        found
    }

    /// With its bits, and those of the outputs that it leaves unexplained.
    fn rule(&mut self, rows: Rows, branches: usize) -> (Rule, f32) {
        if let Some(program) = self.program(rows) {
            return (Rule::Plain(program.clone()), program.bits);
        }
        let mut best = (Rule::Unknown, self.bare_bits(rows));
        let splits = self.conditions.iter().map(|(holds, ways)| (holds & rows, ways.clone()));
        let splits = grouped(splits.filter(|(own, _)| branches > 0 && *own != rows && own.count_ones() >= 2));
        let mut splits: Vec<(Rows, Ways<Condition>)> =
            splits.into_iter().filter_map(|(own, ways)| Some((own, Ways::new(ways.concat())?))).collect();
        let promise = |(own, when): &(Rows, Ways<_>)| 4.0 * own.count_ones() as f32 - when.bits();
        splits.sort_by(|a, b| promise(b).total_cmp(&promise(a)));
        let mut tried = Vec::<Rows>::new();
        for (own, when) in splits {
            if tried.len() == FIRST_BRANCHES_MAX || *self.budget == 0 {
                break;
            }
            let Some(then) = self.program(own) else { continue };
            tried.push(own);
            if when.bits() + then.bits < best.1 {
                let (otherwise, rest_bits) = self.rule(rows & !own, branches - 1);
                let bits = when.bits() + then.bits + rest_bits;
                // Branches that differ only in where they look may patch over a position that search lacks, and
                // some test parts any few examples by luck.
                let is_a_patch = otherwise.programs().iter().any(|other| other.outline() == then.outline());
                let [all, taken] = [rows, own].map(|own| own.count_ones() as usize);
                let split_bits = (log2_factorial(all) - log2_factorial(taken) - log2_factorial(all - taken)) as f32;
                let margin = match otherwise {
                    Rule::Unknown => UNKNOWN_BITS,
                    _ if is_a_patch => PATCH_BITS,
                    _ => -UNLIKE_BITS,
                };
                if bits < best.1 && split_bits >= when.bits() + margin {
                    best = (Rule::Branch { when, then, otherwise: Box::new(otherwise) }, bits);
                }
            }
        }
        best
    }
}

/// With its bits, and the classes that it refers to. `budget` is the work that may still be done.
fn without_lists(examples: &[(&str, &str)], branches: usize, budget: &mut usize) -> (Rule, f32, Vec<Class>) {
    let (inputs, outputs): (Vec<&str>, Vec<&str>) = examples.iter().copied().unzip();
    let (classes, all) = (Class::all(&inputs), Rows::MAX >> (ROWS_MAX - examples.len()));
    *budget = budget.saturating_sub(BANK_WORK * examples.len());
    let banks = Banks::new(&inputs, &outputs, &classes);
    let mut solver =
        Solver { banks, outputs, conditions: Vec::new(), programs: BTreeMap::new(), hopeless: Vec::new(), budget };
    if solver.program(all).is_none() && branches > 0 {
        let mut inputs: Vec<Input> = inputs.iter().map(|input| Input::new(input, &classes)).collect();
        let conditions = Condition::all(&mut inputs, &classes).into_iter();
        let mut rows = |own: Condition| {
            inputs.iter_mut().enumerate().map(|(row, input)| Rows::from(own.holds(input)) << row).sum()
        };
        solver.conditions = grouped(conditions.map(|way| (rows(way.0), way)));
    }
    let (rule, bits) = solver.rule(all, branches);
    (rule, bits, classes)
}

/// Whether one program, or one for each item of a list, explains these few.
pub fn have_a_program(examples: &[(&str, &str)], budget: &mut usize) -> bool {
    let (inputs, outputs): (Vec<&str>, Vec<&str>) = examples.iter().copied().unzip();
    *budget = budget.saturating_sub(BANK_WORK * examples.len());
    let (banks, rows) = (Banks::new(&inputs, &outputs, &Class::all(&inputs)), Vec::from_iter(0..examples.len()));
    let bits_max = UNEXPLAINED_BITS + outputs[1..].iter().map(|output| bare_bits(output)).sum::<f32>();
    banks.program(&rows, bits_max, budget).is_some() || !Listing::all(examples).is_empty()
}

/// There are from 2 to [`ROWS_MAX`] examples.
pub fn solve(examples: &[(&str, &str)], budget: &mut usize) -> (Rule, Vec<Class>) {
    let mut best = without_lists(examples, 0, budget);
    for (listing, pairs) in Listing::all(examples)
        .into_iter()
        .filter(|_| matches!(best.0, Rule::Unknown))
        .take(LISTINGS_MAX)
        .collect::<Vec<_>>()
    {
        let distinct = Vec::from_iter(BTreeSet::from_iter(pairs));
        let items: Vec<_> = distinct.iter().copied().step_by(distinct.len().div_ceil(ROWS_MAX)).collect();
        let (rule, bits, classes) = without_lists(&items, usize::from(listing.is_plain()), budget);
        if !matches!(rule, Rule::Unknown) && bits + listing.bits() < best.1 {
            best = (Rule::Each(listing.clone(), Box::new(rule)), bits + listing.bits(), classes);
        }
    }
    if !matches!(&best.0, Rule::Plain(_))
        && !matches!(&best.0, Rule::Each(_, inner) if matches!(**inner, Rule::Plain(_)))
    {
        let branched = without_lists(examples, BRANCHES_MAX, budget);
        best = if branched.1 < best.1 { branched } else { best };
    }
    (best.0, best.2)
}
