//! Searches two wordings together where they look like one job.
//!
//! Tiers, tables and long constants need more examples than either wording may have alone.

use super::draft::{Draft, Joined};
use super::group::Group;
use super::solve::{Table, remembered};
use super::supplied::varying_slots as varying;
use crate::Expr;
use crate::method::content_words;
use crate::output::{Column, ColumnKind, Layout, Piece};
use crate::program::Subprogram;
use crate::template::SlotKind;
use habitus_method::evidence::PROOF_BITS;
use habitus_method::{ExampleId, Value, Workbench};
use std::collections::BTreeSet;
use std::sync::Arc;

/// A wording with more examples than this is searched alone.
const ALONE_MIN: usize = 18;
const TWINS_TRIED: usize = 2;

/// How unlike two slots' values are, or `None` if they are of different kinds.
fn distance(a: (&Group, usize), b: (&Group, usize)) -> Option<f64> {
    let profile = |(group, slot): (&Group, usize)| {
        let mean = |of: &dyn Fn(&super::group::GroupMember) -> f64| {
            group.members.iter().map(of).sum::<f64>() / group.members.len() as f64
        };
        let size = mean(&|member| libm::log(member.values[slot].float().unwrap_or(0.0).abs() + 1.0));
        (size, mean(&|member| f64::from(u8::from(member.fillings[slot].text().contains('.')))))
    };
    let kind = |(group, slot): (&Group, usize)| {
        Some(group.kinds()[slot]).map(|kind| if kind == SlotKind::Ordinal { SlotKind::Number } else { kind })
    };
    let ((size_a, decimals_a), (size_b, decimals_b)) = (profile(a), profile(b));
    (kind(a) == kind(b)).then_some((size_a - size_b).abs() + 3.0 * (decimals_a - decimals_b).abs())
}

/// The twin's slot for each varying slot of the group: the next one that is about as alike as any.
fn matched_slots(group: &Group, twin: &Group) -> Option<Vec<usize>> {
    let (ours, mut free) = (varying(group), varying(twin));
    let mut matched = Vec::new();
    for slot in ours.iter().filter(|_| !free.is_empty()).copied().collect::<Vec<_>>() {
        let distances: Vec<f64> =
            free.iter().map(|other| distance((group, slot), (twin, *other)).unwrap_or(f64::INFINITY)).collect();
        let nearest = distances.iter().copied().fold(f64::INFINITY, f64::min);
        matched.push(free.remove(distances.iter().position(|distance| *distance <= nearest + 0.5 && *distance < 2.0)?));
    }
    (free.is_empty() && matched.len() == ours.len() && !matched.is_empty()).then_some(matched)
}

fn joined_columns(ours: &Layout, theirs: &Layout) -> Option<Vec<Column>> {
    let literals = |layout: &Layout| {
        layout
            .pieces
            .iter()
            .filter(|piece| matches!(piece, Piece::Literal(_) | Piece::Part(_)))
            .cloned()
            .collect::<Vec<_>>()
    };
    let join = |(ours, theirs): (&Column, &Column)| {
        let kind = match (ours.kind, theirs.kind) {
            (ColumnKind::Number { decimals: a, is_money }, ColumnKind::Number { decimals: b, .. }) => {
                ColumnKind::Number { decimals: a.max(b), is_money }
            }
            (ours, theirs) => (ours == theirs).then_some(ours)?,
        };
        Some(Column { kind, cells: [&ours.cells[..], &theirs.cells].concat() })
    };
    (literals(ours) == literals(theirs)).then(|| ours.columns.iter().zip(&theirs.columns).map(join).collect())?
}

/// The share of telling words that two wordings have in common.
fn likeness(a: &Group, b: &Group) -> f64 {
    let stems = |group: &Group| {
        content_words(&group.reading.pattern).map(|word| word.chars().take(4).collect()).collect::<BTreeSet<String>>()
    };
    let (a, b) = (stems(a), stems(b));
    a.intersection(&b).count() as f64 / a.union(&b).count().max(1) as f64
}

