//! The compiled stage: code methods as WebAssembly.

use crate::library::number_kinds;
use anyhow::{Result, anyhow};
use habitus_method::{Stage, Standing};
use habitus_synthesis::template::SlotType;
use habitus_synthesis::{CodeMethod, Origin};

/// The method as a WebAssembly module. A parameter is a float if any wording gives it decimals.
pub fn as_wasm(method: &CodeMethod) -> Result<Vec<u8>> {
    let is_float = |parameter: usize| {
        method.wordings.iter().try_fold(false, |is_float, wording| {
            match &wording.template.slots[wording.arguments[parameter]] {
                SlotType::Number(number) => Ok(is_float || number.decimals > 0),
                SlotType::Time { .. } => Ok(is_float),
                other => Err(anyhow!(
                    "its parameter `{}` is no plain number, but {}",
                    method.parameters[parameter],
                    other.describe()
                )),
            }
        })
    };
    let are_floats: Vec<bool> = (0..method.parameters.len()).map(is_float).collect::<Result<_>>()?;
    Ok(habitus_sandbox::compile(&method.code, &number_kinds(&are_floats))?)
}

/// Imported code runs only in the sandbox.
pub fn stage(method: &CodeMethod, standing: &Standing) -> Stage {
    match standing.stage() {
        Stage::Compiled if method.origin == Origin::Imported || as_wasm(method).is_err() => Stage::Active,
        stage => stage,
    }
}
