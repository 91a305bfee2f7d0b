//! Learns and answers without the sandbox.

use habitus_method::{Author, ExampleId, Value, Weight, Workbench};
use habitus_synthesis::Attempt;
use habitus_synthesis::learn::{Case, KnownMethod, learn};
use habitus_synthesis::template::Utterance;
use proptest::test_runner::{Config, RngSeed};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// Holds the outcomes of searches.
#[derive(Default)]
pub struct NoSandbox(BTreeMap<String, String>);

impl Workbench for NoSandbox {
    fn run(&mut self, _: &str, _: &[Value]) -> Result<Value, String> {
        Err("search needs no sandbox".to_owned())
    }

    fn recall(&mut self, search: &str) -> Option<String> {
        self.0.get(search).cloned()
    }

    fn remember(&mut self, search: &str, outcome: &str) {
        self.0.insert(search.to_owned(), outcome.to_owned());
    }
}

pub fn active_methods(rows: impl IntoIterator<Item = (String, String)>) -> Vec<KnownMethod> {
    relearned(rows, &[])
}

pub fn relearned(rows: impl IntoIterator<Item = (String, String)>, known: &[KnownMethod]) -> Vec<KnownMethod> {
    let mut rows: Vec<_> = rows.into_iter().collect();
    let mut seen = BTreeSet::new();
    rows.retain(|(input, _)| seen.insert(input.clone()));
    let case = |(id, (input, output)): (i64, (String, String))| Case {
        id: ExampleId(id),
        input: Utterance::new(&input),
        output,
        weight: Weight::Verified { batch: 1 },
        author: Author::Owner,
    };
    let mut methods =
        learn(&(1..).zip(rows).map(case).collect::<Vec<_>>(), known, &[], &mut NoSandbox::default()).methods;
    methods.retain(|known| known.standing.stage().answers());
    methods
}

pub fn answer(methods: &[KnownMethod], request: &str) -> Option<String> {
    let attempt = |known: &KnownMethod| {
        let program = known.method.program.as_ref().unwrap();
        known.method.attempt(&Utterance::new(request), &mut |_, args| {
            let results = match &program[..] {
                [only] => only.eval(args),
                several => several.iter().map(|result| result.eval(args)).collect::<Option<_>>().map(Value::List),
            };
            results.ok_or_else(String::new)
        })
    };
    match methods.iter().map(attempt).fold(Attempt::Unlike, Attempt::and) {
        Attempt::Answer(answer) => Some(answer),
        _ => None,
    }
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, max_shrink_iters: 20, ..Config::default() }
}

/// A number in the range that looks random, and is the same for the same row and column.
pub fn pick(row: u64, column: u64, range: Range<u64>) -> u64 {
    let mix = |bits: u64| (bits ^ (bits >> 31)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    range.start + (mix(mix(mix(row + 1) + column)) >> 8) % (range.end - range.start)
}

/// Asserts the answer to each request, where `None` is a decline.
#[track_caller]
pub fn expect(methods: &[KnownMethod], cases: &[(&str, Option<&str>)]) {
    let got = cases.iter().map(|(request, right)| (request, answer(methods, request), right));
    let wrong: Vec<_> = got.filter(|(_, got, right)| got.as_deref() != **right).collect();
    let code: Vec<_> = methods.iter().filter_map(|known| known.method.code.split("def solve").last()).collect();
    assert!(wrong.is_empty(), "{wrong:?} from {code:?}");
}
