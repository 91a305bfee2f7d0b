//! Loads and runs a compiled module.

use std::sync::LazyLock;

use wasmtime::{
    Config, Engine, Func, Instance, Module, OptLevel, Store, StoreLimits, StoreLimitsBuilder, Val, ValType,
};

use super::kinds::Kinds;
use super::{NotCompilable, RETURNS_LIST, Result, SOLVE};
use crate::Value;

/// Counted in instructions. More than the sandbox gets through in its time.
const FUEL: u64 = 200_000_000;
/// Taken from the stack of the calling thread.
const STACK_BYTES: usize = 256 << 10;
const MODULE_BYTES: usize = 1 << 20;

static ENGINE: LazyLock<Result<Engine>> = LazyLock::new(|| {
    let mut config = Config::new();
    // Loading is most of what a short-lived process pays, so it comes before the speed of the code.
    config.cranelift_opt_level(OptLevel::None);
    config.consume_fuel(true).max_wasm_stack(STACK_BYTES).wasm_backtrace_max_frames(None);
    Engine::new(&config).map_err(unloadable)
});

/// A module from [`compile`](super::compile), turned into machine code.
pub struct Compiled {
    store: Store<StoreLimits>,
    solve: Func,
    returns_list: bool,
    inputs: Vec<Val>,
    outputs: Vec<Val>,
}

impl Compiled {
    /// The module gets no imports, memory or tables.
    pub fn load(wasm: &[u8]) -> Result<Self> {
        if wasm.len() > MODULE_BYTES {
            return Err(unloadable(format!("it is larger than {MODULE_BYTES} bytes")));
        }
        let engine = ENGINE.as_ref().map_err(Clone::clone)?;
        let module = Module::from_binary(engine, wasm).map_err(unloadable)?;
        let mut store = Store::new(engine, StoreLimitsBuilder::new().memories(0).tables(0).build());
        store.limiter(|limits| limits);
        store.set_fuel(FUEL).map_err(unloadable)?;
        let instance = Instance::new(&mut store, &module, &[]).map_err(unloadable)?;

        let foreign = || unloadable("it does not follow the calling convention");
        let solve = instance.get_func(&mut store, SOLVE).ok_or_else(foreign)?;
        let flag = instance.get_global(&mut store, RETURNS_LIST).ok_or_else(foreign)?;
        let returns_list = flag.get(&mut store).i32().ok_or_else(foreign)? != 0;
        let signature = solve.ty(&store);
        let results: Vec<ValType> = signature.results().collect();
        let is_number = |types: &[ValType]| matches!(types, [ValType::I32, ValType::I64, ValType::F64]);
        if !results.chunks(3).all(is_number) || !(returns_list || results.len() == 3) {
            return Err(foreign());
        }
        let outputs = vec![Val::I32(0); results.len()];
        Ok(Self { store, solve, returns_list, inputs: Vec::new(), outputs })
    }

    /// Gives what CPython would, or `None` when the sandbox must decide: on overflow, on any Python
    /// error, when the fuel runs out, and for arguments of other kinds than were compiled for.
    pub fn call(&mut self, args: &[Value]) -> Option<Value> {
        self.inputs.clear();
        for argument in args {
            self.inputs.push(match *argument {
                Value::Int(number) => Val::I64(number.try_into().ok()?),
                Value::Float(number) if number.is_finite() => Val::F64(number.to_bits()),
                _ => return None,
            });
        }
        self.store.set_fuel(FUEL).ok()?;
        // This also checks the number and the kinds of the arguments.
        self.solve.call(&mut self.store, &self.inputs, &mut self.outputs).ok()?;
        let mut numbers = self.outputs.chunks(3).map(read_number);
        if self.returns_list { numbers.collect::<Option<_>>().map(Value::List) } else { numbers.next()? }
    }
}

fn read_number(output: &[Val]) -> Option<Value> {
    let (tag, int, float) = (i64::from(output[0].i32()?), output[1].i64()?, output[2].f64()?);
    if tag == Kinds::INT.tag() {
        Some(Value::Int(int.into()))
    } else if tag == Kinds::BOOL.tag() {
        Some(Value::Bool(int != 0))
    } else {
        (tag == Kinds::FLOAT.tag() && float.is_finite()).then_some(Value::Float(float))
    }
}

fn unloadable(reason: impl std::fmt::Display) -> NotCompilable {
    NotCompilable(format!("the module cannot be loaded: {reason:#}"))
}
