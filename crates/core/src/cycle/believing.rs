//! Takes a statement in: as a new belief, as evidence for a held one, after one, or against one.
//!
//! What is read from wording only links beliefs. One is retired by the owner, or by its sensor's next reading.

use super::motivation::Stir;
use super::processes::HOUR;
use super::{Fault, Step, Turn, Write, agenda};
use habitus_cognition::memory::belief::{Belief, Evidence, Kind, LINKED_MAX, Moment, RETRY_MILLIS, Status};
use habitus_cognition::memory::claim::{Claim, Relation};
use habitus_cognition::memory::repeat::{has_same_words, is_next_reading};
use habitus_cognition::records::RecordQuery;
use habitus_method::{BeliefId, TextId};
use serde::Serialize;

/// Two sensors disagree only if their reports are this close in time. Otherwise the world has changed.
const DISAGREEMENT_WINDOW: i64 = HOUR;
const BACKDATED_MIN: i64 = 60_000;
const JUMP_MIN: f64 = 0.3;

pub(super) struct Assertion {
    pub kind: Kind,
    pub text: String,
    pub topic: String,
    pub claim: Option<Claim>,
    pub is_owners: bool,
    pub when: Moment,
    pub evidence: Evidence,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Noted {
    pub belief: BeliefId,
    pub text: TextId,
    pub is_new: bool,
    /// It is retired, or a later statement reads as a change of it.
    pub is_history: bool,
    /// The others on its topic, which stay.
    pub linked: Vec<(BeliefId, TextId)>,
    /// Those of them that it reads as a change of.
    pub follows: Vec<BeliefId>,
    pub replaced: Vec<(BeliefId, TextId)>,
    pub contests: Vec<(BeliefId, TextId)>,
}

impl Noted {
    pub(super) fn known(belief: &Belief) -> Self {
        Self {
            belief: belief.id,
            text: belief.text,
            is_new: false,
            is_history: !belief.is_recallable() || belief.followed_by.is_some(),
            linked: Vec::new(),
            follows: Vec::new(),
            replaced: Vec::new(),
            contests: Vec::new(),
        }
    }
}

/// What is said now is the latest, even if the clock has been set back.
pub(super) fn is_backdated(turn: &Turn, when: Moment) -> bool {
    when.at < turn.now - BACKDATED_MIN
}

impl Assertion {
    fn is_by_the_sensor_of(&self, held: &Belief) -> bool {
        self.kind == Kind::Observation && held.kind == Kind::Observation && held.is_backed_by(self.evidence.source)
    }

    /// "The boiler failed" on two days is two failures. So may be any dated line that cannot be read.
    fn is_another_event(&self, held: &Belief, is_backdated: bool) -> bool {
        self.claim.as_ref().map_or(is_backdated, Claim::is_an_event)
            && self.when.local().date() != held.when.local().date()
    }

    fn relation(&self, held: &Belief, held_text: &str, is_backdated: bool) -> Relation {
        let read = if held.kind == Kind::Observation { Claim::of_reading } else { Claim::of_statement };
        let claims = self.claim.as_ref().zip(read(held_text));
        let relation = claims.as_ref().map_or(Relation::Compatible, |(own, other)| own.relation(other));
        let is_repeated = relation != Relation::Excludes && has_same_words(&self.text, held_text);
        // Two thermometers never quite agree.
        let amounts = claims.and_then(|(own, other)| own.amount.zip(other.amount));
        let is_near = amounts.is_some_and(|(own, other)| (own - other).abs() <= (0.1 * other.abs()).max(1.5));
        match (self.kind, relation) {
            (Kind::Fact, _) if is_repeated && !self.is_another_event(held, is_backdated) => Relation::Same,
            // Other words may say more than was read in them, so they are kept.
            (Kind::Fact, Relation::Same) => Relation::Compatible,
            (Kind::Fact, _) | (_, Relation::Same) => relation,
            _ if is_repeated => Relation::Same,
            _ if self.is_by_the_sensor_of(held) => Relation::Excludes,
            _ if is_near && held.kind == Kind::Observation => Relation::Compatible,
            _ => relation,
        }
    }

