//! The English and German words that commands need. In other languages a command matches word for word.

use crate::scripts::composed;
use crate::word_lists;
use crate::words::words;

word_lists! {
    /// Articles and courtesies, which a command means the same without.
    is_idle,
    is_negation,
    /// Brings a condition, a time, an exception or a second command.
    is_connective,
    opens_a_question,
    /// A small word that sets the direction of a command.
    is_particle,
    /// Makes a command one for many devices, or for the whole house.
    widens,
    /// Stands where a name might, and is a time, an amount or someone unnamed.
    is_no_name,
    leans_on_the_clock,
    points_back,
}

/// Lower case, with the German contractions of an article undone.
pub fn plain_word(word: &str) -> String {
    let word = composed(word).to_lowercase().replace('ß', "ss");
    match word.as_str() {
        "im" | "ins" => "in".to_owned(),
        "zum" | "zur" => "zu".to_owned(),
        "vom" => "von".to_owned(),
        "percent" | "prozent" => "%".to_owned(),
        _ => word,
    }
}

/// A word without its ending, and the particle of a German verb apart: "ausmachen" is "aus" and "mach".
pub fn stems(word: &str) -> Vec<&str> {
    let is_stem = |stem: &&str| stem.chars().count() >= 3 && !is_listed(stem);
    if is_listed(word) {
        return vec![word];
    }
    let split = |particle: &'static str| {
        Some((particle, word.strip_prefix(particle).filter(|verb| verb.len() > 5 && verb.ends_with("en"))?))
    };
    let (particle, rest) = words("separable_particles").find_map(split).unzip();
    let rest = rest.unwrap_or(word);
    let stem = ["en", "es", "em", "e", "s"].iter().filter_map(|ending| rest.strip_suffix(ending)).find(is_stem);
    particle.into_iter().chain([stem.unwrap_or(rest)]).collect()
}

fn is_listed(word: &str) -> bool {
    [is_idle, is_negation, is_connective, opens_a_question, is_particle, widens].iter().any(|list| list(word))
}

/// 0 for hours, 1 for minutes and 2 for seconds.
pub fn time_unit(word: &str) -> Option<usize> {
    ["hours", "minutes", "seconds"].iter().position(|list| words(list).any(|name| name == word))
}

/// From null to hundert, but for `ein`, which is also an article and "on".
pub fn german_number(word: &str) -> Option<f64> {
    let word = word.replace('ß', "ss");
    let small = |word: &str| words("numbers_to_nineteen").position(|name| name == word);
    let tens = |word: &str| words("tens_from_twenty").position(|name| name == word).map(|at| 20 + 10 * at);
    let compound = || {
        let (unit, ten) = word.split_once("und")?;
        Some(if unit == "ein" { 1 } else { small(unit)? } + tens(ten)?)
    };
    small(&word).or_else(|| tens(&word)).or_else(compound).map(|number| number as f64)
}
