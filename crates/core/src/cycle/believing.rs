//! Takes a statement in: as a new belief, as evidence for a held one, in the place of one, or against one.

use super::motivation::Stir;
use super::processes::HOUR;
use super::{Effect, Fault, Statement, Step, Turn, Write, agenda};
use habitus_cognition::memory::belief::{Belief, Evidence, Kind, Moment, OWNERS_WEIGHT, RETRY_MILLIS, Status};
use habitus_cognition::memory::claim::{Claim, Relation, wording};
use habitus_cognition::memory::dates;
use habitus_cognition::records::{Actor, Line, RecordQuery};
use habitus_method::{BeliefId, TextId};
use serde::Serialize;

/// Two sensors disagree only if their reports are this close in time. Otherwise the world has changed.
const DISAGREEMENT_WINDOW: i64 = HOUR;
const BACKDATED_MIN: i64 = 60_000;
const JUMP_MIN: f64 = 0.3;
/// More statements than this at once are one episode.
const EPISODES_MAX: usize = 5;

pub(super) struct Assertion {
    pub kind: Kind,
    pub text: String,
    pub topic: String,
    pub claim: Option<Claim>,
    pub is_owners: bool,
    pub is_from_a_file: bool,
    pub when: Moment,
    pub evidence: Evidence,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Noted {
    pub belief: BeliefId,
    pub text: TextId,
    pub is_new: bool,
    /// A later statement had replaced it already.
    pub is_history: bool,
    pub replaced: Vec<(BeliefId, TextId)>,
    pub contests: Vec<(BeliefId, TextId)>,
}

impl Noted {
    fn known(belief: &Belief) -> Self {
        let is_history = belief.status == Status::Superseded;
        Self {
            belief: belief.id,
            text: belief.text,
            is_new: false,
            is_history,
            replaced: Vec::new(),
            contests: Vec::new(),
        }
    }
}

impl Assertion {
    fn relation(&self, held: &Belief, held_text: &str) -> Relation {
        let is_its_own = held.is_backed_by(self.evidence.source);
        let read = if held.kind == Kind::Observation { Claim::of_reading } else { Claim::of_statement };
        match (&self.claim, read(held_text)) {
            (Some(own), Some(other)) => match (own.relation(&other), own.amount.zip(other.amount)) {
                // Two thermometers never quite agree.
                (Relation::Excludes, Some((own, other)))
                    if self.kind == Kind::Observation
                        && held.kind == Kind::Observation
                        && !is_its_own
                        && (own - other).abs() <= (0.1 * other.abs()).max(1.5) =>
                {
                    Relation::Compatible
                }
                (Relation::Compatible, _) if wording(&self.text) == wording(held_text) => Relation::Same,
                (Relation::Compatible, _)
                    if self.kind == Kind::Observation && held.kind == Kind::Observation && is_its_own =>
                {
                    Relation::Excludes
                }
                (relation, _) => relation,
            },
            _ if wording(&self.text) == wording(held_text) => Relation::Same,
            _ if self.kind == Kind::Observation && is_its_own => Relation::Excludes,
            _ => Relation::Compatible,
        }
    }

    /// Whether the later of two statements that exclude each other simply wins.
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
    turn.file(&Belief { status: Status::Superseded, superseded_by: Some(by), ..old })?;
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
        if said.is_owners {
            (belief.kind, belief.is_owners) = (Kind::Fact, true);
        } else if belief.confidence() - before >= JUMP_MIN && belief.status != Status::Contested {
            turn.noticed.jumps.push((belief.id, belief.text, before, belief.confidence()));
        }
        update(turn, &belief)?;
    }
    Ok(belief)
}

/// A file that is read again must not undo what has been said since, nor repeat its own history.
fn read_before(turn: &mut Turn, said: &Assertion, text: TextId, rivals: &[Belief]) -> Result<Option<Belief>, Fault> {
    if !said.is_from_a_file || rivals.is_empty() {
        return Ok(None);
    }
    let source = said.evidence.source;
    let is_overruled = |old: &Belief| {
        old.when == said.when && rivals.iter().all(|rival| rival.when != said.when)
            || rivals.iter().all(|rival| !rival.is_backed_by(source))
    };
    Ok(turn
        .find::<Belief>(RecordQuery::Text(text))?
        .into_iter()
        .find(|old| old.is_backed_by(source) && is_overruled(old)))
}

