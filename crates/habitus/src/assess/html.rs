//! An assessment as one page that needs no script and no other file. The template escapes every text.

use super::{Findings, Period};
use crate::clock::written;
use anyhow::{Context, Result};
use habitus_method::evidence::error_bound;
use habitus_text::display::percent;
use minijinja::Environment;
use serde_json::{Value, json};

/// The ceilings that it compares, beside the configured one.
pub const CEILINGS: [f64; 5] = [0.005, 0.01, 0.02, 0.05, 0.1];
/// Every report begins with this.
pub const OPENING: &str = "<!doctype html>\n<!-- A report of habitus assess. -->";
const TEXT_CHARS_MAX: usize = 1_500;

fn grouped(number: i64) -> String {
    let digits = Vec::from_iter(number.unsigned_abs().to_string().chars());
    let groups = Vec::from_iter(digits.rchunks(3).rev().map(String::from_iter));
    format!("{}{}", if number < 0 { "-" } else { "" }, groups.join(","))
}

/// A short log costs less than a cent.
fn money(amount: f64) -> String {
    let cents = (amount * 100.0).round() as i64;
    if amount.abs() < 1.0 {
        format!("{amount:.4}")
    } else {
        format!("{}.{:02}", grouped(cents / 100), cents.abs() % 100)
    }
}

fn start_of(text: String) -> String {
    text.char_indices().nth(TEXT_CHARS_MAX).map(|(end, _)| format!("{}…", &text[..end])).unwrap_or(text)
}

/// Without the commands, which are about a mind that is gone.
fn without_commands(text: String) -> String {
    let clauses = text.split("; ").filter_map(|clause| match clause.split_once(": `habitus") {
        Some((before, _)) => Some(before),
        None => (!clause.contains("`habitus")).then_some(clause),
    });
    Vec::from_iter(clauses).join("; ")
}

fn bars(periods: &[Period]) -> Vec<Value> {
    let mut before = 0;
    let bar = |&Period { started, requests, without_model, wrong }: &Period| {
        let first = before + 1;
        before += requests;
        let time = started.map(|micros| written(micros / 1_000)[..16].replace('T', " "));
        json!({"first": first, "last": before, "time": time, "answered": without_model, "wrong": wrong, "share": without_model as f64 / requests.max(1) as f64})
    };
    periods.iter().map(bar).collect()
}

pub fn report(findings: &Findings, log: &str, unusable: usize, now: i64) -> Result<String> {
    let played = findings.ceilings.iter().find(|own| !own.is_estimate).context("no ceiling was played")?;
    let mut templates = Environment::new();
    templates.add_filter("percent", percent);
    templates.add_filter("grouped", grouped);
    templates.add_filter("money", money);
    templates.add_filter("start", start_of);
    templates.add_filter("without_commands", without_commands);
    let facts = json!({
        "log": log,
        "day": written(now)[..10],
        "version": env!("CARGO_PKG_VERSION"),
        "unusable": unusable,
        "played": played,
        "bound": error_bound(played.wrong, played.savings.without_model as usize),
        "ceilings": findings.ceilings,
        "spent": findings.spent,
        "late_money_share": findings.late_money_share,
        "bars": bars(&findings.periods),
        "differences": findings.differences,
    });
    Ok(format!("{OPENING}\n{}\n", templates.render_named_str("report.html", include_str!("report.html"), facts)?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_grouped_and_small_sums_keep_their_digits() {
        assert_eq!([0, 999, -1_234_567].map(grouped), ["0", "999", "-1,234,567"]);
        assert_eq!([0.00312, 1234.567, 2.0].map(money), ["0.0031", "1,234.57", "2.00"]);
    }
}
