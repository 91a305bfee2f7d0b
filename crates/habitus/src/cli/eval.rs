//! `eval`

use super::args::Eval;
use super::{Session, counted, excerpt};
use crate::driver::Sink;
use crate::import::Wanted;
use anyhow::{Context, Result};
use habitus_core::cycle::Path;
use habitus_core::methods::agreement::says;
use serde::Serialize;
use serde_json::json;

#[derive(Serialize)]
struct Scored {
    line: u64,
    input: String,
    expected: String,
    answer: Option<String>,
    path: Path,
    model_calls: u32,
    right: bool,
}

impl Session {
    /// An answer without the model must be exact. A model's reply is judged by what it ends in.
    pub(super) fn eval(&mut self, eval: &Eval) -> Result<()> {
        let rows = eval.rows.read(&eval.file, Wanted::Examples)?;
        self.driver.detach()?;
        let progress = indicatif::ProgressBar::new(rows.len() as u64).with_finish(indicatif::ProgressFinish::AndClear);
        let mut scored = Vec::new();
        for (row, conversation) in progress.wrap_iter(rows.into_iter()) {
            let sink = &mut Sink { max_tokens: eval.max_tokens, on_text: &mut |_| true };
            let answer = if eval.bare {
                self.driver.ask_the_model_alone(&conversation, sink)
            } else {
                self.driver.ask(&conversation, !eval.no_methods, sink)
            };
            let (answer, expected) = (
                answer.with_context(|| format!("{}:{}", eval.file.display(), row.line))?,
                row.output.unwrap_or_default(),
            );
            let (path, model_calls) = (answer.path, answer.model_calls);
            let right = path != Path::Declined
                && (answer.text == expected || path == Path::Guided && says(&answer.text, &expected));
            let answer = (path != Path::Declined).then_some(answer.text);
            scored.push(Scored {
                line: row.line,
                input: conversation.input(),
                expected,
                answer,
                path,
                model_calls,
                right,
            });
        }
        let tally = |paths: &[Path]| {
            let taken = || scored.iter().filter(|row| paths.contains(&row.path));
            (taken().count(), taken().filter(|row| row.right).count())
        };
        let ((unaided, unaided_right), (guided, guided_right)) =
            (tally(&[Path::Procedure, Path::Compiled]), tally(&[Path::Guided]));
        let (total, declined) = (scored.len(), tally(&[Path::Declined]).0);
        if self.json {
            let part = |answered: usize, right: usize| json!({"answered": answered, "right": right, "wrong": answered - right});
            let right = unaided_right + guided_right;
            say!(
                "{}",
                json!({"total": total, "right": right, "declined": declined, "without_model": part(unaided, unaided_right), "with_model": part(guided, guided_right), "rows": scored})
            );
            return Ok(());
        }
        let share = |count: usize| format!("{count:>5} ({:.1}%)", 100.0 * count as f64 / total as f64);
        say!("{}", counted(total, "row"));
        say!("  without the model {}: {unaided_right} right, {} wrong", share(unaided), unaided - unaided_right);
        say!("  with the model    {}: {guided_right} right, {} wrong", share(guided), guided - guided_right);
        say!("  declined          {}", share(declined));
        let wrong = |row: &Scored| {
            let answer = row.answer.as_ref().filter(|_| !row.right && row.path != Path::Guided)?;
            Some(format!(
                "{}:{}: “{}” got {}, not {}",
                eval.file.display(),
                row.line,
                excerpt(&row.input),
                excerpt(answer),
                excerpt(&row.expected)
            ))
        };
        Self::list("Wrong without the model:", scored.iter().filter_map(wrong).collect())
    }
}
