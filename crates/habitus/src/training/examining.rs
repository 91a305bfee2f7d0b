//! Checks a fit's imitations on the requests that came after it, before any fit may learn from their replies.

use super::Trainer;
use crate::filing::{ContextFinder, ReplyFiler};
use crate::library::{Fit, Fitted, earlier_reply};
use anyhow::Result;
use habitus_method::contexts::Mode;
use habitus_method::folds::hash;
use habitus_method::proof::{Band, Check, Ledger, Prover, doubt_cap};
use habitus_method::{
    ContextId, EarlierReply, ExampleId, Limits, MethodId, Output, Prediction, Query, Request, RequestId, Runtime,
    Steering, Value, WordVectors,
};
use habitus_store::{Durability, OpenDispute, StoredRequest};
use std::sync::Arc;

/// A method's best answer to a request, whatever its stage.
pub struct Forecast {
    pub method: MethodId,
    pub band: Band,
    /// As it would be stored. Empty if it has none.
    pub answer: String,
    /// The model had these words before.
    pub is_seen: bool,
}

/// How far one round has come.
pub struct Examined {
    /// A fit may read the replies up to this one.
    pub through: ExampleId,
    /// It stopped early, so that a new fit can be checked on the rest.
    pub is_behind: bool,
    /// The methods whose proof may have changed.
    pub changed: Vec<MethodId>,
}

/// What is stored beside the ledger.
#[derive(Default)]
struct Findings {
    /// Each with the method's answer, if it was sure enough to give it.
    disputes: Vec<(OpenDispute, Option<String>)>,
    bands: Vec<(RequestId, Band)>,
}

struct ExamRuntime<'a> {
    trainer: Trainer<'a>,
    context: ContextId,
    id: RequestId,
    is_approved: bool,
    error: Option<anyhow::Error>,
}

impl Runtime for ExamRuntime<'_> {
    fn run(&mut self, code: &str, args: &[Value]) -> Result<Value, String> {
        self.trainer.runner.run(code, args)
    }

    fn vector(&mut self, text: &str) -> Option<Vec<f32>> {
        self.trainer.embeddings.vectors(&[text]).ok()?.pop()
    }

    fn word_vectors(&mut self, text: &str) -> Option<Arc<WordVectors>> {
        self.trainer.embeddings.word_vectors(&[text]).ok()?.pop().map(Arc::new)
    }

    fn computed(&mut self, text: &str) -> Option<String> {
        let Trainer { catalog, runner, .. } = self.trainer;
        catalog.computed(runner, (self.context, Mode::Auto), text).map_err(|error| self.error = Some(error)).ok()?
    }

    fn earlier_reply(&mut self) -> Option<EarlierReply> {
        let Trainer { store, catalog, .. } = self.trainer;
        let found = || {
            let Some((request, at)) = store.requests().as_repeat(self.id)? else { return Ok(None) };
            earlier_reply(store, &request, at, catalog.config.learning.repeat_hours, self.is_approved)
        };
        found().unwrap_or_else(|error| {
            self.error = Some(error);
            None
        })
    }
}

/// The methods of one fit that have to prove themselves.
pub struct Examiner<'a> {
    trainer: Trainer<'a>,
    fit: &'a Fit,
    methods: Vec<(&'a Fitted, MethodId, Steering)>,
    max_error: f64,
}

impl<'a> Examiner<'a> {
    pub fn new(trainer: Trainer<'a>, fit: &'a Fit) -> Result<Self> {
        let (mut methods, is_readable) = (Vec::new(), fit.embedder == trainer.store.vectors().embedder()?);
        for fitted in
            fit.methods.iter().filter(|fitted| fitted.method.needs_proof() && (is_readable || fit.embedder.is_empty()))
        {
            let part = trainer.store.fits().part(fit.context, &fit.shelf, &fitted.key)?;
            methods.extend(part.map(|(id, steering)| (fitted, id, steering)));
        }
        Ok(Self { trainer, fit, methods, max_error: trainer.catalog.max_error_of(fit.context)? })
    }

    pub fn method(&self, id: MethodId) -> (&'a Fitted, Prover<'a>) {
        let (fitted, _, steering) = self.methods.iter().find(|own| own.1 == id).expect("only these make forecasts");
        (fitted, fitted.prover(steering))
    }

