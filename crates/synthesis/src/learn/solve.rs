//! Searches for the programs behind one group, and remembers the outcome.

use super::group::Group;
use crate::output::{Cell, Column, ColumnKind, Layout, column_bits};
use crate::program::Subprogram;
use crate::search::{Candidate, Problem, is_choice, search};
use crate::template::{SlotKind, codes};
use crate::{Expr, Op};
use habitus_method::evidence::{MISS_BITS, RIVAL_BITS, misses_allowed};
use habitus_method::{ExampleId, Value, Workbench};
use habitus_text::Numeral;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Search sees a sample of a large group, and then the examples that would change its result.
const SAMPLE: usize = 32;
const ADDED_EACH_ROUND: usize = 12;
const ROUNDS: usize = 4;
/// How many of a smaller unit make a larger one: days, inches, pounds, ounces, hours, minutes, cents.
const UNIT_SIZES: [i32; 7] = [7, 12, 14, 16, 24, 60, 100];
/// Other wordings may bring this much evidence that one group lacks.
const POOLED_BITS: f64 = 4.0;
/// A reading as text or as a whole answer must be this much better to win over a numeric one.
const FALLBACK_BITS: f64 = 10.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Solution {
    pub as_text: bool,
    /// For each result, the best program and then its rivals, all over the slots.
    pub results: Vec<Vec<Candidate>>,
    /// The examples up to this one were enough to find the same programs.
    pub fitted_through: ExampleId,
}

impl Solution {
    pub fn bits(&self) -> f64 {
        self.results.iter().map(|found| found[0].bits).sum()
    }

    fn cost(&self) -> f64 {
        self.bits() + self.misses() as f64 * MISS_BITS
    }

    pub fn misses(&self) -> usize {
        self.results.iter().map(|found| found[0].misses).max().unwrap_or(0)
    }
}

/// Examples as search takes them, perhaps from several wordings.
#[derive(Clone)]
pub struct Table {
    pub ids: Vec<ExampleId>,
    pub rows: Vec<Vec<Value>>,
    pub kinds: Vec<SlotKind>,
    pub columns: Vec<Column>,
    pub as_text: bool,
}

impl Table {
    pub fn of(group: &Group, columns: Vec<Column>) -> Self {
        let rows = group.members.iter().map(|member| member.values.clone()).collect();
        Self { ids: group.ids().collect(), rows, kinds: group.kinds(), columns, as_text: group.reading.as_text }
    }

    fn search(&self, column: &Column, sample: &[usize], parts: &[Arc<Subprogram>], bits_max: f64) -> Vec<Candidate> {
        let rows: Vec<Vec<Value>> = sample.iter().map(|row| self.rows[*row].clone()).collect();
        let column = Column { kind: column.kind, cells: sample.iter().map(|row| column.cells[*row].clone()).collect() };
        search(&Problem { rows: &rows, kinds: &self.kinds, parts }, &column, bits_max)
    }

    /// Searches the rows before `end`.
    fn candidates(&self, column: &Column, end: usize, parts: &[Arc<Subprogram>], bits_max: f64) -> Vec<Candidate> {
        let mut sample: Vec<usize> = (0..end.min(SAMPLE)).map(|at| at * end / end.min(SAMPLE)).collect();
        let mut found = self.search(column, &sample, parts, bits_max);
        for _ in 1..ROUNDS {
            let Some(best) = found.first() else { break };
            let all = || found.iter().flat_map(|candidate| candidate.variants.iter().chain([&candidate.expr]));
            let wrong: Vec<Vec<bool>> = all().map(|expr| column.misses(&self.rows, expr)).collect();
            let best_wrong = column.misses(&self.rows, &best.expr);
            let mut telling: Vec<usize> =
                (0..end).filter(|row| !sample.contains(row) && wrong.iter().any(|wrong| wrong[*row])).collect();
            // Wrong examples must not crowd the sample.
            let mut room = ADDED_EACH_ROUND / 6;
            telling.retain(|row| !best_wrong[*row] || room.checked_sub(1).inspect(|left| room = *left).is_some());
            if telling.is_empty() {
                break;
            }
            sample.extend(telling.into_iter().take(ADDED_EACH_ROUND));
            let refined = self.search(column, &sample, parts, bits_max);
            if refined.is_empty() {
                break;
            }
            found = refined;
        }
        found
    }

