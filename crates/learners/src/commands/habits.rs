//! What a household says again and again, with the calls that have followed, compared by their effect.
//!
//! Repeats are the evidence here, so a habit may have several calls, or point back to the device just worked.

use super::vote::SWITCHABLE;
use habitus_method::conversation::has_clock;
use habitus_method::folds::hash;
use habitus_method::gate::Outcome;
use habitus_method::stats::{commonest, tally};
use habitus_method::tools::{Call, Command, Reach, Scene, Trail, chooses_devices, effect, has_failed, is_bare_success};
use habitus_method::{Output, RoundId, TrainingSet, Weight};
use habitus_text::sentence::{Sentence, phrase_of};
use habitus_text::spoken::{is_idle, is_particle, leans_on_the_clock, opens_a_question, points_back};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

const BYTES_MAX: usize = 300;
/// One reply may be a slip. Only so many of the latest count, so that a habit can change.
const VOTES_MIN: usize = 2;
const VOTES_MAX: usize = 8;

/// How much has to be the same for two requests to be one habit. The narrowest that has votes decides.
#[derive(Clone, Copy, PartialEq)]
enum Width {
    /// The words, the room, and whatever they point back to.
    Here,
    /// The words, where the calls owe nothing to the room.
    Anywhere,
    /// The words and the tool before them, for any device of that kind.
    AfterTool,
    /// Words that say "on" or "off", for any device that is switched in the same way.
    AfterAny,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Deed {
    /// The calls as they are stored, and their effect.
    Calls(String, String),
    /// A call without its devices, which are those of the call before.
    Again(String),
}

#[derive(Serialize, Deserialize)]
struct Habit {
    /// `None` where the model has differed, or gave no call.
    deed: Option<Deed>,
    leans: bool,
    shown: Command,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Habits {
    by_key: BTreeMap<u64, Habit>,
    /// The model has answered some command with several calls.
    pub has_several: bool,
    /// The keys that have had a call, if only one.
    heard: BTreeSet<u64>,
    pub checks: Vec<(RoundId, Outcome)>,
}

pub struct Recalled {
    /// `None` where the model has differed, or gave no call.
    pub calls: Option<Vec<Call>>,
    /// It follows from earlier calls.
    pub leans: bool,
}

/// A request, as far as habits read it.
pub struct Occasion<'a> {
    sentence: Sentence,
    scene: &'a Scene,
    /// The call that the words point back to.
    before: Option<&'a Call>,
    /// The effect of the calls that the words have led to so far.
    so_far: String,
}

/// The same however they are typed.
pub fn words_of(sentence: &Sentence) -> String {
    let words = sentence.words.iter().map(|word| word.key.as_str()).filter(|word| !is_idle(word));
    let asks = sentence.asks && !sentence.words.first().is_some_and(|word| opens_a_question(&word.key));
    Vec::from_iter(words.chain(asks.then_some("?"))).join(" ")
}

impl Deed {
    fn meaning(&self) -> &str {
        let (Self::Calls(_, meaning) | Self::Again(meaning)) = self;
        meaning
    }
}

impl<'a> Occasion<'a> {
    pub fn alone(said: &str, scene: &'a Scene) -> Option<Self> {
        let sentence = (said.len() <= BYTES_MAX && !scene.house().is_empty())
            .then(|| Sentence::new(super::without_asides(said)))?;
        Some(Self { sentence, scene, before: None, so_far: String::new() })
    }

    pub fn of(trail: &'a Trail, scene: &'a Scene) -> Option<Self> {
        let mut own = Self::alone(trail.current.said, scene)?;
        trail.current.done().all(|done| is_bare_success(&done.call, done.result)).then_some(())?;
        own.so_far = effect(&trail.current.calls(), scene);
        let Some(last) = trail.earlier.last() else { return Some(own) };
        last.reply.filter(|reply| !reply.contains(['?', '？']))?;
        if own.sentence.words.iter().any(|word| points_back(&word.key))
            || scene.house().said_in(&own.sentence).is_empty()
        {
            let [done] = &last.done().collect::<Vec<_>>()[..] else { return None };
            (!has_failed(done.result) && !Reach::of(&done.call, scene).devices.is_empty()).then_some(())?;
            own.before = Some(&done.call);
        }
        Some(own)
    }