pub(super) fn believe(turn: &mut Turn, said: &Assertion) -> Result<Noted, Fault> {
    let (text, topic) = (turn.inputs.keep(&said.text)?, turn.inputs.keep(&said.topic)?);
    let (mut same, mut rivals, mut was_in_doubt) = (None, Vec::new(), false);
    for held in turn.find::<Belief>(RecordQuery::Topic(topic))?.into_iter().filter(|held| held.effect.is_none()) {
        was_in_doubt |= [Status::Contested, Status::Tentative].contains(&held.status);
        match said.relation(&held, &turn.inputs.text(held.text)?) {
            Relation::Same => same = Some(held),
            Relation::Excludes => rivals.push(held),
            Relation::Compatible => {}
        }
    }
    if same.is_none()
        && let Some(old) = read_before(turn, said, text, &rivals)?
    {
        return Ok(Noted::known(&old));
    }
    let (is_new, &Assertion { kind, is_owners, when, .. }) = (same.is_none(), said);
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
    let mut noted = Noted { is_new, ..Noted::known(&belief) };
    // What is said now is the latest, even if the clock has been set back.
    let is_backdated = when.at < turn.now - BACKDATED_MIN;
    if let Some(later) =
        rivals.iter().find(|rival| is_new && is_backdated && said.is_a_change_from(rival) && rival.last_at() > when.at)
    {
        return supersede(turn, belief, later.id).map(|()| Noted { is_history: true, ..noted });
    }
    for mut rival in rivals {
        if said.is_a_change_from(&rival) {
            noted.replaced.push((rival.id, rival.text));
            supersede(turn, rival, belief.id)?;
        } else if is_new || rival.status != Status::Contested {
            noted.contests.push((rival.id, rival.text));
            contest(turn, &mut rival, &mut belief)?;
        }
    }
    if was_in_doubt {
        end_a_contest(turn, topic)?;
    }
    if is_new && kind == Kind::Fact {
        turn.outcome.writes.push(Write::OutdateAnswersLike(text));
    }
    turn.noticed.wants_thought |= belief.wants_a_question() || !turn.noticed.jumps.is_empty();
    Ok(noted)
}

pub(super) fn take_statement(turn: &mut Turn, statement: &Statement) -> Result<Noted, Fault> {
    let Statement { text: said, source, is_owners, is_from_a_file, when } = *statement;
    let text = dates::resolved(&turn.inputs.text(said)?, when.local().date());
    let claim = Claim::of_statement(&text);
    let topic = claim.as_ref().map_or_else(|| wording(&text), Claim::topic);
    let weight = if is_owners { OWNERS_WEIGHT } else { 1.5 };
    let evidence = Evidence { source, weight, times: 1, at: when.at, said };
    believe(turn, &Assertion { kind: Kind::Fact, text, topic, claim, is_owners, is_from_a_file, when, evidence })
}

pub(super) fn note_fact(turn: &mut Turn, noted: &Noted) -> Result<(), Fault> {
    let line = match noted.replaced.first() {
        Some((_, old)) => Line::new("“{}” replaced “{}”", [noted.text, *old]),
        None if noted.is_new => Line::new("Remembered “{}”", [noted.text]),
        None => return Ok(()),
    };
    turn.note(Some(Actor::Owner), line)
}

pub(super) fn on_told(turn: &mut Turn, statements: &[Statement]) -> Result<(), Fault> {
    let noted: Vec<Noted> =
        statements.iter().map(|statement| take_statement(turn, statement)).collect::<Result<_, _>>()?;
    match noted.iter().filter(|noted| noted.is_new).count() {
        ..=EPISODES_MAX => noted.iter().try_for_each(|noted| note_fact(turn, noted))?,
        new => turn.note(
            Some(Actor::Owner),
            Line::new(format!("Remembered {new} facts from {{}}."), [statements[0].source]),
        )?,
    }
    turn.outcome.effects.extend(noted.into_iter().map(Effect::Noted));
    Ok(())
}
