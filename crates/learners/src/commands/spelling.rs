//! A model spells one call in several ways. Wordings are learned from one spelling for each tool.

use super::arguments::UNITS;
use super::book::Spoken;
use habitus_method::json::number;
use habitus_method::stats::{commonest, tally};
use habitus_method::tools::{Call, Device, Reach, chooses_devices};
use habitus_text::sentence::phrase_of;
use habitus_text::spoken::time_unit;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

/// The one listed device that a call works, with the name that the call or else the speaker gives it.
fn named<'a>(said: &'a Spoken, call: &Call) -> Option<(&'a Device, String)> {
    let [device] = Reach::of(call, &said.sample.scene).devices[..] else { return None };
    let spoken = || device.names.iter().find(|name| said.sentence.find(&phrase_of(name)).is_some()).cloned();
    Some((device, call.arguments.get("name").and_then(Value::as_str).map(str::to_owned).or_else(spoken)?))
}

fn selectors(call: &Call) -> BTreeSet<String> {
    call.arguments.keys().filter(|name| chooses_devices(name)).cloned().collect()
}

/// Its free text in the speaker's letter case, and a duration in the unit that was said.
fn as_said(said: &Spoken, call: &Call) -> Option<Call> {
    let (mut own, scene) = (call.clone(), &said.sample.scene);
    for (_, value) in own.arguments.iter_mut().filter(|(name, _)| !chooses_devices(name)) {
        if let Some(span) = value
            .as_str()
            .filter(|text| text.contains(char::is_uppercase))
            .and_then(|text| said.sentence.find(&phrase_of(text)))
        {
            *value = said.sentence.as_typed(&span).into();
        }
    }
    let mut durations = own.clone();
    durations.arguments.retain(|name, _| !UNITS.contains(&name.as_str()));
    for pair in said.sentence.words.windows(2) {
        let part = pair[0].number.zip(time_unit(&pair[1].key));
        durations.arguments.extend(part.map(|(amount, unit)| (UNITS[unit].to_owned(), number(amount))));
    }
    [durations, own].into_iter().find(|own| own != call && own.effect(scene) == call.effect(scene))
}

pub fn respell(all: &mut [Spoken]) {
    for said in all.iter_mut().filter(|own| own.sample.is_observed && !own.sample.scene.house().is_empty()) {
        said.call = said.call.as_ref().and_then(|call| as_said(said, call)).or(said.call.take());
    }
    let mut spellings = BTreeMap::<String, Vec<BTreeSet<String>>>::new();
    for (said, call) in
        all.iter().filter(|own| own.sample.is_observed).filter_map(|own| Some((own, own.call.as_ref()?)))
    {
        spellings.entry(call.tool.clone()).or_default().extend(named(said, call).map(|_| selectors(call)));
    }
    spellings.retain(|_, own| tally(own.iter()).len() > 1);
    for said in all.iter_mut().filter(|own| own.sample.is_observed) {
        let respelled = said.call.as_ref().and_then(|call| {
            let ((device, name), scene) = (named(said, call)?, &said.sample.scene);
            let usual = commonest(spellings.get(&call.tool)?.iter().filter(|own| own.contains("name")))?;
            let mut own = call.clone();
            own.arguments.retain(|name, _| !chooses_devices(name));
            own.arguments.insert("name".to_owned(), name.into());
            own.arguments.extend(usual.get("domain").map(|key| (key.clone(), device.domain.clone().into())));
            scene.tools().conform(&mut own);
            (own.effect(scene) == call.effect(scene)).then_some(own)
        });
        said.call = respelled.or(said.call.take());
    }
}
