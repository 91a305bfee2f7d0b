//! Turns a draft into a method: its code, and each wording's guards.

mod rounding;
mod tighten;

pub(super) use tighten::tighten;

use super::check::Checked;
use super::draft::{Code, Draft, Joined, RIVALS_MAX, is_yes_or_no, over_slots};
use super::joining::{say_the_same, share_a_word};
use super::{names, supplied};
use crate::form::Form;
use crate::output::{Format, OutputTemplate};
use crate::program::python;
use crate::search::Candidate;
use crate::template::{SlotKind, SlotType, Template};
use crate::{CodeMethod, Expr, Limit, Op, Origin, Rival, Wording};
use habitus_method::{ExampleId, Standing, Value, Workbench};
use std::collections::BTreeSet;

/// A rule with constants is trusted up to about ten times the largest value that it has seen.
pub(super) const REACH: f64 = 10.0;

pub(crate) fn has_constants(expr: &Expr) -> bool {
    expr.contains(&|expr| matches!(expr, Expr::Call(..)) || matches!(expr, Expr::Const(value) if value.float().is_some_and(|number| ![0.0, 1.0, 2.0, 4.0, 100.0, std::f64::consts::PI].contains(&number))))
}

fn differs_only_in_constants(a: &Expr, b: &Expr) -> bool {
    let outline = |expr: &Expr| {
        expr.rewrite(&|expr| match expr {
            Expr::Const(Value::Number(_)) => Expr::number(0),
            Expr::Apply(Op::Divide, operands) if operands[1] == Expr::number(0) => Expr::Apply(Op::Multiply, operands),
            other => other,
        })
    };
    outline(a) == outline(b)
}

