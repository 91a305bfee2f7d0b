//! A batch comes as a file of requests and a file of results, which `custom_id` joins.

use super::record::Record;
use super::rows::Rows;
use anyhow::anyhow;
use std::collections::{HashMap, HashSet};

/// OpenAI's names, and then Anthropic's.
pub const REQUEST: [&str; 2] = ["body", "params"];
pub const RESULT: [&str; 2] = ["response", "result"];

pub fn is_a_request(record: &Record) -> bool {
    record.has("customid") && record.value(&REQUEST).is_object()
}

pub fn is_a_result(record: &Record) -> bool {
    let is_own = |key: &str| RESULT.contains(&key) || ["id", "customid", "error"].contains(&key);
    record.has("customid") && record.fields.len() > 1 && record.fields.iter().all(|field| is_own(&field.key))
}

fn id(record: &Record) -> String {
    record.get("customid").and_then(|id| id.text().ok()).unwrap_or_default()
}

/// Gives each request the fields of its result, from this file or from `others`.
pub fn joined<'a>(records: Vec<Record<'a>>, others: Vec<Record<'a>>, rows: &mut Rows) -> Vec<Record<'a>> {
    let (own, mut records): (Vec<_>, Vec<_>) = records.into_iter().partition(is_a_result);
    let mut results: HashMap<String, Vec<&Record>> = HashMap::new();
    for result in own.iter().chain(&others) {
        results.entry(id(result)).or_default().push(result);
    }
    let mut seen = HashSet::new();
    for request in records.iter_mut().filter(|record| !results.is_empty() && is_a_request(record)) {
        let id = id(request);
        let found = results.get(&id).map_or(&[][..], Vec::as_slice);
        if found.len() > 1 || !seen.insert(id.clone()) {
            rows.refuse(request.line, &anyhow!("the custom_id {id:?} is used twice; give one batch at a time"));
        }
        request.fields.extend(found.first().into_iter().flat_map(|result| result.fields.clone()));
    }
    for result in own.iter().filter(|result| !seen.contains(&id(result))) {
        rows.leave_out(result.line, "it is a batch's result, and lacks its request; name the batch's input file too");
    }
    records
}
