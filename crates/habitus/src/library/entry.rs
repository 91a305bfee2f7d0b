//! One method of any learner, with its stage and what the owner has said of it.

use habitus_core::cycle::Listed;
use habitus_method::gate::MethodStatus;
use habitus_method::{ContextId, Description, Method, MethodId, Stage, Steering};
use habitus_text::display::excerpt;
use std::sync::Arc;

pub struct Entry {
    pub id: MethodId,
    pub context: ContextId,
    pub imitates: Option<String>,
    pub stage: Stage,
    /// Its context or its kind of device asks for approval.
    pub needs_approval: bool,
    pub steering: Steering,
    pub description: Arc<Description>,
    pub method: Arc<dyn Method>,
    /// For a method that has a row of its own, and is no part of a fit.
    pub listed: Option<Listed>,
    /// It is part of a fit that came in a file.
    pub is_imported: bool,
}

impl Entry {
    pub fn status(&self) -> MethodStatus {
        let (stage, needs_approval, is_approved) = (self.stage, self.needs_approval, self.steering.approved);
        MethodStatus { stage, needs_approval, is_approved, imitates: self.imitates.clone() }
    }

    /// It answers on a model's word alone, so the model has to keep agreeing.
    pub fn is_audited(&self) -> bool {
        self.imitates.is_some() && !self.steering.approved
    }

    pub fn needs_a_waiver(&self) -> bool {
        !self.description.prose.is_empty() && !self.steering.is_waived
    }

    /// As it stands for a client that can do without these parts of a reply. The word `reasons` names all of those.
    pub fn waiving(mut self, parts: &str) -> Self {
        let is_named = |name: &str| parts.split(',').any(|part| part.trim().eq_ignore_ascii_case(name));
        let is_waived =
            |field: &String| is_named(field) || is_named("reasons") && self.description.reasons.contains(field);
        if self.needs_a_waiver() && self.description.prose.iter().all(is_waived) {
            self.steering.is_waived = true;
            self.stage = self.description.stage(&self.steering, self.needs_approval);
        }
        self
    }

    /// Whether it answers any client, if only one that waives all that it cannot write.
    pub fn may_answer(&self) -> bool {
        let waived =
            || self.description.stage(&Steering { is_waived: true, ..self.steering.clone() }, self.needs_approval);
        self.stage.answers() || self.needs_a_waiver() && waived().answers()
    }

    /// An import that may not answer must not stand in the way of what is learned here, as a vote by wording would.
    pub fn is_silent(&self, goes_by_resemblance: bool) -> bool {
        self.is_imported && !self.may_answer() && (!goes_by_resemblance || self.stage == Stage::Disabled)
    }

    pub fn title(&self) -> String {
        format!("method {} ({})", self.id, excerpt(&self.description.name))
    }

    /// Why it does not answer, if it does not.
    pub fn need(&self) -> Option<String> {
        let (id, part) = (self.id, &self.description);
        let approve = format!("`habitus method approve {id}`");
        if self.listed.is_some() {
            return self.need_of_code(&approve);
        }
        Some(match (self.stage, part.prose.first().filter(|_| self.needs_a_waiver()), &part.lack) {
            (Stage::Active | Stage::Compiled, ..) => return None,
            (Stage::Disabled, ..) => format!("disabled; {approve} turns it on again"),
            (_, Some(_), _) if part.fields.is_empty() => {
                format!(
                    "only the model can write the reason beside its label; `habitus method waive {id}` does without it"
                )
            }
            (_, Some(field), _) => format!(
                "its field `{field}` is prose, or follows no rule that was found, so only the model can write it; do without it with `habitus method waive {id}`, give it a constant with `habitus method field {id} {field} --constant TEXT`, or drop it with --drop"
            ),
            (Stage::Suspended, ..) => {
                format!("it was wrong too often in use; it answers again once new examples prove it, or with {approve}")
            }
            (.., Some(lack)) => format!("{lack}; {approve} lets it answer all the same"),
            _ => match &part.guarded {
                Some(kind) => format!("commands on a device of the kind “{kind}” need {approve}"),
                None if self.imitates.is_some() && !part.may_change.is_empty() => format!(
                    "it waits for {approve}, since {} may change something; a tool that only reads belongs in read_only_tools",
                    excerpt(&part.may_change.join(" or "))
                ),
                None => format!("it waits for {approve}"),
            },
        })
    }

    fn need_of_code(&self, approve: &str) -> Option<String> {
        Some(match self.stage {
            Stage::Active | Stage::Compiled => return None,
            Stage::Candidate => format!("it is still a candidate: teach more examples, or run {approve}"),
            Stage::Suspended => {
                "it is suspended until it is relearned: teach examples of its rule as it is now".to_owned()
            }
            Stage::Disabled => "it is disabled".to_owned(),
        })
    }
}