    /// Whether two statements that exclude each other tell of a change, and of no dispute.
    fn is_a_change_from(&self, held: &Belief) -> bool {
        let is_fleeting = self.kind == Kind::Observation
            && self
                .claim
                .as_ref()
                .is_some_and(|claim| if held.kind == Kind::Fact { claim.is_a_state() } else { claim.is_fleeting() });
        self.is_owners
            || held.is_backed_by(self.evidence.source)
            || is_fleeting && (self.when.at - held.last_at()).abs() > DISAGREEMENT_WINDOW
    }
}

pub(super) fn update(turn: &mut Turn, belief: &Belief) -> Result<(), Fault> {
    turn.outcome.steps.push(Step::BeliefUpdated {
        belief: belief.id,
        status: belief.status,
        confidence: belief.confidence(),
    });
    turn.file(belief).map(drop)
}

pub(super) fn form(turn: &mut Turn, mut belief: Belief) -> Result<Belief, Fault> {
    belief.status = belief.earned_status();
    belief.id = BeliefId(turn.file(&belief)?);
    let Belief { id, kind, text, source, .. } = belief;
    turn.outcome.steps.push(Step::BeliefFormed { belief: id, kind, text, source, confidence: belief.confidence() });
    Ok(belief)
}

pub(super) fn supersede(turn: &mut Turn, old: Belief, by: BeliefId) -> Result<(), Fault> {
    turn.outcome.steps.push(Step::BeliefSuperseded { belief: old.id, by, text: old.text });
    turn.outcome.writes.push(Write::OutdateAnswers(old.id));
    let rival = old.rival;
    turn.file(&Belief { status: Status::Superseded, superseded_by: Some(by), followed_by: None, ..old })?;
    free_the_rival(turn, rival)
}

/// The earlier belief stays, and is no longer a side in any dispute.
fn follow(turn: &mut Turn, earlier: Belief, by: BeliefId) -> Result<(), Fault> {
    let earlier = Belief { followed_by: Some(by), ..earlier };
    turn.outcome.writes.push(Write::OutdateAnswers(earlier.id));
    if earlier.status != Status::Contested {
        return update(turn, &earlier);
    }
    let rival = earlier.rival;
    acquit(turn, earlier)?;
    free_the_rival(turn, rival)
}

pub(super) fn contested_rival(turn: &mut Turn, rival: Option<BeliefId>) -> Result<Option<Belief>, Fault> {
    let rival = rival.map(|id| turn.get::<Belief>(id.0)).transpose()?.flatten();
    Ok(rival.filter(|rival| rival.status == Status::Contested))
}

pub(super) fn free_the_rival(turn: &mut Turn, rival: Option<BeliefId>) -> Result<(), Fault> {
    contested_rival(turn, rival)?.map_or(Ok(()), |rival| end_a_contest(turn, rival.topic))
}

pub(super) fn acquit(turn: &mut Turn, mut belief: Belief) -> Result<(), Fault> {
    belief.evidence.retain(|evidence| evidence.weight > 0.0);
    turn.state.motivation.stir(Stir::Settled);
    update(turn, &Belief { status: belief.earned_status(), ..belief })
}

/// A contested belief that has no rival left goes by its evidence again.
pub(super) fn end_a_contest(turn: &mut Turn, topic: TextId) -> Result<(), Fault> {
    let contested: Vec<Belief> = turn
        .find::<Belief>(RecordQuery::Topic(topic))?
        .into_iter()
        .filter(|own| own.status == Status::Contested)
        .collect();
    if let [last] = &contested[..]
        && contested_rival(turn, last.rival)?.is_none()
    {
        acquit(turn, last.clone())?;
    }
    agenda::close_lapsed_questions(turn)
}

pub(super) fn contest(turn: &mut Turn, one: &mut Belief, other: &mut Belief) -> Result<(), Fault> {
    let against = |belief: &Belief| {
        belief.evidence.first().map(|own| Evidence { weight: -own.weight / 2.0, times: 1, ..own.clone() })
    };
    for (objection, belief) in [against(other), against(one)].into_iter().zip([&mut *one, &mut *other]) {
        belief.is_questioned &= belief.status == Status::Contested;
        belief.status = Status::Contested;
        objection.map(|objection| belief.weigh(objection, false));
        update(turn, belief)?;
    }
    turn.outcome.steps.push(Step::Contradiction { belief: one.id, other: other.id });
    turn.state.motivation.stir(Stir::Conflict);
    turn.noticed.wants_thought = true;
    Ok(())
}

fn support(turn: &mut Turn, mut belief: Belief, said: &Assertion) -> Result<Belief, Fault> {
    let before = belief.confidence();
    // The owner is one source, by whichever way the words come.
    let is_a_retry = said.is_owners && belief.is_owners && (said.when.at - belief.last_at()).abs() < RETRY_MILLIS;
    if !is_a_retry && belief.weigh(said.evidence.clone(), false) {
        // Once someone has stated it, no sensor retires it.
        if said.kind == Kind::Fact {
            belief.kind = Kind::Fact;
        }
        if said.is_owners {
            belief.is_owners = true;
        } else if belief.confidence() - before >= JUMP_MIN && belief.status != Status::Contested {
            turn.noticed.jumps.push((belief.id, belief.text, before, belief.confidence()));
        }
        update(turn, &belief)?;
    }
    Ok(belief)
}

/// The owner has ruled against these words, and their sensor has said nothing else since.
fn overruled(turn: &mut Turn, said: &Assertion, text: TextId, held: &[Belief]) -> Result<Option<Belief>, Fault> {
    let source = said.evidence.source;
    if said.kind != Kind::Observation || held.is_empty() || held.iter().any(|own| own.is_backed_by(source)) {
        return Ok(None);
    }
    let lost = |old: &Belief| old.is_backed_by(source) && held.iter().any(|own| old.superseded_by == Some(own.id));
    Ok(turn.find::<Belief>(RecordQuery::Worded(text, i64::MAX))?.into_iter().find(lost))
}

/// The held beliefs of a topic, by what a statement does to them.
#[derive(Default)]
struct Sorted {
    same: Option<Belief>,
    /// Its sensor's other readings of the same quantity.
    readings: Vec<Belief>,
    /// Those that it excludes, and that nothing has followed yet.
    rivals: Vec<Belief>,
}

fn sort(turn: &mut Turn, said: &Assertion, held: &[Belief]) -> Result<Sorted, Fault> {
    let (mut sorted, is_backdated) = (Sorted::default(), is_backdated(turn, said.when));
    // A source that goes on and on in one wording is a sensor, even if its quantity cannot be read.
    let reports: Vec<&Belief> = held.iter().filter(|own| said.is_by_the_sensor_of(own)).collect();
    let oldest = reports.first().filter(|_| reports.len() >= LINKED_MAX).map(|own| own.id);
    for own in held {
        let words = turn.inputs.text(own.text)?;
        let follower = held.iter().find(|later| own.followed_by == Some(later.id));
        // Reading a claim is the cost here, and a fact's past matters only if it is repeated.
        if said.kind == Kind::Fact && follower.is_some() && !has_same_words(&said.text, &words) {
            continue;
        }
        let stood_then = follower.is_none_or(|later| is_backdated && said.when.at < later.when.at);
        match said.relation(own, &words, is_backdated) {
            Relation::Same if stood_then => sorted.same = Some(own.clone()),
            _ if said.is_by_the_sensor_of(own) && (oldest == Some(own.id) || is_next_reading(&words, &said.text)) => {
                sorted.readings.push(own.clone());
            }
            Relation::Excludes if follower.is_none() => sorted.rivals.push(own.clone()),
            _ => {}
        }
    }
    Ok(sorted)
}

/// An entity has one state, which its next report replaces. `is_first` retires what it reported in other words before.
pub(super) fn believe_a_state(turn: &mut Turn, said: &Assertion, is_first: bool) -> Result<(), Fault> {
    let (text, topic) = (turn.inputs.keep(&said.text)?, turn.inputs.keep(&said.topic)?);
    let mut held: Vec<Belief> = turn.find(RecordQuery::Topic(topic))?;
    if let Some(same) = held.iter().find(|own| own.text == text) {
        return support(turn, same.clone(), said).map(drop);
    }
    if is_first && said.topic.ends_with(&format!("\n{}", turn.inputs.text(said.evidence.source)?)) {
        held.extend(
            turn.find::<Belief>(RecordQuery::Source(said.evidence.source))?
                .into_iter()
                .filter(|own| own.kind == Kind::Observation),
        );
    }
    let new = Belief::new(Kind::Observation, text, topic, said.when, vec![said.evidence.clone()]);
    let belief = form(turn, Belief { is_questioned: true, ..new })?;
    match held.iter().find(|own| own.topic == topic && own.last_at() > said.when.at) {
        Some(later) => supersede(turn, belief, later.id),
        None => held.into_iter().try_for_each(|old| supersede(turn, old, belief.id)),
    }
}

pub(super) fn believe(turn: &mut Turn, said: &Assertion) -> Result<Noted, Fault> {
    let (text, topic) = (turn.inputs.keep(&said.text)?, turn.inputs.keep(&said.topic)?);
    let &Assertion { kind, is_owners, when, .. } = said;
    // A sensor has to find its own last reading, however many others report.
    let query = if kind == Kind::Observation { RecordQuery::Topic(topic) } else { RecordQuery::Linked(topic) };
    let mut held: Vec<Belief> = turn.find(query)?;
    held.retain(|own| own.effect.is_none());
    if let Some(old) = overruled(turn, said, text, &held)? {
        return Ok(Noted::known(&old));
    }
    let Sorted { same, readings, rivals } = sort(turn, said, &held)?;
    let is_new = same.is_none();
    let mut belief = match same {
        Some(held) => support(turn, held, said)?,
        None => form(
            turn,
            Belief {
                is_owners,
                is_questioned: said.claim.as_ref().is_none_or(|claim| claim.amount.is_some()),
                ..Belief::new(kind, text, topic, when, vec![said.evidence.clone()])
            },
        )?,
    };
    let mut noted = Noted { is_new, is_history: belief.follower(&held).is_some(), ..Noted::known(&belief) };
    let (is_backdated, last_at) = (is_backdated(turn, when), belief.last_at());
    let is_later = |other: &Belief| is_backdated && other.last_at() > last_at;
    if let Some(later) = readings.iter().find(|reading| is_new && is_later(reading)) {
        return supersede(turn, belief, later.id).map(|()| Noted { is_history: true, ..noted });
    }
    for reading in readings.into_iter().filter(|reading| !is_later(reading)) {
        noted.replaced.push((reading.id, reading.text));
        supersede(turn, reading, belief.id)?;
    }
    let later = rivals.iter().find(|rival| said.is_a_change_from(rival) && is_later(rival)).map(|rival| rival.id);
    for mut rival in rivals {
        if said.is_a_change_from(&rival) {
            if !is_later(&rival) {
                noted.follows.push(rival.id);
                follow(turn, rival, belief.id)?;
            }
        } else if later.is_none()
            && (is_new || rival.status != Status::Contested && rival.rival != Some(belief.id))
            && !(kind == Kind::Observation && agenda::were_let_stand(turn, &rival, &belief, said.claim.as_ref())?)
        {
            noted.contests.push((rival.id, rival.text));
            contest(turn, &mut rival, &mut belief)?;
        }
    }
    if let Some(later) = later.filter(|_| !noted.is_history) {
        noted.is_history = true;
        follow(turn, belief.clone(), later)?;
    }
    if held.iter().any(|own| [Status::Contested, Status::Tentative].contains(&own.status)) {
        end_a_contest(turn, topic)?;
    }
    held.retain(|own| noted.replaced.iter().all(|(id, _)| *id != own.id));
    for own in held.iter_mut().filter(|own| noted.follows.contains(&own.id)) {
        own.followed_by = Some(belief.id);
    }
    let held = belief.linked_among(held);
    noted.linked = held.iter().map(|own| (own.id, own.text)).collect();
    if is_new {
        turn.outcome.writes.extend(held.iter().map(|own| Write::OutdateAnswers(own.id)));
    }
    if is_new && kind == Kind::Fact {
        turn.outcome.writes.push(Write::OutdateAnswersLike(text));
    }
    turn.noticed.wants_thought |= belief.wants_a_question() || !turn.noticed.jumps.is_empty();
    Ok(noted)
}
