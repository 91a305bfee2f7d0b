//! The short reply that ends a command: a confirmation of its success, or the state that was asked for.

mod endings;
mod forms;
mod states;

use endings::Endings;
use habitus_method::gate::{Outcome, Part};
use habitus_method::tools::{Call, Scene, Trail, stays_in_the_home};
use habitus_method::{
    Commons, Description, ExampleId, Guess, Learner, Lesson, Matching, Method, Output, Prediction, Query, RoundId,
    Runtime, Terms, ToolReply, TrainingSet, Workbench,
};
use habitus_text::sentence::Sentence;
use serde::{Deserialize, Serialize};
use states::States;
use std::collections::BTreeSet;
use std::sync::Arc;

fn is_a_statement(reply: &str) -> bool {
    !reply.trim().is_empty() && !reply.contains(['?', '？', '؟']) && Call::all_in(reply.trim_start()).is_empty()
}

/// Whether new instructions have changed how the model words its replies, as another language or a "sir" does.
fn has_another_voice(rounds: &[(&ToolReply, Trail)]) -> bool {
    let words =
        |text: &str| Sentence::new(text).words.into_iter().filter(|word| word.number.is_none()).map(|word| word.key);
    let (earlier, own): (Vec<_>, Vec<_>) =
        rounds.iter().filter(|(round, _)| is_a_statement(&round.reply)).partition(|(round, _)| round.is_inherited);
    let known: BTreeSet<String> = earlier.iter().flat_map(|(round, _)| words(&round.reply)).collect();
    let is_new = |(round, trail): &&&(&ToolReply, Trail)| {
        let given: String = trail.current.done().map(|done| format!("{} {}", done.call.text(), done.result)).collect();
        let given = format!("{} {given}", trail.current.said).to_lowercase();
        words(&round.reply).any(|word| !known.contains(&word) && !given.contains(&word))
    };
    !earlier.is_empty() && 3 * own.iter().filter(is_new).count() > own.len()
}

#[derive(Default, Serialize, Deserialize)]
struct Replies {
    endings: Endings,
    states: States,
    /// Some of the confirmations are of calls in a home.
    is_at_home: bool,
    rounds: Vec<(RoundId, Outcome)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Job {
    /// It confirms a command that another method answers, and stands or falls with that one.
    FollowUp,
    /// It confirms any calls in a home, once it is proven that the model would make no more.
    Ending,
    State,
}

struct ReplyMethod {
    replies: Arc<Replies>,
    job: Job,
}

fn is_at_home(trail: &Trail, scene: &Scene) -> bool {
    !scene.house().is_empty() && trail.current.done().all(|done| stays_in_the_home(&done.call, scene))
}

impl ReplyMethod {
    fn reply(&self, query: &Query) -> Option<String> {
        let (Replies { endings, states, .. }, scene) = (&*self.replies, &query.request.scene);
        if self.job == Job::FollowUp {
            return query
                .follows
                .and_then(|round| endings.after(&round.said, std::slice::from_ref(&round.call), scene, true));
        }
        let trail = Trail::of(&query.request.conversation.turns).filter(|trail| is_at_home(trail, scene))?;
        match self.job {
            Job::State => states.after(&trail, scene),
            _ => endings::has_succeeded(&trail.current)
                .then(|| endings.after(trail.current.said, &trail.current.calls(), scene, false))?,
        }
    }
}

impl Method for ReplyMethod {
    fn key(&self) -> String {
        match self.job {
            Job::FollowUp => "confirmations",
            Job::Ending => "endings",
            Job::State => "states",
        }
        .to_owned()
    }

    fn predict(&self, query: &Query, _: &mut dyn Runtime) -> Prediction {
        // Its words are the model's own, for this effect or these states.
        let guess = |reply: String| Guess { is_seen: Some(true), ..Guess::sure(Output::written(&reply)) };
        self.reply(query).map_or(Prediction::Unlike, |reply| Prediction::Guess(guess(reply)))
    }

    fn reads(&self, part: Part) -> bool {
        self.job != Job::FollowUp && matches!(part, Part::History | Part::EarlierNumbers | Part::Devices | Part::Room)
    }

    fn needs_proof(&self) -> bool {
        self.job != Job::FollowUp
    }

