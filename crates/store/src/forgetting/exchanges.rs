//! The requests and examples that are asked for or give a secret away, and the methods that were learned from them.

use super::{Progress, Suspects, Target, TaughtRow};
use crate::Store;
use crate::request_search::HAS_FAILED;
use anyhow::{Result, ensure};
use habitus_cognition::memory::mention::Mention;
use habitus_method::conversation::{Conversation, Role, tool_calls};
use habitus_method::{ContextId, Error, ExampleId, MethodId, RequestId, TextId};
use habitus_synthesis::Origin;
use std::collections::{BTreeSet, HashMap, HashSet};

const SAMPLE_MAX: usize = 20;

/// A request that failed or still waits has an event and no row. Its event has the texts that were made of it.
const REQUESTS: &str = "SELECT events.id, coalesce(requests.context, body ->> '$.readings[0].context'), events.id,
        body ->> 'conversation', iif(path = 'declined', NULL, text), coalesce(body ->> '$.caller.named', body ->> '$.caller.unnamed'),
        result, input, body ->> 'recalls', body ->> '$.readings[0].input', body ->> '$.readings[1].input', body ->> '$.readings[2].input'
    FROM events LEFT JOIN requests USING (id) WHERE events.request = events.id AND body ->> 'event' = 'asked'";
const EXAMPLES: &str = "SELECT id, context, request, conversation, output, NULL, input FROM examples";
const ROUNDS: &str = "SELECT id, context, NULL, conversation, reply, caller, said, call FROM rounds";

/// A request, an example or a round.
struct Exchange {
    id: i64,
    context: ContextId,
    request: Option<RequestId>,
    conversation: TextId,
    /// With the tools.
    instructions: Vec<TextId>,
    turns: Vec<TextId>,
    answer: Option<TextId>,
    caller: Option<TextId>,
    others: Vec<TextId>,
}

impl Exchange {
    fn said(&self) -> impl Iterator<Item = TextId> {
        self.turns.iter().chain(&self.answer).chain(&self.others).copied()
    }

    fn texts(&self) -> impl Iterator<Item = TextId> {
        self.said().chain(self.instructions.iter().copied()).chain(self.caller)
    }
}

/// Each row has its id, context, request, conversation, answer and caller, and then any other texts.
fn read(store: &Store, sql: &str) -> Result<Vec<Exchange>> {
    let rows = store.rows(sql, [], |row| {
        let text = |at: usize| row.get::<_, Option<i64>>(at).map(|id| id.map(TextId));
        let conversation = TextId(row.get(3)?);
        // The texts of a request may expire before its event does.
        let Some(outline) = store.texts().text_unless_erased(conversation)? else { return Ok(None) };
        let outline: Conversation<TextId> = serde_json::from_str(&outline)?;
        let (instructions, turns): (Vec<_>, Vec<_>) = outline.turns.iter().partition(|(role, _)| *role == Role::System);
        let others = (6..row.as_ref().column_count()).map(text).collect::<Result<Vec<_>, _>>()?;
        Ok(Some(Exchange {
            id: row.get(0)?,
            context: ContextId(row.get(1)?),
            request: row.get::<_, Option<i64>>(2)?.map(RequestId),
            conversation,
            instructions: instructions.into_iter().map(|(_, text)| text).chain(outline.tools).collect(),
            turns: turns.into_iter().map(|(_, text)| text).collect(),
            answer: text(4)?,
            caller: text(5)?,
            others: others.into_iter().flatten().chain(outline.extras).collect(),
        }))
    })?;
    Ok(rows.into_iter().flatten().collect())
}

pub(super) struct Exchanges<'a> {
    store: &'a Store,
    suspects: &'a Suspects,
    target: &'a Target,
    requests: Vec<Exchange>,
    examples: Vec<Exchange>,
    rounds: Vec<Exchange>,
}

impl<'a> Exchanges<'a> {
    pub fn read(store: &'a Store, suspects: &'a Suspects, target: &'a Target) -> Result<Self> {
        Ok(Self {
            store,
            suspects,
            target,
            requests: read(store, REQUESTS)?,
            examples: read(store, EXAMPLES)?,
            rounds: read(store, ROUNDS)?,
        })
    }