    fn request(&self, stored: &StoredRequest) -> Result<(Request, String)> {
        let Trainer { store, scenes, .. } = self.trainer;
        let request = scenes.request(store.texts().conversation(stored.past.conversation)?, Limits::default());
        Ok((request, store.texts().text(stored.input)?))
    }

    /// Embedding many texts at once is faster.
    pub fn embed_ahead(&self, requests: impl Iterator<Item = RequestId>) -> Result<()> {
        let (store, mut inputs) = (self.trainer.store, Vec::new());
        for id in requests {
            inputs.extend(store.requests().request(id)?.map(|own| store.texts().text(own.input)).transpose()?);
        }
        let embedded = |input| self.methods.iter().find_map(|(fitted, ..)| fitted.method.embeds(input));
        let texts: Vec<&str> =
            inputs.iter().filter(|input| !input.starts_with('[')).filter_map(|input| embedded(input)).collect();
        // Without the embedder, those methods make no forecast.
        drop(self.trainer.embeddings.vectors(&texts));
        Ok(())
    }

    /// Those of all its methods, or only of the one that answered the request.
    pub fn forecasts(&self, id: RequestId, stored: &StoredRequest) -> Result<(Request, Vec<Forecast>)> {
        let (Trainer { store, scenes, .. }, Fit { context, model, .. }) = (self.trainer, self.fit);
        let ((request, input), mut all) = (self.request(stored)?, Vec::new());
        let mut query = Query::new(&request, &input, self.max_error);
        query.knows_history = ContextFinder(store).knows_history(*context, &request.conversation)?;
        let asked = self.methods.iter().filter(|own| stored.past.method.is_none_or(|method| method == own.1));
        // What came before a stop proves nothing of the model as it is now.
        let asked = asked.filter(|(.., steering)| steering.drifted_at.is_none() || id.0 >= steering.watched_from);
        for (fitted, method, steering) in
            asked.filter(|(fitted, ..)| fitted.follows_tools || request.conversation.ends_with_user())
        {
            // The gate holds back what may lean on earlier turns, and has checks of its own for that.
            if !query.knows_history && fitted.goes_by_resemblance {
                continue;
            }
            let mut runtime = ExamRuntime {
                trainer: self.trainer,
                context: *context,
                id,
                is_approved: steering.approved,
                error: None,
            };
            let prediction = fitted.method.predict(&query, &mut runtime);
            runtime.error.map_or(Ok(()), Err)?;
            let Prediction::Guess(guess) = prediction else { continue };
            // The gate would refuse it, and the model could not agree.
            if matches!(&guess.output, Some(Output::Calls(calls)) if calls.iter().any(|call| !request.scene.tools().offers(&call.tool)))
            {
                continue;
            }
            let band = guess.output.as_ref().map_or(Band::DECLINED, |_| Band::of(guess.rank()));
            let answer = guess.output.map(|output| output.to_stored(request.offers_tools())).unwrap_or_default();
            let had_before = || {
                ReplyFiler { store, scenes }.had_before((*context, model), &request.conversation, &input, &answer, id)
            };
            let is_seen = guess.is_seen.map_or_else(had_before, Ok)?;
            all.push(Forecast { method: *method, band, answer, is_seen });
        }
        drop(query);
        Ok((request, all))
    }

    /// The check of a forecast, and the digest of its meaning.
    pub fn check(&self, forecast: &Forecast, request: &Request, reply: &str) -> (Check, u64) {
        let method = &self.method(forecast.method).0.method;
        let meant = method.meaning(&forecast.answer, &request.scene);
        let errors = f64::from(method.meaning(reply, &request.scene) != meant);
        let (said, predicted) = (method.labels_in(reply), method.labels_in(&forecast.answer));
        (Check { band: forecast.band, drawn: forecast.band, errors, said, predicted }, hash(&[&meant]))
    }

    pub fn note_labels(&self, ledger: &mut Ledger) {
        self.methods
            .iter()
            .for_each(|(fitted, _, steering)| ledger.know(fitted.prover(steering), &fitted.method.labels()));
    }

