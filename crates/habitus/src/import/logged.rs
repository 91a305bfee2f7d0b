//! What a log says of a call, beside its request and reply.

use super::columns::key;
use super::record::Record;
use serde_json::Value;

const READ: [&str; 5] = ["prompttokens", "inputtokens", "promptevalcount", "inputusage", "inputtokencount"];
const WRITTEN: [&str; 5] = ["completiontokens", "outputtokens", "evalcount", "outputusage", "outputtokencount"];
const STARTS: [&str; 6] = ["starttime", "requestcreatedat", "timestamp", "time", "created", "createdat"];
/// With the microseconds in their unit.
const DURATIONS: [(&str, f64); 5] =
    [("latencyms", 1e3), ("durationms", 1e3), ("delayms", 1e3), ("requestdurationms", 1e3), ("totalduration", 1e-3)];
/// A count since 1970 that is above this is of milliseconds.
const SECONDS_MAX: f64 = 1e11;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Logged {
    pub model: Option<String>,
    /// The prompt's tokens and the reply's.
    pub usage: Option<(usize, usize)>,
    pub micros: Option<u64>,
    /// Microseconds since 1970. Orders the calls of one log.
    pub at: Option<i64>,
    /// The limits that the request set.
    pub max_tokens: Option<usize>,
    pub stops: Vec<String>,
    /// See [`habitus_protocol::chat::sampling`].
    pub sampling: Option<String>,
}

/// A table's numbers are text.
fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())
}

fn time(value: &Value) -> Option<i64> {
    let counted = number(value).map(|count| (count * if count > SECONDS_MAX { 1e3 } else { 1e6 }).round() as i64);
    let text = value.as_str().unwrap_or_default().trim_matches('"');
    counted.or_else(|| text.parse().or_else(|_| format!("{text}Z").parse()).ok().map(jiff::Timestamp::as_microsecond))
}

fn field<'a>(part: &'a Value, wanted: &str) -> Option<&'a Value> {
    part.as_object()?.iter().find(|(name, value)| !value.is_null() && key(name) == wanted).map(|(_, value)| value)
}

fn counts(find: impl Fn(&[&str]) -> Option<f64>) -> Option<(usize, usize)> {
    Some((find(&READ)? as usize, find(&WRITTEN)? as usize))
}

fn counts_in(usage: &Value) -> Option<(usize, usize)> {
    // Langfuse splits each side into kinds, such as `input` and `input_cached_tokens`.
    let sum = |side: &str| {
        let kinds = usage.as_object()?.iter().filter(|(name, _)| name.starts_with(side) && usage.get(side).is_some());
        kinds.filter_map(|(_, count)| number(count)).reduce(|sum, count| sum + count).map(|sum| sum as usize)
    };
    counts(|keys| keys.iter().find_map(|key| number(field(usage, key)?))).or_else(|| sum("input").zip(sum("output")))
}

impl Logged {
    /// `parts` are the request and the response.
    pub(super) fn of(record: &Record, parts: &[&Value]) -> Self {
        let all = |keys: &[&str]| -> Vec<Value> {
            let inner = parts.iter().flat_map(|part| keys.iter().filter_map(|key| field(part, key)).cloned());
            keys.iter().filter_map(|key| Some(record.get(key)?.value())).chain(inner).collect()
        };
        let first_number = |keys: &[&str]| all(keys).iter().find_map(number);
        let usages = all(&["usagedetails", "usage", "usagemetadata", "tokenusage"]);
        // Gateways write zeros where they did not count.
        let usage = usages.iter().filter_map(counts_in).chain(counts(first_number)).find(|usage| *usage != (0, 0));
        let at = all(&STARTS).iter().find_map(time);
        let lasted = || u64::try_from(time(&record.value(&["endtime"]))?.checked_sub(at?)?).ok();
        let duration = DURATIONS.iter().find_map(|(key, unit)| Some((first_number(&[key])? * unit) as u64));
        let extra = record.value(&["extra"]);
        let models = all(&["model", "providedmodelname", "requestmodel"]);
        let in_extra = [&extra["invocation_params"]["model"], &extra["metadata"]["ls_model_name"]];
        let model = models.iter().chain(in_extra).find_map(Value::as_str).map(str::to_owned);
        Self { model, usage, micros: duration.or_else(lasted), at, ..Self::default() }
    }
}
