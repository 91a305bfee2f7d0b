//! The short reply that follows a tool's success, such as "Turned on the {name}."

use habitus_method::gate::Outcome;
use habitus_method::stats::tally;
use habitus_method::tools::{Call, NameSource, Scene};
use habitus_method::{
    Description, ExampleId, Followed, Guess, Learner, Lesson, Matching, Method, Output, Prediction, Query, Runtime,
    Terms, TrainingSet, Workbench,
};
use habitus_text::sentence::phrase_of;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

const BYTES_MAX: usize = 160;
const VERIFIED_MIN: usize = 3;
const IMITATED_MIN: usize = 5;
/// A model words its confirmations freely, so any of them would do. This share makes one the usual one.
const USUAL_SHARE: f64 = 0.6;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum TemplatePiece {
    Text(String),
    /// An argument's value, and whether it is in lower case.
    Value(String, bool),
}

#[derive(Default, Serialize, Deserialize)]
struct Confirmations {
    /// By the situation. Each has the arguments that it quotes, and the others' values where they never varied.
    usual: BTreeMap<String, Usual>,
    examples: usize,
    agreed: usize,
}

#[derive(Serialize, Deserialize)]
struct Usual {
    pieces: Vec<TemplatePiece>,
    fixed: BTreeMap<String, Value>,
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

    /// The commonest form of these replies, and how many have it.
    fn of(members: &[&Followed]) -> Option<(Self, usize)> {
        let right = || members.iter().filter(|member| !member.is_wrong);
        let forms = tally(
            right().filter(|member| member.reply.len() <= BYTES_MAX).map(|member| pieces(&member.reply, &member.call)),
        );
        let mut usual = Self { pieces: forms.into_iter().max_by_key(|(_, count)| *count)?.0, fixed: BTreeMap::new() };
        let gives = |member: &&&Followed| usual.write(&member.call).is_some_and(|reply| reply == member.reply);
        let (is_blocked, agreeing): (bool, Vec<_>) =
            (members.iter().filter(gives).any(|member| member.is_wrong), right().filter(gives).collect());
        // A number that is no argument is data, and a question waits for an answer.
        let tells_more = usual.pieces.iter().any(
            |piece| matches!(piece, TemplatePiece::Text(text) if text.contains(|c: char| c.is_numeric() || c == '?')),
        );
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

impl Confirmations {
    fn fit(followed: &[Followed], is_imitation: bool) -> Self {
        let mut groups: BTreeMap<(usize, String), Vec<&Followed>> = BTreeMap::new();
        for member in followed {
            situations(&member.call, &member.scene)
                .into_iter()
                .enumerate()
                .for_each(|key| groups.entry(key).or_default().push(member));
        }
        let usual = |((width, situation), members): ((usize, String), Vec<&Followed>)| {
            let (usual, agreeing) = Usual::of(&members)?;
            let (least, share) = if is_imitation { (IMITATED_MIN, USUAL_SHARE) } else { (VERIFIED_MIN, USUAL_SHARE) };
            let share = if width > 0 { 0.9 } else { share };
            (agreeing >= least && agreeing as f64 >= share * members.len() as f64).then_some((situation, usual))
        };
        let mut all = Self { usual: groups.into_iter().filter_map(usual).collect(), ..Self::default() };
        let tried = followed
            .iter()
            .filter(|member| !member.is_wrong)
            .filter_map(|member| Some(all.after(&member.call, &member.scene)? == member.reply));
        (all.examples, all.agreed) =
            tried.fold((0, 0), |(count, agreed), is_same| (count + 1, agreed + usize::from(is_same)));
        all
    }

    fn is_empty(&self) -> bool {
        self.usual.is_empty()
    }

    fn after(&self, call: &Call, scene: &Scene) -> Option<String> {
        situations(call, scene).iter().find_map(|situation| self.usual.get(situation))?.write(call)
    }
}

impl Method for Confirmations {
    fn key(&self) -> String {
        "confirmations".to_owned()
    }

    fn predict(&self, query: &Query, _: &mut dyn Runtime) -> Prediction {
        let reply = query.follows.and_then(|round| self.after(&round.call, &query.request.scene));
        reply.map_or(Prediction::Unlike, |reply| Prediction::Guess(Guess::sure(Output::written(&reply))))
    }

    fn describe(&self, _: Terms) -> Description {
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
        Description {
            kind: "confirmation",
            name: "the reply after a tool's success".to_owned(),
            examples: self.examples,
            held_out: self.examples,
            checks: self.examples,
            errors: self.examples - self.agreed,
            details: self.usual.iter().map(line).collect::<BTreeSet<_>>().into_iter().collect(),
            ..Description::default()
        }
    }

    /// The gate holds a confirmation to the evidence of its command.
    fn checks(&self, _: Terms) -> Vec<(ExampleId, Outcome)> {
        Vec::new()
    }
}

pub struct ConfirmationLearner;

impl Learner for ConfirmationLearner {
    fn name(&self) -> &'static str {
        "confirmations"
    }

    fn matching(&self) -> Matching {
        Matching::Wording
    }

    fn is_portable(&self) -> bool {
        true
    }

    fn needs_proof(&self) -> bool {
        false
    }

    fn train(&self, set: &TrainingSet, _: &mut dyn Workbench) -> Lesson {
        let all = Confirmations::fit(&set.followed, set.imitates.is_some());
        if all.is_empty() {
            return Lesson::default();
        }
        Lesson { fit: serde_json::to_vec(&all).expect("confirmations are plain data"), ..Lesson::default() }
    }

    fn load(&self, bytes: &[u8]) -> Option<Vec<Arc<dyn Method>>> {
        Some(vec![Arc::new(serde_json::from_slice::<Confirmations>(bytes).ok()?)])
    }
}
