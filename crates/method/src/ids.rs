//! Row numbers, each its own type so that they cannot be mixed up.

use serde::{Deserialize, Serialize};

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(pub i64);

        impl std::fmt::Display for $name {
            fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                self.0.fmt(formatter)
            }
        }
    )*};
}

ids! {
    /// A piece of text. Each is stored once, and all else refers to it.
    TextId,
    ContextId,
    EventId,
    /// A request has the number of the event that brought it.
    RequestId,
    /// A verified answer or a known mistake. Later ones have higher numbers.
    ExampleId,
    /// A reply to a request that offers tools.
    RoundId,
    MethodId,
    SpaceId,
    /// A fact, a reading or a hypothesis.
    BeliefId,
    ObservationId,
    GoalId,
    QuestionId,
    ActionId,
}