    /// "Open the door" shares its words with "The door is open", and says nothing of it. So words alone are not enough.
    fn gives_away(&self, exchange: &Exchange) -> Result<bool> {
        let is_quoted = |text: TextId| self.suspects.has(text, Mention::Quoted);
        // A fact is forgotten whatever clients' instructions say. Words are looked for everywhere.
        if if self.target.words.is_some() { exchange.texts().any(is_quoted) } else { exchange.said().any(is_quoted) } {
            return Ok(true);
        }
        let (Some(&question), Some(answer)) = (exchange.turns.last(), exchange.answer) else { return Ok(false) };
        if !self.suspects.has(question, Mention::Hint) && !self.suspects.has(answer, Mention::Hint) {
            return Ok(false);
        }
        let (question, answer) = (self.store.texts().text(question)?, self.store.texts().text(answer)?);
        Ok(tool_calls(&answer).is_none() && self.suspects.secrets.is_the_answer(&question, &answer))
    }

    /// The callers that have the target's user among their names.
    fn callers(&self) -> Result<HashSet<TextId>> {
        let (Some(user), mut found) = (&self.target.user, HashSet::new()) else { return Ok(HashSet::new()) };
        for caller in BTreeSet::from_iter(self.requests.iter().chain(&self.rounds).filter_map(|own| own.caller)) {
            if self.store.texts().text(caller)?.lines().skip(1).any(|name| name == user) {
                found.insert(caller);
            }
        }
        ensure!(!found.is_empty(), Error::not_found("request of this end user").hint("letter case counts"));
        Ok(found)
    }

    pub fn choose_requests(&self, Progress { erased, named, .. }: &mut Progress) -> Result<()> {
        let learned_from: HashSet<RequestId> = self.examples.iter().filter_map(|example| example.request).collect();
        let callers = self.callers()?;
        for example in self.examples.iter().filter(|example| example.request.is_some()) {
            if self.gives_away(example)? {
                erased.requests.extend(example.request);
            }
        }
        for request in &self.requests {
            let id = RequestId(request.id);
            if self.target.request == Some(id) || request.caller.is_some_and(|caller| callers.contains(&caller)) {
                named.push(id);
                erased.requests.insert(id);
            } else if self.gives_away(request)?
                || !learned_from.contains(&id) && request.said().any(|text| self.suspects.tells(text))
            {
                erased.requests.insert(id);
            }
        }
        match self.target.request.filter(|id| !named.contains(id)) {
            Some(id) => Err(Error::not_found(format!("request {id} whose text is kept")).into()),
            None => Ok(()),
        }
    }

    /// What the requests that stay need, and no row holds: all of one that still waits, and the caller of one that
    /// failed, by which it can be erased later.
    pub fn needed(&self, progress: &Progress) -> Result<Vec<TextId>> {
        let (waiting, mut needed) = (BTreeSet::from_iter(self.store.waiting().requests()?), Vec::new());
        for request in self.requests.iter().filter(|own| !progress.erased.requests.contains(&RequestId(own.id))) {
            if waiting.contains(&RequestId(request.id)) {
                needed.extend(request.texts());
            } else if let (None, Some(last)) = (request.answer, request.turns.last())
                && self.store.texts().text_unless_erased(*last)?.is_some()
            {
                needed.extend(request.caller);
            }
        }
        Ok(needed)
    }

    /// A later turn of a chat has read the question and its answer, and in a group it may be anyone's. Where a
    /// request that stays had the same two, only the same named user's later turns are known to be of that chat.
    fn choose_later_turns(&self, chosen: &mut BTreeSet<RequestId>) -> Result<()> {
        let (mut gone, mut kept, mut of_named) = (HashMap::new(), HashSet::new(), HashSet::new());
        for request in &self.requests {
            let Some(pair) = request.turns.last().copied().zip(request.answer) else { continue };
            if !chosen.contains(&RequestId(request.id)) {
                kept.insert(pair);
                continue;
            }
            gone.entry(pair).and_modify(|first: &mut i64| *first = request.id.min(*first)).or_insert(request.id);
            let caller = request.caller.map(|caller| self.store.texts().text(caller)).transpose()?;
            if caller.is_none_or(|caller| caller.lines().count() > 1) {
                of_named.insert((request.caller, pair));
            }
        }
        for request in &self.requests {
            let follows = |pair: (TextId, TextId)| {
                gone.get(&pair).is_some_and(|first| *first < request.id)
                    && (!kept.contains(&pair) || of_named.contains(&(request.caller, pair)))
            };
            if request.turns.windows(2).any(|pair| follows((pair[0], pair[1]))) {
                chosen.extend(request.request);
            }
        }
        Ok(())
    }

    /// The owner's correction of a later turn may have been filed for its message alone too.
    fn choose_twins(&self, chosen: &mut BTreeSet<RequestId>) -> Result<()> {
        let sql = "SELECT own.request, other.request FROM verdicts own JOIN verdicts other USING (correction)
            JOIN requests first ON first.id = own.request JOIN requests twin ON twin.id = other.request
            WHERE twin.id > own.batch AND twin.path = 'declined' AND twin.input = first.input AND coalesce(first.caller, twin.caller) IS NULL";
        for (request, twin) in self.store.rows(sql, [], |row| Ok((RequestId(row.get(0)?), RequestId(row.get(1)?))))? {
            chosen.extend(chosen.contains(&request).then_some(twin));
        }
        Ok(())
    }

