//! Metacognition: warnings about the mind's own working. A warning's salience is its severity.

use super::{HOUR, View};
use crate::cycle::{Budget, Features, Lapse, RepeatKey, Subject, Thought, Warning};
use habitus_cognition::records::{Doubt, Line, OPEN_MAX};

/// From this severity on, the owner is notified.
pub const NOTIFY_MIN: f64 = 0.6;
const CONTRADICTION_MILLIS_MAX: i64 = 48 * HOUR;
/// This many of a model's latest 10 calls, or of a method's latest 20 answers.
const FAILURES_MIN: usize = 3;

fn budget(budget: Budget) -> &'static str {
    match budget {
        Budget::SpotChecks => "The budget for spot checks is spent, and answers wait unchecked.",
        Budget::Observations => "Observations come faster than they are read.",
        Budget::Agenda => "The agenda is nearly full. New questions, predictions or actions will be dropped.",
    }
}

pub fn offer(view: &View) -> Vec<Thought> {
    let (noticed, mut warnings) = (&view.noticed, Vec::new());
    for sign in &view.loops {
        warnings.push((
            Warning::Loop(*sign),
            0.7,
            Line::new("A loop: “{}” keeps coming back, so it is ignored for an hour.", [*sign]),
        ));
    }
    for (belief, text, before, after) in &noticed.jumps {
        let line =
            Line::new(format!("Confidence in “{{}}” jumped from {before:.2} to {after:.2} on one report."), [*text]);
        warnings.push((Warning::ConfidenceJump(*belief), after - before + 0.2, line));
    }
    let is_old = |asked_at: i64| view.now - asked_at >= CONTRADICTION_MILLIS_MAX;
    for question in view.questions.iter().filter(|question| matches!(question.doubt, Doubt::Contradiction(..))) {
        if is_old(question.asked_at) && !question.is_overdue {
            let line =
                Line::plain(format!("Question {} has been open for two days:", question.id)).and(question.line.clone());
            warnings.push((Warning::OldContradiction(question.id), 0.6, line));
        }
    }
    let is_crowded = view.questions.len().max(view.actions.len()).max(view.predictions.len()) >= OPEN_MAX * 9 / 10;
    for low in noticed.budgets.iter().copied().chain(is_crowded.then_some(Budget::Agenda)) {
        let severity = if low == Budget::SpotChecks { 0.5 } else { 0.6 };
        warnings.push((Warning::LowBudget(low), severity, Line::plain(budget(low))));
    }
    for (method, wrong, of) in noticed.erring.iter().filter(|(_, wrong, _)| *wrong >= FAILURES_MIN) {
        let line = format!(
            "Method {method}'s errors are climbing: {wrong} of its latest {of} answers were marked wrong or differ from the model's."
        );
        warnings.push((Warning::MethodErrors(*method), 0.8, Line::plain(line)));
    }
    if let Some(failed) = noticed.failed_calls.filter(|failed| *failed as usize >= FAILURES_MIN) {
        warnings.push((
            Warning::ModelFailures,
            0.8,
            Line::plain(format!(
                "The model's failures are climbing: {failed} of its latest calls failed, out of at most 10."
            )),
        ));
    }
    for (process, lapse) in &noticed.lapses {
        let how = if *lapse == Lapse::Timeout { "ran out of time" } else { "panicked" };
        warnings.push((
            Warning::ProcessFailed(*process),
            0.6,
            Line::plain(format!("The process {process:?} {how}, and the cycle went on without it.")),
        ));
    }
    let thought = |(warning, severity, line): (Warning, f64, Line)| {
        let salience = habitus_method::stats::rounded(severity.min(1.0));
        let features = Features { salience, urgency: 0.4, consequence: 0.7, confidence: 0.9, ..Features::default() };
        Thought {
            fingerprint: Some(RepeatKey::Warning(warning)),
            ..Thought::new(Subject::Warning(warning), features).saying(line).binding()
        }
    };
    warnings.into_iter().map(thought).collect()
}
