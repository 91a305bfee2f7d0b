//! Looks for the cause of a trouble that sensors show: what was unusual, came first, and is connected with it by a
//! room, a name or a remembered rule.

use super::effects::{Effects, Foresee};
use super::entity::{Entity, is_a_door_class, is_a_presence_class, is_a_rate_class, with_rooms};
use super::episodes::{Episode, Shape};
use super::limit::unit;
use super::{DAY, HOUR, MINUTE};
use crate::classifier::Chances;
use crate::memory::words::terms;
use habitus_method::stats::dot;
use std::collections::BTreeSet;

/// A question is about an episode from this score, and a suspect is named from that one.
const TROUBLE_MIN: f64 = 0.21;
const SUSPECT_MIN: f64 = 0.37;
/// People tell of much that does no harm, so a deed counts for less than a sensor.
const DEED: f64 = 0.75;
/// The start of a slow change is known only so well, and people tell of a deed a little late.
const SLACK: i64 = 40 * MINUTE;

habitus_text::word_lists! {
    names_a_total,
}

/// A text with its vector, which is empty without the embedder.
#[derive(Clone, Debug, Default)]
pub struct Meaning {
    terms: BTreeSet<String>,
    vector: Vec<f32>,
}

impl Meaning {
    pub fn new(text: &str, vector: Vec<f32>) -> Self {
        Self { terms: with_rooms(text), vector }
    }

    fn likeness(&self, other: &Self) -> f64 {
        match self.vector.is_empty() || other.vector.is_empty() {
            true => crate::memory::words::overlap(&self.terms, &other.terms) / 2.0,
            false => dot(&self.vector, &other.vector),
        }
    }
}

/// An unusual stretch of one sensor.
pub struct Oddity {
    pub entity: Entity,
    pub episode: Episode,
    /// The episode as people ask about it, the thing alone, and the quantity alone.
    meaning: Meaning,
    thing: Meaning,
    effect: Meaning,
    /// The limits that the sensor is held to, as they were said. They may call it by another name.
    limits: Vec<Meaning>,
    /// `None` for what is no device's state.
    effects: Option<Effects>,
}

/// Something that a person said.
pub struct Remark {
    pub at: i64,
    pub meaning: Meaning,
    /// The chance that it tells of a deed or a change, and of no lasting fact.
    pub deed: f64,
    effects: Effects,
}

