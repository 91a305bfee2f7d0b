//! Puts a request to the methods of its contexts, one tier at a time, for the router.

use super::catalog::Fit;
use super::{Catalog, Entry, Runner, earlier_reply};
use crate::backend::WordCache;
use crate::clock::Clock;
use crate::filing::{ContextFinder, ReplyFiler, SceneCache};
use anyhow::Result;
use habitus_core::cycle::{Listed, Reading, Submission};
use habitus_core::router::{Ballot, Offer, Opinion, Poll, Topic, Vote, Voter};
use habitus_method::tools::{Call, Round};
use habitus_method::{
    ContextId, EarlierReply, Guess, Learner, Limits, Matching, Output, Prediction, Query, Request, RequestId, Runtime,
    Stage, TextId, Training, Trust, Value, WordVectors,
};
use habitus_store::{SameRequest, Store};
use habitus_synthesis::template::Utterance;
use habitus_synthesis::{CodeMethod, Origin};
use std::cell::RefCell;
use std::sync::Arc;

/// The request that is being answered, so that it is parsed once.
#[derive(Default)]
pub struct LastRequest(RefCell<Option<(Submission, Arc<Request>)>>);

impl LastRequest {
    pub fn clear(&self) {
        self.0.take();
    }
}

/// One of a request's contexts.
struct Scope {
    context: ContextId,
    input: TextId,
    text: String,
    knows_history: bool,
    is_most_specific: bool,
    /// It is the request's context but for the list of tools, or before an edit of the instructions.
    is_borrowed: bool,
    lacks_the_tools: bool,
    fits: Vec<Arc<Fit>>,
}

type Compute<'a> = &'a dyn Fn(&str) -> Result<Option<String>>;

/// The sandbox and the stored vectors, as one method may use them.
struct PollRuntime<'a> {
    store: &'a Store,
    runner: &'a Runner,
    words: &'a WordCache,
    /// `None` where no code may run.
    code: Option<(Listed, Arc<CodeMethod>)>,
    /// The input that takes the vector of the text inside it. `None` if the vectors are another embedder's.
    input: Option<TextId>,
    earlier: Option<&'a dyn Fn() -> Result<Option<EarlierReply>>>,
    computed: Option<Compute<'a>>,
    is_compiled: bool,
    failure: Option<String>,
    error: Option<anyhow::Error>,
}

impl Runtime for PollRuntime<'_> {
    fn run(&mut self, code: &str, args: &[Value]) -> Result<Value, String> {
        let (listed, method) = self.code.as_ref().ok_or("its code may not run")?;
        let (result, is_compiled) = self.runner.run_for(*listed, method, code, args);
        if code == method.code {
            (self.is_compiled, self.failure) = (is_compiled, result.as_ref().err().cloned());
        }
        result
    }

    fn trust(&self) -> Trust {
        self.code.as_ref().map_or(Trust::Unproven, |(listed, method)| self.runner.trust(*listed, method))
    }

    fn vector(&mut self, text: &str) -> Option<Vec<f32>> {
        let (store, input) = (self.store, self.input?);
        let stored = || {
            let Some(id) = store.texts().find(text)? else { return Ok(None) };
            store
                .vectors()
                .vector(id)?
                .map(|vector| store.vectors().share_vector(id, input).map(|()| vector))
                .transpose()
        };
        stored().unwrap_or_else(|error| {
            self.error = Some(error);
            None
        })
    }

    fn word_vectors(&mut self, text: &str) -> Option<Arc<WordVectors>> {
        self.input.and_then(|_| self.words.get_or_ask(text))
    }

    fn computed(&mut self, text: &str) -> Option<String> {
        self.computed?(text).map_err(|error| self.error = Some(error)).ok()?
    }

    fn earlier_reply(&mut self) -> Option<EarlierReply> {
        self.earlier?().unwrap_or_else(|error| {
            self.error = Some(error);
            None
        })
    }
}

