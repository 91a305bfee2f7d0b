//! Code methods as files.

use super::steering::check_syntax;
use crate::engine::Engine;
use crate::library::Runner;
use crate::training::Trainer;
use anyhow::{Context, Result, ensure};
use habitus_core::cycle::Event;
use habitus_method::conversation::Conversation;
use habitus_method::{Error, MethodId, Standing};
use habitus_store::{Change, Durability, Store, StoredMethod};
use habitus_synthesis::{CodeMethod, Origin, Wording};
use serde::{Deserialize, Serialize};

const EXPORT_FORMAT: u32 = 1;

/// A method as a file. What a person wants to read comes first.
#[derive(Serialize, Deserialize)]
pub struct MethodFile {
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

pub(super) fn is_a_version_of(known: &CodeMethod, new: &CodeMethod) -> bool {
    let is_shared =
        |own: &Wording| new.wordings.iter().any(|other| own.template.reading.pattern == other.template.reading.pattern);
    known.name == new.name && known.wordings.iter().any(is_shared)
}

/// An export leaves a little out, and ends its lines in its own way.
pub(super) fn is_the_same(known: &CodeMethod, new: &CodeMethod) -> bool {
    let [guards, new_guards] = [known, new].map(|method| method.clone().without_traces_of_examples().wordings);
    known.code.lines().eq(new.code.lines()) && guards == new_guards
}

/// What any code from a file has to pass.
pub(super) fn check_code(runner: &Runner, method: &CodeMethod) -> Result<()> {
    ensure!(
        method.is_well_formed() && !method.wordings.is_empty(),
        Error::refused("its guards do not fit its parameters").hint("export it again")
    );
    check_syntax(runner, &method.code)
}

#[derive(Clone, Copy)]
pub struct MethodFiles<'a> {
    pub store: &'a Store,
    pub runner: &'a Runner,
    pub engine: Engine<'a>,
    pub trainer: Trainer<'a>,
}

impl MethodFiles<'_> {
    pub fn export(&self, id: MethodId, with_examples: bool) -> Result<MethodFile> {
        let StoredMethod { listed, method, standing, .. } = self.store.methods().method(id)?;
        let method = if with_examples { method } else { method.without_traces_of_examples() };
        let examples = standing.cases.iter().filter(|_| with_examples).map(|id| self.store.examples().example(*id));
        Ok(MethodFile {
            habitus_method: EXPORT_FORMAT,
            wordings: method.wordings.iter().map(|wording| method.show_wording(wording)).collect(),
            code: method.code.lines().map(str::to_owned).collect(),
            examples: examples
                .map(|example| example.map(|example| ExportedExample { input: example.input, output: example.output }))
                .collect::<Result<_>>()?,
            context: self.store.contexts().context(listed.context)?,
            name: method.name,
            parameters: method.parameters,
            guards: method.wordings,
        })
    }

    /// Examples in the file are no evidence: only those verified here are. It takes the place of a method with its
    /// name and one of its wordings, which is kept as a version.
    pub fn import(&self, export: MethodFile) -> Result<StoredMethod> {
        ensure!(
            export.habitus_method <= EXPORT_FORMAT,
            Error::refused(format!("it has format {}", export.habitus_method)).hint("upgrade habitus")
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
        check_code(self.runner, &method)?;
        let mut id = None;
        self.engine.submit(Durability::Synced, |store| {
            let context = store.contexts().keep_definition(&export.context)?;
            let mut known = store.methods().methods_of(context, None)?;
            known.retain(|known| is_a_version_of(&known.method, &method));
            let known =
                known.into_iter().max_by_key(|known| (is_the_same(&known.method, &method), known.method.is_supplied()));
            let mut standing = Standing { seen_through: store.examples().last_example()?, ..Standing::default() };
            if let Some(known) = known {
                id = Some(known.listed.id);
                if is_the_same(&known.method, &method) {
                    return Ok(None);
                }
                store.versions().keep_code(known.listed.id, Change::Import, self.engine.clock.now())?;
                standing.disabled = known.standing.disabled;
            }
            let method = store.methods().save_method(id, context, &method, &standing, standing.stage())?;
            id = Some(method);
            Ok(Some(Event::Steered { method, action: "import".to_owned() }))
        })?;
        let id = id.context("the method was not stored")?;
        self.trainer.learn_after_steering(self.store.methods().method(id)?.listed.context)?;
        self.store.methods().method(id)
    }
}
