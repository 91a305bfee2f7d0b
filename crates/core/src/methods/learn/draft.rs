//! A method in the making: one program, and the wordings that have joined it.

use super::check::{Checked, check};
use super::group::Group;
use super::solve::Solution;
use super::{Author, Workbench, names, supplied};
use crate::ExampleId;
use crate::methods::evidence::{ACTIVE_CASES, MISS_BITS, RIVAL_BITS, misses_allowed};
use crate::methods::guard::as_results;
use crate::methods::method::content_words;
use crate::methods::output::Format;
use crate::methods::program::python;
use crate::methods::search::Candidate;
use crate::methods::template::Role;
use crate::methods::{Expr, Method, Op, Origin, Rival, Standing, Value, Wording};
use std::mem::discriminant;

/// What a wording's own examples must prove before it answers. The program is already proven.
const JOIN_BITS: f64 = 8.0;
/// Sharing a telling word with a wording of the method counts for this much.
const SHARED_WORD_BITS: f64 = 4.0;
/// Below this, even counting a wording's examples for the method would be rash.
const TRIAL_BITS: f64 = 2.5;
/// Programs up to this length, such as `a * b`, serve many unrelated jobs.
pub const GENERIC_BITS: f64 = 8.0;
/// A program this short stays a rival in a wording, however well known the method is.
const SHORT_RIVAL_BITS: f64 = 13.0;
const ORDERS_MAX: usize = 120;
const RIVALS_MAX: usize = 48;
/// A rule with constants is trusted up to ten times the largest value that it has seen.
const REACH: f64 = 10.0;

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

/// Every way to give each parameter a slot of its type, the plainest order first.
fn orders(samples: &[Value], slots: &[Value]) -> Vec<Vec<usize>> {
    samples.iter().fold(vec![Vec::new()], |orders, sample| {
        let longer = |order: Vec<usize>| {
            let free = (0..slots.len())
                .filter(|slot| !order.contains(slot) && discriminant(&slots[*slot]) == discriminant(sample));
            free.map(|slot| [&order[..], &[slot]].concat()).collect::<Vec<_>>()
        };
        orders.into_iter().flat_map(longer).take(ORDERS_MAX).collect()
    })
}

fn over_slots(expr: &Expr, arguments: &[usize]) -> Expr {
    expr.fill(|parameter| Expr::Arg(arguments[parameter]))
}

