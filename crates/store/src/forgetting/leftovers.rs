//! Erases the texts that no row needs any more, with their vectors and all that was derived from their words.
//!
//! Reasons, arguments and old code quote requests and name no source. They are found by their orphans: the words
//! that only erased texts had.

use super::{Progress, Suspects, each_text, records};
use crate::Store;
use crate::imports::IMPORTED_METHODS;
use anyhow::Result;
use habitus_cognition::memory::belief::Belief;
use habitus_cognition::memory::mention::{Mention, whole_words};
use habitus_cognition::records::{Action, Goal, Observation};
use habitus_cognition::sensors::Sensor;
use habitus_method::{ContextId, TextId};
use std::collections::{BTreeSet, HashMap, HashSet};

/// Every column that refers to a text which its row cannot do without.
const NEEDED: &str = "SELECT input FROM requests UNION ALL SELECT text FROM requests UNION ALL SELECT result FROM requests
    UNION ALL SELECT correction FROM verdicts UNION ALL SELECT caller FROM requests UNION ALL SELECT reply FROM spot_checks UNION ALL SELECT answer FROM spot_checks
    UNION ALL SELECT name FROM contexts
    UNION ALL SELECT input FROM examples UNION ALL SELECT output FROM examples UNION ALL SELECT file FROM examples
    UNION ALL SELECT caller FROM rounds UNION ALL SELECT said FROM rounds UNION ALL SELECT call FROM rounds UNION ALL SELECT reply FROM rounds
    UNION ALL SELECT name FROM spaces WHERE standing = 'explicit' OR id IN (SELECT space FROM space_sources WHERE is_seed)
    UNION ALL SELECT body FROM responses UNION ALL SELECT name FROM merged_spaces UNION ALL SELECT input FROM space_sources WHERE is_seed";
/// These hold the mind's own working, and nothing to tell the owner of.
const INTERNAL: &str =
    "SELECT body FROM methods UNION SELECT body FROM method_versions UNION SELECT body FROM relearnings
    UNION SELECT definition FROM contexts
    UNION SELECT topic FROM beliefs UNION SELECT effect FROM beliefs UNION SELECT body ->> 'sign' FROM observations";
/// Each fit of a code method leaves its text behind, which names no source and may hold a user's figure.
const CODE: &str = r#"SELECT id FROM texts WHERE body GLOB '{"name":"*","origin":*,"code":"*'"#;
/// Why a request was declined may quote another's words, by the name of a method.
const REASONS: &str = "SELECT text FROM requests WHERE path = 'declined'";
const CONVERSATIONS: &str = "SELECT conversation FROM requests UNION SELECT conversation FROM examples
    UNION SELECT conversation FROM rounds UNION SELECT definition FROM contexts WHERE mode IS NOT NULL OR id IN (
        SELECT context FROM examples UNION SELECT context FROM methods UNION SELECT context FROM rounds
        UNION SELECT context FROM requests UNION SELECT home FROM requests UNION SELECT context FROM imports)";
/// A shorter word gives nothing away.
const WORD_BYTES_MIN: usize = 3;
/// A shorter number in a method is a bound or a constant, and nobody's.
const CODE_DIGITS_MIN: usize = 6;

/// Each word with the first text that had it. An older text with a common word has that by chance.
type Orphans = HashMap<String, TextId>;

pub(super) struct Leftovers<'a> {
    pub store: &'a Store,
    pub suspects: &'a Suspects,
    pub is_rare: &'a dyn Fn(&str) -> bool,
}

