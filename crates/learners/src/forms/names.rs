//! What the prompt says of the labels: which there are, and what each means.

use habitus_method::tools::Call;

const NAME_WORDS_MAX: usize = 10;

/// A label that the prompt lists.
#[derive(Debug, PartialEq)]
pub struct Listed {
    /// Its words, in small letters with a space between.
    pub name: String,
    pub description: String,
}

pub fn words_of_name(value: &str) -> String {
    Call::tool_words(value).join(" ")
}

/// A label such as `card_arrival` is one more example of itself.
pub fn is_telling(name: &str) -> bool {
    let is_long = name.chars().filter(|c| c.is_alphabetic()).count() >= 3;
    is_long && name.split(' ').count() <= NAME_WORDS_MAX && !["true", "false", "null", "yes"].contains(&name)
}

/// Such as `- billing: invoices and fees`, or `3. billing (invoices and fees)`.
fn item(text: &str) -> Listed {
    let text = text.trim();
    let is_a_number = |head: &str| head.strip_suffix(['.', ')']).is_some_and(|head| head.parse::<u32>().is_ok());
    let text = text.split_once(' ').filter(|(head, _)| is_a_number(head)).map_or(text, |(_, rest)| rest);
    let end = [": ", " - ", " – ", " — ", " (", " = "].iter().filter_map(|mark| text.find(mark)).min();
    let (name, description) = text.split_at(end.unwrap_or(text.len()));
    let description = description.trim_matches(|c: char| !c.is_alphanumeric()).to_owned();
    Listed { name: words_of_name(name), description }
}

/// The items from the first that is a known label to the last, if two are.
fn among_known(mut items: Vec<Listed>, known: &[String]) -> Vec<Listed> {
    let is_known = |item: &Listed| known.contains(&item.name);
    let first = items.iter().position(is_known).unwrap_or(0);
    items.truncate(items.iter().rposition(is_known).map_or(0, |last| last + 1));
    items.drain(..first);
    items.retain(|item| !item.name.is_empty() && item.name.split(' ').count() <= NAME_WORDS_MAX);
    if items.iter().filter(|item| is_known(item)).count() >= 2 { items } else { Vec::new() }
}

/// The list in the prompt that has most of the `known` names. It is a paragraph's lines, or one line's items.
pub fn listed(prompt: &str, known: &[String]) -> Vec<Listed> {
    let by_line = prompt.split("\n\n").map(|paragraph| paragraph.lines().map(item).collect());
    let inline = prompt.lines().flat_map(|line| line.split(": ")).map(|run| {
        let run = run.replace(" or ", ", ").replace(". ", ", ");
        run.split([',', ';', '|']).map(item).collect()
    });
    let lists = by_line.chain(inline).map(|items| among_known(items, known));
    lists.max_by_key(|items| items.iter().filter(|item| known.contains(&item.name)).count()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(prompt: &str) -> Vec<String> {
        let known = ["billing", "card arrival"].map(str::to_owned);
        listed(prompt, &known).iter().map(|own| format!("{}={}", own.name, own.description)).collect()
    }

    #[test]
    fn a_list_is_read_from_lines_or_from_a_sentence() {
        let lines =
            "Pick one:\n1. Billing: invoices and fees\n2. fraud (stolen money)\n3. card_arrival\nSay nothing else.";
        assert_eq!(found(lines), ["billing=invoices and fees", "fraud=stolen money", "card arrival="]);
        assert_eq!(
            found("Labels: \"billing\", fraud or CardArrival. Be brief."),
            ["billing=", "fraud=", "card arrival="]
        );
        assert!(found("You work in billing.\nBe brief.").is_empty());
    }
}
