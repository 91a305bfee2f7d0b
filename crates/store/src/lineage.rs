//! Which context is an edit of which, and what passes from one to the other.

use crate::Store;
use anyhow::Result;
use habitus_method::{ContextId, MethodId, Steering};

/// Learning looks back over so many edits.
const ANCESTORS_MAX: usize = 4;

#[derive(Clone, Copy)]
pub struct Lineage<'a> {
    pub(crate) store: &'a Store,
}

impl Lineage<'_> {
    /// With whether its trial is over.
    pub fn parent(&self, context: ContextId) -> Result<Option<(ContextId, bool)>> {
        self.store.steady(("parent", context), || {
            let sql = "SELECT parent, has_inherited FROM contexts WHERE id = ? AND parent NOT NULL";
            Ok(self.store.rows(sql, [context.0], |row| Ok((ContextId(row.get(0)?), row.get(1)?)))?.pop())
        })
    }

    /// The nearest first.
    pub fn ancestors(&self, context: ContextId) -> Result<Vec<ContextId>> {
        let mut all = Vec::new();
        while let Some((parent, _)) =
            self.parent(*all.last().unwrap_or(&context))?.filter(|_| all.len() < ANCESTORS_MAX)
        {
            all.push(parent);
        }
        Ok(all)
    }

    /// Those whose taught methods answer here too.
    pub fn trusted_ancestors(&self, context: ContextId) -> Result<Vec<ContextId>> {
        if matches!(self.parent(context)?, Some((_, true))) { self.ancestors(context) } else { Ok(Vec::new()) }
    }

    /// The contexts that learn from this one's examples.
    pub(crate) fn heirs(&self, context: ContextId) -> Result<Vec<ContextId>> {
        let sql = "WITH RECURSIVE heirs (id) AS (SELECT id FROM contexts WHERE parent = ? UNION SELECT contexts.id FROM contexts JOIN heirs ON parent = heirs.id)
            SELECT id FROM heirs";
        self.store.rows(sql, [context.0], |row| Ok(ContextId(row.get(0)?)))
    }

    /// The owner's mode and ceiling hold at once, and so does each "no".
    pub fn adopt(&self, context: ContextId, parent: ContextId) -> Result<()> {
        let sql = "UPDATE contexts SET parent = ?2, mode = coalesce(mode, (SELECT mode FROM contexts WHERE id = ?2)),
            max_error = coalesce(max_error, (SELECT max_error FROM contexts WHERE id = ?2)) WHERE id = ?1";
        self.store.change(sql, [context.0, parent.0])?;
        self.pass_on(context)
    }

    pub fn end_trial(&self, context: ContextId) -> Result<()> {
        self.store.change("UPDATE contexts SET has_inherited = 1 WHERE id = ?", [context.0])?;
        self.pass_on(context)
    }

    fn pass_on(&self, context: ContextId) -> Result<()> {
        let parts: Vec<(i64, String, String)> =
            self.store.rows("SELECT method, model, key FROM parts WHERE context = ?", [context.0], |row| {
                Ok(row.try_into()?)
            })?;
        for (method, model, key) in parts {
            let own = self.store.fits().part(context, &model, &key)?.map(|(_, own)| own).unwrap_or_default();
            self.store.fits().steer_part(MethodId(method), &self.inherited(context, &model, &key, own)?)?;
        }
        Ok(())
    }

    /// A method's steering, with what the owner has said of the same method under the earlier instructions.
    pub(crate) fn inherited(&self, context: ContextId, model: &str, key: &str, mut own: Steering) -> Result<Steering> {
        let Some((parent, has_inherited)) = self.parent(context)? else { return Ok(own) };
        if let Some((_, earlier)) = self.store.fits().part(parent, model, key)? {
            own.disabled |= earlier.disabled && !own.approved;
            own.approved |= earlier.approved && has_inherited && !own.disabled;
            own.is_waived |= earlier.is_waived;
        }
        Ok(own)
    }
}
