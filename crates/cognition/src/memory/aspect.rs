//! Which aspect of its subject a statement is about: its place, colour, size, day, name or doings.

use super::claim::{Claim, Holds};
use super::vocabulary::{
    changes_an_amount, dimension, happens_once, is_a_parent, is_a_people, is_a_shared_role, is_a_sole_role,
    is_an_attribute, is_article, is_colour, is_determiner, is_no_place, is_place_word, is_shade, moves_a_thing,
    precedes_an_amount, recurs, sets_a_value, state, takes_several, verb,
};
use super::words::{TypedWord, joined, stem};

habitus_text::word_lists! {
    is_a_quality,
    joins_a_time,
    opens_a_place_value,
    opens_a_state,
    opens_an_amount,
    says_where,
}

pub const PLACE: &str = "place";
pub const STATE: &str = "state ";
const AMOUNT: &str = "amount";

pub struct ClaimSubject {
    words: Vec<TypedWord>,
    /// It has no article, and each word is capitalised.
    pub is_a_name: bool,
}

impl ClaimSubject {
    pub fn new(label: &[TypedWord], words: &[TypedWord]) -> Option<Self> {
        let is_a_name = words.iter().all(TypedWord::is_capital) && !words.iter().any(|word| is_determiner(&word.key));
        // "The colour of the kayak" is "the kayak's colour".
        let (head, owner) = words.split_at(words.iter().position(|word| word.key == "of").unwrap_or(words.len()));
        let mut words: Vec<TypedWord> = label.iter().chain(owner.iter().skip(1)).chain(head).cloned().collect();
        words.retain(|word| !is_determiner(&word.key));
        if words.last().is_some_and(|head| is_an_attribute(&head.key) || is_a_sole_role(&head.key)) {
            words.retain(|word| !["new", "current"].contains(&word.key.as_str()));
        }
        words.iter_mut().filter(|word| word.key == "we").for_each(|word| *word = TypedWord::plain("i"));
        (!words.is_empty()).then_some(Self { words, is_a_name })
    }

    fn head(&self) -> &str {
        self.words.last().map_or("", |word| &word.key)
    }

    pub fn is_a_person(&self) -> bool {
        let is_a_role =
            |word: &TypedWord| [is_a_shared_role, is_a_sole_role, is_a_parent].iter().any(|is_it| is_it(&word.key));
        self.head() == "i"
            || self.is_a_name && !is_an_attribute(self.head())
            || self.words.iter().rev().take(2).any(is_a_role)
    }

    /// The kayak, of "the kayak's colour".
    fn owner(&self) -> Self {
        let words = &self.words[..self.words.len() - 1];
        Self { words: if words.is_empty() { vec![TypedWord::plain("i")] } else { words.to_vec() }, is_a_name: false }
    }

    fn claims(&self, aspect: &str, value: &[TypedWord], holds: Holds) -> Claim {
        // The letter case of a password is part of it.
        let is_exact = aspect == "value" && self.head().starts_with("pass");
        let shown = |word: &TypedWord| match word.number() {
            _ if is_exact => word.typed.clone(),
            Some(number) if word.key.starts_with(char::is_alphabetic) => number.to_string(),
            _ => word.key.clone(),
        };
        let kept = value.iter().filter(|word| !is_article(&word.key) || value.len() == 1 || word.typed == "A");
        Claim {
            subject: joined(&self.words),
            aspect: aspect.to_owned(),
            value: kept.map(shown).collect::<Vec<_>>().join(" "),
            amount: None,
            holds,
            is_denied: false,
            is_change: false,
            is_whole: true,
        }
    }
}

fn without(words: &[TypedWord], is_an_opener: fn(&str) -> bool) -> &[TypedWord] {
    &words[words.iter().take_while(|word| is_an_opener(&word.key)).count()..]
}

pub fn named(subject: &ClaimSubject, name: &[TypedWord]) -> Claim {
    // "My cat is called Tib" may be one of two cats.
    let holds = if is_a_shared_role(subject.head()) && !["cat", "dog", "pet"].contains(&subject.head()) {
        Holds::OneIfSaid
    } else {
        Holds::One
    };
    subject.claims("name", without(name, |word| ["to", "as"].contains(&word)), holds)
}

/// Which of "day" and "hour" the words give, if they give nothing else.
fn time_aspect(words: &[TypedWord]) -> Option<&'static str> {
    let is_glue = |word: &TypedWord| joins_a_time(&word.key);
    let is_time = |word: &TypedWord| word.is_day() || word.is_hour() || word.number().is_some() || is_glue(word);
    let is_bare_hour = matches!(words, [at, _] if at.key == "at");
    if !words.iter().all(is_time) {
        None
    } else if words.iter().any(TypedWord::is_day) {
        Some("day")
    } else {
        (is_bare_hour || words.iter().any(TypedWord::is_hour)).then_some("hour")
    }
}