impl Remark {
    /// `roles` are those of [`crate::classifier::RECORDS`].
    pub fn new(at: i64, meaning: Meaning, roles: &Chances, effects: Effects) -> Self {
        Self { at, meaning, effects, deed: roles.of(&["change", "upkeep", "amended", "trouble", "plan"]) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Witness {
    Oddity(usize),
    Remark(usize),
}

#[derive(Debug)]
pub struct Suspect {
    pub witness: Witness,
    /// The remark that connects it with the trouble.
    pub rule: Option<usize>,
    pub strength: f64,
}

#[derive(Debug)]
pub struct Inquest {
    /// `None` if no sensor shows what is asked about.
    pub trouble: Option<usize>,
    /// All that came first, the strongest first.
    pub suspects: Vec<Suspect>,
}

impl Inquest {
    pub fn prime_suspect(&self) -> Option<&Suspect> {
        self.suspects.first().filter(|best| best.strength >= SUSPECT_MIN)
    }
}

/// An episode in the words in which people ask about it.
fn as_asked(what: &str, entity: &Entity, episode: &Episode) -> String {
    let is_a_temperature = unit(&entity.unit).is_some_and(|own| own.kind == "temperature");
    match (episode.shape, is_a_temperature) {
        (Shape::High, true) => format!("{what} is too warm"),
        (Shape::Low, true) => format!("{what} is too cold"),
        (Shape::High, _) => format!("{what} is too high"),
        (Shape::Low, _) => format!("{what} is too low"),
        _ => {
            episode.text.rsplit_once(" for ").map_or(&*episode.text, |(state, _)| state).replacen(&entity.name, what, 1)
        }
    }
}

fn ramp(value: f64, from: f64, to: f64) -> f64 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}

fn hours(span: i64) -> f64 {
    span.max(0) as f64 / HOUR as f64
}

fn share(own: &BTreeSet<String>, text: &Meaning) -> f64 {
    own.intersection(&text.terms).count() as f64 / own.len().max(1) as f64
}

impl Oddity {
    pub fn new(
        entity: Entity,
        episode: Episode,
        limits: &[String],
        mean: &dyn Fn(&str) -> Meaning,
        foresee: Foresee,
    ) -> Self {
        let quantity = if entity.class.is_empty() { entity.name.clone() } else { entity.class.replace('_', " ") };
        let [meaning, effect] = [entity.described(), quantity].map(|what| mean(&as_asked(&what, &entity, &episode)));
        Self {
            meaning,
            thing: mean(&entity.thing()),
            effect,
            limits: limits.iter().map(|said| mean(said)).collect(),
            effects: Effects::of_a_device(&entity, episode.shape, foresee),
            entity,
            episode,
        }
    }

    /// The share of its name, or else of its area, that a text has.
    fn named_in(&self, text: &Meaning) -> f64 {
        share(&self.entity.own_terms(), text).max(0.7 * share(&terms(&self.entity.area), text))
    }

    fn is_an_amount(&self) -> bool {
        [Shape::High, Shape::Low].contains(&self.episode.shape) && !self.entity.is_a_battery()
    }

    fn kind(&self) -> Option<&'static str> {
        unit(&self.entity.unit).map(|own| own.kind)
    }

    /// It measures what devices use.
    fn is_of_use(&self) -> bool {
        self.kind().is_some_and(|kind| ["power", "energy", "volume"].contains(&kind))
            || is_a_rate_class(&self.entity.class)
    }

    fn as_the_trouble(&self, question: &Meaning, now: i64) -> f64 {
        let by_a_limit = self.limits.iter().map(|limit| limit.likeness(question)).fold(0.0, f64::max);
        let likeness = self.meaning.likeness(question);
        let about = likeness.max(0.3 * likeness + 0.7 * by_a_limit) + 0.1 * self.named_in(question);
        // People ask about what they feel. A door that stood open is a cause of that, also where no sensor shows it.
        let felt =
            f64::from(!self.entity.is_a_battery() && ![Shape::Active, Shape::Resting].contains(&self.episode.shape));
        let age = ramp(hours(now - self.episode.end), 8.0, 44.0);
        about * felt * (0.45 + 0.55 * self.episode.oddity) * (1.0 - 0.45 * age)
    }

    /// The most that it counts for, where it is more likely another sign of the same trouble. A rule names those too.
    fn as_a_symptom(&self, trouble: &Self) -> f64 {
        let is_a_total = self.is_of_use() && terms(&self.entity.name).iter().any(|term| names_a_total(term));
        match (self.kind(), trouble.kind()) {
            _ if is_a_total || !self.is_an_amount() => f64::from(!is_a_total || !trouble.is_of_use()),
            (Some("temperature"), Some("temperature")) if self.episode.shape == trouble.episode.shape => 0.3,
            (Some("temperature"), Some("pressure")) => 0.3,
            _ if trouble.episode.shape == Shape::Alarm && self.entity.area != trouble.entity.area => 0.3,
            _ => 1.0,
        }
    }

    /// How well its class lets it bring about that trouble, apart from any rule.
    fn could_cause(&self, trouble: &Self) -> f64 {
        let (class, shape) = (self.entity.class.as_str(), self.episode.shape);
        match trouble.episode.shape {
            Shape::Absent => {
                f64::from(self.entity.is_a_battery() || shape == Shape::Absent || self.entity.domain() == "switch")
            }
            _ if shape == Shape::Absent || self.entity.is_a_battery() => 0.2,
            Shape::Alarm if !self.is_an_amount() => 0.9,
            _ if self.entity.domain() == "lock" => 0.3,
            _ if is_a_presence_class(class) => {
                if shape == Shape::Active {
                    0.6
                } else {
                    0.2
                }
            }
            // A door that stays shut lets nothing in, and keeps only warmth and damp from getting out.
            Shape::Low if shape == Shape::Resting && (class == "window" || is_a_door_class(class)) => 0.3,
            _ if !self.is_an_amount() => 1.0,
            // A meter shows what a device did, and two amounts that move together mostly have a third cause.
            _ if is_a_rate_class(class) => {
                if shape == Shape::High {
                    0.9
                } else {
                    0.7
                }
            }
            _ => 0.5,
        }
    }
}

struct Inquiry<'a> {
    question: &'a Meaning,
    complaint: &'a Effects,
    trouble: Option<&'a Oddity>,
    remarks: &'a [Remark],
    now: i64,
}

