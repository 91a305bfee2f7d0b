//! Transformations of short texts, where no code method answers, or one answers only texts of a few shapes.

use habitus_method::agreement::{is_prose, is_same_reply};
use habitus_method::conversation::tool_calls;
use habitus_method::evidence::ACTIVE_CASES;
use habitus_method::folds::hash;
use habitus_method::gate::Outcome;
use habitus_method::json::parsed;
use habitus_method::stats::tally;
use habitus_method::{
    Commons, Description, Example, ExampleId, Guess, Known, Learner, Lesson, Matching, Method, Output, Prediction,
    Query, Runtime, Terms, TrainingSet, Value, Weight, Workbench,
};
use habitus_synthesis::template::Utterance;
use habitus_synthesis::transform::{Answer, BUDGET, CHARACTERS_MAX, DOUBT_MAX, EXAMPLES_MIN, Transform};
use habitus_synthesis::variation::mixtures;
use habitus_synthesis::{Attempt, CodeMethod};
use habitus_text::calendar::is_calendar_word;
use habitus_text::display::excerpt;
use habitus_text::pieces::{Kind, outline, pieces};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// It learns from so many of the latest examples of each job, and from so many of the largest jobs.
const EXAMPLES_MAX: usize = 400;
const JOBS_MAX: usize = 12;
/// From so many examples on, a record is a form's to learn.
const RECORDS_MAX: usize = 60;
/// An answer with more words that its input lacks is prose.
const ADDED_WORDS_MAX: usize = 8;
/// Code is too narrow where it is likely to decline one in so many requests.
const NARROW_IN: usize = 6;
/// Texts that open with the same words, of which there are this many, are one job.
const OPENING_WORDS: usize = 2;

pub struct TransformLearner;

#[derive(Serialize, Deserialize)]
struct Learned {
    /// What its inputs open with, in lower case. Empty if they are all of the context's.
    opening: String,
    /// An example, to know it by.
    name: String,
    transform: Transform,
    checks: Vec<(ExampleId, Outcome)>,
    examples: usize,
    /// It would give an answer that was marked wrong, or that was corrected.
    is_contradicted: bool,
    settling: Vec<String>,
}

fn opening(text: &str) -> String {
    let pieces = pieces(text);
    let words =
        pieces.iter().take_while(|piece| piece.kind != Kind::Digits).filter(|piece| piece.kind == Kind::Letters);
    words.take(OPENING_WORDS).map(|word| word.text.to_lowercase()).collect::<Vec<_>>().join(" ")
}

/// A cheap test that spares the search where answers are labels or prose.
fn are_made_of_their_inputs(examples: &[&Example]) -> bool {
    let words = |text: &str| {
        pieces(text)
            .iter()
            .filter(|own| own.kind == Kind::Letters)
            .map(|own| own.text.to_lowercase())
            .collect::<BTreeSet<_>>()
    };
    let spread = tally(examples.iter().flat_map(|example| words(&example.output)));
    let is_made = |example: &&&Example| {
        let (input, has_digits) =
            (example.text.to_lowercase(), |text: &str| text.contains(|own: char| own.is_ascii_digit()));
        let is_fixed = |word: &String| 4 * spread[word] >= examples.len() && spread[word] > 1;
        let is_computed = |word: &String| is_calendar_word(word) && has_digits(&input);
        // Initials and user names are cut from several words.
        let is_cut = |word: &String| {
            input.contains(word) || !is_prose(&example.output) && word.chars().all(|own| input.contains(own))
        };
        let own = words(&example.output);
        let varies = has_digits(&example.output) && has_digits(&input)
            || own.iter().any(|word| is_computed(word) || is_cut(word) && 2 * spread[word] <= examples.len() + 1);
        let added = own.iter().filter(|word| !input.contains(*word)).count();
        varies && added <= ADDED_WORDS_MAX && own.iter().all(|word| is_fixed(word) || is_computed(word) || is_cut(word))
    };
    let outputs = tally(examples.iter().map(|example| &example.output));
    let are_labels = examples.len() > RECORDS_MAX
        && 8 * outputs.len() < examples.len()
        && examples.iter().any(|own| !own.text.contains(char::is_numeric));
    !are_labels && 3 * examples.iter().filter(is_made).count() >= examples.len()
}

/// Whether code answers these examples, and is likely to answer the next one too.
fn are_left_to_code(examples: &[&Example], code: &[CodeMethod], workbench: &mut dyn Workbench) -> bool {
    if !examples.iter().all(|own| own.is_answered) {
        return false;
    }
    // Code that imitates a model is not at hand, and its proof would have to be earned again.
    if examples.iter().any(|own| own.is_observed) {
        return true;
    }
    let outlines = tally(examples.iter().map(|own| outline(&pieces(own.text.trim()))));
    let is_varied = NARROW_IN * outlines.values().filter(|count| **count == 1).count() >= examples.len();
    let inputs: Vec<&str> = examples.iter().rev().map(|own| own.text.trim()).collect();
    let (mixed, mut run) = (mixtures(&inputs), |code: &str, args: &[Value]| workbench.run(code, args));
    let is_declined = |text: &&String| {
        let request = Utterance::new(text);
        !code.iter().any(|method| matches!(method.attempt(&request, &mut run), Attempt::Answer(_)))
    };
    !is_varied && NARROW_IN * mixed.iter().filter(is_declined).count() <= mixed.len()
}

