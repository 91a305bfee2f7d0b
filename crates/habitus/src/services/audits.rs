//! Acts on what audits and spot checks have found: stops an imitation whose model has changed, and tells the owner.

use crate::config::Config;
use crate::engine::Engine;
use crate::library::{Catalog, Entry};
use anyhow::Result;
use habitus_cognition::records::Line;
use habitus_core::audit::{has_changed, probation, weight_of_a_dissent};
use habitus_core::cycle::Event;
use habitus_method::contexts::Mode;
use habitus_method::{MethodId, RequestId, Steering};
use habitus_store::{Announced, Durability, Store};
use habitus_text::display::counted;

const LISTED_MAX: usize = 100;
/// With this many dissents, a verdict does not wait for the model to be asked again.
const DISPUTED_MAX: usize = 15;
/// The owner hears of so many dissents in a row against what they have vouched for, if the model used to agree.
const DISSENTS_IN_A_ROW: usize = 3;
const CHECKS_BEFORE: usize = 20;
/// A label is a new class if the model's first five uses of it fall within a hundred of its replies.
const NEW_CLASS_REPLIES: usize = 5;
const NEW_CLASS_WITHIN: i64 = 100;

fn listed(requests: &[RequestId]) -> String {
    let ids: Vec<String> = requests.iter().take(LISTED_MAX).map(ToString::to_string).collect();
    ids.join(", ") + if requests.len() > LISTED_MAX { " and later ones" } else { "" }
}

enum Verdict {
    /// Audits go on.
    Open,
    /// Clean ones have paid it off.
    Noise,
    Stop(Entry),
    /// Its trial or a refit has taken it out of service already.
    HasStopped,
    /// It answers on the owner's word.
    Tell,
}

#[derive(Clone, Copy)]
pub struct Auditor<'a> {
    pub store: &'a Store,
    pub config: &'a Config,
    pub catalog: Catalog<'a>,
    pub engine: Engine<'a>,
}

