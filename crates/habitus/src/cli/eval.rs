//! `eval`

use super::args::Eval;
use super::report::show_list;
use super::{Session, counted, excerpt};
use crate::import::Wanted;
use crate::services::{Delivered, Sink};
use anyhow::{Context, Result};
use habitus_core::cycle::Path;
use habitus_method::agreement::says;
use habitus_method::json::object_in;
use habitus_method::stats::tally;
use serde::Serialize;
use serde_json::{Value, json};

const COVERAGES: [usize; 8] = [50, 60, 70, 80, 85, 90, 95, 100];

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

/// What a form would answer if it had to, for the rows in the order in which it would give them up.
struct Guessed {
    rank: f32,
    is_right: bool,
}

#[derive(Serialize)]
struct Point {
    answered: usize,
    wrong: usize,
}

#[derive(Serialize)]
struct Confusion<'a> {
    expected: &'a str,
    answer: &'a str,
    count: usize,
}

/// The error among the surest half, and so on up to all.
fn curve(mut guessed: Vec<Guessed>) -> Vec<Point> {
    guessed.sort_by(|a, b| a.rank.total_cmp(&b.rank));
    let mut counts = COVERAGES.map(|percent| guessed.len() * percent / 100).to_vec();
    counts.dedup();
    let point =
        |answered: usize| Point { answered, wrong: guessed[..answered].iter().filter(|guess| !guess.is_right).count() };
    counts.into_iter().filter(|answered| *answered > 0).map(point).collect()
}

/// Labels that were taken for others. For records, each field that differs counts.
fn confusions(mistaken: &[(String, String)]) -> Vec<Confusion<'_>> {
    let counts = tally(mistaken.iter().map(|(expected, answer)| (expected.as_str(), answer.as_str())));
    let mut all: Vec<Confusion> =
        counts.into_iter().map(|((expected, answer), count)| Confusion { expected, answer, count }).collect();
    all.sort_by_key(|confusion| std::cmp::Reverse(confusion.count));
    all
}

fn differences(expected: &str, answer: &str) -> Vec<(String, String)> {
    let (Some(expected), Some(answer)) = (object_in(expected), object_in(answer)) else {
        return vec![(expected.to_owned(), answer.to_owned())];
    };
    let shown = |name: &str, value: Option<&Value>| format!("{name}: {}", value.unwrap_or(&Value::Null));
    let differing = answer.iter().filter(|(name, value)| expected.get(*name) != Some(value));
    differing.map(|(name, value)| (shown(name, expected.get(name)), shown(name, Some(value)))).collect()
}

/// An answer without the model must be exact. A model's reply is judged by what it ends in.
pub fn run(session: &mut Session, eval: &Eval) -> Result<()> {
    let rows = eval.rows.read(&eval.file, Wanted::Examples)?;
    session.services.upgrade().catch_up()?;
    session.services.detach()?;
    let progress = indicatif::ProgressBar::new(rows.len() as u64).with_finish(indicatif::ProgressFinish::AndClear);
    let (mut scored, mut guessed, mut mistaken) = (Vec::new(), Vec::new(), Vec::new());
    for (row, conversation) in progress.wrap_iter(rows.into_iter()) {
        let (services, expected) = (&mut session.services, row.output.unwrap_or_default());
        let guess = if eval.bare || eval.no_methods { None } else { services.tryout().guess(&conversation)? };
        let guess = guess.and_then(|(method, guess)| Some((method, guess.rank(), guess.output?.to_string())));
        let sink = &mut Sink { max_tokens: eval.max_tokens, on_text: &mut |_| true };
        let answer = match &guess {
            _ if eval.bare => services.dialogue()?.ask_the_model_alone(&conversation, sink),
            Some((method, _, reply)) if eval.force => {
                services.dialogue()?.ask_without_the_model(&conversation).map(|answer| match answer.path {
                    Path::Declined => {
                        Delivered { path: Path::Procedure, text: reply.clone(), method: Some(*method), ..answer }
                    }
                    _ => answer,
                })
            }
            _ => services.dialogue()?.ask(&conversation, !eval.no_methods, sink),
        };
        let Delivered { path, model_calls, method, text, .. } =
            answer.with_context(|| format!("{}:{}", eval.file.display(), row.line))?;
        let right = path != Path::Declined
            && (services.catalog().are_alike(method, &text, &expected)?
                || path == Path::Guided && says(&text, &expected));
        if let Some((method, rank, reply)) = guess {
            let is_right = services.catalog().are_alike(Some(method), &reply, &expected)?;
            mistaken.extend(differences(&expected, &reply).into_iter().filter(|_| !is_right));
            guessed.push(Guessed { rank, is_right });
        } else if path == Path::Procedure && !right && object_in(&text).is_some() {
            mistaken.extend(differences(&expected, &text));
        }
        let answer = (path != Path::Declined).then_some(text);
        scored.push(Scored { line: row.line, input: conversation.input(), expected, answer, path, model_calls, right });
    }
    let (curve, confusions) = (curve(guessed), confusions(&mistaken));
    let tally = |paths: &[Path]| {
        let taken = || scored.iter().filter(|row| paths.contains(&row.path));
        (taken().count(), taken().filter(|row| row.right).count())
    };
    let ((unaided, unaided_right), (guided, guided_right)) =
        (tally(&[Path::Procedure, Path::Compiled]), tally(&[Path::Guided]));
    let (total, declined) = (scored.len(), tally(&[Path::Declined]).0);
    if session.json {
        let part =
            |answered: usize, right: usize| json!({"answered": answered, "right": right, "wrong": answered - right});
        let right = unaided_right + guided_right;
        say!(
            "{}",
            json!({"total": total, "right": right, "declined": declined, "without_model": part(unaided, unaided_right), "with_model": part(guided, guided_right), "curve": curve, "confusions": confusions, "rows": scored})
        );
        return Ok(());
    }
    let share = |count: usize| format!("{count:>5} ({:.1}%)", 100.0 * count as f64 / total as f64);
    say!("{}", counted(total, "row"));
    say!("  without the model {}: {unaided_right} right, {} wrong", share(unaided), unaided - unaided_right);
    say!("  with the model    {}: {guided_right} right, {} wrong", share(guided), guided - guided_right);
    say!("  declined          {}", share(declined));
    let point = |Point { answered, wrong }: &Point| {
        format!("{} answered: {:.1}% wrong", share(*answered), 100.0 * *wrong as f64 / *answered as f64)
    };
    show_list("Coverage against error, if the surest were answered first:", curve.iter().map(point).collect())?;
    let confusion =
        |one: &Confusion| format!("{:>5}  {}  taken for  {}", one.count, excerpt(one.expected), excerpt(one.answer));
    show_list("The commonest confusions, declined ones included:", confusions.iter().map(confusion).collect())?;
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
    show_list("Wrong without the model:", scored.iter().filter_map(wrong).collect())
}