    fn count(&self, id: RequestId, ledger: &mut Ledger, found: &mut Findings) -> Result<()> {
        let store = self.trainer.store;
        let Some(stored) = store.requests().request(id)? else { return Ok(()) };
        let reply =
            stored.past.result.filter(|_| stored.past.method.is_none()).map(|id| store.texts().text(id)).transpose()?;
        let (request, forecasts) = self.forecasts(id, &stored)?;
        for forecast in forecasts {
            let prover = self.method(forecast.method).1;
            let Some(reply) = &reply else {
                ledger.stratum(prover, forecast.is_seen).count_unchecked(forecast.band);
                continue;
            };
            let (check, answer) = self.check(&forecast, &request, reply);
            ledger.stratum(prover, forecast.is_seen).count(&check, 1.0);
            let method = &self.method(forecast.method).0.method;
            let is_rechecked = !method.held_out().is_empty() || method.held_out_rounds().is_some();
            found.bands.extend(is_rechecked.then_some((id, check.band)));
            if check.errors > 0.0 && check.band < Band::DECLINED {
                let dispute = OpenDispute { request: id, context: self.fit.context, method: forecast.method, answer };
                let is_sure = check.band.doubt_max() <= doubt_cap(self.max_error);
                found.disputes.push((dispute, is_sure.then(|| forecast.answer.clone())));
                ledger.dispute(prover, forecast.is_seen, id, answer, check);
            }
        }
        Ok(())
    }
}

/// Goes through the requests that are new since the last time, up to the next fit that they make due.
/// `shelf` names the fit: the model's own, or an import.
pub fn examine(trainer: Trainer, (context, model): (ContextId, &str), shelf: &str) -> Result<Examined> {
    /// A backlog is taken in steps, so that it gives the checks that it would have given one request at a time.
    const STEP_MIN: usize = 10;
    let (store, job) = (trainer.store, (context, model));
    let (mut stored, replies, step, last_example) = store.reading(|| {
        let stored = store.ledgers().read(context, shelf)?;
        let step = STEP_MIN.max(stored.requests / 3);
        let replies = store.ledgers().replies(job, (stored.through_call, store.replies().gathered()?), step + 1)?;
        Ok((stored, replies, step, store.examples().last_example()?))
    })?;
    let (is_behind, replies) = (replies.len() > step, &replies[..step.min(replies.len())]);
    let examples = replies.iter().filter_map(|(.., example)| *example).chain([stored.through_example]);
    let through = if is_behind { examples.max().unwrap_or_default() } else { last_example };
    let (before, mut found, mut methods) = (stored.ledger.clone(), Findings::default(), Vec::new());
    let last_request = replies.iter().map(|(_, request, _)| *request).fold(stored.through_request, Ord::max);
    stored.requests += replies.len();
    if let Some(fit) = trainer.catalog.fit(context, shelf)? {
        let (examiner, answers) =
            (Examiner::new(trainer, &fit)?, store.ledgers().answers(job, stored.through_request, last_request)?);
        stored.requests += answers.len();
        examiner.embed_ahead(replies.iter().map(|(_, request, _)| *request))?;
        examiner.note_labels(&mut stored.ledger);
        for id in replies.iter().map(|(_, request, _)| *request).chain(answers) {
            trainer.embeddings.clients.sit_out_a_burst();
            examiner.count(id, &mut stored.ledger, &mut found)?;
        }
        for request in stored.ledger.disputed() {
            store
                .disputes()
                .settlement(request)?
                .into_iter()
                .for_each(|settlement| stored.ledger.settle(request, settlement));
        }
        stored.ledger.earn(examiner.max_error);
        methods.extend(
            examiner.methods.iter().map(|(_, id, _)| *id).filter(|_| stored.ledger.has_earned_otherwise(&before)),
        );
    }
    if !replies.is_empty() || stored.ledger != before {
        (stored.through_request, stored.through_example) = (last_request, through);
        stored.through_call = replies.last().map_or(stored.through_call, |(call, ..)| *call);
        trainer.engine.submit(Durability::Logged, |store| {
            found.bands.iter().try_for_each(|(request, band)| store.ledgers().note_band(*request, *band))?;
            // A request may have been erased meanwhile, and its words must not come back.
            for (dispute, answer) in &found.disputes {
                let is_new = store.requests().request(dispute.request)?.is_some() && store.disputes().open(*dispute)?;
                if let Some(answer) = answer.as_ref().filter(|_| is_new) {
                    store.disputes().keep_answer(dispute.request, answer)?;
                }
            }
            store.ledgers().save(context, shelf, &stored).map(|()| None)
        })?;
    }
    Ok(Examined { through, is_behind, changed: methods })
}
