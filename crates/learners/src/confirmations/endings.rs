//! Whether the calls that have succeeded were all that was asked for, and what the model has then said.

use super::forms::{Confirmed, Forms, form_of};
use crate::commands::{without_asides, words_of};
use habitus_method::Commons;
use habitus_method::ToolReply;
use habitus_method::folds::hash;
use habitus_method::tools::{Call, Errand, Reach, Scene, Trail, effect, is_bare_success};
use habitus_text::sentence::{Sentence, phrase_of};
use habitus_text::spoken::{is_connective, is_idle, is_negation};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// For each call.
pub const BYTES_MAX: usize = 160;
const NEW_WORDS_MAX: usize = 20;
/// Words end with some calls while they have done so this many times as often as not.
const ENDED_TIMES: usize = 4;

#[derive(Default, Serialize, Deserialize)]
struct Said {
    /// How often each confirmation was given.
    replies: BTreeMap<String, usize>,
    /// How often something else followed.
    others: usize,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Endings {
    /// By the effect of the calls, and then by the user's words.
    given: BTreeMap<u64, BTreeMap<String, Said>>,
    /// For calls that have not been confirmed before.
    pub forms: Forms,
    pub examples: usize,
    pub confirmed: usize,
}

pub fn has_succeeded(errand: &Errand) -> bool {
    !errand.rounds.is_empty() && errand.done().all(|done| is_bare_success(&done.call, done.result))
}

/// A number that nobody has said or sent is data, and a question waits for an answer.
fn confirms(reply: &str, said: &Sentence, calls: &[Call]) -> bool {
    let sent: String = calls.iter().map(|call| call.text()).collect();
    let is_known =
        |number: f64| said.words.iter().any(|word| word.number == Some(number)) || sent.contains(&number.to_string());
    super::is_a_statement(reply)
        && reply.len() <= BYTES_MAX * calls.len()
        && Sentence::new(reply).words.iter().filter_map(|word| word.number).all(is_known)
}

/// Whether new words ask for these calls and for no more. "Good night" does not say, and may need several.
fn asks_for_no_more(said: &Sentence, calls: &[Call], scene: &Scene) -> bool {
    let telling = |text: &str| Sentence::new(text).words.iter().filter(|word| !is_idle(&word.key)).count();
    let mut parts = said.text.split([',', ';', '.', '?', '!']).map(telling).filter(|words| *words > 0).peekable();
    // One word before a comma is a greeting or a name.
    parts.next_if_eq(&1);
    let clauses = parts.count().max(1) + said.words.iter().filter(|word| is_connective(&word.key)).count();
    let is_stated = |call: &Call| {
        let is_said = |value: &serde_json::Value| {
            said.find(&phrase_of(&value.as_str().map_or_else(|| value.to_string(), str::to_owned))).is_some()
        };
        let mut values = call.arguments.iter().filter(|(name, _)| !habitus_method::tools::chooses_devices(name));
        Call::tool_words(&call.tool).iter().any(|word| said.find(word).is_some())
            || values.any(|(_, value)| is_said(value))
    };
    let worked: Vec<_> = calls.iter().flat_map(|call| Reach::of(call, scene).devices).collect();
    let is_left = |device: &&habitus_method::tools::Device| {
        let is_named = device.names.iter().any(|name| said.find(&phrase_of(name)).is_some());
        !worked.iter().any(|own| if is_named { own.names == device.names } else { own.areas == device.areas })
    };
    said.words.len() <= NEW_WORDS_MAX
        && clauses <= calls.len()
        && !said.words.iter().any(|word| is_negation(&word.key))
        && calls.iter().all(is_stated)
        && !scene.house().said_in(said).iter().any(is_left)
}

impl Said {
    fn usual(&self) -> Option<&String> {
        let ends = self.replies.values().sum::<usize>() >= ENDED_TIMES * self.others;
        self.replies.iter().max_by_key(|(_, count)| **count).filter(|_| ends).map(|(reply, _)| reply)
    }
}

impl Endings {
    pub fn learn(rounds: &[(&ToolReply, Trail)], is_imitation: bool) -> Self {
        let (mut all, mut single) = (Self::default(), Vec::new());
        let rounds: Vec<_> = rounds.iter().filter(|(_, trail)| has_succeeded(&trail.current)).collect();
        let form = |round: &ToolReply, trail: &Trail| form_of(&round.reply, &trail.current.calls(), &round.scene);
        let wrong = rounds.iter().filter(|(round, _)| round.is_wrong);
        let wrong = BTreeSet::from_iter(wrong.map(|(round, trail)| form(round, trail)));
        for (round, trail) in rounds {
            let (said, calls) = (Sentence::new(without_asides(trail.current.said)), trail.current.calls());
            let reply = Some(&round.reply).filter(|reply| confirms(reply, &said, &calls));
            if is_imitation && (wrong.is_empty() || !wrong.contains(&form(round, trail))) {
                let own = all
                    .given
                    .entry(hash(&[&effect(&calls, &round.scene)]))
                    .or_default()
                    .entry(words_of(&said))
                    .or_default();
                *reply.map_or(&mut own.others, |reply| own.replies.entry(reply.clone()).or_default()) += 1;
            }
            (all.examples, all.confirmed) =
                (all.examples + 1, all.confirmed + usize::from(reply.is_some() && !round.is_wrong));
            if let [call] = &calls[..] {
                single.push(Confirmed::new(call, &round.scene, reply.map(String::as_str), round.is_wrong));
            }
        }
        all.given.retain(|_, by_words| !by_words.is_empty());
        Self { forms: Forms::fit(&single, is_imitation), ..all }
    }

    /// Only the forms stay. The rest is what single people have said, and were told.
    pub fn share(&mut self, commons: &dyn Commons) {
        self.given.clear();
        self.forms.share(commons);
    }

    pub fn is_empty(&self) -> bool {
        self.forms.is_empty() && self.given.values().flat_map(BTreeMap::values).all(|own| own.replies.is_empty())
    }

    /// `is_whole` says that a method has read the words as just these calls.
    pub fn after(&self, said: &str, calls: &[Call], scene: &Scene, is_whole: bool) -> Option<String> {
        let said = Sentence::new(without_asides(said));
        let (words, given) = (words_of(&said), self.given.get(&hash(&[&effect(calls, scene)])));
        if let Some(own) = given.and_then(|by_words| by_words.get(&words)) {
            return own.usual().cloned();
        }
        // "Sleep well" is no reply to other words.
        let is_an_echo = |theirs: &str, reply: &str| {
            let (reply, own) = (Sentence::new(reply), format!("{words} {}", effect(calls, scene).to_lowercase()));
            !theirs.split(' ').any(|word| own.contains(word))
                || theirs.split(' ').any(|word| reply.find(word).is_some() && !own.contains(word))
        };
        let for_other_words = || {
            let usual =
                given?.iter().filter_map(|(theirs, own)| own.usual().filter(|reply| !is_an_echo(theirs, reply)));
            habitus_method::stats::commonest(usual).cloned()
        };
        let by_form = || if let [call] = calls { self.forms.after(call, scene) } else { None };
        (is_whole || asks_for_no_more(&said, calls, scene)).then(|| by_form().or_else(for_other_words))?
    }
}
