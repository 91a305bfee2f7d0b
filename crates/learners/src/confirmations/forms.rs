//! The forms of confirmations, such as "Turned on the {name}.", which serve calls that have had none.

use habitus_method::Commons;
use habitus_method::stats::tally;
use habitus_method::tools::{Call, NameSource, Reach, Scene, chooses_devices};
use habitus_text::sentence::phrase_of;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

/// How often a form has to have been given.
const USES_MIN: usize = 3;
/// Of the replies in a situation, this share have to be confirmations, and for what is verified, of one form.
const CONFIRMING_SHARE: f64 = 0.9;
const VERIFIED_SHARE: f64 = 0.6;

/// A call that succeeded, and its confirmation if one followed.
pub struct Confirmed<'a> {
    call: Call,
    scene: &'a Scene,
    reply: Option<&'a str>,
    is_wrong: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum TemplatePiece {
    Text(String),
    /// An argument's value, and whether it is in lower case.
    Value(String, bool),
}

/// By the situation.
#[derive(Default, Serialize, Deserialize)]
pub struct Forms(BTreeMap<String, Usual>);

/// It has the arguments that it quotes, and the others' values where they never varied.
#[derive(Serialize, Deserialize)]
struct Usual {
    pieces: Vec<TemplatePiece>,
    fixed: BTreeMap<String, Value>,
}

/// A call on one listed device has only its name, however it was spelled.
fn respelled(call: &Call, scene: &Scene) -> Call {
    let mut own = call.clone();
    if let [device] = Reach::of(call, scene).devices[..] {
        let name = call.arguments.get("name").cloned().unwrap_or_else(|| device.names[0].clone().into());
        own.arguments.retain(|name, _| !chooses_devices(name));
        own.arguments.insert("name".to_owned(), name);
    }
    own
}

impl<'a> Confirmed<'a> {
    pub fn new(call: &Call, scene: &'a Scene, reply: Option<&'a str>, is_wrong: bool) -> Self {
        Self { call: respelled(call, scene), scene, reply, is_wrong }
    }
}

fn shown(value: &Value) -> Option<String> {
    value.as_str().map(str::to_owned).or(value.as_number().map(ToString::to_string)).filter(|text| !text.is_empty())
}

/// What a confirmation may depend on without quoting it: the tool, its categories and switches, and the kind of device.
fn situation(call: &Call, scene: &Scene) -> String {
    let decides = |name: &str, value: &Value| {
        ["domain", "device_class", "state", "action", "mode", "command"].contains(&name)
            || value.is_boolean()
            || value.as_str().is_some_and(habitus_text::spoken::is_particle)
            || value.as_f64().is_some_and(|number| number < 0.0)
    };
    let sign = |value: &Value| if value.is_number() { "-".to_owned() } else { value.to_string() };
    let deciding: BTreeMap<_, _> = call
        .arguments
        .iter()
        .filter(|(name, value)| decides(name, value))
        .map(|(name, value)| (name, sign(value)))
        .collect();
    let kind = |(_, value): (&str, &str)| {
        scene.named(&phrase_of(value)).find(|named| named.origin == NameSource::Device).map(|named| named.kind.clone())
    };
    format!("{} {deciding:?} {:?}", call.tool, call.texts().find_map(kind))
}

fn pieces(reply: &str, call: &Call) -> Vec<TemplatePiece> {
    let quoted = |(name, value): (&String, &Value)| {
        let value = shown(value).filter(|value| {
            !habitus_text::spoken::is_particle(value) && !["domain", "device_class"].contains(&name.as_str())
        })?;
        let is_whole = |at: usize, text: &str| {
            !reply[..at].ends_with(char::is_alphanumeric)
                && !reply[at + text.len()..].starts_with(char::is_alphanumeric)
        };
        let find = |text: String, is_lower: bool| {
            let (at, _) = reply.match_indices(&text).find(|(at, _)| is_whole(*at, &text))?;
            Some((text.len(), at, TemplatePiece::Value(name.clone(), is_lower)))
        };
        find(value.clone(), false).or_else(|| find(value.to_lowercase(), true))
    };
    match call.arguments.iter().filter_map(quoted).max() {
        Some((length, at, value)) => {
            [pieces(&reply[..at], call), vec![value], pieces(&reply[at + length..], call)].concat()
        }
        None => Vec::from_iter((!reply.is_empty()).then(|| TemplatePiece::Text(reply.to_owned()))),
    }
}

/// The same for replies that differ only in the values that they quote.
pub fn form_of(reply: &str, calls: &[Call], scene: &Scene) -> String {
    let [call] = calls else { return reply.to_owned() };
    format!("{} {:?}", call.tool, pieces(reply, &respelled(call, scene)))
}

impl Usual {
    fn write(&self, call: &Call) -> Option<String> {
        let piece = |piece: &TemplatePiece| match piece {
            TemplatePiece::Text(text) => Some(text.clone()),
            TemplatePiece::Value(name, is_lower) => {
                shown(call.arguments.get(name)?).map(|value| if *is_lower { value.to_lowercase() } else { value })
            }
        };
        self.fixed
            .iter()
            .all(|(name, value)| call.arguments.get(name) == Some(value))
            .then(|| self.pieces.iter().map(piece).collect())?
    }

