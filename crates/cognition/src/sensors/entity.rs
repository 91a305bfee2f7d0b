//! An entity and its state, as Home Assistant knows them. Class and unit say what a state means, so no words are read.

use crate::memory::alarm::names_a_detector;
use crate::memory::claim::{Claim, Holds};
use crate::memory::percept::Percept;
use crate::memory::words::terms;
use habitus_text::word_lists;
use habitus_text::words::lines;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

word_lists! {
    is_a_domain,
    /// A binary sensor of this class is an alarm while it is on.
    is_a_hazard_class,
    /// A thermostat's call for heat has this class too, so the name decides.
    may_be_a_hazard_class,
    is_a_hazard_state,
    is_a_quiet_state,
    is_no_state,
    /// It should not last for ever.
    is_an_active_state,
    /// It measures a flow, which is nil or low while its device rests.
    is_a_rate_class,
    is_a_presence_class,
    is_a_door_class,
    is_no_part_of_a_name,
}

const TOPIC_MARK: &str = "entity\n";

/// What is not known is empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Entity {
    pub id: String,
    pub name: String,
    pub class: String,
    pub unit: String,
    pub area: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct EntityState {
    pub entity: Entity,
    pub state: String,
}

impl Entity {
    pub fn domain(&self) -> &str {
        self.id.split_once('.').map_or("", |(domain, _)| domain)
    }

    /// That of its beliefs. No statement's topic has a line break.
    pub fn topic(&self) -> String {
        format!("{TOPIC_MARK}{}", self.id)
    }

    pub fn is_a_topic(topic: &str) -> bool {
        topic.starts_with(TOPIC_MARK)
    }

    /// It was read from the words of a source that is no entity.
    pub fn is_from_words(&self) -> bool {
        self.id.ends_with(')')
    }

    /// The name that an id implies.
    pub fn name_of(id: &str) -> String {
        let name = id.split_once('.').map_or(id, |(_, own)| own).replace('_', " ");
        name.chars().take(1).flat_map(char::to_uppercase).chain(name.chars().skip(1)).collect()
    }

    /// The terms that tell it from others of its class.
    pub fn own_terms(&self) -> BTreeSet<String> {
        let mut own = &terms(&self.name) - &self.class_terms();
        own.retain(|term| !is_no_part_of_a_name(term));
        // The class of a garage door is all of its name.
        if own.is_empty() && self.class.contains('_') { terms(&self.name) } else { own }
    }

    /// Its name, after its area unless that is in it.
    pub(super) fn placed(&self) -> String {
        let is_placed = terms(&self.area).is_subset(&terms(&self.name));
        if is_placed { self.name.clone() } else { format!("{} {}", self.area, self.name) }
    }

    /// Its area and its name, without its class and the numbers of a model.
    pub fn thing(&self) -> String {
        let (placed, class) = (self.placed(), self.class_terms());
        let own = placed
            .split_whitespace()
            .filter(|word| terms(word).is_disjoint(&class) && !word.contains(char::is_numeric));
        Vec::from_iter(own).join(" ").to_lowercase()
    }

    /// Its area, its name and what it measures, since a name such as "ATC 9E41" says nothing.
    pub fn described(&self) -> String {
        let is_told = self.unit.is_empty() || self.class_terms().is_subset(&terms(&self.name));
        if is_told { self.placed() } else { format!("{} {}", self.placed(), self.class.replace('_', " ")) }
    }

    /// Those of its area and its id, by which people may know it too.
    pub fn other_terms(&self) -> BTreeSet<String> {
        let name = format!("{} {}", self.area, Self::name_of(&self.id));
        Self { name, ..self.clone() }.own_terms()
    }

    pub fn class_terms(&self) -> BTreeSet<String> {
        terms(&self.class.replace('_', " "))
    }

    pub fn is_a_battery(&self) -> bool {
        self.class == "battery"
    }

