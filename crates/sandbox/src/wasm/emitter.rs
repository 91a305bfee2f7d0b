//! Writes the instructions of one function, and keeps its values in locals.

use wasm_encoder::{BlockType, Function, InstructionSink, ValType};

use super::kinds::Kinds;

/// Where a Python value lives: 64 bits in one local, and its tag in the next.
///
/// A bool is held as the integer 0 or 1. The tag may be unset when `kinds` has only one member.
#[derive(Clone, Copy)]
pub struct Slot {
    pub bits: u32,
    pub kinds: Kinds,
}

impl Slot {
    pub fn tag(self) -> u32 {
        self.bits + 1
    }

    pub fn is_float(self) -> bool {
        self.kinds == Kinds::FLOAT
    }

    pub fn with_kinds(self, kinds: Kinds) -> Self {
        Self { kinds, ..self }
    }
}

/// Every local is an `i64`, so that a slot can take any kind before inference has settled.
pub struct Emitter {
    code: Vec<u8>,
    parameters: u32,
    pub locals: u32,
    /// How many blocks are open, which branches count from.
    open_blocks: u32,
}

impl Emitter {
    pub fn new(parameters: u32) -> Self {
        Self { code: Vec::new(), parameters, locals: parameters, open_blocks: 0 }
    }

    pub fn finish(self) -> Function {
        let mut function = Function::new([(self.locals - self.parameters, ValType::I64)]);
        function.raw(self.code).instructions().end();
        function
    }

    pub fn op(&mut self) -> InstructionSink<'_> {
        InstructionSink::new(&mut self.code)
    }

    pub fn slot(&mut self, kinds: Kinds) -> Slot {
        self.locals += 2;
        Slot { bits: self.locals - 2, kinds }
    }

    pub fn int(&mut self, number: i64) -> Slot {
        self.op().i64_const(number);
        self.pop_int()
    }

    pub fn float(&mut self, number: f64) -> Slot {
        self.op().f64_const(number.into());
        self.pop_float()
    }

    pub fn pop_int(&mut self) -> Slot {
        let slot = self.slot(Kinds::INT);
        self.op().local_set(slot.bits);
        slot
    }

    pub fn pop_float(&mut self) -> Slot {
        self.op().i64_reinterpret_f64();
        self.pop_int().with_kinds(Kinds::FLOAT)
    }

    /// Takes an `i32` that is 0 or 1.
    pub fn pop_bool(&mut self) -> Slot {
        self.op().i64_extend_i32_u();
        self.pop_int().with_kinds(Kinds::BOOL)
    }

    /// Pushes an `f64`. The slot must be surely a float or surely not.
    pub fn push_float(&mut self, slot: Slot) {
        if slot.is_float() {
            self.op().local_get(slot.bits).f64_reinterpret_i64();
        } else {
            self.op().local_get(slot.bits).f64_convert_i64_s();
        }
    }

    pub fn push_tag(&mut self, slot: Slot) {
        if slot.kinds.is_single() {
            self.op().i64_const(slot.kinds.tag());
        } else {
            self.op().local_get(slot.tag());
        }
    }

    /// Pushes the bits and the tag, which is how functions pass values.
    pub fn push(&mut self, slot: Slot) {
        self.op().local_get(slot.bits);
        self.push_tag(slot);
    }

    pub fn pop_into(&mut self, slot: Slot) {
        self.op().local_set(slot.tag()).local_set(slot.bits);
    }

    /// Copies a value into a slot that other branches write too.
    pub fn merge(&mut self, value: Slot, into: &mut Slot) {
        self.push(value);
        self.pop_into(*into);
        into.kinds.widen(value.kinds);
    }

    pub fn copy(&mut self, value: Slot) -> Slot {
        let mut copy = self.slot(Kinds::NEVER);
        self.merge(value, &mut copy);
        copy
    }

    /// Pushes Python's truth of a value as an `i32`.
    pub fn push_truth(&mut self, slot: Slot) {
        self.op().local_get(slot.bits);
        if slot.kinds.may_be_float() {
            // Shifts out the sign of a float, since -0.0 is false.
            self.push_is_float(slot);
            self.op().i64_extend_i32_u().i64_shl();
        }
        self.op().i64_const(0).i64_ne();
    }

    pub fn push_is_float(&mut self, slot: Slot) {
        self.push_tag(slot);
        self.op().i64_const(Kinds::FLOAT.tag()).i64_eq();
    }

    /// Takes an `i32`, and traps unless it is 0.
    pub fn trap_if(&mut self) {
        self.op().if_(BlockType::Empty).unreachable().end();
    }

    pub fn open_if(&mut self) {
        self.op().if_(BlockType::Empty);
        self.open_blocks += 1;
    }

    pub fn open_block(&mut self) -> BlockLabel {
        self.op().block(BlockType::Empty);
        self.open_blocks += 1;
        BlockLabel(self.open_blocks)
    }

    pub fn open_loop(&mut self) -> BlockLabel {
        self.op().loop_(BlockType::Empty);
        self.open_blocks += 1;
        BlockLabel(self.open_blocks)
    }

    pub fn close(&mut self) {
        self.op().end();
        self.open_blocks -= 1;
    }

    pub fn branch(&mut self, label: BlockLabel) {
        let depth = self.open_blocks - label.0;
        self.op().br(depth);
    }

    pub fn branch_if(&mut self, label: BlockLabel) {
        let depth = self.open_blocks - label.0;
        self.op().br_if(depth);
    }
}

/// The end of an open block, or the start of an open loop.
#[derive(Clone, Copy)]
pub struct BlockLabel(u32);
