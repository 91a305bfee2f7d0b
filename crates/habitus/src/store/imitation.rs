//! The model's own replies, and how far their imitation has come.

use super::{Store, StoredRequest, digest};
use anyhow::Result;
use habitus_method::agreement::is_same_reply;
use habitus_method::{Author, ContextId, ExampleId, RequestId, TextId, Weight};
use habitus_synthesis::learn::Case;
use habitus_synthesis::template::Utterance;
use rusqlite::params;
use serde::{Deserialize, Serialize};

/// Learning reads this many of the latest replies, and those that its methods were fitted to.
pub(super) const REPLIES_MAX: i64 = 3_000;

/// One model in one context.
#[derive(Clone, Debug)]
pub struct Imitated {
    pub context: ContextId,
    pub model: String,
    /// How many different replies there are, and how many there were at the last check and the last fit.
    pub observed: i64,
    pub checked: i64,
    pub fitted: i64,
    /// Requests that the model got again, and those that it then answered differently.
    pub repeats: i64,
    pub changes: i64,
    pub stuck: Vec<Stuck>,
}

/// A wording that recurs and has no method.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stuck {
    pub wording: String,
    pub replies: usize,
    pub why: String,
}

/// A whole reply that the model gave to a request.
pub struct Observation {
    /// Its place in the order of the model's calls.
    pub call: i64,
    pub request: RequestId,
    pub reply: TextId,
}

impl Store {
    /// The replies to clients from the calls after this one. Calls are numbered as they end, so none is missed.
    pub fn replies_after(&self, call: i64, most: usize) -> Result<Vec<Observation>> {
        let sql = "SELECT calls.id, request, result FROM calls JOIN requests ON requests.id = request
            WHERE calls.id > ? AND purpose = 'answer' AND result IS NOT NULL ORDER BY calls.id LIMIT ?";
        self.rows(sql, [call, most as i64], |row| {
            Ok(Observation { call: row.get(0)?, request: RequestId(row.get(1)?), reply: TextId(row.get(2)?) })
        })
    }

    /// Notes the round that a model's reply followed, if it followed one.
    pub fn observe_round(&self, id: RequestId, reply: TextId) -> Result<()> {
        let Some(StoredRequest { past, model: Some(model), .. }) = self.request(id)? else { return Ok(()) };
        self.note_round(past.conversation, &self.conversation(past.conversation)?, &model, reply, false)
    }

    /// Keeps a reply to learn from, unless it is a repeat, is known to be wrong, or may lean on earlier turns or on facts.
    pub fn observe(&self, id: RequestId, reply: TextId) -> Result<()> {
        let Some(request) = self.request(id)? else { return Ok(()) };
        let (past, conversation) = (&request.past, self.conversation(request.past.conversation)?);
        let Some(model) = &request.model else { return Ok(()) };
        let covers_history =
            !conversation.has_history() || self.context(past.context)?.turns.len() + 1 >= conversation.turns.len();
        let text = self.text(reply)?;
        let stands_alone = covers_history || past.method.is_some() || self.is_complete_command(&conversation, &text);
        let is_from_memory = !self.relied_on(id, request.input, reply)?.is_empty();
        if !stands_alone || is_from_memory || self.verified(past.conversation)?.mistakes.contains(&reply) {
            return Ok(());
        }
        let sql = "SELECT output FROM examples WHERE conversation = ? AND model = ? AND +status = 'observed' ORDER BY id DESC";
        let earlier = self.value(sql, (past.conversation.0, model))?.map(|id| self.text(TextId(id))).transpose()?;
        let fingerprint = self.fingerprint((past.context, model), &conversation.clock_line(), request.input, &text)?;
        let added = self.change(
            "INSERT OR IGNORE INTO examples (context, conversation, input, output, status, batch, request, model, fingerprint)
                VALUES (?1, ?2, ?3, ?4, 'observed', ?5, ?5, ?6, ?7)",
            params![past.context.0, past.conversation.0, request.input.0, reply.0, id.0, model, fingerprint],
        )?;
        let has_changed = earlier.as_ref().is_some_and(|earlier| !is_same_reply(earlier, &text));
        self.change(
            "INSERT INTO imitations (context, model, observed, repeats, changes) VALUES (?1, ?2, ?3, ?4, ?5)
                ON CONFLICT DO UPDATE SET observed = observed + ?3, repeats = repeats + ?4, changes = changes + ?5",
            params![past.context.0, model, added as i64, earlier.is_some(), has_changed],
        )
        .map(drop)
    }

