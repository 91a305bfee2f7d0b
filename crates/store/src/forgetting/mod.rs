//! Erases beliefs with all that came from them.
//!
//! Rows go first. A text is shared by all that say it, so it goes only if no row that stays refers to it.

mod exchanges;
mod leftovers;

use crate::Store;
use anyhow::{Result, ensure};
use habitus_cognition::memory::belief::{Belief, Kind, Status};
use habitus_cognition::memory::claim::wording;
use habitus_cognition::memory::mention::Secret;
use habitus_cognition::memory::words::terms;
use habitus_cognition::records::{Action, Doubt, Expansion, Matter, Notification, Observation, Question, Record};
use habitus_method::conversation::Role;
use habitus_method::{ActionId, BeliefId, ContextId, Error, RequestId, TextId};
use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

const MUST_SCRUB: &str = "must_scrub";
const FORGETTINGS: &str = "forgettings";
const CHECKPOINT_WAIT: Duration = Duration::from_secs(30);

#[derive(Default)]
pub struct Erased {
    pub beliefs: Vec<BeliefId>,
    /// The topics of those that were contested.
    pub contested: Vec<TextId>,
    pub requests: BTreeSet<RequestId>,
    pub examples: usize,
    pub methods: usize,
    pub actions: Vec<ActionId>,
    /// Those that must learn again.
    pub contexts: BTreeSet<ContextId>,
    /// Texts that stay and still give it away: other facts, goals, instructions, examples that are not derived.
    pub kept: Vec<String>,
}

struct Eraser<'a> {
    store: &'a Store,
    secrets: Vec<Secret>,
    /// The texts that have a clue to a secret.
    suspects: BTreeMap<TextId, String>,
    /// The texts that go, unless a row that stays refers to them.
    loose: BTreeSet<TextId>,
    erased: Erased,
}

impl Eraser<'_> {
    fn any(&self, text: TextId, test: fn(&Secret, &str) -> bool) -> bool {
        self.suspects.get(&text).is_some_and(|text| self.secrets.iter().any(|secret| test(secret, text)))
    }

    fn tells(&self, text: TextId) -> bool {
        self.any(text, Secret::is_given_away_by)
    }

    fn delete<T: Record>(&self, record: &T) -> Result<()> {
        self.store.change(&format!("DELETE FROM {} WHERE id = ?", T::TABLE), [record.id()]).map(drop)
    }

    /// Another fact is the owner's own statement, and stays. What the mind made of this one goes.
    fn beliefs(&mut self, chosen: &[Belief]) -> Result<()> {
        let (ids, texts): (BTreeSet<BeliefId>, BTreeSet<TextId>) = chosen.iter().map(|own| (own.id, own.text)).unzip();
        for belief in self.store.records().all_where::<Belief>("true", -1, [])? {
            let is_derived = texts.contains(&belief.text) || belief.kind != Kind::Fact && self.tells(belief.text);
            if ids.contains(&belief.id) || is_derived {
                let sql = "SELECT request FROM belief_uses WHERE belief = ?";
                self.erased.requests.extend(self.store.rows(sql, [belief.id.0], |row| Ok(RequestId(row.get(0)?)))?);
                self.loose.extend(leftovers::texts_of(&belief));
                self.erased.beliefs.push(belief.id);
                if belief.status == Status::Contested {
                    self.erased.contested.push(belief.topic);
                }
                self.delete(&belief)?;
                let rival = belief.rival.map(|id| self.store.records().get::<Belief>(id.0)).transpose()?.flatten();
                self.erased.contested.extend(rival.map(|rival| rival.topic));
            }
        }
        Ok(())
    }

    /// The model may have put anything that a run read into what the run kept. Says whether any belief went with one.
    fn expansions(&mut self) -> Result<bool> {
        let mut supposed = Vec::new();
        for run in self.store.records().all_where::<Expansion>("true", -1, [])? {
            let is_for_one_gone = matches!(run.matter, Matter::Request(id) if self.erased.requests.contains(&id));
            if is_for_one_gone || self.tells(run.report) || run.read.iter().any(|id| self.erased.beliefs.contains(id)) {
                for (id, _) in &run.kept.hypotheses {
                    supposed.extend(self.store.records().get::<Belief>(id.0)?);
                }
                for id in &run.kept.agenda_items {
                    let question = self.store.records().get::<Question>(id.0)?;
                    question
                        .filter(|own| matches!(own.doubt, Doubt::Open(_)))
                        .map(|own| self.delete(&own))
                        .transpose()?;
                }
                self.loose.extend([run.report, run.topic].iter().chain(&run.kept.texts));
                if let Matter::Request(id) = run.matter {
                    self.erased.requests.insert(id);
                }
                self.delete(&run)?;
            }
        }
        self.beliefs(&supposed).map(|()| !supposed.is_empty())
    }

    fn records(&mut self) -> Result<()> {
        let mut gone = BTreeSet::new();
        for observation in
            self.store.records().all_where::<Observation>("true", -1, [])?.iter().filter(|own| self.tells(own.text))
        {
            gone.extend([observation.text].into_iter().chain(observation.sign));
            self.delete(observation)?;
        }
        for action in self.store.records().all_where::<Action>("true", -1, [])? {
            if self.tells(action.deed.content)
                || action.cause.into_iter().chain(action.result).any(|text| self.tells(text))
            {
                gone.extend([action.deed.content].into_iter().chain(action.result));
                self.erased.actions.push(action.id);
                self.delete(&action)?;
            }
        }
        for notification in self.store.records().all_where::<Notification>("true", -1, [])? {
            if notification.line.texts.iter().any(|text| self.tells(*text)) {
                self.delete(&notification)?;
            }
        }
        for question in self.store.records().all_where::<Question>("true", -1, [])? {
            if matches!(question.doubt, Doubt::Method(_)) && question.line.texts.iter().any(|text| self.tells(*text)) {
                self.delete(&question)?;
            }
        }
        self.loose.extend(gone);
        Ok(())
    }
}

