//! Finds beforehand that a correction, a field's rule or an approved method could never be given as an answer.

use crate::library::{Entry, Runner, TOO_COSTLY};
use anyhow::Result;
use habitus_method::conversation::tool_calls;
use habitus_method::gate::{Schemas, unmet_demand};
use habitus_method::json::object_in;
use habitus_method::{FieldRules, Output, Request, Terms, TextId, Weight};
use habitus_store::{Store, StoredMethod, VersionContent};
use habitus_synthesis::Attempt;
use habitus_synthesis::template::Utterance;
use serde_json::{Map, Value};

/// The latest of a method's examples stand for its traffic.
const TRIED_MAX: usize = 10;

/// Sets a field, or with `None` drops it. Its name has dots between the keys, and a key may have dots too.
fn set(record: &mut Map<String, Value>, field: &str, value: Option<&Value>) {
    match value {
        Some(value) if record.contains_key(field) => record[field] = value.clone(),
        Some(_) => {}
        None => drop(record.shift_remove(field)),
    }
    for (key, inner) in record {
        if let (Some(rest), Value::Object(inner)) = (field.strip_prefix(&format!("{key}.")), inner) {
            set(inner, rest, value);
        }
    }
}

/// Each check returns the reason, if there is one.
#[derive(Clone, Copy)]
pub struct Answerability<'a> {
    pub store: &'a Store,
    pub runner: &'a Runner,
    pub schemas: &'a dyn Schemas,
}

impl Answerability<'_> {
    fn unmet(&self, request: &Request, answer: &str) -> Option<String> {
        unmet_demand(request, &Output::from_stored(answer, request.offers_tools()), self.schemas)
    }

    /// It reads on from “the answer”.
    pub fn of_correction(&self, conversation: TextId, answer: &str) -> Result<Option<String>> {
        let request = Request::from(self.store.texts().conversation(conversation)?);
        let is_an_object = |arguments: &Value| match arguments {
            Value::String(json) => object_in(json).is_some(),
            other => other.is_object(),
        };
        let calls = tool_calls(answer).filter(|_| request.offers_tools()).unwrap_or_default();
        Ok(match calls.iter().find(|(_, arguments)| !is_an_object(arguments)) {
            Some((tool, _)) => Some(format!("calls {tool} with arguments that are no JSON object")),
            // It may well be right, and can still be shown to the model.
            None => self.unmet(&request, answer).filter(|why| !why.contains(TOO_COSTLY)),
        })
    }

    /// Whether the rules would make each of the method's answers break what its request demands.
    pub fn of_fields(&self, entry: &Entry, rules: &FieldRules) -> Result<Option<String>> {
        if rules.is_empty() {
            return Ok(None);
        }
        let examples = self.store.examples().latest_examples(
            entry.context,
            entry.imitates.as_deref().unwrap_or_default(),
            self.store.examples().last_example()?,
        )?;
        let its_own = examples.iter().rev().filter(|own| {
            own.example.weight != Weight::Rejected && entry.method.covers(&own.example.text, &own.example.output)
        });
        let mut why = None;
        for stored in its_own.take(TRIED_MAX) {
            let request = Request::from(self.store.texts().conversation(stored.conversation)?);
            let record = object_in(&stored.example.output);
            let meets_demands =
                |record: &Map<_, _>| self.unmet(&request, &Value::from(record.clone()).to_string()).is_none();
            let Some(mut record) = record.filter(meets_demands) else { continue };
            for (field, rule) in rules {
                set(&mut record, field, rule.as_deref().map(serde_json::from_str).transpose()?.as_ref());
            }
            let Some(fault) = self.unmet(&request, &Value::from(record).to_string()) else { return Ok(None) };
            why.get_or_insert(format!("each answer {fault}"));
        }
        Ok(why)
    }

    /// Once it is approved.
    pub fn of_fitted(&self, entry: &Entry, max_error: f64) -> Result<Option<String>> {
        let terms = Terms { is_approved: true, ..entry.steering.terms(max_error, entry.imitates.is_some()) };
        if entry.method.describe(terms).doubt_max < 0.0 {
            return Ok(Some("it declined every example that was held out from it; it needs more examples".to_owned()));
        }
        self.of_fields(entry, &entry.steering.fields)
    }

    /// Learned code answers its own examples, so only the owner's or a file's is tried.
    pub fn of_code(&self, stored: &StoredMethod) -> Result<Option<String>> {
        if !stored.method.is_supplied() {
            return Ok(None);
        }
        let examples = self.store.examples().cases(stored.listed.context, 0)?.into_iter().rev();
        let verified = examples.map(|example| example.clock + &example.text);
        // An imitation that was edited has only the replies that it was fitted to.
        let earlier = self.store.versions().versions_of(stored.listed.id)?.into_iter().flat_map(|version| {
            if let VersionContent::Code(_, standing) = version.content { standing.cases } else { Vec::new() }
        });
        let inputs = verified.chain(earlier.filter_map(|id| Some(self.store.examples().example(id).ok()?.input)));
        let method = stored.method.unguarded();
        let attempts = inputs.filter_map(|input| match self.runner.attempt(&method, &Utterance::new(&input)) {
            Attempt::Answer(_) => Some(None),
            Attempt::Doubt(why) => Some(Some(why)),
            Attempt::Unlike | Attempt::Outside(_) => None,
        });
        let reasons: Option<Vec<String>> = attempts.take(TRIED_MAX).collect();
        Ok(reasons.and_then(|all| all.into_iter().next()).map(|why| format!("on each example that was tried, {why}")))
    }
}
