//! Reads rows of the tensors in a safetensors file, as `f32`.

use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result};
use candle_core::safetensors::MmapedSafetensors;
use candle_core::{DType, Device, Tensor};

pub struct Safetensors(MmapedSafetensors);

impl Safetensors {
    /// Fails unless the file is exactly as long as its header says.
    pub fn open(path: &Path) -> Result<Self> {
        // SAFETY: files in the cache are replaced by renaming, never changed in place.
        Ok(Self(unsafe { MmapedSafetensors::new(path) }?))
    }

    pub fn names(&self) -> Vec<String> {
        self.0.tensors().into_iter().map(|(name, _)| name).collect()
    }

    pub fn shape(&self, name: &str) -> Result<Vec<usize>> {
        Ok(self.0.get(name)?.shape().to_vec())
    }

    pub fn size_in_bytes(&self, name: &str) -> Result<u64> {
        Ok(self.0.get(name)?.data().len() as u64)
    }

    pub fn values(&self, name: &str) -> Result<Vec<f32>> {
        let rows = self.shape(name)?.first().copied().unwrap_or(0);
        self.rows(name, 0..rows)
    }

    pub fn rows(&self, name: &str, rows: Range<usize>) -> Result<Vec<f32>> {
        let view = self.0.get(name)?;
        let dtype = DType::try_from(view.dtype())?;
        let width: usize = view.shape().iter().skip(1).product();
        let row_bytes = width * dtype.size_in_bytes();
        let bytes = view
            .data()
            .get(rows.start * row_bytes..rows.end * row_bytes)
            .with_context(|| format!("the tensor {name} has no rows {rows:?}"))?;
        if dtype == DType::F32 {
            return Ok(bytes.as_chunks().0.iter().map(|&value| f32::from_le_bytes(value)).collect());
        }
        let tensor = Tensor::from_raw_buffer(bytes, dtype, &[rows.len() * width], &Device::Cpu)?;
        Ok(tensor.to_dtype(DType::F32)?.to_vec1()?)
    }
}
