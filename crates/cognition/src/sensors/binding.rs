//! Finds the sensor that a limit is about: by its unit, its name and its area, and else by meaning.

use super::entity::{Entity, is_a_rate_class, with_rooms};
use super::limit::{Bound, Lean, Limit, Origin, Stated, mentioned, stated, unit};
use super::sensor::Sensor;
use crate::classifier::MESSAGES;
use crate::memory::words::{terms, words};
use habitus_method::BeliefId;
use habitus_method::stats::dot;
use habitus_text::word_lists;
use habitus_text::words::lines;
use std::collections::BTreeSet;

/// The share of a sensor's name that a limit must have.
const NAMED_MIN: f64 = 0.33;
/// With no word in common, a sensor must be this like the limit, and this much more than any other.
const LIKENESS_MIN: f64 = 0.35;
const LEAD_MIN: f64 = 0.04;
const WORDS_MAX: usize = 12;
const CHANGE_MIN: f64 = 0.3;
pub const READINGS_MIN: u32 = 12;

word_lists! {
    /// Takes back what was just said.
    corrects,
}

pub struct Rule {
    pub origin: Origin,
    pub text: String,
}

pub struct Watched {
    pub entity: Entity,
    pub sensor: Sensor,
}

type Embed<'a> = &'a dyn Fn(&str) -> Option<Vec<f32>>;

impl Watched {
    fn usual(&self) -> Option<f64> {
        (self.sensor.reports >= READINGS_MIN && self.sensor.amount.is_some()).then_some(self.sensor.mean)
    }

    fn can_be_held_to(&self, limit: &Stated, said: &BTreeSet<String>) -> bool {
        let (entity, own) = (&self.entity, unit(&self.entity.unit));
        match limit.unit {
            _ if entity.is_a_battery() && !said.iter().any(|term| term.starts_with("batter") || term == "charg") => {
                false
            }
            Some(_) if limit.is_a_span() && (entity.unit.is_empty() || is_a_rate_class(&entity.class)) => {
                limit.is_a_ceiling != Some(false)
            }
            Some(named) => own.is_some_and(|own| own.kind == named.kind),
            None => !entity.unit.is_empty() || self.sensor.amount.is_some(),
        }
    }

    /// How far a limit is from its usual amount, where 1 is as far as a limit for it could well be.
    fn distance(&self, limit: &Stated) -> f64 {
        let own = unit(&self.entity.unit);
        let Some(usual) = self.usual().filter(|_| !limit.is_a_span()) else { return 0.5 };
        let (line, degree) = (limit.in_unit(own), own.filter(|own| own.kind == "temperature"));
        let scale = degree.map(|own| if own.size > 0.0 { 15.0 / own.size } else { 15.0 });
        (usual - line).abs() / scale.unwrap_or(usual.abs().max(line.abs()).max(1e-9))
    }

    /// The share of its name that is said, with less for its area or its id, and a little for its class.
    fn named(&self, said: &BTreeSet<String>) -> f64 {
        let share = |own: BTreeSet<String>| own.intersection(said).count() as f64 / own.len().max(1) as f64;
        let name = share(self.entity.own_terms()).max(0.9 * share(self.entity.other_terms()));
        let class = share(self.entity.class_terms());
        if name > 0.0 { name + 0.3 * class } else { 0.0 }
    }
}

