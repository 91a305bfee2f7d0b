//! Expansion: when it runs, what it finds, and what it keeps.

mod agenda;
mod findings;
mod running;

use crate::harness::Mind;
use crate::model::{Model, Prompt, Reply, say};
use serde_json::{Map, Value, json};

pub const WHY: &str = "Why does the heating keep cutting out?";
pub const DIRECT: &str = "Have it serviced.";
const NOW: &str = "2026-03-04T09:30";

impl Prompt {
    /// The fields of a step's schema. A direct answer has none.
    pub fn fields(&self) -> Vec<&str> {
        let fields = self.0["response_format"]["json_schema"]["schema"]["properties"].as_object();
        fields.into_iter().flat_map(Map::keys).map(String::as_str).collect()
    }
}

/// A valid reply to any step, with these fields in the place of its own.
pub fn step_reply(prompt: &Prompt, changes: &Value) -> Reply {
    let usual = json!({
        "how": "Low pressure makes the boiler lock out.", "question": "What does the pressure gauge read?",
        "goal": "Share the work fairly.", "first": "Fairness weighs against cover.", "second": "Pair people up.",
        "cause": "The pump is worn.", "notes": [1], "confidence": 10,
        "idea": "Like geese in flight, a rota lets tired leaders drop behind.", "clarity": 10, "usefulness": 10, "risk": 0,
    });
    let field = |name: &&str| (name.to_string(), changes.get(name).unwrap_or(&usual[name]).clone());
    match &prompt.fields()[..] {
        [] => say(DIRECT),
        names => say(Value::from(names.iter().map(field).collect::<Map<_, _>>())),
    }
}

pub fn thinker(changes: Value) -> Model {
    Model::new(move |prompt| step_reply(prompt, &changes))
}

/// Each is a time in March 2026, a source and its words. With no source it is the owner's fact.
pub fn told(records: &[(&str, &str, &str)]) -> Mind {
    let mind = Mind::new();
    for (time, source, words) in records {
        let then = mind.at(&format!("2026-03-{time}"));
        if source.is_empty() {
            then.remember(words)
        } else {
            then.observe(source, words)
        };
    }
    mind.at(NOW)
}

const RULE: (&str, &str, &str) = ("02T18:00", "", "The boiler locks out when its pressure is under 1 bar.");
const TROUBLE: (&str, &str, &str) = ("04T07:10", "thermostat", "The heating stopped after 12 minutes");

pub fn with_a_conflict() -> Mind {
    told(&[
        RULE,
        ("02T18:05", "", "The piano tuner comes in May."),
        TROUBLE,
        ("04T08:00", "sensor", "Boiler pressure is 0.4 bar"),
        ("04T08:05", "Tom", "The gauge on the boiler reads a healthy 1.6 bar"),
    ])
}

fn with_a_gap() -> Mind {
    told(&[RULE, ("03T09:00", "Tom", "Nobody has checked the boiler pressure since we moved in"), TROUBLE])
}

impl Mind {
    #[track_caller]
    pub fn expansion_of(&self, answer: &Value) -> Value {
        let steps = self.steps(answer, "cognitive_expansion");
        assert_eq!(steps.len(), 1, "{steps:#?}");
        steps[0].clone()
    }

    /// The open question of this kind.
    #[track_caller]
    fn item(&self, about: &str) -> Value {
        let all = self.json(&["question", "list"]);
        crate::harness::items(&all)
            .iter()
            .find(|own| own["about"] == about)
            .unwrap_or_else(|| panic!("{all:#}"))
            .clone()
    }
}
