//! What a method's checks show of the parts that it does not read.

use super::parts::{Content, Fingerprint, Part};
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// So many checks on new content always do. If all agree, it changes under 14% of answers, at 95% confidence.
pub const CHECKS_NEEDED: u32 = 20;
/// A method with few examples needs only this share of them.
const SHARE_NEEDED: u32 = 5;
/// What is kept of a method's examples. Whatever is left out counts as unseen.
const PARTS_MAX: usize = 64;
const CONTENTS_MAX: usize = 64;
/// A calendar that has moved on is no news, up to this far.
const DAYS_AHEAD_MAX: i32 = 7;
/// The digest of a part that a request lacks.
const ABSENT: u64 = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Agreed,
    Differed,
    /// The method learned from it, and could not be checked on it.
    Unchecked,
}

impl Outcome {
    pub fn of(is_right: bool) -> Self {
        if is_right { Self::Agreed } else { Self::Differed }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Tally {
    agreed: u32,
    differed: u32,
    unchecked: u32,
}

impl Tally {
    fn note(&mut self, outcome: Outcome) {
        *match outcome {
            Outcome::Agreed => &mut self.agreed,
            Outcome::Differed => &mut self.differed,
            Outcome::Unchecked => &mut self.unchecked,
        } += 1;
    }

    fn support(self) -> u32 {
        self.agreed + self.unchecked
    }

    /// Whether more of these differ than the method's own error rate and the ceiling explain.
    fn shows_a_loss(self, error_rate: f64, max_error: f64) -> bool {
        let checks = f64::from(self.agreed + self.differed);
        f64::from(self.differed) > (error_rate + max_error) * checks + libm::sqrt(error_rate * checks)
    }
}

/// How one part has varied.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Spread {
    /// The content that most of the method's examples had.
    usual: u64,
    by_content: BTreeMap<u64, Tally>,
    /// All checks on other content than the usual.
    varied: Tally,
    /// The earliest and the latest dates on which the method agreed, in order, with repeats.
    dates: Vec<Date>,
}

impl Spread {
    fn note(&mut self, content: Option<Content>, outcome: Outcome) {
        let digest = content.map_or(ABSENT, |content| content.digest);
        self.by_content.entry(digest).or_default().note(outcome);
        if digest != self.usual {
            self.varied.note(outcome);
        }
        if let Some(date) = content.and_then(|content| content.date).filter(|_| outcome != Outcome::Differed) {
            self.dates.insert(self.dates.partition_point(|own| *own <= date), date);
            if self.dates.len() > 2 * CHECKS_NEEDED as usize {
                self.dates.remove(CHECKS_NEEDED as usize);
            }
        }
    }

    /// A date may be a deadline, so it needs so many checks on each side of it. Only the clock may move on: a date
    /// that is called today's, or one that has only shown past days and has now come as far as today.
    fn spans(&self, content: Content, today: Date, checks: u32) -> bool {
        let (Some(date), Some(last)) = (content.date, self.dates.last()) else { return false };
        let days = |from: Date, to: Date| (to - from).get_days();
        let has_enough = |is_beside: &dyn Fn(Date) -> bool| {
            self.dates.iter().filter(|own| is_beside(**own)).count() >= checks as usize
        };
        let is_the_clock = content.is_today || days(today, *last) <= 1 && days(today, date) <= 1;
        has_enough(&|own| own <= date) && (is_the_clock || has_enough(&|own| days(own, date) <= DAYS_AHEAD_MAX))
    }
}

/// A summary of checks. It is stored as JSON, and holds no text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Summary {
    all: Tally,
    parts: Vec<(Part, Spread)>,
}

impl Summary {
    fn note(&mut self, request: &Fingerprint, outcome: Outcome) {
        for (part, _) in &request.0 {
            if self.parts.len() < PARTS_MAX && self.spread(*part).is_none() {
                let by_content = BTreeMap::from([(ABSENT, self.all)]);
                self.parts.push((*part, Spread { by_content, ..Spread::default() }));
            }
        }
        self.parts.iter_mut().for_each(|(part, spread)| spread.note(request.get(*part), outcome));
        self.all.note(outcome);
    }

    fn spread(&self, part: Part) -> Option<&Spread> {
        self.parts.iter().find(|(own, _)| *own == part).map(|(_, spread)| spread)
    }
}

/// What a method's own examples show.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trained(Summary);

