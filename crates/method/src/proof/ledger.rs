//! All the checks of one model's imitations in one context. It holds digests, and no text.
//!
//! Checks outlast refits, and the methods of one pool share theirs. Requests that the model had before are a
//! stratum of their own, so they prove nothing about new ones.

use super::stratum::{Band, Check, Label, Lack, Stratum};
use super::{Settlement, Tally};
use crate::folds::hash;
use crate::{ExampleId, RequestId};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A method shares the proof of others once it has this many checks of its own: on new requests, and on those for
/// which the model has already given an answer.
const JOINING_CHECKS: [f64; 2] = [10.0, 3.0];
/// A trial under new instructions goes by the answers that are this sure.
const TRIAL_DOUBT_MAX: f32 = 0.02;
/// Older dissents stand.
const DISPUTES_MAX: usize = 200;

/// A method, as the ledger knows it.
#[derive(Clone, Copy)]
pub struct Prover<'a> {
    pub learner: &'a str,
    /// See [`crate::Learner::pool`].
    pub pool: &'a str,
    pub key: &'a str,
    /// It was stopped at this example, and has to prove itself alone on later ones.
    pub since: Option<ExampleId>,
}

impl Prover<'_> {
    fn id(&self) -> u64 {
        hash(&[self.learner, self.key])
    }

    fn pool(&self) -> u64 {
        self.since.map_or(hash(&[self.pool]), |since| hash(&[self.learner, self.key, &since.to_string()]))
    }
}

