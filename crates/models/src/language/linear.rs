//! A product with quantized weights: on a GPU if the build and the machine have one, and otherwise on the CPU.

use std::sync::{Arc, LazyLock};

use anyhow::Result;
use candle_core::quantized::ggml_file::qtensor_from_ggml;
use candle_core::quantized::{QMatMul, QTensor};
use candle_core::{Device, Module, Tensor};

use crate::math;

/// Both fail unless candle was built with their feature.
static GPU: LazyLock<Option<Device>> = LazyLock::new(|| Device::new_cuda(0).or_else(|_| Device::new_metal(0)).ok());

pub struct Linear {
    weights: QMatMul,
    device: Device,
    bias: Option<Vec<f32>>,
    inputs: usize,
}

impl Linear {
    pub fn new(weights: Arc<QTensor>, bias: Option<Vec<f32>>) -> Result<Self> {
        Self::on(GPU.as_ref(), weights, bias)
    }

    /// The weights are copied to the device, if there is one.
    fn on(device: Option<&Device>, weights: Arc<QTensor>, bias: Option<Vec<f32>>) -> Result<Self> {
        let (outputs, inputs) = weights.shape().dims2()?;
        let weights = match device {
            Some(device) => qtensor_from_ggml(weights.dtype(), &weights.data()?, vec![outputs, inputs], device)?.into(),
            None => weights,
        };
        Ok(Self { device: weights.device(), weights: QMatMul::from_arc(weights)?, bias, inputs })
    }

    /// Whether it uses the weights where they lie.
    pub fn reads_the_file(&self) -> bool {
        self.own_product(&vec![0.0; self.inputs]).is_some()
    }

    #[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
    fn own_product(&self, rows: &[f32]) -> Option<Vec<f32>> {
        match &self.weights {
            #[cfg(target_arch = "x86_64")]
            QMatMul::QTensor(weights) if self.device.is_cpu() && super::avx2::is_faster() => {
                super::avx2::product(weights, rows)
            }
            _ => None,
        }
    }

    pub fn apply(&self, rows: &[f32]) -> Result<Vec<f32>> {
        let candles = || {
            let rows = Tensor::from_slice(rows, (rows.len() / self.inputs, self.inputs), &self.device)?;
            self.weights.forward(&rows)?.flatten_all()?.to_vec1()
        };
        let mut out = self.own_product(rows).map_or_else(candles, Ok)?;
        if let Some(bias) = &self.bias {
            out.chunks_mut(bias.len()).for_each(|row| math::add(row, bias));
        }
        Ok(out)
    }
}

#[cfg(test)]
mod tests {
    use candle_core::quantized::GgmlDType;

    use super::*;

    /// Without a GPU, the copy goes to the CPU.
    #[test]
    fn weights_that_are_copied_to_a_device_give_the_same_products() -> Result<()> {
        let values = |count: usize| (0..count).map(|at| (at * 7 % 23) as f32 / 23.0).collect::<Vec<_>>();
        let weights = Tensor::from_vec(values(32 * 256), (32, 256), &Device::Cpu)?;
        let weights = Arc::new(QTensor::quantize(&weights, GgmlDType::Q4K)?);
        let expected = Linear::on(None, weights.clone(), None)?.apply(&values(3 * 256))?;
        let found = Linear::on(Some(GPU.as_ref().unwrap_or(&Device::Cpu)), weights, None)?.apply(&values(3 * 256))?;
        assert_eq!(found.len(), 3 * 32);
        assert!(found.iter().zip(&expected).all(|(found, expected)| (found - expected).abs() < 0.02 * expected));
        Ok(())
    }
}