impl Leftovers<'_> {
    fn column(&self, sql: &str) -> Result<HashSet<TextId>> {
        let ids = self.store.rows(sql, [], |row| Ok(row.get::<_, Option<i64>>(0)?))?;
        Ok(ids.into_iter().flatten().map(TextId).collect())
    }

    fn needed(&self) -> Result<HashSet<TextId>> {
        let (records, mut needed) = (self.store.records(), &self.column(NEEDED)? - &self.column(REASONS)?);
        for id in self.column(CONVERSATIONS)? {
            needed.extend(self.store.texts().outline(id)?.into_texts().chain([id]));
        }
        for belief in records.all_where::<Belief>("true", -1, [])? {
            needed.extend([belief.text].into_iter().chain(belief.evidence.iter().map(|own| own.source)));
        }
        for own in records.all_where::<Observation>("true", -1, [])? {
            let reported = own.reported.into_iter().flat_map(|own| [own.entity, own.about, own.state]);
            needed.extend([own.text, own.source].into_iter().chain(reported));
        }
        needed.extend(records.all_where::<Sensor>("true", -1, [])?.iter().flat_map(Sensor::texts));
        let goals = records.all_where::<Goal>("true", -1, [])?;
        needed.extend(goals.iter().flat_map(|own| [Some(own.text), own.blocker]).flatten());
        needed.extend(records.all_where::<Action>("true", -1, [])?.iter().map(|own| own.deed.content));
        Ok(needed)
    }

    /// The words of the texts that go which no needed text has, and the other texts that have one.
    fn orphans(&self, going: &BTreeSet<TextId>, needed: &HashSet<TextId>) -> Result<(Orphans, Vec<TextId>)> {
        let (mut orphans, mut holders) = (Orphans::new(), Vec::new());
        for text in going.iter().rev() {
            let words = self.store.texts().text_unless_erased(*text)?.map(|text| whole_words(&text));
            orphans.extend(
                words.into_iter().flatten().filter(|word| word.len() >= WORD_BYTES_MIN).map(|word| (word, *text)),
            );
        }
        each_text(self.store, |id, body| {
            if !orphans.is_empty() && needed.contains(&id) {
                for word in whole_words(body) {
                    orphans.remove(&word);
                }
            }
        })?;
        orphans.iter_mut().filter(|(word, _)| (self.is_rare)(word)).for_each(|(_, first)| *first = TextId(0));
        each_text(self.store, |id, body| {
            let is_an_orphan = |word: &String| orphans.get(word).is_some_and(|first| *first <= id);
            if !orphans.is_empty() && !needed.contains(&id) && whole_words(body).iter().any(is_an_orphan) {
                holders.push(id);
            }
        })?;
        Ok((orphans, holders))
    }

    /// What the owner has steered goes only for a rare word, since code and keys have common ones of their own.
    fn erase_steered(&self, orphans: &Orphans, progress: &mut Progress) -> Result<()> {
        let (store, Progress { erased, steered, code, .. }) = (self.store, progress);
        let is_telling =
            |word: &str| (word.len() >= CODE_DIGITS_MIN || word.contains(char::is_alphabetic)) && (self.is_rare)(word);
        let has_one = |text: &str| whole_words(text).iter().any(|word| orphans.contains_key(word) && is_telling(word));
        for id in &*steered {
            let Some((listed, _)) = store.methods().listing(*id)? else { continue };
            if has_one(&store.texts().text(listed.body)?) {
                erased.methods += 1;
                store.methods().remove_method(listed.id)?;
            }
        }
        // Earlier code may hold what the present code no longer does.
        let must_go = |body: TextId| {
            self.suspects.has(body, Mention::Named) || store.texts().text(body).is_ok_and(|text| has_one(&text))
        };
        code.extend(store.versions().forget(&Vec::from_iter(erased.contexts.iter().copied()), must_go)?);
        // No example here is behind an import, so it goes only for the very words.
        erased.methods +=
            store.imports().forget(|body| self.suspects.secrets.mention_in(body) >= Some(Mention::Quoted))?;
        let parts: Vec<(i64, i64, String, String)> =
            store.rows("SELECT method, context, key, steering FROM parts", [], |row| Ok(row.try_into()?))?;
        for (method, context, key, steering) in parts {
            let is_named = self.suspects.secrets.mention_in(&format!("{key} {steering}")) == Some(Mention::Named);
            if is_named || erased.contexts.contains(&ContextId(context)) && has_one(&key) {
                erased.contexts.insert(ContextId(context));
                store.change("DELETE FROM parts WHERE method = ?", [method])?;
            }
        }
        Ok(())
    }

    fn unlearn(&self, progress: &Progress) -> Result<()> {
        let mut contexts = BTreeSet::from_iter(progress.erased.contexts.iter().copied());
        for context in &progress.erased.contexts {
            contexts.extend(self.store.lineage().heirs(*context)?);
        }
        for context in &contexts {
            for sql in
                ["DELETE FROM fits", "DELETE FROM searches", "UPDATE imitations SET unlearned = NULL, fitted = 0"]
            {
                self.store.change(&format!("{sql} WHERE context = ?"), [context.0])?;
            }
            let sql = format!("DELETE FROM coverage WHERE context = ? AND method NOT IN ({IMPORTED_METHODS})");
            self.store.change(&sql, [context.0])?;
            self.store.contexts().revise(*context)?;
        }
        // A digest of a short secret could be guessed.
        progress.touched.iter().try_for_each(|context| self.store.ledgers().forget_strays(*context))?;
        let sql = "UPDATE methods SET standing = json_remove(standing, '$.trial.disputes') WHERE context = ? AND imitates NOT NULL";
        progress.touched.iter().try_for_each(|context| self.store.change(sql, [context.0]).map(drop))?;
        // Those that came with an import have negative ids, and are about no request here.
        let sql = "UPDATE coverage SET trials = (SELECT json_group_array(json(value)) FROM json_each(trials) WHERE value ->> 0 < 0)
            WHERE context = ?";
        progress.touched.iter().try_for_each(|context| self.store.change(sql, [context.0]).map(drop))
    }

    /// `without_a_row` has the needed texts that no row refers to.
    pub fn erase(&self, without_a_row: &[TextId], progress: &mut Progress) -> Result<()> {
        let (store, mut needed) = (self.store, self.needed()?);
        needed.extend(without_a_row);
        for context in progress.touched.union(&progress.erased.contexts) {
            // A context may have expired before a request's event.
            let definition = store.contexts().context_outline(*context).ok();
            progress.loose.extend(definition.into_iter().flat_map(|definition| definition.into_texts()));
        }
        let telling: BTreeSet<TextId> =
            self.suspects.mentions.keys().copied().filter(|text| self.suspects.tells(*text)).collect();
        let facts = self.column("SELECT text FROM beliefs")?;
        let is_worth_telling = |text: &&TextId| self.suspects.has(**text, Mention::Quoted) || facts.contains(text);
        let kept = telling.iter().filter(|text| needed.contains(text)).filter(is_worth_telling);
        progress.erased.kept = kept.map(|text| store.texts().text(*text)).collect::<Result<_>>()?;

        progress.loose.retain(|text| !needed.contains(text));
        let (orphans, holders) = self.orphans(&progress.loose, &needed)?;
        self.erase_steered(&orphans, progress)?;
        self.unlearn(progress)?;
        if progress.erased.methods > 0 || !progress.steered.is_empty() {
            progress.code.extend(&self.column(CODE)? - &self.column(INTERNAL)?);
        }
        let going = telling.iter().chain(&progress.loose).chain(&progress.code).chain(&holders);
        let going: BTreeSet<TextId> = going.copied().filter(|text| !needed.contains(text)).collect();
        records::erase_lines(store, &|text| going.contains(text) || telling.contains(text))?;
        let internal = self.column(INTERNAL)?;
        let going = Vec::from_iter(going.iter().filter(|text| !internal.contains(text)));
        progress.erased.texts = going.len();
        let going = serde_json::to_string(&going)?;
        store.spaces().drop_from_spaces(&going)?;
        for sql in [
            "UPDATE imitations SET unlearned = NULL WHERE unlearned",
            "UPDATE methods SET last_failure = NULL WHERE last_failure",
            "UPDATE disputes SET text = NULL WHERE text",
            "DELETE FROM advice WHERE text",
            "DELETE FROM vectors WHERE input",
            "DELETE FROM series WHERE topic",
            "UPDATE texts SET body = NULL, hash = NULL WHERE id",
        ] {
            store.change(&format!("{sql} IN (SELECT value FROM json_each(?))"), [&going])?;
        }
        Ok(())
    }
}
