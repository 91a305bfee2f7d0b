//! Tells the user about slow first-use work, on stderr.

use std::io::{IsTerminal, Write, stderr};

use indicatif::{DecimalBytes, ProgressBar, ProgressFinish, ProgressStyle};

/// A bar that counts bytes. Where stderr is no terminal, one plain line instead.
pub fn bar(task: String, bytes: Option<u64>) -> ProgressBar {
    if !stderr().is_terminal() {
        match bytes {
            Some(bytes) => note(&format!("{task} ({})", DecimalBytes(bytes))),
            None => note(&task),
        }
        return ProgressBar::hidden();
    }
    let (bar, template) = match bytes {
        Some(bytes) => (ProgressBar::new(bytes), "{msg}\n{wide_bar} {decimal_bytes}/{decimal_total_bytes}, {eta} left"),
        None => (ProgressBar::no_length(), "{msg} {decimal_bytes}"),
    };
    bar.with_style(ProgressStyle::with_template(template).expect("the template is valid"))
        .with_message(task)
        .with_finish(ProgressFinish::AndClear)
}

pub fn note(line: &str) {
    // A closed stderr is no reason to give up a download.
    let _ = writeln!(stderr(), "{line}");
}