impl Inquiry<'_> {
    /// How much a text is about the trouble, from 0 to 1.
    fn bearing(&self, text: &Meaning) -> f64 {
        let own = self.trouble.into_iter().flat_map(|own| own.limits.iter().chain([&own.meaning]));
        let likeness = own.chain([self.question]).map(|own| own.likeness(text)).fold(0.0, f64::max);
        ramp(likeness, 0.12, 0.5).max(self.trouble.map_or(0.0, |own| own.named_in(text)))
    }

    /// The lasting fact that best ties something to the trouble. `names` says how far a fact is about that thing.
    fn rule(&self, names: impl Fn(&Meaning) -> f64) -> Option<(usize, f64)> {
        let ties = self.remarks.iter().enumerate().filter(|(_, own)| own.deed < 0.5);
        let ties = ties.map(|(at, own)| (at, names(&own.meaning).min(self.bearing(&own.meaning))));
        ties.filter(|(_, tie)| *tie >= 0.5).max_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// From 0 to 1, for what began at some time from `start` to `latest`. Its effect may take `delay` to show.
    fn timing(&self, start: i64, latest: i64, delay: i64) -> f64 {
        let Some(trouble) = self.trouble else { return 0.8 * (1.0 - ramp(hours(self.now - latest), 12.0, 48.0)) };
        let Episode { start: onset, end, .. } = trouble.episode;
        // A slow change is not seen until it is well under way, and an alarm is seen at once.
        let slack = if trouble.is_an_amount() { SLACK.max((end - onset) / 8) } else { SLACK / 4 } as f64;
        (1.0 - ramp((start - onset) as f64, slack, 2.0 * slack))
            * (0.5 + 0.5 / (1.0 + hours(onset - latest) / hours(delay)))
    }

    /// How well common sense lets something bring the trouble about, from 0 to 1.
    fn sense(&self, effects: &Effects) -> f64 {
        let known = self.trouble.and_then(|own| effects.explain(&own.entity, own.episode.shape));
        ramp(known.unwrap_or_else(|| effects.answer(self.complaint)), 0.03, 0.3)
    }

    fn of_an_oddity(&self, own: &Oddity) -> (f64, Option<usize>) {
        let Episode { start, overdue, end, oddity, shape, .. } = own.episode;
        // A fact that only names what both are called after connects nothing.
        let apart = self
            .trouble
            .map_or_else(|| own.entity.own_terms(), |trouble| &own.entity.own_terms() - &trouble.entity.own_terms());
        let is_its_limit = |fact: &Meaning| own.limits.iter().any(|limit| limit.terms == fact.terms);
        let rule = self.rule(|fact| if is_its_limit(fact) { 1.0 } else { ramp(share(&apart, fact), 0.0, 0.6) });
        let by_a_rule = rule.map_or(0.0, |(_, tie)| tie);
        let (tie, cited) = ((0.9 * self.bearing(&own.thing)).max(by_a_rule), rule.map(|(at, _)| at));
        // Half of a name is enough to weigh a rule, and not to quote it.
        let cited = cited.filter(|at| share(&apart, &self.remarks[*at].meaning) > 0.5);
        let Some(trouble) = self.trouble else {
            return (self.timing(start, end, HOUR) * oddity * tie * libm::sqrt(tie), cited);
        };
        let is_in_its_room = !own.entity.area.is_empty() && own.entity.area == trouble.entity.area;
        let is_a_device = is_a_rate_class(&own.entity.class)
            || ["switch", "light", "climate", "valve"].contains(&own.entity.domain());
        let draws = trouble.is_of_use()
            && is_a_device
            && [Shape::High, Shape::Active].contains(&shape) == (trouble.episode.shape == Shape::High);
        // What a whole house uses is about every room, and tied to none.
        let is_a_total = own.is_of_use() && own.entity.area.is_empty() && rule.is_none();
        let tie = if is_in_its_room || draws {
            tie.max(0.85)
        } else if is_a_total {
            tie / 2.0
        } else {
            tie
        };
        // A rule of the owner's outweighs a guess from the class, unless it is about one quantity in two places.
        let is_vouched = own.is_an_amount()
            && (own.kind() != trouble.kind() || !rule.is_some_and(|(at, _)| is_its_limit(&self.remarks[at].meaning)));
        let could = own.could_cause(trouble).max(if is_vouched { by_a_rule } else { 0.0 });
        // Much is left off or shut for long. That counts only for what is known to bear on the trouble.
        let is_idle = matches!(shape, Shape::Resting | Shape::Low) && rule.is_none() && !is_in_its_room && !draws;
        let could = if is_idle { 0.6 * could } else { could.min(own.as_a_symptom(trouble)) };
        // A state that is far off and begins with the trouble is suspect even with no known tie.
        let is_in_step = shape == Shape::Active && (start - trouble.episode.start).abs() <= SLACK;
        let least = if is_in_step { 0.42 } else { 0.2 };
        // What starts up again as a trouble begins did not bring it about by resting.
        let needed_until = trouble.episode.start
            + if shape == Shape::Resting { HOUR.min((trouble.episode.end - trouble.episode.start) / 2) } else { 0 };
        let lasts = 1.0 - ramp(hours(needed_until - end), 0.3, 2.0);
        let by_its_record = could * (0.15 + 0.85 * oddity) * (least + (1.0 - least) * tie);
        let likelihood = own.effects.as_ref().map(|effects| self.sense(effects)).map_or(by_its_record, |sense| {
            let by_sense = sense * own.as_a_symptom(trouble) * (0.5 + 0.5 * oddity) * (0.3 + 0.7 * tie);
            by_sense.max(by_its_record * (0.6 + 0.4 * sense))
        });
        (self.timing(start, overdue, 8 * HOUR) * lasts * likelihood, cited)
    }

    fn of_a_remark(&self, own: &Remark) -> (f64, Option<usize>) {
        let rule =
            self.rule(
                |fact| if std::ptr::eq(fact, &own.meaning) { 0.0 } else { ramp(own.meaning.likeness(fact), 0.3, 0.55) },
            );
        let tie = self.bearing(&own.meaning).max(0.9 * rule.map_or(0.0, |(_, tie)| tie));
        let since = self.trouble.map_or(self.now, |trouble| trouble.episode.start) - own.at;
        let sense = self.sense(&own.effects);
        // "This morning we…" is told hours later.
        let late = (0.55 * tie).max(0.8 * sense) * f64::from((-10 * HOUR..0).contains(&since));
        let timing =
            self.timing(own.at, own.at, HOUR).max(late) * (1.0 - ramp(since as f64, DAY as f64, 5.0 * DAY as f64));
        // What was done just as it began is suspect whatever it was.
        let least = if self.trouble.is_some() { 0.65 * (1.0 - ramp(hours(since), 0.5, 3.0)) } else { 0.0 };
        let least = least.max(0.5 * sense);
        // A new mirror is in the room that is cold, and has nothing to do with warmth.
        let alike = self.trouble.map_or(1.0, |trouble| ramp(own.meaning.likeness(&trouble.effect), 0.08, 0.24));
        let fit = 0.35 + 0.15 * alike + 0.6 * sense;
        // "The cousins are here" reads as a lasting fact, but it is news.
        let deed = ramp(own.deed, 0.1, 0.4).max(0.8 * sense * f64::from(since < 12 * HOUR));
        // A rule that shares only the trouble's name with it is about something else.
        let named =
            self.trouble.map_or_else(|| self.question.terms.clone(), |own| &own.meaning.terms | &self.question.terms);
        let is_about_it = |at: &usize| !(&own.meaning.terms - &named).is_disjoint(&self.remarks[*at].meaning.terms);
        (DEED * fit * timing * deed * (least + (1.0 - least) * tie), rule.map(|(at, _)| at).filter(is_about_it))
    }
}

