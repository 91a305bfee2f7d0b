//! Listens to a request that no method answered: picks facts up, and answers what is asked of the mind itself.

use super::modes::{self, CONVERSATION_MILLIS};
use super::motivation::Stir;
use super::recounting::recount;
use super::{
    Claimant, Fault, OWNER, Path, Pending, Statement, Step, Submission, Turn, Write, exit, remembering, unsaying,
};
use habitus_cognition::classifier::MESSAGES;
use habitus_cognition::memory::belief::{Belief, Kind};
use habitus_cognition::memory::links::IN_MIND_MILLIS;
use habitus_cognition::memory::message::{
    Heard, Intent, Setting, TALK_BYTES_MAX, chance_of_a_change, command, hear, sets_a_task,
};
use habitus_cognition::memory::speaker::depends_on_the_speaker;
use habitus_method::conversation::{Conversation, Role, SPEAKER};
use habitus_method::stats::rounded;
use habitus_method::{BeliefId, RequestId, TextId};
use serde::{Deserialize, Serialize};

/// So many of the facts that were recalled for a question may be what the next message is about.
const SUBJECTS_MAX: usize = 2;
/// Only a message whose words could ask to forget is embedded for that alone.
const MAY_FORGET_MIN: f64 = 0.1;

/// What the owner's last message left in mind.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Talk {
    pub at: i64,
    /// The facts that it stated, or else that it asked about.
    pub subject: Vec<BeliefId>,
    pub has_stated: bool,
    /// Those that a yes would erase.
    pub to_forget: Vec<BeliefId>,
}

impl Talk {
    pub fn is_over(&self) -> bool {
        *self == Self::default()
    }

    /// It holds for one further message, within minutes.
    fn take(turn: &mut Turn) -> Self {
        let talk = std::mem::take(&mut turn.state.talk);
        if (0..=IN_MIND_MILLIS).contains(&(turn.now - talk.at)) { talk } else { Self::default() }
    }
}

pub(super) enum Listening {
    Answered,
    /// This message is taken in once it has its vector.
    Later(TextId),
    Deaf,
}

/// Who sent the last message, if it names someone other than the owner.
fn named_speaker(conversation: &Conversation) -> Option<String> {
    let extras: serde_json::Value = serde_json::from_str(conversation.extras.as_ref()?).ok()?;
    extras[SPEAKER].as_str().filter(|name| !name.eq_ignore_ascii_case(OWNER)).map(str::to_owned)
}

/// Whether the mind's own reply has passed the gate, and is sent.
pub(super) fn reply(turn: &mut Turn, id: RequestId, request: &Submission, words: &str) -> Result<bool, Fault> {
    let text = turn.inputs.keep(words)?;
    let cleared = exit::clear(turn, request, Claimant::Talk, text, Path::Procedure)?;
    Ok(cleared.map(|cleared| exit::deliver(turn, id, request, cleared)).is_ok())
}

fn keep_facts(
    turn: &mut Turn,
    id: RequestId,
    request: &Submission,
    facts: &[String],
) -> Result<Vec<(BeliefId, TextId)>, Fault> {
    let Some(source) = request.hears.filter(|_| !facts.is_empty()) else { return Ok(Vec::new()) };
    let speaker = named_speaker(&turn.inputs.conversation(request)?).map(|name| turn.inputs.keep(&name)).transpose()?;
    let mut kept = Vec::new();
    for fact in facts {
        let statement = Statement {
            text: turn.inputs.keep(fact)?,
            source: speaker.unwrap_or(source),
            is_owners: speaker.is_none(),
            is_from_a_file: false,
            replaces: None,
            when: turn.moment()?,
        };
        let noted = remembering::take_statement(turn, &statement)?;
        remembering::note_fact(turn, &noted)?;
        turn.outcome.writes.push(Write::Use { request: id, belief: noted.belief, is_origin: true });
        kept.push((noted.belief, noted.text));
    }
    turn.state.talk =
        Talk { at: turn.now, subject: kept.iter().map(|(id, _)| *id).collect(), has_stated: true, ..Talk::default() };
    Ok(kept)
}