    /// A digest of a request's words, then one of its reply. Case and spacing make no new request,
    /// and nor does the clock, unless the same words have had other replies.
    fn fingerprint(&self, of: (ContextId, &str), clock: &str, input: TextId, reply: &str) -> Result<Vec<u8>> {
        let input = self.text(input)?;
        let words = Utterance::new(input.strip_prefix(clock).unwrap_or(&input));
        let words = digest(&format!("{:?}", words.body().iter().map(|token| &token.key).collect::<Vec<_>>()));
        let reply: String = reply.split_whitespace().collect();
        let [first, timeless, last] = [[0; 16], digest(&reply), [u8::MAX; 16]].map(|rest| [words, rest].concat());
        let sql = "SELECT 1 FROM examples WHERE status = 'observed' AND context = ? AND model = ?
            AND fingerprint BETWEEN ? AND ? AND fingerprint != ? LIMIT 1";
        let has_varied = self.count(sql, params![of.0.0, of.1, first, last, timeless])? > 0;
        Ok(if has_varied { [words, digest(&format!("{clock}{reply}"))].concat() } else { timeless })
    }

    fn imitated(&self, row: &rusqlite::Row) -> Result<Imitated> {
        let (context, model, observed, checked, fitted, repeats, changes, stuck): (_, _, _, _, _, _, _, Option<i64>) =
            row.try_into()?;
        let stuck =
            stuck.map(|id| anyhow::Ok(serde_json::from_str(&self.text(TextId(id))?)?)).transpose()?.unwrap_or_default();
        Ok(Imitated { context: ContextId(context), model, observed, checked, fitted, repeats, changes, stuck })
    }

    pub fn imitations(&self, context: ContextId) -> Result<Vec<Imitated>> {
        self.rows("SELECT * FROM imitations WHERE context = ?", [context.0], |row| self.imitated(row))
    }

    /// Those with at least this many replies, and some that came after the last fit.
    pub fn imitations_with_news(&self, observed_min: i64) -> Result<Vec<Imitated>> {
        self.rows("SELECT * FROM imitations WHERE observed > fitted AND observed >= ?", [observed_min], |row| {
            self.imitated(row)
        })
    }

    /// `stuck` comes with a fit.
    pub fn save_progress(&self, imitated: &Imitated, stuck: Option<&[Stuck]>) -> Result<()> {
        let stuck = stuck.map(|stuck| self.keep(&serde_json::to_string(stuck)?)).transpose()?.map(|id| id.0);
        let sql = "UPDATE imitations SET checked = ?1, fitted = iif(?2 IS NULL, fitted, ?1), unlearned = coalesce(?2, unlearned)
            WHERE context = ?3 AND model = ?4";
        self.change(sql, (imitated.observed, stuck, imitated.context.0, &imitated.model)).map(drop)
    }

    /// A model's latest replies after this one, in order. From the start, also those that methods were fitted to.
    pub fn replies(&self, imitated: &Imitated, after: Option<ExampleId>) -> Result<Vec<Case>> {
        let sql = "SELECT examples.id, inputs.body, outputs.body FROM examples
            JOIN texts inputs ON inputs.id = input JOIN texts outputs ON outputs.id = output
            WHERE inputs.body IS NOT NULL AND outputs.body IS NOT NULL AND +status = 'observed' AND examples.id IN (
                SELECT * FROM (SELECT id FROM examples INDEXED BY examples_by_context
                    WHERE context = ?1 AND status = 'observed' AND model = ?2 AND id > coalesce(?3, 0) ORDER BY id DESC LIMIT ?4)
                UNION SELECT example FROM method_sources JOIN methods ON id = method WHERE ?3 IS NULL AND context = ?1 AND imitates = ?2)
            ORDER BY examples.id";
        self.rows(sql, (imitated.context.0, &imitated.model, after.map(|id| id.0), REPLIES_MAX), |row| {
            let (id, input, output): (_, String, _) = row.try_into()?;
            let (input, weight) = (Utterance::new(&input), Weight::Verified { batch: 0 });
            Ok(Case { id: ExampleId(id), input, output, weight, author: Author::Model })
        })
    }

    /// The contexts that have a method which answers, the latest first.
    pub fn contexts_that_answer(&self, most: usize) -> Result<Vec<ContextId>> {
        let sql =
            "SELECT DISTINCT context FROM methods WHERE stage IN ('active', 'compiled') ORDER BY context DESC LIMIT ?";
        self.rows(sql, [most as i64], |row| Ok(ContextId(row.get(0)?)))
    }
}
