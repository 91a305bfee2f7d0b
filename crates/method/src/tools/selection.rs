//! Sorts the arguments of one JSON object by the part that each plays in choosing devices.

use super::Call;
use super::guarded::{domains_of_class, is_a_domain, kind_by_name};
use super::house::House;
use super::purpose::{Action, Purpose};
use serde_json::{Map, Value};

habitus_text::word_lists! {
    is_a_device,
    is_prose,
    is_a_secret,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Selector {
    Device,
    Area,
    Floor,
    /// A place that need not be in the house, such as a city.
    Location,
    Domain,
    Class,
    Command,
    Prose,
    Other,
}

impl Selector {
    pub fn of(argument: &str) -> Self {
        let words = Call::tool_words(argument);
        let words: Vec<&str> =
            words.iter().map(|word| if word == "entities" { "entity" } else { singular(word) }).collect();
        // `area_id` is an area, and `color_name` is no device.
        let ([.., head, "id" | "name"] | [.., head]) = &words[..] else { return Self::Other };
        match *head {
            "area" | "room" => Self::Area,
            "floor" => Self::Floor,
            "location" | "zone" => Self::Location,
            "domain" => Self::Domain,
            "class" if words.len() > 1 => Self::Class,
            "command" => Self::Command,
            // Home Assistant's labels choose devices, and no list has them.
            "label" if words.len() > 1 => Self::Device,
            head if is_a_device(head) => Self::Device,
            head if is_prose(head) || is_a_secret(head) => Self::Prose,
            _ => Self::Other,
        }
    }
}

fn singular(word: &str) -> &str {
    word.strip_suffix('s').filter(|rest| !rest.ends_with('s')).unwrap_or(word)
}

/// The domain of such as `lock.front_door`.
pub fn domain_of_id(value: &str) -> Option<&str> {
    let (domain, rest) = value.split_once('.')?;
    let is_a_slug = !rest.is_empty() && rest.chars().all(|c| c.is_alphanumeric() || c == '_');
    (is_a_slug && (is_a_domain(domain) || domain == "group")).then_some(domain)
}

#[derive(Default)]
pub struct Selection {
    /// Names, aliases and entity ids.
    pub names: Vec<String>,
    pub areas: Vec<String>,
    pub floors: Vec<String>,
    pub domains: Vec<String>,
    /// The domains that its device classes belong to.
    pub class_domains: Vec<String>,
    /// It says "all", or has a domain or a class that narrows nothing.
    pub is_wide: bool,
    pub commands: Vec<String>,
    /// The other texts, but for prose.
    pub others: Vec<String>,
    /// Free text for a tool that may do anything with it.
    pub prose: Vec<String>,
    /// Services, states that are set by entity id, and true or false with its argument's name.
    pub settings: Vec<String>,
    /// Each with its argument's name.
    pub numbers: Vec<String>,
    /// It has a `room`, which is a program's own word. Home Assistant's is `area`, and its areas hold locks too.
    pub speaks_of_a_room: bool,
    /// An argument is called a device or an entity.
    pub speaks_of_devices: bool,
    /// The kind that an argument's name suggests, as `door` does.
    pub guard: Option<&'static str>,
    pub nested: Vec<Map<String, Value>>,
}

impl Selection {
    pub fn of(arguments: &Map<String, Value>, purpose: &Purpose, house: &House) -> Self {
        let mut selection = Self::default();
        for (argument, value) in arguments {
            if domain_of_id(argument).is_some() {
                selection.names.push(argument.clone());
                if let Some(state) = value.as_str() {
                    selection.settings.push(state.to_owned());
                    continue;
                }
            }
            // A window may be one of time, and a gate an airport's.
            let by_name =
                kind_by_name(argument).filter(|kind| ["lock", "valve"].contains(kind) || argument == "garage");
            let is_a_count = value.is_number() && argument.ends_with('s');
            selection.speaks_of_devices |= argument.starts_with("device") || argument.starts_with("entit");
            selection.speaks_of_a_room |= argument.starts_with("room");
            if house.is_empty() && !value.is_null() && ["light", "lamp"].contains(&singular(argument)) {
                selection.class_domains.push("light".to_owned());
            }
            if purpose.action != Action::Files && !value.is_null() && !is_a_count {
                selection.guard = selection.guard.or(by_name).or((argument == "locked").then_some("lock"));
            }
            selection.add(argument, value, purpose, house);
        }
        selection
    }

    fn add(&mut self, argument: &str, value: &Value, purpose: &Purpose, house: &House) {
        match value {
            Value::Object(fields) => self.nested.push(fields.clone()),
            Value::Array(items) => items.iter().for_each(|item| self.add(argument, item, purpose, house)),
            Value::Number(number) if Selector::of(argument) == Selector::Device => self.names.push(number.to_string()),
            Value::Number(number) if Selector::of(argument) == Selector::Other => {
                self.numbers.push(format!("{argument} {number}"))
            }
            Value::Bool(flag) => self.settings.push(format!("{argument} {flag}")),
            Value::String(text) => match text.trim().starts_with(['{', '[']).then(|| serde_json::from_str(text)) {
                Some(Ok(inner)) => self.add(argument, &inner, purpose, house),
                _ if text.trim().is_empty() => {}
                _ => self.add_text(argument, text.trim(), purpose, house),
            },
            _ => {}
        }
    }

    fn add_text(&mut self, argument: &str, text: &str, purpose: &Purpose, house: &House) {
        let (selector, owned) = (Selector::of(argument), text.to_owned());
        let works_devices = purpose.action == Action::Switches || purpose.guard.is_some();
        let pieces = || text.split(',').map(str::trim);
        match selector {
            Selector::Prose if purpose.action == Action::Relays && !is_a_secret(argument) => self.commands.push(owned),
            Selector::Prose
                if matches!(purpose.action, Action::Unknown | Action::Switches) && !is_a_secret(argument) =>
            {
                self.prose.push(owned)
            }
            Selector::Prose => {}
            // `lock.unlock` is a service, and no device.
            _ if ["service", "action"].contains(&argument) && domain_of_id(text).is_some() => {
                self.domains.extend(domain_of_id(text).map(str::to_owned));
                self.settings.push(owned)
            }
            _ if pieces().all(|piece| domain_of_id(piece).is_some()) => self.names.extend(pieces().map(str::to_owned)),
            Selector::Command => self.commands.push(owned),
            Selector::Device | Selector::Area | Selector::Floor | Selector::Location
                if purpose.action == Action::Times => {}
            Selector::Device if text.eq_ignore_ascii_case("all") => self.is_wide = true,
            Selector::Device => self.names.push(owned),
            Selector::Area => self.areas.push(owned),
            Selector::Floor => self.floors.push(owned),
            Selector::Location if works_devices || !house.area(text).is_empty() => self.areas.push(owned),
            Selector::Location => {}
            Selector::Domain => {
                let lower = text.to_lowercase();
                let is_known =
                    |own: &&str| is_a_domain(own) || house.devices.iter().any(|device| device.domain == *own);
                match [lower.as_str(), singular(&lower)].into_iter().find(is_known) {
                    Some(domain) => self.domains.push(domain.to_owned()),
                    None => self.widen(owned, works_devices),
                }
            }
            Selector::Class => match domains_of_class(&text.to_lowercase()) {
                [] => self.widen(owned, works_devices),
                domains => self.class_domains.extend(domains.iter().map(|own| (*own).to_owned())),
            },
            Selector::Other => self.others.push(owned),
        }
    }

    fn widen(&mut self, text: String, works_devices: bool) {
        self.is_wide |= works_devices;
        self.others.push(text);
    }

    pub fn has_places(&self) -> bool {
        !self.areas.is_empty() || !self.floors.is_empty()
    }
}
