//! Gathers the records for a run of expansion, and picks the item of the agenda that is worth one.

use super::memory::QUERY_BYTES_MAX;
use crate::backend::Models;
use crate::clock::Clock;
use crate::training::check_embedder;
use anyhow::Result;
use habitus_cognition::classifier::RECORDS;
use habitus_cognition::expansion::{Aim, Case, JUST_BEFORE_MILLIS, Note, Strategy};
use habitus_cognition::memory::belief::{Belief, Kind, Moment, Status};
use habitus_cognition::records::{Doubt, Expansion, Matter, Question, RecordQuery};
use habitus_cognition::sensors::Entity;
use habitus_core::cycle::Brief;
use habitus_method::{BeliefId, QuestionId};
use habitus_store::{Query, Store};
use std::collections::BTreeMap;
use std::sync::Arc;

const LIKEST: usize = 14;
/// So many of the likest bring their own neighbours: in meaning, in time, and in their topic's history.
const ANCHORS: usize = 4;
const NEIGHBOURS: usize = 4;
const JUST_BEFORE_IDS: i64 = 30;
/// A source has a rhythm once it has reported this often.
const REPORTS_MIN: i64 = 4;
const RUNS_READ: u32 = 500;
/// However much news there is, an item is thought over this often, and a day apart.
const RUNS_AN_ITEM: usize = 2;
const DAY_MILLIS: i64 = 24 * 3_600_000;
/// A belief is news for an item if it is this like it.
const NEWS_MIN: f64 = 0.35;

#[derive(Clone, Copy)]
pub struct Gatherer<'a> {
    pub store: &'a Store,
    pub models: &'a Arc<Models>,
    pub clock: Clock,
}

