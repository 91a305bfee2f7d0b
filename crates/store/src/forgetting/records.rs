//! The beliefs that are forgotten or came of an erased request, and the other records that give them away.

use super::{Progress, Suspects};
use crate::Store;
use anyhow::Result;
use habitus_cognition::memory::belief::{Belief, Kind, Status};
use habitus_cognition::records::{Action, Doubt, Expansion, Matter, Notification, Observation, Question, Record};
use habitus_cognition::sensors::Sensor;
use habitus_method::{BeliefId, RequestId, TextId};
use std::collections::BTreeSet;

fn delete<T: Record>(store: &Store, record: &T) -> Result<()> {
    store.change(&format!("DELETE FROM {} WHERE id = ?", T::TABLE), [record.id()]).map(drop)
}

/// The notifications, and the questions about methods, that quote such a text.
pub(super) fn erase_lines(store: &Store, tells: &dyn Fn(&TextId) -> bool) -> Result<()> {
    for notification in store.records().all_where::<Notification>("true", -1, [])? {
        if notification.line.texts.iter().any(tells) {
            delete(store, &notification)?;
        }
    }
    for question in store.records().all_where::<Question>("true", -1, [])? {
        if matches!(question.doubt, Doubt::Method(_)) && question.line.texts.iter().any(tells) {
            delete(store, &question)?;
        }
    }
    Ok(())
}

pub(super) struct Records<'a> {
    pub store: &'a Store,
    pub suspects: &'a Suspects,
}

impl Records<'_> {
    /// Another fact is the owner's own statement, and stays. What the mind made of these goes.
    pub fn erase_beliefs(&self, chosen: &[Belief], Progress { erased, loose, .. }: &mut Progress) -> Result<()> {
        let (ids, texts): (BTreeSet<BeliefId>, BTreeSet<TextId>) = chosen.iter().map(|own| (own.id, own.text)).unzip();
        for belief in self.store.records().all_where::<Belief>("true", -1, [])? {
            let is_derived =
                texts.contains(&belief.text) || belief.kind != Kind::Fact && self.suspects.tells(belief.text);
            if ids.contains(&belief.id) || is_derived {
                let requests = self.store.ids("SELECT request FROM belief_uses WHERE belief = ?", [belief.id.0])?;
                erased.requests.extend(requests.into_iter().map(RequestId));
                let evidence = belief.evidence.iter().filter(|own| own.weight > 0.0).map(|own| own.said);
                loose.extend([belief.text, belief.topic].into_iter().chain(belief.effect).chain(evidence));
                // A speaker's name goes with their last fact.
                loose.extend((!belief.is_owners).then_some(belief.source));
                erased.beliefs.push(belief.id);
                if belief.status == Status::Contested {
                    erased.contested.push(belief.topic);
                }
                delete(self.store, &belief)?;
                let rival = belief.rival.map(|id| self.store.records().get::<Belief>(id.0)).transpose()?.flatten();
                erased.contested.extend(rival.map(|rival| rival.topic));
            }
        }
        Ok(())
    }

    /// The facts that were picked up from the requests which were asked for, and the runs of expansion that read
    /// anything erased: the model may have put that into what a run kept. Says whether any belief went.
    pub fn erase_what_came_of_requests(&self, progress: &mut Progress) -> Result<bool> {
        let (store, gone) = (self.store, BTreeSet::from_iter(progress.erased.beliefs.clone()));
        let mut derived = Vec::new();
        for request in std::mem::take(&mut progress.named) {
            derived.extend(store.uses().beliefs_of(request, true)?);
        }
        for run in store.records().all_where::<Expansion>("true", -1, [])? {
            let is_for_one_gone = matches!(run.matter, Matter::Request(id) if progress.erased.requests.contains(&id));
            if is_for_one_gone || self.suspects.tells(run.report) || run.read.iter().any(|id| gone.contains(id)) {
                for (id, _) in &run.kept.hypotheses {
                    derived.extend(store.records().get::<Belief>(id.0)?);
                }
                for id in &run.kept.agenda_items {
                    let question = store.records().get::<Question>(id.0)?;
                    question
                        .filter(|own| matches!(own.doubt, Doubt::Open(_)))
                        .map(|own| delete(store, &own))
                        .transpose()?;
                }
                progress.loose.extend([run.report, run.topic].iter().chain(&run.kept.texts));
                if let Matter::Request(id) = run.matter {
                    progress.erased.requests.insert(id);
                }
                delete(store, &run)?;
            }
        }
        if derived.is_empty() { Ok(false) } else { self.erase_beliefs(&derived, progress).map(|()| true) }
    }

    pub fn erase_the_agenda(&self, Progress { erased, loose, .. }: &mut Progress) -> Result<()> {
        let tells = |text: TextId| self.suspects.tells(text);
        for observation in self.store.records().all_where::<Observation>("true", -1, [])? {
            let reported = observation.reported.into_iter().flat_map(|own| [own.entity, own.about, own.state]);
            if tells(observation.text) || reported.clone().any(tells) {
                loose.extend([observation.text].into_iter().chain(observation.sign).chain(reported));
                delete(self.store, &observation)?;
            }
        }
        for sensor in self.store.records().all_where::<Sensor>("true", -1, [])? {
            if sensor.texts().into_iter().any(tells) {
                loose.extend(sensor.texts());
                self.store.change("DELETE FROM limits WHERE topic = ?", [sensor.topic.0])?;
                delete(self.store, &sensor)?;
            }
        }
        for action in self.store.records().all_where::<Action>("true", -1, [])? {
            if tells(action.deed.content) || action.cause.into_iter().chain(action.result).any(tells) {
                loose.extend([action.deed.content].into_iter().chain(action.result));
                erased.actions.push(action.id);
                delete(self.store, &action)?;
            }
        }
        Ok(())
    }
}