    fn evidence(&self, column: &Column) -> f64 {
        column_bits(column, &vec![true; self.rows.len()], is_choice(column))
    }

    /// The solution, and by how many bits the evidence exceeds its cost.
    pub fn solve(&self, parts: &[Arc<Subprogram>]) -> Option<(Solution, f64)> {
        let as_one_amount =
            UNIT_SIZES.iter().filter_map(|size| Some((size, self.in_smaller_unit(*size)?))).take(2).filter_map(
                |(size, table)| {
                    let (mut solution, surplus) = table.solve_each(parts)?;
                    let total = solution.results.pop()?;
                    let split = |op: Op, share: f64| {
                        let piece = |total: &Candidate| {
                            total.clone().wrap((share - 1.0) * total.bits, |total| {
                                op.of([Op::RoundHalfUp.of([total]), Expr::number(*size)])
                            })
                        };
                        total.iter().map(piece).collect()
                    };
                    Some((
                        Solution { results: vec![split(Op::Quotient, 0.0), split(Op::Remainder, 1.0)], ..solution },
                        surplus,
                    ))
                },
            );
        as_one_amount.chain(self.solve_each(parts)).min_by(|a, b| a.0.cost().total_cmp(&b.0.cost()))
    }

    /// Two whole numbers, such as hours and minutes, as one amount of the smaller unit.
    fn in_smaller_unit(&self, size: i32) -> Option<Self> {
        let [large, small] = &self.columns[..] else { return None };
        let amount = |(large, small): (&Option<Cell>, &Option<Cell>)| {
            let rest = small.as_ref()?.numeral?.value.int().filter(|rest| (0..size.into()).contains(rest))?;
            let total = large.as_ref()?.numeral?.value.int()?.checked_mul(size.into())?.checked_add(rest)?;
            Some(Cell { text: total.to_string(), numeral: Some(Numeral::spelled(total)) })
        };
        let cells: Vec<Option<Cell>> = large.cells.iter().zip(&small.cells).map(amount).collect();
        let is_whole = |column: &Column| matches!(column.kind, ColumnKind::Number { decimals: 0, .. });
        let fits = is_whole(large)
            && is_whole(small)
            && cells.iter().filter(|cell| cell.is_none()).count() <= misses_allowed(cells.len()) / 2;
        fits.then(|| Self { columns: vec![Column { kind: large.kind, cells }], ..self.clone() })
    }

    fn solve_each(&self, parts: &[Arc<Subprogram>]) -> Option<(Solution, f64)> {
        let count = self.rows.len();
        let spare: f64 = self.columns.iter().map(|column| self.evidence(column)).sum();
        let mut results = Vec::new();
        for column in &self.columns {
            let found = self.candidates(column, count, parts, spare.min(self.evidence(column) + 8.0) + POOLED_BITS);
            found.first()?;
            results.push(found);
        }
        let is_found_early = |(column, found): (&Column, &Vec<Candidate>)| {
            let early = self.candidates(column, count.div_ceil(2), parts, found[0].cost() + 1.0);
            early.first().is_some_and(|early| {
                column.misses(&self.rows, &early.expr) == column.misses(&self.rows, &found[0].expr)
            })
        };
        let needed =
            if count >= 6 && self.columns.iter().zip(&results).all(is_found_early) { count.div_ceil(2) } else { count };
        let surplus = spare - results.iter().map(|found| found[0].cost()).sum::<f64>();
        Some((Solution { as_text: self.as_text, results, fitted_through: *self.ids[..needed].iter().max()? }, surplus))
    }
}

