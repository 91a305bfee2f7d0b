//! The entries of the owner's lists that guard nothing.

use crate::services::Services;
use anyhow::Result;
use habitus_method::gate::Policy;
use habitus_method::tools::Scenes;
use habitus_method::{Limits, Request};

/// So many requests are read, and as many verified examples.
const READ_MAX: i64 = 200;

/// Each entry that matches no tool, device or value of the latest requests, after the name of its list.
pub fn unmatched(services: &Services) -> Result<Vec<String>> {
    let (store, policy) = (&services.store, services.config.learning.policy());
    let (mut tools, mut values) = (policy.always_ask_tools.to_vec(), policy.always_ask_values.to_vec());
    let (exchanges, mut scenes) = (store.rounds().latest_exchanges(READ_MAX)?, Scenes::default());
    for (conversation, answer) in &exchanges {
        if tools.is_empty() && values.is_empty() {
            break;
        }
        let request = Request::new(store.texts().conversation(*conversation)?, Limits::default(), &mut scenes);
        let answer = store.texts().text(*answer)?;
        tools.retain(|entry| !Policy::finds_tool(entry, &request, &answer));
        values.retain(|entry| !Policy::finds_value(entry, &request, &answer));
    }
    let tools = tools.iter().map(|entry| format!("always_ask_tools: {entry}"));
    let all = tools.chain(values.iter().map(|entry| format!("always_ask_values: {entry}")));
    Ok(all.filter(|_| !exchanges.is_empty()).collect())
}
