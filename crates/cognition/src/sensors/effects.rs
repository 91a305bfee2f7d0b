//! Common sense about causes: what a deed or a device could do, and what it takes to bring a trouble about.

use super::entity::{Entity, is_a_door_class, is_a_presence_class, is_a_rate_class};
use super::episodes::Shape;
use super::limit::unit;
use crate::classifier::Chances;
use habitus_text::words::lines;

/// What [`crate::classifier::EFFECTS`] makes of a text.
pub type Foresee<'a> = &'a dyn Fn(&str) -> Effects;

pub struct Effects(pub Chances);

/// The effects that would explain an episode. There are none for a quantity that is not known.
fn needed(entity: &Entity, shape: Shape) -> Vec<&'static str> {
    let way = match shape {
        Shape::Absent => return vec!["cuts"],
        Shape::Low | Shape::Resting => "lowers",
        Shape::High | Shape::Active | Shape::Alarm => "raises",
    };
    let (spelling, kind) = (entity.unit.to_lowercase(), unit(&entity.unit).map_or("", |own| own.kind));
    let by = |key: &str| {
        let rows = lines("effects").iter().map(|line| Vec::from_iter(line.split(' ')));
        Vec::from_iter(rows.filter(|row| row[1] == way && row[2..].contains(&key)).map(|row| row[0]))
    };
    [&*entity.class, entity.domain(), kind, &spelling]
        .into_iter()
        .map(by)
        .find(|own| !own.is_empty())
        .unwrap_or_default()
}

impl Effects {
    /// `None` for what is no device's state, such as a temperature.
    pub(super) fn of_a_device(entity: &Entity, shape: Shape, foresee: Foresee) -> Option<Self> {
        let is_on = match shape {
            _ if is_a_presence_class(&entity.class) || entity.domain() == "lock" => return None,
            Shape::Active | Shape::Resting => shape == Shape::Active,
            Shape::High | Shape::Low if is_a_rate_class(&entity.class) => shape == Shape::High,
            _ => return None,
        };
        let opens =
            is_a_door_class(&entity.class) || entity.class == "window" || ["cover", "valve"].contains(&entity.domain());
        let (name, states) = match opens {
            true => (entity.placed().to_lowercase(), ["is shut", "is open"]),
            false => (entity.thing(), ["has stopped", "is running"]),
        };
        Some(foresee(&format!("{name} {}", states[usize::from(is_on)])))
    }

    /// The chance that one of them explains this episode, if it is known what would.
    pub(super) fn explain(&self, entity: &Entity, shape: Shape) -> Option<f64> {
        Some(needed(entity, shape)).filter(|own| !own.is_empty()).map(|own| self.0.of(&own))
    }

    /// The chance that one of them is what a question complains of.
    pub(super) fn answer(&self, question: &Self) -> f64 {
        self.0.agreement(&question.0)
    }
}