/// What the checks allow one method. Each array has the new requests first, and then those seen before.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict {
    pub proven: [Option<Band>; 2],
    /// The checks that its threshold, or its lack of one, rests on.
    pub tally: Tally,
    /// The requests that those were drawn from.
    pub requests: usize,
    pub lack: Option<Lack>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Record {
    pool: u64,
    strata: [Stratum; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Earned {
    ceiling: f64,
    bands: [Option<Band>; 2],
}

/// A dissent that counts until the model, asked again, takes it back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Dispute {
    request: RequestId,
    answer: u64,
    method: u64,
    pool: u64,
    is_seen: bool,
    check: Check,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ledger {
    records: BTreeMap<u64, Record>,
    earned: BTreeMap<u64, Earned>,
    disputes: Vec<Dispute>,
}

impl Ledger {
    pub fn stratum(&mut self, prover: Prover, is_seen: bool) -> &mut Stratum {
        let record = self.records.entry(prover.id()).or_default();
        if record.pool != prover.pool() {
            *record = Record { pool: prover.pool(), ..Record::default() };
        }
        &mut record.strata[usize::from(is_seen)]
    }

    /// Notes the labels that a method can give.
    pub fn know(&mut self, prover: Prover, labels: &[Label]) {
        for is_seen in [false, true] {
            self.stratum(prover, is_seen).know(labels);
        }
    }

    /// A refit has checked a method again on all the new requests so far.
    pub fn recheck(&mut self, prover: Prover, checks: &[Check], labels: &[Label]) {
        self.disputes.retain(|dispute| dispute.method != prover.id() || dispute.is_seen);
        self.stratum(prover, false).recheck(checks);
        self.know(prover, labels);
    }

    /// Drops the checks of methods that a refit no longer has. Their requests are now others', and would count twice.
    pub fn keep_only(&mut self, provers: &[Prover]) {
        self.records.retain(|id, _| provers.iter().any(|prover| prover.id() == *id));
    }

    /// Takes a method's checks on new requests from another ledger.
    pub fn adopt(&mut self, prover: Prover, other: &Self) {
        if let Some(record) = other.records.get(&prover.id()) {
            self.stratum(prover, false).clone_from(&record.strata[0]);
        }
    }

    /// A method has another key, since its tool was renamed.
    pub fn rename(&mut self, old: Prover, new: Prover) {
        if let Some(record) = self.records.remove(&old.id()) {
            self.records.insert(new.id(), record);
        }
    }

    /// The checks of all its methods' surer answers.
    pub fn tally(&self) -> Tally {
        let mut all = Tally::default();
        self.records
            .values()
            .flat_map(|record| &record.strata)
            .for_each(|own| all += own.tally(Band::of(TRIAL_DOUBT_MAX)));
        all
    }

    /// One method's own checks up to these bands: on new requests, and on those seen before.
    pub fn tally_within(&self, prover: Prover, bands: [Option<Band>; 2]) -> Tally {
        let (own, mut all) = (self.records.get(&prover.id()).filter(|own| own.pool == prover.pool()), Tally::default());
        for (stratum, band) in own.iter().flat_map(|own| own.strata.iter().zip(bands)) {
            all += band.map(|band| stratum.tally(band)).unwrap_or_default();
        }
        all
    }

    /// Adds what was proven under earlier instructions.
    pub fn inherit(&mut self, earlier: &Self) {
        for (id, record) in &earlier.records {
            let own = self.records.entry(*id).or_insert(Record { pool: record.pool, ..Record::default() });
            if own.pool == record.pool {
                own.strata.iter_mut().zip(&record.strata).for_each(|(own, earlier)| own.absorb(earlier));
            }
        }
        self.earned.extend(&earlier.earned);
    }

    /// Drops the digests of all replies that are no method's label.
    pub fn forget_strays(&mut self) {
        self.disputes.clear();
        self.records.values_mut().flat_map(|record| &mut record.strata).for_each(Stratum::forget_strays);
    }

    /// For a check that was just counted. `answer` is the digest of the prediction's meaning.
    pub fn dispute(&mut self, prover: Prover, is_seen: bool, request: RequestId, answer: u64, check: Check) {
        self.disputes.push(Dispute { request, answer, method: prover.id(), pool: prover.pool(), is_seen, check });
        self.disputes.drain(..self.disputes.len().saturating_sub(DISPUTES_MAX));
    }

    pub fn disputed(&self) -> Vec<RequestId> {
        self.disputes.iter().map(|dispute| dispute.request).collect()
    }

    pub fn settle(&mut self, request: RequestId, settlement: Settlement) {
        for Dispute { answer, method, pool, is_seen, check, .. } in
            self.disputes.extract_if(.., |dispute| dispute.request == request)
        {
            if let Some(own) =
                self.records.get_mut(&method).filter(|own| own.pool == pool && answer == settlement.answer)
            {
                own.strata[usize::from(is_seen)].count(&check, -1.0);
                own.strata[usize::from(is_seen)].count(&check.settled(settlement.errors), 1.0);
            }
        }
    }

    fn pooled(&self, pool: u64) -> [Stratum; 2] {
        let mut pooled: [Stratum; 2] = Default::default();
        for record in self.records.values().filter(|record| record.pool == pool) {
            pooled.iter_mut().zip(&record.strata).for_each(|(all, own)| all.absorb(own));
        }
        pooled
    }

    /// A lower ceiling needs a proof of its own.
    fn proven(&self, pool: u64, pooled: &[Stratum; 2], ceiling: f64) -> [Option<Band>; 2] {
        let earned = self.earned.get(&pool).filter(|earned| earned.ceiling <= ceiling);
        [0, 1].map(|at| pooled[at].proven(earned.and_then(|earned| earned.bands[at]), ceiling))
    }

    /// Keeps what is proven now, so that later checks cannot undo it unless they refute it.
    pub fn earn(&mut self, ceiling: f64) {
        let pools: std::collections::BTreeSet<u64> = self.records.values().map(|record| record.pool).collect();
        for pool in pools {
            let bands = self.proven(pool, &self.pooled(pool), ceiling);
            self.earned.insert(pool, Earned { ceiling, bands });
        }
    }

    pub fn has_earned_otherwise(&self, before: &Self) -> bool {
        self.earned != before.earned
    }

    /// `is_alone` says that its learner has no other method here.
    pub fn verdict(&self, prover: Prover, is_alone: bool, ceiling: f64) -> Verdict {
        let (pool, none) = (prover.pool(), Record::default());
        let (pooled, own) = (self.pooled(pool), self.records.get(&prover.id()).filter(|own| own.pool == pool));
        let (shared, own) = (self.proven(pool, &pooled, ceiling), &own.unwrap_or(&none).strata);
        let own_tally = |at: usize| own[at].tally(shared[at].unwrap_or_default());
        // Not the effective number, which falls as a method answers, and would stop one that was never wrong.
        let lacking = |at: usize| JOINING_CHECKS[at] - own[at].checks_made(shared[at].unwrap_or_default());
        let joins = |at: usize| is_alone || lacking(at) <= 0.0 && !own_tally(at).exceeds(ceiling, 1.5);
        let proven = [0, 1].map(|at| shared[at].filter(|_| joins(at)));
        let requests = |at: usize| pooled[at].requests(Band::DECLINED) as usize;
        let busier = usize::from(requests(1) > requests(0));
        let at = [proven, shared].iter().find_map(|bands| bands.iter().position(Option::is_some)).unwrap_or(busier);
        let (tally, lack) = match (proven[at], shared[at]) {
            (Some(band), _) => (pooled[at].tally(band), None),
            (None, Some(_)) if own_tally(at).exceeds(ceiling, 1.5) => (own_tally(at), Some(Lack::Agreement)),
            (None, Some(_)) => (own_tally(at), Some(Lack::Requests(lacking(at) as usize))),
            (None, None) => {
                let (tally, lack) = pooled[at].lack(ceiling);
                (tally, Some(lack))
            }
        };
        Verdict { proven, tally, requests: requests(at), lack }
    }

    /// How many of a method's requests so far could be answered under a ceiling, once it is proven.
    pub fn answerable(&self, prover: Prover, ceiling: f64) -> f64 {
        let own = self.records.get(&prover.id()).filter(|own| own.pool == prover.pool());
        own.iter().flat_map(|own| &own.strata).map(|own| own.share_within(ceiling) * own.requests(Band::DECLINED)).sum()
    }
}
