//! The operations of AVX2, and of AVX-512 with VNNI.

use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};

use super::vectors::kernels;

#[inline]
#[target_feature(enable = "sse")]
fn prefetch(at: *const i8) {
    _mm_prefetch::<_MM_HINT_T1>(at);
}

pub mod vnni {
    use std::arch::x86_64::{
        __m512 as Floats, __m512i as Integers, _mm512_add_ps as add, _mm512_max_ps as max, _mm512_min_ps as min,
        _mm512_mul_ps as mul, _mm512_set1_epi32 as splat_integer, _mm512_set1_ps as splat, _mm512_sub_ps as sub, *,
    };

    use super::{kernels, prefetch};

    kernels!(features: "avx512bw,avx512vnni", tile_rows: 8 or [1 2 3 4 5 6 7]);

    #[inline]
    #[target_feature(enable = "avx512bw,avx512vnni")]
    fn add_products(sums: Integers, inputs: Integers, weights: Integers) -> Integers {
        _mm512_dpbusd_epi32(sums, inputs, weights)
    }

    #[inline]
    #[target_feature(enable = "avx512bw,avx512vnni")]
    fn swapped(values: Floats, distance: i32) -> Floats {
        let lanes = _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
        _mm512_permutexvar_ps(_mm512_xor_si512(lanes, splat_integer(distance)), values)
    }
}

pub mod avx2 {
    use std::arch::x86_64::{
        __m256 as Floats, __m256i as Integers, _mm256_add_ps as add, _mm256_max_ps as max, _mm256_min_ps as min,
        _mm256_mul_ps as mul, _mm256_set1_epi32 as splat_integer, _mm256_set1_ps as splat, _mm256_sub_ps as sub, *,
    };

    use super::{kernels, prefetch};

    kernels!(features: "avx2", tile_rows: 5 or [1 2 3 4]);

    #[inline]
    #[target_feature(enable = "avx2")]
    fn add_products(sums: Integers, inputs: Integers, weights: Integers) -> Integers {
        _mm256_add_epi32(sums, _mm256_madd_epi16(_mm256_maddubs_epi16(inputs, weights), _mm256_set1_epi16(1)))
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn swapped(values: Floats, distance: i32) -> Floats {
        let lanes = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
        _mm256_permutevar8x32_ps(values, _mm256_xor_si256(lanes, splat_integer(distance)))
    }
}
