//! Which of the optional routes a backend has. Servers of one kind differ by version, so they are tried.

use super::endpoint::NO_RESPONSE;
use habitus_protocol::{Face, Failure, Incoming};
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

    /// A model or an earlier response that is not found gets the same status as a route.
    pub fn is_missing(&self, request: &Incoming, failure: &Failure) -> bool {
        let is_about_a_thing = failure.is_about_a_model()
            || request.previous_response().is_some_and(|id| id.starts_with("resp") && failure.message.contains(id));
        // A simple server may read any request as a chat request, and hang up.
        ([404, 405, 501].contains(&failure.status) || failure.status == 502 && failure.code == Some(NO_RESPONSE))
            && !is_about_a_thing
            && self.with(request.face, |own| !matches!(own, Some(Finding::Served)))
    }
}
