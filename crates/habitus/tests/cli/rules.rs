//! Rules that several topics teach. Their answers are worked out here, apart from the product.

use crate::harness::{Row, row};

pub const COUNTS: [i64; 20] = [12, 6, 15, 23, 3, 40, 9, 31, 18, 27, 5, 36, 21, 8, 44, 17, 29, 11, 34, 25];

pub fn dollars(cents: i64) -> String {
    format!("${}.{:02}", cents / 100, cents % 100)
}

/// Each ticket has this price, and an order has a fee of $3.
pub fn tickets_at(price: i64, counts: &[i64]) -> Vec<Row> {
    counts
        .iter()
        .map(|count| row(format!("What do {count} tickets cost?"), format!("${}", price * count + 3)))
        .collect()
}

pub fn tickets(counts: &[i64]) -> Vec<Row> {
    tickets_at(17, counts)
}

/// Enough for a method that answers large orders too: they widen its range, and show how thousands are written.
pub fn tickets_of_any_number() -> Vec<Row> {
    tickets(&[&COUNTS[..8], &[400, 50_000]].concat())
}

pub fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// Pairs with varied common factors.
pub const PAIRS: [(i64, i64); 14] = [
    (48, 36),
    (35, 91),
    (81, 54),
    (44, 121),
    (65, 26),
    (150, 90),
    (34, 85),
    (57, 76),
    (128, 48),
    (45, 105),
    (92, 69),
    (14, 63),
    (200, 75),
    (17, 40),
];

pub fn gcds() -> Vec<Row> {
    PAIRS.iter().map(|&(a, b)| row(format!("What is the GCD of {a} and {b}?"), gcd(a, b))).collect()
}

pub fn differences() -> Vec<Row> {
    let one = |&(a, b): &(i64, i64)| row(format!("Subtract {a} from {}", 3 * b + 200), 3 * b + 200 - a);
    PAIRS.iter().map(one).collect()
}

pub fn km_to_miles() -> Vec<Row> {
    let one = |km: i64| row(format!("Change {km} km into miles"), format!("{:.2}", km as f64 / 1.609_344));
    [10, 42, 5, 120, 73, 250, 18, 96, 310, 7, 64, 155, 480, 29].map(one).to_vec()
}

/// Rows from a seeded generator, so that a failure repeats.
pub fn generated(count: usize, seed: u64, mut one: impl FnMut(&mut fastrand::Rng) -> Row) -> Vec<Row> {
    let (mut random, mut rows) = (fastrand::Rng::with_seed(seed), Vec::<Row>::new());
    while rows.len() < count {
        let new = one(&mut random);
        if rows.iter().all(|(input, _)| *input != new.0) {
            rows.push(new);
        }
    }
    rows
}

/// A loop that search cannot express, so only a model or the owner can supply it.
pub const HAILSTONE_CODE: &str = "def solve(n):
    steps = 0
    while n != 1:
        n = n // 2 if n % 2 == 0 else 3 * n + 1
        steps += 1
    return steps
";

pub fn hailstone_steps(n: i64) -> usize {
    std::iter::successors(Some(n), |n| Some(if n % 2 == 0 { n / 2 } else { 3 * n + 1 })).position(|n| n == 1).unwrap()
}

pub fn hailstones() -> Vec<Row> {
    let one = |n: i64| row(format!("How many hailstone steps does {n} take?"), hailstone_steps(n));
    [6, 7, 27, 12, 19, 97, 33, 54, 73, 25, 41, 15].map(one).to_vec()
}