fn has_constants(expr: &Expr) -> bool {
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

    fn role(&self, group: &Group, arguments: &[usize], slot: usize) -> Role {
        let Some(parameter) = arguments.iter().position(|argument| *argument == slot) else { return Role::Ignored };
        let is_key = match &self.code {
            Code::Searched(results) => results.iter().any(|found| {
                found[0].expr.contains(&|expr| matches!(expr, Expr::Table(key, _) if key.uses(parameter)))
            }),
            // Written code may branch on a word in ways that cannot be seen from here.
            Code::Written(..) => {
                self.samples[parameter].text().is_some() && group.distinct(slot) * 2 <= group.members.len()
            }
        };
        match () {
            () if is_key => Role::Key,
            () if group.members.iter().any(|member| member.case.author == Author::Call) => Role::Argument,
            () => Role::Data,
        }
    }

    /// The check of this code on a group, with its slots as the arguments in this order.
    pub fn check(&self, group: &Group, arguments: &[usize], workbench: &mut dyn Workbench) -> Option<Checked> {
        let mut returned: Vec<Option<Value>> = Vec::new();
        for member in &group.members {
            let args: Vec<Value> = arguments.iter().map(|slot| member.values[*slot].clone()).collect();
            returned.push(match &self.code {
                Code::Written(code, _) => workbench.run(code, &args).ok(),
                Code::Searched(results) if results.len() == 1 => results[0][0].expr.eval(&args),
                Code::Searched(results) => {
                    results.iter().map(|found| found[0].expr.eval(&args)).collect::<Option<_>>().map(Value::List)
                }
            });
            // Failing code may be slow to fail, and a wrong order of arguments shows at once.
            let is_hopeless = |(value, member): &(&Option<Value>, &super::group::Member)| {
                value.as_ref().is_none_or(|value| !member.case.may_give(value))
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

    pub fn shares_a_word(&self, group: &Group) -> bool {
        let ours = |word: &str| {
            self.joined.iter().any(|joined| content_words(&joined.group.reading.pattern).any(|known| known == word))
        };
        content_words(&group.reading.pattern).any(|word| word.chars().count() > 2 && ours(word))
    }

    /// Runs the method in shadow on another wording's examples.
    pub fn try_on(&self, group: &Group<'a>, workbench: &mut dyn Workbench) -> Option<Joined<'a>> {
        let is_own_job = self.bits <= GENERIC_BITS
            && self.cases().min(group.members.len()) >= ACTIVE_CASES
            && !self.shares_a_word(group);
        let retyped = self.as_text.then(|| group.as_text());
        let group = retyped.as_ref().unwrap_or(group);
        let orders = orders(&self.samples, &group.members.first().filter(|_| !is_own_job)?.values);
        let mut fitting: Vec<(&Vec<usize>, Checked)> =
            orders.iter().filter_map(|order| Some((order, self.check(group, order, workbench)?))).collect();
        fitting.sort_by_key(|(_, checked)| std::cmp::Reverse(checked.cases.len()));
        let (arguments, checked) = fitting.first().cloned()?;
        let surplus_bits = checked.bits
            - libm::log2(orders.len() as f64 / fitting.len() as f64)
            - checked.suspects.len() as f64 * MISS_BITS / 2.0;
        let is_vouched_for = group
            .members
            .iter()
            .any(|member| member.case.author == Author::Call && checked.cases.contains(&member.case.id));
        let credited = surplus_bits
            + if is_vouched_for {
                JOIN_BITS
            } else if self.shares_a_word(group) {
                SHARED_WORD_BITS
            } else {
                0.0
            };
        let program = self.program().unwrap_or_default();
        let reordered = fitting[1..].iter().take(5).flat_map(|(order, _)| {
            program.iter().enumerate().map(|(part, expr)| Rival::Result(part, over_slots(expr, order)))
        });
        let answers = credited >= JOIN_BITS && (checked.cases.len() > 1 || is_vouched_for) && checked.bits > TRIAL_BITS;
        let fitted_through = checked.cases[(checked.cases.len() - 1) / 2];
        let joined = Joined {
            group: group.clone(),
            rivals: reordered.collect(),
            checked,
            arguments: arguments.clone(),
            answers,
            surplus_bits,
            fitted_through,
        };
        (credited >= TRIAL_BITS).then_some(joined)
    }

    /// Adds to a joining wording the short programs that search found in its examples alone.
    pub fn add_own_rivals(&self, joined: &mut Joined, own: &Solution) {
        let bar = SHORT_RIVAL_BITS.max(self.bits - RIVAL_BITS);
        if own.as_text == self.as_text
            && own.results.len() == joined.checked.output.formats.len()
            && !is_yes_or_no(joined)
        {
            joined.rivals.extend(rivals_in(&own.results, |candidate| candidate.cost() <= bar));
        }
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
            let judges: Vec<&Joined> = if is_yes_or_no(joined) {
                self.joined.iter().filter(|other| other.answers).collect()
            } else {
                vec![joined]
            };
            // The end of an interval stays even where this wording rules it out: the true end is not known.
            let stays = |candidate: &&Candidate| {
                !candidate.variants.is_empty() && !is_yes_or_no(joined)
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
                let widest = ranges.reduce(|a, b| crate::methods::Limit {
                    low: a.low.zip(b.low).map(|(a, b)| a.min(b)),
                    high: a.high.zip(b.high).map(|(a, b)| a.max(b)),
                    ..a
                });
                limits.extend(widest.map(|limit| crate::methods::Limit { of: over_slots(key, arguments), ..limit }));
            }
        }
        let usual = arguments.iter().filter_map(|slot| checked.limit(group, Expr::Arg(*slot), 1.0)).collect();
        Wording {
            usual,
            template: checked.template.clone(),
            arguments: arguments.clone(),
            output: checked.output.clone(),
            rivals: self.rivals(joined, workbench),
            limits,
        }
    }

    pub fn finish(&self, workbench: &mut dyn Workbench) -> (Method, Standing) {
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
                .collect::<std::collections::BTreeSet<_>>()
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
        (
            Method {
                name: names::method(&first.checked.template),
                origin,
                parameters,
                code,
                program: self.program(),
                wordings,
            },
            standing,
        )
    }
}

fn is_yes_or_no(joined: &Joined) -> bool {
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