impl Learned {
    fn new(opening: &str, examples: &[&Example], set: &TrainingSet, budget: &mut usize) -> Option<Self> {
        let pairs: Vec<(&str, &str)> = examples.iter().map(|own| (own.text.trim(), own.output.trim())).collect();
        let transform = Transform::learn(&pairs, budget)?;
        let gives = |example: &Example| {
            let answer = transform
                .answer(example.text.trim())
                .filter(|own| own.objection.is_none() && own.doubt <= DOUBT_MAX)?;
            Some(answer.text? == example.output.trim())
        };
        let outcome = |(at, example): (usize, &&Example)| match gives(example)? {
            true if transform.fitted.contains(&at) => Some((example.id, Outcome::Unchecked)),
            is_right => Some((example.id, Outcome::of(is_right))),
        };
        let contradicts = |example: &Example| match example.weight {
            Weight::Rejected => gives(example) == Some(true),
            Weight::Binding => gives(example) == Some(false),
            Weight::Verified { .. } => false,
        };
        let inputs: Vec<&str> = examples.iter().filter(|own| !own.is_observed).map(|own| own.text.trim()).collect();
        let checks: Vec<_> = examples.iter().enumerate().filter_map(outcome).collect();
        let shown = examples.iter().find(|own| !own.is_observed && gives(own) == Some(true));
        Some(Self {
            opening: opening.to_owned(),
            name: shown.map_or_else(
                || transform.describe().join("; "),
                |own| format!("{} → {}", excerpt(&own.text), excerpt(&own.output)),
            ),
            examples: examples.iter().filter(|own| own.is_observed == set.imitates.is_some()).count(),
            is_contradicted: set.examples.iter().any(contradicts),
            settling: if set.imitates.is_none() { transform.settling(&inputs) } else { Vec::new() },
            checks,
            transform,
        })
    }

    fn count(&self, outcome: Outcome, after: ExampleId) -> usize {
        self.checks.iter().filter(|(id, own)| *own == outcome && *id > after).count()
    }
}

impl Learner for TransformLearner {
    fn name(&self) -> &'static str {
        "transforms"
    }

    fn matching(&self) -> Matching {
        Matching::Wording
    }

    fn settles_doubts(&self) -> bool {
        true
    }

    fn train(&self, set: &TrainingSet, workbench: &mut dyn Workbench) -> Lesson {
        let is_short = |text: &str| (1..=CHARACTERS_MAX).contains(&text.trim().chars().count());
        let mut seen = BTreeSet::new();
        let is_usable = |own: &&Example| {
            own.weight != Weight::Rejected
                && is_short(&own.text)
                && is_short(&own.output)
                && tool_calls(&own.output).is_none()
        };
        // What is verified overrules what a model said, and the later the earlier.
        let mut examples: Vec<&Example> = set.examples.iter().filter(is_usable).collect();
        examples.sort_by_key(|own| (own.is_observed, std::cmp::Reverse(own.id)));
        examples.retain(|own| seen.insert(own.text.trim()));
        examples.sort_by_key(|own| own.id);
        if examples.iter().filter(|own| parsed(&own.output).is_some()).count() >= RECORDS_MAX {
            examples.retain(|own| parsed(&own.output).is_none());
        }
        // Code that the owner has written or stopped is not to be gone around.
        let read = |known: &Known| serde_json::from_str(&known.body).ok().filter(|own: &CodeMethod| !own.is_supplied());
        let (code, cases): (Vec<CodeMethod>, Vec<_>) =
            set.known.iter().filter_map(|own| Some((read(own)?, &own.standing.cases))).unzip();
        let cases: BTreeSet<&ExampleId> = cases.into_iter().flatten().collect();
        examples.retain(|own| !own.is_answered || own.is_observed || cases.contains(&own.id));
        let mut jobs = BTreeMap::<String, Vec<&Example>>::new();
        examples.iter().for_each(|own| jobs.entry(opening(&own.text)).or_default().push(own));
        let mut jobs: Vec<_> = jobs
            .into_iter()
            .filter(|(own, members)| own.contains(' ') && (EXAMPLES_MIN..examples.len()).contains(&members.len()))
            .collect();
        jobs.sort_by_key(|(_, members)| std::cmp::Reverse(members.len()));
        // A few requests that come again and again must not pass for a rule.
        let least = if set.imitates.is_some() { ACTIVE_CASES } else { 1 };
        let has_own = |members: &[&Example]| {
            members.iter().filter(|own| own.is_observed == set.imitates.is_some()).count() >= least
        };
        let mut budget = if set.imitates.is_some() { BUDGET / 2 } else { BUDGET };
        let mut learned = |opening: &str, all: &[&Example]| {
            let members = &all[all.len().saturating_sub(EXAMPLES_MAX)..];
            let is_open = budget > 0
                && has_own(members)
                && are_made_of_their_inputs(members)
                && !are_left_to_code(members, &code, workbench);
            is_open.then(|| Learned::new(opening, members, set, &mut budget))?
        };
        let all: Vec<Learned> = match learned("", &examples) {
            Some(whole) => vec![whole],
            None => jobs.iter().take(JOBS_MAX).filter_map(|(opening, members)| learned(opening, members)).collect(),
        };
        let fit = if all.is_empty() { Vec::new() } else { postcard::to_allocvec(&all).expect("a rule is plain data") };
        Lesson { fit, ..Lesson::default() }
    }

    fn shared(&self, fit: &[u8], keys: &[String], commons: &dyn Commons) -> Option<Vec<u8>> {
        let mut all: Vec<Learned> = postcard::from_bytes(fit).ok()?;
        all.retain_mut(|own| {
            let agreeing = own.checks.iter().filter(|(_, outcome)| *outcome != Outcome::Differed).map(|(id, _)| *id);
            keys.contains(&own.key())
                && commons.are_of_several(&Vec::from_iter(agreeing))
                && !commons.is_private(&own.opening)
                && own.transform.share(commons)
        });
        for own in &mut all {
            (own.name, own.settling) = (own.transform.describe().join("; "), Vec::new());
        }
        postcard::to_allocvec(&all).ok()
    }

    fn load(&self, bytes: &[u8]) -> Option<Vec<Arc<dyn Method>>> {
        let all: Vec<Learned> = postcard::from_bytes(bytes).ok()?;
        Some(all.into_iter().map(|own| Arc::new(own) as Arc<dyn Method>).collect())
    }
}

