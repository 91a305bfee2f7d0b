//! The phases of a dream that prune, run all code again, and compile.

use super::dreams::Changes;
use super::steering::Steward;
use crate::background::Warnings;
use crate::clock::Clock;
use crate::engine::Engine;
use crate::library::Runner;
use crate::training::stage;
use anyhow::Result;
use habitus_method::Stage;
use habitus_method::agreement::says;
use habitus_method::evidence::ACTIVE_CASES;
use habitus_store::{Durability, Store, StoredMethod};
use habitus_synthesis::Attempt;
use habitus_synthesis::template::Utterance;

/// A method is demoted if it is right in under this share of its latest judged answers.
const RIGHT_MIN: f64 = 0.3;
const USES: std::ops::RangeInclusive<usize> = 10..=20;
const RECHECKED_MAX: usize = 10;

#[derive(Clone, Copy)]
pub struct Maintenance<'a> {
    pub store: &'a Store,
    pub clock: Clock,
    pub runner: &'a Runner,
    pub warnings: &'a Warnings,
    pub engine: Engine<'a>,
    pub steward: Steward<'a>,
}

impl Maintenance<'_> {
    fn answering_methods(&self) -> Result<Vec<StoredMethod>> {
        Ok(self.store.methods().methods(None)?.into_iter().filter(|stored| stored.listed.stage.answers()).collect())
    }

    /// An answer that it would no longer give is not held against it.
    fn is_mostly_wrong(&self, stored: &StoredMethod) -> Result<bool> {
        let (judged, mut wrong) = (self.store.outcomes().judged_answers(stored.listed.id, *USES.end() as i64)?, 0);
        for (id, _) in judged.iter().filter(|(_, is_right)| !is_right && USES.contains(&judged.len())) {
            let Some(request) = self.store.requests().request(*id)? else { continue };
            let (input, given) = (self.store.texts().text(request.input)?, self.store.texts().text(request.past.text)?);
            wrong +=
                usize::from(self.runner.attempt(&stored.method, &Utterance::new(&input)) == Attempt::Answer(given));
        }
        Ok(((judged.len() - wrong) as f64) < RIGHT_MIN * judged.len() as f64)
    }

    pub fn prune(&self) -> Result<Changes> {
        let (now, mut archived, mut demoted, mut dropped) = (self.clock.now(), 0, 0, 0);
        for stored in self.answering_methods()? {
            if self.is_mostly_wrong(&stored)? {
                self.steward.take_out_of_service(stored.listed.id, "demote")?;
                self.engine.submit(Durability::Logged, |store| {
                    store.outcomes().note_demotion(stored.listed.id).map(|()| None)
                })?;
                demoted += 1;
            }
        }
        for method in self.store.pruning().methods_to_prune(ACTIVE_CASES)? {
            self.engine.submit(Durability::Logged, |store| {
                archived += store.pruning().archive_covered(method)?;
                Ok(None)
            })?;
        }
        self.engine.submit(Durability::Logged, |store| {
            dropped = store.pruning().drop_stale_members(now)?;
            Ok(None)
        })?;
        Ok(vec![
            ("examples_archived", archived),
            ("methods_demoted", demoted),
            ("requests_dropped", dropped),
            ("cycles_expired", self.engine.keep_within_size()?),
        ])
    }

    /// Whether it fails on most of these. A guard that declines is no failure.
    fn has_broken(&self, stored: &StoredMethod, cases: &[habitus_method::ExampleId]) -> Result<bool> {
        let (mut tried, mut failed) = (0, 0);
        for id in cases.iter().rev().take(RECHECKED_MAX) {
            let Ok(example) = self.store.examples().example(*id) else { continue };
            let mut has_raised = false;
            let attempt = stored.method.attempt(&Utterance::new(&example.input), &mut |code, args| {
                self.runner.run(code, args).inspect_err(|_| has_raised |= code == stored.method.code)
            });
            let differs = matches!(&attempt, Attempt::Answer(answer) if *answer != example.output && !says(&example.output, answer));
            (tried, failed) = (tried + 1, failed + usize::from(has_raised || differs));
        }
        Ok(2 * failed > tried)
    }

    /// `before` has the methods as the dream found them: code that has broken has lost its cases since.
    pub fn recheck(&self, before: &[StoredMethod]) -> Result<Changes> {
        let (mut passed, mut retired) = (0, 0);
        for stored in self.store.methods().methods(None)? {
            let answers = stored.listed.stage.answers();
            let is_the_same =
                |old: &&StoredMethod| old.listed.id == stored.listed.id && old.method.code == stored.method.code;
            let earlier = before.iter().find(is_the_same).filter(|old| old.listed.stage.answers());
            let Some(checked) = earlier.or(answers.then_some(&stored)) else { continue };
            if !self.has_broken(&stored, &checked.standing.cases)? {
                passed += usize::from(answers);
            } else if let Err(why) = self.runner.run("def solve():\n    return 1\n", &[]) {
                self.warnings.add(format!("no code was rechecked, since the sandbox fails: {why}"));
                break;
            } else {
                self.steward.take_out_of_service(stored.listed.id, "retire")?;
                retired += 1;
            }
        }
        Ok(vec![("methods_passed", passed), ("methods_retired", retired)])
    }

    /// Learning compiles a method at once. This catches up with a compiler that can do more than it could then.
    pub fn compile_earned(&self, before: &[StoredMethod]) -> Result<Changes> {
        let mut compiled = 0;
        for StoredMethod { listed, method, standing, .. } in self.answering_methods()? {
            let was_compiled =
                before.iter().any(|old| old.listed.id == listed.id && old.listed.stage == Stage::Compiled);
            if was_compiled || stage(&method, &standing) != Stage::Compiled {
                continue;
            }
            self.engine.submit(Durability::Logged, |store| {
                if store.methods().method(listed.id).is_ok_and(|now| now.listed == listed && now.standing == standing) {
                    store.methods().save_standing(listed.id, &standing, Stage::Compiled)?;
                    compiled += 1;
                }
                Ok(None)
            })?;
        }
        Ok(vec![("methods_compiled", compiled)])
    }
}
