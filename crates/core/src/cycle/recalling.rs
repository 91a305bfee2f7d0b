//! The Retrieve process for beliefs: offers those that bear on a request or an alarm, and words them for a prompt.

use super::guidance::quoted;
use super::processes::View;
use super::{Fault, Features, Recalled, RecalledBelief, Step, Subject, Thought, Turn, Write};
use habitus_cognition::memory::belief::{Belief, Kind, Moment, Status};
use habitus_cognition::memory::links::is_a_sure_change;
use habitus_cognition::memory::ranking::{BESIDE_MIN, RELEVANCE_SPREAD, Similarity, relevance_min};
use habitus_cognition::records::{Line, RecordQuery};
use habitus_method::stats::rounded;
use habitus_method::{BeliefId, RequestId};
use serde::{Deserialize, Serialize};

const REMINDERS_MAX: usize = 2;
/// An alarm has words of its own, such as "alarm", so a fact that bears on it shares only a few.
const REMINDER_MIN: f64 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Remembered {
    pub belief: BeliefId,
    pub likeness: Similarity,
    pub confidence: f64,
}

/// A later fact that may correct an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Link {
    pub earlier: BeliefId,
    pub later: BeliefId,
    pub likeness: f64,
    /// The chance that the later is a change.
    pub change: f64,
    /// It was said right after the earlier was stated or recalled, and may not name its subject.
    pub is_a_reply: bool,
}

impl Link {
    pub(super) fn is_a_sure_change(&self) -> bool {
        is_a_sure_change(self.change, self.likeness, self.is_a_reply)
    }
}

impl Remembered {
    fn features(&self) -> Features {
        let score = rounded(self.likeness.score());
        Features {
            salience: score,
            consequence: 0.2,
            confidence: rounded(self.confidence * score),
            context_relevance: score,
            ..Features::default()
        }
    }
}

pub(super) fn retrieve_beliefs(turn: &mut Turn, id: RequestId) -> Result<Vec<Thought>, Fault> {
    let waiting = turn.pending.get(&id).filter(|pending| !pending.awaits_head);
    let Some((query, unnamed)) = waiting.and_then(|own| Some((own.request.recalls?, own.request.recalls_unnamed)))
    else {
        return Ok(Vec::new());
    };
    let (mut found, beliefs) = turn.inputs.look(|tables| tables.remembered(query, Some((id, unnamed))))?;
    let best = found.first().map_or(0.0, |best| best.likeness.score());
    found.retain(|one| {
        best >= relevance_min(beliefs) && one.likeness.score() >= BESIDE_MIN.max(best - RELEVANCE_SPREAD)
    });
    turn.outcome
        .steps
        .extend(found.iter().map(|one| Step::BeliefRetrieved { belief: one.belief, likeness: one.likeness }));
    Ok(found
        .iter()
        .map(|one| Thought::new(Subject::Recollection(id, Recalled::Belief(one.belief)), one.features()))
        .collect())
}

/// No belief is given without the others on its topic, or its corrections: any of them may be the one that holds.
pub(super) fn with_linked(
    turn: &mut Turn,
    mut beliefs: Vec<Belief>,
    is_wanted: impl Fn(&Link) -> bool,
) -> Result<(Vec<Belief>, Vec<Link>), Fault> {
    for belief in beliefs.clone() {
        let mut linked = belief.linked_among(turn.find(RecordQuery::Linked(belief.topic))?);
        linked.retain(|own| beliefs.iter().all(|known| known.id != own.id));
        beliefs.append(&mut linked);
    }
    let ids: Vec<BeliefId> = beliefs.iter().map(|own| own.id).collect();
    let mut links = turn.inputs.look(|tables| tables.links(&ids))?;
    links.retain(is_wanted);
    for link in &links {
        let has = |beliefs: &[Belief], id| beliefs.iter().any(|own| own.id == id);
        match [link.earlier, link.later].map(|id| has(&beliefs, id)) {
            [true, false] => beliefs.extend(turn.get::<Belief>(link.later.0)?),
            [false, true] => beliefs.extend(turn.get::<Belief>(link.earlier.0)?),
            _ => {}
        }
    }
    Ok((beliefs, links))
}

fn last_said(belief: &Belief) -> Moment {
    Moment { at: belief.last_at(), ..belief.when }
}

pub(super) fn reminder(fact: &Belief) -> Line {
    let day = last_said(fact).local().date();
    match fact.is_owners {
        true => Line::new(format!("You said on {day}: “{{}}”"), [fact.text]),
        false => Line::new(format!("{{}} said on {day}: “{{}}”"), [fact.source, fact.text]),
    }
}

