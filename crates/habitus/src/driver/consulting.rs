//! Puts a request to the label and record methods of its contexts.

use super::{Asking, Driver, StoredPart};
use crate::store::{Durability, StoredFit};
use anyhow::Result;
use habitus_core::cycle::{Opinion, Reading, Request};
use habitus_learners::{CONFIRMATIONS, Guess};
use habitus_method::contexts::Mode;
use habitus_method::conversation::{Conversation, Role, without_clock};
use habitus_method::tools::{Round, Scene, history};
use habitus_method::{ContextId, MethodId, Stage};
use habitus_text::sentence::Sentence;

/// A fit that may speak, with the text that it reads.
struct Voice {
    stored: StoredFit,
    text: String,
    /// Its context holds all the earlier turns.
    knows_history: bool,
    /// Its context is the request's, and not the one without its tools.
    is_own: bool,
    rank: usize,
}

struct Hearing<'a> {
    driver: &'a Driver,
    request: &'a Request,
    conversation: &'a Conversation,
}

impl Driver {
    /// Commands that were taught with no list of tools serve a request that offers their tool.
    pub(super) fn context_without_tools(&self, conversation: &Conversation) -> Result<Option<ContextId>> {
        if !conversation.offers_tools() {
            return Ok(None);
        }
        self.store.find_context(&Conversation { tools: None, ..conversation.opening(false) }.masked())
    }

    /// The verified fits first.
    fn voices(&self, conversation: &Conversation, readings: &[Reading]) -> Result<Vec<Voice>> {
        let last = readings[readings.len() - 1];
        let without_tools = self.context_without_tools(conversation)?.map(|context| Reading { context, ..last });
        let mut voices = Vec::new();
        for (rank, reading) in readings.iter().chain(&without_tools).enumerate() {
            for stored in self.store.fits(reading.context)? {
                let knows_history = !conversation.has_history()
                    || self.store.context(reading.context)?.turns.len() + 1 >= conversation.turns.len();
                let text = without_clock(&self.store.text(reading.input)?).to_owned();
                voices.push(Voice { stored, text, knows_history, is_own: rank < readings.len(), rank });
            }
        }
        voices.sort_by_key(|voice| !voice.stored.model.is_empty());
        Ok(voices)
    }

    pub(super) fn opinion(&self, request: &Request, allows_forms: bool) -> Result<Opinion> {
        if !self.store.has_parts()? {
            return Ok(Opinion::Unlike);
        }
        let conversation = self.store.conversation(request.conversation)?;
        let hearing = Hearing { driver: self, request, conversation: &conversation };
        if conversation.turns.last().is_some_and(|(role, _)| *role != Role::User) {
            return Round::last_in(&conversation)
                .filter(Round::is_bare_success)
                .map_or(Ok(Opinion::Unlike), |round| hearing.confirmation(&round));
        }
        let voices = self.voices(&conversation, &request.readings)?;
        match hearing.command(&voices)? {
            Opinion::Unlike if allows_forms => hearing.form(&voices),
            opinion => Ok(opinion),
        }
    }

    /// The best reply of the first form that reads the request, however unsure. It writes to the mind, as `eval` may.
    pub fn guess(&mut self, conversation: &Conversation) -> Result<Option<(MethodId, Guess)>> {
        let mut readings = Vec::new();
        if self.store.has_parts()? && conversation.turns.last().is_some_and(|(role, _)| *role == Role::User) {
            self.submit(Durability::Logged, |store| {
                readings = Asking::new(conversation.clone(), None).stored(store, Mode::Auto)?.readings;
                Ok(None)
            })?;
        }
        for voice in if readings.is_empty() { Vec::new() } else { self.voices(conversation, &readings)? } {
            let Some((form, text)) =
                voice.stored.fit.form_for(&voice.text).filter(|_| voice.knows_history && voice.is_own)
            else {
                continue;
            };
            let vector = if form.needs_vector { self.vectors(&[text])?.concat() } else { Vec::new() };
            let method = self.store.part(voice.stored.context, &voice.stored.model, &form.key())?;
            return Ok(method.map(|(method, _)| (method, form.guess(text, &vector))));
        }
        Ok(None)
    }
}

