//! Code methods: templates with typed slots, and the programs that `habitus-synthesis` finds for them.

mod free_text;

use habitus_method::agreement::{meaning, says, usual_spellings};
use habitus_method::conversation::tool_calls;
use habitus_method::evidence::CANDIDATE_CASES;
use habitus_method::gate::{Outcome, Part};
use habitus_method::json::object_in;
use habitus_method::trial::TrialCheck;
use habitus_method::{
    Description, Example, ExampleId, Guess, Known, Learner, Lesson, Matching, Method, Output, Prediction, Query,
    Runtime, Terms, Training, TrainingSet, Weight, Workbench,
};
use habitus_synthesis::learn::{self, Case, Imitation, Proposal};
use habitus_synthesis::output::Piece;
use habitus_synthesis::template::{Item, Utterance};
use habitus_synthesis::{Attempt, CodeMethod, Wording};
use std::collections::BTreeSet;
use std::sync::Arc;

pub struct CodeLearner<'a> {
    /// Code that a model wrote, or that another job has. The same checks judge it as judge search.
    pub proposals: &'a [Proposal],
}

impl CodeLearner<'static> {
    pub const SEARCHING: Self = Self { proposals: &[] };
}

fn case(example: &Example) -> Case {
    let Example { id, clock, text, output, weight, author, .. } = example;
    Case {
        id: *id,
        input: Utterance::new(&format!("{clock}{text}")),
        output: output.clone(),
        weight: *weight,
        author: *author,
    }
}

/// An input that is repeated, in another case or spacing or chat, is one piece of evidence: the latest.
fn verified_cases(set: &TrainingSet) -> Vec<Case> {
    // A tool call is a command, which a code method must never make up.
    let is_for_code = |example: &&Example| !example.is_observed && tool_calls(&example.output).is_none();
    let (mut cases, mut seen): (Vec<Case>, _) =
        (set.examples.iter().rev().filter(is_for_code).map(case).collect(), BTreeSet::new());
    cases.retain(|case| {
        case.weight == Weight::Rejected
            || seen.insert(case.input.body().iter().map(|token| token.key.clone()).collect::<Vec<_>>())
    });
    cases.reverse();
    cases
}

/// Gives a reply that recurs its commonest spelling, so that search sees one `yes` and not three.
fn respell(replies: &mut [Case]) {
    let spellings: Vec<String> = replies.iter().map(|reply| reply.output.clone()).collect();
    let usual = usual_spellings(spellings.iter().map(String::as_str), meaning);
    for reply in replies {
        let (spelling, count) = usual[&meaning(&reply.output)];
        if count >= CANDIDATE_CASES
            && TrialCheck::by_meaning(&reply.input.text, &reply.output, spelling) == TrialCheck::Same
        {
            spelling.clone_into(&mut reply.output);
        }
    }
}

fn has_new_rules(before: &[learn::KnownMethod], after: &[learn::KnownMethod]) -> bool {
    let is_known = |new: &learn::KnownMethod| {
        let Some(old) = before.iter().find(|old| old.id == new.id) else { return false };
        let had = |wording: &Wording| old.method.wordings.iter().any(|own| own.template == wording.template);
        old.method.code == new.method.code && new.method.wordings.iter().all(had)
    };
    !after.iter().all(is_known)
}

