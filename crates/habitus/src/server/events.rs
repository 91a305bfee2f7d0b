//! Streams a mind's named events. They are read from the log, so a subscriber hears only what is committed,
//! by whichever process.

use super::relay::failed;
use super::{App, ServedMind};
use crate::report::steps;
use anyhow::Result;
use axum::Extension;
use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, State};
use axum::http::HeaderMap;
use axum::response::sse::{Event, KeepAlive, Sse};
use axum::response::{IntoResponse, Response};
use habitus_protocol::{Dialect, Failure};
use habitus_store::Store;
use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;
use tokio::sync::mpsc::{Sender, channel};

const POLL: Duration = Duration::from_millis(100);

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Subscription {
    /// A cycle's number. By default the stream starts now.
    after: Option<u64>,
    /// Names of events, with commas between them.
    only: Option<String>,
}

fn follow(store: &Store, mut after: u64, only: Option<&str>, app: &App, sender: &Sender<Event>) -> Result<()> {
    while !sender.is_closed() && !app.is_stopping.load(Ordering::Relaxed) {
        let cycles = store.log().cycles_after(after)?;
        for cycle in &cycles {
            let mut wanted = steps::of_cycle(store, cycle)?;
            wanted.retain(|step| only.is_none_or(|only| only.split(',').any(|name| step["step"] == name.trim())));
            for (at, step) in wanted.iter().enumerate() {
                let event = Event::default().event(step["step"].as_str().unwrap_or_default()).data(step.to_string());
                // The last of a cycle has the id, so that a client that resumes misses none.
                sender.blocking_send(if at + 1 == wanted.len() {
                    event.id(cycle.number.to_string())
                } else {
                    event
                })?;
            }
            after = cycle.number;
        }
        if cycles.is_empty() {
            std::thread::sleep(POLL);
        }
    }
    Ok(())
}

pub async fn stream(
    State(app): State<Arc<App>>,
    Extension(mind): Extension<Arc<ServedMind>>,
    headers: HeaderMap,
    subscription: Result<Query<Subscription>, QueryRejection>,
) -> Response {
    let subscribe = async {
        let Query(subscription) = subscription.map_err(|error| Failure::invalid(error.body_text()))?;
        let place = app
            .subscribers
            .clone()
            .try_acquire_owned()
            .map_err(|_| Failure::new(429, "too many clients follow the events"))?;
        let resumed = headers.get("last-event-id").and_then(|id| id.to_str().ok()?.parse().ok());
        let open = |services: &mut crate::services::Services| {
            Ok((Store::open(&services.path)?, services.store.log().cycle_count()? as u64))
        };
        let (store, latest) = mind.answer(open).await.map_err(|error| Failure::new(500, format!("{error:#}")))?;
        let (sender, mut receiver) = channel(256);
        std::thread::spawn(move || {
            let _place = place;
            follow(
                &store,
                resumed.or(subscription.after).unwrap_or(latest),
                subscription.only.as_deref(),
                &app,
                &sender,
            )
        });
        let events = futures_util::stream::poll_fn(move |context| {
            receiver.poll_recv(context).map(|event| event.map(Ok::<_, Infallible>))
        });
        Ok::<_, Failure>(
            ([("x-accel-buffering", "no")], Sse::new(events).keep_alive(KeepAlive::default())).into_response(),
        )
    };
    subscribe.await.unwrap_or_else(|failure| failed(Dialect::OpenAi, &failure))
}
