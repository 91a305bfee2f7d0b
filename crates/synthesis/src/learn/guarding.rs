//! Fits the guards of an edited or imported method to the examples here, as learning does for its own methods.

use super::check::around;
use super::finish::{REACH, tighten};
use super::{Case, KnownMethod};
use crate::{Attempt, CodeMethod, Expr, Run, Wording};
use habitus_method::evidence::ACTIVE_CASES;
use habitus_method::{Value, Workbench};
use habitus_text::tokenize;

/// Code that fails may take a second each time.
const FAILURES_MAX: usize = 3;

fn slots_in(wording: &Wording, case: &Case) -> Option<Vec<Value>> {
    wording.template.accept(&wording.template.reading.fill(&case.input)?).ok()
}

/// Whether the code has a number of its own, which may be fitted to small values.
fn has_new_constants(code: &str, learned: &str) -> bool {
    let numbers = |code: &str| tokenize(code).iter().filter_map(|token| Some(token.numeral()?.value.float())).collect();
    let (own, known): (Vec<f64>, Vec<f64>) = (numbers(code), numbers(learned));
    own.iter().any(|number| ![0.0, 1.0, 2.0].contains(number) && !known.contains(number))
}

fn add_limits(wording: &mut Wording, right: &[(&Case, Vec<Value>)]) {
    for slot in &wording.arguments {
        let values: Option<Vec<f64>> = right.iter().map(|(_, slots)| slots[*slot].float()).collect();
        let range =
            values.into_iter().flatten().map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        wording.limits.extend(range.map(|range| around(Expr::Arg(*slot), range, REACH)));
    }
}

/// Lifts the guards that decline an example which the code gets right. `method` has this one wording.
fn admit(method: &mut CodeMethod, case: &Case, slots: &[Value], run: Run) {
    for limit in &mut method.wordings[0].limits {
        let Some(value) = limit.of.eval(slots).and_then(|value| value.float()) else { continue };
        let reached = around(limit.of.clone(), (value, value), REACH);
        if limit.low.is_some_and(|low| value < low) {
            limit.low = reached.low;
        }
        if limit.high.is_some_and(|high| value > high) {
            limit.high = reached.high;
        }
    }
    if method.wordings[0].rivals.is_empty() || !matches!(method.attempt(&case.input, run), Attempt::Doubt(_)) {
        return;
    }
    let mut rivals = std::mem::take(&mut method.wordings[0].rivals);
    rivals.retain(|rival| {
        method.wordings[0].rivals = vec![rival.clone()];
        !matches!(method.attempt(&case.input, run), Attempt::Doubt(_))
    });
    method.wordings[0].rivals = rivals;
}

pub fn refitted(known: &KnownMethod, cases: &[Case], workbench: &mut dyn Workbench) -> KnownMethod {
    let (mut method, mut failures, mut shaping) = (known.method.clone(), 0, Vec::new());
    let run: Run = &mut |code, args| {
        if failures < FAILURES_MAX {
            workbench.run(code, args).inspect_err(|_| failures += 1)
        } else {
            Err(String::new())
        }
    };
    for wording in &mut method.wordings {
        let mut alone = CodeMethod { wordings: vec![wording.clone()], ..known.method.clone() };
        let unguarded = alone.unguarded();
        let mut right: Vec<_> = cases.iter().filter_map(|case| Some((case, slots_in(wording, case)?))).collect();
        right.retain(|(case, _)| unguarded.attempt(&case.input, run) == Attempt::Answer(case.output.clone()));
        right.iter().for_each(|(case, slots)| admit(&mut alone, case, slots, run));
        *wording = alone.wordings.remove(0);
        // These guards stay, so a few examples must not set them.
        if right.len() >= ACTIVE_CASES {
            let learned = wording.learned_code.as_deref().unwrap_or_default();
            if wording.limits.is_empty() && has_new_constants(&known.method.code, learned) {
                add_limits(wording, &right);
            }
            shaping.extend(right.iter().map(|(case, _)| (&case.input, case.output.as_str())));
        }
    }
    if !shaping.is_empty() {
        tighten(&mut method, &shaping);
    }
    KnownMethod { method, ..known.clone() }
}