impl Trained {
    pub fn of<'a>(checks: impl IntoIterator<Item = (&'a Fingerprint, Outcome)>) -> Self {
        let mut summary = Summary::default();
        checks.into_iter().for_each(|(request, outcome)| summary.note(request, outcome));
        for (_, spread) in &mut summary.parts {
            let mut contents = Vec::from_iter(std::mem::take(&mut spread.by_content));
            contents.sort_by_key(|(_, tally)| std::cmp::Reverse(tally.support()));
            let (usual, own) = contents[0];
            spread.usual = usual;
            spread.varied = Tally {
                agreed: summary.all.agreed - own.agreed,
                differed: summary.all.differed - own.differed,
                unchecked: summary.all.unchecked - own.unchecked,
            };
            spread.by_content = contents.into_iter().take(CONTENTS_MAX).collect();
        }
        Self(summary)
    }

    /// Numbers the contents that few requests had, since a digest of a name or of a short turn could be guessed.
    /// They still count as variety. One on which the method was wrong stays, so that it is still declined.
    pub fn veil(&mut self, trials: &mut [(Fingerprint, Outcome)]) {
        let all = Coverage::new(self.clone(), trials.iter().map(|(parts, outcome)| (parts, *outcome))).with_trials;
        let contents =
            all.parts.iter().flat_map(|(part, own)| own.by_content.iter().map(move |content| (*part, content)));
        let rare = contents.filter(|(_, (digest, tally))| {
            **digest != ABSENT && tally.differed == 0 && (tally.support() as usize) < crate::PEOPLE_MIN
        });
        let numbers: BTreeMap<(Part, u64), u64> = rare.map(|(part, (digest, _))| (part, *digest)).zip(1..).collect();
        let veiled = |part: Part, digest: u64| numbers.get(&(part, digest)).copied().unwrap_or(digest);
        for (part, spread) in &mut self.0.parts {
            spread.usual = veiled(*part, spread.usual);
            spread.by_content = spread.by_content.iter().map(|(digest, own)| (veiled(*part, *digest), *own)).collect();
        }
        for (part, content) in trials.iter_mut().flat_map(|(parts, _)| &mut parts.0) {
            content.digest = veiled(*part, content.digest);
        }
    }
}

/// The evidence that the gate holds a method's unread parts to.
#[derive(Clone, Debug, Default)]
pub struct Coverage {
    trained: Summary,
    /// With the answers that the gate held back, and that were then compared with the model's.
    with_trials: Summary,
}

/// What the evidence is held to.
#[derive(Clone, Copy)]
struct Bar {
    checks: u32,
    error_rate: f64,
    max_error: f64,
    today: Date,
}

impl Bar {
    /// Whether the method has done badly on this very content.
    fn is_refuted(&self, spread: &Spread, content: Option<Content>) -> bool {
        let digest = content.map_or(ABSENT, |content| content.digest);
        let own = spread.by_content.get(&digest).filter(|_| digest != spread.usual);
        own.is_some_and(|own| own.shows_a_loss(self.error_rate, self.max_error))
    }

    fn is_met(&self, part: Part, spread: &Spread, content: Option<Content>) -> bool {
        let digest = content.map_or(ABSENT, |content| content.digest);
        let own = spread.by_content.get(&digest).copied().unwrap_or_default();
        if digest == spread.usual {
            return true;
        }
        let has_varied = if part.is_derived() || content.is_some_and(|content| content.is_singled_out) {
            false
        } else if part.is_free_text() {
            spread.varied.agreed >= CHECKS_NEEDED
                && spread.by_content.values().filter(|tally| tally.agreed > 0).count() >= 6
        } else {
            let contents = if matches!(part, Part::Date(_) | Part::Time(_)) { 2 } else { 3 };
            spread.varied.support() >= self.checks
                && spread.by_content.values().filter(|tally| tally.support() > 0).count() >= contents
        };
        let has_varied = has_varied && !spread.varied.shows_a_loss(self.error_rate, self.max_error);
        let is_in_range = !matches!(part, Part::Date(_))
            || content.is_some_and(|content| spread.spans(content, self.today, self.checks));
        own.support() >= self.checks || has_varied && is_in_range
    }
}

impl Coverage {
    pub fn new<'a>(Trained(trained): Trained, trials: impl IntoIterator<Item = (&'a Fingerprint, Outcome)>) -> Self {
        let mut with_trials = trained.clone();
        trials.into_iter().for_each(|(request, outcome)| with_trials.note(request, outcome));
        Self { trained, with_trials }
    }

    /// The first part that the method does not read, that differs from its examples', and that may matter.
    pub fn unproven(
        &self,
        request: &Fingerprint,
        reads: impl Fn(Part) -> bool,
        max_error: f64,
        today: Date,
    ) -> Option<Part> {
        let all = self.trained.all;
        let error_rate = f64::from(all.differed) / f64::from((all.agreed + all.differed).max(1));
        let for_trials = Bar { checks: CHECKS_NEEDED, error_rate, max_error, today };
        let for_examples = Bar { checks: (all.support() / SHARE_NEEDED).clamp(1, CHECKS_NEEDED), ..for_trials };
        let is_proven = |part: Part| {
            if self.with_trials.spread(part).is_some_and(|spread| for_trials.is_refuted(spread, request.get(part))) {
                return false;
            }
            [(&self.trained, for_examples), (&self.with_trials, for_trials)].iter().any(|(summary, bar)| match summary
                .spread(part)
            {
                Some(spread) => bar.is_met(part, spread, request.get(part)),
                None => request.get(part).is_none(),
            })
        };
        let parts = request.0.iter().map(|(part, _)| *part).chain(self.trained.parts.iter().map(|(part, _)| *part));
        let is_read = |part: Part| match part.is_derived() {
            true => parts.clone().filter(|own| part.follows_from(*own)).all(&reads),
            false => reads(part),
        };
        parts.clone().filter(|part| !is_read(*part)).find(|part| !is_proven(*part))
    }
}
