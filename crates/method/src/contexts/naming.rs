//! Names contexts after their instructions, so that people can tell them apart.

use super::Frame;
use super::frame::HOLE;
use crate::conversation::{CLOCK, Conversation, Role};
use std::collections::{HashMap, HashSet};

const NAME_CHARS_MAX: usize = 70;
const DIFFERENCE_CHARS_MAX: usize = 50;
/// A difference inside a sentence is shown with so many words before it.
const LEAD_WORDS: usize = 2;
const TOOLS_SHOWN: usize = 3;

fn shortened(text: &str, most: usize) -> String {
    let Some((end, _)) = text.char_indices().nth(most) else { return text.to_owned() };
    let end = text[..end].rfind(' ').filter(|space| *space > end / 2).unwrap_or(end);
    format!("{}…", text[..end].trim_end_matches([',', ';', ':']))
}

/// Without the Markdown marks and XML tags around it. A tag at its end that closes nothing is a placeholder, and stays.
fn bare(mut part: &str) -> &str {
    loop {
        part = part.trim_matches(|c: char| c.is_whitespace() || "#*-_=`.:".contains(c));
        let opened = part.strip_prefix('<').and_then(|rest| rest.split_once('>')).map(|(_, rest)| rest);
        let closed = || part.strip_suffix('>')?.rsplit_once("</").map(|(rest, _)| rest);
        match part.strip_prefix('>').or(opened).or_else(closed) {
            Some(rest) => part = rest,
            None => return part,
        }
    }
}

/// Those that have a word in them.
fn sentences(text: &str) -> impl Iterator<Item = String> {
    let parts = text.lines().flat_map(|line| line.split(". ")).flat_map(|part| part.split(['。', '！']));
    parts.map(bare).filter(|part| part.contains(char::is_alphabetic)).map(|part| {
        Vec::from_iter(part.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty()))
            .join(" ")
    })
}

/// "You are a ticket router" gives "Ticket router". `None` for a mere assistant, which says nothing of the job.
fn without_the_persona(sentence: &str) -> Option<String> {
    let openings = ["You are an ", "You are a ", "You are the ", "You're an ", "You're a "];
    let Some(role) = openings.into_iter().find_map(|opening| sentence.strip_prefix(opening)) else {
        return Some(sentence.to_owned());
    };
    let is_generic = role.ends_with("assistant") && role.split(' ').count() <= 3;
    let first = role.chars().next().filter(|_| !is_generic)?;
    Some(first.to_uppercase().chain(role.chars().skip(1)).collect())
}

fn tools(definition: &Conversation) -> Option<String> {
    let options = definition.options();
    let names =
        options["tools"].as_array()?.iter().filter_map(|tool| tool.get("function").unwrap_or(tool)["name"].as_str());
    Some(Vec::from_iter(names.take(TOOLS_SHOWN)).join(", ")).filter(|names| !names.is_empty())
}

fn plain_name(definition: &Conversation, sentences: &[String]) -> String {
    // A heading or a line with the clock is no instruction.
    let is_telling =
        |own: &&String| (own.contains(' ') || !own.is_ascii()) && !own.contains(CLOCK) && !own.starts_with(HOLE);
    let task = sentences.iter().filter(is_telling).find_map(|own| without_the_persona(own));
    let name =
        task.or_else(|| tools(definition).map(|names| format!("Calls of {names}"))).or(sentences.first().cloned());
    let otherwise = match () {
        () if definition.offers_tools() => "Requests with tools",
        () if definition.wants_json() => "Requests for JSON",
        () => "Requests without instructions",
    };
    shortened(&Frame::shown(name.as_deref().unwrap_or(otherwise)), NAME_CHARS_MAX)
}

/// Its first sentence that none of the others has, from just before the word that is its own.
fn difference(own: &[String], holders: &HashMap<&str, usize>, word_holders: &HashMap<&str, usize>) -> Option<String> {
    let words = Vec::from_iter(own.iter().find(|sentence| holders[sentence.as_str()] == 1)?.split(' '));
    let start = words.iter().position(|word| word_holders[word] == 1).unwrap_or(0).saturating_sub(LEAD_WORDS);
    let text = shortened(&Frame::shown(&words[start..].join(" ")), DIFFERENCE_CHARS_MAX);
    Some(if start > 0 { format!("…{text}") } else { text })
}

