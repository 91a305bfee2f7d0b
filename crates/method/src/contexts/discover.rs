//! Finds the frames that requests share, by anti-unifying their lines and sentences.
//!
//! A sentence that varies is kept whole, so templates still see the words around each value.

use super::frame::{Frame, HOLE};
use crate::conversation::{Conversation, Role, has_clock};
use crate::folds::hash;
use crate::home_assistant::DEVICES;
use crate::stats::tally;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

/// A frame needs this many different requests.
const MEMBERS_MIN: usize = 5;
/// It must fix this many more words than the context that they have. Templates handle shorter wrappers.
const GAIN_WORDS_MIN: usize = 12;
/// Requests whose instructions all differ have no context to speak of, so little is enough.
const FIRST_WORDS_MIN: usize = 2;
/// Around this much variable text, a frame that few requests have must be the first, and fix this many words.
/// Under instructions that say what the job is, a third as much text is enough.
const LONG_WORDS: usize = 60;
const LONG_GAIN_WORDS_MIN: usize = 40;

/// Two instructions that differ in a sentence are an edit, and this many are a variable.
const VARIANTS_MIN: usize = 3;

/// A heading that has this many different texts after it marks a variable, such as a query that comes with many passages.
const SLOT_VALUES_MIN: usize = 10;

fn heading(segment: &str) -> Option<&str> {
    segment.split_once(": ").map(|(heading, _)| heading).filter(|heading| heading.split_whitespace().count() <= 3)
}

/// Lines and sentences, each with the spacing after it.
fn segments(text: &str) -> Vec<&str> {
    let (mut found, mut start, mut previous, mut has_ended) = (Vec::new(), 0, ' ', false);
    for (at, character) in text.char_indices() {
        if has_ended && !character.is_whitespace() {
            found.push(&text[start..at]);
            (start, has_ended) = (at, false);
        }
        has_ended |= character == '\n' || character.is_whitespace() && ".?!".contains(previous);
        has_ended |= "。？！".contains(character);
        previous = character;
    }
    found.push(&text[start..]);
    found
}

/// For each of a text's segments, a digest of all the others.
fn with_one_hole(text: &str) -> impl Iterator<Item = u64> {
    let digests: Vec<u64> =
        segments(text).iter().enumerate().map(|(at, part)| hash(&[&at.to_string(), part])).collect();
    let all = digests.iter().fold(0, |all, own| all ^ own);
    digests.into_iter().map(move |own| all ^ own)
}

/// The number of a turn, a segment of it, and how often that came before. A ticket may repeat a sentence of a
/// few-shot example.
type Key<'a> = (usize, &'a str, usize);

/// Each segment with its key.
fn keyed(turn: usize, text: &str) -> impl Iterator<Item = (Key<'_>, &str)> {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    segments(text).into_iter().map(move |part| {
        let count = counts.entry(part.trim_end()).and_modify(|count| *count += 1).or_default();
        ((turn, part.trim_end(), *count), part)
    })
}

fn keys(request: &Conversation) -> BTreeSet<Key<'_>> {
    request.turns.iter().enumerate().flat_map(|(turn, (_, text))| keyed(turn, text)).map(|(key, _)| key).collect()
}

/// A few fixed words on a line with a hole belong to the request, and other requests will word them differently.
fn widen_holes(line: &mut [(bool, &str)]) {
    if line.iter().all(|(is_fixed, _)| *is_fixed) {
        return;
    }
    for run in line.split_mut(|(is_fixed, _)| !is_fixed) {
        if run.iter().map(|(_, part)| part.split_whitespace().count()).sum::<usize>() < GAIN_WORDS_MIN {
            run.iter_mut().for_each(|(is_fixed, _)| *is_fixed = false);
        }
    }
}

/// The request with a hole for each run of segments that are not fixed.
fn frame(request: &Conversation, fixed: &BTreeSet<Key>) -> Option<Frame> {
    let mut shape = Conversation { turns: Vec::new(), tools: request.tools.clone(), extras: None };
    for (turn, (role, text)) in request.turns.iter().enumerate() {
        // A date in the last message will be another tomorrow.
        let is_dated = |part: &str| turn + 1 == request.turns.len() && has_clock(part);
        let mut marked: Vec<(bool, &str)> =
            keyed(turn, text).map(|(key, part)| (fixed.contains(&key) && !is_dated(part), part)).collect();
        marked.split_inclusive_mut(|(_, part)| part.contains('\n')).for_each(widen_holes);
        let mut text = String::new();
        for run in marked.chunk_by(|a, b| !a.0 && !b.0) {
            match run[run.len() - 1] {
                (true, part) => text += part,
                // What the model or a tool said earlier is no caller's variable: this is a chat.
                (false, _) if matches!(role, Role::Assistant | Role::Tool) => return None,
                (false, part) => text += &format!("{HOLE}{}", &part[part.trim_end().len()..]),
            }
        }
        shape.turns.push((*role, text));
    }
    Some(Frame(shape))
}