    fn leans(&self) -> bool {
        self.before.is_some() || !self.so_far.is_empty()
    }

    /// "Lights on" may have meant the very lamp that was worked before it, and yet never means a heater.
    fn only_points_back(&self) -> bool {
        let of_devices = self.scene.house().devices.iter().map(|own| format!("{} {}", own.domain, own.names.join(" ")));
        let nouns = phrase_of(&Vec::from_iter(of_devices).join(" "));
        let is_a_noun = |word: &str| {
            !is_idle(word)
                && !is_particle(word)
                && nouns.split(' ').any(|noun| noun.trim_end_matches('s') == word.trim_end_matches('s'))
        };
        let words = || self.sentence.words.iter().map(|word| word.key.as_str());
        words().any(points_back) && !words().any(is_a_noun)
    }

    fn keys(&self) -> Vec<(Width, u64)> {
        let (words, room) = (words_of(&self.sentence), self.scene.room.as_deref().unwrap_or_default());
        let key = |width: Width, rest: &[&str]| {
            (width, hash(&[&[&*words, &self.so_far, &(width as u8).to_string()], rest].concat()))
        };
        let Some(before) = self.before else { return vec![key(Width::Here, &[room]), key(Width::Anywhere, &[])] };
        let here = key(Width::Here, &[room, &before.effect(self.scene)]);
        if !self.only_points_back() {
            return vec![here];
        }
        let kinds =
            BTreeSet::from_iter(Reach::of(before, self.scene).devices.into_iter().map(|own| (&own.domain, own.guard)));
        let is_switched = kinds.iter().all(|(domain, guard)| SWITCHABLE.contains(&domain.as_str()) && guard.is_none());
        let kinds = format!("{kinds:?}");
        vec![
            here,
            key(Width::AfterTool, &[&kinds, &before.tool]),
            key(Width::AfterAny, &[if is_switched { "" } else { &kinds }]),
        ]
    }

    /// With what they pick that the words do not name, so that a new device in the room makes another effect.
    fn effect(&self, calls: &[Call]) -> String {
        let is_hinted = self.before.is_none() && self.scene.house().said_in(&self.sentence).is_empty();
        let devices = calls.iter().flat_map(|call| Reach::of(call, self.scene).devices).filter(|_| is_hinted);
        let rivals =
            devices.flat_map(|device| self.scene.house().devices.iter().filter(|own| own.domain == device.domain));
        let nearby = rivals.filter(|own| own.areas.iter().any(|area| self.scene.is_nearby(&phrase_of(area))));
        format!("{}{:?}", effect(calls, self.scene), BTreeSet::from_iter(nearby.map(|own| &own.names[0])))
    }

    fn says(&self, value: &serde_json::Value) -> bool {
        value.as_f64().is_none_or(|number| self.sentence.words.iter().any(|word| word.number == Some(number.abs())))
    }

