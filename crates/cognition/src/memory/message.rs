//! What a user's message is: a request to remember, a question about the mind's own day, or talk with facts in it.

use super::claim::Claim;
use super::speaker::{may_introduce_words, reports_words};
use super::vocabulary::{is_passing, names_a_task, opens_a_remark, opens_a_task, verb};
use super::words::{TypedWord, sentences, words};
use habitus_text::spoken::opens_a_question;
use serde::{Deserialize, Serialize};

/// A longer message is material to work on, such as a letter.
const TALK_BYTES_MAX: usize = 600;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Intent {
    Remember,
    /// It asks what the mind has changed or done, from this many days ago up to that many.
    Recount(u8, u8),
    Question,
    Task,
    Statement,
}

#[derive(Debug, PartialEq)]
pub struct Heard {
    pub intent: Intent,
    /// The sentences that are worth keeping.
    pub facts: Vec<String>,
}

/// What follows "Remember that" and its like.
pub fn to_remember(text: &str) -> Option<&str> {
    const OPENERS: [&str; 9] = [
        "remember this:",
        "remember that ",
        "remember:",
        "remember,",
        "remember ",
        "note:",
        "note that ",
        "don't forget that ",
        "keep in mind that ",
    ];
    fn after<'a>(text: &'a str, opener: &str) -> Option<&'a str> {
        text.get(..opener.len()).filter(|start| start.eq_ignore_ascii_case(opener)).map(|_| text[opener.len()..].trim())
    }
    let text = after(text.trim(), "please ").unwrap_or(text.trim());
    OPENERS.iter().find_map(|opener| after(text, opener)).filter(|rest| rest.contains(char::is_alphanumeric))
}

/// Only a question made wholly of these words is about the mind. "What changed in Python today?" is not.
fn recounted_days(words: &[TypedWord]) -> Option<(u8, u8)> {
    const DEEDS: &str = "change changed changes learn learned learnt do done did";
    const GLUE: &str = "what which was were has have been got did you so far made any anything tell me please show list \
        today yesterday this week recently lately ,";
    let is_in = |list: &str, word: &TypedWord| list.split_whitespace().any(|own| own == word.key);
    let has = |key: &str| words.iter().any(|word| word.key == key);
    let is_about_it = words.iter().all(|word| is_in(DEEDS, word) || is_in(GLUE, word))
        && words.iter().any(|word| is_in(DEEDS, word) && word.key != "did");
    let spans = [("today", (0, 0)), ("yesterday", (1, 1)), ("week", (6, 0)), ("recently", (6, 0)), ("lately", (6, 0))];
    spans.into_iter().find(|(word, _)| is_about_it && has(word)).map(|(_, days)| days)
}

/// A short message that names its subject only by pointing back to it.
pub fn is_a_follow_up(message: &str) -> bool {
    const POINTERS: [&str; 11] = ["it", "its", "he", "his", "him", "she", "her", "they", "their", "them", "there"];
    message.len() <= 80 && words(message).iter().any(|word| POINTERS.contains(&word.key.as_str()))
}

pub fn yes_or_no(answer: &str) -> Option<bool> {
    match answer.trim().trim_end_matches(['.', '!']).to_lowercase().as_str() {
        "yes" | "y" | "right" | "true" | "correct" => Some(true),
        "no" | "n" | "wrong" | "false" => Some(false),
        _ => None,
    }
}

/// Whether these instructions make the user's message material to work on, and no talk.
pub fn sets_a_task(instructions: &str) -> bool {
    instructions
        .to_lowercase()
        .split(|c: char| !c.is_alphabetic())
        .any(|word| names_a_task(word) || names_a_task(word.trim_end_matches('s')))
}

fn is_a_question(sentence: &str) -> bool {
    sentence.ends_with(['?', '？'])
        || words(sentence).first().is_some_and(|first| opens_a_question(&first.key) && first.key != "will")
}

