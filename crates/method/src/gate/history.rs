//! Tells earlier turns that may change the answer from small talk. Checks on small talk say nothing of those.

use crate::conversation::{Conversation, Role};
use habitus_text::vocabulary::is_filler;
use habitus_text::{Token, tokenize};
use std::collections::HashSet;

/// Words that start with the same so many letters are taken for one, in any language.
const STEM_LETTERS: usize = 4;

fn stems(tokens: &[Token]) -> impl Iterator<Item = String> {
    let telling = tokens.iter().filter(|token| token.is_word() && !is_filler(&token.key));
    telling.filter(|token| token.key.len() >= 3).map(|token| token.key.chars().take(STEM_LETTERS).collect())
}

fn wording(tokens: &[Token]) -> impl Iterator<Item = &str> {
    tokens.iter().filter(|token| token.numeral().is_none()).map(|token| token.key.as_str())
}

pub(super) fn has_a_number(text: &str) -> bool {
    text.contains(['%', '$', '€', '£']) || tokenize(text).iter().any(|token| token.numeral().is_some())
}

/// Whether anyone but the assistant has spoken of what the last message asks about, other than by asking the like.
pub(super) fn bears_on_the_request(request: &Conversation) -> bool {
    let Some(((_, last), earlier)) = request.turns.split_last() else { return false };
    let last = tokenize(last);
    let asked: HashSet<String> = stems(&last).collect();
    earlier.iter().skip(request.instructions()).filter(|(role, _)| *role != Role::Assistant).any(|(_, text)| {
        let said = tokenize(text);
        !wording(&said).eq(wording(&last)) && stems(&said).any(|stem| asked.contains(&stem))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bears(said: &str, asked: &str) -> bool {
        let turns = [(Role::User, said), (Role::Assistant, "Noted, about the prints."), (Role::User, asked)];
        bears_on_the_request(&Conversation::of(turns.map(|(role, text)| (role, text.to_owned())).into()))
    }

    #[test]
    fn talk_of_the_same_thing_bears_on_a_request_and_an_earlier_one_of_its_kind_does_not() {
        for said in ["Prints have gone up.", "Each print is half price now", "All costs are in yen from here on"] {
            assert!(bears(said, "Cost of 7 prints?"), "{said}");
        }
        assert!(bears("Abzüge sind jetzt teurer", "Was kosten 7 Abzüge?"));
        for said in ["What is the weather like?", "Cost of 12 prints?", "My name is Ann."] {
            assert!(!bears(said, "Cost of 7 prints?"), "{said}");
        }
    }
}
