//! The job of the learners that train from scratch: all their methods of a context are stored as one fit.

use super::rounds::ReadRounds;
use super::workbench::{Bench, Searches};
use super::{Lessons, RoundIo, Trainer, champion, known, rechecking};
use crate::library::{Fitted, NewEvidence};
use anyhow::Result;
use habitus_method::contexts::Frame;
use habitus_method::conversation::{Conversation, Role};
use habitus_method::proof::Prover;
use habitus_method::tools::Call;
use habitus_method::{ContextId, Example, ExampleId, MethodId, Steering, TextId, TrainingSet, forces_a_tool};
use habitus_store::{Durability, FitSection, NewFit, Progress, StoredExample};
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

/// A longer text is no command, and needs no scene.
const COMMAND_BYTES_MAX: usize = 400;

pub struct Fitting<'a> {
    trainer: Trainer<'a>,
    progress: &'a Progress,
    /// The last of a model's replies that may be read.
    through: ExampleId,
    /// The present fit may stay, if the new one is worse.
    is_a_challenge: bool,
    has_lost: bool,
    /// Another fit was stored first, so this one was not.
    pub is_overtaken: bool,
    forgettings: usize,
    embedder: String,
    /// The input of each example.
    inputs: Vec<TextId>,
    rounds: ReadRounds,
    sections: Vec<FitSection>,
    methods: Vec<Fitted>,
    /// For each of those.
    evidence: Vec<Arc<NewEvidence>>,
}

/// The texts in a schema that say what a reply may be, a paragraph for each.
fn choices(schema: &serde_json::Value) -> Vec<String> {
    use serde_json::Value;
    let of_field = |(name, value): (&String, &Value)| match (name.as_str(), value) {
        ("description", Value::String(text)) => vec![text.clone()],
        ("enum" | "guided_choice", Value::Array(all)) => {
            vec![all.iter().filter_map(Value::as_str).collect::<Vec<_>>().join("\n")]
        }
        _ => choices(value),
    };
    match schema {
        Value::Object(fields) => fields.iter().flat_map(of_field).collect(),
        Value::Array(items) => items.iter().flat_map(choices).collect(),
        _ => Vec::new(),
    }
}

fn prompt(definition: &Conversation) -> String {
    let turns = definition.turns.iter().map(|(_, text)| text.clone());
    choices(&definition.options()).into_iter().chain(turns).collect::<Vec<_>>().join("\n\n")
}

impl<'a> Fitting<'a> {
    fn champion_stays(&self, set: &TrainingSet, challengers: &[Fitted]) -> Result<bool> {
        let (catalog, Progress { context, model, .. }) = (self.trainer.catalog, self.progress);
        let Some(fit) = catalog.fit(*context, model)?.filter(|_| self.is_a_challenge) else { return Ok(false) };
        let last = fit.methods.iter().flat_map(|own| own.method.held_out()).map(|check| check.example).max();
        let is_overruled = set.examples.iter().any(|example| !example.is_observed && Some(example.id) > last);
        let answers = |own: &Fitted| {
            catalog
                .fitted_entry(&fit, own, habitus_method::contexts::Mode::Auto)
                .is_ok_and(|entry| entry.is_some_and(|entry| entry.may_answer()))
        };
        Ok(!is_overruled && champion::stays(&fit, answers, challengers))
    }

    pub fn new(trainer: Trainer<'a>, progress: &'a Progress, through: ExampleId, is_a_challenge: bool) -> Self {
        Self {
            trainer,
            progress,
            through,
            is_a_challenge,
            has_lost: false,
            is_overtaken: false,
            forgettings: 0,
            embedder: String::new(),
            inputs: Vec::new(),
            rounds: ReadRounds::default(),
            sections: Vec::new(),
            methods: Vec::new(),
            evidence: Vec::new(),
        }
    }

    /// How often each command's call has succeeded and failed.
    fn tool_results(&self, context: ContextId) -> Result<HashMap<(String, String), (u32, u32)>> {
        let (store, mut all) = (self.trainer.store, HashMap::<_, (u32, u32)>::new());
        for (command, call, worked, failed) in store.rounds().results(context)? {
            let call = Call::only_in(&store.texts().text(call)?).map(|call| call.key()).unwrap_or_default();
            let counts = all.entry((store.texts().text(command)?.to_lowercase(), call)).or_default();
            *counts = (counts.0 + worked, counts.1 + failed);
        }
        Ok(all)
    }