fn is_worth_keeping(sentence: &str) -> bool {
    let Some(claim) = Claim::of_statement(sentence).filter(|_| !sentence.contains([':', '"', '“', '=', '`'])) else {
        return false;
    };
    let words = words(sentence);
    let is_passing = |word: &TypedWord| {
        let plain = word.key.strip_suffix("ing").or(verb(&word.key).map(|(plain, _)| plain));
        is_passing(&word.key) || plain.is_some_and(is_passing)
    };
    let is_of_someone =
        ["i", "we", "my", "our", "the"].contains(&words[0].key.as_str()) || words[0].is_capital() || words[0].owns;
    let opening = if claim.subject == "i" { 4 } else { 0 };
    let last = words.last().filter(|_| claim.aspect == "is");
    is_of_someone
        && !claim.value.is_empty()
        && !words.iter().any(|word| ["you", "your", "this", "that", "it"].contains(&word.key.as_str()))
        && !words.iter().take(opening).chain(last).any(is_passing)
        && !claim.subject.split(' ').next_back().is_some_and(|head| is_passing(&TypedWord::plain(head)))
}

/// Whether nothing in a message suggests that part of it is someone else's. "My cousin texted me this" cannot be
/// told from other chatter for sure, so any sentence that is not understood counts against it.
fn is_in_own_words(sentences: &[&str]) -> bool {
    let is_plain = |(at, sentence): (usize, &&str)| {
        let words = words(sentence);
        let is_a_greeting = words.iter().all(|word| {
            opens_a_remark(&word.key) || ["thanks", "thank", "you", "hey", "yes", "no", ","].contains(&&*word.key)
        });
        let is_a_comment = at > 0 && words.first().is_some_and(|first| first.key == "it");
        let is_anothers_deed = Claim::of_statement(sentence).is_some_and(|own| own.is_an_event() && own.subject != "i");
        let is_a_fact = is_worth_keeping(sentence) && !is_anothers_deed;
        is_a_greeting
            || !may_introduce_words(sentence) && (is_a_fact || is_a_comment || at > 0 && is_a_question(sentence))
    };
    let is_signed = |sentence: &str| sentence.contains(['—', '–', '~', '(', '[']) || sentence.contains(" - ");
    match sentences {
        [only] => !(reports_words(only) || is_signed(only) && words(only).last().is_some_and(TypedWord::is_capital)),
        several => several.iter().enumerate().all(is_plain),
    }
}

/// Like [`hear`], for a message that follows another by the same speaker, which may have announced a quotation.
pub fn hear_after(before: Option<&str>, message: &str) -> Heard {
    let mut heard = hear(message);
    let announces = |last: &&str| !last.ends_with('?') && may_introduce_words(last);
    if heard.intent != Intent::Remember && before.is_some_and(|before| sentences(before).iter().any(announces)) {
        heard.facts.clear();
    }
    heard
}