    /// What a reply votes for. `None` if it does not hold that widely.
    fn deed(&self, width: Width, calls: &[Call]) -> Option<Deed> {
        let is_relative = self.sentence.words.iter().any(|word| leans_on_the_clock(&word.key));
        let may_be_stale =
            |call: &Call| has_clock(&call.text()) || is_relative && !call.arguments.values().all(|own| self.says(own));
        (!calls.is_empty() && !calls.iter().any(may_be_stale)).then_some(())?;
        let said = self.scene.house().said_in(&self.sentence);
        let is_said = |call: &Call| {
            let devices = Reach::of(call, self.scene).devices;
            devices.iter().all(|own| own.areas.is_empty() || said.iter().any(|other| std::ptr::eq(*own, *other)))
                && (!devices.is_empty() || !call.texts().any(|(_, text)| self.scene.is_nearby(&phrase_of(text))))
        };
        if width == Width::Here || width == Width::Anywhere && calls.iter().all(is_said) {
            let effect = if width == Width::Here { self.effect(calls) } else { effect(calls, self.scene) };
            return Some(Deed::Calls(Output::Calls(calls.to_vec()).to_string(), effect));
        }
        let ([call], Some(before)) = (calls, self.before) else { return None };
        let mut bare = call.clone();
        bare.arguments.retain(|name, _| !chooses_devices(name));
        bare.arguments.sort_keys();
        let says_what_to_do = || {
            let particles = Call::tool_words(&call.tool).into_iter().filter(|word| is_particle(word));
            particles.into_iter().any(|word| self.sentence.find(&word).is_some()) && bare.arguments.is_empty()
        };
        let holds = Reach::of(call, self.scene).targets == Reach::of(before, self.scene).targets
            && bare.arguments.values().all(|own| self.says(own))
            && (width == Width::AfterTool || says_what_to_do());
        holds.then(|| Deed::Again(bare.text()))
    }

    /// `None` if it would no longer do the same.
    fn calls(&self, width: Width, deed: &Deed) -> Option<Vec<Call>> {
        let calls = match deed {
            Deed::Calls(stored, _) => Call::all_in(stored),
            Deed::Again(stored) => {
                let (mut call, before) = (Call::only_in(stored)?, self.before?);
                let mut chosen = before.arguments.clone();
                chosen.retain(|name, _| chooses_devices(name));
                if let [only] = Reach::of(before, self.scene).devices[..] {
                    chosen.insert("name".to_owned(), only.names[0].clone().into());
                    chosen.retain(|name, _| name == "name" || self.scene.house().find(&only.names[0]).len() > 1);
                }
                call.arguments.extend(chosen);
                vec![call]
            }
        };
        self.deed(width, &calls).filter(|own| own.meaning() == deed.meaning()).map(|_| calls)
    }
}

/// `None` with too few votes, and `Some(None)` where they are split.
fn usual(votes: &[(Option<Deed>, bool)]) -> Option<Option<Deed>> {
    let meaning = |(deed, _): &'_ (Option<Deed>, bool)| deed.as_ref().map(|own| own.meaning().to_owned());
    let votes = &votes[votes.len().saturating_sub(VOTES_MAX)..];
    let (best, count) = tally(votes.iter().map(meaning)).into_iter().max_by_key(|(_, count)| *count)?;
    let share = if votes.last().map(meaning) == Some(best.clone()) { 2.0 / 3.0 } else { 0.8 };
    let spellings = votes.iter().filter(|vote| meaning(vote) == best).filter_map(|(deed, _)| deed.as_ref());
    (votes.len() >= VOTES_MIN)
        .then(|| commonest(spellings).filter(|_| count as f64 >= share * votes.len() as f64 - 1e-9).cloned())
}

impl Habits {
    pub fn learn(set: &TrainingSet) -> Self {
        let (mut habits, mut votes) = (Self::default(), BTreeMap::<u64, Vec<(Option<Deed>, bool)>>::new());
        for round in set.rounds.iter().filter(|round| set.imitates.is_some() && !round.scene.house().is_empty()) {
            let Some(trail) = Trail::of(&round.turns) else { continue };
            // A call that failed is no evidence.
            if trail.current.done().any(|done| has_failed(done.result)) && trail.earlier.is_empty() {
                for (width, key, occasion) in Occasion::alone(trail.current.said, &round.scene)
                    .iter()
                    .flat_map(|own| own.keys().into_iter().map(move |(width, key)| (width, key, own)))
                {
                    let failed = occasion.deed(width, &trail.current.calls());
                    let own = votes.entry(key).or_default();
                    own.pop_if(|(deed, _)| deed.as_ref().map(Deed::meaning) == failed.as_ref().map(Deed::meaning));
                    habits.settle(key, own);
                }
            }
            let Some(occasion) = Occasion::of(&trail, &round.scene) else { continue };
            let calls = if round.is_wrong { Vec::new() } else { Call::all_in(&round.reply) };
            habits.has_several |= calls.len() > 1;
            if let Some(expected) = habits.recall(&occasion).and_then(|own| own.calls) {
                habits
                    .checks
                    .push((round.id, Outcome::of(effect(&expected, &round.scene) == effect(&calls, &round.scene))));
            }
            for (width, key) in occasion.keys() {
                let (deed, own) = (occasion.deed(width, &calls), votes.entry(key).or_default());
                // What the model does under the present instructions and devices overrules what it did before.
                own.retain(|(earlier, is_inherited)| {
                    let is_outdated = || {
                        *is_inherited && !round.is_inherited
                            || earlier.as_ref().is_some_and(|own| occasion.calls(width, own).is_none())
                    };
                    earlier.as_ref().map(Deed::meaning) == deed.as_ref().map(Deed::meaning) || !is_outdated()
                });
                habits.heard.extend(deed.is_some().then_some(key));
                own.push((deed, round.is_inherited));
                let targets = calls.iter().flat_map(|call| Reach::of(call, &round.scene).targets).collect();
                let only_in = round.scene.room.clone().filter(|_| width == Width::Here);
                let (example, call) = (trail.current.said.to_owned(), round.reply.clone());
                let shown = Command {
                    wording: words_of(&occasion.sentence),
                    example,
                    call,
                    uses: own.len(),
                    targets,
                    only_in,
                    ..Command::default()
                };
                habits.by_key.insert(key, Habit { deed: None, leans: occasion.leans(), shown });
                habits.settle(key, own);
            }
        }
        // Feedback overrules the model.
        for example in set.examples.iter().filter(|own| !own.is_observed) {
            let Some(occasion) = Occasion::alone(&example.text, &example.scene) else { continue };
            let Some(calls) = habits.recall(&occasion).and_then(|own| own.calls) else { continue };
            let is_same = effect(&calls, &example.scene) == effect(&Call::all_in(&example.output), &example.scene);
            for (_, key) in occasion.keys().into_iter().filter(|_| is_same == (example.weight == Weight::Rejected)) {
                habits.by_key.entry(key).and_modify(|habit| habit.deed = None);
            }
        }
        habits
    }

