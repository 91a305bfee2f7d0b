//! Fits, and the methods that they are made of. A model's name is empty for what is verified.

use super::Store;
use anyhow::{Context, Result};
use habitus_learners::{FORMAT, Fit};
use habitus_method::{ContextId, MethodId, Steering};
use std::sync::Arc;

const HELD_MAX: usize = 64;

#[derive(Clone)]
pub struct StoredFit {
    pub id: i64,
    pub context: ContextId,
    pub model: String,
    pub embedder: String,
    pub fit: Arc<Fit>,
}

/// How much there is to fit to, and how much there was at the last fit.
pub struct Progress {
    pub context: ContextId,
    pub model: String,
    pub all: i64,
    pub seen: i64,
    /// It was made by another release, or with another embedder.
    pub is_stale: bool,
}

impl Store {
    /// The verified fit comes first.
    pub fn fits(&self, context: ContextId) -> Result<Vec<StoredFit>> {
        let sql =
            "SELECT id, model, embedder FROM fits WHERE context = ? AND format = ? AND length(body) > 0 ORDER BY model";
        let mut found = Vec::new();
        for (id, model, embedder) in
            self.rows(sql, (context.0, FORMAT), |row| Ok(<(i64, String, String)>::try_from(row)?))?
        {
            let mut held = self.fits.borrow_mut();
            if let Some(known) = held.get(&(context, model.clone())).filter(|known| known.id == id) {
                found.push(known.clone());
                continue;
            }
            // Another process may have replaced it just now.
            let Some(bytes) = self.value::<Vec<u8>>("SELECT body FROM fits WHERE id = ?", [id])? else { continue };
            let fit = Fit::from_bytes(&bytes)
                .with_context(|| format!("fit {id} is damaged\nhint: delete its row, and run `habitus dream`"))?;
            if held.len() >= HELD_MAX {
                held.clear();
            }
            found.push(StoredFit { id, context, model: model.clone(), embedder, fit: fit.into() });
            held.extend(found.last().map(|stored| ((context, model), stored.clone())));
        }
        Ok(found)
    }

    pub fn fit(&self, context: ContextId, model: &str) -> Result<Option<StoredFit>> {
        Ok(self.fits(context)?.into_iter().find(|stored| stored.model == model))
    }

    pub fn has_parts(&self) -> Result<bool> {
        Ok(self.count("SELECT 1 FROM parts LIMIT 1", [])? > 0)
    }

    pub fn fitted_contexts(&self) -> Result<Vec<ContextId>> {
        self.rows("SELECT DISTINCT context FROM parts ORDER BY context", [], |row| Ok(ContextId(row.get(0)?)))
    }