impl Auditor<'_> {
    fn weight(&self, method: MethodId) -> Result<u32> {
        let own =
            self.catalog.entry(method, None)?.map(|entry| self.catalog.max_error_of(entry.context)).transpose()?;
        Ok(weight_of_a_dissent(own.unwrap_or(self.config.learning.max_error)))
    }

    /// `dissents` are those that are not reviewed yet.
    fn verdict(&self, method: MethodId, dissents: &[RequestId]) -> Result<Verdict> {
        // The model may yet take them back. Meanwhile their debt sends the method's requests to it.
        for request in dissents.iter().filter(|_| dissents.len() < DISPUTED_MAX) {
            if self.store.disputes().is_open(*request)? {
                return Ok(Verdict::Open);
            }
        }
        let (owed, most) = self.store.audits().debts(method)?;
        Ok(match self.catalog.entry(method, None)? {
            Some(entry) if !entry.is_audited() => {
                let latest = self.store.audits().latest(method, (DISSENTS_IN_A_ROW + CHECKS_BEFORE) as i64)?;
                let (run, before) = latest.split_at(latest.iter().take_while(|agreed| !**agreed).count());
                let used_to_agree = 5 * before.iter().filter(|agreed| **agreed).count() > 4 * before.len();
                match run.len() {
                    0 => Verdict::Noise,
                    1..DISSENTS_IN_A_ROW => Verdict::Open,
                    _ if used_to_agree && dissents.len() >= run.len() => Verdict::Tell,
                    _ => Verdict::Noise,
                }
            }
            Some(entry) if has_changed(owed, most, self.weight(method)?) => Verdict::Stop(entry),
            _ if owed + most == 0 => Verdict::Noise,
            Some(entry) if entry.may_answer() => Verdict::Open,
            _ => Verdict::HasStopped,
        })
    }

    /// It has to be proven anew, on replies that come after this.
    fn stop(&self, entry: &Entry) -> Result<()> {
        let store = self.store;
        if entry.listed.is_some() {
            let mut standing = store.methods().method(entry.id)?.standing;
            standing.trial.iter_mut().for_each(|trial| trial.refute());
            store.methods().save_standing(entry.id, &standing, standing.stage())?;
            store.contexts().revise(entry.context)?;
        } else {
            let (drifted_at, watched_from) = (Some(store.examples().last_example()?), store.log().next_event_id()?.0);
            store.fits().steer_part(
                entry.id,
                &Steering { drifted_at, changed_at: drifted_at, watched_from, ..entry.steering.clone() },
            )?;
            // Taking an old verdict back must not lift this.
            store.fits().drop_suspensions(entry.id)?;
        }
        store.replies().reopen(entry.context)?;
        store.audits().start_again(entry.id, probation(self.weight(entry.id)?))
    }

    /// It holds ids and no texts, since those are end users'.
    fn warning(&self, method: MethodId, dissents: &[RequestId], outcome: &str) -> Result<Event> {
        let answered = self.store.audits().answered_since_clean(method, dissents[0])?;
        let which = if answered.is_empty() { String::new() } else { format!(": {}", listed(&answered)) };
        Ok(Event::Warned {
            line: Line::plain(format!(
                "The model now differs from method {method}, on request {}. {outcome} Since its last clean check it answered {}{which}.",
                listed(dissents),
                counted(answered.len(), "request"),
            )),
        })
    }

    pub fn review(&self) -> Result<()> {
        for (method, dissents) in self.store.audits().open_dissents()? {
            if matches!(self.verdict(method, &dissents)?, Verdict::Open) {
                continue;
            }
            self.engine.submit(Durability::Logged, |store| {
                const STOPPED: &str = "The method has stopped, and its requests go to the model.";
                // Another thread may have reviewed them meanwhile.
                let open = store.audits().open_dissents()?;
                let Some((_, dissents)) = open.into_iter().find(|(own, _)| *own == method) else { return Ok(None) };
                let outcome = match self.verdict(method, &dissents)? {
                    Verdict::Open => return Ok(None),
                    Verdict::Noise => None,
                    Verdict::Stop(entry) => self.stop(&entry).map(|()| Some(STOPPED))?,
                    Verdict::HasStopped => Some(STOPPED),
                    Verdict::Tell => Some("It goes on answering as it was taught or approved: correct or disable it if that is out of date."),
                };
                if outcome == Some(STOPPED) {
                    store.announcements().note(method, Announced::Stopped)?;
                }
                let warning = outcome.map(|outcome| self.warning(method, &dissents, outcome)).transpose()?;
                store.audits().close_dissents(method).map(|()| warning)
            })?;
        }
        Ok(())
    }

    /// A method declines most of a new class, so the model's replies show one long before an audit meets it.
    pub fn look_for_a_new_class(&self, request: RequestId) -> Result<()> {
        const AUDITED: &str = "That is a label which it never gave before, so the method's next requests are audits.";
        let Some(new) = self.store.replies().new_reply(request, NEW_CLASS_REPLIES, NEW_CLASS_WITHIN)? else {
            return Ok(());
        };
        let Some(reply) = self.store.texts().text_unless_erased(new.reply)? else { return Ok(()) };
        if self.catalog.mode_of(new.context)? == Mode::Shadow {
            return Ok(());
        }
        let is_at_risk = |entry: Entry| {
            let has_labels = entry.method.could_give(&reply).is_some();
            has_labels && entry.may_answer() && entry.is_audited() && entry.imitates.as_ref() == Some(&new.model)
        };
        for Entry { id, .. } in self.catalog.all_fitted(Some(new.context))? {
            self.engine.submit(Durability::Logged, |store| {
                let (owed, most) = store.audits().debts(id)?;
                // A stop tells the owner by itself.
                if has_changed(owed, most, self.weight(id)?) || !self.catalog.entry(id, None)?.is_some_and(is_at_risk) {
                    return Ok(None);
                }
                store.audits().charge(id, probation(self.weight(id)?))?;
                self.warning(id, &new.requests, AUDITED).map(Some)
            })?;
        }
        Ok(())
    }

    /// For an answer that has waited for the audits before it. It is taken back if they have put it in doubt, or
    /// have not ended. Says whether it may be sent.
    pub fn release(&self, request: RequestId, method: MethodId, answer: &str, have_ended: bool) -> Result<bool> {
        let is_in_doubt = self.store.audits().watch(method, answer, false, self.weight(method)?)?.is_in_doubt();
        if have_ended && !is_in_doubt {
            return Ok(true);
        }
        self.engine.submit(Durability::Logged, |store| {
            store.requests().withdraw(request).map(|()| Some(Event::Withdrawn { request }))
        })?;
        Ok(false)
    }
}
