//! Commits cycles: each is one transaction, with its events, its tape and its writes.

mod pool;
mod replay;
mod tables;

pub use pool::Pool;
pub use replay::replay;

use crate::backend::Readers;
use crate::clock::Clock;
use crate::config::Config;
use crate::filing::{ExampleFiler, SceneCache, VerdictFiler};
use crate::library::{Gatekeeper, HeldEvidence, LastRequest, LoadedMethods, Pollster, PrivateWords};
use anyhow::{Result, anyhow};
use habitus_core::cycle::{self, Effect, Event, Fault, Inputs, MindMode, Outcome, RULES, State, Write};
use habitus_method::folds::hash;
use habitus_method::{Error, EventId};
use habitus_method::{MethodId, RequestId, TextId};
use habitus_store::OpenDispute;
use habitus_store::{CycleRecord, Durability, ExampleVerdict, Store, digest};
use std::cell::RefCell;
use std::time::Instant;
use tables::Lookups;

/// All that is held by the ids of rows.
#[derive(Default)]
pub struct Caches {
    pub scenes: SceneCache,
    pub loaded: LoadedMethods,
    pub held_evidence: HeldEvidence,
    pub last_request: LastRequest,
    pub private_words: PrivateWords,
}

impl Caches {
    pub fn clear(&self) {
        self.loaded.clear();
        self.private_words.clear();
        self.clear_requests();
    }

    /// Only what is held by the ids of requests' texts.
    pub fn clear_requests(&self) {
        self.scenes.clear();
        self.held_evidence.clear();
        self.last_request.clear();
    }
}

#[derive(Clone, Copy)]
pub struct Engine<'a> {
    pub store: &'a Store,
    pub config: &'a Config,
    pub clock: Clock,
    pub pollster: Pollster<'a>,
    pub gatekeeper: Gatekeeper<'a>,
    pub pool: &'a RefCell<Pool>,
    pub caches: &'a Caches,
    pub readers: &'a Readers,
}

fn describe(fault: Fault) -> anyhow::Error {
    match fault {
        Fault::Store(why) | Fault::Diverged(why) => anyhow!(why),
        Fault::Erased => anyhow!("a text that this needs has been erased"),
    }
}

/// Binds all that a cycle read to all that it did. `tape` and `steps` are JSON.
fn seal(
    at: i64,
    events: &[(EventId, Event)],
    [tape, steps]: [&str; 2],
    state: &State,
    outcome: &Outcome,
) -> Result<[u8; 16]> {
    let Outcome { steps: _, writes, effects, filed } = outcome;
    let mut all = Vec::with_capacity(4_096);
    serde_json::to_writer(&mut all, &(events, filed))?;
    Ok(digest(postcard::to_extend(&(at, tape, steps, writes, effects, state), all)?))
}

/// Whether the cycle turned an event down. The mind is then sound and unchanged.
pub fn is_a_refusal(error: &anyhow::Error) -> bool {
    matches!(error.downcast_ref(), Some(Error::Refused(_) | Error::NotFound(_)))
}

