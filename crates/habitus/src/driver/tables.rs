//! The cycle's lookups, answered from the store and the sandbox.

use super::Driver;
use habitus_core::cycle::{Fault, Listed, Nearby, Opinion, Past, Request, Standpoint, Tables, Verified};
use habitus_core::methods::template::Utterance;
use habitus_core::methods::{Method, Stage, Value};
use habitus_core::{ContextId, RequestId, SpaceId, TextId};
use std::sync::Arc;

const PARSED_METHODS_MAX: usize = 2_000;

fn fault(error: impl Into<anyhow::Error>) -> Fault {
    Fault::Store(format!("{:#}", error.into()))
}

impl Tables for Driver {
    fn text(&mut self, id: TextId) -> Result<String, Fault> {
        self.store.text_unless_erased(id).map_err(fault)?.ok_or(Fault::Erased)
    }

    fn method(&mut self, body: TextId) -> Result<Arc<Method>, Fault> {
        if let Some(method) = self.methods.get(&body) {
            return Ok(method.clone());
        }
        if self.methods.len() >= PARSED_METHODS_MAX {
            self.methods.clear();
        }
        let method: Arc<Method> = serde_json::from_str(&self.text(body)?).map_err(fault)?;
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
        let may_compile = method.stage == Stage::Compiled && self.method(method.body)?.code == code;
        Ok(match may_compile.then(|| self.runner.run_compiled(code, args)).flatten() {
            Some(result) => (Ok(result), true),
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
}
