//! What an observation says, how alarming it is, and whether it stands out from the earlier ones of its kind.

use super::aspect::STATE;
use super::claim::{Claim, Holds};
use super::words::{TypedWord, joined, terms, words};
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
    is_a_hazard: "alarm alert fire smoke leak leaking flood flooded flooding intruder burglar emergency urgent critical \
        danger overheating overheated thawing monoxide siren burst outage",
    /// Makes a hazard's word the name of a thing.
    names_a_device: "detector sensor clock battery panel door extinguisher drill test system code",
    is_trouble: "warning failed failure fault faulty error broken offline unavailable stuck overdue deadline soon \
        immediately asap expires",
    is_all_clear: "no not without cleared resolved ended over ok okay normal tested armed disarmed set snoozed false",
    is_no_reading: "unavailable offline unknown disconnected online connected",
    is_a_trend: "dropped fell rose climbed jumped sank dropping falling rising",
}

#[derive(Clone, Debug)]
pub struct Percept {
    pub claim: Option<Claim>,
    /// Names the series that it belongs to.
    pub series: String,
    /// Its words, without numbers.
    outline: String,
    pub urgency: f64,
    /// Closed, off, dry or normal.
    pub is_calm: bool,
    trend: Option<&'static str>,
    has_digits: bool,
    pub terms: BTreeSet<String>,
}

fn urgency(words: &[TypedWord], is_calm: bool) -> f64 {
    let has = |key: &str| words.iter().any(|word| word.key == key);
    let goes_off = words
        .windows(2)
        .any(|pair| ["went", "going", "gone", "goes"].contains(&pair[0].key.as_str()) && pair[1].key == "off");
    let is_active = goes_off
        || ["on", "detected", "triggered", "wet", "sounding"]
            .iter()
            .any(|key| words.last().is_some_and(|last| last.key == *key));
    let is_named = |at: usize| {
        words[at..].iter().find(|next| !is_a_hazard(&next.key)).is_some_and(|next| names_a_device(&next.key))
    };
    // "Kitchen smoke is unavailable" is about a sensor that is named for its hazard.
    let is_out_of_reach = matches!(words, [.., is, last] if is.key == "is" && is_no_reading(&last.key));
    let has_hazard =
        !is_out_of_reach && (0..words.len()).any(|at| is_a_hazard(&words[at].key) && (is_active || !is_named(at)));
    // "Not" and "over" clear an alarm only beside it: "alarm: door not closed" is one.
    let is_cleared = words.iter().enumerate().any(|(at, word)| {
        let is_beside = words[at + 1..].iter().take(1).any(|next| is_a_hazard(&next.key) || next.key == "detected");
        let is_last = at + 1 == words.len() && (at == 0 || words[at - 1].key != "not");
        is_all_clear(&word.key) && (is_beside || is_last || word.key == "set" && !has(":"))
    });
    if has_hazard && (goes_off || !is_cleared && !is_calm) {
        1.0
    } else if !is_cleared && words.iter().any(|word| is_trouble(&word.key)) {
        0.5
    } else {
        0.0
    }
}

pub fn perceive(text: &str) -> Percept {
    let (claim, words) = (Claim::of_reading(text), words(text));
    let is_calm =
        claim.as_ref().is_some_and(|claim| claim.aspect.strip_prefix(STATE) == Some(&claim.value) && !claim.is_denied);
    let unnumbered: Vec<TypedWord> = words.iter().filter(|word| word.number().is_none()).cloned().collect();
    let trend = words.iter().find(|word| is_a_trend(&word.key));
    Percept {
        series: claim.as_ref().map_or_else(|| joined(&unnumbered), Claim::topic),
        outline: joined(&unnumbered),
        urgency: urgency(&words, is_calm),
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
        let urgency = outline.split(|c: char| !c.is_alphabetic()).any(is_a_hazard).into();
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
    fn an_alarm_is_told_from_a_mention_of_one() {
        let alarms = [
            "Freezer alarm: temperature is -2 °C",
            "ALARM freezer door not closed",
            "Smoke detected in the kitchen",
            "Smoke detector is on",
            "The smoke alarm went off",
            "Water leak under the sink",
            "Freezer alarm is on",
            "Alert: freezer is over 0 degrees",
        ];
        for alarm in alarms {
            assert_eq!(perceive(alarm).urgency, 1.0, "{alarm}");
        }
        let calm = [
            "Freezer alarm is off",
            "Smoke detector battery is 90%",
            "No leak detected",
            "The alarm is armed",
            "Alarm set for 7:00",
            "Fire door is open",
            "Freezer alarm cleared",
            "Hall is 19 °C",
            "Kitchen smoke is unknown",
        ];
        for text in calm {
            assert_eq!(perceive(text).urgency, 0.0, "{text}");
        }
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
