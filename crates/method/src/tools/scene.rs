//! The names that one request offers: its devices and rooms, and the values that its tools' schemas list.

use super::house::entity_on;
use super::{House, Toolbox};
use crate::conversation::{Conversation, Role};
use crate::home_assistant::{device_lines, satellite};
use habitus_text::sentence::phrase_of;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeMap;
use std::sync::Arc;

const HOUSES_MAX: usize = 32;
const LIST_ITEMS_MIN: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum NameSource {
    Device,
    Area,
    Floor,
    /// A schema lists it for an argument of this name.
    Schema(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Named {
    pub origin: NameSource,
    pub value: String,
    /// These three are empty for all but devices. The first of its names, its domain, and its area.
    pub main_name: String,
    pub kind: String,
    pub area: String,
}

/// By the words of each name.
type Names = BTreeMap<String, Vec<Named>>;

/// What a list of devices and a list of tools offer together.
#[derive(Debug, Default)]
struct Offered {
    house: House,
    tools: Toolbox,
    names: Names,
}

#[derive(Clone, Debug, Default)]
pub struct Scene {
    offered: Arc<Offered>,
    /// The names in the line about the satellite.
    nearby: Names,
    pub room: Option<String>,
}

/// Reads scenes, and each list of devices and tools only once.
#[derive(Default)]
pub struct Scenes(BTreeMap<(String, String), Arc<Offered>>);

/// A value that more arguments list names none of them in particular.
const ARGUMENTS_A_VALUE_MAX: usize = 200;

fn add(names: &mut Names, named: Named) {
    let same = names.entry(phrase_of(&named.value)).or_default();
    let is_one_too_many = matches!(named.origin, NameSource::Schema(_)) && same.len() >= ARGUMENTS_A_VALUE_MAX;
    if !is_one_too_many && !same.contains(&named) {
        same.push(named);
    }
}

fn plain(origin: NameSource, value: &str) -> Named {
    Named { origin, value: value.to_owned(), main_name: String::new(), kind: String::new(), area: String::new() }
}

fn add_devices(names: &mut Names, house: &House) {
    for device in &house.devices {
        for alias in &device.names {
            let (main_name, kind) = (device.names[0].clone(), device.domain.clone());
            let area = device.areas.first().cloned().unwrap_or_default();
            add(names, Named { main_name, kind, area, ..plain(NameSource::Device, alias) });
        }
        device.areas.iter().for_each(|area| add(names, plain(NameSource::Area, area)));
        device.floors.iter().for_each(|floor| add(names, plain(NameSource::Floor, floor)));
    }
}

fn add_enums(names: &mut Names, argument: &str, schema: &Value) {
    let listed = schema["enum"].as_array().into_iter().flatten().chain(schema.get("const"));
    listed
        .filter_map(Value::as_str)
        .for_each(|value| add(names, plain(NameSource::Schema(argument.to_owned()), value)));
    let alternatives = ["anyOf", "oneOf"].into_iter().filter_map(|key| schema[key].as_array()).flatten();
    alternatives.chain(schema.get("items")).for_each(|inner| add_enums(names, argument, inner));
}

fn offered(devices: &str, options: &str) -> Offered {
    let (mut names, options) = (Names::new(), serde_json::from_str::<Value>(options).unwrap_or_default());
    let house = House::listed_in(devices);
    add_devices(&mut names, &house);
    for tool in options["tools"].as_array().into_iter().flatten() {
        let arguments = tool.get("function").unwrap_or(tool)["parameters"]["properties"].as_object();
        arguments.into_iter().flatten().for_each(|(argument, schema)| add_enums(&mut names, argument, schema));
    }
    Offered { house, tools: Toolbox::of(&options), names }
}

/// The lists in any instructions: runs of lines with bullets, and items between commas.
pub fn lists_in(text: &str) -> Vec<Vec<&str>> {
    fn item(text: &str) -> &str {
        let name = text.split(['(', ':']).next().unwrap_or_default().trim();
        name.strip_prefix("and ").unwrap_or(name).trim_matches(['"', '\'', '`', '.', '[', ']'])
    }
    let bulleted: Vec<Option<&str>> = text.lines().map(|line| line.trim().strip_prefix(['-', '*', '•'])).collect();
    let bullets = bulleted.split(Option::is_none).map(|run| run.iter().flatten().copied().map(item).collect());
    let clauses = text.lines().flat_map(|line| line.split(". ")).filter_map(|sentence| sentence.rsplit(':').next());
    let commas =
        clauses.map(|clause| clause.split([',', ';']).flat_map(|part| part.split(" and ")).map(item).collect());
    bullets.chain(commas).filter(|items: &Vec<&str>| items.len() >= LIST_ITEMS_MIN).collect()
}

impl Scenes {
    pub fn of(&mut self, request: &Conversation) -> Scene {
        let (mut scene, mut devices) = (Scene::default(), String::new());
        for (_, text) in request.turns.iter().filter(|(role, _)| *role == Role::System) {
            devices.extend(device_lines(text).flat_map(|line| [line, "\n"]));
            devices.extend(text.lines().filter(|line| entity_on(line).is_some()).flat_map(|line| [line.trim(), "\n"]));
            for (room, floor, _) in text.lines().filter_map(satellite) {
                add(&mut scene.nearby, plain(NameSource::Area, room));
                floor.into_iter().for_each(|floor| add(&mut scene.nearby, plain(NameSource::Floor, floor)));
                scene.room = Some(room.to_owned());
            }
        }
        if self.0.len() >= HOUSES_MAX {
            self.0.clear();
        }
        let known = self.0.entry((devices, request.tools.clone().unwrap_or_default()));
        scene.offered = known.or_insert_with_key(|(devices, options)| offered(devices, options).into()).clone();
        scene
    }
}

impl Scene {
    pub fn named<'a>(&'a self, phrase: &str) -> impl Iterator<Item = &'a Named> + use<'a> {
        self.offered.names.get(phrase).into_iter().chain(self.nearby.get(phrase)).flatten()
    }

    pub fn house(&self) -> &House {
        &self.offered.house
    }

    pub fn tools(&self) -> &Toolbox {
        &self.offered.tools
    }

    /// Whether these words say the satellite's own room or floor.
    pub fn is_nearby(&self, phrase: &str) -> bool {
        self.nearby.contains_key(phrase)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_are_found_with_bullets_or_commas() {
        let found = lists_in("Be kind. Lamps: desk, porch, and hall.\n- fan (study)\n- kettle\n- radio: off");
        assert!(found.contains(&vec!["fan", "kettle", "radio"]), "{found:?}");
        assert!(found.iter().any(|list| ["desk", "porch", "hall"].iter().all(|item| list.contains(item))));
    }
}