    fn settle(&mut self, key: u64, votes: &[(Option<Deed>, bool)]) {
        match usual(votes) {
            Some(deed) => drop(self.by_key.entry(key).and_modify(|habit| habit.deed = deed)),
            None => drop(self.by_key.remove(&key)),
        }
    }

    pub fn recall(&self, occasion: &Occasion) -> Option<Recalled> {
        let (width, habit) =
            occasion.keys().into_iter().find_map(|(width, key)| Some((width, self.by_key.get(&key)?)))?;
        let calls = habit.deed.as_ref().and_then(|deed| occasion.calls(width, deed));
        // A habit that depends on the room says nothing of a room that has none.
        (calls.is_some() || width == Width::Here).then_some(Recalled { calls, leans: habit.leans })
    }

    pub fn has_heard(&self, occasion: &Occasion) -> bool {
        occasion.keys().iter().any(|(_, key)| self.heard.contains(key))
    }

    pub fn has_follow_ups(&self) -> bool {
        self.by_key.values().any(|habit| habit.leans && habit.deed.is_some())
    }

    /// Those that lean on earlier calls, or else those of several calls.
    pub fn shown(&self, leaning: bool) -> Vec<Command> {
        let is_wanted = |habit: &&Habit| {
            habit.leans == leaning && habit.deed.is_some() && (leaning || Call::all_in(&habit.shown.call).len() > 1)
        };
        let mut all: Vec<Command> = self.by_key.values().filter(is_wanted).map(|habit| habit.shown.clone()).collect();
        all.sort_by(|a, b| (&a.wording, &a.call, &a.only_in).cmp(&(&b.wording, &b.call, &b.only_in)));
        all.dedup_by(|a, b| (&a.wording, &a.call) == (&b.wording, &b.call));
        all
    }
}
