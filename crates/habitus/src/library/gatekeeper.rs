//! Brings an answer before the gate, with all that the store knows for and against it.

use super::private_words::may_be_personal;
use super::stops::{STOPPED, is_stopped};
use super::{Catalog, Entry, GateEvidence, Pollster, PrivateWords, SchemaCache};
use crate::clock::{Clock, moment};
use crate::filing::ContextFinder;
use anyhow::Result;
use habitus_cognition::memory::mention::whole_words;
use habitus_core::cycle::{Claimant, Submission};
use habitus_method::gate::{Claim, Coverage, Fingerprint, Gate, Outcome, Part, Policy, Refusal};
use habitus_method::tools::Toolbox;
use habitus_method::{Output, Request, TextId};
use habitus_store::Store;

#[derive(Clone, Copy)]
pub struct Gatekeeper<'a> {
    pub store: &'a Store,
    pub clock: Clock,
    pub catalog: Catalog<'a>,
    pub pollster: Pollster<'a>,
    pub evidence: GateEvidence<'a>,
    pub schemas: &'a SchemaCache,
    pub private_words: &'a PrivateWords,
}

impl Gatekeeper<'_> {
    /// An approval holds under the prefix that its tool has since been given.
    fn is_approved(&self, submission: &Submission, request: &Request, key: &str) -> Result<bool> {
        let (store, own) = (self.store, submission.readings.iter().map(|reading| reading.context));
        let ancestors = store.lineage().trusted_ancestors(submission.readings[0].context)?;
        let today = |key: &str| {
            let (tool, rest) = key.strip_prefix("call ")?.split_once(' ')?;
            Some(format!("call {} {rest}", request.scene.tools().successor(tool, &Toolbox::default())?))
        };
        for context in own.chain(ContextFinder(store).without_tools(&request.conversation)?).chain(ancestors) {
            for fit in self.catalog.fits(context)? {
                for (approved, _) in
                    store.fits().steerings(context, &fit.shelf)?.iter().filter(|(_, own)| own.approved && !own.disabled)
                {
                    if approved == key || today(approved).as_deref() == Some(key) {
                        return Ok(true);
                    }
                }
            }
        }
        Ok(false)
    }

    /// The answers that were marked wrong. For a method, also those to the same request from another speaker or
    /// with other unknown fields, since it reads neither.
    fn mistakes(&self, submission: &Submission, claimant: Claimant) -> Result<Vec<TextId>> {
        let (examples, texts) = (self.store.examples(), self.store.texts());
        let mut mistakes = examples.verified(submission.conversation)?.mistakes;
        for reading in submission.readings.iter().filter(|_| claimant != Claimant::Taught) {
            for (conversation, output) in examples.mistakes_on(reading.input)? {
                let (own, other) = (texts.outline(submission.conversation)?, texts.outline(conversation)?);
                if (own.turns, own.tools) == (other.turns, other.tools) {
                    mistakes.push(output);
                }
            }
        }
        Ok(mistakes)
    }

    /// Whether the answer has another end user's word, which the method has not taken from this request.
    fn gives_away(&self, submission: &Submission, request: &Request, by: &Entry, output: &Output) -> Result<bool> {
        if submission.caller.is_the_owner() {
            return Ok(false);
        }
        let mut words = self.private_words.in_answer(self.store, output, submission.caller.reader())?;
        if words.is_empty() {
            return Ok(false);
        }
        // What code writes and does not hold, it has computed.
        if let Some(listed) = by.listed {
            let held = whole_words(&self.store.texts().text(listed.body)?);
            words.retain(|word| held.contains(word));
        }
        for said in request.conversation.clone().into_texts().map(|text| whole_words(&text)) {
            words.retain(|word| !said.contains(word));
        }
        Ok(!words.is_empty())
    }

    /// Whether a rule that only another end user's examples support may hold a figure of theirs.
    fn is_anothers_rule(&self, submission: &Submission, request: &Request, by: &Entry) -> Result<bool> {
        if submission.caller.is_the_owner() || by.steering.approved {
            return Ok(false);
        }
        // Its fixed text may be glued to what it copies, and is then no word that could be known as private.
        if by.description.kind == "transformation" {
            let checks =
                by.method.checks(by.steering.terms(self.catalog.max_error_of(by.context)?, by.imitates.is_some()));
            let agreeing: Vec<_> =
                checks.into_iter().filter(|(_, own)| *own != Outcome::Differed).map(|(id, _)| id).collect();
            return self.store.readers().are_of_one_other(&agreeing, submission.caller.reader());
        }
        if by.listed.is_none() {
            return Ok(false);
        }
        let said = request.conversation.turns.last().map_or("", |(_, text)| text);
        Ok(self.store.readers().rests_on_one_other(by.id, submission.caller.reader())?
            && may_be_personal(&self.store.methods().method(by.id)?.method.code, said))
    }

    pub fn check(&self, submission: &Submission, claimant: Claimant, answer: TextId) -> Result<Result<(), Refusal>> {
        let (store, request) = (self.store, self.pollster.request(submission)?);
        let output = Output::from_stored(&store.texts().text(answer)?, request.offers_tools());
        if is_stopped(store, &request, &output)? {
            return Ok(Err(Refusal::Forbidden(STOPPED.to_owned())));
        }
        let mistakes = self.mistakes(submission, claimant)?.into_iter().map(|id| store.texts().text(id));
        let gate = Gate {
            policy: Policy {
                max_error: self.catalog.max_error_of(submission.readings[0].context)?,
                ..self.catalog.config.learning.policy()
            },
            schemas: self.schemas,
            mistakes: &mistakes.collect::<Result<Vec<_>>>()?,
            is_approved: &|key| self.is_approved(submission, &request, key).unwrap_or(false),
            today: moment(self.clock.now()).local().date(),
        };
        let (by, reader, is_repeat) = match claimant {
            Claimant::Method { by, is_repeat } => (by, by, is_repeat),
            Claimant::FollowUp { by, command } => (by, command, false),
            Claimant::Taught | Claimant::Talk | Claimant::Findings => {
                let reads = |part: Part| match claimant {
                    Claimant::Taught => true,
                    // It has read the instructions and the turns to tell talk from a task.
                    Claimant::Talk => !matches!(part, Part::Field(_)),
                    _ => false,
                };
                let parts = match claimant {
                    Claimant::Taught => Fingerprint::default(),
                    _ => Fingerprint::of(&request.conversation, false),
                };
                let claim = Claim {
                    output: &output,
                    status: None,
                    is_repeat: false,
                    reads: &reads,
                    parts: &parts,
                    coverage: &Coverage::default(),
                };
                return Ok(gate.check(&request, &claim));
            }
        };
        let mode = Some(submission.mode);
        let (Some(entry), Some(reader)) =
            (self.catalog.entry(by.method, mode)?, self.catalog.entry(reader.method, mode)?)
        else {
            return Ok(Err(Refusal::NotInService));
        };
        let entry = self.pollster.waiving(entry, submission)?;
        if self.gives_away(submission, &request, &entry, &output)? {
            return Ok(Err(Refusal::Forbidden("has a word that only another end user has been given".to_owned())));
        }
        if self.is_anothers_rule(submission, &request, &entry)? {
            return Ok(Err(Refusal::Forbidden("follows a rule that has held for only one other end user".to_owned())));
        }
        let mut outline = store.texts().outline(submission.conversation)?;
        if matches!(claimant, Claimant::FollowUp { .. }) {
            // It has read the call and its result, and stands or falls with the command before them.
            outline.turns.truncate(outline.turns.len().saturating_sub(2));
        }
        // A call that was taught with no list of tools is meant for any list, and is held to this one's schema.
        let is_for_any_tools = (matches!(output, Output::Calls(_)) || entry.id != reader.id)
            && request.offers_tools()
            && store.contexts().context_outline(reader.context)?.tools.is_none();
        // The command was a call, so its approval holds for any time of day here too.
        let is_timeless = entry.id != reader.id && reader.steering.approved;
        let claim = Claim {
            output: &output,
            status: Some(&entry.status()),
            is_repeat,
            reads: &|part| {
                submission.is_a_tool_call
                    || reader.method.reads(part)
                    || part == Part::Tools && is_for_any_tools
                    || is_timeless && matches!(part, Part::Time(_))
            },
            parts: &*self.evidence.fingerprint(outline, reader.context)?,
            coverage: &*self.evidence.coverage(reader.id)?,
        };
        Ok(gate.check(&request, &claim))
    }
}