pub(super) fn reminders(turn: &mut Turn, view: &View) -> Result<Vec<Thought>, Fault> {
    let mut thoughts = Vec::new();
    for seen in
        view.notable().filter(|seen| seen.is_an_alarm() && !seen.is_an_echo).take(super::attention::WORKSPACE_PLACES)
    {
        let (found, _) = turn.inputs.look(|tables| tables.remembered(seen.observation.text, None))?;
        for one in found.iter().filter(|one| one.likeness.score() >= REMINDER_MIN).take(REMINDERS_MAX) {
            let Some(belief) = turn.get::<Belief>(one.belief.0)? else { continue };
            let features = Features { urgency: 0.5, ..one.features() };
            let thought = Thought::new(Subject::Reminder(seen.observation.id, belief.id), features);
            let facts = with_linked(turn, vec![belief], |link| link.is_a_reply || link.is_a_sure_change())?
                .0
                .into_iter()
                .filter(|own| own.kind == Kind::Fact);
            let mut facts: Vec<Belief> = facts.collect();
            facts.sort_by_key(Belief::order);
            thoughts.extend(facts.iter().map(reminder).reduce(Line::and).map(|line| thought.saying(line)));
        }
    }
    Ok(thoughts)
}

fn worded(turn: &mut Turn, belief: &Belief, all: &[Belief], links: &[Link]) -> Result<String, Fault> {
    let (text, source) = (quoted(&turn.inputs.text(belief.text)?), quoted(&turn.inputs.text(belief.source)?));
    let is_linked = all.iter().any(|own| own.id != belief.id && own.topic == belief.topic)
        || links.iter().any(|link| [link.earlier, link.later].contains(&belief.id));
    let (last, mut text) = (last_said(belief), text);
    // "He cancelled" means nothing where other notes stand between it and its subject.
    let place = |id| all.iter().position(|own| own.id == id);
    let subject =
        links.iter().find(|link| link.is_a_reply && link.later == belief.id).and_then(|link| place(link.earlier));
    if let Some(at) = subject.filter(|at| Some(at + 1) != place(belief.id)) {
        text += &format!(", in reply to {}", quoted(&turn.inputs.text(all[at].text)?));
    }
    let is_corrected = links.iter().any(|link| link.earlier == belief.id && link.is_a_sure_change());
    let (day, today) = (last.local().date(), Moment { at: turn.now, ..last }.local().date());
    let doubt = match belief.status {
        Status::Contested => ", disputed",
        _ if is_corrected || belief.follower(all).is_some() => ", a later note may change this",
        _ => "",
    };
    Ok(match belief.kind {
        Kind::Fact if belief.is_owners && doubt.is_empty() && !is_linked && day == today => format!("- {text}"),
        Kind::Fact if belief.is_owners => format!("- {text} (I said this on {day}{doubt})"),
        Kind::Fact => format!("- {source} said: {text} (on {day}{doubt})"),
        Kind::Observation => format!("- {text} (reported by {source} at {}{doubt})", last.to_the_minute()),
        Kind::Hypothesis if belief.effect.is_none() => format!("- {text} (I confirmed this)"),
        Kind::Hypothesis => format!("- {text} (a pattern in past reports)"),
    })
}

/// Notes which beliefs a request rests on, so that forgetting or changing one reaches its answer.
/// Returns them as the start of a prompt, in the order in which they were said.
pub(super) fn use_beliefs(turn: &mut Turn, request: RequestId, recalled: &[Recalled]) -> Result<Option<String>, Fault> {
    let mut beliefs = Vec::new();
    for id in recalled.iter().filter_map(Recalled::belief) {
        beliefs.extend(turn.get::<Belief>(id.0)?.filter(Belief::is_recallable));
    }
    let Some(best) = beliefs.first().map(|best| best.id) else { return Ok(None) };
    if let Some(query) = turn.pending.get(&request).and_then(|own| own.request.recalls) {
        for id in turn.inputs.look(|tables| tables.successors(best, query))? {
            if beliefs.iter().all(|own| own.id != id) {
                beliefs.extend(turn.get::<Belief>(id.0)?.filter(Belief::is_recallable));
            }
        }
    }
    let (mut beliefs, links) = with_linked(turn, beliefs, |_| true)?;
    let facts =
        beliefs.iter().map(|own| RecalledBelief { belief: own.id, text: own.text, source: own.source }).collect();
    turn.outcome.steps.push(Step::FactsRecalled { facts });
    turn.outcome.writes.extend(beliefs.iter().map(|own| Write::Use { request, belief: own.id, is_origin: false }));
    beliefs.sort_by_key(Belief::order);
    let lines: Vec<String> =
        beliefs.iter().map(|belief| worded(turn, belief, &beliefs, &links)).collect::<Result<_, _>>()?;
    Ok(Some(format!("Notes that I made earlier, oldest first. Use them if they help:\n{}\n\n", lines.join("\n"))))
}
