//! What a user's message is: a request to remember or forget, a question about the mind's own day, or talk with facts in it.

use super::claim::Claim;
use super::speaker::{has_a_quotation, may_introduce_words, reports_words};
use super::words::{TypedWord, sentences, words};
use crate::classifier::{Chances, Leaning, MESSAGES};
use habitus_text::word_lists;
use habitus_text::words::lines;
use serde::{Deserialize, Serialize};

/// A longer message is material to work on, such as a letter.
pub const TALK_BYTES_MAX: usize = 600;
const STATES: [&str; 2] = ["fact", "change"];
/// A fact is kept from this chance. A correction that is missed leaves a stale fact alone, so it needs less.
const FACT_MIN: f64 = 0.3;
const CORRECTION_MIN: f64 = 0.1;
/// Of a message that comes right after a fact, such as "hmm make that sixteen".
const AFTERTHOUGHT_MIN: f64 = 0.12;
/// Of a message that is more likely something else.
const DOUBTFUL_FACT_MIN: f64 = 0.4;
const FORGET_MIN: f64 = 0.43;
/// Of a sentence that stands beside a question or an order.
const ASIDE_MIN: f64 = 0.7;

word_lists! {
    /// Instructions with one of these treat the user's message as material to work on.
    names_a_task,
    is_a_deed_of_the_mind,
    is_in_a_recount,
    /// Stands for something that was named before.
    is_a_pronoun,
    is_first_person,
    agrees,
    /// A yes with one of these is no consent.
    holds_back,
    /// After "remember", it asks for a reminder or a story.
    opens_no_fact,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Intent {
    Remember,
    Forget,
    /// It asks what the mind has changed or done, from this many days ago up to that many.
    Recount(u8, u8),
    Question,
    Task,
    Statement,
}

#[derive(Debug, PartialEq)]
pub struct Heard {
    pub intent: Intent,
    /// What is worth keeping.
    pub facts: Vec<String>,
    /// It may go on from what was said or recalled just before.
    pub follows_on: bool,
}

/// What is known of a message beside its words.
#[derive(Clone, Default)]
pub struct Setting {
    /// The speaker's message before, which may have announced a quotation.
    pub before: Option<String>,
    pub leaning: Leaning,
    /// A fact has just been spoken of, or bears on this message.
    pub has_a_subject: bool,
    /// The message before it stated a fact.
    pub follows_a_statement: bool,
}

/// What follows "Remember that" and its like.
pub fn to_remember(text: &str) -> Option<&str> {
    fn after<'a>(text: &'a str, opener: &str) -> Option<&'a str> {
        let rest =
            text.get(..opener.len()).filter(|start| start.eq_ignore_ascii_case(opener)).map(|_| &text[opener.len()..]);
        rest.filter(|rest| !opener.ends_with(char::is_alphabetic) || rest.starts_with(' ')).map(str::trim)
    }
    let text = after(text.trim(), "please").unwrap_or(text.trim());
    let fact = lines("asks_to_remember").iter().find_map(|opener| after(text, opener));
    fact.filter(|rest| rest.contains(char::is_alphanumeric))
}

/// Only a question made wholly of certain words is about the mind. "What changed in Python today?" is not.
fn recounted_days(words: &[TypedWord]) -> Option<(u8, u8)> {
    let has = |key: &str| words.iter().any(|word| word.key == key);
    let is_about_it = words.iter().all(|word| is_a_deed_of_the_mind(&word.key) || is_in_a_recount(&word.key))
        && words.iter().any(|word| is_a_deed_of_the_mind(&word.key));
    let spans = [("today", (0, 0)), ("yesterday", (1, 1)), ("week", (6, 0)), ("recently", (6, 0)), ("lately", (6, 0))];
    spans.into_iter().find(|(word, _)| is_about_it && has(word)).map(|(_, days)| days)
}

/// A short message that names its subject only by pointing back to it.
pub fn is_a_follow_up(message: &str) -> bool {
    message.len() <= 80 && words(message).iter().any(|word| is_a_pronoun(&word.key))
}

/// Whether it would mean the same in any chat, as far as its words tell.
pub fn stands_alone(message: &str) -> bool {
    let lower = message.to_lowercase();
    let goes_on =
        |opening: &str| lower.strip_prefix(opening).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric));
    message.split_whitespace().count() >= 3
        && !is_a_follow_up(message)
        && !habitus_text::words::lines("opens_a_follow_up").iter().copied().any(goes_on)
}