#[derive(Clone, Copy)]
pub struct Pollster<'a> {
    pub store: &'a Store,
    pub clock: Clock,
    pub catalog: Catalog<'a>,
    pub runner: &'a Runner,
    pub words: &'a WordCache,
    pub scenes: &'a SceneCache,
    pub last_request: &'a LastRequest,
}

/// One poll of one request.
struct Canvass<'a> {
    pollster: Pollster<'a>,
    submission: &'a Submission,
    request: &'a Request,
    topic: Topic,
    round: Option<&'a Round>,
}

impl Pollster<'_> {
    pub fn request(&self, submission: &Submission) -> Result<Arc<Request>> {
        let mut last = self.last_request.0.borrow_mut();
        if let Some((_, request)) = last.as_ref().filter(|(own, _)| own == submission) {
            return Ok(request.clone());
        }
        let stops = submission.stops.iter().map(|stop| self.store.texts().text(*stop)).collect::<Result<_>>()?;
        let limits = Limits { model: submission.model.clone(), max_tokens: submission.max_tokens, stops };
        let request = self.scenes.request(self.store.texts().conversation(submission.conversation)?, limits);
        Ok(last.insert((submission.clone(), request.into())).1.clone())
    }

    /// A method as it stands for this request.
    pub fn waiving(&self, entry: Entry, submission: &Submission) -> Result<Entry> {
        Ok(match submission.waives {
            Some(parts) => entry.waiving(&self.store.texts().text(parts)?),
            None => entry,
        })
    }

    fn scopes(&self, request: &Request, readings: &[Reading]) -> Result<Vec<Scope>> {
        let (finder, has_fits) = (ContextFinder(self.store), self.store.fits().has_parts()?);
        let (toolless, last) = (finder.without_tools(&request.conversation)?, readings[readings.len() - 1]);
        let ancestors = self
            .store
            .lineage()
            .trusted_ancestors(readings[0].context)?
            .into_iter()
            .map(|context| Reading { context, ..readings[0] });
        let borrowed: Vec<Reading> = ancestors.chain(toolless.map(|context| Reading { context, ..last })).collect();
        let scope = |(rank, &Reading { context, input }): (usize, &Reading)| {
            Ok(Scope {
                context,
                input,
                text: self.store.texts().text(input)?,
                knows_history: finder.knows_history(context, &request.conversation)?,
                is_most_specific: rank == 0,
                is_borrowed: rank >= readings.len(),
                lacks_the_tools: toolless == Some(context),
                fits: if has_fits { self.catalog.fits(context)? } else { Vec::new() },
            })
        };
        readings.iter().chain(&borrowed).enumerate().map(scope).collect()
    }

    pub fn poll(&self, submission: &Submission, poll: Poll) -> Result<Option<Ballot>> {
        let (mut request, mut readings, mut round) = (self.request(submission)?, submission.readings.clone(), None);
        if poll.topic != Topic::Request {
            round = Round::last_in(&request.conversation).filter(Round::is_bare_success);
            let Some(round) = round.as_ref().filter(|_| self.store.fits().has_parts().unwrap_or(false)) else {
                return Ok(None);
            };
            request = self.scenes.request(round.command_in(&request.conversation), request.limits.clone()).into();
            readings = ContextFinder(self.store).readings(&request.conversation)?;
        }
        let scopes = self.scopes(&request, &readings)?;
        let canvass =
            Canvass { pollster: *self, submission, request: &request, topic: poll.topic, round: round.as_ref() };
        let tiers = self.catalog.learners.0.iter().flat_map(|learner| [(*learner, false), (*learner, true)]);
        let is_asked = |learner: &dyn Learner| learner.follows_tools() || request.conversation.ends_with_user();
        for (tier, (learner, imitating)) in
            tiers.enumerate().skip(poll.from_tier).filter(|(_, (own, _))| is_asked(*own))
        {
            let (by_wording, mut votes) = (learner.matching() == Matching::Wording, Vec::new());
            for scope in
                scopes.iter().filter(|scope| (by_wording || !poll.by_wording_only) && scope.admits(learner, imitating))
            {
                // The request's own contexts come first.
                let is_open = votes.is_empty();
                let found = canvass.votes_in(scope, learner, imitating)?.into_iter();
                votes.extend(
                    found.filter(|vote| is_open || !scope.is_borrowed || matches!(vote.opinion, Opinion::Answer(_))),
                );
            }
            if !votes.is_empty() {
                return Ok(Some(Ballot {
                    tier,
                    by_wording,
                    settles_doubts: learner.settles_doubts() && !imitating,
                    votes,
                }));
            }
        }
        Ok(None)
    }
}

