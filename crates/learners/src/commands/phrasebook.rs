//! The wordings of a context's commands, in a section for each tool, with how they fared on held-out folds.

use super::asides::without_asides;
use super::book::{Book, Spoken};
use super::habits::Habits;
use super::section::Section;
use super::vote::Generalization;
use super::{arguments, reading, spelling};
use habitus_method::Commons;
use habitus_method::checks::has_drifted;
use habitus_method::evidence::ACTIVE_CASES;
use habitus_method::folds::{fold_of, for_each_fold};
use habitus_method::gate::Outcome;
use habitus_method::json::{Style, object_in};
use habitus_method::tools::{Call, Reach, Scene, lists_in, may_change};
use habitus_method::{Description, Example, ExampleId, Terms, TrainingSet, Weight};
use habitus_text::sentence::Sentence;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// The keys of the methods for commands of several calls, and for those that lean on earlier calls.
pub const SEVERAL: &str = "several calls";
pub const FOLLOW_UPS: &str = "follow-ups";

const WORDS_MAX: usize = 30;
const BYTES_MAX: usize = 300;
/// No kind of generalization is taken that is wrong more often than this, however well the rest does.
const GENERALIZATION_ERROR_MAX: f64 = 0.1;
/// The boldest generalizations are taken only once this many held-out examples have tried them.
const GENERALIZATION_CHECKS_MIN: usize = 8;

/// Held-out answers, and the wrong ones among them.
type Score = (usize, usize);

/// The evidence for one tool's commands. Those on each guarded kind of device are apart.
#[derive(Default, Serialize, Deserialize)]
struct Family {
    tool: String,
    examples: usize,
    scores: BTreeMap<Generalization, Score>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Phrasebook {
    book: Book,
    pub habits: Habits,
    edited: BTreeSet<String>,
    families: BTreeMap<String, Family>,
    sections: BTreeMap<String, Section>,
    /// How records are written. A record is a call of the tool with no name.
    style: Style,
    /// For all sections together: a house's commands share their words, and what they depend on.
    pub checks: Vec<(ExampleId, Outcome)>,
}

pub struct MatchedCommand {
    /// The key of the section that it falls under.
    pub key: String,
    pub reply: String,
    /// This very command was verified.
    pub is_repeat: bool,
    pub names_its_target: bool,
    pub is_unusual: bool,
    generalization: Generalization,
}

fn spoken<'a>(sample: &'a Example, takes_records: bool) -> Option<Spoken<'a>> {
    let sentence = (sample.text.len() <= BYTES_MAX).then(|| Sentence::new(without_asides(&sample.text)))?;
    let record = || {
        let is_record = takes_records && !sample.is_computed && Call::all_in(&sample.output).is_empty();
        Some(Call { tool: String::new(), arguments: object_in(&sample.output).filter(|_| is_record)? })
    };
    (1..=WORDS_MAX).contains(&sentence.words.len()).then(|| Spoken {
        sample,
        sentence,
        call: Call::only_in(&sample.output).or_else(record),
    })
}

fn sum(scores: impl Iterator<Item = Score>) -> Score {
    scores.fold((0, 0), |all, one| (all.0 + one.0, all.1 + one.1))
}

impl Phrasebook {
    pub fn fit(set: &TrainingSet) -> Self {
        let whole = Self::of(set, true);
        // Free text has too many wordings, and is left to a form.
        let is_covered = |family: &Family| {
            let (checks, errors) = sum(family.scores.values().copied());
            2 * checks >= family.examples && family.examples >= ACTIVE_CASES && (errors as f64) <= 0.2 * checks as f64
        };
        let is_left_out = |family: &Family| {
            (family.tool.is_empty() || set.forces_a_tool && family.examples >= 5 * ACTIVE_CASES) && !is_covered(family)
        };
        match whole.families.values().any(is_left_out) {
            true if set.forces_a_tool => Self::default(),
            true => Self::of(set, false),
            false => whole,
        }
    }