/// Whether a program has a branch for each wording. They are then two jobs, or their slots were matched wrongly.
fn tells_apart(program: &Expr, ours: &[Vec<Value>], theirs: &[Vec<Value>]) -> bool {
    program.contains(&|expr| {
        let Expr::If(branches) = expr else { return false };
        let side = ours.first().and_then(|row| branches[0].eval(row));
        ours.iter().all(|row| branches[0].eval(row) == side) && theirs.iter().all(|row| branches[0].eval(row) != side)
    })
}

/// Whether no way through the program's branches serves both wordings. Enough thresholds can keep any two jobs apart.
fn shares_no_branch(program: &Expr, ours: &[&Vec<Value>], theirs: &[&Vec<Value>]) -> bool {
    let way = |row: &&Vec<Value>| {
        program.rewrite(&|expr| match expr {
            Expr::If(branches) => {
                branches[if branches[0].eval(row) == Some(Value::Bool(true)) { 1 } else { 2 }].clone()
            }
            other => other,
        })
    };
    let ours: Vec<Expr> = ours.iter().map(way).collect();
    !theirs.iter().any(|row| ours.contains(&way(row)))
}

/// A draft with two wordings, if this group has a twin and one program gives every answer of both.
pub fn pooled<'a>(
    group: &Group<'a>,
    groups: &[Group<'a>],
    taken: &BTreeSet<ExampleId>,
    parts: &[Arc<Subprogram>],
    workbench: &mut dyn Workbench,
) -> Option<Draft<'a>> {
    let layout = (group.members.len() < ALONE_MIN).then(|| group.layouts())?.into_iter().next()?;
    let mut ranked: Vec<(f64, &Group)> = groups
        .iter()
        .filter(|other| {
            (2..ALONE_MIN).contains(&other.members.len()) && other.kinds().len().abs_diff(group.kinds().len()) <= 2
        })
        .map(|other| (likeness(group, other), other))
        .filter(|(likeness, _)| *likeness > 0.0)
        .collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let ours: BTreeSet<ExampleId> = group.ids().collect();
    let twins = ranked
        .into_iter()
        .filter(|(_, twin)| !twin.ids().any(|id| ours.contains(&id)))
        .map(|(_, twin)| twin.without(taken));
    let suited = twins.filter(|twin| (2..ALONE_MIN).contains(&twin.members.len())).filter_map(|twin| {
        let slots = matched_slots(group, &twin)?;
        Some((joined_columns(&layout, twin.layouts().first()?)?, slots, twin))
    });
    suited.take(TWINS_TRIED).find_map(|(columns, twin_slots, twin)| {
        let (slots, mut table) = (varying(group), Table::of(group, columns));
        for member in &twin.members {
            let mut row = table.rows[0].clone();
            slots.iter().zip(&twin_slots).for_each(|(ours, theirs)| row[*ours] = member.values[*theirs].clone());
            table.rows.push(row);
            table.ids.push(member.case.id);
        }
        let solution = remembered(workbench, &(&group.reading, &twin.reading, &table.ids), parts, || {
            table.solve(parts).map(|(solution, _)| solution)
        })?;
        let (own_rows, twin_rows) = table.rows.split_at(group.members.len());
        if solution.results.iter().any(|found| tells_apart(&found[0].expr, own_rows, twin_rows)) {
            return None;
        }
        let (mut draft, arguments) = Draft::searched(&solution, &table.rows[0]);
        draft.joined.push(draft.found_in(group, arguments, solution.fitted_through, Vec::new(), workbench)?);
        let joined = draft.try_on(&twin, workbench)?;
        let is_clean = joined.checked.cases.len() * 4 >= twin.members.len() * 3;
        draft.joined.push(Joined { fitted_through: solution.fitted_through, ..joined });
        let [ours, theirs] = [0, 1].map(|wording| {
            let explained = table.ids.iter().zip(&table.rows);
            let explained = explained.filter(|(id, _)| draft.joined[wording].checked.cases.contains(id));
            explained.map(|(_, row)| row).collect::<Vec<_>>()
        });
        let is_one_job = !solution.results.iter().any(|found| shares_no_branch(&found[0].expr, &ours, &theirs));
        (is_clean && is_one_job && draft.surplus_bits() >= PROOF_BITS).then_some(draft)
    })
}
