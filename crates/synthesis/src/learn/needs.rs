//! What keeps the remaining examples from becoming a method.

use super::group::Group;
use super::{names, supplied};
use crate::template::{Filling, Pattern, SlotRole, Template};
use habitus_method::evidence::{ACTIVE_CASES, CANDIDATE_CASES};
use habitus_method::{ExampleId, Value};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Need {
    MoreExamples(usize),
    /// Every example has the same answer, which proves no rule.
    DifferentAnswers,
    /// No program that search tried gives these answers.
    ARule,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Unlearned {
    pub pattern: Pattern,
    /// The wording, with a name in each slot.
    pub wording: String,
    pub parameters: Vec<String>,
    pub examples: Vec<ExampleId>,
    /// The arguments and the answer of the examples that a model may be shown.
    pub shown: Vec<(Vec<Value>, String)>,
    pub need: Need,
}

/// The wordings of two or more examples that no method explains, each example in one of them.
pub fn unlearned(groups: &[Group], mut taken: BTreeSet<ExampleId>) -> Vec<Unlearned> {
    // A text slot of a few words suggests one job. One that swallows whole requests does not.
    let is_one_job = |group: &&Group| {
        let fixed = group.reading.pattern.fixed().count();
        let slot_tokens = |member: &super::group::GroupMember| {
            member.fillings.iter().map(|filling| filling.tokens.len()).sum::<usize>()
        };
        !group.has_text() || fixed >= 2 && group.members.iter().all(|member| slot_tokens(member) <= 2 * fixed + 2)
    };
    let (mut ordered, mut found): (Vec<&Group>, _) = (groups.iter().filter(is_one_job).collect(), Vec::new());
    ordered.sort_by_key(|group| group.has_text() || group.members.len() < CANDIDATE_CASES);
    for whole in ordered {
        let group = whole.without(&taken);
        let count = group.members.len();
        if count < if group.has_text() { CANDIDATE_CASES } else { 2 } {
            continue;
        }
        taken.extend(group.ids());
        let examples: Vec<&[Filling]> = group.members.iter().map(|member| &member.fillings[..]).collect();
        let template = Template::covering(group.reading.clone(), &examples, &vec![SlotRole::Data; group.kinds().len()]);
        let slots = supplied::varying_slots(&group);
        let parameters = names::parameters(&template, &slots);
        let need = if group.members.iter().all(|member| member.case.output == group.members[0].case.output) {
            Need::DifferentAnswers
        } else if count < ACTIVE_CASES {
            Need::MoreExamples(ACTIVE_CASES - count)
        } else {
            Need::ARule
        };
        let show = |member: &super::group::GroupMember| {
            (slots.iter().map(|slot| member.values[*slot].clone()).collect(), member.case.output.clone())
        };
        found.push(Unlearned {
            wording: template.display(|slot| {
                format!("{{{}}}", slots.iter().position(|varying| *varying == slot).map_or("", |at| &parameters[at]))
            }),
            pattern: group.reading.pattern.clone(),
            examples: group.ids().collect(),
            shown: group.members.iter().take(supplied::SHOWN).map(show).collect(),
            parameters,
            need,
        });
    }
    found
}