pub fn placed(subject: &ClaimSubject, place: &[TypedWord]) -> Claim {
    let value = without(place, opens_a_place_value);
    match time_aspect(place) {
        Some(aspect) => subject.claims(aspect, value, Holds::One),
        None => subject.claims(PLACE, value, Holds::One),
    }
}

fn frame(words: &[TypedWord], is_masked: impl Fn(usize) -> bool) -> String {
    let part = |(at, word): (usize, &TypedWord)| match dimension(&word.key) {
        _ if is_masked(at) || is_article(&word.key) => None,
        Some(dimension) if at > 0 && is_masked(at - 1) => Some(dimension.to_owned()),
        _ => Some(stem(&word.key)),
    };
    words.iter().enumerate().filter_map(part).filter(|part| !part.is_empty()).map(|part| format!(" {part}")).collect()
}

/// The first number that is a quantity. One that follows a noun, as in "bus 12", is a name.
fn measured(subject: &ClaimSubject, action: &str, words: &[TypedWord]) -> Option<Claim> {
    let words = without(words, opens_an_amount);
    let is_amount = |at: &usize| {
        let is_a_time = words.get(at + 1).is_some_and(|next| next.is_hour() || next.is_day());
        words[*at].number().is_some() && !is_a_time && (*at == 0 || precedes_an_amount(&words[at - 1].key))
    };
    let at = (0..words.len()).find(is_amount)?;
    let aspect = format!("{AMOUNT}{action}{}", frame(words, |other| other == at));
    Some(Claim { amount: words[at].number(), ..subject.claims(&aspect, words, Holds::One) })
}

/// An hour is masked before a day, so that "opens at 9 on Monday" and "opens at 10 on Sunday" both stay.
fn scheduled(subject: &ClaimSubject, action: &str, words: &[TypedWord]) -> Option<Claim> {
    let is_hour = |at: usize| {
        let is_bare = at > 0 && words[at - 1].key == "at" && words.get(at + 1).is_none_or(|next| next.key == "on");
        words[at].is_hour()
            || words[at].number().is_some() && (is_bare || words.get(at + 1).is_some_and(TypedWord::is_hour))
    };
    let is_day = |at: usize| words[at].is_day() || words[at].number().is_some() && words.iter().any(TypedWord::is_day);
    let has_hour = (0..words.len()).any(is_hour);
    if !has_hour && !words.iter().any(TypedWord::is_day) {
        return None;
    }
    let may_recur = recurs(action) || words.iter().any(|word| recurs(&word.key));
    let is_single = happens_once(action) && (!subject.is_a_person() || action != "go")
        || !subject.is_a_person() && (has_hour || !may_recur);
    let aspect = format!("time {action}{}", frame(words, |at| if has_hour { is_hour(at) } else { is_day(at) }));
    Some(subject.claims(&aspect, words, if is_single && subject.head() != "i" { Holds::One } else { Holds::OneIfSaid }))
}

fn in_a_state(subject: &ClaimSubject, value: &[TypedWord]) -> Option<Claim> {
    let [word] = without(value, opens_a_state) else {
        return None;
    };
    let (kind, state) = state(&word.key)?;
    Some(subject.claims(&format!("{STATE}{kind}"), &[TypedWord::plain(state)], Holds::One))
}

fn is_a_place(value: &[TypedWord]) -> bool {
    let is_a_kind_of_place = value.iter().all(|word| !is_no_place(&word.key));
    value.first().is_some_and(|first| is_place_word(&first.key)) && is_a_kind_of_place
}

