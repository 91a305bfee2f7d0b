//! Finds the programs that turn a group's slots into one column of its answers, with no model.
//!
//! Every search is bounded by counts and never by a clock, so its result is the same on any machine.

mod bank;
mod branches;
mod calendar;
mod choices;
mod constants;
mod features;
mod goal;
mod least_squares;
mod numbers;
mod polynomials;
mod shortlist;
mod text_bank;
mod texts;

pub use shortlist::Candidate;

use crate::Expr;
use crate::output::{Column, ColumnKind};
use crate::program::Subprogram;
use crate::template::SlotKind;
use habitus_method::Value;
use habitus_method::pause;
use habitus_method::stats::tally;
use std::sync::Arc;

pub struct Problem<'a> {
    /// Each example's slot values.
    pub rows: &'a [Vec<Value>],
    pub kinds: &'a [SlotKind],
    /// Learned methods that may serve as pieces.
    pub parts: &'a [Arc<Subprogram>],
}

impl Problem<'_> {
    fn distinct(&self, slot: usize) -> usize {
        let column = || self.rows.iter().map(|row| &row[slot]);
        column().enumerate().filter(|(at, value)| !column().take(*at).any(|earlier| earlier == *value)).count()
    }

    /// The slots of these kinds whose values are not all the same.
    fn varying(&self, kinds: &[SlotKind]) -> Vec<Expr> {
        let slots = 0..self.kinds.len();
        slots.filter(|slot| kinds.contains(&self.kinds[*slot]) && self.distinct(*slot) > 1).map(Expr::Arg).collect()
    }

    /// An expression's value in every row, if it is a number in each.
    fn floats(&self, expr: &Expr) -> Option<Vec<f64>> {
        self.rows.iter().map(|row| expr.eval(row)?.float()).collect()
    }
}

/// Whether a column's cells are a few words that repeat, such as "yes" and "no".
pub fn is_choice(column: &Column) -> bool {
    let classes = tally(column.cells.iter().flatten().map(|cell| &cell.text)).len();
    column.kind == ColumnKind::Text && classes * 2 <= column.cells.len()
}

/// The best program first, then those near enough to be its rivals. None is longer than `bits_max`.
pub fn search(problem: &Problem, column: &Column, bits_max: f64) -> Vec<Candidate> {
    pause::point();
    match column.kind {
        ColumnKind::Number { decimals, .. } => {
            let units = column.cells.iter().map(|cell| cell.as_ref()?.units(decimals)).collect();
            numbers::search(problem, &goal::Target { units, decimals }, bits_max)
        }
        ColumnKind::Date => calendar::dates(problem, column, bits_max),
        ColumnKind::Time => calendar::times(problem, column, bits_max),
        ColumnKind::Text => {
            let mut found = texts::search(problem, column, bits_max);
            if is_choice(column) {
                found.extend(choices::search(problem, column, bits_max));
            }
            shortlist::ranked(found)
        }
    }
}
