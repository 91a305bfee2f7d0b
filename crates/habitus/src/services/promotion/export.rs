//! Puts a context's methods into a file, and says which cannot go.

use super::commons::SharedWords;
use super::file::{ContextFile, Encoded, Evidence, FileCode, FileEmbedder, FileFit, FileMethod, FileSection, LeftOut};
use crate::filing::SceneCache;
use crate::library::{Catalog, Entry, Fit, Fitted};
use anyhow::{Context, Result, bail, ensure};
use habitus_method::trial::{Carried, Trial};
use habitus_method::{Commons, ContextId, Error, MethodId, PEOPLE_MIN, Stage, Standing};
use habitus_store::{CarriedProof, FitSection, Store, StoredCoverage, StoredMethod};
use habitus_text::display::counted;

const IS_PRIVATE: &str = "it needs words that fewer than three people have had, or the names of a home's devices";

#[derive(Clone, Copy)]
pub struct Exporter<'a> {
    pub store: &'a Store,
    pub scenes: &'a SceneCache,
    pub catalog: Catalog<'a>,
}

fn left_out(entry: &Entry, why: &str) -> LeftOut {
    let (method, kind) = (entry.id.to_string(), entry.description.kind.to_owned());
    LeftOut { method, kind, is_partly: false, why: why.to_owned() }
}

/// `kept` is how many of its wordings, labels or rules are in the file.
fn partly_left_out(entry: &Entry, kept: usize) -> Option<LeftOut> {
    let all = entry.description.details.len();
    let why = format!(
        "{} of its {all} wordings, labels or rules have words that too few people have had",
        all.checked_sub(kept)?
    );
    (kept < all).then(|| LeftOut { is_partly: true, ..left_out(entry, &why) })
}

