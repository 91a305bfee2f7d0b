//! Reads the rounds that a fit learns from, and brings what is older up to date with the tools and instructions of today.

use super::Trainer;
use anyhow::Result;
use habitus_method::conversation::{Conversation, Role};
use habitus_method::tools::{Call, Scene, Toolbox};
use habitus_method::{ContextId, Example, Output, RoundId, TextId, ToolReply};
use habitus_text::vocabulary::is_filler;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

const WORD_LETTERS_MIN: usize = 3;

#[derive(Default)]
pub struct ReadRounds {
    pub replies: Vec<ToolReply>,
    pub conversations: HashMap<RoundId, TextId>,
    /// The name that each tool has now, by an earlier one.
    pub renamed: BTreeMap<String, String>,
    /// The words that an edit has added to the instructions or taken from them, and that may single a request out.
    pub edited: BTreeSet<String>,
}

fn words(text: &str) -> impl Iterator<Item = String> {
    let all = text.split(|own: char| !own.is_alphanumeric()).map(str::to_lowercase);
    all.filter(|word| word.chars().count() >= WORD_LETTERS_MIN && !is_filler(word))
}

fn words_of(definition: &Conversation) -> BTreeSet<String> {
    // The instructions may name tools, whose prefixes come and go.
    let tokens = definition.turns.iter().flat_map(|(_, text)| text.split_whitespace());
    tokens.flat_map(|token| words(token.rsplit("__").next().unwrap_or(token))).collect()
}

/// Those of the user's last message, of what has followed it, and of the reply.
fn latest_words(round: &ToolReply) -> BTreeSet<String> {
    let start = round.turns.iter().rposition(|(role, _)| *role == Role::User).unwrap_or(0);
    round.turns[start..].iter().flat_map(|(_, text)| words(text)).chain(words(&round.reply)).collect()
}

/// A tool is renamed if it has not been offered since its successor first was. Otherwise two clients share the context.
fn renames(scenes: &[&Scene]) -> BTreeMap<String, String> {
    let mut lists: Vec<&Toolbox> = scenes.iter().map(|scene| scene.tools()).collect();
    lists.dedup_by(|a, b| a.names().eq(b.names()));
    let last_offers: BTreeMap<&str, usize> =
        lists.iter().enumerate().flat_map(|(at, list)| list.names().map(move |name| (name, at))).collect();
    let successor = |(tool, at): (&&str, &usize)| {
        let next = lists[at + 1..].iter().find_map(|later| later.successor(tool, lists[*at]))?;
        lists[..*at]
            .iter()
            .rev()
            .take_while(|earlier| !earlier.offers(next))
            .count()
            .eq(at)
            .then(|| ((*tool).to_owned(), next.to_owned()))
    };
    let steps: BTreeMap<String, String> = last_offers.iter().filter_map(successor).collect();
    let latest =
        |name: &String| std::iter::successors(Some(name), |own| steps.get(*own)).take(steps.len() + 1).last().cloned();
    steps.keys().filter_map(|name| Some((name.clone(), latest(name)?))).collect()
}

impl ReadRounds {
    /// Without the model's replies from calls after `through_call`, which no imitation has been checked on.
    pub fn of(
        trainer: Trainer,
        (context, model): (ContextId, &str),
        ancestors: &[ContextId],
        through_call: i64,
    ) -> Result<Self> {
        let (Trainer { store, scenes, .. }, mut own, mut texts) =
            (trainer, Self::default(), HashMap::<TextId, Arc<str>>::new());
        for round in store.rounds().latest(context, ancestors, model, through_call)? {
            let mut turns = Vec::new();
            for (role, id) in store.texts().outline(round.conversation)?.turns {
                if let std::collections::hash_map::Entry::Vacant(place) = texts.entry(id) {
                    place.insert(store.texts().text(id)?.into());
                }
                turns.push((role, texts[&id].clone()));
            }
            let (scene, reply) = (scenes.of_stored(store, round.conversation)?, store.texts().text(round.reply)?);
            own.conversations.insert(round.id, round.conversation);
            own.replies.push(ToolReply {
                id: round.id,
                turns,
                scene,
                reply,
                is_wrong: round.is_wrong,
                is_inherited: round.context != context,
            });
        }
        own.renamed = renames(&Vec::from_iter(own.replies.iter().map(|round| &round.scene)));
        for at in 0..own.replies.len() {
            let mut round = own.replies[at].clone();
            round.reply = own.as_today(&round.reply, &round.scene).unwrap_or(round.reply);
            for (_, text) in
                round.turns.iter_mut().filter(|(role, _)| *role == Role::Assistant && !own.renamed.is_empty())
            {
                *text = own.as_today(text, &round.scene).map_or(text.clone(), Arc::from);
            }
            own.replies[at] = round;
        }
        let present = words_of(&store.contexts().context(context)?);
        for ancestor in ancestors {
            own.edited.extend(words_of(&store.contexts().context(*ancestor)?).symmetric_difference(&present).cloned());
        }
        own.drop_what_was_edited();
        Ok(own)
    }

    /// An edit that speaks of the heater may have changed what is done about the heater.
    fn drop_what_was_edited(&mut self) {
        let inherited = self.replies.iter().filter(|round| round.is_inherited && !self.edited.is_empty());
        let touched: HashMap<RoundId, BTreeSet<String>> =
            inherited.map(|round| (round.id, &latest_words(round) & &self.edited)).collect();
        self.edited.retain(|word| 4 * touched.values().filter(|own| own.contains(word)).count() <= touched.len());
        self.replies.retain(|round| touched.get(&round.id).is_none_or(|own| own.is_disjoint(&self.edited)));
    }

    pub fn was_edited(&self, example: &Example) -> bool {
        words(&example.text).chain(words(&example.output)).any(|word| self.edited.contains(&word))
    }

    /// Calls under today's names and with their lists as lists. `None` if that changes nothing.
    pub fn as_today(&self, reply: &str, scene: &Scene) -> Option<String> {
        let before = Call::all_in(reply);
        let mut calls = before.clone();
        for call in &mut calls {
            scene.tools().conform(call);
            self.renamed.get(&call.tool).into_iter().for_each(|name| call.tool.clone_from(name));
        }
        (calls != before).then(|| Output::Calls(calls).to_string())
    }

    /// A method's key under today's names.
    pub fn key_today(&self, key: &str) -> String {
        Vec::from_iter(key.split(' ').map(|word| self.renamed.get(word).map_or(word, String::as_str))).join(" ")
    }
}
