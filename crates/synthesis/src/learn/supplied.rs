//! Code that search did not find: a model's proposal, the owner's edit, an import.

use super::draft::{Code, Draft, Joined};
use super::group::Group;
use super::{Case, KnownMethod, Proposal};
use crate::output::column_bits;
use crate::search::is_choice;
use crate::{Attempt, CodeMethod, Origin, Rival};
use habitus_method::evidence::{CANDIDATE_CASES, misses_allowed};
use habitus_method::{ExampleId, Standing, Workbench};
use habitus_text::tokenize;
use std::collections::BTreeSet;

/// A model is shown this many examples. They prove nothing about what it then writes.
pub const SHOWN: usize = 4;
/// The price of a proposal, for the few tries that a model gets.
const PROPOSAL_BITS: f64 = 3.0;
const CONSTANTS_VARIED_MAX: usize = 6;
const BISECTIONS: usize = 12;

pub fn varying_slots(group: &Group) -> Vec<usize> {
    (0..group.kinds().len()).filter(|slot| group.distinct(*slot) > 1).collect()
}

/// A draft from a model's code, if it was written for this group and passes its examples.
pub fn proposed<'a>(proposal: &Proposal, group: &Group<'a>, workbench: &mut dyn Workbench) -> Option<Draft<'a>> {
    let first = group
        .members
        .first()
        .filter(|_| group.reading.pattern == proposal.pattern && group.members.len() >= CANDIDATE_CASES)?;
    let arguments = varying_slots(group);
    let code = Code::Written(proposal.code.clone(), Origin::Model(proposal.model.clone()));
    let samples = arguments.iter().map(|slot| first.values[*slot].clone()).collect();
    let mut draft = Draft { code, samples, as_text: false, bits: PROPOSAL_BITS, joined: Vec::new() };
    let joined = draft.found_in(group, arguments, group.members[SHOWN - 1].case.id, Vec::new(), workbench)?;
    let shown: Vec<bool> = (0..group.members.len()).map(|row| row < SHOWN).collect();
    draft.bits +=
        joined.checked.layout.columns.iter().map(|column| column_bits(column, &shown, is_choice(column))).sum::<f64>();
    draft.joined.push(joined);
    Some(draft)
}

/// The code with each of its constants moved as far as the examples allow, in each direction.
/// A threshold or a rate that a model guessed is as uncertain as one that search fitted.
pub fn constant_rivals(draft: &Draft, code: &str, workbench: &mut dyn Workbench) -> Vec<Rival> {
    let in_name = |start: usize| code[..start].ends_with(|c: char| c.is_alphanumeric() || c == '_');
    let constants = tokenize(code).into_iter().filter(|token| !in_name(token.start)).filter_map(|token| {
        let numeral = token.numeral().filter(|numeral| numeral.width > 0 && !numeral.grouped)?;
        (numeral.decimals > 0 || numeral.value.float().abs() > 2.0).then_some((
            token.start..token.end,
            numeral.value.float(),
            numeral.decimals == 0,
        ))
    });
    let mut rivals = Vec::new();
    for ((span, value, is_whole), factor) in
        constants.take(CONSTANTS_VARIED_MAX).flat_map(|constant| [(constant.clone(), 0.25), (constant, 4.0)])
    {
        let with = |moved: f64| {
            format!("{}{}{}", &code[..span.start], if is_whole { libm::round(moved) } else { moved }, &code[span.end..])
        };
        let mut passes = |moved: f64| {
            let moved = Draft {
                code: Code::Written(with(moved), Origin::Edited),
                joined: Vec::new(),
                samples: draft.samples.clone(),
                ..*draft
            };
            let agrees = |joined: &Joined| {
                moved
                    .check(&joined.group, &joined.arguments, workbench)
                    .is_some_and(|checked| checked.cases == joined.checked.cases)
            };
            draft.joined.iter().all(agrees)
        };
        let (mut passing, mut failing) = (value, value * factor);
        // Most whole constants cannot move at all, and code with a wrong one may be slow to fail.
        let can_move = !is_whole || passes(value + (failing - value).signum());
        for _ in (0..BISECTIONS).take_while(|_| can_move) {
            let middle = f64::midpoint(passing, failing);
            *(if passes(middle) { &mut passing } else { &mut failing }) = middle;
        }
        if with(passing) != with(value) {
            rivals.push(Rival::Code(with(passing)));
        }
    }
    rivals
}

/// What the examples here say of an edited or imported method, whose code stays as it is.
pub fn reviewed(known: &KnownMethod, cases: &[Case], workbench: &mut dyn Workbench) -> Standing {
    let mut standing = Standing { cases: Vec::new(), suspects: Vec::new(), ..known.standing.clone() };
    let mut failures = 0;
    for case in cases {
        // Code that fails may take a second each time.
        let mut run = |code: &str, args: &[_]| {
            if failures < 3 { workbench.run(code, args).inspect_err(|_| failures += 1) } else { Err(String::new()) }
        };
        match known.method.attempt(&case.input, &mut run) {
            Attempt::Answer(answer) if answer == case.output => standing.cases.push(case.id),
            Attempt::Answer(_) => standing.suspects.push(case.id),
            Attempt::Doubt(_) | Attempt::Outside(_) | Attempt::Unlike => {}
        }
    }
    let right: BTreeSet<ExampleId> = standing.cases.iter().copied().collect();
    let bits_of = |group: Group| {
        let rows = vec![true; group.members.len()];
        let varies = group.members.iter().any(|member| member.case.output != group.members[0].case.output);
        group.layouts().first().filter(|_| varies).map_or(0.0, |layout| {
            layout.columns.iter().map(|column| column_bits(column, &rows, is_choice(column))).sum()
        })
    };
    let groups = known.method.wordings.iter().map(|wording| {
        Group::of(wording.template.reading.clone(), cases.iter().filter(|case| right.contains(&case.id)))
    });
    let is_refuted =
        failures > 0 || standing.suspects.len() > misses_allowed(standing.cases.len() + standing.suspects.len());
    standing.surplus_bits = if is_refuted { 0.0 } else { groups.map(bits_of).sum() };
    standing.suspended = is_refuted && !standing.approved && known.method.origin == Origin::Edited;
    standing
}

pub fn is_worded_like(method: &CodeMethod, case: &Case) -> bool {
    matches!(method.attempt(&case.input, &mut |_, _| Err(String::new())), Attempt::Doubt(_))
}
