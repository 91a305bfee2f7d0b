//! Gathers what the gate needs to know of each method: which unread parts have varied among its checks.

use super::Catalog;
use super::catalog::hold;
use crate::filing::{ContextFinder, SceneCache};
use anyhow::Result;
use habitus_method::conversation::{Conversation, Role};
use habitus_method::gate::{Coverage, Fingerprint, Outcome, Part, Trained};
use habitus_method::tools::Call;
use habitus_method::{ContextId, ExampleId, MethodId, TextId};
use habitus_store::{Store, StoredCoverage};
use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

/// The latest of each count.
const CHECKS_MAX: usize = 2_000;
const TRIALS_MAX: usize = 200;
const HELD_MAX: usize = 8_000;

/// The texts of a request but for its last message, and whether its context holds its history.
type Opening = (Vec<(Role, TextId)>, [Option<TextId>; 2], bool);

#[derive(Default)]
pub struct HeldEvidence {
    fingerprints: RefCell<HashMap<Opening, Arc<Fingerprint>>>,
    coverage: RefCell<HashMap<MethodId, (i64, Arc<Coverage>)>>,
}

impl HeldEvidence {
    pub fn clear(&self) {
        self.fingerprints.take();
        self.coverage.take();
    }
}

#[derive(Clone, Copy)]
pub struct GateEvidence<'a> {
    pub store: &'a Store,
    pub catalog: Catalog<'a>,
    pub scenes: &'a SceneCache,
    pub held_evidence: &'a HeldEvidence,
}

impl GateEvidence<'_> {
    /// The parts of a request that lie outside this context.
    pub fn fingerprint(&self, mut request: Conversation<TextId>, context: ContextId) -> Result<Arc<Fingerprint>> {
        let knows_history = ContextFinder(self.store).knows_history(context, &request)?;
        request.turns.pop();
        let key = (request.turns.clone(), [request.tools, request.extras], knows_history);
        if let Some(known) = self.held_evidence.fingerprints.borrow().get(&key) {
            return Ok(known.clone());
        }
        let mut request = request.try_map(|id| self.store.texts().text(*id))?;
        request.turns.push((Role::User, String::new()));
        Ok(hold(&self.held_evidence.fingerprints, HELD_MAX, key, Fingerprint::of(&request, knows_history).into()))
    }

    pub fn coverage(&self, method: MethodId) -> Result<Arc<Coverage>> {
        let Some(revision) = self.store.coverage().coverage_revision(method)? else { return Ok(Arc::default()) };
        if let Some((_, known)) = self.held_evidence.coverage.borrow().get(&method).filter(|(own, _)| *own == revision)
        {
            return Ok(known.clone());
        }
        let StoredCoverage { trained, trials } = self.store.coverage().coverage_of(method)?;
        let coverage = Coverage::new(trained, trials.iter().map(|(_, parts, outcome)| (parts, *outcome)));
        Ok(hold(&self.held_evidence.coverage, HELD_MAX, method, (revision, coverage.into())).1)
    }

    /// The requests behind the latest checks, the earliest first.
    fn requests(&self, context: ContextId, mut checks: Vec<(ExampleId, Outcome)>, most: usize) -> Result<Vec<Checked>> {
        checks.sort_by_key(|(id, _)| *id);
        let mut found = Vec::new();
        for &(example, outcome) in &checks[checks.len().saturating_sub(most)..] {
            // What has expired or was erased shows nothing.
            if let Some(conversation) = self.store.examples().conversation_of(example)?
                && let Ok(request) = self.store.texts().outline(conversation)
            {
                found.push((conversation, Fingerprint::clone(&*self.fingerprint(request, context)?), outcome));
            }
        }
        Ok(found)
    }

    /// From all of a method's checks, on examples and on the conversations of rounds. It is slow and needs no lock, so call it before [`Self::save`].
    pub fn of_all(
        &self,
        context: ContextId,
        checks: Vec<(ExampleId, Outcome)>,
        rounds: &[(TextId, Outcome)],
    ) -> Result<NewEvidence> {
        let mut found = self.requests(context, checks, CHECKS_MAX)?;
        let mut counted: HashSet<TextId> = found.iter().map(|(conversation, ..)| *conversation).collect();
        let mut rounds = rounds.to_vec();
        rounds.sort_by_key(|(conversation, _)| *conversation);
        for &(conversation, outcome) in rounds.iter().rev().take(CHECKS_MAX).filter(|(own, _)| counted.insert(*own)) {
            if let Ok(request) = self.store.texts().outline(conversation) {
                found.push((conversation, Fingerprint::clone(&*self.fingerprint(request, context)?), outcome));
            }
        }
        let trained = Trained::of(found.iter().rev().map(|(_, parts, outcome)| (parts, *outcome)));
        Ok(NewEvidence::All(trained, found.iter().map(|(conversation, ..)| *conversation).collect()))
    }

    /// From the checks that came since.
    pub fn of_further(&self, context: ContextId, checks: Vec<(ExampleId, Outcome)>) -> Result<NewEvidence> {
        self.requests(context, checks, TRIALS_MAX).map(NewEvidence::Further)
    }

    /// A request counts once, whether it is repeated or has become an example.
    pub fn save(&self, method: MethodId, context: ContextId, evidence: &NewEvidence) -> Result<()> {
        if matches!(evidence, NewEvidence::Further(checks) if checks.is_empty()) {
            return Ok(());
        }
        let StoredCoverage { mut trained, mut trials } = self.store.coverage().coverage_of(method)?;
        match evidence {
            NewEvidence::All(summary, conversations) => {
                trials.retain(|(own, ..)| !conversations.contains(own));
                trained = summary.clone();
            }
            NewEvidence::Further(checks) => {
                trials.retain(|(own, ..)| checks.iter().all(|(conversation, ..)| conversation != own));
                trials.extend_from_slice(checks);
                trials.drain(..trials.len().saturating_sub(TRIALS_MAX));
            }
        }
        self.store.coverage().save_coverage(method, context, &StoredCoverage { trained, trials })
    }

    /// Notes whether the model's reply came to a method's answer.
    pub fn compare(&self, method: MethodId, conversation: TextId, answer: &str, reply: &str) -> Result<()> {
        let Some(entry) = self.catalog.entry(method, None)? else { return Ok(()) };
        let parts = self.fingerprint(self.store.texts().outline(conversation)?, entry.context)?;
        // The model cannot know what was taught, but it shows whether it would have used a tool.
        let needs_no_tool = entry.imitates.is_none()
            && parts.has_only(Part::Tools)
            && [reply, answer].iter().all(|own| Call::all_in(own).is_empty())
            && self.store.contexts().context_outline(entry.context)?.tools.is_none();
        let agrees =
            needs_no_tool || entry.method.agrees(reply, answer, &self.scenes.of_stored(self.store, conversation)?);
        let checked = (conversation, Fingerprint::clone(&parts), Outcome::of(agrees));
        self.save(method, entry.context, &NewEvidence::Further(vec![checked]))
    }
}

/// A conversation, its parts, and how a method did on it.
type Checked = (TextId, Fingerprint, Outcome);

pub enum NewEvidence {
    /// With the conversations that it sums up.
    All(Trained, HashSet<TextId>),
    Further(Vec<Checked>),
}
