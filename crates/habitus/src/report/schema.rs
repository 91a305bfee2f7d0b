//! The schemas of values that other crates define, for `#[schemars(with = …)]`. Deriving them there would slow
//! those crates' builds.

use habitus_cognition::memory::belief;
use habitus_cognition::{records, spaces};
use habitus_core::cycle;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use std::borrow::Cow;
use std::collections::BTreeMap;

macro_rules! inline_schema {
    ($name:ident, $schema:expr) => {
        pub enum $name {}

        impl JsonSchema for $name {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                $schema
            }
        }
    };
}

/// The names are serde's own, and the match stops the build if a variant is left out.
macro_rules! enums {
    ($($name:ident = $source:ty: $($variant:ident)|+;)*) => {$(
        inline_schema!($name, {
            let _ = |value: $source| match value { $(<$source>::$variant)|+ => {} };
            json_schema!({"type": "string", "enum": [$(<$source>::$variant),+]})
        });
    )*};
}

inline_schema!(Time, json_schema!({"type": "string", "format": "date-time"}));

enums! {
    ActionState = records::ActionState: Waiting | Ready | Running | Done | Failed | Denied | Interrupted;
    Actor = records::Actor: Owner | Policy | Mind;
    BeliefKind = belief::Kind: Fact | Observation | Hypothesis;
    BeliefStatus = belief::Status: Rejected | Hypothesis | Tentative | Likely | Accepted | Contested | Superseded;
    Comparison = habitus_store::Comparison: Audit | SpotCheck | Shadow | Trial;
    DeedKind = records::DeedKind: Note | Notify | Tool;
    DreamKind = crate::services::DreamKind: Light | Deep | Creative | Whole;
    EdgeAuthor = spaces::graph::EdgeAuthor: Owner | Dream | Feedback;
    EdgeKind = spaces::graph::EdgeKind: ContainedBy | Overlaps | Feeds | Inhibits;
    Feature = cycle::Feature: Salience | Urgency | Novelty | Affect | GoalRelevance | Consequence | Confidence
        | Contradiction | OperatorPriority | ContextRelevance;
    GoalStatus = records::GoalStatus: Open | Done | Dropped;
    MindMode = cycle::MindMode: Awake | Focused | Idle | Reflecting | Consolidating | Dreaming | Paused;
    Mode = habitus_method::contexts::Mode: Auto | Approve | Shadow | Off;
    Path = cycle::Path: Compiled | Procedure | Guided | Declined;
    Plasticity = spaces::Plasticity: High | Medium | Low;
    Stage = habitus_method::Stage: Candidate | Active | Compiled | Suspended | Disabled;
}

pub type Object = serde_json::Map<String, serde_json::Value>;
pub type Levels = BTreeMap<String, f64>;

/// One named event. Its other fields depend on `step`.
#[derive(JsonSchema)]
#[expect(dead_code, reason = "the log holds steps as JSON")]
pub struct Step {
    step: String,
    cycle: u64,
    at: Time,
}

#[derive(JsonSchema)]
#[expect(dead_code, reason = "a dream's record holds its phases as JSON")]
pub struct Phase {
    phase: usize,
    name: String,
    changes: Levels,
    millis: u64,
}