    /// After a drift, an earlier reply counts only once the model has given it again, so a renamed label goes.
    fn without_lapsed_replies(&self, mut all: Vec<StoredExample>) -> Result<Vec<StoredExample>> {
        let steerings = self.trainer.store.fits().steerings(self.progress.context, &self.progress.model)?;
        let Some(drift) = steerings.iter().filter_map(|(_, own)| own.changed_at).max() else { return Ok(all) };
        let since = all.iter().map(|stored| &stored.example).filter(|example| example.id > drift);
        let given: HashSet<String> = since.map(|example| example.output.clone()).collect();
        // Commands share a fit, and one's drift says nothing of the others.
        all.retain(|StoredExample { example, .. }| {
            !example.is_observed || given.contains(&example.output) || !Call::all_in(&example.output).is_empty()
        });
        Ok(all)
    }

    /// Without the model's calls that mostly failed.
    fn examples(&self, context: ContextId) -> Result<Vec<(Example, TextId)>> {
        let (Trainer { store, scenes, .. }, results) = (self.trainer, self.tool_results(context)?);
        let definition = &store.contexts().context(context)?;
        let (has_scenes, mut found) = (definition.tools.is_some() || !definition.turns.is_empty(), Vec::new());
        let has_a_choice_of_tools = definition.offers_tools() && !forces_a_tool(&definition.options());
        let stamps_max = Frame(definition.clone()).stamps_max();
        for stored in self.without_lapsed_replies(store.examples().latest_examples(
            context,
            &self.progress.model,
            self.through,
        )?)? {
            let StoredExample { example, input, conversation, is_a_reply, code_answers } = stored;
            let mut example = example.without_clock(stamps_max);
            let key = Call::only_in(&example.output).map(|call| (example.text.to_lowercase(), call.key()));
            let (successes, failures) = key.and_then(|key| results.get(&key).copied()).unwrap_or_default();
            if failures > successes && is_a_reply {
                continue;
            }
            let is_json = example.output.starts_with(['{', '`']);
            let is_a_call = has_a_choice_of_tools && example.output.starts_with(r#"{"name""#);
            if is_a_call || has_scenes && example.text.len() < COMMAND_BYTES_MAX && (is_json || !results.is_empty()) {
                example.scene = scenes.of_stored(store, conversation)?;
            }
            if example.is_observed
                && let Some(output) = self.rounds.as_today(&example.output, &example.scene)
            {
                example.output = output;
            }
            if context != self.progress.context && self.rounds.was_edited(&example) {
                continue;
            }
            // A record that a mere candidate would write is still free for a phrasebook.
            example.is_computed = code_answers.is_some_and(|answers| answers || !is_json);
            example.is_answered = code_answers == Some(true);
            example.successes = successes as usize;
            found.push((example, input));
        }
        Ok(found)
    }

    /// Methods keep their ids, approvals and checks when their tools are renamed.
    fn follow_renames(&self) -> Result<()> {
        let (store, Progress { context, model, .. }) = (self.trainer.store, self.progress);
        let (mut stored, steerings) =
            (store.ledgers().read(*context, model)?, store.fits().steerings(*context, model)?);
        let before = stored.ledger.clone();
        for (old, new) in
            steerings.iter().map(|(key, _)| (key, self.rounds.key_today(key))).filter(|(old, new)| *old != new)
        {
            store.fits().rename_part(*context, model, old, &new)?;
            for prover in self.methods.iter().filter(|own| own.key == new).map(|own| own.prover(&Steering::default())) {
                stored.ledger.rename(Prover { key: old, ..prover }, prover);
            }
        }
        if stored.ledger == before { Ok(()) } else { store.ledgers().save(*context, model, &stored) }
    }

    /// Spaces then place an example by its variable text too, and not by the instruction around it.
    fn share_vectors(&self, set: &TrainingSet) -> Result<()> {
        let store = self.trainer.store;
        for (example, input) in set.examples.iter().zip(&self.inputs).filter(|(example, _)| !example.is_observed) {
            if let Some(inner) = self.methods.iter().find_map(|own| own.method.embeds(&example.text)) {
                store.texts().find(inner)?.map(|inner| store.vectors().share_vector(inner, *input)).transpose()?;
            }
        }
        Ok(())
    }
}

impl RoundIo for Fitting<'_> {
    fn durability(&self) -> Durability {
        Durability::Logged
    }

