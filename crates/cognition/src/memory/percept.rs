//! What an observation says, how alarming it is, and whether it stands out from the earlier ones of its kind.

use super::alarm::{names_a_hazard, urgency};
use super::aspect::STATE;
use super::claim::{Claim, Holds};
use super::repeat::{naming_numbers, outline};
use super::words::{joined, terms, words};
use habitus_method::TextId;
use habitus_text::word_lists;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// A report that repeats the last within this time is routine.
const REPEAT_MILLIS: i64 = 3_600_000;
/// The same words again within this time set nothing off again.
const ECHO_MILLIS: i64 = 600_000;
/// A series needs this many readings before one can be unusual.
const READINGS_MIN: u32 = 3;

word_lists! {
    is_a_trend,
}

#[derive(Clone, Debug)]
pub struct Percept {
    pub claim: Option<Claim>,
    /// Names the series that it belongs to.
    pub series: String,
    /// Its words, without numbers.
    pub(crate) outline: String,
    pub urgency: f64,
    /// Closed, off, dry or normal.
    pub is_calm: bool,
    pub(crate) trend: Option<&'static str>,
    pub(crate) has_digits: bool,
    pub terms: BTreeSet<String>,
}

pub fn perceive(text: &str) -> Percept {
    let (claim, words, urgency) = (Claim::of_reading(text), words(text), urgency(text));
    let is_at_rest = |claim: &Claim| claim.aspect.strip_prefix(STATE) == Some(&claim.value) && !claim.is_denied;
    let is_calm = urgency < 1.0 && claim.as_ref().is_some_and(is_at_rest);
    // Smoke in zone 4 is another alarm than smoke in zone 3, and no repeat of it.
    let is_numbered = urgency == 1.0 && !naming_numbers(&words).is_empty();
    let claim = claim.filter(|claim| !is_numbered || claim.amount.is_none());
    let outline = if is_numbered { joined(&words) } else { outline(&words) };
    let trend = words.iter().find(|word| is_a_trend(&word.key));
    Percept {
        series: claim.as_ref().map_or_else(|| outline.clone(), Claim::topic),
        outline,
        urgency,
        is_calm,
        trend: trend.map(|word| if word.key.starts_with(['d', 'f', 's']) { "low" } else { "high" }),
        has_digits: text.contains(|c: char| c.is_ascii_digit()),
        terms: terms(text),
        claim,
    }
}

impl Percept {
    /// For when the text could not be read.
    pub fn unread(text: &str) -> Self {
        let outline = text.to_lowercase();
        let urgency = names_a_hazard(text).into();
        let (series, terms) = (outline.clone(), BTreeSet::new());
        Self { claim: None, series, outline, urgency, is_calm: false, trend: None, has_digits: true, terms }
    }

    /// A state lasts, so hearing it again is no news. A bell that rings again is.
    pub fn is_a_state(&self) -> bool {
        self.claim.as_ref().is_some_and(|claim| claim.holds == Holds::One)
    }

    pub fn sign(&self) -> String {
        match &self.claim {
            Some(claim) if self.is_a_state() => {
                format!("{}: {}{}", claim.subject, if claim.is_denied { "not " } else { "" }, claim.value)
            }
            _ => self.outline.clone(),
        }
    }
}

/// What is usual for one kind of observation.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Series {
    #[serde(default)]
    pub id: i64,
    pub topic: TextId,
    count: u32,
    mean: f64,
    variance: f64,
    /// The sign of the latest, and its time.
    last: Option<(TextId, i64)>,
    /// The latest words, and when they were first said.
    words: Option<(TextId, i64)>,
    /// Those words came as urgent.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    were_urgent: bool,
}

impl Series {
    pub fn new(topic: TextId) -> Self {
        Self { topic, ..Self::default() }
    }

    /// Takes a percept in. Returns what kind of happening it is, or `None` for an amount in the usual range.
    pub fn absorb(&mut self, percept: &Percept) -> Option<String> {
        let Some((claim, amount)) = percept.claim.as_ref().and_then(|claim| Some((claim, claim.amount?))) else {
            let is_a_reading =
                percept.has_digits && percept.urgency == 0.0 && percept.trend.is_none() && !percept.is_a_state();
            return (!is_a_reading).then(|| percept.sign());
        };
        let amount = amount.clamp(-1e100, 1e100);
        let distance = amount - self.mean;
        let spread = (3.0 * libm::sqrt(self.variance)).max(0.1 * self.mean.abs()).max(1.5);
        let is_unusual = self.count >= READINGS_MIN && distance.abs() > spread
            || self.count > 0 && distance.abs() > (0.25 * self.mean.abs()).max(spread) && self.count < READINGS_MIN;
        // An outlier moves the series little, so that the next one stands out too. A lasting shift still gets through.
        let step = if self.count >= READINGS_MIN { distance.clamp(-spread / 2.0, spread / 2.0) } else { distance };
        self.count = self.count.saturating_add(1);
        let rate = 1.0 / f64::from(self.count.min(20));
        self.mean += rate * step;
        self.variance = (1.0 - rate) * (self.variance + rate * step * step);
        let side = is_unusual.then_some(if distance < 0.0 { "low" } else { "high" });
        let side = side.or(percept.trend).or((percept.urgency > 0.0).then_some("alarming"))?;
        Some(format!("{}: {side}", claim.subject))
    }

    /// Says whether it only echoes the one before. Words that are urgent for the first time do not.
    pub fn note(&mut self, sign: Option<TextId>, text: TextId, at: i64, is_urgent: bool) -> bool {
        let is_a_repeat = self.words.is_some_and(|(last, then)| last == text && (at - then).abs() < ECHO_MILLIS);
        let is_an_echo = is_a_repeat && (self.were_urgent || !is_urgent);
        self.last = sign.map(|sign| (sign, at));
        if !is_an_echo {
            (self.words, self.were_urgent) = (Some((text, at)), is_urgent);
        }
        is_an_echo
    }

    pub fn is_news(&self, sign: TextId, at: i64) -> bool {
        self.last.is_none_or(|(last, then)| last != sign || (at - then).abs() >= REPEAT_MILLIS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_alarm_is_never_calm_and_each_zone_has_its_own() {
        assert!(perceive("Freezer power is off").is_calm && !perceive("Freezer alarm: power is off").is_calm);
        let sign = |text| Series::default().absorb(&perceive(text));
        assert_ne!(sign("Smoke in zone 3"), sign("Smoke in zone 4"));
    }

    #[test]
    fn a_reading_stands_out_only_beyond_its_usual_range() {
        let mut series = Series::default();
        let mut read = |degrees: f64| series.absorb(&perceive(&format!("Hall temperature {degrees} °C")));
        assert_eq!([20.0, 20.4, 19.6, 20.9, 19.2].map(&mut read), [None, None, None, None, None]);
        assert_eq!(read(13.0).as_deref(), Some("hall temperature: low"));
        assert_eq!(read(20.0), None);
    }
}
