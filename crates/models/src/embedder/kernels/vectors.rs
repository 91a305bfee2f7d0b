//! The kernels for vectors of any width. They are written with intrinsics, since the compiler keeps the sums of a plain
//! loop in registers only in some builds.

/// The module that uses it names its vector types and its operations.
macro_rules! kernels {
    (features: $features:literal, tile_rows: $rows_max:literal or [$($rows:literal)*]) => {
        use std::array::from_fn;
        use std::mem::transmute;

        use crate::embedder::kernels::{BLOCK, Block, LANES, Lanes, PANEL, Quads, SIGNS, Strided};

        const WIDTH: usize = size_of::<Floats>() / size_of::<f32>();
        /// The rows of a product of floats whose sums stay in registers together.
        const WEIGHED: usize = 8 * WIDTH / LANES;

        #[target_feature(enable = $features)]
        pub fn vectorized<T>(work: impl FnOnce() -> T) -> T {
            work()
        }

        #[target_feature(enable = $features)]
        pub fn multiply(panel: &[Quads], rows: &[[u8; 4]], sums: &mut [[i32; PANEL]]) {
            let (tiles, parts) = (sums.len().div_ceil($rows_max), PANEL / (2 * WIDTH));
            let each = sums.len().div_ceil(tiles);
            // Each pass fetches its share of the next panel, so that memory and arithmetic overlap.
            let step = size_of::<Quads>().div_ceil(tiles * parts);
            let mut ahead = panel.as_ptr_range().end.cast::<i8>();
            for (rows, sums) in rows.chunks(each * panel.len()).zip(sums.chunks_mut(each)) {
                for part in 0..parts {
                    match sums.len() {
                        $($rows => tile::<$rows>(panel, part, rows, sums, (ahead, step)),)*
                        _ => tile::<$rows_max>(panel, part, rows, sums, (ahead, step)),
                    }
                    ahead = ahead.wrapping_add(step * panel.len());
                }
            }
        }

        /// Two vectors of the panel's outputs, for as many rows as have room in the registers.
        #[target_feature(enable = $features)]
        fn tile<const ROWS: usize>(
            panel: &[Quads],
            part: usize,
            rows: &[[u8; 4]],
            out: &mut [[i32; PANEL]],
            (ahead, step): (*const i8, usize),
        ) {
            assert!(rows.len() == ROWS * panel.len() && out.len() == ROWS);
            let outputs = 2 * WIDTH * part..2 * WIDTH * (part + 1);
            let mut sums = [[splat_integer(0); 2]; ROWS];
            for (at, quads) in panel.iter().enumerate() {
                prefetch(ahead.wrapping_add(at * step));
                // SAFETY: the slice is two vectors long.
                let weights = unsafe { quads.0[outputs.clone()].as_ptr().cast::<[Integers; 2]>().read_unaligned() };
                for (row, sums) in sums.iter_mut().enumerate() {
                    // SAFETY: the assertion keeps it inside.
                    let inputs = unsafe { *rows.get_unchecked(row * panel.len() + at) };
                    let inputs = splat_integer(i32::from_ne_bytes(inputs));
                    *sums = [add_products(sums[0], inputs, weights[0]), add_products(sums[1], inputs, weights[1])];
                }
            }
            for (out, sums) in out.iter_mut().zip(sums) {
                // SAFETY: the slice is two vectors long.
                unsafe { out[outputs.clone()].as_mut_ptr().cast::<[Integers; 2]>().write_unaligned(sums) };
            }
        }

        #[target_feature(enable = $features)]
        pub fn rotate(row: &[[f32; BLOCK]], out: &mut [Block]) -> (f32, f32) {
            // SAFETY: both types are as many floats.
            let vectors = |block: &[f32; BLOCK]| unsafe { transmute::<[f32; BLOCK], [Floats; BLOCK / WIDTH]>(*block) };
            let (mut lowest, mut highest) = (splat(0.0), splat(0.0));
            for (block, out) in row.iter().zip(out) {
                let mut all = vectors(block);
                for (own, signs) in all.iter_mut().zip(vectors(&SIGNS)) {
                    *own = mul(*own, signs);
                    for stage in 0..WIDTH.ilog2() {
                        let signs: [f32; WIDTH] = from_fn(|lane| if lane >> stage & 1 == 0 { 1.0 } else { -1.0 });
                        // SAFETY: both types are as many floats.
                        let signs = unsafe { transmute::<[f32; WIDTH], Floats>(signs) };
                        *own = add(swapped(*own, 1 << stage), mul(*own, signs));
                    }
                }
                for stage in 0..all.len().ilog2() {
                    for pair in 0..all.len() / 2 {
                        let low = pair + (pair >> stage << stage);
                        let high = low + (1 << stage);
                        (all[low], all[high]) = (add(all[low], all[high]), sub(all[low], all[high]));
                    }
                }
                for own in all {
                    (lowest, highest) = (min(lowest, own), max(highest, own));
                }
                // SAFETY: both types are as many floats.
                *out = unsafe { transmute::<[Floats; BLOCK / WIDTH], Block>(all) };
            }
            for stage in 0..WIDTH.ilog2() {
                lowest = min(lowest, swapped(lowest, 1 << stage));
                highest = max(highest, swapped(highest, 1 << stage));
            }
            // SAFETY: both types are as many floats.
            let [lowest, highest] = unsafe { transmute::<[Floats; 2], [[f32; WIDTH]; 2]>([lowest, highest]) };
            (lowest[0], highest[0])
        }

        #[target_feature(enable = $features)]
        pub fn weigh(weights: Strided, rows: &[Lanes], out: &mut [Lanes]) {
            type Vectors = [Floats; LANES / WIDTH];
            let Strided { values, row_stride, column_stride } = weights;
            let (Some(last), Some(last_column)) = (out.len().checked_sub(1), rows.len().checked_sub(1)) else { return };
            assert!(last * row_stride + last_column * column_stride < values.len());
            for (number, out) in out.chunks_mut(WEIGHED).enumerate() {
                // A short tile repeats its last row, whose extra sums are dropped.
                let starts: [usize; WEIGHED] = from_fn(|nth| (number * WEIGHED + nth).min(last) * row_stride);
                let mut sums = [[splat(0.0); LANES / WIDTH]; WEIGHED];
                for (column, row) in rows.iter().enumerate() {
                    // SAFETY: both types are sixteen floats.
                    let row = unsafe { transmute::<Lanes, Vectors>(*row) };
                    for (sums, start) in sums.iter_mut().zip(starts) {
                        // SAFETY: the assertion keeps it inside.
                        let weight = splat(unsafe { *values.get_unchecked(start + column * column_stride) });
                        for (sum, part) in sums.iter_mut().zip(row) {
                            *sum = add(*sum, mul(weight, part));
                        }
                    }
                }
                // SAFETY: both types are sixteen floats for each row.
                let sums = unsafe { transmute::<[Vectors; WEIGHED], [Lanes; WEIGHED]>(sums) };
                match out.first_chunk_mut() {
                    Some(whole) => *whole = sums,
                    None => out.copy_from_slice(&sums[..out.len()]),
                }
            }
        }
    };
}

pub(super) use kernels;
