//! How hard a column of answers would be to guess.

use super::{Column, ColumnKind};
use crate::program::gcd;
use habitus_method::evidence::log2_factorial;
use habitus_method::stats::tally;
use libm::log2;
use std::collections::BTreeMap;

/// The bits that it would take to guess a column's cells in the given rows.
pub fn column_bits(column: &Column, rows: &[bool], is_choice: bool) -> f64 {
    let cells = || column.cells.iter().zip(rows).filter(|(_, agrees)| **agrees).filter_map(|(cell, _)| cell.as_ref());
    if is_choice {
        // The number of ways to deal the same answers out to the same requests.
        let counts = tally(cells().map(|cell| &cell.text));
        return log2_factorial(cells().count()) - counts.values().map(|count| log2_factorial(*count)).sum::<f64>();
    }
    let decimals = if let ColumnKind::Number { decimals, .. } = column.kind { decimals } else { 0 };
    let step = cells().filter_map(|cell| cell.units(decimals)?.checked_abs()).fold(0, gcd).max(1);
    let step = if cells().count() > 2 { step } else { 1 };
    // A guesser who repeats earlier answers, and otherwise picks one of the right size.
    const NOVELTY: f64 = 2.0;
    let mut earlier: BTreeMap<&str, f64> = BTreeMap::new();
    let mut bits = 0.0;
    for (index, cell) in cells().enumerate() {
        let choices = match column.kind {
            ColumnKind::Number { .. } => 2.0 * (cell.units(decimals).unwrap_or(0) / step).unsigned_abs() as f64 + 4.0,
            ColumnKind::Date => 365.0,
            ColumnKind::Time => 288.0,
            ColumnKind::Text => libm::exp2((3 * cell.text.chars().count()).clamp(2, 16) as f64),
        };
        let seen = earlier.entry(&cell.text).or_default();
        bits -= log2((*seen + NOVELTY / choices) / (index as f64 + NOVELTY));
        *seen += 1.0;
    }
    bits
}
