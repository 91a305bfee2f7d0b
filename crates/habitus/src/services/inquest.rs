//! Reads the sensors' history for a "why", and turns what stands out in it into the records of a run of expansion.

use super::gathering::Gatherer;
use crate::clock::moment;
use anyhow::Result;
use habitus_cognition::classifier::{EFFECTS, RECORDS};
use habitus_cognition::expansion::{Note, Part};
use habitus_cognition::memory::belief::{Belief, Kind, Status};
use habitus_cognition::records::Goal;
use habitus_cognition::sensors::causes::{Meaning, Oddity, Remark, Witness, investigate};
use habitus_cognition::sensors::effects::Effects;
use habitus_cognition::sensors::{Origin, Watched, episodes};
use habitus_method::BeliefId;

/// What was said in this time may be a cause, and so many of the likest facts may be rules.
const REMARKS_MILLIS: i64 = 5 * 86_400_000;
const REMARKS_MAX: u32 = 60;
const RULES_MAX: usize = 8;
/// Of each sensor, and of all.
const EPISODES_MAX: usize = 4;
const ODDITIES_MAX: usize = 100;
const BYSTANDERS_MAX: usize = 6;
/// Amounts that were read from words have a history only after so many.
const REPORTS_MIN: u32 = 20;

fn meaning(gatherer: &Gatherer, text: &str) -> Meaning {
    Meaning::new(text, gatherer.vector_of(text).unwrap_or_default())
}

fn effects(gatherer: &Gatherer, text: &str) -> Effects {
    Effects(EFFECTS.chances_with(text, &gatherer.models.leaning(&EFFECTS, text)))
}

/// Each with what was believed when it began, by which it is cited.
fn oddities(gatherer: &Gatherer, now: i64) -> Result<(Vec<Oddity>, Vec<Belief>)> {
    let (store, mut found) = (gatherer.store, Vec::new());
    for Watched { entity, sensor } in store.sensors().all()? {
        if !entity.is_from_words() || sensor.reports >= REPORTS_MIN {
            let mut own = episodes::find(&entity, &store.sensors().states(&sensor, now)?, now);
            own.sort_by(|a, b| b.oddity.total_cmp(&a.oddity));
            found.extend(own.into_iter().take(EPISODES_MAX).map(|episode| (entity.clone(), sensor.clone(), episode)));
        }
    }
    found.sort_by(|a, b| b.2.oddity.total_cmp(&a.2.oddity));
    let (limits, mut cited) = (store.sensors().limits()?, Vec::new());
    for (entity, sensor, episode) in found.into_iter().take(ODDITIES_MAX) {
        let mut said = Vec::new();
        for limit in limits.iter().filter(|limit| limit.topic == sensor.topic) {
            let text = match limit.origin {
                Origin::Fact(id) => store.records().get::<Belief>(id.0)?.map(|fact| fact.text),
                Origin::Goal(id) => store.records().get::<Goal>(id.0)?.map(|goal| goal.text),
            };
            said.extend(text.map(|text| store.texts().text(text)).transpose()?);
        }
        if let Some(belief) = store.sensors().belief_at(&sensor, episode.start)? {
            cited.push((
                Oddity::new(entity, episode, &said, &|text| meaning(gatherer, text), &|text| effects(gatherer, text)),
                belief,
            ));
        }
    }
    Ok(cited.into_iter().unzip())
}

fn remarks(gatherer: &Gatherer, request: &str, oddities: &[Oddity], now: i64) -> Result<Vec<Note>> {
    let mut beliefs = gatherer.store.sensors().remarks_since(now - REMARKS_MILLIS, REMARKS_MAX)?;
    let mut names = Vec::from_iter(oddities.iter().map(|own| (own.entity.name.as_str(), RULES_MAX / 2)));
    names.sort_unstable();
    names.dedup();
    for (text, most) in names.into_iter().chain([(request, RULES_MAX)]) {
        let likest = gatherer.likest_of(text, most, |own| own.kind == Kind::Fact)?;
        beliefs.extend(likest.into_iter().map(|(fact, _)| fact));
    }
    beliefs.sort_by_key(|own| own.id);
    beliefs.dedup();
    let notes = beliefs.iter().map(|belief| gatherer.as_note(belief)).collect::<Result<Vec<_>>>()?;
    // A question that describes its trouble may have been picked up as a fact.
    Ok(notes.into_iter().filter(|note| !note.is_a_state && !request.contains(&note.text)).collect())
}

/// `None` if the sensors show neither the trouble nor a cause of it. The owner has ruled out those that are `cleared`.
pub(super) fn notes(gatherer: &Gatherer, request: &str, cleared: &[BeliefId]) -> Result<Option<Vec<Note>>> {
    let now = gatherer.clock.now();
    let (oddities, beliefs) = oddities(gatherer, now)?;
    if oddities.is_empty() {
        return Ok(None);
    }
    let said = remarks(gatherer, request, &oddities, now)?;
    let remark = |note: &Note| {
        let roles = RECORDS.chances_with(&note.text, &note.leaning);
        Remark::new(note.last.at, meaning(gatherer, &note.text), &roles, effects(gatherer, &note.text))
    };
    let mut inquest = investigate(
        &meaning(gatherer, request),
        &effects(gatherer, request),
        &oddities,
        &Vec::from_iter(said.iter().map(remark)),
        now,
    );
    let note = |witness, part| match witness {
        Witness::Remark(at) => anyhow::Ok(Note { part: Some(part), ..said[at].clone() }),
        Witness::Oddity(at) => {
            let (episode, cited) = (&oddities[at].episode, gatherer.as_note(&beliefs[at])?);
            let (text, last) = (episode.text.clone(), moment(episode.start));
            Ok(Note { text, first_at: episode.start, last, status: Status::Likely, part: Some(part), ..cited })
        }
    };
    inquest.suspects.retain(|own| {
        !cleared.contains(&match own.witness {
            Witness::Oddity(at) => beliefs[at].id,
            Witness::Remark(at) => said[at].id,
        })
    });
    let prime = inquest.prime_suspect();
    if inquest.trouble.is_none() && !prime.is_some_and(|own| matches!(own.witness, Witness::Oddity(_))) {
        return Ok(None);
    }
    let mut parts = Vec::from_iter(inquest.trouble.map(|at| (Witness::Oddity(at), Part::Trouble)));
    parts.extend(prime.map(|own| (own.witness, Part::Suspect(own.strength))));
    parts.extend(prime.and_then(|own| own.rule).map(|at| (Witness::Remark(at), Part::Rule)));
    let others = inquest.suspects.iter().filter(|own| parts.iter().all(|(witness, _)| *witness != own.witness));
    parts.append(&mut others.take(BYSTANDERS_MAX).map(|own| (own.witness, Part::Bystander)).collect());
    parts.into_iter().map(|(witness, part)| note(witness, part)).collect::<Result<_>>().map(Some)
}
