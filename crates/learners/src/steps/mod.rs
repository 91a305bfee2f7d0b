//! Steps: the next call of an agent's loop, or the sentence that reports its data.

mod examples;
mod novelty;
mod plan;
mod playbook;
mod signs;
mod source;
mod state;
mod tree;

use habitus_method::checks::RoundCheck;
use habitus_method::gate::{Outcome, Part};
use habitus_method::proof::doubt_cap;
use habitus_method::tools::{Command, Scene, Trail};
use habitus_method::{
    Commons, Description, ExampleId, Guess, Learner, Lesson, Matching, Method, Prediction, Query, RoundId, Runtime,
    Terms, TrainingSet, Workbench,
};
use playbook::{Playbook, Rule, Step};
use std::collections::BTreeSet;
use std::sync::Arc;

/// An approved method answers up to so many times the ceiling of doubt. At 2%, that takes nine clean examples.
const APPROVED_TIMES: f64 = 2.0;

pub struct StepLearner;

impl Learner for StepLearner {
    fn name(&self) -> &'static str {
        "steps"
    }

    fn matching(&self) -> Matching {
        Matching::Wording
    }

    fn follows_tools(&self) -> bool {
        true
    }

    fn train(&self, set: &TrainingSet, _: &mut dyn Workbench) -> Lesson {
        // Verdicts alone show only the steps that someone chose to judge.
        let book = set.imitates.as_ref().map(|_| Playbook::learn(set)).filter(|book| !book.rules.is_empty());
        let fit = book.map(|book| postcard::to_allocvec(&book).expect("a playbook is plain data"));
        Lesson { fit: fit.unwrap_or_default(), ..Lesson::default() }
    }

    fn shared(&self, fit: &[u8], _: &[String], commons: &dyn Commons) -> Option<Vec<u8>> {
        let mut book: Playbook = postcard::from_bytes(fit).ok()?;
        book.share(commons);
        postcard::to_allocvec(&book).ok()
    }

    fn load(&self, bytes: &[u8]) -> Option<Vec<Arc<dyn Method>>> {
        let book = Arc::new(postcard::from_bytes::<Playbook>(bytes).ok()?);
        let outcomes: Arc<[_]> =
            book.checks.values().flatten().map(|own| (own.round, Outcome::of(own.is_right))).collect();
        let in_use = book.rules.values().flatten().filter(|rule| !rule.tree.leaves().is_empty());
        let keys = BTreeSet::from_iter(in_use.map(|rule| rule.key.clone()));
        Some(
            keys.into_iter()
                .map(|key| {
                    Arc::new(StepMethod { book: book.clone(), key, outcomes: outcomes.clone() }) as Arc<dyn Method>
                })
                .collect(),
        )
    }
}

/// The rules that call the same tools, or all that report.
struct StepMethod {
    book: Arc<Playbook>,
    key: String,
    /// Of all the book's methods, which share what they depend on.
    outcomes: Arc<[(RoundId, Outcome)]>,
}

/// What a playbook makes of a request, with the key of the method whose that is.
type Decision = Option<(String, Prediction)>;

impl StepMethod {
    fn rules(&self) -> impl Iterator<Item = (&String, &Rule)> {
        let all = self.book.rules.iter().flat_map(|(situation, rules)| rules.iter().map(move |rule| (situation, rule)));
        all.filter(|(_, rule)| rule.key == self.key)
    }

    fn decide(&self, query: &Query) -> Decision {
        let trail = Trail::of(&query.request.conversation.turns).filter(|_| query.follows.is_none())?;
        Some(match self.book.next(&trail, &query.request.scene, query.max_error) {
            Step::Unknown => return None,
            Step::Doubtful(rule, why) => (rule.key.clone(), Prediction::Abstain(why)),
            Step::Sure(rule, output, doubt) => {
                (rule.key.clone(), Prediction::Guess(Guess { doubt, is_seen: Some(false), ..Guess::sure(output) }))
            }
        })
    }
}

impl Method for StepMethod {
    fn key(&self) -> String {
        self.key.clone()
    }

    fn predict(&self, query: &Query, _: &mut dyn Runtime) -> Prediction {
        match &*query.shared(&*self.book, || self.decide(query)) {
            Some((key, prediction)) if *key == self.key => prediction.clone(),
            _ => Prediction::Unlike,
        }
    }

    fn reads(&self, part: Part) -> bool {
        matches!(part, Part::History | Part::EarlierNumbers)
    }

    fn describe(&self, terms: Terms) -> Description {
        let mut own = Description { doubt_max: (APPROVED_TIMES * terms.max_error) as f32, ..Description::default() };
        for (situation, rule) in self.rules() {
            let tools = Vec::from_iter(rule.plan.tools()).join(" and ");
            (own.kind, own.name) = match tools.is_empty() {
                true => ("report", "the report of a tool's data".to_owned()),
                false => ("step", format!("the step to {tools}")),
            };
            own.may_change.clone_from(&rule.may_change);
            for leaf in
                rule.tree.leaves().into_iter().filter(|leaf| leaf.doubt(terms.max_error) <= doubt_cap(terms.max_error))
            {
                let after = if situation.is_empty() { "the user's words" } else { situation };
                let conditions: String = leaf.conditions.iter().map(|own| format!(", if {own}")).collect();
                let wording = format!("after {after}{conditions}: {}", rule.plan);
                let (example, call) = rule.example.clone();
                own.commands.extend((!tools.is_empty()).then(|| Command {
                    wording: wording.clone(),
                    example,
                    call,
                    uses: leaf.right,
                    ..Command::default()
                }));
                own.details.push(wording);
                own.examples += leaf.right + leaf.wrong;
                own.is_worth_offering |= leaf.doubt(terms.max_error) <= own.doubt_max;
            }
        }
        let held_out = self.held_out_rounds().unwrap_or_default();
        let answered = || held_out.iter().filter(|check| check.doubt <= own.doubt_max);
        Description {
            held_out: own.examples.max(held_out.len()),
            checks: answered().count(),
            errors: answered().filter(|check| !check.is_right).count(),
            ..own
        }
    }

    fn checks(&self, _: Terms) -> Vec<(ExampleId, Outcome)> {
        Vec::new()
    }

    fn round_checks(&self) -> &[(RoundId, Outcome)] {
        &self.outcomes
    }

    fn held_out_rounds(&self) -> Option<&[RoundCheck]> {
        Some(self.book.checks.get(&self.key).map_or(&[], Vec::as_slice))
    }

    fn meaning(&self, reply: &str, _: &Scene) -> String {
        plan::meaning(reply)
    }
}
