//! The only exit for an answer that the model did not write.
//!
//! Its rule: whatever part of a request a method does not read must equal what its examples had, or must have
//! varied among its checks with no loss of agreement.

mod calendar;
mod coverage;
mod demands;
mod history;
mod parts;
mod policy;

pub use coverage::{CHECKS_NEEDED, Coverage, Outcome, Trained};
pub use demands::{Schemas, objection as unmet_demand};
pub use parts::{Fingerprint, Part};
pub use policy::Policy;

use crate::conversation::tool_calls;
use crate::json::is_same;
use crate::{Output, Request, Stage};
use jiff::civil::Date;

/// Where a method stands with its owner and its evidence.
#[derive(Clone, Debug)]
pub struct MethodStatus {
    pub stage: Stage,
    /// Its context or its kind of device asks for approval.
    pub needs_approval: bool,
    pub is_approved: bool,
    pub imitates: Option<String>,
}

impl MethodStatus {
    /// An imitation speaks only for its own model, until the owner approves it.
    pub fn speaks_for(&self, model: Option<&str>) -> bool {
        self.is_approved || self.imitates.is_none() || model.is_none() || self.imitates.as_deref() == model
    }

    /// `is_repeat` says that this very text was verified, which needs no further proof.
    pub fn may_answer(&self, is_repeat: bool) -> bool {
        let has_earned_it = self.stage.answers() || is_repeat && self.stage == Stage::Candidate;
        has_earned_it && (self.is_approved || !self.needs_approval)
    }
}

/// An answer, and what it rests on.
pub struct Claim<'a> {
    pub output: &'a Output,
    /// `None` for a taught answer, and for the mind's own.
    pub status: Option<&'a MethodStatus>,
    pub is_repeat: bool,
    pub reads: &'a dyn Fn(Part) -> bool,
    /// The request's parts, as the claimant's context sees them.
    pub parts: &'a Fingerprint,
    pub coverage: &'a Coverage,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    /// The method lacks proof or approval, or imitates another model.
    NotInService,
    Forbidden(String),
    /// Nothing else is amiss, so the model's reply can show whether this part matters.
    Unproven(Part),
}

/// It reads on from “the answer”.
impl std::fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::NotInService => formatter.write_str("comes from a method that may not answer here"),
            Self::Forbidden(why) => why.fmt(formatter),
            Self::Unproven(part) => write!(
                formatter,
                "takes no account of {}, where this request differs from its examples; the model has yet to show that this does not matter",
                part.name()
            ),
        }
    }
}

pub struct Gate<'a> {
    pub policy: Policy<'a>,
    pub schemas: &'a dyn Schemas,
    /// The answers to this very request that were marked wrong, as they are stored.
    pub mistakes: &'a [String],
    /// Whether the owner has approved the method of this key in one of the request's contexts.
    pub is_approved: &'a dyn Fn(&str) -> bool,
    pub today: Date,
}

impl Gate<'_> {
    pub fn check(&self, request: &Request, claim: &Claim) -> Result<(), Refusal> {
        let is_in_service = |status: &MethodStatus| {
            status.speaks_for(request.limits.model.as_deref()) && status.may_answer(claim.is_repeat)
        };
        if !claim.status.is_none_or(is_in_service) {
            return Err(Refusal::NotInService);
        }
        let stored = claim.output.to_stored(request.offers_tools());
        if self.mistakes.iter().any(|mistake| is_same(mistake, &stored)) {
            return Err(Refusal::Forbidden("to this request was marked wrong".to_owned()));
        }
        let is_on_the_models_word = claim.status.is_some_and(|own| own.imitates.is_some() && !own.is_approved);
        if let Some(tool) = self.policy.changing_tool(request, claim.output).filter(|_| is_on_the_models_word) {
            let why = format!(
                "calls {tool}, which may change something: approve the method, or list the tool in read_only_tools"
            );
            return Err(Refusal::Forbidden(why));
        }
        // Code or a form that writes records has no key for each device, and is approved as a whole.
        let is_an_approved_record =
            claim.status.is_some_and(|own| own.is_approved) && tool_calls(stored.trim()).is_none();
        let is_approved = |key: &str| is_an_approved_record || (self.is_approved)(key);
        let objection = self.policy.objection(request, claim.output, (claim.reads)(Part::Room), &is_approved);
        if let Some(why) = objection.or_else(|| demands::objection(request, claim.output, self.schemas)) {
            return Err(Refusal::Forbidden(why));
        }
        // Whoever approves a command means it for any time of day.
        let is_timeless =
            matches!(claim.output, Output::Calls(_)) && claim.status.is_some_and(|status| status.is_approved);
        let reads = |part| (claim.reads)(part) || is_timeless && matches!(part, Part::Time(_));
        // An answer such as `2026-11` may come from a date in the instructions, unless the user gave one.
        let said = request.conversation.turns.last().map_or("", |(_, text)| text);
        let is_from_the_date =
            |date: Date| calendar::is_dated(&stored, date.year()) && !calendar::is_dated(said, date.year());
        let mut parts = claim.parts.with_dates_singled_out(is_from_the_date);
        // Commands follow one another on the same devices, and their learner tells those that stand alone.
        if !matches!(claim.output, Output::Calls(_))
            && parts.has_turns()
            && history::bears_on_the_request(&request.conversation)
        {
            parts.single_out_turns();
        }
        let unproven = claim.coverage.unproven(&parts, reads, self.policy.max_error, self.today);
        unproven.map_or(Ok(()), |part| Err(Refusal::Unproven(part)))
    }
}
