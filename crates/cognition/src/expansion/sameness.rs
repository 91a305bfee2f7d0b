//! Whether two reports speak of the same measure of the same thing. If they do not, both can be right.

use super::note::{Clue, term, terms};
use crate::memory::vocabulary::{dimension, state, verb};
use crate::memory::words::TypedWord;
use habitus_text::words::words;

pub enum Sameness {
    Different,
    /// Each has a word of its own, which may be what reconciles them.
    Unsure,
    /// One says nothing that the other does not, apart from the value.
    Within,
    Same,
}

fn qualifiers(clue: &Clue) -> Vec<&'static str> {
    let is_used = |group: &&str| clue.words.iter().any(|word| group.split('/').any(|own| own == word.key));
    words("qualifiers").filter(is_used).collect()
}

/// Each is about its speaker alone, or a number tells their things apart. The year of a date is no such number.
fn have_different_subjects(one: &Clue, other: &Clue) -> bool {
    let names = |clue: &Clue| Vec::from_iter(clue.amounts.iter().filter(|own| own.is_a_name).cloned());
    let (own, its) = (names(one), names(other));
    [one, other].iter().all(|clue| clue.has(|word| ["me", "my", "mine"].contains(&word)))
        || one.days == other.days
            && own.iter().any(|name| !its.contains(name) && its.iter().any(|its| its.unit == name.unit))
}

/// "The front door" and "the back door": the same word, each time after one that the other lacks.
fn name_different_things(one: &Clue, other: &Clue) -> bool {
    let pairs = |clue: &Clue, without: &Clue| -> Vec<String> {
        let is_its_own = |word: &TypedWord| !terms(&word.key).is_subset(&without.terms);
        let is_a_name =
            |word: &TypedWord| verb(&word.key).is_none() && !word.key.ends_with("ed") && !word.key.ends_with("est");
        let named = clue.words.windows(2).take(4).filter(|pair| is_its_own(&pair[0]) && is_a_name(&pair[0]));
        named.filter_map(|pair| term(&pair[1])).collect()
    };
    // So do two sentences that are the same but for their first word or two, such as a name or a month.
    let frame = |clue: &Clue, without: &Clue| {
        let named = clue.words.iter().filter_map(term).take_while(|own| !without.terms.contains(own)).count();
        (1..=2).contains(&named).then(|| clue.words.iter().filter_map(term).skip(named).collect::<Vec<_>>())
    };
    let its = pairs(other, one);
    pairs(one, other).iter().any(|head| its.contains(head))
        || frame(one, other).is_some_and(|own| Some(own) == frame(other, one))
}

/// `is_the_value` tells the words in which the two are opposed.
fn adds_nothing(clue: &Clue, other: &Clue, is_the_value: &dyn Fn(&TypedWord) -> bool) -> bool {
    let known = &(&other.terms | &terms(&other.note.source)) | &words("idle_in_a_report").flat_map(terms).collect();
    let is_a_value = |word: &TypedWord| {
        is_the_value(word)
            || word.is_day()
            || word.is_hour()
            || dimension(&word.key).or(state(&word.key).map(|own| own.0)).is_some()
    };
    let own = clue.words.iter().filter(|word| !is_a_value(word));
    own.flat_map(|word| terms(&word.key)).all(|term| known.contains(&term))
}

pub fn sameness(one: &Clue, other: &Clue, is_the_value: &dyn Fn(&TypedWord) -> bool) -> Sameness {
    let (own, its) = (qualifiers(one), qualifiers(other));
    let lacks = |all: &[&str], of: &[&str]| of.iter().any(|qualifier| !all.contains(qualifier));
    if have_different_subjects(one, other)
        || name_different_things(one, other)
        || lacks(&own, &its) && lacks(&its, &own)
    {
        return Sameness::Different;
    }
    match (own == its, adds_nothing(one, other, is_the_value), adds_nothing(other, one, is_the_value)) {
        (false, ..) | (_, false, false) => Sameness::Unsure,
        (_, true, true) => Sameness::Same,
        _ => Sameness::Within,
    }
}
