//! Makes new inputs that are like a method's examples. Its guard then says which of them it takes.

use habitus_text::{Token, tokenize};

fn with(text: &str, token: &Token, other: &str) -> String {
    format!("{}{other}{}", &text[..token.start], &text[token.end..])
}

/// Each is one example with one part changed: to a later example's, or a number's last digit to another.
pub fn variants(inputs: &[String]) -> Vec<String> {
    let read: Vec<(&String, Vec<Token>)> = inputs.iter().rev().map(|input| (input, tokenize(input))).collect();
    let (mut nudged, mut mixed) = (Vec::new(), Vec::new());
    for (at, (text, tokens)) in read.iter().enumerate() {
        for (place, token) in tokens.iter().enumerate() {
            let others = read[at + 1..].iter().filter_map(|(other, its)| {
                its.get(place).filter(|own| own.key != token.key).map(|own| &other[own.start..own.end])
            });
            let (others, typed): (Vec<&str>, &str) = (others.collect(), &text[token.start..token.end]);
            mixed.extend(others.first().map(|other| with(text, token, other)));
            if let Some(digit) = typed
                .chars()
                .last()
                .and_then(|last| last.to_digit(10))
                .filter(|_| token.numeral().is_some() && !others.is_empty())
            {
                nudged.push(with(
                    text,
                    token,
                    &format!("{}{}", &typed[..typed.len() - 1], if digit > 2 { digit - 1 } else { digit + 1 }),
                ));
            }
        }
    }
    nudged.into_iter().chain(mixed).filter(|variant| !inputs.contains(variant)).collect()
}