    fn describe(&self, _: Terms) -> Description {
        let Replies { endings, states, .. } = &*self.replies;
        let (kind, name, examples, details) = match self.job {
            Job::FollowUp => {
                ("confirmation", "the reply after a tool's success", endings.examples, endings.forms.shown())
            }
            Job::Ending => {
                ("confirmation", "the reply after the model's own calls", endings.examples, endings.forms.shown())
            }
            Job::State => ("report", "the report of a device's state", states.examples, states.wordings()),
        };
        let own = Description {
            kind,
            name: name.to_owned(),
            examples,
            details: details.into_iter().collect(),
            ..Description::default()
        };
        match self.job {
            Job::FollowUp => {
                Description { held_out: examples, checks: examples, errors: examples - endings.confirmed, ..own }
            }
            Job::Ending | Job::State => own,
        }
    }

    /// The gate holds a follow-up to the evidence of its command.
    fn checks(&self, _: Terms) -> Vec<(ExampleId, Outcome)> {
        Vec::new()
    }

    fn round_checks(&self) -> &[(RoundId, Outcome)] {
        if self.job == Job::FollowUp { &[] } else { &self.replies.rounds }
    }

    /// A model words its confirmations freely, so any will do.
    fn meaning(&self, reply: &str, _: &Scene) -> String {
        match self.job {
            Job::State => self.replies.states.gist(reply),
            _ if is_a_statement(reply) && reply.len() <= 2 * endings::BYTES_MAX => String::new(),
            _ => format!("not {reply}"),
        }
    }
}

pub struct ConfirmationLearner;

impl Learner for ConfirmationLearner {
    fn name(&self) -> &'static str {
        "confirmations"
    }

    fn format(&self) -> u32 {
        2
    }

    fn matching(&self) -> Matching {
        Matching::Wording
    }

    fn is_portable(&self) -> bool {
        true
    }

    fn follows_tools(&self) -> bool {
        true
    }

    /// A household says too little to prove its commands and their replies apart.
    fn pool(&self) -> &'static str {
        crate::commands::CommandLearner.pool()
    }

    fn train(&self, set: &TrainingSet, _: &mut dyn Workbench) -> Lesson {
        let trails = set.rounds.iter().filter_map(|round| Some((round, Trail::of(&round.turns)?)));
        let (mut rounds, is_imitation): (Vec<_>, _) =
            (trails.filter(|(_, trail)| !trail.current.rounds.is_empty()).collect(), set.imitates.is_some());
        if has_another_voice(&rounds) {
            rounds.retain(|(round, _)| !round.is_inherited);
        }
        let at_home = || rounds.iter().filter(|(round, trail)| is_imitation && is_at_home(trail, &round.scene));
        let replies = Replies {
            endings: Endings::learn(&rounds, is_imitation),
            states: if is_imitation { States::learn(&rounds) } else { States::default() },
            is_at_home: at_home().next().is_some(),
            rounds: at_home()
                .filter(|(round, _)| is_a_statement(&round.reply))
                .map(|(round, _)| (round.id, Outcome::Unchecked))
                .collect(),
        };
        if replies.endings.is_empty() && replies.states.wordings().is_empty() {
            return Lesson::default();
        }
        Lesson { fit: serde_json::to_vec(&replies).expect("replies are plain data"), ..Lesson::default() }
    }

    fn shared(&self, fit: &[u8], _: &[String], commons: &dyn Commons) -> Option<Vec<u8>> {
        let Replies { mut endings, is_at_home, .. } = serde_json::from_slice(fit).ok()?;
        endings.share(commons);
        // A report of states is a repeat, for one home's devices.
        serde_json::to_vec(&Replies { endings, is_at_home, ..Replies::default() }).ok()
    }

    fn load(&self, bytes: &[u8]) -> Option<Vec<Arc<dyn Method>>> {
        let replies: Arc<Replies> = serde_json::from_slice(bytes).ok()?;
        let has_work = |job: &Job| match job {
            Job::FollowUp => !replies.endings.is_empty(),
            Job::Ending => !replies.endings.is_empty() && replies.is_at_home,
            Job::State => !replies.states.wordings().is_empty(),
        };
        let jobs = [Job::FollowUp, Job::Ending, Job::State].into_iter().filter(has_work);
        Some(jobs.map(|job| Arc::new(ReplyMethod { replies: replies.clone(), job }) as Arc<dyn Method>).collect())
    }
}
