//! Dense `f32` arithmetic that the embedder and the language model share.
//!
//! The element-wise functions avoid branches and library calls, so that the
//! compiler vectorizes them without build flags.

const LANES: usize = 16;

/// A borrowed matrix with any strides.
#[derive(Clone, Copy)]
pub struct MatrixView<'a> {
    values: &'a [f32],
    rows: usize,
    columns: usize,
    row_stride: usize,
    column_stride: usize,
}

impl<'a> MatrixView<'a> {
    pub fn new(values: &'a [f32], columns: usize) -> Self {
        let rows = values.len() / columns;
        Self { values, rows, columns, row_stride: columns, column_stride: 1 }
    }

    pub fn columns(self, first: usize, count: usize) -> Self {
        let values = &self.values[first * self.column_stride..];
        Self { values, columns: count, ..self }
    }

    pub fn transposed(self) -> Self {
        Self {
            values: self.values,
            rows: self.columns,
            columns: self.rows,
            row_stride: self.column_stride,
            column_stride: self.row_stride,
        }
    }

    fn is_in_bounds(&self) -> bool {
        self.rows > 0
            && self.columns > 0
            && (self.rows - 1) * self.row_stride + (self.columns - 1) * self.column_stride < self.values.len()
    }
}

/// Adds `scale · left · right` to `out`, whose rows start `out_stride` apart.
///
/// Runs on the calling thread: callers share out heads or batches, which are coarser.
pub fn add_product(out: &mut [f32], out_stride: usize, left: MatrixView, right: MatrixView, scale: f32) {
    assert!(left.is_in_bounds() && right.is_in_bounds() && left.columns == right.rows);
    assert!(right.columns <= out_stride);
    assert!((left.rows - 1) * out_stride + right.columns <= out.len());
    // SAFETY: the assertions keep every access inside the three slices, and `out` is exclusive.
    unsafe {
        gemm::gemm(
            left.rows,
            right.columns,
            left.columns,
            out.as_mut_ptr(),
            1,
            out_stride as isize,
            true,
            left.values.as_ptr(),
            left.column_stride as isize,
            left.row_stride as isize,
            right.values.as_ptr(),
            right.column_stride as isize,
            right.row_stride as isize,
            1.0,
            scale,
            false,
            false,
            false,
            gemm::Parallelism::None,
        );
    }
}

pub fn add(to: &mut [f32], values: &[f32]) {
    to.iter_mut().zip(values).for_each(|(sum, value)| *sum += value);
}

pub fn scale(values: &mut [f32], factor: f32) {
    values.iter_mut().for_each(|value| *value *= factor);
}

pub fn normalize(values: &mut [f32]) {
    scale(values, sum_by(values, |value| value * value).sqrt().max(f32::EPSILON).recip());
}

/// Sums in independent lanes, since the compiler may not reorder one running float sum.
#[inline(always)]
pub fn sum_by(values: &[f32], term: impl Fn(f32) -> f32) -> f32 {
    let (chunks, rest) = values.as_chunks::<LANES>();
    let mut lanes = [0.0; LANES];
    for chunk in chunks {
        lanes.iter_mut().zip(chunk).for_each(|(lane, &value)| *lane += term(value));
    }
    lanes.iter().sum::<f32>() + rest.iter().map(|&value| term(value)).sum::<f32>()
}

pub fn softmax(scores: &mut [f32]) {
    let highest = scores.iter().copied().fold(f32::NEG_INFINITY, f32::max);
    scores.iter_mut().for_each(|score| *score = exp(*score - highest));
    scale(scores, sum_by(scores, |weight| weight).recip());
}

/// `eˣ` to within a few units in the last place.
#[inline(always)]
pub fn exp(x: f32) -> f32 {
    // Adding this leaves the nearest integer in the low bits of the mantissa.
    const ROUNDER: f32 = 12_582_912.0;
    const LN_2_HIGH: f32 = 355.0 / 512.0;
    const LN_2_LOW: f32 = -2.121_944_4e-4;
    // The bound keeps later products clear of subnormal numbers, which are slow.
    let x = x.clamp(-60.0, 60.0);
    let shifted = x * std::f32::consts::LOG2_E + ROUNDER;
    let power = shifted - ROUNDER;
    let r = x - power * LN_2_HIGH - power * LN_2_LOW;
    let tail = 1.0 / 6.0 + r * (1.0 / 24.0 + r * (1.0 / 120.0 + r * (1.0 / 720.0)));
    let series = 1.0 + r * (1.0 + r * (0.5 + r * tail));
    series * f32::from_bits(shifted.to_bits().wrapping_add(127) << 23)
}

#[inline(always)]
pub fn silu(x: f32) -> f32 {
    x / (1.0 + exp(-x))
}

/// GELU by the error function (Abramowitz and Stegun 7.1.26), as BERT has it.
#[inline(always)]
pub fn gelu(x: f32) -> f32 {
    let z = x.abs() * std::f32::consts::FRAC_1_SQRT_2;
    let t = 1.0 / (1.0 + 0.327_591_1 * z);
    let tail = 1.421_413_8 + t * (-1.453_152_1 + t * 1.061_405_4);
    let erfc = t * (0.254_829_6 + t * (-0.284_496_72 + t * tail)) * exp(-z * z);
    0.5 * (x + x.abs() * (1.0 - erfc))
}

/// GELU by its `tanh` approximation, as Gemma has it.
#[inline(always)]
pub fn gelu_tanh(x: f32) -> f32 {
    x / (1.0 + exp(-1.595_769 * (x + 0.044_715 * x * x * x)))
}
