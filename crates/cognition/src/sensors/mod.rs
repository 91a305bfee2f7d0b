//! Sensors: what they report, the limits that they are held to, and what in their history is unusual.

mod binding;
pub mod causes;
pub mod coincidence;
pub mod effects;
mod entity;
pub mod episodes;
mod limit;
mod sensor;
mod spans;

pub use binding::{READINGS_MIN, Rule, Watched, bind};
pub use entity::{Entity, EntityState};
pub use limit::{Bound, Limit, Origin, Period, may_be_a_limit};
pub use sensor::{Sensor, Trouble};
pub use spans::spelled;

const MINUTE: i64 = 60_000;
const HOUR: i64 = 60 * MINUTE;
const DAY: i64 = 24 * HOUR;
