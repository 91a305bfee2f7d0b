//! Picks the next token from the model's scores.

use anyhow::{Result, ensure};
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

use super::GenerationOptions;

/// Tokens this much rarer than the likeliest are left out, which keeps the sort short.
const WEIGHT_MIN: f32 = 1e-9;

pub struct Sampler {
    temperature: f32,
    top_p: f32,
    random: StdRng,
}

impl Sampler {
    pub fn new(options: &GenerationOptions) -> Self {
        Self {
            temperature: options.temperature,
            top_p: options.top_p.unwrap_or(1.0),
            random: StdRng::seed_from_u64(options.seed.unwrap_or_else(rand::random)),
        }
    }

    /// A token whose logit is minus infinity is never picked.
    pub fn pick(&mut self, logits: &[f32]) -> Result<u32> {
        let mut best = (0, f32::NEG_INFINITY);
        for (token, &logit) in (0..).zip(logits) {
            if logit > best.1 {
                best = (token, logit);
            }
        }
        let (likeliest, top) = best;
        ensure!(top.is_finite(), "the model's output is not a number; its file may be damaged");
        let drawn = if self.temperature > 0.0 { self.draw(logits, top) } else { None };
        Ok(drawn.unwrap_or(likeliest))
    }

    /// `None` if the nucleus is empty, or rounding carries the draw past its end.
    fn draw(&mut self, logits: &[f32], top: f32) -> Option<u32> {
        let mut weights: Vec<(u32, f32)> = (0..)
            .zip(logits)
            .map(|(token, logit)| (token, ((logit - top) / self.temperature).exp()))
            .filter(|&(_, weight)| weight > WEIGHT_MIN)
            .collect();
        let total = |weights: &[(u32, f32)]| weights.iter().map(|&(_, weight)| f64::from(weight)).sum::<f64>();
        if self.top_p < 1.0 {
            weights.sort_by(|a, b| b.1.total_cmp(&a.1));
            let last = reaching(&weights, f64::from(self.top_p) * total(&weights))?;
            weights.truncate(last + 1);
        }
        let drawn = reaching(&weights, self.random.random::<f64>() * total(&weights))?;
        Some(weights[drawn].0)
    }
}

/// The index at which the running sum of the weights reaches `mass`.
fn reaching(weights: &[(u32, f32)], mut mass: f64) -> Option<usize> {
    weights.iter().position(|&(_, weight)| {
        mass -= f64::from(weight);
        mass <= 0.0
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_shares(temperature: f32, top_p: Option<f32>, expected: [f32; 4]) {
        let mut sampler =
            Sampler::new(&GenerationOptions { temperature, top_p, seed: Some(1), ..GenerationOptions::default() });
        let logits = [0.1, 0.6, 0.0, 0.3].map(f32::ln);
        let picks: Vec<u32> = (0..5000).map(|_| sampler.pick(&logits).unwrap()).collect();
        for (token, expected) in (0..).zip(expected) {
            let share = picks.iter().filter(|&&pick| pick == token).count() as f32 / picks.len() as f32;
            assert!((share - expected).abs() < 0.03 && (share == 0.0) == (expected == 0.0), "{token}: {share}");
        }
    }

    #[test]
    fn draws_follow_the_tempered_probabilities() {
        assert_shares(0.0, None, [0.0, 1.0, 0.0, 0.0]);
        assert_shares(0.5, None, [0.022, 0.783, 0.0, 0.196]);
        assert_shares(1.0, None, [0.1, 0.6, 0.0, 0.3]);
    }

    #[test]
    fn top_p_cuts_the_tail_and_keeps_the_likeliest() {
        assert_shares(1.0, Some(0.8), [0.0, 0.667, 0.0, 0.333]);
        assert_shares(1.0, Some(0.0), [0.0, 1.0, 0.0, 0.0]);
    }
}
