//! Decides whether a method applies to a request, and what it answers.

use crate::program::Expr;
use crate::program::python::literal;
use crate::template::{Filling, Utterance};
use crate::{CodeMethod, Limit, Rival, Wording};
use habitus_method::{Trust, Value};

/// Runs Python code on arguments, or says how it failed.
pub type Run<'a> = &'a mut dyn FnMut(&str, &[Value]) -> Result<Value, String>;

#[derive(Clone, Debug, PartialEq)]
pub enum Attempt {
    /// No wording has the request's fixed words.
    Unlike,
    /// One has, but a slot holds something that no example had.
    Outside(String),
    /// The request fits, but the examples do not settle its answer.
    Doubt(String),
    Answer(String),
}

impl Attempt {
    /// Of two readings of one request: a doubt beats an answer, and answers must agree.
    pub fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Answer(first), Self::Answer(second)) if first != second => {
                Self::Doubt("two rules apply, and they disagree".to_owned())
            }
            (doubt @ Self::Doubt(_), _) | (_, doubt @ Self::Doubt(_)) => doubt,
            (answer @ Self::Answer(_), _) | (_, answer @ Self::Answer(_)) => answer,
            (Self::Unlike, other) | (other, _) => other,
        }
    }
}

impl Limit {
    fn holds(&self, slots: &[Value]) -> bool {
        let value = self.of.eval(slots).and_then(|value| value.float());
        value.is_some_and(|value| self.low.is_none_or(|low| value >= low) && self.high.is_none_or(|high| value <= high))
    }
}

/// Code returns one result bare, and several as a tuple.
pub fn as_results(returned: Value, count: usize) -> Vec<Value> {
    match returned {
        Value::List(results) if count > 1 => results,
        result => vec![result],
    }
}

impl CodeMethod {
    pub fn attempt(&self, request: &Utterance, run: Run) -> Attempt {
        self.attempt_with(Trust::Unproven, request, run)
    }

    pub fn attempt_with(&self, trust: Trust, request: &Utterance, run: Run) -> Attempt {
        let mut outcome = Attempt::Unlike;
        for wording in &self.wordings {
            let Some(fillings) = wording.template.reading.fill(request) else { continue };
            outcome = outcome.and(match wording.template.accept(&fillings) {
                Err(why) => Attempt::Outside(why),
                Ok(slots) => {
                    self.compute(trust, wording, &fillings, &slots, run).map_or_else(Attempt::Doubt, Attempt::Answer)
                }
            });
        }
        outcome
    }

    /// What a searched method and a rival give, if they differ here. It needs no sandbox.
    pub fn rival_answers(&self, request: &str) -> Option<Vec<String>> {
        let (request, program) = (Utterance::new(request), self.program.as_ref()?);
        self.wordings.iter().find_map(|wording| {
            let fillings = wording.template.reading.fill(&request)?;
            let slots = wording
                .template
                .accept(&fillings)
                .ok()
                .filter(|own| wording.limits.iter().all(|limit| limit.holds(own)))?;
            let args: Vec<Value> = wording.arguments.iter().map(|slot| slots[*slot].clone()).collect();
            let results: Vec<Value> = program.iter().map(|result| result.eval(&args)).collect::<Option<_>>()?;
            let ours = wording
                .output
                .write(&results, &fillings)
                .ok()
                .filter(|own| wording.form.check(&fillings, own).is_ok())?;
            let theirs = wording.rivals.iter().find_map(|rival| {
                let Rival::Result(part, expr) = rival else { return None };
                let mut theirs = results.clone();
                *theirs.get_mut(*part)? = expr.eval(&slots)?;
                wording.output.write(&theirs, &fillings).ok().filter(|own| *own != ours)
            })?;
            Some(vec![ours, theirs])
        })
    }

    /// Whether the request's numbers lie within those of some wording's examples.
    pub fn is_usual(&self, request: &Utterance) -> bool {
        self.wordings.iter().any(|wording| {
            let slots =
                wording.template.reading.fill(request).and_then(|fillings| wording.template.accept(&fillings).ok());
            slots.is_some_and(|slots| wording.usual.iter().all(|range| range.holds(&slots)))
        })
    }

    fn compute(
        &self,
        trust: Trust,
        wording: &Wording,
        fillings: &[Filling],
        slots: &[Value],
        run: Run,
    ) -> Result<String, String> {
        if !wording.limits.iter().all(|limit| limit.holds(slots)) {
            return Err("its values are outside the range that the examples cover".to_owned());
        }
        let args: Vec<Value> = wording.arguments.iter().map(|slot| slots[*slot].clone()).collect();
        let write = |results: &[Value]| wording.output.write(results, fillings);
        // The program also tells where a float has lost digits, which code never does.
        let is_exact =
            || args.iter().all(|arg| arg.int().is_some()) && self.program.iter().flatten().all(Expr::stays_whole);
        let expected = match self.program.as_ref().filter(|_| trust != Trust::Compiled || !is_exact()) {
            Some(program) => {
                let results: Option<Vec<Value>> = program.iter().map(|result| result.eval(&args)).collect();
                let shown = || args.iter().map(literal).collect::<Vec<_>>().join(", ");
                let results = results.ok_or_else(|| format!("the rule has no exact value for ({})", shown()))?;
                Some((write(&results)?, results))
            }
            None => None,
        };
        let (answer, results) = match expected {
            Some(computed) if trust != Trust::Unproven => computed,
            _ => {
                let returned = run(&self.code, &args).map_err(|failure| format!("its code failed: {failure}"))?;
                let results = as_results(returned, wording.output.formats.len());
                let answer = write(&results)?;
                if expected.is_some_and(|(expected, _)| expected != answer) {
                    return Err("the sandbox and the search disagree on the result".to_owned());
                }
                (answer, results)
            }
        };
        wording.form.check(fillings, &answer)?;
        if has_a_rival(wording, slots, &args, results, run) {
            return Err("the examples also fit another rule, which answers this request differently".to_owned());
        }
        Ok(answer)
    }
}

/// An edit leaves the doubts of the learned code, except where it changes an answer between the examples.
fn has_a_rival(wording: &Wording, slots: &[Value], args: &[Value], mut results: Vec<Value>, run: Run) -> bool {
    let count = wording.output.formats.len();
    if let Some(code) = wording.learned_code.as_ref().filter(|_| !wording.rivals.is_empty()) {
        let Ok(learned) = run(code, args).map(|returned| as_results(returned, count)) else { return true };
        let is_between = !wording.usual.is_empty() && wording.usual.iter().all(|range| range.holds(slots));
        if is_between && !wording.output.shows_alike(&results, &learned) {
            return false;
        }
        results = learned;
    }
    wording.rivals.iter().any(|rival| {
        let theirs = match rival {
            Rival::Code(code) => run(code, args).ok().map(|returned| as_results(returned, count)),
            Rival::Result(part, expr) => expr.eval(slots).map(|value| {
                results
                    .iter()
                    .enumerate()
                    .map(|(at, ours)| if at == *part { value.clone() } else { ours.clone() })
                    .collect()
            }),
        };
        theirs.is_some_and(|theirs| !wording.output.shows_alike(&results, &theirs))
    })
}
