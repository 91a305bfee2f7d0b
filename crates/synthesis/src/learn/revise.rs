//! Revises the known methods in the light of the examples: keeps, suspends, relearns and replaces.

use super::assemble::{Assembly, SEARCHED_MIN};
use super::{Case, KnownMethod, Proposal, Revision, Unlearned, group, guarding, needs, supplied};
use crate::{Attempt, CodeMethod, Origin};
use habitus_method::agreement::{conclusion, is_prose, says};
use habitus_method::{Author, ExampleId, Standing, Value, Weight, Workbench};
use std::collections::{BTreeMap, BTreeSet};

/// A method that newer examples contradict.
struct Contest<'a> {
    known: &'a KnownMethod,
    /// The first example that disagrees.
    since: ExampleId,
    dissent: Vec<ExampleId>,
}

/// Search's own programs are run here. The sandbox gives the same, and checks that on each answer.
pub(super) fn attempt(method: &CodeMethod, case: &Case, workbench: &mut dyn Workbench) -> Attempt {
    method.attempt(&case.input, &mut |code, args| match method.program.as_deref() {
        Some([only]) => only.eval(args).ok_or_else(String::new),
        Some(results) => results
            .iter()
            .map(|result| result.eval(args))
            .collect::<Option<_>>()
            .map(Value::List)
            .ok_or_else(String::new),
        None => workbench.run(code, args),
    })
}

/// Corrections and rejections always count. Taught rows count where most of their batch disagrees.
fn contest<'a>(known: &'a KnownMethod, cases: &[Case], workbench: &mut dyn Workbench) -> Option<Contest<'a>> {
    let mut batches: BTreeMap<i64, (Vec<ExampleId>, usize)> = BTreeMap::new();
    let mut dissent = Vec::new();
    for case in cases.iter().filter(|case| case.id > known.standing.seen_through) {
        let Attempt::Answer(answer) = attempt(&known.method, case, workbench) else { continue };
        match case.weight {
            Weight::Rejected => dissent.extend((answer == case.output).then_some(case.id)),
            Weight::Binding => dissent.extend((answer != case.output).then_some(case.id)),
            Weight::Verified { batch } => {
                let (against, all) = batches.entry(batch).or_default();
                if answer != case.output {
                    against.push(case.id);
                }
                *all += 1;
            }
        }
    }
    dissent.extend(
        batches.into_values().filter(|(against, all)| against.len() * 2 > *all).flat_map(|(against, _)| against),
    );
    Some(Contest { known, since: *dissent.iter().min()?, dissent })
}

fn is_supplied(known: &KnownMethod) -> bool {
    known.method.is_supplied()
}

pub(super) fn assemble(
    cases: &[&Case],
    proposals: &[Proposal],
    searched_min: usize,
    workbench: &mut dyn Workbench,
) -> (Vec<KnownMethod>, Vec<Unlearned>) {
    let groups = group::groups(cases);
    let mut assembly = Assembly { drafts: Vec::new(), taken: BTreeSet::new(), searched_min, workbench };
    assembly.run(&groups, proposals);
    let Assembly { drafts, taken, workbench, .. } = assembly;
    let finished = drafts.iter().map(|draft| draft.finish(workbench)).map(|(method, standing)| KnownMethod {
        id: None,
        method,
        standing,
    });
    (finished.collect(), needs::unlearned(&groups, taken))
}

fn overlap(a: &KnownMethod, b: &KnownMethod) -> usize {
    let same_wording = |ours: &&crate::Wording| {
        b.method.wordings.iter().any(|theirs| {
            ours.template.reading.pattern == theirs.template.reading.pattern
                && ours.template.slots == theirs.template.slots
        })
    };
    let shared_cases = a.standing.cases.iter().filter(|case| b.standing.cases.binary_search(case).is_ok()).count();
    shared_cases + a.method.wordings.iter().filter(same_wording).count()
}

impl Contest<'_> {
    fn concerns(&self, other: &KnownMethod) -> bool {
        let is_dissent = |id: &ExampleId| self.dissent.contains(id);
        overlap(self.known, other) > 0 || other.standing.cases.iter().chain(&other.standing.suspects).any(is_dissent)
    }

    /// Whether the methods explain the dissent, and not just by declining it.
    fn is_settled_by(&self, methods: &[KnownMethod], cases: &[Case], workbench: &mut dyn Workbench) -> bool {
        cases.iter().filter(|case| self.dissent.contains(&case.id)).all(|case| {
            methods.iter().any(|known| match case.weight {
                Weight::Rejected => {
                    matches!(attempt(&known.method, case, workbench), Attempt::Answer(answer) if answer != case.output)
                }
                _ => known.standing.cases.contains(&case.id),
            })
        })
    }
}

/// A model's confirmed reply stands for its result, and not for its wording.
fn distilled(case: &Case, known: &[KnownMethod], workbench: &mut dyn Workbench) -> Option<Case> {
    if case.author != Author::Model || case.weight == Weight::Rejected {
        return Some(case.clone());
    }
    let computed = known.iter().find_map(|known| match attempt(&known.method, case, workbench) {
        Attempt::Answer(answer) => Some(answer),
        _ => None,
    });
    let output = match (computed, conclusion(&case.input.text, &case.output)) {
        (Some(answer), _) if says(&case.output, &answer) => answer,
        _ if !is_prose(&case.output) => case.output.clone(),
        (_, result) => result?.to_owned(),
    };
    Some(Case { output, ..case.clone() })
}

