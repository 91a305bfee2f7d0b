//! The model's own replies, and how far their imitation has come.

use crate::Store;
use crate::examples::latest_within;
use anyhow::Result;
use habitus_method::{Author, ContextId, Example, ExampleId, RequestId, TextId};
use rusqlite::params;
use serde::{Deserialize, Serialize};

/// Learning reads this many of the latest replies, and those that its methods were fitted to.
pub(super) const REPLIES_MAX: i64 = 3_000;
/// No wording matches a longer input.
const INPUT_BYTES_MAX: i64 = 8_192;
const REPLIES_BYTES_MAX: i64 = 4 << 20;

const GATHERED: &str = "gathered_through_call";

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
    /// How many replies there were when it last had a code method.
    pub fruitful: i64,
}

/// A wording that recurs and has no method.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stuck {
    pub wording: String,
    pub replies: usize,
    pub why: String,
}

/// A whole reply that the model gave to a request.
pub struct ObservedReply {
    /// Its place in the order of the model's calls.
    pub call: i64,
    pub request: RequestId,
    pub reply: TextId,
}

/// A reply that a model has only now begun to give.
pub struct NewReply {
    pub context: ContextId,
    pub model: String,
    pub reply: TextId,
    pub requests: Vec<RequestId>,
}

pub struct ReplyRow<'a> {
    pub context: ContextId,
    pub model: &'a str,
    pub request: RequestId,
    pub conversation: TextId,
    pub input: TextId,
    pub reply: TextId,
    /// A repeat of the request and the reply has the same.
    pub fingerprint: Vec<u8>,
    /// For a request that the model had before: whether it now replied differently.
    pub has_changed: Option<bool>,
}

#[derive(Clone, Copy)]
pub struct Replies<'a> {
    pub(crate) store: &'a Store,
}

