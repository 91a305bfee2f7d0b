//! The owner's JSON API, under `/v1/mind`. The page uses it, and `openapi.json` describes it.

mod agenda;
mod answers;
mod methods;
mod operating;
mod spaces;

use super::relay::{failed, json_or_failure};
use super::teaching::failure;
use super::{App, Mind};
use crate::services::Services;
use anyhow::{Result, ensure};
use axum::body::Bytes;
use axum::extract::rejection::{PathRejection, QueryRejection};
use axum::extract::{Path, Query};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodFilter, get, on};
use axum::{Extension, Router};
use habitus_method::Error;
use habitus_protocol::{Dialect, Failure};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::sync::Arc;

pub const DESCRIPTION: &str = include_str!("openapi.json");
const LISTED_MAX: u32 = 500;

/// The query of any route. Each reads what it needs.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Wish {
    limit: Option<u32>,
    through: Option<i64>,
    search: Option<String>,
    format: Option<String>,
    #[serde(default)]
    all: bool,
    #[serde(default)]
    archived: bool,
}

struct Call {
    /// 0 for a route that takes none.
    id: i64,
    wish: Wish,
    body: Bytes,
}

impl Call {
    fn limit(&self) -> Result<u32> {
        let limit = self.wish.limit.unwrap_or(100);
        ensure!((1..=LISTED_MAX).contains(&limit), Error::refused(format!("`limit` must be from 1 to {LISTED_MAX}")));
        Ok(limit)
    }

    fn body<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_slice(&self.body)
            .map_err(|error| Error::refused(format!("the request does not fit this route: {error}")).into())
    }
}

/// An id in a body: a string, as the API gives them, or a number.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Value")]
struct Id(i64);

impl TryFrom<Value> for Id {
    type Error = String;

    fn try_from(id: Value) -> Result<Self, String> {
        id.as_i64().or_else(|| id.as_str()?.parse().ok()).map(Self).ok_or_else(|| format!("{id} is no id"))
    }
}

/// Which of the mind's lanes does the work, so that no control waits behind a search.
#[derive(Clone, Copy, PartialEq)]
enum Lane {
    Read,
    Quick,
    Slow,
}

type Work = fn(&mut Services, &Call) -> Result<Value>;

const ROUTES: &[(Lane, &str, Work)] = &[
    (Lane::Read, "overview", answers::overview),
    (Lane::Read, "requests", answers::requests),
    (Lane::Read, "requests/{id}", answers::request),
    (Lane::Read, "contexts", answers::contexts),
    (Lane::Quick, "contexts/{id}", answers::set_mode),
    (Lane::Read, "methods", methods::list),
    (Lane::Read, "methods/{id}", methods::show),
    (Lane::Slow, "methods/{id}", methods::steer),
    (Lane::Slow, "methods/{id}/try", methods::attempt),
    (Lane::Read, "spaces", spaces::map),
    (Lane::Quick, "spaces", spaces::create),
    (Lane::Read, "spaces/{id}", spaces::show),
    (Lane::Quick, "spaces/{id}", spaces::change),
    (Lane::Read, "dreams", operating::dreams),
    (Lane::Slow, "dreams", operating::dream),
    (Lane::Read, "state", operating::state),
    (Lane::Quick, "control", operating::control),
    (Lane::Read, "audit", operating::audit),
    (Lane::Read, "inbox", agenda::inbox),
    (Lane::Read, "notifications", agenda::notifications),
    (Lane::Read, "beliefs", agenda::beliefs),
    (Lane::Quick, "beliefs/{id}", agenda::judge_belief),
    (Lane::Read, "goals", agenda::goals),
    (Lane::Quick, "goals", agenda::add_goal),
    (Lane::Quick, "goals/{id}", agenda::change_goal),
    (Lane::Slow, "questions/{id}", agenda::respond),
    (Lane::Quick, "actions/{id}", agenda::settle_action),
];

type Addressed = (Result<Path<i64>, PathRejection>, Result<Query<Wish>, QueryRejection>);

fn call(has_id: bool, (id, wish): Addressed, body: Bytes) -> Result<Call, Failure> {
    let id = if has_id { id.map_err(|_| Failure::new(404, "an id is a whole number"))?.0 } else { 0 };
    Ok(Call { id, wish: wish.map_err(|error| Failure::invalid(error.body_text()))?.0, body })
}

async fn export(Extension(mind): Extension<Arc<Mind>>, addressed: Addressed) -> Response {
    let exported = async {
        let call = call(true, addressed, Bytes::new())?;
        mind.look(move |services| methods::export(services, &call)).await.map_err(failure)
    };
    exported.await.map_or_else(|failure| failed(Dialect::OpenAi, &failure), IntoResponse::into_response)
}

pub fn router() -> Router<Arc<App>> {
    let add = |router: Router<Arc<App>>, &(lane, path, work): &(Lane, &'static str, Work)| {
        let handler = async move |Extension(mind): Extension<Arc<Mind>>, addressed: Addressed, body: Bytes| {
            let done = async {
                let call = call(path.contains("{id}"), addressed, body)?;
                let work = move |services: &mut Services| work(services, &call);
                match lane {
                    Lane::Read => mind.look(work).await,
                    Lane::Quick => mind.remember(work).await,
                    Lane::Slow => mind.teach(work).await,
                }
                .map_err(failure)
            };
            json_or_failure(Dialect::OpenAi, done.await)
        };
        let verb = if lane == Lane::Read { MethodFilter::GET } else { MethodFilter::POST };
        router.route(&format!("/v1/mind/{path}"), on(verb, handler))
    };
    ROUTES.iter().fold(Router::new(), add).route("/v1/mind/methods/{id}/export", get(export))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_route_is_described() {
        let description: Value = serde_json::from_str(DESCRIPTION).unwrap();
        for (lane, path, _) in ROUTES {
            let verb = if *lane == Lane::Read { "get" } else { "post" };
            assert!(description["paths"][format!("/v1/mind/{path}")][verb].is_object(), "{verb} {path}");
        }
    }
}
