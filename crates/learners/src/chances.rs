//! Turns scores into chances that sum to 1.

pub fn probabilities(scores: &[f32]) -> Vec<f32> {
    let best = scores.iter().copied().fold(f32::MIN, f32::max);
    let mut odds: Vec<f32> = scores.iter().map(|score| libm::expf(score - best)).collect();
    let sum: f32 = odds.iter().sum();
    odds.iter_mut().for_each(|odd| *odd /= sum);
    odds
}