/// Runs `work` unless its outcome is known. Examples never change, so their numbers identify it.
pub fn remembered(
    workbench: &mut dyn Workbench,
    of: &impl Serialize,
    parts: &[Arc<Subprogram>],
    work: impl FnOnce() -> Option<Solution>,
) -> Option<Solution> {
    let mut known = |key: &str| serde_json::from_str::<Option<Solution>>(&workbench.recall(key)?).ok();
    // A failure holds only until there are new parts to try, and so does a solution that uses one.
    let (alone, with_parts) = (serde_json::to_string(of).ok()?, serde_json::to_string(&(of, parts)).ok()?);
    if let Some(outcome) = known(&alone).or_else(|| known(&with_parts)) {
        return outcome;
    }
    let outcome = work();
    let calls = |candidate: &Candidate| candidate.expr.contains(&|expr| matches!(expr, Expr::Call(..)));
    let stands_alone = outcome.as_ref().is_some_and(|solution| !solution.results.iter().flatten().any(calls));
    workbench.remember(if stands_alone { &alone } else { &with_parts }, &serde_json::to_string(&outcome).ok()?);
    outcome
}

/// Whether the only result is a date or a time of the request, as it was typed.
fn copies_a_moment(group: &Group, layout: &Layout) -> bool {
    let [Column { kind: ColumnKind::Text, cells }] = &layout.columns[..] else { return false };
    let is_copied = |slot: usize| {
        let mut rows = group.members.iter().zip(cells);
        rows.all(|(member, cell)| cell.as_ref().is_none_or(|cell| cell.text == member.fillings[slot].text()))
    };
    let mut slots = group.reading.pattern.kinds().enumerate();
    slots.any(|(slot, kind)| matches!(kind, SlotKind::Date | SlotKind::Time) && is_copied(slot))
}

pub fn solve(group: &Group, parts: &[Arc<Subprogram>], workbench: &mut dyn Workbench) -> Option<Solution> {
    let numeric = (0..group.kinds().len())
        .filter(|slot| group.kinds()[*slot] != SlotKind::Text && group.distinct(*slot) > 1)
        .count();
    let parts: Vec<Arc<Subprogram>> = parts.iter().filter(|part| part.parameters.len() <= numeric).cloned().collect();
    remembered(workbench, &(&group.reading, group.ids().collect::<Vec<_>>()), &parts, || {
        let mut best: Option<(Solution, f64)> = None;
        // The pieces of a date or a time seem harder to guess than the whole, and so to prove more.
        let mut is_on_calendar = false;
        let (layouts, as_text) = (group.layouts(), group.as_text());
        let typed = layouts.iter().map(|layout| Table::of(group, layout.columns.clone()));
        let is_text =
            |columns: &[Column]| columns.iter().all(|column| column.kind == ColumnKind::Text && !is_choice(column));
        let retyped = layouts.iter().filter(|layout| is_text(&layout.columns) && as_text.kinds() != group.kinds());
        let retyped = retyped.map(|layout| Table::of(&as_text, layout.columns.clone()));
        // Codes and dates can also be put together from their values, which loses their leading zeros.
        let is_copying =
            codes::are_spelled_out(&group.answered()) || layouts.iter().any(|layout| copies_a_moment(group, layout));
        let tables: Vec<Table> =
            if is_copying { retyped.chain(typed).collect() } else { typed.chain(retyped).collect() };
        for table in tables {
            if best.as_ref().is_some_and(|(solution, surplus)| solution.misses() == 0 && *surplus > 0.0) {
                break;
            }
            let is_better = |(solution, surplus): &(Solution, f64)| {
                best.as_ref().is_none_or(|(best, bar)| {
                    solution.misses() < best.misses()
                        || *surplus > bar + FALLBACK_BITS && solution.misses() == best.misses() && !is_on_calendar
                })
            };
            if let Some((solution, surplus)) = table.solve(&parts).filter(is_better) {
                let is_calendar = |column: &Column| matches!(column.kind, ColumnKind::Date | ColumnKind::Time);
                is_on_calendar = surplus > 0.0 && table.columns.iter().any(is_calendar);
                best = Some((solution, surplus));
            }
        }
        let (mut solution, _) = best?;
        // Where words vary, an example that a much shorter program misses is likely another question.
        for found in solution.results.iter_mut().filter(|_| group.has_text()) {
            let is_plainer = |other: &Candidate| {
                other.misses <= misses_allowed(group.members.len()) && other.bits + RIVAL_BITS <= found[0].bits
            };
            if let Some(at) = found.iter().position(is_plainer) {
                found.swap(0, at);
            }
        }
        Some(solution)
    })
}