/// Long texts share stock sentences, such as a greeting, and those make no context. The pair counts words.
fn is_stock(
    explained: &[Option<usize>],
    members: usize,
    before: Option<usize>,
    (fixed, variable): (usize, usize),
) -> bool {
    variable >= if before > Some(0) { LONG_WORDS / 3 } else { LONG_WORDS }
        && (fixed < before.unwrap_or(0) + LONG_GAIN_WORDS_MIN || before > Some(0))
        && 2 * members < explained.iter().filter(|other| **other == before).count()
}

/// The frames that these masked, different requests share, beyond those that are known.
pub fn discover(requests: &[Conversation], known: &[Frame]) -> Vec<Frame> {
    // What follows a tool's result is read with the request that began it.
    let requests: Vec<&Conversation> =
        requests.iter().filter(|request| request.turns.last().is_some_and(|(role, _)| *role != Role::Tool)).collect();
    let instructions = |request: &&Conversation| request.opening(false).turns.into_iter().map(|turn| turn.1).collect();
    let instructions: Vec<String> = requests.iter().map(instructions).collect();
    let sharing = tally(instructions.iter());
    // An agent that is told which of a few regions or tenants it serves is one agent.
    let of_agents =
        requests.iter().zip(&instructions).filter(|(request, own)| request.offers_tools() && !own.contains(DEVICES));
    let variants =
        tally(BTreeSet::from_iter(of_agents.map(|(_, own)| own)).into_iter().flat_map(|own| with_one_hole(own)));
    let has_variants = |own: &str| with_one_hole(own).any(|key| variants.get(&key) >= Some(&VARIANTS_MIN));
    let varying: BTreeSet<&String> =
        sharing.keys().copied().filter(|own| !variants.is_empty() && has_variants(own)).collect();
    // For each request, the words that its present context fixes.
    let mut explained: Vec<Option<usize>> = (requests.iter().zip(&instructions))
        .map(|(request, own)| {
            // Its instructions are no context for a reply that may lean on earlier turns.
            let is_shared =
                !request.has_history() && (own.is_empty() || sharing[own] >= MEMBERS_MIN && !varying.contains(own));
            let plain = is_shared.then(|| own.split_whitespace().count());
            let frames = known.iter().filter(|frame| frame.variable_text(request).is_some());
            frames.map(Frame::fixed_words).chain(plain).max()
        })
        .collect();

    let keys: Vec<BTreeSet<Key>> = requests.iter().map(|request| keys(request)).collect();
    let mut holders: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (at, request) in requests.iter().enumerate() {
        let layout = (request.turns.len(), request.instructions(), &request.tools);
        keys[at].iter().for_each(|key| holders.entry((*key, layout)).or_default().push(at));
    }
    let spread = tally(keys.iter().flatten());
    let is_own = |key: &Key, members: &[usize]| spread[&key] < 2 * members.len();
    let families: BTreeSet<_> =
        holders.into_values().filter(|all| all.len() >= MEMBERS_MIN).map(|all| (Reverse(all.len()), all)).collect();

    let mut values: BTreeMap<(usize, &str), BTreeSet<&str>> = BTreeMap::new();
    for (turn, part, _) in keys.iter().flatten() {
        heading(part).into_iter().for_each(|own| _ = values.entry((*turn, own)).or_default().insert(*part));
    }

    let length = |request: &&Conversation| request.turns.last().map_or(0, |(_, text)| text.split_whitespace().count());
    let (lengths, mut found) = (Vec::from_iter(requests.iter().map(length)), Vec::new());
    for (_, members) in families {
        let is_shared = |key: &&Key| members[1..].iter().all(|member| keys[*member].contains(key));
        let fixed: BTreeSet<Key> = keys[members[0]].iter().filter(is_shared).copied().collect();
        let is_a_value = |key: &Key| heading(key.1).is_some_and(|own| values[&(key.0, own)].len() >= SLOT_VALUES_MIN);
        // One of a pair recurs only in a few requests. A few-shot example under the same heading is in most.
        if SLOT_VALUES_MIN * members.len() <= 2 * requests.len()
            && fixed.iter().filter(|key| is_own(key, &members)).any(is_a_value)
        {
            continue;
        }
        let most: usize = fixed.iter().map(|(_, part, _)| part.split_whitespace().count()).sum();
        let gains =
            |words: usize, before: Option<usize>| words >= before.map_or(FIRST_WORDS_MIN, |n| n + GAIN_WORDS_MIN);
        // Shapes are slow to make, and none fixes more than `most`.
        let may_join = |member: &&usize| {
            let (before, variable) = (explained[**member], lengths[**member].saturating_sub(most));
            gains(most, before) && !is_stock(&explained, members.len(), before, (most, variable))
        };
        if members.iter().filter(may_join).take(MEMBERS_MIN).count() < MEMBERS_MIN {
            continue;
        }
        // Members may differ in where they have holes, so a few are tried as the model.
        let mut shapes: Vec<Frame> =
            members.iter().take(MEMBERS_MIN).filter_map(|member| frame(requests[*member], &fixed)).collect();
        shapes.sort_by_cached_key(|shape| {
            Reverse(members.iter().filter_map(|member| shape.variable_text(requests[*member])).count())
        });
        for shape in shapes {
            let words = shape.fixed_words();
            let joins = |member: &usize| {
                let (before, text) = (explained[*member], shape.variable_text(requests[*member]).unwrap_or_default());
                let is_stock = is_stock(&explained, members.len(), before, (words, text.split_whitespace().count()));
                // An agent's steps are learned together, however its users open.
                let is_an_opening =
                    requests[*member].offers_tools() && 2 * members.len() < sharing[&instructions[*member]];
                gains(words, before) && !text.is_empty() && !is_stock && !is_an_opening
            };
            let joining: Vec<usize> = members.iter().copied().filter(joins).collect();
            if joining.len() >= MEMBERS_MIN {
                joining.into_iter().for_each(|member| explained[member] = Some(words));
                found.push(shape);
            }
        }
    }
    found
}

