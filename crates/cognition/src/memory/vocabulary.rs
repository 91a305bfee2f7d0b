//! The English words by which statements are read. A statement in another language is stored and recalled whole.

use habitus_text::word_lists;
use habitus_text::words::{lines, words};

word_lists! {
    is_stop_word,
    is_determiner,
    is_article,
    /// Names nothing without the sentence before it, or opens a clause of its own.
    cannot_be_in_a_subject,
    is_copula,
    is_auxiliary,
    is_denial,
    /// Says that things were otherwise before.
    marks_a_change,
    is_aside,
    opens_a_remark,
    is_hedge,
    is_place_word,
    /// Follows "in" or "on", and is no place.
    is_no_place,
    precedes_an_amount,
    is_colour,
    is_shade,
    /// Has one value, whatever that looks like.
    is_an_attribute,
    /// A role that one person or firm has at a time.
    is_a_sole_role,
    /// A role that several may have.
    is_a_shared_role,
    is_a_parent,
    is_a_people,
    moves_a_thing,
    sets_a_value,
    changes_an_amount,
    gives_up,
    /// Its object is one of several: a new one changes no other.
    takes_several,
    happens_once,
    recurs,
    is_base_verb,
}

/// The plain form of a known verb, and whether the word is in the past.
pub fn verb(word: &str) -> Option<(&str, bool)> {
    let irregular = words("irregular_verbs").find_map(|pair| pair.strip_prefix(word)?.strip_prefix(':'));
    if let Some(base) = irregular.or((word == "have").then_some(word)) {
        return Some((base, !word.ends_with('s') && word != "have"));
    }
    let past = word.strip_suffix("ed").into_iter().flat_map(|stem| {
        [Some(stem), word.get(..stem.len() + 1), stem.len().checked_sub(1).and_then(|end| stem.get(..end))]
    });
    let present = [Some(word), word.strip_suffix('s'), word.strip_suffix("es")].map(|base| (base, false));
    let mut forms = present.into_iter().chain(past.map(|base| (base, true)));
    forms.find_map(|(base, is_past)| base.filter(|base| is_base_verb(base)).map(|base| (base, is_past)))
}

/// The calm state of a word's kind, and the state that the word names.
pub fn state(word: &str) -> Option<(&'static str, &'static str)> {
    let name = |words: &'static str| words.split(['/', ' ']).next().unwrap_or(words);
    lines("states").iter().find_map(|kind| {
        kind.split(' ').find(|state| state.split('/').any(|own| own == word)).map(|state| (name(kind), name(state)))
    })
}

/// What a unit measures. Degrees count as no unit, since a temperature is often given bare.
pub fn dimension(unit: &str) -> Option<&'static str> {
    match measure(unit)?.0 {
        "temperature" => Some(""),
        kind => ["share", "length", "mass", "volume", "time", "money"].into_iter().find(|own| *own == kind),
    }
}

/// What a unit in lower case measures, and its size in the first of that kind.
pub fn measure(unit: &str) -> Option<(&'static str, f64)> {
    lines("measures").iter().find_map(|line| {
        let mut parts = line.split(' ');
        let (kind, size) = (parts.next()?, parts.next()?);
        parts.any(|own| own == unit).then(|| (kind, size.parse().unwrap_or(0.0)))
    })
}
