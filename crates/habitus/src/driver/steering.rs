//! What the owner does to a method: approve, disable, edit, export and import.

use super::Driver;
use super::learning::stage;
use super::runner::number_kinds;
use crate::store::{Durability, StoredMethod};
use anyhow::{Context, Result, anyhow, bail, ensure};
use habitus_core::cycle::Event;
use habitus_method::contexts::{Frame, Mode};
use habitus_method::conversation::Conversation;
use habitus_method::{ContextId, MethodId, Standing};
use habitus_synthesis::template::SlotType;
use habitus_synthesis::{CodeMethod, Origin, Wording};
use serde::{Deserialize, Serialize};

pub const CODE_BYTES_MAX: usize = 64 * 1024;
const EXPORT_FORMAT: u32 = 1;

/// A method as a file. What a person wants to read comes first.
#[derive(Serialize, Deserialize)]
pub struct Export {
    habitus_method: u32,
    name: String,
    /// For the reader only. `guards` is what counts.
    #[serde(default)]
    wordings: Vec<String>,
    parameters: Vec<String>,
    /// One line of Python each.
    code: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    examples: Vec<ExportedExample>,
    context: Conversation,
    guards: Vec<Wording>,
}

#[derive(Serialize, Deserialize)]
struct ExportedExample {
    input: String,
    output: String,
}

pub fn as_python(method: &CodeMethod) -> String {
    let comment = |wording| format!("# Answers: {}\n", method.show_wording(wording).replace(char::is_control, " "));
    let comments: String = method.wordings.iter().map(comment).collect();
    format!("# A method from habitus, without its guards.\n\n{comments}\n{}", method.code)
}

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

impl Driver {
    /// Changes a method, and then has its context learn again, which checks the change.
    fn steer(
        &mut self,
        id: MethodId,
        action: &str,
        change: impl FnOnce(&mut CodeMethod, &mut Standing),
    ) -> Result<StoredMethod> {
        self.submit(Durability::Synced, |store| {
            let StoredMethod { listed, mut method, mut standing, .. } = store.method(id)?;
            change(&mut method, &mut standing);
            store.save_method(Some(id), listed.context, &method, &standing, stage(&method, &standing))?;
            Ok(Some(Event::Steered { method: id, action: action.to_owned() }))
        })?;
        self.learn(self.store.method(id)?.listed.context, &[])?;
        self.store.method(id)
    }

    /// Lets a method answer. For a suspended one, this overrules what contradicted it.
    pub fn approve(&mut self, id: MethodId) -> Result<StoredMethod> {
        let seen_through = self.store.last_example()?;
        let stored = self.steer(id, "approve", |_, standing| {
            *standing = Standing { approved: true, disabled: false, suspended: false, seen_through, ..standing.clone() }
        })?;
        ensure!(
            stored.listed.stage.answers(),
            "too many examples contradict method {id}\nhint: correct them, or change its code with `habitus method edit {id}`"
        );
        Ok(stored)
    }

    pub fn disable(&mut self, id: MethodId) -> Result<StoredMethod> {
        self.take_out_of_service(id, "disable")
    }

    pub(super) fn take_out_of_service(&mut self, id: MethodId, action: &str) -> Result<StoredMethod> {
        self.steer(id, action, |_, standing| standing.disabled = true)
    }

    /// `None` gives the context the configured mode again.
    pub fn set_mode(&mut self, context: ContextId, mode: Option<Mode>) -> Result<()> {
        self.submit(Durability::Synced, |store| {
            store.set_mode(context, mode).map(|()| Some(Event::ModeSet { context, mode }))
        })
        .map(drop)
    }

    fn check_syntax(&mut self, code: &str) -> Result<()> {
        ensure!(code.len() <= CODE_BYTES_MAX, "the code has more than the limit of {CODE_BYTES_MAX} bytes");
        ensure!(code.contains("def solve("), "the code must define a function named `solve`");
        self.runner.syntax_error(code).map_or(Ok(()), |error| bail!(error))
    }

    /// The owner's code says where thresholds lie, so the method's rivals and ranges go.
    pub fn edit(&mut self, id: MethodId, code: &str) -> Result<StoredMethod> {
        self.check_syntax(code)?;
        let latest = self.store.last_example()?;
        self.steer(id, "edit", |method, standing| {
            let origin = if method.origin == Origin::Imported { Origin::Imported } else { Origin::Edited };
            *method = CodeMethod { origin, code: code.to_owned(), program: None, ..method.clone() };
            for wording in &mut method.wordings {
                wording.rivals.clear();
                wording.limits.clear();
            }
            *standing = Standing {
                approved: false,
                suspended: true,
                fitted_through: latest,
                trial: None,
                seen_through: latest,
                ..standing.clone()
            };
        })
    }

    pub fn export(&self, id: MethodId, with_examples: bool) -> Result<Export> {
        let StoredMethod { listed, method, standing, .. } = self.store.method(id)?;
        let method = if with_examples { method } else { method.without_traces_of_examples() };
        let examples = standing.cases.iter().filter(|_| with_examples).map(|id| self.store.example(*id));
        Ok(Export {
            habitus_method: EXPORT_FORMAT,
            wordings: method.wordings.iter().map(|wording| method.show_wording(wording)).collect(),
            code: method.code.lines().map(str::to_owned).collect(),
            examples: examples
                .map(|example| example.map(|example| ExportedExample { input: example.input, output: example.output }))
                .collect::<Result<_>>()?,
            context: self.store.context(listed.context)?,
            name: method.name,
            parameters: method.parameters,
            guards: method.wordings,
        })
    }

    /// Examples in the file are no evidence: only those verified here are.
    pub fn import(&mut self, export: Export) -> Result<StoredMethod> {
        ensure!(
            export.habitus_method <= EXPORT_FORMAT,
            "it has format {}\nhint: upgrade habitus",
            export.habitus_method
        );
        let code = export.code.join("\n") + "\n";
        let method = CodeMethod {
            name: export.name,
            origin: Origin::Imported,
            parameters: export.parameters,
            code,
            program: None,
            wordings: export.guards,
        };
        ensure!(
            method.is_well_formed() && !method.wordings.is_empty(),
            "its guards do not fit its parameters\nhint: export it again"
        );
        self.check_syntax(&method.code)?;
        let mut id = None;
        self.submit(Durability::Synced, |store| {
            let frame = Frame(export.context.clone());
            if frame.has_holes() {
                store.keep_frame(&frame)?;
            }
            let context = store.keep_context(&export.context)?;
            id = store.methods(Some(context))?.iter().find(|known| known.method == method).map(|known| known.listed.id);
            if id.is_some() {
                return Ok(None);
            }
            let standing = Standing { seen_through: store.last_example()?, ..Standing::default() };
            let method = *id.insert(store.save_method(None, context, &method, &standing, standing.stage())?);
            Ok(Some(Event::Steered { method, action: "import".to_owned() }))
        })?;
        let id = id.context("the method was not stored")?;
        self.learn(self.store.method(id)?.listed.context, &[])?;
        self.store.method(id)
    }
}
