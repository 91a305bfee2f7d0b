//! "Forget what I said about the PIN": shows the facts that are meant, and has them erased after a yes.

use super::hearing::{Talk, reply};
use super::{Effect, Fault, Submission, Turn, Write, recalling};
use habitus_cognition::memory::belief::{Belief, Kind};
use habitus_cognition::memory::message::consents;
use habitus_cognition::memory::ranking::relevance_min;
use habitus_cognition::memory::words::terms;
use habitus_cognition::records::RecordQuery;
use habitus_method::conversation::{Conversation, Role};
use habitus_method::{BeliefId, RequestId, TextId};

const QUESTION: &str = "Shall I forget this for good?";
/// From this chance the model is not asked even where no fact is found, since it would only pretend to forget.
const SURE_MIN: f64 = 0.8;
/// A fact this near to the best is meant too.
const SPREAD: f64 = 0.04;
/// From this likeness, a link is taken for a correction of what is to go.
const LINK_MIN: f64 = 0.4;

pub(super) struct Wish {
    pub said: TextId,
    pub chance: f64,
    pub in_mind: Vec<BeliefId>,
    pub has_tools: bool,
}

fn meant(turn: &mut Turn, id: RequestId, wish: &Wish) -> Result<Vec<Belief>, Fault> {
    let (found, all) = turn.inputs.look(|tables| tables.remembered(wish.said, Some((id, None))))?;
    let (asked, mut facts) = (terms(&turn.inputs.text(wish.said)?), Vec::new());
    for one in found {
        if let Some(fact) = turn.get::<Belief>(one.belief.0)?.filter(|own| own.kind == Kind::Fact) {
            let shared = &terms(&turn.inputs.text(fact.text)?) & &asked;
            facts.push((fact, one.likeness.score(), shared));
        }
    }
    facts.retain(|(_, score, shared)| *score >= relevance_min(all) - if shared.is_empty() { 0.0 } else { 0.1 });
    // "Forget that" names nothing, and whatever it is like is so by chance.
    if facts.first().is_none_or(|(.., shared)| shared.is_empty()) && asked.len() <= 2 && !wish.in_mind.is_empty() {
        return wish.in_mind.iter().filter_map(|id| turn.get(id.0).transpose()).collect();
    }
    let Some((_, best, words)) = facts.first().cloned() else { return Ok(Vec::new()) };
    facts.retain(|(_, score, shared)| if words.is_empty() { *score >= best - SPREAD } else { words.is_subset(shared) });
    Ok(facts.into_iter().map(|(fact, ..)| fact).collect())
}

/// Says whether it is answered.
pub(super) fn on_wish(turn: &mut Turn, id: RequestId, request: &Submission, wish: Wish) -> Result<bool, Fault> {
    // With tools on offer, "delete the alarm" is for the model.
    if wish.has_tools && wish.chance < SURE_MIN {
        return Ok(false);
    }
    let facts = meant(turn, id, &wish)?;
    // Having been said next is not enough, since it may be about something else.
    let (mut facts, _) =
        recalling::with_linked(turn, facts, |link| link.likeness >= LINK_MIN || link.is_a_sure_change())?;
    // The old PIN goes with the new one.
    let mut at = 0;
    while let Some(fact) = facts.get(at) {
        let mut retired: Vec<Belief> = turn.find(RecordQuery::Before(fact.id))?;
        retired.retain(|own| facts.iter().all(|known| known.id != own.id));
        facts.append(&mut retired);
        at += 1;
    }
    facts.retain(|own| own.kind == Kind::Fact);
    facts.sort_by_key(Belief::order);
    if facts.is_empty() {
        return Ok(wish.chance >= SURE_MIN
            && !wish.has_tools
            && reply(turn, id, request, "I found no fact about that, so nothing is forgotten.")?);
    }
    let mut words = format!("{QUESTION}\n");
    for fact in &facts {
        words += &format!("- “{}”\n", turn.inputs.text(fact.text)?);
    }
    if !reply(turn, id, request, &(words + "Say yes to erase it, or no to keep it."))? {
        return Ok(false);
    }
    // The question quotes them, so it has to go with them.
    turn.outcome.writes.extend(facts.iter().map(|own| Write::Use { request: id, belief: own.id, is_origin: false }));
    turn.state.talk = Talk { at: turn.now, to_forget: facts.iter().map(|own| own.id).collect(), ..Talk::default() };
    Ok(true)
}

/// The owner's next message. Says whether it was an answer to the question.
pub(super) fn on_answer(
    turn: &mut Turn,
    id: RequestId,
    request: &Submission,
    conversation: &Conversation,
    facts: Vec<BeliefId>,
) -> Result<bool, Fault> {
    // A yes in another chat is about something else.
    let last_reply = conversation.turns.iter().rfind(|(role, _)| *role == Role::Assistant);
    let answer = conversation.turns.last().filter(|_| last_reply.is_none_or(|(_, text)| text.contains(QUESTION)));
    match answer.and_then(|(_, text)| consents(text)) {
        Some(true) if reply(turn, id, request, "Forgotten.")? => {
            if let Some(Effect::Deliver(answer)) = turn.outcome.effects.pop() {
                turn.outcome.effects.push(Effect::Forget(facts, answer));
            }
            Ok(true)
        }
        Some(false) => reply(turn, id, request, "Nothing is forgotten."),
        _ => Ok(false),
    }
}
