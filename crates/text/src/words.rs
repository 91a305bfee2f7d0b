//! The lists of words, which are data: a file for each language in `words/`.
//!
//! A line `[name]` opens a list, and `#` a comment. The code that reads a list says what it means, and whether its
//! lines are groups. A list holds the words of all languages together.

use std::collections::HashMap;
use std::sync::LazyLock;

const FILES: [&str; 9] = [
    include_str!("../words/en.txt"),
    include_str!("../words/de.txt"),
    include_str!("../words/es.txt"),
    include_str!("../words/fr.txt"),
    include_str!("../words/it.txt"),
    include_str!("../words/nl.txt"),
    include_str!("../words/pt.txt"),
    include_str!("../words/other.txt"),
    include_str!("../words/home-assistant.txt"),
];

/// Each `[name]` of a file with each line below it.
pub fn sections(file: &str) -> impl Iterator<Item = (&str, &str)> {
    let lines = file.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    let mut name = "";
    lines.filter_map(move |line| {
        let opened = line.strip_prefix('[').and_then(|line| line.strip_suffix(']'));
        name = opened.unwrap_or(name);
        opened.is_none().then_some((name, line))
    })
}

pub fn lines(list: &str) -> &'static [&'static str] {
    static LISTS: LazyLock<HashMap<&str, Vec<&str>>> = LazyLock::new(|| {
        let mut lists = HashMap::<_, Vec<_>>::new();
        FILES.into_iter().flat_map(sections).for_each(|(name, line)| lists.entry(name).or_default().push(line));
        lists
    });
    LISTS.get(list).unwrap_or_else(|| panic!("no file in words/ has [{list}]"))
}

pub fn words(list: &str) -> impl Iterator<Item = &'static str> + use<> {
    lines(list).iter().flat_map(|line| line.split_whitespace())
}

/// The line of a list that has this word.
pub fn group(list: &str, word: &str) -> Option<&'static str> {
    lines(list).iter().copied().find(|line| line.split_whitespace().any(|own| own == word))
}

/// Defines a test for each list, under the list's name.
#[macro_export]
macro_rules! word_lists {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        pub fn $name(word: &str) -> bool {
            static WORDS: std::sync::LazyLock<std::collections::HashSet<&str>> =
                std::sync::LazyLock::new(|| $crate::words::words(stringify!($name)).collect());
            WORDS.contains(word)
        }
    )*};
}
