//! Chooses among the methods of all learners. It knows none of them, and its choice still has to pass the gate.
//!
//! Methods vote in tiers: learner by learner, and within one, those from verified examples before those that
//! imitate. The first tier with an answer decides, unless one of its methods vetoes or answers differently.

use habitus_method::{ContextId, ExampleId, MethodId, TextId};
use serde::{Deserialize, Serialize};

/// What methods are asked about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Topic {
    Request,
    /// The command that began the round of a tool with which the request ends. Only votes for its call count.
    Command,
    /// What to say after that round.
    FollowUp {
        is_taken_over: bool,
    },
}

/// Asks for the first tier, from this one on, in which any method has a view.
#[derive(Clone, Copy, Debug)]
pub struct Poll {
    pub topic: Topic,
    pub from_tier: usize,
    pub by_wording_only: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ballot {
    pub tier: usize,
    /// Its methods know a request by its very words.
    pub by_wording: bool,
    /// Its methods may answer after an [`Opinion::Doubt`].
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub settles_doubts: bool,
    pub votes: Vec<Vote>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Voter {
    pub method: MethodId,
    pub context: ContextId,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Vote {
    pub by: Voter,
    pub opinion: Opinion,
    /// How its code failed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub failure: Option<TextId>,
}

/// A verified example, with its input and its output.
pub type Neighbour = (ExampleId, TextId, TextId);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Opinion {
    NeedsVector(TextId),
    Abstain {
        why: TextId,
        nearest: Vec<Neighbour>,
    },
    Veto {
        why: TextId,
    },
    /// A veto because its examples leave the answer open. Another search of them may know better.
    Doubt {
        why: TextId,
    },
    /// It reads the wording so, and may not answer. No later method may then answer otherwise.
    Suggest {
        text: TextId,
        why: TextId,
    },
    Answer(Offer),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    pub text: TextId,
    pub is_repeat: bool,
    pub is_unusual: bool,
    /// Its code ran as WebAssembly.
    pub is_compiled: bool,
}

impl Opinion {
    /// Why the method gives no answer.
    pub fn why(&self) -> Option<TextId> {
        match self {
            Self::Abstain { why, .. } | Self::Veto { why } | Self::Doubt { why } | Self::Suggest { why, .. } => {
                Some(*why)
            }
            Self::NeedsVector(_) | Self::Answer(_) => None,
        }
    }
}

pub trait Electorate {
    type Error;

    fn poll(&mut self, poll: Poll) -> Result<Option<Ballot>, Self::Error>;
    fn are_alike(&mut self, one: TextId, other: TextId) -> Result<bool, Self::Error>;
}

#[derive(Clone, Debug, PartialEq)]
pub enum Choice {
    Answer(Voter, Offer),
    NeedsVector(TextId),
    /// Two methods answer differently.
    Disputed,
    Vetoed(TextId),
    Nobody,
}

/// The choice, and the votes that led to it.
pub fn route<E: Electorate>(electorate: &mut E, topic: Topic) -> Result<(Choice, Vec<Vote>), E::Error> {
    let (mut poll, mut heard) = (Poll { topic, from_tier: 0, by_wording_only: false }, Vec::new());
    let mut doubt = None;
    while let Some(Ballot { tier, by_wording, settles_doubts, votes }) = electorate.poll(poll)? {
        if doubt.is_none() || settles_doubts {
            let choice = choose(electorate, &votes, &heard)?;
            let doubted =
                votes.iter().find_map(|vote| if let Opinion::Doubt { why } = vote.opinion { Some(why) } else { None });
            heard.extend(votes);
            match choice {
                Choice::Vetoed(_) => return Ok((choice, heard)),
                _ if doubted.is_some() => doubt = doubted,
                Choice::Nobody => {}
                _ => return Ok((choice, heard)),
            }
        }
        // What is worded like a method's examples never falls through to one that goes by resemblance.
        poll = Poll { topic, from_tier: tier + 1, by_wording_only: poll.by_wording_only || by_wording };
    }
    Ok((doubt.map_or(Choice::Nobody, Choice::Vetoed), heard))
}

fn choose<E: Electorate>(electorate: &mut E, votes: &[Vote], earlier: &[Vote]) -> Result<Choice, E::Error> {
    let suggested = |vote: &Vote| if let Opinion::Suggest { text, .. } = vote.opinion { Some(text) } else { None };
    let (mut choice, mut rivals) = (Choice::Nobody, Vec::from_iter(earlier.iter().find_map(suggested)));
    for Vote { by, opinion, .. } in votes {
        match (opinion, &choice) {
            (Opinion::Veto { why }, _) => return Ok(Choice::Vetoed(*why)),
            (Opinion::NeedsVector(text), Choice::Nobody) => return Ok(Choice::NeedsVector(*text)),
            (Opinion::Answer(offer), Choice::Nobody) => choice = Choice::Answer(*by, *offer),
            (Opinion::Answer(offer), _) => rivals.push(offer.text),
            _ => {}
        }
    }
    if let Choice::Answer(_, offer) = choice {
        for rival in rivals {
            if !electorate.are_alike(offer.text, rival)? {
                return Ok(Choice::Disputed);
            }
        }
    }
    Ok(choice)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each tier's way of matching, and its opinions.
    struct Scripted(Vec<(bool, Vec<Opinion>)>);

    impl Electorate for Scripted {
        type Error = ();

        fn poll(&mut self, poll: Poll) -> Result<Option<Ballot>, ()> {
            let vote = |opinion: &Opinion| Vote {
                by: Voter { method: MethodId(1), context: ContextId(1) },
                opinion: opinion.clone(),
                failure: None,
            };
            let mut tiers = self.0.iter().enumerate().skip(poll.from_tier);
            Ok(tiers.find(|(_, (by_wording, _))| *by_wording || !poll.by_wording_only).map(
                |(tier, (by_wording, all))| Ballot {
                    tier,
                    by_wording: *by_wording,
                    settles_doubts: tier == 2,
                    votes: all.iter().map(vote).collect(),
                },
            ))
        }

        fn are_alike(&mut self, one: TextId, other: TextId) -> Result<bool, ()> {
            Ok(one == other)
        }
    }

    fn answer(text: i64) -> Opinion {
        Opinion::Answer(Offer { text: TextId(text), is_repeat: false, is_unusual: false, is_compiled: false })
    }

    fn chosen(tiers: Vec<(bool, Vec<Opinion>)>) -> Option<i64> {
        match route(&mut Scripted(tiers), Topic::Request).unwrap().0 {
            Choice::Answer(_, offer) => Some(offer.text.0),
            _ => None,
        }
    }

    #[test]
    fn the_first_tier_decides_if_it_is_of_one_mind() {
        let veto = Opinion::Veto { why: TextId(9) };
        assert_eq!(chosen(vec![(true, vec![answer(1), answer(1)]), (true, vec![answer(2)])]), Some(1));
        assert_eq!(chosen(vec![(true, vec![answer(1), answer(2)])]), None);
        assert_eq!(chosen(vec![(true, vec![answer(1), veto.clone()])]), None);
        assert_eq!(chosen(vec![(true, vec![veto]), (true, vec![answer(2)])]), None);
    }

    #[test]
    fn a_known_wording_never_falls_through_to_a_resemblance() {
        let abstains = || vec![Opinion::Abstain { why: TextId(9), nearest: Vec::new() }];
        assert_eq!(chosen(vec![(true, abstains()), (false, vec![answer(1)]), (true, vec![answer(2)])]), Some(2));
        assert_eq!(chosen(vec![(false, abstains()), (false, vec![answer(1)])]), Some(1));
    }

    #[test]
    fn only_a_tier_that_settles_doubts_answers_after_one() {
        let doubts = || (true, vec![answer(1), Opinion::Doubt { why: TextId(9) }]);
        assert_eq!(chosen(vec![doubts(), (true, vec![answer(2)])]), None);
        assert_eq!(chosen(vec![doubts(), (true, vec![answer(2)]), (true, vec![answer(3)])]), Some(3));
    }

    #[test]
    fn a_later_tier_may_only_confirm_a_suggestion() {
        let suggests = || (true, vec![Opinion::Suggest { text: TextId(1), why: TextId(9) }]);
        assert_eq!(chosen(vec![suggests(), (true, vec![answer(1)])]), Some(1));
        assert_eq!(chosen(vec![suggests(), (true, vec![answer(2)])]), None);
    }
}