    /// What a state is called, as in "open" for a door that is `on`.
    pub fn shown(&self, state: &str) -> String {
        let names = lines("binary_states").iter().map(|line| Vec::from_iter(line.split(' ')));
        let names = names.into_iter().find(|names| names[2..].contains(&self.class.as_str()));
        match (names, ["on", "off"].iter().position(|own| *own == state)) {
            (Some(names), Some(at)) => names[at].to_owned(),
            _ if self.unit.is_empty() || amount(state).is_none() => state.replace('_', " "),
            _ => format!("{state} {}", self.unit),
        }
    }

    pub fn is_an_alarm(&self, state: &str) -> bool {
        let is_a_detector = || may_be_a_hazard_class(&self.class) && names_a_detector(&self.name);
        state == "on" && (is_a_hazard_class(&self.class) || is_a_detector()) || is_a_hazard_state(state)
    }

    /// Being connected, plugged in or light is no activity.
    pub fn is_active(&self, state: &str) -> bool {
        is_an_active_state(state) && !["connectivity", "plug", "light", "battery"].contains(&self.class.as_str())
    }
}

/// A text's terms, with the other names of each room in it. To the embedder, a lounge is as like a bedroom as a living room.
pub(super) fn with_rooms(text: &str) -> BTreeSet<String> {
    let own = terms(text);
    let mut said = own.clone();
    for room in habitus_text::words::lines("rooms") {
        let names = Vec::from_iter(room.split(", ").map(terms));
        if names.iter().any(|name| !name.is_empty() && name.is_subset(&own)) {
            said.extend(names.into_iter().flatten());
        }
    }
    said
}

pub(super) fn amount(state: &str) -> Option<f64> {
    state.parse().ok().filter(|amount: &f64| amount.abs() < 1e100)
}

impl EntityState {
    /// Names and classes may come in any letter case, and `on` as what its class calls it.
    pub fn new(mut entity: Entity, state: &str) -> Self {
        entity.class = entity.class.to_lowercase();
        if entity.name.is_empty() {
            entity.name = Entity::name_of(&entity.id);
        }
        if entity.class.is_empty() && entity.unit == "%" && entity.name.to_lowercase().contains("batter") {
            entity.class = "battery".to_owned();
        }
        let plain = state.to_lowercase();
        let is_binary = ["binary_sensor", ""].contains(&entity.domain());
        let means = |own: &&str| is_binary && entity.shown(own).eq_ignore_ascii_case(&plain);
        let state = match (["on", "off"].into_iter().find(means), plain.as_str()) {
            (Some(raw), _) => raw.to_owned(),
            (_, "true" | "false") => if plain == "true" { "on" } else { "off" }.to_owned(),
            (_, word) if is_no_state(word) || is_an_active_state(word) || is_a_hazard_state(word) => plain,
            _ if amount(&state.replace(',', ".")).is_some() => state.replace(',', "."),
            _ => state.to_owned(),
        };
        Self { entity, state }
    }

    /// "Hall temperature is 19.5 °C" from an entity. From any other source, only an amount is taken for a state.
    pub fn of_text(text: &str, source: &str) -> Option<Self> {
        let is_an_entity = source.split_once('.').is_some_and(|(domain, _)| is_a_domain(domain));
        let text = text.trim().trim_end_matches('.').replace('−', "-");
        let (name, shown) = text.rsplit_once(" is ").or_else(|| text.rsplit_once(": ")).unwrap_or(("", &text));
        let (number, unit) =
            shown.split_at(shown.find(|c: char| !c.is_ascii_digit() && !"-.".contains(c)).unwrap_or(shown.len()));
        let (state, unit) = if amount(number).is_some() { (number, unit.trim()) } else { (shown, "") };
        if !is_an_entity && (name.is_empty() || unit.is_empty() || unit.contains(' ')) {
            return None;
        }
        let mut entity = Entity { name: name.to_owned(), unit: unit.to_owned(), ..Entity::default() };
        entity.id = if is_an_entity { source.to_owned() } else { format!("{name} ({source})").replace('.', " ") };
        if ["open", "closed"].contains(&state.to_lowercase().as_str()) {
            entity.class = if name.to_lowercase().contains("window") { "window" } else { "opening" }.to_owned();
        }
        Some(Self::new(entity, state))
    }

