//! The checks on one kind of request, by doubt and by label, and the doubt up to which they prove a method.
//!
//! Thresholds are tested in a fixed order, each only once the stricter one before it is proven, so trying many costs
//! no confidence. After a takeover only audits check the surest requests. Those are then weighted up to all that they
//! stand for, and the test runs on the effective number of checks.

use super::betting::{PROOF, Tally};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::LazyLock;

/// Each band's doubt goes this many times as far as that of the one before.
const STEP: f64 = 1.25;
const DOUBT_MAX: f64 = 0.35;
/// Checks cannot show that a request which is out of scope gets a doubtful answer. So whatever they allow, doubt is
/// at most this many times the ceiling, within these limits.
const DOUBT_TIMES: f64 = 6.0;
const DOUBT_MIN: f64 = 0.12;
/// Testing starts where the doubts forecast this share of the ceiling, since a rate near it takes long to prove.
const FIRST_FORECAST: f64 = 0.5;
const FIRST_SHARE_MAX: f64 = 0.8;
/// In case that they forecast too little, it also starts at the surest requests. The two share the 5%.
const SUREST_SHARE: f64 = 0.25;
const GOALS: [f64; 2] = [30.0, 60.0];
/// Bands with fewer checks share their weight with the next.
const WEIGHED_MIN: f64 = 30.0;
/// The chance of an error that even the surest answer is taken to have.
const RISK_MIN: f64 = 0.005;
/// The ceiling for the error with all labels weighted equally, as a multiple of the other.
const LABELS_TIMES: f64 = 2.5;
/// A reply that the method cannot give is a label once it has come this often.
const LABEL_CHECKS_MIN: f64 = 3.0;

/// A range of doubt. The lowest is the surest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Band(u8);

impl Band {
    /// For requests that no threshold would answer.
    pub const DECLINED: Self = Self(27);

    pub fn of(doubt: f32) -> Self {
        (0..Self::DECLINED.0).map(Self).find(|band| doubt <= band.doubt_max()).unwrap_or(Self::DECLINED)
    }

    /// As it is stored beside an example.
    pub fn number(self) -> u8 {
        self.0
    }

    pub fn numbered(number: u8) -> Self {
        Self(number).min(Self::DECLINED)
    }

    pub fn doubt_max(self) -> f32 {
        static EDGES: LazyLock<Vec<f32>> = LazyLock::new(|| {
            let edge = |band: u8| DOUBT_MAX * libm::pow(STEP, f64::from(band) - f64::from(Band::DECLINED.0 - 1));
            (0..=Band::DECLINED.0).map(|band| edge(band) as f32).collect()
        });
        EDGES[usize::from(self.0)]
    }

    fn loosest(ceiling: f64) -> Self {
        Self(Self::of(doubt_cap(ceiling) * 1.001).0 - 1)
    }
}

/// The most doubt that any proof allows.
pub fn doubt_cap(ceiling: f64) -> f32 {
    (DOUBT_TIMES * ceiling).clamp(DOUBT_MIN, DOUBT_MAX) as f32
}

/// One value of a closed set, as digests.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Label {
    pub field: u64,
    pub value: u64,
}

/// One prediction against the model's reply.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Check {
    pub band: Band,
    /// The band that it had when its request came, which decided how likely it was to be checked.
    pub drawn: Band,
    /// 0 if they agree.
    pub errors: f64,
    /// The labels in the model's reply, and those in the prediction.
    pub said: Vec<Label>,
    pub predicted: Vec<Label>,
}

impl Check {
    /// The same check, once the model has been asked again.
    pub fn settled(&self, errors: f64) -> Self {
        let said = if errors < 1.0 { &self.predicted } else { &self.said };
        Self { errors, said: said.clone(), ..self.clone() }
    }
}

/// Why no threshold is proven.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lack {
    /// About so many more requests would do.
    Requests(usize),
    /// It is sure of none.
    Sureness,
    /// Even its surest answers are wrong too often for a proof.
    Agreement,
    /// So many checks of its rarest label do not show that it is kept.
    RareLabel { checks: usize, requests: Option<usize> },
}

