//! Wordings that no code method has. A form reads them as a method and its arguments, and that method computes.
//!
//! Its examples need no labels: a reply that is some method's result for the request's numbers says which was meant.

use crate::forms::{self, Form};
use habitus_method::agreement::{meaning, result_of, says};
use habitus_method::checks::{outcomes, prove};
use habitus_method::folds::hash;
use habitus_method::gate::Outcome;
use habitus_method::json::object_in;
use habitus_method::proof::doubt_cap;
use habitus_method::stats::tally;
use habitus_method::tools::Scene;
use habitus_method::{
    Commons, Description, Example, ExampleId, Guess, Learner, Lesson, Matching, Method, Output, Prediction, Query,
    Runtime, Terms, TrainingSet, Value, Weight, Workbench,
};
use habitus_synthesis::rewrite::{could_reword, is_numeric, restated};
use habitus_synthesis::template::Utterance;
use habitus_synthesis::{Attempt, CodeMethod};
use habitus_text::Number;
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::sync::Arc;

/// It needs so many examples that a method explains, and reads at most so many of the latest.
const EXPLAINED_MIN: usize = 20;
const EXAMPLES_MAX: usize = 2_000;
const METHODS_MAX: usize = 30;
/// A request with more numbers, or more bytes, is no call.
const NUMBERS_MAX: usize = 6;
const TEXT_BYTES_MAX: usize = 360;
const NO_CALL: &str = r#"{"method":null}"#;

pub struct RewordingLearner;

#[derive(Serialize, Deserialize)]
struct Stored {
    /// As JSON. Only their wordings are used, since their code may be edited.
    methods: Vec<String>,
    form: Form,
}

struct Rewordings {
    methods: Vec<CodeMethod>,
    form: Form,
}

/// The ways to pick so many of the numbers, those in the order of the text first.
fn picks(numbers: &[Number], count: usize) -> Vec<Vec<Number>> {
    let Some(fewer) = count.checked_sub(1) else { return vec![Vec::new()] };
    let after = |at: usize| {
        let rests = picks(&[&numbers[..at], &numbers[at + 1..]].concat(), fewer);
        rests.into_iter().map(move |rest| [vec![numbers[at]], rest].concat())
    };
    (0..numbers.len()).flat_map(after).collect()
}

fn field(method: &CodeMethod, parameter: &str) -> String {
    format!("{}: {parameter}", method.name)
}

/// Each method that gives this reply, with its arguments.
fn explanations<'a>(
    methods: &'a [CodeMethod],
    example: &Example,
    workbench: &mut dyn Workbench,
) -> Vec<(&'a CodeMethod, Vec<Number>)> {
    let request = Utterance::new(&example.text);
    let numbers: Vec<Number> = request.tokens.iter().filter_map(|token| Some(token.numeral()?.value)).collect();
    let explains = |method: &'a CodeMethod| {
        // A searched program needs no sandbox.
        let mut run = |code: &str, args: &[Value]| match method.program.as_deref().filter(|_| code == method.code) {
            Some([only]) => only.eval(args).ok_or_else(String::new),
            _ => workbench.run(code, args),
        };
        let mut gives_it = |text: &str| matches!(method.attempt(&Utterance::new(text), &mut run), Attempt::Answer(own) if says(&example.output, &own));
        let fits = |args: &Vec<Number>| {
            restated(method, &request, args).is_ok_and(|all| all.iter().any(|(text, _)| gives_it(text)))
        };
        picks(&numbers, method.parameters.len()).into_iter().find(fits).map(|args| (method, args))
    };
    methods
        .iter()
        .filter(|own| numbers.len() <= NUMBERS_MAX && could_reword(own, &request).is_ok())
        .filter_map(explains)
        .collect()
}

