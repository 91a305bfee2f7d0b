//! A rule: one program, a choice among several, or a rule for each item of a list.

use super::conditions::Condition;
use super::lists::Listing;
use super::program::{Input, Program};
use super::tokens::Class;
use super::ways::{Shares, Ways};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Rule {
    Plain(Arc<Program>),
    Branch {
        when: Ways<Condition>,
        then: Arc<Program>,
        #[serde(deserialize_with = "habitus_method::nesting::bounded")]
        otherwise: Box<Rule>,
    },
    Each(Listing, #[serde(deserialize_with = "habitus_method::nesting::bounded")] Box<Rule>),
    /// Too few examples came this way to show what is done.
    Unknown,
}

/// What a rule makes of one input.
pub struct Outcome {
    /// The likeliest first, each with its share of the programs that give any answer.
    pub answers: Vec<(String, f32)>,
    /// The share of the programs that give one.
    pub defined: f32,
}

impl Outcome {
    fn new(shares: Shares<String>) -> Self {
        let defined: f32 = shares.values().sum();
        let mut answers: Vec<_> =
            shares.into_iter().filter(|_| defined > 0.0).map(|(own, share)| (own, share / defined)).collect();
        answers.sort_by(|a, b| b.1.total_cmp(&a.1));
        Self { answers, defined }
    }
}

impl Rule {
    pub fn programs(&self) -> Vec<&Program> {
        match self {
            Self::Plain(program) => vec![program],
            Self::Branch { then, otherwise, .. } => [vec![&**then], otherwise.programs()].concat(),
            Self::Each(_, rule) => rule.programs(),
            Self::Unknown => Vec::new(),
        }
    }

    /// The fixed texts that it may write.
    pub fn constants(&self) -> Vec<String> {
        match self {
            Self::Plain(program) => program.constants(),
            Self::Branch { then, otherwise, .. } => [then.constants(), otherwise.constants()].concat(),
            Self::Each(listing, rule) => [listing.constants(), rule.constants()].concat(),
            Self::Unknown => Vec::new(),
        }
    }

    /// Its length, apart from its fixed characters.
    pub fn bits(&self) -> f32 {
        match self {
            Self::Plain(program) => program.bits - program.fixed_bits(),
            Self::Branch { when, then, otherwise } => when.bits() + then.bits - then.fixed_bits() + otherwise.bits(),
            Self::Each(listing, rule) => listing.bits() + rule.bits(),
            Self::Unknown => 0.0,
        }
    }

    pub fn evidence(&self) -> f32 {
        self.programs().iter().map(|program| program.evidence).sum()
    }

    /// The answers' shares sum to less than 1 where the rule may take a branch that it cannot follow.
    pub fn outcome(&self, text: &str, classes: &[Class]) -> Outcome {
        let input = &mut Input::new(text, classes);
        match self {
            Self::Plain(program) => Outcome::new(program.results(input)),
            Self::Unknown => Outcome { answers: Vec::new(), defined: 1.0 },
            Self::Each(listing, rule) => listing.outcome(text, |item| rule.outcome(item, classes)),
            Self::Branch { when, then, otherwise } => {
                let (mut shares, mut defined) = (Shares::new(), 0.0);
                for (holds, chance) in when.results(|condition| Some(condition.holds(input))) {
                    let own = if holds { Outcome::new(then.results(input)) } else { otherwise.outcome(text, classes) };
                    // A branch whose programs fail on this input is less likely to be its branch.
                    defined += chance * own.defined;
                    own.answers
                        .into_iter()
                        .for_each(|(answer, share)| *shares.entry(answer).or_default() += chance * own.defined * share);
                }
                let known = Outcome::new(shares);
                let answers =
                    known.answers.into_iter().map(|(answer, share)| (answer, share * known.defined / defined));
                Outcome { answers: answers.collect(), defined }
            }
        }
    }

    /// A line for each branch.
    pub fn describe(&self, classes: &[Class]) -> Vec<String> {
        match self {
            Self::Plain(program) => vec![program.describe(classes)],
            Self::Unknown => vec!["no answer".to_owned()],
            Self::Each(listing, rule) => [vec![listing.describe()], rule.describe(classes)].concat(),
            Self::Branch { when, then, otherwise } => {
                let mut lines = otherwise.describe(classes);
                lines[0].insert_str(0, if matches!(**otherwise, Self::Branch { .. }) { "else, " } else { "else: " });
                lines.insert(0, format!("{}: {}", when.best().describe(classes), then.describe(classes)));
                lines
            }
        }
    }
}
