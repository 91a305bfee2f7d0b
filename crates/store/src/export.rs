//! Reads out every row of a mind, but for its indexes and caches.

use crate::Store;
use anyhow::Result;
use habitus_method::TextId;
use rusqlite::types::ValueRef;
use serde_json::Value;

const DERIVED: [&str; 12] = [
    "anchors",
    "belief_vectors",
    "fits",
    "ledgers",
    "lessons",
    "recallable",
    "searches",
    "space_changes",
    "sqlite_sequence",
    "text_index",
    "text_index_lag",
    "vectors",
];
/// The log comes last, since it is most of the lines and the least of interest.
const LOG: [&str; 5] = ["mind", "texts", "events", "cycles", "snapshots"];

pub enum ExportedValue {
    Plain(Value),
    Text(TextId),
}

/// Gets each row's table and its named cells.
type Take<'a> = &'a mut dyn FnMut(&str, Vec<(&str, ExportedValue)>) -> Result<()>;

#[derive(Clone, Copy)]
pub struct Export<'a> {
    pub(crate) store: &'a Store,
}

impl Export<'_> {
    /// All from one moment. Vectors are left out.
    pub fn export(&self, take: Take) -> Result<()> {
        let all = || {
            let sql = "SELECT name FROM pragma_table_list WHERE schema = 'main' AND type = 'table' AND name != 'sqlite_schema' ORDER BY name";
            let mut tables: Vec<String> = self.store.rows(sql, [], |row| Ok(row.get(0)?))?;
            tables.retain(|table| !DERIVED.contains(&table.as_str()));
            tables.sort_by_key(|table| LOG.iter().position(|log| log == table));
            tables.iter().try_for_each(|table| self.export_table(table, take))
        };
        self.store.reading(all)
    }

    fn export_table(&self, table: &str, take: Take) -> Result<()> {
        let sql = r#"SELECT name, name IN (SELECT "from" FROM pragma_foreign_key_list(?1) WHERE "table" = 'texts')
            FROM pragma_table_info(?1) WHERE type != 'BLOB'"#;
        let columns = self.store.rows(sql, [table], |row| Ok(<(String, bool)>::try_from(row)?))?;
        self.store
            .rows(&format!("SELECT * FROM {table}"), [], |row| {
                let mut cells = Vec::new();
                for (name, is_a_text) in &columns {
                    let cell = match row.get_ref(name.as_str())? {
                        ValueRef::Integer(id) if *is_a_text => ExportedValue::Text(TextId(id)),
                        ValueRef::Integer(whole) => ExportedValue::Plain(whole.into()),
                        ValueRef::Real(number) => ExportedValue::Plain(number.into()),
                        text @ ValueRef::Text(_) => ExportedValue::Plain(text.as_str()?.into()),
                        ValueRef::Null | ValueRef::Blob(_) => ExportedValue::Plain(Value::Null),
                    };
                    cells.push((name.as_str(), cell));
                }
                take(table, cells)
            })
            .map(drop)
    }
}