/// "The lounge" is like "Living room", though the sentences around them are not alike.
fn by_meaning<'a>(
    rule: &Rule,
    spoken: &BTreeSet<String>,
    limit: &Stated,
    fitting: &[&'a Watched],
    embed: Embed,
) -> Option<&'a Watched> {
    let mut words = words(&rule.text);
    words.retain(|word| word.key.chars().all(char::is_alphabetic) && !terms(&word.key).is_empty());
    let (whole, words) =
        (embed(&rule.text)?, Vec::from_iter(words.iter().take(WORDS_MAX).filter_map(|word| embed(&word.key))));
    let likeness = |own: &&'a Watched| {
        let thing = embed(&own.entity.thing())?;
        let by_a_word = words.iter().map(|word| dot(word, &thing)).fold(0.0, f64::max);
        // One that the owner calls by its own name elsewhere is seldom meant by another.
        let doubt = if own.named(spoken) >= 1.0 { LEAD_MIN } else { 0.0 } + 0.3 * (own.distance(limit) - 0.4).max(0.0);
        Some((f64::midpoint(by_a_word, dot(&whole, &embed(&own.entity.described())?)) - doubt, *own))
    };
    let mut ranked: Vec<(f64, &Watched)> = fitting.iter().filter_map(likeness).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (best, next) = (ranked.first()?, ranked.get(1).map_or(0.0, |next| next.0));
    (best.0 >= LIKENESS_MIN && best.0 - next >= LEAD_MIN).then_some(best.1)
}

/// `spoken` has the terms of all the rules.
fn meant<'a>(
    rule: &Rule,
    spoken: &BTreeSet<String>,
    limit: &Stated,
    sensors: &'a [Watched],
    embed: Embed,
) -> Vec<&'a Watched> {
    let said = with_rooms(&rule.text);
    let mut fitting: Vec<&Watched> = sensors.iter().filter(|own| own.can_be_held_to(limit, &said)).collect();
    let has_its_unit = |own: &&Watched| limit.unit.is_some() || own.entity.unit.eq_ignore_ascii_case(&limit.word);
    if fitting.iter().any(has_its_unit) {
        fitting.retain(has_its_unit);
    } else if !limit.is_compared {
        // A bare number with no word for its side is a limit only for a sensor that is named in full.
        fitting.retain(|own| own.named(&said) >= 1.0 && own.usual().is_some());
    }
    // A thawed freezer is far from its limit, so only a part of a name needs a likely amount too.
    fitting.retain(|own| {
        let (distance, named) = (own.distance(limit), own.named(&said));
        distance <= 1.0 || named >= 0.5 && distance <= 2.0 || named >= 1.0 && has_its_unit(own)
    });
    let score = |own: &Watched| own.named(&said) - 0.2 * own.distance(limit).min(1.0);
    let named = fitting.iter().copied().filter(|own| own.named(&said) >= NAMED_MIN);
    if let Some(best) = named.max_by(|a, b| score(a).total_cmp(&score(b))) {
        // "The fridge and the freezer" names two, each in full.
        let is_named_too = |own: &&Watched| {
            own.entity.own_terms().is_subset(&said)
                && own.entity.own_terms().is_disjoint(&best.entity.own_terms())
                && own.named(&said) >= best.named(&said)
                && own.entity.class == best.entity.class
                && own.distance(limit) <= 0.5
        };
        return fitting.iter().copied().filter(|own| std::ptr::eq(*own, best) || is_named_too(own)).collect();
    }
    // People leave the unit out, and then the amount has to be a likely one.
    fitting.retain(|own| has_its_unit(own) || own.usual().is_some() && own.distance(limit) < 0.97);
    let is_a_common_unit = limit.unit.is_some_and(|unit| ["temperature", "share", "time"].contains(&unit.kind));
    match fitting[..] {
        [only] if !is_a_common_unit && has_its_unit(&only) && only.usual().is_some() && only.distance(limit) < 0.95 => {
            vec![only]
        }
        [] => Vec::new(),
        _ => by_meaning(rule, spoken, limit, &fitting, embed).into_iter().collect(),
    }
}

