//! The embedder and the language model. Each is loaded when something first needs it.

use anyhow::{Result, anyhow, bail};
use habitus_core::conversation::{Conversation, Role};
use habitus_core::spaces::gist;
use habitus_models::{Backend, DEFAULT_EMBEDDER, DEFAULT_MODEL, Embedder, LanguageModel, Turn};

#[derive(Clone, Debug)]
pub enum ModelChoice {
    None,
    /// A hub name or a GGUF file, or else the default.
    Embedded(Option<String>),
    Backend {
        url: String,
        model: Option<String>,
        key: Option<String>,
    },
}

enum Speaker {
    Embedded(Box<LanguageModel>),
    Backend(Backend),
}

pub struct Models {
    choice: ModelChoice,
    speaker: Option<Speaker>,
    /// A failure is kept, so that a batch does not wait for the network on every row.
    embedder: Option<Result<Embedder, String>>,
}

impl Models {
    pub fn new(choice: ModelChoice) -> Self {
        Self { choice, speaker: None, embedder: None }
    }

    /// The language model's name, if one may be used.
    pub fn name(&self) -> Option<&str> {
        match &self.choice {
            ModelChoice::None => None,
            ModelChoice::Embedded(name) => Some(name.as_deref().unwrap_or(DEFAULT_MODEL)),
            ModelChoice::Backend { url, model, .. } => Some(model.as_ref().unwrap_or(url)),
        }
    }

    /// Whether the language model can be used without a download.
    pub fn is_at_hand(&self) -> bool {
        matches!(self.choice, ModelChoice::Backend { .. }) || self.name().is_some_and(LanguageModel::is_at_hand)
    }

    pub fn embed(&mut self, texts: &[String]) -> Result<Vec<Vec<f32>>> {
        let embedder =
            self.embedder.get_or_insert_with(|| Embedder::load(DEFAULT_EMBEDDER).map_err(|error| format!("{error:#}")));
        let gists: Vec<String> = texts.iter().map(|text| gist(text)).collect();
        embedder
            .as_ref()
            .map_err(|why| anyhow!(why.clone()))?
            .embed(&gists.iter().map(String::as_str).collect::<Vec<_>>())
    }

    /// The reply, and whether it ended by itself.
    pub fn chat(
        &mut self,
        prompt: &Conversation,
        max_tokens: usize,
        on_text: &mut dyn FnMut(&str) -> bool,
    ) -> Result<(String, bool)> {
        if prompt.tools.is_some() || prompt.turns.iter().any(|(role, _)| *role == Role::Tool) {
            bail!(
                "this request has tools or a response format, which habitus cannot pass to a model\nhint: with --no-model it is declined"
            );
        }
        let speaker = match (self.speaker.take(), &self.choice) {
            (Some(speaker), _) => speaker,
            (None, ModelChoice::None) => bail!("this needs a language model\nhint: leave out --no-model"),
            (None, ModelChoice::Embedded(name)) => {
                Speaker::Embedded(Box::new(LanguageModel::load(name.as_deref().unwrap_or(DEFAULT_MODEL))?))
            }
            (None, ModelChoice::Backend { url, model, key }) => {
                Speaker::Backend(Backend::new(url, model.clone(), key.clone()))
            }
        };
        let turns: Vec<Turn> = prompt.turns.iter().map(|(role, content)| Turn { role: role.name(), content }).collect();
        let (text, finished) = match self.speaker.insert(speaker) {
            Speaker::Embedded(model) => {
                model.chat(&turns, max_tokens, on_text).map(|reply| (reply.text, reply.finished))?
            }
            Speaker::Backend(backend) => backend.chat(&turns, max_tokens, on_text)?,
        };
        Ok((text.trim().to_owned(), finished && !text.trim().is_empty()))
    }
}
