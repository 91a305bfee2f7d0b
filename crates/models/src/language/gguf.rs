//! Reads the metadata and tensors of a GGUF file.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use candle_core::Device;
use candle_core::quantized::QTensor;
use candle_core::quantized::gguf_file::{Content, TensorInfo, Value};

use super::linear::Linear;
use super::mapped::MappedTensor;

pub struct Gguf {
    file: File,
    pub content: Content,
}

impl Gguf {
    pub fn open(path: &Path) -> Result<Self> {
        let file = File::open(path)?;
        let content = Content::read(&mut BufReader::new(&file))
            .context("it is not a GGUF file, is damaged, or has an unsupported quantization; try Q4_K_M or Q8_0")?;
        Ok(Self { file, content })
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.content.metadata.get(key)?.to_string().ok().map(String::as_str)
    }

    /// An integer, or a flag as 0 or 1.
    pub fn count(&self, key: &str) -> Option<u32> {
        as_count(self.content.metadata.get(key)?)
    }

    pub fn counts(&self, key: &str) -> Vec<u32> {
        let values = self.content.metadata.get(key).and_then(|value| value.to_vec().ok());
        values.into_iter().flatten().filter_map(as_count).collect()
    }

    pub fn number(&self, key: &str) -> Option<f32> {
        self.content.metadata.get(key)?.to_f32().ok()
    }

    pub fn has(&self, tensor: &str) -> bool {
        self.content.tensor_infos.contains_key(tensor)
    }

    pub fn vector(&self, name: &str, length: usize) -> Result<Vec<f32>> {
        let tensor = self.map(name, &[length])?.tensor()?;
        Ok(tensor.dequantize(&Device::Cpu)?.to_vec1()?)
    }

    pub fn optional_vector(&self, name: &str, length: usize) -> Result<Option<Vec<f32>>> {
        self.has(name).then(|| self.vector(name, length)).transpose()
    }

    /// A matrix with a row for each token of the vocabulary.
    pub fn token_table(&self, name: &str, width: usize) -> Result<Arc<QTensor>> {
        let tokens = self.info(name)?.shape.dims().first().copied().unwrap_or(0);
        Ok(Arc::new(self.map(name, &[tokens, width])?.tensor()?))
    }

    pub fn linear(&self, name: &str, inputs: usize, outputs: usize) -> Result<Linear> {
        let mapped = self.map(&format!("{name}.weight"), &[outputs, inputs])?;
        let linear = Linear::new(mapped.tensor()?.into(), self.optional_vector(&format!("{name}.bias"), outputs)?)?;
        if linear.reads_the_file() {
            return Ok(linear);
        }
        // On its first product with one row or with several, candle may copy the weights into
        // a layout that suits the processor. From then on the file's copy need not be resident.
        for rows in [4, 1] {
            linear.apply(&vec![0.0; rows * inputs])?;
        }
        mapped.release();
        Ok(linear)
    }

    fn info(&self, name: &str) -> Result<&TensorInfo> {
        let info = self.content.tensor_infos.get(name);
        info.with_context(|| format!("the file lacks the tensor {name}"))
    }

    fn map(&self, name: &str, shape: &[usize]) -> Result<MappedTensor> {
        let info = self.info(name)?;
        ensure!(info.shape.dims() == shape, "{name} has the shape {:?}, not {shape:?}", info.shape);
        MappedTensor::new(&self.file, self.content.tensor_data_offset, info)
            .with_context(|| format!("cannot read the tensor {name}"))
    }
}

fn as_count(value: &Value) -> Option<u32> {
    match *value {
        Value::I32(count) => count.try_into().ok(),
        _ => value.to_u64().ok()?.try_into().ok(),
    }
}
