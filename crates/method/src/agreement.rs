//! Compares replies by meaning, and a model's prose with a short answer.

use crate::stats::tally;
use habitus_text::{Token, tokenize};
use std::collections::BTreeMap;

/// A reply with fewer words than this is an answer as it stands.
const PROSE_WORDS_MIN: usize = 5;

fn numbers(tokens: &[Token]) -> impl DoubleEndedIterator<Item = f64> {
    tokens.iter().filter_map(Token::numeral).filter(|numeral| numeral.width > 0).map(|numeral| numeral.value.float())
}

pub fn is_prose(reply: &str) -> bool {
    reply.split_whitespace().count() >= PROSE_WORDS_MIN
}

/// A label without its case and its final stop.
pub fn plain_label(label: &str) -> String {
    let label = label.trim();
    let bare =
        label.strip_suffix(['.', '。']).filter(|bare| bare.contains(char::is_alphanumeric) && !bare.ends_with('.'));
    bare.unwrap_or(label).to_lowercase()
}

/// The same for replies that mean the same: JSON in any layout, a label in any spelling, and prose as it stands.
pub fn meaning(reply: &str) -> String {
    match crate::json::parsed(reply) {
        Some(value) => value.to_string(),
        None if is_prose(reply) => reply.trim().to_owned(),
        None => plain_label(reply),
    }
}

pub fn is_same_reply(a: &str, b: &str) -> bool {
    a == b || meaning(a) == meaning(b)
}

/// By each `key`, the commonest of the spellings that have it, and how many have it in all.
pub fn usual_spellings<'a>(
    spellings: impl Iterator<Item = &'a str>,
    key: impl Fn(&str) -> String,
) -> BTreeMap<String, (&'a str, usize)> {
    let mut counted = Vec::from_iter(tally(spellings));
    counted.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    let mut usual = BTreeMap::new();
    for (spelling, count) in counted {
        usual.entry(key(spelling)).or_insert((spelling, 0)).1 += count;
    }
    usual
}

/// Whether a reply gives the expected answer: as its last numbers, as its yes or no, or word for word.
pub fn says(reply: &str, expected: &str) -> bool {
    let (reply, expected) = (tokenize(reply), tokenize(expected));
    let expected = habitus_text::without_final_stop(&expected);
    let wanted: Vec<f64> = numbers(expected).rev().collect();
    let is_verdict = |token: &&Token| token.key == "yes" || token.key == "no";
    match expected {
        [] => false,
        [verdict] if is_verdict(&verdict) => {
            reply.iter().find(is_verdict).is_some_and(|given| given.key == verdict.key)
        }
        _ if !wanted.is_empty() && numbers(&reply).rev().take(wanted.len()).eq(wanted.iter().copied()) => true,
        [_] if !wanted.is_empty() => false,
        _ => reply.windows(expected.len()).any(|run| run.iter().zip(expected).all(|(a, b)| a.key == b.key)),
    }
}

/// What a reply comes to: the yes or no that it opens with, the last number of prose, or the numbers of a short one.
pub fn result_of(reply: &str) -> Option<String> {
    let tokens = tokenize(reply);
    let verdict = tokens.first().filter(|own| ["yes", "no"].contains(&own.key.as_str())).map(|own| own.key.clone());
    let last: Vec<f64> = numbers(&tokens).rev().take(if is_prose(reply) { 1 } else { usize::MAX }).collect();
    verdict.or((!last.is_empty()).then(|| format!("{last:?}")))
}

/// The result of a worked answer: the one number in its last sentence that the request lacks.
pub fn conclusion<'a>(request: &str, reply: &'a str) -> Option<&'a str> {
    let sentence = reply.trim_end().rsplit('\n').next()?.rsplit(". ").next()?;
    let given: Vec<f64> = numbers(&tokenize(request)).collect();
    let tokens = tokenize(sentence);
    let mut new =
        tokens.iter().filter(|token| numbers(std::slice::from_ref(token)).any(|number| !given.contains(&number)));
    new.next().filter(|_| new.next().is_none()).map(|token| &sentence[token.start..token.end])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reply_is_judged_by_how_it_ends() {
        assert!(says("12 = 2 x 6, so the GCD is 6.", "6"));
        assert!(!says("6 divides both, but the GCD is 12.", "6"));
        assert!(says("That comes to 1,200.50 dollars", "$1200.5"));
        assert!(says("Yes, it has no other factor.", "yes"));
        assert!(!says("The Vistula", "Danube"));
    }

    #[test]
    fn layout_and_spelling_are_no_meaning() {
        assert!(
            is_same_reply("Ham.", "ham") && is_same_reply("```json\n{\"a\": 1.0, \"b\": 2}\n```", r#"{"b":2,"a":1}"#)
        );
        for (one, other) in
            [("ham", "spam"), ("C", "C++"), ("1.5", "15"), (".", ""), (r#"{"id":"ab"}"#, r#"{"id":"AB"}"#)]
        {
            assert!(!is_same_reply(one, other), "{one}");
        }
    }

    #[test]
    fn a_conclusion_must_be_the_only_new_number() {
        assert_eq!(conclusion("gcd of 12 and 18?", "12 = 2 x 6. The GCD of 12 and 18 is 6."), Some("6"));
        assert_eq!(conclusion("Solve x^2 - 7x + 12 = 0", "So x = 3 or x = 4."), None);
    }
}