impl Scope {
    /// An imitation speaks only for the most specific context: another's fixed text may ask for another reply.
    fn admits(&self, learner: &dyn Learner, imitating: bool) -> bool {
        match (self.is_borrowed, imitating) {
            (true, _) => learner.is_portable() && !imitating || self.lacks_the_tools,
            (false, true) => learner.is_portable() || self.is_most_specific,
            (false, false) => true,
        }
    }
}

impl Canvass<'_> {
    fn means(&self, code: Option<(Listed, Arc<CodeMethod>)>, input: Option<TextId>) -> PollRuntime<'_> {
        let Pollster { store, runner, words, .. } = self.pollster;
        PollRuntime {
            store,
            runner,
            words,
            code,
            input,
            earlier: None,
            computed: None,
            is_compiled: false,
            failure: None,
            error: None,
        }
    }

    fn votes_in(&self, scope: &Scope, learner: &dyn Learner, imitating: bool) -> Result<Vec<Vote>> {
        let (Pollster { store, catalog, .. }, mode) = (self.pollster, self.submission.mode);
        let model = self.submission.model.as_deref();
        let is_listed = learner.training() == Training::Incremental
            && self.topic == Topic::Request
            && store.methods().may_list(scope.context, model, imitating)?;
        if !is_listed && scope.fits.is_empty() {
            return Ok(Vec::new());
        }
        let mut query = Query::new(self.request, &scope.text, catalog.max_error_of(scope.context)?);
        query.knows_history = scope.knows_history;
        query.follows = self.round.filter(|_| self.topic != Topic::Command);
        let mut votes = Vec::new();
        if is_listed {
            let words = query.shared(query.request, || Utterance::new(&scope.text));
            let shortlist = store.methods().shortlist(scope.context, &words, model)?;
            for listed in shortlist.into_iter().filter(|listed| listed.is_imitation == imitating) {
                // The shortlist has only imitations that speak for the request's model.
                let entry = catalog.listed_entry(listed, None, mode)?;
                // Code that may not answer does not run either.
                let code = catalog.code(listed.body)?.filter(|_| entry.stage.answers());
                let mut means = self.means(code.map(|code| (listed, code)), None);
                let prediction = entry.method.predict(&query, &mut means);
                if matches!(prediction, Prediction::Guess(_)) {
                    self.pollster.runner.note_answer(listed);
                    means.is_compiled |= means.trust() == Trust::Compiled;
                }
                if self.is_to_the_point(&prediction, scope, learner, imitating) {
                    votes.extend(self.vote(&entry, scope, learner, prediction, means)?);
                }
            }
        }
        for fit in scope.fits.iter().filter(|fit| fit.model.is_empty() != imitating) {
            for fitted in fit.methods.iter().filter(|fitted| fitted.learner == learner.name()) {
                let is_readable =
                    learner.matching() == Matching::Wording || fit.embedder == store.vectors().embedder()?;
                let earlier = || if scope.is_borrowed { Ok(None) } else { self.earlier_reply(fit, &fitted.key) };
                let computed = |text: &str| catalog.computed(self.pollster.runner, (scope.context, mode), text);
                let mut means = PollRuntime {
                    earlier: Some(&earlier),
                    computed: Some(&computed),
                    ..self.means(None, Some(scope.input).filter(|_| is_readable))
                };
                let prediction = fitted.method.predict(&query, &mut means);
                if self.is_to_the_point(&prediction, scope, learner, imitating)
                    && let Some(entry) = catalog.fitted_entry(fit, fitted, mode)?
                    && self.may_speak(&entry)
                    && !entry.is_silent(fitted.goes_by_resemblance)
                {
                    votes.extend(self.vote(
                        &self.pollster.waiving(entry, self.submission)?,
                        scope,
                        learner,
                        prediction,
                        means,
                    )?);
                }
            }
        }
        // With no tools on offer, what a model wrote there was text, and must not become a call here.
        if scope.lacks_the_tools && !votes.is_empty() && store.examples().has_confirmed_call_text(scope.context)? {
            votes.clear();
        }
        Ok(votes)
    }

    fn earlier_reply(&self, fit: &Fit, key: &str) -> Result<Option<EarlierReply>> {
        let Pollster { store, catalog, clock, .. } = self.pollster;
        // The owner's facts may have changed since.
        if self.topic != Topic::Request
            || self.submission.recalls.is_some()
            || self.submission.model.as_ref() != Some(&fit.model)
        {
            return Ok(None);
        }
        let is_approved = store.fits().part(fit.context, &fit.model, key)?.is_some_and(|(_, own)| own.approved);
        earlier_reply(
            store,
            &SameRequest::of(self.submission),
            clock.now(),
            catalog.config.learning.repeat_hours,
            is_approved,
        )
    }

    /// A request that the model has had before may have a looser threshold than a new one.
    fn doubt_max(&self, entry: &Entry, scope: &Scope, guess: &Guess) -> Result<f32> {
        let (Pollster { store, scenes, .. }, new) = (self.pollster, entry.description.doubt_max);
        let seen = entry.description.seen_doubt_max.filter(|seen| *seen > new && guess.doubt > new);
        let (Some(seen), Some(model), Some(output)) = (seen, &entry.imitates, &guess.output) else { return Ok(new) };
        let (filer, answer) = (ReplyFiler { store, scenes }, output.to_stored(self.request.offers_tools()));
        let had_before = || {
            filer.had_before(
                (entry.context, model),
                &self.request.conversation,
                &scope.text,
                &answer,
                RequestId(i64::MAX),
            )
        };
        let is_seen = guess.is_seen.map_or_else(had_before, Ok)?;
        Ok(if is_seen { seen } else { new })
    }

    fn is_to_the_point(&self, prediction: &Prediction, scope: &Scope, learner: &dyn Learner, imitating: bool) -> bool {
        let calls = match prediction {
            Prediction::Unlike => return false,
            Prediction::Guess(guess) => {
                guess.output.as_ref().map(|output| Call::all_in(&output.to_string())).unwrap_or_default()
            }
            _ => return self.topic != Topic::Command,
        };
        match (self.topic, self.round) {
            // An agent's first step says nothing of whether it is the last.
            (Topic::Command, _) if learner.follows_tools() && !learner.is_portable() => false,
            _ if scope.lacks_the_tools && !calls.is_empty() && (imitating || !learner.is_portable()) => false,
            (Topic::Command, Some(round)) => {
                matches!(&calls[..], [only] if only.effect(&self.request.scene) == round.call.effect(&self.request.scene))
            }
            _ => true,
        }
    }

    /// An imitation words the end of a command only once the command itself is answered without the model.
    fn may_speak(&self, entry: &Entry) -> bool {
        let is_early = self.topic == Topic::FollowUp { is_taken_over: false };
        entry.status().speaks_for(self.submission.model.as_deref())
            && !(is_early && entry.imitates.is_some() && !entry.steering.approved)
    }

    fn vote(
        &self,
        entry: &Entry,
        scope: &Scope,
        learner: &dyn Learner,
        prediction: Prediction,
        mut means: PollRuntime,
    ) -> Result<Option<Vote>> {
        means.error.take().map_or(Ok(()), Err)?;
        let store = self.pollster.store;
        let declines = |why: &str| store.texts().keep(&format!("{} declines: {why}", entry.title()));
        let abstains = |why: TextId| Opinion::Abstain { why, nearest: Vec::new() };
        let opinion = match (prediction, entry.need()) {
            (Prediction::Unlike, _) => return Ok(None),
            (Prediction::Abstain(why), _) => {
                abstains(store.texts().keep(&format!("it is worded like {}, but {why}", entry.title()))?)
            }
            (_, Some(need)) if self.stands_in_the_way(entry)? => Opinion::Veto { why: declines(&need)? },
            (Prediction::Guess(guess), need) => self.opinion_of(entry, scope, learner, &guess, need, &means)?,
            (Prediction::Veto(_), Some(need)) if entry.listed.is_some() => abstains(declines(&need)?),
            // An import has seen more than an imitation that is not proven yet.
            (Prediction::Veto(_), Some(need))
                if entry.imitates.is_some() && scope.fits.iter().any(|fit| fit.proof.is_some()) =>
            {
                abstains(declines(&need)?)
            }
            (Prediction::Veto(why), _) if means.code.as_ref().is_some_and(|(_, code)| !code.is_supplied()) => {
                Opinion::Doubt { why: declines(&why)? }
            }
            (Prediction::Veto(why), _) => Opinion::Veto { why: declines(&why)? },
            // One that may not answer still finds examples for the model, if it has verified ones.
            (Prediction::NeedsVector(_), Some(need)) if entry.imitates.is_some() || means.input.is_none() => {
                abstains(declines(&need)?)
            }
            (Prediction::NeedsVector(_), _) if means.input.is_none() => {
                abstains(declines("it waits to be fitted with the new embedder")?)
            }
            (Prediction::NeedsVector(text), _) => Opinion::NeedsVector(store.texts().keep(&text)?),
        };
        let failure = means.failure.map(|failure| store.texts().keep(&failure)).transpose()?;
        Ok(Some(Vote { by: Voter { method: entry.id, context: entry.context }, opinion, failure }))
    }

    /// The owner has turned it off, or its rule is being relearned, so no other method should take its requests.
    fn stands_in_the_way(&self, entry: &Entry) -> Result<bool> {
        Ok(match (entry.stage, entry.listed) {
            (Stage::Disabled, _) => true,
            // An import that examples here contradict must not block what they teach.
            (Stage::Suspended, Some(listed)) => {
                self.pollster.catalog.code(listed.body)?.is_some_and(|code| code.origin != Origin::Imported)
            }
            _ => false,
        })
    }

    fn opinion_of(
        &self,
        entry: &Entry,
        scope: &Scope,
        learner: &dyn Learner,
        guess: &Guess,
        need: Option<String>,
        means: &PollRuntime,
    ) -> Result<Opinion> {
        let (store, doubt_max) = (self.pollster.store, self.doubt_max(entry, scope, guess)?);
        let kept = |output: &Output| store.texts().keep(&output.to_stored(self.request.offers_tools()));
        let why = match (need.filter(|_| !entry.status().may_answer(guess.is_repeat)), guess.within(doubt_max)) {
            (None, Ok(output)) => {
                let (is_unusual, is_compiled) = (guess.is_unusual || guess.doubt > doubt_max / 2.0, means.is_compiled);
                return Ok(Opinion::Answer(Offer {
                    text: kept(output)?,
                    is_repeat: guess.is_repeat,
                    is_unusual,
                    is_compiled,
                }));
            }
            (None, Err(_)) if doubt_max < 0.0 && guess.objection.is_none() && entry.imitates.is_some() => {
                store.texts().keep(&format!(
                    "{} declines: it is proven only for requests that the model has had before",
                    entry.title()
                ))?
            }
            (Some(why), _) | (None, Err(why)) => store.texts().keep(&format!("{} declines: {why}", entry.title()))?,
        };
        Ok(match &guess.output {
            Some(output) if learner.matching() == Matching::Wording => Opinion::Suggest { text: kept(output)?, why },
            _ => {
                let reader = self.submission.caller.reader();
                let nearest =
                    guess.nearest.iter().filter_map(|id| store.examples().as_neighbour(*id, reader).transpose());
                Opinion::Abstain { why, nearest: nearest.collect::<Result<_>>()? }
            }
        })
    }
}