impl Exporter<'_> {
    /// Why a method stays here, whatever it holds.
    fn objection(&self, entry: &Entry) -> Result<Option<&'static str>> {
        Ok(Some(match entry.stage {
            _ if entry.is_imported || self.store.imports().imported_code()?.contains(&entry.id) => {
                "it was imported, so pass on the file that it came in"
            }
            _ if entry.description.kind == "repeat" => "it repeats earlier replies, which are their end users' texts",
            Stage::Disabled => "it is disabled",
            Stage::Suspended => "it is suspended",
            _ => return Ok(None),
        }))
    }

    fn evidence(&self, method: MethodId) -> Result<Encoded> {
        let StoredCoverage { mut trained, trials } = self.store.coverage().coverage_of(method)?;
        let mut trials = Vec::from_iter(trials.into_iter().map(|(_, parts, outcome)| (parts, outcome)));
        trained.veil(&mut trials);
        Ok(Encoded::of(&serde_json::to_vec::<Evidence>(&(trained, trials))?))
    }

    fn add_code(&self, file: &mut ContextFile, entry: &Entry, commons: &dyn Commons) -> Result<()> {
        let StoredMethod { method, standing, .. } = self.store.methods().method(entry.id)?;
        let Some(method) = method.shared(commons).filter(|_| commons.are_of_several(&standing.cases)) else {
            file.left_out.push(left_out(entry, IS_PRIVATE));
            return Ok(());
        };
        // An approval is no proof.
        let is_proven = Standing { approved: false, ..standing.clone() }.stage().answers();
        let taught = Carried { proven_for: is_proven.then_some(0.0), ..Carried::default() };
        let (proof, evidence) = (standing.trial.as_ref().map_or(taught, Trial::to_carry), self.evidence(entry.id)?);
        file.left_out.extend(partly_left_out(entry, method.wordings.len()));
        file.code.push(FileCode { imitates: entry.imitates.clone(), method, proof, evidence });
        Ok(())
    }

    fn shared_sections(&self, fit: &Fit, keys: &[String], commons: &dyn Commons) -> Result<Vec<FitSection>> {
        let sections = self.store.fits().sections(fit.id)?.context("the fit is gone")?;
        let shared = |section: FitSection| {
            let learner = self.catalog.learners.reader_of(&section)?;
            Some(FitSection { bytes: learner.shared(&section.bytes, keys, commons)?, ..section })
        };
        let is_wanted = |section: &FitSection| {
            fit.methods.iter().any(|own| own.learner == section.learner && keys.contains(&own.key))
        };
        Ok(sections.into_iter().filter(is_wanted).filter_map(shared).collect())
    }

    /// Only the checks of these methods, and only the digests of the labels that they still have.
    fn ledger(&self, fit: &Fit, methods: &[(&Entry, &Fitted)]) -> Result<Encoded> {
        let mut ledger = self.store.ledgers().read(fit.context, &fit.model)?.ledger;
        ledger.keep_only(&Vec::from_iter(methods.iter().map(|(entry, own)| own.prover(&entry.steering))));
        for (entry, own) in methods.iter().filter(|(_, own)| own.method.needs_proof()) {
            ledger.know(own.prover(&entry.steering), &own.method.labels());
        }
        ledger.forget_strays();
        Ok(Encoded::of(&CarriedProof::ledger_bytes(&ledger)?))
    }

    fn add_fit(&self, file: &mut ContextFile, fit: &Fit, entries: &[&Entry], commons: &dyn Commons) -> Result<()> {
        let keys = Vec::from_iter(entries.iter().map(|entry| entry.method.key()));
        let mut sections = self.shared_sections(fit, &keys, commons)?;
        let (shared, mut going, mut methods) = (self.catalog.learners.load(&sections)?, Vec::new(), Vec::new());
        let max_error = self.catalog.max_error_of(fit.context)?;
        for (&entry, key) in entries.iter().zip(keys) {
            let Some(fitted) = shared.iter().find(|own| own.key == key) else {
                file.left_out.push(left_out(entry, IS_PRIVATE));
                continue;
            };
            if entry.description.needs_vector {
                let vectors = self.store.vectors();
                if fit.embedder != vectors.embedder()? {
                    file.left_out.push(left_out(entry, "it waits to be fitted with the new embedder"));
                    continue;
                }
                file.embedder =
                    Some(FileEmbedder { name: vectors.embedder_name()?, fingerprint: vectors.fingerprint()? });
            }
            let description = fitted.method.describe(entry.steering.terms(max_error, entry.imitates.is_some()));
            file.left_out.extend(partly_left_out(entry, description.details.len()));
            methods.push(FileMethod {
                name: description.name,
                learner: fitted.learner.to_owned(),
                key,
                since: entry.steering.drifted_at.map(|example| example.0),
                is_alone: fit.is_alone(fitted),
                evidence: self.evidence(entry.id)?,
            });
            going.push((entry, fitted));
        }
        if !methods.is_empty() {
            sections.retain(|section| methods.iter().any(|own| own.learner == section.learner));
            let encoded =
                |FitSection { learner, format, bytes }| FileSection { learner, format, data: Encoded::of(&bytes) };
            let (imitates, sections) = (going[0].0.imitates.clone(), sections.into_iter().map(encoded).collect());
            let ledger = (!fit.model.is_empty()).then(|| self.ledger(fit, &going)).transpose()?;
            file.fits.push(FileFit { imitates, methods, ledger, sections });
        }
        Ok(())
    }

    fn entries(&self, context: ContextId, chosen: &[MethodId]) -> Result<Vec<Entry>> {
        let mut all = self.catalog.all_fitted(Some(context))?;
        for stored in self.store.methods().methods(Some(context))? {
            all.extend(self.catalog.entry(stored.listed.id, None)?);
        }
        if let Some(id) = chosen.iter().find(|id| all.iter().all(|own| own.id != **id)) {
            bail!(
                Error::not_found(format!("method {id} in context {context}"))
                    .hint("`habitus method list` shows them all")
            );
        }
        all.retain(|own| chosen.is_empty() || chosen.contains(&own.id));
        ensure!(!all.is_empty(), Error::refused(format!("context {context} has no methods yet")));
        Ok(all)
    }

    fn file(&self, context: ContextId, chosen: &[MethodId]) -> Result<ContextFile> {
        let missing = || Error::not_found(format!("context {context}")).hint("`habitus context list` shows them all");
        let mut file = ContextFile::new(self.store.contexts().context(context).ok().with_context(missing)?);
        let (all, commons) = (self.entries(context, chosen)?, SharedWords::of(self.store, self.scenes, context)?);
        let mut going = Vec::new();
        for entry in &all {
            match self.objection(entry)? {
                Some(why) => file.left_out.push(left_out(entry, why)),
                None => going.push(entry),
            }
        }
        ensure!(
            going.is_empty() || commons.people >= PEOPLE_MIN,
            Error::refused(format!(
                "context {context} has had only {}, so its instructions and methods may be theirs",
                counted(commons.people, "end user")
            ))
        );
        for entry in going.iter().filter(|entry| entry.listed.is_some()) {
            self.add_code(&mut file, entry, &commons)?;
        }
        for fit in self.catalog.fits(context)?.iter().filter(|fit| fit.proof.is_none()) {
            let is_its =
                |entry: &&Entry| entry.listed.is_none() && entry.imitates.as_deref().unwrap_or_default() == fit.model;
            self.add_fit(&mut file, fit, &Vec::from_iter(going.iter().copied().filter(is_its)), &commons)?;
        }
        let reasons: String =
            file.left_out.iter().map(|own| format!("\n  method {}: {}", own.method, own.why)).collect();
        ensure!(file.methods() > 0, Error::refused(format!("none of these methods can be exported:{reasons}")));
        Ok(file)
    }

    /// The chosen methods, or with none all of the context's.
    pub fn export(&self, context: ContextId, chosen: &[MethodId]) -> Result<ContextFile> {
        self.store.reading(|| self.file(context, chosen))
    }
}
