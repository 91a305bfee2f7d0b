//! Finds and deletes the old contexts and texts that nothing refers to any more.
//!
//! What refers to them is read from the schema, so a new column or record is covered without a change here.

use super::Store;
use anyhow::Result;
use habitus_method::TextId;
use habitus_method::conversation::Conversation;
use std::collections::BTreeSet;

/// These go with their context, and don't keep it.
const OF_A_CONTEXT: [&str; 6] = ["coverage", "fits", "imitations", "ledgers", "lessons", "searches"];

/// Any whole number in a state or a record may be an id.
fn numbers_in(table: &str, column: &str) -> String {
    format!("SELECT atom FROM {table}, json_tree({table}.{column}) WHERE type = 'integer'")
}

#[derive(Clone, Copy)]
pub struct Sweeper<'a> {
    pub(crate) store: &'a Store,
}

impl Sweeper<'_> {
    /// A query for each column that refers to the table.
    fn references_to(&self, table: &str, except: &[&str]) -> Result<Vec<String>> {
        let sql = r#"SELECT name, "from" FROM sqlite_schema, pragma_foreign_key_list(name) WHERE type = 'table' AND "table" = ?"#;
        let columns = self.store.rows(sql, [table], |row| Ok(<(String, String)>::try_from(row)?))?;
        let columns = columns.into_iter().filter(|(table, _)| !except.contains(&table.as_str()));
        Ok(columns.map(|(table, column)| format!("SELECT {column} FROM {table} WHERE {column} IS NOT NULL")).collect())
    }

    pub(super) fn sweep(&self, era: i64) -> Result<()> {
        self.store.writing(|| self.store.ledger().expire_calls("request IS NULL", []))?;
        // SQLite would read whole tables for each row that goes.
        self.store.db.pragma_update(None, "foreign_keys", false)?;
        let swept = self.sweep_contexts(era).and_then(|()| self.sweep_texts(era));
        self.store.db.pragma_update(None, "foreign_keys", true)?;
        swept.and_then(|()| self.store.writing(|| self.store.ledger().merge_totals()))
    }

    /// A client that puts documents in its instructions makes a context with each request.
    fn sweep_contexts(&self, era: i64) -> Result<()> {
        let mut uses = self.references_to("contexts", &OF_A_CONTEXT)?;
        uses.push(numbers_in("waiting", "body"));
        let unused: String = uses.iter().map(|ids| format!(" AND id NOT IN ({ids})")).collect();
        let sql = format!(
            "SELECT id FROM contexts WHERE NOT is_frame AND mode IS NULL AND max_error IS NULL AND name IS NULL AND (SELECT era FROM texts WHERE id = definition) < ?{unused}"
        );
        if self.store.ids(&sql, [era])?.is_empty() {
            return Ok(());
        }
        self.store.writing(|| {
            let ids = serde_json::to_string(&self.store.ids(&sql, [era])?)?;
            for (table, column) in OF_A_CONTEXT.map(|table| (table, "context")).into_iter().chain([("contexts", "id")])
            {
                self.store.change(
                    &format!("DELETE FROM {table} WHERE {column} IN (SELECT value FROM json_each(?))"),
                    [&ids],
                )?;
            }
            Ok(())
        })
    }

    fn unneeded_texts(&self, era: i64) -> Result<Vec<i64>> {
        // The last one stays, so that no id is given out twice.
        let sql = "SELECT id FROM texts WHERE era < ? AND id < (SELECT max(id) FROM texts)";
        let mut unneeded = BTreeSet::from_iter(self.store.ids(sql, [era])?);
        let sql = "SELECT own.name FROM sqlite_schema own, pragma_table_info(own.name) field WHERE own.type = 'table' AND field.name = 'is_open'";
        let mut uses = self.store.rows(sql, [], |row| Ok(numbers_in(row.get_ref(0)?.as_str()?, "body")))?;
        uses.extend([numbers_in("mind", "state"), numbers_in("snapshots", "state"), numbers_in("waiting", "body")]);
        uses.extend(self.references_to("texts", &["vectors"])?);
        let mut needed = Vec::new();
        for sql in uses {
            self.store.rows(&sql, [], |row| {
                needed.extend(unneeded.take(&row.get(0)?));
                Ok(())
            })?;
        }
        for id in needed {
            let sql = "SELECT body FROM texts WHERE id = ? AND body LIKE '{%'";
            let body: String = self.store.value(sql, [id])?.unwrap_or_default();
            if let Ok(conversation) = serde_json::from_str::<Conversation<TextId>>(&body) {
                for part in conversation.into_texts() {
                    unneeded.remove(&part.0);
                }
            }
        }
        Ok(unneeded.into_iter().collect())
    }

    /// A text that comes again meanwhile has a later era, and stays.
    fn sweep_texts(&self, era: i64) -> Result<()> {
        self.store.retention().in_pieces(&self.store.reading(|| self.unneeded_texts(era))?, |ids| {
            let going = "FROM texts WHERE id IN (SELECT value FROM json_each(?)) AND era < ?";
            self.store.change(&format!("DELETE FROM vectors WHERE input IN (SELECT id {going})"), (ids, era))?;
            self.store.change(&format!("DELETE {going}"), (ids, era)).map(drop)
        })
    }
}
