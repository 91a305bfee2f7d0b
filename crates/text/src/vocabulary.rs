//! Small lists of English words. They name things and make guards stricter; none makes one looser.

mod lists {
    crate::word_lists! {
        filler,
        negations,
        further_steps,
        operations,
        directives,
        pointers,
        cased_units,
        great,
        small,
        abbreviates_great,
        abbreviates_small,
        amount_questions,
        codes,
    }
}

/// Carries little of a request's meaning.
pub fn is_filler(word: &str) -> bool {
    lists::filler(word)
}

/// Turns a request into another one: a negation, a further step, an order.
pub fn is_instruction(word: &str) -> bool {
    lists::negations(word) || lists::further_steps(word) || is_an_operation(word)
}

/// Asks for a further step wherever it stands. Other instructions are also common in small talk.
pub fn is_an_operation(word: &str) -> bool {
    lists::operations(word)
}

/// Says how data is to be treated, and is seldom data itself.
pub fn is_directive(word: &str) -> bool {
    lists::negations(word) || lists::directives(word)
}

/// Points to a name, or goes with one, without being one.
pub fn is_pointer(word: &str) -> bool {
    lists::pointers(word)
}

pub fn is_cased_unit(word: &str) -> bool {
    word.len() <= 4 && word.starts_with(['m', 'k', 'g', 't']) && lists::cased_units(word)
}

pub fn is_unit(word: &str) -> bool {
    unit(word).is_some()
}

/// The same for all spellings of a unit.
pub fn unit(word: &str) -> Option<&'static str> {
    crate::words::group("units", word)
}

/// `Some(true)` for "larger" and its like, `Some(false)` for "smaller" and its like.
pub fn direction(word: &str) -> Option<bool> {
    lists::great(word).then_some(true).or(lists::small(word).then_some(false))
}

/// The direction that an abbreviation starts with.
pub fn abbreviated_direction(word: &str) -> Option<bool> {
    lists::abbreviates_great(word).then_some(true).or(lists::abbreviates_small(word).then_some(false))
}

/// Yes or no cannot answer it.
pub fn asks_for_an_amount(word: &str) -> bool {
    lists::amount_questions(word)
}

/// Cannot stand where a name or an item that does not matter stood.
pub fn changes_meaning(word: &str) -> bool {
    is_instruction(word) || is_unit(word) || direction(word).is_some()
}

/// The digits after it identify something, and are no amount.
pub fn names_a_code(word: &str) -> bool {
    lists::codes(word)
}
