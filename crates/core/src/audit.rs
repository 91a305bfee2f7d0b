//! Which of an imitation's requests are passed on to the model as audits, and when dissent means that it has changed.
//!
//! Audits are counted off, and not drawn one by one, so no run of answers goes unchecked by bad luck. Each answer
//! and all unusual requests have a count of their own. After a dissent every request is an audit until a CUSUM of
//! the outcomes is back at zero.

use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

/// How many requests lie from one audit to the next. It varies, so that no rhythm in the traffic can hide between them.
/// One in 14 gives a change that is spread thinly a 1% chance of costing 60 answers.
const APART: RangeInclusive<u32> = 9..=19;
const APART_FOR_ONE_ANSWER: RangeInclusive<u32> = 16..=32;
const APART_IF_UNUSUAL: RangeInclusive<u32> = 6..=14;
/// So many dissents, less what clean audits have paid off, show a change.
const DISSENTS_MAX: u32 = 5;
const DISSENTS_MAX_FOR_ONE_ANSWER: u32 = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stratum {
    /// Answers since the last audit.
    pub since: u32,
    /// The clean audits that must come before the next answer.
    pub owed: u32,
}

impl Stratum {
    fn is_due(self, apart: &RangeInclusive<u32>, draw: f64) -> bool {
        let left = apart.end().saturating_sub(self.since);
        self.owed > 0 || self.since + 1 >= *apart.start() && draw * f64::from(left) < 1.0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Finding {
    Agreed,
    /// The model gave a reply that the method gives to other requests.
    Differed,
    /// It gave one that the method never does.
    Novel,
    /// It gave the same novel reply as lately: a new or renamed label.
    NovelAgain,
}

/// An audit's dissent that the model has taken back.
#[derive(Clone, Copy)]
pub struct Slip {
    /// It was a reply that the method never gives.
    pub was_novel: bool,
    /// What the method and the answer owed until then.
    pub owed_before: [u32; 2],
    /// The later audits.
    pub agreed_since: u32,
    pub differed_since: u32,
}

/// The strata that one answer of a method falls in.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Watch {
    pub all: Stratum,
    /// Answers share 256 strata, by their digest.
    pub bucket: u8,
    pub answer: Stratum,
    pub unusual: Option<Stratum>,
    /// What one dissent adds to the debt: see [`weight_of_a_dissent`].
    pub weight: u32,
}

/// The log-likelihood of one dissent in those of clean audits, for the ceiling against five times as much.
pub fn weight_of_a_dissent(max_error: f64) -> u32 {
    ((0.4 / max_error) as u32).clamp(3, 100)
}

/// A method that was stopped is audited this often before it answers again.
pub fn probation(weight: u32) -> u32 {
    3 * weight
}

fn weight_for_one_answer(weight: u32) -> u32 {
    (2 * weight / 5).max(2)
}

/// `most_for_an_answer` is the largest debt of any of its answers.
pub fn has_changed(owed: u32, most_for_an_answer: u32, weight: u32) -> bool {
    owed >= DISSENTS_MAX * weight || most_for_an_answer >= DISSENTS_MAX_FOR_ONE_ANSWER * weight_for_one_answer(weight)
}

impl Watch {
    pub fn is_in_doubt(&self) -> bool {
        self.all.owed > 0 || self.answer.owed > 0
    }

    /// Counts a request, and says whether it is an audit. `draw` is from 0 up to 1.
    pub fn admit(&mut self, draw: f64) -> bool {
        let is_audit = self.all.is_due(&APART, draw)
            || self.answer.is_due(&APART_FOR_ONE_ANSWER, draw)
            || self.unusual.is_some_and(|unusual| unusual.is_due(&APART_IF_UNUSUAL, draw));
        for stratum in [&mut self.all, &mut self.answer].into_iter().chain(&mut self.unusual) {
            stratum.since = if is_audit { 0 } else { stratum.since + 1 };
        }
        is_audit
    }

    /// An audit ended with no whole reply, so the next request with that answer takes its place.
    pub fn miss(&mut self) {
        self.all.since = *APART.end();
        self.answer.since = *APART_FOR_ONE_ANSWER.end();
    }

    /// The model, asked again, took a dissent back. Other debts stay, such as those of a probation.
    pub fn acquit(&mut self, slip: Slip) {
        let is_saturated = has_changed(self.all.owed, self.answer.owed, self.weight);
        let strata = [(&mut self.all, self.weight), (&mut self.answer, weight_for_one_answer(self.weight))];
        for ((stratum, weight), before) in strata.into_iter().zip(slip.owed_before) {
            let left = before.saturating_sub(slip.agreed_since);
            let owed = match is_saturated {
                true => left + 2 * slip.differed_since * weight,
                false => left.max(stratum.owed.saturating_sub(weight * (1 + u32::from(slip.was_novel)))),
            };
            stratum.owed = stratum.owed.min(owed);
        }
    }