/// Answers what its form alone tells.
pub(super) fn listen(
    turn: &mut Turn,
    id: RequestId,
    request: &Submission,
    resembles_a_task: bool,
) -> Result<Listening, Fault> {
    let conversation = turn.inputs.conversation(request)?;
    let Some((Role::User, message)) = conversation.turns.last().cloned() else { return Ok(Listening::Deaf) };
    turn.state.motivation.stir(Stir::Conversation);
    if conversation.has_history() && request.hears.is_some() {
        let focus = turn.inputs.keep(&message)?;
        modes::focus_on(turn, focus, CONVERSATION_MILLIS, "a conversation is going on");
    }
    let has_a_task = || conversation.turns.iter().any(|(role, text)| *role == Role::System && sets_a_task(text));
    if message.len() > TALK_BYTES_MAX || conversation.wants_json() || has_a_task() {
        return Ok(Listening::Deaf);
    }
    let is_awaited = request.may_forget && (0..=IN_MIND_MILLIS).contains(&(turn.now - turn.state.talk.at));
    let to_forget = std::mem::take(&mut turn.state.talk.to_forget);
    if is_awaited && !to_forget.is_empty() && unsaying::on_answer(turn, id, request, &conversation, to_forget)? {
        return Ok(Listening::Answered);
    }
    // Another program's instructions or history may give the words another meaning.
    let is_talk = request.hears.is_some() || conversation.turns.len() == 1 && conversation.tools.is_none();
    let words = match is_talk.then(|| command(&message)).flatten() {
        Some(heard) => {
            turn.outcome.steps.push(Step::Perceived { intent: heard.intent, claims: heard.facts.len() });
            match (heard.intent, keep_facts(turn, id, request, &heard.facts)?.pop()) {
                (Intent::Recount(first_day, last_day), _) => Some(recount(turn, first_day, last_day)?),
                (_, Some((_, fact))) => Some(format!("Remembered: {}", turn.inputs.text(fact)?)),
                (_, None) => None,
            }
        }
        None => {
            let may_forget = || request.may_forget && MESSAGES.chances(&message).of(&["forget"]) >= MAY_FORGET_MIN;
            let is_heard = !resembles_a_task && (request.hears.is_some() || may_forget());
            return Ok(if is_heard { Listening::Later(turn.inputs.keep(&message)?) } else { Listening::Deaf });
        }
    };
    let is_answered = words.map(|words| reply(turn, id, request, &words)).transpose()? == Some(true);
    Ok(if is_answered { Listening::Answered } else { Listening::Deaf })
}

/// Picks up what a message states, now that it has its vector and its recalled facts. Says whether it is answered.
pub(super) fn take_in(turn: &mut Turn, id: RequestId, pending: &Pending) -> Result<bool, Fault> {
    let (Some(said), request) = (pending.said, &pending.request) else { return Ok(false) };
    let (message, leaning) = (turn.inputs.text(said)?, turn.inputs.look(|tables| tables.leaning(&MESSAGES, said))?);
    let (Talk { subject: in_mind, has_stated, .. }, mut recalled) = (Talk::take(turn), Vec::new());
    for belief in pending.beliefs() {
        recalled.extend(turn.get::<Belief>(belief.0)?.filter(|own| own.kind == Kind::Fact).map(|own| own.id));
    }
    let conversation = turn.inputs.conversation(request)?;
    let before =
        conversation.turns.iter().rev().filter(|(role, _)| *role == Role::User).nth(1).map(|(_, text)| text.clone());
    let (change, forget) =
        (chance_of_a_change(&message, &leaning), MESSAGES.chances_with(&message, &leaning).of(&["forget"]));
    let has_a_subject = !in_mind.is_empty() || !recalled.is_empty();
    let setting = Setting { before, leaning, has_a_subject, follows_a_statement: has_stated };
    let Some(Heard { intent, facts, follows_on }) = turn.perceive(move || hear(&message, &setting))? else {
        return Ok(false);
    };
    turn.outcome.steps.push(Step::Perceived { intent, claims: facts.len() });
    if intent == Intent::Forget && request.may_forget {
        let wish = unsaying::Wish { said, chance: forget, in_mind, has_tools: conversation.offers_tools() };
        return unsaying::on_wish(turn, id, request, wish);
    }
    recalled.truncate(SUBJECTS_MAX);
    turn.state.talk = Talk { at: turn.now, subject: recalled, ..Talk::default() };
    if let Some((later, _)) = keep_facts(turn, id, request, &facts)?.first().copied().filter(|_| follows_on) {
        let speaker = turn.get::<Belief>(later.0)?.map(|own| own.source);
        for earlier in in_mind {
            // What one person says of themselves corrects nothing of another's.
            if !depends_on_the_speaker(&facts[0]) || turn.get::<Belief>(earlier.0)?.map(|own| own.source) == speaker {
                turn.outcome.writes.push(Write::Link { earlier, later, change: rounded(change) });
            }
        }
    }
    Ok(false)
}
