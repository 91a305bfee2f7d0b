//! An observation with its entity, class, unit and state: in those fields, or as Home Assistant's own state object.

use super::json::{as_text, field};
use anyhow::{Context, Result, ensure};
use habitus_cognition::sensors::{Entity, EntityState};
use serde_json::Value;

/// Home Assistant's own limit on a state.
const FIELD_CHARS_MAX: usize = 255;

/// `None` if it names no entity.
pub fn state(row: &Value) -> Result<Option<EntityState>> {
    let attributes = field(row, &["attributes"]).unwrap_or(&Value::Null);
    let read = |names: &[&str]| {
        let Some(value) = field(row, names).or(field(attributes, names)) else { return Ok(None) };
        let text = as_text(value).replace(char::is_control, " ");
        ensure!(!value.is_object() && !value.is_array(), "`{}` must be a text or a number", names[0]);
        ensure!(
            text.chars().count() <= FIELD_CHARS_MAX,
            "`{}` may have at most {FIELD_CHARS_MAX} characters",
            names[0]
        );
        // A template writes a missing value so.
        Ok(Some(text).filter(|text| names[0] == "state" || !text.is_empty() && text != "None"))
    };
    let Some(id) = read(&["entity", "entity_id"])? else { return Ok(None) };
    let entity = Entity {
        id,
        name: read(&["name", "friendly_name"])?.unwrap_or_default(),
        class: read(&["class", "device_class"])?.unwrap_or_default(),
        unit: read(&["unit", "unit_of_measurement"])?.unwrap_or_default(),
        area: read(&["area", "room"])?.unwrap_or_default(),
    };
    let state = read(&["state", "value"])?.with_context(|| format!("the entity “{}” needs its `state`", entity.id))?;
    // An empty text field is a state too.
    Ok(Some(EntityState::new(entity, if state.is_empty() { "unknown" } else { &state })))
}
