//! What an erasure took, or would take.

use crate::services::Erasure;
use anyhow::Result;
use habitus_cognition::memory::belief::Belief;
use habitus_store::{Store, TaughtRow};
use habitus_text::display::excerpt;
use schemars::JsonSchema;
use serde::Serialize;

const PREVIEWED_MAX: usize = 20;

/// It does not repeat what was forgotten.
#[derive(Serialize, JsonSchema)]
pub struct Forgotten {
    /// Only a preview has it. Nothing was erased then, and the rest says what would be.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub preview: Option<Preview>,
    /// The facts' ids.
    forgotten: Vec<String>,
    requests: usize,
    examples: usize,
    /// The rows of files and the methods that the owner wrote.
    taught: usize,
    methods: usize,
    still_mentioned_in: Vec<String>,
}

/// The first few of each kind.
#[derive(Serialize, JsonSchema)]
pub struct Preview {
    pub facts: Vec<Previewed>,
    pub requests: Vec<Previewed>,
    pub taught: Vec<Previewed>,
}

#[derive(Serialize, JsonSchema)]
pub struct Previewed {
    /// For a taught row, its file and line.
    pub id: String,
    pub text: String,
}

pub fn forgotten(store: &Store, Erasure { erased, hesitation }: &Erasure) -> Result<Forgotten> {
    let named = |id: &dyn ToString, text: &str| Previewed { id: id.to_string(), text: excerpt(text) };
    let preview = || {
        let mut facts = Vec::new();
        for id in erased.beliefs.iter().take(PREVIEWED_MAX) {
            let text = store.records().get::<Belief>(id.0)?.map(|belief| store.texts().text(belief.text));
            facts.push(named(id, &text.transpose()?.unwrap_or_default()));
        }
        let taught = erased.taught.iter().take(PREVIEWED_MAX).map(|TaughtRow { source, text }| named(source, text));
        let requests = erased.sample.iter().map(|(id, text)| named(id, text)).collect();
        anyhow::Ok(Preview { facts, requests, taught: taught.collect() })
    };
    Ok(Forgotten {
        preview: hesitation.map(|_| preview()).transpose()?,
        forgotten: erased.beliefs.iter().map(ToString::to_string).collect(),
        requests: erased.requests.len(),
        examples: erased.examples,
        taught: erased.taught.len(),
        methods: erased.methods,
        still_mentioned_in: erased.kept.iter().map(|text| excerpt(text)).collect(),
    })
}
