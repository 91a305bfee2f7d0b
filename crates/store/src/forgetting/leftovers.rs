//! Erases the texts that no row needs any more, with their vectors.

use super::Eraser;
use anyhow::Result;
use habitus_cognition::memory::belief::Belief;
use habitus_cognition::memory::mention::Secret;
use habitus_cognition::records::{Action, Goal, Observation};
use habitus_method::TextId;
use habitus_method::conversation::{Conversation, Role};
use std::collections::BTreeSet;

/// Every column that refers to a text which its row cannot do without.
const NEEDED: &str = "SELECT input FROM requests UNION SELECT text FROM requests UNION SELECT result FROM requests
    UNION SELECT input FROM examples UNION SELECT output FROM examples UNION SELECT file FROM examples
    UNION SELECT said FROM rounds UNION SELECT call FROM rounds UNION SELECT reply FROM rounds
    UNION SELECT name FROM spaces WHERE standing IN ('explicit', 'archived') UNION SELECT input FROM space_sources WHERE is_seed";
/// These hold the mind's own working, and nothing to tell the owner of.
const INTERNAL: &str =
    "SELECT body FROM methods UNION SELECT unlearned FROM imitations UNION SELECT definition FROM contexts
    UNION SELECT topic FROM beliefs UNION SELECT effect FROM beliefs UNION SELECT body ->> 'sign' FROM observations";
const CONVERSATIONS: &str =
    "SELECT conversation FROM requests UNION SELECT conversation FROM examples UNION SELECT conversation FROM rounds";

pub fn texts_of(belief: &Belief) -> impl Iterator<Item = TextId> {
    let evidence = belief.evidence.iter().filter(|own| own.weight > 0.0).map(|own| own.said);
    [belief.text, belief.topic].into_iter().chain(belief.effect).chain(evidence)
}

impl Eraser<'_> {
    fn column(&self, sql: &str) -> Result<BTreeSet<TextId>> {
        Ok(self
            .store
            .rows(sql, [], |row| Ok(row.get::<_, Option<i64>>(0)?))?
            .into_iter()
            .flatten()
            .map(TextId)
            .collect())
    }

    fn turns(&self, conversation: TextId) -> Result<Conversation<TextId>> {
        Ok(serde_json::from_str(&self.store.texts().text(conversation)?)?)
    }

    fn needed(&self) -> Result<BTreeSet<TextId>> {
        let (store, mut needed) = (self.store, self.column(NEEDED)?);
        let in_use = "SELECT definition FROM contexts WHERE id IN (SELECT context FROM examples UNION SELECT context FROM methods)";
        for id in &self.column(CONVERSATIONS)? | &self.column(in_use)? {
            let conversation = self.turns(id)?;
            needed.extend(conversation.into_texts());
        }
        for id in self.column("SELECT definition FROM contexts")? {
            let definition = self.turns(id)?;
            needed.extend(
                definition
                    .turns
                    .iter()
                    .filter(|(role, _)| *role == Role::System)
                    .map(|(_, text)| *text)
                    .chain(definition.tools),
            );
        }
        for belief in store.records().all_where::<Belief>("true", -1, [])? {
            needed.extend([belief.text].into_iter().chain(belief.evidence.iter().map(|own| own.source)));
        }
        needed.extend(
            store.records().all_where::<Observation>("true", -1, [])?.iter().flat_map(|own| [own.text, own.source]),
        );
        needed.extend(
            store
                .records()
                .all_where::<Goal>("true", -1, [])?
                .iter()
                .flat_map(|own| [Some(own.text), own.blocker])
                .flatten(),
        );
        needed.extend(store.records().all_where::<Action>("true", -1, [])?.iter().map(|own| own.deed.content));
        Ok(needed)
    }

    pub(super) fn leftovers(&mut self) -> Result<()> {
        let store = self.store;
        for (id, _) in self.suspects.iter().filter(|(id, _)| self.any(**id, Secret::is_named_in)) {
            store.change("UPDATE imitations SET unlearned = NULL WHERE unlearned = ?", [id.0])?;
        }
        let (needed, internal) = (self.needed()?, &self.column(INTERNAL)? | &self.column(CONVERSATIONS)?);
        let telling: BTreeSet<TextId> = self.suspects.keys().copied().filter(|text| self.tells(*text)).collect();
        let is_worth_telling = |text: &&TextId| {
            self.any(**text, Secret::is_quoted_in)
                || store
                    .records()
                    .find_all::<Belief>(habitus_cognition::records::RecordQuery::Text(**text))
                    .is_ok_and(|facts| !facts.is_empty())
        };
        self.erased.kept =
            telling.intersection(&needed).filter(is_worth_telling).map(|text| self.suspects[text].clone()).collect();
        for text in (&telling | &self.loose).iter().filter(|text| !needed.contains(text) && !internal.contains(text)) {
            store.spaces().drop_from_spaces(*text)?;
            for sql in [
                "DELETE FROM vectors WHERE input = ?",
                "DELETE FROM series WHERE topic = ?",
                "UPDATE texts SET body = NULL, hash = NULL WHERE id = ?",
            ] {
                store.change(sql, [text.0])?;
            }
        }
        Ok(())
    }
}
