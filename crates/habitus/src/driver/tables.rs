//! The cycle's lookups, answered from the store and the sandbox.

use super::Driver;
use habitus_cognition::memory::belief::{Belief, Kind};
use habitus_cognition::records::Query;
use habitus_cognition::spaces::graph::Edge;
use habitus_core::cycle::{
    Fault, Forecast, Job, Lapse, Listed, Nearby, Opinion, Past, Remembered, Request, Standpoint, Tables, Verified,
    Yield,
};
use habitus_method::{ContextId, MethodId, RequestId, SpaceId, Stage, TextId, Value};
use habitus_synthesis::template::Utterance;
use habitus_synthesis::{CodeMethod, Origin};
use std::sync::Arc;

const PARSED_METHODS_MAX: usize = 2_000;
const REMEMBERED_MAX: usize = 8;
/// A method's record is over this many of its latest answers.
const RECORD_ANSWERS: i64 = 20;

fn fault(error: impl Into<anyhow::Error>) -> Fault {
    Fault::Store(format!("{:#}", error.into()))
}

impl Tables for Driver {
    fn text(&mut self, id: TextId) -> Result<String, Fault> {
        self.store.text_unless_erased(id).map_err(fault)?.ok_or(Fault::Erased)
    }

    fn method(&mut self, body: TextId) -> Result<Arc<CodeMethod>, Fault> {
        if let Some(method) = self.methods.get(&body) {
            return Ok(method.clone());
        }
        if self.methods.len() >= PARSED_METHODS_MAX {
            self.methods.clear();
        }
        let method: Arc<CodeMethod> = serde_json::from_str(&self.text(body)?).map_err(fault)?;
        self.methods.insert(body, method.clone());
        Ok(method)
    }

    fn keep(&mut self, text: &str) -> Result<TextId, Fault> {
        self.store.keep(text).map_err(fault)
    }

    fn verified(&mut self, conversation: TextId) -> Result<Verified, Fault> {
        self.store.verified(conversation).map_err(fault)
    }

    fn shortlist(
        &mut self,
        context: ContextId,
        request: &Utterance,
        model: Option<&str>,
    ) -> Result<Vec<Listed>, Fault> {
        self.store.shortlist(context, request, model).map_err(fault)
    }

    fn run(&mut self, method: Listed, code: &str, args: &[Value]) -> Result<(Result<Value, String>, bool), Fault> {
        let (own, is_compiled) = (self.method(method.body)?, method.stage == Stage::Compiled);
        // The guard checks each result of a searched program against its own, so a busy one loses nothing by this.
        let is_checked = own.origin == Origin::Search && own.program.is_some();
        let may_compile = own.code == code && (is_compiled || is_checked && self.runner.is_busy(method.id));
        Ok(match may_compile.then(|| self.runner.run_compiled(code, args)).flatten() {
            Some(result) => (Ok(result), is_compiled),
            None => (self.runner.run(code, args), false),
        })
    }

    fn consult(&mut self, request: &Request, allows_forms: bool) -> Result<Opinion, Fault> {
        self.opinion(request, allows_forms).map_err(fault)
    }

    fn objection(&mut self, request: &Request, answer: TextId) -> Result<Option<TextId>, Fault> {
        let why = self.forbids(request, answer).map_err(fault)?;
        why.map(|why| self.keep(&why)).transpose()
    }

    fn nearby(&mut self, context: ContextId, input: TextId) -> Result<Vec<Nearby>, Fault> {
        self.store.nearby(context, input).map_err(fault)
    }

    fn edges(&mut self, space: SpaceId) -> Result<Vec<Edge>, Fault> {
        self.store.edges_from(space).map_err(fault)
    }

    fn forecast(&mut self, request: RequestId) -> Result<Option<Forecast>, Fault> {
        self.store.forecast(request).map_err(fault)
    }

    fn recall(&mut self, space: SpaceId, input: TextId) -> Result<Vec<Standpoint>, Fault> {
        self.store.recall(space, input).map_err(fault)
    }

    fn callable(&mut self, context: ContextId, input: TextId) -> Result<Vec<(Listed, TextId, f64)>, Fault> {
        self.store.callable(context, input).map_err(fault)
    }

    fn past(&mut self, request: RequestId) -> Result<Option<Past>, Fault> {
        Ok(self.store.request(request).map_err(fault)?.map(|request| request.past))
    }

    fn draw(&mut self) -> f64 {
        f64::from(fastrand::u16(..10_000)) / 10_000.0
    }

    fn records(&mut self, table: &str, query: Query) -> Result<Vec<serde_json::Value>, Fault> {
        self.store.records(table, query).map_err(fault)
    }

    fn file(&mut self, table: &str, id: i64, is_open: bool, body: &serde_json::Value) -> Result<i64, Fault> {
        self.store.file_body(table, id, is_open, body).map_err(fault)
    }

    fn remembered(&mut self, text: TextId, request: Option<RequestId>) -> Result<(Vec<Remembered>, usize), Fault> {
        let (store, find) = (&self.store, |store: &crate::store::Store| {
            let vector = request.map(|_| store.vector(text)).transpose()?.flatten();
            let own = request.map(|request| store.beliefs_of(request, true)).transpose()?.unwrap_or_default();
            let is_wanted = |belief: &Belief| {
                own.iter().all(|own| own.id != belief.id) && (request.is_some() || belief.kind == Kind::Fact)
            };
            store.likest(Some(&store.text(text)?), vector.as_deref(), REMEMBERED_MAX, is_wanted)
        });
        let remembered = |(belief, likeness): (Belief, _)| Remembered {
            belief: belief.id,
            likeness,
            confidence: belief.confidence(),
        };
        Ok((find(store).map_err(fault)?.into_iter().map(remembered).collect(), store.belief_count().map_err(fault)?))
    }

    fn record_of_method(&mut self, request: RequestId) -> Result<Option<(MethodId, usize, usize)>, Fault> {
        let Some(method) = self.past(request)?.and_then(|past| past.method) else { return Ok(None) };
        let verdicts = self.store.verdicts(method, 0, RECORD_ANSWERS).map_err(fault)?;
        let wrong = verdicts.iter().filter(|(is_wrong, differs)| *is_wrong || *differs == Some(true)).count();
        Ok(Some((method, wrong, verdicts.len())))
    }

    fn rules(&mut self) -> Result<TextId, Fault> {
        self.keep(&serde_json::to_string(&self.config.rules()).map_err(fault)?)
    }

    fn offset(&mut self, at: i64) -> i32 {
        crate::clock::moment(at).offset
    }

    fn pool(&mut self, jobs: Vec<Job>) -> Vec<Result<Yield, Lapse>> {
        #[cfg(test)]
        let jobs = super::simulation::sabotaged(jobs);
        self.pool.run(jobs, std::time::Duration::from_millis(self.config.attention.process_timeout_millis))
    }
}
