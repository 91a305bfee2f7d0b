//! Files what the owner teaches, confirms, corrects and rejects.

use super::{ReplyFiler, SceneCache};
use anyhow::{Context, Result};
use habitus_core::cycle::Reader;
use habitus_method::conversation::Conversation;
use habitus_method::{ContextId, EventId, RequestId, TextId};
use habitus_store::{ExampleRow, ExampleVerdict, Store, StoredRequest};
use std::collections::{BTreeMap, BTreeSet};

pub struct NewExample {
    pub conversation: Conversation,
    pub output: String,
    /// The file and the line.
    pub source: (String, u64),
}

/// What teaching changed.
#[derive(Default)]
pub struct Taken {
    pub contexts: BTreeSet<ContextId>,
    pub added: usize,
    pub known: usize,
    /// How many of those added took the place of another answer.
    pub replaced: usize,
    /// The rows of each input that was given different answers at once. None of them is used.
    pub disputes: Vec<Vec<String>>,
    /// The inputs among those that had an answer already, each with that answer. It stays.
    pub kept: Vec<(String, String)>,
    pub has_changes: bool,
}

/// A taught request with a longer last message is filed under its frame: templates could not read it whole.
const UNFRAMED_BYTES_MAX: usize = 1_000;

impl NewExample {
    pub fn is_long(&self) -> bool {
        self.conversation.turns.last().is_some_and(|(_, text)| text.len() > UNFRAMED_BYTES_MAX)
    }
}

#[derive(Clone, Copy)]
pub struct ExampleFiler<'a> {
    pub store: &'a Store,
    pub scenes: &'a SceneCache,
}