impl Method for Learned {
    fn key(&self) -> String {
        format!("transform {:x}", hash(&[&self.opening]))
    }

    fn predict(&self, query: &Query, _: &mut dyn Runtime) -> Prediction {
        let text = Some(query.text().trim()).filter(|own| query.follows.is_none() && own.len() <= 4 * CHARACTERS_MAX);
        let text = text.filter(|own| self.opening.is_empty() || opening(own) == self.opening);
        let Some(Answer { text, doubt, objection }) = text.and_then(|own| self.transform.answer(own)) else {
            return Prediction::Unlike;
        };
        let is_broken = text.as_ref().is_some_and(|own| own.starts_with("{\"") && parsed(own).is_none());
        let rival =
            (doubt > DOUBT_MAX).then_some("the examples also fit another rule, which answers this request differently");
        Prediction::Guess(Guess {
            output: text.as_deref().map(Output::written),
            objection: objection.or(is_broken.then_some("its answer is broken JSON")).or(rival).map(str::to_owned),
            ..Guess::sure(Output::Text(String::new()))
        })
    }

    fn describe(&self, terms: Terms) -> Description {
        let [agreed, errors, fitted] =
            [Outcome::Agreed, Outcome::Differed, Outcome::Unchecked].map(|own| self.count(own, terms.checks_after));
        let right = agreed + fitted;
        let lack = if self.is_contradicted {
            Some("an answer of its rule was marked wrong".to_owned())
        } else if errors as f64 > terms.max_error * (right + errors) as f64 {
            Some(format!("its rule gets {errors} of {} examples wrong, which is over max_error", right + errors))
        } else if right < EXAMPLES_MIN || !self.transform.is_proven_by(right) {
            Some("its examples could fit its rule by chance; it needs more".to_owned())
        } else {
            None
        };
        Description {
            kind: "transformation",
            name: self.name.clone(),
            examples: self.examples,
            held_out: self.examples.saturating_sub(fitted),
            checks: agreed + errors,
            errors,
            is_worth_offering: !self.is_contradicted && 4 * errors <= right,
            lack: lack.filter(|_| !terms.is_imitation),
            doubt_max: if terms.is_imitation && !terms.is_approved { -1.0 } else { 0.0 },
            is_watched: true,
            details: self.transform.describe(),
            settling: self.settling.clone(),
            ..Description::default()
        }
    }

    fn checks(&self, _: Terms) -> Vec<(ExampleId, Outcome)> {
        self.checks.clone()
    }

    /// Letter case and spacing may be all that its rule is about.
    fn meaning(&self, reply: &str, _: &habitus_method::tools::Scene) -> String {
        parsed(reply).map_or_else(|| reply.trim().to_owned(), |value| value.to_string())
    }

    fn covers(&self, text: &str, reply: &str) -> bool {
        self.transform.answer(text.trim()).and_then(|own| own.text).is_some_and(|own| is_same_reply(&own, reply))
    }
}
