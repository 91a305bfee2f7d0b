//! The requests and examples that came from a forgotten belief or give it away, and what was learned from them.

use super::Eraser;
use anyhow::Result;
use habitus_cognition::memory::mention::Secret;
use habitus_method::conversation::{Conversation, Role, tool_calls};
use habitus_method::{ContextId, ExampleId, RequestId, TextId};
use habitus_synthesis::Origin;
use std::collections::BTreeSet;

/// A request, an example or a round.
struct StoredExchange {
    id: i64,
    context: ContextId,
    /// Without the instructions.
    turns: Vec<TextId>,
    /// The answer first, and then its other texts.
    own: Vec<TextId>,
    request: Option<RequestId>,
}

impl Eraser<'_> {
    /// Each row has its id, context, request, conversation and answer, and then any other texts.
    fn read(&self, sql: &str) -> Result<Vec<StoredExchange>> {
        self.store.rows(sql, [], |row| {
            let conversation: Conversation<TextId> =
                serde_json::from_str(&self.store.texts().text(TextId(row.get(3)?))?)?;
            let own = (4..row.as_ref().column_count()).filter_map(|at| row.get::<_, Option<i64>>(at).transpose());
            Ok(StoredExchange {
                id: row.get(0)?,
                context: ContextId(row.get(1)?),
                request: row.get::<_, Option<i64>>(2)?.map(RequestId),
                turns: conversation
                    .turns
                    .into_iter()
                    .filter(|(role, _)| *role != Role::System)
                    .map(|(_, text)| text)
                    .collect(),
                own: own.map(|text| Ok(TextId(text?))).chain(conversation.extras.map(Ok)).collect::<Result<_>>()?,
            })
        })
    }

    /// "Open the door" shares its words with "The door is open", and says nothing of it. So words alone are not enough.
    fn gives_away(&self, exchange: &StoredExchange) -> Result<bool> {
        if exchange.turns.iter().chain(&exchange.own).any(|text| self.any(*text, Secret::is_quoted_in)) {
            return Ok(true);
        }
        let (Some(question), Some(answer)) = (exchange.turns.last(), exchange.own.first()) else { return Ok(false) };
        if !self.suspects.contains_key(question) && !self.suspects.contains_key(answer) {
            return Ok(false);
        }
        let (question, answer) = (self.store.texts().text(*question)?, self.store.texts().text(*answer)?);
        Ok(tool_calls(&answer).is_none() && self.secrets.iter().any(|secret| secret.is_the_answer(&question, &answer)))
    }

    fn release(&mut self, exchange: &StoredExchange) {
        self.loose.extend(exchange.turns.iter().chain(&exchange.own));
    }

    pub(super) fn exchanges(&mut self) -> Result<()> {
        let store = self.store;
        let requests = self.read(
            "SELECT id, context, id, conversation, iif(path = 'declined', NULL, text), result, input FROM requests",
        )?;
        let examples = self.read("SELECT id, context, request, conversation, output, input FROM examples")?;
        let learned_from: BTreeSet<RequestId> = examples.iter().filter_map(|example| example.request).collect();
        let mut gone_examples = BTreeSet::new();
        for example in &examples {
            if self.gives_away(example)? {
                gone_examples.insert(example.id);
                self.erased.requests.extend(example.request);
            }
        }
        for request in &requests {
            let hints = || request.turns.iter().chain(&request.own).any(|text| self.tells(*text));
            if self.gives_away(request)? || !learned_from.contains(&RequestId(request.id)) && hints() {
                self.erased.requests.insert(RequestId(request.id));
            }
        }
        // A later turn of the same chat has read the answer.
        let is_gone = |erased: &super::Erased, exchange: &StoredExchange| {
            exchange.request.is_some_and(|id| erased.requests.contains(&id))
        };
        let gone = requests.iter().filter(|request| is_gone(&self.erased, request));
        let pairs: BTreeSet<[TextId; 2]> =
            gone.filter_map(|request| Some([*request.turns.last()?, *request.own.first()?])).collect();
        let follows =
            |exchange: &StoredExchange| exchange.turns.windows(2).any(|pair| pairs.contains(&[pair[0], pair[1]]));
        self.erased
            .requests
            .extend(requests.iter().filter(|request| follows(request)).filter_map(|request| request.request));

        for example in &examples {
            if gone_examples.contains(&example.id) || is_gone(&self.erased, example) {
                self.release(example);
                self.erased.contexts.insert(example.context);
                self.example(ExampleId(example.id))?;
            }
        }
        for round in self.read("SELECT id, context, NULL, conversation, reply, said, call FROM rounds")? {
            if self.gives_away(&round)? || follows(&round) {
                self.release(&round);
                self.erased.contexts.insert(round.context);
                store.change("DELETE FROM rounds WHERE id = ?", [round.id])?;
            }
        }
        for request in &requests {
            if is_gone(&self.erased, request) {
                self.release(request);
                self.loose.extend(
                    store
                        .value::<Option<i64>>(
                            "DELETE FROM spot_checks WHERE request = ? RETURNING reply",
                            [request.id],
                        )?
                        .flatten()
                        .map(TextId),
                );
                store.change("DELETE FROM requests WHERE id = ?", [request.id])?;
            }
        }
        self.methods()
    }

    fn example(&mut self, id: ExampleId) -> Result<()> {
        let store = self.store;
        let sources = store.rows("DELETE FROM method_sources WHERE example = ? RETURNING method", [id.0], |row| {
            Ok(row.get::<_, i64>(0)?)
        })?;
        for method in sources {
            // What the owner wrote or steered stays. The rest is learned again from the examples that are left.
            let stored = store.methods().method(habitus_method::MethodId(method))?;
            let is_steered = stored.standing.approved
                || stored.standing.disabled
                || [Origin::Edited, Origin::Imported].contains(&stored.method.origin);
            if !is_steered {
                self.loose.insert(stored.listed.body);
                self.erased.methods += 1;
                store.methods().remove_method(stored.listed.id)?;
            }
        }
        for sql in [
            "DELETE FROM advice WHERE example = ? RETURNING text",
            "DELETE FROM proposals WHERE example = ? RETURNING code",
        ] {
            self.loose.extend(
                store.rows(sql, [id.0], |row| Ok(row.get::<_, Option<i64>>(0)?))?.into_iter().flatten().map(TextId),
            );
        }
        self.erased.examples += store.count("SELECT 1 FROM verified WHERE id = ?", [id.0])?;
        store.change("DELETE FROM examples WHERE id = ?", [id.0]).map(drop)
    }

    fn methods(&mut self) -> Result<()> {
        let store = self.store;
        for stored in store
            .methods()
            .methods(None)?
            .iter()
            .filter(|stored| self.any(stored.listed.body, Secret::is_named_in))
            .collect::<Vec<_>>()
        {
            self.erased.contexts.insert(stored.listed.context);
            self.erased.methods += 1;
            store.methods().remove_method(stored.listed.id)?;
        }
        for name in self.secrets.iter().flat_map(|secret| &secret.names) {
            store.change("DELETE FROM parts WHERE instr(lower(key || steering), ?)", [name])?;
        }
        for context in &self.erased.contexts {
            for sql in [
                "DELETE FROM fits",
                "DELETE FROM coverage",
                "DELETE FROM searches",
                "UPDATE imitations SET unlearned = NULL, fitted = 0",
            ] {
                store.change(&format!("{sql} WHERE context = ?"), [context.0])?;
            }
            store.contexts().revise(*context)?;
        }
        Ok(())
    }
}