impl Replies<'_> {
    /// The last call whose reply has been filed.
    pub fn gathered(&self) -> Result<i64> {
        self.store.settings().number(GATHERED)
    }

    pub fn note_gathered(&self, call: i64) -> Result<()> {
        self.store.settings().set(GATHERED, &call.to_string())
    }

    /// The replies to clients from the calls after this one. Calls are numbered as they end, so none is missed.
    pub fn replies_after(&self, call: i64, most: usize) -> Result<Vec<ObservedReply>> {
        let sql = "SELECT calls.id, request, result FROM calls JOIN requests ON requests.id = request
            WHERE calls.id > ? AND purpose = 'answer' AND result IS NOT NULL ORDER BY calls.id LIMIT ?";
        self.store.rows(sql, [call, most as i64], |row| {
            Ok(ObservedReply { call: row.get(0)?, request: RequestId(row.get(1)?), reply: TextId(row.get(2)?) })
        })
    }

    fn imitated(&self, row: &rusqlite::Row) -> Result<Imitated> {
        let (context, model, observed, checked, fitted, repeats, changes, stuck, fruitful): (
            _,
            _,
            _,
            _,
            _,
            _,
            _,
            Option<i64>,
            _,
        ) = row.try_into()?;
        let stuck = stuck
            .map(|id| anyhow::Ok(serde_json::from_str(&self.store.texts().text(TextId(id))?)?))
            .transpose()?
            .unwrap_or_default();
        Ok(Imitated {
            context: ContextId(context),
            model,
            observed,
            checked,
            fitted,
            repeats,
            changes,
            stuck,
            fruitful,
        })
    }

    pub fn imitations(&self, context: ContextId) -> Result<Vec<Imitated>> {
        self.store.rows("SELECT * FROM imitations WHERE context = ?", [context.0], |row| self.imitated(row))
    }

    /// Those with at least this many replies, and some that came after the last fit.
    pub fn imitations_with_news(&self, observed_min: i64) -> Result<Vec<Imitated>> {
        self.store.rows("SELECT * FROM imitations WHERE observed > fitted AND observed >= ?", [observed_min], |row| {
            self.imitated(row)
        })
    }

    /// `stuck` comes with a fit.
    pub fn save_progress(&self, imitated: &Imitated, stuck: Option<&[Stuck]>) -> Result<()> {
        let stuck =
            stuck.map(|stuck| self.store.texts().keep(&serde_json::to_string(stuck)?)).transpose()?.map(|id| id.0);
        let sql = "UPDATE imitations SET checked = ?1, fitted = iif(?2 IS NULL, fitted, ?1), unlearned = coalesce(?2, unlearned),
                fruitful = iif(EXISTS (SELECT 1 FROM methods WHERE context = ?3 AND imitates = ?4), ?1, fruitful)
            WHERE context = ?3 AND model = ?4";
        self.store.change(sql, (imitated.observed, stuck, imitated.context.0, &imitated.model)).map(drop)
    }

    /// A model's latest replies after this one, in order. From the start, also those that methods were fitted to.
    pub fn replies(&self, imitated: &Imitated, after: Option<ExampleId>) -> Result<Vec<Example>> {
        let latest = latest_within(
            "SELECT * FROM examples INDEXED BY examples_by_context
                WHERE context = ?1 AND status = 'observed' AND model = ?2 AND id > coalesce(?3, 0) ORDER BY id DESC LIMIT ?4",
            REPLIES_BYTES_MAX,
        );
        let sql = format!(
            "SELECT examples.id, inputs.body, outputs.body FROM examples
            JOIN texts inputs ON inputs.id = input JOIN texts outputs ON outputs.id = output
            WHERE octet_length(inputs.body) <= {INPUT_BYTES_MAX} AND outputs.body IS NOT NULL AND +status = 'observed' AND examples.id IN ({latest}
                UNION SELECT example FROM method_sources JOIN methods ON id = method WHERE ?3 IS NULL AND context = ?1 AND imitates = ?2)
            ORDER BY examples.id"
        );
        self.store.rows(&sql, (imitated.context.0, &imitated.model, after.map(|id| id.0), REPLIES_MAX), |row| {
            let (id, input, output): (_, String, String) = row.try_into()?;
            Ok(Example { author: Author::Model, is_observed: true, ..Example::new(ExampleId(id), &input, &output) })
        })
    }

    /// The contexts that have a method which answers, the latest first.
    pub fn contexts_that_answer(&self, most: usize) -> Result<Vec<ContextId>> {
        let sql =
            "SELECT DISTINCT context FROM methods WHERE stage IN ('active', 'compiled') ORDER BY context DESC LIMIT ?";
        self.store.rows(sql, [most as i64], |row| Ok(ContextId(row.get(0)?)))
    }

    /// The texts of the latest replies that can be learned from, of any model.
    pub fn latest_replies(&self, context: ContextId, most: i64) -> Result<Vec<String>> {
        let sql = "SELECT body FROM examples INDEXED BY examples_by_context CROSS JOIN texts ON texts.id = output
            WHERE context = ? AND status = 'observed' AND body NOT NULL ORDER BY examples.id DESC LIMIT ?";
        self.store.rows(sql, [context.0, most], |row| Ok(row.get(0)?))
    }

    pub fn latest_reply(&self, conversation: TextId, model: &str) -> Result<Option<TextId>> {
        let sql = "SELECT output FROM examples WHERE conversation = ? AND model = ? AND +status = 'observed' ORDER BY id DESC";
        Ok(self.store.value(sql, (conversation.0, model))?.map(TextId))
    }

    /// Whether another reply has a fingerprint that starts with the same 16 bytes.
    pub fn has_sibling(&self, context: ContextId, model: &str, fingerprint: &[u8]) -> Result<bool> {
        let [first, last] = [[0; 16], [u8::MAX; 16]].map(|rest| [&fingerprint[..16], &rest].concat());
        let sql = "SELECT 1 FROM examples WHERE status = 'observed' AND context = ? AND model = ?
            AND fingerprint BETWEEN ? AND ? AND fingerprint != ? LIMIT 1";
        Ok(self.store.count(sql, params![context.0, model, first, last, fingerprint])? > 0)
    }

    /// Whether a request before this one got a reply whose fingerprint starts with these bytes.
    pub fn had_before(&self, context: ContextId, model: &str, words: [u8; 16], request: RequestId) -> Result<bool> {
        let [first, last] = [[0; 16], [u8::MAX; 16]].map(|rest| [words, rest].concat());
        let sql = "SELECT 1 FROM examples WHERE status = 'observed' AND context = ? AND model = ?
            AND fingerprint BETWEEN ? AND ? AND +request < ? LIMIT 1";
        Ok(self.store.count(sql, params![context.0, model, first, last, request.0])? > 0)
    }

    /// The model's first reply to this request was a slip, and this is its usual one.
    pub fn correct_reply(&self, request: RequestId, usual: TextId) -> Result<()> {
        self.store.rounds().correct(request, usual)?;
        let sql = "UPDATE imitations SET observed = observed + 1 WHERE (context, model) IN (SELECT context, model FROM examples WHERE request = ?)";
        self.store.change(sql, [request.0])?;
        self.store
            .change("UPDATE examples SET output = ? WHERE request = ? AND +status = 'observed'", [usual.0, request.0])
            .map(drop)
    }

    /// The reply to this request, if the model has given it `times` in its `latest` replies, and in no other that is read.
    pub fn new_reply(&self, request: RequestId, times: usize, latest: i64) -> Result<Option<NewReply>> {
        let sql = "SELECT id, context, model, output FROM examples WHERE request = ? AND +status = 'observed'
            AND EXISTS (SELECT 1 FROM parts WHERE context = examples.context AND model = examples.model)";
        let own: Option<(i64, i64, String, i64)> = self.store.rows(sql, [request.0], |row| Ok(row.try_into()?))?.pop();
        let Some((id, context, model, reply)) = own else { return Ok(None) };
        let alike = |latest: i64| {
            let sql = "SELECT request FROM (SELECT request, output FROM examples INDEXED BY examples_by_context
                    WHERE context = ? AND status = 'observed' AND model = ? AND id <= ? ORDER BY id DESC LIMIT ?)
                WHERE output = ? LIMIT ?";
            let values = (context, &model, id, latest, reply, times as i64 + 1);
            self.store.rows(sql, values, |row| Ok(row.get::<_, Option<i64>>(0)?))
        };
        let lately = alike(latest)?;
        if lately.len() != times || alike(REPLIES_MAX)?.len() != times {
            return Ok(None);
        }
        let requests = lately.into_iter().rev().flatten().map(RequestId).collect();
        Ok(Some(NewReply { context: ContextId(context), model, reply: TextId(reply), requests }))
    }

    /// A repeat is only counted.
    pub fn add_reply(&self, row: &ReplyRow) -> Result<()> {
        let ReplyRow { context, model, request, conversation, input, reply, fingerprint, has_changed } = row;
        let added = self.store.change(
            "INSERT OR IGNORE INTO examples (context, conversation, input, output, status, batch, request, model, fingerprint)
                VALUES (?1, ?2, ?3, ?4, 'observed', ?5, ?5, ?6, ?7)",
            params![context.0, conversation.0, input.0, reply.0, request.0, model, fingerprint],
        )?;
        self.store
            .change(
                "INSERT INTO imitations (context, model, observed, repeats, changes) VALUES (?1, ?2, ?3, ?4, ?5)
                ON CONFLICT DO UPDATE SET observed = observed + ?3, repeats = repeats + ?4, changes = changes + ?5",
                params![context.0, model, added as i64, has_changed.is_some(), *has_changed == Some(true)],
            )
            .map(drop)
    }

    /// Has the next round of learning search this context again.
    pub fn reopen(&self, context: ContextId) -> Result<()> {
        self.store.change("UPDATE imitations SET fitted = 0 WHERE context = ?", [context.0]).map(drop)
    }

    /// Nothing is learned from this reply any more.
    pub fn withdraw_reply(&self, conversation: TextId, reply: TextId) -> Result<()> {
        let sql =
            "UPDATE examples SET status = 'withdrawn' WHERE conversation = ? AND output = ? AND status = 'observed'";
        self.store.change(sql, [conversation.0, reply.0]).map(drop)
    }
}
