//! A command's wording, as the owner is shown it and as a tool's error stops it.

use super::{Call, Scene, Selector, Target};
use crate::folds::hash;
use habitus_text::sentence::{Sentence, phrase_of};
use habitus_text::spoken::is_idle;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeSet;

/// One wording of a method, with all that it has done.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Command {
    pub wording: String,
    /// Its latest use, and the call that this led to.
    pub example: String,
    pub call: String,
    pub uses: usize,
    pub targets: BTreeSet<Target>,
    /// The room that it keeps to, because it does not name its device.
    pub only_in: Option<String>,
    /// The listed devices and areas that its calls have named.
    pub names: BTreeSet<String>,
}

/// The same for commands that differ only in their numbers and their free text. Each device and area is apart,
/// so that one dead lamp does not stop the others.
pub fn wording_digest(said: &str, call: &Call, scene: &Scene) -> u64 {
    let (sentence, mut slots) = (Sentence::new(said), Vec::new());
    let mut arguments = call.arguments.clone();
    // A model adds these or leaves them out, to the same effect.
    arguments.retain(|name, _| !matches!(Selector::of(name), Selector::Domain | Selector::Class));
    for (name, value) in &mut arguments {
        let is_a_target = scene.house().is_empty() && matches!(Selector::of(name), Selector::Device | Selector::Area);
        let text = value.as_str().filter(|text| !is_a_target && !scene.house().has(text));
        let span = text.and_then(|text| sentence.find(&phrase_of(text)));
        if span.is_some() || value.is_number() {
            *value = Value::Null;
        }
        slots.extend(span.into_iter().flatten());
    }
    let fixed = sentence.words.iter().enumerate().filter(|(at, word)| word.number.is_none() && !slots.contains(at));
    let mut parts: Vec<&str> = fixed.map(|(_, word)| word.key.as_str()).filter(|key| !is_idle(key)).collect();
    let call = Call { tool: call.tool.clone(), arguments }.key();
    parts.push(&call);
    hash(&parts)
}
