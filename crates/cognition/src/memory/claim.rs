//! Reads a statement as a subject, an aspect and a value, so that statements on one thing can be linked.
//!
//! The reading can be wrong, so no fact is ever retired by it.

use super::aspect::{self, ClaimSubject};
use super::vocabulary::{
    cannot_be_in_a_subject, gives_up, is_a_sole_role, is_article, is_aside, is_auxiliary, is_copula, is_denial,
    is_determiner, is_hedge, is_place_word, marks_a_change, moves_a_thing, opens_a_remark, sets_a_value, state, verb,
};
use super::words::{TypedWord, joined, sentences, words};

const WORDS_MAX: usize = 60;
const SUBJECT_WORDS_MAX: usize = 8;

/// How many values an aspect has at a time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Holds {
    One,
    /// One, if the speaker says that it has changed.
    OneIfSaid,
    Several,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Claim {
    pub subject: String,
    pub aspect: String,
    pub value: String,
    pub amount: Option<f64>,
    pub holds: Holds,
    pub is_denied: bool,
    /// It has a word such as "now".
    pub is_change: bool,
    /// The statement says nothing else.
    pub is_whole: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relation {
    Same,
    Excludes,
    Compatible,
}

impl Claim {
    /// Claims can only bear on each other if they share this.
    pub fn topic(&self) -> String {
        let value = if self.holds == Holds::Several { &self.value } else { "" };
        format!("{} | {} | {value}", self.subject, self.aspect)
    }

    pub fn is_a_state(&self) -> bool {
        self.aspect.starts_with(aspect::STATE)
    }

    /// It tells of something that happened, and may happen again.
    pub fn is_an_event(&self) -> bool {
        self.aspect.starts_with("did ")
    }

    /// Things such as a door's state or a temperature change by themselves.
    pub fn is_fleeting(&self) -> bool {
        self.is_a_state() || self.amount.is_some() || [aspect::PLACE, "is"].contains(&self.aspect.as_str())
    }

    /// How this bears on an earlier claim of its topic.
    pub fn relation(&self, earlier: &Self) -> Relation {
        let is_single = self.holds == Holds::One || self.holds == Holds::OneIfSaid && self.is_change;
        match (self.value == earlier.value, self.is_denied, earlier.is_denied) {
            _ if !earlier.is_whole => Relation::Compatible,
            (true, own, other) if own != other => Relation::Excludes,
            (true, ..) if self.is_whole => Relation::Same,
            (false, false, false) if is_single => Relation::Excludes,
            _ => Relation::Compatible,
        }
    }
}

fn is_verb(words: &[TypedWord], at: usize) -> bool {
    let (key, before) = (words[at].key.as_str(), &words[at - 1]);
    let follows_a_noun = !is_article(&before.key) && !before.owns && !words[at].is_capital();
    // "The garden work costs…": a plain form is a verb only after a plural.
    let agrees = |(base, is_past): (&str, bool)| is_past || base != key || before.key.ends_with('s');
    is_copula(key) || is_auxiliary(key) || follows_a_noun && verb(key).is_some_and(agrees)
}

fn verb_at(words: &[TypedWord]) -> Option<usize> {
    if ["i", "we"].contains(&words.first()?.key.as_str()) {
        return (words.len() > 1).then_some(1);
    }
    let first_of = |is_it: &dyn Fn(usize) -> bool| (1..words.len().min(SUBJECT_WORDS_MAX + 1)).find(|at| is_it(*at));
    first_of(&|at| is_copula(&words[at].key) || is_auxiliary(&words[at].key))
        .or_else(|| first_of(&|at| is_verb(words, at)))
        .or_else(|| first_of(&|at| words[at].key == "no" || is_denial(&words[at].key)))
}

/// Where a second clause starts, if there is one.
fn clause_end(words: &[TypedWord]) -> Option<usize> {
    let first_verb = verb_at(words)?;
    (first_verb + 1..words.len()).find(|at| match words[*at].key.as_str() {
        "but" | "because" | "since" | "so" | "which" | "while" | "although" | "until" => true,
        "," | "and" => (at + 1..words.len()).any(|later| is_verb(words, later) || words[later].key == "not"),
        _ => false,
    })
}

/// Takes out the words that only say how the statement is meant. Returns whether it is denied, and a change.
fn strip_markers(words: &mut Vec<TypedWord>) -> (bool, bool) {
    let mut take = |phrase: &str| {
        let wanted: Vec<&str> = phrase.split(' ').collect();
        let at = words.windows(wanted.len()).position(|run| run.iter().map(|word| &word.key).eq(&wanted));
        at.map(|at| drop(words.drain(at..at + wanted.len()))).is_some()
    };
    let has_ended = take("no longer");
    let is_change = ["from now on", "these days", "any more", "any longer"].map(&mut take).contains(&true);
    take("by the way");
    let is_denied = has_ended || words.iter().any(|word| is_denial(&word.key));
    let is_change = is_change || words.iter().any(|word| marks_a_change(&word.key));
    words.retain(|word| ![is_denial, marks_a_change, is_aside].iter().any(|is_it| is_it(&word.key)));
    (is_denied, is_change)
}

fn subject(label: &[TypedWord], words: &[TypedWord]) -> Option<ClaimSubject> {
    let is_indefinite = ["a", "an"].contains(&words.first()?.key.as_str());
    let has_inner_article = words.windows(2).any(|pair| {
        is_determiner(&pair[1].key)
            && !is_place_word(&pair[0].key)
            && !["of", "for", "to", "and"].contains(&pair[0].key.as_str())
    });
    if is_indefinite || has_inner_article || words.iter().any(|word| cannot_be_in_a_subject(&word.key)) {
        return None;
    }
    ClaimSubject::new(label, words)
}

/// "moved the ladder to the attic", as the thing and what it is now.
fn object_and_value(rest: &[TypedWord], is_link: impl Fn(&str) -> bool) -> Option<(&[TypedWord], &[TypedWord])> {
    let link = (1..rest.len()).rev().find(|at| rest[*at].key == "to" && rest[at - 1].key != "next");
    let link = link.filter(|_| is_link("to")).or_else(|| (1..rest.len()).find(|at| is_link(&rest[*at].key)))?;
    let end = rest[..link].iter().position(|word| ["from", "back", "out", "over"].contains(&word.key.as_str()));
    Some((&rest[..end.unwrap_or(link)], &rest[link..]))
}

/// Without a final "on 2025-03-08", which says when a change was made.
fn undated(rest: &[TypedWord]) -> &[TypedWord] {
    match rest {
        [kept @ .., on, day] if on.key == "on" && day.is_day() && !kept.is_empty() => kept,
        _ => rest,
    }
}

/// Sentences in which something is done to the thing that the claim is about.
fn done_to_another(label: &[TypedWord], action: &str, rest: &[TypedWord]) -> Option<Claim> {
    let rest = undated(rest);
    let is_new_value = |word: &str| word == "to";
    match action {
        "rename" => {
            let (object, name) =
                object_and_value(rest, is_new_value).or(rest.split_at_checked(rest.len().checked_sub(1)?))?;
            Some(aspect::named(&subject(label, object)?, name))
        }
        "paint" => {
            let (object, colour) = object_and_value(rest, super::vocabulary::is_colour)?;
            let shade = usize::from(object.last().is_some_and(|last| super::vocabulary::is_shade(&last.key)));
            Some(aspect::of_being(
                &subject(label, &object[..object.len() - shade])?,
                &rest[rest.len() - colour.len() - shade..],
            ))
        }
        _ if sets_a_value(action) => {
            let (object, value) = object_and_value(rest, is_new_value)?;
            Some(aspect::of_being(&subject(label, object)?, &value[1..]))
        }
        _ if moves_a_thing(action) => {
            let (object, place) = object_and_value(rest, |word| word == "to" || is_place_word(word))?;
            Some(aspect::placed(&subject(label, object)?, place))
        }
        _ => None,
    }
}

fn of_clause(label: &[TypedWord], words: &[TypedWord]) -> Option<Claim> {
    let at = verb_at(words)?;
    let (who, mut rest) = (subject(label, &words[..at])?, &words[at..]);
    if is_copula(&rest[0].key) {
        // "Dr Okafor is my dentist" says who the dentist is.
        if let [_, owner, .., role] = rest
            && is_determiner(&owner.key)
            && is_a_sole_role(&role.key)
            && who.is_a_name
        {
            return Some(aspect::of_being(&subject(label, &rest[1..])?, &words[..at]));
        }
        return (rest.len() > 1).then(|| aspect::of_being(&who, &rest[1..]));
    }
    let is_past_being = ["was", "were"].contains(&rest[0].key.as_str());
    while let [first, second, ..] = rest
        && is_auxiliary(&first.key)
        && first.key != "will"
        && (is_auxiliary(&second.key)
            || verb(&second.key).is_some_and(|(_, is_past)| is_past || first.key.starts_with('d')))
    {
        rest = &rest[1..];
    }
    let (action, is_past) = verb(&rest[0].key).unwrap_or((&rest[0].key, rest[0].key.ends_with("ed") || is_past_being));
    if let [_, doing, object @ ..] = rest
        && gives_up(action)
        && let Some(stem) = doing.key.strip_suffix("ing")
    {
        let given_up = format!("{stem}ed");
        let action = verb(&given_up).map_or(stem, |(action, _)| action);
        return Some(Claim { is_denied: true, ..aspect::of_doing(&who, action, false, object) });
    }
    // Only a person does something to a definite thing. "The fern keeps dying in winter" is about the fern.
    let has_object =
        who.is_a_person() && rest.get(1).is_some_and(|next| is_determiner(&next.key) || next.owns || next.is_capital());
    let of_another = has_object.then(|| done_to_another(label, action, &rest[1..])).flatten();
    Some(of_another.unwrap_or_else(|| match rest {
        [only] if state(&only.key).is_some() => aspect::of_being(&who, rest),
        _ if action == "move" || sets_a_value(action) => aspect::of_doing(&who, action, is_past, undated(&rest[1..])),
        _ => aspect::of_doing(&who, action, is_past, &rest[1..]),
    }))
}

/// Sensors leave the verb out: "Back door open", "Freezer -18 °C".
fn of_fragment(label: &[TypedWord], words: &[TypedWord]) -> Option<Claim> {
    let is_value = |at: &usize| match &words[*at..] {
        [last] => state(&last.key).is_some() || last.number().is_some(),
        [number, unit] => number.number().is_some() && unit.number().is_none() && state(&unit.key).is_none(),
        _ => false,
    };
    let at = (1..words.len()).find(is_value)?;
    Some(aspect::of_being(&subject(label, &words[..at])?, &words[at..]))
}

fn read(text: &str, is_terse: bool) -> Option<Claim> {
    let sentences = sentences(text);
    let mut words = words(sentences.first().filter(|first| !first.ends_with('?'))?);
    while let [first, mark, ..] = &words[..]
        && opens_a_remark(&first.key)
        && [":", ","].contains(&mark.key.as_str())
    {
        words.drain(..2);
    }
    if words.len() > WORDS_MAX || words.iter().any(|word| is_hedge(&word.key) && !word.is_capital() || word.key == "if")
    {
        return None;
    }
    // A label before a colon narrows the subject, or is the subject.
    let colon = words.iter().rposition(|word| word.key == ":").filter(|colon| *colon <= SUBJECT_WORDS_MAX);
    let mut label: Vec<TypedWord> = colon.map(|colon| words.drain(..=colon).collect()).unwrap_or_default();
    label.retain(|word| word.key != ":");
    let end = clause_end(&words);
    words.truncate(end.unwrap_or(usize::MAX));
    words.retain(|word| word.key != ",");
    let (is_denied, is_change) = strip_markers(&mut words);
    if let Some(at) = words.iter().rposition(|word| word.owns).filter(|_| verb_at(&words).is_none() && label.is_empty())
        && words.get(at + 1).is_some_and(|next| is_place_word(&next.key) || state(&next.key).is_some())
    {
        words.insert(at + 1, TypedWord::plain("is"));
    }
    let labelled = || Some(aspect::of_being(&subject(&[], &label)?, &words)).filter(|_| !words.is_empty());
    let claim =
        of_clause(&label, &words).or_else(|| of_fragment(&label, &words).filter(|_| is_terse)).or_else(labelled)?;
    Some(Claim {
        is_denied: claim.is_denied || is_denied,
        is_change: claim.is_change || is_change,
        is_whole: end.is_none() && sentences.len() == 1,
        ..claim
    })
}

impl Claim {
    pub fn of_statement(text: &str) -> Option<Self> {
        read(text, false)
    }

    pub fn of_reading(text: &str) -> Option<Self> {
        // A sensor is in one condition at a time, whatever it calls it.
        let claim = read(text, true)?;
        let is_a_condition =
            claim.aspect == "is" || claim.aspect == "value" && claim.value.chars().all(char::is_alphabetic);
        Some(if is_a_condition { Claim { aspect: "is".to_owned(), holds: Holds::One, ..claim } } else { claim })
    }
}

/// What two statements share if they differ only in letter case, spacing and marks.
pub fn wording(text: &str) -> String {
    joined(&words(text))
}

#[cfg(test)]
mod tests;
