//! Tests of an input, by which a rule picks its branch.

use super::copies::Cleaning;
use super::numbers::Source;
use super::program::Input;
use super::tokens::Class;
use habitus_text::decimal::{Decimal, NumberFormat};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// So many of the plainest ways to read a number are compared with thresholds.
const SOURCES_MAX: usize = 3;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Test {
    AtLeast {
        class: usize,
        count: usize,
    },
    Exactly {
        class: usize,
        count: usize,
    },
    StartsWith(usize),
    EndsWith(usize),
    Longer(usize),
    MoreDigits(usize),
    /// With `by_size`, the sign does not count.
    Above {
        source: Source,
        bound: Decimal,
        or_equal: bool,
        by_size: bool,
    },
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Condition {
    test: Test,
    is_negated: bool,
}

fn digits(input: &Input) -> usize {
    input.text.bytes().filter(u8::is_ascii_digit).count()
}

impl Condition {
    pub fn all(inputs: &mut [Input], classes: &[Class]) -> Vec<(Self, f32)> {
        let mut all = Vec::new();
        for (class, bits) in classes.iter().map(Class::bits).enumerate() {
            let counts: BTreeSet<usize> =
                inputs.iter_mut().map(|own| own.cleaned(&Cleaning::None).tokens[class].len()).collect();
            // Any count between two examples' may be the one that matters.
            for count in 1..=counts.last().copied().unwrap_or(0) {
                all.push((Test::AtLeast { class, count }, bits + if count == 1 { 0.5 } else { 2.5 }));
                all.extend(counts.contains(&count).then_some((Test::Exactly { class, count }, bits + 3.5)));
            }
            all.extend([(Test::StartsWith(class), bits + 2.0), (Test::EndsWith(class), bits + 2.5)]);
        }
        let lengths: BTreeSet<usize> =
            inputs.iter().flat_map(|own| [0, 1].map(|less| own.text.chars().count().saturating_sub(less))).collect();
        all.extend(lengths.into_iter().map(|length| (Test::Longer(length), 10.0)));
        all.extend((0..inputs.iter().map(digits).max().unwrap_or(0)).map(|count| (Test::MoreDigits(count), 7.0)));
        for (source, bits) in Source::all().take(SOURCES_MAX) {
            let seen: BTreeSet<Decimal> = inputs.iter().filter_map(|own| source.read(own.text)).collect();
            let round =
                (0..10).map(|power| (Decimal::new(10i128.pow(power), 0), if power % 3 == 0 { 5.0 } else { 7.0 }));
            let bounds =
                [(Decimal::new(0, 0), 3.0)].into_iter().chain(round).chain(seen.iter().map(|own| (*own, 10.0)));
            for (bound, more) in bounds.filter(|_| seen.len() > 1) {
                for (or_equal, by_size) in [(true, false), (false, false), (true, true)] {
                    all.push((
                        Test::Above { source, bound, or_equal, by_size },
                        bits + more + f32::from(!or_equal || by_size),
                    ));
                }
            }
        }
        all.into_iter()
            .flat_map(|(test, bits)| {
                [false, true].map(|is_negated| (Self { test, is_negated }, bits + 0.5 * f32::from(is_negated)))
            })
            .collect()
    }

    pub fn holds(self, input: &mut Input) -> bool {
        let (count_of_digits, typed) = (digits(input), input.text);
        let text = input.cleaned(&Cleaning::None);
        let passes = match self.test {
            Test::AtLeast { class, count } => text.tokens[class].len() >= count,
            Test::Exactly { class, count } => text.tokens[class].len() == count,
            Test::StartsWith(class) => text.tokens[class].first().is_some_and(|token| token.start == 0),
            Test::EndsWith(class) => text.tokens[class].last().is_some_and(|token| token.end == text.chars.len()),
            Test::Longer(length) => text.chars.len() > length,
            Test::MoreDigits(count) => count_of_digits > count,
            Test::Above { source, bound, or_equal, by_size } => {
                let order = source.read(typed).and_then(|own| if by_size { own.abs() } else { own }.compare(bound));
                order.is_some_and(|order| order.is_gt() || or_equal && order.is_eq())
            }
        };
        passes != self.is_negated
    }

    pub fn describe(self, classes: &[Class]) -> String {
        let test = match self.test {
            Test::AtLeast { class, count: 1 } => format!("it has a {}", classes[class].describe()),
            Test::AtLeast { class, count } => format!("it has a {} at least {count} times", classes[class].describe()),
            Test::Exactly { class, count } => format!("its count of {} is {count}", classes[class].describe()),
            Test::StartsWith(class) => format!("it starts with a {}", classes[class].describe()),
            Test::EndsWith(class) => format!("it ends with a {}", classes[class].describe()),
            Test::Longer(length) => format!("it has over {length} characters"),
            Test::MoreDigits(count) => format!("it has over {count} digits"),
            Test::Above { source, bound, or_equal, .. } => {
                format!(
                    "{} is {} {}",
                    source.describe(),
                    if or_equal { "at least" } else { "over" },
                    bound.write(NumberFormat::PLAIN)
                )
            }
        };
        format!("{} {test}", if self.is_negated { "unless" } else { "if" })
    }
}
