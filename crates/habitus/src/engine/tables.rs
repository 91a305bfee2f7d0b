//! The cycle's lookups, answered from the store, the methods and the sandbox.

use super::Engine;
use habitus_cognition::classifier::{Classifier, Leaning};
use habitus_cognition::memory::belief::{Belief, Kind};
use habitus_cognition::records::RecordQuery;
use habitus_cognition::spaces::graph::Edge;
use habitus_core::audit::{Finding, Watch, weight_of_a_dissent};
use habitus_core::cycle::{
    Claimant, Fault, Forecast, Job, Judgement, Lapse, Link, Listed, Nearby, Objection, Past, Pending, Reader,
    Remembered, Standpoint, Submission, Tables, Verified, Yield,
};
use habitus_core::router::{Ballot, Poll};
use habitus_method::folds::hash;
use habitus_method::{BeliefId, ContextId, GoalId, MethodId, RequestId, SpaceId, TextId, Value, gate};
use habitus_store::Query;
use habitus_synthesis::CodeMethod;
use std::sync::Arc;

const REMEMBERED_MAX: usize = 8;
/// A method's record is over this many of its latest answers.
const RECORD_ANSWERS: i64 = 20;
/// A reply that the method never gives is a new label if it comes twice in this many audits.
const NOVEL_AUDITS: i64 = 300;

fn fault(error: impl Into<anyhow::Error>) -> Fault {
    Fault::Store(format!("{:#}", error.into()))
}

pub struct Lookups<'a>(pub Engine<'a>);