/// The share of their words that two contexts have in common.
pub fn likeness(a: &Conversation, b: &Conversation) -> f64 {
    fn words(context: &Conversation) -> BTreeSet<&str> {
        context.turns.iter().flat_map(|(_, text)| text.split_whitespace()).collect()
    }
    let (a, b) = (words(a), words(b));
    a.intersection(&b).count() as f64 / a.union(&b).count().max(1) as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    const RULES: &str = "You work out postage for a small shop. Never explain, and never round up.";

    fn only_frame(requests: &[Conversation]) -> Frame {
        let mut found = discover(requests, &[]);
        assert_eq!(found.len(), 1, "{found:#?}");
        assert_eq!(discover(requests, &found), []);
        found.remove(0)
    }

    #[test]
    fn variable_text_is_found_in_the_middle_of_a_message() {
        let wrapped = |text: &str| Conversation::single(None, &format!("{RULES}\n{text}\nReply with the price."));
        let frame = only_frame(&(1..9).map(|n| wrapped(&format!("Parcel: {n} kg"))).collect::<Vec<_>>());
        assert_eq!(frame.variable_text(&wrapped("Parcel: 3 kg. It is wet.")).unwrap(), "Parcel: 3 kg. It is wet.");
        let other_ending = Conversation::single(None, &format!("{RULES}\nParcel: 3 kg\nReply with the weight."));
        assert_eq!(frame.variable_text(&other_ending), None);
    }

    #[test]
    fn a_short_question_beside_the_variable_text_is_no_part_of_the_frame() {
        let wrapped = |text: &str| Conversation::single(None, &format!("{RULES}\n{text}\nReply with the price."));
        let frame = only_frame(&(1..9).map(|n| wrapped(&format!("It has {n} kg. How much?"))).collect::<Vec<_>>());
        assert_eq!(frame.variable_text(&wrapped("Postage for 3 kg?")).unwrap(), "Postage for 3 kg?");
    }

    #[test]
    fn variable_text_is_found_in_the_instructions() {
        let at = |n: u8| Conversation::single(Some(&format!("{RULES} The parcel has {n} kg.")), &format!("Zone {n}?"));
        let frame = only_frame(&(1..9).map(at).collect::<Vec<_>>());
        assert_eq!(frame.variable_text(&at(40)).unwrap(), "The parcel has 40 kg. | Zone 40?");
    }

    #[test]
    fn fixed_turns_are_a_context_and_chats_are_not() {
        let chat = |reply: String, last: u8| Conversation {
            turns: vec![(Role::User, RULES.to_owned()), (Role::Assistant, reply), (Role::User, format!("{last} kg"))],
            tools: None,
            extras: None,
        };
        let few_shot: Vec<_> = (1..9).map(|n| chat("Ready.".to_owned(), n)).collect();
        assert_eq!(only_frame(&few_shot).without_holes(), Some(few_shot[0].context(true)));
        assert_eq!(discover(&(1..9).map(|n| chat(format!("Reply {n}"), n)).collect::<Vec<_>>(), &[]), []);
    }

    #[test]
    fn a_text_that_is_paired_with_several_others_is_no_context() {
        let pair = |n: u8| {
            let query =
                format!("Query: how do I keep plant number {} alive through a long and very dry winter indoors", n / 6);
            Conversation::single(Some(RULES), &format!("{query}\nPassage: water it {n} times"))
        };
        assert_eq!(discover(&(0..90).map(pair).collect::<Vec<_>>(), &[]), []);
    }

    #[test]
    fn shared_instructions_and_short_wrappers_need_no_frame() {
        let asked = |n: u8| Conversation::single(Some(RULES), &format!("Parcel: {n} kg. How much?"));
        assert_eq!(discover(&(1..30).map(asked).collect::<Vec<_>>(), &[]), []);
    }
}