/// Moves or lifts an earlier limit, if the rule gives no side of its own: "no wait, -5 °C", or "it no longer needs to
/// stay below -15 °C". Says whether it did.
fn amend<'a>(limits: &mut Vec<(Limit, &'a Rule)>, rule: &'a Rule, sensors: &[Watched], is_a_limit: bool) -> bool {
    let (Origin::Fact(id), [amount]) = (rule.origin, &mentioned(&rule.text)[..]) else { return false };
    let (said, typed) = (with_rooms(&rule.text), words(&rule.text));
    let is_a_change = MESSAGES.chances(&rule.text).of(&["change"]) >= CHANGE_MIN
        || typed.first().is_some_and(|word| corrects(&word.key));
    // A reading, such as "now it is at -12", has more words than a slip of the tongue.
    let is_a_reply = |limit: &Limit| {
        limit.origin == Origin::Fact(BeliefId(id.0 - 1))
            && typed.iter().any(|word| corrects(&word.key))
            && said.len() <= 4
    };
    let is_lifted = typed.windows(2).any(|two| lines("lifts").contains(&&*format!("{} {}", two[0].key, two[1].key)));
    let meant = limits.iter().enumerate().filter_map(|(at, (limit, _))| {
        let own = sensors.iter().find(|own| own.sensor.topic == limit.topic)?;
        let is_named = own.named(&said) >= 1.0 && (is_lifted || is_a_change && is_a_limit && !amount.is_compared);
        let (new, old) = (amount.in_unit(unit(&own.entity.unit)), *limit.bound.clone().line()?);
        let fits = own.can_be_held_to(amount, &said) && !amount.is_a_span() && (!is_lifted || new == old);
        (fits && matches!(limit.origin, Origin::Fact(_)) && (is_named || is_a_reply(limit))).then_some((at, new, old))
    });
    // Of a range's two ends, the nearer.
    let nearest = meant.min_by(|a, b| (a.1 - a.2).abs().total_cmp(&(b.1 - b.2).abs()));
    let Some((at, new, _)) = nearest else { return is_lifted };
    let (mut limit, _) = limits.remove(at);
    if let Some(line) = limit.bound.line().filter(|_| !is_lifted) {
        *line = new;
        limits.push((Limit { origin: rule.origin, ..limit }, rule));
    }
    true
}

/// `rules` are in the order in which they were said. A limit that reads as a change takes an earlier one's place.
pub fn bind(rules: &[Rule], sensors: &[Watched], embed: Embed, lean: Lean) -> Vec<Limit> {
    let mut limits: Vec<(Limit, &Rule)> = Vec::new();
    let spoken: BTreeSet<String> = rules.iter().flat_map(|rule| terms(&rule.text)).collect();
    for rule in rules {
        let stated = stated(&rule.text, matches!(rule.origin, Origin::Goal(_)), lean);
        if amend(&mut limits, rule, sensors, !stated.is_empty()) {
            continue;
        }
        for limit in stated {
            for own in meant(rule, &spoken, &limit, sensors, embed) {
                let measure = unit(&own.entity.unit).filter(|own| !limit.is_a_span() || own.kind == "time");
                let is_a_meter = measure.is_some_and(|unit| ["energy", "volume"].contains(&unit.kind));
                let (topic, Some(bound)) = (own.sensor.topic, limit.bound(measure, own.usual(), is_a_meter)) else {
                    continue;
                };
                let is_changed = |earlier: &Limit, said: &Rule| {
                    let words = |rule: &Rule| {
                        Vec::from_iter(
                            terms(&rule.text)
                                .into_iter()
                                .filter(|term| !term.starts_with(|c: char| c.is_ascii_digit())),
                        )
                    };
                    earlier.topic == topic
                        && std::mem::discriminant::<Bound>(&earlier.bound) == std::mem::discriminant(&bound)
                        && matches!(earlier.origin, Origin::Fact(_))
                        && (words(said) == words(rule) || MESSAGES.chances(&rule.text).best() == "change")
                };
                limits.retain(|(earlier, said)| !is_changed(earlier, said));
                limits.push((Limit { id: 0, topic, origin: rule.origin, bound, grace: limit.grace }, rule));
            }
        }
    }
    limits.into_iter().map(|(limit, _)| limit).collect()
}

#[cfg(test)]
mod tests;
