//! Counts the steps that checking a value could take, before it is checked.

use super::outline::Outline;
use serde_json::Value;
use std::collections::HashMap;

const STEPS_MAX: usize = 100_000;
/// The validator recurses as deeply.
const DEPTH_MAX: usize = 200;
/// After a pattern has run out of backtracks, the validator goes over everything again for each outcome.
const BACKTRACKING_PRICE: usize = 16;
const BYTES_A_STEP: usize = 32;

pub enum Work {
    /// Even if every branch is tried, as it is to explain a failure.
    Light,
    /// Branches of a recursive union ask the same of the same parts. For a bare verdict the validator asks once.
    VerdictOnly,
    Excessive,
}

impl Work {
    pub fn of(outline: &Outline, value: &Value) -> Self {
        let most = if outline.may_backtrack { STEPS_MAX / BACKTRACKING_PRICE } else { STEPS_MAX };
        let mut count = Count { outline, left: most, known: HashMap::new() };
        match count.steps(0, value, 0) {
            Some(steps) if steps <= most => Self::Light,
            Some(_) if !outline.is_dynamic && !outline.nodes.iter().any(|node| node.looks_back) => Self::VerdictOnly,
            _ => Self::Excessive,
        }
    }
}

fn size(value: &Value) -> usize {
    1 + match value {
        Value::Array(items) => items.iter().map(size).sum(),
        Value::Object(members) => members.values().map(size).sum(),
        Value::String(text) => text.len() / BYTES_A_STEP,
        _ => 0,
    }
}

struct Count<'a> {
    outline: &'a Outline,
    /// Of the steps that remain when nothing is asked twice.
    left: usize,
    known: HashMap<(usize, *const Value), usize>,
}

impl Count<'_> {
    fn spend(&mut self, steps: usize) -> Option<usize> {
        self.left = self.left.checked_sub(steps)?;
        Some(steps)
    }

    /// With every branch tried.
    fn steps(&mut self, number: usize, value: &Value, depth: usize) -> Option<usize> {
        let node = self.outline.nodes.get(number).filter(|_| depth <= DEPTH_MAX)?;
        let reading = |text: &str| (1 + node.patterns) * (1 + text.len() / BYTES_A_STEP);
        let own = match value {
            Value::String(text) => reading(text),
            Value::Object(members) => members.keys().map(|name| reading(name)).sum(),
            Value::Array(items) => items.len(),
            _ => 0,
        };
        let mut steps = self.spend(node.steps + own)?;
        for inner in &node.in_place {
            steps = steps.saturating_add(self.steps(*inner, value, depth + 1)?);
        }
        for (name, member) in value.as_object().into_iter().flatten() {
            for inner in node.properties.get(name).into_iter().chain(&node.any_property) {
                steps = steps.saturating_add(self.part(*inner, member, depth)?);
            }
            for inner in &node.names {
                steps = steps.saturating_add(self.steps(*inner, &name.as_str().into(), depth + 1)?);
            }
        }
        for (place, item) in value.as_array().into_iter().flatten().enumerate() {
            for inner in node.leading_items.get(&place).into_iter().flatten().chain(&node.any_item) {
                steps = steps.saturating_add(self.part(*inner, item, depth)?);
            }
        }
        Some(steps.saturating_mul(if node.looks_back { 2 } else { 1 }))
    }

    fn part(&mut self, number: usize, part: &Value, depth: usize) -> Option<usize> {
        let node = &self.outline.nodes[number];
        let key = (if node.is_alias { node.in_place[0] } else { number }, std::ptr::from_ref(part));
        if let Some(steps) = self.known.get(&key).copied() {
            // The validator does not remember a check that follows few references, and may read the part again.
            return self.spend(size(part)).map(|_| steps);
        }
        let steps = self.steps(number, part, depth + 1)?;
        self.known.insert(key, steps);
        Some(steps)
    }
}
