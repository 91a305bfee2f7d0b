//! Turns groups into drafts. Each example ends up as evidence for at most one.

use super::draft::{Draft, Joined, rivals_in};
use super::group::Group;
use super::solve::{Solution, solve};
use super::{Proposal, names, supplied, twins};
use crate::Expr;
use crate::program::Subprogram;
use crate::search::Candidate;
use crate::template::SlotKind;
use habitus_method::evidence::{ACTIVE_CASES, CANDIDATE_CASES, PROOF_BITS};
use habitus_method::{ExampleId, Workbench};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub const SEARCHED_MIN: usize = 3;
/// Free text can be cut in many ways, and only this many are searched for much the same examples.
const CUTS_MAX: usize = 5;
/// A fit with this much to spare is worth showing as a candidate, though it proves nothing yet.
const PROMISING_BITS: f64 = 2.0;
/// Shorter programs are as easy to find again as to call.
const PART_BITS_MIN: f64 = 14.0;

pub struct Assembly<'a, 'w> {
    pub drafts: Vec<Draft<'a>>,
    pub taken: BTreeSet<ExampleId>,
    /// A smaller group can only join a draft.
    pub searched_min: usize,
    pub workbench: &'w mut dyn Workbench,
}

impl<'a> Assembly<'a, '_> {
    pub fn run(&mut self, groups: &[Group<'a>], proposals: &[Proposal]) {
        self.take_plain_wordings(groups);
        self.pass(groups, &[], PROOF_BITS);
        // What was learned may be the missing piece of what was not, and so on.
        let mut tried = 0;
        while let parts = self.parts()
            && parts.len() > tried
        {
            tried = parts.len();
            self.pass(groups, &parts, PROOF_BITS);
        }
        for proposal in proposals {
            let drafts: Vec<Draft> = groups
                .iter()
                .filter_map(|group| supplied::proposed(proposal, &group.without(&self.taken), self.workbench))
                .take(1)
                .collect();
            drafts.into_iter().for_each(|draft| self.adopt(draft, groups, PROMISING_BITS));
        }
        self.pass(groups, &self.parts(), PROMISING_BITS);
    }

    /// Wordings with no free text that prove a method by themselves go first. A pattern with free text may
    /// span several jobs, and some long program would fit the mixture.
    fn take_plain_wordings(&mut self, groups: &[Group<'a>]) {
        let is_plain = |group: &&Group| !group.has_text() && group.members.len() >= SEARCHED_MIN;
        self.pass(&groups.iter().filter(is_plain).cloned().collect::<Vec<_>>(), &[], PROOF_BITS);
        let small: Vec<Group> =
            groups.iter().filter(|group| !group.has_text()).map(|group| group.without(&self.taken)).collect();
        self.drafts.retain(|draft| {
            let joining = small.iter().filter_map(|group| draft.try_on(group, self.workbench));
            let more = joining.flat_map(|joined| joined.checked.cases);
            draft.cases() >= ACTIVE_CASES || draft.cases() + more.collect::<BTreeSet<_>>().len() >= ACTIVE_CASES
        });
        self.taken.clear();
        self.drafts.iter().flat_map(|draft| &draft.joined).for_each(|joined| take(&mut self.taken, joined));
    }

    /// The numeric programs that are proven and have no doubtful stretch.
    fn parts(&self) -> Vec<Arc<Subprogram>> {
        let mut parts: Vec<Arc<Subprogram>> = Vec::new();
        for draft in self.drafts.iter().filter(|draft| {
            draft.bits >= PART_BITS_MIN && draft.cases() >= ACTIVE_CASES && draft.surplus_bits() >= PROOF_BITS
        }) {
            let super::draft::Code::Searched(results) = &draft.code else { continue };
            let ([found], Some(first)) = (&results[..], draft.joined.first()) else { continue };
            let is_numeric =
                draft.samples.iter().chain(&found[0].expr.eval(&draft.samples)).all(|value| value.number().is_some());
            let stem = names::method(&first.checked.template) + "_part";
            if is_numeric
                && found[0].variants.is_empty()
                && found.iter().all(|rival| agrees_widely(&rival.expr, &found[0].expr, first))
            {
                let name =
                    if parts.iter().any(|part| part.name == stem) { format!("{stem}{}", parts.len()) } else { stem };
                parts.push(Arc::new(Subprogram {
                    name,
                    parameters: names::parameters(&first.checked.template, &first.arguments),
                    body: found[0].expr.clone(),
                }));
            }
        }
        parts
    }

    fn pass(&mut self, groups: &[Group<'a>], parts: &[Arc<Subprogram>], bits_needed: f64) {
        // For each example, the sizes of the groups with free text in which it was tried.
        let mut cuts: BTreeMap<ExampleId, Vec<usize>> = BTreeMap::new();
        for whole in groups {
            let group = whole.without(&self.taken);
            let size = group.members.len();
            if group.has_text() {
                let is_worn = |id: &ExampleId| {
                    cuts.get(id)
                        .is_some_and(|sizes| sizes.iter().filter(|tried| **tried * 2 <= size * 3).count() >= CUTS_MAX)
                };
                if size < CANDIDATE_CASES || group.ids().filter(is_worn).count() * 2 > size {
                    continue;
                }
                group.ids().for_each(|id| cuts.entry(id).or_default().push(size));
            }
            self.place(&group, groups, parts, bits_needed);
        }
        for group in groups.iter().filter(|group| !group.has_text()) {
            self.join_a_draft(&group.without(&self.taken), parts);
        }
    }

    /// Has a group join a draft, or start one.
    fn place(&mut self, group: &Group<'a>, groups: &[Group<'a>], parts: &[Arc<Subprogram>], bits_needed: f64) {
        if self.join_a_draft(group, parts) || group.members.len() < self.searched_min {
            return;
        }
        let pooled = twins::pooled(group, groups, &self.taken, parts, self.workbench);
        let Some(draft) = self.plainer_than(pooled, group, parts) else { return };
        let mut explained = BTreeSet::new();
        take(&mut explained, &draft.joined[0]);
        let foreign: BTreeSet<ExampleId> = group.ids().filter(|id| !explained.contains(id)).collect();
        if foreign.is_empty() || !group.has_text() {
            self.adopt(draft, groups, bits_needed);
        } else {
            // Examples that turned out to be other questions have bent the search, so it runs again without them.
            self.place(&group.without(&foreign), groups, parts, bits_needed);
        }
    }

    /// The group's own draft, unless the pooled one is needed. Branches may only make up for mismatched slots.
    fn plainer_than(
        &mut self,
        pooled: Option<Draft<'a>>,
        group: &Group<'a>,
        parts: &[Arc<Subprogram>],
    ) -> Option<Draft<'a>> {
        let Some(pooled) = pooled else { return self.own_draft(group, parts) };
        let branches = pooled.program().iter().flatten().any(|expr| expr.contains(&|expr| matches!(expr, Expr::If(_))));
        let own = branches.then(|| self.own_draft(group, parts)).flatten().filter(|own| {
            let twin = own.try_on(&pooled.joined[1].group, self.workbench);
            own.bits < pooled.bits && twin.is_some_and(|twin| own.cases() + twin.checked.cases.len() >= pooled.cases())
        });
        own.or(Some(pooled))
    }

    fn own_draft(&mut self, group: &Group<'a>, parts: &[Arc<Subprogram>]) -> Option<Draft<'a>> {
        let solution = solve(group, parts, self.workbench)?;
        let values =
            if solution.as_text { group.as_text().members[0].values.clone() } else { group.members[0].values.clone() };
        let (mut draft, arguments) = Draft::searched(&solution, &values);
        let uses_other_slots = |candidate: &Candidate| {
            (0..values.len()).any(|slot| candidate.expr.uses(slot) && !arguments.contains(&slot))
        };
        let rivals = rivals_in(&solution.results, uses_other_slots);
        draft.joined.push(draft.found_in(group, arguments, solution.fitted_through, rivals, self.workbench)?);
        Some(draft)
    }

    /// Keeps a draft if its wordings, with any others that it explains, bring enough evidence.
    fn adopt(&mut self, mut draft: Draft<'a>, groups: &[Group<'a>], bits_needed: f64) {
        let is_enough = |draft: &Draft| draft.cases() >= CANDIDATE_CASES && draft.surplus_bits() >= bits_needed;
        let mut taken = self.taken.clone();
        draft.joined.iter().for_each(|joined| take(&mut taken, joined));
        for group in groups.iter().filter(|group| !group.has_text()) {
            if is_enough(&draft) {
                break;
            }
            let joined = draft
                .try_on(&group.without(&taken), self.workbench)
                .and_then(|joined| self.with_rivals(&draft, joined, &[]));
            // Lone examples agree with something by chance too often to help prove it.
            if let Some(joined) = joined.filter(|joined| joined.checked.cases.len() > 1) {
                take(&mut taken, &joined);
                draft.joined.push(joined);
            }
        }
        if is_enough(&draft) && !draft.samples.is_empty() {
            self.taken = taken;
            self.drafts.push(draft);
        }
    }

    /// `None` if the wording's own examples point to a better program.
    fn with_rivals(
        &mut self,
        draft: &Draft<'a>,
        mut joined: Joined<'a>,
        parts: &[Arc<Subprogram>],
    ) -> Option<Joined<'a>> {
        let own: Option<Solution> = joined.answers.then(|| solve(&joined.group, parts, self.workbench)).flatten();
        if let Some(own) = own {
            if own.misses() < joined.group.members.len() - joined.checked.cases.len() {
                return None;
            }
            draft.add_own_rivals(&mut joined, &own);
        }
        Some(joined)
    }

    fn join_a_draft(&mut self, group: &Group<'a>, parts: &[Arc<Subprogram>]) -> bool {
        let is_all_text = group.kinds().iter().all(|kind| *kind == SlotKind::Text);
        let mut offers: Vec<(usize, Joined)> = Vec::new();
        for (index, draft) in self.drafts.iter().enumerate() {
            offers.extend(
                draft
                    .try_on(group, self.workbench)
                    .filter(|joined| joined.answers || !is_all_text)
                    .map(|joined| (index, joined)),
            );
        }
        offers.sort_by_key(|(index, joined)| {
            std::cmp::Reverse((joined.checked.cases.len(), self.drafts[*index].shares_a_word(group)))
        });
        let mut offers = offers.into_iter();
        let Some((index, mut joined)) = offers.next() else { return false };
        // The other methods that fit are rivals in this wording.
        for (other, also) in offers {
            let program = self.drafts[other]
                .program()
                .filter(|_| self.drafts[other].as_text == self.drafts[index].as_text)
                .unwrap_or_default();
            let as_rival = |(part, expr): (usize, &Expr)| {
                crate::Rival::Result(part, expr.fill(|parameter| Expr::Arg(also.arguments[parameter])))
            };
            joined.rivals.extend(
                program
                    .iter()
                    .enumerate()
                    .map(as_rival)
                    .filter(|_| also.checked.cases.len() == joined.checked.cases.len()),
            );
        }
        let draft = self.drafts[index].clone();
        let Some(joined) = self.with_rivals(&draft, joined, parts) else { return false };
        take(&mut self.taken, &joined);
        self.drafts[index].joined.push(joined);
        true
    }
}

fn take(taken: &mut BTreeSet<ExampleId>, joined: &Joined) {
    taken.extend(joined.checked.cases.iter().chain(&joined.checked.suspects));
}

/// Whether two programs give the same number, but for float noise, on every example of a wording.
fn agrees_widely(a: &Expr, b: &Expr, joined: &Joined) -> bool {
    joined.group.members.iter().all(|member| {
        let args: Vec<_> = joined.arguments.iter().map(|slot| member.values[*slot].clone()).collect();
        let value = |expr: &Expr| expr.eval(&args)?.float();
        value(a).zip(value(b)).is_none_or(|(a, b)| (a - b).abs() <= 1e-9 * b.abs())
    })
}
