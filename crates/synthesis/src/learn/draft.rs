//! A method in the making: one program, and the wordings that have joined it.

use super::check::{Checked, check};
use super::group::{Group, GroupMember};
use super::solve::Solution;
use crate::guard::as_results;
use crate::output::Format;
use crate::search::Candidate;
use crate::template::SlotRole;
use crate::{Expr, Origin, Rival};
use habitus_method::evidence::{MISS_BITS, misses_allowed};
use habitus_method::{ExampleId, Value, Workbench};

pub const RIVALS_MAX: usize = 48;
/// With this few examples, a slot may have had one value by chance.
pub const FEW: usize = 2;

#[derive(Clone)]
pub enum Code {
    /// For each result, the best program and its rivals, over the parameters.
    Searched(Vec<Vec<Candidate>>),
    Written(String, Origin),
}

#[derive(Clone)]
pub struct Joined<'a> {
    pub group: Group<'a>,
    pub checked: Checked,
    pub arguments: Vec<usize>,
    /// Programs over the slots that this wording's examples also allow.
    pub rivals: Vec<Rival>,
    /// A wording on trial gives evidence, and does not answer yet.
    pub answers: bool,
    pub surplus_bits: f64,
    pub fitted_through: ExampleId,
}

#[derive(Clone)]
pub struct Draft<'a> {
    pub code: Code,
    /// A value of each parameter's type.
    pub samples: Vec<Value>,
    pub as_text: bool,
    pub bits: f64,
    pub joined: Vec<Joined<'a>>,
}

pub fn over_slots(expr: &Expr, arguments: &[usize]) -> Expr {
    expr.fill(|parameter| Expr::Arg(arguments[parameter]))
}

impl<'a> Draft<'a> {
    /// A draft with no wording yet, and the slot behind each of its parameters.
    pub fn searched(solution: &Solution, slots: &[Value]) -> (Self, Vec<usize>) {
        let uses = |candidate: &Candidate, slot: usize| candidate.expr.uses(slot);
        let arguments: Vec<usize> =
            (0..slots.len()).filter(|slot| solution.results.iter().any(|found| uses(&found[0], *slot))).collect();
        let renumber = |expr: Expr| {
            expr.fill(|slot| Expr::Arg(arguments.iter().position(|used| *used == slot).unwrap_or(usize::MAX)))
        };
        let over_parameters = |candidate: &Candidate| Candidate {
            tiered_by: candidate.tiered_by.clone().map(renumber),
            ..candidate.clone().wrap(0.0, renumber)
        };
        let within =
            |candidate: &&Candidate| (0..slots.len()).all(|slot| arguments.contains(&slot) || !uses(candidate, slot));
        let results =
            solution.results.iter().map(|found| found.iter().filter(within).map(over_parameters).collect()).collect();
        let samples = arguments.iter().map(|slot| slots[*slot].clone()).collect();
        (
            Self {
                code: Code::Searched(results),
                samples,
                as_text: solution.as_text,
                bits: solution.bits(),
                joined: Vec::new(),
            },
            arguments,
        )
    }

    pub fn program(&self) -> Option<Vec<Expr>> {
        let Code::Searched(results) = &self.code else { return None };
        Some(results.iter().map(|found| found[0].expr.clone()).collect())
    }

    pub fn cases(&self) -> usize {
        self.joined.iter().map(|joined| joined.checked.cases.len()).sum()
    }

    pub fn surplus_bits(&self) -> f64 {
        self.joined.iter().map(|joined| joined.surplus_bits).sum::<f64>() - self.bits
    }

    fn role(&self, group: &Group, arguments: &[usize], slot: usize) -> SlotRole {
        let Some(parameter) = arguments.iter().position(|argument| *argument == slot) else { return SlotRole::Ignored };
        let is_key = match &self.code {
            Code::Searched(results) => results.iter().any(|found| {
                found[0].expr.contains(&|expr| matches!(expr, Expr::Table(key, _) if key.uses(parameter)))
            }),
            // Written code may branch on a word in ways that cannot be seen from here.
            Code::Written(..) => {
                self.samples[parameter].text().is_some() && group.distinct(slot) * 2 <= group.members.len()
            }
        };
        if is_key {
            SlotRole::Key
        } else if group.members.len() <= FEW {
            SlotRole::Argument
        } else {
            SlotRole::Data
        }
    }

    /// The check of this code on a group, with its slots as the arguments in this order.
    pub fn check(&self, group: &Group, arguments: &[usize], workbench: &mut dyn Workbench) -> Option<Checked> {
        let mut returned: Vec<Option<Value>> = Vec::new();
        for member in &group.members {
            let args: Vec<Value> = arguments.iter().map(|slot| member.values[*slot].clone()).collect();
            returned.push(match &self.code {
                // Code that fails on an example may be slow to, and is no method anyway.
                Code::Written(code, _) => Some(workbench.run(code, &args).ok()?),
                Code::Searched(results) if results.len() == 1 => results[0][0].expr.eval(&args),
                Code::Searched(results) => {
                    results.iter().map(|found| found[0].expr.eval(&args)).collect::<Option<_>>().map(Value::List)
                }
            });
            // A wrong program or a wrong order of arguments shows at once.
            let is_hopeless = |(value, member): &(&Option<Value>, &GroupMember)| {
                value.as_ref().is_none_or(|value| !value.may_be_in(&member.case.output))
            };
            if returned.len() <= 8
                && returned.iter().zip(&group.members).filter(is_hopeless).count()
                    > misses_allowed(group.members.len()).min(4)
            {
                return None;
            }
        }
        group.layouts().iter().find_map(|layout| {
            let count = layout.columns.len();
            let results: Vec<Option<Vec<Value>>> = returned
                .iter()
                .map(|value| Some(as_results(value.clone()?, count)).filter(|results| results.len() == count))
                .collect();
            check(group, layout, &results, |slot| self.role(group, arguments, slot))
        })
    }

    /// The wording that the program came from.
    pub fn found_in(
        &self,
        group: &Group<'a>,
        arguments: Vec<usize>,
        fitted_through: ExampleId,
        rivals: Vec<Rival>,
        workbench: &mut dyn Workbench,
    ) -> Option<Joined<'a>> {
        let group = if self.as_text { group.as_text() } else { group.clone() };
        let checked = self.check(&group, &arguments, workbench)?;
        let surplus_bits = checked.bits - checked.suspects.len() as f64 * MISS_BITS / 2.0;
        Some(Joined { group, checked, arguments, rivals, answers: true, surplus_bits, fitted_through })
    }
}

pub fn is_yes_or_no(joined: &Joined) -> bool {
    matches!(joined.checked.output.formats[..], [Format::Choice { .. }])
}

pub fn rivals_in(results: &[Vec<Candidate>], keep: impl Fn(&Candidate) -> bool) -> Vec<Rival> {
    let of_result = |(part, found): (usize, &Vec<Candidate>)| {
        let exprs = found
            .iter()
            .filter(|candidate| keep(candidate))
            .flat_map(|candidate| [&candidate.expr].into_iter().chain(&candidate.variants));
        exprs.take(RIVALS_MAX).map(|expr| Rival::Result(part, expr.clone())).collect::<Vec<_>>()
    };
    results.iter().enumerate().flat_map(of_result).collect()
}
