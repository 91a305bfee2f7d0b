//! Finds what the model replied to the very same request before.

use anyhow::Result;
use habitus_method::EarlierReply;
use habitus_method::agreement::is_same_reply;
use habitus_store::{SameRequest, Store};

const HOUR_MILLIS: i64 = 3_600_000;

/// `now` is when the request came. `is_approved` says that the owner wants replies repeated, whatever they are.
pub fn earlier_reply(
    store: &Store,
    request: &SameRequest,
    now: i64,
    hours: u32,
    is_approved: bool,
) -> Result<Option<EarlierReply>> {
    let mut replies = store.requests().latest_replies(request)?.into_iter();
    let Some((latest, _)) = replies.next().filter(|(_, at)| hours > 0 && now - at < i64::from(hours) * HOUR_MILLIS)
    else {
        return Ok(None);
    };
    let (text, before) =
        (store.texts().text(latest)?, replies.next().map(|(id, _)| store.texts().text(id)).transpose()?);
    let sampling: serde_json::Value = serde_json::from_str(request.sampling.as_deref().unwrap_or("{}"))?;
    Ok(Some(EarlierReply {
        is_greedy: sampling["temperature"].as_f64() == Some(0.0),
        has_recurred: before.map(|before| is_same_reply(&before, &text)),
        is_approved,
        text,
    }))
}