impl Learner for RewordingLearner {
    fn name(&self) -> &'static str {
        "rewordings"
    }

    fn matching(&self) -> Matching {
        Matching::Resemblance
    }

    fn train(&self, set: &TrainingSet, workbench: &mut dyn Workbench) -> Lesson {
        let code: Vec<CodeMethod> =
            set.known.iter().filter_map(|known| serde_json::from_str(&known.body).ok()).collect();
        let names = tally(code.iter().map(|method| &method.name));
        let is_callable = |own: &&CodeMethod| {
            own.wordings.iter().any(is_numeric) && !own.parameters.is_empty() && names[&own.name] == 1
        };
        let methods: Vec<CodeMethod> = code.iter().filter(is_callable).take(METHODS_MAX).cloned().collect();
        let is_new =
            |own: &&Example| !own.is_computed && own.weight != Weight::Rejected && own.text.len() <= TEXT_BYTES_MAX;
        let latest = set.examples.iter().rev().filter(is_new).take(if methods.is_empty() { 0 } else { EXAMPLES_MAX });
        let mut explained: Vec<_> = latest.map(|own| (own, explanations(&methods, own, workbench))).collect();
        explained.reverse();
        if explained
            .iter()
            .filter(|(own, found)| own.is_observed == set.imitates.is_some() && !found.is_empty())
            .count()
            < EXPLAINED_MIN
        {
            return Lesson::default();
        }
        // Of two that give one reply, the commoner is less likely to do so by chance.
        let counts = tally(explained.iter().flat_map(|(_, found)| found).map(|(method, _)| &method.name));
        let as_a_call = |(example, found): &(&Example, Vec<(&CodeMethod, Vec<Number>)>)| {
            let record = found.iter().max_by_key(|(method, _)| counts[&method.name]).map(|(method, args)| {
                let mut record = json!({"method": method.name});
                method
                    .parameters
                    .iter()
                    .zip(args)
                    .for_each(|(name, arg)| record[field(method, name)] = arg.float().into());
                record.to_string()
            });
            Example { output: record.unwrap_or_else(|| NO_CALL.to_owned()), ..(*example).clone() }
        };
        let calls = TrainingSet {
            examples: explained.iter().map(as_a_call).collect(),
            imitates: set.imitates.clone(),
            max_error: set.max_error,
            ..TrainingSet::default()
        };
        let Some(mut form) = forms::fit(&calls, workbench).into_iter().max_by_key(|form| form.examples) else {
            return Lesson::default();
        };
        // It answers nothing where it finds no call, so those checks prove nothing.
        let no_call = hash(&[&form.meaning(NO_CALL)]);
        form.checks.iter_mut().filter(|check| check.answer == no_call).for_each(|check| check.doubt = f32::INFINITY);
        form.checks.sort_by(|a, b| a.doubt.total_cmp(&b.doubt));
        let used = methods.iter().filter(|method| counts.contains_key(&method.name));
        let stored = Stored { methods: used.filter_map(|own| serde_json::to_string(own).ok()).collect(), form };
        Lesson { fit: postcard::to_allocvec(&stored).expect("a form is plain data"), ..Lesson::default() }
    }

    fn shared(&self, fit: &[u8], _: &[String], commons: &dyn Commons) -> Option<Vec<u8>> {
        let Stored { methods, mut form } = postcard::from_bytes(fit).ok()?;
        let shared =
            |own: &String| serde_json::to_string(&serde_json::from_str::<CodeMethod>(own).ok()?.shared(commons)?).ok();
        let methods: Vec<String> = methods.iter().map(shared).collect::<Option<_>>()?;
        let own = WithNames { commons, methods: methods.concat() };
        form.share(&own).then(|| postcard::to_allocvec(&Stored { methods, form }).ok())?
    }

    fn load(&self, bytes: &[u8]) -> Option<Vec<Arc<dyn Method>>> {
        let Stored { methods, form } = postcard::from_bytes(bytes).ok()?;
        let methods = methods.iter().map(|own| serde_json::from_str(own).ok()).collect::<Option<_>>()?;
        Some(vec![Arc::new(Rewordings { methods, form })])
    }
}

