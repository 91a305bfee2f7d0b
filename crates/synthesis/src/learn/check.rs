//! Checks a program's results against a group, and narrows the wording to what they prove.
//!
//! Code from search, from a model and from the owner all passes through here.

use super::group::{Group, GroupMember};
use crate::output::{ColumnKind, Format, Layout, OutputTemplate, Units, column_bits};
use crate::search::is_choice;
use crate::template::{Filling, SlotKind, SlotRole, SlotType, Template};
use crate::{Expr, Limit, Op};
use habitus_method::evidence::misses_allowed;
use habitus_method::stats::tally;
use habitus_method::{ExampleId, Value, Weight};

/// What the examples of one word must prove before that word is accepted in a slot.
const WORD_BITS: f64 = 4.0;
const WORD_CHOICES_MIN: usize = 4;
/// This many wrong answers at the very end are a new rule, and no slip.
const TRAILING_MISSES: usize = 3;

#[derive(Clone)]
pub struct Checked {
    pub template: Template,
    pub output: OutputTemplate,
    pub layout: Layout,
    /// For each member, whether it counts for the program.
    pub agrees: Vec<bool>,
    pub cases: Vec<ExampleId>,
    pub suspects: Vec<ExampleId>,
    pub bits: f64,
}

fn count(rows: &[bool]) -> usize {
    rows.iter().filter(|row| **row).count()
}

fn fitting(layout: &Layout, results: &[Option<Vec<Value>>], among: &[bool]) -> Option<(OutputTemplate, Vec<bool>)> {
    let (mut formats, mut agrees) = (Vec::new(), among.to_vec());
    for (part, column) in layout.columns.iter().enumerate() {
        let values: Vec<Option<&Value>> = results
            .iter()
            .zip(among)
            .map(|(results, counts)| results.as_ref().filter(|_| *counts)?.get(part))
            .collect();
        let (format, column_agrees) = Format::fitting(column, &values)?;
        agrees.iter_mut().zip(column_agrees).for_each(|(all, this)| *all &= this);
        formats.push(format);
    }
    Some((OutputTemplate { pieces: layout.pieces.clone(), formats }, agrees))
}

fn bits(layout: &Layout, output: &OutputTemplate, rows: &[bool]) -> f64 {
    let of_column =
        |(column, format)| column_bits(column, rows, is_choice(column) || matches!(format, &Format::Choice { .. }));
    layout.columns.iter().zip(&output.formats).map(of_column).sum()
}

/// A miss by one in the last decimal place is a way of rounding that the program lacks.
fn is_rounding_miss(layout: &Layout, results: &[Value], row: usize) -> bool {
    layout.columns.iter().zip(results).any(|(column, result)| {
        let ColumnKind::Number { decimals: decimals @ 1.., .. } = column.kind else { return false };
        let units = result.number().and_then(|number| Units::of(number, decimals));
        let written = column.cells[row].as_ref().and_then(|cell| cell.units(decimals));
        matches!(units.zip(written), Some((Units::Nearest(units), written)) if units.abs_diff(written) == 1)
    })
}

