//! Lends candle quantized weights straight from the file, so that their pages can be given back.

use std::fs::File;
use std::marker::PhantomData;
use std::sync::Arc;

use anyhow::{Result, ensure};
use candle_core::quantized::ggml_file::qtensor_from_ggml;
use candle_core::quantized::gguf_file::TensorInfo;
use candle_core::quantized::k_quants::{self, BlockQ4_0, BlockQ4K, BlockQ5K, BlockQ6K, BlockQ8_0};
use candle_core::quantized::{GgmlDType, GgmlType, QStorage, QTensor, QuantizedType};
use candle_core::{CpuStorage, Device};
use half::f16;
use memmap2::{Mmap, MmapOptions};

pub struct MappedTensor {
    bytes: Arc<Mmap>,
    format: GgmlDType,
    shape: Vec<usize>,
}

impl MappedTensor {
    pub fn new(file: &File, data_start: u64, info: &TensorInfo) -> Result<Self> {
        let (format, shape) = (info.ggml_dtype, info.shape.dims().to_vec());
        let values = shape.iter().fold(1, |count: usize, &side| count.saturating_mul(side));
        let length = (values / format.block_size()).saturating_mul(format.type_size());
        let start = data_start.saturating_add(info.offset);
        ensure!(
            start.saturating_add(length as u64) <= file.metadata()?.len(),
            "the file is cut short; download it again"
        );
        ensure!(length > 0 && start.is_multiple_of(4), "it is empty or misaligned");
        // SAFETY: the range is inside the file, and a model is not rewritten in place while in use.
        let bytes = unsafe { MmapOptions::new().offset(start).len(length).map(file) }?;
        Ok(Self { bytes: Arc::new(bytes), format, shape })
    }

    pub fn tensor(&self) -> Result<QTensor> {
        let shape = self.shape.clone();
        let storage = match self.format {
            GgmlDType::Q4_0 => self.blocks::<BlockQ4_0>(),
            GgmlDType::Q4K => self.blocks::<BlockQ4K>(),
            GgmlDType::Q5K => self.blocks::<BlockQ5K>(),
            GgmlDType::Q6K => self.blocks::<BlockQ6K>(),
            GgmlDType::Q8_0 => self.blocks::<BlockQ8_0>(),
            // candle makes no second copy of the other formats, so it may own the first.
            format => return Ok(qtensor_from_ggml(format, &self.bytes, shape, &Device::Cpu)?),
        };
        Ok(QTensor::new(storage, shape)?)
    }

    /// Takes the pages out of resident memory. Any that are needed again come back from the file.
    pub fn release(&self) {
        // SAFETY: the mapping is read-only and backed by the file, so its contents stay the same.
        #[cfg(unix)]
        let _ = unsafe { self.bytes.unchecked_advise(memmap2::UncheckedAdvice::DontNeed) };
    }

    fn blocks<T: GgmlType + 'static>(&self) -> QStorage {
        QStorage::Cpu(Box::new(Blocks::<T>(self.bytes.clone(), PhantomData)))
    }
}

struct Blocks<T>(Arc<Mmap>, PhantomData<T>);

impl<T: GgmlType> Blocks<T> {
    fn as_slice(&self) -> &[T] {
        // SAFETY: a block is plain numbers in C layout, so any bytes make a valid one.
        let (before, blocks, after) = unsafe { self.0.align_to() };
        assert!(before.is_empty() && after.is_empty());
        blocks
    }
}

impl<T: GgmlType> QuantizedType for Blocks<T> {
    fn dtype(&self) -> GgmlDType {
        T::DTYPE
    }

    fn matmul_t(&self, mkn: (usize, usize, usize), rows: &[f32], out: &mut [f32]) -> candle_core::Result<()> {
        k_quants::matmul(mkn, rows, self.as_slice(), out)
    }

    fn matmul_t_f16(&self, mkn: (usize, usize, usize), rows: &[f16], out: &mut [f16]) -> candle_core::Result<()> {
        k_quants::matmul_f16(mkn, rows, self.as_slice(), out)
    }

    fn embedding(&self, tokens: &[u32], _rows: usize, width: usize) -> candle_core::Result<CpuStorage> {
        let mut values = vec![0.0; tokens.len() * width];
        for (&token, out) in tokens.iter().zip(values.chunks_mut(width)) {
            let Some(row) = self.as_slice().chunks(width / T::BLCK_SIZE).nth(token as usize) else {
                candle_core::bail!("the model has no token {token}; is this its own tokenizer?")
            };
            T::to_float(row, out);
        }
        Ok(CpuStorage::F32(values))
    }

    fn dequantize(&self, count: usize) -> candle_core::Result<CpuStorage> {
        let mut values = vec![0.0; count];
        T::to_float(self.as_slice(), &mut values);
        Ok(CpuStorage::F32(values))
    }

    fn storage_size_in_bytes(&self) -> usize {
        self.0.len()
    }

    fn size(&self) -> usize {
        self.0.len()
    }

    fn as_ptr(&self) -> *const u8 {
        self.0.as_ptr()
    }

    fn block_size(&self) -> usize {
        T::BLCK_SIZE
    }

    fn from_float(&mut self, _: &[f32]) {
        unreachable!("mapped weights are read-only")
    }

    fn from_float_imatrix(&mut self, _: &[f32], _: &[f32], _: usize) {
        unreachable!("mapped weights are read-only")
    }
}
