//! Tells the examples that no template could read, so that the search for code does not spend minutes on them.

use crate::forms::are_extractable;
use habitus_method::ExampleId;
use habitus_method::evidence::CANDIDATE_CASES;
use habitus_method::json::object_in;
use habitus_method::stats::tally;
use habitus_synthesis::learn::Case;
use habitus_text::sentence::leading_number;
use std::collections::{BTreeMap, BTreeSet};

/// Search copes with fewer than this, whatever they are.
const FREE_TEXTS_MIN: usize = 40;
/// Templates often write JSON, so it takes more of that.
const RECORDS_MIN: usize = 150;
/// With this many, a form has the examples to prove itself.
const EXTRACTED_MIN: usize = 80;
/// Expressions and moves have endless wordings, and fewer different words than this.
const VOCABULARY_MIN: usize = 60;
const DOCUMENT_TOKENS: usize = 80;
/// A text with more words that few others have is a description, and its numbers are no operands.
const OWN_WORDS_MAX: usize = 10;

fn words(case: &Case) -> impl Iterator<Item = &str> {
    case.input.body().iter().filter(|token| token.is_word()).map(|token| token.key.as_str())
}

/// The wording with a gap for each run of numbers and uncommon words. `None` if too little of it is left.
fn outline(case: &Case, is_common: impl Fn(&str) -> bool) -> Option<Vec<&str>> {
    let mut outline: Vec<&str> = words(case).map(|word| if is_common(word) { word } else { "" }).collect();
    outline.dedup_by(|a, b| a.is_empty() && b.is_empty());
    let fixed = outline.iter().filter(|word| !word.is_empty()).count();
    (fixed > 0 && words(case).count() - fixed <= 3).then_some(outline)
}

/// Templates read `1.064,50` as two numbers, and search would fit a false rule to them.
fn copies_a_decimal_comma(case: &Case) -> bool {
    let (text, tokens) = (&case.input.text, &case.input.tokens);
    let is_copied = |at: usize| {
        leading_number(text, &tokens[at..]).is_some_and(|(value, length)| {
            length > 1 && value.fract() != 0.0 && case.output.contains(&value.to_string())
        })
    };
    case.output.starts_with('{') && (0..tokens.len()).any(is_copied)
}

/// What most of the cases with one reply are like.
struct ReplyClass<'a> {
    /// `None` for all records.
    label: Option<&'a str>,
    members: Vec<&'a Case>,
    has_many_words: bool,
    is_templated: bool,
    may_compute: bool,
}

impl<'a> ReplyClass<'a> {
    fn new((label, members): (Option<&'a str>, Vec<&'a Case>)) -> Self {
        let are_most =
            |test: &dyn Fn(&Case) -> bool| 2 * members.iter().filter(|case| test(case)).count() > members.len();
        let spread = tally(members.iter().flat_map(|case| words(case).collect::<BTreeSet<_>>()));
        let is_common = |word: &str| spread[word] >= CANDIDATE_CASES.max(members.len() / 20);
        let outlines = tally(members.iter().filter_map(|case| outline(case, is_common)));
        let is_templated =
            are_most(&|case| outline(case, is_common).is_some_and(|own| outlines[&own] >= CANDIDATE_CASES));
        let may_compute = are_most(&|case| {
            let (tokens, own_words) = (case.input.body(), words(case).filter(|word| !is_common(word)).count());
            tokens.len() < DOCUMENT_TOKENS
                && own_words <= OWN_WORDS_MAX
                && tokens.iter().any(|token| token.numeral().is_some())
        });
        Self {
            label,
            has_many_words: spread.len() >= VOCABULARY_MIN.min(members.len()),
            is_templated,
            may_compute,
            members,
        }
    }

    fn is_free_text(&self) -> bool {
        // Search would explain a copied value by arithmetic, and be wrong on the next.
        let texts = self.members.iter().map(|case| (case.input.text.as_str(), case.output.as_str()));
        if self.label.is_none() && self.members.len() >= EXTRACTED_MIN && are_extractable(texts) {
            return true;
        }
        let is_wordy = self.has_many_words && !self.is_templated;
        is_wordy && if self.label.is_some() { !self.may_compute } else { self.members.len() >= RECORDS_MIN }
    }

    /// Among labels of free text, a few have texts that are much alike, or that hold numbers.
    fn is_a_label_all_the_same(&self) -> bool {
        let is_a_name = |label: &str| {
            label.chars().any(char::is_alphabetic) && !["yes", "no", "true", "false"].contains(&&*label.to_lowercase())
        };
        self.label.is_some_and(is_a_name) && !(self.is_templated && self.may_compute)
    }
}

/// Drops the cases whose label or record many differently worded texts share, unless a method stands on them.
pub fn keep_for_code(cases: &mut Vec<Case>, in_use: &BTreeSet<ExampleId>) {
    cases.retain(|case| in_use.contains(&case.id) || !copies_a_decimal_comma(case));
    let mut by_reply: BTreeMap<Option<&str>, Vec<&Case>> = BTreeMap::new();
    for case in cases.iter().filter(|case| !in_use.contains(&case.id)) {
        by_reply.entry(object_in(&case.output).is_none().then_some(&case.output)).or_default().push(case);
    }
    let classes = by_reply.into_iter().filter(|(_, members)| members.len() >= CANDIDATE_CASES).map(ReplyClass::new);
    let (free, mut rest): (Vec<ReplyClass>, Vec<ReplyClass>) = classes.partition(ReplyClass::is_free_text);
    if free.iter().map(|class| class.members.len()).sum::<usize>() < FREE_TEXTS_MIN {
        return;
    }
    let are_most_free = free.len() >= rest.len();
    rest.retain(|class| are_most_free && class.is_a_label_all_the_same());
    let dropped: BTreeSet<ExampleId> =
        free.iter().chain(&rest).flat_map(|class| &class.members).map(|case| case.id).collect();
    cases.retain(|case| !dropped.contains(&case.id));
}
