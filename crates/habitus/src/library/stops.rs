//! Whether a tool's error has stopped an answer's wording.

use anyhow::Result;
use habitus_method::tools::{Call, wording_digest};
use habitus_method::{Output, Request};
use habitus_store::Store;

/// It reads on from “the answer”.
pub const STOPPED: &str = "ended in a tool's error the last time, and has not worked since";

pub fn is_stopped(store: &Store, request: &Request, output: &Output) -> Result<bool> {
    let (Output::Calls(calls), Some((_, said))) = (output, request.conversation.turns.last()) else { return Ok(false) };
    if !store.stops().has_any()? {
        return Ok(false);
    }
    'calls: for call in calls {
        let wording = wording_digest(said, call, &request.scene);
        let Some(since) = store.stops().stopped_after(wording)? else { continue };
        // To teach or confirm it afterwards is new evidence too.
        for (conversation, output) in store.stops().verified_calls(&call.tool, since)? {
            let Some((_, said)) = store.texts().outline(conversation)?.turns.pop() else { continue };
            let (said, calls) = (store.texts().text(said)?, Call::all_in(&store.texts().text(output)?));
            if calls.iter().any(|call| wording_digest(&said, call, &request.scene) == wording) {
                continue 'calls;
            }
        }
        return Ok(true);
    }
    Ok(false)
}