/// In how many of the sets each item is.
fn holders<'a>(sets: impl Iterator<Item = HashSet<&'a str>>) -> HashMap<&'a str, usize> {
    let mut counts = HashMap::new();
    sets.flatten().for_each(|item| *counts.entry(item).or_default() += 1);
    counts
}

/// One for each. Those that begin alike also say where they differ, if their texts do.
pub fn names(definitions: &[Conversation]) -> Vec<String> {
    let written = |own: &Conversation| {
        Vec::from_iter(
            own.turns.iter().filter(|(role, _)| *role != Role::Assistant).flat_map(|(_, text)| sentences(text)),
        )
    };
    let texts = Vec::from_iter(definitions.iter().map(written));
    let mut names = Vec::from_iter(definitions.iter().zip(&texts).map(|(own, sentences)| plain_name(own, sentences)));
    let mut namesakes = HashMap::<String, Vec<usize>>::new();
    names.iter().enumerate().for_each(|(at, name)| namesakes.entry(name.clone()).or_default().push(at));
    for group in namesakes.values().filter(|group| group.len() > 1) {
        let of_sentences = holders(group.iter().map(|at| texts[*at].iter().map(String::as_str).collect()));
        let of_words = holders(group.iter().map(|at| texts[*at].iter().flat_map(|own| own.split(' ')).collect()));
        for &at in group {
            let own = difference(&texts[at], &of_sentences, &of_words);
            names[at].extend(own.map(|own| format!(" · {own}")));
        }
    }
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    fn named(instructions: &[&str]) -> Vec<String> {
        names(&Vec::from_iter(instructions.iter().map(|own| Conversation::single(Some(own), "").context(false))))
    }

    #[test]
    fn the_name_is_the_first_sentence_that_says_what_the_job_is() {
        for (instructions, name) in [
            ("You are a helpful assistant. Sort the ticket into a queue. Be brief.", "Sort the ticket into a queue"),
            ("# Role\nYou are an invoice reader for Acme.\nReply in JSON.", "Invoice reader for Acme"),
            ("It is 08:10 on 2026-03-05.\nTranslate to French:", "Translate to French"),
            ("<task>\n**Extrahiere die Adresse.**\n</task>", "Extrahiere die Adresse"),
            ("<role kind=\"main\">\n<task>You are a ticket router.</task>", "Ticket router"),
            ("> Translate into <language>", "Translate into <language>"),
            ("把工单分类。只回答类别。", "把工单分类"),
            ("You are a helpful assistant.", "You are a helpful assistant"),
        ] {
            assert_eq!(named(&[instructions]), [name]);
        }
        assert_eq!(names(&[Conversation::single(None, "").context(false)]), ["Requests without instructions"]);
    }

    #[test]
    fn contexts_with_one_long_preamble_are_told_apart() {
        let preamble = "Follow the rules of the house. ".repeat(30);
        let all = ["Danish", "Dutch"].map(|own| format!("{preamble}Always write the whole reply in {own} only."));
        let ends = ["…reply in Danish only", "…reply in Dutch only"];
        assert_eq!(named(&[&all[0], &all[1]]), ends.map(|end| format!("Follow the rules of the house · {end}")));
    }

    #[test]
    fn any_text_gives_one_short_line() {
        let (mut random, pieces) =
            (fastrand::Rng::with_seed(1), ["You are a ", "é", "語", ". ", "\n", "\u{1b}", "#", " ", "word", HOLE]);
        for _ in 0..2_000 {
            let mut text = || String::from_iter((0..random.usize(..120)).map(|_| pieces[random.usize(..pieces.len())]));
            for name in named(&[&text(), &text()]) {
                assert!((1..130).contains(&name.chars().count()) && !name.contains(char::is_control), "{name:?}");
            }
        }
    }
}
