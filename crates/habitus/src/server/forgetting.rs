//! Forgetting, for HTTP and MCP.

use super::ServedMind;
use super::teaching::{Id, Lenient, failure};
use crate::report::forgetting::{Forgotten, forgotten};
use crate::services::{Consent, Hesitation, Services, TaughtRows, Unwanted};
use anyhow::bail;
use habitus_method::{Error, RequestId};
use habitus_protocol::Failure;
use schemars::JsonSchema;
use serde::Deserialize;
use std::sync::Arc;

/// Give one of `id`, `text`, `request` and `user`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ForgetBody {
    /// A fact's.
    id: Option<Lenient<Id>>,
    /// A fact's words, or words that facts or requests have.
    text: Option<String>,
    /// A request's id.
    request: Option<Id>,
    /// An end user, as a client named them.
    user: Option<String>,
    /// Whether to erase every fact and request that has these words.
    all: Option<bool>,
    /// Whether to show what would go, and erase nothing.
    #[serde(alias = "dry_run")]
    preview: Option<bool>,
    /// What becomes of taught rows that give it away. Without it, nothing is erased if there are any.
    taught: Option<TaughtRows>,
}

pub async fn forget(mind: Arc<ServedMind>, body: ForgetBody) -> Result<Forgotten, Failure> {
    let unwanted = match (body.id, body.text, body.request, body.user) {
        (Some(Lenient(Some(id))), None, None, None) => Unwanted::Fact(id.0),
        (None, Some(words), None, None) => Unwanted::Words(words),
        (None, None, Some(id), None) => Unwanted::Request(RequestId(id.0)),
        (None, None, None, Some(user)) => Unwanted::User(user),
        _ => return Err(Failure::invalid("give either `id`, as recall gives it, or `text`, `request` or `user`")),
    };
    let consent = Consent { all: body.all == Some(true), taught: body.taught, has_seen_a_preview: false };
    let work = move |services: &mut Services| {
        let erasure = services.eraser().forget(&unwanted, consent, body.preview == Some(true))?;
        if let Some(doubt) = erasure.doubt() {
            let hint = match erasure.hesitation {
                Some(Hesitation::Taught) => "set `taught` to \"erase\" or \"keep\"",
                _ => "give an `id`, or set `all` to true",
            };
            bail!(Error::refused(format!("{doubt}, so nothing is forgotten; {hint}")));
        }
        forgotten(&services.store, &erasure)
    };
    mind.teach(work).await.map_err(failure)
}