/// `cases` are in the order of their numbers.
pub fn learn(cases: &[Case], known: &[KnownMethod], proposals: &[Proposal], workbench: &mut dyn Workbench) -> Revision {
    let seen_through = cases.last().map(|case| case.id).unwrap_or_default();
    let cases: &[Case] = &cases.iter().filter_map(|case| distilled(case, known, workbench)).collect::<Vec<_>>();
    let contests: Vec<Contest> = known.iter().filter_map(|known| contest(known, cases, workbench)).collect();
    let contest_of = |known: &KnownMethod| contests.iter().find(|contest| contest.known.id == known.id);
    // A correction that a method has already been through is an example like any other.
    let as_weighed = |case: &Case| match case.weight {
        Weight::Binding if !contests.iter().any(|contest| contest.dissent.contains(&case.id)) => {
            Case { weight: Weight::Verified { batch: 0 }, ..case.clone() }
        }
        _ => case.clone(),
    };
    let mut verified: Vec<Case> = cases.iter().filter(|case| case.weight != Weight::Rejected).map(as_weighed).collect();

    let mut lesson = Revision::default();
    for known in known.iter().filter(|known| is_supplied(known)) {
        let known = &guarding::refitted(known, &verified, workbench);
        let mut standing = supplied::reviewed(known, &verified, workbench);
        standing.suspended |= contest_of(known).is_some();
        if !standing.suspended {
            standing.seen_through = seen_through;
        }
        // The owner's edit replaces what search would find. An import stands beside it.
        if known.method.origin == Origin::Edited {
            verified.retain(|case| !supplied::is_worded_like(&known.method, case));
            lesson
                .outdated
                .extend(standing.suspects.iter().filter(|id| standing.approved && **id <= known.standing.seen_through));
        }
        lesson.methods.push(KnownMethod { standing, ..known.clone() });
    }

    let earlier = known.iter().filter_map(|known| match &known.method.origin {
        Origin::Model(model) => Some(Proposal {
            pattern: known.method.wordings.first()?.template.reading.pattern.clone(),
            code: known.method.code.clone(),
            model: model.clone(),
        }),
        _ => None,
    });
    let proposals: Vec<Proposal> = earlier.chain(proposals.iter().cloned()).collect();
    let (mut fresh, mut unlearned) =
        assemble(&verified.iter().collect::<Vec<_>>(), &proposals, SEARCHED_MIN, workbench);

    // Where no one rule explains old and new, the rule has changed: learn from the new alone.
    let open: Vec<&Contest> = contests
        .iter()
        .filter(|contest| !is_supplied(contest.known) && !contest.is_settled_by(&fresh, cases, workbench))
        .collect();
    if !open.is_empty() {
        let mut stale: BTreeMap<ExampleId, &Contest> = BTreeMap::new();
        for (contest, case) in open.iter().flat_map(|contest| {
            verified.iter().filter(|case| case.id < contest.since).map(move |case| (*contest, case))
        }) {
            if contest.known.standing.cases.contains(&case.id)
                || matches!(attempt(&contest.known.method, case, workbench), Attempt::Answer(_) | Attempt::Doubt(_))
            {
                stale.insert(case.id, contest);
            }
        }
        let recent: Vec<Case> = verified
            .iter()
            .filter(|case| !stale.contains_key(&case.id))
            .map(|case| Case { weight: Weight::Verified { batch: 0 }, ..case.clone() })
            .collect();
        (fresh, unlearned) = assemble(&recent.iter().collect::<Vec<_>>(), &proposals, SEARCHED_MIN, workbench);
        for case in verified.iter().filter(|case| stale.contains_key(&case.id)) {
            let successor = fresh.iter().find(|known| stale[&case.id].concerns(known));
            let has_changed = successor.is_some_and(|known| {
                known.method.program != stale[&case.id].known.method.program || known.method.program.is_none()
            });
            if has_changed
                && successor.is_some_and(|known| {
                    attempt(&known.method, case, workbench) != Attempt::Answer(case.output.clone())
                })
            {
                lesson.outdated.push(case.id);
            }
        }
    }

    for new in &mut fresh {
        new.standing.seen_through = seen_through;
    }
    for old in known.iter().filter(|known| !is_supplied(known)) {
        let kinship = |new: &KnownMethod| {
            overlap(old, new) + usize::from(contest_of(old).is_some_and(|contest| contest.concerns(new)))
        };
        let mut heirs: Vec<&mut KnownMethod> = fresh.iter_mut().filter(|new| kinship(new) > 0).collect();
        heirs.iter_mut().for_each(|heir| heir.standing.disabled |= old.standing.disabled);
        let is_succeeded = !heirs.is_empty();
        match heirs.into_iter().filter(|new| new.id.is_none()).max_by_key(|new| kinship(new)) {
            Some(heir) => inherit(heir, old),
            None if is_succeeded => {}
            None => lesson
                .methods
                .push(KnownMethod { standing: Standing { suspended: true, ..old.standing.clone() }, ..old.clone() }),
        }
    }
    let imported = lesson.methods.iter().filter(|known| is_supplied(known) && known.standing.stage().answers());
    let covered: BTreeSet<ExampleId> = imported.flat_map(|known| &known.standing.cases).copied().collect();
    fresh.retain(|new| new.id.is_some() || !new.standing.cases.iter().all(|id| covered.contains(id)));
    unlearned.retain(|left| !left.examples.iter().all(|id| covered.contains(id)));
    lesson.methods.extend(fresh);
    Revision { unlearned, ..lesson }
}

fn inherit(heir: &mut KnownMethod, old: &KnownMethod) {
    heir.id = old.id;
    heir.method.name.clone_from(&old.method.name);
    if heir.method.program == old.method.program
        && (heir.method.program.is_some() || heir.method.code == old.method.code)
    {
        heir.standing.approved = old.standing.approved;
        heir.standing.fitted_through = heir.standing.fitted_through.min(old.standing.fitted_through);
    }
}