    pub fn erase(&self, progress: &mut Progress) -> Result<()> {
        let is_gone = |progress: &Progress, exchange: &Exchange| {
            exchange.request.is_some_and(|id| progress.erased.requests.contains(&id))
        };
        self.choose_later_turns(&mut progress.erased.requests)?;
        self.choose_twins(&mut progress.erased.requests)?;
        self.erase_responses(progress)?;
        let (mut gone, mut kept) = (HashSet::new(), HashSet::new());
        for example in &self.examples {
            let is_taught = example.request.is_none();
            if is_gone(progress, example) || is_taught && !self.target.keeps_taught && self.gives_away(example)? {
                self.erase_example(example, progress)?;
            } else if is_taught {
                kept.insert(example.conversation);
            }
        }
        for request in &self.requests {
            if is_gone(progress, request) {
                gone.insert(request.conversation);
                self.erase_request(request, progress)?;
            }
        }
        let callers = self.callers()?;
        for round in &self.rounds {
            let is_the_users = round.caller.is_some_and(|caller| callers.contains(&caller));
            let is_taught = round.caller.is_none() && kept.contains(&round.conversation);
            if is_the_users || !is_taught && (gone.contains(&round.conversation) || self.gives_away(round)?) {
                progress.loose.extend(round.texts());
                progress.erased.contexts.insert(round.context);
                self.store.change("DELETE FROM rounds WHERE id = ?", [round.id])?;
            }
        }
        self.erase_methods(progress)?;
        self.erase_heirs(progress)
    }

    /// A stored response has more than its request's texts, such as the model's reasoning.
    fn erase_responses(&self, progress: &mut Progress) -> Result<()> {
        let read = |row: &rusqlite::Row| Ok((RequestId(row.get(0)?), TextId(row.get(1)?)));
        for (request, body) in self.store.rows("SELECT request, body FROM responses", [], read)? {
            if progress.erased.requests.contains(&request) || self.suspects.has(body, Mention::Quoted) {
                progress.code.insert(body);
                self.store.change("DELETE FROM responses WHERE request = ?", [request.0])?;
            }
        }
        Ok(())
    }

    fn erase_request(&self, request: &Exchange, progress: &mut Progress) -> Result<()> {
        let (store, id) = (self.store, request.id);
        if let Some(last) = request.turns.last().filter(|_| progress.erased.sample.len() < SAMPLE_MAX) {
            progress.erased.sample.push((RequestId(id), store.texts().text(*last)?));
        }
        let read_it =
            "SELECT (SELECT min(cursor) FROM cycles WHERE cursor >= events.id) FROM events WHERE request = ?1";
        let made_of_it = format!(
            "SELECT atom FROM events, json_tree(body) WHERE request = ?1 AND type = 'integer'
                    AND (key IN ('finished', 'cut', 'wrong') OR path = '$.stops')
                UNION SELECT atom FROM cycles, json_tree('[' || inputs || ',' || steps || ']')
                    WHERE cursor IN ({read_it}) AND type = 'integer' AND key IN ('text', 'needs_vector')
                UNION SELECT value FROM spot_checks, json_each(json_array(reply, answer)) WHERE request = ?1 AND value NOT NULL
                UNION SELECT text FROM disputes WHERE request = ?1 AND text NOT NULL"
        );
        progress.loose.extend(store.ids(&made_of_it, [id])?.into_iter().map(TextId).chain(request.texts()));
        let contexts = "SELECT value ->> 'context' FROM events, json_each(body, '$.readings') WHERE events.id = ?1
            UNION SELECT home FROM requests WHERE id = ?1";
        progress.touched.extend(store.ids(contexts, [id])?.into_iter().map(ContextId).chain([request.context]));
        store.change("DELETE FROM spot_checks WHERE request = ?", [id])?;
        store.change(
            &format!(
                "INSERT OR IGNORE INTO erased_failures SELECT request FROM events WHERE request = ? AND {HAS_FAILED}"
            ),
            [id],
        )?;
        let is_a_clients_verdict = request.caller.is_some()
            && store.verdicts().verdict_on(RequestId(id))?.is_some()
            && store.readers().owners_verdict(RequestId(id), 0)?.is_none();
        store.change("DELETE FROM requests WHERE id = ?", [id])?;
        if is_a_clients_verdict { self.reinstate_taught(request.conversation, progress) } else { Ok(()) }
    }