    fn of(set: &TrainingSet, takes_records: bool) -> Self {
        if !set.examples.iter().any(|sample| sample.output.starts_with(['{', '`'])) {
            return Self::default();
        }
        let mut all: Vec<Spoken> = set.examples.iter().filter_map(|sample| spoken(sample, takes_records)).collect();
        spelling::respell(&mut all);
        let (lists, fold) = (lists_in(&set.instructions), |said: &Spoken| fold_of(&said.sample.id.to_string()));
        let (held_out, (book, _)) = for_each_fold(all.len(), |left_out| {
            let (unseen, seen): (Vec<&Spoken>, Vec<&Spoken>) = all.iter().partition(|said| fold(said) == left_out);
            let book = Book::learn(&seen, &lists, set.imitates.is_some());
            let check = |said: &&Spoken| {
                let reading = book.read(&said.sentence, &said.sample.scene).ok()?;
                let is_same = said.is_answered_by(&reading.call);
                let is_rejected = said.sample.weight == Weight::Rejected;
                (is_same || !is_rejected).then(|| {
                    (
                        said.sample.id,
                        Reach::of(&reading.call, &said.sample.scene).family_key(),
                        reading.generalization,
                        is_same == is_rejected,
                    )
                })
            };
            let checks: Vec<_> = unseen.iter().filter_map(check).collect();
            (book, checks)
        });
        let (mut families, mut sections) = (BTreeMap::<String, Family>::new(), BTreeMap::<String, Section>::new());
        let mut checks = BTreeMap::new();
        for said in all.iter().filter(|said| said.teaches(set.imitates.is_some())) {
            let Some(call) = &said.call else { continue };
            let reach = Reach::of(call, &said.sample.scene);
            let section = sections.entry(reach.method_key()).or_insert_with(|| Section::new(&reach));
            section.add(said, &reach, &book);
            let is_a_deed = !call.tool.is_empty() && !set.forces_a_tool && may_change(call, &said.sample.scene);
            section.may_change = is_a_deed.then(|| call.tool.clone());
            let family = families.entry(reach.family_key()).or_default();
            (family.tool, family.examples) = (call.tool.clone(), family.examples + 1);
            checks.insert(said.sample.id, Outcome::Unchecked);
        }
        for (example, key, generalization, is_wrong) in held_out.into_iter().flat_map(|(_, checks)| checks) {
            // A bolder reading is often wrong for reasons of its own.
            if !is_wrong || generalization <= Generalization::OtherValues {
                checks.insert(example, Outcome::of(!is_wrong));
            }
            if let Some(score) = families.get_mut(&key).map(|family| family.scores.entry(generalization).or_default()) {
                *score = (score.0 + 1, score.1 + usize::from(is_wrong));
            }
        }
        let records = all.iter().filter(|said| said.call.as_ref().is_some_and(|call| call.tool.is_empty()));
        Self {
            book,
            habits: Habits::learn(set),
            edited: set.edited.clone(),
            families,
            sections,
            checks: checks.into_iter().collect(),
            style: Style::commonest(records.map(|said| &*said.sample.output)),
        }
    }

    /// Habits are repeats, so they go. So does a section for guarded devices, which is one home's.
    pub fn share(&mut self, keys: &[String], commons: &dyn Commons) {
        self.book.share(commons);
        self.habits = Habits::default();
        self.edited.retain(|word| commons.shares(word));
        self.families.retain(|_, family| commons.shares(&family.tool));
        self.sections.retain(|key, section| {
            let Some(family) = self.families.get(&section.family) else { return false };
            section.keep_only_wordings(&family.tool, &self.book);
            keys.contains(key) && section.guarded.is_none() && !section.commands.is_empty()
        });
    }

    pub fn is_empty(&self) -> bool {
        self.sections.is_empty()
    }

    pub fn writes_records(&self, key: &str) -> bool {
        self.sections.get(key).is_some_and(|section| self.families[&section.family].tool.is_empty())
    }

    /// Unless it reads nearly all records itself. What it declines is then a look-alike, not a new wording.
    pub fn leaves_room_for_forms(&self) -> bool {
        let mut records = self.families.values().filter(|family| family.tool.is_empty());
        records.all(|family| 10 * sum(family.scores.values().copied()).0 < 9 * family.examples)
    }

    pub fn keys(&self) -> impl Iterator<Item = String> {
        let others = [self.habits.has_several.then_some(SEVERAL), self.habits.has_follow_ups().then_some(FOLLOW_UPS)];
        self.sections.keys().cloned().chain(others.into_iter().flatten().map(str::to_owned))
    }

    pub fn was_edited(&self, text: &str) -> bool {
        text.split(|own: char| !own.is_alphanumeric()).any(|word| self.edited.contains(&word.to_lowercase()))
    }

    pub fn is_imitation(&self) -> bool {
        self.book.is_imitation
    }

    /// The generalizations that held-out folds allow.
    fn generalizations(&self, max_error: f64) -> BTreeSet<Generalization> {
        let score = |generalization: Generalization| {
            sum(self.families.values().filter_map(|family| family.scores.get(&generalization).copied()))
        };
        // An imitation needs room under the ceiling for its bound.
        let allowed = if self.book.is_imitation { max_error / 2.0 } else { max_error };
        let mut taken = BTreeSet::from([Generalization::Repeat, Generalization::OtherValues]);
        for generalization in
            [Generalization::OneVote, Generalization::OtherKind, Generalization::NewText, Generalization::Analogy]
        {
            let (own, all) = (score(generalization), sum(taken.iter().copied().chain([generalization]).map(score)));
            let is_tried = own.0 >= GENERALIZATION_CHECKS_MIN
                || matches!(generalization, Generalization::OtherKind | Generalization::NewText);
            let is_safe = own.1 == 0
                || own.1 as f64 <= GENERALIZATION_ERROR_MAX * own.0 as f64 && all.1 as f64 <= allowed * all.0 as f64;
            if is_tried && is_safe {
                taken.insert(generalization);
            }
        }
        taken
    }