/// `role` says what the program does with a slot. `None` unless nearly every example agrees.
pub fn check(
    group: &Group,
    layout: &Layout,
    results: &[Option<Vec<Value>>],
    role: impl Fn(usize) -> SlotRole,
) -> Option<Checked> {
    let members = &group.members;
    let (output, mut agrees) = fitting(layout, results, &vec![true; members.len()])?;
    if members.len() - count(&agrees) > misses_allowed(members.len()) {
        return None;
    }
    let with_word =
        |slot: usize, word: &str| members.iter().map(|member| member.fillings[slot].key() == word).collect::<Vec<_>>();
    let role = |slot: usize| {
        let is_unexplained = |member: &GroupMember| {
            !with_word(slot, &member.fillings[slot].key()).iter().zip(&agrees).any(|(same, agrees)| *same && *agrees)
        };
        match role(slot) {
            SlotRole::Ignored if output.copies(slot) => SlotRole::Data,
            SlotRole::Ignored
                if members.iter().zip(&agrees).any(|(member, agrees)| !agrees && is_unexplained(member)) =>
            {
                SlotRole::Doubtful
            }
            role => role,
        }
    };
    let roles: Vec<SlotRole> = (0..group.kinds().len()).map(role).collect();
    let narrowed = |agrees: &[bool]| {
        let examples: Vec<&[Filling]> =
            members.iter().zip(agrees).filter(|(_, agrees)| **agrees).map(|(member, _)| &member.fillings[..]).collect();
        (!examples.is_empty()).then(|| Template::covering(group.reading.clone(), &examples, &roles))
    };
    // A word that the program ignores may still be another question, answered alike by chance.
    for (slot, kind) in narrowed(&agrees)?.slots.iter().enumerate() {
        let SlotType::OneOf(words) = kind else { continue };
        for word in words.iter().filter(|_| {
            words.len() > 1 && roles[slot] != SlotRole::Key && members[0].fillings[slot].kind == SlotKind::Text
        }) {
            let rows = with_word(slot, word);
            let right: Vec<bool> = rows.iter().zip(&agrees).map(|(has, agrees)| *has && *agrees).collect();
            let is_shown = if layout.columns.iter().all(is_choice) {
                count(&right) >= WORD_CHOICES_MIN
            } else {
                bits(layout, &output, &right) >= WORD_BITS
            };
            if !is_shown || count(&right) * 3 < count(&rows) * 2 {
                agrees.iter_mut().zip(rows).for_each(|(agrees, has)| *agrees &= !has);
            }
        }
    }
    let template = narrowed(&agrees)?;
    let (output, agrees) = fitting(layout, results, &agrees)?;
    let suspects: Vec<usize> =
        (0..members.len()).filter(|row| !agrees[*row] && template.accept(&members[*row].fillings).is_ok()).collect();
    let cannot_be_a_slip = |row: &usize| {
        members[*row].case.weight == Weight::Binding
            || results[*row].as_ref().is_some_and(|results| is_rounding_miss(layout, results, *row))
    };
    let has_changed =
        (1..=TRAILING_MISSES).all(|back| members.len().checked_sub(back).is_some_and(|row| suspects.contains(&row)));
    let agreeing: Vec<&GroupMember> =
        members.iter().zip(&agrees).filter(|(_, agrees)| **agrees).map(|(member, _)| member).collect();
    if has_changed || suspects.iter().any(cannot_be_a_slip) || agreeing.len() > 1 && Group::hides_wording(&agreeing) {
        return None;
    }
    let varies = layout.columns.iter().any(|column| {
        tally(
            column
                .cells
                .iter()
                .zip(&agrees)
                .filter(|(_, agrees)| **agrees)
                .filter_map(|(cell, _)| Some(&cell.as_ref()?.text)),
        )
        .len()
            > 1
    });
    // Examples that all share one answer prove no rule.
    let bits =
        bits(layout, &output, &agrees).min(if varies || agreeing.len() == 1 { f64::INFINITY } else { WORD_BITS });
    let cases = agreeing.iter().map(|member| member.case.id).collect();
    Some(Checked {
        template,
        output,
        layout: layout.clone(),
        agrees,
        cases,
        suspects: suspects.iter().map(|row| members[*row].case.id).collect(),
        bits,
    })
}

impl Checked {
    fn range(&self, group: &Group, of: &Expr) -> Option<(f64, f64)> {
        let values = group
            .members
            .iter()
            .zip(&self.agrees)
            .filter(|(_, agrees)| **agrees)
            .map(|(member, _)| of.eval(&member.values)?.float());
        let values: Vec<f64> = values.collect::<Option<_>>()?;
        Some((values.iter().copied().reduce(f64::min)?, values.iter().copied().reduce(f64::max)?))
    }

    /// A suspect beyond all the right examples may be the first sign of another tier, so the method stops short of it.
    pub fn limits_from_suspects(&self, group: &Group, results: &[Expr]) -> Vec<Limit> {
        let measures =
            |expr: Expr| [Op::Day, Op::Weekday, Op::Length].map(|op| op.of([expr.clone()])).into_iter().chain([expr]);
        let limit = |of: Expr| {
            let (low, high) = self.range(group, &of)?;
            let suspects = group.members.iter().filter(|member| self.suspects.contains(&member.case.id));
            let values: Vec<f64> = suspects.filter_map(|member| of.eval(&member.values)?.float()).collect();
            let (low, high) = (
                values.iter().any(|value| *value < low).then_some(low),
                values.iter().any(|value| *value > high).then_some(high),
            );
            (low.is_some() || high.is_some()).then_some(Limit { of, low, high })
        };
        (0..group.kinds().len())
            .map(Expr::Arg)
            .chain(results.iter().cloned())
            .flat_map(measures)
            .filter_map(limit)
            .collect()
    }

    /// Keeps a quantity within `reach` times the size that the examples show.
    pub fn limit(&self, group: &Group, of: Expr, reach: f64) -> Option<Limit> {
        let (low, high) = self.range(group, &of)?;
        Some(if reach == 1.0 { Limit { of, low: Some(low), high: Some(high) } } else { around(of, (low, high), reach) })
    }
}

/// `reach` times the size of a range.
pub fn around(of: Expr, (low, high): (f64, f64), reach: f64) -> Limit {
    // One digit is enough, and gives no example away.
    let far = reach * low.abs().max(high.abs()).max(1.0);
    let unit = libm::exp10(libm::floor(libm::log10(far)));
    let far = libm::ceil(far / unit) * unit;
    // Values in a narrow band, such as years, say nothing of small ones.
    let near = if low > high / 2.0 { libm::exp10(libm::floor(libm::log10(low / reach))) } else { -far };
    Limit { of, low: Some(near), high: Some(far) }
}
