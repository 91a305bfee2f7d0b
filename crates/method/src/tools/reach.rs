//! Resolves a call to the devices that it would act on, against the request's own list.
//!
//! Where the list does not say enough, as for floors and device classes, every device that may be meant is taken.

use super::guarded::{
    UNRESOLVED, has_any_purpose, is_a_guarded_verb, is_a_harmless_domain, is_nowhere, joins, kind_by_name,
    kind_of_domain, sounds_harmless,
};
use super::house::{Device, House};
use super::purpose::{Action, Purpose};
use super::selection::{Selection, domain_of_id};
use super::{Call, Scene};
use crate::folds::hash;
use habitus_text::sentence::{Sentence, phrase_of};
use habitus_text::spoken::is_idle;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::collections::BTreeSet;

const NAME_WORDS_MAX: usize = 12;

/// Something that a call acts on.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Target {
    /// As the list has it, or else as the call does.
    pub name: String,
    pub room: Option<String>,
    /// A guarded kind, or [`UNRESOLVED`].
    pub guard: Option<String>,
}

impl std::fmt::Display for Target {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match &self.room {
            Some(room) => write!(formatter, "{} in {room}", self.name),
            None => self.name.fmt(formatter),
        }
    }
}

pub struct Reach<'a> {
    scene: &'a Scene,
    /// The call's tool, and those of the calls inside it.
    pub tools: Vec<String>,
    /// The listed devices that it works or reads.
    pub devices: Vec<&'a Device>,
    /// Those, and whatever else it works.
    pub targets: BTreeSet<Target>,
    /// What its arguments say is to be done, such as `unlock`.
    orders: Vec<String>,
    /// The devices and the places that it names, as it writes them.
    names: Vec<String>,
    places: Vec<String>,
}

/// One object of arguments, with what its tool and the objects around it say.
struct Clause<'a> {
    tool: &'a str,
    purpose: &'a Purpose,
    selection: &'a Selection,
    /// The domains that it keeps to. Empty for any.
    domains: &'a [String],
    /// The kind that it works, whichever device it names.
    guard: Option<&'static str>,
}

impl Clause<'_> {
    fn admits(&self, device: &Device) -> bool {
        self.domains.is_empty() || self.domains.contains(&device.domain)
    }

    fn holds(&self, device: &Device) -> bool {
        let Selection { areas, floors, .. } = self.selection;
        (areas.is_empty() || areas.iter().any(|area| device.is_in(&phrase_of(area))))
            && (floors.is_empty() || floors.iter().any(|floor| device.may_be_on(&phrase_of(floor))))
    }

    fn keeps_to(&self, test: fn(&str) -> bool) -> bool {
        !self.domains.is_empty() && self.domains.iter().all(|domain| test(domain))
    }

    fn stated_guard(&self) -> Option<&'static str> {
        self.guard.or_else(|| self.domains.iter().find_map(|domain| kind_of_domain(domain)))
    }

    fn works_nothing(&self) -> bool {
        matches!(self.purpose.action, Action::Reads | Action::Times | Action::Files) && self.guard.is_none()
    }
}

/// A filter that leaves nothing was no filter.
fn narrowed(all: Vec<&Device>, test: impl Fn(&Device) -> bool) -> Vec<&Device> {
    let some: Vec<&Device> = all.iter().copied().filter(|device| test(device)).collect();
    if some.is_empty() { all } else { some }
}

/// The tool and the arguments of an object that is itself a call.
fn inner_call(object: &Map<String, Value>) -> Option<Call> {
    let field = |names: [&str; 3]| names.into_iter().find_map(|name| object.get(name));
    let (name, arguments) = (field(["tool", "tool_name", "name"])?, field(["arguments", "args", "tool_input"])?);
    let call = Call::only_in(&serde_json::json!({"name": name, "arguments": arguments}).to_string())?;
    (object.len() == 2 && !call.tool.contains(' ')).then_some(call)
}

impl<'a> Reach<'a> {
    pub fn of(call: &Call, scene: &'a Scene) -> Self {
        let (tools, devices, targets, orders, names, places) = Default::default();
        let mut reach = Self { scene, tools, devices, targets, orders, names, places };
        reach.add_call(call);
        reach
    }

