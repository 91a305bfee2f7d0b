//! Takes in the facts that the owner tells, or that a file holds.

use super::believing::{self, Assertion, Noted};
use super::{Effect, Fault, Statement, Turn};
use habitus_cognition::memory::belief::{Belief, Evidence, Kind, OWNERS_WEIGHT};
use habitus_cognition::memory::claim::Claim;
use habitus_cognition::memory::{dates, speaker};
use habitus_cognition::records::{Actor, Line, Record, RecordQuery};
use habitus_method::{BeliefId, Error};

/// In log-odds.
const OTHERS_WEIGHT: f64 = 1.5;
/// More statements than this at once are one episode.
const EPISODES_MAX: usize = 5;

fn assertion(turn: &mut Turn, statement: &Statement) -> Result<Assertion, Fault> {
    let Statement { text: said, source, is_owners, when, .. } = *statement;
    let text = dates::resolved(&turn.inputs.text(said)?, when.local().date());
    let (claim, name) = (Claim::of_statement(&text), turn.inputs.text(source)?);
    let topic = speaker::topic(&text, claim.as_ref(), (!is_owners).then_some(&name));
    let weight = if is_owners { OWNERS_WEIGHT } else { OTHERS_WEIGHT };
    let evidence = Evidence { source, weight, times: 1, at: when.at, said };
    Ok(Assertion { kind: Kind::Fact, text, topic, claim, is_owners, when, evidence })
}

pub(super) fn take_statement(turn: &mut Turn, statement: &Statement) -> Result<Noted, Fault> {
    let said = assertion(turn, statement)?;
    believing::believe(turn, &said)
}

/// A file that is read again must not undo what has been said or rejected since, nor repeat its own history.
fn read_before(turn: &mut Turn, said: &Assertion, file: &[Statement]) -> Result<Option<Belief>, Fault> {
    let (text, source, at) = (turn.inputs.keep(&said.text)?, said.evidence.source, said.when.at);
    let earlier: Vec<Belief> = turn.find(RecordQuery::Worded(text, at))?;
    let latest = earlier.into_iter().filter(|old| old.is_backed_by(source)).max_by_key(Belief::order);
    let Some(old) = latest else { return Ok(None) };
    if believing::is_backdated(turn, said.when) {
        // A day alone stands for its last minute, or for the time of reading while that day lasts.
        let time = said.when.local();
        let is_that_day = time.date() == old.when.local().date() && (time.hour(), time.minute()) == (23, 59);
        return Ok((at <= old.last_at() || is_that_day).then_some(old));
    }
    let follower = old.followed_by.map(|id| turn.get::<Belief>(id.0)).transpose()?.flatten();
    let was_edited_back = follower.is_some_and(|later| {
        later.evidence.iter().any(|own| own.source == source && file.iter().all(|line| line.text != own.said))
    });
    Ok((!was_edited_back).then_some(old))
}

/// The owner names the belief that a new fact takes the place of.
pub(super) fn replace(turn: &mut Turn, id: BeliefId, noted: &mut Noted) -> Result<(), Fault> {
    let Some(old) = turn.get::<Belief>(id.0)?.filter(Record::is_open) else {
        return turn
            .refuse(Error::not_found(format!("current fact {id}")).hint("`habitus recall` shows each fact's id"));
    };
    if id == noted.belief {
        return turn.refuse(Error::refused(format!("fact {id} says that already")));
    }
    noted.linked.retain(|(linked, _)| *linked != id);
    noted.replaced.push((id, old.text));
    let topic = old.topic;
    believing::supersede(turn, old, noted.belief)?;
    believing::end_a_contest(turn, topic)
}

pub(super) fn note_fact(turn: &mut Turn, noted: &Noted) -> Result<(), Fault> {
    let line = match noted.replaced.first() {
        Some((_, old)) => Line::new("“{}” replaced “{}”", [noted.text, *old]),
        None if noted.is_new => match turn.get::<Belief>(noted.belief.0)?.filter(|fact| !fact.is_owners) {
            Some(fact) => Line::new("Remembered that {} said “{}”", [fact.source, fact.text]),
            None => Line::new("Remembered “{}”", [noted.text]),
        },
        None => return Ok(()),
    };
    turn.note(Some(Actor::Owner), line)
}

pub(super) fn on_told(turn: &mut Turn, statements: &[Statement]) -> Result<(), Fault> {
    let mut all: Vec<Noted> = Vec::new();
    for statement in statements {
        let said = assertion(turn, statement)?;
        let known = if statement.is_from_a_file { read_before(turn, &said, statements)? } else { None };
        // A file may come back to what it said a few lines above.
        let mut noted = match known.filter(|old| !all.iter().any(|own| own.is_new && own.belief == old.id)) {
            Some(old) => Noted::known(&old),
            None => believing::believe(turn, &said)?,
        };
        if let Some(old) = statement.replaces {
            replace(turn, old, &mut noted)?;
        }
        all.push(noted);
    }
    match all.iter().filter(|noted| noted.is_new).count() {
        ..=EPISODES_MAX => all.iter().try_for_each(|noted| note_fact(turn, noted))?,
        new => turn.note(
            Some(Actor::Owner),
            Line::new(format!("Remembered {new} facts from {{}}."), [statements[0].source]),
        )?,
    }
    turn.outcome.effects.extend(all.into_iter().map(Effect::Noted));
    Ok(())
}
