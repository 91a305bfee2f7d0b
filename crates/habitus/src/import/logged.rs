//! What a log says of a call, beside its request and reply.

use super::chat::without_envelope;
use habitus_protocol::raw_json::Object;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Logged {
    pub model: Option<String>,
    /// The prompt's tokens and the reply's.
    pub usage: Option<(usize, usize)>,
    pub micros: Option<u64>,
    /// Orders the calls of one log.
    pub at: Option<i64>,
}

impl Logged {
    pub(super) fn of(row: &Object) -> Self {
        let inner: Vec<Object> =
            ["request", "response"].iter().filter_map(|name| row.object(name)).map(without_envelope).collect();
        let parts = || [row].into_iter().chain(&inner);
        let number = |part: &Object, name: &str| part.get(name)?.get().parse::<f64>().ok();
        let counts = |part: &Object, names: [&str; 2]| {
            Some((number(part, names[0])? as usize, number(part, names[1])? as usize))
        };
        let usage = |part: &Object| match part.object("usage") {
            Some(usage) => counts(&usage, ["prompt_tokens", "completion_tokens"]),
            None => counts(part, ["prompt_eval_count", "eval_count"]),
        };
        let micros = |part: &Object| {
            let scales = [("latency_ms", 1e3), ("duration_ms", 1e3), ("total_duration", 1e-3)];
            scales.iter().find_map(|(name, scale)| Some((number(part, name)? * scale) as u64))
        };
        let at = |part: &Object| {
            ["timestamp", "time", "created", "created_at"].iter().find_map(|name| {
                let written =
                    || part.string(name).and_then(|text| text.parse().or_else(|_| format!("{text}Z").parse()).ok());
                number(part, name)
                    .map(|count| (count * 1e3) as i64)
                    .or_else(|| written().map(jiff::Timestamp::as_millisecond))
            })
        };
        Self {
            model: parts().find_map(|part| part.string("model")),
            usage: parts().find_map(usage),
            micros: parts().find_map(micros),
            at: parts().find_map(at),
        }
    }
}