    pub fn note(&mut self, finding: Finding) {
        // Audits that one doubtful answer has drawn are no fair sample of the whole method.
        let is_a_sample = self.all.owed > 0 || self.answer.owed == 0;
        let dissents = match finding {
            Finding::Agreed => 0,
            Finding::Differed => 1,
            Finding::Novel => 2,
            Finding::NovelAgain => DISSENTS_MAX,
        };
        let charged = |owed: u32, weight: u32| match dissents {
            0 => owed.saturating_sub(1),
            // Twice the limit outlasts the clean audits that come before the method is stopped.
            _ => (owed + dissents * weight).min(2 * DISSENTS_MAX_FOR_ONE_ANSWER * weight),
        };
        if is_a_sample || dissents > 1 {
            self.all.owed = charged(self.all.owed, self.weight);
        }
        self.answer.owed = charged(self.answer.owed, weight_for_one_answer(self.weight));
        if has_changed(self.all.owed, self.answer.owed, self.weight) {
            self.all.owed = 2 * DISSENTS_MAX_FOR_ONE_ANSWER * self.weight;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Run {
        audits: usize,
        wrong: usize,
        has_stopped: bool,
    }

    /// `model` says what an audit of a request with this label would find.
    fn run(seed: u64, labels: usize, requests: usize, model: impl Fn(usize, &mut fastrand::Rng) -> Finding) -> Run {
        let (mut luck, weight) = (fastrand::Rng::with_seed(seed), weight_of_a_dissent(0.02));
        let (mut all, mut answers) = (Stratum::default(), vec![Stratum::default(); labels]);
        let (mut run, mut has_met_the_label) = (Run { audits: 0, wrong: 0, has_stopped: false }, false);
        for _ in 0..requests {
            let label = luck.usize(..labels);
            let mut watch = Watch { all, bucket: 0, answer: answers[label], unusual: None, weight };
            let finding = model(label, &mut luck);
            if watch.admit(luck.f64()) {
                let is_again = finding == Finding::Novel && std::mem::replace(&mut has_met_the_label, true);
                watch.note(if is_again { Finding::NovelAgain } else { finding });
                run.audits += 1;
            } else {
                run.wrong += usize::from(finding != Finding::Agreed);
            }
            (all, answers[label]) = (watch.all, watch.answer);
            if has_changed(all.owed, watch.answer.owed, weight) {
                return Run { has_stopped: true, ..run };
            }
        }
        run
    }

    fn if_so(is_so: bool, finding: Finding) -> Finding {
        if is_so { finding } else { Finding::Agreed }
    }

    #[test]
    fn a_change_to_all_answers_or_to_one_is_caught_within_a_fixed_count() {
        for (seed, labels) in (0..200).zip([1, 3, 10, 77].into_iter().cycle()) {
            for finding in [Finding::Differed, Finding::Novel] {
                let whole = run(seed, labels, 20_000, |_, _| finding);
                assert!(whole.has_stopped && whole.wrong < 19, "seed {seed}: {}", whole.wrong);
                let one = run(seed, labels, 20_000, |label, _| if_so(label == 0, finding));
                assert!(one.has_stopped && one.wrong < 32, "seed {seed}: {}", one.wrong);
            }
        }
    }

    #[test]
    fn a_new_class_that_hides_among_all_labels_seldom_costs_sixty_answers() {
        for labels in [3, 77] {
            let runs =
                (0..2000).map(|seed| run(seed, labels, 20_000, |_, luck| if_so(luck.f64() < 0.09, Finding::Novel)));
            let late = runs.filter(|run| !run.has_stopped || run.wrong > 60).count();
            assert!(late <= 30, "{late} of 2,000 with {labels} labels");
        }
    }

    #[test]
    fn noise_within_the_ceiling_costs_few_audits_and_seldom_stops_a_method() {
        let runs: Vec<Run> =
            (0..100).map(|seed| run(seed, 77, 10_000, |_, luck| if_so(luck.f64() < 0.01, Finding::Differed))).collect();
        assert!(runs.iter().filter(|run| run.has_stopped).count() <= 3);
        assert!(runs.iter().map(|run| run.audits).sum::<usize>() < 100 * 1_100);
    }

    #[test]
    fn slips_that_the_model_takes_back_leave_the_debt_as_it_was_even_in_a_burst() {
        for (slips, owed) in [(1, 0), (3, 0), (7, 0), (1, 60), (3, 60)] {
            let mut watch = Watch {
                all: Stratum { since: 0, owed },
                bucket: 0,
                answer: Stratum::default(),
                unusual: None,
                weight: 20,
            };
            let slip = |_| {
                let before = [watch.all.owed, watch.answer.owed];
                watch.note(Finding::Novel);
                before
            };
            for (later, before) in (0..).zip(Vec::from_iter((0..slips).map(slip)).into_iter().rev()) {
                assert!(watch.is_in_doubt());
                watch.acquit(Slip { was_novel: true, owed_before: before, agreed_since: later, differed_since: 0 });
            }
            assert!(
                (owed.saturating_sub(slips)..=owed).contains(&watch.all.owed) && watch.answer.owed == 0,
                "{slips}: {watch:?}"
            );
        }
    }

    #[test]
    fn slips_do_not_add_up_to_a_stop_while_a_real_dissent_is_paid_off() {
        let fresh = Stratum::default();
        let mut watch = Watch { all: fresh, bucket: 0, answer: fresh, unusual: None, weight: 20 };
        watch.note(Finding::Differed);
        for _ in 0..10 {
            let owed_before = [watch.all.owed, watch.answer.owed];
            watch.note(Finding::Differed);
            watch.note(Finding::Agreed);
            watch.acquit(Slip { was_novel: false, owed_before, agreed_since: 1, differed_since: 0 });
        }
        assert_eq!(watch.all.owed, 10);
    }

    #[test]
    fn an_audit_that_gave_no_reply_is_made_up_for_at_once() {
        let fresh = Stratum::default();
        let mut watch = Watch { all: fresh, bucket: 0, answer: fresh, unusual: None, weight: 20 };
        assert!(!watch.admit(0.0));
        watch.miss();
        assert!(watch.admit(0.999));
    }
}
