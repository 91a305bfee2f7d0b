//! The embedder's inner loops, for each kind of processor.
//!
//! All kinds give the same bits, since a last digit can change how the next layer's input is rounded. So sums of floats
//! have one order, and no product is fused with a sum.

#[cfg(target_arch = "aarch64")]
mod arm;
mod portable;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod vectors;
#[cfg(target_arch = "x86_64")]
mod x86;

/// How many outputs of a layer are computed together.
pub const PANEL: usize = 32;
/// How many queries attend together.
pub const LANES: usize = 16;
/// Inputs have seven bits, so that AVX2's sum of two products cannot overflow its sixteen.
pub const INPUT_MAX: u8 = 127;
/// How many numbers are rotated together.
pub const BLOCK: usize = 128;
/// Arbitrary signs. Without them, what a block's numbers have in common would gather in the first.
const SIGNS: [f32; BLOCK] = {
    let (mut signs, mut at) = ([0.0; BLOCK], 0);
    while at < BLOCK {
        signs[at] = if 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c834_u128 >> at & 1 == 1 { 1.0 } else { -1.0 };
        at += 1;
    }
    signs
};

#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Block(pub [f32; BLOCK]);

/// The weights of four inputs, for each output of a panel.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Quads(pub [[i8; 4]; PANEL]);

#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub struct Lanes(pub [f32; LANES]);

/// A matrix whose numbers lie so far apart.
#[derive(Clone, Copy)]
pub struct Strided<'a> {
    pub values: &'a [f32],
    pub row_stride: usize,
    pub column_stride: usize,
}

/// A set of instructions that this machine has.
#[derive(Clone, Copy, Debug)]
pub struct Processor(Kind);

#[derive(Clone, Copy, Debug)]
enum Kind {
    #[cfg(target_arch = "x86_64")]
    Vnni,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "aarch64")]
    Neon,
    Portable,
}

/// Calls the function of this name that is written for the processor.
macro_rules! dispatch {
    ($processor:expr, $function:ident($($argument:expr),*)) => {
        match $processor.0 {
            // SAFETY: a `Processor` is made only if the machine has its features.
            #[cfg(target_arch = "x86_64")]
            Kind::Vnni => unsafe { x86::vnni::$function($($argument),*) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 => unsafe { x86::avx2::$function($($argument),*) },
            // SAFETY: as above.
            #[cfg(target_arch = "aarch64")]
            Kind::Neon => unsafe { arm::$function($($argument),*) },
            Kind::Portable => portable::$function($($argument),*),
        }
    };
}

impl Processor {
    /// The fastest first.
    pub fn all() -> impl Iterator<Item = Self> {
        #[cfg(target_arch = "x86_64")]
        let own = [
            (is_x86_feature_detected!("avx512vnni") && is_x86_feature_detected!("avx512bw")).then_some(Kind::Vnni),
            is_x86_feature_detected!("avx2").then_some(Kind::Avx2),
        ];
        #[cfg(target_arch = "aarch64")]
        let own = [std::arch::is_aarch64_feature_detected!("dotprod").then_some(Kind::Neon)];
        #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
        let own = [None];
        own.into_iter().flatten().chain([Kind::Portable]).map(Self)
    }

    pub fn fastest() -> Self {
        Self::all().next().unwrap_or(Self(Kind::Portable))
    }

    /// Compiles plain loops for this processor's vectors. That reaches only what is inlined into `work`.
    pub fn vectorized<T>(self, work: impl FnOnce() -> T) -> T {
        dispatch!(self, vectorized(work))
    }

    /// Sets each row's sums to its product with the panel. No input may exceed [`INPUT_MAX`].
    pub fn multiply(self, panel: &[Quads], rows: &[[u8; 4]], sums: &mut [[i32; PANEL]]) {
        assert_eq!(rows.len(), panel.len() * sums.len());
        dispatch!(self, multiply(panel, rows, sums))
    }

    /// Flips some signs, and takes the Walsh-Hadamard transform of each block, which grows by the root of its size.
    /// Returns the range of the results, widened to hold zero.
    pub fn rotate(self, row: &[[f32; BLOCK]], out: &mut [Block]) -> (f32, f32) {
        dispatch!(self, rotate(row, out))
    }

    /// Sets `out` to the product of `weights` and `rows`.
    pub fn weigh(self, weights: Strided, rows: &[Lanes], out: &mut [Lanes]) {
        dispatch!(self, weigh(weights, rows, out))
    }
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use super::*;

    #[test]
    fn every_processor_rotates_and_weighs_to_the_same_bits() {
        let value = |at: usize| (at.pow(3) % 1009) as f32 / 77.0 - 6.0;
        let row: [[f32; BLOCK]; 2] = from_fn(|block| from_fn(|at| value(block * BLOCK + at)));
        let rows: [Lanes; 5] = from_fn(|row| Lanes(from_fn(|at| value(row * LANES + at))));
        let results = |processor: Processor| {
            let (mut rotated, mut weighed) = ([Block([0.0; BLOCK]); 2], [Lanes::default(); 11]);
            let range = processor.rotate(&row, &mut rotated);
            processor.weigh(Strided { values: &row[0], row_stride: 7, column_stride: 3 }, &rows, &mut weighed);
            (range, rotated.map(|block| block.0), weighed.map(|lanes| lanes.0))
        };
        Processor::all().for_each(|processor| assert_eq!(results(processor), results(Processor(Kind::Portable))));
    }

    #[test]
    fn every_processor_gives_the_exact_product_even_of_the_largest_numbers() {
        // A step of none makes every number the largest.
        for (count, quads, step) in (1..=19).map(|count| (count, 1 + count % 5, 37)).chain([(9, 384, 0)]) {
            let weight = |input: usize, output: usize| ((input * 3 + output) * step % 255) as i32 - 127;
            let input = |row: usize, input: usize| i32::from(INPUT_MAX) - ((row * 5 + input) * step % 128) as i32;
            let quad = |at: usize| Quads(from_fn(|output| from_fn(|nth| weight(4 * at + nth, output) as i8)));
            let panel: Vec<_> = (0..quads).map(quad).collect();
            let rows: Vec<_> =
                (0..count * quads).map(|at| from_fn(|nth| input(at / quads, at % quads * 4 + nth) as u8)).collect();
            let sum = |row, output| (0..4 * quads).map(|at| input(row, at) * weight(at, output)).sum::<i32>();
            let expected: Vec<[i32; PANEL]> = (0..count).map(|row| from_fn(|output| sum(row, output))).collect();
            for processor in Processor::all() {
                let mut sums = vec![[1; PANEL]; count];
                processor.multiply(&panel, &rows, &mut sums);
                assert_eq!(sums, expected, "{count} rows on {processor:?}");
            }
        }
    }
}
