//! Where the "and" of "two hundred and fifty" may as well part two items of a list, or the reverse.

use super::{Filling, SlotKind};
use habitus_text::Token;

fn has_and(text: &str) -> bool {
    text.split_whitespace().any(|word| word.eq_ignore_ascii_case("and"))
}

/// Words that can be read as one number or as two.
pub fn ambiguous<'a>(fillings: &[Filling<'a>]) -> Option<&'a str> {
    let mut lists = fillings.iter().filter(|filling| filling.kind == SlotKind::Numbers);
    lists.find_map(may_be_one).or_else(|| may_be_two(fillings))
}

/// Two items such as "two hundred and 50" or "two thousand, five hundred".
fn may_be_one<'a>(list: &Filling<'a>) -> Option<&'a str> {
    let numbers: Vec<_> = list.tokens.iter().filter_map(|token| Some((token, token.numeral()?))).collect();
    numbers.windows(2).find_map(|pair| {
        let ((first, _), (second, rest)) = (pair[0], pair[1]);
        let words = list.source[first.start..first.end].to_lowercase();
        let (_, scale) =
            [("hundred", 100.0), ("thousand", 1000.0)].into_iter().find(|(end, _)| words.ends_with(end))?;
        let gap = list.source[first.end..second.start].trim();
        // A comma before digits parts items, unless the list's "and" has already come.
        let comma_joins = rest.width == 0 && scale > 100.0
            || list.tokens.iter().any(|token| token.key == "and" && token.start < first.start);
        let joins = gap.eq_ignore_ascii_case("and") || gap.starts_with(',') && comma_joins;
        (joins && (1.0..scale).contains(&rest.value.float())).then(|| &list.source[first.start..second.end])
    })
}

fn may_be_two<'a>(fillings: &[Filling<'a>]) -> Option<&'a str> {
    let source = fillings.first()?.source;
    let tokens = fillings.iter().filter(|filling| filling.kind != SlotKind::Text).flat_map(|filling| filling.tokens);
    let numbers: Vec<&Token> = tokens.filter(|token| token.numeral().is_some()).collect();
    // What parts a number from the one before, if they are items of one list.
    let separator = |at: usize| {
        let gap = &source[numbers.get(at.checked_sub(1)?)?.end..numbers.get(at)?.start];
        let words = gap.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
        words.into_iter().all(has_and).then_some(gap)
    };
    (0..numbers.len()).find_map(|at| {
        let words = Some(&source[numbers[at].start..numbers[at].end]).filter(|words| has_and(words))?;
        let before: Vec<&str> = (0..=at).rev().map_while(separator).collect();
        let after: Vec<&str> = (at + 1..).map_while(separator).collect();
        let takes_the_lists_and =
            after.is_empty() && before.first().is_some_and(|gap| gap.contains([',', ';']) && !has_and(gap));
        let list_repeats_and = before.iter().chain(&after).filter(|gap| has_and(gap)).count() > 1;
        (takes_the_lists_and || list_repeats_and).then_some(words)
    })
}
