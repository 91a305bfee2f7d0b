//! The pieces of a text that may be arguments: ids, addresses, numbers, names and quotations.

const AROUND: &str = ".,;:!?()[]{}<>*`\"'“”‘’„«»#$€£%¿¡，。？！：（）";

pub struct Code<'a> {
    pub text: &'a str,
    /// `a` for each run with a letter, `9` for one of digits, and the marks between. `@` for an address, `Aa` for a name.
    pub shape: String,
    /// The word before it, in lower case.
    pub after: String,
    /// Its characters show that it is no word.
    pub is_marked: bool,
}

fn bare(token: &str) -> &str {
    let token = token.trim_matches(|own| AROUND.contains(own));
    token.strip_suffix("'s").or(token.strip_suffix("’s")).unwrap_or(token)
}

fn is_marked(token: &str) -> bool {
    token.contains(|own: char| own.is_numeric() || "@_".contains(own))
        || token.len() > 1 && token.chars().all(char::is_uppercase)
}

/// Unlike `address1`, which is the name of a field.
pub fn is_an_id(key: &str) -> bool {
    key.matches(char::is_numeric).count() > 2
        || key.contains(char::is_numeric) && key.contains('-')
        || key.parse::<u8>().is_ok()
}

fn shape(token: &str) -> String {
    if token.contains('@') {
        return "@".to_owned();
    }
    if token.trim_start_matches('-').split('.').all(|run| run.parse::<u64>().is_ok()) && token.matches('.').count() < 2
    {
        return "9".to_owned();
    }
    let run = |run: &str| {
        let inner = run.trim_end_matches(|own: char| !own.is_alphanumeric());
        let class = if inner.is_empty() {
            ""
        } else if inner.chars().all(char::is_numeric) {
            "9"
        } else {
            "a"
        };
        format!("{class}{}", &run[inner.len()..])
    };
    token.split_inclusive(|own: char| !own.is_alphanumeric()).map(run).collect()
}

/// Its words in lower case, with the shape of each code in its place.
pub fn words(text: &str) -> impl Iterator<Item = String> {
    let word = |token: &str| match token.contains(|own: char| own.is_numeric() || own == '@') {
        true => format!("#{}", shape(token)),
        false => token.to_lowercase(),
    };
    text.split_whitespace().map(bare).filter(|token| !token.is_empty()).map(word)
}

/// The same without the names of people and places.
pub fn common_words(text: &str) -> Vec<String> {
    let tokens: Vec<&str> = text.split_whitespace().collect();
    let is_capitalized = |at: usize| {
        tokens.get(at).is_some_and(|own| {
            bare(own).starts_with(char::is_uppercase)
                && bare(own).contains(char::is_lowercase)
                && !own.contains(['\'', '’'])
        })
    };
    let opens_a_sentence =
        |at: usize| at == 0 || !tokens[at - 1].ends_with(|own: char| own.is_alphanumeric() || own == ',');
    let is_a_name = |at: usize| {
        is_capitalized(at)
            && (!opens_a_sentence(at) || is_capitalized(at + 1) && tokens[at].ends_with(char::is_alphabetic))
    };
    (0..tokens.len()).filter(|at| !is_a_name(*at)).flat_map(|at| words(tokens[at])).collect()
}

/// As [`words`], but only a date or a time gives way to its shape.
pub fn exact_words(text: &str) -> impl Iterator<Item = String> {
    let word = |token: &str| match shape(token) {
        shape if shape.contains("9:9") || shape.starts_with("9-9") || shape.starts_with("9/9") => format!("#{shape}"),
        _ => token.to_lowercase(),
    };
    text.split_whitespace().map(bare).filter(|token| !token.is_empty()).map(word)
}

pub fn codes(text: &str) -> Vec<Code<'_>> {
    let (mut found, mut before, mut is_in_a_name) = (Vec::<Code>::new(), "", false);
    let start = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
    for whole in text.split_whitespace() {
        let (token, after) = (bare(whole), bare(before).to_lowercase());
        let is_marked = is_marked(token);
        let opens_a_sentence = before.is_empty() || before.ends_with(['.', '!', '?']);
        let is_a_name =
            !is_marked && token.starts_with(char::is_uppercase) && token.len() > 1 && !token.contains(['\'', '’']);
        match found.last_mut() {
            Some(name) if is_a_name && is_in_a_name && before.ends_with(char::is_alphabetic) => {
                name.text = &text[start(name.text)..start(token) + token.len()];
            }
            _ if is_a_name && !opens_a_sentence => {
                found.push(Code { text: token, shape: "Aa".to_owned(), after, is_marked })
            }
            _ if is_marked || token.len() > 2 && token.contains(['-', '.', '/']) => {
                found.push(Code { text: token, shape: shape(token), after, is_marked })
            }
            _ => {}
        }
        (is_in_a_name, before) = (is_a_name && !opens_a_sentence, whole);
    }
    let quoted = text.split(['"', '“', '”']).skip(1).step_by(2).take(text.matches(['"', '“', '”']).count() / 2);
    found.extend(quoted.map(|text| Code { text, shape: "\"\"".to_owned(), after: String::new(), is_marked: false }));
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_are_found_without_their_punctuation() {
        let text = "Hi, I'm Ann Lee (ann@x.org). Is #ORD-12's parcel in Zürich? It cost $4.50; see \"my note\".";
        let found: Vec<String> = codes(text).iter().map(|code| format!("{} {}", code.shape, code.text)).collect();
        assert_eq!(found, ["Aa Ann Lee", "@ ann@x.org", "a-9 ORD-12", "Aa Zürich", "9 4.50", "\"\" my note"]);
    }
}