    /// Of one context or of all. An imitation learns from the verified examples too.
    pub fn progress(&self, context: Option<ContextId>, of_models: bool) -> Result<Vec<Progress>> {
        let rounds = "(SELECT count(*) FROM rounds WHERE context = own.context AND (model = own.model OR is_wrong))";
        let verified = "(SELECT count(*) FROM examples WHERE context = own.context AND status IN ('taught', 'confirmed', 'corrected', 'wrong', 'replaced', 'outdated'))";
        let own = match of_models {
            true => {
                "SELECT context, model, max(observed) AS observed FROM (SELECT context, model, observed FROM imitations WHERE observed > 0
                    UNION SELECT context, model, 0 FROM rounds WHERE model != '') WHERE context BETWEEN ?1 AND ?2 GROUP BY context, model"
            }
            false => "SELECT id AS context, '' AS model, 0 AS observed FROM contexts WHERE id BETWEEN ?1 AND ?2",
        };
        let sql = format!(
            "SELECT own.context, own.model, observed + {verified} + {rounds} AS count, coalesce(seen, 0), coalesce(format != ?3 OR embedder != ?4, 0)
                FROM ({own}) own LEFT JOIN fits USING (context, model) WHERE count > 0"
        );
        let (first, last) = context.map_or((0, i64::MAX), |context| (context.0, context.0));
        self.rows(&sql, (first, last, FORMAT, self.embedder()?), |row| {
            let (context, model, all, seen, is_stale) = row.try_into()?;
            Ok(Progress { context: ContextId(context), model, all, seen, is_stale })
        })
    }

    /// Returns the fit's methods, or `None` if one that has seen more is stored already.
    pub fn save_fit(&self, progress: &Progress, embedder: &str, fit: &Fit) -> Result<Option<Vec<MethodId>>> {
        let (context, model, keys) = (progress.context.0, &progress.model, fit.keys());
        if self.count("SELECT seen FROM fits WHERE context = ? AND model = ?", (context, model))?
            > progress.all as usize
        {
            return Ok(None);
        }
        let body = if keys.is_empty() { Vec::new() } else { fit.to_bytes().context("the fit cannot be stored")? };
        self.insert(
            "INSERT OR REPLACE INTO fits VALUES (NULL, ?, ?, ?, ?, ?, ?)",
            (context, model, FORMAT, embedder, progress.all, body),
        )?;
        let method = |key: &String| {
            if let Some((id, _)) = self.part(progress.context, model, key)? {
                return Ok(id);
            }
            let sql = "INSERT INTO methods (context, stage, body, standing, is_approved) SELECT id, '', definition, '', 0 FROM contexts WHERE id = ?";
            let id = MethodId(self.insert(sql, [context])?);
            self.remove_method(id)?;
            self.insert("INSERT INTO parts VALUES (?, ?, ?, ?, '{}')", (id.0, context, model, key)).map(MethodId)
        };
        keys.iter().map(method).collect::<Result<_>>().map(Some)
    }

    pub fn part(&self, context: ContextId, model: &str, key: &str) -> Result<Option<(MethodId, Steering)>> {
        let sql = "SELECT method, steering FROM parts WHERE context = ? AND model = ? AND key = ?";
        let read = |row: &rusqlite::Row| Ok((MethodId(row.get(0)?), serde_json::from_str(row.get_ref(1)?.as_str()?)?));
        Ok(self.rows(sql, (context.0, model, key), read)?.pop())
    }

    /// Each method's key and steering, also where the latest fit lacks it.
    pub fn steerings(&self, context: ContextId, model: &str) -> Result<Vec<(String, Steering)>> {
        self.rows("SELECT key, steering FROM parts WHERE context = ? AND model = ?", (context.0, model), |row| {
            Ok((row.get(0)?, serde_json::from_str(row.get_ref(1)?.as_str()?)?))
        })
    }

    /// The context, the model and the key of a method, if it is part of a fit.
    pub fn place_of_part(&self, id: MethodId) -> Result<Option<(ContextId, String, String)>> {
        let read = |row: &rusqlite::Row| Ok((ContextId(row.get(0)?), row.get(1)?, row.get(2)?));
        Ok(self.rows("SELECT context, model, key FROM parts WHERE method = ?", [id.0], read)?.pop())
    }

    pub fn steer_part(&self, id: MethodId, steering: &Steering) -> Result<()> {
        self.change("UPDATE parts SET steering = ? WHERE method = ?", (serde_json::to_string(steering)?, id.0))
            .map(drop)
    }

    /// A method's answers after this request, the latest first: whether each was marked wrong, and whether the
    /// model differed, if it was asked. Those that have left the log would be mostly mistakes, and don't count.
    pub fn verdicts(&self, method: MethodId, after: i64, most: i64) -> Result<Vec<(bool, Option<bool>)>> {
        let sql = "SELECT EXISTS (SELECT 1 FROM examples WHERE conversation = requests.conversation AND output = result AND +status = 'wrong'), NOT agreed
            FROM requests LEFT JOIN spot_checks ON request = id WHERE requests.method = ? AND id > ? AND came_at IS NULL ORDER BY id DESC LIMIT ?";
        self.rows(sql, [method.0, after, most], |row| Ok(row.try_into()?))
    }
}
