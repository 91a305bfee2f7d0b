//! Listens to a request that no method answered: picks facts up, and answers what is asked of the mind itself.

use super::modes::{self, CONVERSATION_MILLIS};
use super::motivation::Stir;
use super::processes::HOUR;
use super::{Fault, OWNER, Statement, Step, Submission, Turn, Write, remembering};
use habitus_cognition::memory::belief::Moment;
use habitus_cognition::memory::message::{Intent, hear_after, sets_a_task};
use habitus_cognition::records::{Episode, RecordQuery};
use habitus_method::RequestId;
use habitus_method::conversation::{Conversation, Role, SPEAKER};

/// Of each kind of episode, an answer names the latest few.
const ALIKE_MAX: usize = 8;

fn recount(turn: &mut Turn, first_day: u8, last_day: u8) -> Result<String, Fault> {
    let now = turn.moment()?;
    let midnight = now.at - (now.at + i64::from(now.offset) * 1000).rem_euclid(24 * HOUR);
    let start = |days_ago: u8| midnight - i64::from(days_ago) * 24 * HOUR;
    let episodes: Vec<Episode> = turn.find(RecordQuery::During(start(first_day), start(last_day) + 24 * HOUR - 1))?;
    let kind = |episode: &Episode| episode.line.pattern.replace(|c: char| c.is_ascii_digit(), "");
    let (mut lines, mut left_out) = (Vec::new(), 0);
    for (at, episode) in episodes.iter().enumerate() {
        let later = &episodes[at + 1..];
        if later.iter().any(|own| own.line == episode.line)
            || later.iter().filter(|own| kind(own) == kind(episode)).count() >= ALIKE_MAX
        {
            left_out += 1;
            continue;
        }
        // What has been forgotten is not told.
        let erased = turn.inputs.look(|tables| Ok(episode.line.texts.iter().any(|id| tables.text(*id).is_err())))?;
        if !erased {
            let time =
                Moment { at: episode.at, ..now }.local().strftime(if first_day == last_day { "%R" } else { "%a %R" });
            lines.push(format!("- {time} {}", episode.line.spelled(|id| turn.inputs.text(id))?));
        }
    }
    let span = match (first_day, last_day) {
        (0, _) => "today",
        (1, 1) => "yesterday",
        _ => "in the last seven days",
    };
    let more = if left_out > 0 { format!("\nand {left_out} more like these.") } else { String::new() };
    Ok(if lines.is_empty() {
        format!("Nothing was changed {span}.")
    } else {
        format!("This happened {span}:\n{}{more}", lines.join("\n"))
    })
}

/// Who sent the last message, if it names someone other than the owner.
fn named_speaker(conversation: &Conversation) -> Option<String> {
    let extras: serde_json::Value = serde_json::from_str(conversation.extras.as_ref()?).ok()?;
    extras[SPEAKER].as_str().filter(|name| !name.eq_ignore_ascii_case(OWNER)).map(str::to_owned)
}

/// The mind's own reply, if the request is one for it.
pub(super) fn listen(
    turn: &mut Turn,
    id: RequestId,
    request: &Submission,
    resembles_a_task: bool,
) -> Result<Option<String>, Fault> {
    let conversation = turn.inputs.conversation(request)?;
    let Some((Role::User, message)) = conversation.turns.last().cloned() else { return Ok(None) };
    turn.state.motivation.stir(Stir::Conversation);
    if conversation.has_history() && request.hears.is_some() {
        let focus = turn.inputs.keep(&message)?;
        modes::focus_on(turn, focus, CONVERSATION_MILLIS, "a conversation is going on");
    }
    let is_talk = match request.hears {
        Some(_) => {
            !conversation.wants_json()
                && !conversation.turns.iter().any(|(role, text)| *role == Role::System && sets_a_task(text))
        }
        // Another program's instructions or history may give the words another meaning.
        None => conversation.turns.len() == 1 && conversation.tools.is_none(),
    };
    let before = conversation.turns.iter().rev().filter(|(role, _)| *role == Role::User).nth(1).cloned();
    let hear = move || hear_after(before.as_ref().map(|(_, text)| text.as_str()), &message);
    let Some(heard) = is_talk.then(|| turn.perceive(hear)).transpose()?.flatten() else {
        return Ok(None);
    };
    turn.outcome.steps.push(Step::Perceived { intent: heard.intent, claims: heard.facts.len() });
    if let Intent::Recount(first_day, last_day) = heard.intent {
        return recount(turn, first_day, last_day).map(Some);
    }
    let Some(source) = request.hears.filter(|_| heard.intent == Intent::Remember || !resembles_a_task) else {
        return Ok(None);
    };
    let speaker = named_speaker(&conversation).filter(|_| !heard.facts.is_empty());
    let speaker = speaker.map(|name| turn.inputs.keep(&name)).transpose()?;
    let mut reply = None;
    for fact in heard.facts {
        let statement = Statement {
            text: turn.inputs.keep(&fact)?,
            source: speaker.unwrap_or(source),
            is_owners: speaker.is_none(),
            is_from_a_file: false,
            replaces: None,
            when: turn.moment()?,
        };
        let noted = remembering::take_statement(turn, &statement)?;
        remembering::note_fact(turn, &noted)?;
        turn.outcome.writes.push(Write::Use { request: id, belief: noted.belief, is_origin: true });
        reply = (heard.intent == Intent::Remember).then(|| turn.inputs.text(noted.text)).transpose()?;
    }
    Ok(reply.map(|fact| format!("Remembered: {fact}")))
}