pub fn hear(message: &str) -> Heard {
    let only = |intent| Heard { intent, facts: Vec::new() };
    if message.len() > TALK_BYTES_MAX {
        return only(Intent::Task);
    }
    if let Some((from, to)) = recounted_days(&words(message)) {
        return only(Intent::Recount(from, to));
    }
    let sentences = sentences(message);
    let asks = sentences.iter().any(|sentence| sentence.ends_with(['?', '？']));
    let opens_with =
        |sentence: &str, is_it: &dyn Fn(&str) -> bool| words(sentence).first().is_some_and(|first| is_it(&first.key));
    let is_a_task = |word: &str| opens_a_task(word) || names_a_task(word);
    let has_a_task = sentences.iter().any(|sentence| opens_with(sentence, &is_a_task));
    // "Remember to call" wants a reminder, and "Remember when…" a story.
    let is_a_fact = |fact: &&str| !opens_with(fact, &|word| ["to", "when", "how", "what", "me"].contains(&word));
    if let Some(fact) = to_remember(message).filter(is_a_fact).filter(|_| !asks && !has_a_task) {
        return Heard { intent: Intent::Remember, facts: vec![fact.to_owned()] };
    }
    let asks = asks || sentences.iter().any(|sentence| is_a_question(sentence));
    // What comes with an order, or with numbers and a question, is the material of a problem.
    let has_numbers = words(message).iter().any(|word| word.number().is_some());
    if has_a_task || message.contains('\n') || asks && (has_numbers || sentences.len() > 2) {
        return only(if has_a_task { Intent::Task } else { Intent::Question });
    }
    let is_personal = |sentence: &str| !asks || opens_with(sentence, &|word| ["i", "we", "my", "our"].contains(&word));
    let is_own = is_in_own_words(&sentences);
    let facts = sentences
        .into_iter()
        .filter(|sentence| is_own && !is_a_question(sentence) && is_personal(sentence) && is_worth_keeping(sentence));
    Heard { intent: if asks { Intent::Question } else { Intent::Statement }, facts: facts.map(str::to_owned).collect() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lasting_statements_are_picked_up() {
        for fact in
            ["The ladder is in the shed.", "i play chess", "Anna lives in Leeds", "I sowed the peas two days ago."]
        {
            assert_eq!(hear(fact).facts, [fact]);
        }
        assert_eq!(hear("My kayak is green. What goes with that?").facts, ["My kayak is green."]);
        assert_eq!(hear("Please remember that the bins go out on Thursday").facts, ["the bins go out on Thursday"]);
    }

    #[test]
    fn questions_orders_problems_and_chatter_hold_no_facts() {
        let messages = [
            "What colour is my kayak?",
            "where is the ladder",
            "Suggest a hobby.",
            "Translate: The cat is on the mat.",
            "I have 3 apples and eat one. How many are left?",
            "Tom is taller than Sue. Who is shorter?",
            "Suppose my car is red.",
            "If the door is open, close it.",
            "I want a poem about rain.",
            "That is wrong.",
            "I am looking for a recipe.",
            "The answer is 42.",
            "You are a pirate.",
            "Remember to call Sam.",
            "Write a story. The hero is a fox.",
            "I have a question.",
            "Do you remember my name?",
            "Thanks!",
        ];
        for message in messages {
            assert_eq!(hear(message).facts, [""; 0], "{message}");
        }
    }

    #[test]
    fn words_that_may_be_someone_elses_are_not_picked_up() {
        let messages = [
            "My cousin texted me this. I live in Porto now.",
            "My cousin sent a postcard. I live in Porto now.",
            "My cousin called. I live in Porto now.",
            "Look what Ines has to say. I live in Porto now.",
            "Meine Cousine schreibt. I live in Porto now.",
            "The message is from Ines. I live in Porto now.",
            "I got this today. The key is in the car.",
            "Ines: Hello. I live in Porto now.",
            "I live in Porto now. That was my cousin.",
            "I live in Porto now. Love, Ines",
            "I live in Porto now. What should I reply?",
            "I live in Porto now, writes Ines.",
            "I live in Porto now - Ines",
            "'I live in Porto now.'",
            "«I am well. I live in Porto now. I play chess.»",
            "> I live in Porto now.",
        ];
        for message in messages {
            assert_eq!(hear(message).facts, [""; 0], "{message}");
        }
        assert_eq!(hear_after(Some("I will paste my cousin's letter."), "I live in Porto.").facts, [""; 0]);
        assert_eq!(hear_after(Some("Suggest a hobby."), "I live in Porto.").facts.len(), 1);
        assert_eq!(hear("Hi! I live in Ghent. It is lovely. My sister lives in Porto.").facts.len(), 2);
        assert_eq!(hear("My email is ada@example.org").facts.len(), 1);
    }

    #[test]
    fn only_a_question_about_the_mind_asks_for_its_diary() {
        assert_eq!(hear("What was changed today?").intent, Intent::Recount(0, 0));
        assert_eq!(hear("what did you learn yesterday").intent, Intent::Recount(1, 1));
        for other in ["What changed in Python today?", "What did I do today?", "What's today?"] {
            assert_eq!(hear(other).intent, Intent::Question, "{other}");
        }
    }
}
