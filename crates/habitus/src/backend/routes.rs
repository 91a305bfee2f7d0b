//! Which of the optional routes a backend has. Servers of one kind differ by version, so they are tried.

use super::endpoint::NO_RESPONSE;
use habitus_protocol::{Face, Failure, Incoming, items};
use serde_json::Value;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// It may be upgraded meanwhile.
const MISSING_FOR: Duration = Duration::from_secs(600);

#[derive(Clone, Copy)]
enum Finding {
    Served,
    Missing(Instant),
}

/// For Responses and for Messages.
#[derive(Default)]
pub struct OptionalRoutes([Mutex<Option<Finding>>; 2]);

fn names_an_id(message: &str, request: &Value) -> bool {
    let is_named = |(name, value): (&String, &Value)| match value.as_str() {
        Some(id) => (name == "id" || name.ends_with("_id")) && id.contains(['_', '-']) && message.contains(id),
        None => names_an_id(message, value),
    };
    match request {
        Value::Object(fields) => fields.iter().any(is_named),
        other => items(other).iter().any(|item| names_an_id(message, item)),
    }
}

impl OptionalRoutes {
    fn with<T>(&self, face: Face, work: impl FnOnce(&mut Option<Finding>) -> T) -> T {
        work(&mut self.0[usize::from(face == Face::Messages)].lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn may_have(&self, face: Face) -> bool {
        self.with(face, |own| !matches!(own, Some(Finding::Missing(at)) if at.elapsed() < MISSING_FOR))
    }

    pub fn note(&self, face: Face, is_served: bool) {
        self.with(face, |own| *own = Some(if is_served { Finding::Served } else { Finding::Missing(Instant::now()) }));
    }

    /// A model, a file or an earlier item that is not found gets the same status as a route.
    pub fn is_missing(&self, request: &Incoming, failure: &Failure) -> bool {
        // A simple server may read any request as a chat request, and hang up.
        let has_hung_up = failure.status == 502 && failure.code == Some(NO_RESPONSE) && request.chat().is_some();
        ([404, 405, 501].contains(&failure.status) || has_hung_up)
            && !failure.is_about_a_model()
            && !names_an_id(&failure.message, &request.body)
            && self.with(request.face, |own| !matches!(own, Some(Finding::Served)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn a_missing_item_is_no_missing_route() {
        let input = json!([{"type": "reasoning", "id": "rs_1", "summary": []}, {"role": "user", "content": "URL"}]);
        let request =
            Incoming::new(Face::Responses, json!({"input": input, "previous_response_id": "resp_7"})).unwrap();
        let is_missing = |message: &str| {
            let body = json!({"error": {"message": message}}).to_string();
            OptionalRoutes::default().is_missing(&request, &Failure::of_backend(404, "it answered", body.as_bytes()))
        };
        let messages = ["Item with id 'rs_1' not found.", "No resp_7 here.", "No such model.", "Invalid URL"];
        assert_eq!(messages.map(is_missing), [false, false, false, true]);
    }
}
