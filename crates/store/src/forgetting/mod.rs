//! Erases beliefs and requests, with all that came from them.
//!
//! Rows go first. A text is shared by all that say it, so it goes only if no row that stays refers to it.
//! Each table is read once, however much is erased.

mod exchanges;
mod leftovers;
mod records;

use crate::Store;
use anyhow::{Result, ensure};
use habitus_cognition::memory::belief::Belief;
use habitus_cognition::memory::claim::wording;
use habitus_cognition::memory::mention::{Mention, Secret, Secrets, whole_words};
use habitus_cognition::memory::words::terms;
use habitus_method::conversation::Role;
use habitus_method::{ActionId, BeliefId, ContextId, Error, RequestId, TextId};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::time::{Duration, Instant};

const MUST_SCRUB: &str = "must_scrub";
const FORGETTINGS: &str = "forgettings";
const CHECKPOINT_WAIT: Duration = Duration::from_secs(30);

/// What is to be erased: all that any of these names.
#[derive(Default)]
pub struct Target {
    pub beliefs: Vec<Belief>,
    /// Whatever has these words, in this order.
    pub words: Option<String>,
    pub request: Option<RequestId>,
    /// The requests of this end user, under any key.
    pub user: Option<String>,
    /// Rows from files stay, and so do methods that the owner wrote.
    pub keeps_taught: bool,
}

/// Something that the owner brought, and that no request can bring back.
pub struct TaughtRow {
    /// A file and a line, or a method.
    pub source: String,
    pub text: String,
}

#[derive(Default)]
pub struct Erased {
    pub beliefs: Vec<BeliefId>,
    /// The topics of those that were contested.
    pub contested: Vec<TextId>,
    pub requests: BTreeSet<RequestId>,
    /// The last message of the first few.
    pub sample: Vec<(RequestId, String)>,
    pub examples: usize,
    pub taught: Vec<TaughtRow>,
    pub methods: usize,
    /// Also those that no request or record holds any more.
    pub texts: usize,
    pub actions: Vec<ActionId>,
    /// Those that must learn again.
    pub contexts: BTreeSet<ContextId>,
    /// Texts that stay and still give it away: other facts, goals, instructions, examples that are not derived.
    pub kept: Vec<String>,
}

impl Erased {
    pub fn is_empty(&self) -> bool {
        self.beliefs.is_empty() && self.requests.is_empty() && self.methods + self.taught.len() + self.texts == 0
    }
}

/// Which texts give a secret away.
struct Suspects {
    secrets: Secrets,
    mentions: HashMap<TextId, Mention>,
}

impl Suspects {
    fn find(store: &Store, secrets: Secrets) -> Result<Self> {
        let mut mentions = HashMap::new();
        if !secrets.is_empty() {
            each_text(store, |id, body| mentions.extend(secrets.mention_in(body).map(|mention| (id, mention))))?;
        }
        Ok(Self { secrets, mentions })
    }

    fn has(&self, text: TextId, least: Mention) -> bool {
        self.mentions.get(&text).is_some_and(|own| *own >= least)
    }

    fn tells(&self, text: TextId) -> bool {
        self.has(text, Mention::Told)
    }
}

/// Without conversations, which hold only ids.
fn each_text(store: &Store, mut read: impl FnMut(TextId, &str)) -> Result<()> {
    let sql = r#"SELECT id, body FROM texts WHERE body IS NOT NULL AND body NOT GLOB '{"turns":[[][[]"[a-z]*",[0-9]*'"#;
    store.rows(sql, [], |row| {
        read(TextId(row.get(0)?), row.get_ref(1)?.as_str()?);
        Ok(())
    })?;
    Ok(())
}