impl Rewordings {
    /// The result of the call in a record. `None` if it is no call, or one that the method declines.
    fn result(&self, request: &Utterance, record: &str, runtime: &mut dyn Runtime) -> Option<String> {
        let record = object_in(record)?;
        let method = self.methods.iter().find(|own| record.get("method").is_some_and(|name| *name == *own.name))?;
        let arg = |name: &String| Some(Number::simplest(record.get(&field(method, name))?.as_f64()?));
        let args: Vec<Number> = method.parameters.iter().map(arg).collect::<Option<_>>()?;
        could_reword(method, request).ok()?;
        restated(method, request, &args).ok()?.iter().find_map(|(text, _)| runtime.computed(text))
    }
}

impl Method for Rewordings {
    fn key(&self) -> String {
        "rewordings".to_owned()
    }

    fn predict(&self, query: &Query, runtime: &mut dyn Runtime) -> Prediction {
        let text =
            self.form.unwrapped(query.text()).filter(|own| query.follows.is_none() && own.len() <= TEXT_BYTES_MAX);
        let Some((text, request)) = text.map(|own| (own, Utterance::new(query.text()))) else {
            return Prediction::Unlike;
        };
        if self.methods.iter().all(|method| could_reword(method, &request).is_err()) {
            return Prediction::Unlike;
        }
        let Some(guess) = self.form.guess(text, runtime) else { return Prediction::NeedsVector(text.to_owned()) };
        match guess.output.as_ref().and_then(|record| self.result(&request, &record.to_string(), runtime)) {
            Some(result) => {
                Prediction::Guess(Guess { output: Some(Output::written(&result)), nearest: Vec::new(), ..guess })
            }
            None => Prediction::Unlike,
        }
    }

    fn describe(&self, terms: Terms) -> Description {
        Description {
            kind: "rewording",
            name: "new wordings of code methods".to_owned(),
            examples: self.form.examples,
            details: self.methods.iter().map(|own| format!("{}({})", own.name, own.parameters.join(", "))).collect(),
            needs_vector: true,
            ..prove(&self.form.checks, doubt_cap(terms.max_error), terms)
        }
    }

    fn checks(&self, terms: Terms) -> Vec<(ExampleId, Outcome)> {
        outcomes(&self.form.checks, doubt_cap(terms.max_error), terms)
    }

    /// The owner has taught what an answer looks like, so only a model's result counts.
    fn meaning(&self, reply: &str, _: &Scene) -> String {
        result_of(reply).unwrap_or_else(|| meaning(reply))
    }

    fn embeds<'a>(&self, text: &'a str) -> Option<&'a str> {
        self.form.unwrapped(text).filter(|own| self.form.needs_vector && own.len() <= TEXT_BYTES_MAX)
    }
}

/// A form of calls also holds the names of methods and of their parameters, which nobody has said.
struct WithNames<'a> {
    commons: &'a dyn Commons,
    /// As JSON, and shared already.
    methods: String,
}

impl WithNames<'_> {
    fn is_a_name(&self, text: &str) -> bool {
        let is_one = |name: &str| ["method", "null"].contains(&name) || self.methods.contains(&format!("\"{name}\""));
        text.trim_matches('"').split(": ").all(is_one)
    }
}

impl Commons for WithNames<'_> {
    fn shares(&self, text: &str) -> bool {
        self.is_a_name(text) || self.commons.shares(text)
    }

    fn shares_part(&self, text: &str) -> bool {
        self.commons.shares_part(text)
    }

    fn is_private(&self, text: &str) -> bool {
        !self.is_a_name(text) && self.commons.is_private(text)
    }

    fn are_of_several(&self, examples: &[ExampleId]) -> bool {
        self.commons.are_of_several(examples)
    }
}