    /// A taught answer that only an erased end user had called wrong holds again, since nobody could undo that now.
    fn reinstate_taught(&self, conversation: TextId, progress: &mut Progress) -> Result<()> {
        let sql = "UPDATE examples SET status = 'taught' WHERE +status = 'wrong'
            AND id = (SELECT max(id) FROM examples WHERE conversation = ?1 AND request IS NULL AND +status != 'disputed')
            AND NOT EXISTS (SELECT 1 FROM verdicts CROSS JOIN requests ON requests.id = verdicts.request
                WHERE requests.conversation = ?1 AND NOT verdicts.is_right) RETURNING context";
        progress.erased.contexts.extend(self.store.ids(sql, [conversation.0])?.into_iter().map(ContextId));
        Ok(())
    }

    fn erase_example(&self, example: &Exchange, progress: &mut Progress) -> Result<()> {
        let (store, id) = (self.store, example.id);
        if example.request.is_none() {
            let shown = store.examples().example(ExampleId(id))?;
            progress.erased.taught.push(TaughtRow { source: shown.source, text: shown.input });
        }
        progress.loose.extend(example.texts());
        progress.erased.contexts.insert(example.context);
        for method in store.ids("DELETE FROM method_sources WHERE example = ? RETURNING method", [id])? {
            if progress.steered.contains(&MethodId(method)) {
                continue;
            }
            // What the owner wrote or steered stays. The rest is learned again from the examples that are left.
            let stored = store.methods().method(MethodId(method))?;
            let has_versions = store.versions().current_number(stored.listed.id)? > 1;
            if has_versions || stored.standing.approved || stored.standing.disabled || is_written(stored.method.origin)
            {
                progress.steered.insert(stored.listed.id);
            } else {
                progress.code.insert(stored.listed.body);
                progress.erased.methods += 1;
                store.methods().remove_method(stored.listed.id)?;
            }
        }
        for sql in [
            "DELETE FROM advice WHERE example = ? RETURNING coalesce(text, 0)",
            "DELETE FROM proposals WHERE example = ? RETURNING code",
        ] {
            progress.code.extend(store.ids(sql, [id])?.into_iter().filter(|text| *text > 0).map(TextId));
        }
        progress.erased.examples += store.count("SELECT 1 FROM verified WHERE id = ?", [id])?;
        store.change("DELETE FROM examples WHERE id = ?", [id]).map(drop)
    }

    /// A method that a context has inherited rests on no example. It goes with its forerunner, or with all of that
    /// context's requests.
    fn erase_heirs(&self, progress: &mut Progress) -> Result<()> {
        let sql = "SELECT id, context, body FROM methods WHERE imitates IS NOT NULL AND NOT is_approved
            AND NOT EXISTS (SELECT 1 FROM method_sources WHERE method = id)";
        let heirs: Vec<(i64, i64, i64)> = self.store.rows(sql, [], |row| Ok(row.try_into()?))?;
        let imported = self.store.imports().imported_code()?;
        for (id, context, body) in heirs {
            let is_abandoned = progress.touched.contains(&ContextId(context))
                && !imported.contains(&MethodId(id))
                && self.store.count("SELECT 1 FROM examples WHERE context = ? LIMIT 1", [context])? == 0;
            if is_abandoned || progress.code.contains(&TextId(body)) {
                progress.erased.methods += 1;
                self.store.methods().remove_method(MethodId(id))?;
                self.store.contexts().revise(ContextId(context))?;
            }
        }
        Ok(())
    }

    /// Those that have a private name in their code or their wordings.
    fn erase_methods(&self, Progress { erased, .. }: &mut Progress) -> Result<()> {
        let store = self.store;
        let bodies = store.rows("SELECT id, body FROM methods", [], |row| Ok((row.get(0)?, TextId(row.get(1)?))))?;
        for (id, _) in bodies.into_iter().filter(|(_, body)| self.suspects.has(*body, Mention::Named)) {
            let stored = store.methods().method(MethodId(id))?;
            let is_written = is_written(stored.method.origin);
            let sql = "SELECT 1 FROM method_sources JOIN examples ON id = example WHERE method = ? AND request IS NULL LIMIT 1";
            if self.target.keeps_taught && (is_written || store.count(sql, [id])? > 0) {
                continue;
            }
            if is_written {
                erased.taught.push(TaughtRow { source: format!("method {id}"), text: stored.method.name });
            }
            erased.contexts.insert(stored.listed.context);
            erased.methods += 1;
            store.methods().remove_method(stored.listed.id)?;
        }
        Ok(())
    }
}

fn is_written(origin: Origin) -> bool {
    [Origin::Edited, Origin::Imported].contains(&origin)
}