impl Learner for CodeLearner<'_> {
    fn name(&self) -> &'static str {
        "code"
    }

    fn matching(&self) -> Matching {
        Matching::Wording
    }

    fn training(&self) -> Training {
        Training::Incremental
    }

    fn train(&self, set: &TrainingSet, workbench: &mut dyn Workbench) -> Lesson {
        let parsed = |Known { id, body, standing }: &Known| {
            Some(learn::KnownMethod { id: *id, method: serde_json::from_str(body).ok()?, standing: standing.clone() })
        };
        let Some(before) = set.known.iter().map(parsed).collect::<Option<Vec<_>>>() else {
            return Lesson { known: set.known.clone(), ..Lesson::default() };
        };
        let in_use = before.iter().flat_map(|known| known.standing.cases.iter().chain(&known.standing.suspects));
        let (in_use, mut verified, mut notes) = (in_use.copied().collect(), verified_cases(set), None);
        free_text::keep_for_code(&mut verified, &in_use);
        let lesson = match &set.imitates {
            None => learn::learn(&verified, &before, self.proposals, workbench),
            Some(model) => {
                let mut replies: Vec<Case> = set.examples.iter().filter(|own| own.is_observed).map(case).collect();
                // Every fresh reply is a check, whatever it is like.
                if !set.only_checks {
                    respell(&mut replies);
                    free_text::keep_for_code(&mut replies, &in_use);
                }
                let imitation = Imitation {
                    model,
                    replies: &replies,
                    verified: &verified,
                    settled: &set.settled,
                    max_error: set.max_error,
                };
                if set.only_checks {
                    imitation.check(&before, workbench)
                } else {
                    let searched = set.notes.as_deref().and_then(|ids| serde_json::from_str(ids).ok());
                    let (lesson, searched) = imitation.refit(&before, &searched.unwrap_or_default(), workbench);
                    notes = serde_json::to_string(&searched).ok();
                    lesson
                }
            }
        };
        let stored = |known: &learn::KnownMethod| {
            let body = serde_json::to_string(&known.method).expect("a method is plain data");
            Known { id: known.id, body, standing: known.standing.clone() }
        };
        Lesson {
            known: lesson.methods.iter().map(stored).collect(),
            has_new_rules: has_new_rules(&before, &lesson.methods),
            unlearned: serde_json::to_string(&lesson.unlearned).ok(),
            outdated: lesson.outdated,
            checks: lesson.checks,
            notes,
            ..Lesson::default()
        }
    }

    fn load(&self, bytes: &[u8]) -> Option<Vec<Arc<dyn Method>>> {
        Some(vec![Arc::new(CodeBacked(serde_json::from_slice(bytes).ok()?))])
    }
}

/// Its evidence is its [`habitus_method::Standing`], which is stored beside it.
struct CodeBacked(CodeMethod);

/// Whether a wording computes with, or copies, the slot at this place in the clock that opens its input.
fn uses_stamp(wording: &Wording, place: usize) -> bool {
    let items = &wording.template.reading.pattern.0;
    let is_fixed = |item: &Item, mark: &str| matches!(item, Item::Fixed(own) if own == mark);
    let (mut slots, mut stamps) = (0, items.split_inclusive(|item| is_fixed(item, "]")));
    let count = |stamp: &[Item]| stamp.iter().filter(|item| matches!(item, Item::Slot(_))).count();
    stamps.by_ref().take(place).for_each(|stamp| slots += count(stamp));
    let is_used = |slot: usize| wording.arguments.contains(&slot) || wording.output.pieces.contains(&Piece::Copy(slot));
    stamps.next().is_some_and(|stamp| is_fixed(&stamp[0], "[") && (slots..slots + count(stamp)).any(is_used))
}

impl Method for CodeBacked {
    fn key(&self) -> String {
        self.0.name.clone()
    }

    fn predict(&self, query: &Query, runtime: &mut dyn Runtime) -> Prediction {
        if query.follows.is_some() {
            return Prediction::Unlike;
        }
        let request = query.shared(query.request, || Utterance::new(query.input));
        match self.0.attempt_with(runtime.trust(), &request, &mut |code, args| runtime.run(code, args)) {
            Attempt::Unlike => Prediction::Unlike,
            Attempt::Outside(why) => Prediction::Abstain(why),
            Attempt::Doubt(why) => Prediction::Veto(why),
            // A number is copied as typed, and "two" is none to a parser.
            Attempt::Answer(text) if text.starts_with("{\"") && text.ends_with('}') && object_in(&text).is_none() => {
                Prediction::Abstain("its answer is broken JSON".to_owned())
            }
            Attempt::Answer(text) => Prediction::Guess(Guess {
                is_unusual: !self.0.is_usual(&request),
                ..Guess::sure(Output::written(&text))
            }),
        }
    }

    fn reads(&self, part: Part) -> bool {
        let (Part::Date(place) | Part::Time(place)) = part else { return false };
        self.0.wordings.iter().all(|wording| uses_stamp(wording, place.into()))
    }

    fn describe(&self, _: Terms) -> Description {
        let details = self.0.wordings.iter().map(|wording| self.0.show_wording(wording)).collect();
        Description { kind: "code", name: self.0.name.clone(), details, ..Description::default() }
    }

    fn checks(&self, _: Terms) -> Vec<(ExampleId, Outcome)> {
        Vec::new()
    }

    fn agrees(&self, reply: &str, answer: &str, _: &habitus_method::tools::Scene) -> bool {
        says(reply, answer) || meaning(reply) == meaning(answer)
    }
}
