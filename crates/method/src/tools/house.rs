//! The devices that one request lists.

use super::guarded::{
    UNRESOLVED, domains_of_class, has_any_purpose, is_a_harmless_domain, is_harmless, kind_by_name, kind_of_domain,
};
use super::selection::domain_of_id;
use crate::conversation::{Conversation, Role};
use crate::home_assistant::{ListedDevice, listed_devices};
use habitus_text::sentence::{Sentence, phrase_of};

#[derive(Debug)]
pub struct Device {
    /// Its name, and then its aliases. So too for its area and its floor.
    pub names: Vec<String>,
    pub areas: Vec<String>,
    pub floors: Vec<String>,
    pub domain: String,
    pub id: Option<String>,
    /// Its kind, if that is one to guard.
    pub guard: Option<&'static str>,
    /// The words that say each name and each area.
    pub(super) name_phrases: Vec<String>,
    pub(super) area_phrases: Vec<String>,
}

#[derive(Debug, Default)]
pub struct House {
    pub devices: Vec<Device>,
}

/// The id and the name on a line of another integration's list: `switch.relay_2,Gate,off` or `fan.a 'Fan' = on`.
pub(super) fn entity_on(line: &str) -> Option<(&str, &str)> {
    let line = line.trim_start_matches([' ', '-', '*', '|', '`']);
    let (id, rest) = line.split_at(line.find(|c: char| !c.is_alphanumeric() && !"._".contains(c))?);
    domain_of_id(id)?;
    let cells = rest.split([',', ';', '=', '|', '\t', '(', ')', ':']);
    Some((id, cells.map(|cell| cell.trim_matches([' ', '\'', '"', '`', '-'])).find(|cell| !cell.is_empty())?))
}

impl Device {
    fn new(listed: &ListedDevice) -> Option<Self> {
        let (names, areas) = (listed.items("names"), listed.items("areas"));
        let domain = listed.items("domain").concat();
        let by_class =
            listed.items("device_class").iter().find_map(|class| kind_of_domain(domains_of_class(class).first()?));
        let by_name = by_class.or_else(|| names.iter().find_map(|name| kind_by_name(name)));
        let guard = match kind_of_domain(&domain) {
            None if is_a_harmless_domain(&domain) => None,
            None if has_any_purpose(&domain) => by_name,
            // A group may hold anything.
            None if domain.is_empty() || domain == "group" => by_name.or(Some(UNRESOLVED)),
            stated => stated.or(by_name),
        };
        let phrases = |all: &[String]| all.iter().map(|one| phrase_of(one)).collect();
        let (name_phrases, area_phrases) = (phrases(&names), phrases(&areas));
        let (floors, id) = (listed.items("floors"), listed.items("entity_id").pop());
        (!names.is_empty()).then_some(Self { names, areas, floors, domain, id, guard, name_phrases, area_phrases })
    }

    pub fn is_called(&self, phrase: &str) -> bool {
        self.name_phrases.iter().any(|own| own == phrase)
    }

    pub fn is_in(&self, phrase: &str) -> bool {
        self.area_phrases.iter().any(|own| own == phrase)
    }

    /// Where the list does not say, it may be on any floor.
    pub fn may_be_on(&self, phrase: &str) -> bool {
        self.floors.is_empty() || self.floors.iter().any(|own| phrase_of(own) == phrase)
    }
}

impl House {
    pub(super) fn listed_in(text: &str) -> Self {
        let entities = text.lines().filter_map(entity_on).map(|(id, name)| ListedDevice::entity(id, name));
        Self { devices: listed_devices(text).into_iter().chain(entities).filter_map(|own| Device::new(&own)).collect() }
    }

    pub fn of(request: &Conversation) -> Self {
        let instructions = request.turns.iter().filter(|(role, _)| *role == Role::System);
        Self { devices: instructions.flat_map(|(_, text)| Self::listed_in(text).devices).collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.devices.is_empty()
    }

    /// The devices with this name, alias or entity id.
    pub fn find(&self, value: &str) -> Vec<&Device> {
        let (phrase, domain) = (phrase_of(value), domain_of_id(value));
        let is_it = |device: &&Device| match (domain, &device.id) {
            (Some(_), Some(id)) => id == value,
            (Some(domain), None) => device.domain == domain && device.is_called(&phrase),
            (None, _) => device.is_called(&phrase),
        };
        self.devices.iter().filter(is_it).collect()
    }

    /// The words of a device's names that no other device has, and that name no kind of device.
    pub(super) fn own_words<'a>(&'a self, device: &'a Device) -> impl Iterator<Item = &'a str> {
        let words = |device: &'a Device| device.name_phrases.iter().flat_map(|phrase| phrase.split(' '));
        words(device).filter(move |word| {
            let holders = self.devices.iter().filter(|other| words(other).any(|own| own == *word));
            word.len() > 3 && !is_harmless(word) && !device.domain.contains(word) && holders.count() == 1
        })
    }

    /// All the ways to say an area. There are none if no device is in it.
    pub fn area(&self, value: &str) -> &[String] {
        let phrase = phrase_of(value);
        self.devices.iter().find(|device| device.is_in(&phrase)).map_or(&[], |device| &device.area_phrases)
    }

    /// The devices whose name a sentence has, and those of each area that it has outside such a name.
    pub fn said_in(&self, sentence: &Sentence) -> Vec<&Device> {
        let mut rest = format!(" {} ", sentence.phrase(0..sentence.words.len()));
        let mut names =
            Vec::from_iter(self.devices.iter().flat_map(|own| own.name_phrases.iter().map(move |name| (name, own))));
        names.sort_by_key(|(name, _)| (std::cmp::Reverse(name.len()), *name));
        let mut found = Vec::new();
        for same in names.chunk_by(|a, b| a.0 == b.0) {
            let name = format!(" {} ", same[0].0);
            found.extend(same.iter().filter(|_| rest.contains(&name)).map(|(_, own)| *own));
            rest = rest.replace(&name, " | ");
        }
        found.extend(
            self.devices.iter().filter(|own| own.area_phrases.iter().any(|area| rest.contains(&format!(" {area} ")))),
        );
        found
    }

    pub fn has(&self, device_or_area: &str) -> bool {
        !self.find(device_or_area).is_empty() || !self.area(device_or_area).is_empty()
    }
}
