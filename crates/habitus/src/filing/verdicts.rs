//! Records verdicts, and takes them back.
//!
//! A conversation's examples follow from what was taught of it and from the verdicts that hold, in their order.
//! So a verdict is undone by going through the others again, whichever came after it.

use super::ExampleFiler;
use anyhow::{Context, Result};
use habitus_core::cycle::{Past, Reader, Verdict};
use habitus_method::{EventId, RequestId, TextId};
use habitus_store::{Claim, ExampleVerdict, StoredVerdict};

enum Said {
    Taught(Claim),
    Judged(StoredVerdict),
}

#[derive(Clone, Copy)]
pub struct VerdictFiler<'a>(pub ExampleFiler<'a>);

impl VerdictFiler<'_> {
    fn past(&self, request: RequestId) -> Result<Past> {
        Ok(self.0.store.requests().request(request)?.with_context(|| format!("request {request} is missing"))?.past)
    }

    /// The examples of a first verdict are left to the cycle's other writes.
    pub fn judge(&self, request: RequestId, verdict: Verdict, batch: EventId) -> Result<()> {
        let store = self.0.store;
        let earlier = store.verdicts().verdict_on(request)?;
        if let Some(earlier) = earlier.filter(|earlier| [Verdict::TakenBack, earlier.verdict].contains(&verdict)) {
            store.verdicts().remove_verdict(earlier)?;
        }
        if verdict != Verdict::TakenBack {
            store.verdicts().add_verdict(StoredVerdict { request, batch, verdict })?;
        }
        earlier.map(|earlier| self.undo(earlier, verdict == Verdict::TakenBack)).transpose()?;
        let holding = store.verdicts().verdict_on(request)?;
        holding.map_or(Ok(()), |own| store.outcomes().judge(request, own.verdict == Verdict::Right))
    }

    fn undo(&self, StoredVerdict { request, batch, .. }: StoredVerdict, is_for_good: bool) -> Result<()> {
        let (store, conversation) = (self.0.store, self.past(request)?.conversation);
        let before = store.verdicts().claims(conversation)?;
        store.outcomes().take_back(request)?;
        for claim in before.iter().filter(|claim| claim.request == Some(request)) {
            store.verdicts().undo_example(claim.example)?;
        }
        for context in store.verdicts().contexts_of(conversation)? {
            store.relearnings().rewind(context, batch)?;
        }
        self.go_through(conversation, &before)?;
        self.renew(conversation, &before)?;
        store.verdicts().outdate_stale(conversation)?;
        self.note_rounds(conversation)?;
        if is_for_good { store.verdicts().leave_spaces(request) } else { Ok(()) }
    }

    /// `before` has the examples as they were while the verdict held.
    fn go_through(&self, conversation: TextId, before: &[Claim]) -> Result<()> {
        let store = self.0.store;
        let claims = store.verdicts().claims(conversation)?;
        let taught = claims.iter().filter(|own| own.request.is_none()).map(|own| (own.batch, Said::Taught(*own)));
        let judged = store.verdicts().verdicts_on(conversation)?.into_iter().map(|own| (own.batch, Said::Judged(own)));
        let mut history: Vec<(EventId, Said)> = taught.chain(judged).collect();
        history.sort_by_key(|(batch, _)| *batch);
        store.verdicts().clear(conversation)?;
        for (_, said) in history {
            match said {
                Said::Taught(claim) if self.answer_to(conversation)? == Some(claim.output) => {}
                Said::Taught(claim) => self.reinstate(conversation, claim, ExampleVerdict::Taught)?,
                Said::Judged(verdict) => self.apply(verdict, &claims, before)?,
            }
        }
        Ok(())
    }

    fn answer_to(&self, conversation: TextId) -> Result<Option<TextId>> {
        Ok(self.0.store.examples().verified(conversation)?.answer.map(|(_, output)| output))
    }

    fn reinstate(&self, conversation: TextId, claim: Claim, status: ExampleVerdict) -> Result<()> {
        let reader = claim.request.map_or(Ok(Reader::ANYONE), |request| self.0.store.readers().reader_of(request))?;
        self.0.store.examples().make_room(conversation, claim.output, reader)?;
        if claim.is_outdated { Ok(()) } else { self.0.store.verdicts().put_in_play(claim.example, status) }
    }

    /// As when it was given, but with the examples that it has made already.
    fn apply(
        &self,
        StoredVerdict { request, batch, verdict }: StoredVerdict,
        claims: &[Claim],
        before: &[Claim],
    ) -> Result<()> {
        let (store, Past { conversation, result, is_stale, .. }) = (self.0.store, self.past(request)?);
        let own = |output| claims.iter().rfind(|claim| claim.request == Some(request) && claim.output == output);
        let (wrong, right, status) = match verdict {
            Verdict::Wrong(right) => (result, right, ExampleVerdict::Corrected),
            _ => (None, result, ExampleVerdict::Confirmed),
        };
        if let Some(output) = wrong {
            own(output).map(|claim| store.verdicts().put_in_play(claim.example, ExampleVerdict::Wrong)).transpose()?;
            self.0.quarantine(request, output, batch)?;
        }
        let Some(output) = right else { return Ok(()) };
        // It agreed with an answer that no longer holds.
        let has_lapsed = is_stale && status == ExampleVerdict::Confirmed
            || before.iter().any(|claim| claim.is_outdated && claim.output == output)
                && claims.iter().all(|claim| claim.output != output || claim.is_outdated);
        match own(output) {
            Some(claim) => self.reinstate(conversation, *claim, status),
            None if has_lapsed => Ok(()),
            None => self.0.verify(request, output, status, batch),
        }
    }

    /// Only an example that is new to a method can suspend it, so an objection that holds again is filed anew.
    fn renew(&self, conversation: TextId, before: &[Claim]) -> Result<()> {
        for claim in self.0.store.verdicts().claims(conversation)? {
            let was_out = before.iter().any(|old| old.example == claim.example && old.status.is_none());
            if let (true, Some(request), Some(status @ (ExampleVerdict::Wrong | ExampleVerdict::Corrected))) =
                (was_out, claim.request, claim.status)
            {
                self.0.add_from_request(request, claim.output, status, claim.batch)?;
                self.0.store.verdicts().hand_over(claim.example, request)?;
            }
        }
        Ok(())
    }

    fn note_rounds(&self, conversation: TextId) -> Result<()> {
        let (store, request) = (self.0.store, self.0.store.texts().conversation(conversation)?);
        store.verdicts().clear_rounds(conversation)?;
        for claim in store.verdicts().claims(conversation)? {
            let note = |status| self.0.reply_filer().note_round(conversation, &request, claim.output, status);
            claim.status.map(note).transpose()?;
        }
        Ok(())
    }
}