pub fn yes_or_no(answer: &str) -> Option<bool> {
    match answer.trim().trim_end_matches(['.', '!']).to_lowercase().as_str() {
        "yes" | "y" | "right" | "true" | "correct" => Some(true),
        "no" | "n" | "wrong" | "false" => Some(false),
        _ => None,
    }
}

/// The same for an answer as it is spoken. A yes that erases has to be plain.
pub fn consents(answer: &str) -> Option<bool> {
    let chances = MESSAGES.chances(answer);
    let ([yes, no], said) = (["yes", "no"].map(|label| chances.of(&[label])), words(answer));
    let is_a_word_for_it = !said.is_empty() && said.iter().all(|word| agrees(&word.key) || word.key == ",");
    let has_a_reservation = said.iter().any(|word| holds_back(&word.key) || word.key.ends_with("n't"));
    let is_a_yes = !asks(answer)
        && !has_a_reservation
        && (is_a_word_for_it || yes >= 0.25 && yes + chances.of(&["forget"]) >= 0.55 && no < 0.1);
    yes_or_no(answer).or((answer.len() <= 60 && (is_a_yes || no >= 0.6)).then_some(is_a_yes))
}

/// How likely a stored statement corrects an earlier one.
pub fn chance_of_a_change(statement: &str, leaning: &Leaning) -> f64 {
    let chances = MESSAGES.chances_with(statement, leaning);
    chances.of(&["change"]) / chances.of(&STATES).max(0.5)
}

/// Whether these instructions make the user's message material to work on, and no talk.
pub fn sets_a_task(instructions: &str) -> bool {
    instructions
        .to_lowercase()
        .split(|c: char| !c.is_alphabetic())
        .any(|word| names_a_task(word) || names_a_task(word.trim_end_matches('s')))
}

fn asks(sentence: &str) -> bool {
    sentence.trim_end().ends_with(['?', '？'])
}

fn opens_with(sentence: &str, is_it: fn(&str) -> bool) -> bool {
    words(sentence).first().is_some_and(|first| is_it(&first.key))
}

struct Sentence<'a> {
    text: &'a str,
    chances: Chances,
}

impl Sentence<'_> {
    fn is(&self, labels: &[&str], least: f64) -> bool {
        self.chances.of(labels) >= least
    }

    /// It may say whose words the others are, as "My cousin called." does.
    fn is_a_frame(&self) -> bool {
        let is_anothers_deed =
            Claim::of_statement(self.text).is_some_and(|own| own.is_an_event() && own.subject != "i");
        may_introduce_words(self.text) || is_anothers_deed || self.is(&["quoted"], 0.3)
    }
}

/// Whether part of a message may be someone else's. A remark on what another said, with no "I" of theirs, is the
/// speaker's own.
fn may_be_anothers(message: &str, sentences: &[Sentence]) -> bool {
    let is_signed = |text: &str| {
        let after =
            text.rsplit_once(['—', '–', '~', '(', '[']).or(text.rsplit_once(" - ")).map(|(_, after)| words(after));
        after.is_some_and(|name| name.len() <= 2 && name.iter().all(TypedWord::is_capital))
    };
    let is_framed = |(at, own): (usize, &Sentence)| {
        let is_unclear = |other: &Sentence| {
            !other.is(&STATES, FACT_MIN)
                && words(other.text).len() <= 5
                && words(other.text).iter().skip(1).any(|word| word.is_capital() && word.key != "i")
        };
        let mut others = sentences.iter().enumerate().filter(|(other, _)| *other != at).map(|(_, other)| other);
        opens_with(own.text, is_first_person)
            && (is_signed(own.text)
                || own.text.rsplit_once(',').is_some_and(|(_, end)| reports_words(end) && words(end).len() <= 3)
                || others.any(|other| other.is_a_frame() || !asks(other.text) && is_unclear(other)))
    };
    let is_labelled = message.split_once(": ").is_some_and(|(_, rest)| words(rest).iter().any(|word| word.key == "i"));
    let is_announced = sentences.first().is_some_and(|first| first.is(&["quoted"], 0.6));
    has_a_quotation(message)
        || (is_labelled || is_announced) && sentences.len() > 1
        || sentences.iter().enumerate().any(is_framed)
}

/// A sentence is a fact by itself only if it names its own subject, and corrects nothing.
fn facts_in(sentences: &[&Sentence], is_a_change: bool) -> Vec<String> {
    let mut facts: Vec<String> = Vec::new();
    for own in sentences {
        match facts.last_mut() {
            Some(last) if is_a_change || Claim::of_statement(own.text).is_none() => *last += &format!(" {}", own.text),
            _ => facts.push(own.text.to_owned()),
        }
    }
    facts
}

