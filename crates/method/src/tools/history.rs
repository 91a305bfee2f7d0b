//! Whether a command stands on its own, or leans on the turns before it.

use super::{Call, Reach, Scene};
use crate::conversation::{Conversation, Role};
use habitus_text::sentence::{Sentence, phrase_of};
use habitus_text::spoken::points_back;

fn earlier(request: &Conversation) -> &[(Role, String)] {
    request.turns.get(request.instructions()..request.turns.len().saturating_sub(1)).unwrap_or_default()
}

fn earlier_calls(request: &Conversation) -> Vec<Call> {
    let replies = earlier(request).iter().filter(|(role, _)| *role == Role::Assistant);
    replies.flat_map(|(_, reply)| Call::all_in(reply)).collect()
}

/// Whether the last message may answer a question of the assistant's, or has a word that points back.
fn continues(request: &Conversation, sentence: &Sentence) -> bool {
    let Some((role, last)) = earlier(request).last() else { return false };
    *role != Role::Assistant || last.contains(['?', '？']) || sentence.words.iter().any(|word| points_back(&word.key))
}

/// Whether a wording that was learned without history may not be trusted here. `names_its_target` is
/// false for such as "brighter", which means the room at first and later the lamp just named.
pub fn may_change_meaning(request: &Conversation, sentence: &Sentence, names_its_target: bool) -> bool {
    continues(request, sentence) || !names_its_target && request.has_history()
}

/// All that a command's meaning owes to its house: the guarded devices that it reaches, and the room if it leaves a
/// device unsaid. Empty for most. The same words and call in another setting are no repeat.
pub fn setting_of(request: &Conversation, call: &Call, scene: &Scene) -> String {
    let (reach, said) = (Reach::of(call, scene), request.turns.last().map_or("", |(_, text)| text));
    let unsaid = scene.room.iter().map(|room| (room, reach.unsaid(&Sentence::new(said))));
    let rooms = unsaid.filter(|(_, unsaid)| !unsaid.is_empty()).map(|own| format!("{own:?}"));
    reach.guarded().map(ToString::to_string).chain(rooms).collect()
}

/// Whether the reply is one call that owes nothing to earlier turns, so that it can be learned without them.
pub fn is_complete_command(request: &Conversation, reply: &str, scene: &Scene) -> bool {
    let (Some(call), Some((Role::User, said))) = (Call::only_in(reply), request.turns.last()) else { return false };
    let sentence = Sentence::new(said);
    let is_unsaid = |value: &str| sentence.find(&phrase_of(value)).is_none() && scene.room.as_deref() != Some(value);
    let was_mentioned =
        |value: &str| earlier(request).iter().any(|(_, text)| text.to_lowercase().contains(&value.to_lowercase()));
    !continues(request, &sentence)
        && earlier_calls(request).iter().all(|before| before.tool != call.tool)
        && !call.texts().any(|(_, value)| is_unsaid(value) && was_mentioned(value))
}