/// The checks of one band, each counted for all the requests that it stands for.
#[derive(Clone, Copy, Default)]
struct Weighted {
    tally: Tally,
    checks: f64,
    /// The expected number of errors and its variance, up to a common factor.
    mean: f64,
    variance: f64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct LabelChecks {
    /// The method can give it.
    is_known: bool,
    by_band: BTreeMap<Band, Tally>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stratum {
    /// By band, and by the band that they were drawn from.
    checks: BTreeMap<(Band, Band), Tally>,
    /// The answers that the model was not asked about.
    unchecked: BTreeMap<Band, f64>,
    labels: BTreeMap<Label, LabelChecks>,
}

impl Stratum {
    /// `times` is -1 to take a check back.
    pub fn count(&mut self, check: &Check, times: f64) {
        *self.checks.entry((check.band, check.drawn)).or_default() += Tally::one(check.errors).times(times);
        for label in &check.said {
            let errors = if check.predicted.contains(label) { 0.0 } else { check.errors };
            let own = self.labels.entry(*label).or_default().by_band.entry(check.band).or_default();
            *own += Tally::one(errors).times(times);
        }
    }

    /// Puts a refit's held-out checks in the place of all so far.
    pub fn recheck(&mut self, checks: &[Check]) {
        let before: f64 = std::mem::take(&mut self.checks).values().map(|tally| tally.checks).sum();
        // A fit reads only the latest replies, and the answers beside them have to be as few.
        let share = (checks.len() as f64 / before.max(1.0)).min(1.0);
        self.unchecked.values_mut().for_each(|count| *count *= share);
        self.labels.clear();
        checks.iter().for_each(|check| self.count(check, 1.0));
    }

    pub fn count_unchecked(&mut self, band: Band) {
        *self.unchecked.entry(band).or_default() += 1.0;
    }

    /// Notes the labels that the method can give. One that it could and no longer can was renamed or erased.
    pub fn know(&mut self, labels: &[Label]) {
        self.labels.retain(|label, own| !own.is_known || labels.contains(label));
        labels.iter().for_each(|label| self.labels.entry(*label).or_default().is_known = true);
    }

    pub(super) fn forget_strays(&mut self) {
        self.labels.retain(|_, own| own.is_known);
    }

    pub fn absorb(&mut self, other: &Self) {
        other.checks.iter().for_each(|(bands, tally)| *self.checks.entry(*bands).or_default() += *tally);
        other.unchecked.iter().for_each(|(band, count)| *self.unchecked.entry(*band).or_default() += count);
        for (label, checks) in &other.labels {
            let own = self.labels.entry(*label).or_default();
            own.is_known |= checks.is_known;
            checks.by_band.iter().for_each(|(band, tally)| *own.by_band.entry(*band).or_default() += *tally);
        }
    }

    /// By the band that a check was drawn from, how many requests it stands for. 1 where that is missing.
    fn weights(&self) -> BTreeMap<Band, f64> {
        let Some(thinned) = self.unchecked.keys().next_back() else { return BTreeMap::new() };
        let (mut drawn, mut groups) = ([0.0; Band::DECLINED.0 as usize + 1], Vec::<(Vec<Band>, f64, f64)>::new());
        self.checks.iter().for_each(|((_, band), tally)| drawn[usize::from(band.0)] += tally.checks);
        for band in (0..=thinned.0).map(Band) {
            if groups.last().is_none_or(|(_, checks, _)| *checks >= WEIGHED_MIN) {
                groups.push(Default::default());
            }
            let (bands, checks, unchecked) = groups.last_mut().expect("one was just added");
            bands.push(band);
            *checks += drawn[usize::from(band.0)];
            *unchecked += self.unchecked.get(&band).unwrap_or(&0.0);
        }
        let of_group = |(bands, checks, unchecked): (Vec<Band>, f64, f64)| {
            bands.into_iter().map(move |band| (band, 1.0 + unchecked / checks.max(1.0)))
        };
        groups.into_iter().flat_map(of_group).collect()
    }

    fn weighted(&self) -> BTreeMap<Band, Weighted> {
        let (weights, mut bands) = (self.weights(), BTreeMap::<Band, Weighted>::new());
        for ((band, drawn), tally) in self.checks.iter().filter(|(_, tally)| tally.checks > 0.0) {
            let (weight, own) = (weights.get(drawn).copied().unwrap_or(1.0), bands.entry(*band).or_default());
            let expected = tally.checks * (f64::from(band.doubt_max()) + RISK_MIN);
            own.tally += tally.times(weight);
            own.checks += tally.checks;
            own.mean += expected * weight;
            own.variance += expected * weight * weight;
        }
        bands
    }

    /// How many were made up to this band, whatever they weigh.
    pub fn checks_made(&self, through: Band) -> f64 {
        self.checks.iter().filter(|((band, _), _)| *band <= through).map(|(_, tally)| tally.checks).sum()
    }

    /// Checked or not, up to this band.
    pub fn requests(&self, through: Band) -> f64 {
        self.weighted().range(..=through).map(|(_, own)| own.tally.checks).sum()
    }

    /// The checks up to a band, as so many unweighted ones would be that are as telling. Errors are expected where the
    /// doubt is, so thin checks of the surest requests cost less than Kish's effective size would say.
    pub fn tally(&self, through: Band) -> Tally {
        let (mut all, mut mean, mut variance) = (Tally::default(), 0.0, 0.0);
        for (_, own) in self.weighted().range(..=through) {
            all += own.tally;
            (mean, variance) = (mean + own.mean, variance + own.variance);
        }
        if variance > 0.0 { all.times(mean / variance) } else { Tally::default() }
    }

    /// For each field, its labels from the rarest up: how many checks each has had, and how many a threshold loses.
    fn losses(&self, through: Band) -> Vec<Vec<Tally>> {
        let (bands, checks) = (self.weighted(), self.tally(through).checks);
        let thinning = if checks > 0.0 { checks / self.requests(through) } else { 1.0 };
        let mut fields: BTreeMap<u64, Vec<Tally>> = BTreeMap::new();
        for (label, LabelChecks { is_known, by_band }) in &self.labels {
            let mut own = Tally::default();
            for (band, tally) in by_band {
                let errors = if *band <= through { tally.errors } else { 0.0 };
                own +=
                    Tally { errors, ..*tally }.times(bands.get(band).map_or(1.0, |own| own.tally.checks / own.checks));
            }
            if *is_known || by_band.values().map(|tally| tally.checks).sum::<f64>() >= LABEL_CHECKS_MIN {
                fields.entry(label.field).or_default().push(own.times(thinning));
            }
        }
        fields.values_mut().for_each(|labels| labels.sort_by(|a, b| a.checks.total_cmp(&b.checks)));
        fields.into_values().collect()
    }

    /// The ways to test the mean loss of these labels, each with its ceiling: the rarest few count as wholly lost, and
    /// the rest as if none had more checks than the rarest of them.
    fn label_tests(labels: &[Tally], ceiling: f64) -> impl Iterator<Item = (Tally, f64)> {
        let allowed = (LABELS_TIMES * ceiling).min(0.5) * labels.len() as f64;
        (0..libm::ceil(allowed) as usize).map(move |lost| {
            let rest = &labels[lost..];
            let (each, count) = (rest[0].checks.max(0.0), rest.len() as f64);
            let errors = each * rest.iter().map(|own| own.rate()).sum::<f64>();
            (Tally { checks: each * count, errors }, (allowed - lost as f64) / count)
        })
    }

    /// The labels of a field that a threshold is not proven fair to.
    fn unfair(&self, through: Band, ceiling: f64) -> Option<Vec<Tally>> {
        let is_fair = |labels: &[Tally]| Self::label_tests(labels, ceiling).any(|(tally, most)| tally.proves(most));
        self.losses(through).into_iter().find(|labels| !is_fair(labels))
    }

    fn is_proven(&self, through: Band, ceiling: f64, goal: f64) -> bool {
        self.tally(through).capital(ceiling) >= goal && self.unfair(through, ceiling).is_none()
    }

    /// Whether dissents have put the estimate clearly over a ceiling.
    fn is_refuted(&self, through: Band, ceiling: f64) -> bool {
        let is_unfair = |labels: &Vec<Tally>| {
            Self::label_tests(labels, ceiling).next().is_some_and(|(tally, most)| tally.exceeds(most, 1.5))
        };
        self.tally(through).exceeds(ceiling, 1.5) || self.losses(through).iter().any(is_unfair)
    }

    /// Where testing starts, each with the capital that it needs. They go by the doubts alone, never by the outcomes.
    fn starts(&self, ceiling: f64) -> Vec<(Band, f64)> {
        let loosest = Band::loosest(ceiling);
        let (all, mut requests, mut doubt) = (self.requests(loosest), 0.0, 0.0);
        let (mut surest, mut forecast) = (None, None);
        // So many errors would use up a field's ceiling, if they fell on all its labels alike but the commonest.
        let fair_errors = |labels: &Vec<Tally>| {
            let (count, losses) =
                (labels.len() as f64, labels.iter().map(|own| 1.0 / own.checks.max(1.0)).sum::<f64>());
            LABELS_TIMES * ceiling * count * (count - 1.0).max(1.0) / losses
        };
        let fair_errors = self.losses(loosest).iter().map(fair_errors).fold(f64::INFINITY, f64::min);
        for (band, own) in self.weighted().range(..=loosest) {
            requests += own.tally.checks;
            doubt += own.tally.checks * f64::from(band.doubt_max()) / libm::sqrt(STEP);
            surest = surest.or((requests >= SUREST_SHARE * all).then_some(*band));
            // Doubts are least reliable at their upper end.
            let is_sure = requests <= FIRST_SHARE_MAX * all;
            forecast = (is_sure && doubt <= FIRST_FORECAST * fair_errors.min(ceiling * requests))
                .then_some(*band)
                .or(forecast);
        }
        match surest {
            Some(surest) if forecast > Some(surest) => forecast.into_iter().chain([surest]).zip(GOALS).collect(),
            _ => surest.into_iter().map(|surest| (surest, PROOF)).collect(),
        }
    }

    /// The loosest band that is proven now. What was `earned` holds until dissents refute it.
    pub fn proven(&self, earned: Option<Band>, ceiling: f64) -> Option<Band> {
        let loosest = Band::loosest(ceiling);
        let holds = |band: &Band| !self.is_refuted(*band, ceiling);
        let kept = earned.and_then(|earned| (0..=earned.min(loosest).0).rev().map(Band).find(holds));
        let first = || self.starts(ceiling).into_iter().find(|(band, goal)| self.is_proven(*band, ceiling, *goal));
        // A threshold that answers nothing is no takeover.
        let kept = kept.filter(|band| Some(*band) == earned || self.requests(*band) > 0.0);
        let from = kept.or_else(|| first().map(|(band, _)| band))?;
        (from.0 + 1..=loosest.0)
            .map(Band)
            .take_while(|band| self.is_proven(*band, ceiling, PROOF))
            .last()
            .or(Some(from))
    }

    /// The checks that testing starts with, and why they are no proof.
    pub fn lack(&self, ceiling: f64) -> (Tally, Lack) {
        let all = self.requests(Band::DECLINED);
        let Some(&(band, goal)) = self.starts(ceiling).first() else {
            let needed = super::betting::clean_checks_needed(ceiling);
            return (Tally::default(), if all < WEIGHED_MIN { Lack::Requests(needed) } else { Lack::Sureness });
        };
        let tally = self.tally(band);
        let requests = |tally: Tally, ceiling: f64, goal: f64| {
            let more = tally.checks_needed(ceiling, goal).filter(|_| tally.checks > 0.0)?;
            Some(libm::ceil(more * all / tally.checks) as usize)
        };
        let Some(overall) = requests(tally, ceiling, goal) else { return (tally, Lack::Agreement) };
        let Some(labels) = self.unfair(band, ceiling) else { return (tally, Lack::Requests(overall)) };
        match Self::label_tests(&labels, ceiling).filter_map(|(own, most)| requests(own, most, PROOF)).min() {
            Some(requests) if requests <= overall => (tally, Lack::Requests(overall)),
            None if all < WEIGHED_MIN => (tally, Lack::Requests(overall)),
            requests => (tally, Lack::RareLabel { checks: labels[0].checks as usize, requests }),
        }
    }

    /// The share of all requests that could be answered under a ceiling, if there were checks enough to prove it.
    pub fn share_within(&self, ceiling: f64) -> f64 {
        let is_within = |band: &Band| {
            let is_fair = |labels: &Vec<Tally>| {
                labels.iter().map(|own| own.rate()).sum::<f64>() <= LABELS_TIMES * ceiling * labels.len() as f64
            };
            // No bet is on a rate nearer to the ceiling.
            self.tally(*band).rate() <= 0.7 * ceiling && self.losses(*band).iter().all(is_fair)
        };
        let loosest = (0..=Band::loosest(ceiling).0).rev().map(Band).find(is_within);
        loosest.map_or(0.0, |band| self.requests(band) / self.requests(Band::DECLINED).max(1.0))
    }
}
