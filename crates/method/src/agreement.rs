//! Compares a model's prose with a short answer.

use habitus_text::{Token, tokenize};

/// A reply with fewer words than this is an answer as it stands.
const PROSE_WORDS_MIN: usize = 5;

fn numbers(tokens: &[Token]) -> impl DoubleEndedIterator<Item = f64> {
    tokens.iter().filter_map(Token::numeral).filter(|numeral| numeral.width > 0).map(|numeral| numeral.value.float())
}

pub fn is_prose(reply: &str) -> bool {
    reply.split_whitespace().count() >= PROSE_WORDS_MIN
}

/// JSON is compared parsed, and other text as it stands.
pub fn is_same_reply(a: &str, b: &str) -> bool {
    let parsed = |text: &str| serde_json::from_str::<serde_json::Value>(text).ok();
    a == b || a.starts_with(['{', '[']) && parsed(a).is_some_and(|a| parsed(b) == Some(a))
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
    fn a_conclusion_must_be_the_only_new_number() {
        assert_eq!(conclusion("gcd of 12 and 18?", "12 = 2 x 6. The GCD of 12 and 18 is 6."), Some("6"));
        assert_eq!(conclusion("Solve x^2 - 7x + 12 = 0", "So x = 3 or x = 4."), None);
    }
}