impl Hearing<'_> {
    /// The method, unless it imitates another model than the request's.
    fn part(&self, voice: &Voice, key: &str) -> Result<Option<StoredPart>> {
        let is_meant = |part: &StoredPart| {
            part.steering.approved
                || part.imitates.is_none()
                || self.request.model.is_none()
                || part.imitates == self.request.model
        };
        Ok(self.driver.part_in(&voice.stored, key, self.request.mode)?.filter(is_meant))
    }

    fn answer(&self, part: &StoredPart, reply: &str, is_unusual: bool) -> Result<Opinion> {
        Ok(Opinion::Answer { method: part.id, context: part.context, text: self.driver.store.keep(reply)?, is_unusual })
    }

    fn declined(&self, part: Option<&StoredPart>, why: &str, guess: Option<&Guess>) -> Result<Opinion> {
        let store = &self.driver.store;
        let nearest =
            guess.into_iter().flat_map(|guess| &guess.nearest).filter_map(|id| store.as_recalled(*id).transpose());
        let why = match part {
            Some(part) => format!("method {} ({}) declines: {why}", part.id, crate::report::excerpt(&part.part.name)),
            None => format!("it is like a known command, but {why}"),
        };
        Ok(Opinion::Declined {
            method: part.map(|part| part.id),
            why: store.keep(&why)?,
            nearest: nearest.collect::<Result<_>>()?,
        })
    }

    fn scene(&self) -> Scene {
        self.driver.store.scene(self.conversation)
    }

    fn command(&self, voices: &[Voice]) -> Result<Opinion> {
        let (mut opinion, mut unproven, mut scene) = (Opinion::Unlike, None, None);
        for voice in voices.iter().filter(|voice| !voice.stored.fit.phrasebook.is_empty()) {
            let book = &voice.stored.fit.phrasebook;
            let heard = match book.hear(&voice.text, scene.get_or_insert_with(|| self.scene())) {
                Ok(heard) if voice.is_own || !heard.call.tool.is_empty() => heard,
                Err(Some(why)) if opinion == Opinion::Unlike => return self.declined(None, &why, None),
                _ => continue,
            };
            let Some(part) = self.part(voice, &heard.key)? else { continue };
            let leans = !voice.knows_history
                && history::may_change_meaning(self.conversation, &Sentence::new(&voice.text), heard.names_its_target);
            let is_vouched_for = heard.is_repeat && part.stage == Stage::Candidate && !part.needs_approval;
            let why = match () {
                () if leans => Some("it may lean on the earlier turns".to_owned()),
                () if unproven.get_or_insert_with(|| heard.call.key()) != &heard.call.key() => {
                    Some("the verified examples suggest another call".to_owned())
                }
                () => part
                    .need()
                    .filter(|_| !is_vouched_for)
                    .or(book.doubt(&heard, self.driver.learning.max_error).map(str::to_owned)),
            };
            match why {
                None => return self.answer(&part, &heard.reply, heard.is_unusual),
                Some(why) if part.stage == Stage::Disabled => return self.declined(Some(&part), &why, None),
                Some(why) if opinion == Opinion::Unlike => opinion = self.declined(Some(&part), &why, None)?,
                Some(_) => {}
            }
        }
        Ok(opinion)
    }

    fn form(&self, voices: &[Voice]) -> Result<Opinion> {
        let (store, mut opinion) = (&self.driver.store, Opinion::Unlike);
        // An imitation speaks only for the most specific context: another's fixed text may ask for another reply.
        for voice in voices
            .iter()
            .filter(|voice| voice.knows_history && voice.is_own && (voice.rank == 0 || voice.stored.model.is_empty()))
        {
            let Some((form, text)) = voice.stored.fit.form_for(&voice.text) else { continue };
            let Some(part) = self.part(voice, &form.key())? else { continue };
            let is_readable = !form.needs_vector || voice.stored.embedder == store.embedder()?;
            // One that may not answer still finds examples for the model, if it has verified ones.
            let (mut guess, is_of_use) =
                (None, part.stage.answers() || part.imitates.is_none() && part.stage != Stage::Disabled);
            if is_readable && is_of_use {
                let id = store.keep(text)?;
                let Some(vector) = (if form.needs_vector { store.vector(id)? } else { Some(Vec::new()) }) else {
                    return Ok(Opinion::NeedsVector(id));
                };
                store.share_vector(id, self.request.readings[voice.rank].input)?;
                guess = Some(form.guess(text, &vector));
            }
            let why = match (part.need(), &guess) {
                (Some(need), _) => need,
                (None, None) => "it waits to be fitted with the new embedder".to_owned(),
                (None, Some(guess)) => match guess.within(part.part.doubt_max) {
                    Ok(reply) => return self.answer(&part, reply, guess.doubt > part.part.doubt_max / 2.0),
                    Err(why) => why,
                },
            };
            if opinion == Opinion::Unlike {
                opinion = self.declined(Some(&part), &why, guess.as_ref())?;
            }
            if part.stage == Stage::Disabled && part.imitates.is_none() {
                break;
            }
        }
        Ok(opinion)
    }

    /// Only after a command that one call fulfils: otherwise the model may have more calls to make.
    fn confirmation(&self, round: &Round) -> Result<Opinion> {
        let (driver, scene) = (self.driver, self.scene());
        let voices = driver.voices(self.conversation, &driver.store.readings_of_round(self.conversation, round)?)?;
        let reads_it_so = |voice: &Voice| {
            let book = &voice.stored.fit.phrasebook;
            book.hear(&voice.text, &scene).is_ok_and(|heard| heard.call.key() == round.call.key())
        };
        if !voices.iter().any(reads_it_so) {
            return Ok(Opinion::Unlike);
        }
        let is_taken_over = matches!(
            Hearing { conversation: &self.conversation.opening(false), ..*self }.command(&voices)?,
            Opinion::Answer { .. }
        );
        for voice in &voices {
            let Some(reply) = voice.stored.fit.confirmations.after(&round.call, &scene) else { continue };
            let Some(part) = self.part(voice, CONFIRMATIONS)? else { continue };
            return match part.need() {
                Some(need) => self.declined(Some(&part), &need, None),
                None if part.imitates.is_some() && !is_taken_over && !part.steering.approved => continue,
                None => self.answer(&part, &reply, false),
            };
        }
        Ok(Opinion::Unlike)
    }
}
