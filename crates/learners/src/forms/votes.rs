//! How much each nearby example says about a request: kernel ridge regression over those examples alone.

use super::features::Packed;
use habitus_method::pause;
use habitus_method::stats::dot;

const STEEPNESS: f32 = 2.0;
const RIDGE: f32 = 0.1;

fn kernel(similarity: f32) -> f32 {
    libm::expf(STEEPNESS * (similarity - 1.0))
}

/// Each example comes with its similarity to the request. Near copies share one vote, and an example gets none
/// for what it has in common with a nearer one.
pub fn votes(examples: &[(f32, &Packed)]) -> Vec<f32> {
    pause::point();
    // A Cholesky factor, row by row. The request's row comes last, and is then solved backwards.
    let mut factor: Vec<Vec<f32>> = Vec::new();
    let reduced = |factor: &[Vec<f32>], to: &dyn Fn(usize) -> f32| {
        let mut row = Vec::with_capacity(factor.len() + 1);
        for (at, above) in factor.iter().enumerate() {
            row.push((kernel(to(at)) - dot(&row, &above[..at]) as f32) / above[at]);
        }
        row
    };
    for (_, vector) in examples {
        let mut row = reduced(&factor, &|at| vector.similarity(examples[at].1));
        // Packing rounds the vectors, which must not take what is left below the ridge.
        row.push((1.0 + RIDGE - dot(&row, &row) as f32).max(RIDGE).sqrt());
        factor.push(row);
    }
    let mut votes = reduced(&factor, &|at| examples[at].0);
    for (at, row) in factor.iter().enumerate().rev() {
        let vote = votes[at] / row[at];
        votes.iter_mut().zip(row).for_each(|(other, share)| *other -= share * vote);
        votes[at] = vote;
    }
    votes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn copies_share_a_vote_and_the_nearest_example_gets_most() {
        let [request, near, far] = [[0.8, 0.6], [1.0, 0.0], [0.0, 1.0]].map(|vector| Packed::new(&vector));
        let among = |all: &[&Packed]| votes(&Vec::from_iter(all.iter().map(|own| (own.similarity(&request), *own))));
        let (pair, crowd) = (among(&[&near, &far]), among(&[&far, &far, &near, &far, &far]));
        assert!((pair[0] - 0.568).abs() < 0.01 && (pair[1] - 0.339).abs() < 0.01, "{pair:?}");
        assert!((crowd[2] - pair[0]).abs() < 0.01 && (4.0 * crowd[0] - pair[1]).abs() < 0.04, "{crowd:?}");
    }
}