    /// Whether its text has a word of a listed device or area that this call's own lack, as "The lamp is on" has.
    fn speaks_of_another(&self, call: &Call, scene: &Scene) -> bool {
        let words =
            |device: &habitus_method::tools::Device| phrase_of(&[&device.names[..], &device.areas].concat().join(" "));
        let own: String = Reach::of(call, scene).devices.iter().map(|own| words(own) + &own.domain).collect();
        let (own, listed) =
            (own + &call.text().to_lowercase(), Vec::from_iter(scene.house().devices.iter().map(words)));
        let is_anothers = |word: &str| {
            !own.contains(word.trim_end_matches('s'))
                && listed.iter().any(|other| other.split(' ').any(|own| own == word))
        };
        self.pieces
            .iter()
            .any(|piece| matches!(piece, TemplatePiece::Text(text) if phrase_of(text).split(' ').any(is_anothers)))
    }

    /// The commonest form of these replies, and how many have it.
    fn of(members: &[&Confirmed]) -> Option<(Self, usize)> {
        let right = || members.iter().filter(|member| !member.is_wrong);
        let forms = tally(right().filter_map(|member| Some(pieces(member.reply?, &member.call))));
        let mut usual = Self { pieces: forms.into_iter().max_by_key(|(_, count)| *count)?.0, fixed: BTreeMap::new() };
        let gives = |member: &&&Confirmed| usual.write(&member.call).is_some_and(|reply| Some(&*reply) == member.reply);
        let (is_blocked, agreeing): (bool, Vec<_>) =
            (members.iter().filter(gives).any(|member| member.is_wrong), right().filter(gives).collect());
        // A number that is no argument may be one in other units.
        let tells_more = usual
            .pieces
            .iter()
            .any(|piece| matches!(piece, TemplatePiece::Text(text) if text.contains(char::is_numeric)));
        // The text may name, in its own words, a value that has not varied yet.
        let is_quoted = |name: &String| {
            usual.pieces.iter().any(|piece| matches!(piece, TemplatePiece::Value(own, _) if own == name))
        };
        let words: usize = usual
            .pieces
            .iter()
            .map(|piece| if let TemplatePiece::Text(text) = piece { text.split_whitespace().count() } else { 0 })
            .sum();
        let never_varied = |(name, value): &(&String, &Value)| {
            words > 2
                && !is_quoted(name)
                && agreeing.iter().all(|member| member.call.arguments.get(*name) == Some(value))
        };
        let fixed = agreeing
            .first()?
            .call
            .arguments
            .iter()
            .filter(never_varied)
            .map(|(name, value)| (name.clone(), value.clone()))
            .collect();
        usual.fixed = fixed;
        (!is_blocked && !tells_more).then_some((usual, agreeing.len()))
    }
}

/// From the narrowest situation to the widest. The second is for replies that say the same whatever the call.
fn situations(call: &Call, scene: &Scene) -> [String; 2] {
    let names: BTreeSet<&String> = call.arguments.keys().collect();
    [format!("{} {names:?}", situation(call, scene)), situation(call, scene)]
}

impl Forms {
    pub fn fit(confirmed: &[Confirmed], is_imitation: bool) -> Self {
        let mut groups: BTreeMap<(usize, String), Vec<&Confirmed>> = BTreeMap::new();
        for member in confirmed {
            situations(&member.call, member.scene)
                .into_iter()
                .enumerate()
                .for_each(|key| groups.entry(key).or_default().push(member));
        }
        let usual = |((width, situation), members): ((usize, String), Vec<&Confirmed>)| {
            let (usual, agreeing) = Usual::of(&members)?;
            let has = |count: usize, share: f64| count as f64 >= share * members.len() as f64;
            let is_usual = match (width, is_imitation) {
                (0, true) => has(members.iter().filter(|member| member.reply.is_some()).count(), CONFIRMING_SHARE),
                (0, false) => has(agreeing, VERIFIED_SHARE),
                _ => has(agreeing, CONFIRMING_SHARE),
            };
            (agreeing >= USES_MIN && is_usual).then_some((situation, usual))
        };
        Self(groups.into_iter().filter_map(usual).collect())
    }

    pub fn share(&mut self, commons: &dyn Commons) {
        self.0.retain(|situation, usual| {
            // Its end is the kind of device.
            let values = situation.split_once('}').map_or(situation.as_str(), |(values, _)| values);
            !commons.is_private(values)
                && usual.fixed.values().all(|value| commons.shares(&value.to_string()))
                && usual.pieces.iter().all(|piece| !matches!(piece, TemplatePiece::Text(text) if !commons.shares(text)))
        });
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn after(&self, call: &Call, scene: &Scene) -> Option<String> {
        let call = respelled(call, scene);
        let usual = situations(&call, scene).iter().find_map(|situation| self.0.get(situation))?;
        usual.write(&call).filter(|_| !usual.speaks_of_another(&call, scene))
    }

    pub fn shown(&self) -> BTreeSet<String> {
        let line = |(situation, usual): (&String, &Usual)| {
            let piece = |piece: &TemplatePiece| match piece {
                TemplatePiece::Text(text) => text.clone(),
                TemplatePiece::Value(name, _) => format!("{{{name}}}"),
            };
            format!(
                "{}: {}",
                situation.split(' ').next().unwrap_or_default(),
                usual.pieces.iter().map(piece).collect::<String>()
            )
        };
        self.0.iter().map(line).collect()
    }
}
