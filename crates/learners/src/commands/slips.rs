//! Tells a call that its own words do not bear out. One such reply may be a slip of the model, and no way of speaking.

use super::filling::Filling;
use habitus_method::tools::{Call, Reach, Scene};
use habitus_text::sentence::Sentence;

pub fn may_be_a_slip(call: &Call, sentence: &Sentence, fillings: &[Filling], scene: &Scene) -> bool {
    let (said, worked) = (scene.house().said_in(sentence), Reach::of(call, scene).devices);
    let works_another =
        !worked.is_empty() && !worked.iter().any(|own| said.iter().any(|other| own.names == other.names));
    let tool = Call::tool_words(&call.tool);
    let does_the_opposite = [("on", "off"), ("off", "on")].into_iter().any(|(said, done)| {
        sentence.find(said).is_some() && sentence.find(done).is_none() && tool.iter().any(|word| word == done)
    });
    let is_unread = |at: usize| !fillings.iter().any(|filling| filling.span.contains(&at));
    let has_another_number = call.arguments.values().any(serde_json::Value::is_number)
        && sentence.words.iter().enumerate().any(|(at, word)| word.number.is_some() && is_unread(at));
    works_another || does_the_opposite || has_another_number
}