impl Engine<'_> {
    /// One transaction: the changes that `prepare` makes, the event that it returns, and the cycle that reads it.
    pub fn submit(
        &self,
        durability: Durability,
        prepare: impl FnOnce(&Store) -> Result<Option<Event>>,
    ) -> Result<Vec<Effect>> {
        self.store.begin(durability)?;
        let effects = prepare(self.store).and_then(|event| event.map_or(Ok(Vec::new()), |event| self.cycle(event)));
        // Ids that were rolled back will be given out again.
        self.store.end(effects).inspect_err(|_| self.caches.clear())
    }

    /// An event of the owner's. It is on the disk when this returns, with the id of what it made.
    pub fn command(&self, event: impl FnOnce(&Store) -> Result<Event>) -> Result<Option<i64>> {
        let effects = self.submit(Durability::Synced, |store| event(store).map(Some))?;
        Ok(effects.iter().find_map(|effect| if let Effect::Made(id) = effect { Some(*id) } else { None }))
    }

    /// Puts the mind in a job's mode while the work runs.
    pub fn during<T>(&self, mode: MindMode, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.submit(Durability::Logged, |_| Ok(Some(Event::Job { mode, has_ended: false })))?;
        let done = work();
        let ended = self.submit(Durability::Logged, |_| Ok(Some(Event::Job { mode, has_ended: true })));
        done.and_then(|value| ended.map(|_| value))
    }

    fn cycle(&self, event: Event) -> Result<Vec<Effect>> {
        let (started, at) = (Instant::now(), self.clock.now());
        let mut state = self.store.log().load_state()?;
        let (id, has_forgotten) = (self.store.log().append_event(&event)?, matches!(event, Event::Forgotten(_)));
        let is_the_next = id.0 == state.cursor.0 + 1;
        let events = if is_the_next { vec![(id, event)] } else { self.store.log().events(state.cursor, id)? };
        let mut lookups = Lookups(*self);
        let mut inputs = Inputs::live(&mut lookups);
        let outcome = cycle::run(&mut state, at, &events, &mut inputs).map_err(describe)?;
        let tape = inputs.into_tape();
        if let Some(Effect::Refuse(why)) = outcome.effects.iter().find(|effect| matches!(effect, Effect::Refuse(_))) {
            return Err(why.clone().into());
        }
        outcome.writes.iter().try_for_each(|write| self.apply(write, at))?;
        let steps = serde_json::to_string(&outcome.steps)?;
        let record = CycleRecord {
            number: state.cycle,
            at,
            rules: RULES,
            cursor: state.cursor,
            digest: seal(at, &events, [&tape, &steps], &state, &outcome)?,
            inputs: tape,
            steps,
            micros: started.elapsed().as_micros() as i64,
        };
        // Replay loses the state at an erased text, and finds it again here.
        if has_forgotten {
            self.store.log().save_snapshot(&state)?;
        }
        self.store.log().save_cycle(&record, state)?;
        self.store.retention().note_cycle(self.bytes_max())?;
        Ok(outcome.effects)
    }

    /// Has an audit's request put to the model again.
    fn dispute(&self, request: RequestId, method: MethodId, answer: TextId) -> Result<()> {
        let Some(entry) = self.pollster.catalog.entry(method, None)? else { return Ok(()) };
        let conversation = self.store.log().conversation_of(request)?;
        let scene = self.pollster.scenes.of_stored(self.store, conversation)?;
        let answer = hash(&[&entry.method.meaning(&self.store.texts().text(answer)?, &scene)]);
        self.store.disputes().open(OpenDispute { request, context: entry.context, method, answer }).map(drop)
    }

    fn apply(&self, write: &Write, now: i64) -> Result<()> {
        let filer = ExampleFiler { store: self.store, scenes: self.pollster.scenes };
        match *write {
            Write::Answer(ref answer) => self.store.requests().save_answer(answer),
            Write::Wait(request, ref pending) => self.store.waiting().add(request, pending, now),
            Write::Place { context, input, space } => self.store.placement().place_request(context, input, space, now),
            Write::Verify { request, output, is_correction, batch } => filer.verify(
                request,
                output,
                if is_correction { ExampleVerdict::Corrected } else { ExampleVerdict::Confirmed },
                batch,
            ),
            Write::Quarantine { request, output, batch } => filer.quarantine(request, output, batch),
            Write::Draw(request, ref path) => self.store.edges().note_draw(request, path),
            Write::Judge { request, verdict, batch } => VerdictFiler(filer).judge(request, verdict, batch),
            Write::Compare { method, conversation, answer, reply } => self.gatekeeper.evidence.compare(
                method,
                conversation,
                &self.store.texts().text(answer)?,
                &self.store.texts().text(reply)?,
            ),
            Write::Watch(method, ref watch) => self.store.audits().save_watch(method, watch),
            Write::Audited { request, method, answer, reply, agreed } => {
                self.store.audits().save(request, method, answer, reply, agreed)?;
                if agreed { Ok(()) } else { self.dispute(request, method, answer) }
            }
            Write::SecondOpinion(method) => self.store.outcomes().queue_second_opinions(method),
            Write::Suspend(method) => self.store.methods().suspend(method),
            Write::QueueSpotCheck(request, method) => self.store.model_work().queue_spot_check(request, method),
            Write::Failure { method, why } => self.store.methods().note_failure(method, why),
            Write::Use { request, belief, is_origin } => self.store.uses().note_use(request, belief, is_origin),
            Write::Link { earlier, later, change } => {
                self.store.links().add(cycle::Link { earlier, later, likeness: 0.0, change, is_a_reply: true })
            }
            Write::OutdateAnswers(belief) => self.store.uses().outdate_answers(belief),
            Write::OutdateAnswersLike(fact) => self.store.uses().outdate_answers_like(fact),
        }
    }

    fn bytes_max(&self) -> u64 {
        u64::from(self.config.retention.max_megabytes) * 1_000_000
    }

    /// Returns how many cycles left the log.
    pub fn keep_within_size(&self) -> Result<usize> {
        self.store.retention().keep_within(self.bytes_max())
    }

    /// Makes room now, if the file would outgrow its limit before the background has.
    pub fn keep_up(&self) -> Result<()> {
        if self.store.retention().is_pressing(self.bytes_max())? { self.keep_within_size().map(drop) } else { Ok(()) }
    }
}