    pub fn text(&self) -> String {
        format!("{} is {}", self.entity.name, self.entity.shown(&self.state))
    }

    pub fn amount(&self) -> Option<f64> {
        amount(&self.state)
    }

    /// With no class to go by, a hazard in its words counts unless it is a device that is merely on.
    pub fn may_sound(&self) -> bool {
        ["binary_sensor", "sensor", ""].contains(&self.entity.domain())
            && !self.is_absent()
            && !is_a_quiet_state(&self.state.to_lowercase())
    }

    pub fn is_absent(&self) -> bool {
        is_no_state(&self.state)
    }

    /// Its class has said all that words could.
    pub fn percept(&self, is_an_alarm: bool) -> Percept {
        let (text, is_active) = (self.text(), self.entity.is_active(&self.state));
        Percept {
            claim: Some(self.claim()),
            series: self.entity.topic(),
            outline: text.to_lowercase(),
            urgency: is_an_alarm.into(),
            is_calm: !is_an_alarm && !is_active && self.amount().is_none(),
            trend: None,
            has_digits: self.amount().is_some(),
            terms: terms(&text),
        }
    }

    pub fn claim(&self) -> Claim {
        Claim {
            subject: self.entity.name.to_lowercase(),
            aspect: "is".to_owned(),
            value: self.entity.shown(&self.state),
            amount: self.amount(),
            holds: Holds::One,
            is_denied: false,
            is_change: false,
            is_whole: true,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(id: &str, class: &str, state: &str) -> EntityState {
        EntityState::new(Entity { id: id.into(), class: class.into(), ..Entity::default() }, state)
    }

    #[test]
    fn the_class_and_not_the_name_makes_an_alarm() {
        let is_an_alarm = |own: EntityState| own.entity.is_an_alarm(&own.state);
        for state in ["arming", "armed_away", "pending", "disarmed", "unavailable"] {
            assert!(!is_an_alarm(of("alarm_control_panel.home_alarm", "", state)), "{state}");
        }
        assert!(!is_an_alarm(of("binary_sensor.fire_door", "door", "on")));
        assert!(is_an_alarm(of("alarm_control_panel.home", "", "Triggered")));
        assert!(is_an_alarm(of("binary_sensor.keller", "Moisture", "Wet")));
    }

    #[test]
    fn heat_is_an_alarm_from_a_detector_and_not_from_a_thermostat() {
        let is_an_alarm = |id| of(id, "heat", "on").entity.is_an_alarm("on");
        assert!(["x.studio_heat_alarm", "x.protect_heat_status", "x.hitzealarm"].into_iter().all(is_an_alarm));
        assert!(is_an_alarm("x.heat_pump_overheat_alarm") && is_an_alarm("x.boiler_room_heat_detector"));
        assert!(
            !["x.boiler_heat_demand", "x.thermostat_heat_status", "x.radiator_heat_sensor"]
                .into_iter()
                .any(is_an_alarm)
        );
    }

    #[test]
    fn a_state_is_worded_as_its_class_calls_it_and_read_back() {
        assert_eq!(of("binary_sensor.back_door", "door", "on").text(), "Back door is open");
        let read = |text, source| EntityState::of_text(text, source).map(|own| (own.state, own.entity.unit));
        assert_eq!(read("Freezer is -18.5°C", "sensor.freezer"), Some(("-18.5".into(), "°C".into())));
        assert_eq!(read("Back door is Open", "binary_sensor.back"), Some(("on".into(), String::new())));
        assert_eq!([read("Back door is open", "notes.txt"), read("Tom is 3 days late", "Ann")], [None, None]);
    }
}