/// What follows "is".
pub fn of_being(subject: &ClaimSubject, value: &[TypedWord]) -> Claim {
    let key = |at: usize| value.get(at).map_or("", |word| word.key.as_str());
    let value = without(value, says_where);
    let is_a_colour =
        !value.is_empty() && value.iter().all(|word| is_colour(&word.key) || is_shade(&word.key) || word.key == "and");
    let is_favourite = subject.words.iter().any(|word| word.key.starts_with("favo"));
    let is_a_quantity = matches!(value, [at, number, unit] if at.key == "at" && number.number().is_some() && dimension(&unit.key).is_some());
    if ["called", "named"].contains(&key(0)) {
        return named(subject, &value[1..]);
    }
    if let Some(claim) = in_a_state(subject, value) {
        return claim;
    }
    match subject.head() {
        _ if time_aspect(value).is_some() || is_a_place(value) && !is_a_quantity => return placed(subject, value),
        _ if is_favourite => return subject.claims("value", value, Holds::One),
        "name" => return named(&subject.owner(), value),
        "colour" | "color" if subject.words.len() > 1 => return subject.owner().claims("colour", value, Holds::One),
        _ => {}
    }
    // "The password is long" describes the password, and does not give it.
    let is_a_token = |word: &TypedWord| {
        word.is_capital() || word.key.contains(|c: char| !c.is_alphabetic()) || word.number().is_some()
    };
    let is_given = value.iter().any(is_a_token) || value.len() == 1 && !describes(key(0));
    let is_a_proper_name = |name: &[TypedWord]| {
        let is_an_origin = |word: &TypedWord| {
            is_a_people(&word.key) || ["ish", "ese", "ian"].iter().any(|end| word.key.ends_with(end))
        };
        !name.is_empty()
            && name.iter().all(|word| word.is_capital() || word.number().is_some())
            && name[0].is_capital()
            && !(name.len() == 1 && is_an_origin(&name[0]))
    };
    if is_an_attribute(subject.head()) && is_given {
        Claim { amount: value.first().and_then(TypedWord::number), ..subject.claims("value", value, Holds::One) }
    } else if is_a_colour {
        subject.claims("colour", value, Holds::One)
    } else if !subject.is_a_name && is_a_proper_name(value) {
        subject.claims("value", value, if is_a_shared_role(subject.head()) { Holds::OneIfSaid } else { Holds::One })
    } else if !subject.is_a_person() && ["a", "an"].contains(&key(0)) && is_a_proper_name(&value[1..]) {
        subject.claims("make", value, Holds::One)
    } else if key(0) == "married" && key(1) == "to" {
        subject.claims("spouse", &value[2..], Holds::One)
    } else if key(0) == "living" {
        of_doing(subject, "live", false, &value[1..])
    } else if key(0) == "working" {
        of_doing(subject, "work", false, &value[1..])
    } else {
        scheduled(subject, "be", value)
            .or_else(|| measured(subject, "", value))
            .unwrap_or_else(|| subject.claims("is", value, Holds::Several))
    }
}

fn describes(word: &str) -> bool {
    is_a_quality(word) || word.ends_with("ed") || word.ends_with("ing")
}

/// What follows any other verb, which is given in its plain form.
pub fn of_doing(subject: &ClaimSubject, action: &str, is_past: bool, rest: &[TypedWord]) -> Claim {
    let first = rest.first().map_or("", |word| word.key.as_str());
    let goal = rest.iter().rposition(|word| ["to", "into"].contains(&word.key.as_str())).map(|at| &rest[at..]);
    let found = match (action, goal) {
        ("move" | "relocate", Some(goal)) if subject.is_a_person() && time_aspect(goal).is_none() => {
            Some(subject.claims("home", &goal[1..], Holds::One))
        }
        ("move" | "relocate", Some(goal)) => Some(placed(subject, goal)),
        ("rename", _) => Some(named(subject, rest)),
        ("paint", _) if is_past => Some(of_being(subject, rest)).filter(|claim| claim.aspect == "colour"),
        ("turn" | "switch" | "go" | "get", None) if is_past => in_a_state(subject, rest),
        (_, Some(goal)) if is_past && (sets_a_value(action) || changes_an_amount(action)) && subject.head() != "i" => {
            Some(of_being(subject, &goal[1..]))
        }
        _ if changes_an_amount(action)
            && !subject.is_a_person()
            && rest.first().and_then(TypedWord::number).is_some() =>
        {
            Some(of_being(subject, rest))
        }
        _ if moves_a_thing(action) && is_past && !subject.is_a_person() && is_a_place(rest) => {
            Some(placed(subject, rest))
        }
        _ if is_past => None,
        ("live", _) if ["in", "at", "on"].contains(&first) && is_a_place(rest) => Some(match subject.is_a_person() {
            true => subject.claims("home", &rest[1..], Holds::One),
            false => placed(subject, rest),
        }),
        ("work", _) if ["at", "for"].contains(&first) && rest.get(1).is_some_and(TypedWord::is_capital) => {
            Some(subject.claims("employer", &rest[1..], Holds::One))
        }
        ("work", _) if first == "as" => Some(subject.claims("job", &rest[1..], Holds::One)),
        _ => scheduled(subject, action, rest).or_else(|| measured(subject, &format!(" {action}"), rest)),
    };
    found.unwrap_or_else(|| {
        let is_open = is_past || takes_several(action) || verb(action).is_none();
        let link = if is_place_word(first) || ["to", "with", "for"].contains(&first) { first } else { "" };
        let aspect = format!("{} {action} {link}", if is_past { "did" } else { "does" });
        subject.claims(aspect.trim_end(), rest, if is_open { Holds::Several } else { Holds::OneIfSaid })
    })
}
