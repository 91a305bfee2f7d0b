//! The two cases in which a statement needs no place beside an earlier one: it has the same words, or it is a
//! sensor's next reading of the same quantity.

use super::aspect::PLACE;
use super::claim::{Claim, Holds};
use super::vocabulary::{
    changes_an_amount, dimension, is_auxiliary, is_copula, is_place_word, precedes_an_amount, verb,
};
use super::words::{TypedWord, joined, words};

/// Spacing, commas, stops and the letter case of plain words may differ. A code must be the same to the letter.
pub fn has_same_words(one: &str, other: &str) -> bool {
    let plain = |word: &str| {
        let word = word.trim_end_matches(['.', ',']).replace('’', "'");
        if word.chars().all(|c| c.is_alphabetic() || "':".contains(c)) { word.to_lowercase() } else { word }
    };
    one.split_whitespace().map(plain).eq(other.split_whitespace().map(plain))
}

/// The numbers that may name a thing and not measure it, as in "Parcel 12 delivered" and "Motion in zone 3".
pub fn naming_numbers(words: &[TypedWord]) -> Vec<&str> {
    let gives_an_amount = |key: &str| {
        [is_copula, is_auxiliary, precedes_an_amount].iter().any(|is_it| is_it(key))
            || verb(key).is_some_and(|(plain, _)| changes_an_amount(plain))
    };
    let is_a_unit = |word: &TypedWord| {
        let is_a_symbol = word.key.len() <= 3 || word.is_capital() || !word.key.chars().all(char::is_alphabetic);
        dimension(&word.key).is_some() || is_a_symbol && !is_copula(&word.key) && word.number().is_none()
    };
    let is_a_name = |at: &usize| {
        let before = &words[at - 1].key;
        let is_in_a_place = *at > 1 && is_place_word(&words[at - 2].key);
        words[*at].key.chars().all(|c| c.is_ascii_digit())
            && before.chars().all(char::is_alphabetic)
            && !gives_an_amount(before)
            && words.get(at + 1).map_or(is_in_a_place, |next| next.key == ":" || !is_a_unit(next))
    };
    (1..words.len()).filter(is_a_name).map(|at| words[at].key.as_str()).collect()
}

/// Its words, without numbers.
pub fn outline(words: &[TypedWord]) -> String {
    joined(&words.iter().filter(|word| word.number().is_none()).cloned().collect::<Vec<_>>())
}

/// Of two reports by one source on one topic: whether only an amount or a state differs.
pub fn is_next_reading(earlier: &str, later: &str) -> bool {
    let is_a_reading = |claim: &Claim| {
        claim.amount.is_some() || claim.holds == Holds::One && claim.aspect != PLACE && !claim.value.contains(' ')
    };
    let (before, after) = (words(earlier), words(later));
    naming_numbers(&before) == naming_numbers(&after)
        && (outline(&before) == outline(&after)
            || Claim::of_reading(earlier).is_some_and(|claim| claim.is_whole && is_a_reading(&claim))
                && Claim::of_reading(later).is_some_and(|claim| is_a_reading(&claim)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_same_words_are_one_fact() {
        assert!(has_same_words("My kayak is green", "my  kayak is GREEN."));
        for (one, other) in [
            ("The key is in the box.", "The key is on the box."),
            ("Anna keeps the invoices in the safe.", "Tom keeps the invoices in the safe."),
            ("The voucher is ab12", "The voucher is AB12"),
            ("The password is tulip", "The password is tulip!"),
        ] {
            assert!(!has_same_words(one, other), "{other}");
        }
    }

    #[test]
    fn a_reading_replaces_only_one_of_the_same_quantity() {
        for (earlier, later) in [
            ("Hall temperature is 20.1 °C", "Hall temperature dropped to 18 °C"),
            ("Humidity 55", "Humidity 60"),
            ("Room 3 temperature is 20", "Room 3 temperature is 21"),
            ("Der Flur hat 20 Grad", "Der Flur hat 21 Grad"),
            ("The shed door is locked", "Shed door unlocked"),
            ("Washer is Spinning", "Washer is rinsing"),
        ] {
            assert!(is_next_reading(earlier, later), "{later}");
        }
        for (earlier, later) in [
            ("Parcel 123 delivered", "Parcel 456 delivered"),
            ("Motion in zone 3", "Motion in zone 4"),
            ("Gran is on warfarin", "Gran is on metformin"),
            ("The door is open and the window is broken", "The door is closed"),
            ("Boiler is making a noise", "Boiler is due a service"),
        ] {
            assert!(!is_next_reading(earlier, later), "{later}");
        }
    }
}