impl Draft<'_> {
    /// A term such as the `- 5` of `x^2 - 5x` may be negative if any wording has shown that.
    fn template(&self, joined: &Joined) -> Template {
        let (mut template, kinds) = (joined.checked.template.clone(), joined.group.kinds());
        for (parameter, slot) in joined.arguments.iter().enumerate().filter(|(_, slot)| kinds[**slot] == SlotKind::Term)
        {
            let is_shown = |other: &Joined| {
                let theirs = &other.checked.template.slots[other.arguments[parameter]];
                other.answers && matches!(theirs, SlotType::Number(number) if number.signed)
            };
            if let SlotType::Number(number) = &mut template.slots[*slot] {
                number.signed |= self.joined.iter().any(is_shown);
            }
        }
        template
    }

    /// A wording whose examples all came out whole may write halves as a wording of the same job does.
    fn output(&self, joined: &Joined) -> OutputTemplate {
        let mut output = joined.checked.output.clone();
        let is_sibling = |other: &&Joined| {
            other.answers
                && share_a_word(&other.group, &joined.group)
                && other.checked.output.formats.len() == output.formats.len()
        };
        let siblings: Vec<&Joined> = self.joined.iter().filter(is_sibling).collect();
        for (part, format) in output.formats.iter_mut().enumerate() {
            let cells = joined.checked.layout.columns[part]
                .cells
                .iter()
                .zip(&joined.checked.agrees)
                .filter(|(_, agrees)| **agrees);
            for sibling in &siblings {
                let (Format::Number(own), Format::Number(other)) =
                    (&mut *format, &sibling.checked.output.formats[part])
                else {
                    continue;
                };
                let writes_ours = cells.clone().filter_map(|(cell, _)| cell.as_ref()).all(|cell| {
                    cell.numeral.is_some_and(|numeral| other.write(numeral.value).as_ref() == Ok(&cell.text))
                });
                if writes_ours {
                    own.widen(other);
                }
            }
            for sibling in &siblings {
                if let (Format::Number(own), Format::Number(other)) =
                    (&mut *format, &sibling.checked.output.formats[part])
                {
                    own.trim_like(other);
                }
            }
        }
        output
    }

    fn rivals(&self, joined: &Joined, workbench: &mut dyn Workbench) -> Vec<Rival> {
        let results = match &self.code {
            Code::Written(code, Origin::Model(_)) => return supplied::constant_rivals(self, code, workbench),
            Code::Written(..) => return Vec::new(),
            Code::Searched(results) => results,
        };
        let mut rivals = Vec::new();
        for (part, found) in results.iter().enumerate() {
            let fits = |joined: &Joined, expr: &Expr| {
                let rows: Vec<Vec<Value>> = joined.group.members.iter().map(|member| member.values.clone()).collect();
                let misses = joined.checked.layout.columns[part].misses(&rows, &over_slots(expr, &joined.arguments));
                !misses.iter().zip(&joined.checked.agrees).any(|(missed, agrees)| *missed && *agrees)
            };
            // Yes and no tell so little that only all wordings together can rule a test out.
            let speaks_for_it =
                |other: &&Joined| other.answers && (is_yes_or_no(joined) || say_the_same(&other.group, &joined.group));
            let judges: Vec<&Joined> = self.joined.iter().filter(speaks_for_it).chain([joined]).collect();
            // The end of an interval stays even where this wording rules it out: the true end is not known.
            let stays = |candidate: &&Candidate| {
                candidate.misses > found[0].misses && candidate.bits < found[0].bits
                    || !candidate.variants.is_empty() && !is_yes_or_no(joined)
                    || differs_only_in_constants(&candidate.expr, &found[0].expr) && has_constants(&candidate.expr)
                    || judges.iter().all(|judge| fits(judge, &candidate.expr))
            };
            let kept = found
                .iter()
                .filter(stays)
                .flat_map(|candidate| [&candidate.expr].into_iter().chain(&candidate.variants));
            rivals.extend(kept.map(|expr| Rival::Result(part, over_slots(expr, &joined.arguments))).take(RIVALS_MAX));
        }
        let own: Vec<Rival> = results
            .iter()
            .enumerate()
            .map(|(part, found)| Rival::Result(part, over_slots(&found[0].expr, &joined.arguments)))
            .collect();
        let all = rivals.into_iter().chain(joined.rivals.iter().cloned());
        all.fold(Vec::new(), |mut distinct, rival| {
            if !own.contains(&rival) && !distinct.contains(&rival) {
                distinct.push(rival);
            }
            distinct
        })
    }

    fn wording(&self, joined: &Joined, workbench: &mut dyn Workbench) -> Wording {
        let Joined { group, checked, arguments, .. } = joined;
        let results: Vec<Expr> =
            self.program().unwrap_or_default().iter().map(|expr| over_slots(expr, arguments)).collect();
        let mut limits = checked.limits_from_suspects(group, &results);
        if results.iter().any(has_constants) || matches!(self.code, Code::Written(_, Origin::Model(_))) {
            limits.extend(arguments.iter().filter_map(|slot| checked.limit(group, Expr::Arg(*slot), REACH)));
        }
        if let Code::Searched(found) = &self.code {
            for key in found.iter().filter_map(|found| found[0].tiered_by.as_ref()) {
                let ranges = self
                    .joined
                    .iter()
                    .filter(|other| other.answers)
                    .filter_map(|other| other.checked.limit(&other.group, over_slots(key, &other.arguments), 1.0));
                let widest = ranges.reduce(|a, b| Limit {
                    low: a.low.zip(b.low).map(|(a, b)| a.min(b)),
                    high: a.high.zip(b.high).map(|(a, b)| a.max(b)),
                    ..a
                });
                limits.extend(widest.map(|limit| Limit { of: over_slots(key, arguments), ..limit }));
            }
        }
        let usual = arguments.iter().filter_map(|slot| checked.limit(group, Expr::Arg(*slot), 1.0)).collect();
        Wording {
            usual,
            form: Form::default(),
            learned_code: None,
            template: self.template(joined),
            arguments: arguments.clone(),
            output: self.output(joined),
            rivals: self.rivals(joined, workbench),
            limits,
        }
    }

    pub fn finish(&self, workbench: &mut dyn Workbench) -> (CodeMethod, Standing) {
        let first = &self.joined[0];
        let parameters = names::parameters(&first.checked.template, &first.arguments);
        let (code, origin) = match &self.code {
            Code::Written(code, origin) => (code.clone(), origin.clone()),
            Code::Searched(_) => (python::module(&parameters, &self.program().unwrap_or_default()), Origin::Search),
        };
        let wordings =
            self.joined.iter().filter(|joined| joined.answers).map(|joined| self.wording(joined, workbench)).collect();
        let sorted = |pick: fn(&Checked) -> &Vec<ExampleId>| {
            self.joined
                .iter()
                .flat_map(|joined| pick(&joined.checked))
                .copied()
                .collect::<BTreeSet<_>>()
                .into_iter()
                .collect()
        };
        let standing = Standing {
            cases: sorted(|checked| &checked.cases),
            suspects: sorted(|checked| &checked.suspects),
            surplus_bits: self.surplus_bits(),
            fitted_through: self
                .joined
                .iter()
                .filter(|joined| joined.answers)
                .map(|joined| joined.fitted_through)
                .max()
                .unwrap_or_default(),
            ..Standing::default()
        };
        let name = names::method(&first.checked.template);
        let mut method = CodeMethod { name, origin, parameters, code, program: self.program(), wordings };
        let examples = self.joined.iter().flat_map(|joined| joined.group.members.iter().zip(&joined.checked.agrees));
        let examples = examples.filter(|(_, agrees)| **agrees).map(|(member, _)| member.case);
        tighten(&mut method, &examples.map(|case| (&case.input, case.output.as_str())).collect::<Vec<_>>());
        (method, standing)
    }
}
