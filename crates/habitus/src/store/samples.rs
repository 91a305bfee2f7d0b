//! What a fit is made from: examples with their scenes, and the rounds that followed commands.

use super::Store;
use anyhow::Result;
use habitus_core::cycle::{Reading, Recalled};
use habitus_learners::{Followed, Sample};
use habitus_method::conversation::{Conversation, Role, without_clock};
use habitus_method::tools::{Call, Round, Scene, Scenes, has_failed, history};
use habitus_method::{ContextId, ExampleId, TextId, Weight};
use rusqlite::params;
use std::collections::HashMap;

/// A fit reads the latest of each kind.
const VERIFIED_MAX: i64 = 30_000;
pub(super) const OBSERVED_MAX: i64 = 10_000;
const ROUNDS_MAX: i64 = 2_000;

#[derive(Default)]
pub(super) struct SceneCache {
    reader: Scenes,
    by_conversation: HashMap<TextId, Scene>,
}

impl Store {
    pub fn scene(&self, conversation: &Conversation) -> Scene {
        self.scenes.borrow_mut().reader.of(conversation)
    }

    fn stored_scene(&self, id: TextId) -> Result<Scene> {
        if let Some(scene) = self.scenes.borrow().by_conversation.get(&id) {
            return Ok(scene.clone());
        }
        let scene = self.scene(&self.conversation(id)?);
        let held = &mut self.scenes.borrow_mut().by_conversation;
        if held.len() >= VERIFIED_MAX as usize {
            held.clear();
        }
        held.insert(id, scene.clone());
        Ok(scene)
    }

    /// Whether the reply is a call that can be learned without the turns before the last.
    pub(super) fn is_complete_command(&self, request: &Conversation, reply: &str) -> bool {
        request.has_history()
            && reply.starts_with('{')
            && history::is_complete_command(request, reply, &self.scene(request))
    }

    /// The contexts of the command that began a round, as if nothing had come before it.
    pub fn readings_of_round(&self, request: &Conversation, round: &Round) -> Result<Vec<Reading>> {
        let mut command = request.opening(false);
        command.turns.push((Role::User, round.said.clone()));
        self.readings(&command)
    }

    /// Does nothing unless the request ends with a round. A verdict takes the place of earlier ones on the request.
    pub fn note_round(
        &self,
        conversation: TextId,
        request: &Conversation,
        model: &str,
        reply: TextId,
        is_wrong: bool,
    ) -> Result<()> {
        let Some(round) = Round::last_in(request) else { return Ok(()) };
        let context = self.readings_of_round(request, &round)?[0].context;
        let result = match () {
            () if has_failed(&round.result) => "failed",
            () if round.is_bare_success() => "bare",
            () => "data",
        };
        let sql = "UPDATE rounds SET result = 'data' WHERE ?1 = '' AND model = '' AND conversation = ?2 AND result = 'bare' AND (reply = ?3 OR NOT is_wrong AND NOT ?4)";
        self.change(sql, (model, conversation.0, reply.0, is_wrong))?;
        let (said, call) = (self.keep(&round.said)?, self.keep(&round.call.text())?);
        let row = params![context.0, model, conversation.0, said.0, call.0, result, reply.0, is_wrong];
        self.insert("INSERT INTO rounds VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", row).map(drop)
    }

    /// The context of the command that a stored request follows up, if it does.
    pub fn context_of_round(&self, conversation: TextId) -> Result<Option<ContextId>> {
        Ok(self
            .value("SELECT context FROM rounds WHERE conversation = ? ORDER BY id DESC", [conversation.0])?
            .map(ContextId))
    }

    /// The replies after a bare success, with the verdicts against any.
    pub fn followed(&self, context: ContextId, model: &str) -> Result<Vec<Followed>> {
        let sql = "SELECT conversation, call, reply, is_wrong FROM rounds
            WHERE context = ?1 AND result = 'bare' AND (model = ?2 OR is_wrong) ORDER BY id DESC LIMIT ?3";
        let found = self.rows(sql, (context.0, model, ROUNDS_MAX), |row| {
            let (scene, reply) = (self.stored_scene(TextId(row.get(0)?))?, self.text(TextId(row.get(2)?))?);
            let (call, is_wrong) = (Call::only_in(&self.text(TextId(row.get(1)?))?), row.get(3)?);
            // A further call is no confirmation, and counts against the usual one.
            let reply = if Call::all_in(&reply).is_empty() { reply } else { "?".to_owned() };
            Ok(call.map(|call| Followed { call, scene, reply, is_wrong }))
        })?;
        Ok(found.into_iter().flatten().collect())
    }

