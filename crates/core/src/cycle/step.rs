//! The named events of a cycle. They are stored as JSON, and users' programs read their names.

use super::features::Weights;
use super::{Features, Lapse, MindMode, Path, Persisted, Process, Purpose, Subject, Warning};
use habitus_cognition::expansion::{Skip, Trigger};
use habitus_cognition::memory::belief::{Kind, Status};
use habitus_cognition::memory::message::Intent;
use habitus_cognition::memory::ranking::Similarity;
use habitus_cognition::records::{ActionState, Line, Occasion, QuestionOutcome};
use habitus_cognition::spaces::graph::EdgeKind;
use habitus_method::{ActionId, BeliefId, ExampleId, GoalId, MethodId, ObservationId, QuestionId, SpaceId, TextId};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RecalledBelief {
    pub belief: BeliefId,
    pub text: TextId,
    pub source: TextId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Recognition {
    /// In a space that has a method which answers.
    Recognized,
    Familiar,
    Novel,
}

/// A field named `text`, `why`, `source` or `advice` is a text id.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "step", rename_all = "snake_case")]
pub enum Step {
    ThoughtCandidate {
        subject: Subject,
        features: Features,
        score: f64,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        summary: Option<Line>,
    },
    /// It is part of a loop, or a warning that was given lately.
    ThoughtSuppressed {
        subject: Subject,
    },
    ThoughtSelected {
        subject: Subject,
    },
    WorkspaceBroadcast {
        size: usize,
        /// Those in force for the selections before it.
        weights: Weights,
    },
    TaughtAnswer {
        example: ExampleId,
    },
    MethodAnswered {
        method: MethodId,
    },
    /// The model was asked in the method's place, and its reply held against this answer.
    Audited {
        method: MethodId,
        text: TextId,
        agreed: bool,
    },
    /// The answer was never sent, since the audits before it were slow or put its method in doubt.
    Withdrawn,
    /// The context is in shadow, so the model answers all the same.
    WouldAnswer {
        text: TextId,
    },
    PassedThrough {
        reason: String,
    },
    MethodDeclined {
        method: MethodId,
        why: TextId,
    },
    /// Its code raised an error or reached a limit.
    MethodFailed {
        method: MethodId,
        why: TextId,
    },
    Recognition {
        result: Recognition,
        spaces: Vec<(SpaceId, f64)>,
    },
    /// `activation` is what the edge left the space with.
    ActivationSpread {
        from: SpaceId,
        edge: EdgeKind,
        space: SpaceId,
        activation: f64,
    },
    /// What a verdict on an answer teaches.
    Outcome {
        reward: i8,
        surprise: f64,
        spaces: Vec<SpaceId>,
        method: Option<MethodId>,
        /// Whether its code ran as WebAssembly or in the sandbox, or there was none.
        path: Path,
    },
    WorkingMemory {
        examples: Vec<ExampleId>,
        mistakes: Vec<ExampleId>,
        method: Option<MethodId>,
        advice: Option<TextId>,
    },
    CognitiveExpansion {
        enabled: bool,
        should_run: bool,
        trigger_reasons: Vec<Trigger>,
        skipped_reason: Option<Skip>,
        max_strategy_level: u8,
        persisted: Persisted,
        /// The rest of the step, which holds users' words.
        report: Option<TextId>,
    },
    ModelCall {
        purpose: Purpose,
        /// Why no method answered.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        why: Option<TextId>,
    },
    CallAccepted {
        method: MethodId,
        text: TextId,
    },
    CallRefused {
        why: TextId,
    },
    SpotCheckQueued,
    Answered {
        path: Path,
        text: TextId,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        confidence: Option<f64>,
    },
    Declined {
        why: TextId,
    },
    ModelFailed {
        why: TextId,
    },
    Confirmed,
    VerdictTakenBack,
    Corrected {
        text: TextId,
    },
    Quarantined {
        text: TextId,
    },
    MethodSuspended {
        method: MethodId,
    },
    Perceived {
        intent: Intent,
        claims: usize,
    },
    BeliefRetrieved {
        belief: BeliefId,
        likeness: Similarity,
    },
    FactsRecalled {
        facts: Vec<RecalledBelief>,
    },
    Observed {
        observation: ObservationId,
        text: TextId,
        source: TextId,
        is_notable: bool,
    },
    BeliefFormed {
        belief: BeliefId,
        kind: Kind,
        text: TextId,
        source: TextId,
        confidence: f64,
    },
    BeliefUpdated {
        belief: BeliefId,
        status: Status,
        confidence: f64,
    },
    BeliefSuperseded {
        belief: BeliefId,
        by: BeliefId,
        text: TextId,
    },
    Contradiction {
        belief: BeliefId,
        other: BeliefId,
    },
    PredictionMade {
        prediction: i64,
        belief: BeliefId,
        text: TextId,
        confidence: f64,
    },
    PredictionScored {
        prediction: i64,
        belief: BeliefId,
        came_true: bool,
    },
    GoalChanged {
        goal: GoalId,
        summary: Line,
    },
    QuestionRaised {
        question: QuestionId,
        summary: Line,
    },
    QuestionClosed {
        question: QuestionId,
        outcome: QuestionOutcome,
    },
    ActionChanged {
        action: ActionId,
        state: ActionState,
        summary: Line,
    },
    Metacognition {
        warning: Warning,
        severity: f64,
        summary: Line,
    },
    Notification {
        notification: i64,
        occasion: Occasion,
        summary: Line,
    },
    ModeChanged {
        from: MindMode,
        to: MindMode,
        reason: String,
    },
    OperatorAction {
        summary: Line,
    },
    ProcessFailed {
        process: Process,
        lapse: Lapse,
    },
    CycleCompleted {
        events: usize,
        candidates: usize,
        admitted: usize,
    },
}
