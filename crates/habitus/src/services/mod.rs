//! What can be done with a mind. Each service has one job, and holds only what it uses. [`Services`] hands them out.

mod actions;
mod active_learning;
mod clustering;
mod dialogue;
mod dreams;
mod exchange;
mod expansion;
mod gathering;
mod imitation;
mod life;
mod maintenance;
mod memory;
mod method_files;
mod own_calls;
mod spaces;
mod spot_checks;
mod steering;
mod teaching;
mod transfer;
mod tryout;
mod tutor;
mod upgrade;
mod wiring;

pub use dialogue::{Sink, rewrite_request};
pub use dreams::{Dream, DreamKind};
pub use exchange::{Asking, Delivered, Next};
pub use expansion::{Run, Watcher};
pub use life::{Priority, Prompting, SensorReport};
pub use memory::{By, Telling, checked};
pub use method_files::as_python;
pub use spaces::{NewSpace, SpaceChange};
pub use steering::CODE_BYTES_MAX;
pub use teaching::Teaching;
pub use tutor::FAILURES_IN_A_ROW_MAX;
pub use wiring::{Services, Setup};