impl ExampleFiler<'_> {
    pub(super) fn reply_filer(&self) -> ReplyFiler<'_> {
        ReplyFiler { store: self.store, scenes: self.scenes }
    }

    /// Rows that come together stay together, so one long row files them all under their frame.
    fn filed_under(&self, example: &NewExample, has_long: bool) -> Result<(ContextId, String)> {
        let (request, masked) = (&example.conversation, example.conversation.masked());
        Ok(match self.store.contexts().framed(&masked)? {
            Some((context, varies_early, text)) if varies_early || has_long => (context, request.clock_line() + &text),
            _ => {
                let with_history = !self.scenes.is_complete_command(request, &example.output);
                (self.store.contexts().keep_context(&masked.opening(with_history))?, request.input())
            }
        })
    }

    pub fn teach(&self, examples: &[NewExample], batch: EventId) -> Result<Taken> {
        let store = self.store;
        let mut rows: Vec<(TextId, TextId, &NewExample)> = Vec::new();
        let mut answers: BTreeMap<TextId, Vec<usize>> = BTreeMap::new();
        for example in examples {
            let conversation = store.texts().keep_conversation(&example.conversation)?;
            answers.entry(conversation).or_default().push(rows.len());
            rows.push((conversation, store.texts().keep(&example.output)?, example));
        }
        let (mut taken, has_long) = (Taken::default(), examples.iter().any(NewExample::is_long));
        for (at, &(conversation, output, example)) in rows.iter().enumerate() {
            let (context, input) = self.filed_under(example, has_long)?;
            taken.contexts.insert(context);
            let (same_input, earlier) = (&answers[&conversation], store.examples().verified(conversation)?.answer);
            let is_disputed = same_input.iter().any(|other| rows[*other].1 != output);
            if is_disputed && same_input[0] == at {
                let sources = same_input.iter().map(|other| &rows[*other].2.source);
                taken.disputes.push(sources.map(|(file, line)| format!("{file}:{line}")).collect());
                if let Some((_, answer)) = earlier {
                    taken.kept.push((example.conversation.input(), store.texts().text(answer)?));
                }
            }
            let is_known = earlier.is_some_and(|(_, known)| known == output);
            // A file that is taught again must not undo the corrections and the changes of rule since.
            let is_settled = store.examples().is_settled(conversation, output, is_disputed)?;
            taken.known += usize::from(!is_disputed && (is_known || is_settled));
            if is_settled || is_known && (is_disputed || self.was_last_taught(conversation, output)?) {
                continue;
            }
            if !is_disputed && !is_known {
                store.examples().make_room(conversation, output, Reader::ANYONE)?;
            }
            let (input, file) =
                (store.texts().keep(&input)?, Some((store.texts().keep(&example.source.0)?, example.source.1)));
            let verdict = if is_disputed { ExampleVerdict::Disputed } else { ExampleVerdict::Taught };
            let row = ExampleRow { context, conversation, input, output, verdict, batch, request: None, file };
            let id = store.examples().add_example(&row)?;
            taken.has_changes = true;
            if is_known {
                store.verdicts().hold_in_reserve(id)?;
            } else if !is_disputed {
                taken.contexts.extend(self.reply_filer().note_round(
                    conversation,
                    &example.conversation,
                    output,
                    verdict,
                )?);
                taken.added += 1;
                taken.replaced += usize::from(earlier.is_some());
            }
        }
        Ok(taken)
    }

    /// An answer that only a verdict gave would go if that were taken back.
    fn was_last_taught(&self, conversation: TextId, output: TextId) -> Result<bool> {
        let claims = self.store.verdicts().claims(conversation)?;
        Ok(claims.iter().rfind(|claim| claim.request.is_none()).is_some_and(|claim| claim.output == output))
    }

    pub(super) fn add_from_request(
        &self,
        id: RequestId,
        output: TextId,
        verdict: ExampleVerdict,
        batch: EventId,
    ) -> Result<()> {
        let store = self.store;
        let StoredRequest { past, input, .. } =
            store.requests().request(id)?.with_context(|| format!("request {id} is missing"))?;
        let request = store.texts().conversation(past.conversation)?;
        // What follows earlier turns may lean on them, unless a method read it as a complete command.
        let context = if past.method.is_some() && request.ends_with_user() || store.contexts().is_frame(past.context)? {
            past.context
        } else {
            store.contexts().keep_context(
                &request.context(!self.scenes.is_complete_command(&request, &store.texts().text(output)?)),
            )?
        };
        let conversation = past.conversation;
        self.reply_filer().note_round(conversation, &request, output, verdict)?;
        let example = store.examples().add_example(&ExampleRow {
            context,
            conversation,
            input,
            output,
            verdict,
            batch,
            request: Some(id),
            file: None,
        })?;
        if verdict != ExampleVerdict::Wrong {
            store.uses().note_reliance(example, &store.uses().relied_on(id, input, output)?)?;
        }
        Ok(())
    }

    /// Makes this the request's verified answer, in place of any other.
    pub fn verify(&self, id: RequestId, output: TextId, verdict: ExampleVerdict, batch: EventId) -> Result<()> {
        let Some(StoredRequest { past, .. }) = self.store.requests().request(id)? else { return Ok(()) };
        let reader = self.store.readers().reader_of(id)?;
        if self
            .store
            .examples()
            .verified_for(past.conversation, reader)?
            .answer
            .is_some_and(|(_, known)| known == output)
        {
            return Ok(());
        }
        self.store.examples().make_room(past.conversation, output, reader)?;
        self.add_from_request(id, output, verdict, batch)
    }

    /// Records a known mistake, and withdraws it if it was a verified answer.
    pub fn quarantine(&self, id: RequestId, output: TextId, batch: EventId) -> Result<()> {
        let Some(StoredRequest { past, .. }) = self.store.requests().request(id)? else { return Ok(()) };
        let verified = self.store.examples().verified_for(past.conversation, self.store.readers().reader_of(id)?)?;
        self.store.replies().withdraw_reply(past.conversation, output)?;
        if let Some((example, _)) = verified.answer.filter(|(_, known)| *known == output) {
            self.store.examples().mark_wrong(example)?;
        }
        if verified.mistakes.contains(&output) {
            Ok(())
        } else {
            self.add_from_request(id, output, ExampleVerdict::Wrong, batch)
        }
    }
}