    fn read(&mut self) -> Result<(TrainingSet, Searches)> {
        let (store, Progress { context, model, .. }) = (self.trainer.store, self.progress);
        let (definition, examples);
        (self.forgettings, self.embedder, definition) =
            (store.erasure().forgettings()?, store.vectors().embedder()?, store.contexts().context(*context)?);
        // What was taught under earlier instructions answers from there.
        let ancestors = if model.is_empty() { Vec::new() } else { store.lineage().ancestors(*context)? };
        let through_call = store.ledgers().read(*context, model)?.through_call;
        self.rounds = ReadRounds::of(self.trainer, (*context, model), &ancestors, through_call)?;
        let mut all =
            ancestors.iter().chain([context]).map(|own| self.examples(*own)).collect::<Result<Vec<_>>>()?.concat();
        all.sort_by_key(|(example, _)| example.id);
        (examples, self.inputs) = all.into_iter().unzip();
        let instructions = definition.turns.iter().filter(|(role, _)| *role == Role::System);
        let code = store.methods().methods_of(*context, None)?;
        let answering = code.iter().filter(|own| own.listed.stage.answers());
        let set = TrainingSet {
            examples,
            rounds: std::mem::take(&mut self.rounds.replies),
            edited: self.rounds.edited.clone(),
            imitates: Some(model.clone()).filter(|model| !model.is_empty()),
            instructions: instructions.map(|(_, text)| format!("{text}\n")).collect(),
            forces_a_tool: forces_a_tool(&definition.options()),
            prompt: prompt(&definition),
            repeats: store
                .replies()
                .imitations(*context)?
                .iter()
                .filter(|own| own.model == *model)
                .map(|own| own.repeats as usize)
                .sum(),
            max_error: self.trainer.catalog.max_error_of(*context)?,
            rules: store
                .fits()
                .steerings(*context, model)?
                .into_iter()
                .map(|(key, steering)| (key, steering.fields))
                .collect(),
            known: answering.map(known).collect::<Result<_>>()?,
            ..TrainingSet::default()
        };
        Ok((set, Searches::new()))
    }

    fn prepare(&mut self, set: &TrainingSet, lessons: &Lessons) -> Result<bool> {
        let found = lessons.iter().filter(|(_, lesson)| !lesson.fit.is_empty());
        self.sections = found
            .map(|(learner, lesson)| FitSection {
                learner: learner.name().to_owned(),
                format: learner.format(),
                bytes: lesson.fit.clone(),
            })
            .collect();
        let (terms, mut last) = (Steering::default().terms(set.max_error, set.imitates.is_some()), None);
        self.evidence.clear();
        self.methods = self.trainer.catalog.learners.load(&self.sections)?;
        self.has_lost = self.champion_stays(set, &self.methods)?;
        for fitted in &self.methods {
            let of_round = |(round, outcome): &(_, _)| Some((*self.rounds.conversations.get(round)?, *outcome));
            let checks =
                (fitted.method.checks(terms), Vec::from_iter(fitted.method.round_checks().iter().filter_map(of_round)));
            // The methods of one learner often share their checks.
            let summary = match last.take().filter(|(own, _)| *own == checks) {
                Some((_, summary)) => summary,
                None => Arc::new(self.trainer.evidence.of_all(self.progress.context, checks.0.clone(), &checks.1)?),
            };
            self.evidence.push(Arc::clone(&summary));
            last = Some((checks, summary));
        }
        Ok(true)
    }

    fn save(&mut self, set: &TrainingSet, _: &Lessons, bench: &Bench) -> Result<Option<Vec<MethodId>>> {
        let Trainer { store, catalog, evidence, .. } = self.trainer;
        // Counts cannot tell which of the two knows of the latest verdict.
        self.is_overtaken = store.fits().is_overtaken(self.progress)?;
        if self.is_overtaken {
            return Ok(Some(Vec::new()));
        }
        // It may hold words that were forgotten meanwhile.
        if store.erasure().forgettings()? != self.forgettings {
            return Ok(None);
        }
        if self.has_lost {
            return store.fits().keep_fit(self.progress).map(|()| Some(Vec::new()));
        }
        let fit = NewFit {
            learners: &catalog.learners.signature(),
            embedder: if bench.lacked_the_embedder { "" } else { &self.embedder },
            sections: &self.sections,
            keys: &self.methods.iter().map(|own| own.key.clone()).collect::<Vec<_>>(),
        };
        if !self.rounds.renamed.is_empty() {
            self.follow_renames()?;
        }
        let ids = store.fits().save_fit(self.progress, &fit)?;
        ids.iter()
            .zip(&self.evidence)
            .try_for_each(|(id, summary)| evidence.save(*id, self.progress.context, summary))?;
        rechecking::recheck(store, self.progress, set, &self.methods)?;
        self.share_vectors(set).map(|()| Some(ids))
    }
}
