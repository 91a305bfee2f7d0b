//! What a method would answer, whatever its stage. No answer is given, so none of this passes the gate.

use crate::backend::Models;
use crate::filing::ContextFinder;
use crate::library::{Catalog, Learners, Runner};
use crate::training::{Embeddings, check_embedder};
use anyhow::Result;
use habitus_method::contexts::Mode;
use habitus_method::conversation::{Conversation, Role};
use habitus_method::{
    ContextId, Error, Guess, Matching, Method, MethodId, Prediction, Query, Request, Runtime, Value, WordVectors,
};
use habitus_store::Store;
use std::sync::Arc;

struct TryoutRuntime<'a> {
    runner: &'a Runner,
    catalog: Catalog<'a>,
    context: ContextId,
    vector: Option<Vec<f32>>,
    /// Set once the embedder is known to be the mind's.
    models: Option<&'a Models>,
}

impl Runtime for TryoutRuntime<'_> {
    fn run(&mut self, code: &str, args: &[Value]) -> Result<Value, String> {
        self.runner.run(code, args)
    }

    fn vector(&mut self, _: &str) -> Option<Vec<f32>> {
        self.vector.clone()
    }

    fn computed(&mut self, text: &str) -> Option<String> {
        self.catalog.computed(self.runner, (self.context, Mode::Auto), text).ok()?
    }

    fn word_vectors(&mut self, text: &str) -> Option<Arc<WordVectors>> {
        self.models?.embed_words(&[text]).ok()?.pop().map(Arc::new)
    }
}

#[derive(Clone, Copy)]
pub struct Tryout<'a> {
    pub store: &'a Store,
    pub models: &'a Arc<Models>,
    pub runner: &'a Runner,
    pub learners: &'a Learners,
    pub catalog: Catalog<'a>,
    pub embeddings: Embeddings<'a>,
}

impl Tryout<'_> {
    /// Embeds what the method asks for, unless that is stored.
    fn predict(&self, context: ContextId, method: &dyn Method, query: &Query) -> Result<Prediction> {
        let mut means =
            TryoutRuntime { runner: self.runner, catalog: self.catalog, context, vector: None, models: None };
        let text = match method.predict(query, &mut means) {
            Prediction::NeedsVector(text) => text,
            prediction => return Ok(prediction),
        };
        check_embedder(self.store, self.models)?;
        means.models = Some(self.models);
        means.vector =
            match self.store.texts().find(&text)?.map(|id| self.store.vectors().vector(id)).transpose()?.flatten() {
                None => self.models.embed(&[text])?.pop(),
                stored => stored,
            };
        Ok(method.predict(query, &mut means))
    }

    /// The answer, or why there is none. A command is read among the devices of the context's latest example.
    pub fn try_text(&self, id: MethodId, text: &str) -> Result<Result<String, String>> {
        let entry = self
            .catalog
            .entry(id, None)?
            .ok_or_else(|| Error::not_found(format!("method {id}")).hint("`habitus method list` shows them all"))?;
        let latest = self
            .store
            .examples()
            .latest_example_in(entry.context)?
            .map(|id| self.store.examples().example_conversation(id))
            .transpose()?;
        let mut conversation = latest.map_or(Conversation::of(Vec::new()), |latest| latest.opening(false));
        conversation.turns.push((Role::User, text.to_owned()));
        let request = Request::from(conversation);
        Ok(
            match self.predict(
                entry.context,
                &*entry.method,
                &Query::new(&request, text, self.catalog.max_error_of(entry.context)?),
            )? {
                Prediction::Guess(guess) => guess.within(entry.description.doubt_max).map(ToString::to_string),
                Prediction::Abstain(why) | Prediction::Veto(why) => Err(why),
                Prediction::Unlike | Prediction::NeedsVector(_) => {
                    Err("it is in none of the method's wordings".to_owned())
                }
            },
        )
    }

    /// The best reply of the first method that goes by resemblance, however unsure. It writes to the mind, as `eval` may.
    pub fn guess(&self, conversation: &Conversation) -> Result<Option<(MethodId, Guess)>> {
        if !self.store.fits().has_parts()? || !conversation.ends_with_user() {
            return Ok(None);
        }
        let (finder, request, mut fits) = (ContextFinder(self.store), Request::from(conversation.clone()), Vec::new());
        for reading in self.store.writing(|| finder.readings(conversation))? {
            if finder.knows_history(reading.context, conversation)? {
                fits.extend(self.catalog.fits(reading.context)?.into_iter().map(|fit| (fit, reading.input)));
            }
        }
        fits.sort_by_key(|(fit, _)| !fit.model.is_empty());
        let resembles =
            |name| self.learners.0.iter().any(|own| own.name() == name && own.matching() == Matching::Resemblance);
        for (fit, input) in fits {
            let input = self.store.texts().text(input)?;
            for fitted in fit.methods.iter().filter(|fitted| resembles(fitted.learner)) {
                if let Some(text) = fitted.method.embeds(input.strip_prefix(&request.clock).unwrap_or(&input)) {
                    self.embeddings.vectors(&[text])?;
                }
                if let Prediction::Guess(guess) = self.predict(
                    fit.context,
                    &*fitted.method,
                    &Query::new(&request, &input, self.catalog.max_error_of(fit.context)?),
                )? {
                    return Ok(self
                        .store
                        .fits()
                        .part(fit.context, &fit.shelf, &fitted.key)?
                        .map(|(id, _)| (id, guess)));
                }
            }
        }
        Ok(None)
    }
}
