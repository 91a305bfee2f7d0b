//! A fitted method from another mind: what its proof from there, and its trial here, allow it.

use super::{Fitted, proven};
use habitus_method::gate::{Outcome, Part};
use habitus_method::proof::betting::TRIAL_CHECKS;
use habitus_method::proof::{Band, Label, Ledger, Prover, Tally};
use habitus_method::tools::Scene;
use habitus_method::{Description, ExampleId, Guess, Method, Prediction, Probation, Query, Runtime, Steering, Terms};
use habitus_store::{CarriedMethod, CarriedProof};
use habitus_text::display::counted;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

/// What a taught method imitates until a model has replied in its context.
pub const FIRST_MODEL: &str = "the first model that replies";

/// It keeps the other mind's examples from being taken for those with the same ids here.
struct Foreign(Arc<dyn Method>);

impl Method for Foreign {
    fn key(&self) -> String {
        self.0.key()
    }

    /// Only a prediction shows whether a file's weights fit each other.
    fn predict(&self, query: &Query, runtime: &mut dyn Runtime) -> Prediction {
        match catch_unwind(AssertUnwindSafe(|| self.0.predict(query, runtime))) {
            Ok(Prediction::Guess(guess)) => Prediction::Guess(Guess { is_repeat: false, nearest: Vec::new(), ..guess }),
            // Its doubts must not silence what is learned here.
            Ok(Prediction::Veto(why)) => Prediction::Abstain(why),
            Ok(other) => other,
            Err(_) => Prediction::Abstain("its file was damaged".to_owned()),
        }
    }

    fn reads(&self, part: Part) -> bool {
        self.0.reads(part)
    }

    fn describe(&self, terms: Terms) -> Description {
        self.0.describe(terms)
    }

    fn checks(&self, _: Terms) -> Vec<(ExampleId, Outcome)> {
        Vec::new()
    }

    fn needs_proof(&self) -> bool {
        self.0.needs_proof()
    }

    fn meaning(&self, reply: &str, scene: &Scene) -> String {
        self.0.meaning(reply, scene)
    }

    fn agrees(&self, reply: &str, answer: &str, scene: &Scene) -> bool {
        self.0.agrees(reply, answer, scene)
    }

    fn labels(&self) -> Vec<Label> {
        self.0.labels()
    }

    fn labels_in(&self, reply: &str) -> Vec<Label> {
        self.0.labels_in(reply)
    }

    fn could_give(&self, reply: &str) -> Option<bool> {
        self.0.could_give(reply)
    }

    fn embeds<'a>(&self, text: &'a str) -> Option<&'a str> {
        self.0.embeds(text)
    }
}

/// A method with the proof that it came with.
#[derive(Clone, Copy)]
pub struct Imported<'a> {
    pub fitted: &'a Fitted,
    proof: &'a CarriedProof,
    own: &'a CarriedMethod,
}

/// Those that the proof is about. A fit may hold more, which only speak against them.
pub fn as_imported(mut all: Vec<Fitted>, proof: &CarriedProof) -> Vec<Fitted> {
    all.retain(|fitted| Imported::of(fitted, proof).is_some());
    all.into_iter().map(|fitted| Fitted { method: Arc::new(Foreign(fitted.method)), ..fitted }).collect()
}

impl<'a> Imported<'a> {
    pub fn of(fitted: &'a Fitted, proof: &'a CarriedProof) -> Option<Self> {
        let own = proof.methods.iter().find(|own| own.learner == fitted.learner && own.key == fitted.key)?;
        Some(Self { fitted, proof, own })
    }

    fn unproven(&self, terms: Terms) -> Description {
        self.fitted.method.describe(Terms { checks_after: self.own.since.unwrap_or_default(), ..terms })
    }

    /// As the checks in its own mind have it, under the terms here.
    fn carried(&self, terms: Terms) -> Description {
        let Some(ledger) = &self.proof.ledger else { return self.unproven(Terms { is_imitation: false, ..terms }) };
        let prover = Prover { since: self.own.since, ..self.fitted.prover(&Steering::default()) };
        proven::described(self.unproven(terms), &ledger.verdict(prover, self.own.is_alone, terms.max_error), terms)
    }

    /// The checks there, and those here, of the answers that it would give. `None` if it came with no proof of this
    /// ceiling.
    pub fn tallies(&self, here: &Ledger, max_error: f64) -> Option<[Tally; 2]> {
        let carried = self.carried(Steering::default().terms(max_error, true));
        let new = (carried.doubt_max >= 0.0).then(|| Band::of(carried.doubt_max));
        // One request that comes thirty times says nothing of a classifier's other answers.
        let seen =
            carried.seen_doubt_max.map(Band::of).max(new).filter(|_| !self.fitted.goes_by_resemblance || new.is_none());
        let there = match self.proof.ledger {
            Some(_) => Tally { checks: carried.checks as f64, errors: carried.errors as f64 },
            None => Tally::default(),
        };
        carried
            .lack
            .is_none()
            .then(|| [there, here.tally_within(self.fitted.prover(&Steering::default()), [new, seen])])
    }

    /// For a method that needs proof. `here` has its checks in this mind.
    pub fn described(&self, steering: &Steering, here: &Ledger, max_error: f64) -> Description {
        let terms = steering.terms(max_error, true);
        let tallies = self.tallies(here, max_error).filter(|_| steering.drifted_at.is_none());
        let Some([_, tally]) = tallies else {
            let verdict = here.verdict(self.fitted.prover(steering), self.own.is_alone, max_error);
            let own = proven::described(self.unproven(terms), &verdict, terms);
            if steering.probation != Some(Probation::Failed) {
                return own;
            }
            return self.held_back(own, terms, "the model here differed from it too often".to_owned());
        };
        let differed = format!(
            "the model here differed in {} of {}",
            tally.errors.round(),
            counted(tally.checks.round() as usize, "check")
        );
        let lack = match steering.probation {
            Some(Probation::Passed) => return self.carried(terms),
            None => format!("it was imported, and is on a trial of at least {TRIAL_CHECKS} checks: {differed}"),
            Some(_) => format!("it was imported, and has failed its trial: {differed}"),
        };
        self.held_back(self.carried(terms), terms, lack)
    }

    fn held_back(&self, own: Description, terms: Terms, lack: String) -> Description {
        let doubt_max = if terms.is_approved { own.doubt_max } else { -1.0 };
        Description { lack: Some(lack), is_worth_offering: false, doubt_max, seen_doubt_max: None, ..own }
    }
}
