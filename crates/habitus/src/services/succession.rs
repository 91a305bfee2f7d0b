//! Carries what a context with tools has learned over an edit of its instructions, after a short trial.

use crate::engine::Engine;
use crate::training::{RetrainTrigger, Trainer};
use anyhow::Result;
use habitus_cognition::records::Line;
use habitus_core::cycle::Event;
use habitus_method::contexts::likeness;
use habitus_method::proof::betting::TRIAL_CHECKS;
use habitus_method::{ContextId, MethodId};
use habitus_store::{Durability, Progress, Store};

/// A new context takes the methods of one that shares this much of its words.
pub const KINSHIP_MIN: f64 = 0.6;
pub const KIN_MAX: usize = 200;
/// One conversation with instructions of its own is no edit.
const MESSAGES_MIN: usize = 3;
/// A context is looked at until it has had this many replies, or twice as many as at its last fit.
const YOUNG_MAX: i64 = 60;

#[derive(Clone, Copy)]
pub struct Succession<'a> {
    pub store: &'a Store,
    pub engine: Engine<'a>,
    pub trainer: Trainer<'a>,
}

impl Succession<'_> {
    /// The earlier context that is most like this one, of those with tools in which a method answers.
    fn kin_of(&self, context: ContextId) -> Result<Option<ContextId>> {
        let (contexts, mut best) = (self.store.contexts(), None);
        let own = contexts.context(context)?;
        let earlier =
            self.store.fits().fitted_contexts()?.into_iter().filter(|other| *other < context && own.offers_tools());
        for other in earlier.rev().take(KIN_MAX) {
            let theirs = contexts.context(other)?;
            let kinship = likeness(&own, &theirs);
            // Requests like a frame's get a frame of their own, and that is its heir.
            let is_alike = theirs.tools == own.tools && (contexts.is_frame(context)? || !contexts.is_frame(other)?);
            if is_alike && kinship >= KINSHIP_MIN && best.is_none_or(|(most, _)| kinship > most) {
                let methods = self.trainer.catalog.all_fitted(Some(other))?;
                best = methods
                    .iter()
                    .any(|own| own.may_answer() && own.method.needs_proof())
                    .then_some((kinship, other))
                    .or(best);
            }
        }
        Ok(best.map(|(_, other)| other))
    }

    fn adopt(&self, progress: &Progress) -> Result<bool> {
        let context = progress.context;
        let is_due = progress.all <= YOUNG_MAX || progress.all >= 2 * progress.seen && progress.seen <= YOUNG_MAX;
        if !is_due || self.store.rounds().messages(context)? < MESSAGES_MIN {
            return Ok(false);
        }
        let Some(parent) = self.kin_of(context)? else { return Ok(false) };
        let line = Line::plain(format!(
            "The instructions of context {parent} seem to have changed, and are now context {context}. Its requests go to \
            the model until {TRIAL_CHECKS} replies have shown that what was learned still holds."
        ));
        let adopted = |store: &Store| store.lineage().adopt(context, parent).map(|()| Some(Event::Warned { line }));
        self.engine.submit(Durability::Logged, adopted).map(|_| true)
    }

    fn end_trial(&self, Progress { context, model, .. }: &Progress, parent: ContextId) -> Result<bool> {
        let (ledgers, max_error) = (self.store.ledgers(), self.trainer.catalog.max_error_of(*context)?);
        let tally = ledgers.read(*context, model)?.ledger.tally();
        if tally.checks < TRIAL_CHECKS || tally.errors >= 1.0 && tally.rate() > max_error {
            return Ok(false);
        }
        let ended = |store: &Store| {
            let mut own = ledgers.read(*context, model)?;
            if store.lineage().parent(*context)? == Some((parent, false)) {
                own.ledger.inherit(&ledgers.read(parent, model)?.ledger);
                ledgers.save(*context, model, &own)?;
            }
            store.lineage().end_trial(*context).map(|()| None)
        };
        self.engine.submit(Durability::Logged, ended).map(|_| true)
    }

    /// Refits a model's imitations where that is due, and at once where a trial begins or ends.
    pub fn refit(&self, progress: &Progress, trigger: RetrainTrigger) -> Result<Vec<MethodId>> {
        let parent = self.store.lineage().parent(progress.context)?;
        let has_begun = parent.is_none() && self.adopt(progress)?;
        let mut changed = self.trainer.refit(progress, if has_begun { RetrainTrigger::Now } else { trigger })?;
        if let Some((parent, false)) = parent
            && self.end_trial(progress, parent)?
        {
            changed.extend(self.trainer.refit(progress, RetrainTrigger::Now)?);
        }
        Ok(changed)
    }
}
