//! `/ready`: whether requests can be served now. It needs no key, so it tells names and states alone.

use super::{App, ServedMind};
use crate::backend::Condition;
use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use futures_util::future::join_all;
use serde_json::json;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

const MIND_WAIT: Duration = Duration::from_secs(2);

async fn can_record(mind: &Arc<ServedMind>) -> bool {
    let tried = tokio::time::timeout(MIND_WAIT, mind.look_up(|services| services.store.writing(|| Ok(()))));
    matches!(tried.await, Ok(Ok(())))
}

pub async fn check(app: &App, minds: &[Arc<ServedMind>]) -> Response {
    let backends = &app.models.backends;
    let asked = backends.all().map(async |chain| (chain.first().name.as_str(), chain.first().condition().await));
    let (conditions, minds) = tokio::join!(join_all(asked), join_all(minds.iter().map(can_record)));
    let (conditions, are_minds_free) = (BTreeMap::from_iter(conditions), minds.into_iter().all(|can| can));
    let is_served = backends.offered().chain(backends.embeddings()).all(|chain| {
        // A refused key is passed on to the client, and no fallback is tried.
        let first_that_answers =
            chain.remotes.iter().map(|own| conditions[own.name.as_str()]).find(|own| *own != Condition::Failing);
        first_that_answers == Some(Condition::Ok)
    });
    let is_ready = is_served && are_minds_free && !app.is_stopping.load(Ordering::Relaxed);
    let body = json!({
        "status": if is_ready { "ready" } else { "not_ready" },
        "minds": if are_minds_free { "ok" } else { "locked" },
        "backends": conditions,
    });
    (if is_ready { StatusCode::OK } else { StatusCode::SERVICE_UNAVAILABLE }, Json(body)).into_response()
}
