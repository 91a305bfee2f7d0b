//! The operations of NEON with dot products.

use std::arch::aarch64::{
    float32x4_t as Floats, int32x4_t as Integers, vaddq_f32 as add, vdupq_n_f32 as splat, vdupq_n_s32 as splat_integer,
    vextq_f32, vmaxq_f32 as max, vminq_f32 as min, vmulq_f32 as mul, vrev64q_f32, vsubq_f32 as sub,
};

super::vectors::kernels!(features: "neon,dotprod", tile_rows: 8 or [1 2 3 4 5 6 7]);

/// Left to the processor, since stable Rust has no intrinsic for it.
fn prefetch(_: *const i8) {}

/// An input has seven bits, so it may be read as signed.
#[inline]
#[target_feature(enable = "neon,dotprod")]
fn add_products(mut sums: Integers, inputs: Integers, weights: Integers) -> Integers {
    // SAFETY: it touches only these registers. Its intrinsic is not stable.
    unsafe {
        std::arch::asm!(
            "sdot {0:v}.4s, {1:v}.16b, {2:v}.16b",
            inout(vreg) sums, in(vreg) inputs, in(vreg) weights,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    sums
}

#[inline]
#[target_feature(enable = "neon")]
fn swapped(values: Floats, distance: i32) -> Floats {
    if distance == 1 { vrev64q_f32(values) } else { vextq_f32::<2>(values, values) }
}