#[derive(Clone, Copy)]
pub struct Erasure<'a> {
    pub(crate) store: &'a Store,
}

impl Erasure<'_> {
    /// The beliefs, current or not, whose words are just these, or else those that have all of these terms.
    pub fn beliefs_saying(&self, text: &str) -> Result<(Vec<Belief>, bool)> {
        let (words, wanted, mut exact, mut holding) = (wording(text), terms(text), Vec::new(), Vec::new());
        for belief in self.store.records().all_where::<Belief>("true", -1, [])? {
            let own = self.store.texts().text(belief.text)?;
            let as_said = belief.evidence.first().map(|first| self.store.texts().text(first.said)).transpose()?;
            if wording(&own) == words || as_said.is_some_and(|said| said != own && wording(&said) == words) {
                exact.push(belief);
            } else if !wanted.is_empty() && wanted.is_subset(&terms(&own)) {
                holding.push(belief);
            }
        }
        Ok(if exact.is_empty() { (holding, false) } else { (exact, true) })
    }

    /// All that others have a right to say: the clients' instructions and tools, and the facts that stay.
    fn texts_of_others(&self, chosen: &[Belief]) -> Result<String> {
        let mut texts = String::new();
        for context in self.store.rows("SELECT id FROM contexts", [], |row| Ok(ContextId(row.get(0)?)))? {
            let definition = self.store.contexts().context(context)?;
            let instructions = definition.turns.into_iter().filter(|(role, _)| *role == Role::System);
            texts.extend(instructions.map(|(_, text)| text + "\n").chain(definition.tools));
        }
        let chosen: BTreeSet<TextId> = chosen.iter().map(|own| own.text).collect();
        for fact in self
            .store
            .records()
            .all_where::<Belief>("body ->> 'kind' = 'fact'", -1, [])?
            .iter()
            .filter(|own| !chosen.contains(&own.text))
        {
            texts += &(self.store.texts().text(fact.text)? + "\n");
        }
        Ok(texts.to_lowercase())
    }

    /// `is_rare` says whether a word is no part of the common vocabulary.
    pub fn erase(&self, chosen: &[Belief], is_rare: &dyn Fn(&str) -> bool) -> Result<Erased> {
        let others = self.texts_of_others(chosen)?;
        let secret = |belief: &Belief| {
            Ok(Secret::new(&self.store.texts().text(belief.text)?, &mut |name| is_rare(name) && !others.contains(name)))
        };
        let secrets: Vec<Secret> = chosen.iter().map(secret).collect::<Result<_>>()?;
        let (clues, mut suspects) = (BTreeSet::from_iter(secrets.iter().flat_map(Secret::clues)), BTreeMap::new());
        self.store.rows("SELECT id, body FROM texts WHERE body IS NOT NULL", [], |row| {
            let (body, lower) = (row.get_ref(1)?.as_str()?, row.get_ref(1)?.as_str()?.to_lowercase());
            if clues.iter().any(|clue| lower.contains(clue)) {
                suspects.insert(TextId(row.get(0)?), body.to_owned());
            }
            Ok(())
        })?;
        let mut eraser =
            Eraser { store: self.store, secrets, suspects, loose: BTreeSet::new(), erased: Erased::default() };
        eraser.beliefs(chosen)?;
        while eraser.expansions()? {}
        eraser.records()?;
        eraser.exchanges()?;
        eraser.leftovers()?;
        self.store.just_kept.take();
        self.store.change("DELETE FROM lessons", [])?;
        // A digest of a short secret could be guessed.
        self.store.change("UPDATE coverage SET trials = '[]'", [])?;
        self.store.beliefs().index_words_again()?;
        self.store.settings().set(MUST_SCRUB, "yes")?;
        self.store.settings().set(FORGETTINGS, &(self.forgettings()? + 1).to_string())?;
        Ok(eraser.erased)
    }

    /// Work that began before this changed may hold forgotten words.
    pub fn forgettings(&self) -> Result<usize> {
        self.store.count("SELECT cast(value AS INTEGER) FROM settings WHERE name = ?", [FORGETTINGS])
    }

    /// Rewrites the file and empties the WAL, if a forgetting has left erased words in them.
    pub fn scrub(&self) -> Result<()> {
        if self.store.settings().setting(MUST_SCRUB)?.is_none() {
            return Ok(());
        }
        let before = self.forgettings()?;
        self.store.db.execute_batch("VACUUM")?;
        // SQLite waits for readers and writers, but not for another connection's checkpoint.
        let started = Instant::now();
        let is_held = loop {
            let is_held: bool = self.store.db.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))?;
            if !is_held || started.elapsed() > CHECKPOINT_WAIT {
                break is_held;
            }
            std::thread::sleep(Duration::from_millis(5));
        };
        ensure!(
            !is_held,
            Error::unusable("another process keeps reading the mind, so its file still holds forgotten words")
                .hint("stop that process, and run `habitus dream`")
        );
        let sql = "DELETE FROM settings WHERE name = ? AND (SELECT value FROM settings WHERE name = ?) = ?";
        self.store.change(sql, [MUST_SCRUB, FORGETTINGS, &before.to_string()]).map(drop)
    }
}
