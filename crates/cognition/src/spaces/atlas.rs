//! Finds the few centroids that may be nearest to a vector, among thousands.
//!
//! Each is held in a byte to a dimension, so a search reads a quarter of the memory. Distances are then off by about
//! 0.001, and the caller ranks a longer list exactly.

use habitus_method::SpaceId;
use habitus_method::stats::dot;

#[derive(Default)]
pub struct Atlas {
    /// In the order of their ids.
    sketches: Vec<Sketch>,
}

struct Sketch {
    space: SpaceId,
    /// Brings the values back to unit length.
    scale: f32,
    values: Box<[i8]>,
}

fn rounded(vector: &[f32]) -> (Box<[i8]>, f32) {
    let step = vector.iter().fold(f32::MIN_POSITIVE, |largest, value| value.abs().max(largest)) / 127.0;
    let values = vector.iter().map(|value| libm::roundf(value / step) as i8).collect();
    (values, step / libm::sqrt(dot(vector, vector)).max(1e-6) as f32)
}

/// No sum can overflow, and checks would keep the compiler from using vector instructions.
fn product(a: &[i8], b: &[i16]) -> i32 {
    a.iter().zip(b).fold(0, |sum: i32, (a, b)| sum.wrapping_add(i32::from(*a).wrapping_mul(i32::from(*b))))
}

impl Atlas {
    /// With no centroid, the space is taken out.
    pub fn set(&mut self, space: SpaceId, centroid: Option<&[f32]>) {
        let sketch = centroid.map(rounded).map(|(values, scale)| Sketch { space, scale, values });
        let at = self.sketches.partition_point(|own| own.space < space);
        let old = usize::from(self.sketches.get(at).is_some_and(|own| own.space == space));
        self.sketches.splice(at..at + old, sketch);
    }

    /// The nearest `most` are among these, which are in no order.
    pub fn candidates(&self, vector: &[f32], most: usize) -> Vec<SpaceId> {
        const SPARE: usize = 8;
        let vector: Vec<i16> = rounded(vector).0.iter().map(|value| i16::from(*value)).collect();
        let likeness = |own: &Sketch| (product(&own.values, &vector) as f32 * own.scale, own.space);
        let (mut all, most): (Vec<_>, _) = (self.sketches.iter().map(likeness).collect(), most.saturating_add(SPARE));
        if all.len() > most {
            all.select_nth_unstable_by(most, |a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
            all.truncate(most);
        }
        all.into_iter().map(|(_, space)| space).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::spaces::Centroid;

    #[test]
    fn the_candidates_hold_the_nearest_through_changes() {
        let mut state = 7u32;
        let mut random = |length: f32| -> Vec<f32> {
            let mut next = || {
                state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                length * ((state >> 8) as f32 / (1 << 24) as f32 - 0.5)
            };
            (0..384).map(|_| next()).collect()
        };
        let (mut atlas, mut held) = (Atlas::default(), std::collections::BTreeMap::new());
        for turn in 0..3_000 {
            let (space, sum) = (SpaceId(turn * 37 % 1_000), random(1.0 + (turn % 9) as f32));
            atlas.set(space, (turn % 7 > 0).then_some(&sum));
            if turn % 7 > 0 {
                held.insert(space, Centroid { sum })
            } else {
                held.remove(&space)
            };
        }
        for _ in 0..20 {
            let (vector, mut exact) = (random(1.0), Vec::from_iter(&held));
            exact.sort_by(|a, b| a.1.distance(&vector).total_cmp(&b.1.distance(&vector)));
            let found = atlas.candidates(&vector, 8);
            assert!(found.len() == 16 && found.iter().all(|space| held.contains_key(space)));
            assert!(exact[..8].iter().all(|(space, _)| found.contains(space)));
        }
    }
}
