//! What a request says of its tools: the calls, their results, and the devices that they act on.

mod call;
mod effect;
mod guarded;
pub mod history;
mod house;
mod purpose;
mod reach;
mod results;
mod scene;
mod selection;
mod toolbox;
mod trail;
mod wording;

pub use call::Call;
pub use effect::{chooses_devices, effect, may_change, meaning_in, stays_in_the_home};
pub use guarded::{GUARDED_KINDS, UNRESOLVED, kind_by_name};
pub use house::{Device, House};
pub use purpose::{is_same_tool, only_reads};
pub use reach::{Reach, Target};
pub use results::{Round, has_failed, is_bare_success};
pub use scene::{NameSource, Named, Scene, Scenes, lists_in};
pub(crate) use selection::Selector;
pub use toolbox::Toolbox;
pub use trail::{Done, Errand, Trail};
pub use wording::{Command, wording_digest};
