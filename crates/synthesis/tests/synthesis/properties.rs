//! Properties of the learner, on seeded random input.

use crate::harness::{NoSandbox, active_methods, answer, seeded};
use habitus_method::{Author, ExampleId, Weight};
use habitus_synthesis::learn::{Case, Imitation};
use habitus_synthesis::template::Utterance;
use habitus_text::tokenize;
use proptest::collection::vec;
use proptest::prelude::*;
use std::collections::BTreeSet;

fn awkward_text() -> impl Strategy<Value = String> {
    "([0-9]{1,3}|[0-9]{40}|-|−|\\.|,|:|/|\\(|\\)|\\^|\\$| |\u{a0}|é|İ|😀|th|pm|May|twenty|one|not|True|x){1,12}"
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn tokens_cover_all_but_the_spacing(text in awkward_text()) {
        let covered: String = tokenize(&text).iter().map(|token| &text[token.start..token.end]).collect();
        prop_assert_eq!(covered.replace(char::is_whitespace, ""), text.replace(char::is_whitespace, ""));
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn random_answers_never_give_an_active_method(rows in vec((1..200u32, 1..200u32, 1..100u32), 12..20)) {
        let methods = active_methods(rows.iter().map(|(a, b, answer)| (format!("Score for {a} and {b}?"), answer.to_string())));
        prop_assert!(methods.is_empty(), "{}", methods[0].method.code);
    }

    #[test]
    fn awkward_text_is_learned_from_without_a_panic(rows in vec((awkward_text(), awkward_text()), 12)) {
        let methods = active_methods(rows.into_iter().map(|(input, output)| (format!("Do {input} now"), output)));
        prop_assert!(methods.is_empty(), "{}", methods[0].method.code);
    }

    #[test]
    fn a_discarded_refit_costs_the_next_one_no_search(price in 3..40u32, counts in vec(1..900u32, 16..30)) {
        let reply = |(id, count): (i64, &u32)| Case {
            id: ExampleId(id),
            input: Utterance::new(&format!("Total for {count} items?")),
            output: (count * price + 3).to_string(),
            weight: Weight::Verified { batch: 0 },
            author: Author::Model,
        };
        let replies: Vec<Case> = (1..).zip(&counts).map(reply).collect();
        let imitation = Imitation { model: "clerk", replies: &replies, verified: &[], settled: &Default::default(), max_error: 0.1 };
        let mut workbench = NoSandbox::default();
        let (discarded, searched) = imitation.refit(&[], &BTreeSet::new(), &mut workbench);
        prop_assert_eq!(answer(&discarded.methods, "Total for 400 items?"), Some((400 * price + 3).to_string()));
        prop_assert_eq!(imitation.refit(&[], &BTreeSet::new(), &mut workbench).0.methods, discarded.methods);
        prop_assert!(imitation.refit(&[], &searched, &mut workbench).0.methods.is_empty(), "a kept one does");
    }

    #[test]
    fn a_tiered_price_is_right_or_declined(cents in 50..2000u32, fee in 1..20u32, free_from in 20..60u32, counts in vec(1..80u32, 24)) {
        let request = |count: u32| format!("Total for {count} items?");
        let total = |count: u32| format!("{:.2}", f64::from(count * cents + if count < free_from { fee * 100 } else { 0 }) / 100.0);
        let methods = active_methods(counts.iter().map(|count| (request(*count), total(*count))));
        let answers: Vec<(u32, String)> = (1..80).filter_map(|count| Some((count, answer(&methods, &request(count))?))).collect();
        prop_assert!(answers.len() >= 40);
        for (count, answer) in answers {
            prop_assert_eq!(answer, total(count));
        }
    }
}
