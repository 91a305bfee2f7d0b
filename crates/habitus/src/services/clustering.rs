//! The phase of a dream that splits, merges, links and names spaces.

use super::dreams::Changes;
use super::own_calls::{OwnCalls, greedy_request};
use super::spaces::checked_name;
use crate::backend::Models;
use crate::engine::Engine;
use anyhow::Result;
use habitus_cognition::spaces::{SpaceStanding, regroup};
use habitus_store::{Durability, Reshaped, Store};
use habitus_synthesis::prompts;
use std::sync::Arc;

/// What these leave undone waits for the next dream.
const ROUNDS_MAX: usize = 5;
const NAMES_MAX: usize = 3;
const SHOWN_FOR_A_NAME: u32 = 6;
const NAME_TOKENS: usize = 16;
const NAME_WORDS: std::ops::RangeInclusive<usize> = 1..=5;

#[derive(Clone, Copy)]
pub struct Organizer<'a> {
    pub store: &'a Store,
    pub models: &'a Arc<Models>,
    pub engine: Engine<'a>,
    pub own_calls: OwnCalls<'a>,
}

impl Organizer<'_> {
    pub fn organize(&self) -> Result<Changes> {
        let (mut counts, mut suggested) = (Reshaped::default(), 0);
        for _ in 0..ROUNDS_MAX {
            for context in self.store.reshaping().contexts_with_news()? {
                let round = self.store.reading(|| self.store.reshaping().gather_round(context))?;
                let homes = regroup(&round.gathered);
                let changed = self.store.writing(|| self.store.reshaping().reshape(&round, &homes, &mut counts))?;
                let drawn = self.store.edges().draw_edges(context, &changed)?;
                counts.edges += self.store.writing(|| self.store.edges().save_drawn_edges(drawn))?;
            }
        }
        self.engine.submit(Durability::Logged, |store| {
            suggested = store.reshaping().suggest_spaces()?;
            Ok(None)
        })?;
        let named = if self.models.is_at_hand() { self.ask_for_names()? } else { 0 };
        Ok(vec![
            ("spaces_split_off", counts.split_off),
            ("spaces_merged", counts.merged),
            ("members_moved", counts.moved),
            ("edges_drawn", counts.edges),
            ("spaces_suggested", suggested),
            ("spaces_named", named),
        ])
    }

    /// A reply that is no name gives the space its keywords, so that the model is asked only once.
    fn ask_for_names(&self) -> Result<usize> {
        let (suggested, mut named) = (self.store.spaces().spaces(Some(SpaceStanding::Suggested), u32::MAX)?, 0);
        for space in suggested.iter().filter(|space| space.name.is_none()).take(NAMES_MAX) {
            let (texts, forgettings) =
                (self.store.spaces().member_texts(space.id, SHOWN_FOR_A_NAME)?, self.store.erasure().forgettings()?);
            let request = greedy_request(&prompts::for_a_name(&texts), NAME_TOKENS);
            let Some(said) = self.own_calls.ask_aside("name", space.context, request)? else { break };
            let name = said.text.trim_matches(|c: char| !c.is_alphanumeric() && c != ')');
            let is_a_name = said.is_whole
                && NAME_WORDS.contains(&name.split_whitespace().count())
                && name.contains(char::is_alphabetic)
                && checked_name(name).is_ok();
            let name = if is_a_name { name.to_owned() } else { self.store.spaces().label(space)? };
            self.engine.submit(Durability::Logged, |store| {
                if store.erasure().forgettings()? == forgettings {
                    store.reshaping().propose_name(space.id, &name)?;
                }
                Ok(None)
            })?;
            named += usize::from(is_a_name);
        }
        Ok(named)
    }
}
