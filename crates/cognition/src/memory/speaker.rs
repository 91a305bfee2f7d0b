//! Whose words a text holds. "I" is whoever speaks, so one speaker's statement says nothing of another.

use super::claim::{Claim, wording};
use super::words::words;
use habitus_text::word_lists;

word_lists! {
    is_personal,
    reports_speech,
    names_a_message,
}

/// It means something else from each speaker.
pub fn depends_on_the_speaker(text: &str) -> bool {
    words(text).iter().any(|word| is_personal(&word.key))
}

pub fn has_a_quotation(text: &str) -> bool {
    let opens_a_quotation = |word: &str| word.starts_with(['\'', '‘', '>']);
    text.contains(['"', '“', '”', '„', '«', '»', '「']) || text.split_whitespace().any(opens_a_quotation)
}

/// It has a quotation, or says that someone said something.
pub fn reports_words(text: &str) -> bool {
    has_a_quotation(text) || words(text).iter().any(|word| reports_speech(&word.key))
}

/// What stands beside it may be someone else's words.
pub fn may_introduce_words(text: &str) -> bool {
    text.trim_end().ends_with(':') || reports_words(text) || words(text).iter().any(|word| names_a_message(&word.key))
}

/// It names someone as the author of what follows: "Anna wrote", "Letter from my cousin".
pub fn names_an_author(heading: &str) -> bool {
    let words = words(heading);
    let is_a_sender = |at: usize| at == 0 || names_a_message(&words[at - 1].key);
    words.first().is_some_and(|first| !["i", "we"].contains(&first.key.as_str()))
        && (0..words.len()).any(|at| reports_speech(&words[at].key) || words[at].key == "from" && is_a_sender(at))
}

/// Statements are linked by this. `speaker` is `None` for the owner.
pub fn topic(text: &str, claim: Option<&Claim>, speaker: Option<&str>) -> String {
    match (claim, speaker.map(wording)) {
        (Some(claim), Some(speaker)) if claim.subject == "i" => Claim { subject: speaker, ..claim.clone() }.topic(),
        (Some(claim), Some(speaker)) if depends_on_the_speaker(text) => format!("{speaker} {}", claim.topic()),
        (Some(claim), _) => claim.topic(),
        // Words that cannot be read may well hold an "I".
        (None, Some(speaker)) => format!("{speaker} : {}", wording(text)),
        (None, None) => wording(text),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(speaker: Option<&str>, text: &str) -> String {
        topic(text, Claim::of_statement(text).as_ref(), speaker)
    }

    #[test]
    fn i_is_whoever_speaks() {
        for text in ["I live in Porto.", "My kayak is green.", "Tom is my brother.", "Ich wohne in Porto."] {
            assert_ne!(of(Some("Anna"), text), of(None, text), "{text}");
            assert_ne!(of(Some("Anna"), text), of(Some("Tom"), text), "{text}");
        }
        assert_eq!(of(Some("Anna"), "I live in Porto."), of(None, "Anna lives in Leeds."));
        assert_eq!(of(Some("Anna"), "My kayak is red."), of(None, "Anna's kayak is green."));
        assert_eq!(of(Some("Anna"), "The key is in the car."), of(None, "The key is in the drawer."));
    }
}
