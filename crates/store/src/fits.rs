//! Fits, and the methods that they are made of. A model's name is empty for what is verified.

use crate::Store;
use anyhow::{Context, Result};
use habitus_method::{ContextId, ExampleId, MethodId, Steering};

/// The layout of a fit's body. Each learner's own format is inside it.
const FORMAT: u32 = 3;

/// What the learners that train from scratch have made of one context.
#[derive(Clone)]
pub struct FitRow {
    /// Another at each training.
    pub id: i64,
    pub model: String,
    pub embedder: String,
}

/// One learner's share of a fit.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct FitSection {
    pub learner: String,
    pub format: u32,
    pub bytes: Vec<u8>,
}

pub struct NewFit<'a> {
    /// The names and formats of all the learners that were asked.
    pub learners: &'a str,
    pub embedder: &'a str,
    pub sections: &'a [FitSection],
    pub keys: &'a [String],
}

/// Whose answers are learned from.
#[derive(Clone, Copy)]
pub enum AnswerSource {
    Verified,
    Models,
}

/// A smaller fit holds nothing of its examples.
const BODY_BYTES_MIN: i64 = 64;

/// How much there is to fit to, and how much there was at the last fit.
#[derive(Clone)]
pub struct Progress {
    pub context: ContextId,
    pub model: String,
    pub all: i64,
    pub seen: i64,
    /// The id of that fit.
    pub fit: Option<i64>,
    /// It was made by other learners, or with another embedder.
    pub is_stale: bool,
    /// The last fit learned nothing from the examples.
    pub is_barren: bool,
}

#[derive(Clone, Copy)]
pub struct Fits<'a> {
    pub(crate) store: &'a Store,
}