    fn house(&self) -> &'a House {
        self.scene.house()
    }

    fn add_call(&mut self, call: &Call) {
        self.tools.push(call.tool.clone());
        let purpose = Purpose::of(&call.tool);
        let scope: Vec<String> = purpose.scope.iter().map(|domain| (*domain).to_owned()).collect();
        self.add_object(&call.tool, &purpose, &call.arguments, (&scope, purpose.guard), true);
    }

    /// Whether the object chose any devices. If the outermost chooses none, the tool may work all that it can.
    fn add_object(
        &mut self,
        tool: &str,
        purpose: &Purpose,
        object: &Map<String, Value>,
        (outer_domains, outer_guard): (&[String], Option<&'static str>),
        is_outermost: bool,
    ) -> bool {
        if let Some(call) = inner_call(object).filter(|call| self.house().find(&call.tool).is_empty()) {
            self.add_call(&call);
            if outer_guard.is_none() {
                return true;
            }
        }
        let selection = &Selection::of(object, purpose, self.house());
        let stated = [&selection.domains, &selection.class_domains].into_iter().find(|own| !own.is_empty());
        let domains = stated.map_or(outer_domains, Vec::as_slice);
        let mut clause = Clause { tool, purpose, selection, domains, guard: None };
        if purpose.action != Action::Reads {
            clause.guard = outer_guard.or(selection.guard).or_else(|| self.guard_in_values(&clause));
        }
        self.places.extend(selection.areas.iter().chain(&selection.floors).cloned());
        let orders = [&selection.settings, &selection.others, &selection.commands, &selection.prose];
        self.orders.extend(orders.into_iter().flatten().cloned());

        let mut has_chosen = !selection.names.is_empty();
        selection.names.iter().for_each(|name| self.add_named(name, &clause));
        for text in selection.others.iter().filter(|_| purpose.action != Action::Times) {
            let is_listed = !self.house().find(text).is_empty();
            if is_listed {
                self.add_named(text, &clause);
            } else if !clause.works_nothing() && !clause.keeps_to(is_a_harmless_domain) {
                self.add_mentioned(text, |device| device.guard.is_some());
            }
            has_chosen |= is_listed;
        }
        for text in selection.prose.iter().filter(|_| !clause.keeps_to(is_a_harmless_domain)) {
            self.add_mentioned(text, |device| device.guard.is_some());
        }
        let is_narrowed = has_chosen;
        for inner in &selection.nested {
            has_chosen |= self.add_object(tool, purpose, inner, (domains, clause.guard), false);
        }
        for command in selection.commands.iter().filter(|_| purpose.action != Action::Reads) {
            // Beside a device, a command is only the verb.
            let is_a_verb = has_chosen || selection.has_places() || clause.keeps_to(is_a_harmless_domain);
            self.add_command(command, is_a_verb);
        }
        let may_work_all = is_outermost
            && selection.commands.is_empty()
            && (purpose.action == Action::Switches || !domains.is_empty() && purpose.action != Action::Reads);
        let is_a_group = selection.is_wide
            || !is_narrowed && selection.has_places()
            || !has_chosen
                && (stated.is_some()
                    || may_work_all
                    || clause.guard.is_some() && (is_outermost || outer_guard.is_none()));
        if is_a_group {
            self.add_group(&clause);
        }
        has_chosen || is_a_group
    }

    /// The kind that a value such as `"action": "unlock"` suggests.
    fn guard_in_values(&self, clause: &Clause) -> Option<&'static str> {
        let orders = |text: &&String| {
            let is_a_record = matches!(clause.purpose.action, Action::Files | Action::Times);
            !is_a_record || Call::tool_words(text).first().is_some_and(|word| is_a_guarded_verb(word))
        };
        let unlisted = clause.selection.others.iter().filter(|text| !self.house().has(text));
        unlisted.filter(orders).find_map(|text| kind_by_name(text)).filter(|_| !clause.keeps_to(is_a_harmless_domain))
    }

    fn add_device(&mut self, device: &'a Device, guard: Option<&str>) {
        let (name, room) = (device.names[0].clone(), device.areas.first().cloned());
        self.targets.insert(Target { name, room, guard: guard.map(str::to_owned) });
        self.devices.push(device);
    }

    fn add_listed(&mut self, device: &'a Device, clause: &Clause) {
        self.add_device(device, device.guard.or(clause.guard).filter(|_| clause.purpose.action != Action::Reads));
    }

    fn add_unlisted(&mut self, name: &str, places: &[&String], guard: Option<&str>) {
        let room = (!places.is_empty()).then(|| places.iter().map(|own| own.as_str()).collect::<Vec<_>>().join(", "));
        self.targets.insert(Target { name: name.to_owned(), room, guard: guard.map(str::to_owned) });
    }

    fn add_named(&mut self, name: &str, clause: &Clause) {
        let found = narrowed(narrowed(self.house().find(name), |own| clause.admits(own)), |own| clause.holds(own));
        found.iter().for_each(|device| self.add_listed(device, clause));
        let domain = domain_of_id(name);
        if found.is_empty() && (clause.purpose.action == Action::Reads || clause.works_nothing() && domain.is_none()) {
            self.names.extend(self.scene.room.is_some().then(|| name.to_owned()));
            return;
        }
        self.names.push(name.to_owned());
        if !found.is_empty() {
            return;
        }
        let has_list = !self.house().is_empty();
        let guard = match domain {
            // An id need not be like the name, and its domain is sure.
            Some(domain) if is_a_harmless_domain(domain) => clause.guard,
            Some(domain) => (kind_of_domain(domain).or(clause.guard).or_else(|| kind_by_name(name)))
                .or((has_list || !has_any_purpose(domain)).then_some(UNRESOLVED)),
            None if clause.keeps_to(is_a_harmless_domain) => clause.guard.or(has_list.then_some(UNRESOLVED)),
            None => {
                let works_devices = clause.purpose.action == Action::Switches
                    || clause.selection.speaks_of_devices && !clause.tool.is_empty();
                let is_blind = works_devices && clause.domains.is_empty() && !sounds_harmless(name);
                (clause.stated_guard().or_else(|| kind_by_name(name))).or((has_list || is_blind).then_some(UNRESOLVED))
            }
        };
        self.add_unlisted(name, &Vec::from_iter(&clause.selection.areas), guard);
    }

    /// All the devices of its places and domains.
    fn add_group(&mut self, clause: &Clause) {
        let (house, Selection { areas, floors, others, .. }) = (self.house(), clause.selection);
        if clause.works_nothing() && clause.purpose.action != Action::Reads && clause.domains.is_empty() {
            return;
        }
        // What a lock's tool is told in words of its own may be which lock it is.
        // A lock has no position, so with no list a number may say that too.
        let is_numbered = clause.guard == Some("lock") && house.is_empty();
        let words: Vec<&str> = (others.iter().chain(&clause.selection.numbers).map(String::as_str))
            .filter(|text| clause.guard.is_some() && (is_numbered || !text.contains(char::is_numeric)))
            .collect();
        let is_of_its_kind =
            |device: &Device| !clause.domains.is_empty() || clause.guard.is_none_or(|kind| device.guard == Some(kind));
        let is_meant = |device: &&Device| clause.admits(device) && clause.holds(device) && is_of_its_kind(device);
        let found: Vec<&Device> = house.devices.iter().filter(is_meant).collect();
        found.iter().for_each(|device| self.add_listed(device, clause));
        let is_resolved =
            !found.is_empty() && words.is_empty() && areas.iter().all(|area| !house.area(area).is_empty());
        if is_resolved || clause.purpose.action == Action::Reads {
            return;
        }
        let switches_blindly = clause.purpose.action == Action::Switches && !clause.selection.speaks_of_a_room;
        let may_be_anything = !clause.keeps_to(is_a_harmless_domain) && (!house.is_empty() || switches_blindly);
        if let Some(guard) = clause.stated_guard().or(may_be_anything.then_some(UNRESOLVED)) {
            let name = match (words.is_empty(), clause.domains.is_empty()) {
                (false, _) => words.join(", "),
                (true, false) => format!("any {}", clause.domains.join(" or ")),
                (true, true) => format!("whatever {} works", clause.tool),
            };
            self.names.extend(words.iter().map(|text| (*text).to_owned()));
            self.add_unlisted(&name, &Vec::from_iter(areas.iter().chain(floors)), Some(guard));
        }
    }

    /// Takes the listed devices that a text names. Returns whether there were any, and its words without those names
    /// and the names of areas.
    fn add_mentioned(&mut self, text: &str, is_wanted: impl Fn(&Device) -> bool) -> (bool, String) {
        let (house, sentence) = (self.house(), Sentence::new(text));
        let (mut has_any, mut rest, mut at) = (false, Vec::new(), 0);
        while at < sentence.words.len() {
            let is_listed = |phrase: &str| house.devices.iter().any(|own| own.is_called(phrase) || own.is_in(phrase));
            let mut ends = (at + 1..=sentence.words.len().min(at + NAME_WORDS_MAX)).rev();
            let Some(end) = ends.find(|end| is_listed(&sentence.phrase(at..*end))) else {
                rest.push(sentence.words[at].key.as_str());
                at += 1;
                continue;
            };
            let (phrase, typed) = (sentence.phrase(at..end), sentence.as_typed(&(at..end)).to_owned());
            let found: Vec<&Device> = house.devices.iter().filter(|own| own.is_called(&phrase)).collect();
            if found.is_empty() {
                self.places.push(typed);
            } else if found.iter().any(|device| is_wanted(device)) {
                found.iter().for_each(|device| self.add_device(device, device.guard));
                self.names.push(typed);
                has_any = true;
            }
            at = end;
        }
        (has_any, rest.join(" "))
    }

    /// A command in words, which someone else will read. Each of its clauses must say what it works.
    fn add_command(&mut self, command: &str, is_a_verb: bool) {
        let mut clauses = vec![String::new()];
        for word in command.split_whitespace() {
            if joins(&word.to_lowercase()) {
                clauses.push(String::new());
            } else if let Some(last) = clauses.last_mut() {
                *last += &format!(" {word}");
                clauses.extend(word.ends_with([',', ';', '.']).then(String::new));
            }
        }
        for clause in clauses.iter().map(|clause| clause.trim()).filter(|clause| !clause.is_empty()) {
            let (first_device, first_place) = (self.devices.len(), self.places.len());
            let (has_devices, rest) = self.add_mentioned(clause, |_| true);
            let is_harmless = sounds_harmless(&rest);
            if !has_devices && is_harmless {
                // The owner's lists may hold one of them.
                let (house, places) = (self.house(), self.places[first_place..].to_vec());
                let is_there = |own: &&Device| places.iter().any(|place| own.is_in(&phrase_of(place)));
                self.devices.extend(house.devices.iter().filter(is_there).filter(|own| own.guard.is_none()));
            }
            // In "unlock the front door", the verb is that of the device which was found.
            let is_its_verb = |kind: &&str| {
                self.devices[first_device..].iter().any(|device| device.guard == Some(*kind))
                    && rest.split(' ').all(|word| is_a_guarded_verb(word) || kind_by_name(word).is_none())
            };
            let is_open = !(has_devices || is_harmless || is_a_verb || self.house().is_empty());
            if let Some(guard) = kind_by_name(&rest).filter(|kind| !is_its_verb(kind)).or(is_open.then_some(UNRESOLVED))
            {
                self.add_unlisted(clause, &[], Some(guard));
            }
        }
    }

    pub fn guarded(&self) -> impl Iterator<Item = &Target> {
        self.targets.iter().filter(|target| target.guard.is_some())
    }

    /// Whether one of them is in the list or has an entity id, and is not just worded like a lock.
    pub fn names_a_guarded_device(&self) -> bool {
        self.devices.iter().any(|device| device.guard.is_some())
            || self.guarded().any(|target| domain_of_id(&target.name).is_some())
    }

    /// Its guarded kinds, with commas between.
    pub fn guarded_kinds(&self) -> Option<String> {
        let kinds: BTreeSet<&str> = self.targets.iter().filter_map(|target| target.guard.as_deref()).collect();
        (!kinds.is_empty()).then(|| Vec::from_iter(kinds).join(", "))
    }

    /// The key that all calls of this tool on these kinds of device share.
    pub fn family_key(&self) -> String {
        format!("call {} {}", self.tools[0], self.guarded_kinds().unwrap_or_default())
    }

    /// The words of its inner tools and its orders, without numbers and the names of its devices.
    fn deed(&self) -> BTreeSet<String> {
        let names = self.devices.iter().flat_map(|own| own.names.iter().chain(&own.areas));
        let names: Vec<String> = names.flat_map(|name| Call::tool_words(name)).collect();
        let is_telling = |word: &String| {
            !is_idle(word) && !word.contains(char::is_numeric) && (!names.contains(word) || is_a_guarded_verb(word))
        };
        self.tools[1..].iter().chain(&self.orders).flat_map(|text| Call::tool_words(text)).filter(is_telling).collect()
    }

    /// The key of the method that the call falls under. It has a digest of each guarded device and of what is done
    /// to them, so that an approval holds for those alone.
    pub fn method_key(&self) -> String {
        let deed = self.guarded().next().map(|_| Vec::from_iter(self.deed()).join(" "));
        let parts = self.guarded().map(|target| target.to_string().to_lowercase()).chain(deed);
        parts.fold(self.family_key(), |key, part| format!("{key} {:x}", hash(&[&part])))
    }

    /// The devices and areas that the call names, as it writes them, and whether the request has each.
    pub fn named(&self) -> impl Iterator<Item = (&str, bool)> {
        let devices = self.names.iter().map(|name| (name.as_str(), !self.house().find(name).is_empty()));
        devices.chain(self.places.iter().map(|place| (place.as_str(), !self.house().area(place).is_empty())))
    }

    /// The devices and places that the call names and the speaker did not, but for the speaker's own room. Which were
    /// meant may depend on where it was said.
    pub fn unsaid(&self, said: &Sentence) -> BTreeSet<String> {
        let (house, words) = (self.house(), format!(" {}", said.phrase(0..said.words.len())));
        // A word may go on, as a plural or a German compound does.
        let is_said = |phrase: &String| !phrase.is_empty() && words.contains(&format!(" {phrase}"));
        let is_picked_out = |device: &&Device| {
            device.name_phrases.iter().chain(&device.area_phrases).any(is_said)
                || device.guard.is_none() && house.own_words(device).any(|word| is_said(&word.to_owned()))
        };
        // Another of its kind that comes into the speaker's room may be the one that is meant.
        let described = |device: &&Device| {
            let is_a_rival = |own: &&Device| {
                own.domain == device.domain && own.area_phrases.iter().any(|at| self.scene.is_nearby(at))
            };
            let rivals = BTreeSet::from_iter(house.devices.iter().filter(is_a_rival).map(|own| &own.names[0]));
            format!("{} {:?} {rivals:?}", device.names[0], device.areas.first())
        };
        let (mut unsaid, mut implied) = (BTreeSet::new(), Vec::new());
        for name in &self.names {
            let found = house.find(name);
            if is_said(&phrase_of(name)) || found.iter().any(is_picked_out) {
                implied
                    .extend(found.first().filter(|_| found.len() == 1).into_iter().flat_map(|own| &own.area_phrases));
            } else if found.is_empty() {
                unsaid.insert(name.clone());
            } else {
                let placed = found.iter().filter(|device| !is_nowhere(&device.domain) || !device.areas.is_empty());
                unsaid.extend(placed.map(described));
            }
        }
        let is_given = |phrase: &String| is_said(phrase) || implied.contains(&phrase) || self.scene.is_nearby(phrase);
        let is_unsaid = |place: &&String| !is_given(&phrase_of(place)) && !house.area(place).iter().any(is_given);
        unsaid.extend(self.places.iter().filter(is_unsaid).cloned());
        unsaid
    }
}