/// What has gone so far.
#[derive(Default)]
struct Progress {
    erased: Erased,
    /// The requests that were asked for by id or by user.
    named: Vec<RequestId>,
    /// The texts that go, unless a row that stays refers to them.
    loose: BTreeSet<TextId>,
    /// Code and advice that go as well. Their words are not the requests', and say nothing of other texts.
    code: BTreeSet<TextId>,
    /// The contexts that an erased request was read in.
    touched: BTreeSet<ContextId>,
    /// The methods that stay, though an example behind them went.
    steered: BTreeSet<habitus_method::MethodId>,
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
            } else if !wanted.is_empty() && wanted.is_subset(&terms(&self.store.beliefs().indexed_text(&belief)?)) {
                holding.push(belief);
            }
        }
        Ok(if exact.is_empty() { (holding, false) } else { (exact, true) })
    }

    /// The names that others have a right to say, in the clients' instructions and tools and the facts that stay.
    fn said_by_others(&self, names: &[String], chosen: &[Belief]) -> Result<HashSet<String>> {
        let mut texts = Vec::new();
        for context in self.store.ids("SELECT id FROM contexts", [])? {
            let definition = self.store.contexts().context_outline(ContextId(context))?;
            let instructions = definition.turns.into_iter().filter(|(role, _)| *role == Role::System);
            texts.extend(instructions.map(|(_, text)| text).chain(definition.tools));
        }
        let chosen: BTreeSet<TextId> = chosen.iter().map(|own| own.text).collect();
        let facts = self.store.ids("SELECT text FROM beliefs WHERE body ->> 'kind' = 'fact'", [])?;
        texts.extend(facts.into_iter().map(TextId).filter(|text| !chosen.contains(text)));
        let wanted: HashMap<Vec<String>, &String> = names.iter().map(|name| (whole_words(name), name)).collect();
        let (lengths, mut said) = (BTreeSet::from_iter(wanted.keys().map(Vec::len).filter(|n| *n > 0)), HashSet::new());
        for text in texts {
            let words = whole_words(&self.store.texts().text(text)?);
            let runs = lengths.iter().flat_map(|length| words.windows(*length));
            said.extend(runs.filter_map(|run| wanted.get(run)).map(|name| (*name).clone()));
        }
        Ok(said)
    }

    fn secrets(&self, target: &Target, is_rare: &dyn Fn(&str) -> bool) -> Result<Secrets> {
        let texts = target.beliefs.iter().map(|belief| self.store.texts().text(belief.text));
        let (texts, mut names) = (texts.collect::<Result<Vec<_>>>()?, Vec::new());
        for text in &texts {
            Secret::new(text, &mut |name| {
                names.push(name.to_owned());
                false
            });
        }
        let public = if names.is_empty() { HashSet::new() } else { self.said_by_others(&names, &target.beliefs)? };
        let facts = texts.iter().map(|text| Secret::new(text, &mut |name| is_rare(name) && !public.contains(name)));
        Ok(Secrets::new(facts.chain(target.words.as_deref().map(Secret::phrase)).collect()))
    }

    /// `is_rare` says whether a word is no part of the common vocabulary.
    pub fn erase(&self, target: &Target, is_rare: &dyn Fn(&str) -> bool) -> Result<Erased> {
        let store = self.store;
        let (suspects, mut progress) = (&Suspects::find(store, self.secrets(target, is_rare)?)?, Progress::default());
        let (exchanges, records) =
            (exchanges::Exchanges::read(store, suspects, target)?, records::Records { store, suspects });
        records.erase_beliefs(&target.beliefs, &mut progress)?;
        exchanges.choose_requests(&mut progress)?;
        while records.erase_what_came_of_requests(&mut progress)? {}
        records.erase_the_agenda(&mut progress)?;
        exchanges.erase(&mut progress)?;
        store.waiting().drop_abandoned()?;
        store.waiting().drop_erased(|request| progress.erased.requests.contains(&request), &progress.erased.beliefs)?;
        leftovers::Leftovers { store, suspects, is_rare }.erase(&exchanges.needed(&progress)?, &mut progress)?;
        store.just_kept.take();
        store.change("DELETE FROM lessons", [])?;
        if !progress.erased.beliefs.is_empty() {
            store.beliefs().index_words_again()?;
        }
        store.settings().set(MUST_SCRUB, "yes")?;
        store.settings().set(FORGETTINGS, &(self.forgettings()? + 1).to_string())?;
        Ok(progress.erased)
    }

    /// Work that began before this changed may hold forgotten words.
    pub fn forgettings(&self) -> Result<usize> {
        self.store.steady("forgettings", || {
            self.store.count("SELECT cast(value AS INTEGER) FROM settings WHERE name = ?", [FORGETTINGS])
        })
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