impl Tables for Lookups<'_> {
    fn method(&mut self, body: TextId) -> Result<Arc<CodeMethod>, Fault> {
        self.0.pollster.catalog.code(body).map_err(fault)?.ok_or(Fault::Erased)
    }

    fn poll(&mut self, request: &Submission, poll: Poll) -> Result<Option<Ballot>, Fault> {
        self.0.pollster.poll(request, poll).map_err(fault)
    }

    fn gate(&mut self, request: &Submission, claimant: Claimant, answer: TextId) -> Result<Option<Objection>, Fault> {
        let Err(refusal) = self.0.gatekeeper.check(request, claimant, answer).map_err(fault)? else { return Ok(None) };
        let is_unproven = matches!(refusal, gate::Refusal::Unproven(_));
        Ok(Some(Objection { why: self.keep(&refusal.to_string())?, is_unproven }))
    }

    fn run(&mut self, method: Listed, code: &str, args: &[Value]) -> Result<Result<Value, String>, Fault> {
        let own = self.method(method.body)?;
        Ok(self.0.pollster.runner.run_for(method, &own, code, args).0)
    }

    fn watch(&mut self, method: MethodId, answer: TextId, is_unusual: bool) -> Result<Option<Watch>, Fault> {
        let catalog = self.0.pollster.catalog;
        let Some(entry) = catalog.entry(method, None).map_err(fault)?.filter(|entry| entry.is_audited()) else {
            return Ok(None);
        };
        let (answer, weight) =
            (self.text(answer)?, weight_of_a_dissent(catalog.max_error_of(entry.context).map_err(fault)?));
        self.0.store.audits().watch(method, &answer, is_unusual, weight).map(Some).map_err(fault)
    }

    fn finding(
        &mut self,
        request: &Submission,
        method: MethodId,
        answer: TextId,
        reply: TextId,
    ) -> Result<Finding, Fault> {
        let Some(entry) = self.0.pollster.catalog.entry(method, None).map_err(fault)? else {
            return Ok(Finding::Novel);
        };
        let (said, answer, request) =
            (self.text(reply)?, self.text(answer)?, self.0.pollster.request(request).map_err(fault)?);
        let meant = |text: &str| entry.method.meaning(text, &request.scene);
        let is_again = || self.0.store.audits().has_dissented_with(method, reply, NOVEL_AUDITS).map_err(fault);
        Ok(match entry.method.could_give(&said) {
            _ if entry.method.agrees(&said, &answer, &request.scene) || meant(&said) == meant(&answer) => {
                Finding::Agreed
            }
            Some(true) => Finding::Differed,
            Some(false) if is_again()? => Finding::NovelAgain,
            Some(false) | None => Finding::Novel,
        })
    }

    fn draw(&mut self, request: &Submission) -> Result<f64, Fault> {
        let mut random = match self.0.config.learning.seed {
            0 => fastrand::Rng::new(),
            // By the request alone, so that work in the background cannot shift the draws.
            seed => fastrand::Rng::with_seed(hash(&[&seed.to_string(), &self.text(request.readings[0].input)?])),
        };
        Ok(f64::from(random.u16(..10_000)) / 10_000.0)
    }

    fn text(&mut self, id: TextId) -> Result<String, Fault> {
        self.0.store.texts().text_unless_erased(id).map_err(fault)?.ok_or(Fault::Erased)
    }

    fn keep(&mut self, text: &str) -> Result<TextId, Fault> {
        self.0.store.texts().keep(text).map_err(fault)
    }

    fn resume(&mut self, request: RequestId) -> Result<Option<Pending>, Fault> {
        self.0.store.waiting().take(request).map_err(fault)
    }

    fn verified(&mut self, conversation: TextId, reader: Reader) -> Result<Verified, Fault> {
        self.0.store.examples().verified_for(conversation, reader).map_err(fault)
    }

    fn nearby(&mut self, context: ContextId, input: TextId) -> Result<Vec<Nearby>, Fault> {
        self.0.store.space_index().nearby(context, input).map_err(fault)
    }

    fn edges(&mut self, space: SpaceId) -> Result<Vec<Edge>, Fault> {
        self.0.store.edges().edges_from(space).map_err(fault)
    }

    fn forecast(&mut self, request: RequestId) -> Result<Option<Forecast>, Fault> {
        self.0.store.outcomes().forecast(request).map_err(fault)
    }

    fn judgement(&mut self, request: RequestId) -> Result<Option<Judgement>, Fault> {
        self.0.store.verdicts().judgement(request).map_err(fault)
    }

    fn recall(&mut self, space: SpaceId, input: TextId, reader: Reader) -> Result<Vec<Standpoint>, Fault> {
        self.0.store.space_contents().recall(space, input, reader).map_err(fault)
    }

    fn callable(
        &mut self,
        context: ContextId,
        input: TextId,
        reader: Reader,
    ) -> Result<Vec<(Listed, TextId, f64)>, Fault> {
        self.0.store.space_contents().callable(context, input, reader).map_err(fault)
    }

    fn past(&mut self, request: RequestId) -> Result<Option<Past>, Fault> {
        Ok(self.0.store.requests().request(request).map_err(fault)?.map(|request| request.past))
    }

    fn records(&mut self, table: &str, query: RecordQuery) -> Result<Vec<serde_json::Value>, Fault> {
        self.0.store.records().records(table, query).map_err(fault)
    }

    fn file(&mut self, table: &str, id: i64, is_open: bool, body: &serde_json::Value) -> Result<i64, Fault> {
        self.0.store.records().file_body(table, id, is_open, body).map_err(fault)
    }

    fn links(&mut self, beliefs: &[BeliefId]) -> Result<Vec<Link>, Fault> {
        self.0.store.links().brought_by(beliefs).map_err(fault)
    }

    fn successors(&mut self, fact: BeliefId, request: TextId) -> Result<Vec<BeliefId>, Fault> {
        let vector = self.0.store.vectors().vector(request).map_err(fault)?;
        vector.map_or(Ok(Vec::new()), |vector| self.0.store.search().successors(fact, &vector)).map_err(fault)
    }

    fn leaning(&mut self, classifier: &'static Classifier, text: TextId) -> Result<Leaning, Fault> {
        Ok(self.0.readers.leaning(classifier, &self.0.store.texts().text(text).map_err(fault)?))
    }

    fn beats_chance(&mut self, cause: TextId, effect: TextId, at: i64) -> Result<bool, Fault> {
        Ok(self.0.store.sensors().timeline(cause, effect, at).map_err(fault)?.beats_chance(at))
    }

    fn measured_goals(&mut self) -> Result<Vec<GoalId>, Fault> {
        self.0.store.sensors().measured_goals().map_err(fault)
    }

    fn remembered(
        &mut self,
        text: TextId,
        request: Option<(RequestId, Option<TextId>)>,
    ) -> Result<(Vec<Remembered>, usize), Fault> {
        let (store, find) = (self.0.store, |store: &habitus_store::Store| {
            let vector =
                |text: Option<TextId>| anyhow::Ok(text.map(|text| store.vectors().vector(text)).transpose()?.flatten());
            let (vector, unnamed) = (vector(request.map(|_| text))?, vector(request.and_then(|(_, unnamed)| unnamed))?);
            let own =
                request.map(|(request, _)| store.uses().beliefs_of(request, true)).transpose()?.unwrap_or_default();
            let is_wanted = |belief: &Belief| {
                own.iter().all(|own| own.id != belief.id) && (request.is_some() || belief.kind == Kind::Fact)
            };
            let text = store.texts().text(text)?;
            let rerank = |texts: &[String]| self.0.readers.rerank(&text, texts);
            let query = Query {
                text: Some(&text),
                vector: vector.as_deref(),
                unnamed: unnamed.as_deref(),
                rerank: Some(&rerank),
            };
            store.search().likest_apart(query, REMEMBERED_MAX, is_wanted)
        });
        let remembered = |(belief, likeness): (Belief, _)| Remembered {
            belief: belief.id,
            likeness,
            confidence: belief.confidence(),
        };
        Ok((
            find(store).map_err(fault)?.into_iter().map(remembered).collect(),
            store.beliefs().belief_count().map_err(fault)?,
        ))
    }

    fn record_of_method(&mut self, request: RequestId) -> Result<Option<(MethodId, usize, usize)>, Fault> {
        let Some(method) = self.past(request)?.and_then(|past| past.method) else { return Ok(None) };
        let verdicts = self.0.store.fits().verdicts(method, 0, RECORD_ANSWERS).map_err(fault)?;
        let wrong = verdicts.iter().filter(|(is_wrong, differs)| *is_wrong || *differs == Some(true)).count();
        Ok(Some((method, wrong, verdicts.len())))
    }

    fn rules(&mut self) -> Result<TextId, Fault> {
        self.keep(&serde_json::to_string(&self.0.config.rules()).map_err(fault)?)
    }

    fn offset(&mut self, at: i64) -> i32 {
        crate::clock::moment(at).offset
    }

    fn pool(&mut self, jobs: Vec<Job>) -> Vec<Result<Yield, Lapse>> {
        self.0
            .pool
            .borrow_mut()
            .run(jobs, std::time::Duration::from_millis(self.0.config.attention.process_timeout_millis))
    }
}
