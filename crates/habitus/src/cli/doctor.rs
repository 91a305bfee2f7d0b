//! `doctor`

use crate::doctor::{Finding, Verdict};
use anyhow::Result;
use habitus_text::display::counted;
use serde_json::json;
use std::process::ExitCode;

pub fn show(findings: &[Finding], as_json: bool) -> Result<ExitCode> {
    let count = |verdict| findings.iter().filter(|own| own.verdict == verdict).count();
    let status = if count(Verdict::Failure) > 0 { ExitCode::FAILURE } else { ExitCode::SUCCESS };
    if as_json {
        say!("{}", json!(findings));
        return Ok(status);
    }
    for Finding { check, verdict, found, advice } in findings {
        let mark = match verdict {
            Verdict::Ok => "ok",
            Verdict::Warning => "warn",
            Verdict::Failure => "FAIL",
        };
        say!("{mark:<4}  {check:<13}  {}", found.replace(char::is_control, " "));
        if let Some(advice) = advice {
            say!("{:21}→ {advice}", "");
        }
    }
    match (count(Verdict::Failure), count(Verdict::Warning)) {
        (0, 0) => say!("\nAll is well."),
        (0, warnings) => say!("\nhabitus can work here, with {}.", counted(warnings, "warning")),
        (failures, _) => say!("\n{} failed.", counted(failures, "check")),
    }
    Ok(status)
}
