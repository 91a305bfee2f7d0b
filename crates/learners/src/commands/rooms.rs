//! Holds a reading to the house as it is now, and to the room where it is said.
//!
//! "Unlock the door" names no door, so what it meant in one room says nothing of another.

use super::book::{Book, Instance};
use super::filling::Filling;
use super::reading::Hearing;
use super::vote::Vote;
use habitus_method::tools::{Call, Reach};
use habitus_text::sentence::phrase_of;
use std::collections::BTreeSet;

impl Book {
    /// Whether any of its commands came from a satellite in a room.
    pub fn has_rooms(&self) -> bool {
        self.wordings.values().flatten().any(|instance| instance.room.is_some())
    }
}

impl Hearing<'_> {
    /// The devices and places that the call picks by itself.
    pub fn unsaid(&self, call: &Call) -> BTreeSet<String> {
        let unsaid = Reach::of(call, self.scene).unsaid(self.sentence);
        if unsaid.is_empty() || self.scene.room.is_some() || self.book.has_rooms() { unsaid } else { BTreeSet::new() }
    }

    /// Refuses a call that names a device or an area which the list once had, and has no more.
    pub fn check_listed(&self, call: &Call) -> Result<(), String> {
        let is_gone = |(name, is_listed): &(&str, bool)| {
            let phrase = phrase_of(name);
            !is_listed && self.book.listed.contains(&phrase) && !self.scene.is_nearby(&phrase)
        };
        let reach = Reach::of(call, self.scene);
        let gone = reach.named().find(is_gone);
        gone.map_or(Ok(()), |(name, _)| Err(format!("“{name}” is no longer in the list of devices")))
    }

    /// What a wording's uses say. For a device that it does not name, only its uses in this room count.
    pub fn vote_here(&self, instances: &[Instance], fillings: &[Filling]) -> Result<Vote, String> {
        const ELSEWHERE: &str = "it names no device, and has not been used for that one in this room";
        let room = self.scene.room.as_deref();
        let why = match self.book.vote(instances, fillings, room) {
            Ok(vote) if self.unsaid(&vote.call).is_empty() => return self.check_listed(&vote.call).map(|()| vote),
            Ok(vote) => self.check_listed(&vote.call).err().unwrap_or_else(|| ELSEWHERE.to_owned()),
            Err(why) if instances.iter().all(|instance| instance.unsaid.is_empty()) => return Err(why),
            Err(why) => why,
        };
        let is_current = |instance: &&Instance| {
            instance.room.as_deref() == room && instance.listed.iter().all(|name| self.scene.house().has(name))
        };
        let own: Vec<Instance> = instances.iter().filter(is_current).cloned().collect();
        let was_meant = |vote: &Vote| {
            let unsaid = self.unsaid(&vote.call);
            !unsaid.is_empty() && own.iter().any(|instance| instance.unsaid == unsaid)
        };
        self.book.vote(&own, fillings, room).ok().filter(was_meant).ok_or(why)
    }
}