/// What can be told by its form alone: a request to remember, or for the mind's diary.
pub fn command(message: &str) -> Option<Heard> {
    let heard = |intent, facts| Some(Heard { intent, facts, follows_on: false });
    if message.len() > TALK_BYTES_MAX {
        return None;
    }
    if let Some((from, to)) = recounted_days(&words(message)) {
        return heard(Intent::Recount(from, to), Vec::new());
    }
    let fact = to_remember(message).filter(|fact| !opens_with(fact, opens_no_fact))?;
    let sentences = sentences(message);
    let has_a_task = sentences.iter().skip(1).any(|own| MESSAGES.chances(own).of(&["task"]) >= ASIDE_MIN);
    heard(Intent::Remember, vec![fact.to_owned()]).filter(|_| !has_a_task && !sentences.iter().any(|own| asks(own)))
}

pub fn hear(message: &str, setting: &Setting) -> Heard {
    let only = |intent| Heard { intent, facts: Vec::new(), follows_on: false };
    if let Some(heard) = command(message) {
        return heard;
    }
    let is_a_reminder = to_remember(message).is_some_and(|rest| opens_with(rest, opens_no_fact));
    let is_an_order = message.split_once(':').is_some_and(|(order, _)| opens_with(order, names_a_task));
    if is_a_reminder
        || is_an_order
        || message.len() > TALK_BYTES_MAX
        || message.trim().contains('\n')
        || message.contains(['=', '`'])
    {
        return only(Intent::Task);
    }
    let whole = MESSAGES.chances_with(message, &setting.leaning);
    // "Forget the van, we are saving for a house" is a correction.
    if whole.of(&["forget"]) - whole.of(&STATES) / 2.0 >= if asks(message) { ASIDE_MIN } else { FORGET_MIN }
        && !has_a_quotation(message)
    {
        return only(Intent::Forget);
    }
    let all =
        Vec::from_iter(sentences(message).into_iter().map(|text| Sentence { text, chances: MESSAGES.chances(text) }));
    let has_a_question = all.iter().any(|own| asks(own.text) || all.len() > 1 && own.is(&["question"], 0.9));
    let has_a_task =
        all.len() > 1 && whole.of(&STATES) < FACT_MIN && all.iter().any(|own| own.is(&["task", "supposed"], ASIDE_MIN));
    let intent = match whole.best() {
        best if has_a_question || best == "question" => Intent::Question,
        best if has_a_task || best == "task" => Intent::Task,
        _ => Intent::Statement,
    };
    let announces =
        |last: &&str| !asks(last) && may_introduce_words(last) && MESSAGES.chances(last).of(&STATES) < FACT_MIN;
    if has_a_task
        || may_be_anothers(message, &all)
        || setting.before.iter().any(|own| sentences(own).iter().any(announces))
    {
        return only(intent);
    }
    let (change, states) = (whole.of(&["change"]), whole.of(&STATES));
    let is_a_correction = setting.has_a_subject
        && change >= CORRECTION_MIN
        && whole.of(&["question"]) < 0.6
        && whole.of(&["task", "talk"]) < 0.8;
    let is_an_afterthought = setting.follows_a_statement && states >= AFTERTHOUGHT_MIN;
    let is_a_fact = states >= if STATES.contains(&whole.best()) { FACT_MIN } else { DOUBTFUL_FACT_MIN }
        || all.iter().filter(|own| own.is(&STATES, 0.9)).count() > 1;
    // What comes with a question is most often the material of a problem.
    let is_personal = |own: &Sentence| {
        opens_with(own.text, is_first_person) && !words(message).iter().any(|word| word.number().is_some())
    };
    let is_kept = |own: &&Sentence| match has_a_question {
        true => {
            !asks(own.text)
                && all.len() == 2
                && own.is(&STATES, ASIDE_MIN)
                && (is_personal(own) || setting.has_a_subject && own.is(&["change"], ASIDE_MIN))
        }
        false => {
            (is_a_fact || is_a_correction || is_an_afterthought)
                && (all.len() == 1 || is_an_afterthought || !own.is(&["talk"], 0.9) || words(own.text).len() > 4)
        }
    };
    let facts = facts_in(&Vec::from_iter(all.iter().filter(is_kept)), change >= states / 2.0);
    let leans_back = is_a_follow_up(message) || words(message).len() <= 4;
    Heard { intent, facts, follows_on: change >= CORRECTION_MIN || leans_back || !is_a_fact }
}

#[cfg(test)]
mod tests;