impl Fits<'_> {
    /// The verified fit comes first.
    pub fn fits_of(&self, context: ContextId) -> Result<Vec<FitRow>> {
        let sql =
            "SELECT id, model, embedder FROM fits WHERE context = ? AND format = ? AND length(body) > 0 ORDER BY model";
        let read = |row: &rusqlite::Row| Ok(FitRow { id: row.get(0)?, model: row.get(1)?, embedder: row.get(2)? });
        self.store.steady(("fits", context), || self.store.rows(sql, (context.0, FORMAT), read))
    }

    /// `None` if another process has just replaced the fit.
    pub fn sections(&self, id: i64) -> Result<Option<Vec<FitSection>>> {
        let body: Option<Vec<u8>> = self.store.value("SELECT body FROM fits WHERE id = ?", [id])?;
        body.map(|body| postcard::from_bytes(&body).ok().with_context(|| format!("fit {id} is damaged"))).transpose()
    }

    pub fn has_parts(&self) -> Result<bool> {
        self.store.steady("has_parts", || Ok(self.store.count("SELECT 1 FROM parts LIMIT 1", [])? > 0))
    }

    pub fn fitted_contexts(&self) -> Result<Vec<ContextId>> {
        self.store.rows("SELECT DISTINCT context FROM parts ORDER BY context", [], |row| Ok(ContextId(row.get(0)?)))
    }

    /// Of one context or of all. An imitation learns from the verified examples too, and from its first repeats.
    pub fn progress(
        &self,
        context: Option<ContextId>,
        source: AnswerSource,
        learners: &str,
        repeats_max: usize,
    ) -> Result<Vec<Progress>> {
        let rounds = "(SELECT count(*) FROM rounds WHERE context = own.context AND (model = own.model OR is_wrong))";
        let verified = "(SELECT count(*) FROM examples WHERE context = own.context AND status IN ('taught', 'confirmed', 'corrected', 'wrong', 'replaced', 'outdated', 'undone'))";
        let own = match source {
            AnswerSource::Models => {
                "SELECT context, model, max(observed) AS observed FROM (SELECT context, model, observed + min(repeats, ?6) AS observed FROM imitations WHERE observed > 0
                    UNION SELECT context, model, 0 FROM rounds WHERE model != '') WHERE context BETWEEN ?1 AND ?2 GROUP BY context, model"
            }
            AnswerSource::Verified => "SELECT id AS context, '' AS model, min(0, ?6) AS observed FROM contexts WHERE id BETWEEN ?1 AND ?2",
        };
        let sql = format!(
            "SELECT own.context, own.model, observed + {verified} + {rounds} AS count, coalesce(seen, 0), coalesce(format != ?3 OR embedder != ?4 OR learners != ?5, 0),
                    coalesce(length(body), 0) < {BODY_BYTES_MIN}, fits.id
                FROM ({own}) own LEFT JOIN fits USING (context, model) WHERE count > 0"
        );
        let (first, last) = context.map_or((0, i64::MAX), |context| (context.0, context.0));
        self.store.rows(
            &sql,
            (first, last, FORMAT, self.store.vectors().embedder()?, learners, repeats_max as i64),
            |row| {
                let (context, model, all, seen, is_stale, is_barren, fit) = row.try_into()?;
                Ok(Progress { context: ContextId(context), model, all, seen, fit, is_stale, is_barren })
            },
        )
    }

    /// Whether another fit has been stored since this was read.
    pub fn is_overtaken(&self, Progress { context, model, fit, .. }: &Progress) -> Result<bool> {
        Ok(self.store.value("SELECT id FROM fits WHERE context = ? AND model = ?", (context.0, model))? != *fit)
    }

    /// Returns the fit's methods.
    pub fn save_fit(&self, progress: &Progress, fit: &NewFit) -> Result<Vec<MethodId>> {
        let (context, model, keys) = (progress.context.0, &progress.model, fit.keys);
        let body = if keys.is_empty() { Vec::new() } else { postcard::to_allocvec(fit.sections)? };
        self.store.insert(
            "INSERT OR REPLACE INTO fits VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
            (context, model, FORMAT, fit.embedder, progress.all, body, fit.learners),
        )?;
        keys.iter().map(|key| self.keep_part(progress.context, model, key)).collect()
    }

    pub(crate) fn keep_part(&self, place: ContextId, model: &str, key: &str) -> Result<MethodId> {
        let context = place.0;
        if let Some((id, _)) = self.part(place, model, key)? {
            return Ok(id);
        }
        let sql = "INSERT INTO methods (context, stage, body, standing, is_approved) SELECT id, '', definition, '', 0 FROM contexts WHERE id = ?";
        let id = MethodId(self.store.insert(sql, [context])?);
        self.store.methods().remove_method(id)?;
        // A key that goes on from another names a share of that method's work, so the owner's "no" holds for it.
        let sql = "SELECT 1 FROM parts WHERE context = ?1 AND model = ?2 AND steering ->> 'disabled' AND instr(?3, key || ' ') = 1";
        let disabled = self.store.count(sql, (context, model, key))? > 0;
        let own = Steering { disabled, ..Steering::default() };
        let steering = serde_json::to_string(&self.store.lineage().inherited(place, model, key, own)?)?;
        self.store
            .insert("INSERT INTO parts VALUES (?, ?, ?, ?, ?)", (id.0, context, model, key, steering))
            .map(MethodId)
    }

    /// The fit stays as it is, though a refit has read this much.
    pub fn keep_fit(&self, progress: &Progress) -> Result<()> {
        let sql = "UPDATE fits SET seen = max(seen, ?) WHERE context = ? AND model = ?";
        self.store.change(sql, (progress.all, progress.context.0, &progress.model)).map(drop)
    }

    pub fn part(&self, context: ContextId, model: &str, key: &str) -> Result<Option<(MethodId, Steering)>> {
        self.store.steady(("part", context, model, key), || {
            let sql = "SELECT method, steering FROM parts WHERE context = ? AND model = ? AND key = ?";
            let read =
                |row: &rusqlite::Row| Ok((MethodId(row.get(0)?), serde_json::from_str(row.get_ref(1)?.as_str()?)?));
            Ok(self.store.rows(sql, (context.0, model, key), read)?.pop())
        })
    }

    /// Each method's key and steering, also where the latest fit lacks it.
    pub fn steerings(&self, context: ContextId, model: &str) -> Result<Vec<(String, Steering)>> {
        self.store.rows("SELECT key, steering FROM parts WHERE context = ? AND model = ?", (context.0, model), |row| {
            Ok((row.get(0)?, serde_json::from_str(row.get_ref(1)?.as_str()?)?))
        })
    }

    /// The context, the model and the key of a method, if it is part of a fit.
    pub fn place_of_part(&self, id: MethodId) -> Result<Option<(ContextId, String, String)>> {
        self.store.steady(("place_of_part", id), || {
            let read = |row: &rusqlite::Row| Ok((ContextId(row.get(0)?), row.get(1)?, row.get(2)?));
            Ok(self.store.rows("SELECT context, model, key FROM parts WHERE method = ?", [id.0], read)?.pop())
        })
    }

    /// A method keeps its id and its steering when its tool is renamed. One that has the new key already gives way.
    pub fn rename_part(&self, context: ContextId, model: &str, old: &str, new: &str) -> Result<()> {
        let sql = "UPDATE OR REPLACE parts SET key = ? WHERE context = ? AND model = ? AND key = ?";
        self.store.change(sql, (new, context.0, model, old)).map(drop)
    }

    pub fn steer_part(&self, id: MethodId, steering: &Steering) -> Result<()> {
        self.store
            .change("UPDATE parts SET steering = ? WHERE method = ?", (serde_json::to_string(steering)?, id.0))
            .map(drop)
    }

    /// `before` is what it had until verdicts suspended it.
    pub fn note_suspension(&self, id: MethodId, before: &Steering) -> Result<()> {
        let row = (id.0, before.approved, before.drifted_at.map(|id| id.0), before.watched_from);
        self.store.insert("INSERT INTO suspensions VALUES (NULL, ?, ?, ?, ?)", row).map(drop)
    }

    /// Its steering as it would be without its latest suspension.
    pub fn unsuspended(&self, id: MethodId, now: &Steering) -> Result<Option<Steering>> {
        let sql = "SELECT approved, drifted_at, watched_from FROM suspensions WHERE part = ? ORDER BY id DESC LIMIT 1";
        let read = |row: &rusqlite::Row| {
            let (approved, drifted_at, watched_from): (_, Option<i64>, _) = row.try_into()?;
            Ok(Steering { approved, drifted_at: drifted_at.map(ExampleId), watched_from, ..now.clone() })
        };
        Ok(self.store.rows(sql, [id.0], read)?.pop())
    }

    pub fn drop_latest_suspension(&self, id: MethodId) -> Result<()> {
        let sql = "DELETE FROM suspensions WHERE id = (SELECT max(id) FROM suspensions WHERE part = ?)";
        self.store.change(sql, [id.0]).map(drop)
    }

    pub fn drop_suspensions(&self, id: MethodId) -> Result<()> {
        self.store.change("DELETE FROM suspensions WHERE part = ?", [id.0]).map(drop)
    }

    /// A method's answers after this request, the latest first: whether each was marked wrong, and whether the
    /// model differed, if it was asked. Those that have left the log would be mostly mistakes, and don't count.
    pub fn verdicts(&self, method: MethodId, after: i64, most: i64) -> Result<Vec<(bool, Option<bool>)>> {
        let sql = "SELECT EXISTS (SELECT 1 FROM examples WHERE conversation = requests.conversation AND output = result AND +status = 'wrong'), NOT agreed
            FROM requests LEFT JOIN spot_checks ON request = id WHERE requests.method = ? AND id > ? AND came_at IS NULL ORDER BY id DESC LIMIT ?";
        self.store.rows(sql, [method.0, after, most], |row| Ok(row.try_into()?))
    }
}