    /// How often each command's call has succeeded and failed.
    fn outcomes(&self, context: ContextId) -> Result<HashMap<(String, String), (usize, usize)>> {
        let sql = "SELECT said, call, sum(result != 'failed'), sum(result = 'failed') FROM rounds WHERE context = ? GROUP BY said, call";
        let mut all: HashMap<_, (usize, usize)> = HashMap::new();
        for (said, call, worked, failed) in
            self.rows(sql, [context.0], |row| Ok(<(i64, i64, u32, u32)>::try_from(row)?))?
        {
            let call = Call::only_in(&self.text(TextId(call))?).map(|call| call.key()).unwrap_or_default();
            let counts = all.entry((self.text(TextId(said))?.to_lowercase(), call)).or_default();
            *counts = (counts.0 + worked as usize, counts.1 + failed as usize);
        }
        Ok(all)
    }

    /// The verified examples, and the replies of this model, each with the id of its input.
    pub fn samples(&self, context: ContextId, model: &str) -> Result<Vec<(Sample, TextId)>> {
        let sql = "SELECT own.id, input, inputs.body, outputs.body, status, batch, conversation,
                (SELECT max(stage != 'candidate') FROM method_sources JOIN methods ON methods.id = method WHERE example = own.id)
            FROM (SELECT * FROM (SELECT * FROM examples WHERE context = ?1 AND status IN ('taught', 'confirmed', 'corrected', 'wrong') ORDER BY id DESC LIMIT ?3)
                UNION ALL SELECT * FROM (SELECT * FROM examples WHERE context = ?1 AND status = 'observed' AND model = ?2 ORDER BY id DESC LIMIT ?4)) own
            JOIN texts inputs ON inputs.id = input JOIN texts outputs ON outputs.id = output
            WHERE inputs.body IS NOT NULL AND outputs.body IS NOT NULL AND own.id NOT IN (SELECT example FROM reliances) ORDER BY own.id";
        let (outcomes, has_scenes) =
            (self.outcomes(context)?, self.context(context).map(|own| own.tools.is_some() || !own.turns.is_empty())?);
        let rows = self.rows(sql, (context.0, model, VERIFIED_MAX, OBSERVED_MAX), |row| {
            let (id, input, text, output, status, batch, conversation, code_answers): (
                _,
                _,
                String,
                String,
                String,
                _,
                _,
                Option<bool>,
            ) = row.try_into()?;
            let (text, is_json) = (without_clock(&text).to_owned(), output.starts_with(['{', '`']));
            let call = Call::only_in(&output);
            let (successes, failures) =
                call.and_then(|call| outcomes.get(&(text.to_lowercase(), call.key())).copied()).unwrap_or_default();
            if failures > successes && ["observed", "confirmed"].contains(&&*status) {
                return Ok(None);
            }
            let weight = match &*status {
                "wrong" => Weight::Rejected,
                "corrected" => Weight::Binding,
                _ => Weight::Verified { batch },
            };
            let needs_scene = has_scenes && text.len() < 400 && (is_json || !outcomes.is_empty());
            let scene = if needs_scene { self.stored_scene(TextId(conversation))? } else { Scene::default() };
            // A record that a mere candidate would write is still free for a phrasebook.
            let (is_observed, is_computed) =
                (status == "observed", code_answers.is_some_and(|answers| answers || !is_json));
            Ok(Some((
                Sample { id: ExampleId(id), text, output, weight, is_observed, is_computed, successes, scene },
                TextId(input),
            )))
        })?;
        Ok(rows.into_iter().flatten().collect())
    }

    /// `None` if the example is no longer verified.
    pub fn as_recalled(&self, id: ExampleId) -> Result<Option<Recalled>> {
        let read =
            |row: &rusqlite::Row| Ok(Recalled::Example { id, input: TextId(row.get(0)?), output: TextId(row.get(1)?) });
        Ok(self.rows("SELECT input, output FROM verified WHERE id = ?", [id.0], read)?.pop())
    }
}