    /// A call on a guarded device that has no section yet falls to one of its family, and the gate then holds it back
    /// if it needs approval. The gate does not read records, so those have only their own.
    pub fn key_for(&self, reach: &Reach) -> String {
        let (key, family) = (reach.method_key(), reach.family_key());
        if self.sections.contains_key(&key) || reach.tools[0].is_empty() {
            return key;
        }
        self.sections.iter().find(|(_, section)| section.family == family).map_or(key, |(key, _)| key.clone())
    }

    /// `Err(None)` where no wording is like it.
    pub fn hear(&self, text: &str, scene: &Scene) -> Result<MatchedCommand, Option<String>> {
        let sentence =
            (!self.is_empty() && text.len() <= BYTES_MAX).then(|| Sentence::new(without_asides(text))).ok_or(None)?;
        let reading::CommandReading { call, generalization, fillings, .. } = self.book.read(&sentence, scene)?;
        let is_target = |name: &str| arguments::is_device(name) || arguments::is_place(name);
        let names_its_target = fillings.iter().any(|filling| is_target(&filling.slot))
            || call.arguments.keys().any(|name| arguments::is_a_category(name))
            || !call.arguments.keys().any(|name| is_target(name)) && sentence.words.len() >= 3;
        let reply = if call.tool.is_empty() { self.style.write(&call.arguments.clone().into()) } else { call.text() };
        Ok(MatchedCommand {
            key: self.key_for(&Reach::of(&call, scene)),
            reply,
            is_repeat: generalization == Generalization::Repeat,
            is_unusual: generalization > Generalization::OtherValues,
            names_its_target,
            generalization,
        })
    }

    /// Why it goes too far beyond the examples, if it does.
    pub fn doubt(&self, heard: &MatchedCommand, max_error: f64) -> Option<&'static str> {
        (!self.generalizations(max_error).contains(&heard.generalization)).then_some(match heard.generalization {
            Generalization::OneVote => "the model has answered this wording only once",
            Generalization::NewText => "new values have been read wrongly too often",
            Generalization::Analogy => "its wording is new",
            _ => "this wording has not been used for such a device",
        })
    }

    pub fn describe(&self, key: &str, terms: Terms) -> Option<Description> {
        if [SEVERAL, FOLLOW_UPS].contains(&key) {
            let commands = self.habits.shown(key == FOLLOW_UPS);
            let (examples, details) =
                (commands.iter().map(|own| own.uses).sum(), commands.iter().map(|own| own.wording.clone()).collect());
            return Some(Description {
                kind: "record",
                name: key.to_owned(),
                examples,
                details,
                commands,
                ..Description::default()
            });
        }
        let (section, generalizations) = (self.sections.get(key)?, self.generalizations(terms.max_error));
        let family = &self.families[&section.family];
        let (checks, errors) =
            sum(generalizations.iter().filter_map(|generalization| family.scores.get(generalization).copied()));
        let all: usize = self.sections.values().map(|section| section.examples).sum();
        let is_often_wrong = has_drifted(errors, checks, terms.max_error)
            || errors >= 2 && errors as f64 > GENERALIZATION_ERROR_MAX.max(terms.max_error) * checks as f64;
        let lack = if all < ACTIVE_CASES && !terms.is_imitation {
            Some(format!("it answers only the very same commands until this context has {} more", ACTIVE_CASES - all))
        } else {
            is_often_wrong.then(|| format!("it got {errors} of {checks} held-out examples wrong"))
        };
        let mut commands = section.commands.clone();
        commands.sort_by(|a, b| (b.uses, &a.wording).cmp(&(a.uses, &b.wording)));
        let mut seen = BTreeSet::new();
        let details = commands.iter().map(|own| own.wording.clone()).filter(|own| seen.insert(own.clone())).collect();
        let kin = self.sections.values().filter(|own| own.family == section.family).flat_map(|own| &own.commands);
        let has_recurred = seen
            .iter()
            .any(|wording| kin.clone().filter(|own| own.wording == *wording).map(|own| own.uses).sum::<usize>() >= 2);
        Some(Description {
            kind: "record",
            name: section.name.clone(),
            examples: section.examples,
            held_out: family.examples,
            checks,
            errors,
            lack,
            is_worth_offering: !terms.is_imitation || section.has_worked_twice || has_recurred,
            guarded: section.guarded.clone(),
            may_change: section.may_change.iter().cloned().collect(),
            details,
            commands: if family.tool.is_empty() && section.guarded.is_none() { Vec::new() } else { commands },
            ..Description::default()
        })
    }
}
