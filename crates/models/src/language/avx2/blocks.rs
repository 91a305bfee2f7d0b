//! Blocks of 256 weights or inputs, as AVX2 vectors.

use std::arch::x86_64::*;
use std::array::from_fn;
use std::mem::transmute;

pub const BLOCK: usize = 256;

/// A weight is `step × scale × quant − floor_step × floor`. Each 16 weights have a scale and a floor.
pub struct Weights {
    pub quants: [__m256i; 8],
    /// As 16-bit numbers: those of the even sixteens in the low half, and of the odd ones in the high half.
    pub scales: __m256i,
    pub floors: __m256i,
    pub step: f32,
    pub floor_step: f32,
}

/// An input is `step × quant`.
#[derive(Clone, Copy)]
pub struct QuantizedInputs {
    pub quants: [__m256i; 8],
    /// Of each 16 quants, in the order of [`Weights::scales`].
    pub sums: __m256i,
    pub step: f32,
}

/// The bytes of a block of GGUF's Q4_K and Q6_K.
pub const Q4K: usize = 144;
pub const Q6K: usize = 210;

#[target_feature(enable = "avx2")]
fn load(bytes: &[u8], at: usize) -> __m256i {
    // SAFETY: the slice has 32 bytes, and the load needs no alignment.
    unsafe { _mm256_loadu_si256(bytes[at..at + 32].as_ptr().cast()) }
}

#[target_feature(enable = "avx2,f16c")]
fn half(bytes: &[u8], at: usize) -> f32 {
    _mm_cvtss_f32(_mm_cvtph_ps(_mm_cvtsi32_si128(u16::from_le_bytes([bytes[at], bytes[at + 1]]).into())))
}

impl Weights {
    #[inline]
    #[target_feature(enable = "avx2,f16c")]
    pub fn read<const BYTES: usize>(block: &[u8; BYTES]) -> Self {
        let nibbles = |at| [load(block, at), _mm256_srli_epi16::<4>(load(block, at))];
        let low = |bytes| _mm256_and_si256(bytes, _mm256_set1_epi8(0x0f));
        if BYTES == Q4K {
            let word = |at: usize| u32::from_le_bytes(from_fn(|byte| block[at + byte]));
            // The first four 6-bit numbers have a byte each. The rest are a nibble and those bytes' top bits.
            let sixes = |first: u32, rest: u32| {
                let last = rest & 0x0f0f_0f0f | first >> 2 & 0x3030_3030;
                let bytes = i64::from(first & 0x3f3f_3f3f) | i64::from(last) << 32;
                _mm256_cvtepu8_epi16(_mm_set1_epi64x(bytes))
            };
            let mut quants = [_mm256_setzero_si256(); 8];
            for (part, quants) in quants.iter_mut().enumerate() {
                *quants = low(nibbles(16 + part / 2 * 32)[part % 2]);
            }
            let (scales, floors) = (sixes(word(4), word(12)), sixes(word(8), word(12) >> 4));
            return Self { quants, scales, floors, step: half(block, 0), floor_step: half(block, 2) };
        }
        let mut quants = [_mm256_setzero_si256(); 8];
        for side in 0..2 {
            let top = load(block, 128 + 32 * side);
            let tops = [_mm256_slli_epi16::<4>(top), _mm256_slli_epi16::<2>(top), top, _mm256_srli_epi16::<2>(top)];
            for part in 0..4 {
                let top = _mm256_and_si256(tops[part], _mm256_set1_epi8(0x30));
                quants[4 * side + part] = _mm256_or_si256(low(nibbles(64 * side + part % 2 * 32)[part / 2]), top);
            }
        }
        let evens_first = _mm_setr_epi8(0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15);
        let scales =
            _mm256_cvtepi8_epi16(_mm_shuffle_epi8(_mm256_extracti128_si256::<1>(load(block, 176)), evens_first));
        Self { quants, scales, floors: scales, step: half(block, 208), floor_step: 32.0 * half(block, 208) }
    }
}

impl QuantizedInputs {
    #[target_feature(enable = "avx2")]
    pub fn round(values: &[f32; BLOCK]) -> Self {
        let largest = values.iter().fold(0, |largest, value| largest.max(value.abs().to_bits()));
        let step = f32::from_bits(largest) / 127.0;
        let per_step = if step > 0.0 { step.recip() } else { 0.0 };
        let (mut quants, mut sums) = ([0i8; BLOCK], [0i16; 16]);
        for (quant, value) in quants.iter_mut().zip(values) {
            // Adding 1.5 × 2²³ leaves the rounded number in the low bits, and unlike a cast it vectorizes.
            *quant = (value * per_step + 12_582_912.0).to_bits() as i8;
        }
        for (at, sixteen) in quants.as_chunks::<16>().0.iter().enumerate() {
            sums[at % 2 * 8 + at / 2] = sixteen.iter().map(|quant| i16::from(*quant)).sum();
        }
        // SAFETY: the types are plain numbers of the same size.
        let (quants, sums) =
            unsafe { (transmute::<[i8; BLOCK], [__m256i; 8]>(quants), transmute::<[i16; 16], __m256i>(sums)) };
        Self { quants, sums, step }
    }
}

/// Copies one 16-bit number of each half over that half.
#[target_feature(enable = "avx2")]
pub fn spread(numbers: __m256i, index: usize) -> __m256i {
    _mm256_shuffle_epi8(numbers, _mm256_set1_epi16(0x0100 + 0x0202 * index as i16))
}

/// Of eight rows of eight 32-bit numbers.
#[inline]
#[target_feature(enable = "avx2")]
pub fn transposed(rows: [__m256i; 8]) -> [__m256i; 8] {
    let (mut pairs, mut fours, mut columns) = (rows, rows, rows);
    for at in [0, 2, 4, 6] {
        pairs[at] = _mm256_unpacklo_epi32(rows[at], rows[at + 1]);
        pairs[at + 1] = _mm256_unpackhi_epi32(rows[at], rows[at + 1]);
    }
    for (to, from) in [(0, 0), (2, 1), (4, 4), (6, 5)] {
        fours[to] = _mm256_unpacklo_epi64(pairs[from], pairs[from + 2]);
        fours[to + 1] = _mm256_unpackhi_epi64(pairs[from], pairs[from + 2]);
    }
    for at in 0..4 {
        columns[at] = _mm256_permute2x128_si256::<0x20>(fours[at], fours[at + 4]);
        columns[at + 4] = _mm256_permute2x128_si256::<0x31>(fours[at], fours[at + 4]);
    }
    columns
}
