//! Compiles whole programs: specialises functions, infers kinds, and assembles the module.

use std::collections::HashMap;
use std::ptr;

use ruff_python_ast::StmtFunctionDef;
use wasm_encoder::{
    CodeSection, ConstExpr, ExportKind, ExportSection, Function, FunctionSection, GlobalSection, GlobalType, Module,
    TypeSection, ValType,
};

use super::emitter::{Emitter, Slot};
use super::function::Lowering;
use super::kinds::Kinds;
use super::shapes::{self, Shape};
use super::source::ParsedSource;
use super::{NotCompilable, NumberKind, RETURNS_LIST, Result, SOLVE};
use crate::syntax;

const LIBRARY: &str = include_str!("library.py");
const MAX_SPECIALISATIONS: usize = 256;
const MAX_PASSES: usize = 100;
/// Of parameters, and of the members of a tuple.
const MAX_VALUES: usize = 64;

/// One function for one set of argument kinds, with what has been inferred about it so far.
pub struct Specialisation<'a> {
    pub source: &'a ParsedSource<'a>,
    pub definition: &'a StmtFunctionDef,
    pub arguments: Vec<Kinds>,
    pub variables: HashMap<&'a str, Kinds>,
    pub shape: Shape,
    pub results: Vec<Kinds>,
}

pub struct Program<'a> {
    pub library: &'a ParsedSource<'a>,
    pub specialisations: Vec<Specialisation<'a>>,
    /// Set when a variable or result gains a kind, which makes the code emitted so far stale.
    pub widened: bool,
}

impl<'a> Program<'a> {
    /// The index of the WebAssembly function that takes such arguments.
    pub fn specialise(
        &mut self,
        source: &'a ParsedSource<'a>,
        definition: &'a StmtFunctionDef,
        arguments: Vec<Kinds>,
    ) -> Result<usize> {
        let same = |known: &Specialisation| ptr::eq(known.definition, definition) && known.arguments == arguments;
        if let Some(index) = self.specialisations.iter().position(same) {
            return Ok(index);
        }
        let (name, expected) = (&definition.name, definition.parameters.len());
        if arguments.len() != expected {
            let reason = format!("{name} takes {expected} arguments, not {}", arguments.len());
            return Err(source.refuse(&reason, name));
        }
        let shape = shapes::result_shape(source, definition);
        if self.specialisations.len() == MAX_SPECIALISATIONS || expected.max(shape.width()) > MAX_VALUES {
            return Err(NotCompilable("the code has too many functions, parameters or results".into()));
        }
        let results = vec![Kinds::NEVER; shape.width()];
        let variables = HashMap::new();
        self.specialisations.push(Specialisation { source, definition, arguments, variables, shape, results });
        Ok(self.specialisations.len() - 1)
    }

    /// Emits every function again and again, until a pass learns nothing new.
    fn lower(&mut self) -> Result<Vec<Function>> {
        for _ in 0..MAX_PASSES {
            self.widened = false;
            let mut functions = Vec::new();
            while functions.len() < self.specialisations.len() {
                functions.push(Lowering::lower(self, functions.len())?);
            }
            if !self.widened {
                return Ok(functions);
            }
        }
        Err(NotCompilable("the code is too intricate to infer its types".into()))
    }
}

pub fn compile(code: &str, parameters: &[NumberKind]) -> Result<Vec<u8>> {
    let body = syntax::parse(code).map_err(NotCompilable)?;
    let library_body = syntax::parse(LIBRARY).map_err(NotCompilable)?;
    let source = ParsedSource::read(code, &body)?;
    let library = ParsedSource::read(LIBRARY, &library_body)?;
    let mut program = Program { library: &library, specialisations: Vec::new(), widened: false };
    let arguments = parameters.iter().map(|&kind| kind.into()).collect();
    program.specialise(&source, source.function(SOLVE)?, arguments)?;
    let functions = program.lower()?;
    Ok(assemble(&program, functions, parameters))
}

fn assemble(program: &Program, mut functions: Vec<Function>, parameters: &[NumberKind]) -> Vec<u8> {
    let mut types = TypeSection::new();
    for function in &program.specialisations {
        // The depth of the call comes first; then each value is its bits and its tag.
        let inputs = vec![ValType::I64; 1 + 2 * function.arguments.len()];
        types.ty().function(inputs, vec![ValType::I64; 2 * function.results.len()]);
    }
    let solve = &program.specialisations[0];
    let inputs = parameters.iter().map(|kind| match kind {
        NumberKind::Int => ValType::I64,
        NumberKind::Float => ValType::F64,
    });
    types.ty().function(inputs, [ValType::I32, ValType::I64, ValType::F64].repeat(solve.results.len()));
    functions.push(entry_point(solve));

    let (mut declarations, mut code) = (FunctionSection::new(), CodeSection::new());
    for (index, function) in (0..).zip(&functions) {
        declarations.function(index);
        code.function(function);
    }
    let mut globals = GlobalSection::new();
    let flag = GlobalType { val_type: ValType::I32, mutable: false, shared: false };
    globals.global(flag, &ConstExpr::i32_const((solve.shape != Shape::Number).into()));
    let mut exports = ExportSection::new();
    exports.export(SOLVE, ExportKind::Func, code.len() - 1);
    exports.export(RETURNS_LIST, ExportKind::Global, 0);

    let mut module = Module::new();
    module.section(&types).section(&declarations).section(&globals).section(&exports).section(&code);
    module.finish()
}

/// Takes plain numbers, and gives each result as its kind, an integer and a float.
fn entry_point(solve: &Specialisation) -> Function {
    let mut out = Emitter::new(solve.arguments.len() as u32);
    out.op().i64_const(0);
    for (local, &kinds) in (0..).zip(&solve.arguments) {
        out.op().local_get(local);
        if kinds == Kinds::FLOAT {
            out.op().i64_reinterpret_f64();
        }
        out.op().i64_const(kinds.tag());
    }
    out.op().call(0);
    let results: Vec<Slot> = solve.results.iter().map(|&kinds| out.slot(kinds)).collect();
    for &result in results.iter().rev() {
        out.pop_into(result);
    }
    for result in results {
        out.op().local_get(result.tag()).i32_wrap_i64();
        out.op().i64_const(0).local_get(result.bits);
        out.push_is_float(result);
        out.op().select().local_get(result.bits).i64_const(0);
        out.push_is_float(result);
        out.op().select().f64_reinterpret_i64();
    }
    out.finish()
}