impl Gatherer<'_> {
    pub(super) fn vector_of(&self, text: &str) -> Option<Vec<f32>> {
        check_embedder(self.store, self.models).ok()?;
        self.models.embed_statements(&[text.to_owned()]).ok()?.pop()
    }

    fn likest(&self, text: &str, most: usize) -> Result<Vec<(Belief, f64)>> {
        self.likest_of(text, most, |_| true)
    }

    pub(super) fn likest_of(
        &self,
        text: &str,
        most: usize,
        is_wanted: fn(&Belief) -> bool,
    ) -> Result<Vec<(Belief, f64)>> {
        let vector = self.vector_of(text);
        let found = self.store.search().likest(
            Query { text: Some(text), vector: vector.as_deref(), ..Query::default() },
            most,
            is_wanted,
        )?;
        Ok(found.into_iter().map(|(belief, likeness)| (belief, likeness.score())).collect())
    }

    fn neighbours(&self, anchor: &Belief) -> Result<Vec<Belief>> {
        let mut near: Vec<Belief> =
            self.store.records().find_all(RecordQuery::Run(anchor.id.0 - JUST_BEFORE_IDS, anchor.id.0 - 1))?;
        let is_just_before = |own: &Belief| (0..=JUST_BEFORE_MILLIS).contains(&(anchor.when.at - own.when.at));
        let is_a_reading = |own: &Belief| own.is_questioned && own.status == Status::Superseded;
        near.retain(|own| own.kind == Kind::Observation && is_just_before(own) && !is_a_reading(own));
        near.drain(..near.len().saturating_sub(NEIGHBOURS));
        near.extend(
            self.likest(&self.store.texts().text(anchor.text)?, NEIGHBOURS + 1)?.into_iter().map(|(belief, _)| belief),
        );
        near.extend(self.store.records().history(anchor.topic)?.pop());
        Ok(near)
    }

    fn rivals(&self, belief: &Belief) -> Result<Vec<Belief>> {
        let mut rivals: Vec<Belief> = self.store.records().find_all(RecordQuery::Topic(belief.topic))?;
        rivals.extend(belief.rival.map(|id| self.store.records().get(id.0)).transpose()?.flatten());
        rivals.retain(|rival| rival.status == Status::Contested);
        Ok(rivals)
    }

    pub(super) fn as_note(&self, belief: &Belief) -> Result<Note> {
        let text = self.store.texts().text(belief.text)?;
        let mut series = self.store.records().history(belief.topic)?;
        series.retain(|own| own.source == belief.source);
        let reports: i64 =
            series.iter().chain([belief]).flat_map(|own| own.evidence.first()).map(|own| i64::from(own.times)).sum();
        let is_a_series =
            belief.kind == Kind::Observation && reports >= REPORTS_MIN && text.contains(|c: char| c.is_ascii_digit());
        Ok(Note {
            id: belief.id,
            kind: belief.kind,
            status: belief.status,
            source: self.store.texts().text(belief.source)?,
            is_owners: belief.is_owners,
            topic: belief.topic,
            followed_by: belief.followed_by,
            rival: belief.rival,
            first_at: belief.when.at,
            last: Moment { at: belief.last_at(), ..belief.when },
            usual_gap: is_a_series
                .then(|| (belief.last_at() - series.first().unwrap_or(belief).when.at) / (reports - 1)),
            is_a_state: Entity::is_a_topic(&self.store.texts().text(belief.topic)?),
            leaning: self.models.leaning(&RECORDS, &text),
            part: None,
            text,
        })
    }

    fn notes(&self, request: &str, matter: Matter) -> Result<Vec<Note>> {
        let mut found: Vec<Belief> = self.likest(request, LIKEST)?.into_iter().map(|(belief, _)| belief).collect();
        for anchor in found.clone().iter().take(ANCHORS) {
            found.extend(self.neighbours(anchor)?);
        }
        for contested in found.clone().iter().filter(|belief| belief.status == Status::Contested) {
            found.extend(self.rivals(contested)?);
        }
        let picked_up =
            if let Matter::Request(id) = matter { self.store.uses().beliefs_of(id, true)? } else { Vec::new() };
        let is_wanted = |belief: &&Belief| belief.status != Status::Rejected && !picked_up.contains(belief);
        let by_id: BTreeMap<BeliefId, &Belief> =
            found.iter().filter(is_wanted).map(|belief| (belief.id, belief)).collect();
        by_id.into_values().map(|belief| self.as_note(belief)).collect()
    }

    /// With the latest belief that there is.
    pub fn gather(&self, brief: &Brief) -> Result<(Case, BeliefId)> {
        let store = &self.store;
        let through = BeliefId(store.records().last_id::<Belief>()?);
        let mut request = store.texts().text(brief.topic)?;
        request.truncate(request.floor_char_boundary(QUERY_BYTES_MAX));
        let (mut held_hypotheses, mut cleared) = (Vec::new(), Vec::new());
        for run in store.records().latest::<Expansion>(RUNS_READ, false)? {
            for (id, records) in run.kept.hypotheses {
                let is_rejected = || {
                    store
                        .records()
                        .get::<Belief>(id.0)
                        .is_ok_and(|own| own.is_some_and(|own| own.status == Status::Rejected))
                };
                cleared.extend(records.first().filter(|_| run.topic == brief.topic && is_rejected()));
                held_hypotheses.push(records);
            }
        }
        let mut asked: Vec<Question> = store.records().latest(RUNS_READ, false)?;
        asked.retain(|question| matches!(question.doubt, Doubt::Open(_)));
        let level = brief.decision.max_strategy_level;
        let far_from = (level >= Strategy::Bisociations as u8).then(|| self.vector_of(&request)).flatten();
        let is_an_inquiry = !brief.cues.is_about_the_mind && brief.cues.aim.is_none_or(|aim| aim == Aim::Diagnosis);
        let is_asked = matches!(brief.matter, Matter::Request(_));
        let of_sensors =
            (is_an_inquiry && is_asked).then(|| super::inquest::notes(self, &request, &cleared)).transpose()?.flatten();
        let case = Case {
            cues: brief.cues,
            reasons: brief.decision.reasons.clone(),
            level,
            may_answer: brief.may_answer,
            now: self.clock.now(),
            notes: of_sensors.map_or_else(|| self.notes(&request, brief.matter), Ok)?,
            held_hypotheses,
            cleared,
            asked_before: asked
                .iter()
                .map(|question| store.records().spelled(&question.line))
                .collect::<Result<_>>()?,
            tensions: store.log().state()?.self_model.tensions(),
            distant: far_from.map(|vector| store.space_contents().distant_example(&vector)).transpose()?.flatten(),
            request,
        };
        Ok((case, through))
    }

    /// The runs that were on an item or made it, unless something from outside has come since.
    fn repeats(&self, question: &Question, runs: &[Expansion]) -> Result<usize> {
        let is_on_it = |run: &&Expansion| run.matter == Matter::Agenda(question.id);
        let own: Vec<&Expansion> =
            runs.iter().filter(|run| is_on_it(run) || run.kept.agenda_items.contains(&question.id)).collect();
        let Some(last) = own.last() else { return Ok(0) };
        let is_rested = own.iter().copied().filter(is_on_it).count() < RUNS_AN_ITEM
            && (!is_on_it(last) || self.clock.now() - last.at >= DAY_MILLIS)
            && self.store.records().last_id::<Belief>()? > last.through.0;
        let is_news = |(belief, score): &(Belief, f64)| {
            belief.id > last.through && belief.kind != Kind::Hypothesis && *score >= NEWS_MIN
        };
        let has_news =
            is_rested && self.likest(&self.store.records().spelled(&question.line)?, ANCHORS + 1)?.iter().any(is_news);
        Ok(if has_news { 0 } else { own.len() })
    }

    /// The oldest contradiction, hypothesis, tension or pursued question that is no repeat, or else one that is.
    pub fn pick(&self) -> Result<Option<(QuestionId, usize)>> {
        let mut items: Vec<Question> = self.store.records().find_all(RecordQuery::Open)?;
        items.retain(|item| match item.doubt {
            Doubt::Contradiction(..) | Doubt::Seed(_) | Doubt::Tension(_) => true,
            Doubt::Belief(id) => self
                .store
                .records()
                .get::<Belief>(id.0)
                .is_ok_and(|own| own.is_some_and(|own| own.kind == Kind::Hypothesis)),
            Doubt::Open(_) => item.goal.is_some(),
            Doubt::Method(_) | Doubt::GoalDone(_) => false,
        });
        let runs = if items.is_empty() { Vec::new() } else { self.store.records().latest(RUNS_READ, false)? };
        let mut pick = None;
        for item in &items {
            if pick.insert((item.id, self.repeats(item, &runs)?)).1 == 0 {
                break;
            }
        }
        Ok(pick)
    }
}
