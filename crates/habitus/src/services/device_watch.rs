//! Reads each request for news of the house: a call that has failed or worked again, or a device that is gone.

use crate::engine::Engine;
use crate::filing::ContextFinder;
use anyhow::Result;
use habitus_cognition::records::Line;
use habitus_core::cycle::Event;
use habitus_method::conversation::{Conversation, Role};
use habitus_method::folds::hash;
use habitus_method::home_assistant::{device_lines, identifies_a_device};
use habitus_method::tools::{Call, House, Round, has_failed, wording_digest};
use habitus_method::{Limits, Stage};
use habitus_store::Durability;
use std::collections::BTreeMap;

/// A device that fails now and then is reported once in this time.
const QUIET_MILLIS: i64 = 7 * 24 * 60 * 60 * 1000;
const ERROR_CHARS_MAX: usize = 300;
/// The setting that holds a digest of the list and the fits that were last compared.
const COMPARED: &str = "devices_compared";

#[derive(Clone, Copy)]
pub struct DeviceWatch<'a>(pub Engine<'a>);

impl DeviceWatch<'_> {
    pub fn inspect(self, request: &Conversation) -> Result<()> {
        if request.ends_with_user() { self.compare_list(request) } else { self.read_results(request) }
    }

    fn read_results(self, request: &Conversation) -> Result<()> {
        let (Engine { store, pollster, .. }, rounds) = (self.0, Round::all_in(request));
        if rounds.is_empty() || !rounds.iter().any(|round| has_failed(&round.result)) && !store.stops().has_any()? {
            return Ok(());
        }
        let scene = pollster.scenes.request(request.clone(), Limits::default()).scene;
        // "Not found" from a look-up is a branch of an agent's loop, and no fault of the call.
        let policy = self.0.config.learning.policy();
        for round in rounds.iter().filter(|round| !policy.only_reads(&round.call.tool, &scene)) {
            let wording = wording_digest(&round.said, &round.call, &scene);
            if has_failed(&round.result) {
                if self.was_local(round)? {
                    self.stop(wording, round)?;
                }
            } else if store.stops().stopped_after(wording)?.is_some() {
                self.0.submit(Durability::Logged, |store| store.stops().lift(wording).map(|()| None))?;
            }
        }
        Ok(())
    }

    /// Whether the call came from here. Clients send no id back, so it is found by its words.
    fn was_local(self, round: &Round) -> Result<bool> {
        let store = self.0.store;
        let Some(said) = store.texts().find(&round.said)? else { return Ok(false) };
        for (answer, is_local) in store.stops().answers_to(said)? {
            if Call::all_in(&store.texts().text(answer)?).iter().any(|call| call.key() == round.call.key()) {
                return Ok(is_local);
            }
        }
        Ok(false)
    }

    fn stop(self, wording: u64, round: &Round) -> Result<()> {
        const NOTICE: &str = "A tool failed after “{}” was answered without the model. That wording now goes to the \
            model until its call works again. The call was {}, and the result {}";
        let (now, error) = (self.0.clock.now(), round.result.chars().take(ERROR_CHARS_MAX).collect::<String>());
        let effects = self.0.submit(Durability::Logged, |store| {
            if !store.stops().stop(wording, now, now - QUIET_MILLIS)? {
                return Ok(None);
            }
            let keep = |text: &str| store.texts().keep(text);
            let line = Line::new(NOTICE, [keep(&round.said)?, keep(&round.call.text())?, keep(&error)?]);
            Ok(Some(Event::Warned { line }))
        });
        effects.map(drop)
    }

    /// Tells the owner, once, of each device or area that learned commands name and this request's list lacks.
    fn compare_list(self, request: &Conversation) -> Result<()> {
        let Engine { store, pollster, .. } = self.0;
        let instructions = request.turns.iter().filter(|(role, _)| *role == Role::System);
        let lines = instructions.flat_map(|(_, text)| device_lines(text));
        // A line with no field is the rest of a wrapped one.
        let list: Vec<&str> = lines.filter(|line| identifies_a_device(line) || !line.contains(':')).collect();
        if list.is_empty() || !store.fits().has_parts()? {
            return Ok(());
        }
        let finder = ContextFinder(store);
        let own = finder.known_reading(request)?.map(|(context, _)| context);
        let contexts: Vec<_> = own.into_iter().chain(finder.without_tools(request)?).collect();
        let mut compared = hash(&list).to_string();
        for context in &contexts {
            store.fits().fits_of(*context)?.iter().for_each(|fit| compared += &format!(" {}", fit.id));
        }
        if store.settings().setting(COMPARED)?.as_ref() == Some(&compared) {
            return Ok(());
        }
        let (house, mut missing) = (House::of(request), BTreeMap::new());
        for context in contexts {
            for entry in pollster.catalog.all_fitted(Some(context))?.iter().filter(|own| own.stage != Stage::Disabled) {
                let names = entry.description.commands.iter().flat_map(|command| &command.names);
                missing.extend(names.filter(|name| !house.has(name)).map(|name| (name.to_lowercase(), name.clone())));
            }
        }
        let effects = self.0.submit(Durability::Logged, |store| {
            store.settings().set(COMPARED, &compared)?;
            let mut texts = Vec::new();
            for (key, name) in &missing {
                if store.stops().note_missing(hash(&[key]))? {
                    texts.push(store.texts().keep(name)?);
                }
            }
            let names = vec!["“{}”"; texts.len()].join(", ");
            let notice = format!(
                "The list of devices no longer has {names}. Commands that were learned for what is renamed or removed \
                now go to the model."
            );
            Ok((!texts.is_empty()).then(|| Event::Warned { line: Line::new(notice, texts) }))
        });
        effects.map(drop)
    }
}