/// `complaint` is what the question says has happened.
pub fn investigate(
    question: &Meaning,
    complaint: &Effects,
    oddities: &[Oddity],
    remarks: &[Remark],
    now: i64,
) -> Inquest {
    let scores = oddities.iter().map(|own| own.as_the_trouble(question, now)).enumerate();
    let at = scores.filter(|(_, score)| *score >= TROUBLE_MIN).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(at, _)| at);
    let inquiry = Inquiry { question, complaint, trouble: at.map(|at| &oddities[at]), remarks, now };
    let is_another =
        |(_, own): &(usize, &Oddity)| inquiry.trouble.is_none_or(|trouble| trouble.entity.id != own.entity.id);
    let sensors = oddities
        .iter()
        .enumerate()
        .filter(is_another)
        .map(|(at, own)| (Witness::Oddity(at), inquiry.of_an_oddity(own)));
    let people = remarks.iter().enumerate().map(|(at, own)| (Witness::Remark(at), inquiry.of_a_remark(own)));
    let all = sensors.chain(people).map(|(witness, (strength, rule))| Suspect { witness, rule, strength });
    let mut suspects: Vec<Suspect> = all.filter(|own| own.strength > 0.0).collect();
    suspects.sort_by(|a, b| b.strength.total_cmp(&a.strength));
    Inquest { trouble: at, suspects }
}

#[cfg(test)]
mod tests;
