//! What a request says of its tools: the calls, their results, and the devices that they act on.

mod call;
mod guarded;
pub mod history;
mod results;
mod scene;

pub use call::Call;
pub use guarded::{GUARDED_KINDS, guarded_kind, kind_by_name, method_key};
pub use results::{Round, has_failed};
pub use scene::{NameSource, Named, Scene, Scenes, lists_in};
