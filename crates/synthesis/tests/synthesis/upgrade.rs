//! Methods that an earlier version stored.

use crate::codes::phones;
use crate::dates::short_dates;
use crate::harness::{NoSandbox, expect, relearned};
use habitus_method::{Author, ExampleId, MethodId, Standing, Weight};
use habitus_synthesis::learn::{Case, Imitation, KnownMethod};
use habitus_synthesis::template::Utterance;
use std::collections::BTreeSet;

fn stored(json: &str, examples: i64) -> Vec<KnownMethod> {
    let cases = (1..=examples).map(ExampleId).collect();
    let standing = Standing { cases, seen_through: ExampleId(examples), ..Standing::default() };
    vec![KnownMethod { id: Some(MethodId(7)), method: serde_json::from_str(json).unwrap(), standing }]
}

#[test]
fn a_stored_method_answers_as_before_and_gains_its_guards_when_relearned() {
    let old = [stored(include_str!("stored/phones.json"), 16), stored(include_str!("stored/dates.json"), 20)];
    let rows: [Vec<_>; 2] = [phones().collect(), short_dates().collect()];
    let requests = [("404-261-366", "+14042610366"), ("2/30/21", "2021-02-30")];
    for ((old, rows), (request, before)) in old.iter().zip(rows).zip(requests) {
        expect(old, &[(request, Some(before))]);
        let new = relearned(rows.clone(), old);
        assert_eq!(new.iter().map(|known| known.id).collect::<Vec<_>>(), [old[0].id]);
        expect(&new, &[(request, None), (&rows[0].0, Some(&rows[0].1))]);
    }
}

#[test]
fn a_stored_imitation_gains_its_guards_at_a_refit() {
    let reply = |(id, (input, output)): (i64, (String, String))| Case {
        id: ExampleId(id),
        input: Utterance::new(&input),
        output,
        weight: Weight::Verified { batch: 0 },
        author: Author::Model,
    };
    let replies: Vec<Case> = (1..).zip(phones()).map(reply).collect();
    let imitation =
        Imitation { model: "clerk", replies: &replies, verified: &[], settled: &Default::default(), max_error: 0.1 };
    let old = stored(include_str!("stored/phones.json"), 16);
    let (lesson, _) = imitation.refit(&old, &BTreeSet::new(), &mut NoSandbox::default());
    expect(&lesson.methods, &[("404-261-366", None), ("404-261-3662", Some("+14042613662"))]);
}
